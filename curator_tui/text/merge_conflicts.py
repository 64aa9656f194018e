"""Recognising a file that a merge left half done."""

import re

from curator_tui.errors import UnreadableError
from curator_tui.text.markdown import unfenced

MERGE_CONFLICT = "a merge conflict"
_MARKER = re.compile(r"(?:<{7}|>{7})(?: |$)")


def merged(text: str) -> str:
    """The text, unless it has conflict markers outside a code fence."""
    if "<<<<<<<" in text or ">>>>>>>" in text:
        lines = text.split("\n")
        for number, (line, outside) in enumerate(zip(lines, unfenced(lines), strict=True), 1):
            if outside and _MARKER.match(line):
                raise UnreadableError(f"it has {MERGE_CONFLICT}; resolve the merge first", number)
    return text
