"""The card: one candidate a screen. It has few widgets, updated in place, to repaint quickly."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from curator_tui.model.candidates import Candidate, Edits
from curator_tui.review.queue.cards import Card
from curator_tui.ui import flows
from curator_tui.ui.content import QUIET, RULE, line, place_of, plain, quotes, reflowed
from curator_tui.ui.host import Host
from curator_tui.ui.keys import SCROLLING, Key
from curator_tui.ui.views import card_keys, card_parts
from curator_tui.ui.views.card_layout import details, reasoning_width
from curator_tui.ui.views.view import LIST_KEYS, View
from curator_tui.ui.widgets.pane import Pane
from curator_tui.ui.widgets.rows import Rows

_TITLE_ROWS = 2  # of "Up next": a gap, and those words


class CardView(View):
    BINDINGS = [*card_keys.DECIDING, *LIST_KEYS, *card_keys.OTHERS, *SCROLLING]
    card: Card

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._warnings = Static(id="warnings")
        self._details = Static(id="details")
        self._up_next = Rows(self._next_row, id="up-next")
        self._later: list[Candidate] = []
        self._prepared: Card | None = None
        self._asked_why = False
        self._remarked_on: dict[str, str] = {}  # by each file's remark, the first card to show it

    def compose_body(self) -> ComposeResult:
        yield self._warnings
        yield Container(Vertical(Pane(id="reasoning"), self._up_next), self._details, id="card")

    async def reload(self) -> None:
        await super().reload()
        queue, position, decided = self.run.queue, self.host.position, self.run.decided_count
        if self._prepared and self._prepared.candidate is queue[position]:
            self.card = self._prepared
        else:
            self.card = Card(self.run, queue[position])
        heading = card_parts.heading(self.card, decided + position + 1, decided + len(queue))
        self.heading.update(heading, layout=False)
        self._later = queue[position + 1 :]
        self._up_next.show(_TITLE_ROWS + len(self._later) if self._later else 0)
        self._show_card()
        self.call_after_refresh(self._prepare_the_next)

    def on_resize(self) -> None:
        if hasattr(self, "card"):
            self._show_details()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return card_keys.applies(self.card, action, parameters)

    def worded(self, declared: Key) -> Key:
        return card_keys.worded(self.card, declared)

    def recommended(self) -> str:
        return self.card.recommended

    async def action_promote(self, status: str) -> None:
        await flows.promote(self.host, self.card, status)

    async def action_reject(self) -> None:
        await flows.reject(self.host, self.card)

    async def action_put_away(self, verb: str) -> None:
        await flows.put_away(self.host, self.card, verb)

    async def action_edit(self) -> None:
        await flows.edit(self.host, self.card)

    async def action_compare(self) -> None:
        await flows.compare(self.host, self.card)

    async def action_split(self) -> None:
        await flows.split(self.host, self.card)

    async def action_gather(self) -> None:
        others = [Card(self.run, each) for each in self.card.gatherable]
        repeats = {each.id for each, match in self.card.similar if match.is_flagged}
        likely = [each for each in others if each.candidate.id in repeats] or others[:1]
        maybe = [each for each in others if each not in likely]
        await flows.gather(self.host, [self.card, *likely], maybe)

    async def action_next_sentence(self) -> None:
        await self._change(self.card.with_next_sentence())

    async def action_previous_sentence(self) -> None:
        await self._change(self.card.with_previous_sentence())

    async def action_clear_scope(self) -> None:
        await self._change(replace(self.card.edits, is_unscoped=not self.card.edits.is_unscoped))

    async def action_keep_credentials(self) -> None:
        edits = self.card.edits
        await self._change(replace(edits, keep_credentials=not edits.keep_credentials))

    def action_why(self) -> None:
        self._asked_why = not self._asked_why
        self._show_card()

    async def action_pick(self, row: int) -> None:
        if row >= _TITLE_ROWS:
            await self.host.open_card(self._later[row - _TITLE_ROWS].id)

    async def _change(self, edits: Edits) -> None:
        """Apply a one-key edit which, unlike the form, uses up no edit cycle."""
        self.run.edit(self.card.candidate, edits)
        await self.host.resume()

    def _show_card(self) -> None:
        card, own = self.card, self.card.candidate.id
        remarks = (note.remark for note in card.quotes if not self._asked_why)
        known = {each for each in remarks if self._remarked_on.setdefault(each, own) != own}
        count = f"{len(card.quotes)} notes · " if len(card.quotes) > 1 else ""
        reasoning = reflowed(quotes(card.quotes, card.rule, known), reasoning_width(self.app.size))
        self.pane.show(reasoning, count + place_of(card.quotes[0]), reveal=RULE)
        self._show_details()
        self.show_keys()

    def _show_details(self) -> None:
        warnings = card_parts.warnings(self.card)
        if warnings or self._warnings.display:
            self._warnings.update(warnings)
            self._warnings.display = bool(warnings)
        self._details.update(details(self.card, self.app.size, with_reasons=self._asked_why))

    def _next_row(self, row: int, _width: int) -> Content:
        if row < _TITLE_ROWS:
            return plain("Up next" if row else "", f"bold {QUIET}")
        return line(Card(self.run, self._later[row - _TITLE_ROWS]).gist, QUIET)

    def _prepare_the_next(self) -> None:
        """Match, draft and lay out the next note while this one is being read."""
        if self._later and not self.host.turn.locked():
            self._prepared = Card(self.run, self._later[0])
            details(self._prepared, self.app.size, with_reasons=self._asked_why)
