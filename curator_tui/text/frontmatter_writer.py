"""Writing frontmatter that devt's line parser and real YAML both read back whole."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from curator_tui.errors import UnreadableError
from curator_tui.text import frontmatter
from curator_tui.text.visible import one_line
from curator_tui.text.yaml_tree import needs_no_quotes

Field: TypeAlias = str | int | Sequence[str | Mapping[str, str]] | None
_Written: TypeAlias = tuple[object, list[str]]

# Values that are words of the schema, which devt's own files leave unquoted.
_BARE_KEYS = frozenset(
    "id doc_type domain status confidence reason created_by superseded_by type".split()  # noqa: SIM905
)
_NOT_PLAIN = re.compile(r"""^[-?:,\[\]{}#&*!|>'"%@`]|: |:$|^\w+:""")
_ITEM = re.compile(r"(?m)^(?> *+#.*\n)*+  - .*\n(?>(?> *+(?:#.*)?\n)*+    .*\n)*+")
_TRAILING_COMMENT = re.compile(r"""[^:]*+:\s*+(?:"[^"]*+"|'[^']*+'|\S.*?(?=\s)|)(\s*(?<=\s)#.*)$""")


def length_in_devt(value: str) -> int:
    """How long devt finds the value as we write it: it counts UTF-16 units, and escapes too."""
    written = _quoted(value)
    within_quotes = written if written == value else written[1:-1]
    return len(within_quotes.encode("utf-16-le", "surrogatepass")) // 2


def escaped(value: str) -> str:
    """The inside of a double-quoted YAML string. devt shows the escapes, but cuts nothing off."""
    return value.replace("\\", "\\\\").replace('"', '\\"').replace(" #", "\\x20#")


def render(fields: Mapping[str, Field]) -> str:
    """The lines of a frontmatter block. Empty fields are left out: they crash devt's indexer."""
    return "".join(f"{line}\n" for key, value in fields.items() for line in _lines(key, value))


def splice(text: str, fields: Mapping[str, Field]) -> str:
    """Set, add or (with an empty value) remove keys. Comments, other keys and the body stay."""
    parts = frontmatter.split(text)
    if parts is None:
        raise UnreadableError("it has no frontmatter", 1)
    lines = parts.block.split("\n")[:-1]
    for key, value in fields.items():
        start, end = _extent_of_key(lines, key)
        new = _lines(key, value, _items_as_written(key, lines[start + 1 : end]))
        comment = _TRAILING_COMMENT.match(lines[start][:2000]) if start < end else None
        if comment and new:
            new[0] += comment[1]
        remarks = (line for line in lines[start + 1 : end] if line.lstrip().startswith("#"))
        inner = [line for line in remarks if line not in new]
        lines[start:end] = [*new[:1], *inner, *new[1:]]
    block = "".join(f"{line}\n" for line in lines)
    before, after = frontmatter.read(parts.block), frontmatter.read(block)
    if any(after.get(key) != value for key, value in before.items() if key not in fields):
        raise UnreadableError("its frontmatter cannot be changed safely; run `curate check`", 1)
    return parts.opening + block + parts.closing + parts.body


def _extent_of_key(lines: list[str], key: str) -> tuple[int, int]:
    named = re.compile(rf"{re.escape(key)}\s*:", re.IGNORECASE)
    start = next((number for number, line in enumerate(lines) if named.match(line)), len(lines))
    end = min(start + 1, len(lines))
    for number in range(end, len(lines)):
        content = lines[number].strip()
        if content and not content.startswith("#"):
            if lines[number][0] not in " \t-]":
                break
            end = number + 1
    return start, end


def _items_as_written(key: str, lines: list[str]) -> list[_Written]:
    """A list's items, each with its lines and the comments above it, indented as ours are."""
    margin = next((line.partition("-")[0] for line in lines if line.lstrip()[:1] == "-"), "")
    text = "".join(
        f"{line}\n" if line.lstrip()[:1] in "#" else f"  {line.removeprefix(margin)}\n"
        for line in lines
    )
    return [
        (item, written.split("\n")[:-1])
        for written in _ITEM.findall(text)
        for item in frontmatter.read(f"{key}:\n{written}").get(key) or ()
    ]


def _stands_for(written: object, item: str | Mapping[str, str]) -> bool:
    if isinstance(written, dict) and not isinstance(item, str):
        return all(written.get(name) == value for name, value in item.items())
    return written == item


def _lines(key: str, value: Field, earlier: Sequence[_Written] = ()) -> list[str]:
    if not value:
        return []
    if isinstance(value, str | int):
        return [f"{key}: {_scalar(key, value)}"]
    lines = [f"{key}:"]
    for item in value:
        if kept := next((own for was, own in earlier if _stands_for(was, item)), None):
            lines += kept  # with its comment, and keys that we do not know
        elif isinstance(item, str):
            lines.append(f"  - {_scalar(key, item)}")
        else:
            pairs = [f"{name}: {_scalar(name, inner)}" for name, inner in item.items()]
            lines += [f"  - {pairs[0]}", *(f"    {pair}" for pair in pairs[1:])]
    return lines


def _scalar(key: str, value: str | int) -> str:
    if isinstance(value, int) or (key in _BARE_KEYS and needs_no_quotes(value)):
        return str(value)
    return _quoted(one_line(value))


def _quoted(value: str) -> str:
    """The value in a form that devt and YAML read alike, where there is one."""
    if " #" not in value:
        if '"' not in value and "\\" not in value:
            return f'"{value}"'
        if "'" not in value:
            return f"'{value}'"
        if not _NOT_PLAIN.search(value):
            return value
    return f'"{escaped(value)}"'
