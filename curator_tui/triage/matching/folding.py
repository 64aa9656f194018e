"""Groups the notes that restate one another."""

from collections.abc import Sequence
from dataclasses import dataclass

from curator_tui.triage.matching.claims import claim_of_note
from curator_tui.triage.matching.disagreement import clash
from curator_tui.triage.matching.index import Index
from curator_tui.triage.matching.wording import names_another_thing
from curator_tui.triage.matching.words import overlap, terms
from curator_tui.triage.prose import READ_LIMIT

_SAME_TEXT = 0.65
_SAME_TITLE = 0.8
_SHORTEST_TITLE = 5  # in terms; a shorter one is a heading, which many notes may share
_SHORTLIST = 3
_BUDGET = 150
_MOST_WORDINGS = 30  # each is checked against every other, so a group cannot hold any number


@dataclass(frozen=True, slots=True)
class _Wording:
    text: str
    terms: frozenset[str]
    title: frozenset[str]


def fold(texts: Sequence[str]) -> list[list[int]]:
    """Groups of indexes, singletons included, in first-seen order. No two in a group disagree."""
    copies: dict[str, list[int]] = {}
    for position, text in enumerate(texts):
        copies.setdefault(text, []).append(position)
    groups = _group([_wording(text[:READ_LIMIT].strip()) for text in copies])
    positions = list(copies.values())
    return [sorted(at for number in group for at in positions[number]) for group in groups]


def _wording(text: str) -> _Wording:
    return _Wording(text, terms(text), terms(text.partition("\n")[0]))


def _group(wordings: Sequence[_Wording]) -> list[list[int]]:
    groups: list[list[int]] = []
    group_of: list[list[int]] = []
    index = Index()
    for number, wording in enumerate(wordings):
        weights = dict.fromkeys(wording.terms, 0.5) | dict.fromkeys(wording.title, 1.0)
        for other in index.search(weights, limit=_SHORTLIST, budget=_BUDGET):
            group = group_of[other]
            if _restates(wording, wordings[other]) and _may_join(
                wording, [wordings[member] for member in group]
            ):
                break
        else:
            group = []
            groups.append(group)
        group.append(number)
        group_of.append(group)
        index.add(number, wording.terms)
    return groups


def _restates(first: _Wording, second: _Wording) -> bool:
    has_titles = min(len(first.title), len(second.title)) >= _SHORTEST_TITLE
    return overlap(first.terms, second.terms) >= _SAME_TEXT or (
        has_titles and overlap(first.title, second.title) >= _SAME_TITLE
    )


def _may_join(wording: _Wording, members: Sequence[_Wording]) -> bool:
    return len(members) < _MOST_WORDINGS and not any(
        names_another_thing(wording.text, member.text)
        or clash(claim_of_note(wording.text), claim_of_note(member.text))
        for member in members
    )
