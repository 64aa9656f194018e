"""A bordered, scrolling text that says when more of it lies past the edge."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from curator_tui.text.visible import counted
from curator_tui.ui.content import line


class Pane(VerticalScroll, can_focus=False):
    def __init__(self, id: str | None = None, keys: tuple[str, str] = ("j", "k")) -> None:
        super().__init__(id=id)
        self._text = Static()
        self._keys = keys

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        for name in ("scroll_y", "virtual_size"):
            self.watch(self, name, self._say_what_is_hidden, init=False)

    def on_resize(self) -> None:
        self._say_what_is_hidden()

    def show(self, content: Content, title: str = "") -> None:
        self._text.update(content)
        self.border_title = line(title)
        self.scroll_to(y=0, animate=False, immediate=True)

    def _say_what_is_hidden(self) -> None:
        below = self.max_scroll_y - round(self.scroll_y)
        down, up = self._keys
        if below > 0:
            self.border_subtitle = f"▼ {counted(below, 'more line')} · {down}"
        else:
            self.border_subtitle = f"▲ {up}" if self.scroll_y else ""
