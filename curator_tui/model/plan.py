"""A Plan: everything that one approval writes. The preview shows it; `commit` writes it."""

from dataclasses import dataclass
from pathlib import Path

from curator_tui.model.records import Record


@dataclass(frozen=True)
class Change:
    path: Path
    before: bytes | None  # None: there is no such file
    after: bytes | None

    @property
    def inverse(self) -> "Change":
        return Change(self.path, self.after, self.before)


@dataclass(frozen=True)
class Plan:
    question: str  # "Write ADR-004 as an active rule?"
    done: str  # "ADR-004 is now an active rule."
    record: Record
    changes: tuple[Change, ...] = ()
    consequences: tuple[str, ...] = ()
    guards: tuple[Change, ...] = ()  # files that it relies on, and only needs to find unchanged
    new_ids: tuple[str, ...] = ()  # doc ids that must still be free at the commit
    overrides: str = ""  # the new id that a shared root may hold already
    others: tuple[Record, ...] = ()  # further notes that are dismissed or deferred with it
    rule: str = ""  # the line that agents will read, if it writes a doc

    def __post_init__(self) -> None:
        assert not (self.others and self.changes), "memory changes one item at a time"
        assert len({each.path for each in self.changes}) == len(self.changes), "one Change a file"
