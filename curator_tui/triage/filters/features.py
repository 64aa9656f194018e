"""The numbers that describe a note to the fitted weights."""

import re
from itertools import pairwise
from math import log1p, sqrt

from curator_tui.triage.english import grammar, tokens
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.filters.scanned_note import ScannedNote

DIRECTING = ("prohibition", "obligation", "order", "alternative")
_EXPLAINING = ("reason", "consequence", "surprise", "limit", "intent")
_GOOD = (*DIRECTING, *_EXPLAINING, "effect", "condition", "universal", "incident", "measure")
_BAD = (
    "done", "checks", "progress", "activity", "hygiene", "vague", "taste", "musing", "description",
)  # fmt: skip


def traits(note: ScannedNote) -> dict[str, float]:
    """The note's cues and shape. Each is about 0 to 2, so that one penalty suits them all."""
    return _shape_traits(note) | _cue_traits(note) | _rule_traits(note)


def phrases(note: ScannedNote) -> list[str]:
    """The note's terms and pairs of terms, and the words of its file's name and its headings."""
    places = (note.note.path.rpartition("/")[2], *note.note.headings[-2:])
    placed = (f"under {word}" for word in re.findall("[a-z]{3,}", " ".join(places).lower()))
    return list(dict.fromkeys([*note.terms, *map(" ".join, pairwise(note.terms)), *placed]))


def _rule_traits(note: ScannedNote) -> dict[str, float]:
    """The traits of the note's best sentence, on which its worth mostly rests."""
    if not note.rules:
        return {}
    best = note.rules[0].sentence
    texts = [each.sentence.text for each in note.rules[:12]]
    return {
        "rule directs": note.gives_rule,
        "rule is a topic": not grammar.is_statement(best.text),
        "rule is negated": is_negated(best.text),
        f"rule under {best.setting.role}": 1,
        "share of stories": 2 * sum(map(grammar.is_story, texts)) / len(texts),
    }


def _shape_traits(note: ScannedNote) -> dict[str, float]:
    length = log1p(len(note.words))
    return {
        "length": length,
        "shortness": max(0.0, 2.8 - length),
        "excess length": max(0.0, length - 4),
        "share of uncommon words": 2 * len(note.uncommon) / (len(note.words) + 3),
    }


def _cue_traits(note: ScannedNote) -> dict[str, float]:
    faults = sum(family in note.cues for family in _BAD)
    return {
        "kinds of good cue": sqrt(sum(family in note.cues for family in _GOOD)),
        "kinds of bad cue": sqrt(faults),
        "directs and names": note.count(*DIRECTING) > 0 and note.has_names,
        "plain words": not (faults or note.has_names or tokens.ITEM in note.counts),
    }
