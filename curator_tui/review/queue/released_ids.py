"""Joining today's notes to what the first release stored, whose ids counted words alone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from curator_tui.model.history import History
from curator_tui.model.notes import Note
from curator_tui.model.records import SETTLING, Quote
from curator_tui.stores.new_docs import public_path
from curator_tui.text.identity import fingerprint, identity, normal_words
from curator_tui.text.masking import mask

_MOSTLY = 0.8  # of a note; the rest is headings that stood between its former parts
_OPENING = 4  # words
# Words, and the symbols that are never Markdown. The others may be list marks or emphasis.
_PIECE = re.compile(r"[^\W_]+|(?<=[\w+])[+#]|\.(?=[\w/])|[/=!<~$@%]")

_Stored = Note | Quote


def with_released_ids(notes: Sequence[Note], history: History, kept: Iterable[Note]) -> list[Note]:
    """The notes, each under its version 1 id if that is how it was stored."""
    quotes = [q for record in history.decisions for q in record.quotes if not q.released_id]
    stored: dict[str, _Stored] = {quote.id: quote for quote in quotes}
    stored |= {note.id: note for note in kept if not note.released_id}
    if not stored:
        return list(notes)
    wholes = {cut_id: each for each in stored.values() for cut_id in each.cut_ids}
    heirs: dict[str, str] = {}  # of two notes that shared an id, only one may have it
    renamed = {}
    for note in sorted(notes, key=lambda note: not _is_in_place(note, stored)):
        old = note.as_released()
        known = stored.get(old.id) or (wholes.get(old.id) if note.harvested else None)
        copy = stored.get(old.cut_ids[0]) if old.cut_ids else None
        known = known or (copy if copy and copy.harvested else None)
        if known and not _is_twin(note, known) and heirs.setdefault(old.id, note.id) == note.id:
            renamed[note] = old
    settled = _settled_texts(history, stored)
    return [
        renamed.get(note)
        or (note if note.released_id in stored else _covered(note, settled, stored))
        for note in notes
    ]


def _is_in_place(note: Note, stored: dict[str, _Stored]) -> bool:
    known = stored.get(note.released_id)
    return known is not None and (known.path, known.line) == (note.path, note.line)


def _is_twin(note: Note, known: _Stored) -> bool:
    """Whether they have the same words with other symbols, as "C++" and "C#" do."""
    pairs = ((note.masked().title, mask(known.title)), (note.masked().text, mask(known.text)))
    return any(fingerprint(a) == fingerprint(b) and identity(a) != identity(b) for a, b in pairs)


def _settled_texts(history: History, stored: dict[str, _Stored]) -> dict[str, dict[str, str]]:
    """What each decided note said, by its file and its id."""
    texts: dict[str, dict[str, str]] = defaultdict(dict)
    for record in history.decisions:
        for quote in record.quotes if record.action in SETTLING else ():
            if not quote.evidence and (known := stored.get(quote.id)) and known.path:
                texts[public_path(known.path)][quote.id] = _spaced(known)
    return texts


def _covered(note: Note, settled: dict[str, dict[str, str]], stored: dict[str, _Stored]) -> Note:
    """Tie a note to the decided ones that it is part of or joins: version 1 cut files otherwise."""
    texts = settled.get(public_path(note.path))
    if not texts:
        return note
    own = _spaced(note.masked())
    body = _spaced(replace(note.masked(), title=""))  # its title may have been only a heading
    wholes = [key for key, text in texts.items() if own in text or body == text]
    parts = [key for key, text in texts.items() if text in own]
    is_joined = sum(len(texts[key]) for key in parts) >= _MOSTLY * len(body) and len(parts) > 1
    was_cut_short = [key for key in parts if note.observation and own.startswith(texts[key])]
    was_cut_short += (key for key in texts if _lacked_words(stored[key], note))
    found = wholes or (parts if is_joined else was_cut_short)
    return replace(note, settled_with=found[-1]) if found else note


def _lacked_words(known: _Stored, note: Note) -> bool:
    """Whether version 1 stored this entry with words missing, such as those after a `#`."""
    if known.line != note.line or not (note.observation or note.volatile or note.sprint):
        return False
    old, new = (normal_words(f"{each.title} {each.text}") for each in (known, note.masked()))
    remaining = iter(new)
    return old[:_OPENING] == new[:_OPENING] and all(word in remaining for word in old)


def _spaced(stored: _Stored) -> str:
    return f" {' '.join(_PIECE.findall(f'{stored.title} {stored.text}'.casefold()))} "
