"""A card: a drafted candidate, what it is near to, and what to do. Built only when it is shown."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from curator_tui.errors import CurateError
from curator_tui.model.candidates import Candidate
from curator_tui.model.docs import Doc, DocType, Draft
from curator_tui.model.judgement import Filter, Grade, Match, Relation, Verdict
from curator_tui.model.notes import State
from curator_tui.released_names import with_released_methods
from curator_tui.review.queue import neighbours
from curator_tui.review.queue.drafts import DraftedCandidate
from curator_tui.review.queue.keyword_hits import narrow_keywords
from curator_tui.review.queue.precedents import precedent
from curator_tui.review.queue.run import Run
from curator_tui.triage.drafting import describes_outside_tool
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.missing_names import missing_from

_MOST_LINES = 8


@with_released_methods
class Card(DraftedCandidate):
    def current(self) -> "Card":
        """This card as the run stands now, after an edit or someone else's decision."""
        candidate = self.run.find(self.candidate.id)
        if candidate is None or candidate.state is not State.QUEUED:
            why = f" ({candidate.reason})" if candidate else ""
            raise CurateError(f"this note has left the queue{why}")
        return Card(self.run, candidate)

    @property
    def tombstone(self) -> Draft:
        """The draft that rejecting starts from."""
        return self.as_tombstone(self.draft)

    def as_tombstone(self, draft: Draft) -> Draft:
        if draft.is_tombstone:
            return draft
        draft = self.retyped(draft, DocType.REJECTED)
        idea = self.choices[self._rank or 0].statement.core if self.choices else ""
        repeats = (each.id for each, match in self.similar if match.relation is Relation.DUPLICATE)
        keywords = narrow_keywords(draft.keywords, idea, self.run, (self.candidate.id, *repeats))
        return replace(draft, keywords=keywords)

    @cached_property
    def matches(self) -> tuple[Match, ...]:
        return neighbours.nearest_docs(self.run, self._masked)

    def lines_beside(self, line: Doc) -> list[Match]:
        """The other lines of agents' files that are near, even past the three on the card."""
        nearest = neighbours.nearest_docs(self.run, self._masked, _MOST_LINES)
        return [m for m in nearest if m.is_near and m.doc.source and m.doc.wording != line.wording]

    @cached_property
    def similar(self) -> list[tuple[Candidate, Match]]:
        return neighbours.similar_notes(self.run, self.candidate)

    @cached_property
    def missing(self) -> list[str]:
        """The files and symbols that its rule names, and the project lacks."""
        is_queued = self.candidate.state is State.QUEUED
        if not (is_queued and self.choices) or self.drafted.is_tombstone:
            return []
        if self.edits.draft and not self.rule:
            return missing_from(self.draft.summary, self.run.memory.facts)
        rule = self.rule or self.choices[0]
        if rule.sentence.setting.warning:  # what it warns of is rightly absent
            return []
        return missing_from(rule.statement.core, self.run.memory.facts)

    @property
    def verdicts(self) -> Mapping[Filter, Verdict]:
        verdicts = self.candidate.assessment.verdicts
        if not self.missing:
            return verdicts
        stale = Verdict(Grade.UNSURE, f"{self.missing[0]} is not in the project")
        return {**verdicts, Filter.DURABILITY: stale}

    @property
    def flagged(self) -> list[Match]:
        """The matches that the user has to look at before promoting."""
        if not self.candidate.writes_doc:
            return []
        distinct = self.edits.distinct_from
        flagged = [each for each in self.matches if each.is_flagged and each.doc.id not in distinct]
        if self.candidate.lead.hints.doc_type is DocType.REJECTED:
            # A turned-down idea is expected to be at odds with the rules.
            return [each for each in flagged if each.relation is not Relation.CONFLICT]
        return flagged

    @property
    def doubted(self) -> Match | None:
        """A rule that may be at odds with the note, on too little evidence to interrupt."""
        if self.candidate.route or self.draft.is_tombstone:
            return None
        unasked = (each for each in self.matches if each.doc.id not in self.edits.distinct_from)
        return next((each for each in unasked if each.doubt and not each.is_flagged), None)

    def would_reject(self, repeated: Doc) -> bool:
        """Whether its tombstone would be at odds with a rule that it repeats. A ban may agree."""
        is_a_ban = is_negated(repeated.title) and self.draft.is_tombstone
        return repeated.is_binding and not (repeated.is_tombstone or is_a_ban)

    @property
    def clashes(self) -> list[Match]:
        """The notes in the queue that say the opposite."""
        return [
            match
            for other, match in (self.similar if self.candidate.writes_doc else ())
            if match.relation is Relation.CONFLICT and other.state is State.QUEUED
            if match.doc.id not in self.edits.distinct_from
        ]

    @property
    def to_compare(self) -> list[Match]:
        """The matches that the user is shown side by side before promoting."""
        revised = [each for each in self._revised if each.doc.id not in self.edits.distinct_from]
        by_id = {each.doc.id: each for each in (*self.flagged, *self.clashes, *revised)}
        return list(by_id.values())

    @property
    def gatherable(self) -> list[Candidate]:
        """The similar notes in the queue that could share this card."""
        return [
            other
            for other, match in (() if self.candidate.route else self.similar)
            if other.state is State.QUEUED and not other.route
            if match.relation is not Relation.CONFLICT
        ]

    @property
    def reason(self) -> str:
        if self.candidate.state is not State.QUEUED or not self.flagged:
            return self.candidate.reason
        match = self.flagged[0]
        verb = {Relation.DUPLICATE: "repeats", Relation.CONFLICT: "conflicts with"}
        return f"may need update: {verb.get(match.relation, 'was rejected in')} {match.doc.id}"

    @cached_property
    def resembles(self) -> str | None:
        """What became of a decided note that this one is close to."""
        return precedent(self.run, self._masked, self.drafted)

    @property
    def recommended(self) -> str:
        """The key of the recommended action."""
        if not self.candidate.writes_doc:
            return "p"
        if self.candidate.is_personal or self.is_an_introduction:
            return "x"
        if self.draft.is_tombstone:
            return "r"
        if self.doubt:
            return "e"
        is_outside = describes_outside_tool(self._masked[0].full_text, self.run.memory.facts)
        return "c" if is_outside and not self.candidate.route else "p"

    @cached_property
    def _revised(self) -> list[Match]:
        lead = self._masked[0]
        return [] if self.candidate.route else neighbours.revised_doc(self.run, lead, self.matches)


def cards_of(run: Run) -> Iterator[Card]:
    return (Card(run, candidate) for candidate in run.candidates)
