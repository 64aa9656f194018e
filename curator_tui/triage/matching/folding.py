"""Groups the notes that certainly restate one another. Any doubt leaves two cards."""

from collections.abc import Sequence

from curator_tui.model.docs import DocType
from curator_tui.model.notes import Note
from curator_tui.text.identity import fingerprint, identity
from curator_tui.triage.english.grammar import gives_rule
from curator_tui.triage.english.terms import overlap, terms
from curator_tui.triage.matching.disagreement import clash
from curator_tui.triage.matching.index import Index
from curator_tui.triage.matching.subjects import NoteSubject, subject_of
from curator_tui.triage.matching.wording import (
    is_revised,
    may_be_opposite,
    names_another_thing,
    relates_otherwise,
)

_SAME_TEXT = 0.65
_SAME_DESCRIPTION = 0.75  # two that name the same things often make different points
_SAME_RULE = 0.8
_ALIKE_RULE = 0.5
_SHORTEST_RULE = 5  # in terms; a shorter one may stand in notes on different things
_SHORTLIST = 3
_BUDGET = 150
_MOST_WORDINGS = 30  # each is checked against every other, so a group cannot hold any number


def fold(texts: Sequence[str | Note]) -> list[list[int]]:
    """Groups of indexes, singletons included, in first-seen order. No two in a group disagree."""
    subjects = [subject_of(t) if isinstance(t, Note) else NoteSubject.of_text(t) for t in texts]
    copies: dict[str, list[int]] = {}
    for position, subject in enumerate(subjects):
        copies.setdefault(subject.note.id, []).append(position)
    positions = list(copies.values())
    groups = _group([subjects[first] for first, *_ in positions])
    return [sorted(at for number in group for at in positions[number]) for group in groups]


def _group(notes: Sequence[NoteSubject]) -> list[list[int]]:
    groups: list[list[int]] = []
    group_of: list[list[int]] = []
    index = Index()
    for number, note in enumerate(notes):
        weights = dict.fromkeys(note.terms, 0.5) | dict.fromkeys(note.lead_terms, 1.0)
        for other in index.search(weights, limit=_SHORTLIST, budget=_BUDGET):
            group = group_of[other]
            if _restates(note, notes[other]) and _may_join(note, [notes[each] for each in group]):
                break
        else:
            group = []
            groups.append(group)
        group.append(number)
        group_of.append(group)
        index.add(number, note.terms)
    return groups


def _restates(first: NoteSubject, second: NoteSubject) -> bool:
    """Whether they give one rule in the same words, or much the same text around a like rule."""
    ours, theirs = (terms(each.lead.partition("\n")[0]) for each in (first, second))
    is_same_rule = (
        min(len(ours), len(theirs)) >= _SHORTEST_RULE and overlap(ours, theirs) >= _SAME_RULE
    )
    alike = overlap(first.terms, second.terms)
    is_same_text = (
        alike >= _SAME_TEXT and overlap(first.lead_terms, second.lead_terms) >= _ALIKE_RULE
    )
    may_describe = _may_describe(first) or _may_describe(second)
    return (is_same_rule or is_same_text) and (alike >= _SAME_DESCRIPTION or not may_describe)


def _may_describe(subject: NoteSubject) -> bool:
    """Whether it may be only a log or a fact."""
    return subject.note.is_free_form and not gives_rule(subject.rule)


def _may_join(note: NoteSubject, members: Sequence[NoteSubject]) -> bool:
    return len(members) < _MOST_WORDINGS and not any(
        _differ_in_scope_or_symbols(note.note, member.note)
        or (note.note.hints.doc_type, member.note.hints.doc_type).count(DocType.REJECTED) == 1
        or may_be_opposite(note.rule, member.rule)
        or names_another_thing(f"{note.rule}\n{note.text}", f"{member.rule}\n{member.text}")
        or (
            overlap(terms(note.rule), terms(member.rule)) >= _SAME_RULE
            and relates_otherwise(note.rule, member.rule)
        )
        or clash(note.whole_claim, member.whole_claim)
        or is_revised(note.prose, member.prose)
        for member in members
    )


def _differ_in_scope_or_symbols(first: Note, second: Note) -> bool:
    """Whether they hold in different places, or have the same words with other symbols."""
    if first.scope and second.scope and identity(*first.scope) != identity(*second.scope):
        return True
    ours, theirs = first.full_text, second.full_text
    return fingerprint(ours) == fingerprint(theirs) and identity(ours) != identity(theirs)
