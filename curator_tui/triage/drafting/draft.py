"""Puts a draft together from the notes of one candidate."""

from collections.abc import Sequence
from dataclasses import replace

from curator_tui.model.docs import DocType, Draft, Link
from curator_tui.model.judgement import ProjectFacts
from curator_tui.model.notes import Note
from curator_tui.text.masking import MASK
from curator_tui.triage.drafting.classifying import confidence_for, doc_type_for, domain_for
from curator_tui.triage.drafting.grammar import is_everyday
from curator_tui.triage.drafting.reading import read
from curator_tui.triage.drafting.sections import sections_for
from curator_tui.triage.drafting.summary import summary_for
from curator_tui.triage.drafting.title import title_for
from curator_tui.triage.drafting.tombstone import tombstone_for
from curator_tui.triage.drafting.vocabulary import MEMORY_FILES
from curator_tui.triage.mentions import as_project_path, doc_ids_in, paths_in, symbols_in
from curator_tui.triage.prose import READ_LIMIT

_MOST_MENTIONS = 8  # taken from the text; a longer list no longer says what a doc is about


def draft_from(
    notes: Sequence[Note], facts: ProjectFacts, doc_type: DocType | None = None
) -> Draft:
    """The doc that the first note asks for. The others add paths, symbols and links.

    `doc_type` overrides the note's own type; `DocType.REJECTED` turns down what it proposes.
    """
    notes = [replace(n, title=n.title[:READ_LIMIT], text=n.text[:READ_LIMIT]) for n in notes]
    lead = notes[0]
    reading = read(lead)
    doc_type = doc_type or doc_type_for(lead, reading)
    if doc_type is DocType.REJECTED:
        draft = tombstone_for(lead, reading, facts)
    else:
        title = title_for(reading)
        summary = summary_for(reading, title)
        draft = Draft(doc_type, title, summary, sections=sections_for(reading, doc_type))

    paths = _paths(notes, draft.title, facts)
    doc_ids = dict.fromkeys(doc_id for note in notes for doc_id in doc_ids_in(note.full_text))
    return replace(
        draft,
        domain=domain_for(notes, draft.title, paths, facts),
        confidence=confidence_for(lead),
        affects_paths=paths,
        affects_symbols=_symbols(notes, facts),
        links=tuple(Link(doc_id, "relates_to") for doc_id in doc_ids if facts.has_doc(doc_id)),
    )


def _paths(notes: Sequence[Note], title: str, facts: ProjectFacts) -> tuple[str, ...]:
    hinted = [as_project_path(path) for note in notes for path in note.hints.paths]
    found = [
        path
        for note in notes
        for path in paths_in(note.full_text, facts.has_path)
        if not path.startswith(MEMORY_FILES) or path.removesuffix("**") in title
    ]
    # A bare file name that is not at the root matches nothing, and would hide the rule from agents.
    placed = [path for path in found if "/" in path or "*" in path or facts.has_path(path)]
    return _merged(hinted, placed if hinted or placed or facts.stack else found)


def _symbols(notes: Sequence[Note], facts: ProjectFacts) -> tuple[str, ...]:
    """A name such as `open` or `Map` is left out: it would tie the doc to half of the code."""
    hinted = [symbol.strip() for note in notes for symbol in note.hints.symbols]
    found = [
        symbol
        for note in notes
        for symbol in symbols_in(note.full_text)
        if symbol.lower() not in facts.stack and not is_everyday(symbol.lower())
    ]
    return _merged(hinted, found)


def _merged(hinted: list[str], found: list[str]) -> tuple[str, ...]:
    values = [*hinted, *list(dict.fromkeys(found))[:_MOST_MENTIONS]]
    return tuple(value for value in dict.fromkeys(values) if value and MASK not in value)
