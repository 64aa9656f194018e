"""Picks a draft's type, domain and confidence, where the note's source does not give them."""

import re
from collections.abc import Sequence

from curator_tui.model.docs import CONFIDENCES, DocType
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Note
from curator_tui.text.labels import Role
from curator_tui.triage.drafting.tombstone import records_rejection
from curator_tui.triage.english.grammar import gives_rule, is_story, words
from curator_tui.triage.english.prose import READ_LIMIT
from curator_tui.triage.english.vocabulary import MISHAP_WORDS, word_set
from curator_tui.triage.filters import is_guess
from curator_tui.triage.rules import Rule
from curator_tui.triage.rules.sentences import Place

_CHOICE_WORDS = word_set(
    "chose chosen decided decision deliberate deliberately intended intentional intentionally"
)
_LESSON_ROLES = {Role.PROBLEM, Role.MISTAKE, Role.EVIDENCE, Role.LESSON, Role.FIX}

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


def doc_type_for(rule: Rule) -> DocType:
    if rule.note.hints.doc_type:
        return rule.note.hints.doc_type
    if records_rejection(rule):
        return DocType.REJECTED
    labels = {each.setting.label.lower() for each in rule.sentences}
    roles = {each.setting.role for each in rule.sentences}
    opening = [each.text for each in rule.sentences[:4] if each.place is not Place.CODE]
    said = {word for text in opening for word in words(text)}
    if "decision" in labels or Role.ALTERNATIVE in roles or said & _CHOICE_WORDS:
        return DocType.DECISION
    steps = sum(each.place is Place.STEP for each in rule.sentences[:6])
    if (steps > 2 and not any(roles)) or rule.sentence.text.count("→") > 2:
        return DocType.FLOW
    if roles & _LESSON_ROLES or said & MISHAP_WORDS or any(map(is_story, opening)):
        return DocType.LESSON
    return DocType.DECISION if gives_rule(rule.summary.text) else DocType.CONCEPT


def confidence_for(note: Note) -> str:
    hint = note.hints.confidence.strip().lower()
    return (
        hint if hint in CONFIDENCES else "speculative" if is_guess(note.full_text) else "explicit"
    )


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
