"""View 2: everything that is not in the queue, why, and the way back into it."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from curator_tui.model.candidates import Candidate
from curator_tui.model.notes import Problem, State
from curator_tui.review.queue.cards import Card
from curator_tui.review.reports.search import contains
from curator_tui.text.masking import mask
from curator_tui.ui.content import QUIET, line, paragraphs, place_of, plain, quotes
from curator_tui.ui.keys import key
from curator_tui.ui.views.browser import Browser, LazyRow, Row
from curator_tui.ui.views.card_parts import Room, verdicts


class SetAsideView(Browser):
    NUMBER = 2
    HEADING = "Not in the queue"
    BINDINGS = [
        key("enter", "enter", "bring it back as a card", "Bring this note into the queue"),
        key("s", "cycle_state", "state", "Show only one state"),
    ]

    def find(self, query: str) -> Sequence[LazyRow]:
        state = self.filters.get("state", "")
        problems = [each for each in self.run.problems if not state and contains(str(each), query)]
        return [partial(_problem_row, each) for each in problems] + [
            partial(self._row, each)
            for each in self.run.set_aside
            if state in ("", each.state) and contains(f"{each.reason} {each.lead.full_text}", query)
        ]

    def action_cycle_state(self) -> None:
        present = {candidate.state for candidate in self.run.set_aside}
        self.cycle("state", [state for state in State if state in present])

    def _row(self, candidate: Candidate) -> Row:
        return Row(
            plain(f"{candidate.state:<12}", QUIET) + line(candidate.lead.masked().headline),
            partial(self._details, candidate),
            mask(place_of(candidate.lead)),
            partial(self._bring_back, candidate),
        )

    def _details(self, candidate: Candidate) -> Content:
        card = Card(self.run, candidate)
        why = plain(f"{candidate.state.capitalize()}: {candidate.reason}", "$warning")
        return paragraphs(why, quotes(card.quotes), verdicts(card, Room.AMPLE))

    async def _bring_back(self, candidate: Candidate) -> None:
        await self.host.open_card(
            self.run.bring_back(candidate).id, "Brought back for this review."
        )


def _problem_row(problem: Problem) -> Row:
    text = mask(str(problem))
    return Row(plain("problem     ", "$warning") + line(text), partial(plain, text), "Problem")
