"""Our own dataclasses to JSON and back. msgspec checks whatever comes from a file.

Every start reads the journal, and pydantic would take 100 ms to get ready for that.
"""

import json
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, TypeVar

import msgspec

_T = TypeVar("_T")


def to_json(value: object) -> str:
    """One line, without the fields that hold their defaults."""
    text = json.dumps(value, default=_filled_fields, ensure_ascii=False, separators=(",", ":"))
    # Some line readers split at these.
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def from_json(line: bytes | str, shape: type[_T]) -> _T:
    """Raises `ValueError` unless the line has that shape."""
    try:
        return msgspec.json.decode(line, type=shape, strict=False)
    except msgspec.DecodeError as error:
        raise ValueError(error) from error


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
