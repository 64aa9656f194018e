"""An agent's rule file as rules: one for each item, paragraph or row, with its scope."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest

from curator_tui.model.agents import RuleFile
from curator_tui.model.docs import Doc, DocType, Home
from curator_tui.text import frontmatter
from curator_tui.text.globs import split_at_commas
from curator_tui.text.labels import FIRM_RULE, warning_in
from curator_tui.text.markdown import STRUCK
from curator_tui.text.markdown_blocks import (
    Block,
    Kind,
    cells_in,
    heads_a_table,
    is_table_divider,
    parse_blocks,
)
from curator_tui.text.published_block import without_published
from curator_tui.text.visible import single_spaced

IMPORTS_ALONE = re.compile(r"(?>@\S++\s*+)++")
_HEADING_IN_BOLD = re.compile(r"\*\*[^*.!]{1,40}+\*\*:?")
_RULES_FOLDER = re.compile(r"(.+)/\.\w+/rules/.+")  # such as `web/.cursor/rules/`
_LIST_OR_TABLE = re.compile(r"(?m)^> *(?:[-*+] |\d+\. |\[!)|^[: ]*-+[: ]*\|")
_TICKS = ("✅", "❌")
_LEAD_IN_LIMIT = 200


def read_instructions(label: str, text: str, kind: RuleFile) -> list[Doc]:
    paths = _scope_of(label, text, kind)
    is_markdown = label.lower().endswith((".md", ".mdc"))
    blocks = parse_blocks(without_published(text))
    blocks = [part for block in blocks for part in _by_line(block, is_markdown)]
    titles_above = _outline(blocks)
    return [
        Doc(
            f"{label}:{block.line}",
            DocType.DECISION,
            single_spaced(rule),
            affects_paths=paths,
            home=Home.RULES,
            path=label,
            line=block.line,
            source="\n".join(block.source[block.start : block.end]) if _is_a_leaf(block) else "",
            headings=titles_above(block),
        )
        for block, rule in _rules(blocks)
        if any(map(str.isalpha, STRUCK.sub("", rule)))
        and not (block.level and any(map(warning_in, titles_above(block))))
    ]


def _scope_of(label: str, text: str, kind: RuleFile) -> tuple[str, ...]:
    """The paths that a file's rules hold for, from the project's root."""
    folder = label.rpartition("/")[0] if kind.scopes_its_folder else ""
    if nested := kind.always_on and _RULES_FOLDER.fullmatch(label):
        folder = nested[1]
    globs = () if is_always_on(text, kind) else scope_in(text, kind.scope_key)
    return tuple(f"{folder}/{glob}" for glob in globs or ["**"]) if folder else globs


def is_always_on(text: str, kind: RuleFile) -> bool:
    """Whether its frontmatter has it loaded in every session, whatever its globs."""
    head = frontmatter.block_of(text)
    return bool(kind.always_on and re.search(kind.always_on, head, re.MULTILINE))


def _outline(blocks: list[Block]) -> Callable[[Block], tuple[str, ...]]:
    """Gives the titles of the headings above a block, outermost first."""
    headings = [
        each if each.level else each.as_heading(each.text.strip("*:"))
        for each in blocks
        if each.level or (each.kind is Kind.PARAGRAPH and _HEADING_IN_BOLD.fullmatch(each.text))
    ]
    path: list[Block] = []
    titles: list[tuple[str, ...]] = [()]
    for heading in headings:
        path = [*(each for each in path if each.level < heading.level), heading]
        titles.append(tuple(each.title for each in path))
    return lambda block: titles[bisect_left(headings, block.start, key=lambda each: each.start)]


def scope_in(text: str, key: str) -> tuple[str, ...]:
    paths = frontmatter.read(frontmatter.block_of(text)).get(key.lower()) if key else None
    globs = [e for e in (paths if isinstance(paths, list) else [paths]) if isinstance(e, str)]
    # Where the frontmatter is no YAML, a list has been cut at the commas inside braces too.
    if isinstance(paths, str) or any(each.count("{") != each.count("}") for each in globs):
        globs = split_at_commas(",".join(globs))
    return tuple(filter(None, (glob.strip(" \t\n\"'") for glob in globs)))


def _rules(blocks: list[Block], lead_in: str = "") -> Iterator[tuple[Block, str]]:
    """Each block with its rule. An item's includes its lead-in, as "Never:" reverses it."""
    columns: list[str] = []
    for block, following in zip_longest(blocks, blocks[1:]):
        text = block.text
        if block.kind is Kind.ITEM:
            yield from _item_rules(block, lead_in)
            continue
        lead_in = ""
        if following and following.kind is Kind.ITEM and _leads_in(block):
            lead_in = f"{(block.title or text).strip('*: ')}: "
        elif block.kind in (Kind.PARAGRAPH, Kind.QUOTE):
            if not _HEADING_IN_BOLD.fullmatch(text):
                yield block, text
        elif block.level and FIRM_RULE.match(title := block.title.lstrip("0123456789")):
            yield block, title.lstrip(".) ")
        elif heads_a_table(block, following):
            columns = cells_in(text)
        elif block.kind is Kind.ROW:
            yield block, _row_rule(text.strip("| "), columns)


def _by_line(block: Block, is_markdown: bool) -> list[Block]:
    """Split a paragraph whose lines each hold a ✅, a ❌, an import or, in plain text, a rule."""
    lines = block.lines() if block.kind is Kind.PARAGRAPH else [block]
    texts = (each.text for each in lines)
    is_marked = all(text.startswith(_TICKS) or IMPORTS_ALONE.fullmatch(text) for text in texts)
    is_plain = not is_markdown and all(each.is_whole_sentence for each in lines)
    return lines if is_marked or is_plain else [block]


def _row_rule(row: str, columns: list[str]) -> str:
    """A table's row as a rule, in which a cell under "Don't" keeps that word."""
    cells = cells_in(row)
    if len(cells) != len(columns) or is_table_divider(row) or not any(map(warning_in, columns)):
        return row
    return "; ".join(
        f"{column}: {cell}" if warning_in(column) else cell
        for column, cell in zip(columns, cells, strict=True)
    )


def _item_rules(item: Block, lead_in: str) -> Iterator[tuple[Block, str]]:
    nested = [child for child in item.children if child.kind is Kind.ITEM]
    if not nested or nested[0].start == item.start:
        yield item, lead_in + item.text
        return
    own = replace(item, end=nested[0].start).text
    if own.rstrip("*").endswith(":") and len(own) < _LEAD_IN_LIMIT:
        lead_in += f"{own} "
    else:
        yield item, lead_in + own
    yield from _rules([child for child in item.children if child.start >= nested[0].start], lead_in)


def _is_a_leaf(block: Block) -> bool:
    is_flat = all(child.kind is Kind.PARAGRAPH for child in block.children)
    is_ticked = block.kind is Kind.PARAGRAPH and block.text.startswith(_TICKS)
    return is_flat and not (block.level or is_ticked or _LIST_OR_TABLE.search(block.text))


def _leads_in(block: Block) -> bool:
    text = block.title or block.text
    if len(text) >= _LEAD_IN_LIMIT:
        return False
    is_open = block.kind is Kind.PARAGRAPH and text.rstrip("*").endswith(":") and ". " not in text
    return is_open or warning_in(text) is not None
