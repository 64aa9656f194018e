"""What a card's notes are near to: docs and waiting notes.

The notes come with the leading one first. A judge's word on a pair overrules the matcher's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from curator_tui.model.candidates import Candidate
from curator_tui.model.docs import Doc, Home
from curator_tui.model.judgement import Match, Relation
from curator_tui.model.notes import Note
from curator_tui.model.records import Action
from curator_tui.review.queue.revisions import revision_of
from curator_tui.review.queue.run import Run


def nearest_docs(run: Run, notes: Sequence[Note]) -> tuple[Match, ...]:
    """The docs nearest to the leading note, and the flags of notes gathered by hand."""
    gathered, matcher = run.memory.history.gathered, run.memory.matcher
    is_own = partial(_is_own_line, run, notes)
    lead, *others = notes
    nearest = matcher.nearest(lead, is_own)
    theirs = (matcher.nearest(note, is_own) for note in others if gathered.get(note.id))
    if flags := [each for matches in theirs for each in matches if each.is_flagged]:
        by_doc = {each.doc.id: each for each in (*nearest, *flags)}
        nearest = tuple(sorted(by_doc.values(), key=lambda m: not m.is_flagged))[: len(nearest)]
    if not (judged := _judged_relations(run, lead)):
        return nearest
    return tuple(_as_judged(each, _relation_to(each.doc, judged, run)) for each in nearest)


def similar_notes(run: Run, candidate: Candidate) -> list[tuple[Candidate, Match]]:
    judged, near = _judged_relations(run, candidate.lead), run.similar_to(candidate)
    return [(other, _as_judged(match, judged.get(other.lead.id))) for other, match in near]


def revised_doc(run: Run, note: Note, nearest: Sequence[Match]) -> list[Match]:
    """The live doc, if any, that this note went into before it was reworded in its file."""
    path, change = revision_of(note, run.reading.notes, run.memory.history) or ("", "")
    if not (path and (doc := run.memory.store.at(path)) and doc.is_live):
        return []
    match = next((each for each in nearest if each.doc == doc), Match(doc, Relation.RELATED, 0))
    return [replace(match, doubt=change)]


def _is_own_line(run: Run, notes: Sequence[Note], doc: Doc) -> bool:
    """Whether the rule is this very note, as when a rule file is reviewed as notes."""
    root = run.project.root
    return doc.home is Home.RULES and any(
        note.line <= doc.last_line
        and doc.line <= note.line + note.full_text.count("\n") + bool(note.title)
        and (root / note.path).resolve() == (root / doc.path).resolve()
        for note in notes
    )


def _judged_relations(run: Run, note: Note) -> Mapping[str, Relation]:
    opinion = run.opinions.get(note.id)
    return opinion.relations if opinion else {}


def _relation_to(doc: Doc, judged: Mapping[str, Relation], run: Run) -> Relation | None:
    """What the judge said of the doc, or else its flag on the note that the doc came from."""
    flags = (
        judged[quote.id]
        for record in run.memory.history.decisions
        if record.action is Action.PROMOTED and any(mark.path == doc.path for mark in record.docs)
        for quote in record.quotes
        if judged.get(quote.id, Relation.RELATED) is not Relation.RELATED
    )
    return judged.get(doc.version) or next(flags, None)


def _as_judged(match: Match, relation: Relation | None) -> Match:
    if relation is None:
        return match
    return replace(match, relation=relation, reason="the model says so", doubt="")
