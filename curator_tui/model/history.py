"""What the journal's records add up to, once undone decisions are taken out."""

from collections.abc import Sequence
from functools import cached_property

from curator_tui.model.notes import Note
from curator_tui.model.records import REGROUPING, SETTLING, Action, DocMark, Record
from curator_tui.released_names import with_released_methods


@with_released_methods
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
        self.versions: dict[str, list[DocMark]] = {}  # several, where two branches each made one
        self.cuts: dict[str, int] = {}  # by note id; see `Record.cut`
        self.gathered: dict[str, str] = {}  # by note id, the record that put it on one card
        self.cited_in: dict[str, Record] = {}  # by the id of a note that was only evidence
        self.targets: tuple[str, ...] = ()
        self._dropped: set[str] = set()
        self._by_id: dict[str, Record] = {}
        self._by_cut_id: dict[str, Record] = {}
        self._harvested: dict[str, Record] = {}
        for record in self.decisions:
            self._take(record)
        marks = [mark for record in self.decisions for mark in record.docs]
        self.marks = {mark.path: mark for mark in marks}  # the latest of each doc
        self.ever_approved = {mark.path for mark in marks if mark.approved}
        self.captured = {story for record in self.decisions for story in record.stories}

    @cached_property
    def every_mark(self) -> dict[str, list[DocMark]]:
        """The marks of every decision, undone ones too, by the doc's path."""
        found: dict[str, list[DocMark]] = {}
        for mark in (mark for record in self.records for mark in record.docs):
            found.setdefault(mark.path, []).append(mark)
        return found

    @cached_property
    def acknowledged(self) -> set[tuple[str, str]]:
        """Each concern that was answered with keep: a doc's path ("" for a line), and its key."""
        answers = (each for each in self.decisions if each.action is Action.CONFIRMED)
        return {
            (path, key)
            for each in answers
            for path in [mark.path for mark in each.docs] or [""]
            for key in each.concerns
        }

    @cached_property
    def displacing(self) -> dict[str, Record]:
        """By a line's key, the decision whose doc is to take its place."""
        return {key: each for each in self.decisions for key in each.displaces}

    @cached_property
    def removed_paths(self) -> set[str]:
        """The paths from which a person took a doc away, by an undo or by renumbering it."""
        moved = {
            path
            for record in self.decisions
            if record.action is Action.CHANGED
            for path in set(record.files) - {mark.path for mark in record.docs}
        }
        return moved | (self.every_mark.keys() - self.marks.keys())

    @cached_property
    def seen(self) -> dict[str, dict[str, Record]]:
        """For each run, where triage had put the candidates that it left undecided."""
        by_run: dict[str, dict[str, Record]] = {}
        for record in self.records:
            if record.action is Action.SEEN or record.action in SETTLING:
                seen = by_run.setdefault(record.run, {})
                seen |= by_run.get(record.carries, {})
                if record.state:
                    seen[record.candidate] = record
                elif record.id not in self.undone:
                    seen.pop(record.candidate, None)
        return by_run

    def current_decision(self, note: Note) -> Record | None:
        """The latest decision on this note, on its whole form, or on a harvest's copy of it."""
        if note.id in self._by_id:
            return self._by_id[note.id]
        if note.harvested and note.id in self._by_cut_id:
            return self._by_cut_id[note.id]
        if note.settled_with in self._by_id:
            return self._by_id[note.settled_with]
        if note.cut_ids and not note.harvested:
            return self._harvested.get(note.cut_ids[0])  # a title-only copy does not decide it
        return None

    def _take(self, record: Record) -> None:
        self._take_versions(record)
        if record.action is Action.PUBLISHED:
            self._take_targets(record)
        if record.action is Action.SPLIT:
            self.cuts |= {quote.id: record.cut for quote in record.quotes}
        if record.action in REGROUPING:
            group = record.id if record.action is Action.GATHERED else ""
            self.gathered |= {quote.id: group for quote in record.quotes}
        if record.action in SETTLING:
            self._settle(record)

    def _take_targets(self, record: Record) -> None:
        """Apply only what the record added and dropped, so that a merged branch's targets stay."""
        self._dropped.update(self.targets if record.dropped is None else record.dropped)
        self._dropped.difference_update(record.targets if record.added is None else record.added)
        known = dict.fromkeys((*self.targets, *record.targets))
        self.targets = tuple(name for name in known if name not in self._dropped)

    def _take_versions(self, record: Record) -> None:
        for position, mark in enumerate(record.docs):
            is_new = position == 0 and record.writes_doc
            earlier = self.versions.get(mark.path, [])
            kept = [each for each in earlier if is_new or not _is_outdated(each, mark)]
            self.versions[mark.path] = [*kept, mark]

    def _settle(self, record: Record) -> None:
        for quote in record.quotes:
            if _loses_to_another_branch(record, self._by_id.get(quote.id)):
                continue
            if not quote.evidence:
                self._by_id[quote.id] = record
                self._by_cut_id |= dict.fromkeys(quote.cut_ids, record)
                if quote.harvested:
                    self._harvested[quote.id] = record
            elif record.action is not Action.DEFERRED:
                self.cited_in[quote.id] = record


def _is_outdated(earlier: DocMark, later: DocMark) -> bool:
    if later.retired or not later.meaning:
        return True
    return later.approved and later.replaces == earlier.digest


def _loses_to_another_branch(record: Record, earlier: Record | None) -> bool:
    """Whether it defers a note that another branch had decided, or dismisses one that has a doc."""
    if earlier is None or record.brought_back:
        return False
    if record.action is Action.DISMISSED:
        return bool(earlier.docs)
    return record.action is Action.DEFERRED and earlier.is_final
