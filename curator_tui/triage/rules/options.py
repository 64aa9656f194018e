"""Choosing among options by their traits. `benchmarks/fit.py` fits the weights."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from curator_tui.triage.english.vocabulary import FUNCTION_WORDS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

Traits = dict[str, float]
Weights = Mapping[str, Mapping[str, float]]  # of a "sentence", a "summary" and a "title"


@cache
def shipped_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def merit(traits: Traits, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * value for name, value in traits.items())


def subjects(text: str) -> frozenset[str]:
    """The first five letters of each content word, which is a stem in any language."""
    words = re.findall(r"[^\W_]+", text.lower())
    return frozenset(word[:5] for word in words if word not in FUNCTION_WORDS)


def share(part: frozenset[str], whole: frozenset[str]) -> float:
    return len(part & whole) / (len(part) + 1)
