"""What is in memory already, and what would be added to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from curator_tui.text.identity import identity
from curator_tui.text.masking import mask

TITLE_LIMIT = 80
SUMMARY_LIMIT = 200  # in UTF-16 units, which is how devt counts

STATUSES = ("candidate", "active", "superseded", "rejected")
CONFIDENCES = ("verified", "explicit", "inferred", "observed", "speculative")
LINK_TYPES = ("supersedes", "depends_on", "implements", "relates_to")
REJECTION_REASONS = (
    "user_preference",
    "performance",
    "security",
    "maintainability",
    "compliance",
    "complexity",
)

DOC_ID = re.compile(r"\b(ADR|CON|FLOW|REJ|LES)-([0-9]{3,12})\b")
_AGENTS_TITLE = re.compile(r"(?i)\b(?:agents|claude|gemini)\b")  # "# CLAUDE.md"


class DocType(StrEnum):
    DECISION = "decision"
    CONCEPT = "concept"
    FLOW = "flow"
    REJECTED = "rejected"
    LESSON = "lesson"

    @property
    def noun(self) -> str:
        return "tombstone" if self is DocType.REJECTED else self.value

    @property
    def prefix(self) -> str:
        return _LAYOUTS[self].prefix

    @property
    def folder(self) -> str:
        return _LAYOUTS[self].folder

    @property
    def sections(self) -> tuple[str, ...]:
        """The headings that a doc of this type may have, in order."""
        return _LAYOUTS[self].sections

    @classmethod
    def named(cls, word: str) -> "DocType | None":
        """The type that a word such as "Decision" or "ADR" stands for, if any."""
        return _BY_NAME.get(word.strip().lower())


class _Layout(NamedTuple):
    prefix: str
    folder: str
    sections: tuple[str, ...]


_LAYOUTS = {
    DocType.DECISION: _Layout(
        "ADR",
        "decisions",
        ("Context", "Decision", "Validated Reasoning", "Consequences", "Alternatives Considered"),
    ),
    DocType.CONCEPT: _Layout(
        "CON", "concepts", ("Definition", "Logic & Constraints", "Related Components")
    ),
    DocType.FLOW: _Layout("FLOW", "flows", ("Overview", "Process Steps", "Error Handling")),
    DocType.REJECTED: _Layout(
        "REJ", "rejected", ("The Proposal", "Why it was Rejected", "Reconsideration Triggers")
    ),
    DocType.LESSON: _Layout("LES", "lessons", ("Trigger", "Action", "Evidence")),
}
_BY_NAME = {name: kind for kind in DocType for name in (kind.value, kind.noun, kind.prefix.lower())}


class Link(NamedTuple):
    id: str
    type: str


class Home(StrEnum):
    """Where a piece of memory lives, which decides what may be done to it."""

    LOCAL = "local"  # a doc in this project's root
    SHARED = "shared"  # a doc in a shared root: read-only
    SHAKTRA = "shaktra"  # an entry in one of Shaktra's YAML files
    RULES = "rules"  # a rule in AGENTS.md, an ADR folder and the like


@dataclass(frozen=True, slots=True)
class Doc:
    """One piece of existing memory, in the shape of a doc whatever its home."""

    id: str
    doc_type: DocType
    title: str
    summary: str = ""
    body: str = ""
    status: str = "active"
    confidence: str = ""
    domain: str = ""
    affects_paths: tuple[str, ...] = ()
    affects_symbols: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    keywords: tuple[str, ...] = ()
    home: Home = Home.LOCAL
    path: str = ""
    line: int = 1
    source: str = ""  # of a rule file's line: as it stands there, if it can go by itself
    headings: tuple[str, ...] = ()  # of a rule file's line: those above it, outermost first
    is_personal: bool = False  # a line of CLAUDE.local.md, or of what that imports
    frontmatter: Mapping[str, object] = field(default_factory=dict, compare=False)

    @property
    def is_a_multi_line_note(self) -> bool:
        """Whether it is several lines of a rule file, which go or stay together."""
        return bool(self.source and self.body)

    @property
    def last_line(self) -> int:
        return self.line + self.source.count("\n")

    @property
    def is_tombstone(self) -> bool:
        return self.doc_type is DocType.REJECTED

    @property
    def is_live(self) -> bool:
        """Whether it still counts. Older tombstones are live with the status `rejected`."""
        if self.is_tombstone:
            return self.status != "superseded" and "retracted_at" not in self.frontmatter
        return self.status in ("active", "candidate")

    @property
    def is_retired(self) -> bool:
        """Whether it is a rule that someone took out of use."""
        return self.status in ("superseded", "rejected", "archived") and not self.is_tombstone

    @property
    def version(self) -> str:
        """A hash of the rule. The id will not do, since an undo frees it for another doc."""
        return identity(self.title, self.summary)

    @property
    def key(self) -> str:
        """A hash of the rule and its place. Unlike a line's id, it outlasts an edit above it."""
        return identity(self.path, *self.headings, self.version)

    @property
    def wording(self) -> tuple[object, ...]:
        """What a hand-written line shares with its copies in other agents' files."""
        names_its_agent = _AGENTS_TITLE.search("".join(self.headings[:1]))
        return self.title, self.headings[bool(names_its_agent) :], self.affects_paths

    @property
    def is_binding(self) -> bool:
        return self.is_live and self.status != "candidate"


@dataclass(frozen=True)
class Draft:
    """The doc that approval would write, less its id, its status and the quoted reasoning."""

    doc_type: DocType
    title: str
    summary: str
    domain: str = ""
    confidence: str = "explicit"
    affects_paths: tuple[str, ...] = ()
    affects_symbols: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    sections: Mapping[str, str] = field(default_factory=dict)  # by heading; none is empty
    keywords: tuple[str, ...] = ()  # tombstones only
    reason: str = ""  # tombstones only: one of REJECTION_REASONS

    @property
    def is_tombstone(self) -> bool:
        return self.doc_type is DocType.REJECTED

    def masked(self) -> "Draft":
        return replace(
            self,
            title=mask(self.title),
            summary=mask(self.summary),
            domain=mask(self.domain),
            affects_paths=tuple(map(mask, self.affects_paths)),
            affects_symbols=tuple(map(mask, self.affects_symbols)),
            keywords=tuple(map(mask, self.keywords)),
            sections={heading: mask(text) for heading, text in self.sections.items()},
        )


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
