"""The project's files, listed once, and less those that git ignores."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from curator_tui.project import git
from curator_tui.text.globs import alternatives, governs

_SKIPPED = frozenset((".git", "node_modules", ".venv", "__pycache__"))


class Tree:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._exists: dict[str, bool] = {}

    @cached_property
    def paths(self) -> list[str]:
        listed = git.listed_files(self._root)
        return list(_walk(self._root)) if listed is None else listed

    def has(self, pattern: str) -> bool:
        """Whether a path or a glob names anything."""
        if pattern not in self._exists:
            self._exists[pattern] = any(map(self._has, alternatives(pattern)))
        return self._exists[pattern]

    def ending(self, part: str) -> list[str]:
        """The files and folders whose path ends in these whole names."""
        found = (path[: path.index(f"/{part}") + 1] + part for path in self._holding(f"/{part}"))
        return [path for path in dict.fromkeys(found) if os.path.lexists(self._root / path)]

    def completion(self, start: str) -> str:
        """The first path that starts like this, up to the end of the name that is being typed."""
        found = [path for path in self._holding(f"\n{start}") if path.startswith(start)]
        if not start or not found:
            return ""
        name, slash, _ = min(found)[len(start) :].partition("/")
        return start + name + slash

    def _has(self, pattern: str) -> bool:
        if pattern.startswith("/") or ".." in pattern.split("/"):
            return False
        if "*" not in (literal := pattern.removesuffix("/**")):
            return os.path.lexists(self._root / literal)
        fragment = max(re.split(r"/?\*+/?|\?", pattern), key=len)
        return any(governs(pattern, path) for path in self._holding(fragment))

    def _holding(self, fragment: str) -> Iterator[str]:
        """A search of one string is what keeps a glob cheap among 100,000 files."""
        text, end = self._text, 0
        while (found := text.find(fragment, end)) >= 0 and found < len(text) - 1:
            start, end = text.rfind("\n", 0, found + 1) + 1, text.index("\n", found + 1)
            yield text[start:end]

    @cached_property
    def _text(self) -> str:
        return "\n".join(["", *self.paths, ""])


def _walk(root: Path) -> Iterator[str]:
    for parent, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if name not in _SKIPPED)
        relative = Path(parent).relative_to(root).as_posix()
        yield from (name if relative == "." else f"{relative}/{name}" for name in sorted(names))
