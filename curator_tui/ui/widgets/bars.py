"""The rows above and below a screen's content: where you are, and what the keys do."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from curator_tui.ui.content import QUIET, line, lines, plain

VIEWS = ("Review", "Set aside", "Memory", "Audit")
KEY = "bold $primary"
_WIDEST_GAP = 6


@dataclass(frozen=True)
class MainKey:
    key: str
    name: str
    consequences: tuple[str, ...]  # a short one and, optionally, one for where there is room


class TopBar(Widget):
    set_aside = reactive(0)
    news = reactive("")  # what the last decision did; here it takes no room from the card

    def __init__(self, project: str, view: int) -> None:
        super().__init__()
        self._project = project
        self._view = view

    def render(self) -> Content:
        names = [*VIEWS]
        names[1] += f" ({self.set_aside})" if self.set_aside else ""
        tabs = Content(" ").join(
            plain(f" {number} {name} ", f"{KEY} reverse" if number == self._view else QUIET)
            for number, name in enumerate(names, 1)
        )
        room = max(0, self.size.width - tabs.cell_length)
        if self.news:
            news = line(f"✓ {self.news}", "bold $success")
            return news.truncate(room, pad=True) + tabs if news.cell_length < room else news
        name = plain("curate  ", "bold") + line(self._project, QUIET)
        return name.truncate(room, ellipsis=True, pad=True) + tabs


class MainKeys(Widget):
    """The few actions that matter, each over its consequence, one marked as recommended."""

    keys: Sequence[MainKey] = ()
    recommended = ""

    def show(self, keys: Sequence[MainKey], recommended: str = "") -> None:
        if (keys, recommended) != (self.keys, self.recommended):
            self.keys, self.recommended = keys, recommended
            self.refresh()

    def render(self) -> Content:
        said = self._consequences()
        needed = [_width(each, text) for each, text in zip(self.keys, said, strict=True)]
        gap = max(1, min(_WIDEST_GAP, (self.size.width - sum(needed)) // max(1, len(needed) - 1)))
        rule, names, consequences = Content(), Content(), Content()
        for each, text, width in zip(self.keys, said, needed, strict=True):
            is_marked = each.key == self.recommended
            if is_marked:
                rule = plain("─" * names.cell_length, "$line") + plain("▾ recommended ", "$success")
            colour = "$success" if is_marked else "$primary"
            name = plain(f" {each.key} ", f"bold reverse {colour}") + plain(f" {each.name}", "bold")
            names += name.truncate(width + gap, pad=True)
            consequences += plain(text).truncate(width + gap, pad=True)
        rule += plain("─" * self.size.width, "$line")
        return lines(row.truncate(self.size.width) for row in (rule, names, consequences))

    def _consequences(self) -> list[str]:
        """The longest wording that fits; in a very narrow terminal, none."""
        for choice, gap in ((-1, 3), (0, 1)):
            said = [each.consequences[choice] for each in self.keys]
            widths = (_width(each, text) for each, text in zip(self.keys, said, strict=True))
            if sum(widths) + gap * (len(said) - 1) <= self.size.width:
                return said
        return [""] * len(self.keys)


def _width(main_key: MainKey, consequence: str) -> int:
    return max(len(f" {main_key.key}  {main_key.name}"), len(consequence))


class KeyLine(Widget):
    """The quiet keys. If they take two rows, no key is parted from its label."""

    keys: Sequence[tuple[str, str]] = ()

    def show(self, keys: Sequence[tuple[str, str]]) -> None:
        if keys != self.keys:
            self.keys = keys
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Content:
        return lines(self._rows(self.size.width))

    def _rows(self, width: int) -> list[Content]:
        rows: list[Content] = []
        for key, label in self.keys:
            item = plain(key, KEY) + plain(f" {label}", QUIET)
            if rows and rows[-1].cell_length + 2 + item.cell_length <= width:
                rows[-1] += Content("  ") + item
            else:
                rows.append(item)
        return rows
