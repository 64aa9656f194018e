"""Recognising a file that a merge left half done."""

import re

from curator_tui.errors import UnreadableError
from curator_tui.text.markdown import outside_fences

MERGE_CONFLICT = "a merge conflict"
_MARKER = re.compile(r"(?:<{7}|>{7})(?: |$)")


def merged(text: str) -> str:
    """The text, unless it has conflict markers outside a code fence."""
    if "<<<<<<<" in text or ">>>>>>>" in text:
        for number, line in outside_fences(text.split("\n")):
            if _MARKER.match(line):
                message = f"it has {MERGE_CONFLICT}; resolve the merge first"
                raise UnreadableError(message, number + 1)
    return text
