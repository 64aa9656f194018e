"""Finds the idea in a sentence that turns it down."""

import re

from curator_tui.triage.english.grammar import is_statement
from curator_tui.triage.english.negation import BAN
from curator_tui.triage.english.prose import clauses, shield

_TURNED_DOWN = r"(?:rejected|turned down|ruled out|decided against|vetoed|abandoned)"
_IDEA_LAST = re.compile(
    rf"(?:(?:we|the team|the user) (?:have |has )?(?:\w+ and )?{_TURNED_DOWN}|decided against"
    r"|(?:we )?decided not to|considered and rejected):? ",
    re.IGNORECASE,
)
_IDEA_FIRST = re.compile(
    rf" (?:was|were|ha(?:s|ve) been) (?:\w+ and |\w+ly |already )?{_TURNED_DOWN}"
)
# A server rejects a request too; that is an incident, not a decision.
_INCIDENT = re.compile(
    r"\b(?:request|payload|call|token|push|upload|input|message|payment|connection|commit|build)s?"
    r" w\w+ rejected|rejected (?:by|with|before|at|when|if) "
)


def idea_turned_down(sentence: str) -> str:
    """The idea that the sentence plainly says was turned down, or ""."""
    if lead := _IDEA_LAST.match(sentence):
        return next(iter(clauses(sentence[lead.end() :])), "")
    clause = next(iter(clauses(sentence)), "")
    turn = _IDEA_FIRST.search(shield(clause))
    if not turn or _INCIDENT.search(clause) or is_statement(clause[: turn.start()]):
        return ""
    return clause[: turn.start()]


def idea_in(sentence: str) -> str:
    """The idea in a sentence that is known to reject it, such as "Never use Redis; it drifts"."""
    first = next(iter(clauses(sentence)), "")
    ban = BAN.match(first)
    return idea_turned_down(sentence) or (first[ban.end() :] if ban else first)
