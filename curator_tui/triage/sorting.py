"""Sorting notes into candidates, and each candidate into exactly one state."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from curator_tui.model.candidates import Candidate
from curator_tui.model.docs import Doc
from curator_tui.model.entries import Entries, EntryKind, Move, Route
from curator_tui.model.history import History
from curator_tui.model.judgement import Assessment, Filter, Grade, ProjectFacts, Verdict
from curator_tui.model.notes import Note, State, Story
from curator_tui.model.records import Action, Record
from curator_tui.triage.filters import assess_note
from curator_tui.triage.matching import Tombstones, fold
from curator_tui.triage.shaktra.routing import Routed, mergeable, route_notes
from curator_tui.triage.splitting import after_cuts

CAPTURED = "Shaktra's own curator has been through this story"
_EXEMPT = Verdict(Grade.PASS, "does not apply to a change of an entry")
_STATE_ORDER = {state: position for position, state in enumerate(State)}


@dataclass(frozen=True)
class SortingContext:
    """Everything that a decision can change, and that sorting depends on."""

    history: History
    entries: Entries
    tombstones: Tombstones
    today: str
    brought_back: Mapping[str, str] = field(default_factory=dict)  # note id: the record overruled
    judged: Mapping[str, Assessment] = field(default_factory=dict)  # by note id
    distinct: Collection[tuple[str, str]] = ()  # a note's id, and an entry it is not the same as
    edited: Collection[str] = ()  # the ids of notes that the user has worked on
    # By id, the parts of a card that was just split: each gets a card, ranked by the whole's score.
    ranked_as: Mapping[str, float] = field(default_factory=dict)


class Sorter:
    """Sorts again after every decision, and so remembers whatever a decision cannot change."""

    def __init__(
        self,
        notes: Sequence[Note],
        stories: Mapping[str, Story],
        facts: ProjectFacts,
        *,
        review_captured: bool = False,
    ) -> None:
        self.notes = list(notes)
        self._stories = stories
        self._facts = facts
        self._review_captured = review_captured
        self._assessed: dict[str, Assessment] = {}
        self._fold_of: dict[str, str] = {}
        self._hits: tuple[Tombstones | None, dict[str, tuple[Doc, str] | None]] = (None, {})
        self._mergers: tuple[Entries | None, list[Routed]] = (None, [])

    def sort(self, now: SortingContext) -> list[Candidate]:
        """Every candidate: the queue first, confidence changes before the best-scored notes."""
        if self._hits[0] is not now.tombstones:
            self._hits = (now.tombstones, {})
        if self._mergers[0] is not now.entries:
            self._mergers = (now.entries, mergeable(now.entries))
        notes = list(after_cuts(self.notes, now.history.cuts))
        settled = {note.id: why for note in notes if (why := self._settled(note, now))}
        groups = self._grouped([note for note in notes if note.id not in settled], notes, now)
        groups += [each for each in self._mergers[1] if not self._settled(each.notes[0], now)]
        candidates = [self._candidate(group, now) for group in groups]
        quoted = {note.id for group in groups for note in group.evidence}
        by_decision: dict[str, list[Note]] = defaultdict(list)
        for note in notes:
            if note.id in settled and note.id not in quoted:
                record = now.history.current_decision(note) or now.history.cited_in.get(note.id)
                by_decision[record.candidate if record else note.id].append(note)
        for candidate_id, members in by_decision.items():
            members.sort(key=lambda note: not note.id.startswith(candidate_id))
            lead = members[0]
            assessment = now.judged.get(lead.id) or self._assess(lead)
            candidates.append(
                Candidate(tuple(members), State.DECIDED, settled[lead.id], assessment)
            )
        return sorted(candidates, key=lambda each: _rank(each, now))

    def _settled(self, note: Note, now: SortingContext) -> str | None:
        """Why the note needs no decision, if it needs none."""
        record = now.history.current_decision(note)
        if _is_brought_back(note, record, now):
            return None
        if record and record.action is not Action.DEFERRED:
            when = f"{record.action} on {record.at[:10]}"
            if record.docs and now.history.marks[record.docs[0].path].retired:
                return f"{when}; {record.docs[0].id} has since been retired"
            is_tombstone = record.action is Action.REJECTED and record.docs
            return f"{when} as {record.docs[0].id}" if is_tombstone else _with_reason(when, record)
        if self._is_captured(note, now):
            is_reviewable = not note.is_check and note.id not in now.history.cited_in
            return None if self._review_captured and is_reviewable else CAPTURED
        return note.aside[1] if note.aside and note.aside[0] is State.DECIDED else None

    def _is_captured(self, note: Note, now: SortingContext) -> bool:
        observation = note.observation
        story = self._stories.get(observation.story) if observation else None
        if not (observation and story) or (observation.from_review and "handoff" in story.path):
            return False
        return story.captured and story.id not in now.history.captured

    def _grouped(
        self, notes: list[Note], everything: list[Note], now: SortingContext
    ) -> list[Routed]:
        observed = {note.id: note for note in notes if note.observation}
        evidence = {
            note.id: note
            for note in everything
            if note.observation and note.id not in observed and not _was_refused(note, now)
        }
        stories = [key for key, story in self._stories.items() if "incidents/" not in story.path]
        routed = route_notes([*observed.values()], [*evidence.values()], now.entries, stories)
        plain = [each for each in routed if each.is_plain]
        plain += [Routed((note,), None, aside=note.aside) for note in notes if not note.observation]
        foldable = [each.notes[0] for each in plain if not each.aside]
        if any(note.id not in self._fold_of for note in foldable):
            self._fold(foldable)
        folded: dict[tuple[str, str], list[Routed]] = defaultdict(list)
        for each in plain:
            folded[self._fold_key(each.notes[0], now)].append(each)
        return [each for each in routed if not each.is_plain] + [*map(self._join, folded.values())]

    def _fold(self, notes: list[Note]) -> None:
        for indexes in fold([note.masked() for note in notes]):
            self._fold_of |= {notes[index].id: notes[indexes[0]].id for index in indexes}

    def _fold_key(self, note: Note, now: SortingContext) -> tuple[str, str]:
        """The key of the note's card: its fold, unless the user regrouped or deferred it."""
        group = now.history.gathered.get(note.id)
        if note.id in now.history.cuts and not group:
            return "apart", note.id
        if deferral := _deferral(note, now):
            return "deferred", deferral.id
        if group:
            return "gathered", group
        return "folded", self._fold_of.get(note.id, note.id)

    def _join(self, parts: list[Routed]) -> Routed:
        if len(parts) == 1:
            return parts[0]
        # A copy that its source rules out must not hide the others, unless it is personal.
        notes = sorted(
            (part.notes[0] for part in parts),
            key=lambda note: (not note.personal, bool(note.aside), -self._assess(note).score),
        )
        routes = (part.route for part in parts if part.route)
        route = max(
            routes, key=lambda r: (r.incident, r.kind is not EntryKind.PRINCIPLE), default=None
        )
        return Routed(tuple(notes), route, aside=notes[0].aside)

    def _candidate(self, group: Routed, now: SortingContext) -> Candidate:
        lead, route = group.notes[0], group.route
        if route and all(self._is_captured(note, now) for note in group.notes):
            route = Route(route.kind, doc_only=True)
        if route and route.move is Move.REINFORCE and _is_distinct(lead, route, now):
            route = Route(route.kind, incident=route.incident)
        assessment = _adjusted(now.judged.get(lead.id) or self._assess(lead), lead, route)
        state, reason = self._state(group, assessment, now)
        brought_back = _is_brought_back(lead, now.history.current_decision(lead), now)
        if brought_back:
            state, reason = State.QUEUED, "brought back by hand"
        return Candidate(
            group.notes, state, reason, assessment, group.evidence, route, brought_back
        )

    def _state(
        self, group: Routed, assessment: Assessment, now: SortingContext
    ) -> tuple[State, str]:
        lead = group.notes[0]
        deferral = _deferral(lead, now)
        if deferral and all(_deferral(note, now) for note in group.notes):
            return State.DEFERRED, _with_reason(f"until {deferral.until}", deferral)
        if group.aside and group.aside[0] is not State.WAITING:
            return group.aside
        if not _is_exempt(lead, group.route) and (hit := self._hit(lead, now)):
            return State.SUPPRESSED, f'{hit[0].id} rejects "{hit[1]}"'
        is_seen_in_part = assessment.by_model and now.history.gathered.get(lead.id)
        is_wanted = lead.id in now.ranked_as or lead.id in now.edited
        if (failed := assessment.failed) and not (is_wanted or is_seen_in_part):
            names = ", ".join(name.label for name in failed)
            judge = "the model says it " if assessment.by_model else ""
            return State.FILTERED, f"{judge}fails {names} ({assessment.verdicts[failed[0]].reason})"
        return group.aside or (State.QUEUED, "awaits a decision")

    def _assess(self, note: Note) -> Assessment:
        if note.id not in self._assessed:
            self._assessed[note.id] = assess_note(note.masked(), self._facts)
        return self._assessed[note.id]

    def _hit(self, note: Note, now: SortingContext) -> tuple[Doc, str] | None:
        hits = self._hits[1]
        if note.id not in hits:
            hits[note.id] = now.tombstones.hit(note.masked())
        return hits[note.id]


def _adjusted(assessment: Assessment, lead: Note, route: Route | None) -> Assessment:
    """Shaktra's exceptions to the five filters."""
    if _is_exempt(lead, route):
        return replace(assessment, verdicts=dict.fromkeys(Filter, _EXEMPT), by_model=False)
    if route and route.kind is EntryKind.ANTI_PATTERN:
        avoid = {Filter.ACTIONABILITY: Verdict(Grade.PASS, "an anti-pattern: avoid this")}
        return replace(assessment, verdicts={**assessment.verdicts, **avoid})
    return assessment


def _is_exempt(lead: Note, route: Route | None) -> bool:
    return lead.is_check or bool(route and route.absorbs)


def _is_distinct(lead: Note, route: Route, now: SortingContext) -> bool:
    return not _is_exempt(lead, route) and (lead.id, route.target) in now.distinct


def _is_brought_back(note: Note, record: Record | None, now: SortingContext) -> bool:
    return now.brought_back.get(note.id) == (record.id if record else "")


def _deferral(note: Note, now: SortingContext) -> Record | None:
    record = now.history.current_decision(note)
    return record if record and record.until > now.today else None


def _was_refused(note: Note, now: SortingContext) -> bool:
    record = now.history.current_decision(note)
    return record is not None and record.action in (Action.DISMISSED, Action.REJECTED)


def _with_reason(text: str, record: Record) -> str:
    return f"{text}: {record.reason}" if record.reason else text


def _rank(candidate: Candidate, now: SortingContext) -> tuple[int, bool, float]:
    score = now.ranked_as.get(candidate.lead.id, candidate.assessment.score)
    return _STATE_ORDER[candidate.state], candidate.writes_doc, -score
