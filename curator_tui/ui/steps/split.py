"""Splitting a card that holds two rules."""

from textual.app import ComposeResult
from textual.geometry import clamp

from curator_tui.errors import CurateError
from curator_tui.review.queue.cards import Card
from curator_tui.triage.splitting import cuts_of, likeliest_cut, split
from curator_tui.ui.content import lines, paragraphs, plain, reflowed, words_of
from curator_tui.ui.keys import key
from curator_tui.ui.steps.step import BACK, Step
from curator_tui.ui.widgets.pane import Pane


class SplitStep(Step[int]):
    """Returns the cut; 0 takes folded notes apart."""

    APPROVES = True
    BINDINGS = [
        key("enter", "split", "Split", "Split the card here", "each part gets a card"),
        BACK,
        key("j,down,right", "move_cut(1)", "move the cut", "Cut further on", label="j/k"),
        key("k,up,left", "move_cut(-1)", "move it back", "Cut further up", show=False),
    ]

    def __init__(self, card: Card) -> None:
        super().__init__()
        self._card = card
        is_folded = len({note.id for note in card.candidate.notes}) > 1
        self._cuts = [0] if is_folded else cuts_of(card.candidate.lead)
        if not self._cuts:
            raise CurateError("no part of this note would mean the same alone")
        first = 0 if is_folded else likeliest_cut(card.candidate.lead, self._cuts)
        self._chosen = self._cuts.index(first)

    def compose_body(self) -> ComposeResult:
        yield Pane(keys=("PgDn", "PgUp"))

    def on_mount(self) -> None:
        self.action_move_cut(0)
        if self._card.edits.draft and self._cuts != [0]:
            self.say("Each part is drafted anew, without your edit.", "notice")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "move_cut" or len(self._cuts) > 1

    def action_split(self) -> None:
        self.action_answer(self._cuts[self._chosen])

    def action_move_cut(self, step: int) -> None:
        self._chosen = clamp(self._chosen + step, 0, len(self._cuts) - 1)
        cut, candidate = self._cuts[self._chosen], self._card.candidate
        parts = split(candidate.lead, cut) if cut else self._card.quotes[: len(candidate.notes)]
        where = f"Where does the second rule begin? ({self._chosen + 1} of {len(self._cuts)})"
        self.show_question(where if cut else "Are these different notes?")
        shown = [reflowed(words_of(part)) for part in parts]
        headed = (
            lines([plain(f"── Card {number} " + "─" * 30, "bold $primary"), words])
            for number, words in enumerate(shown, 1)
        )
        self.pane.show(paragraphs(*headed))
        if cut:  # keep the cut in sight
            above = shown[0].get_height({}, self.app.size.width - 6)
            self.pane.scroll_to(y=above - self.app.size.height // 3, animate=False)
