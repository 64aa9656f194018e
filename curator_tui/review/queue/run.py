"""One sitting: the candidates, what the user has changed on them, and applying their decisions."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from curator_tui import clock
from curator_tui.errors import CurateError, StalePlanError
from curator_tui.model.candidates import Candidate, Edits
from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Match, Opinion
from curator_tui.model.notes import Note, Problem, State
from curator_tui.model.plan import Plan
from curator_tui.model.records import SETTLING, Action, Quote, Record
from curator_tui.model.sprints import same_sprint
from curator_tui.project import Project
from curator_tui.review.commit.outcomes import Report
from curator_tui.review.commit.recorder import Recorder, repair
from curator_tui.review.commit.records import record_of
from curator_tui.review.commit.sprint_log import log_decision
from curator_tui.review.memory import Memory
from curator_tui.review.queue.gathering import Scope, gather, kept_notes, survivors
from curator_tui.sources import read_sources
from curator_tui.stores.new_docs import public_path
from curator_tui.stores.user_store import UserStore
from curator_tui.triage.matching import Matcher
from curator_tui.triage.sorting import Sorter, SortingContext
from curator_tui.triage.splitting import after_cuts, split


class Run:
    """The state of a review. Opening one writes nothing, so reporting commands use it too."""

    def __init__(self, project: Project, scope: Scope | None = None) -> None:
        self.project = project
        self.scope = scope or Scope()
        self.memory = Memory(project)
        self.recorder = Recorder(self.memory)
        self.reading = gather(project, self.scope, self.memory.history)
        self.notices = [  # for the user to see once
            f"{path} is not Unicode; it was read as {encoding}."
            for path, encoding in self.reading.encodings.items()
        ]
        sprints = {note.sprint for note in self.reading.notes if note.sprint}
        if (sprint := self.scope.sprint) and not any(same_sprint(s, sprint) for s in sprints):
            self.notices.append(f"Sprint {sprint} has no notes in memory/workflows.")
        self.opinions = prepared_opinions(project).read()  # a judge's, by note id
        self.candidates: list[Candidate] = []
        self.focus: Note | Doc | None = None  # the only card, where the user has named one
        self._stored_edits = UserStore(project, "edits", Edits)
        self._edits = self._stored_edits.read()
        self._edit_cycles: Counter[str] = Counter()
        self._brought_back: dict[str, str] = {}
        self._ranked_as: dict[str, float] = {}  # the parts of a split card stay where it stood
        self._seen: dict[str, tuple[State | None, str]] = {}
        self._waiting: dict[str, Candidate] = {}  # by the id of its leading note
        self._notes_matcher = Matcher(())
        self._sorter = Sorter(
            self.reading.notes,
            self.reading.stories,
            self.memory.facts,
            review_captured=self.scope.captured,
        )
        self.sort()

    @classmethod
    def for_review(cls, project: Project, scope: Scope | None = None) -> "Run":
        """Repair an interrupted commit first, and keep a copy of the notes that were read."""
        repaired = repair(project)
        run = cls(project, scope)
        if repaired:
            run.notices.append(repaired)
        try:
            run.keep_notes()
        except CurateError as error:
            run.notices.append(f"{error}. Undecided notes may not outlive their source.")
        return run

    @property
    def queue(self) -> list[Candidate]:
        queued = [each for each in self.candidates if each.state is State.QUEUED]
        if self.focus:
            parts = self._parts_of(self.focus) if isinstance(self.focus, Note) else set()
            return [c for c in queued if c.brought_back or any(n.id in parts for n in c.notes)]
        if self.scope.limit is None:
            return queued
        room = max(0, self.scope.limit - self.decided_count)
        return [each for place, each in enumerate(queued) if place < room or each.brought_back]

    @property
    def set_aside(self) -> list[Candidate]:
        return [each for each in self.candidates if each.state is not State.QUEUED]

    @property
    def decided_count(self) -> int:
        return len(self._decided - {each.id for each in self.candidates if each.brought_back})

    @cached_property
    def problems(self) -> list[Problem]:
        return [*self.reading.problems, *self.memory.problems]

    @property
    def report(self) -> Report:
        records = [*self.recorder.records, *self.unrecorded()]
        return Report(self.recorder.run_id, self.recorder.started, records)

    def find(self, candidate_id: str) -> Candidate | None:
        return self._by_id.get(candidate_id)

    def similar_to(self, candidate: Candidate) -> list[tuple[Candidate, Match]]:
        """Up to three other undecided candidates that are near it, nearest first."""
        waiting = self._waiting
        self._notes_matcher.hold_only({key: each.lead for key, each in waiting.items()})
        lead = candidate.lead.masked()
        nearest = self._notes_matcher.nearest(lead, lambda doc: doc.id == lead.id)
        return [(waiting[match.doc.id], match) for match in nearest if match.is_near]

    def take_opinions(self, opinions: Mapping[str, Opinion]) -> None:
        self.opinions |= opinions
        self.sort()

    def edits(self, candidate: Candidate) -> Edits:
        """The card's edits: those of its gathered notes together, or else of any one of them."""
        ids = [note.id for note in candidate.notes]
        if self._is_gathered(candidate):
            groups = (key for key in self._edits if "+" in key and set(key.split("+")) <= set(ids))
            ids[:0] = sorted(groups, key=len, reverse=True)
        return next((self._edits[key] for key in ids if key in self._edits), Edits())

    def edit(self, candidate: Candidate, edits: Edits) -> None:
        """Keep the edits for this run and, whatever happens to it, for the next."""
        key = candidate.lead.id
        if self._is_gathered(candidate):  # taken apart, each note has its own draft again
            key = "+".join(sorted(note.id for note in candidate.notes))
        self._edits[key] = edits
        self.sort()
        try:
            self._stored_edits.update({key: edits.to_store()})
        except CurateError as error:
            self.notices.append(f"{error}. The edit lasts only for this review.")

    def may_edit(self, candidate: Candidate) -> bool:
        """Whether the form may be opened again. A doc that was finished by hand stays by hand."""
        limit = self.project.settings.edit_cycles
        has_cycles = not limit or self._edit_cycles[candidate.lead.id] < limit
        return has_cycles and not self.edits(candidate).markdown

    def save_edit(self, candidate: Candidate, edits: Edits) -> None:
        self._edit_cycles[candidate.lead.id] += 1
        self.edit(candidate, edits)

    def bring_back(self, candidate: Candidate) -> Candidate:
        for note in candidate.notes:
            record = self.memory.history.current_decision(note)
            self._brought_back[note.id] = record.id if record else ""
        self.sort()
        return self.holding(candidate.lead)

    def add(self, note: Note) -> Candidate:
        self._sorter.notes.append(note)
        self.sort()
        return self.holding(note)

    def holding(self, note: Note) -> Candidate:
        """The first candidate with the note or, if that has been split, a part of it."""
        parts = self._parts_of(note)
        return next(c for c in self.candidates if any(each.id in parts for each in c.quotes))

    def words_of(self, quote: Quote) -> str:
        """A journalled note's text; if the journal withholds it, from our own copy."""
        return (self._kept.get(quote.id, quote) if quote.is_withheld else quote).full_text

    def keep_notes(self) -> None:
        kept_notes(self.project).update({note.id: note.masked() for note in self._sorter.notes})

    def apply(self, plan: Plan) -> None:
        """Commit an approved Plan, then match the rest of the queue again."""
        if plan.record.action in (Action.DEFERRED, Action.FINISHED):
            self.keep_notes()  # both count on the copy, so here a failure is an error
        if plan.record.action is Action.SPLIT and (whole := self.find(plan.record.candidate)):
            self._keep_in_place(whole, plan.record.cut)
        try:
            self._commit(plan)
        except StalePlanError:
            self.refresh()
            raise
        if plan.record.undoes and not self.scope.files:  # its note's source may be gone by now
            if self.reading.stories:  # or a story may be captured no longer
                self.reading.stories.update(read_sources(self.project).stories)
            self._sorter.notes += survivors(self.project, self._sorter.notes, self.memory.history)
            self.sort()
        try:
            if self.scope.sprint:
                for record in self.recorder.records[-1 - len(plan.others) :]:
                    log_decision(self.project, self.scope.sprint, record)
            if consequences := self.unrecorded():  # such as notes that a new tombstone suppresses
                self._commit(Plan("", "The summary was brought up to date.", consequences[-1]))
        except CurateError as error:
            self.notices.append(f"The decision is saved, but {error}")

    def refresh(self, only: Collection[Path] | None = None) -> None:
        self.memory.refresh(only)
        self.sort()

    def sort(self) -> None:
        context = SortingContext(
            history=self.memory.history,
            entries=self.memory.entries,
            tombstones=self.memory.tombstones,
            today=clock.today(),
            brought_back=self._brought_back,
            judged={note_id: opinion.assessment for note_id, opinion in self.opinions.items()},
            distinct={(key, other) for key, e in self._edits.items() for other in e.distinct_from},
            edited=self._edits,
            ranked_as=self._ranked_as,
        )
        self.candidates = self._sorter.sort(context)
        self._by_id = {each.id: each for each in reversed(self.candidates)}
        self._waiting = {
            each.lead.id: each
            for each in self.candidates
            if each.state is not State.DECIDED and each.writes_doc and not each.lead.aside
        }

    def unrecorded(self) -> list[Record]:
        """A record for each candidate whose state the journal does not know yet."""
        if self.scope.is_tidying:
            return []
        history, run_id = self.memory.history, self.recorder.run_id
        present = self._decided
        records = []
        if self.problems and not self.recorder.records:
            records.append(Record(Action.UNREADABLE, problems=tuple(map(_place, self.problems))))
        for candidate in self.candidates:
            standing = history.current_decision(candidate.lead)
            is_settled = standing and (candidate.state is State.DECIDED or standing.run == run_id)
            if is_settled and not candidate.brought_back:
                continue
            present.add(candidate.id)
            if self._seen.get(candidate.id) != (candidate.state, candidate.reason):
                seen = record_of(candidate, Action.SEEN, candidate.reason)
                records.append(replace(seen, state=candidate.state))
        gone = (key for key, (state, _) in self._seen.items() if state and key not in present)
        return records + [Record(Action.SEEN, candidate=key) for key in gone]

    def _is_gathered(self, candidate: Candidate) -> bool:
        return bool(self.memory.history.gathered.get(candidate.lead.id))

    def _keep_in_place(self, whole: Candidate, cut: int) -> None:
        score = self._ranked_as.get(whole.lead.id, whole.assessment.score)
        self._ranked_as |= {part.id: score for note in whole.notes for part in split(note, cut)}

    def _parts_of(self, note: Note) -> set[str]:
        return {part.id for part in after_cuts([note], self.memory.history.cuts)}

    @cached_property
    def _kept(self) -> dict[str, Note]:
        present = {note.id: note for note in self._sorter.notes}
        return present | kept_notes(self.project).read(leave_out=present)

    @property
    def _decided(self) -> set[str]:
        """The candidates whose last word in this run's records is a decision."""
        undone, telling = self.memory.history.undone, (*SETTLING, Action.SEEN)
        records = (each for each in self.recorder.records if each.id not in undone)
        latest = {each.candidate: each.action for each in records if each.action in telling}
        return {key for key, action in latest.items() if action in SETTLING}

    def _commit(self, plan: Plan) -> None:
        batch = {record.candidate for record in plan.others}  # their own records follow at once
        unrecorded = (each for each in self.unrecorded() if each.candidate not in batch)
        seen = [record for record in unrecorded if record != plan.record]
        self.recorder.commit(plan, seen)
        for record in (*seen, plan.record):
            if record.action is Action.SEEN:
                self._seen[record.candidate] = (record.state, record.reason)
        self.sort()


def prepared_opinions(project: Project) -> UserStore[Opinion]:
    """What `curate judge` has gathered, for every later review."""
    return UserStore(project, "opinions", Opinion)


def _place(problem: Problem) -> str:
    """A Problem's file and line, without its message, which may quote a private file."""
    name = public_path(problem.path)
    return f"{name}:{problem.line}" if problem.line else name
