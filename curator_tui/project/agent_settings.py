"""What the project's settings for its agents say about rule files.

A user's own settings are not read, as teammates lack them.
"""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from posixpath import normpath

from curator_tui.errors import UnreadableError
from curator_tui.model.agents import CODEX, RULE_FILES, RuleFile
from curator_tui.project.settings_files import read_json_with_comments, read_toml

CODEX_SETTINGS = ".codex/config.toml"
OVERRIDE = "AGENTS.override.md"
_GEMINI = ("Gemini",)

Exists = Callable[[Path], bool]


def rule_files(root: Path, exists: Exists = os.path.isfile) -> list[RuleFile]:
    """The table of rule files, with the names that these settings choose."""
    kinds = list(RULE_FILES)
    if names := tuple(_geminis_names(root)):
        pattern = "|".join(map(re.escape, names))
        at_the_root = RuleFile(pattern, _GEMINI, has_imports=True, names=names)
        nested = RuleFile(f".*/(?-i:{pattern})", _GEMINI, has_imports=True, scopes_its_folder=True)
        kinds = [*(each for each in kinds if each.agents != _GEMINI), at_the_root, nested]
    if fallback := codexs_fallback(root, exists):
        kinds.append(RuleFile(re.escape(fallback), (CODEX.name,), names=(fallback,)))
    return kinds


def codexs_fallback(root: Path, exists: Exists) -> str:
    """The file that Codex reads at the root for want of an AGENTS.md, or ""."""
    chosen = _codex_settings(root).get("project_doc_fallback_filenames")
    names = ["AGENTS.md", OVERRIDE, *_file_names(chosen)]
    first = next((name for name in names if exists(root / name)), "")
    return "" if first in names[:2] else first


def codexs_limit(root: Path) -> int:
    chosen = _codex_settings(root).get("project_doc_max_bytes")
    return chosen if type(chosen) is int and chosen >= 0 else CODEX.limit


def _codex_settings(root: Path) -> Mapping[str, object]:
    with suppress(UnreadableError):
        return read_toml(root / CODEX_SETTINGS)
    return {}


def _geminis_names(root: Path) -> list[str]:
    with suppress(UnreadableError):
        match read_json_with_comments(root / ".gemini/settings.json"):
            case {"context": {"fileName": chosen}}:
                return _file_names(chosen)
    return []


def _file_names(chosen: object) -> list[str]:
    """The names in a setting that takes one or several."""
    names = chosen if isinstance(chosen, list) else [chosen]
    return [normpath(name) for name in names if isinstance(name, str) and name.isprintable()]
