"""The score: a logistic model, whose weights `benchmarks/fit.py` writes."""

import json
from collections.abc import Mapping
from functools import cache
from math import exp, sqrt
from pathlib import Path
from typing import NamedTuple

from curator_tui.triage.filters.features import phrases, traits
from curator_tui.triage.filters.scanned_note import ScannedNote

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Weights(NamedTuple):
    threshold: float  # a score below this is junk
    bias: float
    traits: Mapping[str, float]
    phrases: Mapping[str, float]
    common: frozenset[str]

    def score(self, note: ScannedNote) -> float:
        """How likely the note deserves attention."""
        found = phrases(note)
        total = sum(self.traits.get(name, 0) * value for name, value in traits(note).items())
        total += sum(self.phrases.get(phrase, 0) for phrase in found) / sqrt(len(found))
        return 1 / (1 + exp(-self.bias - total))


@cache
def shipped_weights() -> Weights:
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    return Weights(**stored | {"common": frozenset(stored["common"])})
