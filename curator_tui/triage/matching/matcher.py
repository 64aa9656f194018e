"""The docs, or the waiting notes, nearest to a note; and the docs that contradict each other."""

from collections.abc import Callable, Iterable, Mapping
from itertools import count, islice

from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Match
from curator_tui.model.notes import Note
from curator_tui.triage.matching.conflicts import conflicts_among
from curator_tui.triage.matching.index import Index
from curator_tui.triage.matching.relations import Query
from curator_tui.triage.matching.subjects import NoteSubject, Subject, subject_of
from curator_tui.triage.matching.tombstones import Tombstones

SHOWN = 3
_SHORTLIST = 10
_BUDGET = 2000
_SYNONYM_SEARCH_WEIGHT = 0.5


class Matcher:
    """Existing memory, or the notes that wait, indexed for comparison with a note."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        self._subjects: dict[int, Subject] = {}
        self._numbers: dict[str, int] = {}
        self._added: dict[str, Doc | Note] = {}
        self._unused_numbers = count()
        self.index = Index()
        self._tombstones = Tombstones(())
        for doc in docs:
            self.add(doc)

    def hold_only(self, wanted: Mapping[str, Doc | Note]) -> None:
        """Catch up with these, by id. Only what is new or has changed is read."""
        for doc_id in self._added.keys() - wanted.keys():
            self.remove(doc_id)
        for doc_id, doc in wanted.items():
            if (known := self._added.get(doc_id)) is not doc and known != doc:
                self.add(doc)

    def add(self, doc: Doc | Note) -> None:
        """Adds a doc or a note, in place of any with the same id."""
        self.remove(doc.id)
        number = self._numbers[doc.id] = next(self._unused_numbers)
        self._added[doc.id] = doc
        subject = subject_of(doc.masked()) if isinstance(doc, Note) else Subject.of_doc(doc)
        self._subjects[number] = subject
        self.index.add(number, subject.terms)
        self._tombstones.add(subject.doc)

    def remove(self, doc_id: str) -> None:
        """Forgets a doc. An unknown id is ignored."""
        if (number := self._numbers.pop(doc_id, None)) is not None:
            del self._added[doc_id]
            subject = self._subjects.pop(number)
            self.index.remove(number, subject.terms)
            self._tombstones.remove(subject.doc)

    def nearest(
        self,
        text: str | Note,
        is_own: Callable[[Doc], bool] = lambda _doc: False,
        most: int = SHOWN,
    ) -> tuple[Match, ...]:
        """The nearest few, nearest first, however far they are; less the note's own lines."""
        note = subject_of(text) if isinstance(text, Note) else NoteSubject.of_text(text)
        query = Query(note, self._tombstones, self.index.rarity)
        others = [each for each in self.shortlist(note, query.named_ids) if not is_own(each.doc)]
        return query.best(others, most)

    def shortlist(self, note: NoteSubject, named_ids: Iterable[str] = ()) -> list[Subject]:
        weights = dict.fromkeys(note.profile.stand_ins, _SYNONYM_SEARCH_WEIGHT)
        numbers = self.index.search(
            weights | dict(note.profile.weights), limit=_SHORTLIST, budget=_BUDGET
        )
        numbers += (self._numbers[name] for name in named_ids if name in self._numbers)
        if len(numbers) < SHOWN:  # it shares hardly a word
            numbers += islice(self._subjects, SHOWN)
        return [self._subjects[number] for number in dict.fromkeys(numbers)]

    def conflicts(self) -> list[tuple[Doc, Match]]:
        """Pairs of active docs that seem to contradict each other, the earlier doc first."""
        rules = [
            subject
            for subject in list(self._subjects.values())  # a copy, as this may run beside an `add`
            if subject.doc.status == "active" and not subject.doc.is_tombstone
        ]
        return list(conflicts_among(rules))
