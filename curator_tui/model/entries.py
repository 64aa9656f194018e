"""Shaktra's memory: its entries, its numbers, and the changes that an approval makes to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal, InvalidOperation
from enum import StrEnum

from curator_tui.model.docs import Doc, DocType, Home
from curator_tui.text.masking import mask
from curator_tui.text.yaml_splice import Value
from curator_tui.text.yaml_tree import Node

OBSERVATION_TYPES = (
    "discovery",
    "fix-rationale",
    "deviation",
    "quality-loop-finding",
    "observation",
    "consistency-check",
    "incident-learning",
    "detection-gap",
)
HANDOFF_DECISION = "handoff-decision"
HANDOFF_DEVIATION = "handoff-deviation"


class EntryKind(StrEnum):
    PRINCIPLE = "principle"
    ANTI_PATTERN = "anti-pattern"
    PROCEDURE = "procedure"
    DECISION = "decision"
    LESSON = "lesson"

    @property
    def prefix(self) -> str:
        return _PREFIX_AND_DOC_TYPE[self][0]

    @property
    def doc_type(self) -> DocType:
        return _PREFIX_AND_DOC_TYPE[self][1]

    @property
    def file_name(self) -> str:
        return f"{self}s.yml"

    @property
    def key(self) -> str:
        """The top key of the file that holds this kind of entry."""
        return f"{self}s".replace("-", "_")

    @property
    def has_confidence(self) -> bool:
        return self not in (EntryKind.DECISION, EntryKind.LESSON)


_PREFIX_AND_DOC_TYPE = {
    EntryKind.PRINCIPLE: ("PR", DocType.DECISION),
    EntryKind.ANTI_PATTERN: ("AP", DocType.LESSON),
    EntryKind.PROCEDURE: ("PC", DocType.FLOW),
    EntryKind.DECISION: ("DC", DocType.DECISION),
    EntryKind.LESSON: ("LS", DocType.LESSON),
}


@dataclass(frozen=True)
class Entry:
    kind: EntryKind
    path: str
    node: Node

    @property
    def id(self) -> str:
        return self.node.get("id").text.upper()

    @property
    def status(self) -> str:
        return self.node.get("status").text.lower() or "active"

    @property
    def confidence(self) -> Decimal | None:
        return number(self.node.get("confidence").text)

    @property
    def source_count(self) -> int:
        return int(number(self.node.get("source_count").text) or 1)

    @property
    def text(self) -> str:
        return " ".join(self._strings("text", "failed_approach", "title", "insight"))

    @property
    def guidance(self) -> str:
        keys = ("summary", "failure_mode", "guidance", "recommended_approach", "action")
        return "\n".join(self._strings(*keys))

    def labels(self, key: str) -> frozenset[str]:
        return frozenset(word.lower() for word in self.node.get(key).words)

    def as_doc(self) -> Doc:
        return Doc(
            id=self.id,
            doc_type=self.kind.doc_type,
            title=self.text,
            summary=self.guidance,
            status=self.status,
            confidence=self.node.get("confidence").text,
            domain=next(iter(self.node.get("categories").words or self.node.get("tags").words), ""),
            home=Home.SHAKTRA,
            path=self.path,
            line=self.node.line,
        )

    def _strings(self, *keys: str) -> list[str]:
        return [text for key in keys for text in self.node.get(key).strings]


@dataclass(frozen=True)
class Numbers:
    """Shaktra's thresholds. A default applies only to a key that `settings.yml` lacks."""

    confidence_start: Decimal = Decimal("0.6")
    confidence_reinforce: Decimal = Decimal("0.08")
    confidence_weaken: Decimal = Decimal("0.08")
    confidence_contradict: Decimal = Decimal("0.20")
    confidence_archive: Decimal = Decimal("0.2")
    max_principles: Decimal = Decimal(200)
    max_anti_patterns: Decimal = Decimal(100)
    max_procedures: Decimal = Decimal(50)
    max_lessons: Decimal = Decimal(100)
    incident_confidence_multiplier: Decimal = Decimal("1.5")


@dataclass(frozen=True)
class Entries:
    """Everything in `.shaktra/memory/` at one moment."""

    generation: int = 0  # 0 where the project does not use Shaktra
    numbers: Numbers = Numbers()
    all: tuple[Entry, ...] = ()
    archived_ids: tuple[str, ...] = ()  # in lessons-archive.yml; numbers are never reused
    unreadable: frozenset[EntryKind] = frozenset()

    def get(self, entry_id: str) -> Entry | None:
        return next((entry for entry in self.all if entry.id == entry_id), None)

    def active(self, kind: EntryKind) -> list[Entry]:
        return [entry for entry in self.all if entry.kind is kind and entry.status == "active"]


class Move(StrEnum):
    CREATE = "create"
    REINFORCE = "reinforce"
    WEAKEN = "weaken"
    CONTRADICT = "contradict"
    ARCHIVE = "archive"


@dataclass(frozen=True)
class Route:
    """What approving a candidate means for Shaktra: a new entry, or a move of `target`."""

    kind: EntryKind
    move: Move = Move.CREATE
    target: str = ""
    absorbs: str = ""  # the overlapping entry that would be merged into `target`
    incident: bool = False
    doc_only: bool = False  # Shaktra's own curator has counted these notes already

    @property
    def writes_doc(self) -> bool:
        return self.move is Move.CREATE


@dataclass(frozen=True)
class EntryDraft:
    """A new entry, less what is only known at approval: its id, confidence and date."""

    kind: EntryKind
    fields: dict[str, str | tuple[str, ...]]  # the ones that a person may edit
    source: str
    source_count: int = 1
    incident: bool = False

    def masked(self) -> "EntryDraft":
        values = {
            name: mask(value) if isinstance(value, str) else tuple(map(mask, value))
            for name, value in self.fields.items()
        }
        return replace(self, fields=values)


@dataclass(frozen=True)
class Effect:
    """One entry's change: what to tell the user, and the values to write."""

    kind: EntryKind
    id: str
    move: Move
    confidence: Decimal | None
    explanation: str
    values: Mapping[str, Value] = field(default_factory=dict)


def number(text: str) -> Decimal | None:
    try:
        value = Decimal(text)
    except InvalidOperation:
        return None
    return value if value.is_finite() and abs(value.adjusted()) < 12 else None
