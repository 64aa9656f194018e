"""A question with one line to type."""

from dataclasses import replace
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from curator_tui.review.queue.forms import FormField
from curator_tui.ui.keys import Key, key
from curator_tui.ui.steps.step import BACK, Step
from curator_tui.ui.widgets.fields import FieldRow
from curator_tui.ui.widgets.pane import Pane


class Request(NamedTuple):
    question: str
    meaning: str
    field: FormField
    subject: Content
    verb: str = "Preview"  # what Enter does
    consequence: str = "see the changes"


class Prompt(Step[str]):
    AUTO_FOCUS = "Text"
    BINDINGS = [key("enter", "submit", "Go on", "Take the line as typed", "", priority=False), BACK]

    def __init__(self, request: Request, typed: dict[str, str]) -> None:
        super().__init__(request.question, request.meaning, request.subject)
        self._request = request
        self._typed = typed
        self._row = FieldRow(request.field, typed)

    def compose_body(self) -> ComposeResult:
        yield self.consequences
        yield self._row
        yield Pane(keys=("PgDn", "PgUp"))

    def worded(self, declared: Key) -> Key:
        request = self._request
        enter = replace(declared, description=request.verb, consequences=(request.consequence,))
        return enter if declared.name == "enter" else declared

    def action_submit(self) -> None:
        self._typed[self._row.field.name] = self._row.value
        self.action_answer(self._row.value.strip())
