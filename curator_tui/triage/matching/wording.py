"""Tells a restatement from a template that was filled in twice."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from curator_tui.triage.english.terms import overlap, terms_in_order
from curator_tui.triage.mentions import paths_in, symbols_in

_SAME_ORDER = 0.7
_LONE_LETTER = re.compile(r" (?<=\w )([A-HJ-Zb-z])\b|-([A-Za-z])\b")  # "queue B", "eu-west-a"

_Place = tuple[str, str]  # the shared terms on either side


def names_another_thing(first: str, second: str) -> bool:
    """Whether two similar texts are about different things: another service, path or symbol."""
    titles = first.partition("\n")[0], second.partition("\n")[0]
    if any(slots(*titles)) or (titles != (first, second) and any(slots(first, second))):
        return True
    return any(
        any(name not in second for name in ours) and any(name not in first for name in theirs)
        for ours, theirs in zip(_names(first), _names(second), strict=True)
    )


def slots(first: str, second: str) -> Iterator[tuple[set[str], set[str]]]:
    """Where two texts run alike but for some terms in the same places: those terms."""
    ours, theirs = _sequence(first), _sequence(second)
    shared = set(ours).intersection(theirs)
    our_gaps, their_gaps = _gaps(ours, shared), _gaps(theirs, shared)
    places = our_gaps.keys() & their_gaps.keys()
    # A rewording adds and drops words all over; a template differs only at its slots.
    if not places or len(our_gaps.keys() ^ their_gaps.keys()) > len(places) + 1:
        return
    if overlap(_steps(ours, shared), _steps(theirs, shared)) >= _SAME_ORDER:
        yield from ((our_gaps[place], their_gaps[place]) for place in places)


@lru_cache(maxsize=1024)
def _sequence(text: str) -> Sequence[str]:
    return terms_in_order(_LONE_LETTER.sub(r" letter\1\2", text))


@lru_cache(maxsize=1024)
def _names(text: str) -> tuple[Sequence[str], Sequence[str]]:
    return paths_in(text), symbols_in(text)


def _gaps(sequence: Sequence[str], shared: set[str]) -> dict[_Place, set[str]]:
    """The runs of terms that only this text has."""
    gaps: dict[_Place, set[str]] = {}
    previous = ""
    run: set[str] = set()
    for term in (*sequence, ""):
        if term and term not in shared:
            run.add(term)
            continue
        if run:
            gaps[previous, term], run = run, set()
        previous = term
    return gaps


def _steps(sequence: Sequence[str], shared: set[str]) -> frozenset[_Place]:
    return frozenset(pairwise(["", *filter(shared.__contains__, sequence)]))
