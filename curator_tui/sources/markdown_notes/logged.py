"""Entries of `.learnings/`: an id in the heading, and bookkeeping around what was learnt."""

import re
from dataclasses import replace

from curator_tui.model.notes import Hints, Note, State
from curator_tui.text.markdown import unfenced

_ENTRY_ID = re.compile(r"\[?((?:LRN|ERR|FEAT)-[0-9][\w-]*+)\]?", re.IGNORECASE)

_PART = re.compile(r"#{1,6}\s++(.*)")
_BOOKKEEPING = re.compile(
    r"[-*+_\s]*+(logged|priority|status|area|promoted(?:.to)?|skill.path|source|related.files|tags"
    r"|see.also|pattern.key|recurrence.count|first.seen|last.seen|resolved|reproducible)"
    r"[*_]*+ ?[:：](?:__)?[*\s]*+(.*)",
    re.IGNORECASE,
)
_BOOKKEEPING_PARTS = ("metadata", "resolution")
_SETTLED = {
    "promoted": "its file marks it as promoted",
    "wontfix": "its file marks it as won't fix",
}


def as_logged_entry(note: Note) -> Note:
    """The note with its ref, status and hints, if its heading has an entry's id.

    Its identity leaves out the bookkeeping, which changes each time that it recurs.
    """
    found = _ENTRY_ID.match(note.title)
    if not found:
        return note
    facts, parts = _fields_and_sections(note.text)
    learnt = ["\n".join(lines) for name, lines in parts.items() if name not in _BOOKKEEPING_PARTS]
    status = re.sub("[^a-z]", "", facts.get("status", "").lower())
    reason = next((why for word, why in _SETTLED.items() if status.startswith(word)), None)
    hints = Hints(
        summary=" ".join(" ".join(parts.get("summary", [])).split()),
        domain=next(iter(_listed(facts.get("area", "").lower())), ""),
        tags=_listed(facts.get("tags", "")),
    )
    return replace(
        note,
        ref=found[1].upper(),
        hints=hints,
        aside=(State.DECIDED, reason) if reason else None,
    ).known_by(note.title[found.end() :], *learnt)


def _fields_and_sections(text: str) -> tuple[dict[str, str], dict[str, list[str]]]:
    """An entry's bookkeeping by name, and its other lines by the heading that they are under."""
    facts: dict[str, str] = {}
    parts: dict[str, list[str]] = {}
    part = ""
    lines = text.split("\n")
    for line, outside in zip(lines, unfenced(lines), strict=True):
        if outside and (heading := _PART.match(line)):
            part = heading[1].strip("*: ").lower()
        elif outside and part in ("", *_BOOKKEEPING_PARTS) and (fact := _BOOKKEEPING.match(line)):
            facts.setdefault(fact[1].lower(), fact[2])
        else:
            parts.setdefault(part, []).append(line)
    return facts, parts


def _listed(value: str) -> tuple[str, ...]:
    return tuple(filter(None, (part.strip(" `") for part in re.split("[,，|]", value))))
