"""What sources produce: notes, and problems with the files that hold them."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from curator_tui.errors import MergeConflictError, UnreadableError
from curator_tui.model.docs import DocType
from curator_tui.text.identity import fingerprint, identity
from curator_tui.text.labels import own_words, warning_in
from curator_tui.text.masking import mask, mask_titled


class State(StrEnum):
    QUEUED = "queued"
    FILTERED = "filtered"
    SUPPRESSED = "suppressed"
    WAITING = "waiting"
    DEFERRED = "deferred"
    DECIDED = "decided"


@dataclass(frozen=True)
class Hints:
    """What a source says about a note besides its words. Drafts prefer it to guessing."""

    doc_type: DocType | None = None
    summary: str = ""
    domain: str = ""
    confidence: str = ""
    paths: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    text_is_reason: bool = False  # its title is the note, and its text says why


@dataclass(frozen=True)
class Observation:
    """What Shaktra recorded with a note."""

    story: str
    type: str
    importance: int = 5
    severity: str = ""
    resolved: bool = False
    entry_id: str = ""
    relationship: str = ""
    incident: bool = False
    guidance: tuple[str, ...] = ()
    from_review: bool = False  # Shaktra's review wrote it after the capture, so it is still new


@dataclass(frozen=True)
class Note:
    """Something an agent wrote down, verbatim. `title` is empty where it has none of its own."""

    title: str
    text: str
    path: str = ""
    line: int = 1
    ref: str | None = None
    hints: Hints = field(default_factory=Hints)
    remark: str = ""  # what someone wrote above the notes of this file
    seen: int | None = None  # how many harvests listed it
    sprint: str = ""
    observation: Observation | None = None
    aside: tuple[State, str] | None = None  # the source itself rules it out, and why
    harvested: bool = False  # a copy made by devt's harvest, which may have cut it
    volatile: bool = False  # its tool overwrites the file, so we keep a copy
    personal: bool = False  # about the user: its words never enter the project unasked
    id: str = ""
    cut_ids: tuple[str, ...] = ()  # of devt's truncated copies: to a blank line; the title alone
    headings: tuple[str, ...] = ()  # those that it stands under in its file, outermost first
    scope: tuple[str, ...] = ()  # those that say where it holds, and so are part of what it says
    released_id: str = ""  # its id in the first release; empty if it still goes by that one
    settled_with: str = ""  # a decided note with this text, under other bounds or headings
    is_under_title: bool = False  # plain prose right under its file's title
    last_line: int = 0  # known only in free-form Markdown

    def __post_init__(self) -> None:
        if self.id:
            return
        story = self.observation.story if self.observation else ""
        object.__setattr__(self, "id", identity(story, *self.scope, self.title, self.text))
        object.__setattr__(self, "released_id", fingerprint(story, self.title, self.text))
        object.__setattr__(self, "cut_ids", tuple(identity(self.title, cut) for cut in self._cuts))

    def known_by(self, *parts: str) -> "Note":
        """The same note, where only these parts of it are its identity."""
        return replace(self, id=identity(*self.scope, *parts), released_id=fingerprint(*parts))

    def as_released(self) -> "Note":
        cut_ids = tuple(fingerprint(self.title, cut) for cut in self._cuts)
        return replace(self, id=self.released_id or self.id, released_id="", cut_ids=cut_ids)

    @property
    def _cuts(self) -> tuple[str, ...]:
        is_harvestable = self.title and self.text and self.volatile and not self.observation
        return (self.text.partition("\n\n")[0], "") if is_harvestable else ()

    @property
    def full_text(self) -> str:
        return "\n".join(part for part in (self.title, self.text) if part)

    @property
    def headline(self) -> str:
        return headline_of(self.title, self.text)

    @property
    def is_free_form(self) -> bool:
        """Whether it was cut from Markdown, where no tool has marked it as a rule."""
        return bool(self.last_line)

    @property
    def table_header(self) -> str:
        """The header of the table in which the note is a row, or ""."""
        return self.remark if self.remark.startswith("|") else ""

    @property
    def is_check(self) -> bool:
        """Whether it only reports on an existing Shaktra entry."""
        return self.observation is not None and self.observation.type == "consistency-check"

    def masked(self) -> "Note":
        """The same note, ids included, with likely credentials masked."""
        return self._masked

    @cached_property
    def _masked(self) -> "Note":
        hints, observation = self.hints, self.observation
        title, text = mask_titled(self.title, self.text)
        return replace(
            self,
            title=title,
            text=text,
            ref=self.ref and mask(self.ref),
            remark=mask(self.remark),
            headings=tuple(map(mask, self.headings)),
            scope=tuple(map(mask, self.scope)),
            hints=replace(
                hints,
                summary=mask(hints.summary),
                domain=mask(hints.domain),
                paths=tuple(map(mask, hints.paths)),
                symbols=tuple(map(mask, hints.symbols)),
                tags=tuple(map(mask, hints.tags)),
            ),
            observation=observation
            and replace(observation, guidance=tuple(map(mask, observation.guidance))),
        )


@dataclass(frozen=True)
class Problem:
    """Something wrong with a file. The message says what, and what to do about it."""

    path: str
    line: int | None
    message: str
    is_error: bool = False  # it fails `curate check`; in the settings, it stops every write

    @classmethod
    def of(cls, path: str, error: UnreadableError, outcome: str = "") -> "Problem":
        message = f"{error}; {outcome}" if outcome else str(error)
        return cls(path, error.line, message, isinstance(error, MergeConflictError))

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return f"{place}: {self.message}"


@dataclass(frozen=True)
class Story:
    """A Shaktra story or incident, and the file that holds its `memory_captured` flag."""

    id: str
    path: str
    captured: bool
    past_quality: bool


def headline_of(title: str, text: str) -> str:
    """What tells a note from the others in a list, as "Mistakes" or a row's date would not."""
    if not title and text.startswith("| "):
        cells = text.strip("| \n").split(" | ")
        return " | ".join(cell for cell in cells if any(map(str.isalpha, cell))) or text
    is_its_own = own_words(title) and not warning_in(title)
    return title if is_its_own else ": ".join(filter(None, (title.rstrip(":"), text)))
