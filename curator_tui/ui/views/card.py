"""The card: one candidate a screen. It has few widgets, updated in place, to repaint quickly."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from curator_tui.errors import CurateError
from curator_tui.model.candidates import Edits
from curator_tui.review.queue.cards import Card
from curator_tui.ui import flows
from curator_tui.ui.content import RULE, place_of, quotes
from curator_tui.ui.page import SCROLLING, View, key
from curator_tui.ui.views import card_parts
from curator_tui.ui.views.card_layout import details
from curator_tui.ui.widgets.pane import Pane

_QUIET_KEYS = [("n/b", "next/back"), ("u", "undo"), ("f", "finish"), ("?", "help"), ("q", "quit")]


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
        key("t", "next_sentence"),
        key("a", "clear_scope"),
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
        self._warnings = Static(id="warnings")
        self._details = Static(id="details")
        self._prepared: Card | None = None
        self._asked_why = False

    def compose_body(self) -> ComposeResult:
        yield self._warnings
        yield Container(Pane(id="reasoning"), self._details, id="card")

    async def reload(self) -> None:
        await super().reload()
        queue, position, decided = self.run.queue, self.curate.position, self.run.decided_count
        prepared = self._prepared
        is_prepared = prepared and prepared.candidate is queue[position]
        card = self.card = prepared if prepared and is_prepared else Card(self.run, queue[position])
        heading = card_parts.heading(card, decided + position + 1, decided + len(queue))
        self.heading.update(heading, layout=False)
        count = f"{len(card.quotes)} notes · " if len(card.quotes) > 1 else ""
        self.pane.show(quotes(card.quotes, card.rule), count + place_of(card.quotes[0]))
        self.main_keys.show(card_parts.main_keys(card), card.recommended)
        self._show_details()
        self.call_after_refresh(self.pane.reveal, RULE)
        self.call_after_refresh(self._prepare_the_next)

    def on_resize(self) -> None:
        if hasattr(self, "card"):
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

    async def action_next_sentence(self) -> None:
        self._require_doc()
        edits = self.card.edits
        if len(self.card.choices) + bool(edits.draft) < 2:
            raise CurateError("the note has no other sentence; e lets you word the rule")
        await self._change(replace(edits, choice=edits.choice + 1))

    async def action_clear_scope(self) -> None:
        self._require_doc()
        edits = self.card.edits
        await self._change(replace(edits, is_unscoped=not edits.is_unscoped))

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
            keep = not self.card.edits.keep_credentials
            await self._change(replace(self.card.edits, keep_credentials=keep))

    async def _change(self, edits: Edits) -> None:
        """Unlike the form, this uses up no edit cycle."""
        self.run.edit(self.card.candidate, edits)
        self._prepared = None
        await self.curate.leave_steps()

    def _require_doc(self) -> None:
        if not self.card.candidate.writes_doc:
            raise CurateError(
                "this card only changes an entry: p applies it, d defers, x dismisses"
            )

    def _show_details(self) -> None:
        warnings = card_parts.warnings(self.card)
        if warnings or self._warnings.display:
            self._warnings.update(warnings)
            self._warnings.display = bool(warnings)
        content, shows_reasons = details(self.card, self.app.size, with_reasons=self._asked_why)
        self._details.update(content)
        own = [
            ("x", "dismiss"),
            ("m", "compare"),
            ("s", "split") if shows_reasons else ("w", "why"),
        ]
        self.key_line.show(own * self.card.candidate.writes_doc + _QUIET_KEYS)

    def _prepare_the_next(self) -> None:
        """Match, draft and lay out the next note while this one is being read."""
        for candidate in self.run.queue[self.curate.position + 1 :][:1]:
            self._prepared = Card(self.run, candidate)
            details(self._prepared, self.app.size, with_reasons=self._asked_why)
