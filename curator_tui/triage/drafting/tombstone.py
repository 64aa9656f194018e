"""Drafts a tombstone, from a note that records a rejection or from one that the user rejects."""

import re

from curator_tui.model.docs import SUMMARY_LIMIT, DocType, Draft
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Note
from curator_tui.triage.drafting.grammar import (
    is_negated,
    is_order,
    is_statement,
    opens_with_aside,
    share_covered,
    words,
)
from curator_tui.triage.drafting.keywords import keywords_for
from curator_tui.triage.drafting.polish import as_sentence, uncapitalised
from curator_tui.triage.drafting.reading import Piece, Reading
from curator_tui.triage.drafting.rejections import records_rejection, rejection_in
from curator_tui.triage.drafting.sections import assemble
from curator_tui.triage.drafting.shortening import shortenings
from curator_tui.triage.drafting.summary import fits
from curator_tui.triage.drafting.title import title_for
from curator_tui.triage.drafting.vocabulary import word_set

_PROPOSAL, _WHY, _TRIGGERS = DocType.REJECTED.sections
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


def tombstone_for(note: Note, reading: Reading, facts: ProjectFacts) -> Draft:
    """Only a note that records a rejection argues against its idea; any other argues for it."""
    opening = reading.opening
    rest = reading.pieces if reading.heading else [p for p in reading.pieces if p.text != opening]
    if note.hints.doc_type is DocType.REJECTED or records_rejection(reading):
        idea, statement, stated_grounds = rejection_in(opening)
        proposal = _paragraph(idea)
        title = title_for(reading if idea == reading.heading else Reading("", [proposal]))
        placed = [(_heading_against(p), p) for p in (*map(_paragraph, stated_grounds), *rest)]
    else:
        title, statement, proposal = title_for(reading), "", _paragraph(opening)
        idea = opening if share_covered(title, by=opening) > 0.5 else title
        placed = [(_PROPOSAL, piece) for piece in rest if piece.role != "alternative"]
    grounds = [piece.text for place, piece in placed if place == _WHY and piece.kind != "code"]
    return Draft(
        DocType.REJECTED,
        title,
        _summary(_verdict(title, statement.rstrip(".")), grounds),
        sections=assemble([(_PROPOSAL, proposal), *placed], DocType.REJECTED),
        keywords=keywords_for(_SUGGESTION.sub("", idea), note.full_text, facts),
        reason=_reason(" ".join(grounds)),
    )


def _paragraph(text: str) -> Piece:
    return Piece(text, None, "paragraph", 0)


def _heading_against(piece: Piece) -> str:
    if piece.role == "revisit" or _REVISIT_WORDS.intersection(words(piece.text)[:3]):
        return _TRIGGERS
    return _PROPOSAL if piece.role == "context" else _WHY


def _summary(rejection: str, grounds: list[str]) -> str:
    """That the idea was rejected, then why, if the note says so and it fits."""
    ground = next((text for text in grounds if text.rstrip(".") not in rejection), "")
    for text, cost in sorted(shortenings(ground, SUMMARY_LIMIT), key=lambda form: form.cost):
        reason = uncapitalised(text) if ":" not in text else None
        summary = as_sentence(f"{rejection}: {reason}" if reason else f"{rejection}. {text}")
        if fits(summary) and (not cost or is_statement(text)):
            return summary
    return as_sentence(rejection)


def _verdict(title: str, statement: str) -> str:
    """The note's own words if it has them; else the title, worded so that it is no order."""
    if fits(as_sentence(statement)):
        return statement
    action = _SUGGESTION.sub("", title)
    if is_order(action) and not is_negated(action) and not opens_with_aside(action):
        return f"The proposal to {action[0].lower()}{action[1:]} was rejected"
    return f"The proposal “{title}” was rejected"


def _reason(grounds: str) -> str:
    tokens = set(words(grounds))
    best = max(_REASON_WORDS, key=lambda reason: len(tokens & _REASON_WORDS[reason]))
    return best if tokens & _REASON_WORDS[best] else "user_preference"
