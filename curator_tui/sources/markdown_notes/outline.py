"""A file's blocks as nested sections, and the labels that its notes are made of."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from curator_tui.sources.markdown_notes import wording
from curator_tui.text.markdown_blocks import Block, Kind

_LONGEST_FIELD_WORDS = 4


@dataclass(frozen=True)
class Cut:
    """The blocks that make one note."""

    blocks: Sequence[Block]
    line: int
    title: str = ""
    columns: str = ""  # the header of the table that it is a row of


@dataclass(eq=False)
class Section:
    heading: Block | None = None
    blocks: list[Block] = field(default_factory=list)  # up to the first subsection
    sections: list["Section"] = field(default_factory=list)
    is_top: bool = False  # the file itself, or what stands under its title

    @property
    def title(self) -> str:
        return self.heading.title if self.heading else ""

    @property
    def content(self) -> list[Block]:
        """Its own blocks that say something."""
        return [block for block in self.blocks if block.kind not in (Kind.BREAK, Kind.MARKUP)]

    def walk(self) -> Iterator["Section"]:
        yield self
        for section in self.sections:
            yield from section.walk()

    def flattened(self) -> list[Block]:
        """Everything below its heading."""
        blocks = list(self.blocks)
        for section in self.sections:
            blocks += filter(None, [section.heading, *section.flattened()])
        return blocks


def outline(blocks: Sequence[Block]) -> Section:
    root = Section(is_top=True)
    path = [(0, root)]
    for block in blocks:
        if block.kind is not Kind.HEADING:
            path[-1][1].blocks.append(block)
            continue
        while path[-1][0] >= block.level:
            path.pop()
        section = Section(block)
        path[-1][1].sections.append(section)
        path.append((block.level, section))
    if root.sections and _is_file_title(root.sections[0], root.sections[1:]):
        root.sections[0].is_top = True
    return root


def _is_file_title(first: Section, others: list[Section]) -> bool:
    is_alone = first.heading is not None and first.heading.level == 1 and not others
    is_vague = wording.plain(first.title) and wording.names_a_collection(first.title)
    return is_alone or bool(is_vague and (not others or first.sections or not first.content))


class Fields:
    """The labels that mark the parts of a note in one file.

    Besides the usual ones, these are any that recur together, in whatever language.
    """

    def __init__(self, root: Section) -> None:
        pairs: Counter[tuple[str, str]] = Counter()
        for section in root.walk():
            leaves = [each.heading for each in section.sections if not each.sections]
            if wording.names_a_collection(section.title):
                leaves = []  # the same topics may come up under every date
            blocks = filter(None, [*section.blocks, *leaves])
            labels = [label for label in map(wording.label_of, blocks) if _may_be_field(label)]
            pairs.update(pair for pair in pairwise(labels) if len({*pair}) > 1)
        self._recurring = {label for pair, count in pairs.items() if count > 1 for label in pair}

    def of(self, block: Block | None) -> str:
        """The field that a block opens, or ""."""
        label = wording.label_of(block) if block else ""
        return label if label in self._recurring or wording.is_field(label) else ""


def _may_be_field(label: str) -> bool:
    return (
        bool(label) and label.count(" ") < _LONGEST_FIELD_WORDS and not wording.is_learnings(label)
    )
