"""`list`, `status` and `add`, and what they share with the review."""

import json
import os
import shlex
import sys
import zlib
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from curator_tui.cli.options import judge_of, scope_of
from curator_tui.cli.output import print_json, print_table, say, warn, warn_of
from curator_tui.errors import UsageError
from curator_tui.files import read_bytes, write_atomically
from curator_tui.model.history import History
from curator_tui.model.notes import Note, State
from curator_tui.project import Project, open_project
from curator_tui.review.queue.cards import Card, cards_of
from curator_tui.review.queue.run import Run
from curator_tui.review.reports.listing import listing
from curator_tui.sources import SOURCES
from curator_tui.sources.inbox import staged_form
from curator_tui.sources.places import likely_files
from curator_tui.stores import intents
from curator_tui.stores.journal import Journal
from curator_tui.stores.lock import folder_lock
from curator_tui.text.decoding import decode
from curator_tui.text.limits import MAX_NOTE_CHARACTERS
from curator_tui.text.visible import counted

_MOST_LIKELY = 8


def list_notes(arguments: Namespace) -> int:
    run = Run(open_project(arguments.start), scope_of(arguments))
    if judge := judge_of(run.project, arguments):
        from curator_tui.cli.judge import consult

        run.notices.append(consult(run, judge))
    if intents.is_interrupted(run.project):
        run.notices.append(intents.INTERRUPTED)
    for notice in filter(None, run.notices):
        warn(notice)
    if arguments.json:
        print_json(listing(run))
        return 0
    if run.candidates:
        rows = list(map(_row, cards_of(run)))
        print_table(("ID", "STATE", "WHY", "NOTE"), rows, flexible=2)
        states = Counter(candidate.state for candidate in run.candidates)
        say("\n" + ", ".join(f"{count} {state}" for state, count in states.items()))
        name_unread_files(run, arguments.start)
    else:
        say(nothing_to_read(run, arguments.start))
    warn_of(run.problems)
    return 0


def status(arguments: Namespace) -> int:
    run = Run(open_project(arguments.start))
    waiting = len(run.queue)
    parts = [f"{counted(waiting, 'note')} waiting for review" if waiting else "no notes waiting"]
    if deferred := sum(candidate.state is State.DEFERRED for candidate in run.candidates):
        parts.append(f"{deferred} deferred")
    if problems := [*run.reading.problems, *run.project.problems]:
        parts.append(f"{counted(len(problems), 'problem')} (see `curate list`)")
    if intents.is_interrupted(run.project):
        parts.append(intents.INTERRUPTED)
    say("curate: " + ", ".join(parts))
    return 0


def add(arguments: Namespace) -> int:
    project = open_project(arguments.start)
    project.require_memory()
    typed = Note(_piped() if arguments.note == "-" else arguments.note, arguments.why.strip())
    if len(typed.full_text) > MAX_NOTE_CHARACTERS:
        raise UsageError(f"the note is over {MAX_NOTE_CHARACTERS:,} characters; shorten it")
    masked = typed.masked()
    note = Note(masked.title, masked.text)
    path = project.writable(project.inbox_dir / f"{note.id}.json")
    staged = staged_form(note)
    with folder_lock(path.parent):
        if read_bytes(path) not in (None, staged):  # an id takes `userId` for `userID`
            path = path.with_stem(f"{note.id}-{zlib.crc32(staged):08x}")
        write_atomically(path, staged)
    hidden = ", with a likely credential masked" if note.full_text != typed.full_text else ""
    say(f"Staged {note.id[:8]} for the next review{hidden}.")
    journal = Journal(project)
    journal.refresh()
    if (record := History(journal.records).current_decision(note)) and record.is_final:
        warn(f"It was {record.action} on {record.at[:10]}, so it is asked only in other words.")
    return 0


def _piped() -> str:
    if text := decode(sys.stdin.buffer.read()).clean.strip():
        return text
    raise UsageError("there is no note on stdin")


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


def _row(card: Card) -> tuple[str, ...]:
    note = card.gist if card.candidate.state is State.QUEUED else card.quotes[0].headline
    return card.candidate.id, card.candidate.state, _why(card), note


def _why(card: Card) -> str:
    if card.candidate.state is not State.QUEUED:
        return card.reason
    if card.flagged:
        return f"{card.flagged[0].relation}: {card.flagged[0].doc.id}"
    if card.candidate.writes_doc:
        return f"new {card.draft.doc_type.noun}"
    return ", ".join(f"{effect.move} {effect.id}" for effect in card.effects[:1])
