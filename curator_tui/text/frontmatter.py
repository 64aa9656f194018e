"""Reading frontmatter: as devt's line parser does, and as the YAML that people write by hand."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from curator_tui.text import yaml_tree

_KEY_LINE = re.compile(r"([A-Za-z_][A-Za-z0-9_]*+):\s*+(.*)")
_CLOSING = re.compile(r"\n---[ \t]*+(?:\n|$)")
_COMMENT = re.compile(r"\s#")
# Lines on which devt and YAML agree, so that the slow parser can be skipped.
_SCALAR = r"""(?:"[^"\\#\n]*+"|'[^'#\n]*+'|\[\]|(?!(?i:null) *+\n)[^\s"'\[{|>&!#~][^#\n]*+)"""
_AGREED = re.compile(
    rf"(?>[a-z_]++: {_SCALAR}\n"
    rf"|[a-z_]++:\n(?>  - (?:[a-z_]++: {_SCALAR}\n(?>    [a-z_]++: {_SCALAR}\n)*+"
    rf"|(?!\w++:){_SCALAR}\n))++)*+"
)
_RISKY = re.compile(r"""^ *+(?>- )?+(?>\w++: )?+(?:[*@`%]|[^"'\n][^:\n]*+: )""", re.MULTILINE)


class Parts(NamedTuple):
    """A Markdown file cut at its frontmatter: joined in order, the parts are the file."""

    opening: str
    block: str  # ends with a line break unless empty
    closing: str
    body: str


def split(text: str) -> Parts | None:
    first = text[: text.find("\n")]
    closing = _CLOSING.search(text, len(first)) if first.rstrip() == "---" else None
    if closing is None:
        return None
    start = closing.start() + 1
    block = text[len(first) + 1 : start]
    return Parts(first + "\n", block, text[start : closing.end()], text[closing.end() :])


def block_of(text: str) -> str:
    """A file's frontmatter; empty if it has none."""
    parts = split(text)
    return parts.block if parts else ""


def body_of(text: str) -> str:
    """A file without its frontmatter, if it has any."""
    parts = split(text)
    return parts.body if parts else text


def read(block: str) -> dict[str, Any]:
    """What the author meant: YAML where the block is YAML, else what devt makes of it."""
    if _AGREED.fullmatch(block):
        return read_as_devt(block)
    with suppress(yaml_tree.InvalidYamlError):
        data = yaml_tree.parse(block, first_line=2).plain()
        if isinstance(data, dict):
            return data
    indented = read_as_devt(block.replace("\n- ", "\n  - "))
    return {key.lower(): value for key, value in indented.items()}


def read_as_devt(block: str) -> dict[str, Any]:
    data: dict[str, Any] = {}
    items: list[Any] | None = None
    item_indent = 0
    for line in block.split("\n"):
        content = line.lstrip()
        if not content or content[0] == "#":
            continue
        indent = len(line) - len(content)
        if indent == 0:
            items = None
            if pair := _KEY_LINE.match(line):
                items = None if pair[2].strip() else []
                data[pair[1]] = _scalar(pair[2]) if items is None else items
        elif items is not None and content.startswith(("- ", "-\t")):
            pair = _KEY_LINE.match(content[1:].lstrip())
            items.append({pair[1]: _scalar(pair[2])} if pair else _scalar(content[1:]))
            item_indent = indent
        elif items and isinstance(items[-1], dict) and indent >= item_indent + 2:
            if pair := _KEY_LINE.match(content):
                items[-1][pair[1]] = _scalar(pair[2])
        else:
            items = None
    return data


def is_plain(block: str) -> bool:
    """Whether the block is certainly valid YAML, so that parsing it would tell nothing new."""
    return bool(_AGREED.fullmatch(block)) and not _RISKY.search(block)


def line_of(block: str, key: str) -> int:
    """The line of `key` in the file, or 1."""
    found = re.search(rf"^{re.escape(key)}\s*:", block, re.MULTILINE | re.IGNORECASE)
    return block.count("\n", 0, found.start()) + 2 if found else 1


def _scalar(raw: str, *, may_be_list: bool = True) -> Any:
    value = raw.strip()
    if "#" in value and (comment := _COMMENT.search(value)):
        value = value[: comment.start()].rstrip()
    if value and value[0] in "\"'" and value[-1] == value[0]:
        return value[1:-1]
    if may_be_list and value.startswith("[") and value.endswith("]"):
        inner = value[1:-1].strip()
        return [_scalar(part, may_be_list=False) for part in inner.split(",")] if inner else []
    return value
