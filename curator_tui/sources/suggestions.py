"""devt's `_suggestions.md`, in both layouts and in the looser shapes that people write by hand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from curator_tui.model.docs import DocType
from curator_tui.model.notes import Hints, Note, Problem, State
from curator_tui.sources.base import Empty, Found, Source, SourceFile, globbing
from curator_tui.text.identity import identity
from curator_tui.text.markdown import outside_fences

_HEADING = re.compile(r" {0,3}(#{1,6})\s++(.*)")
_TAG = re.compile(r"(⚖|🔵|REJ(?=\s))\ufe0f?")
_BULLET = re.compile(r"(?:[-*+]|[0-9]{1,4}[.)])\s++(.*)")
_FIELD = re.compile(
    r"\s*+(?:[-*+]\s++)?\**+(source|(?:proposed )?type|recorded)\**+:\**+(.*)", re.I
)
_MARKER = re.compile(r"\s*+\**+(?:original )?reasoning(?: \(verbatim\))?\**+:?\**+$", re.I)
_FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+)\s*+([\w+-]*+)$")
_SEEN = re.compile(r" [—–-] seen ([0-9]{1,9})[×x](?: \(first [^()]*+\))?$", re.I)
_VERDICT = re.compile(r'["”] (?:matched \S++ via keyword|overlaps \S++ \()', re.I)
_SOURCE_ID = re.compile(r"\(([^()]++)\)$")
_SECTION = re.compile(
    r"\W*+(?:(?P<summary>summary$)|(?P<index>ready to promote|building evidence)"
    r"|(?P<proposals>proposed promotions|full proposal detail)"
    r"|(?P<tail>suppressed by rej|duplicate candidates)|(?P<links>wiki-link enrichments))",
    re.I,
)
_BOILERPLATE = re.compile(
    r"(?:generated:|\**this report is auto-generated|[-*_]{3,}$|the curator presents only"
    r"|each proposal carries|[-*+]\s++\w++:\s*+[0-9]++$)",
    re.I,
)
_PROMISED = re.compile(r"^[-*+] total_candidates: 0*[1-9]", re.I | re.MULTILINE)
_TAG_TYPES = {"⚖": DocType.DECISION, "🔵": DocType.CONCEPT, "REJ": DocType.REJECTED}
_STATISTIC = (State.FILTERED, "a graph statistic with no rule in it")


@dataclass
class _Header:
    """A heading with the fields under it; `end` is the first line after them."""

    heading: str
    line: int
    end: int = 0
    level: int = 0  # 0 for a bullet that stands for a proposal
    fields: dict[str, str] = field(default_factory=dict)
    has_marker: bool = False  # "Original reasoning (verbatim):"

    @property
    def is_whole(self) -> bool:
        return self.has_marker and bool(self.fields)

    @property
    def looks_like_a_proposal(self) -> bool:
        return bool(self.fields or self.has_marker or _TAG.match(self.heading))


class _Reader:
    def __init__(self, file: SourceFile) -> None:
        self._file = file
        self._lines = file.text.split("\n")
        self._section = ""
        self._notes: list[Note] = []
        self._index: dict[str, Note] = {}  # the "seen" lists, by the words of the title
        self._remark: list[str] = []
        self._problems: list[Problem] = []

    def read(self) -> Iterator[Found]:
        number = 0
        while number < len(self._lines):
            number = self._step(number)
        remark = "\n".join(self._remark)
        titles = {identity(note.title) for note in self._notes}
        unmatched = [note for title, note in self._index.items() if title not in titles]
        for note in self._notes + unmatched:
            listed = self._index.get(identity(note.title), note)
            yield replace(note, seen=listed.seen, remark=remark)
        yield from self._problems
        if not remark and not _PROMISED.search(self._file.text):
            yield Empty()

    def _step(self, number: int) -> int:
        """Take in what starts at this line, and return the line to go on from."""
        line = self._lines[number]
        if header := self._header(number):
            return self._take_heading(header)
        bullet = _BULLET.match(line)
        if not line.strip() or _BOILERPLATE.match(line.strip()) or self._section == "links":
            pass
        elif bullet and self._section == "tail":
            verdict = _VERDICT.search(bullet[1])
            title = bullet[1][1 : verdict.start()] if verdict else bullet[1]
            self._notes.append(self._note(_Header(title, number), ""))
        elif bullet and self._section == "index":
            self._add_to_index(_Header(bullet[1], number))
        elif bullet and (self._section == "proposals" or _TAG.match(bullet[1])):
            return self._take_bullet(bullet[1], number)
        else:
            self._remark.append(line)
        return number + 1

    def _take_heading(self, header: _Header) -> int:
        section = _SECTION.match(header.heading) if header.level <= 2 else None
        if section:
            self._section = section.lastgroup or ""
        elif self._section == "index" and header.level > 2 and not header.has_marker:
            self._add_to_index(header)
            return header.end
        elif header.level > 2 or header.looks_like_a_proposal:
            body, end = self._body(header)
            if header.heading or body:
                self._notes.append(self._note(header, body))
            return end
        elif header.level == 2:
            self._section = ""
            self._remark.append(self._lines[header.line])
        return header.line + 1

    def _take_bullet(self, title: str, number: int) -> int:
        end = number + 1
        while end < len(self._lines) and self._lines[end][:1] in (" ", "\t"):
            end += 1
        body = "\n".join(line.strip() for line in self._lines[number + 1 : end])
        self._notes.append(self._note(_Header(title, number), body))
        return end

    def _add_to_index(self, header: _Header) -> None:
        seen = _SEEN.search(header.heading)
        note = self._note(replace(header, heading=_SEEN.sub("", header.heading)), "")
        self._index[identity(note.title)] = replace(note, seen=int(seen[1]) if seen else None)

    def _header(self, number: int) -> _Header | None:
        heading = _HEADING.match(self._lines[number])
        if heading is None:
            return None
        header = _Header(heading[2], number, end=number + 1, level=len(heading[1]))
        while header.end < len(self._lines):
            line = self._lines[header.end]
            if not header.has_marker and (found := _FIELD.match(line)):
                header.fields[found[1].lower().removeprefix("proposed ")] = found[2].strip()
            elif _MARKER.match(line):
                header.has_marker = True
            elif line.strip():
                break
            header.end += 1
        return header

    def _body(self, header: _Header) -> tuple[str, int]:
        start = header.end
        opening = _FENCE.match(self._lines[start]) if start < len(self._lines) else None
        if opening is None or (opening[2] and not header.has_marker):
            end = self._loose_end(header)
            return "\n".join(self._lines[start:end]).removesuffix("\n---\n").strip("\n"), end
        # Bodies are not escaped, so only the last fence before the next block can close one.
        closing, depth = None, 1
        end = start + 1
        while end < len(self._lines) and not self._ends_body(end, header, closed=depth == 0):
            if (fence := _FENCE.match(self._lines[end])) and fence[1][0] == opening[1][0]:
                has_language = bool(fence[2])  # so it cannot close one
                depth += 1 if has_language or depth == 0 else -1
                closing = closing if has_language else end
            end += 1
        if closing is None:
            message = "this fence is never closed; the note was read up to the next one"
            self._problems.append(Problem(self._file.label, start + 1, message))
            return "\n".join(self._lines[start + 1 : end]).strip("\n"), end
        return "\n".join(self._lines[start + 1 : closing]).strip("\n"), closing + 1

    def _ends_body(self, number: int, current: _Header, *, closed: bool) -> bool:
        header = self._header(number)
        if header is None:
            return False
        if header.is_whole:
            return True
        if header.level == 2 and (section := _SECTION.match(header.heading)):
            return section.lastgroup != "summary" and (closed or not self._lines[number - 1])
        stands_apart = closed and not self._lines[number - 1]
        return stands_apart and (header.looks_like_a_proposal or not current.is_whole)

    def _loose_end(self, header: _Header) -> int:
        level, in_fence = max(3, header.level), False
        for number in range(header.end, len(self._lines)):
            in_fence ^= bool(_FENCE.match(self._lines[number]))
            following = self._header(number)
            if following and (following.is_whole or (not in_fence and following.level <= level)):
                return number
        return len(self._lines)

    def _note(self, header: _Header, body: str) -> Note:
        tag = _TAG.match(header.heading)
        title = header.heading[tag.end() if tag else 0 :].strip()
        source = header.fields.get("source", "")
        source_id = _SOURCE_ID.search(source)
        if source.lower().startswith("session-decisions"):
            body = _without_harvest_damage(title, body)
        doc_type = DocType.named(header.fields.get("type", ""))
        is_statistic = source.lower().startswith("graphify-god-node")
        return Note(
            title=title,
            text="" if body.strip().lower() == "(no body)" else body,
            path=self._file.label,
            line=header.line + 1,
            ref=source_id[1] if source_id else None,
            hints=Hints(doc_type or (_TAG_TYPES[tag[1]] if tag else None)),
            aside=_STATISTIC if is_statistic else None,
            harvested=True,
            volatile=True,
        )


def _without_harvest_damage(title: str, body: str) -> str:
    """The body without the repeated title and the later sections that devt's harvest adds."""
    lines = body.split("\n")
    if lines[0].strip(":—–- ").casefold() == title.casefold():
        del lines[0]
    sections = (number for number, line in outside_fences(lines) if line.startswith("## "))
    return "\n".join(lines[: next(sections, None)]).strip("\n")


SUGGESTIONS = Source(
    where=".devt/memory/_suggestions.md",
    expects="proposals under `### ` headings",
    find=globbing(".devt/memory/_suggestions.md"),
    claims=lambda file: (
        "_suggestions" in file.path.name.lower()
        or "discovery suggestions" in file.text[:5000].lower()
        or "original reasoning (verbatim)" in file.text.lower()
    ),
    read=lambda file: _Reader(file).read(),
)
