"""The wording of a card."""

import os
from enum import Enum, auto

from textual.content import Content

from curator_tui.model.docs import DocType
from curator_tui.model.entries import Move
from curator_tui.model.judgement import Grade, Match, Relation
from curator_tui.model.notes import State
from curator_tui.review.queue.cards import Card
from curator_tui.review.reports.coverage import differs_from_entry
from curator_tui.text.masking import mask
from curator_tui.text.visible import hides_something, one_line
from curator_tui.triage.matching.lines import from_the_point
from curator_tui.ui.content import QUIET, badge_prefix, dotted, line, lines, plain, warning
from curator_tui.ui.views.card_keys import CLEAR_SCOPE, COMPARE, GATHER, NEXT_SENTENCE
from curator_tui.ui.widgets.bars import hint

_SIGNS = {
    Grade.PASS: plain("✓ ", "bold $success"),
    Grade.UNSURE: plain("? ", "bold $warning"),
    Grade.FAIL: plain("✗ ", "bold $error"),
}
REASON_COLUMN = 15
_BAR_COLUMNS = 10
_WIDEST_PADDING = 14  # of an id; one long path must not cut the other rows short
_SHORT_NAMES = ("Specific", "Durable", "Non-obvious", "Evidence", "Actionable")
_QUESTIONS = {
    DocType.DECISION: "Promote this decision to an ADR?",
    DocType.CONCEPT: "Record this as a concept of the project?",
    DocType.FLOW: "Record this as a flow of the project?",
    DocType.LESSON: "Keep this as a lesson?",
    DocType.REJECTED: "Record this as a rejected idea?",
}
FLAGS = {
    Relation.DUPLICATE: "= duplicate",
    Relation.CONFLICT: "≠ conflict",
    Relation.REJECTED: "✗ rejected",
}


class Room(Enum):
    """How many rows the reasoning leaves for the rest of the card."""

    AMPLE = auto()
    ENOUGH = auto()
    TIGHT = auto()


def heading(card: Card, position: int, total: int) -> Content:
    route, aside = card.candidate.route, Content()
    if route is None or route.writes_doc:
        question = _QUESTIONS[card.draft.doc_type]
        if card.flagged:
            aside = plain("  ! a rule may need update", "$warning")
        elif card.clashes:
            aside = plain("  ! a note disagrees", "$warning")
        elif card.draft.doc_type is DocType.DECISION:
            aside = plain(" (a decision record)", QUIET)
    elif route.absorbs:
        question = f"Merge {route.absorbs} into {route.target}?"
    else:
        more = "more" if route.move is Move.REINFORCE else "less"
        question = f"Trust {route.target} {more}, because of this?"
    done = _BAR_COLUMNS * position // total
    bar = plain("━" * done, "$primary") + plain("─" * (_BAR_COLUMNS - done), "$line")
    return plain(f"{position} of {total} ", QUIET) + bar + plain(f" {question}", "bold") + aside


def warnings(card: Card) -> Content:
    said = []
    if card.has_credential and card.edits.keep_credentials:
        said.append("A likely credential will be written as it is. v masks it.")
    elif card.has_credential:
        said.append("A likely credential is masked. v shows it and keeps it.")
    if any(hides_something(note.full_text) for note in card.quotes):
        said.append("It holds text that a reader would not see, marked below.")
    if card.candidate.is_personal:
        said.append("This note is personal. Promoting copies it into the repository.")
    if os.path.lexists(card.editor_file):
        said.append(
            "Your text from the editor was refused, and is not in this draft. e reopens it."
        )
    if missing := [name for name in card.missing if name not in card.dead_paths]:
        said.append(f"Its rule names {', '.join(missing)}, which the project does not have.")
    if all(note.id in card.run.reading.gone for note in card.quotes):
        said.append("This is a kept copy. In its file, it has been changed or taken out.")
    if differs_from_entry(card):
        said.append("The note may say otherwise than the entry. m compares them.")
    if doubted := card.doubted:
        said.append(f"{doubted.doc.id} may say otherwise; m compares them.")
    if card.resembles:
        said.append(card.resembles)
    return lines(map(warning, said))


def verdicts(card: Card, room: Room) -> Content:
    """Five rows with reasons; or a row of signs and, if it fits, the reason for the weakest."""
    named = list(zip(_SHORT_NAMES, card.verdicts.values(), strict=True))
    if room is Room.AMPLE:
        return lines(
            _SIGNS[verdict.grade]
            + plain(f"{name:<{REASON_COLUMN - 2}}")
            + plain(one_line(verdict.reason), QUIET)
            for name, verdict in named
        )
    row = Content("  ").join(_SIGNS[verdict.grade] + plain(name) for name, verdict in named)
    name, weakest = max(named, key=lambda pair: list(Grade).index(pair[1].grade))
    if weakest.grade is Grade.PASS or room is Room.TIGHT:
        return row
    return lines([row, line(f"{name}: {weakest.reason}", QUIET)])


def nearest(card: Card, room: Room) -> Content:
    route = card.candidate.route
    if route and (entry := card.run.memory.entries.get(route.target)):
        return plain(f"{entry.id}  ", "bold") + plain(entry.text)
    near = [match for match in card.matches if match.is_near]
    shown = near if room is not Room.TIGHT else card.flagged[:1] or near[:1]
    column = min(_WIDEST_PADDING, max((len(match.doc.id) for match in shown), default=0))
    return lines(_match(card, match, column) for match in shown)


def similar(card: Card, room: Room) -> Content:
    """The waiting notes near this one. In little room, the first stands for them all."""
    rows = [
        (plain(f"{FLAGS[match.relation]}  ", "$warning") if match.is_flagged else Content())
        + plain("" if other.state is State.QUEUED else f"({other.state}) ", QUIET)
        + line(match.doc.title, QUIET)
        for other, match in card.similar
    ]
    if room is Room.TIGHT and len(rows) > 1:
        return plain(f"1 of {len(rows)}  ") + rows[0]
    return lines(rows)


def draft(card: Card) -> tuple[Content, Content, Content]:
    """The line that agents will read, with any doubt; the id and the title; and the scope."""
    drafted = card.draft
    doubts = [card.doubt, *(f"{path} matches no file." for path in card.dead_paths)]
    if card.recommended == "c":
        doubts.append("It may tell how another tool behaves, which a release can change.")
    said = lines([plain(card.line, "bold"), *(warning(each) for each in doubts if each)])
    title = plain(f"{card.doc_id}  ", "$primary") + plain(drafted.title)
    where = (*drafted.keywords, *drafted.affects_paths) or ("whole project",)  # not its symbols
    scope = ", ".join((*where, *drafted.affects_symbols))
    edited = "by hand" if card.edits.markdown else "edited" if card.edits.draft else ""
    by_model = "by the model" if card.is_drafted_by_model else ""
    facts = (by_model, edited, drafted.doc_type.noun, drafted.domain, scope)
    return said, title, line(dotted(*facts), QUIET)


def draft_keys(card: Card) -> Content:
    """Hints for the keys that can mend this draft."""
    hints = []
    if card.is_drafted_by_model or (card.edits.draft and not card.rule):
        hints += [hint(NEXT_SENTENCE, "the note's own words")] if card.choices else []
    elif card.rule and len(card.choices) > 1:
        place = f"{card.choices.index(card.rule) + 1}/{len(card.choices)}"
        hints.append(hint(NEXT_SENTENCE, f"next sentence ({place})"))
    if card.edits.is_unscoped or card.draft.affects_paths or card.draft.affects_symbols:
        hints.append(hint(CLEAR_SCOPE, "scope back" if card.edits.is_unscoped else ""))
    return Content("").join(Content("  ") + each for each in hints)


def similar_keys(card: Card) -> Content:
    if card.clashes:
        return Content("  ") + hint(COMPARE)
    return Content("  ") + hint(GATHER) if card.gatherable else Content()


def effects(card: Card) -> Content:
    return lines(
        plain(f"{effect.id}  ", "bold") + plain(effect.explanation)
        for effect in card.effects
        if effect.explanation
    )


def _match(card: Card, match: Match, column: int) -> Content:
    doc = match.doc
    words = from_the_point(doc, card.draft.summary) if doc.source else mask(doc.title)
    name, title = f"{doc.id:<{column}}  ", badge_prefix(doc) + words
    if match in card.flagged:
        return plain(f"{name}{FLAGS[match.relation]}  ", "bold $warning") + line(title)
    is_replaced = card.edits.displaces and doc.key in card.edits.displaces
    return plain(f"{name}to be replaced  " if is_replaced else name) + line(title, QUIET)
