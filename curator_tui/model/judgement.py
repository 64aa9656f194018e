"""What triage concludes about a note."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from curator_tui.model.docs import Doc, DocType

NEAR = 0.18  # a match with a lower score shares no more than any two notes of one project


class Filter(StrEnum):
    SPECIFICITY = "specificity"
    DURABILITY = "durability"
    NON_OBVIOUSNESS = "non_obviousness"
    EVIDENCE = "evidence"
    ACTIONABILITY = "actionability"

    @property
    def label(self) -> str:
        return self.replace("_", "-").capitalize()


class Grade(StrEnum):
    PASS = "pass"
    UNSURE = "unsure"
    FAIL = "fail"


@dataclass(frozen=True)
class Verdict:
    grade: Grade
    reason: str  # plain words that point to what decided it: "names WebhookDispatcher"


@dataclass(frozen=True)
class Assessment:
    """The five verdicts, and how likely the note deserves attention (0 to 1)."""

    verdicts: Mapping[Filter, Verdict]
    score: float
    by_model: bool = False

    @property
    def failed(self) -> list[Filter]:
        return [name for name, verdict in self.verdicts.items() if verdict.grade is Grade.FAIL]


class Relation(StrEnum):
    DUPLICATE = "duplicate"
    CONFLICT = "conflict"
    REJECTED = "rejected"
    RELATED = "related"


@dataclass(frozen=True)
class Match:
    doc: Doc
    relation: Relation
    score: float
    reason: str = ""  # why it is more than related: "7 days here, 24 hours there"
    is_stray: bool = False  # it shares words with the note, but not its subject
    doubt: str = ""  # why a doc on the note's very point may say otherwise

    @property
    def is_flagged(self) -> bool:
        return self.relation is not Relation.RELATED

    @property
    def is_near(self) -> bool:
        return self.is_flagged or (self.score >= NEAR and not self.is_stray)


@dataclass(frozen=True)
class Concern:
    """Why a doc, or a line that an agent loads, may need a look."""

    key: str  # journalled with a Keep, so that it is not raised again
    text: str
    other: Doc | None = None  # what it repeats or seems to conflict with
    is_redundant: bool = False  # agents lose nothing if it goes


@dataclass(frozen=True)
class Wording:
    """A judge's draft."""

    title: str
    summary: str
    doc_type: DocType


@dataclass(frozen=True)
class Opinion:
    """What a judge made of a note. `relations` go by a doc's `version`, or another note's id."""

    assessment: Assessment
    relations: Mapping[str, Relation]
    wording: Wording | None = None


@dataclass(frozen=True)
class ProjectFacts:
    """What the project itself says, handed to triage so that triage needs no I/O."""

    stack: frozenset[str] = frozenset()  # its languages and dependencies, in lower case
    domains: tuple[str, ...] = ()  # those of its docs, the most used first
    has_path: Callable[[str], bool] = lambda _path: False
    paths_ending: Callable[[str], Sequence[str]] = lambda _path: ()  # for "core/jobs.py"
    has_symbol: Callable[[str], bool] = lambda _name: True
    has_doc: Callable[[str], bool] = lambda _id: False
    is_ignored: Callable[[str], bool] = lambda _path: False  # by git, as a submodule's files are
