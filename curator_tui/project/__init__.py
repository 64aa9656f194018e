"""The project under review: its root, its settings, and where everything lives."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from platformdirs import user_config_path, user_state_path

from curator_tui.errors import CurateError, UsageError
from curator_tui.files import is_inside
from curator_tui.model.docs import DocType
from curator_tui.model.notes import Problem
from curator_tui.project.claude_folders import own_indexes
from curator_tui.project.devt_settings import read_devt_settings
from curator_tui.project.settings import DEVT_MEMORY, PROJECT_FILE, Settings, read_settings
from curator_tui.project.tree import Tree
from curator_tui.text.decoding import encodable

APP_NAME = "curator-tui"
_ROOT_MARKS = (".devt", ".shaktra", "memory/workflows", ".git")


@dataclass(frozen=True)
class Project:
    root: Path
    state_dir: Path  # one person's undo copies, caches and kept notes, outside the project
    settings: Settings
    shared_roots: tuple[Path, ...] = ()
    memory_enabled: bool = True
    problems: tuple[Problem, ...] = ()

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.root, self.settings.memory_dir)

    @cached_property
    def uses_devt(self) -> bool:
        """Whether devt has left a file here that we never write ourselves."""
        names = ("config.json", "rules", "memory/_suggestions.md", "state/workflow.yaml")
        return any(os.path.lexists(self.root / ".devt" / name) for name in names)

    @property
    def memory_dir(self) -> Path:
        return self.root / self.settings.memory_dir

    @cached_property
    def _real_memory_dir(self) -> Path:
        return Path(os.path.realpath(self.memory_dir))

    @property
    def journal_dir(self) -> Path:
        return self.memory_dir / "_curation"

    @property
    def inbox_dir(self) -> Path:
        return self.memory_dir / "_inbox"

    @property
    def templates_dir(self) -> Path:
        return self.memory_dir / "_templates"

    @property
    def index_path(self) -> Path:
        return self.memory_dir / "index.db"

    @property
    def summary_path(self) -> Path:
        folder = self.root / ".devt/state" if self._is_devts_layout else self.memory_dir
        return folder / "curation-summary.md"

    @property
    def gitignore_path(self) -> Path:
        """The `.gitignore` of the folder that holds all that we write."""
        return (self.memory_dir.parent if self._is_devts_layout else self.memory_dir) / ".gitignore"

    @property
    def _is_devts_layout(self) -> bool:
        return self.settings.memory_dir == DEVT_MEMORY

    @property
    def shaktra_dir(self) -> Path:
        return self.root / ".shaktra"

    @property
    def workflows_dir(self) -> Path:
        return self.root / "memory/workflows"

    def label(self, path: Path) -> str:
        """A path as we show it: relative inside the project, absolute outside."""
        if path.parent.parent == self._real_memory_dir:  # a doc has one label, even through a link
            path = self.memory_dir / path.parent.name / path.name
        shown = path.relative_to(self.root) if path.is_relative_to(self.root) else path
        return encodable(shown.as_posix())

    def require_memory(self) -> None:
        if not self.memory_enabled:
            raise CurateError("memory.enabled is false in devt's settings, so nothing is written")
        if lost := [each for each in self.problems if each.is_error]:
            raise CurateError(str(lost[0]))

    def writable(self, path: Path) -> Path:
        """The real file behind `path`, provided that we may write it."""
        real = Path(os.path.realpath(path))
        if not path.is_relative_to(self.root) and real in own_indexes(self.root):
            return real  # for `tidy`; no link or setting of the project can lead here
        if not real.is_relative_to(self.root) or ".git" in real.relative_to(self.root).parts:
            raise CurateError(f"{self.label(path)} leads outside the project, to {real}")
        for root in self.shared_roots:
            if any(is_inside(real, root / kind.folder) for kind in DocType):
                raise CurateError(f"{self.label(path)} is in a shared root, which is read-only")
        return real


def is_outside(label: str) -> bool:
    """Whether a path, as `Project.label` gives it on any system, lies outside the project."""
    return label.startswith("/") or label[1:3] == ":/"


def open_project(start: Path) -> Project:
    if not os.path.isdir(start):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        raise UsageError(f"{start} is not a folder")
    root = _find_root(start.resolve())
    settings, problems = read_settings(user_config_path(APP_NAME) / "config.toml", root)
    shared_roots, enabled, devt_problems = read_devt_settings(root, settings.memory_dir)
    left = (root / DEVT_MEMORY / name for name in ("_curation", "_inbox"))
    if settings.memory_dir != DEVT_MEMORY and any(map(os.path.lexists, left)):
        message = f"{DEVT_MEMORY} is no longer read; move its contents to {settings.memory_dir}"
        problems.append(Problem(PROJECT_FILE, None, message))
    key = hashlib.sha256(os.fsencode(root)).hexdigest()[:16]
    state_dir = user_state_path(APP_NAME) / key
    return Project(root, state_dir, settings, shared_roots, enabled, (*problems, *devt_problems))


def _find_root(start: Path) -> Path:
    home, folders = Path.home().resolve(), (start, *start.parents)
    for folder in folders:
        # ~/.devt holds devt's user defaults; alone it does not make the home folder a project.
        marks = _ROOT_MARKS[1:] if folder == home else _ROOT_MARKS
        if any(os.path.lexists(folder / mark) for mark in marks):
            return folder
    with_settings = (each for each in folders if os.path.lexists(each / PROJECT_FILE))
    return next((each for each in with_settings if each != home), start)
