"""A question answered by ticking items."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from curator_tui.model.judgement import Match
from curator_tui.review.queue.cards import Card
from curator_tui.text.visible import counted
from curator_tui.triage.matching.lines import from_the_point
from curator_tui.ui.content import (
    QUIET,
    RULE,
    doc_content,
    headings_of,
    line,
    paragraphs,
    place_of,
    plain,
    quotes,
    reflowed,
)
from curator_tui.ui.keys import MOVING, READING_ON, Key, key
from curator_tui.ui.steps.step import BACK, Step
from curator_tui.ui.widgets.pane import Pane
from curator_tui.ui.widgets.rows import Rows


class Item(NamedTuple):
    name: str
    description: str | Callable[[], str]  # the latter where only those in sight should be made
    is_ticked: bool = True


class Checklist(Step[list[int]]):
    """Returns the positions of the ticked items."""

    BINDINGS = [
        key("enter", "submit", "Preview", "Go on with the ticked ones", "see the changes"),
        key("space", "tick", "Tick", "Tick or untick this row", "or untick"),
        BACK,
        *MOVING,
    ]

    def __init__(self, question: str, meaning: str, items: Sequence[Item]) -> None:
        super().__init__(question, meaning)
        self.ticked = {position for position, item in enumerate(items) if item.is_ticked}
        self._items = items
        self._column = max(len(item.name) for item in items)
        self._rows = Rows(self._row)

    def compose_body(self) -> ComposeResult:
        yield self.consequences
        yield self._rows

    def on_mount(self) -> None:
        self.choose(0)

    def choose(self, position: int) -> None:
        self._rows.show(len(self._items), position)

    def action_move(self, step: int) -> None:
        self.choose(self._rows.cursor + step)

    def action_move_pages(self, pages: int) -> None:
        self.action_move(pages * self._rows.page_rows)

    def action_pick(self, position: int) -> None:
        self.ticked ^= {position}
        self.choose(position)
        self.show_keys()

    def action_tick(self) -> None:
        self.action_pick(self._rows.cursor)

    def action_submit(self) -> None:
        self.action_answer(sorted(self.ticked))

    def _row(self, position: int, _width: int) -> Content:
        item, is_ticked = self._items[position], position in self.ticked
        name = f"{item.name:<{self._column}}  " if self._column else ""
        box = plain(f"[{'x' if is_ticked else ' '}] {name}", "bold")
        text = item.description() if callable(item.description) else item.description
        return box + line(text, "" if is_ticked else QUIET)


class Batch(Checklist):
    """The one confirmation for several notes, which lists them all and quotes the chosen one."""

    APPROVES = True
    BINDINGS = [*READING_ON]

    def __init__(
        self, verb: str, meaning: str, items: Sequence[Item], cards: Sequence[Card]
    ) -> None:
        super().__init__(f"{verb} these notes?", f"{meaning} One u undoes it all.", items)
        self._verb = verb
        self._cards = cards

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield Pane(id="reference", keys=("J", "K"))

    def choose(self, position: int) -> None:
        super().choose(position)
        card = self._cards[self._rows.cursor]
        self.pane.show(reflowed(quotes(card.quotes, card.rule)), place_of(card.quotes[0]), RULE)

    def worded(self, declared: Key) -> Key:
        if declared.name != "enter":
            return declared
        count = counted(len(self.ticked), "note")
        return replace(declared, description=f"{self._verb} {count}", consequences=("the ticked",))


class OtherLines(Checklist):
    """The near lines that may give way to a note, with the chosen one in full."""

    BINDINGS = [*READING_ON]

    def __init__(self, card: Card, matches: Sequence[Match]) -> None:
        items = [
            Item(
                match.relation if match.is_flagged else "",
                from_the_point(match.doc, card.line),
                is_ticked=match.doc.key in card.edits.displaces,
            )
            for match in matches
        ]
        super().__init__("Does the note replace any of these lines too?", card.line, items)
        self._lines = [match.doc for match in matches]
        self._rows.styles.height = len(items)

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield Pane(keys=("J", "K"))

    def choose(self, position: int) -> None:
        super().choose(position)
        chosen = self._lines[self._rows.cursor]
        self.pane.show(paragraphs(doc_content(chosen), headings_of(chosen)), chosen.id)
