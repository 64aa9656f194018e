"""What a text asserts, as clauses that can be set against another text's."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from curator_tui.triage.matching import labelled as prose
from curator_tui.triage.matching.clauses import Clause
from curator_tui.triage.matching.words import normalised, overlap

_MOST_CLAUSES = 16
_LONGEST_CLAUSE = 400
_LONGEST_PART = 2000
_ASSERTING_ROLES = (None, "finding", "rule")
_SAME_POINT = 0.4
_SAME_WORDING = 0.65

Claim = tuple[Clause, ...]


def claim_of(lead: str, rest: str) -> Claim:
    """The clauses of a text, less those labelled as reasons, evidence or alternatives."""
    return _claim(lead[:_LONGEST_PART], rest[:_LONGEST_PART])


def claim_of_note(text: str) -> Claim:
    lead, _, rest = text[: prose.READ_LIMIT].strip().partition("\n")
    return claim_of(lead, rest)


def counterparts(here: Claim, there: Claim) -> Iterator[tuple[Clause, Clause]]:
    """The clauses that speak to the same point. Leads always do, as the texts are similar."""
    for ours in here:
        for theirs in there:
            are_leads = ours.is_lead and theirs.is_lead
            if are_leads or overlap(ours.terms, theirs.terms) >= _SAME_POINT:
                yield ours, theirs


def are_worded_alike(ours: Clause, theirs: Clause) -> bool:
    return overlap(ours.terms, theirs.terms) >= _SAME_WORDING


@lru_cache(maxsize=2048)
def _claim(lead: str, rest: str) -> Claim:
    texts = islice(_clause_texts(normalised(lead), normalised(rest)), _MOST_CLAUSES)
    return tuple(Clause(text[:_LONGEST_CLAUSE], is_lead) for text, is_lead in texts)


def _clause_texts(lead: str, rest: str) -> Iterator[tuple[str, bool]]:
    lines = [(line, True) for line in lead.splitlines()]
    lines += (
        (block.text, part.role == "rule")
        for part in prose.labelled_parts(rest)
        if part.role in _ASSERTING_ROLES
        for block in part.blocks
        if block.kind not in ("code", "heading")
    )
    for line, is_lead in lines:
        for sentence in prose.split_sentences(prose.plain(line)):
            yield from ((clause, is_lead) for clause in prose.clauses(sentence))
