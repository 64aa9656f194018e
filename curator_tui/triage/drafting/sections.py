"""Sorts a note's own words under the headings of a doc type."""

import re
from itertools import groupby

from curator_tui.model.docs import DocType
from curator_tui.triage.drafting.grammar import words
from curator_tui.triage.drafting.polish import as_sentence
from curator_tui.triage.drafting.reading import Piece, Reading
from curator_tui.triage.drafting.roles import with_roles
from curator_tui.triage.drafting.vocabulary import word_set
from curator_tui.triage.prose import Role, shield

_ARROW = re.compile(r" ?(?:→|⇒|-->|->) ?")
_FAILURE_WORDS = word_set("fail fails failed failure error errors timeout retry retries rollback")

_DECISION_HEADINGS: dict[Role | None, str] = {
    "rule": "Decision",
    "reason": "Validated Reasoning",
    "evidence": "Validated Reasoning",
    "consequence": "Consequences",
    "revisit": "Consequences",
    "alternative": "Alternatives Considered",
}


def sections_for(reading: Reading, doc_type: DocType) -> dict[str, str]:
    """The sections of any doc but a tombstone."""
    pieces = with_roles(reading)
    place = {DocType.DECISION: _decision, DocType.CONCEPT: _concept, DocType.FLOW: _flow}
    return assemble(place.get(doc_type, _lesson)(pieces), doc_type)


def assemble(placed: list[tuple[str, Piece]], doc_type: DocType) -> dict[str, str]:
    written = {
        heading: _prose([piece for place, piece in placed if place == heading])
        for heading in doc_type.sections
    }
    return {heading: text for heading, text in written.items() if text}


def steps_in(sentence: str) -> tuple[str, list[str]]:
    """What introduces a chain of arrows, and its steps. One arrow is a change, not a chain."""
    shielded = shield(sentence)
    arrows = list(_ARROW.finditer(shielded))
    if len(arrows) < 2:
        return sentence, []
    colon = shielded.rfind(": ", 0, arrows[0].start())
    starts = [colon + 2 if colon > 0 else 0, *(arrow.end() for arrow in arrows)]
    ends = [*(arrow.start() for arrow in arrows), len(sentence)]
    steps = [sentence[start:end] for start, end in zip(starts, ends, strict=True)]
    return sentence[: max(colon, 0)], [step for step in steps if step.strip(" .")]


def _decision(pieces: list[Piece]) -> list[tuple[str, Piece]]:
    """Unlabelled statements are the decision itself, unless an order follows them."""
    first_rule = next((i for i, piece in enumerate(pieces) if piece.role == "rule"), -1)
    placed = []
    for index, piece in enumerate(pieces):
        heading = _DECISION_HEADINGS.get(piece.role, "Context")
        if piece.role in ("finding", "evidence") and index < first_rule:
            heading = "Context"
        elif piece.role == "finding" or (index == 0 and piece.role == "evidence"):
            heading = "Decision"
        placed.append((heading, piece))
    return placed


def _concept(pieces: list[Piece]) -> list[tuple[str, Piece]]:
    return [("Logic & Constraints" if i else "Definition", piece) for i, piece in enumerate(pieces)]


def _lesson(pieces: list[Piece]) -> list[tuple[str, Piece]]:
    """What comes before the action is the situation; what comes after it backs it up."""
    has_context = any(piece.role == "context" for piece in pieces)
    placed = []
    is_after_rule = False
    for index, piece in enumerate(pieces):
        is_after_rule = is_after_rule or (piece.role == "rule" and piece.block > 0)
        if piece.role in ("rule", "alternative", "revisit"):
            heading = "Action"
        elif piece.role in ("context", "problem"):
            heading = "Trigger"
        elif piece.role == "finding":
            heading = "Evidence" if is_after_rule or has_context else "Trigger"
        else:
            heading = "Evidence" if index or has_context else "Trigger"
        placed.append((heading, piece))
    return placed


def _flow(pieces: list[Piece]) -> list[tuple[str, Piece]]:
    placed: list[tuple[str, Piece]] = []
    for piece in pieces:
        lead, steps = ("", []) if piece.kind in ("code", "step") else steps_in(piece.text)
        if steps:
            placed += [("Overview", piece._replace(text=lead))] if len(words(lead)) > 3 else []
            placed += [
                ("Process Steps", Piece(step, None, "step", -len(placed) - number))
                for number, step in enumerate(steps, 1)
            ]
        elif piece.kind == "step":
            placed.append(("Process Steps", piece))
        elif piece.kind == "code" and placed:
            placed.append((placed[-1][0], piece))
        elif (
            placed and not _FAILURE_WORDS.isdisjoint(words(piece.text)) and piece.role != "evidence"
        ):
            placed.append(("Error Handling", piece))
        else:
            placed.append(("Overview", piece))
    return placed


def _prose(pieces: list[Piece]) -> str:
    """The pieces as Markdown: paragraphs, lists and code fences."""
    groups = [list(group) for _, group in groupby(pieces, key=lambda piece: piece.block)]
    text, previous, number = "", "", 0
    for index, group in enumerate(groups):
        kind = group[0].kind
        following = groups[index + 1][0].kind if index + 1 < len(groups) else ""
        if kind == "heading":
            continue
        if kind in ("bullet", "step") and not number and kind not in (previous, following):
            kind = "step" if kind == "step" and following == "code" else "paragraph"
        line = group[0].text if kind == "code" else " ".join(as_sentence(p.text) for p in group)
        if group[-1].text.endswith(":") and following:
            line = line.removesuffix(".") + ":"
        if kind == "step":
            number += 1
        mark = {"bullet": "- ", "step": f"{number}. "}.get(kind, "")
        text += ("\n" if mark and kind == previous else "\n\n") + mark + line
        previous = kind
    return text.strip("\n")
