"""Markdown as blocks that know their source lines, so that they can be quoted verbatim."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from curator_tui.errors import UnreadableError
from curator_tui.text import frontmatter
from curator_tui.text.labels import Role, role_of
from curator_tui.text.markdown import LIST_MARK, PASTED_BULLETS

if TYPE_CHECKING:
    from markdown_it.token import Token

MAX_LINES = 200_000
BOLD_LEVEL = 7  # of a line in bold, which ranks below every real heading

_OTHER_SPACES = "\xa0\u3000"  # of pasted text, and of Japanese and Chinese
_INDENT = f" \t{_OTHER_SPACES}"
_MARKER = re.compile(rf"[{_INDENT}]*+(?:{LIST_MARK}(?:[{_INDENT}]++|$)|・[{_INDENT}]*+)")
_LINE_OPENING = re.compile(
    rf"^[{_INDENT}]*+(?:[-*+{PASTED_BULLETS}#0-9.)]{{1,10}}+[{_INDENT}]++|・)?", re.MULTILINE
)
_AS_MARKDOWN = str.maketrans(
    dict.fromkeys(PASTED_BULLETS, "-") | dict.fromkeys(_OTHER_SPACES, " ") | {"・": "- "}
)
_TIGHT_HEADING = re.compile(r"^#{2,6}(?=[A-Z][a-z])", re.MULTILINE)  # typed without its space
_YAML_START = re.compile(r"(?>#(?!#).*+\n|\n)*+(?!\d)[\w-]++:|\s*+$")
_TYPED_LABEL = re.compile(r"^([A-Z][a-z ]++):", re.MULTILINE)
_FIELDS = (Role.RULE, Role.FIX, Role.LESSON, Role.MISTAKE)  # no frontmatter has them, capitalised
_UNDERLINED_TITLE = re.compile(r"[^*\n][^\n:]{0,78}[^\n.:!]")
_WHOLE_SENTENCE = re.compile(r"[A-Z`].*[.!]")
_HEADING_OR_ITEM = re.compile(r"^(?:#{2,6}|[-*+]) ", re.MULTILINE)
_TABLE_DIVIDER = re.compile(r"[|:\s]*+-[|:\s-]*+")


class Kind(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    ROW = auto()  # a line of a table
    CODE = auto()
    QUOTE = auto()
    BREAK = auto()
    MARKUP = auto()  # an HTML comment, or a tag or a callout's mark alone on its line


_KINDS = {
    "heading_open": Kind.HEADING,
    "paragraph_open": Kind.PARAGRAPH,
    "list_item_open": Kind.ITEM,
    "row": Kind.ROW,
    "fence": Kind.CODE,
    "quote": Kind.QUOTE,
    "hr": Kind.BREAK,
    "markup": Kind.MARKUP,
}


@dataclass(slots=True, eq=False)
class Block:
    """The lines `source[start:end]`. A list is no block: its items stand among the others."""

    kind: Kind
    source: Sequence[str] = field(repr=False)
    start: int
    end: int
    level: int = 0  # of a heading
    title: str = ""  # of a heading
    children: list["Block"] = field(default_factory=list)  # of an item

    @property
    def line(self) -> int:
        return self.start + 1

    @property
    def text(self) -> str:
        """The block's lines, without its own list marker and indentation."""
        first, *rest = self.source[self.start : self.end]
        marker = _MARKER.match(first) if self.kind is Kind.ITEM else None
        cut = marker.end() if marker else len(first) - len(first.lstrip(_INDENT))
        width = len(first[:cut].expandtabs(4))
        return "\n".join([first[cut:], *(_outdented(line, width) for line in rest)]).strip("\n")

    @property
    def is_whole_sentence(self) -> bool:
        return bool(_WHOLE_SENTENCE.fullmatch(self.text))

    def as_heading(self, title: str, level: int = BOLD_LEVEL) -> "Block":
        return replace(self, kind=Kind.HEADING, level=level, title=title)

    def lines(self) -> list["Block"]:
        return [replace(self, start=each, end=each + 1) for each in range(self.start, self.end)]


def parse_blocks(text: str) -> list[Block]:
    """The top-level blocks after any frontmatter. Raises UnreadableError past a limit."""
    from curator_tui.text.markdown_dialect import tokenize

    if text.count("\n") > MAX_LINES:
        raise UnreadableError(f"it has more than {MAX_LINES:,} lines; split it")
    source = text.split("\n")
    body = without_frontmatter(text)
    padding = "\n" * (len(source) - 1 - body.count("\n"))
    if any(chr(typed) in body for typed in _AS_MARKDOWN):
        body = _LINE_OPENING.sub(lambda opening: opening[0].translate(_AS_MARKDOWN), body)
    return _tree(tokenize(padding + _TIGHT_HEADING.sub(r"\g<0> ", body)), source)


def without_frontmatter(text: str) -> str:
    """The text after its frontmatter. An opening `---` that only separates entries is kept."""
    parts = frontmatter.split(text)
    if not (parts and _YAML_START.match(parts.block)):
        return text
    is_an_entry = any(role_of(key) in _FIELDS for key in _TYPED_LABEL.findall(parts.block))
    return text if is_an_entry else parts.body


def is_table_divider(line: str) -> bool:
    return "|" in line and bool(_TABLE_DIVIDER.fullmatch(line))


def heads_a_table(row: Block, following: Block | None) -> bool:
    """Whether the row is a table's header. Some people rule a line under every row."""
    is_first = not (row.start and row.source[row.start - 1].lstrip().startswith("|"))
    is_ruled = following is not None and is_table_divider(following.text)
    return row.kind is Kind.ROW and is_first and is_ruled


def open_fence_in(blocks: Sequence[Block]) -> Block | None:
    """The code block that is never closed, if it swallows headings or items."""
    if not blocks or blocks[-1].kind is not Kind.CODE:
        return None
    first, _, rest = blocks[-1].text.partition("\n")
    return blocks[-1] if not rest.endswith(first[:3]) and _HEADING_OR_ITEM.search(rest) else None


def fields_in(header: str, row: str) -> list[str]:
    """A table's row as lines of the form "Status: done"."""
    cells = zip(cells_in(header), cells_in(row), strict=False)
    return [f"{column}: {cell}" for column, cell in cells]


def cells_in(row: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", row.strip("| "))]


def verbatim(blocks: Sequence[Block]) -> str:
    """The source lines from the first of these blocks to the last."""
    if len(blocks) < 2:
        return blocks[0].text if blocks else ""
    return "\n".join(blocks[0].source[blocks[0].start : blocks[-1].end])


def _tree(tokens: Sequence["Token"], source: Sequence[str]) -> list[Block]:
    open_lists: list[list[Block]] = [[]]
    for index, token in enumerate(tokens):
        if token.type == "list_item_close":
            open_lists.pop()
        if token.type not in _KINDS or token.map is None:
            continue
        start, end = token.map
        while end > start + 1 and not source[end - 1].strip():
            end -= 1
        block = Block(_KINDS[token.type], source, start, end)
        if block.kind is Kind.HEADING:
            open_lists[-1] += _heading(block, token, tokens[index + 1].content)
            continue
        open_lists[-1].append(block)
        if block.kind is Kind.ITEM:
            open_lists.append(block.children)
    return open_lists[0]


def _heading(block: Block, token: "Token", title: str) -> list[Block]:
    # To CommonMark a sentence with `---` right below it is a heading; its writer meant a break.
    if token.markup == "-" and not (
        _UNDERLINED_TITLE.fullmatch(title) or role_of(title) is Role.BAN
    ):
        return [
            Block(Kind.PARAGRAPH, block.source, block.start, block.end - 1),
            Block(Kind.BREAK, block.source, block.end - 1, block.end),
        ]
    block.level, block.title = int(token.tag[1]), title
    return [block]


def _outdented(line: str, width: int) -> str:
    column = cut = 0
    while column < width and cut < len(line) and line[cut] in _INDENT:
        column += 4 - column % 4 if line[cut] == "\t" else 1
        cut += 1
    return line[cut:]
