"""Takes a note apart into its own heading, if it has one, and sentences that each have a role."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from curator_tui.model.docs import TITLE_LIMIT
from curator_tui.model.notes import Note
from curator_tui.triage.drafting.grammar import (
    is_order,
    is_past,
    is_statement,
    opens_with_aside,
    words,
)
from curator_tui.triage.drafting.polish import (
    is_balanced,
    trimmed,
    uncapitalised,
    without_date_stamps,
    without_prefix,
)
from curator_tui.triage.drafting.vocabulary import (
    CONJUNCTIONS,
    DETERMINERS,
    PREPOSITIONS,
    word_set,
)
from curator_tui.triage.prose import (
    READ_LIMIT,
    Block,
    Part,
    Role,
    labelled_parts,
    plain,
    shield,
    split_label,
    split_sentences,
)

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_EMPTY_HEADING_WORDS = word_set(
    """best correction corrections error errors finding fix gap general gotcha gotchas important
    insight key knowledge learned learning learnings lesson lessons misc note notes practice rule
    rules session summary todo untitled update"""
)
_LEADING_WORDS = (DETERMINERS | PREPOSITIONS | CONJUNCTIONS) - {"this", "that", "on", "off"}
_CLAIMS = (None, "finding", "problem", "rule")
_WIDEST_WRAP = 130
_INLINE_FIELD = re.compile(r"(?<=[^\s:-]) (?=\*\*[A-Z][a-z ]{2,20}:\*\* |Do instead: )")
_CROSSES = ("❌", "🚫", "⛔", "✗")


class Piece(NamedTuple):
    """One sentence, or one code fence."""

    text: str
    role: Role | None  # given by a label in the note, never guessed
    kind: str  # that of its block, or "link" for a step taken from a chain of arrows
    block: int


@dataclass(frozen=True)
class Reading:
    heading: str
    pieces: list[Piece]
    recorded_summary: str = ""

    @cached_property
    def sentences(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind != "code"]

    @property
    def opening(self) -> str:
        return self.heading or next((piece.text for piece in self.sentences), "")

    def claims_first(self) -> list[str]:
        """The sentences that may speak for the note: what it claims, then its background."""
        pieces = [p for p in self.sentences[:16] if p.kind != "heading" and p.role != "alternative"]
        return [piece.text for piece in sorted(pieces, key=lambda piece: piece.role not in _CLAIMS)]

    def labelled(self, *roles: Role) -> list[str]:
        return [piece.text for piece in self.sentences if piece.role in roles]


def read(note: Note) -> Reading:
    title, body, summary = (
        _CONTROL.sub(" ", text[:READ_LIMIT]) for text in (note.title, note.text, note.hints.summary)
    )
    title = " ".join(title.split())
    if inline := _INLINE_FIELD.search(title):
        fields = _INLINE_FIELD.sub("\n", title[inline.end() :])
        title, body = title[: inline.start()], f"{fields}\n{body}"
    if not title:
        title, body = _lift_heading(body.strip("\n"))
    elif _runs_on(title, body):
        title, body = "", f"{title} {body.lstrip()}"
    heading = without_prefix(plain(title))
    if heading and not _is_heading(heading, title):
        heading, body = "", f"{title.lstrip('# ')}\n\n{body}"
    elif set(re.findall(r"[^\W\d_]+", heading.lower())) <= _EMPTY_HEADING_WORDS:
        heading = ""
    return Reading(trimmed(heading), _pieces(labelled_parts(body)), plain(summary))


def _lift_heading(body: str) -> tuple[str, str]:
    """Splits off a first line that is a heading, or is bold from end to end."""
    first, _, rest = body.partition("\n")
    line = first.strip().lstrip("-+0123456789. ")
    is_bold = line.startswith("**") and line.rstrip(":").endswith("**") and line.count("**") == 2
    is_heading = line.startswith("#") and line.lstrip("#").startswith(" ")
    if (is_heading or is_bold) and not split_label(plain(first))[0] and not _runs_on(first, rest):
        return first, rest
    return "", body


def _runs_on(title: str, body: str) -> bool:
    """Whether the title is only the first line of a wrapped paragraph."""
    following = body.lstrip().partition("\n")[0]
    if not following or following.startswith(("- ", "* ", "#", "```", "|", ": ")):
        return False
    if len(title) > _WIDEST_WRAP or split_label(following)[0]:
        return False
    if not is_balanced(title) or (title.count("**") % 2 and following.count("**") % 2):
        return True
    if following.startswith("**") or title.rstrip("*").endswith((".", "!", "?", ":", "。")):
        return False
    if title.endswith((",", "—", ";")) or len(split_sentences(plain(title))) > 1:
        return True
    last = title.rpartition(" ")[2]
    return len(title) >= 60 and (last in _LEADING_WORDS or not following[0].isupper())


def _is_heading(heading: str, title: str) -> bool:
    if title.startswith(("|", *_CROSSES)) or split_label(title)[0] not in ("", "title"):
        return False
    return len(trimmed(heading)) <= TITLE_LIMIT


def _pieces(parts: list[Part]) -> list[Piece]:
    pieces: list[Piece] = []
    number = 0
    for part in parts:
        for index, block in enumerate(part.blocks):
            # A field such as `Status:` is one line; what follows it is the note again.
            is_field = part.role == "metadata" and (index == 0 or block.kind == "bullet")
            if is_field:
                continue
            role: Role | None = None if part.role == "metadata" else part.role
            number += 1
            for text in _texts(block):
                if ":" in text[:30] and block.kind != "code":
                    role, text = _inline_label(text, role)
                if role == "problem" and is_order(text):  # "Anti-pattern: use eval"
                    text = _crossed_out(text)
                pieces.append(Piece(text, role, block.kind, number))
    return pieces


def _inline_label(sentence: str, role: Role | None) -> tuple[Role | None, str]:
    """A label in mid-paragraph, as in "It hangs. Fix: close the pipe.", sets the role too."""
    part = next(iter(labelled_parts(sentence)), None)
    if part and part.role and part.role != "metadata":
        return part.role, part.text
    return role, sentence


def _texts(block: Block) -> list[str]:
    if block.kind == "code":
        return [block.text]
    if block.kind == "row":
        return [sentence for cell in _cells(block.text) for sentence in split_sentences(cell)]
    line = plain(block.text)
    text = without_date_stamps(without_prefix(line))
    if line.startswith(_CROSSES):
        text = _crossed_out(text)
    return [sentence for sentence in split_sentences(text) if any(map(str.isalnum, sentence))]


def _crossed_out(text: str) -> str:
    """Puts the cross into words, or "❌ Use eval" would turn into advice without its emoji."""
    first = next(iter(words(text)), "")
    if first in ("don't", "do", "never", "avoid", "no", "not", "cannot") or is_past(first):
        return text
    if is_order(text) and not opens_with_aside(text):
        return f"Do not {text[0].lower()}{text[1:]}"
    is_topic = not is_statement(text.partition(" — ")[0])
    return f"Avoid {uncapitalised(text) or text}" if is_topic else text


def _cells(row: str) -> list[str]:
    """The cells that hold prose, not a date or a one-word category."""
    bars = [index for index, mark in enumerate(shield(row) + "|") if mark == "|"]
    cells = [plain(row[start + 1 : end]) for start, end in pairwise(bars)]
    return [cell for cell in cells if cell.count(" ") > 1] or [cell for cell in cells if cell]
