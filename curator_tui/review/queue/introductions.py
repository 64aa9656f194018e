"""Telling the prose that introduces a file from the notes below it."""

from collections.abc import Iterable

from curator_tui.model.notes import Note
from curator_tui.triage.english.grammar import gives_rule
from curator_tui.triage.rules import Rule


def only_introduces(opening: Note, rule: Rule, notes: Iterable[Note]) -> bool:
    """Whether prose under a file's title lays down no plain rule, and has sections below it.

    It stays in the queue, as what is appended to a file may not set an earlier note aside.
    """
    if gives_rule(rule.sentences[0].text) or rule.sentence.text.startswith(("Never", "Always")):
        return False
    beside = (note for note in notes if note.path == opening.path and not note.aside)
    return any(note.title or note.headings != opening.headings for note in beside)
