"""Gathering a run's notes: those in the sources now, and those that outlive their source."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from curator_tui.model.docs import DocType
from curator_tui.model.history import History
from curator_tui.model.notes import Note, State
from curator_tui.model.records import Action, Quote
from curator_tui.model.sprints import same_sprint
from curator_tui.project import Project, is_outside
from curator_tui.review.queue.released_ids import with_released_ids
from curator_tui.review.queue.revisions import with_refiled_settled
from curator_tui.sources import Reading, read_sources
from curator_tui.stores.user_store import UserStore
from curator_tui.triage.splitting import after_cuts


@dataclass(frozen=True)
class Scope:
    files: tuple[Path, ...] = ()  # they replace discovery
    sprint: str = ""
    captured: bool = False
    limit: int | None = None
    is_tidying: bool = False  # the queue is not what the run is about


def kept_notes(project: Project) -> UserStore[Note]:
    return UserStore(project, "notes", Note)


def gather(project: Project, scope: Scope, history: History) -> Reading:
    if not project.memory_enabled:
        return Reading()
    reading = read_sources(project, scope.files)
    notes = read_notes(project, reading, history)
    if not scope.files:
        kept = survivors(project, notes, history)
        notes, reading = notes + kept, replace(reading, gone=_taken_out(project, reading, kept))
    elif any(note.observation for note in notes):  # only a story's handoff says if it is captured
        reading.stories |= read_sources(project).stories
    in_scope = [
        note
        for note in _without_cut_copies(notes)
        if not (scope.sprint and note.sprint) or same_sprint(note.sprint, scope.sprint)
    ]
    return replace(reading, notes=in_scope)


def read_notes(project: Project, reading: Reading, history: History) -> list[Note]:
    stored = kept_notes(project).read(lacking="released_id")
    notes = with_released_ids(reading.notes, history, stored.values())
    return with_refiled_settled(_with_reversals_apart(notes, history), history)


def survivors(project: Project, notes: list[Note], history: History) -> list[Note]:
    """Undecided notes whose tool overwrote them, and deferred notes from any source."""
    present = {note.id for note in (*notes, *after_cuts(notes, history.cuts))}
    present |= {note.settled_with for note in notes}
    journalled = {
        quote.id: _note_from(quote)
        for record in history.decisions
        for quote in record.quotes
        if record.action is Action.DEFERRED and not quote.is_withheld and not quote.evidence
    }
    finished = {record.run for record in history.decisions if record.action is Action.FINISHED}
    waved_through = {
        quote.id
        for run in finished
        for record in history.seen.get(run, {}).values()
        if record.state in (State.FILTERED, State.SUPPRESSED)
        for quote in record.quotes
    }

    def survives(note: Note) -> bool:
        if record := history.current_decision(note):
            # A decided observation is still evidence for later patterns.
            return record.action is Action.DEFERRED or note.observation is not None
        return note.volatile and not is_outside(note.path) and note.id not in waved_through

    known = kept_notes(project).read(leave_out=present)
    held = {part.id for part in after_cuts(known.values(), history.cuts)}
    known |= {key: note for key, note in journalled.items() if key not in held}

    def stays(note: Note) -> bool:
        # A split note also stays while a copy of it does, which would otherwise be asked about.
        has_a_copy = note.id in history.cuts and not present.isdisjoint(note.cut_ids)
        return has_a_copy or any(map(survives, after_cuts([note], history.cuts)))

    return [note for note in known.values() if note.id not in present and stays(note)]


def _with_reversals_apart(notes: list[Note], history: History) -> list[Note]:
    """Give its own id to a note filed as rejected, if its very words were also taken up."""
    adopted = {note.id for note in notes if note.hints.doc_type not in (None, DocType.REJECTED)}

    def apart(note: Note) -> Note:
        if note.hints.doc_type is not DocType.REJECTED or not note.released_id:
            return note
        own = replace(note.known_by(DocType.REJECTED, note.full_text), cut_ids=())
        record = history.current_decision(note)
        if record and record.action is Action.PROMOTED:
            is_reversal = "doc_type" not in record.edits  # or it was this note, made into a rule
        else:
            is_reversal = note.id in adopted and not (record and record.action is Action.REJECTED)
        return own if is_reversal or history.current_decision(own) else note

    return list(map(apart, notes))


def _taken_out(project: Project, reading: Reading, kept: list[Note]) -> set[str]:
    """The ids of those that were edited out of their file. An unread file may still hold them."""
    paths = {note.path for note in kept}.difference(reading.files)
    unread = {path for path in paths if os.path.lexists(project.root / path)}
    by_hand = (note for note in kept if note.is_free_form or not note.volatile)
    return {note.id for note in by_hand if note.path not in unread}


def _note_from(quote: Quote) -> Note:
    place = (quote.path, quote.line, quote.ref)
    return Note(
        quote.title,
        quote.text,
        *place,
        quote.hints,
        observation=quote.observation,
        id=quote.id,
        headings=quote.headings,
        scope=quote.scope,
        released_id=quote.released_id,
    )


def _without_cut_copies(notes: list[Note]) -> list[Note]:
    """Drop a harvest's truncated copy of a note, and give the whole one its count and remark."""
    whole: dict[str, int] = {}
    for position, note in sorted(enumerate(notes), key=lambda pair: _damage(pair[1])):
        for note_id in (note.id, *note.cut_ids):
            whole.setdefault(note_id, position)
    kept = dict(enumerate(notes))
    for position, note in enumerate(notes):
        if note.harvested and (original := whole[note.id]) != position and original in kept:
            seen, remark = note.seen or kept[original].seen, note.remark or kept[original].remark
            kept[original] = replace(kept[original], seen=seen, remark=remark)
            del kept[position]
    return list(kept.values())


def _damage(note: Note) -> tuple[bool, int]:
    return note.harvested, -len(note.text)
