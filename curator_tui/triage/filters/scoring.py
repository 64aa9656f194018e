"""The score: two logistic models, whose weights `benchmarks/fit_filters.py` writes."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, sqrt
from pathlib import Path
from typing import NamedTuple

from curator_tui.triage.filters.features import phrases, traits
from curator_tui.triage.filters.reading import Reading

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_SURE_OF_RULE = 0.5
_RULE_LIFT = 0.03


class Logistic(NamedTuple):
    bias: float
    traits: Mapping[str, float]
    phrases: Mapping[str, float]

    def chance(self, values: Mapping[str, float], found: Sequence[str]) -> float:
        total = self.bias + sum(self.traits.get(name, 0) * value for name, value in values.items())
        total += sum(filter(None, map(self.phrases.get, found))) / sqrt(len(found))
        return 1 / (1 + exp(-total))


class Weights(NamedTuple):
    worth: Logistic  # any note: worth keeping, or junk?
    rule: Logistic  # a terse note: a project's rule, or junk?
    threshold: float  # a score below this is junk
    common: frozenset[str]

    def score(self, note: Reading) -> float:
        """How likely the note deserves attention.

        A rule of a few plain words has none of the marks of a good lesson, so `worth` alone
        would drop it. It is lifted just over the threshold: kept, but late in the queue.
        """
        values, found = traits(note), phrases(note)
        worth = self.worth.chance(values, found)
        if note.is_terse and (rule := self.rule.chance(values, found)) >= _SURE_OF_RULE:
            return max(worth, self.threshold + _RULE_LIFT * rule)
        return worth


@cache
def shipped_weights() -> Weights:
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    return Weights(
        Logistic(**stored["worth"]),
        Logistic(**stored["rule"]),
        stored["threshold"],
        frozenset(stored["common"]),
    )
