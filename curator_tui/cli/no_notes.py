"""What is said when there is nothing to review: where we looked, and how to add a file."""

import json
import os
import shlex
from collections.abc import Iterable
from pathlib import Path

from curator_tui.cli.output import say
from curator_tui.project import Project
from curator_tui.review.queue.run import Run
from curator_tui.sources import SOURCES
from curator_tui.sources.places import likely_files

_MOST_LIKELY = 8


def nothing_to_read(run: Run, start: Path) -> str:
    if run.scope.files:
        return "No notes in:" + _listed(run.reading.files)
    return where_we_looked(run.project, start)


def where_we_looked(project: Project, start: Path) -> str:
    return (
        f"No notes to review in {project.root}. Looked in:"
        + _listed(source.where for source in SOURCES)
        + f"\n\n{_how_to_read(likely_files(project), project, start)}"
        + '\n`curate add "a rule"` stages a note, and `curate demo` shows a review.'
    )


def name_unread_files(run: Run, start: Path) -> None:
    """If a first look queues nothing, the real notes may be in a file that is not read."""
    if run.queue or run.scope.files or run.memory.history.decisions:
        return
    if unread := [name for name in likely_files(run.project) if name not in run.reading.files]:
        say(f"\n{_how_to_read(unread, run.project, start)}")


def _how_to_read(likely: list[str], project: Project, start: Path) -> str:
    example = likely[0] if likely else "notes/agent.md"
    from_here = Path(os.path.relpath(project.root, start.resolve()), example).as_posix()
    return (
        (f"These may hold notes:{_listed(likely[:_MOST_LIKELY])}\n\n" if likely else "")
        + f"`curate review {shlex.quote(from_here)}` reads a file once. To read it every time,"
        + f"\nput `sources = [{json.dumps(example, ensure_ascii=False)}]` in .curator.toml."
    )


def _listed(names: Iterable[str]) -> str:
    return "".join(f"\n  {name}" for name in names)
