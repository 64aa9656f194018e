"""A searchable list above the details of its highlighted row: the shape of views 2 to 4."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Input, OptionList

from curator_tui.text.visible import counted
from curator_tui.ui.content import QUIET, plain
from curator_tui.ui.page import View, key
from curator_tui.ui.steps.reader import Reader
from curator_tui.ui.widgets.pane import Pane

_BATCH = 100  # rows are laid out as the cursor or the wheel nears them


@dataclass(frozen=True)
class Row:
    """Its texts are made only when they are shown."""

    label: Callable[[], Content]
    details: Callable[[], Content]
    title: str = ""
    open: Callable[[], Awaitable[None]] | None = None  # by default, the details on a full screen


class Browser(View):
    BINDINGS = [
        key("j,down", "move(1)"),
        key("k,up", "move(-1)"),
        key("home", "jump(0)"),
        key("end", "jump(-1)"),
        key("space", "page_text(1)"),
        key("slash", "search"),
        key("escape", "leave"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.filters: dict[str, str] = {}
        self._search = Input(placeholder="Search", compact=True, select_on_focus=False)
        self._search.cursor_blink = False
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._rows: Sequence[Row] = ()

    def find(self, query: str) -> Sequence[Row]:
        raise NotImplementedError

    def describe(self) -> tuple[str, list[tuple[str, str]]]:
        """The heading, and this view's own keys."""
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield self._search
        with Container(id="browser"):
            yield self._list
            yield Pane(keys=("Space", "PgUp"))

    def on_mount(self) -> None:
        self.watch(self._list, "scroll_y", lambda top: self._lay_out(int(top) + self.size.height))

    async def reload(self) -> None:
        await super().reload()
        self._fill(self._list.highlighted or 0)

    def cycle(self, name: str, choices: Sequence[str]) -> None:
        """Step a filter through its choices, and then back to none."""
        ring = ["", *choices]
        current = self.filters.get(name, "")
        self.filters[name] = ring[(ring.index(current) + 1) % len(ring)] if current in ring else ""
        self._fill(0)

    def action_move(self, step: int) -> None:
        if self._rows:
            self._highlight((self._list.highlighted or 0) + step)

    def action_jump(self, position: int) -> None:
        if self._rows:
            self._highlight(position % len(self._rows))
            self._list.scroll_to_highlight()  # the wheel may have left it behind

    def action_search(self) -> None:
        self._search.display = True
        self.set_focus(self._search)
        self.key_line.show([("Enter", "to the list"), ("↑↓", "move"), ("Esc", "clear")])

    async def action_leave(self) -> None:
        if not self._search.display:
            await self.curate.action_back()
            return
        self._search.value, self._search.display = "", False
        self.set_focus(None)
        self._fill(0)

    async def action_enter(self) -> None:
        if self.focused:
            self.set_focus(None)
            self._fill(self._list.highlighted or 0)
        elif self._list.highlighted is not None:
            row = self._rows[self._list.highlighted]
            await (
                row.open() if row.open else self.app.push_screen(Reader(row.title, row.details()))
            )

    def on_input_changed(self, _changed: Input.Changed) -> None:
        self._fill(0)

    def on_option_list_option_highlighted(self, _: events.Event) -> None:
        if self._list.highlighted is not None:
            row = self._rows[self._list.highlighted]
            self.pane.show(row.details(), row.title)

    def _fill(self, position: int) -> None:
        self._rows = self.find(self._search.value)
        heading, keys = self.describe()
        facts = [counted(len(self._rows), "row"), *filter(None, self.filters.values())]
        self.heading.update(plain(heading, "bold") + plain(f"  {' · '.join(facts)}", QUIET))
        if not self.focused:
            self.key_line.show(
                [*keys, ("/", "search"), ("j/k", "move"), ("?", "help"), ("q", "quit")]
            )
        self._list.clear_options()
        self.pane.show(Content() if self._rows else plain("Nothing here.", QUIET))
        if self._rows:
            self._highlight(position)

    def _highlight(self, position: int) -> None:
        position = max(0, min(len(self._rows) - 1, position))
        self._lay_out(position)
        self._list.highlighted = position

    def _lay_out(self, position: int) -> None:
        is_near_the_end = position + _BATCH // 2 >= self._list.option_count
        if more := is_near_the_end and self._rows[self._list.option_count : position + _BATCH]:
            self._list.add_options([row.label() for row in more])
