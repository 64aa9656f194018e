"""How an author marks a note as no longer true, and yet leaves it in the file."""

import re

from curator_tui.model.notes import Note, State
from curator_tui.text.labels import Role, role_of
from curator_tui.text.markdown import outside_fences
from curator_tui.text.markdown_blocks import cells_in, fields_in

WITHDRAWN = (State.FILTERED, "it was withdrawn")

_NO_LONGER = r"no longer (?:appl\w+|valid|true|relevant)"
_WORD = "(?:superseded|obsolete|outdated|withdrawn|retracted|retired)"
# In "OUTDATED lockfiles break" or "SUPERSEDED ADR-004" it is a word of the rule.
_ALONE = r"\b(?! (?!by )(?:[a-z`]|[A-Z]++-\d))"
_REMARK = r"(?:(?: by| since| [-–—]|[,:;])[^()]{0,200}+)?"
_TAG = rf"\*{{0,3}}[(\[]\**+(?i:{_WORD}|{_NO_LONGER}){_REMARK}[*.]*+[)\]]\**+"
_SHOUTED = rf"\**+{_WORD.upper()}{_ALONE}"
# Struck out from its first word to its last, but for a remark such as "(wrong)".
_STRUCK = r"[^~\n]{0,16}(?:~~[^~]{8,}+~~|(?<!`)<(?:del|s)>[^<]{8,}+</(?:del|s)>)[^\n]{0,40}(?:\n|$)"
_OPENING = re.compile(rf"{_STRUCK}|(?:\W?[\d/.-]{{8,10}})?\W{{0,3}}{_SHOUTED}")
_TAG_FIRST = re.compile(rf"(?:\**+[\w; ]{{1,12}}+:\**+ )?{_TAG}")  # "**TL;DR:** (superseded)"
_ENDING = re.compile(
    rf"(?<=[.!] )_?(?:{_TAG}|{_SHOUTED}|#{_WORD}|[-–—] [Ss]uperseded(?: [\d/.-]++)?)[*_.]{{0,3}}$"
)
_IN_A_TITLE = re.compile(rf"(?<!` ){_TAG}$|[-–—] {_SHOUTED}|^\[(?i:deprecated)\]")
_FIELD = re.compile(
    rf"[-*+_ ]*+(?i:(?:status[*_]*+:[*_]*+ |(?-i:Status)[*_]*+:[^\w~]++)"
    rf"(?:{_WORD}|deprecated|invalid){_ALONE}|superseded by\**+:)"
)

_SECTION = re.compile(
    rf"(?i)\W*+(?:{_WORD}(?: (?:rules|lessons|notes|decisions|entries))?(?: \([^()]*+\))?"
    rf"|(?:archived? \W)?{_NO_LONGER})\W*+"
)


def is_withdrawn(note: Note) -> bool:
    """Whether the whole note is marked as withdrawn, unlike "ADR-4 (superseded) says"."""
    return bool(
        _OPENING.match(note.title or note.text)
        or _TAG_FIRST.match(note.text)
        or _IN_A_TITLE.search(note.title)
        or any(map(_SECTION.fullmatch, (*note.headings, note.title)))
        or (note.table_header and _is_a_withdrawn_row(note))
        or _ENDING.search(note.text)
        or any(_FIELD.match(line) for _, line in outside_fences(note.text.split("\n")))
    )


def is_withdrawn_file(frontmatter: str) -> bool:
    return any(map(_FIELD.match, frontmatter.split("\n")))


def _is_a_withdrawn_row(note: Note) -> bool:
    """Whether a row's status withdraws a rule, and not, say, an API that the rule replaces."""
    is_a_rule = role_of(cells_in(note.table_header)[0]) in (Role.RULE, Role.LESSON)
    return is_a_rule and any(map(_FIELD.match, fields_in(note.table_header, note.text)))
