"""Disagreement by negation: one text rules out what the other recommends."""

import re
from collections.abc import Iterator

from curator_tui.triage.matching.claims import Claim, are_worded_alike, counterparts
from curator_tui.triage.matching.clauses import Clause, Denial
from curator_tui.triage.matching.vocabulary import choice_terms, common_terms, synonyms
from curator_tui.triage.matching.words import overlap

_SCOPE_TERMS = 4  # how far a "not" reaches
_ALLOWS = re.compile(
    r"\b(?:may|can|(?:is|are) (?:fine|ok|okay|allowed|acceptable|optional))\b"
    r"(?! not|['’]t| only| never)",
    re.I,
)
_RESTRICTS = re.compile(r"\b(?:never|only|must|always|cannot|may not|require[sd]?)\b", re.I)


def negations(here: Claim, there: Claim) -> Iterator[str]:
    for denial in _overruled(here, there):
        yield f"“{denial.shown}” here, the opposite there"
    for denial in _overruled(there, here):
        yield f"“{denial.shown}” there, the opposite here"


def permissions(here: Claim, there: Claim) -> Iterator[str]:
    """One text opens with a "may" where the other has a "must" or an "only"."""
    if _loosens(here, there):
        yield "allowed here, restricted there"
    if _loosens(there, here):
        yield "restricted here, allowed there"


def _loosens(claim: Claim, other: Claim) -> bool:
    opening = claim[0]
    if not _ALLOWS.search(opening.text) or any(_ALLOWS.search(each.text) for each in other):
        return False
    if any(clause.denials or _RESTRICTS.search(clause.text) for clause in claim if clause.is_lead):
        return False
    return any(
        _RESTRICTS.search(theirs.text) and len(opening.terms & theirs.terms) > 1
        for _, theirs in counterparts((opening,), other)
    )


def _overruled(claim: Claim, other: Claim) -> Iterator[Denial]:
    for ours in claim:
        for denial in ours.denials:
            if _denies_too(other, denial):
                continue
            for _, theirs in counterparts((ours,), other):
                if not _affirms(theirs, denial):
                    continue
                is_doubtful = denial.is_weak or ours.is_story or theirs.is_story
                if is_doubtful and not are_worded_alike(ours, theirs):
                    continue
                if not _echoes_exception(theirs, claim, ours, denial):
                    yield denial


def _denies_too(claim: Claim, denial: Denial) -> bool:
    gist = set(_gist(denial))
    return any(
        2 * len(gist.intersection(other.scope)) >= len(gist)
        for clause in claim
        for other in clause.denials
    )


def _echoes_exception(theirs: Clause, claim: Claim, ours: Clause, denial: Denial) -> bool:
    """A claim may affirm in one clause what it denies in another, and be restated by either."""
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
