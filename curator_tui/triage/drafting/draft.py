"""Puts a draft together from the notes of one candidate."""

from collections.abc import Sequence
from dataclasses import replace

from curator_tui.model.docs import DocType, Draft, Link
from curator_tui.model.judgement import ProjectFacts, Wording
from curator_tui.model.notes import Note
from curator_tui.text.labels import Role
from curator_tui.triage.drafting.classifying import confidence_for, doc_type_for, domain_for
from curator_tui.triage.drafting.keywords import keywords_for
from curator_tui.triage.drafting.scope import paths_for, symbols_for
from curator_tui.triage.drafting.sections import roles_in, sections_for
from curator_tui.triage.drafting.title import UNTITLED, title_for
from curator_tui.triage.drafting.tombstone import tombstone_for
from curator_tui.triage.english.grammar import gives_rule
from curator_tui.triage.english.prose import clauses
from curator_tui.triage.mentions import doc_ids_in
from curator_tui.triage.rules import Rule, rules_in
from curator_tui.triage.rules.rejections import idea_in, records_rejection
from curator_tui.triage.rules.sentences import Place
from curator_tui.triage.rules.shortening import as_sentence

_NO_WORDS = "The note has no words to sum up."


def choices_in(notes: Sequence[Note]) -> list[Rule]:
    """The sentences that could be the rule, each once: the first note's, best first, and so on."""
    found: dict[str, Rule] = {}
    for note in notes:
        for rule in rules_in(note):
            found.setdefault(rule.sentence.text, rule)
    return list(found.values())


def draft_from(
    notes: Sequence[Note], facts: ProjectFacts, doc_type: DocType | None = None, choice: int = 0
) -> Draft:
    """The doc that the notes ask for, with one of `choices_in(notes)` as its rule.

    `doc_type` overrides the note's own type; `DocType.REJECTED` turns down what it proposes.
    """
    choices = choices_in(notes)
    if not choices:
        doc_type = doc_type or DocType.LESSON
        reason = "user_preference" if doc_type is DocType.REJECTED else ""
        return Draft(doc_type, UNTITLED, _NO_WORDS, reason=reason)
    rule = choices[choice % len(choices)]
    doc_type = doc_type or doc_type_for(choices[0])
    if doc_type is DocType.REJECTED:
        draft = tombstone_for(rule, facts)
    else:
        title = title_for(rule, is_first_choice=rule is choices[0])
        draft = Draft(doc_type, title, rule.summary.text, sections=sections_for(rule, doc_type))
    paths = paths_for(rule.statement.core, rule.summary.text, notes, facts)
    doc_ids = dict.fromkeys(doc_id for note in notes for doc_id in doc_ids_in(note.full_text))
    return replace(
        draft,
        domain=domain_for(notes, draft.title, paths, facts),
        confidence=confidence_for(notes[0]),
        affects_paths=paths,
        affects_symbols=symbols_for(rule.statement.core, notes, facts),
        links=tuple(Link(doc_id, "relates_to") for doc_id in doc_ids if facts.has_doc(doc_id)),
    )


def reworded(draft: Draft, wording: Wording, notes: Sequence[Note], facts: ProjectFacts) -> Draft:
    """The draft in a judge's words, with the scope that those words govern."""
    is_tombstone = draft.is_tombstone
    if is_tombstone and not any(map(records_rejection, rules_in(notes[0])[:1])):
        # Only the judge saw the idea.
        keywords = keywords_for([idea_in(wording.title)], notes[0].full_text, facts)
        draft = replace(draft, keywords=keywords)
    return replace(
        draft,
        title=wording.title,
        summary=wording.summary,
        affects_paths=paths_for(wording.summary, wording.summary, notes, facts),
        affects_symbols=symbols_for(wording.summary, notes, facts),
    )


def rule_and_reason(note: Note) -> tuple[str, str]:
    """The note's own words: what to do or avoid, and why or what happened. Either may be ""."""
    rule: list[str] = []
    reason: list[str] = []
    for sentence, role in (
        pair for each in rules_in(note)[:1] for pair in roles_in(each, DocType.LESSON)
    ):
        if sentence.place is Place.CODE or role in (Role.ALTERNATIVE, Role.REVISIT):
            continue
        is_split = role is Role.RULE and (";" in sentence.text or " because " in sentence.text)
        for part in clauses(sentence.text) if is_split else [sentence.text]:
            is_order = role is Role.RULE and (gives_rule(part) or sentence.setting.role is role)
            (rule if is_order else reason).append(as_sentence(part.removeprefix("because ")))
    return " ".join(rule), " ".join(reason)
