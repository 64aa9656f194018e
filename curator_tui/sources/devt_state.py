"""devt's working files, read directly: they are complete, and need no harvest."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, takewhile

from curator_tui.errors import UnreadableError
from curator_tui.model.docs import CONFIDENCES, DocType
from curator_tui.model.notes import Hints, Note, Problem, State
from curator_tui.sources.base import Empty, Found, Source, SourceFile, globbing
from curator_tui.text.markdown import LIST_MARK, sections
from curator_tui.text.yaml_repair import read_list
from curator_tui.text.yaml_tree import Node

_CANDIDATE = re.compile(
    r"(?:# ?|^[\W\d]*?)KNOWLEDGE[-_ ]CANDIDATE\**+(?::|(?= ?\[type))\**+\s*+"
    r"(?:\[type\s*+=\s*+([^\]]{0,40})\]:?)?(.*)",
    re.I,
)
_DECISION = re.compile(
    r"#{1,4}\s++(?:[0-9]++\. |✅ )?[*\[]*+(?!(?-i:Dec) 20)"
    r"(?:(?:DEC(?:ISION)?[-_ ]?|D-)([0-9]++)|DECISION(?=: ))[*\]]*+"
    r"(?:\s*+[:—–]|[.-]|\s++[.-]++\s)?\s*+(.*)",
    re.I,
)
_HARVESTED = re.compile(
    rf"\s*+{LIST_MARK}\s++\**+(?:\[|\(?(?=decision|discovery))(\w++)[\]):]\**+\s*+(.*)"
)
_HARVEST_TYPES = {"decision": DocType.DECISION, "discovery": DocType.CONCEPT}
_PROVENANCE = re.compile(r"^## Provenance.*\n(?>(?:[-*] (?!title:).*)?(?:\n|\Z))*+", re.I | re.M)
_NOT_PROSE = ("title", "summary", "domain", "confidence", "affects_paths", "affects_symbols")


def _read_scratchpad(file: SourceFile) -> Iterator[Found]:
    for line, tag, body in _entries(file, _CANDIDATE.search):
        title = tag[2].strip().removesuffix(" -->")  # the line may be a comment, or all code
        title = title.removesuffix("`") if title.count("`") % 2 else title
        if title or body:
            hints = Hints(DocType.named(tag[1] or ""))
            yield Note(title, body, file.label, line, hints=hints, volatile=True)
        else:
            yield Problem(file.label, line, "this tag has no note after it")
    # Untagged text is what a scratchpad is for; a mangled tag is not.
    if "knowledge-candidate" not in file.text.lower().replace("_", "-"):
        yield Empty()


def _read_decisions(file: SourceFile) -> Iterator[Found]:
    lines = file.text.split("\n")
    for start, end in sections(lines, _starts_a_section):
        if heading := _DECISION.match(lines[start]):
            body = "\n".join(lines[start + 1 : end]).strip("\n")
            yield Note(
                title=heading[2].removesuffix("**") if heading[2].count("**") == 1 else heading[2],
                text=body.removesuffix("\n---").strip("\n"),
                path=file.label,
                line=start + 1,
                ref=heading[1] and f"DEC-{heading[1]}",
                hints=Hints(DocType.DECISION),
                volatile=True,
            )
    if _only_headings(file):
        yield Empty()


def _starts_a_section(line: str) -> bool:
    is_numbered = (heading := _DECISION.match(line)) and heading[1]
    return line.startswith(("# ", "## ")) or bool(is_numbered)


def _read_harvest(file: SourceFile) -> Iterator[Found]:
    items = _entries(file, _HARVESTED.match)
    for line, item, indented in items:
        if (doc_type := _HARVEST_TYPES.get(item[1].lower())) and (item[2] or indented):
            title, _, body = item[2].partition(": ")
            body = f"{body}\n{indented}".strip()
            yield Note(
                title=title.strip(),
                text=body,
                path=file.label,
                line=line,
                hints=Hints(doc_type),
                aside=None if body else (State.FILTERED, "a harvested title with no reasoning"),
                volatile=True,
            )
    if items or _only_headings(file):
        yield Empty()


def _read_lessons(file: SourceFile) -> Iterator[Found]:
    text = _PROVENANCE.sub(lambda found: "\n" * found[0].count("\n"), file.text)
    _, entries = read_list(text, "lessons")
    for entry in entries:
        if isinstance(entry, UnreadableError):
            yield Problem.of(file.label, entry)
        else:
            yield _lesson(file, entry)
    if not entries:
        yield Empty()


def _lesson(file: SourceFile, entry: Node) -> Note | Problem:
    entry = entry.as_meant()
    summary = entry.get("summary").prose or entry.prose
    parts = {
        name: "\n".join(entry.get(name).sentences) for name in entry.keys if name not in _NOT_PROSE
    }
    lines = [summary, *(f"{name.capitalize()}: {text}" for name, text in parts.items() if text)]
    title, text = entry.get("title").prose, "\n".join(filter(None, lines))
    if not title and not text:
        return Problem(file.label, entry.line, "this lesson has no title, summary or action")
    confidence = entry.get("confidence").text.lower()
    hints = Hints(
        DocType.LESSON,
        summary=summary,
        domain=entry.get("domain").text.lower(),
        confidence=confidence if confidence in CONFIDENCES else "",
        paths=entry.get("affects_paths").words,
        symbols=entry.get("affects_symbols").words,
    )
    return Note(title, text, file.label, entry.line, hints=hints, volatile=True)


def _entries(
    file: SourceFile, opens_one: Callable[[str], re.Match[str] | None]
) -> list[tuple[int, re.Match[str], str]]:
    """Each line that opens an entry: its number, its match, and the indented text below it."""
    lines = file.text.split("\n")
    openings = {number: found for number, line in enumerate(lines) if (found := opens_one(line))}
    entries = []
    for start, end in pairwise([*openings, len(lines)]):
        body = takewhile(lambda line: not line or line[0] in " \t", lines[start + 1 : end])
        entries.append((start + 1, openings[start], textwrap.dedent("\n".join(body)).strip("\n")))
    return entries


def _only_headings(file: SourceFile) -> bool:
    return all(line.startswith(("#", "<!--")) for line in file.text.split("\n") if line.strip())


def _working_file(
    name: str, expects: str, mark: str, read: Callable[[SourceFile], Iterable[Found]]
) -> Source:
    names = [name, name.replace(".yaml", ".yml")] if name.endswith(".yaml") else [name]
    return Source(
        where=f".devt/state/{name}",
        expects=expects,
        # Parallel workflows have a folder each; a dot folder is devt's archive.
        find=globbing(*(f".devt/state/{sub}{each}" for each in names for sub in ("", "[!.]*/"))),
        claims=lambda file: bool(re.search(mark, file.text, re.I | re.MULTILINE)),
        read=read,
    )


WORKING_FILES = (
    _working_file(
        "scratchpad.md", "`#KNOWLEDGE-CANDIDATE: title`", "#KNOWLEDGE-CANDIDATE:", _read_scratchpad
    ),
    _working_file("decisions.md", "`## DEC-001: title`", r"^#{2,4} DEC-[0-9]", _read_decisions),
    _working_file(
        "lessons.yaml",
        "a list of lessons",
        r"^lessons:(?: ?\[\])?$|^- title: .*\n  summary:",
        _read_lessons,
    ),
    _working_file(
        "claude-mem-harvest.md",
        "`- [decision] title: body`",
        r"^[-*+] \[(?:decision|discovery)\] ",
        _read_harvest,
    ),
)
