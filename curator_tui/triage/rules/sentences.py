"""A note as its sentences, each with the label, the list and the headings that it stands under."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate, pairwise

from curator_tui.errors import UnreadableError
from curator_tui.model.docs import SUMMARY_LIMIT
from curator_tui.model.notes import Note
from curator_tui.text.labels import WARNINGS, Role, bans_a_list, role_of
from curator_tui.text.markdown_blocks import Block, Kind, is_table_divider, parse_blocks
from curator_tui.text.visible import one_line, single_spaced
from curator_tui.triage.english.grammar import (
    gives_rule,
    is_foreign,
    opens_with_a_deed,
    opens_with_a_verb,
)
from curator_tui.triage.english.prose import LINE_MARK, READ_LIMIT, plain, sentence_ends, shield
from curator_tui.triage.rules.captions import warning_over
from curator_tui.triage.rules.limits import is_only_a_limit
from curator_tui.triage.rules.stamps import Stripped, stripped

_LONGEST_NOTE = 4 * READ_LIMIT
_MOST_SENTENCES = 300
_INLINE_LABEL = re.compile(
    r"(?:(?<=\n)(?<!\b[Tt]he\n)[ \t*]*+|(?<= )\*\*|(?<=\*\* )(?=Do instead))"
    r"([^\W\d][\w '’-]{1,30}+)\**+[:：]"
)
_LABELLED_LINE = re.compile(r"(?m)^[ \t*]*+([\w ]{2,30}+)\**+:.*\n(?![ \t]*+[a-z])")
_SEAM = re.compile(r";\s+|；|\s[—–→]\s+")
# A heading in all but name: a line in bold, or a callout's first.
_TITLE_LINE = re.compile(r"(?m)^(?:\W{0,4}\*\*[^*\n]++\*\*\n(?=[^a-z])|> ?\[X++\].*\n)")
_LAST_VALUE = re.compile(r"[:：]\W*+\w[^\n]*\Z")
_MARKED_LINE = re.compile(r"(?m)^[ \t]*+[✅✔✓❌]")
_LONE_STAR = re.compile(r"^\*(?=[A-Z(][^*]*+$)|(?:(?<=[a-z)][.!?])|(?<=[.!?]\)))\*$")
_BOLD = re.compile(r"[\W\d]{0,20}?\*\*[^*]{4,}+\*\*(?![:：])(?<![:：]\*\*)")


class Place(StrEnum):
    TITLE = "title"
    DESCRIPTION = "description"  # a summary that the source records beside the note
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"
    STEP = "step"
    CELL = "cell"
    CODE = "code"


HEADINGS = (Place.TITLE, Place.HEADING)


@dataclass(frozen=True)
class Setting:
    """What a sentence stands under."""

    label: str = ""
    role: Role | None = None
    lead_in: str = ""  # "Before a release", over the list that it is in
    warning: str = ""  # "Never", "❌ Wrong": without it the sentence would say the opposite


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str  # plain, and without its label; a code fence is as written
    span: tuple[int, int]  # in the note's `full_text`
    place: Place
    setting: Setting
    block: int
    field: int  # goes up with each label
    is_bold: bool = False
    is_dated: bool = False
    joint: str = ""  # such as "; ", where it is the later part of a sentence too long to fit
    follows_a_ban: bool = False  # its item has named the banned deed, so it may be the remedy


def sentences_of(note: Note) -> list[Sentence]:
    """The note's sentences in order, after any summary that its source records apart."""
    reader = _Reader(note)
    text = note.full_text[:_LONGEST_NOTE]
    if (summary := plain(note.hints.summary)) and summary not in single_spaced(text):
        reader.paragraph(summary, None, Place.DESCRIPTION, Setting())
    skipped = 0
    if note.title and not (note.volatile and not note.ref and _runs_on(note.title, note.text)):
        skipped = note.title.count("\n") + 1
        reader.title(note.title)
    source = text.split("\n")
    offsets = list(accumulate((len(line) + 1 for line in source), initial=0))
    why = reader.labelled("Why", Role.REASON, Setting()) if note.hints.text_is_reason else None
    reader.blocks(_blocks_of(source, skipped), offsets, why)
    if not reader.sentences and any(map(str.isalnum, text)):  # "Fix it" is all label
        return [Sentence(one_line(plain(text)), (0, len(text)), Place.PARAGRAPH, Setting(), 0, 0)]
    sentences = reader.sentences[:_MOST_SENTENCES]
    if all(each.setting.role is Role.METADATA for each in sentences):  # "Priority 2 — keep it"
        return [replace(each, setting=Setting(warning=each.setting.warning)) for each in sentences]
    return sentences


def _runs_on(title: str, text: str) -> bool:
    """Whether the title is only the first line of a wrapped paragraph, as a harvest cuts it."""
    is_open = len(title) >= 60 and not title.rstrip("*").endswith((".", "!", "?", ":", "。"))
    return is_open and (text.lstrip()[:1].islower() or title.endswith((",", " the", " a", " of")))


def _blocks_of(source: list[str], skipped: int) -> list[Block]:
    whole = [Block(Kind.PARAGRAPH, source, skipped, len(source))] if source[skipped:] else []
    if len(source) - skipped < 2 and not "".join(source[skipped:]).startswith("|"):
        return whole  # most notes, and no parser need be loaded for them
    try:
        return parse_blocks("\n" * skipped + "\n".join(source[skipped:]))
    except UnreadableError:
        return whole


class _Reader:
    def __init__(self, note: Note) -> None:
        self.sentences: list[Sentence] = []
        self._text = note.full_text
        self._columns = _cells(note.table_header)
        self._block = self._field = 0
        warnings = (plain(heading) for heading in note.headings[::-1] if warning_over(heading))
        self._top = Setting(warning=next(warnings, ""))

    def title(self, title: str) -> None:
        if warning_over(title) and title != self._text:
            self._top = Setting(warning=plain(title))
        else:
            self.paragraph(title, 0, Place.TITLE, self._top)

    def blocks(
        self,
        blocks: Sequence[Block],
        offsets: list[int],
        item: Setting | None = None,
        place: Place = Place.PARAGRAPH,
    ) -> None:
        """Add their sentences. A label reaches to the next one; an item's only to its children."""
        section = setting = item or self._top
        outline: list[tuple[int, Setting]] = [(0, section)]
        for previous, block, following in zip(
            [None, *blocks], blocks, [*blocks[1:], None], strict=False
        ):
            start, end = offsets[block.start], offsets[block.end] - 1
            text = self._text[start:end]
            if block.kind is Kind.HEADING:
                outline = [each for each in outline if each[0] < block.level]
                section = setting = self._heading(
                    block.title, start + text.find(block.title), outline[-1][1]
                )
                outline.append((block.level, section))
            elif block.kind is Kind.ITEM:
                is_step = text.lstrip()[:1].isdigit()
                self.blocks(block.children, offsets, setting, Place.STEP if is_step else Place.ITEM)
            elif block.kind is Kind.ROW:
                self._row(
                    text,
                    start,
                    setting,
                    is_header=bool(following and is_table_divider(following.text)),
                )
            elif block.kind is Kind.CODE:
                self._block += 1
                self.sentences.append(
                    Sentence(
                        block.text, (start, end), Place.CODE, setting, self._block, self._field
                    )
                )
            elif block.kind in (Kind.PARAGRAPH, Kind.QUOTE):
                # A line of metadata, or a warning over a list, is over when prose comes again.
                is_over = setting.role is Role.METADATA or setting.warning != section.warning
                # "Staging only:" lasts until another list gets a lead-in of its own.
                is_anew = previous and previous.kind is Kind.ITEM and text.rstrip("*")[-1:] == ":"
                lasts = is_only_a_limit(setting.lead_in) and not is_anew
                lead_in = setting.lead_in if lasts else section.lead_in
                setting = section if is_over else replace(setting, lead_in=lead_in)
                if following and following.kind is Kind.ITEM and bans_a_list(text):
                    text = f"{text.rstrip('.!:')}:"
                setting = self.paragraph(text, start, place, setting)

    def paragraph(self, text: str, offset: int | None, place: Place, setting: Setting) -> Setting:
        """Add its sentences, and return the setting of a list that follows it."""
        self._block += 1
        outer, said, banned_under = setting, "", None
        for start, end, joint in _spans(text):
            written = one_line(plain(text[start:end]))
            # After a sentence, "Don't." answers that one, and is no label for the next.
            is_an_answer = said and written.endswith(".") and role_of(written) in WARNINGS
            said, label, role, is_dated = Stripped(written) if is_an_answer else stripped(written)
            if role:
                setting = self.labelled(label, role, outer)
            elif _is_over(setting, text[:start], written):
                setting = outer
            if any(map(str.isalpha, said)):
                span = (0, 0) if offset is None else (offset + start, offset + end)
                is_bold = bool(_BOLD.match(text, start))
                self.sentences.append(
                    Sentence(
                        _unquoted(said),
                        span,
                        place,
                        setting,
                        self._block,
                        self._field,
                        is_bold,
                        is_dated,
                        joint,
                        follows_a_ban=setting is banned_under,
                    )
                )
                is_banned = warning_over(setting.warning) is Role.BAN
                if is_banned and (
                    opens_with_a_verb(said) or opens_with_a_deed(said) or is_foreign(said)
                ):
                    banned_under = setting
        if setting.role is Role.METADATA and place not in HEADINGS and _LAST_VALUE.search(text):
            return outer  # the label has its value, so a list below it is the note's
        is_title = _BOLD.fullmatch(text.strip()) and not said.endswith(".")
        if not (said.endswith((":", "：")) or is_title):
            return setting
        lead_in = said.rstrip(":：")
        return (
            replace(setting, warning=lead_in)
            if warning_over(lead_in)
            else replace(setting, lead_in=lead_in)
        )

    def _heading(self, title: str, offset: int, outer: Setting) -> Setting:
        setting = self.paragraph(title, offset, Place.HEADING, outer)
        return replace(setting, warning=plain(title)) if warning_over(title) else setting

    def labelled(self, label: str, role: Role, outer: Setting) -> Setting:
        self._field += 1
        if role in WARNINGS:
            return Setting(label, role, warning=label)
        # "Mistakes" above a note does not reverse what its own "Rule:" says.
        is_advice = role in (Role.RULE, Role.FIX, Role.LESSON)
        is_disowned = warning_over(outer.warning) is Role.WRONG and outer == self._top
        return Setting(
            label, role, warning="" if is_advice and not is_disowned else self._top.warning
        )

    def _row(self, row: str, offset: int, setting: Setting, *, is_header: bool) -> None:
        if is_header:
            self._columns = _cells(row)
        if is_header or is_table_divider(row):
            return
        for number, (start, end) in enumerate(_cell_spans(row)):
            column = self._columns[number] if number < len(self._columns) else ""
            role = role_of(column)
            own = self.labelled(column, role, setting) if role else replace(setting, label=column)
            if warning_over(column) and gives_rule(plain(row[start:end].strip())):
                own = replace(own, warning=column)
            self.paragraph(row[start:end], offset + start, Place.CELL, own)


def _is_over(setting: Setting, before: str, sentence: str) -> bool:
    """Whether a label ends before the sentence: metadata with its line, and a ❌ at a ✅."""
    if setting.role is Role.METADATA:
        return "\n" in before
    return setting.label == "❌" and sentence.startswith(("✅", "✔", "✓"))


def _spans(paragraph: str) -> Iterator[tuple[int, int, str]]:
    """Each sentence's start, end and joint. One too long for a summary is split at its seams."""
    mark = LINE_MARK.match(paragraph)
    shielded = shield(paragraph)
    labels = (found.start() for found in _INLINE_LABEL.finditer(shielded) if role_of(found[1]))
    lines = (
        line for line in _LABELLED_LINE.finditer(shielded) if role_of(line[1]) is Role.METADATA
    )
    facts = (line.end() for line in (*lines, *_TITLE_LINE.finditer(shielded)))  # without a stop
    ends = (*_bars(shielded), *facts, *sentence_ends(paragraph))
    marked = _MARKED_LINE.finditer(shielded) if _MARKED_LINE.match(shielded) else ()
    marks = (line.start() for line in marked)
    cuts = sorted({mark.end() if mark else 0, *labels, *marks, *ends, len(shielded)})
    for start, end in pairwise(cuts):
        seams = list(_SEAM.finditer(shielded, start, end)) if end - start > SUMMARY_LIMIT else []
        if seams and len(stripped(plain(paragraph[start:end])).text) <= SUMMARY_LIMIT:
            seams = []
        if sum(seam[0].strip() in "—–" for seam in seams) == 2:  # a pair of dashes holds an aside
            seams = [seam for seam in seams if seam[0].strip() not in "—–"]
        joint = ""
        for seam in seams:
            yield start, seam.start(), joint
            start, joint = seam.end(), f" {seam[0].strip()} " if seam[0][0].isspace() else "; "
        yield start, start + len(paragraph[start:end].rstrip(" \t\n\xa0|")), joint


def _bars(shielded: str) -> list[int]:
    """Where each cell ends in a row without outer bars. "Run make | tee log" is one sentence."""
    bars = list(re.finditer(r"\s\|\s(?=(\w*+))", shielded))
    is_prose = bars and gives_rule(plain(shielded[: bars[0].start()]))
    goes_on = (bar[1].islower() and bar[1] != "no" and not role_of(bar[1]) for bar in bars)
    return [] if is_prose and all(goes_on) else [bar.end() for bar in bars]


def _unquoted(text: str) -> str:
    """The sentence without a YAML string's quotes, or a star left from longer italics."""
    text = _LONE_STAR.sub("", text)
    return text[1:-1] if text[0] == text[-1] == '"' and text.count('"') == 2 else text


def _cell_spans(row: str) -> list[tuple[int, int]]:
    bars = [bar.start() for bar in re.finditer(r"(?<!\\)\||$", shield(row.rstrip()))]
    return [(start + 1, end) for start, end in pairwise(bars) if end > start + 1]


def _cells(row: str) -> list[str]:
    return [plain(row[start:end]) for start, end in _cell_spans(row)]
