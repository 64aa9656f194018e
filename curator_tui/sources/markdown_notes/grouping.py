"""Cutting a run of blocks that has no heading of its own into notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from curator_tui.sources.markdown_notes import templates, wording
from curator_tui.sources.markdown_notes.outline import Cut, Fields
from curator_tui.text.markdown_blocks import Block, Kind, is_table_divider

_WHOLE_SENTENCE = re.compile(r"[A-Z].*[.!]")
_BOLD_OPENING = re.compile(r"\W{0,3}\*\*")
_LONGEST_BLURB = 200


def opens_in_bold(block: Block) -> bool:
    return bool(_BOLD_OPENING.match(block.text))


def leads_in(block: Block) -> bool:
    return block.kind is Kind.PARAGRAPH and block.text.rstrip("*_").endswith((":", "："))


@dataclass
class _Group:
    """A note in the making."""

    blocks: list[Block] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    owns_list: bool = False  # its last paragraph announces the items that follow

    def takes(self, block: Block, label: str) -> bool:
        first, last = self.blocks[0], self.blocks[-1]
        if Kind.ROW in (block.kind, first.kind):
            return self.owns_list
        if block.kind is Kind.CODE or leads_in(last):
            return True
        if block.kind is Kind.ITEM and self.owns_list:
            return True
        is_titled = first.kind is Kind.PARAGRAPH and opens_in_bold(first)
        if label:
            may_follow = self.labels or is_titled or wording.continues_a_note(label)
            return label not in self.labels and bool(may_follow)
        if block.kind is Kind.ITEM or opens_in_bold(block) or wording.opens_with_date(block.text):
            return False
        return is_titled or last.kind is Kind.CODE or block.start == last.end

    def add(self, block: Block, label: str) -> None:
        self.blocks.append(block)
        self.labels.update(filter(None, [label]))
        if block.kind is Kind.PARAGRAPH:
            self.owns_list = leads_in(block) or opens_in_bold(block)


def cut_run(blocks: Sequence[Block], fields: Fields) -> Iterator[Cut]:
    """One note for each item, row or paragraph, with the fields and code that continue it."""
    columns = ""
    for group in _groups(blocks, fields):
        first = group[0]
        if first.kind is Kind.ROW:
            if first.end < len(first.source) and is_table_divider(first.source[first.end]):
                columns = " ".join(first.text.split())[:_LONGEST_BLURB]
            elif not is_table_divider(first.text):
                yield Cut(group, first.line, columns=columns)
        elif len(group) == 1 and _only_gathers(first):
            yield from cut_run(first.children[1:], fields)
        elif len(group) == 1 and first.kind is Kind.PARAGRAPH:
            yield from (Cut([line], line.line) for line in _entries_by_line(first))
        elif first.kind is not Kind.CODE:
            yield Cut(group, first.line)


def _groups(blocks: Sequence[Block], fields: Fields) -> Iterator[list[Block]]:
    group = _Group()
    for block in blocks:
        if block.kind is Kind.MARKUP:
            if group.blocks and block.start == group.blocks[-1].end:
                group.blocks.append(block)
            continue
        label = fields.of(block)
        if group.blocks and (block.kind is Kind.BREAK or not group.takes(block, label)):
            yield group.blocks
            group = _Group()
        if block.kind is not Kind.BREAK:
            group.add(block, label)
    if group.blocks:
        yield group.blocks


def _only_gathers(item: Block) -> bool:
    """Whether an item is just a date or a word such as "Learnings", over a list of notes."""
    if len(item.children) < 2 or item.children[1].kind is not Kind.ITEM:
        return False
    own = item.children[0]
    words = replace(item, end=own.end).text
    if own.kind is not Kind.PARAGRAPH or wording.forbids(words):
        return False
    return wording.names_a_collection(words) or wording.is_learnings(wording.plain(words))


def _entries_by_line(paragraph: Block) -> list[Block]:
    """To Markdown, a log with one entry on each line is a single paragraph."""
    numbers = range(paragraph.start, paragraph.end)
    lines = [replace(paragraph, start=number, end=number + 1) for number in numbers]
    is_dated = all(wording.opens_with_date(line.text) for line in lines)
    is_listed = len(lines) > 2 and all(
        _WHOLE_SENTENCE.fullmatch(line.text) and not wording.label_of(line) for line in lines
    )
    return lines if is_dated or is_listed else [paragraph]


def without_introduction(blocks: Sequence[Block], fields: Fields, *, has_more: bool) -> list[Block]:
    """The top of a file, less what introduces it. `has_more`: sections follow."""
    blocks = _below_preface(blocks, fields)
    groups = list(_groups(blocks, fields))
    has_list = any(group[0].kind in (Kind.ITEM, Kind.ROW) for group in groups)
    for group in groups:
        first = group[0]
        if _is_plainly_a_note(group, fields):
            return [block for block in blocks if block.start >= first.start]
        if _announces_notes(group, has_more=has_more):
            return [block for block in blocks if block.start > first.start]
        if not (templates.is_about_the_file(group) or ((has_more or has_list) and is_blurb(group))):
            return [block for block in blocks if block.start >= first.start]
    return []


def _below_preface(blocks: Sequence[Block], fields: Fields) -> Sequence[Block]:
    """Text that is mostly about the file and ends in a break is a preface, all of it."""
    end = next((index for index, block in enumerate(blocks) if block.kind is Kind.BREAK), 0)
    groups = list(_groups(blocks[:end], fields))
    if any(_is_plainly_a_note(group, fields) for group in groups):
        return blocks
    is_preface = 2 * sum(map(templates.is_about_the_file, groups)) > len(groups)
    return blocks[end:] if is_preface else blocks


def is_blurb(blocks: Sequence[Block]) -> bool:
    """Whether text that stands before some notes only says what they are about."""
    if len(blocks) != 1 or blocks[0].kind not in (Kind.PARAGRAPH, Kind.QUOTE):
        return False
    is_plain = not (opens_in_bold(blocks[0]) or wording.states_a_rule(blocks[0]))
    return (is_plain and len(blocks[0].text) <= _LONGEST_BLURB) or templates.is_about_the_file(
        blocks
    )


def _is_plainly_a_note(group: list[Block], fields: Fields) -> bool:
    return (
        group[0].kind in (Kind.ITEM, Kind.ROW)
        or wording.opens_with_date(group[0].text)
        or sum(bool(fields.of(block)) for block in group) > 1
    )


def _announces_notes(group: list[Block], *, has_more: bool) -> bool:
    """Whether a line such as "Lessons so far:" leads into notes, not into more instructions."""
    first, *items = group
    if has_more or not items or any(block.kind is not Kind.ITEM for block in items):
        return False
    return wording.names_a_collection(first.text) and not templates.is_about_the_file(items)
