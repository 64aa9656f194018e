"""The part of devt's settings that concerns us."""

import os
from pathlib import Path
from typing import Any

from curator_tui.errors import UnreadableError
from curator_tui.model.notes import Problem
from curator_tui.project.settings import DEVT_MEMORY
from curator_tui.project.settings_files import read_json_with_comments


def read_devt_settings(root: Path, memory_dir: str) -> tuple[tuple[Path, ...], bool, list[Problem]]:
    """The shared roots, and whether the memory layer is on."""
    memory: dict[str, Any] = {}
    problems: list[Problem] = []
    for label in ("~/.devt/defaults.json", ".devt/config.json"):
        try:
            memory |= _read_devt_memory(root / Path(label).expanduser())
        except UnreadableError as error:
            problems.append(Problem.of(label, error, "shared roots may be missing"))
    local = {os.path.realpath(root / name) for name in (DEVT_MEMORY, memory_dir)}
    roots = []
    for name in memory.get("paths") or []:
        path = Path(os.path.normpath(root / name))
        if os.path.realpath(path) in local or path in roots:
            continue
        roots.append(path)
        if not os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            problems.append(Problem(".devt/config.json", None, f"shared root {name} is missing"))
    enabled = memory.get("enabled") not in (False, "false")
    if not enabled:
        message = "memory.enabled is false, so no notes are read; set it to true to review"
        problems.append(Problem(".devt/config.json", None, message))
    return tuple(roots), enabled, problems


def _read_devt_memory(path: Path) -> dict[str, Any]:
    memory = read_json_with_comments(path).get("memory") or {}
    if not isinstance(memory, dict):
        raise UnreadableError("memory should be an object")
    paths = memory.get("paths") or []
    if not isinstance(paths, list) or not all(
        isinstance(name, str) and name.isprintable() for name in paths
    ):
        raise UnreadableError("memory.paths should be a list of folders")
    return memory
