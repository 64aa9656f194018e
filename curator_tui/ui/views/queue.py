"""The queue as a list: to find a card, or to say no to many at once."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from textual.content import Content

from curator_tui.model.candidates import Candidate
from curator_tui.review.queue.cards import Card
from curator_tui.review.queue.dates import age, date_of
from curator_tui.review.queue.overview import Group, QueueSearch, by_file, by_subject
from curator_tui.text.masking import mask
from curator_tui.text.visible import counted
from curator_tui.ui import flows
from curator_tui.ui.content import (
    KEY,
    QUIET,
    dotted,
    line,
    paragraphs,
    place_of,
    plain,
    quotes,
    reflowed,
)
from curator_tui.ui.host import Host
from curator_tui.ui.keys import Key, key
from curator_tui.ui.views.browser import Browser, LazyRow, Row
from curator_tui.ui.views.card_parts import FLAGS

_ORDERS = ("by subject", "by file")
_SOURCE_COLUMNS = 12
_PAUSE_SECONDS = 0.005  # between two rows' margins, for keys to get through


class QueueView(Browser):
    HEADING = "The queue"
    BINDINGS = [
        key("space", "mark", "mark", "Mark this note or group, and move on"),
        key("a", "mark_all", "all", "Mark every note that is listed, or none"),
        key("x", "put_away('Dismiss')", "dismiss", "Dismiss the marked notes, or this one"),
        key("d", "put_away('Defer')", "defer", "Defer the marked notes, or this one"),
        key("g", "gather", "gather", "Gather the marked notes, or this group, into one card"),
        key("o", "order", "order", "Order them best first, by subject or by file"),
        key("l", "leave", "cards", "Go back to the cards", show=False),
    ]

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._groups: list[Group] = []  # the notes that each row stands for
        self._marked: set[str] = set()
        self._cards: dict[str, Card] = {}
        self._margins: dict[str, tuple[str, str]] = {}  # each note's flag and age
        self._is_filling = False
        self._records_seen = 0
        self._made_from: list[Candidate] | None = None

    async def reload(self) -> None:
        if self._records_seen != len(self.run.recorder.records):
            self._records_seen, self._marked = len(self.run.recorder.records), set()
        if self._made_from is not self.run.candidates:
            self._made_from, self._search = self.run.candidates, QueueSearch(self.run.queue)
            self._cards, self._margins = {}, {}
        if not self._search.find(self.search_box.value):  # all that it found has been decided
            self.search_box.value, self.search_box.display = "", False
        await super().reload()

    def start_at(self, position: int) -> None:
        """Put the cursor on this card, unless a search or an order was left in force."""
        if not (self.filters.get("order") or self.search_box.value):
            self.list.cursor = position

    def worded(self, declared: Key) -> Key:
        worded = super().worded(declared)
        is_spared = declared.name in ("u", "q", "enter") and not self.focused  # for the room
        return replace(worded, show=False) if is_spared else worded

    def facts(self) -> str:
        listed = sum(len(group) == 1 for group in self._groups)
        marked = f"{len(self._marked)} marked" if self._marked else ""
        order = self.filters.get("order") or "best first"
        return dotted(counted(listed, "note"), order, marked, "Enter opens")

    def find(self, query: str) -> Sequence[LazyRow]:
        found, order = self._search.find(query), self.filters.get("order")
        if order == "by subject":
            groups = by_subject(found, lambda each: self._card(each).similar)
        else:
            groups = by_file(found) if order else [[each] for each in found]
        self._groups = []
        rows: list[LazyRow] = []
        for group in groups:
            is_group = len(group) > 1
            if is_group:
                self._groups.append(group)
                rows.append(partial(self._group_row, group))
            for candidate in group:
                self._groups.append([candidate])
                rows.append(partial(self._row, candidate, "│ " if is_group else ""))
        return rows

    def action_order(self) -> None:
        self.cycle("order", _ORDERS)

    def action_mark(self) -> None:
        if self._groups:
            group = self._groups[self.list.cursor]
            self._toggle(group)
            self.choose(self.list.cursor + (len(group) + 1 if len(group) > 1 else 1))

    def action_mark_all(self) -> None:
        self._toggle([each for group in self._groups for each in group])
        self.choose(self.list.cursor)

    async def action_put_away(self, verb: str) -> None:
        if self._chosen:
            await flows.put_all_away(self.host, self._chosen, verb)

    async def action_gather(self) -> None:
        await flows.gather(self.host, self._chosen)

    @property
    def _chosen(self) -> list[Card]:
        marked = [each for each in self.run.queue if each.id in self._marked]
        here = self._groups[self.list.cursor] if self._groups else []
        return list(map(self._card, marked or here))

    def _toggle(self, group: Group) -> None:
        ids = {each.id for each in group}
        self._marked = self._marked - ids if ids <= self._marked else self._marked | ids

    def _card(self, candidate: Candidate) -> Card:
        if candidate.id not in self._cards:
            self._cards[candidate.id] = Card(self.run, candidate)
        return self._cards[candidate.id]

    def _bullet(self, group: Group) -> Content:
        return plain("● " if all(each.id in self._marked for each in group) else "  ", KEY)

    def _row(self, candidate: Candidate, indent: str) -> Row:
        card = self._card(candidate)
        return Row(
            self._bullet([candidate]) + plain(indent, "$line") + line(card.gist),
            lambda: reflowed(quotes(card.quotes, card.rule)),
            place_of(candidate.lead.masked()),
            partial(self.host.open_card, candidate.id),
            self._margin(candidate),
        )

    def _group_row(self, group: Group) -> Row:
        lead, is_file = group[0].lead, self.filters["order"] == "by file"
        name = f"in {mask(lead.path)}" if is_file else "on one subject"
        return Row(
            self._bullet(group) + line(f"{len(group)} notes {name}", KEY),
            lambda: paragraphs(*(line(self._card(each).gist) for each in group[:20])),
            "Space marks them all; g gathers them",
            partial(self.host.open_card, group[0].id),
        )

    def _margin(self, candidate: Candidate) -> Content:
        """A row's flag, source and age. The slow ones are filled in after the first paint."""
        if candidate.id not in self._margins and not self._is_filling:
            self._is_filling = True
            self.call_after_refresh(self.run_worker, self._fill_margins)
        flag, written = self._margins.get(candidate.id, ("", ""))
        source = line(mask(PurePosixPath(candidate.lead.path).stem), QUIET)
        source = source.truncate(_SOURCE_COLUMNS, ellipsis=True, pad=True)
        flagged = plain(f" {flag} " if flag else " ", "$warning")
        return flagged + source + plain(f"{written:>5}", QUIET)

    async def _fill_margins(self) -> None:
        while candidate := self._first_without_a_margin():
            written = await asyncio.to_thread(date_of, candidate.lead, self.run.project)
            async with self.host.turn:
                card = Card(self.run, candidate)
                flag = next((FLAGS[e.relation] for e in card.to_compare if e.is_flagged), "")
            self._margins[candidate.id] = flag, age(written)
            await asyncio.sleep(_PAUSE_SECONDS)
        self._is_filling = False
        self.list.refresh()

    def _first_without_a_margin(self) -> Candidate | None:
        in_sight = (self._groups[row][0] for row in self.list.in_sight)
        return next((each for each in in_sight if each.id not in self._margins), None)
