"""Where each of Shaktra's notes goes: a new entry, a move of an existing one, or nowhere yet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from curator_tui.model.entries import HANDOFF_DECISION, Entries, Entry, EntryKind, Move, Route
from curator_tui.model.notes import Note, Observation, State
from curator_tui.text.identity import fingerprint
from curator_tui.triage.english.negation import BAN
from curator_tui.triage.matching import disagreement, overlap, terms
from curator_tui.triage.matching.choices import reversals
from curator_tui.triage.matching.claims import claim_of

_STRONG_OVERLAP = 0.6
_MERGEABLE_OVERLAP = 0.8
_SIMILAR_TEXT = 0.4  # with a tag in common; without tags the text must overlap strongly
_FAILURE_WINDOW = 3  # consecutive stories
_PROCEDURE_STORIES = 3
_URGENT_IMPORTANCE = 9

_terms = lru_cache(maxsize=8192)(terms)  # the same texts are routed again after every decision


@dataclass(frozen=True)
class Routed:
    notes: tuple[Note, ...]
    route: Route | None
    evidence: tuple[Note, ...] = ()
    aside: tuple[State, str] | None = None

    @property
    def is_plain(self) -> bool:
        """Whether it is a lone note for a new entry, which may still fold with restatements."""
        lone = len(self.notes) == 1 and not self.evidence and not self.aside
        return lone and self.route is not None and self.route.move is Move.CREATE


def route_notes(
    notes: Sequence[Note], evidence: Sequence[Note], entries: Entries, stories: Iterable[str]
) -> list[Routed]:
    """Each of `notes` lands in exactly one group; each piece of `evidence` in at most one."""
    router = _Router(notes, evidence, entries, stories)
    routed = [*router.patterns(), *map(router.single, router.open)]
    return [_blocked(each, entries) for each in routed]


def mergeable(entries: Entries) -> list[Routed]:
    """Pairs of active entries that say nearly the same, quoted as two notes."""
    found = []
    for kind in (kind for kind in EntryKind if kind.has_confidence):
        rated = [entry for entry in entries.active(kind) if entry.confidence is not None]
        texts = [(entry, terms(entry.guidance or entry.text)) for entry in rated]
        for (first, mine), (second, theirs) in combinations(texts, 2):
            if len(mine & theirs) <= _MERGEABLE_OVERLAP * max(len(mine), len(theirs)):
                continue
            if not disagreement(first.guidance or first.text, second.guidance or second.text):
                kept, absorbed = sorted((first, second), key=lambda e: -(e.confidence or 0))
                notes = (_quoted(kept, absorbed), _quoted(absorbed, kept))
                found.append(Routed(notes, Route(kind, Move.REINFORCE, kept.id, absorbed.id)))
    return found


class _Known(NamedTuple):
    """An active entry, read once for comparison with every note."""

    entry: Entry
    text: frozenset[str]
    guidance: frozenset[str]
    labels: tuple[frozenset[str], ...]

    @classmethod
    def of(cls, entry: Entry) -> "_Known":
        labels = (entry.labels("tags"), entry.labels("categories"))
        return cls(entry, _terms(entry.text), _terms(entry.guidance), labels)


class _Router:
    def __init__(
        self,
        notes: Sequence[Note],
        evidence: Sequence[Note],
        entries: Entries,
        stories: Iterable[str],
    ) -> None:
        self.open = list(notes)
        self._evidence = list(evidence)
        self._entries = entries
        self._open_ids = {note.id for note in notes}
        self._active = {
            kind: [_Known.of(entry) for entry in entries.active(kind)] for kind in EntryKind
        }
        told = (note for note in (*notes, *evidence) if "incidents/" not in note.path)
        numbered = {_facts(note).story for note in told} | set(stories)
        order = sorted((story for story in numbered if re.search("[0-9]", story)), key=_numerically)
        self._position = {story: position for position, story in enumerate(order)}

    def patterns(self) -> list[Routed]:
        """Take the notes that repeat a failure or a workflow observation out of `open`."""
        found: list[Routed] = []
        taken: set[str] = set()
        for note in reversed(self.open) if self._entries.generation != 1 else ():
            if note.id not in taken and (routed := self._pattern(note, taken)):
                found.append(routed)
                taken.update(each.id for each in (*routed.notes, *routed.evidence))
        self.open = [note for note in self.open if note.id not in taken]
        return found[::-1]

    def single(self, note: Note) -> Routed:
        facts = _facts(note)
        if note.is_check:
            return self._check(note, facts)
        if self._entries.generation == 1:
            kind = EntryKind.DECISION if facts.type == HANDOFF_DECISION else EntryKind.LESSON
            return Routed((note,), Route(kind))
        kinds = [EntryKind.PRINCIPLE]
        if facts.type in ("observation", "detection-gap"):
            kinds = [EntryKind.PROCEDURE]
        elif facts.type == "incident-learning" and facts.importance >= _URGENT_IMPORTANCE:
            kinds = [EntryKind.ANTI_PATTERN]
        elif _is_failure(facts):
            kinds = [EntryKind.ANTI_PATTERN, EntryKind.PRINCIPLE]
        for kind in kinds:
            if entry := self._matching(note, kind):
                route = Route(kind, Move.REINFORCE, entry.id, incident=facts.incident)
                return Routed((note,), route)
        return Routed((note,), Route(kinds[-1], incident=facts.incident))

    def _pattern(self, note: Note, taken: set[str]) -> Routed | None:
        facts = _facts(note)
        if _is_failure(facts):
            kind, fits = EntryKind.ANTI_PATTERN, _is_failure
        elif _is_about_workflow(facts):
            kind, fits = EntryKind.PROCEDURE, _is_about_workflow
        else:
            return None
        if self._matching(note, kind):
            return None
        alike = [
            other
            for other in (*self.open, *self._evidence)
            if other.id not in taken and fits(_facts(other)) and _are_alike(note, other)
        ]
        if kind is EntryKind.ANTI_PATTERN:
            window = self._best_window(note, alike)
            return self._group(note, window, kind) if len(window) > 1 else None
        stories = len({_facts(other).story for other in alike})
        if stories >= _PROCEDURE_STORIES:
            return self._group(note, alike, kind)
        if facts.type != "observation":
            return None
        waiting = [
            other
            for other in alike
            if other.id in self._open_ids and _facts(other).type == facts.type
        ]
        reason = f"seen in {stories} of the {_PROCEDURE_STORIES} stories that a procedure needs"
        return replace(self._group(note, waiting, kind), aside=(State.WAITING, reason))

    def _best_window(self, note: Note, alike: list[Note]) -> list[Note]:
        here = self._place(note)
        windows = (
            [other for other in alike if 0 <= self._place(other) - start < _FAILURE_WINDOW]
            for start in range(here - _FAILURE_WINDOW + 1, here + 1)
        )
        return max(windows, key=len)

    def _place(self, note: Note) -> int:
        """The position of the note's story. An incident has none, and counts as the latest."""
        return self._position.get(_facts(note).story, len(self._position) - 1)

    def _group(self, lead: Note, members: list[Note], kind: EntryKind) -> Routed:
        others = [note for note in members if note is not lead]
        notes = (lead, *(note for note in others if note.id in self._open_ids))
        evidence = tuple(note for note in others if note.id not in self._open_ids)
        incident = any(_facts(note).incident for note in notes)
        return Routed(notes, Route(kind, incident=incident), evidence)

    def _check(self, note: Note, facts: Observation) -> Routed:
        entry = self._entries.get(facts.entry_id)
        if entry is None and self._entries.unreadable:
            cause = (State.WAITING, f"{facts.entry_id} may be in a file that cannot be read")
        elif entry is None:
            cause = (State.FILTERED, f"it checks {facts.entry_id}, which does not exist")
        elif entry.status != "active":
            cause = (State.FILTERED, f"it checks {entry.id}, which is {entry.status}")
        elif entry.confidence is None:
            cause = (State.WAITING, f"it checks {entry.id}, which has no confidence to change")
        else:
            route = Route(entry.kind, Move(facts.relationship), entry.id, incident=facts.incident)
            return Routed((note,), route)
        return Routed((note,), None, aside=cause)

    def _matching(self, note: Note, kind: EntryKind) -> Entry | None:
        """The entry with which two of text, labels and guidance overlap strongly."""
        words, tags = _terms(note.full_text), frozenset(note.hints.tags)
        best: tuple[float, Entry | None] = (0, None)
        for entry, text, guidance, labels in self._active[kind]:
            if words.isdisjoint(text) and words.isdisjoint(guidance):
                continue
            labelled = max(_containment(tags, each) for each in labels)
            overlaps = sorted((_containment(words, text), labelled, _containment(words, guidance)))
            if (
                overlaps[1] > _STRONG_OVERLAP
                and sum(overlaps) > best[0]
                and entry.confidence is not None
                and not disagreement(note.full_text, f"{entry.text}\n{entry.guidance}")
            ):
                best = (sum(overlaps), entry)
        return best[1]


def _facts(note: Note) -> Observation:
    assert note.observation is not None  # only Shaktra's notes are routed
    return note.observation


def _is_failure(facts: Observation) -> bool:
    if facts.type == "incident-learning":
        return facts.importance < _URGENT_IMPORTANCE
    return facts.type == "quality-loop-finding" and not facts.resolved


def _is_about_workflow(facts: Observation) -> bool:
    return facts.type in ("observation", "deviation")


def _are_alike(first: Note, second: Note) -> bool:
    is_tagged = first.hints.tags and second.hints.tags
    if is_tagged and not any(tag in second.hints.tags for tag in first.hints.tags):
        return False
    shared = overlap(_terms(first.text), _terms(second.text))
    if shared < (_SIMILAR_TEXT if is_tagged else _STRONG_OVERLAP):
        return first is second
    # "Never do X" and "doing X failed" are one finding, but not one way of working.
    if _is_failure(_facts(first)):
        return True
    openings = (claim_of((note.text,))[:1] for note in (first, second))
    is_reversed = shared > _MERGEABLE_OVERLAP and any(reversals(*openings))
    return not (is_reversed or _forbids(first, second) or _forbids(second, first))


def _forbids(ban: Note, other: Note) -> bool:
    forbidden = BAN.match(ban.text)
    if forbidden is None or BAN.search(other.text):
        return False
    return not _terms(ban.text[forbidden.end() :].split()[0]).isdisjoint(_terms(other.text))


def _containment(first: frozenset[str], second: frozenset[str]) -> float:
    """The share of the smaller set that the other holds."""
    return len(first & second) / (min(len(first), len(second)) or 1)


def _numerically(story: str) -> list[tuple[int, str]]:
    parts = re.findall("([0-9]{1,18})|([^0-9]+)", story)
    return [(int(digits or 0), letters) for digits, letters in parts]


def _blocked(routed: Routed, entries: Entries) -> Routed:
    if routed.route and routed.route.kind in entries.unreadable:
        reason = f"{routed.route.kind.file_name} or settings.yml has a problem to mend first"
        return replace(routed, aside=(State.WAITING, reason))
    return routed


def _quoted(entry: Entry, other: Entry) -> Note:
    note_id = fingerprint(entry.id, other.id, entry.text, other.text)
    return Note(entry.text, entry.guidance, entry.path, entry.node.line, entry.id, id=note_id)
