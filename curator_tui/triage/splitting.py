"""Cutting a note that holds two rules into two notes, each still verbatim."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from curator_tui.model.notes import Hints, Note

_BOUNDARY = re.compile(r"\n\s*+|(?<=[^0-9][.;!?]) ++(?=\S)|(?<=[。；！？])(?=\S)")
_WRAPPED = re.compile(r"(?<=.{55}[^.;:!?。*|\n])\n *+(?=[a-z`(\"])")  # in the middle of a sentence
_LETTER = re.compile(r"[^\W_]")


def cuts_of(note: Note) -> list[int]:
    """Where a note can be cut, each as the number of letters and digits before the cut.

    Unlike an offset, that stays true for a copy with other indentation or line ends.
    """
    text = note.masked().full_text
    wraps = {found.end() for found in _WRAPPED.finditer(text)}
    cuts = _boundaries(note)
    return [cut for cut in cuts if cuts[cut] not in wraps] or list(cuts)


def split(note: Note, cut: int) -> tuple[Note, ...]:
    """The two parts, or the note alone if it cannot be cut there."""
    note = note.masked()  # a credential must not be cut in two, where no pattern would know it
    text = note.full_text
    position = _boundaries(note).get(cut)
    if position is None:
        return (note,)
    part = replace(note, hints=Hints(note.hints.doc_type, tags=note.hints.tags))
    title = note.title if position > len(note.title) else ""
    first = text[len(title) : position].strip()
    line = note.line + text.count("\n", 0, position)
    parts = (
        replace(part, title=title, text=first, id=""),
        replace(part, title="", text=text[position:], line=line, id=""),
    )
    return parts if note.released_id else tuple(each.as_released() for each in parts)


def after_cuts(notes: Iterable[Note], cuts: Mapping[str, int]) -> Iterator[Note]:
    for note in notes:
        parts = split(note, cuts[note.id]) if cuts.get(note.id) else ()
        yield from after_cuts(parts, cuts) if len(parts) > 1 else [note]


def _boundaries(note: Note) -> dict[int, int]:
    text = note.masked().full_text
    total = len(_LETTER.findall(text))
    found: dict[int, int] = {}
    letters = position = 0
    for boundary in _BOUNDARY.finditer(text):
        letters += len(_LETTER.findall(text, position, boundary.end()))
        position = boundary.end()
        if 0 < letters < total:
            found.setdefault(letters, position)
    return found
