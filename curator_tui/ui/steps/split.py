"""Splitting a card that holds two rules."""

from textual.app import ComposeResult

from curator_tui.errors import CurateError
from curator_tui.review.plans import decisions
from curator_tui.review.queue.cards import Card
from curator_tui.triage.splitting import cuts_of, split
from curator_tui.ui.content import lines, plain, words_of
from curator_tui.ui.page import key
from curator_tui.ui.steps.preview import BACK, Approval
from curator_tui.ui.widgets.bars import MainKey
from curator_tui.ui.widgets.pane import Pane


class SplitStep(Approval):
    BINDINGS = [key("j,down,right", "move_cut(1)"), key("k,up,left", "move_cut(-1)")]

    def __init__(self, card: Card) -> None:
        super().__init__()
        self._card = card
        is_folded = len({note.id for note in card.candidate.notes}) > 1
        self._cuts = [0] if is_folded else cuts_of(card.candidate.lead)
        self._chosen = (len(self._cuts) - 1) // 2
        if not self._cuts or not card.candidate.writes_doc:
            raise CurateError("this note has no second sentence or line to split off")

    def compose_body(self) -> ComposeResult:
        yield Pane(keys=("PgDn", "PgUp"))

    def on_mount(self) -> None:
        self.main_keys.show([MainKey("Enter", "Split", ("each part gets a card",)), BACK])
        self.plan_again()

    def action_move_cut(self, step: int) -> None:
        self._chosen = max(0, min(len(self._cuts) - 1, self._chosen + step))
        self.plan_again()

    def plan_again(self) -> None:
        cut, candidate = self._cuts[self._chosen], self._card.candidate
        self.plan = decisions.split(self._card.current(), cut)
        parts = split(candidate.lead, cut) if cut else self._card.quotes[: len(candidate.notes)]
        question = "Where does the second rule begin?" if cut else "Are these different notes?"
        place = f"move the cut ({self._chosen + 1} of {len(self._cuts)})"
        self.ask(question, [("j/k", place)] if len(self._cuts) > 1 else [])
        headed = (
            lines([plain(f"── Card {number} " + "─" * 30, "bold $primary"), words_of(part)])
            for number, part in enumerate(parts, 1)
        )
        self.pane.show(lines(headed, gap=1))
        if cut:  # keep the cut in sight
            above = words_of(parts[0]).get_height({}, self.app.size.width - 6)
            self.pane.scroll_to(y=above - self.app.size.height // 3, animate=False)
