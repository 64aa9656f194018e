"""Finds the steps of a flow that is written on one line."""

import re

from curator_tui.triage.drafting.grammar import ALL_VERBS
from curator_tui.triage.prose import shield

_ARROW = re.compile(r" ?(?:→|⇒|-->) ?| -> ")
_COMMA = re.compile(r"[,;] (?:and )?(?:then )?")
_NUMBER = re.compile(r"(?:^|[,;]? )\(?(?:X|\d)\) ")


def steps_in(sentence: str) -> tuple[str, list[str]]:
    """What introduces a chain of arrows, and its steps. One arrow is a change, not a chain."""
    return _split(sentence, _ARROW)


def listed_steps_in(sentence: str) -> tuple[str, list[str]]:
    """As `steps_in`, but "(1) fetch (2) match" and "fetch, match, then queue" count too."""
    lead, steps = steps_in(sentence)
    if steps:
        return lead, steps
    marks = list(_NUMBER.finditer(shield(sentence)))
    if len(marks) > 1 and "2)" in sentence[slice(*marks[1].span())]:
        return sentence[: marks[0].start()], _between(sentence, marks[0].end(), marks[1:])
    lead, steps = _split(sentence, _COMMA)
    are_orders = all(step.partition(" ")[0].lower() in ALL_VERBS for step in steps)
    return (lead, steps) if are_orders else (sentence, [])


def _split(sentence: str, separator: re.Pattern[str]) -> tuple[str, list[str]]:
    shielded = shield(sentence)
    marks = list(separator.finditer(shielded))
    if len(marks) < 2:
        return sentence, []
    colon = shielded.rfind(": ", 0, marks[0].start())
    return sentence[: max(colon, 0)], _between(sentence, colon + 2 if colon > 0 else 0, marks)


def _between(sentence: str, start: int, marks: list[re.Match[str]]) -> list[str]:
    starts = [start, *(mark.end() for mark in marks)]
    ends = [*(mark.start() for mark in marks), len(sentence)]
    steps = (sentence[begin:end].strip(" .") for begin, end in zip(starts, ends, strict=True))
    return [step for step in steps if step]
