"""Our own optional settings."""

import re
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path, PureWindowsPath
from typing import Any, Literal

import msgspec

from curator_tui.errors import UnreadableError
from curator_tui.files import read_text
from curator_tui.model.notes import Problem
from curator_tui.project.settings_files import read_toml
from curator_tui.text.globs import alternatives

PROJECT_FILE = ".curator.toml"
DEVT_MEMORY = ".devt/memory"
_MEMORY_LOST = "it says where the memory is, so nothing is written until it is mended"
_USER_ONLY = ("judge", "judge_timeout", "judge_batch", "judge_jobs", "judge_model")
_PROJECT_ONLY = ("memory_dir", "publish_links", "publish_scoped_apart")
_MAX_NUMBER = 1_000_000


@dataclass(frozen=True)
class Settings:
    defer_days: int = 7
    edit_cycles: int = 1  # 0 means no limit
    upkeep_cards: int = 3
    sources: tuple[str, ...] = ()  # globs of further Markdown files, within the project
    memory_dir: str = DEVT_MEMORY
    publish_links: bool = True
    publish_scoped_apart: bool = False  # scoped rules go to scoped files alone
    theme: Literal["auto", "dark", "light"] = "auto"
    judge: str = ""
    judge_timeout: int = 120  # seconds for one batch
    judge_batch: int = 10
    judge_jobs: int = 3  # batches at a time
    judge_model: str = ""


def read_settings(user_file: Path, root: Path) -> tuple[Settings, list[Problem]]:
    """The project's settings over the user's. A bad value is a Problem and keeps its default."""
    values: dict[str, Any] = {}
    problems: list[Problem] = []
    for path, label in ((user_file, str(user_file)), (root / PROJECT_FILE, PROJECT_FILE)):
        try:
            table = read_toml(path)
        except UnreadableError as error:
            is_lost = label == PROJECT_FILE and _names_the_memory(path)
            outcome = _MEMORY_LOST if is_lost else "its settings are ignored"
            problems.append(Problem(label, error.line, f"{error}; {outcome}", is_lost))
            continue
        for key, value in table.items():
            try:
                values[key.lower()] = _validated(key.lower(), value, is_users=path == user_file)
            except ValueError as error:
                problems.append(Problem(label, None, f"{key} is ignored: {error}"))
    return Settings(**values), problems


def is_set_in(root: Path, key: str) -> bool:
    return key in map(str.lower, read_toml(root / PROJECT_FILE))


def _names_the_memory(path: Path) -> bool:
    with suppress(UnreadableError):
        return bool(re.search(r"(?im)^\s*memory_dir", read_text(path).text))
    return False


def _validated(key: str, value: object, *, is_users: bool) -> object:
    types: dict[str, Any] = {field.name: field.type for field in fields(Settings)}
    if key not in types:
        raise ValueError(f"the settings are {', '.join(types)}")
    if key in _USER_ONLY and not is_users:
        raise ValueError("only your own settings or --judge may name a judge, or say how it runs")
    if key in _PROJECT_ONLY and is_users:
        raise ValueError(f"a team shares it, so it belongs in {PROJECT_FILE}")
    if key == "theme":
        value = str(value).lower()
    if key == "sources" and isinstance(value, str):
        value = [value]
    try:
        checked: object = msgspec.convert(value, types[key], strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(str(error).lower()) from error
    lowest = 1 if key in _USER_ONLY else 0
    if isinstance(checked, int) and not lowest <= checked <= _MAX_NUMBER:
        raise ValueError(f"it should be between {lowest} and {_MAX_NUMBER:,}")
    if isinstance(checked, tuple) and not all(
        _stays_within(each) for glob in checked for each in alternatives(glob)
    ):
        raise ValueError("its globs should be relative to the project, and stay within it")
    if key == "memory_dir":
        checked = PureWindowsPath(str(checked).strip()).as_posix()
        if not _stays_within(checked) or ".git" in checked.lower().split("/"):
            raise ValueError("it should name a folder within the project, such as docs/memory")
    return checked


def _stays_within(name: str) -> bool:
    path = PureWindowsPath(name)  # which knows both separators, and drives
    is_below = bool(path.parts) and not path.anchor and ".." not in path.parts
    return is_below and name[0] != "~" and name.isprintable()
