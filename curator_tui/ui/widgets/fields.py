"""One row of a form: a label, a text or a choice, and what is wrong with it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static, TextArea

from curator_tui.review.queue.forms import LIMITS, FormField, length_of
from curator_tui.text.visible import without_hidden
from curator_tui.ui.content import QUIET, plain, warning
from curator_tui.ui.keys import key

Completer = Callable[[str], str]

FIELD_KEYS = [
    key("tab", "app.focus_next", "field (←→ to choose)", "Go to the next field; so does ↓"),
    key("shift+tab", "app.focus_previous", "previous", "Go to the previous field", show=False),
]


class Choice(Static, can_focus=True):
    BINDINGS = [
        key("left,h", "step(-1)", "previous", "Take the choice on the left"),
        key("right,l,space", "step(1)", "next", "Take the choice on the right"),
        key("up", "app.focus_previous", "up", "Go to the previous field"),
        key("down,enter", "app.focus_next", "down", "Go to the next field"),
    ]

    class Changed(Message):
        pass

    def __init__(self, choices: tuple[str, ...], text: str) -> None:
        super().__init__()
        self._choices = tuple(dict.fromkeys((*choices, text)))  # a doc may have a word of its own
        self.text = text

    def render(self) -> Content:
        return Content(" ").join(map(self._shown, self._choices))

    def _shown(self, choice: str) -> Content:
        name = choice or "none"
        return plain(f"[{name}]", "bold $primary") if choice == self.text else plain(name, QUIET)

    def action_step(self, step: int) -> None:
        self.text = self._choices[(self._choices.index(self.text) + step) % len(self._choices)]
        self.refresh(layout=True)
        self.post_message(self.Changed())


class Text(TextArea):
    """Wraps, so that a long value is seen whole. The arrows leave it at its top and bottom."""

    BINDINGS = [
        key("up", "leave_or_move(-1)", "up", "Go up a line, or a field"),
        key("down", "leave_or_move(1)", "down", "Go down a line, or a field"),
        key("enter", "leave_or_break", "next", "Begin a line, or go to the next field"),
    ]

    def __init__(self, field: FormField, complete: Completer | None) -> None:
        self._complete = complete
        text = without_hidden(field.value)
        super().__init__(text, compact=True, highlight_cursor_line=False, placeholder=field.hint)
        self._has_lines = field.has_lines
        self.cursor_blink = False

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def update_suggestion(self) -> None:
        """Offer the rest of the list's last item; the right arrow takes it."""
        typed = self.text.rpartition(",")[2].lstrip()
        is_at_end = self.cursor_location == self.document.end
        whole = self._complete(typed) if self._complete and is_at_end else ""
        self.suggestion = without_hidden(whole[len(typed) :])

    def action_leave_or_break(self) -> None:
        if self._has_lines:
            self.replace("\n", *self.selection, maintain_selection_offset=False)
        else:
            self.screen.focus_next()

    def action_leave_or_move(self, step: int) -> None:
        if step < 0 and self.navigator.is_first_wrapped_line(self.cursor_location):
            self.screen.focus_previous()
        elif step > 0 and self.navigator.is_last_wrapped_line(self.cursor_location):
            self.screen.focus_next()
        elif step < 0:
            self.action_cursor_up()
        else:
            self.action_cursor_down()


class FieldRow(Horizontal):
    @dataclass
    class Changed(Message):
        name: str

    def __init__(
        self, field: FormField, typed: Mapping[str, str], complete: Completer | None = None
    ) -> None:
        """What was `typed` into the field earlier takes the place of its value."""
        super().__init__()
        self.field = field = replace(field, value=typed.get(field.name, field.value))
        self.editor = Choice(field.choices, field.value) if field.choices else Text(field, complete)
        self._count = Static(classes="count")
        self._error = Static(classes="error")

    @property
    def value(self) -> str:
        return self.editor.text

    def compose(self) -> ComposeResult:
        yield Static(plain(self.field.label), classes="label")
        with Vertical():
            yield self.editor
            yield self._error
        if self.field.name in LIMITS:
            yield self._count

    def remember(self, typed: dict[str, str]) -> None:
        """Store the value if the user has changed it; any other follows the draft."""
        if self.value != self.field.value or self.field.name in typed:
            typed[self.field.name] = self.value

    def show_error(self, error: str | None, doubt: str | None = None) -> None:
        self._error.display = bool(error or doubt)
        self._error.update(plain(f"✗ {error}") if error else warning(doubt or ""))
        if self._error.display and self.editor.has_focus and not self.field.has_lines:
            self.call_after_refresh(self.scroll_visible, animate=False)  # the row has grown
        if limit := LIMITS.get(self.field.name):
            self._count.update(f"{length_of(self.field.name, self.value)}/{limit}")

    @on(TextArea.Changed)
    @on(Choice.Changed)
    def _pass_on_the_change(self) -> None:
        self.post_message(self.Changed(self.field.name))


def values_of(rows: Iterable[FieldRow]) -> dict[str, str]:
    return {row.field.name: row.value for row in rows}
