"""Taking a doc or an entry out of use, and with it whatever is paired with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from curator_tui import clock
from curator_tui.errors import CurateError, reading
from curator_tui.files import read_text
from curator_tui.model.docs import Doc, Home
from curator_tui.model.entries import Effect
from curator_tui.model.plan import Change
from curator_tui.model.records import DocMark
from curator_tui.review.commit.records import mark_of
from curator_tui.review.memory import Memory
from curator_tui.stores import doc_edits
from curator_tui.stores.editing import edit_file
from curator_tui.triage.shaktra.effects import retirement


@dataclass(frozen=True)
class Retirement:
    changes: tuple[Change, ...] = ()
    marks: tuple[DocMark, ...] = ()
    effects: tuple[Effect, ...] = ()
    new_ids: tuple[str, ...] = ()
    said: str = ""  # "supersedes ADR-002"


def supersession(memory: Memory, old: Doc, successor: str) -> Retirement:
    edit = partial(doc_edits.superseded, successor=successor, date=clock.today())
    if old.home is Home.SHARED:
        change = _local_copy(memory, old, edit)
        said = f"overrides the shared {old.id} in this project"
        return Retirement((change,), (mark_of(memory, change),), new_ids=(old.id,), said=said)
    return _retire(memory, old, edit, f"supersedes {old.id}", superseded=True)


def retraction(memory: Memory, old: Doc, reason: str) -> Retirement:
    edit = partial(doc_edits.retracted, date=clock.today(), reason=reason)
    return _retire(memory, old, edit, f"retracts {old.id}", superseded=False)


def explained(effects: Sequence[Effect]) -> tuple[str, ...]:
    return tuple(f"{effect.id}: {effect.explanation}" for effect in effects if effect.explanation)


def _retire(
    memory: Memory, old: Doc, edit: Callable[[str], str], said: str, *, superseded: bool
) -> Retirement:
    if old.home not in (Home.LOCAL, Home.SHAKTRA):
        raise CurateError(f"{old.id} is read-only here; change it in {old.path}")
    path = memory.project.root / old.path
    changes = (edit_file(memory.project, path, edit),) if old.home is Home.LOCAL else ()
    entry, mark = memory.entry_of(old), memory.approvals.last_mark(old)
    if mark and mark.entry and not entry and memory.entries.unreadable:
        raise CurateError(f"its entry {mark.entry} cannot be read; mend Shaktra's files first")
    retired = Retirement(changes, tuple(mark_of(memory, change) for change in changes), said=said)
    if entry and entry.status == "active":
        return replace(retired, effects=(retirement(entry, superseded=superseded),))
    return retired


def _local_copy(memory: Memory, shared: Doc, edit: Callable[[str], str]) -> Change:
    """An edited local copy of a shared doc, which overrides it: the shared root is read-only."""
    project = memory.project
    path = project.memory_dir / shared.doc_type.folder / Path(shared.path).name
    with reading(shared.path):
        text = edit(read_text(project.root / shared.path).text)
    return Change(project.writable(path), None, text.encode())
