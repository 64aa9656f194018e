"""Screens that are only read: a long text, the help, and the progress of a slow start."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from curator_tui.review.background import Progress
from curator_tui.ui.content import QUIET, lines, plain
from curator_tui.ui.page import SCROLLING, Page, Step, key
from curator_tui.ui.widgets.bars import KEY

_HELP = {
    "Decide (each shows what it will do, and waits for Enter)": [
        ("p", "Promote: write it as an active rule, which agents must follow"),
        ("c", "Candidate: write it down, but not as binding yet"),
        ("r", "Reject: write a tombstone, so that agents never propose it again"),
        ("d", "Defer: put it off; it comes back by itself"),
        ("x", "Dismiss: not worth keeping, but no ban either"),
        ("m", "Compare with a similar doc; merge into it, or supersede it"),
        ("s", "Split a card that holds two rules"),
        ("u f", "Undo the last decision; finish the review"),
    ],
    "Look and change": [
        ("t a", "Take the note's next sentence as the rule; clear the scope"),
        ("e", "Edit the draft: type, title, summary, scope and sections"),
        ("w v", "Why each filter says what it says; keep a masked credential"),
        ("n b", "Next and back, without deciding"),
        ("j k", "Scroll (also the arrows, Space, PgDn and PgUp)"),
        ("1-4 /", "Review, Set aside, Memory, Audit; search"),
        ("q", "Quit; every decision is already saved (Ctrl+T: light or dark)"),
    ],
    "On a doc (3, then Enter)": [
        ("p e", "Activate a candidate; edit the frontmatter"),
        ("r s", "Retract it; supersede it by another doc"),
        ("a", "Adopt it: vouch for a doc that no review approved as it is now"),
        ("w i", "Change a tombstone's keywords; renumber a duplicate id"),
    ],
    "What gets written": [
        ("ADR", "a decision: what was chosen, and why"),
        ("CON", "a concept: something that is always true in this project"),
        ("FLOW", "a flow: the steps of a process, in order"),
        ("LES", "a lesson: what to do when something happens again"),
        ("REJ", "a tombstone: an idea that was turned down, with its keywords"),
    ],
}
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


class Reader(Step):
    IS_QUESTION = False
    BINDINGS = [*SCROLLING, key("q", "app.quit")]

    def __init__(self, title: str, content: Content) -> None:
        super().__init__()
        self._title = title
        self._content = content

    def on_mount(self) -> None:
        self.ask(self._title, [("j/k", "scroll"), ("Esc", "back"), ("q", "quit")])
        self.pane.show(self._content)


class Help(Reader):
    BINDINGS = [key("question_mark", "app.back")]

    def __init__(self) -> None:
        groups = (
            lines([plain(name, QUIET), *(plain(f"{k:<6}", KEY) + plain(does) for k, does in keys)])
            for name, keys in _HELP.items()
        )
        super().__init__("Agents propose; you decide.", lines(groups, gap=1))


class Loading(Page):
    BINDINGS = [key("escape", "skip"), key("q", "app.quit")]

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress
        self._ticks = 0

    def compose_body(self) -> ComposeResult:
        yield Static(id="progress")

    def on_mount(self) -> None:
        self._tick()
        self.set_interval(0.1, self._tick)

    def action_skip(self) -> None:
        self._progress.skipped.set()

    def _tick(self) -> None:
        self._ticks += 1
        spinner = plain(_SPINNER[self._ticks % len(_SPINNER)], KEY)
        self.query_one("#progress", Static).update(spinner + plain(f" {self._progress.message}"))
        skip = [("Esc", "go on with the rules alone")] * self._progress.can_skip
        self.key_line.show([*skip, ("q", "quit")])
