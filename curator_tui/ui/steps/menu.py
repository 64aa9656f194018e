"""A question answered by one letter, each with its consequence."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from curator_tui.ui.content import plain
from curator_tui.ui.page import SCROLLING, Step, key
from curator_tui.ui.widgets.bars import MainKey
from curator_tui.ui.widgets.pane import Pane


@dataclass(frozen=True)
class Answer:
    shown: MainKey
    then: Callable[[], Awaitable[None]]


class Menu(Step):
    HAS_MAIN_KEYS = True
    BINDINGS = [
        *SCROLLING,
        *(key(letter, f"answer('{letter}')") for letter in "adnosx"),
        key("q", "app.quit"),
        key("enter", "answer('')"),
    ]
    answers: Sequence[Answer] = ()

    def offer(self, answers: Sequence[Answer], recommended: str = "") -> None:
        self.answers = answers
        self.main_keys.show([answer.shown for answer in answers], recommended)

    async def action_answer(self, letter: str) -> None:
        for answer in self.answers:
            if answer.shown.key == letter:
                await answer.then()
                return


class PlainMenu(Menu):
    def __init__(
        self, question: str, meaning: str, subject: Content, answers: Sequence[Answer]
    ) -> None:
        super().__init__()
        self._question = question
        self._meaning = meaning
        self._subject = subject
        self.answers = answers

    def compose_body(self) -> ComposeResult:
        yield Static(plain(self._meaning), id="consequences")
        yield Pane()

    def on_mount(self) -> None:
        self.ask(self._question, [("Esc", "back")])
        self.offer(self.answers)
        self.pane.show(self._subject)
