"""What every view has: the tabs, and the keys that work anywhere."""

from typing import ClassVar

from textual.app import ComposeResult

from curator_tui.model.notes import State
from curator_tui.review.plans.undoing import undo
from curator_tui.ui import flows
from curator_tui.ui.host import Host
from curator_tui.ui.keys import QUIT, key
from curator_tui.ui.page import Page
from curator_tui.ui.widgets.bars import TopBar

_TABS = [
    key("1", "app.view(1)", "Review", "Review: the cards", show=False),
    key(
        "2", "app.view(2)", "Set aside", "Set aside: what is not in the queue, and why", show=False
    ),
    key("3", "app.view(3)", "Memory", "Memory: the docs and entries", show=False),
    key("4", "app.view(4)", "Audit", "Audit: who decided what, and when", show=False),
]
LIST_KEYS = [
    key("l", "app.list", "list", "List the queue, to jump, mark or say no to many"),
    key("slash", "app.list('search')", "search", "Search the queue", show=False, label="/"),
]


class View(Page[None]):
    NUMBER: ClassVar[int] = 1
    BINDINGS = [
        key("u", "undo", "undo", "Undo your last decision"),
        key("f", "finish", "finish", "Finish: record this run and exit"),
        key("question_mark", "app.help", "help", "List the keys", label="?"),
        QUIT,
        *_TABS,
    ]

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.run = host.review
        self.top_bar = TopBar(self.run.project.root.name, _TABS, self.NUMBER)

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield from super().compose()

    def say(self, message: str, kind: str = "done") -> None:
        self.top_bar.news = message if kind == "done" else ""
        super().say("" if kind == "done" else message, kind)

    async def reload(self) -> None:
        """Show the run as it is now."""
        undecided = sum(each.state is not State.DECIDED for each in self.run.set_aside)
        self.top_bar.set_aside = undecided + len(self.run.problems)

    async def action_undo(self) -> None:
        await flows.preview(self.host, lambda: undo(self.run))

    async def action_finish(self) -> None:
        await flows.finish(self.host)
