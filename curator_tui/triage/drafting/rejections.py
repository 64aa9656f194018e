"""Finds the idea, and the grounds against it, in a sentence that turns the idea down."""

import re
from typing import NamedTuple

from curator_tui.triage.drafting.grammar import (
    is_statement,
    words,
)
from curator_tui.triage.drafting.reading import Reading
from curator_tui.triage.drafting.vocabulary import MEMORY_FILES, word_set
from curator_tui.triage.prose import clauses, shield

_TURNED_DOWN = r"(?:rejected|turned down|ruled out|decided against|vetoed|abandoned)"
_IDEA_FIRST = re.compile(
    rf" (?:was|were|is|are|has been|have been) (?:\w+ and )?(?:already |explicitly )?"
    rf"({_TURNED_DOWN})\b"
)
_IDEA_LAST = re.compile(
    rf"(?:(?:we|the team) (?:have |has )?(?:\w+ and )?{_TURNED_DOWN}|decided against"
    r"|(?:we )?decided not to|considered and rejected:?"
    r"|rejected(?: idea| proposal| approach)?(?::| —)) ",
    re.IGNORECASE,
)
_IDEA_TRIED = re.compile(
    r"(?i:we )?(?:[Tt]ried|[Cc]onsidered|[Ee]valuated) (.{1,200}?),? (?:and|but) "
    r"(?:dropped|reverted|rejected|abandoned|decided against|turned|ruled) "
    r"(?:it|them)(?: down| out)?"
)
_IDEA_WITH_ASIDE = re.compile(
    r"(.{1,200}?) (?:\(|— )(?:rejected|turned down)(?:[:,] (.{1,400}?))?\)?\.?"
)
# A server rejects a request too; that is an incident, not a decision.
_RUNTIME_WORDS = word_set(
    """request requests payload payloads call calls token tokens push upload uploads input message
    messages payment payments connection commit build promise error server api status"""
)
_BAN = re.compile(r"(?i)^(?:never|do not|don't|no|avoid) (?=\S)")


class Rejection(NamedTuple):
    idea: str
    statement: str  # a whole clause that says so, if there is one
    grounds: list[str]


def records_rejection(reading: Reading) -> bool:
    """Whether the note opens by plainly turning an idea down."""
    rejection = _stated(reading.opening)
    if rejection is None:
        return False
    statement = rejection.statement
    if not re.search(r"(?:was|were|is|are|been) (?:rejected|abandoned)", statement):
        return True
    is_behaviour = re.search(
        r"(?:is|are) rejected|rejected (?:by|with|before|at|when|if) ", statement
    )
    return not (
        is_behaviour
        or _RUNTIME_WORDS.intersection(words(statement))
        or is_statement(rejection.idea)
    )


def rejection_in(sentence: str) -> Rejection:
    """For a sentence known to turn an idea down: "Never use Redis; it drifts" does so too."""
    if stated := _stated(sentence):
        return stated
    first = next(iter(clauses(sentence)), "")
    return Rejection(_BAN.sub("", first), "", _grounds(sentence, first))


def _stated(sentence: str) -> Rejection | None:
    clause = next(iter(clauses(sentence)), "")
    grounds = _grounds(sentence, clause)
    if aside := _IDEA_WITH_ASIDE.fullmatch(sentence):
        return Rejection(aside[1], "", [aside[2]] if aside[2] else [])
    if tried := _IDEA_TRIED.fullmatch(clause.rstrip(".")):
        return Rejection(tried[1], clause if clause.startswith("We ") else "", grounds)
    if lead := _IDEA_LAST.match(sentence):
        rest = sentence[lead.end() :]
        idea = next(iter(clauses(rest)), "")
        return Rejection(idea, clause if clause.startswith("We ") else "", _grounds(rest, idea))
    if turn := _IDEA_FIRST.search(shield(clause)):
        terms = [clause[turn.start(1) :]] if clause[turn.end() :].strip(".") else []
        return Rejection(clause[: turn.start()], clause, terms + grounds)
    return None


def _grounds(sentence: str, first_clause: str) -> list[str]:
    """The rest of the sentence, unless it is only about where to record the decision."""
    rest = sentence.partition(first_clause)[2] if first_clause else ""
    rest = rest.lstrip(" ,;:—–-").removeprefix("because ").removeprefix("since ")
    return [rest] if rest and not any(name in rest for name in MEMORY_FILES) else []
