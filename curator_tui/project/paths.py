"""Whether a path or a glob names anything in the project."""

import os
from collections.abc import Iterator
from pathlib import Path

from curator_tui.text.globs import alternatives, governs

_SKIPPED = frozenset((".git", "node_modules", ".venv", "__pycache__"))


def exists(root: Path, pattern: str) -> bool:
    return any(_exists(root, each) for each in alternatives(pattern))


def _exists(root: Path, pattern: str) -> bool:
    if pattern.startswith("/") or ".." in pattern.split("/"):
        return False
    if "*" not in pattern:
        return os.path.lexists(root / pattern)
    folder = pattern.partition("*")[0].rpartition("/")[0]
    if not os.path.lexists(root / folder):
        return False
    return any(governs(pattern, path) for path in _paths_under(root, folder))


def _paths_under(root: Path, folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(root / folder):
        folders[:] = [name for name in folders if name not in _SKIPPED]
        relative = Path(parent).relative_to(root)
        yield from ((relative / name).as_posix() for name in ("", *names))
