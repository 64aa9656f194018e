"""Where notes come from. A new source is one module, and one line in `SOURCES`."""

import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.files import read_text
from curator_tui.model.notes import Note, Problem, Story
from curator_tui.project import Project
from curator_tui.project.claude_folders import folder_problems
from curator_tui.sources.base import Found, Source, SourceFile
from curator_tui.sources.claude_memory import CLAUDE_MEMORY
from curator_tui.sources.devt_state import WORKING_FILES
from curator_tui.sources.inbox import INBOX
from curator_tui.sources.places import (
    AGENT_FILES,
    ANY_MARKDOWN,
    CURSOR_SCRATCHPAD,
    PLACES,
    unmatched_sources,
)
from curator_tui.sources.shaktra import HANDOFFS, OBSERVATIONS
from curator_tui.sources.sprint import SPRINT_MEMORY
from curator_tui.sources.suggestions import SUGGESTIONS
from curator_tui.sources.withdrawals import WITHDRAWN, is_withdrawn
from curator_tui.text.decoding import encodable
from curator_tui.text.limits import MAX_NOTE_CHARACTERS
from curator_tui.text.merge_conflicts import conflict_free

# A named file is read as it would be if found in its place, or else by the first that claims it.
SOURCES: tuple[Source, ...] = (
    SUGGESTIONS,
    SPRINT_MEMORY,
    *WORKING_FILES,
    HANDOFFS,
    OBSERVATIONS,
    INBOX,
    CLAUDE_MEMORY,
    *AGENT_FILES,
    ANY_MARKDOWN,
    CURSOR_SCRATCHPAD,
)

_FOLDERS = (
    *(".devt/", ".devt/*/", ".devt/state/*/", ".shaktra/", ".shaktra/*/", ".shaktra/*/*/"),
    *("memory/workflows/", "memory/workflows/*/", "tasks/", ".learnings/", ".jules/"),
    *(".claude/memory/", ".claude/agent-memory*/", ".claude/agent-memory*/*/", ".agents/memory/"),
)


@dataclass
class Reading:
    files: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    stories: dict[str, Story] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    encodings: dict[str, str] = field(default_factory=dict)  # assumed, of files that are no Unicode
    gone: set[str] = field(default_factory=set)  # ids of kept notes that a person has taken out


def read_sources(project: Project, named: Sequence[Path] = ()) -> Reading:
    """Read the named files, or else every file that a source finds."""
    reading = Reading()
    files = [(path, None) for path in named] or _discover(project, reading.problems)
    seen: set[str] = set()
    for path, source in files:
        if (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            label = project.label(path)
            reading.files.append(label)
            _collect(reading, _read_file(reading, label, path, source))
    # An index brings its topic files along, and they may have been found by themselves too.
    reading.notes = list({(note.path, note.line, note.id): note for note in reading.notes}.values())
    reading.problems = list(dict.fromkeys(reading.problems))
    return reading


def _discover(project: Project, problems: list[Problem]) -> list[tuple[Path, Source]]:
    files = []
    for source in SOURCES:
        try:
            files += [(path, source) for path in source.find(project)]
        except (OSError, ValueError, UnreadableError) as error:
            problems.append(Problem(source.where, None, f"cannot be searched: {error}"))
    problems += [
        *_closed_folders(project),
        *folder_problems(project.root),
        *unmatched_sources(project),
    ]
    return files


def _closed_folders(project: Project) -> Iterator[Problem]:
    """Report the folders that we may not enter, which to a glob would look empty."""
    for pattern in _FOLDERS:
        for name in glob.glob(pattern, root_dir=project.root):  # noqa: PTH207 - Path.glob raises
            if not os.access(project.root / name, os.R_OK | os.X_OK):
                message = "this folder cannot be read; check its permissions"
                yield Problem(encodable(name.rstrip("/")), None, message)


def _read_file(reading: Reading, label: str, path: Path, source: Source | None) -> list[Found]:
    try:
        decoded = read_text(path)
        if decoded.assumed:
            reading.encodings[label] = decoded.assumed
        file = SourceFile(path, label, conflict_free(decoded.clean))
        if not file.text.strip():
            return []
        source = source or next((each for each in (*PLACES, *SOURCES) if each.claims(file)), None)
        if source is None:
            raise UnreadableError("it is not a kind of file that curate reads")
        found = list(source.read(file))
    except UnreadableError as error:
        return [Problem.of(label, error)]
    unexplained = Problem(label, None, f"it has content but no notes; expected {source.expects}")
    return found or [unexplained]


def _collect(reading: Reading, found: Iterable[Found]) -> None:
    for item in found:
        match item:
            case Note() if len(item.full_text) > MAX_NOTE_CHARACTERS:
                message = f"this note is over {MAX_NOTE_CHARACTERS:,} characters; shorten it"
                reading.problems.append(Problem(item.path, item.line, message))
            case Note() if not item.aside and is_withdrawn(item):
                reading.notes.append(replace(item, aside=WITHDRAWN))
            case Note():
                reading.notes.append(item)
            case Story():
                reading.stories.setdefault(item.id, item)
            case Problem():
                reading.problems.append(item)
