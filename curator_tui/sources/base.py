"""What a source is: a way to find one kind of file, and a reader for its text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from curator_tui.model.notes import Note, Problem, Story
from curator_tui.project import Project


@dataclass(frozen=True)
class SourceFile:
    path: Path
    label: str  # the path as notes and problems show it
    text: str  # decoded, with LF line ends


@dataclass(frozen=True)
class Empty:
    """Yielded for a well-formed file without notes, so that it is not reported as a Problem."""


Found: TypeAlias = Note | Problem | Story | Empty


@dataclass(frozen=True)
class Source:
    where: str  # for "looked in"
    expects: str  # for the Problem about a file that yields nothing
    find: Callable[[Project], Iterable[Path]]
    claims: Callable[[SourceFile], bool]  # whether a file named by the user is of this kind
    read: Callable[[SourceFile], Iterable[Found]]  # may raise UnreadableError for the whole file


def globbing(*patterns: str) -> Callable[[Project], list[Path]]:
    """A `find` for files at fixed places under the project's root."""
    return lambda project: [
        path for pattern in patterns for path in sorted(project.root.glob(pattern))
    ]
