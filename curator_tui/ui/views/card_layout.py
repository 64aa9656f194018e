"""Laying out what stands below or beside the reasoning, in the rows that the reasoning leaves."""

from collections.abc import Iterator
from functools import lru_cache

from textual.content import Content
from textual.geometry import Size

from curator_tui.review.queue.cards import Card
from curator_tui.ui.content import QUIET, lines, plain, quotes, reflowed
from curator_tui.ui.page import TALL, WIDE
from curator_tui.ui.views import card_parts
from curator_tui.ui.views.card_parts import Room

# These follow the stylesheet.
_FRAME_ROWS = 6  # the top bar, the heading and the keys
_TALL_MARGINS = 3
_BORDER = Size(4, 2)
_WIDE_SHARE = 5 / 11
_WIDE_MARGINS = 5

_LABEL_COLUMNS = 9
_MOST_OTHERS = 6
_MEASURED = 10_000  # characters; a longer note overflows any screen

# The room for the verdicts and for what is near, and whether sections stand apart: fullest first.
_BELOW = [(room, room, True) for room in Room]
_IN_A_COLUMN = [
    (Room.AMPLE, Room.AMPLE, True),
    (Room.AMPLE, Room.AMPLE, False),
    (Room.AMPLE, Room.TIGHT, False),
    (Room.TIGHT, Room.TIGHT, False),
]

Section = tuple[str, list[Content]]


@lru_cache(maxsize=4)  # the next card's is laid out ahead of its key
def details(card: Card, screen: Size, *, with_reasons: bool) -> Content:
    """The fullest layout that fits."""
    is_wide, is_tall = screen.width >= WIDE, screen.height >= TALL
    width = screen.width - 2
    spare = screen.height - _FRAME_ROWS - (_TALL_MARGINS if is_tall else 0)
    spare -= len(_wrapped(card_parts.warnings(card), width))
    if is_wide:
        width = int(width * _WIDE_SHARE) - _WIDE_MARGINS
    else:
        reasoning = reflowed(quotes(card.quotes)[:_MEASURED], reasoning_width(screen))
        spare -= len(_wrapped(reasoning, reasoning_width(screen))) + _BORDER.height
        width = max(10, width - _LABEL_COLUMNS)
    outcome = list(_outcome(card, width, is_whole=is_wide and is_tall))
    arrange, layouts = (_stacked, _IN_A_COLUMN) if is_wide else (_labelled, _BELOW)
    for verdicts, room, is_spaced in layouts:
        judgement = _judgement(card, Room.AMPLE if with_reasons else verdicts, room, width)
        gap = [Content()] if is_spaced and is_tall else []
        rows = [row for section in (*judgement, *outcome) for row in (*gap, *arrange(*section))]
        if len(rows) <= spare:
            break
    has_sentences = is_wide and card.candidate.writes_doc
    if has_sentences and (others := _other_sentences(card, width, spare - len(rows) - 2)):
        rows += [Content(), *_stacked("Other sentences (t)", others)]
    return lines(rows)


def reasoning_width(screen: Size) -> int:
    width = screen.width - 2
    return (width - int(width * _WIDE_SHARE) if screen.width >= WIDE else width) - _BORDER.width


def _other_sentences(card: Card, width: int, spare: int) -> list[Content]:
    """What `t` would take next, as far as there is room."""
    start = card.choices.index(card.rule) + 1 if card.rule else 0
    rows: list[Content] = []
    for rank, rule in enumerate(card.choices[start:][:_MOST_OTHERS], start + 1):
        first, *rest = _wrapped(plain(rule.summary.text, QUIET), width - 3)
        if len(rows) + len(rest) >= spare:
            break
        rows += [plain(f"{rank:<3}") + first, *(Content("   ") + each for each in rest)]
    return rows


def _judgement(card: Card, verdicts: Room, room: Room, width: int) -> Iterator[Section]:
    candidate = card.candidate
    if not candidate.lead.is_check:
        label = "Model" if candidate.assessment.by_model else "Filters"
        rows = card_parts.verdicts(card, verdicts)
        fit = {Room.AMPLE: _hanging, Room.ENOUGH: _cut, Room.TIGHT: _wrapped}[verdicts]
        yield label, fit(rows, width)
    nearest = card_parts.nearest(card, room)
    if not candidate.writes_doc:
        yield "Entry", _wrapped(nearest, width)
        return
    if nearest:
        yield "Nearest", _cut(nearest, width)
    if similar := card_parts.similar(card, room):
        *first, last = _cut(similar, width)
        keys = card_parts.similar_keys(card)
        yield "Waiting", [*first, last.truncate(width - keys.cell_length, ellipsis=True) + keys]


def _outcome(card: Card, width: int, *, is_whole: bool) -> Iterator[Section]:
    if card.candidate.writes_doc:
        said, title, scope = card_parts.draft(card)
        keys = card_parts.draft_keys(card)
        if is_whole:
            rest = [*_wrapped(title, width), *_wrapped(scope, width), *_wrapped(keys[2:], width)]
        else:
            scope = scope.truncate(width - keys.cell_length, ellipsis=True) + keys
            rest = _cut(lines([title, scope]), width)
        yield "Draft", [*_wrapped(said, width), *rest]
    if effects := card_parts.effects(card):
        yield "Shaktra", _wrapped(effects, width)


def _labelled(label: str, rows: list[Content]) -> list[Content]:
    return [
        plain(f"{'' if number else label:<{_LABEL_COLUMNS}}", QUIET) + row
        for number, row in enumerate(rows)
    ]


def _stacked(label: str, rows: list[Content]) -> list[Content]:
    return [plain(label, f"bold {QUIET}"), *rows]


def _wrapped(content: Content, width: int) -> list[Content]:
    return content.wrap(max(1, width)) if content else []


def _hanging(verdicts: Content, width: int) -> list[Content]:
    """Wrap each verdict's reason within its column."""
    column = card_parts.REASON_COLUMN
    return [
        (Content(" " * column) if number else row[:column]) + part
        for row in verdicts.split()
        for number, part in enumerate(_wrapped(row[column:], width - column))
    ]


def _cut(content: Content, width: int) -> list[Content]:
    return [row.truncate(width, ellipsis=True) for row in content.split()]
