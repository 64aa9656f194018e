"""Docs that need a look: a rule that has gone stale is worse than none."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from datetime import datetime

from curator_tui import clock
from curator_tui.files import stamp
from curator_tui.model.docs import Doc, Home
from curator_tui.model.judgement import Concern
from curator_tui.model.records import Action
from curator_tui.review.memory import Memory
from curator_tui.review.queue.gathering import read_notes
from curator_tui.review.queue.revisions import decision_before_annotation
from curator_tui.review.upkeep.dead_names import docs_with_dead_names
from curator_tui.review.upkeep.repeated_docs import repeated_docs
from curator_tui.review.upkeep.stale_lines import NOT_ITS_OWN, Stale, stale_lines
from curator_tui.sources import read_sources
from curator_tui.sources.withdrawals import WITHDRAWN
from curator_tui.stores.new_docs import public_path
from curator_tui.triage.matching import Matcher

_CANDIDATE_DAYS = 30
_UNPROVEN_DAYS = 90


class Upkeep:
    """What is worth a look, as one round of cards: first the docs, then what agents load."""

    def __init__(self, memory: Memory, matcher: Matcher) -> None:
        self._memory = memory
        self._docs = stale_docs(memory, matcher)  # slow in a large memory, so found only once
        self._lines: list[Stale] = []
        self._as_of: object = None

    def cards(self, decided: Container[str] = ()) -> list[Stale]:
        """The stale docs, less those at the `decided` paths, then the lines that are stale now."""
        docs = ((self._memory.store.at(path), why) for path, why in self._docs.items())
        found = [(doc, why) for doc, why in docs if doc and doc.path not in decided]
        if self._as_of != self._state():
            self._lines = stale_lines(self._memory)
            self._as_of = self._state()
        return found + self._lines

    def _state(self) -> object:
        """What the stale lines rest on, so that a mere skip need not search again."""
        memory = self._memory
        stamps = {line.path: stamp(memory.project.root / line.path) for line, _ in self._lines}
        return len(memory.history.records), memory.rules, stamps


def stale_docs(memory: Memory, matcher: Matcher) -> dict[str, list[Concern]]:
    """Each local doc's open concerns, by its path; conflicts and dead paths first.

    It only reads, so with the matcher built beforehand it may run in another thread.
    """
    last_confirmed: dict[str, str] = {}
    for record in memory.history.decisions:
        for mark in record.docs if record.action is Action.CONFIRMED else ():
            last_confirmed[mark.path] = record.at
    docs = [doc for doc in memory.local_docs if doc.is_live]
    lasting = [*_conflicts(memory, matcher), *repeated_docs(memory), *_withdrawn(memory)]
    lasting += docs_with_dead_names(memory)
    lasting += [
        (doc, Concern(f"path {path}", f"Its path {path} matches no file."))
        for doc in docs
        for path in memory.dead_paths(doc)
    ]
    lasting += [
        (doc, Concern(f"entry {entry.id}", f"Its entry {entry.id} is {entry.status}."))
        for doc in (docs if memory.entries.all else ())
        if (entry := memory.entry_of(doc)) and entry.status != "active"
    ]
    found: dict[str, list[Concern]] = defaultdict(list)
    for doc, concern in lasting:
        if not memory.is_kept(doc, concern):
            found[doc.path].append(concern)
    for doc in docs:
        kept = (last_confirmed.get(path, "") for path in memory.approvals.paths_of(doc))
        since = max(kept) or str(doc.frontmatter.get("created_at") or "")
        if aged := _age(doc, clock.parse(since)):
            found[doc.path].append(aged)
    return dict(found)


def _conflicts(memory: Memory, matcher: Matcher) -> Iterator[tuple[Doc, Concern]]:
    for first, match in matcher.conflicts():
        doc, other = sorted((first, match.doc), key=lambda d: (d.home is not Home.LOCAL, d.id))
        if doc.home is not Home.LOCAL:
            continue
        is_tidied = other.source and not NOT_ITS_OWN.search(other.path)
        if is_tidied and memory.doc_in_place_of(other) == doc:  # then the line gets the card
            continue
        why = f": {match.reason}" if match.reason else ""
        text = f"It seems to conflict with {other.id}{why}."
        concern = Concern(f"conflict {other.id}", text, other)
        if other.source and not memory.is_kept(doc, concern):  # earlier releases went by the id
            concern = replace(concern, key=f"conflict {other.key}")
        yield doc, concern


def _withdrawn(memory: Memory) -> Iterator[tuple[Doc, Concern]]:
    """The rules whose note has been marked as no longer true since it was promoted."""
    project, history = memory.project, memory.history
    notes = read_notes(project, read_sources(project), history) if history.marks else []
    for note in (each for each in notes if each.aside == WITHDRAWN):
        record = decision_before_annotation(note, notes, history)
        if not (record and record.action is Action.PROMOTED) or record.brought_back:
            continue
        doc = memory.doc_of(record)
        if doc and doc.is_live and doc.id not in note.full_text:  # or it is only ticked off
            place = f"{public_path(note.path)}:{note.line}"
            yield doc, Concern("withdrawn", f"Its note is now marked as withdrawn, at {place}.")


def _age(doc: Doc, since: datetime | None) -> Concern | None:
    days = (clock.now() - since).days if since else 0
    if doc.status == "candidate" and days >= _CANDIDATE_DAYS:
        return Concern("candidate", f"It has been a candidate for {days} days.")
    if doc.confidence in ("speculative", "observed") and days >= _UNPROVEN_DAYS:
        return Concern("unproven", f"It is only {doc.confidence}, and {days} days old.")
    return None
