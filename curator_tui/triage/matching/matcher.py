"""The docs nearest to a note, and the docs that conflict with one another."""

from collections.abc import Iterable
from itertools import count, islice

from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Match
from curator_tui.triage.matching.conflicts import conflicts_among
from curator_tui.triage.matching.index import Index
from curator_tui.triage.matching.indexed_docs import IndexedDoc
from curator_tui.triage.matching.relations import Query
from curator_tui.triage.matching.tombstones import Tombstones

_SHOWN = 3
_SHORTLIST = 10
_BUDGET = 2000


class Matcher:
    """Existing memory, indexed for comparison with notes."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        self._docs: dict[int, IndexedDoc] = {}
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
        indexed = self._docs[number] = IndexedDoc(doc)
        self._index.add(number, indexed.terms)
        self._tombstones.add(doc)

    def remove(self, doc_id: str) -> None:
        """Forgets a doc. An unknown id is ignored."""
        if (number := self._numbers.pop(doc_id, None)) is not None:
            indexed = self._docs.pop(number)
            self._index.remove(number, indexed.terms)
            self._tombstones.remove(indexed.doc)

    def nearest(self, text: str) -> tuple[Match, ...]:
        """The three nearest docs, nearest first, however far they are."""
        query = Query(text, self._tombstones)
        numbers = self._index.search(query.search_weights, limit=_SHORTLIST, budget=_BUDGET)
        numbers += (self._numbers[name] for name in query.named_ids if name in self._numbers)
        numbers += islice(self._docs, _SHOWN)  # for a note that shares no word with any
        docs = [self._docs[number] for number in dict.fromkeys(numbers)]
        return query.best(docs, _SHOWN)

    def conflicts(self) -> list[tuple[Doc, Match]]:
        """Pairs of active docs that seem to contradict each other, the earlier doc first."""
        rules = [
            indexed
            for indexed in list(self._docs.values())  # a copy, as this may run beside an `add`
            if indexed.doc.status == "active" and not indexed.doc.is_tombstone
        ]
        return list(conflicts_among(rules))
