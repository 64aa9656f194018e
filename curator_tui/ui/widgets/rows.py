"""A list of any length. Only the rows in sight are ever made."""

from collections.abc import Callable

from textual.content import Content
from textual.widget import Widget

from curator_tui.ui.content import KEY, lines, plain
from curator_tui.ui.keys import clickable

_WHEEL_ROWS = 3


class Rows(Widget):
    """A list that renders only its visible rows. A click runs the screen's `pick` action."""

    def __init__(self, row_at: Callable[[int, int], Content], id: str | None = None) -> None:
        """`row_at` gets a position and the width that there is for it."""
        super().__init__(id=id)
        self._row_at = row_at
        self._top = 0
        self.count = 0
        self.cursor = -1

    @property
    def in_sight(self) -> range:
        return range(self._top, min(self.count, self._top + self.size.height))

    @property
    def page_rows(self) -> int:
        return max(1, self.size.height - 1)

    def show(self, count: int, cursor: int | None = None) -> None:
        self.count = count
        self.cursor = -1 if cursor is None else max(0, min(count - 1, cursor))
        self.on_resize()

    def on_resize(self) -> None:
        height = self.size.height or self.count
        self._start_at(min(max(self._top, self.cursor + 1 - height), self.cursor))

    async def on_mouse_scroll_down(self) -> None:
        await self._scroll_by(_WHEEL_ROWS)

    async def on_mouse_scroll_up(self) -> None:
        await self._scroll_by(-_WHEEL_ROWS)

    def render(self) -> Content:
        return lines(map(self._row, self.in_sight))

    def _row(self, position: int) -> Content:
        width = self.size.width - 2
        row = self._row_at(position, width).truncate(width, ellipsis=True, pad=True)
        if position == self.cursor:
            row = (plain("▸ ", KEY) + row).stylize("bold on $panel")
        else:
            row = Content("  ") + row
        return clickable(row, f"pick({position})")

    async def _scroll_by(self, rows: int) -> None:
        self._start_at(self._top + rows)
        if self.cursor >= 0:  # or the next key would act on a row that is out of sight
            await self.run_action(f"screen.move({rows})")

    def _start_at(self, top: int) -> None:
        self._top = max(0, min(top, self.count - self.size.height))
        self.refresh()
