"""Picks a draft's type, domain and confidence, where the note's source does not give them."""

import re
from collections.abc import Sequence

from curator_tui.model.docs import CONFIDENCES, DocType
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Note
from curator_tui.triage.drafting.grammar import (
    gives_rule,
    is_negated,
    is_order,
    is_statement,
    words,
)
from curator_tui.triage.drafting.reading import Reading
from curator_tui.triage.drafting.rejections import records_rejection
from curator_tui.triage.drafting.roles import tells_what_happened
from curator_tui.triage.drafting.steps import steps_in
from curator_tui.triage.drafting.vocabulary import MISHAP_WORDS, word_set
from curator_tui.triage.prose import READ_LIMIT, clauses

_CHOICE_WORDS = word_set(
    "chose chosen decided decision deliberate deliberately intended intentional intentionally"
)
_FLOW_WORDS = word_set("flow workflow pipeline process sequence steps order procedure lifecycle")
_LESSON_LABEL = re.compile(r"\b(?:learnings?|lessons?|mistake|gotcha|do instead|fix)(?::| for| —)")

# Each is used only on two different words of its own, and only if no other comes close.
_USUAL_DOMAINS = {
    "accessibility": word_set("accessibility a11y aria keyboard accessible"),
    "database": word_set("sql database postgres sqlite migration transaction alembic"),
    "performance": word_set(
        "performance throughput latency speedup allocation overhead faster optimization benchmark"
    ),
    "security": word_set(
        "security vulnerability xss csrf ssrf injection traversal attacker exploit untrusted"
    ),
    "testing": word_set("test mock fixture pytest vitest jest playwright flaky assertion e2e"),
}


def doc_type_for(note: Note, reading: Reading) -> DocType:
    if note.hints.doc_type:
        return note.hints.doc_type
    if records_rejection(reading):
        return DocType.REJECTED
    source = note.full_text.lower().replace("*", "")
    if "decision:" in source or reading.labelled("alternative"):
        return DocType.DECISION
    if reading.labelled("problem", "evidence") or _LESSON_LABEL.search(source):
        return DocType.LESSON
    return DocType.FLOW if _is_flow(reading) else _type_by_wording(reading)


def _type_by_wording(reading: Reading) -> DocType:
    texts = [text for text in (reading.heading, *(p.text for p in reading.sentences[:8])) if text]
    tokens = {word for text in texts[:3] for word in words(text)}
    if tokens & _CHOICE_WORDS:
        return DocType.DECISION
    if tokens & MISHAP_WORDS:
        return DocType.LESSON
    opening, *later = [clause for text in texts for clause in clauses(text)] or [""]
    if gives_rule(opening) or reading.labelled("reason"):
        return DocType.DECISION
    is_surprise = is_statement(opening) and (is_negated(opening) or "by default" in opening)
    has_remedy = any(is_order(c) and (is_surprise or "instead" in c) for c in later)
    if has_remedy or any(map(tells_what_happened, texts[:2])):
        return DocType.LESSON
    is_rule = (
        any(map(gives_rule, texts)) or reading.labelled("rule") or tokens & {"always", "never"}
    )
    return DocType.DECISION if is_rule else DocType.CONCEPT


def _is_flow(reading: Reading) -> bool:
    numbered = {piece.block for piece in reading.pieces if piece.kind == "step"}
    if len(numbered) > 2 and min(numbered) <= 2:
        return True
    opening = reading.sentences[0].text if reading.sentences else ""
    lead, steps = steps_in(reading.heading if "→" in reading.heading else opening)
    return len(steps) > (2 if _FLOW_WORDS.intersection(words(lead)) else 3)


def confidence_for(note: Note) -> str:
    hint = note.hints.confidence.strip().lower()
    return hint if hint in CONFIDENCES else "explicit"


def domain_for(notes: Sequence[Note], title: str, paths: Sequence[str], facts: ProjectFacts) -> str:
    """One lower-case word, or "" where the note gives no clear sign."""
    for note in notes:
        if hinted := re.findall(r"[^\W_]+", note.hints.domain[:40].lower()):
            return "-".join(hinted)
    tags = _stems(" ".join(notes[0].hints.tags))
    folders, named = _stems(" ".join(paths)), _stems(title)
    tokens = re.findall(r"[^\W_]+", notes[0].full_text[:READ_LIMIT].lower())
    stems = [token.removesuffix("s") for token in tokens]

    def support(domain: str) -> int:
        stem = domain.removesuffix("s")
        return (
            3 * (stem in tags) + 3 * (stem in folders) + (stem in named) + min(stems.count(stem), 2)
        )

    known = [domain.lower() for domain in facts.domains if domain.replace("-", "").isalnum()]
    best = max(known, key=support, default="")
    return best if best and support(best) >= 2 else _usual_domain({*stems, *tokens, *tags})


def _usual_domain(tokens: set[str]) -> str:
    ranked = sorted((len(tokens & signs), domain) for domain, signs in _USUAL_DOMAINS.items())
    (runner_up, _), (count, domain) = ranked[-2:]
    return domain if count >= runner_up + 2 else ""


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W_]+", text[:READ_LIMIT].lower())}
