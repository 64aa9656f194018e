"""Disagreement by choice: another technology, the opposite word or the reverse order."""

from collections.abc import Iterator

from curator_tui.triage.english.terms import term_of
from curator_tui.triage.matching.claims import Claim, are_worded_alike, counterparts
from curator_tui.triage.matching.clauses import Clause
from curator_tui.triage.matching.vocabulary import Choice, Table, choices_in

_BEFORE, _AFTER = term_of("before"), term_of("after")
_ORDER_WORDS = (_BEFORE, _AFTER, term_of("then"), term_of("over"))
_DIRECTIONS = tuple(map(term_of, ("to", "into", "from")))
_SHORTEST_TELLING_WORD = 4

_Sides = tuple[set[str], set[str]]  # the words on either side of one such as "before"


def rivals(here: Claim, there: Claim) -> Iterator[str]:
    for ours, theirs, reason in _differing_choices(here, there, "rivals"):
        if not (ours.tells_an_outcome and theirs.tells_an_outcome):
            yield reason


def opposites(here: Claim, there: Claim) -> Iterator[str]:
    for ours, theirs, reason in _differing_choices(here, there, "opposites"):
        if are_worded_alike(ours, theirs) and not _give_one_order(ours, theirs):
            yield reason


def reversals(here: Claim, there: Claim) -> Iterator[str]:
    """Report swapped steps: "compress before encrypting", "encrypt before compressing"."""
    for pivot in _ORDER_WORDS:
        our_orders = _clauses_with(pivot, here)
        their_orders = _clauses_with(pivot, there) if our_orders else ()
        for ours, theirs in counterparts(our_orders, their_orders):
            if _are_crossed(_sides(ours.words, pivot), _sides(theirs.words, pivot)):
                yield "the order is the other way round"


def directions(here: Claim, there: Claim) -> Iterator[str]:
    ways, their_ways = _directions_in(here), _directions_in(there)
    if any(way[::-1] in their_ways - ways for way in ways - their_ways):
        yield "the direction is the other way round"


def _directions_in(claim: Claim) -> set[tuple[str, str, str]]:
    """Each direction that the claim states, such as ("main", "into", "release")."""
    said = ([word for word in clause.words if word != "the"] for clause in claim)
    triples = (each for words in said for each in zip(words, words[1:], words[2:], strict=False))
    return {each for each in triples if each[1] in _DIRECTIONS}


def _differing_choices(
    here: Claim, there: Claim, table: Table
) -> Iterator[tuple[Clause, Clause, str]]:
    our_choices = _choices(here, table)
    their_choices = _choices(there, table) if our_choices else set()
    if our_choices <= their_choices or their_choices <= our_choices:
        return
    for ours, theirs in counterparts(here, there):
        for our in choices_in(ours.words, table):
            for their in choices_in(theirs.words, table):
                is_shared = our in their_choices or their in our_choices
                if our.job == their.job and not is_shared:
                    yield ours, theirs, f"“{our.name}” here, “{their.name}” there"


def _choices(claim: Claim, table: Table) -> set[Choice]:
    return {choice for clause in claim for choice in choices_in(clause.words, table)}


def _clauses_with(word: str, claim: Claim) -> Claim:
    return tuple(clause for clause in claim if word in clause.words)


def _give_one_order(ours: Clause, theirs: Clause) -> bool:
    """Whether they are like "Lint before testing" and "Test after linting"."""
    return any(
        _are_crossed(_sides(one.words, _BEFORE), _sides(other.words, _AFTER))
        for one, other in ((ours, theirs), (theirs, ours))
        if _BEFORE in one.words and _AFTER in other.words
    )


def _are_crossed(ours: _Sides, theirs: _Sides) -> bool:
    crossed = len(ours[0] & theirs[1]), len(ours[1] & theirs[0])
    straight = len(ours[0] & theirs[0]) + len(ours[1] & theirs[1])
    return all(crossed) and sum(crossed) >= straight


def _sides(words: tuple[str, ...], pivot: str) -> _Sides:
    at = words.index(pivot)
    before, after = (
        {word for word in side if len(word) >= _SHORTEST_TELLING_WORD}
        for side in (words[:at], words[at + 1 :])
    )
    return before - after, after - before
