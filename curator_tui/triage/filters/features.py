"""The numbers that describe a note to the fitted weights."""

import re
from collections import Counter
from itertools import pairwise
from math import log1p, sqrt

from curator_tui.triage.english import grammar, tokens
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.filters.scanned_note import ScannedNote

DIRECTING = ("prohibition", "obligation", "order", "alternative")
EXPLAINING = ("reason", "consequence", "surprise", "limit", "intent")
_GOOD = (*DIRECTING, *EXPLAINING, "effect", "condition", "universal", "incident", "measure")
_BAD = (
    "done", "checks", "progress", "activity", "hygiene", "vague", "taste", "musing", "description",
)  # fmt: skip
_GLUE = ("the", "a", "an", "it", "that", "its", "is", "are", "to")  # prose has them, lists do not
_SHOUTED = ("NOT", "NEVER", "MUST", "ONLY", "ALWAYS", "BEFORE", "AFTER", "ALL", "NO")


def traits(note: ScannedNote) -> dict[str, float]:
    """The note's cues and shape. Each is about 0 to 2, so that one penalty suits them all."""
    return _shape_traits(note) | _pairings(note) | _rule_traits(note)


def phrases(note: ScannedNote) -> list[str]:
    """Its distinct terms and pairs of terms, and the words of its file's name and its headings."""
    places = (note.note.path.rpartition("/")[2], *note.note.headings[-2:])
    placed = (f"under {word}" for word in re.findall("[a-z]{3,}", " ".join(places).lower()))
    return list(dict.fromkeys([*note.terms, *map(" ".join, pairwise(note.terms)), *placed]))


def _rule_traits(note: ScannedNote) -> dict[str, float]:
    """However much else a note says, it is worth about as much as its best sentence."""
    if not note.rules:
        return {}
    best = note.rules[0].sentence
    texts = [each.sentence.text for each in note.rules[:12]]
    roles = {each.sentence.setting.role for each in note.rules}
    return {
        "rule is an order": grammar.is_order(best.text),
        "rule obliges": grammar.obliges(best.text),
        "rule directs": grammar.gives_rule(best.text),
        "rule is a story": grammar.is_story(best.text),
        "rule is a topic": not grammar.is_statement(best.text),
        "rule is negated": is_negated(best.text),
        "rule has code": "`" in best.text,
        f"rule under {best.setting.role}": 1,
        "share of rules": 2 * sum(map(grammar.gives_rule, texts)) / len(texts),
        "share of stories": 2 * sum(map(grammar.is_story, texts)) / len(texts),
        **{f"has a {role}": 1 for role in roles if role},
    }


def _shape_traits(note: ScannedNote) -> dict[str, float]:
    words = len(note.words)
    length = log1p(words)
    written = Counter(note.written)
    return {
        "length": length,
        "shortness": max(0.0, 2.8 - length),
        "excess length": max(0.0, length - 4),
        "uncommon words": log1p(len(note.uncommon)),
        "share of uncommon words": 2 * len(note.uncommon) / (words + 3),
        "share of glue words": 4 * sum(note.counts[word] for word in _GLUE) / (words + 5),
        "shouted words": log1p(sum(written[word] for word in _SHOUTED)),
        **{f"punctuation {mark}": log1p(written[mark]) for mark in ".:;—"},
    }


def _pairings(note: ScannedNote) -> dict[str, float]:
    """A good note names a thing, a consequence and what to do: the parts count most together."""
    directs, explains = note.count(*DIRECTING) > 0, note.count(*EXPLAINING) > 0
    faults = sum(family in note.cues for family in _BAD)
    is_plain = not (faults or note.has_names or tokens.ITEM in note.counts)
    return {
        "kinds of good cue": sqrt(sum(family in note.cues for family in _GOOD)),
        "kinds of bad cue": sqrt(faults),
        "directs": directs,
        "explains": explains,
        "directs and explains": directs and explains,
        "directs and names": directs and note.has_names,
        "explains and names": explains and note.has_names,
        "only names": note.has_names and not (directs or explains),
        "plain words": is_plain,
        "plain and uncommon words": is_plain * log1p(len(note.uncommon)),
    }
