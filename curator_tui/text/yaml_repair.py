"""Reading YAML that a model wrote: slips are mended, and a bad entry costs only itself."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from curator_tui.errors import UnreadableError
from curator_tui.text.yaml_tree import InvalidYamlError, Node, parse

_KEY_LINE = re.compile(r"( *+(?:- ++)?)([A-Za-z_][\w-]*+ *+: ++)(\S.*)")
_TEXT_ITEM = re.compile(r"( *+)(- ++)((?:[`@%]|\*[*.]|![a-z]++ \w).*)")  # no YAML opens so
_BLOCK_SCALAR = re.compile(r"[|>][-+0-9]{0,2}(?: +#.*)?$")
_QUOTED = re.compile(r"""(?:"(?>[^"\\]|\\[\\"/nrtu])*+"|'(?>[^']|'')*+')(?: +#.*)?$""")
# As `"Say "no" first"` is, but not `"make" before "ship"`, whose first quote ends early.
_QUOTED_WHOLE = re.compile(r"""(["'])(?!(?>(?!\1).)*+(?<! )\1[ ,;]).*\1""")
_ITEM = re.compile(r"( *+)-(?: |$)")
_LEADING_SPACE = re.compile(r"^[ \t\xa0]*+(?:-[ \t\xa0]++)?(?:[\w-]++:[\t\xa0]++)?", re.MULTILINE)
_FENCE = re.compile(r"^```\w*+$", re.MULTILINE)
_KEY_OR_MARKER = re.compile(r"[\w-]+:|```|---|\.\.\.")
_TAB_WIDTHS = (4, 2, 8)


def parse_leniently(text: str, first_line: int = 1) -> Node:
    try:
        return parse(with_hashes_kept(text), first_line)
    except InvalidYamlError:
        unfenced = _FENCE.sub("", text)
        for tab in _TAB_WIDTHS if "\t" in text else _TAB_WIDTHS[:1]:
            with suppress(UnreadableError):
                return parse(_mended(_with_spaces(unfenced, tab), quote_refused=True), first_line)
        raise


def with_hashes_kept(text: str) -> str:
    """Quote the values that YAML would cut at a `#`, as in `see issue #482`."""
    return _mended(text, quote_refused=False)


def read_list(text: str, key: str) -> tuple[Node, list[Node | UnreadableError]]:
    """The document, and the entries of its list, which stands bare or under `key`."""
    try:
        root = parse_leniently(text)
    except InvalidYamlError:
        root, entries = _read_piecemeal(text, key)
        if not entries:
            raise
        return root, entries
    listed = root.get(key) if isinstance(root.value, dict) and key in root.value else root
    if isinstance(listed.value, list) or listed.value in ("", {}):
        return root, list(listed.items)
    raise UnreadableError(f"expected a list under `{key}:`, each entry after a dash", listed.line)


def _read_piecemeal(text: str, key: str) -> tuple[Node, list[Node | UnreadableError]]:
    lines = text.split("\n")
    heading = next((n for n, line in enumerate(lines) if line.lower().startswith(f"{key}:")), -1)
    dashes = [
        (number, len(item[1]))
        for number, line in enumerate(lines)
        if number > heading and (item := _ITEM.match(line.expandtabs(4)))
    ]
    starts = [number for number, indent in dashes if indent <= dashes[0][1]]
    entries: list[Node | UnreadableError] = []
    for start, following in pairwise([*starts, len(lines)]):
        end = next((n for n in range(start + 1, following) if _is_top_level(lines[n])), following)
        try:
            entries += parse_leniently("\n".join(lines[start:end]), start + 1).items
        except UnreadableError as error:
            entries.append(error)
        if end < following and not _KEY_OR_MARKER.match(lines[end]):
            message = "this line belongs to no entry; indent or remove it"
            entries.append(UnreadableError(message, end + 1))
    pairs = (_KEY_LINE.match(line) for line in lines if _is_top_level(line))
    values = {pair[2].strip(": ").lower(): pair[3].split(" #")[0] for pair in pairs if pair}
    return Node({name: Node(value) for name, value in values.items()}), entries


def _is_top_level(line: str) -> bool:
    return bool(line) and line[0] not in " \t#"


def _mended(text: str, *, quote_refused: bool) -> str:
    """Quote values that YAML would cut short, or also refuse, keeping every line's number."""
    if not quote_refused and not re.search(r" #\w|[:-] [!&]", text):
        return text
    lines = text.split("\n")
    has_aliases = bool(re.search(r"[:-] \*\w", text))
    for number, pair, end in _key_lines(lines):
        value = " ".join([pair[3], *(line.strip() for line in lines[number + 1 : end])]).strip()
        if _BLOCK_SCALAR.match(pair[3]) or _QUOTED.match(value):
            continue
        if _loses_words(value, has_aliases) or (quote_refused and _is_refused(value)):
            if _QUOTED_WHOLE.fullmatch(value):
                value = value[1:-1]
            quoted = pair[1] + pair[2] + json.dumps(value, ensure_ascii=False)
            lines[number:end] = [quoted, *[""] * (end - number - 1)]
    return "\n".join(lines)


def _key_lines(lines: list[str]) -> Iterator[tuple[int, re.Match[str], int]]:
    """Each `key: value` or `- text` line, with the number of the line after its end."""
    number = 0
    while number < len(lines):
        end = number + 1
        pair = _KEY_LINE.match(lines[number]) or _TEXT_ITEM.match(lines[number])
        if pair and not pair[3].startswith("#"):
            deeper = " " * (len(pair[1]) + 1)
            while end < len(lines) and (not lines[end] or lines[end].startswith(deeper)):
                end += 1
            yield number, pair, end
        number = end


def _with_spaces(text: str, tab: int) -> str:
    return _LEADING_SPACE.sub(lambda found: found[0].replace("\xa0", " ").expandtabs(tab), text)


def _loses_words(value: str, has_aliases: bool) -> bool:
    """Whether YAML would take part of a sentence for a comment, a tag or an anchor."""
    if value[0] in "!&":
        is_meant = value.startswith("!!") or (value[0] == "&" and has_aliases)
        return not is_meant and bool(re.match(r"\S++ ++[^\s\"'\[{|>]", value))
    before, *after = re.split(r" #(?=\w)", value, maxsplit=1)
    if not after or value[0] in "\"'[{*" or " # " in before:
        return False
    return " " in before.strip() or (after[0][0].isdigit() and before[0].isalpha())


def _is_refused(value: str) -> bool:
    if value[0] in "[{":
        is_closed = value.split(" #")[0].rstrip().endswith(("]", "}"))
        return not is_closed and bool(re.match(r"\[[^\]]*+\] \w", value))
    if value[0] in "\"'":
        return value.count(value[0]) > 1  # a quote that never closes is anyone's guess
    return value[0] in "`@%*" or value.startswith("- ") or ": " in value or value.endswith(":")
