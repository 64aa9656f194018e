"""The rules that a project has already, outside our memory. Read-only."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from curator_tui.errors import UnreadableError
from curator_tui.files import is_inside, read_text
from curator_tui.model.docs import Doc, DocType, Home
from curator_tui.model.notes import Problem
from curator_tui.project import Project
from curator_tui.stores.decision_records import find_records, read_record
from curator_tui.text import frontmatter
from curator_tui.text.markdown_blocks import (
    Block,
    Kind,
    is_table_divider,
    parse_blocks,
    without_published,
)

_INSTRUCTION_FILES = ("AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md")
_GLOB = re.compile(r"(?:\{[^{}]*+\}|[^,])++")  # a comma inside braces separates nothing
_IMPORT = re.compile(r"(?:@\S++\s*+)++")
_HEADING_IN_BOLD = re.compile(r"\*\*[^*.!]{1,40}+\*\*:?")
_FORBIDDING = re.compile(
    r"\W*+(?:never|avoid|forbidden|do not|don['’]?ts?)(?: do)?\W*+", re.IGNORECASE
)
_LEAD_IN_LIMIT = 200


def read_rules(project: Project) -> tuple[list[Doc], list[Problem]]:
    """Each rule of the agents' instruction files, and each decision record, with a unique id."""
    docs: dict[str, Doc] = {}
    problems: list[Problem] = []
    seen: set[str] = set()
    for path, read in _files(project, problems):
        label = project.label(path)
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            found = read(label, read_text(path).clean)
        except UnreadableError as error:
            problems.append(Problem(label, error.line, f"{error}; notes are not compared with it"))
            continue
        for doc in found:
            unique = replace(doc, id=f"{doc.id} ({label})") if doc.id in docs else doc
            docs[unique.id] = unique
    return list(docs.values()), problems


def _files(
    project: Project, problems: list[Problem]
) -> Iterator[tuple[Path, Callable[[str, str], list[Doc]]]]:
    root = project.root
    named = [root / name for name in _INSTRUCTION_FILES]
    # A symlink goes last, so that a rule is named after the file that really holds it.
    for path in sorted(filter(os.path.exists, named), key=os.path.islink):
        yield path, _read_instructions
    try:
        for path in sorted(root.glob(".claude/rules/**/*.[mM][dD]")):
            yield path, _read_instructions
    except OSError as error:
        problems.append(Problem(".claude/rules", None, f"it cannot be listed: {error.strerror}"))
    for path in find_records(project, problems):
        if is_inside(path, root):
            yield path, read_record


def _read_instructions(label: str, text: str) -> list[Doc]:
    paths = _scope(text)
    return [
        Doc(
            f"{label}:{line}",
            DocType.DECISION,
            " ".join(rule.split()),
            affects_paths=paths,
            home=Home.RULES,
            path=label,
            line=line,
        )
        for line, rule in _rules(parse_blocks(without_published(text)))
        if any(map(str.isalpha, rule))
    ]


def _scope(text: str) -> tuple[str, ...]:
    parts = frontmatter.split(text)
    paths = frontmatter.read(parts.block).get("paths") if parts else None
    globs = _GLOB.findall(paths) if isinstance(paths, str) else paths
    if not isinstance(globs, list):
        return ()
    return tuple(glob.strip() for glob in globs if isinstance(glob, str) and glob.strip())


def _rules(blocks: list[Block], lead_in: str = "") -> Iterator[tuple[int, str]]:
    """An item keeps the words that lead into its list: "Never:" reverses all that follows."""
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        text = block.text
        if block.kind is Kind.ITEM:
            yield from _item_rules(block, lead_in)
            continue
        lead_in = ""
        if following and following.kind is Kind.ITEM and _leads_in(block):
            lead_in = f"{(block.title or text).strip('*: ')}: "
        elif block.kind in (Kind.PARAGRAPH, Kind.QUOTE):
            if not _IMPORT.fullmatch(text) and not _HEADING_IN_BOLD.fullmatch(text):
                yield block.line, text
        elif block.kind is Kind.ROW:
            is_header = following and is_table_divider(following.text)
            if not is_header:
                yield block.line, text.strip("| ")


def _item_rules(item: Block, lead_in: str) -> Iterator[tuple[int, str]]:
    nested = [child for child in item.children if child.kind is Kind.ITEM]
    if not nested or nested[0].start == item.start:
        yield item.line, lead_in + item.text
        return
    own = replace(item, end=nested[0].start).text
    if own.rstrip("*").endswith(":") and len(own) < _LEAD_IN_LIMIT:
        lead_in += f"{own} "
    else:
        yield item.line, lead_in + own
    yield from _rules([child for child in item.children if child.start >= nested[0].start], lead_in)


def _leads_in(block: Block) -> bool:
    text = block.title or block.text
    if len(text) >= _LEAD_IN_LIMIT:
        return False
    is_open = block.kind is Kind.PARAGRAPH and text.rstrip("*").endswith(":") and ". " not in text
    return is_open or bool(_FORBIDDING.fullmatch(text))
