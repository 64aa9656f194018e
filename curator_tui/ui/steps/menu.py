"""Questions that are answered by one letter, each with its consequence."""

from textual.app import ComposeResult

from curator_tui.ui.keys import QUIT, SCROLLING, key
from curator_tui.ui.steps.step import BACK, Step
from curator_tui.ui.widgets.pane import Pane


class Menu(Step[str]):
    BINDINGS = [*SCROLLING]

    def compose_body(self) -> ComposeResult:
        yield self.consequences
        yield Pane()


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
