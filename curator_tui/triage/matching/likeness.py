"""How likely two texts are to give the same rule. `benchmarks/fit.py` fits the weights."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from math import exp, hypot, log1p, sqrt
from pathlib import Path

from curator_tui.model.docs import Home
from curator_tui.triage.english.grammar import gives_rule, is_statement
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.terms import terms
from curator_tui.triage.matching.profiles import closeness
from curator_tui.triage.matching.subjects import NoteSubject, Subject
from curator_tui.triage.mentions import code_in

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
    ours, theirs = note.rule, other.rule
    is_line = other.doc.home is Home.RULES and not other.doc.body
    # Whoever writes a list does not say one thing twice in it.
    is_sibling = isinstance(other, NoteSubject) and _section(note) == _section(other)
    return {
        "bias": 1,
        "closeness": closeness(note.profile, other.profile),
        "whole texts": cosine(note.terms, other.terms, rarity),
        "our rule within theirs": _share(terms(ours), other.terms, rarity),
        "their rule within ours": _share(terms(theirs), note.terms, rarity),
        "code in both leads": bool(code_in(note.lead) & code_in(other.lead)) / 2,
        "their length": log1p(len(other.terms)) / 3,
        "ours is a rule": gives_rule(ours) / 2,
        "theirs is a rule": any(map(gives_rule, other.rules)) / 2,
        "theirs is a statement": is_statement(theirs) / 2,
        "a line of a rule file": is_line / 2,
        "a line that only lists": (is_line and _only_lists(other)) / 2,
        "a note": other.is_a_note / 2,
        "in one section": is_sibling / 2,
    }


def _section(subject: NoteSubject) -> tuple[str, ...]:
    return subject.note.path, *subject.note.headings


def _only_lists(line: Subject) -> bool:
    is_a_ban = any(map(is_negated, line.rules))
    return bool(_LISTING.match(line.doc.title.replace("**", ""))) and not is_a_ban


def _mass(terms: Iterable[str], rarity: Rarity) -> float:
    return round(hypot(*map(rarity, terms)) ** 2, 9)  # in whatever order a set gives them


def _share(part: frozenset[str], whole: frozenset[str], rarity: Rarity) -> float:
    return _mass(part & whole, rarity) / (_mass(part, rarity) + 1)
