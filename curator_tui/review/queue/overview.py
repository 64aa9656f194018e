"""The queue as a whole: searching it, and grouping it by subject or by file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from curator_tui.model.candidates import Candidate
from curator_tui.model.judgement import Match
from curator_tui.text.visible import folded, spellings_of

_SHORTEST_FUZZY, _SHORTEST_WITH_TWO_SLIPS = 4, 9
_SAME_SUBJECT = 0.27  # above merely near, or a chain of neighbours would join the whole queue
_LARGEST_SUBJECT = 8

Group = list[Candidate]


class QueueSearch:
    """Finds candidates with every word of a query. A word that none has is taken for a typo."""

    def __init__(self, queue: Sequence[Candidate]) -> None:
        self._queue = queue

    def find(self, query: str) -> list[Candidate]:
        found = list(range(len(self._queue)))
        for word in folded(query).split():
            texts, spellings = self._texts, spellings_of(word)
            if not any(each in text for text in texts for each in spellings):
                spellings = self._like(word)
            found = [each for each in found if any(map(texts[each].__contains__, spellings))]
        return [self._queue[each] for each in found]

    def _like(self, word: str) -> list[str]:
        """The beginnings of words that are a slip or two away, since it may be half typed."""
        if len(word) < _SHORTEST_FUZZY:
            return []
        lengths = range(max(_SHORTEST_FUZZY, len(word) - 1), len(word) + 2)
        near = (each for each in self._words if word[0] in each[:2] or word[1] in each[:2])
        starts = list({each[:length] for each in near for length in lengths})
        slips = 1 if len(word) < _SHORTEST_WITH_TWO_SLIPS else 2
        found = process.extract(word, starts, scorer=OSA.distance, score_cutoff=slips, limit=20)
        return [start for start, _, _ in found]

    @cached_property
    def _texts(self) -> list[str]:
        return [
            folded(" ".join(f"{note.path} {note.masked().full_text}" for note in each.notes))
            for each in self._queue
        ]

    @cached_property
    def _words(self) -> set[str]:
        return set(re.findall(r"\w{4,}", " ".join(set(" ".join(self._texts).split()))))


def by_file(candidates: Iterable[Candidate]) -> list[Group]:
    groups: dict[str, Group] = defaultdict(list)
    for candidate in candidates:
        groups[candidate.lead.path].append(candidate)
    return [sorted(group, key=lambda each: each.lead.line) for group in groups.values()]


def by_subject(
    candidates: Sequence[Candidate], similar: Callable[[Candidate], list[tuple[Candidate, Match]]]
) -> list[Group]:
    """Group similar candidates, nearest pairs first. Groups precede lone notes."""
    group_of = {each.id: {each.id} for each in candidates}
    pairs = [
        (match.score, each.id, other.id)
        for each in candidates
        for other, match in similar(each)
        if other.id in group_of and (match.is_flagged or match.score >= _SAME_SUBJECT)
    ]
    for _, one, other in sorted(pairs, reverse=True):
        if len(joined := group_of[one] | group_of[other]) <= _LARGEST_SUBJECT:
            group_of |= dict.fromkeys(joined, joined)
    groups: dict[str, Group] = defaultdict(list)
    for each in candidates:
        groups[min(group_of[each.id])].append(each)
    return sorted(groups.values(), key=lambda group: len(group) == 1)
