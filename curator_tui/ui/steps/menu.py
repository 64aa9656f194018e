"""Questions that are answered by one letter, each with its consequence."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from curator_tui.ui.content import plain
from curator_tui.ui.keys import QUIT, SCROLLING, key
from curator_tui.ui.steps.step import BACK, Step
from curator_tui.ui.widgets.pane import Pane


class Menu(Step[str]):
    BINDINGS = [*SCROLLING]

    def __init__(self, question: str, meaning: str, subject: Content) -> None:
        super().__init__()
        self._question = question
        self._meaning = meaning
        self._subject = subject

    def compose_body(self) -> ComposeResult:
        yield Static(plain(self._meaning), id="consequences")
        yield Pane()

    def on_mount(self) -> None:
        self.ask(self._question)
        self.pane.show(self._subject)


class EditAgain(Menu):
    BINDINGS = [
        key("d", "answer('defer')", "Defer", "Put it off, with your draft", "the draft is kept"),
        key(
            "o", "answer('open')", "Open in $EDITOR", "Edit the doc", "finish the Markdown by hand"
        ),
        QUIT,
    ]


class Consent(Menu):
    BINDINGS = [key("y", "answer('yes')", "Yes", "Send the notes", "for this review"), BACK]
