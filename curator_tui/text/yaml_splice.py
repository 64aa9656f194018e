"""Changing YAML by splicing its text, so that every other byte stays.

A round trip through a YAML library restyles a file. Each function here instead edits the text at
the parsed positions, then parses the result to prove that only the intended value changed.
"""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, TypeAlias

from curator_tui.errors import UnreadableError
from curator_tui.text.yaml_tree import Node, needs_no_quotes, parse

Value: TypeAlias = str | bool | int | Decimal | Sequence[str]

_DASH = re.compile(r" *(-)\s")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def entries_of(root: Node, key: str) -> Node:
    """The list in a document: under `key`, or the document itself."""
    return root if isinstance(root.value, list) else root.get(key)


def set_top_level(text: str, key: str, value: Value) -> str:
    root = parse(text)
    if root.text:
        raise UnreadableError(f"expected `{key}: value`, with a space after the colon")
    expected: Any = root.plain() or {}
    edit = _replace if key in root.keys else _add
    return _verified(edit(text, root, key, value), expected | {key: _plain(value)})


def under_key(text: str, key: str) -> str:
    """Put a bare list under `key`, so that the document can take other keys."""
    root = parse(text)
    heading = f"{key}: " if root.flow else f"{key}:\n"
    start = root.start if root.flow else _line_start(text, root.start)
    return _verified(text[:start] + heading + text[start:], {key: root.plain()})


def set_in_entries(text: str, key: str, changes: Mapping[int, Mapping[str, Value]]) -> str:
    """Set values in the entries at these positions, all on one parse."""
    root = parse(text)
    expected, entries = _expected_data(root, key)
    # From the end backwards, so that the parsed positions stay true.
    for index, values in sorted(changes.items(), reverse=True):
        entries[index] |= {name: _plain(value) for name, value in values.items()}
        entry = entries_of(root, key).items[index]
        for name in reversed([name for name in values if name not in entry.keys]):
            text = _add(text, entry, name, values[name])
        for name in reversed([name for name in entry.keys if name in values]):
            text = _replace(text, entry, name, values[name])
    return _verified(text, expected)


def append_entries(text: str, key: str, added: Sequence[Mapping[str, Value]]) -> str:
    listed = entries_of(parse(text), key)
    render = _flow if listed.flow and listed.items else _block
    return append_written(text, key, [render(values) for values in added])


def append_written(text: str, key: str, written: Sequence[str]) -> str:
    """Add entries that are YAML already, as `entry_as_written` gives them."""
    root = parse(text)
    expected, entries = _expected_data(root, key)
    entries += (parse(f"{each}\n").plain() for each in written)
    listed = entries_of(root, key)
    if not listed.items:
        text = _first_entries(text, root, key, _item_lines(written, indent=2))
    elif listed.flow:
        end = listed.items[-1].end
        inline = (each if each[0] == "{" else json.dumps(parse(each).plain()) for each in written)
        text = text[:end] + "".join(f", {each}" for each in inline) + text[end:]
    else:
        dash = _dash_before(text, listed.items[-1])
        text = _insert_lines(text, listed.end, _item_lines(written, dash - _line_start(text, dash)))
    return _verified(text, expected)


def entry_as_written(text: str, entry: Node) -> str:
    """An entry's source with its comments, and without its dash or its indent."""
    end = entry.end if entry.flow else _line_end(text, entry.end)
    return re.sub(rf"\n {{0,{entry.column}}}", "\n", text[entry.start : end])


def remove_entries(text: str, key: str, indexes: Collection[int]) -> str:
    root = parse(text)
    expected, entries = _expected_data(root, key)
    listed = entries_of(root, key)
    for index in sorted(indexes, reverse=True):
        del entries[index]
        entry = listed.items[index]
        if listed.flow:
            text = text[: entry.start] + text[entry.end :].lstrip(", ")
        else:
            start = _line_start(text, _dash_before(text, entry))
            text = text[:start] + text[_line_end(text, entry.end) + 1 :]
    if not (entries or listed.flow):  # or it would read as null
        text = f"{text}[]\n" if listed is root else _replace(text, parse(text), key, [])
    return _verified(text, expected)


def decimal_text(number: Decimal) -> str:
    """0.2 for 0.20, and 1.0 for 1: short, and a float to every YAML reader."""
    digits = f"{number.normalize():f}"
    return digits if "." in digits else f"{digits}.0"


def _expected_data(root: Node, key: str) -> tuple[Any, list[Any]]:
    """A copy of the document's data to change by hand, and the list within it."""
    data: Any = root.plain()
    if isinstance(data, list):
        return data, data
    data = data or {}
    if not isinstance(data, dict) or not isinstance(data.get(key) or [], list):
        raise UnreadableError(f"expected a list under `{key}:`")
    data[key] = data.get(key) or []
    return data, data[key]


def _verified(text: str, expected: object) -> str:
    with suppress(UnreadableError):
        if parse(text).plain() == expected:
            return text
    raise UnreadableError("its layout cannot be changed safely; write it in plain block style")


def _replace(text: str, mapping: Node, key: str, value: Value) -> str:
    old = mapping.get(key)
    if old.end > old.start:
        return text[: old.start] + _render(value) + text[old.end :]
    colon = text.find(":", mapping.keys[key].end) + 1
    return f"{text[:colon]} {_render(value)}{text[colon:]}"


def _add(text: str, mapping: Node, key: str, value: Value) -> str:
    if mapping.flow:
        end = len(text[: mapping.end - 1].rstrip(", \n"))
        return f"{text[:end]}{', ' if mapping.keys else ''}{key}: {_render(value)}{text[end:]}"
    indent = " " * next((node.column for node in mapping.keys.values()), 0)
    return _insert_lines(text, mapping.end or len(text), [f"{indent}{key}: {_render(value)}"])


def _first_entries(text: str, root: Node, key: str, lines: list[str]) -> str:
    """Put these lines where the list is `[]`, null or missing, or the whole file is `{}`."""
    empty = root if root.flow and not root.keys else entries_of(root, key)
    before = text[: empty.start].rstrip(" ") if empty.flow else text[: empty.start]
    text = before + text[empty.end :]
    if key in root.keys:
        return _insert_lines(text, root.keys[key].end, lines)
    heading = [] if isinstance(root.value, list) else [f"{key}:"]
    return _insert_lines(text, len(before) if empty.flow else len(text), [*heading, *lines])


def _dash_before(text: str, entry: Node) -> int:
    end = entry.start
    while end > 0:
        start = _line_start(text, end)
        if dash := _DASH.match(text, start, entry.start):
            return dash.start(1)
        end = start - 1
    return 0


def _line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _insert_lines(text: str, position: int, lines: list[str]) -> str:
    """Insert whole lines after the line that holds `position`."""
    cut = _line_end(text, position) + 1
    before = text[:cut]
    joint = "\n" if before and not before.endswith("\n") else ""
    return before + joint + "".join(f"{line}\n" for line in lines) + text[cut:]


def _flow(values: Mapping[str, Value]) -> str:
    return "{" + ", ".join(f"{name}: {_render(value)}" for name, value in values.items()) + "}"


def _block(values: Mapping[str, Value]) -> str:
    lines = []
    for name, value in values.items():
        if isinstance(value, tuple | list) and any(" " in item for item in value):
            lines += [f"{name}:", *(f"  - {_render(item)}" for item in value)]
        else:
            lines.append(f"{name}: {_render(value)}")
    return "\n".join(lines)


def _item_lines(written: Sequence[str], indent: int) -> list[str]:
    return [
        line and " " * indent + ("  " if number else "- ") + line
        for entry in written
        for number, line in enumerate(entry.split("\n"))
    ]


def _render(value: Value) -> str:
    if isinstance(value, str):
        if needs_no_quotes(value):
            return value
        quoted = json.dumps(value, ensure_ascii=False)
        return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)
    if isinstance(value, Sequence):
        return f"[{', '.join(map(_render, value))}]"
    return str(_plain(value))


def _plain(value: Value) -> str | list[str]:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        return decimal_text(value)
    return str(value) if isinstance(value, str | int) else list(value)
