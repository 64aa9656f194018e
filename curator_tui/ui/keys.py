"""A key is declared once. The key bars, the help and the palette are all made from that."""

import re
from dataclasses import dataclass

from textual.binding import Binding
from textual.content import Content
from textual.style import Style

CLICK = "click"
_NAMES = {"escape": "Esc", "pagedown": "PgDn", "pageup": "PgUp"}


@dataclass(frozen=True)
class Key(Binding):
    # A main key stands over its consequence: a short one and, optionally, one for a wide screen.
    consequences: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """The first of its keys, as Textual calls it."""
        return self.key.partition(",")[0]

    @property
    def label(self) -> str:
        name = self.name
        return self.key_display or _NAMES.get(name, name.title() if len(name) > 1 else name)


def key(
    keys: str,
    action: str,
    description: str,
    tooltip: str,
    *consequences: str,
    show: bool = True,
    label: str | None = None,
) -> Key:
    """Declare a key. It has priority, so its action runs before the next key is looked at."""
    return Key(
        keys,
        action,
        description,
        show=show,
        key_display=label,
        priority=True,
        tooltip=tooltip,
        id=".".join(re.findall(r"-?\w+", action)),
        consequences=consequences,
    )


def clickable(content: Content, action: str, name: str = "") -> Content:
    """Make a click on the content run an action, if the Gate admits the key of that name."""
    return content.stylize(Style.from_meta({CLICK: (name or action, action)}))


SCROLLING = [
    key("j,down", "scroll_text(1)", "scroll", "Scroll the text; so do the arrows", label="j/k"),
    key("k,up", "scroll_text(-1)", "scroll up", "Scroll the text up", show=False),
    key("space", "page_text(1)", "page down", "Scroll the text by a page", show=False),
    key("home", "page_text(-9999)", "top", "Scroll to the top", show=False),
    key("end", "page_text(9999)", "bottom", "Scroll to the bottom", show=False),
]
MOVING = [
    key("j,down", "move(1)", "move", "Move down the list; so do the arrows", label="j/k"),
    key("k,up", "move(-1)", "move up", "Move up the list", show=False),
    key("pagedown", "move_pages(1)", "page down", "Move down by a page", show=False),
    key("pageup", "move_pages(-1)", "page up", "Move up by a page", show=False),
    key("home", "move_pages(-99999)", "first", "Go to the first row", show=False),
    key("end", "move_pages(99999)", "last", "Go to the last row", show=False),
]
READING_ON = [  # where j and k move in a list
    key("J", "page_text(1)", "read on", "Scroll the details", show=False),
    key("K", "page_text(-1)", "read back", "Scroll the details back", show=False),
]
QUIT = key("q", "app.quit", "quit", "Quit; every decision is already saved")
