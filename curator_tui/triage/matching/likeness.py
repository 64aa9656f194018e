"""How likely two texts are to give the same rule. `benchmarks/fit.py` fits the weights."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from math import exp, hypot, log1p, sqrt
from pathlib import Path

from curator_tui.model.docs import Home
from curator_tui.triage.english.grammar import gives_rule
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.terms import terms
from curator_tui.triage.matching.profiles import closeness
from curator_tui.triage.matching.subjects import NoteSubject, Subject

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

# "`make test` — run all tests", a table's row, "Test: `pytest`", a link to read.
_LISTING = re.compile(r"[^`]{0,24}`[^`]++`[^`]{0,3}(?:[—–#|]|- |$)|.*\s\|\s|\[[^\]]++\]\(")

Rarity = Callable[[str], float]


@cache
def shipped_weights() -> Mapping[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def chance(traits: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return 1 / (1 + exp(-sum(weights.get(name, 0) * value for name, value in traits.items())))


def cosine(ours: frozenset[str], theirs: frozenset[str], rarity: Rarity) -> float:
    shared = _mass(ours & theirs, rarity)
    return shared and shared / sqrt((_mass(ours, rarity) + 1) * (_mass(theirs, rarity) + 1))


def traits_of(note: NoteSubject, other: Subject, rarity: Rarity) -> dict[str, float]:
    pairs = ((cosine(terms(a), terms(b), rarity), a, b) for a in note.rules for b in other.rules)
    best, ours, theirs = max(pairs, default=(0.0, "", ""))
    is_line = other.doc.home is Home.RULES and not other.doc.body
    shared = _mass(note.lead_terms & other.lead_terms, rarity)
    phrases = len(note.phrases & other.phrases)
    return {
        "bias": 1,
        "closeness": closeness(note.profile, other.profile),
        "whole texts": cosine(note.terms, other.terms, rarity),
        "leads": cosine(note.lead_terms, other.lead_terms, rarity),
        "best two sentences": best,
        "shared in the leads": log1p(shared) / 2,
        "our rule within theirs": _share(
            terms(note.rules[0] if note.rules else ""), other.terms, rarity
        ),
        "their lead within ours": _share(other.lead_terms, note.terms, rarity),
        "shared phrases": log1p(phrases) / 2,
        "share of phrases": phrases / (min(len(note.phrases), len(other.phrases)) + 3),
        "our length": log1p(len(note.terms)) / 3,
        "their length": log1p(len(other.terms)) / 3,
        "ours is a rule": gives_rule(ours) / 2,
        "theirs is a rule": gives_rule(theirs) / 2,
        "both deny": (is_negated(ours) and is_negated(theirs)) / 2,
        "a line of a rule file": is_line / 2,
        "a line that only lists": (is_line and only_lists(other)) / 2,
        "a note": other.is_a_note / 2,
    }


def only_lists(line: Subject) -> bool:
    return bool(_LISTING.match(line.doc.title.replace("**", ""))) and not any(
        map(is_negated, line.rules)
    )


def _mass(terms: Iterable[str], rarity: Rarity) -> float:
    return round(hypot(*map(rarity, terms)) ** 2, 9)  # in whatever order a set gives them


def _share(part: frozenset[str], whole: frozenset[str], rarity: Rarity) -> float:
    return _mass(part & whole, rarity) / (_mass(part, rarity) + 1)
