"""Our own dataclasses to JSON and back. pydantic checks whatever comes from a file."""

import json
from dataclasses import MISSING, fields
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import TypeAdapter


def to_json(value: object) -> str:
    """One line, without the fields that hold their defaults."""
    text = json.dumps(value, default=_filled_fields, ensure_ascii=False, separators=(",", ":"))
    # Some line readers split at these.
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


@cache
def adapter(shape: Any) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # slow to import, and a first run has nothing to read

    return TypeAdapter(shape)


def _filled_fields(value: Any) -> dict[str, object]:
    kind: Any = type(value)
    return {
        name: content
        for name, default in _defaults(kind).items()
        if (content := getattr(value, name)) != default
    }


@cache
def _defaults(kind: Any) -> dict[str, object]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(kind)
    }
