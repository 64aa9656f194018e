"""Recognising a file that a merge left half done."""

import re

from curator_tui.errors import MergeConflictError
from curator_tui.text.markdown import outside_fences

_MARKER = re.compile(r"(?:<{7}|>{7})(?: |$)")


def conflict_free(text: str) -> str:
    """The text, unless it has conflict markers outside a code fence."""
    if "<<<<<<<" in text or ">>>>>>>" in text:
        for number, line in outside_fences(text.split("\n")):
            if _MARKER.match(line):
                message = "it has a merge conflict; resolve the merge first"
                raise MergeConflictError(message, number + 1)
    return text
