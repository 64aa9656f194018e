"""Sorts a note's own words under the headings of a doc type."""

from itertools import groupby

from curator_tui.model.docs import DocType
from curator_tui.triage.drafting.grammar import is_statement, leans_back, words
from curator_tui.triage.drafting.polish import as_sentence
from curator_tui.triage.drafting.reading import Piece, Reading
from curator_tui.triage.drafting.roles import tells_what_happened, with_roles
from curator_tui.triage.drafting.steps import listed_steps_in
from curator_tui.triage.drafting.vocabulary import MISHAP_WORDS, word_set
from curator_tui.triage.prose import Role, shield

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


def _decision(pieces: list[Piece]) -> list[tuple[str, Piece]]:
    """A plain statement is part of the decision, but a mishap before the rule is its context."""
    first_rule = next((i for i, piece in enumerate(pieces) if piece.role == "rule"), -1)
    placed = []
    for index, piece in enumerate(pieces):
        heading = _DECISION_HEADINGS.get(piece.role, "Context")
        is_mishap = piece.role == "evidence" or not MISHAP_WORDS.isdisjoint(words(piece.text))
        if piece.role in ("finding", "evidence") and index < first_rule and is_mishap:
            heading = "Context"
        elif piece.role == "finding" or (index == 0 and piece.role == "evidence"):
            heading = "Validated Reasoning" if index and is_mishap else "Decision"
        placed.append((heading, piece))
    return placed


def _concept(pieces: list[Piece]) -> list[tuple[str, Piece]]:
    """The first statement defines it, and the rest, from the first semicolon on, qualifies it."""
    if pieces and pieces[0].kind != "code" and (seam := shield(pieces[0].text).find("; ")) > 0:
        head, tail = pieces[0].text[:seam], pieces[0].text[seam + 2 :]
        if is_statement(head) and is_statement(tail) and not leans_back(tail):
            pieces = [pieces[0]._replace(text=head), pieces[0]._replace(text=tail), *pieces[1:]]
    return [("Logic & Constraints" if i else "Definition", piece) for i, piece in enumerate(pieces)]


def _lesson(pieces: list[Piece]) -> list[tuple[str, Piece]]:
    """What comes before the action is the situation; what comes after it backs it up."""
    has_context = any(piece.role == "context" for piece in pieces)
    placed = []
    is_past_trigger = False
    for index, piece in enumerate(pieces):
        is_past_trigger = is_past_trigger or (piece.role == "rule" and piece.block > 0)
        if piece.role in ("rule", "alternative", "revisit"):
            heading = "Action"
        elif piece.role in ("context", "problem"):
            heading = "Trigger"
        elif piece.role == "finding":
            is_past_trigger = is_past_trigger or (index > 0 and tells_what_happened(piece.text))
            heading = "Evidence" if is_past_trigger or has_context else "Trigger"
        else:
            heading = "Evidence" if index or has_context else "Trigger"
        placed.append((heading, piece))
    return placed


def _flow(pieces: list[Piece]) -> list[tuple[str, Piece]]:
    placed: list[tuple[str, Piece]] = []
    for piece in pieces:
        lead, steps = ("", []) if piece.kind in ("code", "step") else listed_steps_in(piece.text)
        if steps:
            placed += [("Overview", piece._replace(text=lead))] if len(words(lead)) > 3 else []
            placed += [
                ("Process Steps", Piece(step, None, "link", -len(placed) - number))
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
    pieces = [piece for piece in pieces if piece.kind != "heading"]
    if len(pieces) > 1 and pieces[0].block == 0 and pieces[1].kind == "paragraph":
        pieces[0] = pieces[0]._replace(block=pieces[1].block)  # the note's title opens it
    groups = [list(group) for _, group in groupby(pieces, key=lambda piece: piece.block)]
    kinds = [group[0].kind for group in groups]
    text, number = "", 0
    for index, (kind, group) in enumerate(zip(kinds, groups, strict=True)):
        mark = "- " if kind == "bullet" and kinds.count(kind) > 1 else ""
        if kind in ("step", "link") and kinds.count(kind) > 1:
            number += 1
            mark = f"{number}. "
        gap = "\n" if mark and kinds[index - 1] == kind else "\n\n"
        text += gap + mark + _line(group, is_last=index + 1 == len(groups))
    return text.strip("\n")


def _line(group: list[Piece], is_last: bool) -> str:
    if group[0].kind == "code":
        return group[0].text
    if group[0].kind == "link":
        step = group[0].text
        first = step.partition(" ")[0]
        return step[0].upper() + step[1:] if first.isalpha() and first.islower() else step
    line = " ".join(as_sentence(piece.text) for piece in group)
    return line.removesuffix(".") + ":" if group[-1].text.endswith(":") and not is_last else line
