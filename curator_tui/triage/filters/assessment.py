"""Joins the score and the five verdicts: the score says whether a note is junk, they say why."""

from dataclasses import replace

from curator_tui.model.docs import DocType
from curator_tui.model.judgement import Assessment, Filter, Grade, ProjectFacts, Verdict
from curator_tui.model.notes import Hints, Note
from curator_tui.triage.english.grammar import obliges
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import READ_LIMIT
from curator_tui.triage.filters.scanned_note import ScannedNote
from curator_tui.triage.filters.scoring import Weights, shipped_weights
from curator_tui.triage.filters.verdicts import (
    is_pure_preference,
    is_terse_rule,
    judge,
    likeliest_fault,
    restated_stack,
    suits_its_type,
)
from curator_tui.triage.rules import LIKELY, rules_in
from curator_tui.triage.rules.rejections import opening_rejection

_WITHOUT_A_RULE = 0.85  # of two good notes, the one that can be signed comes first
_UNREAD = Assessment(
    dict.fromkeys(Filter, Verdict(Grade.UNSURE, "not judged: it is not English prose")), score=0.4
)
_NAME_BYTES = 24  # four words, or eight ideographs
_FRAGMENT_SCORE = 0.25


def assess(text: str, facts: ProjectFacts, doc_type: DocType | None = None) -> Assessment:
    """Judge a note: its title, a line break, then its body.

    There are always five verdicts, in `Filter` order. Only a note whose score marks it as junk
    carries a `fail`; on any other, a fault is `unsure`.
    """
    title, _, body = text[:READ_LIMIT].partition("\n")
    return assess_note(Note(title, body, hints=Hints(doc_type)), facts)


def assess_note(note: Note, facts: ProjectFacts) -> Assessment:
    """Judge a note as `assess` does, taking its file and its headings into account."""
    weights = shipped_weights()
    assessment = assess_with(weights, ScannedNote(note, weights.common), facts)
    rules = rules_in(note)
    if rules and rules[0].is_sound and rules[0].chance >= LIKELY:
        return assessment
    return replace(assessment, score=round(assessment.score * _WITHOUT_A_RULE, 4))


def assess_with(weights: Weights, note: ScannedNote, facts: ProjectFacts) -> Assessment:
    is_a_rejection = any(map(opening_rejection, note.rules[:1]))
    doc_type = DocType.REJECTED if is_a_rejection else note.note.hints.doc_type
    if not note.is_english:
        return _by_structure(note)
    score = weights.score(note)
    verdicts = judge(note, facts, doc_type)
    # Plain cases overrule the weights, which know neither the note's type nor the project.
    if suits_its_type(note, doc_type) and verdicts[Filter.DURABILITY].grade is not Grade.FAIL:
        score = max(score, weights.threshold)
    elif is_pure_preference(note) or restated_stack(note, facts):
        score = min(score, weights.threshold / 2)
    elif is_terse_rule(note):
        score = max(score, weights.threshold)
    is_junk = score < weights.threshold
    grades = {each.grade for each in verdicts.values()}
    is_flawless = grades == {Grade.PASS} and note.gives_rule  # so it is asked, whatever its score
    if is_junk and not (is_flawless or Grade.FAIL in grades):
        verdicts |= likeliest_fault(note)
    return settled(verdicts, round(score, 4), is_junk=is_junk)


def _by_structure(note: ScannedNote) -> Assessment:
    """Judge a note in another language by its labels, negations and table alone."""
    sentences = [rule.sentence for rule in note.rules]
    may_direct = any(
        each.setting.role or each.setting.warning or obliges(each.text) or is_negated(each.text)
        for each in sentences
    )
    if may_direct or not note.is_fragment:
        return _UNREAD
    has_a_clause = any(
        len(each.text.encode()) > _NAME_BYTES and "`" not in each.text for each in sentences
    )
    if has_a_clause or not note.note.table_header:
        return replace(_UNREAD, score=_FRAGMENT_SCORE)
    data = {Filter.ACTIONABILITY: Verdict(Grade.FAIL, "a row of data, with no rule in it")}
    return Assessment({**_UNREAD.verdicts, **data}, score=0)


def settled(verdicts: dict[Filter, Verdict], score: float, *, is_junk: bool) -> Assessment:
    """An Assessment that has a fail only for junk."""
    faults = () if is_junk else (name for name in Filter if verdicts[name].grade is Grade.FAIL)
    doubts = {name: replace(verdicts[name], grade=Grade.UNSURE) for name in faults}
    return Assessment(verdicts | doubts, score)
