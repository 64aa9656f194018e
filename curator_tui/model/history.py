"""What the journal's records add up to, once undone decisions are taken out."""

from collections.abc import Sequence

from curator_tui.model.notes import Note
from curator_tui.model.records import SETTLING, Action, DocMark, Record


class History:
    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self.undone = {record.undoes for record in records if record.undoes}
        self.decisions = [
            record
            for record in records
            if record.action not in (Action.SEEN, Action.UNREADABLE, Action.UNDONE)
            and record.id not in self.undone
        ]
        self.marks: dict[str, DocMark] = {}  # the latest of each doc, by path
        self.ever_approved: set[str] = set()  # paths
        self.cuts: dict[str, int] = {}  # by note id; see `Record.cut`
        self.cited_in: dict[str, Record] = {}  # by the id of a note that was only evidence
        self.captured: set[str] = set()
        self.targets: tuple[str, ...] = ()
        self._by_id: dict[str, Record] = {}
        self._by_cut_id: dict[str, Record] = {}
        self._harvested: dict[str, Record] = {}
        for record in self.decisions:
            self._take(record)
        self.approved = {mark.digest for mark in self.marks.values() if mark.approved}

    def standing(self, note: Note) -> Record | None:
        """The latest decision on this note, on its whole form, or on a harvest's copy of it."""
        found = self._by_id.get(note.id) or (note.harvested and self._by_cut_id.get(note.id))
        if not found and note.cut_ids and not note.harvested:
            return self._harvested.get(note.cut_ids[0])  # a bare title settles no reasoning
        return found or None

    def _take(self, record: Record) -> None:
        self.marks |= {mark.path: mark for mark in record.docs}
        self.ever_approved.update(mark.path for mark in record.docs if mark.approved)
        self.captured.update(record.stories)
        if record.action is Action.PUBLISHED:
            self.targets = record.targets
        if record.action is Action.SPLIT:
            self.cuts |= {quote.id: record.cut for quote in record.quotes}
        for quote in record.quotes if record.action in SETTLING else ():
            if not quote.evidence:
                self._by_id[quote.id] = record
                self._by_cut_id |= dict.fromkeys(quote.cut_ids, record)
                if quote.harvested:
                    self._harvested[quote.id] = record
            elif record.action is not Action.DEFERRED:
                self.cited_in[quote.id] = record
