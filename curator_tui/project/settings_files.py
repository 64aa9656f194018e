"""A file of settings, ours or another tool's, as a table."""

import json
import os
import re
from pathlib import Path
from typing import Any

from curator_tui.errors import UnreadableError
from curator_tui.files import read_text

_JSON_COMMENT = re.compile(r'("(?>[^"\\\n]|\\.)*+"?)|//[^\n]*+|/\*(?>[^*]|\*(?!/))*+(?:\*/)?')


def read_toml(path: Path) -> dict[str, Any]:
    """A settings table; empty if there is no such file."""
    if not os.path.lexists(path):
        return {}
    import tomllib

    try:
        return tomllib.loads(read_text(path).text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"not valid TOML: {error}") from error


def read_json_with_comments(path: Path) -> dict[str, Any]:
    """A settings object of another tool; empty if there is no such file."""
    if not os.path.lexists(path):
        return {}
    text = _JSON_COMMENT.sub(
        lambda found: found[1] or "\n" * found[0].count("\n"), read_text(path).text
    )
    try:
        data = json.loads(text) if text.strip() else {}
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is nested too deeply")
        raise UnreadableError(f"not valid JSON: {cause}", getattr(error, "lineno", None)) from error
    if not isinstance(data, dict):
        raise UnreadableError("expected a JSON object")
    return data
