"""Cutting a file's blocks into notes, from the top down.

Each block either continues the note before it or starts one, judged by itself and what came
earlier. So every block ends up in a cut, and appending a note to a file changes no other.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from operator import attrgetter

from curator_tui.sources.markdown_notes import headings
from curator_tui.sources.markdown_notes.headings import Heads, field_of, heads, label_of, leads_in
from curator_tui.text.labels import FIRM_RULE, WARNINGS, Role, warning_in
from curator_tui.text.markdown_blocks import (
    BOLD_LEVEL,
    Block,
    Kind,
    heads_a_table,
    is_table_divider,
)

_TITLE_LINE = re.compile(r"\*\*([^*\n]*[^*\n.!:])\*\*|【([^】\n]++)】")
_BARE_LABEL = re.compile(r"\*\*[^*():]++(?::\*\*|\*\*:)")
_SUMMARY = re.compile(r"(?:<details[ \w]*+> *)?<summary>(.+)</summary>")
_TAG = re.compile(r"</?(?:b|strong|i|em|code)>")
_LINE_MARK = re.compile(r"[–✅📌] |\([0-9]++\) |\*\*[0-9]++\.\*\* |Lesson [0-9]++: ")
_PROCEDURE = re.compile(r"(?i)^\W*+(?:how to|\w+ing (?:the|an?)) |\b(?:steps|procedure)\b")
# Lessons are numbered too, but open in bold or lay down a rule.
_FIRST_STEP = re.compile(r"(?i)1[.)] (?!\*\*|.*\b(?:never|always|must)\b)")
_KINDS_OF_NOTE = ("decision", "convention", "lesson", "gotcha", "tip")
_OVER_ONE_LIST = BOLD_LEVEL + 2  # the level of a heading that ends with its list
_LOOK_AHEAD = 200  # in blocks
_LONGEST_PART_NAME = 5  # in words
_OPENS_A_NOTE = (Role.PROBLEM, Role.MISTAKE, Role.CONTEXT, Role.SUMMARY)
_EXPLAINS = (*_OPENS_A_NOTE, Role.REASON, Role.FIX)
_ANSWERS = (Role.RULE, Role.REASON, Role.FIX)  # to a problem
_STANDS_ALONE = (Role.RULE, Role.LESSON, Role.REMARK, *WARNINGS)  # after a plain item of its list
_COMPLETES = re.compile(  # "Do instead: …", "Warning: only for reads", "Rule: make it idempotent"
    r"(?i)\W*+(?:(?:do )?instead|how to|"
    r"[^:]++:\W*+(?:only|except|unless|(?:\w+ )?(?:it|this))\b)"
)
_OPENS_A_FILE = (Role.PROBLEM, *_ANSWERS)
_TELLS_A_LESSON = (Role.PROBLEM, Role.RULE, Role.REASON)


@dataclass
class Cut:
    """The blocks of one note, or of text that is none."""

    above: tuple[str, ...]  # the headings that it stands under
    heading: Block | None = None
    blocks: list[Block] = field(default_factory=list)
    columns: str = ""  # the header of the table that it is a row of
    is_top: bool = False  # no heading but the file's title stands above it
    is_log: bool = False  # it tells what was done, and what was learnt is listed after it
    is_section: bool = False  # it takes further paragraphs, which a list's item does not
    field_level: int = 0  # that of the headings of its fields, once it has one
    labels: list[str] = field(default_factory=list)
    owns_list: bool = False

    @property
    def line(self) -> int:
        return (self.heading or self.blocks[0]).line


def cut(blocks: Sequence[Block], *, is_one_topic: bool = False) -> list[Cut]:
    """Group blocks into notes. With `is_one_topic`, only a plain sign starts another note."""
    cutter = _Cutter(is_one_topic)
    for number, block in enumerate(blocks):
        cutter.take(block, blocks[number + 1 : number + _LOOK_AHEAD])
    cutter.close()
    parts = (part for each in cutter.cuts for part in _footer_apart(each))
    return sorted(parts, key=attrgetter("line"))  # a bare heading is cut after a comment below it


def _footer_apart(note: Cut) -> list[Cut]:
    """Split off a closing comment, such as "<!-- add notes above -->"."""
    if len(note.blocks) < 2:
        return [note]
    *own, last = note.blocks
    if last.kind is Kind.MARKUP and last.text.startswith("<!--") and last.start > own[-1].end:
        return [replace(note, blocks=own), Cut(note.above, blocks=[last])]
    return [note]


class _Cutter:
    def __init__(self, is_one_topic: bool) -> None:
        self.cuts: list[Cut] = []
        self._is_one_topic = is_one_topic
        self._path: list[Block] = []  # the headings above
        self._is_bare = False  # nothing stands under the last of them yet
        self._open: Cut | None = None
        self._columns = ""

    def take(self, block: Block, later: Sequence[Block]) -> None:
        is_under_a_label = self._path and self._path[-1].level == _OVER_ONE_LIST
        if is_under_a_label and not _stays_in_its_list(block, self._open):
            self._path, self._open = self._path[:-1], None if leads_in(block) else self._open
        note = self._open
        if block.kind is Kind.HEADING:
            self._take_heading(block, later)
        elif block.text == "</details>" and self._path and _SUMMARY.match(self._path[-1].text):
            self.close()
            self._path, self._is_bare = self._path[:-1], False
        elif block.kind is Kind.BREAK:
            goes_on = note and note.is_section and later and (later[0].level or field_of(later[0]))
            self._open = note if goes_on else None
        elif self._ends_log(block):
            self._take_list_under(block)
        elif note and _continues(note, block, later):
            _add(note, block)
        elif (heading := _informal_heading(block)) and not self._awaits_text():
            self._take_heading(heading, later)
        elif block.kind is Kind.MARKUP:
            self.cuts.append(Cut(self._titles(), blocks=[block]))
        else:
            self._take_content(block, later)

    def close(self, level: int = 0) -> None:
        """End the open note. A heading that makes a claim and has no text is a note by itself."""
        is_a_sentence = self._is_bare and headings.is_a_sentence(self._path[-1].title)
        if (is_a_sentence or self._awaits_text()) and self._path[-1].level >= level:
            self._start(self._path[-1])
        self._open = None

    def _awaits_text(self) -> bool:
        """Whether the last heading is a note's title, with nothing under it yet."""
        return self._is_bare and heads(self._path[-1].title) in (Heads.CLAIM, Heads.ENTRY)

    def _is_top(self) -> bool:
        return all(each.level == 1 for each in self._path)

    def _titles(self, heading: Block | None = None) -> tuple[str, ...]:
        return tuple(each.title for each in self._path if each is not heading)

    def _start(self, heading: Block | None = None, *, is_section: bool = False) -> Cut:
        self._open = Cut(self._titles(heading), heading, is_section=is_section or bool(heading))
        self._open.is_top = self._is_top()
        self._is_bare = False
        self.cuts.append(self._open)
        return self._open

    def _take_heading(self, block: Block, later: Sequence[Block]) -> None:
        kind, note = heads(block.title), self._open
        if note and self._takes_part(note, block, kind) and not self._ends_log(block):
            _add(note, block)
            return
        parent = self._path[-1] if self._is_bare and self._path[-1].level < block.level else None
        is_titled = parent is not None and heads(parent.title) is not Heads.COLLECTION
        role = field_of(block) if kind is Heads.FIELD else None
        is_first_field = role and is_titled and (not self._is_top() or role in _OPENS_A_FILE)
        if is_first_field or (role is Role.PROBLEM and not _lists_rules(later)):
            _add(self._start(parent if is_titled else None, is_section=True), block)
            return
        self.close(block.level)
        self._path = [*(each for each in self._path if each.level < block.level), block]
        self._is_bare = True

    def _takes_part(self, note: Cut, heading: Block, kind: Heads) -> bool:
        """Whether it goes on with the note. A story under the file's title ends at "Takeaways"."""
        is_under_title = note.heading and note.heading.level == 1 and not self._is_one_topic
        ends_story = is_under_title and kind is Heads.COLLECTION and heading.level == 2
        return note.is_section and not ends_story and _is_part(note, heading, kind)

    def _ends_log(self, block: Block) -> bool:
        """Whether the block starts the learnings that end a task's log.

        If the open note is such a log, this marks it as one.
        """
        if not headings.lists_learnings(block):
            return False
        note = self._open
        is_nested = block.kind is Kind.ITEM and len(block.children) > 1
        if note is None:
            return is_nested
        if not note.is_section:
            note.is_log = is_nested and _tells_of_work(note)
            return is_nested
        has_list = block.kind is Kind.HEADING or leads_in(block) or len(block.children) > 1
        note.is_log = has_list and _tells_of_work(note)
        return note.is_log

    def _take_list_under(self, label: Block) -> None:
        """Take a line such as "Learnings:" as the heading of the list of notes below it."""
        outer = self._path
        self._path = [*outer, label.as_heading(_own_text(label))]
        self._open, self._is_bare = None, False
        for number, child in enumerate(label.children[1:], 2):
            self.take(child, label.children[number:])
        if label.children:
            self.close()
            self._path, self._is_bare = outer, False

    def _take_content(self, block: Block, later: Sequence[Block]) -> None:
        heading = self._path[-1] if self._is_bare else None
        if heads_a_table(block, later[0] if later else None):
            self._columns, self._open = " ".join(block.text.split())[:200], None
        elif block.kind is Kind.ROW and is_table_divider(block.text):
            pass
        elif heading and self._heads_one_note(heading, block, later):
            _add(self._start(heading), block)
        elif _is_do_or_dont(block, later):
            self._path.append(block.as_heading(block.text.strip("*:"), _OVER_ONE_LIST))
            self._open, self._is_bare = None, False
        elif _only_labels_a_list(block, later):
            self._take_list_under(block)
        elif block.kind is Kind.PARAGRAPH and not self._is_one_topic:
            for part in _entries_by_line(block):
                _add(self._start(), part)
        else:
            is_prose = block.kind is not Kind.ITEM and block.kind is not Kind.ROW
            note = self._start(is_section=is_prose and self._is_one_topic)
            note.columns = self._columns if block.kind is Kind.ROW else ""
            _add(note, block)

    def _heads_one_note(self, heading: Block, first: Block, later: Sequence[Block]) -> bool:
        kind, is_listed = heads(heading.title), first.kind in (Kind.ITEM, Kind.ROW)
        if kind is Heads.COLLECTION or field_of(heading) in WARNINGS:
            return False
        if kind is Heads.TOPIC and not self._is_one_topic and _are_dos_and_donts(first, later):
            return False
        is_files_title = heading.level == 1 and not any(each.heading for each in self.cuts)
        if is_files_title and not self._is_one_topic:
            return kind is Heads.CLAIM and not is_listed
        if is_listed and not field_of(first):
            if _FIRST_STEP.match(first.source[first.start]) and _PROCEDURE.search(heading.title):
                return True
            if kind is not Heads.ENTRY:
                return _says_something(heading.title)
            is_numbered = not headings.DATE.search(heading.title)
            is_labelled = label_of(first) or first.text.startswith("**")
            return is_numbered or not (is_labelled or headings.states_a_rule(first))
        return kind in (Heads.CLAIM, Heads.FIELD) or not headings.has_own_title(first)


def _stays_in_its_list(block: Block, item: Cut | None) -> bool:
    """Whether it is an item, or belongs to one: a quote does if it follows it directly."""
    is_attached = block.kind is Kind.QUOTE and item and block.start == item.blocks[-1].end
    is_a_remark = bool(is_attached) and block.text.rstrip("*_").endswith((".", "!"))
    return is_a_remark or block.kind in (Kind.ITEM, Kind.CODE, Kind.MARKUP)


def _informal_heading(block: Block) -> Block | None:
    """A line in bold or in 【】, or a `<summary>`, as the heading that it stands for."""
    text = block.text if block.kind is Kind.PARAGRAPH else ""
    if summary := _SUMMARY.fullmatch(text):
        return block.as_heading(_TAG.sub("", summary[1]), BOLD_LEVEL + 1)
    return block.as_heading(line[1] or line[2]) if (line := _TITLE_LINE.fullmatch(text)) else None


def _own_text(block: Block) -> str:
    """A block's text, without anything nested below an item's first paragraph."""
    return replace(block, end=block.children[0].end).text if block.children else block.text


def _add(note: Cut, block: Block) -> None:
    if field_of(block):
        note.labels.append(label_of(block))
        note.field_level = note.field_level or block.level
    if block.kind is Kind.ITEM and not note.blocks:
        is_plain = not field_of(block)
        note.owns_list = note.is_section and (is_plain or _explains_its_heading(note, block))
    elif block.kind in (Kind.PARAGRAPH, Kind.HEADING):
        is_bold = block.text.startswith("**") and block.text.endswith("**")
        opens_in_a_topic_file = not note.heading and block.text.count("**") == 2
        is_title = is_bold and (not note.is_section or opens_in_a_topic_file)
        is_data = note.is_section and label_of(block) and field_of(block) in (None, Role.METADATA)
        note.owns_list = bool(block.kind is Kind.HEADING or leads_in(block) or is_title or is_data)
    note.blocks.append(block)


def _is_part(note: Cut, heading: Block, kind: Heads) -> bool:
    """Whether a heading opens a part of the note, and not the next note."""
    level = note.heading.level if note.heading else (note.field_level or BOLD_LEVEL) - 1
    if note.field_level and heading.level > note.field_level:
        return True
    if kind is Heads.ENTRY or label_of(heading) in note.labels[:1]:
        return False
    if kind is Heads.FIELD and field_of(heading) in _ANSWERS:
        return heading.level >= level or not note.heading
    is_a_title = kind is not Heads.FIELD and len(heading.title.split()) > _LONGEST_PART_NAME
    if heading.level <= level or (is_a_title and not note.field_level):
        return False
    has_one_subject = level > 1 and _has_one_subject(note)
    is_field = kind is Heads.FIELD and (level > 1 or field_of(heading) is Role.PROBLEM)
    return bool(note.field_level or is_field or (has_one_subject and kind is not Heads.CLAIM))


def _continues(note: Cut, block: Block, later: Sequence[Block]) -> bool:
    first, last = note.blocks[0], note.blocks[-1]
    if block.kind is Kind.MARKUP:
        return note.is_section or block.start == last.end
    if Kind.ROW in (first.kind, block.kind):
        return note.is_section or note.owns_list
    if label_of(block) in ("a", "answer") and last.text.rstrip("*").endswith("?"):
        return True
    if role := field_of(block):
        return _takes_field(note, block, role)
    if note.heading and note.heading.level == BOLD_LEVEL and _informal_heading(block):
        heads_nothing = not later or later[0].level or _informal_heading(later[0])
        return bool(heads_nothing) and heads(block.text) is Heads.TOPIC
    if headings.has_own_title(block) and not _has_one_subject(note):
        return _takes_titled(note, block, later)
    if block.kind is Kind.ITEM:
        is_field = bool(label_of(block) and field_of(first))
        return note.owns_list or (note.is_section and (is_field or _field_follows(later)))
    if note.is_section or leads_in(last) or block.kind is Kind.CODE:
        return True
    if block.text.startswith("**") or headings.opens_with_date(block.text):
        return False
    return _opens_in_bold(note) or last.kind is Kind.CODE or block.start == last.end


def _has_one_subject(note: Cut) -> bool:
    """Whether its headings show that all of it is about one thing."""
    return bool(note.field_level or (note.heading and heads(note.heading.title) is not Heads.TOPIC))


def _says_something(title: str) -> bool:
    """Whether a heading makes a point, so that the list below it is about that one point."""
    return heads(title) is Heads.CLAIM or headings.is_a_sentence(title)


def _explains_its_heading(note: Cut, item: Block) -> bool:
    """Whether it is the "Symptom:" or "Why:" of its heading's point, as the next items will be."""
    has_a_point = note.heading is not None and _says_something(note.heading.title)
    return has_a_point and field_of(item) in _EXPLAINS and not _is_dated(note)


def _tells_of_work(note: Cut) -> bool:
    """Whether it is a dated entry or a task, with no field of a lesson."""
    title = note.heading.title if note.heading else "".join(note.above[-1:])
    is_lesson = any(field_of(each) in _TELLS_A_LESSON for each in note.blocks)
    return not is_lesson and (_is_dated(note) or headings.is_a_task(title, note.blocks))


def _is_dated(note: Cut) -> bool:
    return bool(note.heading and headings.DATE.search(note.heading.title))


def _opens_in_bold(note: Cut) -> bool:
    return note.blocks[0].kind is Kind.PARAGRAPH and note.blocks[0].text.startswith("**")


def _takes_titled(note: Cut, block: Block, later: Sequence[Block]) -> bool:
    """Whether a block with a bold title continues the note, which awaits its list or fields."""
    last = note.blocks[-1]
    if block.kind is Kind.ITEM:
        return note.owns_list and bool(field_of(last) or last.kind is Kind.ITEM)
    awaits_fields = note.is_section and not note.labels and _field_follows(later)
    ends_its_code = bool(note.labels) and last.kind is Kind.CODE and block.start == last.end
    return leads_in(last) or awaits_fields or ends_its_code


def _takes_field(note: Cut, block: Block, role: Role) -> bool:
    """Whether the field continues the note. One that it opened with starts the next note."""
    label, first = label_of(block), note.blocks[0]
    if note.is_section:
        comes_again = label == label_of(first) and block.kind is first.kind
        return not comes_again or (_has_one_subject(note) and not _is_dated(note))
    if block.kind is Kind.ITEM and note.owns_list:
        return True
    is_plain = not note.labels and not first.text.startswith("**")
    are_kinds = label in _KINDS_OF_NOTE and label_of(first) in (*_KINDS_OF_NOTE, "note")
    is_sibling = (is_plain or are_kinds) and block.kind is first.kind is Kind.ITEM
    if is_sibling and role in _STANDS_ALONE and not _COMPLETES.match(block.text):
        return False
    is_after_a_list = leads_in(first) or (is_plain and first.kind is Kind.ITEM)
    if role is Role.BAN and leads_in(block) and is_after_a_list:  # "Never:" has a list of its own
        return False
    if {label, label_of(first)} == {"do", "don t"} and block.kind is Kind.ITEM:
        return False
    if role is field_of(first) is Role.LESSON:  # "Pattern", then "Gotcha": two things learnt
        return False
    opens = role in _OPENS_A_NOTE or label == "date" or label.startswith("key ")
    return label not in note.labels and bool(note.labels or _opens_in_bold(note) or not opens)


def _field_follows(later: Sequence[Block]) -> bool:
    """Whether a field such as "Why" comes before the next note, and so takes in what is between."""
    section = takewhile(
        lambda each: each.kind is not Kind.HEADING or heads(each.title) is Heads.FIELD, later
    )
    return any(field_of(each) for each in section if each.kind is not Kind.ITEM)


def _lists_rules(later: Sequence[Block]) -> bool:
    """Whether rules stand under "What went wrong", and no cause or fix makes a story of them."""
    opens_with_one = any(e.kind is Kind.ITEM and FIRM_RULE.match(e.text) for e in later[:1])
    return opens_with_one and not _field_follows(later)


def _only_labels_a_list(block: Block, later: Sequence[Block]) -> bool:
    """Whether a line is just a date or a word such as "Rules:", over a list of notes."""
    if block.kind is Kind.ITEM:
        has_list = [each.kind for each in block.children[:2]] == [Kind.PARAGRAPH, Kind.ITEM]
    else:
        has_list = leads_in(block) and bool(later) and later[0].kind is Kind.ITEM
    words = _own_text(block)
    is_a_label = heads(words) is Heads.COLLECTION and warning_in(words) is not Role.WRONG
    return has_list and is_a_label and not headings.forbids(words)


def _is_do_or_dont(block: Block, later: Sequence[Block]) -> bool:
    """Whether it is "**Do:**" or "**Avoid:**" over bullets. Numbers may be steps of one deed."""
    has_bullets = any(e.kind is Kind.ITEM and not e.source[e.start][0].isdigit() for e in later[:1])
    is_a_label = label_of(block) in ("do", "always") or field_of(block) is Role.BAN
    return has_bullets and is_a_label and bool(_BARE_LABEL.fullmatch(block.text))


def _are_dos_and_donts(first: Block, later: Sequence[Block]) -> bool:
    """Whether a section holds nothing but such lists, with no "Why" to make one note of them."""
    if not _is_do_or_dont(first, later):
        return False
    section = takewhile(lambda pair: not pair[1].level, enumerate(later, 1))
    return all(_is_do_or_dont(e, later[n:]) for n, e in section if e.kind is Kind.PARAGRAPH)


def _entries_by_line(paragraph: Block) -> list[Block]:
    """Split a paragraph whose lines open with a date, a mark or "Lesson:", or are sentences."""
    lines = paragraph.lines()
    opens_entry = _LINE_MARK.match if _LINE_MARK.match(lines[0].text) else headings.opens_with_date
    is_listed = len(lines) > 2 and all(
        line.is_whole_sentence and not label_of(line) for line in lines[:3]
    )
    entries = lines[:1]
    for before, line in pairwise(lines):
        ends_entry = is_listed and before.text.endswith((".", "!")) and not field_of(line)
        is_marked = opens_entry(lines[0].text) and opens_entry(line.text)
        is_a_lesson = field_of(line) is Role.LESSON and label_of(line) == label_of(lines[0])
        if ends_entry or is_marked or (is_a_lesson and not _COMPLETES.match(line.text)):
            entries.append(line)
        else:
            entries[-1] = replace(entries[-1], end=line.end)
    return entries
