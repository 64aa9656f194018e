"""A candidate: one question for the user, with every note behind it."""

from dataclasses import dataclass, replace

from curator_tui.model.docs import Draft
from curator_tui.model.entries import EntryDraft, Route
from curator_tui.model.judgement import Assessment
from curator_tui.model.notes import Note, State
from curator_tui.text.masking import mask


@dataclass(frozen=True)
class Candidate:
    notes: tuple[Note, ...]  # the first leads
    state: State
    reason: str
    assessment: Assessment
    evidence: tuple[Note, ...] = ()  # settled already, and quoted because they show a pattern
    route: Route | None = None
    brought_back: bool = False

    @property
    def id(self) -> str:
        return self.notes[0].id[:8]

    @property
    def lead(self) -> Note:
        return self.notes[0]

    @property
    def quotes(self) -> tuple[Note, ...]:
        return self.notes + self.evidence

    @property
    def is_personal(self) -> bool:
        return any(note.personal for note in self.quotes)

    @property
    def writes_doc(self) -> bool:
        return self.route is None or self.route.writes_doc


@dataclass(frozen=True)
class Edits:
    """What a person has changed on a card before deciding it."""

    draft: Draft | None = None
    entry: EntryDraft | None = None
    markdown: str = ""  # the whole doc, where it was finished by hand
    keep_credentials: bool = False
    distinct_from: tuple[str, ...] = ()  # the matches that they called not the same
    displaces: tuple[str, ...] = ()  # the `key` of each line that is to give way to it
    sentence: int | None = None  # the rank of the one that they took as the rule
    is_unscoped: bool = False  # they cleared its paths and symbols
    is_from_model: bool = False  # `draft` began as a judge's
    began_as: int = 0  # the rank of the sentence from which `draft` was edited

    def to_store(self) -> "Edits":
        """What outlasts the review: no credential, and no "not the same", as memory may change."""
        return replace(
            self,
            draft=self.draft and self.draft.masked(),
            entry=self.entry and self.entry.masked(),
            markdown=mask(self.markdown),
            keep_credentials=False,
            distinct_from=(),
            displaces=(),
        )
