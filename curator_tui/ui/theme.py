"""Two calm palettes. Colour only ever repeats what a word or a sign already says."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path
from textual.theme import Theme

from curator_tui.files import write_atomically
from curator_tui.project import APP_NAME

DARK = Theme(
    name="curate-dark",
    primary="#8ab4f8",
    success="#8fce9b",
    warning="#e8c170",
    error="#f08c8c",
    foreground="#dde1e8",
    background="#16181d",
    surface="#1f232b",
    panel="#2b303b",
    variables={"quiet": "#959dad", "line": "#3d4452"},
)
LIGHT = Theme(
    name="curate-light",
    dark=False,
    primary="#1f5bb5",
    success="#1e7036",
    warning="#8a5a00",
    error="#b3261e",
    foreground="#1f2329",
    background="#fbfaf7",
    surface="#f0eee8",
    panel="#e2dfd6",
    variables={"quiet": "#5f6672", "line": "#c4c1b8"},
)


def remembered(setting: str) -> str:
    """The theme that the user last chose while the setting was this."""
    with suppress(OSError):
        return _choice_file(setting).read_text("utf-8", "replace")
    return ""


def remember(setting: str, name: str) -> None:
    with suppress(OSError):  # it then lasts for this review
        write_atomically(_choice_file(setting), name.encode())


def _choice_file(setting: str) -> Path:
    return user_state_path(APP_NAME) / f"theme-{setting}"


def pick(setting: str) -> Theme:
    if setting != "auto":
        return LIGHT if setting == "light" else DARK
    if named := os.environ.get("TEXTUAL_THEME"):
        return LIGHT if any(word in named for word in ("light", "latte", "dawn")) else DARK
    background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    return LIGHT if background in ("7", "15") else DARK
