"""What every screen has: a heading, a line for messages, its keys, and a text to scroll."""

from typing import TypeVar

from textual import actions
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from curator_tui.ui.content import plain
from curator_tui.ui.keys import Key, key
from curator_tui.ui.widgets.bars import KeyLine, MainKeys
from curator_tui.ui.widgets.pane import Pane

Answer = TypeVar("Answer")

WIDE, TALL = 110, 32  # the columns and rows from which the stylesheet spreads out
_SIGNS = {"done": "✓ ", "notice": "! ", "error": "✗ ", "hint": ""}


class Page(Screen[Answer], inherit_bindings=False):
    AUTO_FOCUS = ""
    MOST_MAIN_KEYS = 6  # any further ones join the quiet keys
    BINDINGS = [
        key("pagedown", "page_text(1)", "page down", "Scroll the text by a page", show=False),
        key("pageup", "page_text(-1)", "page up", "Scroll the text back by a page", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.heading = Static(id="heading")
        self._main_keys = MainKeys()
        self._key_line = KeyLine()
        self._message = Static(id="message")

    def compose(self) -> ComposeResult:
        yield self.heading
        yield from self.compose_body()
        yield from (self._message, self._main_keys, self._key_line)

    def compose_body(self) -> ComposeResult:
        yield Pane()

    @property
    def pane(self) -> Pane:
        return self.query(Pane).first()

    @property
    def keys(self) -> list[Key]:
        """The keys that apply just now: the screen's own first, then the inherited ones."""
        found: dict[str, Key] = {}
        for owner in type(self).__mro__:
            for each in vars(owner).get("BINDINGS", ()):
                if isinstance(each, Key) and each.name not in found:
                    namespace, action, parameters = actions.parse(each.action)
                    if namespace or self.check_action(action, parameters):
                        found[each.name] = self.worded(each)
        return list(found.values())

    def worded(self, declared: Key) -> Key:
        """Overridden where a key's words depend on what is shown."""
        return declared

    def recommended(self) -> str:
        """The name of the main key that is marked, if any."""
        return ""

    def show_keys(self) -> None:
        keys = [each for each in self.keys if each.show]
        main = [each for each in keys if each.consequences][: self.MOST_MAIN_KEYS]
        self._main_keys.keys, self._main_keys.recommended = main, self.recommended()
        self._main_keys.display = bool(main)
        self._key_line.keys = [each for each in keys if each not in main]

    @property
    def has_message(self) -> bool:
        return self._message.display

    def say(self, message: str, kind: str = "done") -> None:
        """Show a line until the next key; `kind` is `done`, `notice`, `error` or `hint`."""
        if message or self.has_message:
            self._message.set_classes(kind)
            self._message.update(plain(_SIGNS[kind] + message))
            self._message.display = bool(message)

    def action_scroll_text(self, rows: int) -> None:
        for pane in self.query(Pane):
            pane.jump_to(pane.scroll_y + rows)

    def action_page_text(self, pages: int) -> None:
        for pane in self.query(Pane):
            pane.jump_to(pane.scroll_y + pages * max(1, pane.size.height - 1))
