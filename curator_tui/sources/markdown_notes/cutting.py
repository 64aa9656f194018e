"""Deciding, heading by heading, whether a section is one note or holds several."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from curator_tui.sources.markdown_notes import templates, wording
from curator_tui.sources.markdown_notes.grouping import (
    cut_run,
    is_blurb,
    leads_in,
    opens_in_bold,
    without_introduction,
)
from curator_tui.sources.markdown_notes.logged import ENTRY_ID
from curator_tui.sources.markdown_notes.outline import Cut, Fields, Section, outline
from curator_tui.text.markdown_blocks import Block, Kind

_ALL_BOLD = re.compile(r"\*\*([^*\n]++)\*\*:?")
_LONGEST_STORY = 6  # blocks: a longer list under one heading is a list of notes
_BOLD_LEVEL = 7  # below every real heading


def cut(blocks: Sequence[Block]) -> list[Cut]:
    """The notes among a file's blocks, in order."""
    root = outline(blocks)
    cuts = _Cutter(Fields(root)).section(root)
    return [each for each in cuts if not templates.is_placeholder(each.title, each.blocks)]


class _Cutter:
    def __init__(self, fields: Fields) -> None:
        self._fields = fields

    def section(self, section: Section, *, among_notes: bool = False) -> Iterator[Cut]:
        if templates.is_guide(section.title, section.content):
            yield from self._appended_to_guide(section)
        elif learnings := self._logged_learnings(section):
            yield from cut_run(learnings, self._fields)
        elif self._is_one_note(section) or (among_notes and _may_be_one_note(section)):
            yield from self._whole(section, section.flattened())
        else:
            yield from self._own_blocks(section)
            yield from self._subsections(section.sections)

    def _subsections(self, sections: list[Section]) -> Iterator[Cut]:
        # A writer who gives most notes a heading each has probably done so for the rest.
        among_notes = 2 * sum(map(self._is_one_note, sections)) >= len(sections)
        for section in sections:
            yield from self.section(section, among_notes=among_notes)

    def _appended_to_guide(self, guide: Section) -> Iterator[Cut]:
        """Agents append to a file even where it ends in its own instructions."""
        dated = (block for block in guide.blocks if wording.opens_with_date(block.text))
        if first := next(dated, None):
            yield from cut_run(guide.blocks[guide.blocks.index(first) :], self._fields)
        yield from self._subsections([s for s in guide.sections if not self._fields.of(s.heading)])

    def _logged_learnings(self, section: Section) -> list[Block]:
        """What a task's log entry lists as learnt; the rest only says what was done."""
        is_task = wording.DATE.search(section.title) and not wording.names_one_note(section.title)
        if not is_task or not wording.plain(section.title) or len(section.sections) > 8:
            return []
        blocks = section.flattened()
        labels = [wording.label_of(block) for block in blocks]
        if any(map(wording.is_field, labels)):
            return []
        found: list[Block] = []
        for index in (index for index, label in enumerate(labels) if wording.is_learnings(label)):
            if blocks[index].kind is Kind.ITEM:
                found += blocks[index].children[1:]
            else:
                after = (blocks[each] for each in range(index + 1, len(blocks)))
                found += takewhile(lambda block: block.kind is Kind.ITEM, after)
        return found

    def _is_one_note(self, section: Section) -> bool:
        if section.heading is None:
            return False
        if section.sections:
            return self._has_parts(section)
        if ENTRY_ID.match(section.title):
            return True
        content = _said(section.content)
        is_claim = wording.names_one_note(section.title)
        if section.is_top:
            return is_claim and bool(content) and content[0].kind is not Kind.ITEM
        if not content or wording.names_a_collection(section.title):
            return is_claim and not section.content
        if is_claim or self._is_in_fields(content):
            return True
        return not _is_list_of_notes(section.title, content)

    def _has_parts(self, section: Section) -> bool:
        """Whether its subsections are "Problem", "Fix" and the like."""
        if any(ENTRY_ID.match(each.title) for each in section.sections):
            return False
        parts = [bool(self._fields.of(each.heading)) for each in section.sections]
        if section.is_top or wording.names_a_collection(section.title):
            return sum(parts) > max(1, 2 * len(parts) / 3)
        if ENTRY_ID.match(section.title) or parts[0] or 2 * sum(parts) >= len(parts):
            return True
        titles = [each.title for each in section.sections]
        has_entries = any(wording.names_one_note(t) or wording.DATE.search(t) for t in titles)
        return wording.names_one_note(section.title) and bool(section.content) and not has_entries

    def _is_in_fields(self, content: list[Block]) -> bool:
        labelled = [block for block in content if self._fields.of(block)]
        opens_with_one = len(labelled) > 1 and labelled[0] is content[0]
        in_prose = any(block.kind is Kind.PARAGRAPH for block in labelled)
        return opens_with_one or in_prose or 2 * len(labelled) >= len(content)

    def _whole(self, section: Section, blocks: list[Block]) -> Iterator[Cut]:
        """One note, or several where its first field comes round again: a heading was left out."""
        assert section.heading
        labels = [self._fields.of(block) for block in blocks]
        first = next((index for index, label in enumerate(labels) if label), 0)
        again = [
            index
            for index in range(first + 1, len(blocks))
            if labels[index] == labels[first] != "" and blocks[index].kind is blocks[first].kind
        ]
        is_certain = wording.names_one_note(section.title) or ENTRY_ID.match(section.title)
        starts = [0] if is_certain or first > 0 else [0, *again]
        title = "" if wording.names_a_collection(section.title) else section.title
        for start, end in zip(starts, [*starts[1:], len(blocks)], strict=True):
            line = blocks[start].line if start or not title else section.heading.line
            yield Cut(_trimmed(blocks[start:end]), line, title)

    def _own_blocks(self, section: Section) -> Iterator[Cut]:
        blocks = [block for block in section.blocks if not templates.is_caption(block)]
        content = _said(section.content)
        if section.is_top:
            blocks = without_introduction(blocks, self._fields, has_more=bool(section.sections))
        elif content and not self._fields.of(content[0]) and _has_blurb(section, content):
            blocks.remove(content[0])
        inner = outline([self._as_heading(block) for block in blocks])
        title = section.title if wording.forbids(section.title) else ""
        for each in cut_run(inner.blocks, self._fields):
            yield replace(each, title=title)
        yield from self._subsections([replace(each, is_top=False) for each in inner.sections])

    def _as_heading(self, block: Block) -> Block:
        """A line in bold from end to end is a heading to everyone but Markdown."""
        bold = _ALL_BOLD.fullmatch(block.text) if block.kind is Kind.PARAGRAPH else None
        if not bold or self._fields.of(block) or bold[1].endswith((".", "!")):
            return block
        return replace(block, kind=Kind.HEADING, level=_BOLD_LEVEL, title=bold[1].rstrip(":"))


def _said(blocks: list[Block]) -> list[Block]:
    return [
        block
        for block in blocks
        if not templates.is_caption(block) and not templates.is_blank(block)
    ]


def _has_blurb(section: Section, content: list[Block]) -> bool:
    first, *rest = content
    if not rest:
        return bool(section.sections) and is_blurb(content)
    is_condition = leads_in(first) and not templates.is_about_the_file([first])
    return rest[0].kind in (Kind.ITEM, Kind.ROW) and not is_condition and is_blurb([first])


def _is_list_of_notes(title: str, content: list[Block]) -> bool:
    """Whether what stands under a heading that makes no claim is several notes."""
    titled = sum(map(_has_own_title, content))
    if titled > 1 and 2 * titled >= len(content):
        return True
    is_dated = bool(wording.DATE.search(title))
    if all(block.kind in (Kind.ITEM, Kind.ROW) for block in content[:2]):
        # A few bullets under a dated title tell one story, unless they give orders from the start.
        is_story = is_dated and len(content) <= 4 and not wording.states_a_rule(content[0])
        return not (is_story and wording.is_specific(title))
    has_list = len(content) > 3 and all(block.kind is Kind.ITEM for block in content[1:])
    return has_list and not (is_dated or wording.is_specific(title) or leads_in(content[0]))


def _has_own_title(block: Block) -> bool:
    """A short `**Label:**` is a title on an item, but on a paragraph it names a part of a note."""
    label = wording.label_of(block)
    is_part = (
        block.kind is Kind.PARAGRAPH and label and label.count(" ") < 4 and ":" in block.text[:60]
    )
    return block.kind is Kind.ROW or (opens_in_bold(block) and not is_part and not leads_in(block))


def _may_be_one_note(section: Section) -> bool:
    content = section.content
    return (
        wording.is_specific(section.title)
        and not (section.is_top or section.sections or wording.names_a_collection(section.title))
        and not wording.forbids(section.title)
        and 0 < len(content) <= _LONGEST_STORY
        and not all(map(_has_own_title, content))
        and not all(map(wording.states_a_rule, content))
    )


def _trimmed(blocks: list[Block]) -> list[Block]:
    """Without the break that ends a note, and the comments and footers that follow it."""
    end = len(blocks)
    for index, block in reversed(list(enumerate(blocks))):
        if block.kind is Kind.BREAK:
            end = index
        elif block.kind is not Kind.MARKUP and not templates.is_caption(block):
            break
    return blocks[:end]
