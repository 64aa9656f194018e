"""What a text asserts, as clauses that can be set against another text's."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from curator_tui.text.labels import Role, is_crossed_out
from curator_tui.triage.english.grammar import is_order, names_a_deed, verb_stem
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import clauses
from curator_tui.triage.english.terms import normalised, overlap
from curator_tui.triage.matching.clauses import Clause
from curator_tui.triage.rules.captions import lists_traps, warning_over

_MOST_CLAUSES = 16
_LONGEST_CLAUSE = 400
_SAME_POINT = 0.4
_SAME_WORDING = 0.65

Claim = tuple[Clause, ...]


@lru_cache(maxsize=2048)
def claim_of(leading: tuple[str, ...], others: tuple[str, ...] = ()) -> Claim:
    """The clauses of the sentences that state a rule, and of any others that assert something."""
    found = (
        Clause(normalised(clause[:_LONGEST_CLAUSE]), sentence in leading)
        for sentence in (*leading, *others)
        for clause in _clauses_as_meant(sentence)
    )
    return tuple(islice(found, _MOST_CLAUSES))


def _clauses_as_meant(sentence: str) -> list[str]:
    """The sentence's clauses, with a deed after "Never:", "Rejected:" or ❌ negated."""
    found: list[str] = []
    for written in clauses(sentence):
        clause = written[1:].lstrip("\ufe0f ") if is_crossed_out(written) else written
        caption = found[-1] if found and warning_over(found[-1]) else ""
        if (caption or clause != written) and _is_the_deed(clause, caption):
            if caption:
                found.pop()
            clause = clause if is_negated(clause) else f"never {clause}"
        found.append(clause)
    return found


def _is_the_deed(clause: str, caption: str) -> bool:
    """Whether the clause is what a warning is about. Under "Pitfalls" an order is the remedy."""
    first, warning = clause.partition(" ")[0].lower(), warning_over(caption)
    if warning is Role.MISTAKE and (first == "always" or lists_traps(caption)):
        return names_a_deed(clause) or is_negated(clause)
    is_banned = warning is Role.BAN and verb_stem(first) == first
    return is_banned or is_order(clause) or names_a_deed(clause)


def counterparts(here: Claim, there: Claim) -> Iterator[tuple[Clause, Clause]]:
    """The clauses that speak to the same point. Leads always do, as the texts are similar."""
    for ours in here:
        for theirs in there:
            are_leads = ours.is_lead and theirs.is_lead
            if are_leads or overlap(ours.terms, theirs.terms) >= _SAME_POINT:
                yield ours, theirs


def are_worded_alike(ours: Clause, theirs: Clause) -> bool:
    return overlap(ours.terms, theirs.terms) >= _SAME_WORDING
