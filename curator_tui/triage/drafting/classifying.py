"""Picks a draft's type, domain and confidence, where the note's source does not give them."""

import re
from collections.abc import Sequence

from curator_tui.model.docs import CONFIDENCES, DocType
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Note
from curator_tui.text.labels import Role
from curator_tui.triage.english.grammar import gives_rule, is_story, words
from curator_tui.triage.english.terms import term_of, terms, terms_in_order
from curator_tui.triage.english.vocabulary import MISHAP_WORDS, word_set
from curator_tui.triage.filters import is_guess
from curator_tui.triage.rules import Rule
from curator_tui.triage.rules.rejections import records_rejection
from curator_tui.triage.rules.sentences import Place

_CHOICE_WORDS = word_set(
    "chose chosen decided decision deliberate deliberately intended intentional intentionally"
)
_COLLECTION = re.compile(
    r"(?i)(?P<decision>decisions|conventions|preferences)"
    r"|(?P<lesson>lessons|learnings|gotchas|pitfalls|mistakes|napkin)"
)
_LESSON_ROLES = {Role.PROBLEM, Role.MISTAKE, Role.EVIDENCE, Role.LESSON, Role.FIX}

# Each is used only on two different words of its own, and only if no other comes close.
_USUAL_DOMAINS = {
    "accessibility": terms("accessibility a11y aria keyboard accessible"),
    "database": terms("sql database postgres sqlite migration transaction alembic"),
    "performance": terms(
        "performance throughput latency speedup allocation overhead faster optimization benchmark"
    ),
    "security": terms(
        "security vulnerability xss csrf ssrf injection traversal attacker exploit untrusted"
    ),
    "testing": terms("test mock fixture pytest vitest jest playwright flaky assertion e2e"),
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
    if roles & _LESSON_ROLES:
        return DocType.LESSON
    if filed_as := _filed_as(rule.note):
        return filed_as
    if said & MISHAP_WORDS or any(map(is_story, opening)):
        return DocType.LESSON
    is_a_rule = gives_rule(rule.summary.text) or rule.sentence.setting.role is Role.RULE
    return DocType.DECISION if is_a_rule else DocType.CONCEPT


def _filed_as(note: Note) -> DocType | None:
    """The type that the nearest heading, the file or its folder says that it collects."""
    names = (*reversed(note.headings), *reversed(note.path.split("/")[-2:]))
    found = next(filter(None, map(_COLLECTION.search, names)), None)
    return DocType(found.lastgroup) if found and found.lastgroup else None


def confidence_for(note: Note) -> str:
    hint = note.hints.confidence.strip().lower()
    return hint if hint in CONFIDENCES else "speculative" if is_guess(note) else "explicit"


def domain_for(notes: Sequence[Note], title: str, paths: Sequence[str], facts: ProjectFacts) -> str:
    """The draft's domain in lower case, or "" where the note gives no clear sign."""
    for note in notes:
        if hinted := re.findall(r"[^\W_]+", note.hints.domain[:40].lower()):
            return "-".join(hinted)
    tags, folders = terms(" ".join(notes[0].hints.tags)), terms(" ".join(paths))
    named, said = terms(title), terms_in_order(notes[0].full_text)

    def support(domain: str) -> int:
        term = term_of(domain)
        return (
            3 * (term in tags) + 3 * (term in folders) + (term in named) + min(said.count(term), 2)
        )

    known = [domain.lower() for domain in facts.domains if domain.replace("-", "").isalnum()]
    best = max(known, key=support, default="")
    return best if best and support(best) >= 2 else _usual_domain(tags.union(said))


def _usual_domain(said: frozenset[str]) -> str:
    ranked = sorted((len(said & signs), domain) for domain, signs in _USUAL_DOMAINS.items())
    (runner_up, _), (count, domain) = ranked[-2:]
    return domain if count >= runner_up + 2 else ""
