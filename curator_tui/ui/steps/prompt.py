"""A question with one line to type."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from curator_tui.review.queue.forms import FormField
from curator_tui.ui.content import plain
from curator_tui.ui.page import Step
from curator_tui.ui.steps.preview import BACK
from curator_tui.ui.widgets.bars import MainKey
from curator_tui.ui.widgets.fields import FieldRow
from curator_tui.ui.widgets.pane import Pane


class Prompt(Step):
    AUTO_FOCUS = "Text"
    HAS_MAIN_KEYS = True
    BINDINGS = [Binding("enter", "answer")]  # no priority: it must not overtake what was typed

    def __init__(
        self,
        question: str,
        meaning: str,
        field: FormField,
        subject: Content,
        enter: MainKey,
        answer: Callable[[str], Awaitable[None]],
    ) -> None:
        super().__init__()
        self._question = question
        self._meaning = meaning
        self._row = FieldRow(field)
        self._subject = subject
        self._enter = enter
        self._answer = answer

    def compose_body(self) -> ComposeResult:
        yield Static(plain(self._meaning), id="consequences")
        yield self._row
        yield Pane(keys=("PgDn", "PgUp"))

    def on_mount(self) -> None:
        self.ask(self._question, [])
        self.main_keys.show([self._enter, BACK])
        self.pane.show(self._subject)

    async def action_answer(self) -> None:
        await self._answer(self._row.value.strip())
