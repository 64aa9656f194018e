"""What a card's notes are near to: docs and waiting notes.

The notes come with the leading one first. A judge's word on a pair overrules the matcher's.
"""

from collections.abc import Sequence
from dataclasses import replace

from curator_tui.model.candidates import Candidate
from curator_tui.model.docs import Doc, DocType, Home
from curator_tui.model.judgement import Match, Relation
from curator_tui.model.notes import Note
from curator_tui.review.queue.revisions import revision_of
from curator_tui.review.queue.run import Run
from curator_tui.triage.matching.matcher import SHOWN


def nearest_docs(run: Run, notes: Sequence[Note], most: int = SHOWN) -> tuple[Match, ...]:
    """The docs nearest to the leading note, and the flags of notes gathered by hand."""
    gathered, matcher = run.memory.history.gathered, run.memory.matcher
    first_in: dict[object, str] = {}

    def is_spare(doc: Doc) -> bool:  # a line's copies would crowd out the next nearest
        if _is_own_line(run, notes, doc):
            return True
        return bool(doc.source) and first_in.setdefault(doc.wording, doc.path) != doc.path

    lead, *others = notes
    nearest = matcher.nearest(lead, is_spare, most)
    theirs = (matcher.nearest(note, is_spare) for note in others if gathered.get(note.id))
    if flags := [each for matches in theirs for each in matches if each.is_flagged]:
        by_doc = {each.doc.id: each for each in (*nearest, *flags)}
        nearest = tuple(sorted(by_doc.values(), key=lambda m: not m.is_flagged))[: len(nearest)]
    if not run.opinions:
        return nearest
    return tuple(_judged_doc(run, lead, each) for each in nearest)


def similar_notes(run: Run, candidate: Candidate) -> list[tuple[Candidate, Match]]:
    return [
        (other, _as_judged(match, _between_notes(run, candidate.lead.id, other.lead.id)))
        for other, match in run.similar_to(candidate)
    ]


def revised_doc(run: Run, note: Note, nearest: Sequence[Match]) -> list[Match]:
    """The live doc, if any, that this note went into before it was reworded in its file."""
    record, change = revision_of(note, run.reading.notes, run.memory.history) or (None, "")
    if not ((doc := run.memory.doc_of(record)) and doc.is_live):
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


def _said(run: Run, note_id: str, key: str) -> Relation | None:
    opinion = run.opinions.get(note_id)
    return opinion.relations.get(key) if opinion else None


def _between_notes(run: Run, one: str, other: str) -> Relation | None:
    """What the judge said of the pair. It sees the later note only when asked about that one."""
    theirs = _said(run, other, one)
    said = _said(run, one, other) or (None if theirs is Relation.RELATED else theirs)
    return Relation.CONFLICT if said is Relation.REJECTED else said


def _judged_doc(run: Run, note: Note, match: Match) -> Match:
    """The match as the judge saw the doc, or else as it flagged the note that became the doc."""
    doc = match.doc
    if said := _said(run, note.id, doc.version):
        return _as_judged(match, said)
    for record in (each for each in run.memory.decisions_on(doc) if each.writes_doc):
        for quote in record.quotes:
            if flag := _carried_over(run, note.id, quote.id, doc):
                is_reworded = "summary" in record.edits or record.docs[0].summary != doc.summary
                doubt = f"the model saw only the note behind {doc.id}" if is_reworded else ""
                return replace(_as_judged(match, flag), doubt=doubt)
    return match


def _carried_over(run: Run, note_id: str, origin: str, doc: Doc) -> Relation | None:
    said = _between_notes(run, note_id, origin)
    if not doc.is_tombstone:
        return None if said is Relation.RELATED else said
    # A note that turns the idea down, or repeats one that does, agrees with the tombstone.
    wordings = (each in run.opinions and run.opinions[each].wording for each in (note_id, origin))
    both_propose = all(each and each.doc_type is not DocType.REJECTED for each in wordings)
    return Relation.REJECTED if said is Relation.DUPLICATE and both_propose else None


def _as_judged(match: Match, relation: Relation | None) -> Match:
    if relation is None:
        return match
    return replace(match, relation=relation, reason="the model says so", doubt="")
