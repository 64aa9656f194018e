"""Decision records as adr-tools, MADR and log4brains keep them. Read-only."""

import os
import re
from itertools import takewhile
from pathlib import Path, PurePosixPath

from curator_tui.errors import UnreadableError
from curator_tui.files import is_inside, names_in, read_text
from curator_tui.model.docs import SUMMARY_LIMIT, Doc, DocType, Home
from curator_tui.model.notes import Problem
from curator_tui.project import Project
from curator_tui.text import frontmatter
from curator_tui.text.markdown import STRUCK
from curator_tui.text.markdown_blocks import (
    Block,
    Kind,
    parse_blocks,
    verbatim,
    without_frontmatter,
)
from curator_tui.text.visible import shortened

_FOLDERS = ("doc/adr", "docs/adr", "docs/adrs", "docs/decisions", "docs/architecture/decisions")
_FILE_NAME = re.compile(r"(?:adr[-_]?)?([0-9]++)[-_](?!(?:adr-)?template\.).+\.md", re.IGNORECASE)
_NUMBERING = re.compile(r"(?:adr[- ]?[0-9]++\s*+[-.:–—]?|[0-9]++\s*+[-.:–—])\s++", re.IGNORECASE)
_STATUS_FIELD = re.compile(r"^[-*+| \t]*+status\**+ ?[:|](.*)", re.IGNORECASE | re.MULTILINE)
_STATUS_HEADING = re.compile(r"^## status:(.*)", re.IGNORECASE | re.MULTILINE)
# adr-tools adds "Superceded by" below "Accepted", so that is looked for in every paragraph.
_SUPERSEDED = re.compile(
    r"(?:\A|\n\n|\n[-*+] )[^\w\n]*+(?i:super[sc]eded|deprecated|obsolete|replaced)\b"
    r"|\n[^\w\n]*+Super[sc]eded by\W++(?:ADR|\d)"
)
_FIRST_WORD = re.compile(r"[^\W\d_]+")
_STATUSES = {
    **dict.fromkeys(("proposed", "draft", "pending", "open"), "candidate"),
    **dict.fromkeys(("rejected", "declined", "withdrawn"), "rejected"),
}


def find_records(project: Project, problems: list[Problem]) -> list[Path]:
    paths: list[Path] = []
    for folder in _folders(project.root, problems):
        try:
            for name in names_in(folder):  # MADR numbers the records of each category by itself
                inner = names_in(folder / name) if name != "templates" else []
                paths += [folder / name, *(folder / name / each for each in inner)]
        except UnreadableError as error:
            problems.append(Problem.of(project.label(folder), error))
    ours = project.memory_dir / DocType.DECISION.folder
    return [path for path in paths if _FILE_NAME.fullmatch(path.name) and path.parent != ours]


def number_of(file_name: str) -> str:
    return str(re.findall(r"\d+", file_name)[0])


def read_record(label: str, text: str) -> list[Doc]:
    """The record in a file that `find_records` listed, unless the file is empty."""
    blocks = parse_blocks(text)
    if not blocks:
        return []
    path = PurePosixPath(label)
    number = number_of(path.name)
    slug = path.stem.partition(number)[2][1:].replace("_", "-")
    heading = next((block for block in blocks if block.level == 1), None)
    title = heading.title if heading else slug.replace("-", " ")
    if numbering := _NUMBERING.match(title):
        title = title[numbering.end() :]
    decision = _section(blocks, "decision outcome") or _section(blocks, "decision")
    record = Doc(
        f"ADR {number}",
        DocType.DECISION,
        title,
        summary=shortened(decision, SUMMARY_LIMIT),
        body=without_frontmatter(text).strip("\n"),
        status=_status(text, blocks),
        home=Home.RULES,
        path=label,
        line=heading.line if heading else 1,
    )
    return [record]


def _folders(root: Path, problems: list[Problem]) -> list[Path]:
    folders = [root / name for name in _FOLDERS]
    if not os.path.lexists(root / ".adr-dir"):
        return folders
    try:
        name = read_text(root / ".adr-dir").clean.strip()
        if not name.isprintable() or not is_inside(root / name, root):
            raise UnreadableError("it should name one folder inside the project")
    except UnreadableError as error:
        problems.append(Problem.of(".adr-dir", error))
        return folders
    return [root / name, *folders]


def _section(blocks: list[Block], name: str) -> str:
    for index, block in enumerate(blocks):
        if block.title.strip("*: ").casefold() == name:
            body = takewhile(lambda each: each.kind is not Kind.HEADING, blocks[index + 1 :])
            return verbatim([each for each in body if each.kind is not Kind.MARKUP])
    return ""


def _status(text: str, blocks: list[Block]) -> str:
    stated = frontmatter.read(frontmatter.block_of(text)).get("status")
    if not stated or not isinstance(stated, str):
        prose = "\n".join(block.text for block in blocks if block.kind is not Kind.CODE)
        field = _STATUS_FIELD.search(prose) or _STATUS_HEADING.search(prose)
        stated = _section(blocks, "status") or (field[1] if field else "")
    stated = STRUCK.sub("", stated)
    if _SUPERSEDED.search(stated.strip()):
        return "superseded"
    word = _FIRST_WORD.search(stated)
    return _STATUSES.get(word[0].lower(), "active") if word else "active"
