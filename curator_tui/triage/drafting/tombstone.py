"""Drafts a tombstone, from a note that records a rejection or from one that the user rejects."""

import re
from typing import NamedTuple

from curator_tui.model.docs import DocType, Draft
from curator_tui.model.judgement import ProjectFacts
from curator_tui.triage.drafting.grammar import is_negated, is_order, is_statement, words
from curator_tui.triage.drafting.keywords import keywords_for
from curator_tui.triage.drafting.polish import as_phrase, as_sentence, uncapitalised
from curator_tui.triage.drafting.reading import Piece, Reading
from curator_tui.triage.drafting.sections import assemble
from curator_tui.triage.drafting.shortening import shortenings
from curator_tui.triage.drafting.summary import fits
from curator_tui.triage.drafting.title import title_for
from curator_tui.triage.drafting.vocabulary import word_set
from curator_tui.triage.prose import clauses, shield

_TURNED_DOWN = r"(?:rejected|turned down|ruled out|decided against|vetoed|abandoned)"
_IDEA_FIRST = re.compile(
    rf" (?:was|were|has been|have been) (?:\w+ and )?(?:already |explicitly )?{_TURNED_DOWN}\b"
)
_IDEA_LAST = re.compile(
    rf"(?:(?:we|the team) (?:have |has )?(?:\w+ and )?{_TURNED_DOWN}|decided against"
    r"|(?:we )?decided not to|rejected(?: idea| proposal| approach)?(?::| —)|considered and rejected:?) ",
    re.IGNORECASE,
)
# A server rejects a request too; that is an incident, not a decision.
_RUNTIME_WORDS = word_set(
    """request requests payload payloads call calls token tokens push upload uploads input message
    messages payment payments connection commit build promise error server api status"""
)
_REVISIT_WORDS = word_set("reconsider revisit reopen")
_REASON_WORDS = {
    "security": word_set("security insecure attack attacker leak leaks leaked vulnerability xss injection exposes"),
    "compliance": word_set("compliance audit audited auditors gdpr pci hipaa legal licence license regulator"),
    "performance": word_set("performance slow slower latency throughput memory cpu p95 p99"),
    "complexity": word_set("complexity complex complicated overkill over-engineered overengineering"),
    "maintainability": word_set("maintainability maintain maintenance brittle fragile drift drifted forgot unmaintained"),
}  # fmt: skip


class _Verdict(NamedTuple):
    """A sentence that turns an idea down."""

    idea: str
    statement: str  # the clause that says so
    grounds: str  # what follows it


def records_rejection(reading: Reading) -> bool:
    """Whether the note opens by plainly turning an idea down."""
    verdict = _verdict(_opening(reading))
    if verdict is None:
        return False
    is_ambiguous = re.search(r"(?:was|were|been) (?:rejected|abandoned)", verdict.statement)
    if not is_ambiguous:
        return True
    tokens = words(verdict.statement)
    has_agent = re.search(r"rejected (?:by|with|before|at|when|if) ", verdict.statement)
    return not (has_agent or _RUNTIME_WORDS.intersection(tokens) or is_statement(verdict.idea))


def tombstone_for(reading: Reading, is_recorded: bool, facts: ProjectFacts) -> Draft:
    """`is_recorded` says that the note argues against the idea; otherwise it argues for it."""
    opening = _opening(reading)
    rest = reading.pieces if reading.heading else [p for p in reading.pieces if p.text != opening]
    verdict = _verdict(opening) if is_recorded else None
    idea = verdict.idea if verdict else _unbanned(opening) if is_recorded else opening
    proposal = Piece(idea, None, "paragraph", 0)
    if is_recorded:
        title = title_for(Reading("", [proposal]) if idea != reading.heading else reading)
        if verdict and verdict.grounds:
            rest = [Piece(verdict.grounds, None, "paragraph", -1), *rest]
        placed = [(_heading_against(piece), piece) for piece in rest]
    else:
        title = title_for(reading)
        idea = opening if as_phrase(opening).startswith(title[:20]) else title
        placed = [("The Proposal", piece) for piece in rest if piece.role != "alternative"]
    grounds = [p.text for place, p in placed if place == "Why it was Rejected" and p.kind != "code"]
    return Draft(
        DocType.REJECTED,
        title,
        _summary(title, verdict, grounds),
        sections=assemble([("The Proposal", proposal), *placed], DocType.REJECTED),
        keywords=keywords_for(idea, " ".join([opening, *(p.text for p in reading.pieces)]), facts),
        reason=_reason(" ".join(grounds)),
    )


def _opening(reading: Reading) -> str:
    return reading.heading or next((piece.text for piece in reading.sentences), "")


def _verdict(sentence: str) -> _Verdict | None:
    statement = next(iter(clauses(sentence)), "")
    if lead := _IDEA_LAST.match(sentence):
        idea = next(iter(clauses(sentence[lead.end() :])), "")
        statement = sentence[: sentence.find(idea, lead.end()) + len(idea)]
    elif turn := _IDEA_FIRST.search(shield(statement)):
        idea = statement[: turn.start()]
    else:
        return None
    grounds = sentence[len(statement) :].lstrip(" ,;:—–-").removeprefix("because ")
    return _Verdict(idea.rstrip("."), statement, grounds) if idea.strip(" .") else None


def _unbanned(sentence: str) -> str:
    """The idea in a ban: "Never use Redis" turns down "use Redis"."""
    return re.sub(r"(?i)^(?:never|do not|don't|no|avoid:?) (?=\S)", "", sentence)


def _heading_against(piece: Piece) -> str:
    if piece.role == "revisit" or _REVISIT_WORDS.intersection(words(piece.text)[:3]):
        return "Reconsideration Triggers"
    return "The Proposal" if piece.role == "context" else "Why it was Rejected"


def _summary(title: str, verdict: _Verdict | None, grounds: list[str]) -> str:
    lowered = uncapitalised(title)
    if (
        verdict
        and fits(as_sentence(verdict.statement))
        and not verdict.statement.lower().startswith(("rejected", "decided", "considered"))
    ):
        rejection = verdict.statement.rstrip(".")
    elif (
        lowered
        and is_order(title)
        and not is_negated(title)
        and lowered.split()[0] not in ("when", "if", "for", "in", "on")
    ):
        rejection = f"The proposal to {lowered} was rejected"
    else:
        rejection = f"The proposal “{title}” was rejected"
    room = 196 - len(rejection)
    for text, _ in sorted(shortenings(grounds[0], room) if grounds else [], key=lambda s: s.cost):
        reason = uncapitalised(text)
        summary = (
            f"{rejection}: {reason}"
            if reason and ":" not in text
            else f"{rejection}. {as_sentence(text)}"
        )
        if is_statement(text) and fits(as_sentence(summary)):
            return as_sentence(summary)
    return as_sentence(rejection)


def _reason(grounds: str) -> str:
    tokens = set(words(grounds))
    best = max(_REASON_WORDS, key=lambda reason: len(tokens & _REASON_WORDS[reason]))
    return best if tokens & _REASON_WORDS[best] else "user_preference"
