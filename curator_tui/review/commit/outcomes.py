"""What one run came to, derived from its records. The summary and the audit both show this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from curator_tui.model.notes import State, headline_of
from curator_tui.model.records import ON_DOCS, SETTLING, Action, Record
from curator_tui.text.visible import counted

NOT_REVIEWED = "not reviewed"
SETTLED_ELSEWHERE = "settled elsewhere"
OUTCOMES = (
    *(action.value for action in SETTLING),
    State.FILTERED.value,
    State.SUPPRESSED.value,
    State.WAITING.value,
    SETTLED_ELSEWHERE,
    NOT_REVIEWED,
)
ALWAYS_SHOWN = ("promoted", "rejected", "deferred", "filtered")  # even when there are none
_UNDECIDED = {State.QUEUED: NOT_REVIEWED, State.DECIDED: SETTLED_ELSEWHERE}  # by this run


@dataclass(frozen=True)
class Report:
    run_id: str
    started: str
    records: Sequence[Record]

    @cached_property
    def outcomes(self) -> dict[str, list[Record]]:
        """Every candidate of the run, under its one outcome."""
        latest: dict[str, Record] = {}
        written: list[Record] = []
        for record in self._not_undone:
            if record.action in SETTLING or record.action is Action.SEEN:
                replaced = latest.get(record.candidate)
                if replaced and replaced.files:
                    if not record.files:
                        continue  # it was brought back, but what was written for it stands
                    written.append(replaced)
                latest[record.candidate] = record
        outcomes: dict[str, list[Record]] = {name: [] for name in OUTCOMES}
        for record in (*written, *latest.values()):
            if record.action is not Action.SEEN:
                outcomes[record.action].append(record)
            elif record.state:
                outcomes[_UNDECIDED.get(record.state, record.state)].append(record)
        return outcomes

    @property
    def totals(self) -> dict[str, int]:
        return {name: len(records) for name, records in self.outcomes.items()}

    @property
    def has_candidates(self) -> bool:
        """A publish or a tidy has none."""
        return any(self.outcomes.values())

    @property
    def totals_line(self) -> str:
        parts = " + ".join(f"{count} {name}" for name, count in self.totals.items() if count)
        return counted(sum(self.totals.values()), "candidate") + (f" = {parts}" if parts else "")

    @property
    def upkeep(self) -> list[Record]:
        return [record for record in self._not_undone if record.action in ON_DOCS]

    @cached_property
    def retired(self) -> set[str]:
        """The paths of the docs that the run left retracted or superseded."""
        last = {mark.path: mark for record in self._not_undone for mark in record.docs}
        return {path for path, mark in last.items() if mark.retired}

    @property
    def is_finished(self) -> bool:
        return bool(self.of(Action.FINISHED))

    def of(self, action: Action) -> list[Record]:
        return [record for record in self.records if record.action is action]

    @property
    def _not_undone(self) -> list[Record]:
        undone = {record.undoes for record in self.records if record.undoes}
        return [record for record in self.records if record.id not in undone]


def headline(record: Record) -> str:
    """A record's subject, in the words that the record holds."""
    if record.docs and record.action is not Action.MERGED:
        return record.docs[0].title
    if not record.quotes:
        return ""
    quote = record.quotes[0]
    said = headline_of(quote.title, quote.text)
    return said or f"note {record.candidate}, whose words are kept private"
