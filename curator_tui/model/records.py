"""The journal's records. They are stored, so a field may be added but never renamed."""

from dataclasses import dataclass, field
from enum import StrEnum

from curator_tui.model.entries import EntryDraft
from curator_tui.model.notes import Hints, Observation, State

JOURNAL_VERSION = 1


class Action(StrEnum):
    # Decisions on a candidate.
    PROMOTED = "promoted"
    REJECTED = "rejected"
    MERGED = "merged"
    UPDATED = "updated"
    DISMISSED = "dismissed"
    DEFERRED = "deferred"
    SPLIT = "split"
    GATHERED = "gathered"
    # Decisions on a doc or an entry.
    CHANGED = "changed"
    ADOPTED = "adopted"
    CONFIRMED = "confirmed"
    TIDIED = "tidied"  # a line that an agent loads
    # The run itself.
    SEEN = "seen"  # where triage put a candidate that nobody decided
    UNREADABLE = "unreadable"
    UNDONE = "undone"
    FINISHED = "finished"
    PUBLISHED = "published"


SETTLING = (
    Action.PROMOTED,
    Action.REJECTED,
    Action.MERGED,
    Action.UPDATED,
    Action.DISMISSED,
    Action.DEFERRED,
)
REGROUPING = (Action.SPLIT, Action.GATHERED)
ON_DOCS = (Action.CHANGED, Action.ADOPTED, Action.CONFIRMED, Action.TIDIED)


@dataclass(frozen=True)
class Quote:
    """A note as the journal holds it. Where it is private, only the ids are filled."""

    id: str
    cut_ids: tuple[str, ...] = ()
    harvested: bool = False
    evidence: bool = False
    title: str = ""
    text: str = ""
    path: str = ""
    line: int = 0
    ref: str | None = None
    hints: Hints = field(default_factory=Hints)  # these and `scope` only where deferred, so that
    observation: Observation | None = None  # the note comes back whole without its source
    headings: tuple[str, ...] = ()
    released_id: str = ""  # see `Note`
    scope: tuple[str, ...] = ()

    @property
    def is_withheld(self) -> bool:
        return not (self.title or self.text)

    @property
    def full_text(self) -> str:
        return "\n".join(filter(None, (self.title, self.text)))


@dataclass(frozen=True)
class DocMark:
    """A doc as a decision left it."""

    id: str
    path: str
    digest: str
    approved: bool = False  # a person has seen all of this content, at once or change by change
    title: str = ""
    domain: str = ""
    keywords: tuple[str, ...] = ()
    entry: str = ""  # the Shaktra entry that is the same memory
    pending_entry: EntryDraft | None = None  # the entry that activating the doc will add
    # The first release stored none of these.
    summary: str = ""
    status: str = ""
    retired: bool = False
    paths: tuple[str, ...] = ()
    meaning: tuple[tuple[str, str], ...] = ()  # a hash for each field and section
    replaces: str = ""  # the digest of the version that it was made from


@dataclass(frozen=True)
class Record:
    action: Action
    reason: str = ""
    id: str = ""
    run: str = ""
    at: str = ""
    by: str = ""
    candidate: str = ""
    state: State | None = None  # SEEN; None once the candidate has been split or regrouped
    brought_back: bool = False
    quotes: tuple[Quote, ...] = ()
    verdicts: dict[str, tuple[str, str]] = field(default_factory=dict)  # filter: grade, reason
    by_model: bool = False  # the verdicts
    drafted_by_model: bool = False
    edits: dict[str, tuple[str, str]] = field(default_factory=dict)  # field: drafted, edited
    docs: tuple[DocMark, ...] = ()
    effects: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    until: str = ""  # DEFERRED
    cut: int = 0  # SPLIT: the words before the cut; 0 takes folded notes apart
    concerns: tuple[str, ...] = ()  # in upkeep and tidying: what the user was asked about
    displaces: tuple[str, ...] = ()  # the `key` of each line that is to give way to its doc
    gave_way_to: str = ""  # TIDIED: the path of the doc for which the line was removed
    batch: str = ""  # the record that it was confirmed with, and is undone with
    undoes: str = ""  # UNDONE
    carries: str = ""  # SEEN: an earlier run, whose undecided candidates are this run's too
    stories: tuple[str, ...] = ()  # FINISHED: those that we marked as captured
    targets: tuple[str, ...] = ()  # PUBLISHED
    dropped: tuple[str, ...] | None = None  # PUBLISHED; None in version 1, for all but `targets`
    added: tuple[str, ...] | None = None  # PUBLISHED: those of `targets` that are new with it
    problems: tuple[str, ...] = ()  # UNREADABLE: the places that had a Problem

    @property
    def is_final(self) -> bool:
        """Whether it settles its notes for good."""
        return self.action in SETTLING and self.action is not Action.DEFERRED

    @property
    def writes_doc(self) -> bool:
        """Whether the first of its `docs` is new with it."""
        return self.action in (Action.PROMOTED, Action.REJECTED) and bool(self.docs)
