"""The project's files, listed once, and less those that git ignores."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path, PurePosixPath

from curator_tui.errors import UnreadableError
from curator_tui.files import is_inside, names_in, read_bytes
from curator_tui.project import git
from curator_tui.text.decoding import encodable
from curator_tui.text.globs import alternatives, governs

_SKIPPED = frozenset((".git", "node_modules", ".venv", "__pycache__"))
# Others' code and test data; but in a folder of rules or solutions, such a name is a topic.
_FOREIGN = re.compile(r"(?:^|/(?<!rules/)(?<!solutions/))(?:vendor|third_party|fixtures|testdata)/")
_NOT_THIS_CHECKOUTS = _SKIPPED | {"worktrees"}
_DOCUMENTS = (".md", ".mdc", ".txt", ".sh", "rules")
_AGENTS_FOLDERS = frozenset(
    """.agent .agents .ai-team .claude .cline .clinerules .codex .cursor .devin .gemini .github .gsd
    .jules .kiro .learnings .ralph .serena .sisyphus .squad .windsurf .wolf docs memory memory-bank
    scripts tasks""".split()  # noqa: SIM905 - a word list reads best as text
)
_NO_CODE = (".md", ".mdc", ".txt", ".png", ".jpg", ".webp", ".mp3", ".woff2", ".pdf", ".lock")
_MOST_FILES_READ = 5000
_MOST_BYTES_READ = 32 * 1024 * 1024
_LARGEST_SOURCE = 1024 * 1024
_MOST_FILES = 200_000  # without git, the root may be anything, such as a home folder


class Tree:
    def __init__(self, root: Path, memory_dir: str) -> None:
        self._root = root
        self._not_the_projects = (f"{memory_dir}/", ".devt/", ".shaktra/")
        self._has = cache(self._look_for)

    @cached_property
    def paths(self) -> list[str]:
        return list(self._in_git or islice(_walk(self._root), _MOST_FILES))

    @cached_property
    def is_sparse(self) -> bool:
        """Whether the checkout leaves out some of the project's files."""
        skipped = (path for path, is_skipped in self._in_git.items() if is_skipped)
        return not all(os.path.lexists(self._root / path) for path in skipped)

    def matching(self, pattern: str) -> list[str]:
        """The Markdown, text and shell files whose whole path matches, in any letter case.

        Agents' folders are often ignored by git, so those are looked into as well.
        """
        return list(filter(re.compile(pattern, re.IGNORECASE).fullmatch, self._documents))

    def has(self, pattern: str) -> bool:
        """Whether a path or a glob names anything."""
        return any(map(self._has, alternatives(pattern)))

    def is_elsewhere(self, path: str) -> bool:
        """Whether it leads through a symlink or into a submodule, whose files git does not list."""
        folders = PurePosixPath(path).parents[:-1]
        is_listed = (str(each) in self._in_git for each in folders)  # git lists no folder
        return any(is_listed) or any((self._root / each).is_symlink() for each in folders)

    def mentions(self, name: str) -> bool:
        """Whether any file but Markdown holds the name; True too where there is no telling."""
        return not self._code or name.encode() in self._code

    def ending(self, part: str) -> list[str]:
        """The files and folders whose path ends in these whole names."""
        cuts = (f"{path}/".partition(f"/{part}/") for path in self._holding(f"/{part}"))
        found = (f"{above}/{part}" for above, is_whole, _ in cuts if is_whole)
        return [path for path in dict.fromkeys(found) if self._is_there(path)]

    def completion(self, start: str) -> str:
        """The first path that starts like this, up to the end of the name that is being typed."""
        found = [path for path in self._holding(f"\n{start}") if path.startswith(start)]
        if not start or not found:
            return ""
        name, slash, _ = min(found)[len(start) :].partition("/")
        return start + name + slash

    def _look_for(self, pattern: str) -> bool:
        if pattern.startswith("/") or ".." in pattern.split("/"):
            return False
        if "*" not in (literal := pattern.removesuffix("/**")):
            return self._is_there(literal)
        fragment = max(re.split(r"/?\*+/?|\?", pattern), key=len)
        return any(governs(pattern, path) for path in self._holding(fragment))

    def _is_there(self, path: str) -> bool:
        if os.path.lexists(self._root / path):
            return True
        below = self._holding(f"\n{path.rstrip('/')}/") if self.is_sparse else ()
        return any(map(self._in_git.get, chain([path], below)))

    def _holding(self, fragment: str) -> Iterator[str]:
        """The paths with this in them. Searching one string keeps that cheap among 100,000."""
        text, end = self._listing, 0
        while (found := text.find(fragment, end)) >= 0 and found < len(text) - 1:
            start, end = text.rfind("\n", 0, found + 1) + 1, text.index("\n", found + 1)
            yield text[start:end]

    @cached_property
    def _documents(self) -> list[str]:
        unlisted = (
            f"{folder}/{path}"
            for name in names_in(self._root)
            if name.lower() in _AGENTS_FOLDERS
            for folder in (name, *self._links_in(name))
            for path in _walk(self._root / folder, _NOT_THIS_CHECKOUTS)
        )
        paths = {*names_in(self._root), *unlisted, *self.paths}
        found = (path for path in paths if path.lower().endswith(_DOCUMENTS))
        return sorted(filter(is_own_file, found))

    def _links_in(self, folder: str) -> Iterator[str]:
        """The links through which agents share a folder, as in `.claude/rules -> ../.ai/rules`."""
        paths = (self._root / folder).glob("*") if folder.startswith(".") else ()
        for link in (p for p in paths if p.is_symlink() and p.name not in _NOT_THIS_CHECKOUTS):
            if is_inside(link, self._root) and not is_inside(link.parent, link):
                yield f"{folder}/{link.name}"

    @cached_property
    def _code(self) -> bytes:
        """The project's code in one string; empty if it is too much for a card, or not all here."""
        names = [
            path
            for path in self.paths
            if not path.lower().endswith(_NO_CODE) and not path.startswith(self._not_the_projects)
        ]
        if len(names) > _MOST_FILES_READ or self.is_sparse or ".gitmodules" in names:
            return b""
        parts, size = [], 0
        for name in names:
            with suppress(UnreadableError):
                parts.append(read_bytes(f"{self._root}/{name}", _LARGEST_SOURCE) or b"")
                if (size := size + len(parts[-1])) > _MOST_BYTES_READ:
                    return b""
        return b"".join(parts)

    @cached_property
    def _in_git(self) -> dict[str, bool]:
        return git.listed_files(self._root)

    @cached_property
    def _listing(self) -> str:
        return encodable("\n".join(["", *self.paths, ""]))


def is_own_file(path: str) -> bool:
    """Whether it is neither a dependency's nor test data."""
    return _SKIPPED.isdisjoint(path.split("/")) and not _FOREIGN.search(path)


def _walk(root: Path, skipped: Collection[str] = _SKIPPED) -> Iterator[str]:
    for parent, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if name not in skipped)
        relative = Path(parent).relative_to(root).as_posix()
        yield from (name if relative == "." else f"{relative}/{name}" for name in sorted(names))
