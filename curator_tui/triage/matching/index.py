"""Finds the few texts worth comparing with a query, at a bounded cost."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from curator_tui.triage.matching.vocabulary import COMMON_WEIGHT, common_terms

_PRIOR_SIZE = 30


class Index:
    """Numbered texts, filed under their terms."""

    def __init__(self) -> None:
        self._postings: defaultdict[str, list[int]] = defaultdict(list)
        self._size = 0
        self.rarity = cache(self._rarity)

    def add(self, number: int, terms: Iterable[str]) -> None:
        postings = self._postings
        for term in terms:
            postings[term].append(number)
        self._size += 1
        self.rarity.cache_clear()

    def remove(self, number: int, terms: Iterable[str]) -> None:
        for term in terms:
            self._postings[term].remove(number)
        self._size -= 1
        self.rarity.cache_clear()

    def _rarity(self, term: str) -> float:
        """How rare a term is, from 0 to 1. In a small store, every term is fairly rare."""
        size, uses = self._size + _PRIOR_SIZE, len(self._postings.get(term, ()))
        prior = COMMON_WEIGHT if term in common_terms() else 1
        return prior * math.log(size / max(uses, 1)) / math.log(size)

    def search(self, weights: Mapping[str, float], *, limit: int, budget: int) -> list[int]:
        """The texts that share the most, and the rarest, terms with the query; best first.

        Reads at most `budget` postings, those that tell the most for their length first.
        """
        postings = self._postings
        by_worth = sorted(
            (len(postings[term]) / weights[term] ** 2, term)
            for term in weights.keys() & postings.keys()
            if postings[term]
        )
        scores: dict[int, float] = {}
        for _, term in by_worth:
            gain = weights[term] * math.log(1 + self._size / len(postings[term]))
            for number in postings[term][-budget:]:
                scores[number] = scores.get(number, 0.0) + gain
            budget -= len(postings[term])
            if budget <= 0:
                break
        return sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
