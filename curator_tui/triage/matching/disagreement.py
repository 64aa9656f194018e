"""Why two texts on one subject contradict each other."""

from collections.abc import Callable, Iterator, Sequence

from curator_tui.triage.matching.choices import opposites, other_names, reversals, rivals
from curator_tui.triage.matching.claims import Claim, are_worded_alike, claim_of_note, counterparts
from curator_tui.triage.matching.negation import negations, permissions

_Check = Callable[[Claim, Claim], Iterator[str]]


def _numbers(here: Claim, there: Claim) -> Iterator[str]:
    """Each side states a value that the other lacks. One more detail is no disagreement."""
    our_values = _values(here)
    their_values = _values(there) if our_values else set()
    if our_values <= their_values or their_values <= our_values:
        return
    for ours, theirs in counterparts(here, there):
        for our in ours.quantities:
            for their in theirs.quantities:
                is_shared = our.value in their_values or their.value in our_values
                if is_shared or our.about.isdisjoint(their.about):
                    continue
                if not (ours.is_story and theirs.is_story):  # or they are two incidents
                    yield f"{our.shown} here, {their.shown} there"


def _values(claim: Claim) -> set[float]:
    return {quantity.value for clause in claim for quantity in clause.quantities}


def _headline_numbers(here: Claim, there: Claim) -> Iterator[str]:
    """A note that changes a value tends to mention the old one among its reasons."""
    if not (_values(here) and _values(there)):
        return
    ours, theirs = (
        tuple(c for c in claim if c.is_lead and not c.is_story) for claim in (here, there)
    )
    if any(are_worded_alike(*pair) for pair in counterparts(ours, theirs)):
        yield from _numbers(ours, theirs)


FIRM_CHECKS: Sequence[_Check] = (
    _numbers,
    _headline_numbers,
    rivals,
    negations,
    opposites,
    reversals,
)
_ALL_CHECKS = (*FIRM_CHECKS, permissions, other_names)


def disagreement(first: str, second: str) -> str | None:
    """Why two similar texts contradict each other. The first is "here", the second "there"."""
    return clash(claim_of_note(first), claim_of_note(second))


def clash(here: Claim, there: Claim, checks: Sequence[_Check] = _ALL_CHECKS) -> str | None:
    if not here or not there or here == there:
        return None
    return next((reason for check in checks for reason in check(here, there)), None)
