"""Approved docs that contradict each other. A person passed both, so the bar is high."""

from collections.abc import Iterator, Sequence

from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Match, Relation
from curator_tui.triage.matching.claims import Claim, claim_of
from curator_tui.triage.matching.disagreement import FIRM_CHECKS, clash
from curator_tui.triage.matching.index import Index
from curator_tui.triage.matching.indexed_docs import IndexedDoc
from curator_tui.triage.matching.vocabulary import choice_terms
from curator_tui.triage.matching.wording import slots
from curator_tui.triage.matching.words import overlap, terms
from curator_tui.triage.prose import READ_LIMIT

_SAME_SUBJECT = 0.5
_SHORTLIST = 3
_BUDGET = 200


def conflicts_among(docs: Sequence[IndexedDoc]) -> Iterator[tuple[Doc, Match]]:
    """Each pair once, the earlier doc first."""
    earlier = Index()
    for number, indexed in enumerate(docs):
        weights = dict.fromkeys(indexed.lead_terms, 1.0)
        for other in earlier.search(weights, limit=_SHORTLIST, budget=_BUDGET):
            if match := _conflict(docs[other], indexed):
                yield docs[other].doc, match
        earlier.add(number, weights)


def _conflict(first: IndexedDoc, second: IndexedDoc) -> Match | None:
    score = max(
        overlap(first.lead_terms, second.lead_terms),
        overlap(terms(first.doc.title), terms(second.doc.title)),
    )
    if score < _SAME_SUBJECT:
        return None
    here, there = _rule(first), _rule(second)
    if _differ_in_subject(first.doc.title, second.doc.title, here + there):
        return None
    reason = clash(here, there, FIRM_CHECKS)
    return Match(second.doc, Relation.CONFLICT, round(score, 3), reason) if reason else None


def _rule(indexed: IndexedDoc) -> Claim:
    return tuple(clause for clause in claim_of(indexed.lead, "") if not clause.is_story)


def _differ_in_subject(first: str, second: str, clauses: Claim) -> bool:
    """Two services may well have two timeouts: only the value or the choice may differ."""
    values = terms(" ".join(each.shown for clause in clauses for each in clause.quantities))
    return any(
        ours - values - choice_terms() and theirs - values - choice_terms()
        for ours, theirs in slots(first[:READ_LIMIT], second[:READ_LIMIT])
    )
