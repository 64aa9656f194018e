"""A bordered, scrolling text that says when more of it lies past the edge."""

import re

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from curator_tui.text.visible import counted
from curator_tui.ui.content import plain

_TITLE_MARGINS = 6
_LINES_AT_FIRST = 300  # the rest of a long diff is laid out once it is scrolled to
_OPENING = re.compile(rf"(?:.*\n){{{_LINES_AT_FIRST}}}")


class Pane(VerticalScroll, can_focus=False):
    def __init__(self, id: str | None = None, keys: tuple[str, str] = ("j", "k")) -> None:
        super().__init__(id=id)
        self._text = Static()
        self._keys = keys
        self._title = self._revealed = ""
        self._whole: Content | None = None

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        for name in ("scroll_y", "virtual_size"):
            self.watch(self, name, self._say_what_is_hidden, init=False)

    def on_resize(self) -> None:
        self._fit_title()
        self.call_after_refresh(self._reveal)
        self._say_what_is_hidden()

    def show(self, content: Content, title: str = "", reveal: str = "") -> None:
        """Show the content, scrolled if need be to the first text in the style `reveal`."""
        opening = None if reveal else _OPENING.match(content.plain)
        self._whole = content if opening else None
        self._text.update(content[: opening.end() - 1] if opening else content)
        self._title = title
        self._fit_title()
        self.anchor(False)
        self.jump_to(0)
        self._revealed = reveal
        if reveal:
            self.call_after_refresh(self._reveal)

    def jump_to(self, row: float) -> None:
        self.scroll_to(y=row, animate=False, immediate=True)

    def _reveal(self) -> None:
        content, style = self._text.visual, self._revealed
        if not (style and isinstance(content, Content) and self._text.size.width):
            return
        spans = [span for span in content.spans if style in str(span.style)]
        if not spans:
            return
        first, last = (
            len(content[: at + 1].wrap(self._text.size.width))
            for at in (spans[0].start, spans[-1].end)
        )
        if last > self.size.height:
            self.jump_to(min(first - 1, last + 1 - self.size.height))

    def _fit_title(self) -> None:
        """Shorten a long title in the middle, since its end is the file and the line."""
        title, room = self._title, self.outer_size.width - _TITLE_MARGINS
        if 0 < room < len(title):
            head = room // 3
            title = f"{title[:head]}…{title[head + 1 - room :]}"
        self.border_title = plain(title)

    def _say_what_is_hidden(self) -> None:
        below = self.max_scroll_y - round(self.scroll_y)
        if self._whole and self.scroll_y:
            self._text.update(self._whole)
            self._whole = None
            if not below:
                self.anchor()  # the end stays in view as the rest is laid out
        elif self._whole:
            below += self._whole.plain.count("\n") + 1 - _LINES_AT_FIRST
        down, up = self._keys
        signs = [f"▲ {round(self.scroll_y)} above · {up}"] if self.scroll_y else []
        signs += [f"▼ {counted(below, 'more line')} · {down}"] if below > 0 else []
        self.border_subtitle = "  ".join(signs)
