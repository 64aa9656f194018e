"""What every screen has: a heading, a line for messages, its keys, and a text to scroll."""

from collections.abc import Sequence
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from curator_tui.model.notes import State
from curator_tui.review.queue.run import Run
from curator_tui.ui.content import plain
from curator_tui.ui.widgets.bars import KeyLine, MainKeys, TopBar
from curator_tui.ui.widgets.pane import Pane

if TYPE_CHECKING:
    from curator_tui.ui.app import CurateApp


WIDE, TALL = 110, 32  # the columns and rows from which the stylesheet spreads out


def key(keys: str, action: str) -> Binding:
    """Priority makes the app run the action before it looks at the next key."""
    return Binding(keys, action, priority=True)


SCROLLING = [
    key("j,down", "scroll_text(1)"),
    key("k,up", "scroll_text(-1)"),
    key("space", "page_text(1)"),
]


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    HAS_MAIN_KEYS: ClassVar[bool] = False
    BINDINGS = [key("pagedown", "page_text(1)"), key("pageup", "page_text(-1)")]

    def __init__(self) -> None:
        super().__init__()
        self.heading = Static(id="heading")
        self.main_keys = MainKeys()
        self.key_line = KeyLine()
        self._message = Static(id="message")

    @property
    def curate(self) -> "CurateApp":
        return cast("CurateApp", self.app)

    @property
    def run(self) -> Run:
        return self.curate.review

    def compose(self) -> ComposeResult:
        yield from self.compose_top()
        yield self.heading
        yield from self.compose_body()
        yield self._message
        if self.HAS_MAIN_KEYS:
            yield self.main_keys
        yield self.key_line

    def compose_top(self) -> ComposeResult:
        yield from ()

    def compose_body(self) -> ComposeResult:
        yield Pane()

    @property
    def pane(self) -> Pane:
        return self.query(Pane).first()

    @property
    def has_message(self) -> bool:
        return self._message.display

    def say(self, message: str, kind: str = "done") -> None:
        """Show a line until the next key; `kind` is `done`, `notice` or `error`."""
        if message or self.has_message:
            sign = {"done": "✓", "notice": "!", "error": "✗"}[kind]
            self._message.set_classes(kind)
            self._message.update(plain(f"{sign} {message}"))
            self._message.display = bool(message)

    def action_scroll_text(self, rows: int) -> None:
        for pane in self.query(Pane):
            pane.scroll_relative(y=rows, animate=False, immediate=True)

    def action_page_text(self, pages: int) -> None:
        for pane in self.query(Pane):
            rows = pages * max(1, pane.size.height - 1)
            pane.scroll_relative(y=rows, animate=False, immediate=True)


class View(Page):
    NUMBER: ClassVar[int] = 1
    BINDINGS = [
        *(key(str(number), f"app.view({number})") for number in (1, 2, 3, 4)),
        key("slash", "app.search"),
        key("u", "app.undo"),
        key("f", "app.finish"),
        key("question_mark", "app.help"),
        key("q", "app.quit"),
        key("enter", "enter"),
    ]

    def compose_top(self) -> ComposeResult:
        yield TopBar(self.run.project.root.name, self.NUMBER)

    def say(self, message: str, kind: str = "done") -> None:
        bar, is_news = self.query_one(TopBar), kind == "done"
        if bar.news or (message and is_news):
            bar.news = message if is_news else ""
        super().say("" if is_news else message, kind)

    async def reload(self) -> None:
        """Show the run as it is now."""
        bar = self.query_one(TopBar)
        undecided = sum(each.state is not State.DECIDED for each in self.run.set_aside)
        bar.set_aside = undecided + len(self.run.problems)

    async def action_enter(self) -> None:
        """Taken here, so that it cannot arrive late at a question opened by the next key."""


class Step(Page):
    """A question. Keys that arrived before it was on screen are dropped."""

    IS_QUESTION: ClassVar[bool] = True
    APPROVES: ClassVar[bool] = False
    BINDINGS = [key("escape", "app.back")]
    shown_at = inf

    def ask(self, question: str, keys: Sequence[tuple[str, str]]) -> None:
        self.heading.update(plain(question, "bold"))
        self.key_line.show(keys)

    def on_screen_resume(self) -> None:
        self.wait_until_shown()

    def wait_until_shown(self) -> None:
        self.shown_at = inf
        self.call_after_refresh(self._note_shown)

    def _note_shown(self) -> None:
        self.shown_at = monotonic()
