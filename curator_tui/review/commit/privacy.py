"""Keeping the words of unapproved private notes out of the repository.

A note is private if its file is outside the project or ignored by git.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from curator_tui.model.notes import State
from curator_tui.model.records import Action, Quote, Record
from curator_tui.project import Project, git, is_outside
from curator_tui.stores.new_docs import public_path

_APPROVALS = (Action.PROMOTED, Action.REJECTED, Action.MERGED, Action.UPDATED)


class Privacy:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._summary = project.label(project.summary_path)
        self._private: dict[str, bool] = {"": False}

    def for_journal(self, records: Sequence[Record]) -> list[Record]:
        self._learn(records)
        return [self._public(record, is_journal=True) for record in records]

    def for_summary(self, records: Sequence[Record]) -> list[Record]:
        """The records less their private notes' words, unless git ignores the summary too."""
        self._learn(records)
        if self._private[self._summary]:
            return list(records)
        return [self._public(record, is_journal=False) for record in records]

    def is_private(self, path: str) -> bool:
        self._learn_of({path})
        return self._private[path]

    def _learn(self, records: Sequence[Record]) -> None:
        self._learn_of({self._summary, *(q.path for record in records for q in record.quotes)})

    def _learn_of(self, paths: set[str]) -> None:
        if not (new := paths - self._private.keys()):
            return
        root = self._project.root
        real = {path: self._project.label(Path(os.path.realpath(root / path))) for path in new}
        ignored = git.ignored(root, {name for name in real.values() if not is_outside(name)})
        for path, name in real.items():
            # Where git cannot tell, a note stays out, and the summary may be committed.
            is_ignored = path != self._summary if ignored is None else name in ignored
            self._private[path] = is_outside(name) or is_ignored

    def _public(self, record: Record, *, is_journal: bool) -> Record:
        if record.action in _APPROVALS and record.files:
            quotes = tuple(replace(each, path=public_path(each.path)) for each in record.quotes)
            return replace(record, quotes=quotes)
        if any(self._private[quote.path] for quote in record.quotes):
            return withheld(record)
        if is_journal and record.state is State.QUEUED:  # nothing happened to it; a hash will do
            return replace(withheld(record), verdicts={})
        return record


def withheld(record: Record) -> Record:
    """The record without the notes' words, which a verdict's reason may quote too."""
    is_verdict = record.state is State.FILTERED
    return replace(
        record,
        reason=record.reason.partition(" (")[0] if is_verdict else record.reason,
        quotes=tuple(
            Quote(q.id, q.cut_ids, q.harvested, q.evidence, released_id=q.released_id)
            for q in record.quotes
        ),
        verdicts={name: (grade, "") for name, (grade, _) in record.verdicts.items()},
        edits={},
    )
