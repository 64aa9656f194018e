"""Markdown's fences and escapes: putting users' text into a file so that it stays text."""

import re
from collections.abc import Callable, Iterator
from itertools import compress, pairwise

from curator_tui.text.visible import one_line, without_hidden

# Text pasted from a page or a word processor has one of these for a bullet.
PASTED_BULLETS = "•●○◦▪‣"
LIST_MARK = rf"(?:[-*+{PASTED_BULLETS}]|[0-9]{{1,9}}[.)])"
STRUCK = re.compile(r"~~[^~]++~~")
_FENCE = re.compile(r"(`{3,})[^`]*$|(~{3,})")
_FENCED_ITEM = re.compile(rf"^ *+{LIST_MARK} ++(?=(?:`{{3,}}|~{{3,}})\w*+$)")  # "1. ```sh"
_BLOCK_START = re.compile(
    r"((?>[\s>]|(?:[-*+]|[0-9]{1,9}[.)])\s++(?=\S))*+)"
    r"(#{1,6}(?:\s|$)|[-=]++\s*$|`{3}|~{3}|\[[^\]]*+\]:)"
)
_CODE_OR_HTML = re.compile(r"(?<![`\\])(`++)(?>[^`]|(?!\1(?!`))`++)++\1|\\.|<(?=[A-Za-z!/?])")


def fenced(text: str) -> str:
    """A code block that nothing in `text` can close."""
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}text\n{text}\n{fence}"


def appended(text: str, block: str) -> str:
    """The text, unchanged, with a block after a blank line."""
    while text and not text.endswith("\n\n"):
        text += "\n"
    return f"{text}{block}\n"


def inline(text: str) -> str:
    """One line in which HTML shows as typed."""
    return _escape_html(one_line(text))


def prose(text: str) -> str:
    """Paragraphs, lists and code, but no heading, HTML, or fence left open."""
    lines: list[str] = []
    fence = indent = ""
    for line in without_hidden(text).split("\n"):
        if fence:
            if _closes(fence, line):
                line, fence = indent + line.strip(), ""
            elif line and not line.startswith(indent):  # it would end the item, and the code too
                line = indent + line
        elif opened := _FENCE.match(line, depth := _fence_column(line)):
            fence, indent = opened[1] or opened[2], " " * depth
        else:
            line = _escape_html(line)
            if block := _BLOCK_START.match(line):
                line = f"{block[1]}\\{line[block.end(1) :]}"
        lines.append(line)
    return "\n".join([*lines, fence and indent + fence]).strip("\n")


def _fence_column(line: str) -> int:
    item = _FENCED_ITEM.match(line)
    return item.end() if item else len(line[:3]) - len(line[:3].lstrip(" "))


def _escape_html(line: str) -> str:
    return _CODE_OR_HTML.sub(lambda found: "&lt;" if found[0] == "<" else found[0], line)


def unfenced(lines: list[str]) -> list[bool]:
    """For each line, whether it stands outside every closed code fence."""
    outside = [True] * len(lines)
    fence, start = "", 0
    for number, line in enumerate(lines):
        if fence and _closes(fence, line):
            outside[start : number + 1] = [False] * (number + 1 - start)
            fence = ""
        elif not fence and (opened := _FENCE.match(_FENCED_ITEM.sub("", line))):
            fence, start = opened[1] or opened[2], number
    return outside


def outside_fences(lines: list[str]) -> list[tuple[int, str]]:
    """The lines outside every closed code fence, each with its index."""
    return list(compress(enumerate(lines), unfenced(lines)))


def unclosed_fence(lines: list[str]) -> int | None:
    outside = outside_fences([line.lstrip() for line in lines])
    return next((number for number, line in outside if _FENCE.match(line)), None)


def sections(lines: list[str], is_heading: Callable[[str], object]) -> Iterator[tuple[int, int]]:
    """The index of each heading outside the fences, and of the line at which its section ends."""
    starts = [number for number, line in outside_fences(lines) if is_heading(line)]
    return pairwise([*starts, len(lines)])


def _closes(fence: str, line: str) -> bool:
    return line.strip().startswith(fence) and not line.strip().strip(fence[0])
