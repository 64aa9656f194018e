"""How an author marks a note as no longer true, and yet leaves it in the file."""

import re

from curator_tui.model.notes import Note

_WORD = "(?:superseded|obsolete|outdated|withdrawn|retracted)"
_TAG = rf"[(\[]\**(?i:{_WORD})(?:(?: by| [-–—]|[,:;])[^()]*+)?\**[)\]]"
_SHOUTED = _WORD.upper()
# Struck out from its first word to its last, but for a remark such as "(wrong)".
_STRUCK = r"[^~\n]{0,16}(?:~~[^~]{8,}+~~|<del>[^<]{8,}+</del>)[^\n]{0,40}(?:\n|$)"
_OPENING = re.compile(rf"{_STRUCK}|\W{{0,3}}{_SHOUTED}\b")
_TAG_FIRST = re.compile(rf"(?:\**+[\w; ]{{1,12}}+:\**+ )?{_TAG}")  # "**TL;DR:** (superseded)"
_ENDING = re.compile(rf"(?<=[.!] )(?:{_TAG}|\W*+{_SHOUTED}\W*+)\.?$")
_IN_A_TITLE = re.compile(rf"{_TAG}$|[-–—] \W*+{_SHOUTED}\b")
_STATUS = re.compile(
    rf"(?im)^\W*+(?:status\W++(?:{_WORD}|deprecated|invalid)\b|superseded by\**+:)"
)


def is_withdrawn(note: Note) -> bool:
    """A mark counts only where it is about the whole note, not in "ADR-4 (superseded) says"."""
    return bool(
        _OPENING.match(note.headline)
        or _TAG_FIRST.match(note.text)
        or _IN_A_TITLE.search(note.title)
        or _ENDING.search(note.text)
        or _STATUS.search(note.text)
    )
