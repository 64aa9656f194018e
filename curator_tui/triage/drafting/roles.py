"""Gives a role to the sentences that no label covers, and so splits a rule from its reason."""

import re

from curator_tui.model.notes import Note
from curator_tui.triage.drafting.grammar import (
    gives_rule,
    is_directive,
    is_order,
    is_past,
    is_statement,
    leans_back,
    share_covered,
    verb_position,
    words,
)
from curator_tui.triage.drafting.polish import as_sentence
from curator_tui.triage.drafting.reading import Piece, Reading, read
from curator_tui.triage.drafting.shortening import is_whole
from curator_tui.triage.drafting.vocabulary import word_set
from curator_tui.triage.prose import Role, clauses, shield

_SEAM = re.compile(r",? because (?!of )|, since |; | — ")
_JOINERS = ("which ", "and ", "but ", "so ", "or ")
_PAST_AUXILIARIES = word_set("was were had did wasn't weren't didn't")
_EVIDENCE_OPENERS = word_set("seen verified measured observed found discovered tried incident")


def rule_and_reason(note: Note) -> tuple[str, str]:
    """The note's own words: what to do or avoid, and why or what happened. Either may be ""."""
    pieces = [piece for piece in with_roles(read(note)) if piece.kind not in ("code", "heading")]
    rule = [piece for piece in pieces if piece.role == "rule"]
    reason = [piece for piece in pieces if piece.role not in ("rule", "alternative", "revisit")]
    return _run_together(rule), _run_together(reason)


def _run_together(pieces: list[Piece]) -> str:
    return " ".join(as_sentence(piece.text) for piece in pieces)


def with_roles(reading: Reading) -> list[Piece]:
    """Every piece of the note with a role, led by the heading if that says something more."""
    has_labelled_rule = bool(reading.labelled("rule"))
    pieces: list[Piece] = []
    for piece in [*_heading(reading), *reading.pieces]:
        previous = pieces[-1] if pieces else None
        is_background = piece.role and has_labelled_rule and not is_order(piece.text)
        if piece.role == "rule" and " because " in piece.text and gives_rule(piece.text):
            pieces += [piece._replace(text=text, role=role) for text, role in _split(piece.text)]
        elif piece.role not in (None, "finding") or is_background:
            pieces.append(piece)
        elif previous and _continues(previous, piece):
            pieces.append(piece._replace(role=previous.role))
        elif piece.kind in ("paragraph", "row") or not pieces:
            pieces += [piece._replace(text=text, role=role) for text, role in _split(piece.text)]
        else:
            pieces.append(piece._replace(role=_role_of(piece.text)))
    return pieces


def _heading(reading: Reading) -> list[Piece]:
    heading = reading.heading
    is_repeated = any(
        share_covered(heading, by=piece.text) > 0.7 for piece in reading.sentences[:8]
    )
    is_needed = not reading.sentences or reading.sentences[0].role is None
    says_something = is_statement(heading) or not heading.isascii() or not reading.sentences
    if heading and says_something and not is_repeated and (is_needed or is_directive(heading)):
        return [Piece(heading, None, "paragraph", 0)]
    return []


def _continues(previous: Piece, piece: Piece) -> bool:
    """Whether the piece would make no sense apart from the one before it."""
    if piece.kind == "code" or previous.text.endswith(":"):
        return True
    if piece.kind in ("bullet", "step") and previous.kind == piece.kind:
        return previous.block > 1 or piece.kind == "step"
    return leans_back(piece.text) and not gives_rule(piece.text) and previous.role != "rule"


def _split(sentence: str) -> list[tuple[str, Role]]:
    """The sentence as a rule and a reason, where one seam parts two clauses that stand alone."""
    for seam in list(_SEAM.finditer(shield(sentence)))[:4]:
        head, tail = sentence[: seam.start()], sentence[seam.end() :]
        is_label = seam[0] == " — " and len(words(head)) < 4  # "Lock order — rows go by id"
        if is_label or not (is_whole(head) and is_statement(head) and is_statement(tail)):
            continue
        is_explained = gives_rule(head) or ("because" in seam[0] and not leans_back(tail))
        if is_explained and not gives_rule(tail) and not tail.startswith(_JOINERS):
            return [(head, _role_of(head)), (tail, _role_of(tail, otherwise="reason"))]
        if not gives_rule(head) and is_directive(clauses(tail)[0]) and seam[0] in ("; ", " — "):
            return [(head, _role_of(head)), (tail, "rule")]
    return [(sentence, _role_of(sentence))]


def _role_of(sentence: str, otherwise: Role = "finding") -> Role:
    if gives_rule(sentence):
        return "rule"
    if tells_what_happened(sentence):
        return "evidence"
    is_invariant = otherwise == "finding" and {"always", "never"} & set(words(sentence)[:6])
    return "rule" if is_invariant else otherwise


def tells_what_happened(sentence: str) -> bool:
    tokens = words(sentence)
    if not _EVIDENCE_OPENERS.isdisjoint(tokens[:1]):
        return True
    verb = verb_position(tokens)
    if verb is None:
        return False
    # "Settings loaded at start are…": a present-tense verb later shows that was a participle.
    is_present = not {"is", "are", "can", "does"}.isdisjoint(tokens[verb:][:8])
    return tokens[verb] in _PAST_AUXILIARIES or (is_past(tokens[verb]) and not is_present)
