"""YAML as a tree of strings that remember where they stand.

Scalars are never typed, so `no`, `007` and a bad date all stay what was written. Keys are
lower-cased. Nesting and aliases are bounded.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeAlias

from curator_tui.errors import UnreadableError
from curator_tui.text.decoding import encodable
from curator_tui.text.limits import MAX_YAML_ALIASED_SIZE, MAX_YAML_DEPTH

Plain: TypeAlias = "str | list[Plain] | dict[str, Plain]"

# YAML forbids these or takes them for line ends. They travel as private-use characters.
_SPECIAL = [*range(9), 11, 12, *range(14, 32), *range(0x7F, 0xA0), 0x2028, 0x2029, 0xFFFE, 0xFFFF]
_HIDE = {code: 0x10FF00 + number for number, code in enumerate(_SPECIAL)}
_RESTORE = {hidden: code for code, hidden in _HIDE.items()}
_COMMENT = re.compile(r" #.*")
_TRUE, _FALSE = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0", "")
_BARE_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_-]*")


class InvalidYamlError(UnreadableError):
    """A slip that a repair may mend, unlike a file that is past a limit."""


@dataclass
class Node:
    value: "str | list[Node] | dict[str, Node]"
    line: int = 1
    start: int = 0
    end: int = 0  # just past its last character
    column: int = 0
    flow: bool = False
    keys: "dict[str, Node]" = field(default_factory=dict)
    size: int = 1
    comment: str = ""  # what follows an unquoted value after one space and a #
    written: str = ""  # a mapping's source: "Exception: never retry" is a sentence too

    def get(self, key: str) -> "Node":
        """The value under `key`, or an empty one."""
        found = self.value.get(key) if isinstance(self.value, dict) else None
        return found or Node("", self.line)

    @property
    def text(self) -> str:
        return self.value.strip() if isinstance(self.value, str) else ""

    @property
    def prose(self) -> str:
        """The text as its writer meant it: in "start comments with # because", nothing ends."""
        return self.text + self.comment

    @property
    def items(self) -> "list[Node]":
        return self.value if isinstance(self.value, list) else []

    @property
    def strings(self) -> tuple[str, ...]:
        """A list of strings, where a single string counts as a list of one."""
        return tuple(node.text for node in self.items or [self] if node.text)

    @property
    def sentences(self) -> tuple[str, ...]:
        """A list of sentences, in which neither a `#` nor a colon is YAML."""
        return tuple(filter(None, (node.prose or node.written for node in self.items or [self])))

    @property
    def words(self) -> tuple[str, ...]:
        """A list of tags or paths, which people also write as one string."""
        if self.items:
            return self.strings
        separator = "[,;]" if re.search("[,;]", self.text) else r"\s"
        return tuple(word for part in re.split(separator, self.text) if (word := part.strip()))

    def as_meant(self) -> "Node":
        """A list's entry, which YAML takes for a mapping if it is one sentence with a colon."""
        is_sentence = [key.text.count(" ") > 1 for key in self.keys.values()] == [True]
        return Node(self.written, self.line) if is_sentence else self

    def flag(self, name: str) -> bool:
        word = self.get(name).text.lower()
        if word not in _TRUE + _FALSE:
            raise UnreadableError(f"{name} is {word!r}; write true or false", self.get(name).line)
        return word in _TRUE

    def plain(self) -> Plain:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


def needs_no_quotes(text: str) -> bool:
    """Whether it is one word that stays a string even in YAML 1.1, where `no` does not."""
    return bool(_BARE_WORD.fullmatch(text)) and text.lower() not in (*_TRUE, *_FALSE, "null")


@lru_cache(maxsize=16)  # a store is parsed to read it, to splice it and to verify the splice
def parse(text: str, first_line: int = 1) -> Node:
    """The one document in `text`. Raises `UnreadableError` with the line and the cause."""
    from ruamel.yaml import YAML  # slow to import, and most projects never get here
    from ruamel.yaml.error import YAMLError

    try:
        events = YAML(typ="safe", pure=True).parse(text.translate(_HIDE))
        return _Builder(text, events, first_line).document()
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        # The last three come from impossible escapes and unknown %YAML versions.
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        line = mark.line + first_line if mark else first_line
        raise InvalidYamlError(f"not valid YAML: {cause}", line) from error


class _Builder:
    def __init__(self, text: str, events: Iterator[Any], first_line: int) -> None:
        self._text = text
        self._events = events
        self._first_line = first_line
        self._anchors: dict[str, Node] = {}
        self._aliased = 0

    def document(self) -> Node:
        documents = [
            self._node(next(self._events), 0)
            for event in self._events
            if _kind(event) == "DocumentStart"
        ]
        filled = [node for node in documents if node.value != ""]
        if len(filled) > 1:
            raise InvalidYamlError("it holds several YAML documents; join them", filled[1].line)
        return filled[0] if filled else Node("")

    def _node(self, event: Any, depth: int) -> Node:
        mark = event.start_mark
        node = Node("", mark.line + self._first_line, mark.index, event.end_mark.index, mark.column)
        if depth > MAX_YAML_DEPTH:
            raise UnreadableError(f"nested deeper than {MAX_YAML_DEPTH} levels", node.line)
        if _kind(event) == "Alias":
            return self._alias(event.anchor, node)
        if _kind(event) == "Scalar":
            is_null = not event.style and event.value in ("~", "null", "Null", "NULL")
            node.value = "" if is_null else encodable(event.value.translate(_RESTORE))
            node.end = node.start + len(self._text[node.start : node.end].rstrip())
            node.size += len(node.value)
            if node.value and not event.style and (rest := _COMMENT.match(self._text, node.end)):
                node.comment = rest[0].rstrip()
        else:
            self._fill(node, event, depth)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, name: str, place: Node) -> Node:
        if name not in self._anchors:
            raise InvalidYamlError(f"not valid YAML: *{name} is not defined", place.line)
        self._aliased += self._anchors[name].size
        if self._aliased > MAX_YAML_ALIASED_SIZE:
            limit = f"{MAX_YAML_ALIASED_SIZE:,} characters"
            raise UnreadableError(f"its aliases expand to more than {limit}", place.line)
        return replace(self._anchors[name], line=place.line, start=place.start, end=place.end)

    def _fill(self, node: Node, opening: Any, depth: int) -> None:
        children: list[Node] = []
        while not _kind(event := next(self._events)).endswith("End"):
            children.append(self._node(event, depth + 1))
        node.flow = bool(opening.flow_style)
        written = [child.end for child in children if child.end > child.start]
        node.end = event.end_mark.index if node.flow else max(written, default=node.end)
        node.size += sum(child.size for child in children)
        if _kind(opening) == "SequenceStart":
            node.value = children
            return
        node.value = values = {}
        node.written = " ".join(self._text[node.start : node.end].split())
        for key, value in zip(children[::2], children[1::2], strict=True):
            name = key.text.lower().replace("-", "_").replace(" ", "_")
            if name in node.keys:
                raise InvalidYamlError(f"{key.text} is given twice; is a dash missing?", key.line)
            node.keys[name], values[name] = key, value
        inherited = values.pop("<<", Node(""))
        for each in inherited.items or [inherited]:
            if isinstance(each.value, dict):
                node.value = values = each.value | values


def _kind(event: Any) -> str:
    return type(event).__name__.removesuffix("Event")
