"""What stands around a line of an agent's file, and may limit it or depend on it."""

import re
from collections import defaultdict
from functools import cache, cached_property
from pathlib import PurePosixPath

from curator_tui.errors import UnreadableError
from curator_tui.files import read_text
from curator_tui.model.docs import Doc
from curator_tui.review.memory import Memory
from curator_tui.text.labels import own_words
from curator_tui.text.markdown import LIST_MARK, outside_fences
from curator_tui.text.masking import masked_lines
from curator_tui.triage.english.grammar import gives_rule, is_order, refers_back
from curator_tui.triage.english.prose import plain
from curator_tui.triage.matching.lines import may_be_a_step, quoted, words_in
from curator_tui.triage.rules.limits import is_exception

_ITEM = re.compile(rf"\s*{LIST_MARK}\s")
_LIMITS_THE_REST = re.compile(
    r"(?i)\b(?:these|following|above|below|here|this (?:file|section))\b[^.]{0,120}"
    r"\bonly(?: (?:to|for|in|on|when|appl\w+)\b|\W*$)"
)
# Tools mark the text that they install, and write it anew with each update.
_BLOCK_MARK = re.compile(
    r"(?i)<!--(?![^>]*(?:manual|ignore))[^>]*?\b(?:begin|start|(end))\b[^>]*-->"
    r"|<(/)?laravel-boost-guidelines>"
)
_AROUND = 2  # lines


class LineContext:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._text_of = cache(self._read)
        self._title_count = cache(self._count_titles)
        self._paragraphs_of = cache(self._find_paragraphs)

    def surroundings(self, line: Doc) -> tuple[str, str]:
        """The lines just above it, and those just below."""
        text, start, end = self._text_of(line.path), line.line - 1, line.last_line
        above, below = text[max(0, start - _AROUND) : start], text[end : end + _AROUND]
        return "\n".join(above), "\n".join(below)

    def block_around(self, line: Doc) -> str:
        """The mark that opens another tool's block, if the line is inside one; or ""."""
        text = self._text_of(line.path)
        above, below = (
            [*filter(None, map(_BLOCK_MARK.fullmatch, map(str.strip, part)))]
            for part in (text[: line.line], text[line.line :])
        )
        is_inside = above and below and not any(above[-1].groups()) and any(below[0].groups())
        return above[-1][0] if is_inside else ""

    def captions(self, line: Doc) -> list[str]:
        """Whatever may say where the line holds, the innermost last."""
        is_for_an_agent = PurePosixPath(line.path).stem.isupper()  # AGENTS.md, CLAUDE.md
        names_the_project = is_for_an_agent and self._title_count(line.path) == 1
        headings = line.headings[1:] if names_the_project else line.headings
        above = [each for each in self._prose(line) if each.line < line.line]
        opens_its_list = [each.title for each in above[-1:] if each.headings == line.headings]
        lead_in = opens_its_list if _ITEM.match(line.source) else []
        return [*filter(own_words, headings), *lead_in, *self._limits(line)]

    def why_narrower(self, line: Doc, other: Doc) -> str:
        """Why another line with its words may not hold wherever it does, or ""."""
        ours = [own_words(each) for each in (*line.headings, *self.captions(line))]
        if theirs := [each for each in self.captions(other) if own_words(each) not in ours]:
            return f"stands under {quoted(theirs[-1])}"
        sequel = self._dependent_text(other)
        return f"goes on with {quoted(sequel)}" if sequel else ""

    def why_needed(self, line: Doc) -> str:
        """Why its file needs it, even if agents get its words elsewhere; or ""."""
        if sequel := self._dependent_text(line):
            return f"{quoted(sequel)} may depend on it"
        below = filter(str.strip, self._text_of(line.path)[line.last_line :])
        if _ITEM.match(next(below, "")) and not _ITEM.match(line.source):
            return "the list below may depend on it"
        if limits := self._limits(line):
            return f"here it stands under {quoted(limits[-1])}"
        return "it may be one step of several" if may_be_a_step(line) else ""

    def _limits(self, line: Doc) -> list[str]:
        """Remarks such as "Everything here is for Windows only"."""
        return [each.title for each in self._prose(line) if _LIMITS_THE_REST.search(each.title)]

    def _dependent_text(self, line: Doc) -> str:
        """The text after it, if that is its code, its exception or its next step."""
        below = self._text_of(line.path)[line.last_line :]
        following, inside, *_ = (*filter(str.strip, below), "", "")
        blanks = below.index(following) if following else 0
        if following.lstrip().startswith(("```", "~~~")):
            return "" if blanks and _ITEM.match(line.source) else inside.strip()
        start = line.last_line + blanks + 1
        if not (after := next((e for e in self._by_file[line.path] if e.line == start), None)):
            return ""
        said = plain(words_in(after))
        is_a_remark = not (_ITEM.match(following) or gives_rule(said))
        limits_it = is_exception(said) and not is_order(said)
        return said if is_a_remark or limits_it or refers_back(said) else ""

    def _prose(self, line: Doc) -> list[Doc]:
        """The other paragraphs of its section, and of those that the section is part of."""
        return [
            each
            for each in self._paragraphs_of(line.path)
            if each.headings == line.headings[: len(each.headings)]
            if not line.line <= each.line <= line.last_line
        ]

    def _find_paragraphs(self, path: str) -> list[Doc]:
        lines = (each for each in self._by_file[path] if each.source)
        return [each for each in lines if not (_ITEM.match(each.source) or each.source[0] == "|")]

    def _count_titles(self, path: str) -> int:
        return sum(each.startswith("# ") for _, each in outside_fences(self._text_of(path)))

    def _read(self, path: str) -> list[str]:
        try:
            return masked_lines(read_text(self._memory.project.root / path).clean)
        except UnreadableError:  # it has changed since; an answer on it is refused
            return []

    @cached_property
    def _by_file(self) -> dict[str, list[Doc]]:
        found = defaultdict(list)
        for line in self._memory.rules:
            found[line.path].append(line)
        return found
