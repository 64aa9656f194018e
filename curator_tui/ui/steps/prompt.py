"""A question with one line to type."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.content import Content

from curator_tui.review.queue.forms import FormField
from curator_tui.ui.keys import Key, key
from curator_tui.ui.steps.step import BACK, Step
from curator_tui.ui.widgets.fields import FieldRow
from curator_tui.ui.widgets.pane import Pane

_ENTER = key("enter", "submit", "Go on", "Take the line as typed")


class Prompt(Step[str]):
    AUTO_FOCUS = "Text"
    BINDINGS = [_ENTER, BACK]

    def __init__(
        self,
        question: str,
        meaning: str,
        subject: Content,
        field: FormField,
        typed: dict[str, str],
        verb: str = "Preview",
        consequence: str = "see the changes",
    ) -> None:
        """`typed` keeps the line if it is asked again. `verb` and `consequence` label Enter."""
        super().__init__(question, meaning, subject)
        self._typed = typed
        self._row = FieldRow(field, typed)
        self._enter = replace(_ENTER, description=verb, consequences=(consequence,))

    def compose_body(self) -> ComposeResult:
        yield self.consequences
        yield self._row
        yield Pane(keys=("PgDn", "PgUp"))

    def worded(self, declared: Key) -> Key:
        return self._enter if declared is _ENTER else declared

    def action_submit(self) -> None:
        self._typed[self._row.field.name] = self._row.value
        self.action_answer(self._row.value.strip())
