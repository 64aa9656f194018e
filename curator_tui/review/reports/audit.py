"""The audit: who made what a rule, when and from which words, and what was thrown away."""

import os
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from curator_tui.errors import UnreadableError
from curator_tui.files import read_text
from curator_tui.model.docs import Doc
from curator_tui.model.notes import Note, Problem
from curator_tui.model.records import SETTLING, Action, Quote, Record
from curator_tui.review.commit import summary
from curator_tui.review.commit.outcomes import OUTCOMES, Report, headline
from curator_tui.review.memory import Memory
from curator_tui.review.queue.gathering import kept_notes
from curator_tui.review.reports.search import contains
from curator_tui.text.masking import mask

_OTHER_ACTIONS = tuple(
    action.value
    for action in Action
    if action not in (*SETTLING, Action.SEEN, Action.UNREADABLE, Action.FINISHED)
)
AUDIT_OUTCOMES = (*OUTCOMES, *_OTHER_ACTIONS)
_QUOTED = ("title", "text", "path", "line", "ref")  # a note's words, and its place


@dataclass(frozen=True)
class Item:
    """One line of the audit: a decision, or a candidate that triage set aside."""

    outcome: str
    record: Record
    is_undone: bool

    @property
    def title(self) -> str:
        return headline(self.record) or self.record.reason

    @property
    def details(self) -> list[tuple[str, str]]:
        """Everything that the journal knows of it, each part with its label."""
        record = self.record
        judge = " (the model's)" if record.by_model else ""
        who = "Seen by" if record.action is Action.SEEN else "Who"  # the run did not decide it
        by_hand = "; brought back by hand" if record.brought_back else ""
        verdicts = [
            f"{k}: {grade}, {why}".rstrip(", ") for k, (grade, why) in record.verdicts.items()
        ]
        edits = [f"{name}: {old or '(empty)'} → {new}" for name, (old, new) in record.edits.items()]
        notes = [
            (f"{quote.path}:{quote.line}" if quote.path else "Note", quote.full_text)
            for quote in record.quotes
        ]
        parts = [
            ("Outcome", self.outcome + (", and undone later" if self.is_undone else "")),
            (who, f"{record.by}, {record.at[:19].replace('T', ' ')} UTC"),
            ("Status" if record.writes_doc else "Reason", record.reason + by_hand),
            ("Rule", record.docs[0].summary if record.writes_doc else ""),
            *notes,
            (f"Verdicts{judge}", "\n".join(verdicts)),
            ("Draft", "worded by the model" if record.drafted_by_model else ""),
            ("Edits", "\n".join(edits)),
            ("Entries", "\n".join(record.effects)),
            ("Files", "\n".join(record.files)),
        ]
        return [(label, text) for label, text in parts if text]

    def as_json(self) -> dict[str, Any]:
        record = self.record
        return {
            "outcome": self.outcome,
            "undone": self.is_undone,
            "candidate": record.candidate or None,
            "title": self.title,
            "by": record.by,
            "at": record.at,
            "reason": record.reason,
            "brought_back": record.brought_back,
            "quotes": [{key: getattr(q, key) for key in ("id", *_QUOTED)} for q in record.quotes],
            "filters": {
                k: {"verdict": v, "reason": why} for k, (v, why) in record.verdicts.items()
            },
            "drafted_by": "model" if record.drafted_by_model else "rules",
            "edits": {k: {"before": old, "after": new} for k, (old, new) in record.edits.items()},
            "docs": [mark.id for mark in record.docs],
            "effects": record.effects,
            "files": record.files,
        }


@dataclass(frozen=True)
class AuditedRun:
    report: Report
    items: list[Item]

    @property
    def heading(self) -> str:
        record = self.report.records[0]
        return f"{record.at[:16].replace('T', ' ')} UTC, {record.by}"

    @property
    def state(self) -> str:
        return "finished" if self.report.is_finished else "not finished"


@dataclass(frozen=True)
class Audit:
    runs: list[AuditedRun]  # the latest first
    doubtful_docs: list[tuple[Doc, str]]
    other_summaries: list[str]  # written by devt's own curator
    problems: list[Problem]

    def narrowed(self, outcome: str, query: str) -> "Audit":
        if not outcome and not query.strip():
            return self

        def wanted(item: Item) -> bool:
            text = "\n".join([item.title, *(text for _, text in item.details)])
            return outcome in ("", item.outcome) and contains(text, query)

        runs = [replace(run, items=list(filter(wanted, run.items))) for run in self.runs]
        runs = [run for run in runs if run.items]
        if outcome:
            return Audit(runs, [], [], self.problems)
        docs = [(d, why) for d, why in self.doubtful_docs if contains(f"{d.id} {d.title}", query)]
        others = [text for text in self.other_summaries if contains(text, query)]
        return Audit(runs, docs, others, self.problems)


def audit(memory: Memory) -> Audit:
    kept = kept_notes(memory.project).read()
    by_run: dict[str, list[Record]] = defaultdict(list)
    for record in memory.history.records:
        carried = memory.history.seen.get(record.carries, {}).values()
        by_run[record.run] += [
            _with_words(replace(each, run=record.run, at=record.at, by=record.by), kept)
            for each in (*carried, record)
        ]
    runs = [
        _audited(Report(run, records[0].at, records), memory) for run, records in by_run.items()
    ]
    doubtful = [(doc, why) for doc in memory.local_docs if (why := memory.unapproved_reason(doc))]
    others, problems = _other_summaries(memory)
    return Audit(runs[::-1], doubtful, others, memory.journal.problems + problems)


def _audited(report: Report, memory: Memory) -> AuditedRun:
    undone = memory.history.undone
    decisions = [
        Item(record.action.value, record, record.id in undone)
        for record in report.records
        if record.action in SETTLING or record.action in _OTHER_ACTIONS
    ]
    set_aside = [
        Item(outcome, record, is_undone=False)
        for outcome, records in report.outcomes.items()
        for record in records
        if record.action is Action.SEEN
    ]
    return AuditedRun(report, decisions + set_aside)


def _with_words(record: Record, kept: dict[str, Note]) -> Record:
    """Fill in what the journal withholds from this user's own copy of the notes."""

    def filled(quote: Quote) -> Quote:
        if quote.is_withheld and (note := kept.get(quote.id)):
            return replace(quote, **{key: getattr(note, key) for key in _QUOTED})
        return quote

    return replace(record, quotes=tuple(map(filled, record.quotes)))


def _other_summaries(memory: Memory) -> tuple[list[str], list[Problem]]:
    path = memory.project.summary_path
    try:
        text = read_text(path).text if os.path.lexists(path) else ""
    except UnreadableError as error:
        return [], [Problem.of(memory.project.label(path), error)]
    parts = (mask(part.strip()) for part in summary.sections(text))
    return [part for part in parts if part and f"\n{summary.JOURNAL_LINE}" not in part], []
