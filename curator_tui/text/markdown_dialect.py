"""CommonMark's block grammar, bent to how notes are typed and bounded against hostile files.

Importing this module loads markdown-it, so only `parse_blocks` does, when it is first called.
"""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from curator_tui.errors import UnreadableError

MAX_DEPTH = 64
_MAX_TOKENS = 1_500_000  # a plain list item takes five

_LONE_TAG = re.compile(r"</?[A-Za-z][\w-]*+(?> [\w-]++(?:=\"[^\"]*+\")?)*+ ?/?>$")
_CALLOUT = re.compile(r"(?::::++ ?\w*+|!!! \w++)$")  # as sites' generators have them
_BOLD_LABEL = re.compile(
    r"\*\*[^*]{1,200}+(?:(?<=[:：])\*\*|\*\*(?:[:：]|$))|__[A-Z][^_]{1,60}?(?::__|__:)"
)
_NUMBERED = re.compile(r"[0-9]{1,3}[.)] ")


def tokenize(text: str) -> list[Token]:
    return _parser().parse(text, {"last_comment_end": text.rfind("-->")})


@cache
def _parser() -> MarkdownIt:
    # Quotes, tables and HTML are only ever kept whole, so flat rules replace the stock ones,
    # which can take quadratic time or swallow the rest of a file.
    parser = MarkdownIt("zero", {"maxNesting": 4 * MAX_DEPTH})
    parser.enable(["fence", "hr", "list", "heading", "lheading"]).disable(["inline", "text_join"])
    parser.block.ruler.before("fence", "limits", _limits)
    for rule in (_markup, _quote, _row, _fresh_line):
        parser.block.ruler.before("fence", rule.__name__, rule, {"alt": ["paragraph"]})
    return parser


def _limits(state: StateBlock, start: int, _end: int, _silent: bool) -> bool:
    if state.level > 2 * MAX_DEPTH:
        raise UnreadableError(f"its lists are nested more than {MAX_DEPTH} deep", start + 1)
    if len(state.tokens) > _MAX_TOKENS:
        raise UnreadableError("it has too many list items and paragraphs; split it", start + 1)
    return False


def _markup(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = _line(state, start)
    if _LONE_TAG.match(line) or _CALLOUT.match(line):
        return silent or _push(state, "markup", start, start + 1)
    if line.startswith(("<details", "<summary>")) and line.endswith("</summary>"):
        return silent or _push(state, "paragraph_open", start, start + 1)
    if not line.startswith("<!--") or state.bMarks[start] > state.env["last_comment_end"]:
        return False
    if silent:
        return True
    last = next((each for each in range(start, end) if "-->" in _line(state, each)), end - 1)
    is_all_comment = not _line(state, last).partition("-->")[2].strip()
    return _push(state, "markup" if is_all_comment else "paragraph_open", start, last + 1)


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _line(state, start).startswith(">"):
        return False
    if silent:
        return True
    after = (each for each in range(start, end) if not _line(state, each).startswith(">"))
    return _push(state, "quote", start, next(after, end))


def _row(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    return _line(state, start).startswith("|") and (silent or _push(state, "row", start, start + 1))


def _fresh_line(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """End a paragraph where its writer left out the blank line: at a bold label or a list."""
    if not silent:
        return False
    line = _line(state, start)
    follows_label = _line(state, start - 1).endswith((":", "**"))
    return bool(_BOLD_LABEL.match(line) or (follows_label and _NUMBERED.match(line)))


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _push(state: StateBlock, name: str, start: int, end: int) -> bool:
    state.push(name, "", 0).map = [start, end]
    state.line = end
    return True
