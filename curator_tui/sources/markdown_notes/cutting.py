"""Deciding, heading by heading, whether a section is one note or holds several."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from curator_tui.sources.markdown_notes import templates, wording
from curator_tui.sources.markdown_notes.grouping import (
    cut_run,
    leads_in,
    opens_in_bold,
    without_introduction,
)
from curator_tui.sources.markdown_notes.logged import ENTRY_ID
from curator_tui.sources.markdown_notes.outline import Cut, Fields, Section, outline
from curator_tui.text.markdown_blocks import Block, Kind

_ALL_BOLD = re.compile(r"\*\*([^*\n]++)\*\*:?")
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
        if templates.heads_a_guide(section.title):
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
        content = [block for block in section.content if not templates.is_blank(block)]
        is_claim = wording.names_one_note(section.title)
        if section.is_top:
            return is_claim and bool(content) and content[0].kind is not Kind.ITEM
        if not content or wording.names_a_collection(section.title):
            return is_claim and not section.content
        if self._is_in_fields(content):
            return True
        if self._is_list_of_titled_notes(content, section):
            return False
        is_bare_list = all(block.kind in (Kind.ITEM, Kind.ROW) for block in content[:2])
        return is_claim or not is_bare_list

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
        return opens_with_one or 2 * len(labelled) >= len(content)

    def _is_list_of_titled_notes(self, content: list[Block], section: Section) -> bool:
        """Whether a topic holds notes that each open with a title in bold, or are table rows."""
        if wording.names_one_note(section.title):
            return False
        if any(self._fields.of(block) for block in content if block.kind is Kind.PARAGRAPH):
            return False
        titled = [
            block
            for block in content
            if block.kind is Kind.ROW or (opens_in_bold(block) and not leads_in(block))
        ]
        return len(titled) > 1 and 2 * len(titled) >= len(content)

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
        blocks = section.blocks
        if section.is_top:
            blocks = without_introduction(blocks, self._fields, has_more=bool(section.sections))
        elif section.sections and len(content := section.content) == 1:
            is_blurb = content[0].kind is not Kind.ITEM and not wording.names_one_note(
                section.title
            )
            blocks = [] if is_blurb and not self._fields.of(content[0]) else blocks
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


def _may_be_one_note(section: Section) -> bool:
    content = section.content
    is_specific = wording.plain(section.title).count(" ") >= 2
    return (
        is_specific
        and not (section.is_top or section.sections or wording.names_a_collection(section.title))
        and 0 < len(content) <= 6
        and not all(opens_in_bold(block) or block.kind is Kind.ROW for block in content)
    )


def _trimmed(blocks: list[Block]) -> list[Block]:
    """Without the break that ends a note, and the comments that follow it."""
    said = [i for i, block in enumerate(blocks) if block.kind not in (Kind.BREAK, Kind.MARKUP)]
    after = blocks[said[-1] + 1 :] if said else []
    kept = len(blocks) - len(after) if said else 0
    return [*blocks[:kept], *takewhile(lambda block: block.kind is not Kind.BREAK, after)]
