"""Drafts a tombstone, from a note that records a rejection or from one that the user rejects."""

import re
from typing import NamedTuple

from curator_tui.model.docs import SUMMARY_LIMIT, DocType, Draft
from curator_tui.model.judgement import ProjectFacts
from curator_tui.triage.drafting.grammar import (
    is_negated,
    is_order,
    is_statement,
    opens_with_aside,
    words,
)
from curator_tui.triage.drafting.keywords import keywords_for
from curator_tui.triage.drafting.polish import as_phrase, as_sentence, uncapitalised
from curator_tui.triage.drafting.reading import Piece, Reading
from curator_tui.triage.drafting.sections import assemble
from curator_tui.triage.drafting.shortening import shortenings
from curator_tui.triage.drafting.summary import fits
from curator_tui.triage.drafting.title import title_for
from curator_tui.triage.drafting.vocabulary import MEMORY_FILES, word_set
from curator_tui.triage.prose import clauses, shield

_TURNED_DOWN = r"(?:rejected|turned down|ruled out|decided against|vetoed|abandoned)"
_IDEA_FIRST = re.compile(
    rf" (?:was|were|has been|have been) (?:\w+ and )?(?:already |explicitly )?({_TURNED_DOWN})\b"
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
_SUGGESTION = re.compile(r"(?i)^(?:let's|we (?:should|could|must)|must|(?:a )?proposal to) ")
_REVISIT_WORDS = word_set("reconsider revisit reopen")
_REASON_WORDS = {
    "security": word_set("security insecure attack attacker leaks leaked vulnerability injection"),
    "compliance": word_set("compliance audited auditors gdpr pci hipaa legal licence license"),
    "performance": word_set("performance slow slower latency throughput cpu p95 p99"),
    "complexity": word_set("complexity complex complicated overkill over-engineered"),
    "maintainability": word_set(
        "maintainability maintain maintenance unmaintained brittle fragile drift drifted forgot"
    ),
}


class _Verdict(NamedTuple):
    """A sentence that turns an idea down."""

    idea: str
    statement: str  # the clause that says so
    grounds: list[str]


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
        if verdict:
            rest = [*(Piece(text, None, "paragraph", -1) for text in verdict.grounds), *rest]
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
        keywords=keywords_for(
            _SUGGESTION.sub("", idea), " ".join([opening, *(p.text for p in reading.pieces)]), facts
        ),
        reason=_reason(" ".join(grounds)),
    )


def _opening(reading: Reading) -> str:
    return reading.heading or next((piece.text for piece in reading.sentences), "")


def _verdict(sentence: str) -> _Verdict | None:
    statement = next(iter(clauses(sentence)), "")
    terms = ""
    if aside := _IDEA_WITH_ASIDE.fullmatch(sentence):
        return _Verdict(aside[1], "", [aside[2]] if aside[2] else [])
    if tried := _IDEA_TRIED.fullmatch(statement.rstrip(".")):
        idea = tried[1]
    elif lead := _IDEA_LAST.match(sentence):
        idea = next(iter(clauses(sentence[lead.end() :])), "")
        statement = sentence[: sentence.find(idea, lead.end()) + len(idea)]
    elif turn := _IDEA_FIRST.search(shield(statement)):
        idea = statement[: turn.start()]
        terms = statement[turn.start(1) :] if statement[turn.end() :].strip(".") else ""
    else:
        return None
    grounds = sentence[len(statement) :].lstrip(" ,;:—–-").removeprefix("because ")
    if any(name in grounds for name in MEMORY_FILES):
        grounds = ""  # it is about where to record the decision, not about the idea
    idea = idea.strip(" .")
    return _Verdict(idea, statement, [text for text in (terms, grounds) if text]) if idea else None


def _unbanned(sentence: str) -> str:
    """The idea in a ban: "Never use Redis" turns down "use Redis"."""
    return re.sub(r"(?i)^(?:never|do not|don't|no|avoid:?) (?=\S)", "", sentence)


def _heading_against(piece: Piece) -> str:
    if piece.role == "revisit" or _REVISIT_WORDS.intersection(words(piece.text)[:3]):
        return "Reconsideration Triggers"
    return "The Proposal" if piece.role == "context" else "Why it was Rejected"


def _summary(title: str, verdict: _Verdict | None, grounds: list[str]) -> str:
    """That the idea was rejected, then why, if the note says so and it fits."""
    rejection = _rejection(title, verdict.statement.rstrip(".") if verdict else "")
    ground = next((text for text in grounds if text.rstrip(".") not in rejection), "")
    for text, cost in sorted(shortenings(ground, SUMMARY_LIMIT), key=lambda form: form.cost):
        reason = uncapitalised(text) if ":" not in text else None
        summary = as_sentence(f"{rejection}: {reason}" if reason else f"{rejection}. {text}")
        if fits(summary) and (not cost or is_statement(text)):
            return summary
    return as_sentence(rejection)


def _rejection(title: str, statement: str) -> str:
    has_subject = statement.startswith("We ") or _IDEA_FIRST.search(statement)
    if has_subject and fits(as_sentence(statement)):
        return statement
    action = _SUGGESTION.sub("", title)
    if is_order(action) and not is_negated(action) and not opens_with_aside(action):
        return f"The proposal to {action[0].lower()}{action[1:]} was rejected"
    return f"The proposal “{title}” was rejected"


def _reason(grounds: str) -> str:
    tokens = set(words(grounds))
    best = max(_REASON_WORDS, key=lambda reason: len(tokens & _REASON_WORDS[reason]))
    return best if tokens & _REASON_WORDS[best] else "user_preference"
