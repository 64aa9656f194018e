"""The docs nearest to a note, and the docs that conflict with one another."""

from collections.abc import Iterable
from itertools import count, islice

from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Match
from curator_tui.triage.matching.conflicts import conflicts_among
from curator_tui.triage.matching.entries import Entry
from curator_tui.triage.matching.index import Index
from curator_tui.triage.matching.relations import Query
from curator_tui.triage.matching.tombstones import Tombstones

_SHOWN = 3
_SHORTLIST = 10
_BUDGET = 2000


class Matcher:
    """Existing memory, indexed for comparison with notes."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        self._entries: dict[int, Entry] = {}
        self._numbers: dict[str, int] = {}
        self._unused_numbers = count()
        self._index = Index()
        self._tombstones = Tombstones(())
        for doc in docs:
            self.add(doc)

    def add(self, doc: Doc) -> None:
        """Adds a doc, in place of any with the same id."""
        self.remove(doc.id)
        number = self._numbers[doc.id] = next(self._unused_numbers)
        entry = self._entries[number] = Entry(doc)
        self._index.add(number, entry.terms)
        self._tombstones.add(doc)

    def remove(self, doc_id: str) -> None:
        """Forgets a doc. An unknown id is ignored."""
        if (number := self._numbers.pop(doc_id, None)) is not None:
            entry = self._entries.pop(number)
            self._index.remove(number, entry.terms)
            self._tombstones.remove(entry.doc)

    def nearest(self, text: str) -> tuple[Match, ...]:
        """The three nearest docs, nearest first, however far they are."""
        query = Query(text, self._tombstones)
        numbers = self._index.search(query.search_weights, limit=_SHORTLIST, budget=_BUDGET)
        numbers += (self._numbers[name] for name in query.named_ids if name in self._numbers)
        numbers += islice(self._entries, _SHOWN)  # for a note that shares no word with any
        entries = [self._entries[number] for number in dict.fromkeys(numbers)]
        return query.best(entries, _SHOWN)

    def conflicts(self) -> list[tuple[Doc, Match]]:
        """Pairs of active docs that seem to contradict each other, the earlier doc first."""
        rules = [
            entry
            for entry in self._entries.values()
            if entry.doc.status == "active" and not entry.doc.is_tombstone
        ]
        return list(conflicts_among(rules))
