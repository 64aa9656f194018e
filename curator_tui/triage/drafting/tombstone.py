"""Drafts a tombstone, from a note that records a rejection or from one that the user rejects."""

from dataclasses import replace
from itertools import chain

from curator_tui.model.docs import DocType, Draft
from curator_tui.model.judgement import ProjectFacts
from curator_tui.text.labels import Role
from curator_tui.triage.drafting.keywords import keywords_against, keywords_for
from curator_tui.triage.drafting.sections import as_markdown, roles_in, sections_for
from curator_tui.triage.drafting.title import phrase_of, title_for
from curator_tui.triage.english import grammar
from curator_tui.triage.english.prose import clauses
from curator_tui.triage.english.terms import terms
from curator_tui.triage.english.vocabulary import word_set
from curator_tui.triage.rules import Rule
from curator_tui.triage.rules.limits import is_only_a_limit
from curator_tui.triage.rules.rejections import (
    idea_in,
    idea_turned_down,
    lists_ideas,
    opening_rejection,
    records_rejection,
)
from curator_tui.triage.rules.sentences import HEADINGS, Place
from curator_tui.triage.rules.shortening import as_sentence, shorter_forms, uncapitalised
from curator_tui.triage.rules.stating import fits

_PROPOSAL, _WHY, _ = DocType.REJECTED.sections
_REASON_WORDS = {
    "security": word_set("security insecure attack attacker leaks leaked vulnerability injection"),
    "compliance": word_set("compliance audited auditors gdpr pci hipaa legal licence license"),
    "performance": word_set("performance slow slower latency throughput cpu p95 p99"),
    "complexity": word_set("complexity complex complicated overkill over-engineered"),
    "maintainability": word_set(
        "maintainability maintain maintenance unmaintained brittle fragile drift drifted forgot"
    ),
}


def tombstone_for(rule: Rule, facts: ProjectFacts) -> Draft:
    """Draft a rejection. The note gives the grounds only if it records a rejection itself."""
    if not records_rejection(rule):
        title = title_for(rule)
        body = [each for each in rule.sentences if each.setting.role is not Role.METADATA]
        core = rule.statement.core
        is_another_order = grammar.gives_rule(title) and not terms(title) <= terms(core)
        if is_another_order and not grammar.refers_back(core):
            title = phrase_of(core)  # or that order would be published before the verdict
        above = (each.text for each in rule.summary.used if each.place in HEADINGS)
        limits = [each for each in above if is_only_a_limit(each) and each not in core]
        summary, reason = _verdict(": ".join((*limits, core)), title), _reason("")
        sections = {_PROPOSAL: as_markdown(body)}
        keywords = keywords_against(core, rule.note.full_text, facts)
    else:
        opening = rule.sentences[0].text
        ideas = _listed(rule) or [idea_in(opening)]
        title = phrase_of(", ".join(ideas))
        # Another of its sentences may say what was chosen instead, which is not the proposal.
        proposal = opening_rejection(rule) or rule.sentence
        sections = sections_for(replace(rule, sentence=proposal), DocType.REJECTED)
        summary = _own_words(rule, ideas) or _verdict(ideas[0], title)
        reason = _reason(f"{summary} {sections.get(_WHY, '')}")
        keywords = keywords_for(ideas, rule.note.full_text, facts)
    return Draft(
        DocType.REJECTED, title, summary, sections=sections, keywords=keywords, reason=reason
    )


def _listed(rule: Rule) -> list[str]:
    """The ideas of a note that lists them, with at most a topic or a lead-in above."""
    said = rule.sentences
    opening, *rest = said[said.index(opening_rejection(rule) or said[0]) :]
    leads_in = lists_ideas(opening.text)
    is_first_of_many = opening.place is Place.ITEM and opening.setting.role is Role.WRONG
    if idea_turned_down(opening.text) and not (leads_in or is_first_of_many):
        return []
    listed = (Place.ITEM, Place.STEP) if leads_in else (Place.ITEM,)
    announces = opening.text.endswith(":") or not grammar.gives_rule(opening.text)
    items = {
        each.block: idea_in(each.text).rstrip(".")
        for each in reversed(rule.sentences)  # so that an item's first sentence stays
        if each.place in listed and each.setting.role in (None, Role.WRONG)
    }
    is_list = (announces or opening.block in items) and len(items) > 1 and rest[0].place in listed
    return list(reversed(items.values())) if is_list else []


def _own_words(rule: Rule, ideas: list[str]) -> str:
    """A summary that rejects the ideas, with the reason if it fits, close to the note's words."""
    if len(ideas) > 1:
        lists = ([*ideas[:n], "…"] if ideas[n:] else ideas for n in range(len(ideas), 0, -1))
        forms = [f"Rejected: {'; '.join(each)}" for each in lists]
    else:
        opening = rule.sentences[0].text
        is_said = idea_turned_down(opening) or idea_in(opening) not in clauses(opening)[:1]
        said = as_sentence(opening if is_said else f"Rejected: {uncapitalised(opening)}")
        roles = roles_in(rule, DocType.REJECTED)
        grounds = [each for each, role in roles if role is Role.REASON]
        forms = [*(f"{said} {as_sentence(why.text)}" for why in grounds[:1]), said]
    return as_sentence(next(filter(fits, forms), ""))


def _verdict(idea: str, title: str) -> str:
    """A sentence that rejects the idea, and cannot be read as an order."""
    ideas = chain(shorter_forms(idea.rstrip(".")), [title])
    forms = (f"The proposal “{each}” was rejected." for each in ideas)
    return next(filter(fits, forms), "The proposal was rejected.")


def _reason(grounds: str) -> str:
    tokens = set(grammar.words(grounds))
    best = max(_REASON_WORDS, key=lambda reason: len(tokens & _REASON_WORDS[reason]))
    return best if tokens & _REASON_WORDS[best] else "user_preference"
