"""The card: one candidate a screen. Its widgets are updated in place, which is the fastest way."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from curator_tui.errors import CurateError
from curator_tui.review.cards import Card
from curator_tui.ui import flows
from curator_tui.ui.content import place_of, quotes
from curator_tui.ui.page import SCROLLING, TALL, WIDE, View, key
from curator_tui.ui.views import card_parts
from curator_tui.ui.views.card_parts import Room
from curator_tui.ui.widgets.pane import Pane

_SECTIONS = {
    "filters": ("verdicts",),
    "nearest": ("matches",),
    "draft": ("title", "summary", "scope"),
    "shaktra": ("effects",),
}
_FRAME_ROWS = 8  # the top bar, the heading, the reasoning's border and the keys
_TALL_MARGINS = 7
_LABEL_COLUMNS = 11
_MEASURED = 20_000  # characters; a longer note overflows any screen


class CardView(View):
    HAS_MAIN_KEYS = True
    BINDINGS = [
        *SCROLLING,
        key("p", "promote('active')"),
        key("c", "promote('candidate')"),
        key("r", "reject"),
        key("d", "defer"),
        key("x", "dismiss_note"),
        key("e", "edit"),
        key("m", "compare"),
        key("s", "split"),
        key("w", "why"),
        key("v", "keep_credentials"),
        key("n,right", "app.move(1)"),
        key("b,left", "app.move(-1)"),
    ]
    card: Card

    def __init__(self) -> None:
        super().__init__()
        self._parts = {name: Static(id=name) for names in _SECTIONS.values() for name in names}
        self._parts["warnings"] = Static(id="warnings")
        self._labels = {name: Static(name.capitalize(), classes="label") for name in _SECTIONS}
        self._sections: dict[str, Container] = {}
        self._reasoning = Content()
        self._asked_why = False

    def compose_body(self) -> ComposeResult:
        yield self._parts["warnings"]
        with Container(id="card"):
            yield Pane(id="reasoning")
            with Vertical(id="details"):
                for name, parts in _SECTIONS.items():
                    body = Vertical(*(self._parts[part] for part in parts))
                    self._sections[name] = Container(self._labels[name], body, classes="section")
                    yield self._sections[name]

    async def reload(self) -> None:
        await super().reload()
        run, position = self.run, self.curate.position
        queue = run.queue
        card = self.card = Card(run, queue[position])
        decided, writes_doc = run.decided_count, card.candidate.writes_doc
        self.heading.update(card_parts.heading(card, decided + position + 1, decided + len(queue)))
        count = f"{len(card.quotes)} notes · " if len(card.quotes) > 1 else ""
        self._reasoning = quotes(card.quotes)
        self.pane.show(self._reasoning, count + place_of(card.quotes[0]))
        self._labels["nearest"].update("Nearest" if writes_doc else "Entry")
        self._labels["filters"].update("Model" if card.candidate.assessment.by_model else "Filters")
        self._parts["matches"].set_class(not writes_doc, "whole")
        self.main_keys.show(card_parts.main_keys(card), card.recommended)
        self._show_details()

    def on_resize(self) -> None:
        if self._reasoning:
            self._show_details()

    async def action_promote(self, status: str) -> None:
        if status != "active":
            self._require_doc()
        await flows.promote(self.curate, self.card, status)

    async def action_reject(self) -> None:
        self._require_doc()
        await flows.reject(self.curate, self.card)

    async def action_defer(self) -> None:
        await flows.defer(self.curate, self.card)

    async def action_dismiss_note(self) -> None:
        await flows.dismiss(self.curate, self.card)

    async def action_edit(self) -> None:
        self._require_doc()
        await flows.edit(self.curate, self.card)

    async def action_compare(self) -> None:
        route = self.card.candidate.route
        if self.card.candidate.lead.is_check or (route and route.absorbs):
            self._require_doc()
        await flows.compare(self.curate, self.card)

    async def action_split(self) -> None:
        from curator_tui.ui.steps.split import SplitStep

        self._require_doc()
        await self.app.push_screen(SplitStep(self.card))

    def action_why(self) -> None:
        self._asked_why = not self._asked_why
        self._show_details()

    async def action_keep_credentials(self) -> None:
        if self.card.has_credential:
            edits = self.card.edits
            self.run.edit(
                self.card.candidate, replace(edits, keep_credentials=not edits.keep_credentials)
            )
            await self.reload()

    def _require_doc(self) -> None:
        if not self.card.candidate.writes_doc:
            raise CurateError(
                "this card only changes an entry: p applies it, d defers, x dismisses"
            )

    def _show_details(self) -> None:
        """Fill the card as amply as the reasoning allows: that gets the room first."""
        card, (width, height) = self.card, self.app.size
        draft = card_parts.draft(card) if card.candidate.writes_doc else (Content(),) * 3
        fixed = dict(zip(_SECTIONS["draft"], draft, strict=True))
        fixed |= {"warnings": card_parts.warnings(card), "effects": card_parts.effects(card)}
        spare = height - _FRAME_ROWS - _TALL_MARGINS * (height >= TALL)
        if width < WIDE:
            spare -= self._reasoning[:_MEASURED].get_height({}, max(10, width - 6))
            column = max(10, width - _LABEL_COLUMNS)
        else:
            spare, column = spare - 2, width * 5 // 11 - 5
        spare -= sum(part.get_height({}, column) for part in fixed.values() if part)
        for room in Room:
            verdicts = card_parts.verdicts(card, Room.AMPLE if self._asked_why else room)
            flexible = {
                "verdicts": Content() if card.candidate.lead.is_check else verdicts,
                "matches": card_parts.nearest(card, room, column),
            }
            if sum(part.plain.count("\n") + 1 for part in flexible.values()) <= spare:
                break
        self._fill(fixed | flexible)
        keys = [("n/b", "next/back"), ("u", "undo"), ("f", "finish"), ("?", "help"), ("q", "quit")]
        if card.candidate.writes_doc:
            third = ("s", "split") if room is Room.AMPLE else ("w", "why")
            keys[:0] = [("x", "dismiss"), ("m", "compare"), third]
        self.key_line.show(keys)

    def _fill(self, contents: dict[str, Content]) -> None:
        for name, content in contents.items():
            self._parts[name].update(content)
            self._parts[name].display = bool(content)
        for name, parts in _SECTIONS.items():
            self._sections[name].display = bool(contents[parts[0]])
