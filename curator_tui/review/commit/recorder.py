"""Committing Plans: the only code that changes memory. One Recorder serves one run."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from curator_tui import clock
from curator_tui.errors import CurateError, StalePlanError, reading
from curator_tui.files import read_bytes
from curator_tui.model.docs import Home
from curator_tui.model.plan import Plan
from curator_tui.model.records import ON_DOCS, REGROUPING, SETTLING, Action, Record
from curator_tui.project import Project, git
from curator_tui.review.commit import transaction
from curator_tui.review.commit.outcomes import Report
from curator_tui.review.commit.privacy import Privacy
from curator_tui.review.commit.summary import summary_change
from curator_tui.review.memory import Memory
from curator_tui.stores import index, intents
from curator_tui.stores.docs import DocStore
from curator_tui.stores.lock import memory_lock
from curator_tui.stores.new_docs import public_path


class Recorder:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._project = memory.project
        self.privacy = Privacy(memory.project)
        self._index_lock = threading.Lock()
        self._index_is_stale = False
        self.started = clock.stamp()
        self.run_id = f"{self.started.replace('-', '').replace(':', '')}-{run_suffix()}"
        self.records: list[Record] = []  # this run's, with nothing withheld

    def commit(self, plan: Plan, seen: Sequence[Record] = ()) -> None:
        """Write exactly what the preview showed, with its record and the summary, or nothing.

        Raises `StalePlanError` if the files have moved on, and `CurateError` if writing fails.
        """
        self._project.require_memory()
        # A Plan may name a file only to be sure that it is still as it was shown.
        changes = tuple(change for change in plan.changes if change.before != change.after)
        labels = tuple(public_path(self._project.label(change.path)) for change in changes)
        batch = _new_id()
        others = (replace(each, batch=batch) for each in plan.others)
        records = [self._stamped(each) for each in (*seen, *others)]
        records.append(replace(self._stamped(plan.record), id=batch, files=labels))
        try:
            with memory_lock(self._project):
                transaction.recover(self._project)
                self._verify(plan)
                self._write(replace(plan, changes=changes), records)
        except OSError as error:
            place = error.filename or self._project.memory_dir
            raise CurateError(f"{place} cannot be written: {error.strerror}") from error
        self.records += records
        self._memory.refresh(only=[change.path for change in plan.changes])

    @property
    def decided_docs(self) -> set[str]:
        """The paths of the docs that this run's standing decisions are about."""
        undone = self._memory.history.undone
        return {mark.path for each in self.records if each.id not in undone for mark in each.docs}

    def summary_report(self, further: Sequence[Record]) -> Report:
        """The run as the summary would tell it after these records too."""
        records = self.privacy.for_summary([*self.records, *further])
        return Report(self.run_id, self.started, records)

    def sync_index(self) -> None:
        """Bring the index up to date with our writes. Safe to call from another thread."""
        with self._index_lock:
            if self._index_is_stale:
                self._index_is_stale = False
                try:
                    index.rebuild(self._project, copy(self._memory.store), clock.stamp())
                except CurateError:
                    self._index_is_stale = True
                    raise

    def close(self) -> None:
        self.sync_index()
        if self.records:
            _clear_stale_index_marker(self._project)

    def _verify(self, plan: Plan) -> None:
        if self.records and not os.path.lexists(self._memory.journal.path(self.run_id)):
            raise CurateError(  # a second file of that name would conflict with the first
                "this run's journal is gone, as after a switch of branch; quit, and start again"
            )
        for change in (*plan.changes, *plan.guards):
            label = self._project.label(change.path)
            with reading(label):
                found = read_bytes(self._project.writable(change.path), limit=None)
            if found != change.before:
                raise StalePlanError(f"{label} changed after the preview")
        known = {record.id for record in self._memory.history.decisions}
        self._memory.refresh(only=())
        for doc_id in plan.new_ids:
            holder = self._memory.store.by_id.get(doc_id)
            if holder and (holder.home is Home.LOCAL or doc_id != plan.overrides):
                raise StalePlanError(f"{doc_id} was taken after the preview")
        quotes = (quote for record in (plan.record, *plan.others) for quote in record.quotes)
        mine = {quote.id for quote in quotes if not quote.evidence}
        for record in self._memory.history.decisions:
            if record.id not in known and mine & {quote.id for quote in record.quotes}:
                raise StalePlanError(f"{record.by} {record.action} this note in another review")
        if plan.record.undoes in self._memory.history.undone:
            raise StalePlanError("that decision was undone in another review")

    def _write(self, plan: Plan, records: list[Record]) -> None:
        record = records[-1]
        public = self.privacy.for_journal(records)
        if not self.records:
            public = self._without_known(public)
        journal = self._memory.journal.appending(self.run_id, public)
        is_a_review = self.records or record.action is not Action.PUBLISHED or len(records) > 1
        changes = plan.changes
        if is_a_review:
            changes += (summary_change(self._project, self.summary_report(records)),)
            self._project.state_dir.mkdir(parents=True, exist_ok=True)
            _stale_index_marker(
                self._project
            ).touch()  # a kill may come before the index catches up
        intent = intents.Intent(record.id, plan.done, journal.path, changes)
        undoable = plan.changes if _is_undoable(record) else None
        try:
            transaction.write(self._project, intent, journal.after or b"", undoable)
        except CurateError:
            if not self.records:  # nothing was written, so the index needs no rebuild
                _clear_stale_index_marker(self._project)
            raise
        self._memory.journal.appended(self.run_id, public)
        self._index_is_stale |= bool(is_a_review and (plan.changes or not self.records))

    def _without_known(self, records: list[Record]) -> list[Record]:
        """A run's first records, less the candidates whose state the previous run recorded."""
        earlier, seen = next(reversed(self._memory.history.seen.items()), ("", {}))
        own = {each.candidate: each for each in records if each.state}
        known = {
            key for key in own.keys() & seen.keys() if _triage_of(own[key]) == _triage_of(seen[key])
        }
        gone = [key for key in seen if key not in own]
        if len(known) <= len(gone):
            return records
        carried = [Record(Action.SEEN, carries=earlier)]
        carried += [Record(Action.SEEN, candidate=key) for key in gone]
        first = [replace(self._stamped(each), at=records[0].at) for each in carried]
        return first + [each for each in records if not (each.state and each.candidate in known)]

    def _stamped(self, record: Record) -> Record:
        at = clock.stamp("microseconds")
        return replace(record, id=_new_id(), run=self.run_id, at=at, by=self._user)

    @cached_property
    def _user(self) -> str:
        return git.user_name(self._project.root)


def run_suffix() -> str:
    """A random suffix, which keeps apart the journals of runs that start in one second."""
    return os.urandom(3).hex()


def repair(project: Project) -> str | None:
    """Finish or roll back what a killed review left, and say which."""
    message = None
    try:
        if intents.is_interrupted(project):
            with memory_lock(project):
                message = transaction.recover(project)
    except OSError as error:
        raise CurateError(f"an interrupted write cannot be repaired: {error.strerror}") from error
    if os.path.lexists(_stale_index_marker(project)) and os.path.lexists(project.memory_dir):
        try:
            index.rebuild(project, DocStore(project), clock.stamp())
            _clear_stale_index_marker(project)
        except CurateError as error:  # it is only derived, and must not keep a review from opening
            return " ".join(filter(None, (message, f"{error}.")))
    return message


def _new_id() -> str:
    return os.urandom(6).hex()


def _triage_of(seen: Record) -> object:
    return seen.state, seen.reason, [quote.id for quote in seen.quotes]


def _is_undoable(record: Record) -> bool:
    if record.action is Action.FINISHED:
        return bool(record.files)
    return record.action in (*SETTLING, *REGROUPING, *ON_DOCS)


def _stale_index_marker(project: Project) -> Path:
    return project.state_dir / "index-stale"


def _clear_stale_index_marker(project: Project) -> None:
    with suppress(OSError):  # at worst the index is rebuilt once more
        _stale_index_marker(project).unlink()
