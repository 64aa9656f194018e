"""All that a view or a flow knows of the app."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

from curator_tui.model.plan import Plan
from curator_tui.review.queue.run import Run
from curator_tui.ui.page import Answer, Page
from curator_tui.ui.steps.step import Step


class Host(Protocol):
    review: Run
    position: int  # in the queue; past its end is the closing screen
    turn: asyncio.Lock  # a commit holds it, so whatever works behind the screen waits for it

    def typed(self, form: str) -> dict[str, str]:
        """What was typed into a form. It outlasts Esc and errors."""

    async def ask(
        self, make_step: Callable[[], Step[Answer]], then: Callable[[Answer], Awaitable[None]]
    ) -> None:
        """Show a step. `then` gets the answer, and ends in `ask`, `decide` or `resume`.

        If it raises a `CurateError`, or a later step is left by Esc, the step is made anew.
        """

    async def decide(self, plan: Plan) -> None:
        """Commit an approved Plan, and resume."""

    async def resume(self, message: str = "") -> None:
        """Leave the questions, and show the view as the run stands now."""

    async def open_view(self, view: Page[None]) -> None:
        """Show a view over the present one, to which Esc returns."""

    async def close_view(self) -> None: ...

    async def open_card(self, candidate_id: str, message: str = "") -> None: ...

    def in_terminal(self, task: Callable[[], None]) -> None:
        """Give the terminal to another program."""
