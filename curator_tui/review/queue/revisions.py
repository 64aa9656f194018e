"""Decided notes of free-form Markdown that have since changed, in their words or their headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from curator_tui.model.history import History
from curator_tui.model.notes import Note
from curator_tui.model.records import SETTLING, Quote, Record
from curator_tui.stores.new_docs import public_path
from curator_tui.text.dates import DATE
from curator_tui.text.identity import identity, normal_words
from curator_tui.text.labels import Role, warning_in
from curator_tui.triage.matching.lines import quoted
from curator_tui.triage.matching.phrasing import without_reason
from curator_tui.triage.resemblance import closest_wording
from curator_tui.triage.rules.sentences import sentences_of
from curator_tui.triage.splitting import after_cuts

_DECORATION = re.compile(
    rf"(?i)\((?:last )?updated:? {DATE}\)|[\U0001f300-\U0001faff]"  # or an emoji
    r"| (?:gotchas|lessons|learnings|tips)(?=\W*$)"
)


def with_refiled_settled(notes: Sequence[Note], history: History) -> list[Note]:
    """Tie a note to its decision where only a heading's date, emoji or "Tips" changed its id."""
    # Most decided notes are of files that their tool has emptied, and need no second look.
    markdown = {public_path(note.path) for note in notes if note.is_free_form}
    quotes = [quote for _, quote in _gone(notes, history) if public_path(quote.path) in markdown]
    gone = {_filing(quote): quote.id for quote in quotes}
    changed = {public_path(quote.path) for quote in quotes}

    def settled(note: Note) -> Note:
        is_possible = note.is_free_form and public_path(note.path) in changed
        twin = gone.get(_filing(note.masked())) if is_possible else None
        return replace(note, settled_with=twin) if twin else note

    return list(map(settled, notes))


def revision_of(note: Note, notes: Sequence[Note], history: History) -> tuple[Record, str] | None:
    """The decision that put an earlier wording of the note into a doc, and what has changed."""
    if not (earlier := _earlier_wording(note, notes, history)):
        return None
    record, quote = earlier
    then, now = _rule_words(quote), _rule_words(note)
    lost, added = _beyond(then, now), _beyond(now, then)
    # With more than one word exchanged, it is another rule in the same mould.
    if not (lost or added) or (lost and added and len(lost + added) > 2):
        return None
    old, new = quoted(" ".join(lost)), quoted(" ".join(added))
    if lost and added:
        change = f"said {old}, not {new}"
    else:
        change = f"also said {old}" if lost else f"did not say {new}"
    return record, f"the note that went into it {change}"


def decision_before_annotation(
    note: Note, notes: Sequence[Note], history: History
) -> Record | None:
    """The decision on the note as it was before anything, such as "(obsolete)", was added to it."""
    if record := history.current_decision(note):
        return record
    if not (earlier := _earlier_wording(note, notes, history)):
        return None
    record, quote = earlier
    said = set(normal_words(note.masked().full_text))
    return record if said.issuperset(normal_words(quote.full_text)) else None


def _earlier_wording(
    note: Note, notes: Sequence[Note], history: History
) -> tuple[Record, Quote] | None:
    """The note most like this one that went into a doc, and that its file no longer holds."""
    if not note.is_free_form:
        return None
    path = public_path(note.path)
    gone = [(r, q) for r, q in _gone(notes, history) if r.docs and q.path == path][::-1]
    texts = [quote.full_text for _, quote in gone]
    closest = closest_wording(note.full_text, texts)
    return None if closest is None else gone[closest]


def _gone(notes: Sequence[Note], history: History) -> Iterator[tuple[Record, Quote]]:
    """The decided notes that no file holds any more, the latest last."""
    parts = after_cuts(notes, history.cuts)
    present = {each for note in (*notes, *parts) for each in (note.id, note.settled_with)}
    for record in history.decisions:
        for quote in record.quotes if record.action in SETTLING else ():
            if not (quote.id in present or quote.evidence or quote.is_withheld):
                yield record, quote


def _filing(note: Note | Quote) -> tuple[object, ...]:
    headings = (*note.headings, note.title)
    undecorated = [(identity(_DECORATION.sub("", each)), warning_in(each)) for each in headings]
    return public_path(note.path), identity(note.text), *undecorated


def _rule_words(note: Note | Quote) -> list[str]:
    """Its words, less its dates, its metadata and its reasons."""
    sentences = sentences_of(Note(note.title, note.text))
    said = (each for each in sentences if each.setting.role not in (Role.METADATA, Role.REASON))
    words = (word for each in said for word in without_reason(each.text).split())
    return [bare for word in words if (bare := word.strip("`\"'.,;:()—–-"))]


def _beyond(words: Sequence[str], others: Sequence[str]) -> list[str]:
    known = set(map(str.casefold, others))
    return [each for each in dict.fromkeys(words) if each.casefold() not in known]
