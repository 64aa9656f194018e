"""A searchable list beside the details of its chosen row: the queue, and views 2 to 4."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import EMPTY_CONTENT, Content
from textual.widgets import Input

from curator_tui.text.visible import counted
from curator_tui.ui.content import QUIET, RULE, dotted, plain
from curator_tui.ui.host import Host
from curator_tui.ui.keys import MOVING, READING_ON, Key, key
from curator_tui.ui.steps.reader import Reader
from curator_tui.ui.views.view import View
from curator_tui.ui.widgets.pane import Pane
from curator_tui.ui.widgets.rows import Rows

_WHILE_TYPING = {"enter": "to the list", "escape": "clear"}


@dataclass(frozen=True)
class Row:
    label: Content
    details: Callable[[], Content]
    title: str
    open: Callable[[], Awaitable[None]] | None = None  # by default, the details on a full screen
    margin: Content = EMPTY_CONTENT  # at its right edge


LazyRow = Callable[[], Row]  # of thousands, only those in sight are made


class Browser(View):
    HEADING = ""
    BINDINGS = [
        key("enter", "enter", "open", "Open this row"),
        key("slash", "search", "search", "Search this list", label="/"),
        key("escape", "leave", "back", "Clear the search, or go back", show=False),
        key("space", "page_text(1)", "read on", "Scroll the details", show=False),
        *READING_ON,
        *MOVING,
    ]

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.filters: dict[str, str] = {}
        self.rows: Sequence[LazyRow] = ()
        self.list = Rows(self._label)
        self.search_box = Input(placeholder="Search", compact=True, select_on_focus=False)
        self.search_box.cursor_blink = False

    def find(self, query: str) -> Sequence[LazyRow]:
        raise NotImplementedError

    def facts(self) -> str:
        """The text that follows the view's heading."""
        return dotted(counted(len(self.rows), "row"), *self.filters.values())

    def compose_body(self) -> ComposeResult:
        yield self.search_box
        yield Container(self.list, Pane(keys=("J", "K")), id="browser")

    async def reload(self) -> None:
        await super().reload()
        self.fill(self.list.cursor)

    def worded(self, declared: Key) -> Key:
        if self.focused:  # letters are typing now
            words = _WHILE_TYPING.get(declared.name, "")
            return replace(declared, description=words or declared.description, show=bool(words))
        return replace(declared, show=False) if declared.name in ("j", "f") else declared

    def fill(self, position: int) -> None:
        self.rows = self.find(self.search_box.value)
        self.choose(position)
        self.show_keys()

    def choose(self, position: int) -> None:
        self.list.show(len(self.rows), position)
        facts = plain(f"  {self.facts()}", QUIET)
        self.heading.update(plain(self.HEADING, "bold") + facts, layout=False)
        row = self.rows[self.list.cursor]() if self.rows else None
        details, title = (row.details(), row.title) if row else (Content(), "")
        self.pane.show(details or plain("Nothing here.", QUIET), title, RULE)

    def cycle(self, name: str, choices: Sequence[str]) -> None:
        """Step a filter through its choices, and then back to none."""
        ring = ["", *choices]
        current = self.filters.get(name, "")
        self.filters[name] = ring[(ring.index(current) + 1) % len(ring)] if current in ring else ""
        self.fill(0)

    def action_move(self, step: int) -> None:
        self.choose(self.list.cursor + step)

    def action_move_pages(self, pages: int) -> None:
        self.action_move(pages * self.list.page_rows)

    async def action_pick(self, position: int) -> None:
        is_chosen = position == self.list.cursor and not self.focused
        self.set_focus(None)
        self.choose(position)
        self.show_keys()
        if is_chosen:
            await self.action_enter()

    def action_search(self) -> None:
        self.search_box.value, self.search_box.display = "", True
        self.set_focus(self.search_box)
        self.show_keys()

    async def action_leave(self) -> None:
        if not self.search_box.display:
            await self.host.close_view()
            return
        self.search_box.value, self.search_box.display = "", False
        self.set_focus(None)
        self.fill(0)

    async def action_enter(self) -> None:
        if self.focused:
            self.set_focus(None)
            self.fill(self.list.cursor)
        elif self.rows:
            row = self.rows[self.list.cursor]()
            if row.open:
                await row.open()
            else:
                reader = partial(Reader, row.title, text=row.details())
                await self.host.ask(reader, lambda _: self.host.resume())

    def on_input_changed(self) -> None:
        self.fill(0)

    def _label(self, position: int, width: int) -> Content:
        row = self.rows[position]()
        room = max(1, width - row.margin.cell_length)
        return row.label.truncate(room, ellipsis=True, pad=True) + row.margin
