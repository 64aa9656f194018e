"""A candidate's draft as it stands: from a sentence, from a judge, or as the user edited it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from curator_tui import clock
from curator_tui.errors import CurateError
from curator_tui.model.candidates import Candidate, Edits
from curator_tui.model.docs import DocType, Draft
from curator_tui.model.entries import Effect, EntryDraft, EntryKind, Move
from curator_tui.model.notes import Note, State
from curator_tui.review.queue.introductions import only_introduces
from curator_tui.review.queue.run import Run
from curator_tui.stores.rule_lines import rule_text
from curator_tui.triage.drafting import choices_in, draft_from, reworded
from curator_tui.triage.drafting.sections import sections_as
from curator_tui.triage.drafting.title import doubt_about
from curator_tui.triage.rules import Rule
from curator_tui.triage.rules.sentences import HEADINGS
from curator_tui.triage.shaktra.effects import creation, movement
from curator_tui.triage.shaktra.entry_drafts import draft_entry, most_general_first

_SELDOM_KEPT = 0.3  # of the descriptions that score less, one in five is worth keeping
_PRINCIPLE_TYPES = (DocType.DECISION, DocType.CONCEPT, DocType.LESSON)


@dataclass(frozen=True, eq=False)
class DraftedCandidate:
    run: Run
    candidate: Candidate
    _drafts: dict[tuple[DocType | None, int], Draft] = field(default_factory=dict, init=False)

    @property
    def edits(self) -> Edits:
        return self.run.edits(self.candidate)

    @property
    def quotes(self) -> tuple[Note, ...]:
        """The notes as they are shown and stored."""
        return self.candidate.quotes if self.edits.keep_credentials else self._masked

    @cached_property
    def has_credential(self) -> bool:
        return any(note.masked().full_text != note.full_text for note in self.candidate.quotes)

    @property
    def draft(self) -> Draft:
        edits, draft = self.edits, self.drafted
        if edits.draft:
            draft = edits.draft if edits.keep_credentials else edits.draft.masked()
            if edits.sentence is not None:
                draft = self._with_chosen_sentence(draft)
        elif edits.sentence is not None:
            draft = self._in_own_words(self._rank or 0)
        return replace(draft, affects_paths=(), affects_symbols=()) if edits.is_unscoped else draft

    @cached_property
    def drafted(self) -> Draft:
        """The draft before any edit: the judge's, or else the best sentence's."""
        return self._judges_draft or self._in_own_words(0)

    @property
    def is_drafted_by_model(self) -> bool:
        if self.edits.sentence is not None:
            return False
        return self.edits.is_from_model if self.edits.draft else self._judges_draft is not None

    def edited(self, draft: Draft, entry: EntryDraft | None) -> Edits:
        """The edits after the form is saved, which replace the chosen sentence and scope."""
        began_as = self.edits.began_as if self._rank is None else self._rank
        edits = replace(self.edits, sentence=None, is_unscoped=False, began_as=began_as)
        return replace(edits, draft=draft, entry=entry, is_from_model=self.is_drafted_by_model)

    def with_next_sentence(self) -> Edits:
        """The edits after `t`. Past the last sentence, the first draft comes back."""
        rank = 0 if self._rank is None else self._rank + 1
        if rank == 0 and self.choices and self._with_chosen_sentence(self.draft) == self.draft:
            rank = 1  # an edit has left the wording alone
        if rank >= len(self.choices) and self.edits.sentence is None:
            raise CurateError("the note has no other sentence; e lets you word the rule")
        return replace(self.edits, sentence=rank if rank < len(self.choices) else None)

    def with_previous_sentence(self) -> Edits:
        if self.edits.sentence is None:
            raise CurateError("this is the first draft; t takes the next sentence")
        first = 0 if self._is_worded else 1
        rank = self.edits.sentence - 1
        return replace(self.edits, sentence=rank if rank >= first else None)

    def drafted_as(self, doc_type: DocType | None, rank: int | None = None) -> Draft:
        """The draft of this type from the sentence of this rank; by default the chosen one."""
        key = doc_type, (self._rank or 0) if rank is None else rank
        if key not in self._drafts:
            self._drafts[key] = draft_from(self._drafted_notes, self.run.memory.facts, *key)
        return self._drafts[key]

    def retyped(self, draft: Draft, doc_type: DocType) -> Draft:
        """The draft as another type, with as much of the user's edit as suits that."""
        fresh = self.drafted_as(doc_type)
        other = replace(draft, doc_type=doc_type, sections=fresh.sections)
        if DocType.REJECTED in (doc_type, draft.doc_type):  # the two share no wording
            other = replace(other, title=fresh.title, summary=fresh.summary)
            return replace(other, keywords=fresh.keywords, reason=fresh.reason)
        is_edited = draft.sections != self.drafted_as(draft.doc_type).sections
        return replace(other, sections=sections_as(draft, doc_type)) if is_edited else other

    @cached_property
    def choices(self) -> list[Rule]:
        """The sentences that could be the rule, best first."""
        return choices_in(self._drafted_notes)

    @property
    def rule(self) -> Rule | None:
        """The sentence that the draft states, unless the user or a judge has worded it."""
        if self._rank is not None:
            return self.choices[self._rank]
        summary = self.draft.summary
        return next((each for each in self.choices[:8] if each.summary.text == summary), None)

    @property
    def doubt(self) -> str:
        """Why the draft should not be signed as it is, or ""."""
        if self.draft.is_tombstone or not self.candidate.writes_doc:
            return ""
        if self._rank is None:
            return "" if self._is_worded else "It has no sentence to take as the rule."
        if self.is_an_introduction:
            return "It stands above the file's notes, and may only introduce them."
        rule = self.choices[self._rank]
        if rule.doubt:
            return f"Not a rule by itself: it {rule.doubt}."
        is_chosen, score = self.edits.sentence is not None, self.candidate.assessment.score
        is_weak = rule.summary.used[-1].place in HEADINGS if is_chosen else score < _SELDOM_KEPT
        if is_weak and (lack := rule.lack_of_an_order):
            return f"Not a rule by itself: it {lack}."
        if not (is_chosen or rule.is_likely):
            return "No sentence stands out as the rule."
        return doubt_about(self.draft.title, rule)

    @cached_property
    def is_an_introduction(self) -> bool:
        lead = self.candidate.lead
        rule = self.rule if lead.is_under_title and self.edits == Edits() else None
        return rule is not None and only_introduces(lead, rule, self.run.reading.notes)

    @property
    def line(self) -> str:
        """What agents will read, once it is published."""
        return rule_text(self.draft)

    @property
    def gist(self) -> str:
        """The summary for a row of a list, without the cost of a whole draft."""
        if not self.candidate.writes_doc:
            return self._masked[0].headline
        is_plain = self._rank == 0 and not self.edits.draft
        return self.choices[0].summary.text if is_plain else self.draft.summary

    @property
    def dead_paths(self) -> list[str]:
        has_path = self.run.memory.facts.has_path
        return [path for path in self.draft.affects_paths if not has_path(path)]

    @property
    def editor_file(self) -> Path:
        """The file that the editor opens. It is kept only until its text is accepted."""
        return self.run.project.state_dir / "by-hand" / f"{self.candidate.lead.id}.md"

    @property
    def doc_id(self) -> str:
        return self.run.memory.next_id(self.draft.doc_type)

    @property
    def entry(self) -> EntryDraft | None:
        """The Shaktra entry that promoting as active would add."""
        drafted, edited = self.drafted_entry, self.edits.entry
        if drafted is None or self.draft.is_tombstone:
            return None
        if edited is None or edited.kind is not drafted.kind:
            return drafted
        edited = edited if self.edits.keep_credentials else edited.masked()
        return replace(drafted, fields=edited.fields)

    @cached_property
    def drafted_entry(self) -> EntryDraft | None:
        route = self.candidate.route
        if route is None or route.doc_only or route.move is not Move.CREATE:
            return None
        return draft_entry(route, self._masked, self.drafted)

    @property
    def effects(self) -> list[Effect]:
        route, entries = self.candidate.route, self.run.memory.entries
        if route is None or self.candidate.state is State.DECIDED:
            return []
        if route.move is not Move.CREATE:
            return movement(route, entries, clock.today())
        return creation(self.entry, entries, clock.today()) if self.entry else []

    def _with_chosen_sentence(self, edited: Draft) -> Draft:
        """The edited draft after `t`. What the user left alone follows the sentence too."""
        before = vars(self.drafted_as(edited.doc_type, self.edits.began_as))
        own = self.drafted_as(edited.doc_type)
        changed = {name: value for name, value in vars(edited).items() if value != before[name]}
        return replace(replace(own, **changed), title=own.title, summary=own.summary)

    def _in_own_words(self, rank: int) -> Draft:
        draft = self.drafted_as(None, rank)
        doc_type = self._type_for_entry(draft.doc_type)
        return draft if doc_type is draft.doc_type else self.drafted_as(doc_type, rank)

    def _type_for_entry(self, doc_type: DocType) -> DocType:
        """The type, or one that suits the Shaktra entry with which the doc is paired."""
        route = self.candidate.route
        if route and route.kind is not EntryKind.PRINCIPLE:
            return route.kind.doc_type
        return doc_type if route is None or doc_type in _PRINCIPLE_TYPES else DocType.DECISION

    @cached_property
    def _judges_draft(self) -> Draft | None:
        opinion = self.run.opinions.get(self.candidate.lead.id)
        if not (wording := opinion and opinion.wording):
            return None
        doc_type = self._type_for_entry(self.candidate.lead.hints.doc_type or wording.doc_type)
        if (doc_type is DocType.REJECTED) != (wording.doc_type is DocType.REJECTED):
            return None  # a rule and its rejection share no wording
        return reworded(self.drafted_as(doc_type, 0), wording, self._masked, self.run.memory.facts)

    @property
    def _is_worded(self) -> bool:
        return bool(self.edits.draft or self._judges_draft)

    @property
    def _rank(self) -> int | None:
        """The rank of the sentence that the draft states; None if it is worded otherwise."""
        sentence = self.edits.sentence
        if not self.choices or (sentence is None and self._is_worded):
            return None
        return (sentence or 0) % len(self.choices)

    @property
    def _drafted_notes(self) -> Sequence[Note]:
        return most_general_first(self._masked) if self.candidate.route else self._masked

    @cached_property
    def _masked(self) -> tuple[Note, ...]:
        return tuple(note.masked() for note in self.candidate.quotes)
