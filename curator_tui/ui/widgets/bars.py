"""The rows above and below a screen's content: where you are, and what the keys do."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from curator_tui.ui.content import KEY, QUIET, line, lines, plain
from curator_tui.ui.keys import Key, clickable

_WIDEST_GAP = 6
_RECOMMENDED = "recommended"


class TopBar(Widget):
    set_aside = reactive(0)
    status = reactive("")  # of work that goes on behind the screen
    news = reactive("")  # what the last decision did; here it takes no room from the card

    def __init__(self, project: str, tabs: Sequence[Key], view: int) -> None:
        super().__init__()
        self._project = project
        self._tabs = tabs
        self._view = view

    def render(self) -> Content:
        tabs = Content(" ").join(map(self._tab, self._tabs))
        room = max(0, self.size.width - tabs.cell_length)
        if self.news:
            news = line(f"✓ {self.news}", "bold $success")
            return news.truncate(room, pad=True) + tabs if news.cell_length < room else news
        name = plain("curate  ", "bold") + line(self.status or self._project, QUIET)
        return name.truncate(room, ellipsis=True, pad=True) + tabs

    def _tab(self, tab: Key) -> Content:
        count = f" ({self.set_aside})" if tab.name == "2" and self.set_aside else ""
        style = f"{KEY} reverse" if tab.name == str(self._view) else QUIET
        return clickable(plain(f" {tab.name} {tab.description}{count} ", style), tab.action)


class MainKeys(Widget):
    """The few actions that matter, each over its consequence, one marked as recommended."""

    keys: reactive[Sequence[Key]] = reactive(())
    recommended = reactive("")

    def render(self) -> Content:
        said = self._consequences()
        needed = list(map(_width, self.keys, said))
        gap = max(1, min(_WIDEST_GAP, (self.size.width - sum(needed)) // max(1, len(needed) - 1)))
        rule, names, consequences = Content(), Content(), Content()
        for each, text, width in zip(self.keys, said, needed, strict=True):
            is_marked = each.name == self.recommended
            rule = self._marker(names.cell_length) if is_marked else rule
            style = f"bold reverse {'$success' if is_marked else '$primary'}"
            name = plain(f" {each.label} ", style) + plain(f" {each.description}", "bold")
            names += clickable(name, each.action, each.name).truncate(width + gap, pad=True)
            consequence = clickable(plain(text), each.action, each.name)
            consequences += consequence.truncate(width + gap, pad=True)
        rule += plain("─" * self.size.width, "$line")
        return lines(row.truncate(self.size.width) for row in (rule, names, consequences))

    def _marker(self, column: int) -> Content:
        if column + len(_RECOMMENDED) + 2 <= self.size.width:
            return plain("─" * column, "$line") + plain(f"▾ {_RECOMMENDED} ", "$success")
        before = "─" * (column - len(_RECOMMENDED) - 1)
        return plain(before, "$line") + plain(f" {_RECOMMENDED} ▾", "$success")

    def _consequences(self) -> list[str]:
        """The keys' longest wording that fits; in a very narrow terminal, none."""
        for choice, gap in ((-1, 3), (0, 1)):
            said = [each.consequences[choice] for each in self.keys]
            if sum(map(_width, self.keys, said)) + gap * (len(said) - 1) <= self.size.width:
                return said
        return [""] * len(self.keys)


def _width(key: Key, consequence: str) -> int:
    return max(len(f" {key.label}  {key.description}"), len(consequence))


def hint(key: Key, description: str = "") -> Content:
    """A key and its label in the quiet style, clickable."""
    words = plain(f" {description or key.description.lower()}", QUIET)
    return clickable(plain(key.label, KEY) + words, key.action, key.name)


class KeyLine(Widget):
    """The quiet keys. If they take two rows, no key is parted from its label."""

    keys: reactive[Sequence[Key]] = reactive((), layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Content:
        return lines(self._rows(self.size.width))

    def _rows(self, width: int) -> list[Content]:
        rows: list[Content] = []
        for item in map(hint, self.keys):
            if rows and rows[-1].cell_length + 2 + item.cell_length <= width:
                rows[-1] += Content("  ") + item
            else:
                rows.append(item)
        return rows
