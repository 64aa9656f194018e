"""What every step has."""

from math import inf
from time import monotonic
from typing import ClassVar

from textual import on
from textual.content import Content
from textual.events import Mount
from textual.widgets import Static

from curator_tui.ui.content import plain
from curator_tui.ui.keys import key
from curator_tui.ui.page import Answer, Page

_SMALLEST_TERMINAL = (40, 16)
BACK = key("escape", "back", "Back", "Go back; nothing is written", "nothing is written")


class Step(Page[Answer]):
    """One question. Keys that arrived before it was on screen are dropped."""

    IS_QUESTION: ClassVar[bool] = True
    APPROVES: ClassVar[bool] = False  # its answer is committed with no further question
    BINDINGS = [key("escape", "back", "back", "Go back; nothing is written")]
    shown_at = inf

    def __init__(self, question: str = "", meaning: str = "", text: Content | None = None) -> None:
        """`meaning` is for the `consequences`, and `text` for the pane, where it composes them."""
        super().__init__()
        self.show_question(question)
        self.consequences = Static(plain(meaning), id="consequences")
        self._text = text

    @on(Mount)
    def _show_keys_and_text(self) -> None:
        self.show_keys()
        if self._text:
            self.pane.show(self._text)

    def show_question(self, question: str) -> None:
        self.heading.update(plain(question, "bold"))

    def action_answer(self, answer: Answer) -> None:
        width, height = _SMALLEST_TERMINAL
        if self.APPROVES and (self.size.width < width or self.size.height < height):
            self.heading.update(plain(f"Too small. Enlarge to {width}x{height}.", "$error"))
        else:
            self.dismiss(answer)

    def action_back(self) -> None:
        self.dismiss(None)

    def on_screen_resume(self) -> None:
        self.shown_at = inf
        self.call_after_refresh(self._note_shown)

    def _note_shown(self) -> None:
        self.shown_at = monotonic()
