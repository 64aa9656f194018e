"""Where Claude Code keeps the memory of a project, and of its subagents."""

import os
import re
import unicodedata
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.files import is_inside, names_in
from curator_tui.project import Project
from curator_tui.project.git import main_worktree
from curator_tui.project.settings import read_json_with_comments

_LONGEST_SLUG = 200  # a longer one is cut here and given a hash
_TRANSCRIPT_FOLDERS = frozenset({"logs", "sessions"})
_REPOSITORY_SETTINGS = (".claude/settings.local.json", ".claude/settings.json")


def own_memory(project: Project) -> list[Path]:
    return [path for folder in _memory_folders(project.root) for path in _files_in(folder)]


def subagent_memory(project: Project) -> list[Path]:
    homes = (project.root / ".claude" / name for name in ("agent-memory", "agent-memory-local"))
    folders = (home / agent for home in homes for agent in names_in(home))
    inside = (folder for folder in folders if is_inside(folder, project.root))
    return [path for folder in inside for path in _files_in(folder)]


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
    home = _expanded(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude")
    if moved := _moved_by(home / "settings.json", root):
        return [moved]
    projects, name = home / "projects", slug(main_worktree(root))
    if len(name) <= _LONGEST_SLUG:
        return [projects / name / "memory"]
    prefix = name[:_LONGEST_SLUG]
    return [projects / each / "memory" for each in names_in(projects) if each.startswith(prefix)]


def _moved_by(settings: Path, root: Path) -> Path | None:
    try:
        folder = read_json_with_comments(settings).get("autoMemoryDirectory")
    except UnreadableError:  # not ours to report, and the usual folder is still worth a look
        return None
    is_usable = isinstance(folder, str) and folder.strip() and folder.isprintable()
    return root / _expanded(str(folder)) if is_usable else None


def _expanded(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 - unlike Path's, it never raises


def _files_in(folder: Path) -> list[Path]:
    if not names_in(folder):  # raises if it cannot be listed, which a glob would hide
        return []
    found = (path for path in sorted(folder.rglob("*")) if is_read(path.relative_to(folder)))
    return [path for path in found if is_inside(path, folder)]
