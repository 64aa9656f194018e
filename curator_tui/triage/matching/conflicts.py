"""Approved docs that contradict each other. A person passed both, so the bar is high."""

from collections.abc import Iterator, Sequence

from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Match, Relation
from curator_tui.triage.english.terms import overlap, terms
from curator_tui.triage.matching.disagreement import contradiction
from curator_tui.triage.matching.index import Index
from curator_tui.triage.matching.subjects import Subject

_SAME_SUBJECT = 0.5
_SHORTLIST = 3
_BUDGET = 200


def conflicts_among(docs: Sequence[Subject]) -> Iterator[tuple[Doc, Match]]:
    """Each pair once, the earlier doc first."""
    earlier = Index()
    for number, subject in enumerate(docs):
        weights = dict.fromkeys(subject.lead_terms, 1.0)
        for other in earlier.search(weights, limit=_SHORTLIST, budget=_BUDGET):
            if match := _conflict(docs[other], subject):
                yield docs[other].doc, match
        earlier.add(number, weights)


def _conflict(first: Subject, second: Subject) -> Match | None:
    score = max(
        overlap(first.lead_terms, second.lead_terms),
        overlap(terms(first.doc.title), terms(second.doc.title)),
    )
    reason = contradiction(first, second) if score >= _SAME_SUBJECT else None
    return Match(second.doc, Relation.CONFLICT, round(score, 3), reason) if reason else None
