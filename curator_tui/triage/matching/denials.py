"""Disagreement by negation: one text rules out what the other recommends."""

from collections.abc import Iterator
from itertools import product

from curator_tui.triage.english.terms import overlap
from curator_tui.triage.matching.claims import Claim, are_worded_alike, counterparts
from curator_tui.triage.matching.clauses import Clause, Denial
from curator_tui.triage.matching.vocabulary import choice_terms, common_terms, synonyms
from curator_tui.triage.matching.wording import turns_a_word

_MOST_DIFFERING_TERMS = 2  # a turned word is one on each side
_SCOPE_TERMS = 4  # how far a "not" reaches


def negations(here: Claim, there: Claim) -> Iterator[str]:
    for denial in _overruled(here, there):
        yield f"“{denial.shown}” here, the opposite there"
    for denial in _overruled(there, here):
        yield f"“{denial.shown}” there, the opposite here"


def turned_words(here: Claim, there: Claim) -> Iterator[str]:
    """Report a clause that is another with one word turned, whatever else they both rule out."""
    for ours, theirs in product(here, there):
        is_close = (
            len(ours.terms ^ theirs.terms) <= _MOST_DIFFERING_TERMS and ours.text != theirs.text
        )
        if is_close and turns_a_word(ours.text, theirs.text):
            yield "the same words, with one turned round"


def _overruled(claim: Claim, other: Claim) -> Iterator[Denial]:
    for ours in claim:
        for denial in ours.denials:
            if _denies_too(other, denial):
                continue
            for _, theirs in counterparts((ours,), other):
                if not _affirms(theirs, denial):
                    continue
                is_doubtful = denial.is_weak or ours.tells_an_outcome or theirs.tells_an_outcome
                if is_doubtful and not are_worded_alike(ours, theirs):
                    continue
                if not _echoes_exception(theirs, claim, ours, denial):
                    yield denial


def _denies_too(claim: Claim, denial: Denial) -> bool:
    """Whether the claim shares the denial: half its words, or its verb as in "do not add one"."""
    gist = set(_gist(denial))
    return any(
        2 * len(gist.intersection(other.scope)) >= len(gist) or other.scope == denial.scope[:1]
        for clause in claim
        for other in clause.denials
    )


def _echoes_exception(theirs: Clause, claim: Claim, ours: Clause, denial: Denial) -> bool:
    """Whether their clause restates another of ours, which affirms what this one denies."""
    likeness = overlap(ours.terms, theirs.terms)
    return any(
        _affirms(own, denial) and overlap(own.terms, theirs.terms) >= likeness for own in claim
    )


def _affirms(clause: Clause, denial: Denial) -> bool:
    """Whether a clause says all of what is denied: "never store floats" allows "store integers"."""
    verb, *objects = _gist(denial)
    verbs = {verb}
    if objects and verb not in choice_terms():
        verbs |= synonyms().get(verb, set())
    return (
        not verbs.isdisjoint(clause.affirmed)
        and clause.affirmed.issuperset(objects)
        and (not denial.subject or not denial.subject.isdisjoint(clause.affirmed))
    )


def _gist(denial: Denial) -> list[str]:
    telling = [term for term in denial.scope if term not in common_terms()]
    return (telling if len(telling) > 1 else list(denial.scope))[:_SCOPE_TERMS]
