"""When a note was written: by its own word or, failing that, by git's."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache

from curator_tui import clock
from curator_tui.model.notes import Note
from curator_tui.project import Project, git, is_outside
from curator_tui.text.dates import MONTH, NTH

_DATE = re.compile(
    r"(?i)(?<!\d)(?:20\d\d(?:[-/年]\d\d?[-/月]\d\d?|\.\d\d\.\d\d)"  # 2022.3.10 is a version
    rf"|(?:\d\d?[-/.]\d\d?[-/.]|{NTH}[ -]{MONTH}[ -]|\b{MONTH} {NTH},? )20\d\d)(?!\d)"
)
_PART = re.compile(r"\d+|\b[A-Za-z]{3}")
_ORDERS = ("%Y %m %d", "%d %b %Y", "%b %d %Y", "%d %m %Y", "%m %d %Y")
_OPENING = 120  # characters; a date further in is part of the story
_UNITS = (("y", 730, 365), ("mo", 60, 30), ("w", 14, 7), ("d", 1, 1))  # from so many days on
_line_dates = lru_cache(maxsize=512)(git.line_dates)


def date_of(note: Note, project: Project) -> date | None:
    for text in (note.full_text[:_OPENING], *reversed(note.headings), note.path):
        if len(readings := _readings(text)) == 1:  # 03/04/2026 has two
            return readings.pop()
    is_in_git = note.path and not is_outside(note.path) and not note.volatile
    return _line_dates(project.root, note.path).get(note.line) if is_in_git else None


def _readings(text: str) -> set[date]:
    """The days that the first date in the text may mean."""
    parts = _PART.findall(found[0]) if (found := _DATE.search(text)) else []
    days = set()
    for order in _ORDERS if parts else ():
        with suppress(ValueError):
            days.add(datetime.strptime(" ".join(parts), order).date())
    return days


def age(written: date | None) -> str:
    if written is None:
        return ""
    days = (date.fromisoformat(clock.today()) - written).days
    return next((f"{days // each}{unit}" for unit, least, each in _UNITS if days >= least), "new")
