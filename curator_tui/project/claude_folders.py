"""Where Claude Code keeps the memory of a project."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.files import is_inside, names_in
from curator_tui.model.notes import Problem
from curator_tui.project.git import main_worktree
from curator_tui.project.settings_files import read_json_with_comments

_LONGEST_SLUG = 200  # a longer one is cut here and given a hash
_TRANSCRIPT_FOLDERS = frozenset({"logs", "sessions"})
_TRANSCRIPTS_READ = 5  # only for the folder that each session started in
_CWD = re.compile(r'"cwd": ?"([^"\\]++)"')
_REPOSITORY_SETTINGS = (".claude/settings.local.json", ".claude/settings.json")


def own_memory(root: Path) -> list[Path]:
    # `names_in` raises if a folder cannot be listed, which a glob would hide.
    return [
        path
        for folder in filter(names_in, _memory_folders(root))
        for path in sorted(folder.rglob("*"))
        if is_read(path.relative_to(folder)) and is_inside(path, folder)
    ]


def folder_problems(root: Path) -> Iterator[Problem]:
    """Report a memory setting that leads out of the project, and a folder that is shared."""
    for name in _REPOSITORY_SETTINGS:
        if (moved := _moved_by(root / name, root)) and not is_inside(moved, root):
            message = f"autoMemoryDirectory leads out of the project, so {moved} is not read"
            yield Problem(name, None, f"{message}; name its files to review them")
    with suppress(UnreadableError, OSError):  # reported when the folder is read
        for folder in filter(names_in, _memory_folders(root)):
            if other := next(_also_used_by(folder, root), None):
                message = f"{other} keeps its memory here too, so check whose each note is"
                yield Problem(folder.as_posix(), None, message)


def own_indexes(root: Path) -> list[Path]:
    """The part of its memory that Claude loads in every session, whether or not it is there."""
    return [Path(os.path.realpath(folder)) / "MEMORY.md" for folder in _memory_folders(root)]


def is_read(name: Path) -> bool:
    """Whether a path within a memory folder may hold notes."""
    return name.suffix.lower() == ".md" and _TRANSCRIPT_FOLDERS.isdisjoint(name.parts)


def slug(root: Path) -> str:
    """Claude's name for a project. It counts in UTF-16, so an emoji makes two dashes."""
    path = unicodedata.normalize("NFC", os.path.realpath(root))
    return re.sub("[^A-Za-z0-9]", lambda found: "--" if found[0] > "\uffff" else "-", path)


def _memory_folders(root: Path) -> list[Path]:
    for name in _REPOSITORY_SETTINGS:
        # A cloned repository must not be able to point us at the user's other files.
        if (moved := _moved_by(root / name, root)) and is_inside(moved, root):
            return [moved]
    if moved := _moved_by(_home() / "settings.json", root):
        return [moved]
    projects = _home() / "projects"
    names = [Path(os.environ.get("CLAUDE_CODE_PROJECT_DIR_NAME", "")).name]
    for name in map(slug, _checkouts(root)):
        if len(name) <= _LONGEST_SLUG:
            names.append(name)
        else:
            names += (each for each in names_in(projects) if each.startswith(name[:_LONGEST_SLUG]))
    return [projects / name / "memory" for name in dict.fromkeys(names) if name]


def _home() -> Path:
    return _expanded(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")


def _checkouts(root: Path) -> list[Path]:
    """The folders after which Claude may have named this project's memory."""
    top = next((each for each in (root, *root.parents) if os.path.lexists(each / ".git")), root)
    return list(dict.fromkeys((main_worktree(top), top, root)))


def _also_used_by(folder: Path, root: Path) -> Iterator[str]:
    """The other projects with this memory folder, by the same slug or by a setting."""
    own = _checkouts(root)
    if folder.parent.parent != _home() / "projects":
        others = set(names_in(_home() / "projects")).difference(map(slug, own))
        if others and not is_inside(folder, root):
            yield "Every other project"
        return
    for name in names_in(root.parent) if root.name else ():
        twin = root.with_name(name)
        if twin != root and slug(twin) == slug(root) and not twin.is_symlink():
            yield str(twin)
    for transcript in sorted(folder.parent.glob("*.jsonl"))[-_TRANSCRIPTS_READ:]:
        with transcript.open("rb") as file:
            found = _CWD.search(file.read(1 << 16).decode("utf-8", "replace"))
        if found and _is_another_project(Path(found[1]), own):
            yield found[1]


def _is_another_project(folder: Path, own: list[Path]) -> bool:
    is_within = any(folder.is_relative_to(each) for each in own)
    return not is_within and folder.is_dir() and main_worktree(folder) not in own


def _moved_by(settings: Path, root: Path) -> Path | None:
    try:
        folder = read_json_with_comments(settings).get("autoMemoryDirectory")
    except UnreadableError:  # not ours to report, and the usual folder is still worth a look
        return None
    is_usable = isinstance(folder, str) and folder.strip() and folder.isprintable()
    return root / _expanded(str(folder)) if is_usable else None


def _expanded(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 - unlike Path's, it never raises
