"""A text as weighted terms, and how close two texts are.

No weight depends on the store, so a threshold means the same with three docs as with 10,000.
"""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from curator_tui.triage.matching.vocabulary import COMMON_WEIGHT, common_terms, synonyms

_DETAIL_WEIGHT = 0.6
_DETAIL_MASS = 4.0  # all the details together weigh no more than this many lead terms
_SYNONYM_CREDIT = 0.9
_DAMPING = 3.0  # so that a word or two in common prove little, however short the note

_DATE = re.compile(r"20\d\d-\d\d-\d\d(?:T[\d:+.Z-]{5,20})?")
_FOLDERS = re.compile(r"/(?>[\w.-]{1,60}+/)++")


def without_noise(text: str) -> str:
    """The text without dates and inner folders, which unrelated notes often share."""
    return _FOLDERS.sub(" ", _DATE.sub(" ", text))


@dataclass(frozen=True)
class Profile:
    weights: Mapping[str, float]
    lead: frozenset[str]

    @classmethod
    def of(cls, lead: Iterable[str], details: Iterable[str]) -> "Profile":
        """Weigh the terms so that the details, however long, cannot outweigh the lead."""
        lead = frozenset(lead)
        details = frozenset(details) - lead
        emphasis = min(_DETAIL_WEIGHT, math.sqrt(_DETAIL_MASS / (len(details) or 1)))
        weights = dict.fromkeys(details, emphasis) | dict.fromkeys(lead, 1.0)
        for term in common_terms().intersection(weights):
            weights[term] *= COMMON_WEIGHT
        return cls(weights, lead)

    @cached_property
    def mass(self) -> float:
        return math.fsum(weight * weight for weight in self.weights.values())

    @cached_property
    def stand_ins(self) -> Mapping[str, list[str]]:
        """For each synonym of a lead term, the lead terms that it may stand for."""
        found: dict[str, list[str]] = {}
        for term in sorted(self.lead):
            for synonym in synonyms().get(term, ()):
                if synonym not in self.weights:
                    found.setdefault(synonym, []).append(term)
        return found


def closeness(note: Profile, doc: Profile) -> float:
    """The cosine of two profiles, where a term without its twin may pair with one synonym."""
    ours, theirs = note.weights, doc.weights
    paired = ours.keys() & theirs.keys()
    products = [ours[term] * theirs[term] for term in paired]
    stand_ins = note.stand_ins.keys() & theirs.keys()
    for synonym in sorted(stand_ins, key=lambda term: (-theirs[term], term)):
        for term in note.stand_ins[synonym]:
            if term not in paired:
                paired.add(term)
                products.append(_SYNONYM_CREDIT * ours[term] * theirs[synonym])
                break
    return math.fsum(products) / math.sqrt((note.mass + _DAMPING) * doc.mass) if products else 0.0
