"""The rule of a note whose format has fields: what it records, and the order that completes it."""

from collections.abc import Sequence

from curator_tui.model.docs import DocType
from curator_tui.model.notes import Note
from curator_tui.text.labels import Role
from curator_tui.triage.english.grammar import gives_rule, is_statement, is_story, refers_back
from curator_tui.triage.english.prose import plain
from curator_tui.triage.rules.retractions import is_taken_back
from curator_tui.triage.rules.sentences import Place, Sentence
from curator_tui.triage.rules.stating import fits, joined

_NAMED = (DocType.FLOW, DocType.REJECTED)  # their title names a thing, and states no rule


def recorded_rule(note: Note, sentences: Sequence[Sentence]) -> Sentence | None:
    """Its summary or its title; or its order, where that has no room beside a mere fact."""
    first = _recorded(note, sentences)
    if first is None or note.hints.doc_type in _NAMED:
        return first
    if not is_statement(first.text) or is_story(first.text):
        return None
    order = None if gives_rule(first.text) else completing_order(first, note, sentences)
    return order if order and not fits(joined(first.text, order.text)) else first


def completing_order(own: Sentence, note: Note, sentences: Sequence[Sentence]) -> Sentence | None:
    """What to do about a recorded fact, or the "Decision" under a recorded title."""
    if note.hints.doc_type in _NAMED or own is not _recorded(note, sentences):
        return None
    position = sentences.index(own) + 1
    is_a_fact = not any(gives_rule(each.text) for each in sentences[:position])
    is_a_title = own.place is Place.TITLE
    later = [
        each
        for each in sentences[position:]
        if each.place is not Place.CODE and not is_story(each.text)
        if each is sentences[position] or not refers_back(each.text)
    ]
    labelled = [each for each in later if each.setting.role is Role.RULE]
    if labelled and (is_a_fact or (is_a_title and len(labelled) == 1)):
        return labelled[0]
    if not (is_a_fact and is_a_title):
        return None
    orders = (each for each in later if not each.setting.role and gives_rule(each.text))
    return next((each for each in orders if not is_taken_back(each, sentences, note)), None)


def _recorded(note: Note, sentences: Sequence[Sentence]) -> Sentence | None:
    if not (note.hints.doc_type or note.hints.text_is_reason):
        return None
    said = plain(note.hints.summary or note.title)
    prose = (each for each in sentences if each.setting.role is not Role.METADATA)
    return next((each for each in prose if each.text in said), None)
