"""Cutting a note that holds two rules into two notes, each still verbatim and meaning the same."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from curator_tui.model.notes import Hints, Note
from curator_tui.text.markdown import unclosed_fence
from curator_tui.triage.english.grammar import gives_rule, is_statement
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import shield
from curator_tui.triage.rules.captions import warning_over
from curator_tui.triage.rules.limits import is_only_a_limit
from curator_tui.triage.rules.sentences import HEADINGS, Place, Sentence, sentences_of

# Journals name a cut by these, so no match may ever be lost.
_BOUNDARY = re.compile(r"\n\s*+|(?<=[^0-9][.;!?]) ++(?=\S)|(?<=[。；！？])(?=\S)")
_LETTER = re.compile(r"[^\W_]")


def cuts_of(note: Note) -> list[int]:
    """Where a second rule can begin, each as the number of letters and digits before it.

    Unlike an offset, that stays true for a copy with other indentation or line ends.
    """
    note = note.masked()
    sentences = _written(note)
    return [
        cut
        for cut, position in _boundaries(note).items()
        if _parts_two_rules(note.full_text, position, sentences)
        if not any(turned := _warnings(sentences, position))
        or turned == _warnings(_written(split(note, cut)[1]))
    ]


def split(note: Note, cut: int) -> tuple[Note, ...]:
    """The two parts, or the note alone if it cannot be cut there."""
    note = note.masked()  # a credential must not be cut in two, where no pattern would know it
    text = note.full_text
    position = _boundaries(note).get(cut)
    if position is None:
        return (note,)
    part = replace(note, hints=Hints(note.hints.doc_type, tags=note.hints.tags))
    title = note.title if position > len(note.title) else ""
    # A file may have blank lines below a title, so its lines are counted from the end.
    last_line = note.last_line or note.line + text.count("\n")
    end = len(text[:position].rstrip())
    first = replace(part, title=title, text=text[len(title) : end].strip(), id="")
    first = replace(first, last_line=note.last_line and last_line - text.count("\n", end))
    line = last_line - text.count("\n", position)
    second = replace(part, title="", text=text[position:], line=line, id="")
    parts = first, replace(second, headings=note.headings + _left_behind(note, position, second))
    return parts if note.released_id else tuple(each.as_released() for each in parts)


def after_cuts(notes: Iterable[Note], cuts: Mapping[str, int]) -> Iterator[Note]:
    for note in notes:
        parts = split(note, cuts[note.id]) if cuts.get(note.id) else ()
        yield from after_cuts(parts, cuts) if len(parts) > 1 else [note]


def _boundaries(note: Note) -> dict[int, int]:
    text = note.full_text
    total = len(_LETTER.findall(text))
    found: dict[int, int] = {}
    letters = position = 0
    for boundary in _BOUNDARY.finditer(text):
        letters += len(_LETTER.findall(text, position, boundary.end()))
        position = boundary.end()
        is_taken = letters in found and unclosed_fence(text[: found[letters]].split("\n")) is None
        if 0 < letters < total and not is_taken:
            found[letters] = position
    return found


def _parts_two_rules(text: str, position: int, sentences: Sequence[Sentence]) -> bool:
    """Whether the cut leaves each sentence whole, and with its caption, its code and its table."""
    before = [each for each in sentences if each.span[0] < position]
    after = [each for each in sentences if each.span[1] > position]
    if not (before and after) or after[0].place in (Place.CODE, Place.CELL):
        return False
    ending = text[:position].rstrip(" \t\n*")
    if before[-1] is after[0]:
        is_a_new_line = "\n" in text[len(ending) : position] and text[position].isupper()
        return is_a_new_line or shield(text).startswith((";", "；"), len(ending) - 1)
    is_a_caption = before[-1].place in HEADINGS and not gives_rule(before[-1].text)
    return not (is_a_caption or ending.endswith((":", "：")))


def _left_behind(note: Note, position: int, second: Note) -> tuple[str, ...]:
    """The topic, lead-in and warning that the second part stood under, and would lose."""
    sentences = _written(note)
    own = next((each for each in sentences if each.span[1] > position), None)
    if own is None:
        return ()
    above = [each for each in sentences if each.place in HEADINGS and each.span[0] < position]
    if second.text.startswith("#"):  # it follows another section, which is not over it
        above = [each for each in above if each.place is Place.TITLE]
    topics = (each.text for each in (*above[:1], *above[-1:]) if _is_a_topic(each))
    kept = [(each.setting.lead_in, each.setting.warning) for each in _written(second)[:1]]
    captions = (own.setting.lead_in, own.setting.warning)
    lost = (each for each in captions if each and not any(each in pair for pair in kept))
    # A draft looks to the innermost heading for a limit.
    return tuple(sorted(dict.fromkeys((*topics, *lost)), key=is_only_a_limit))


def _is_a_topic(heading: Sentence) -> bool:
    return not (
        is_statement(heading.text) or gives_rule(heading.text) or warning_over(heading.text)
    )


def _warnings(sentences: Sequence[Sentence], position: int = 0) -> list[bool]:
    """For each sentence from there on, whether what stands over it turns it round."""
    settings = (each.setting for each in sentences if each.span[1] > position)
    return [bool(each.warning) or is_negated(each.lead_in) for each in settings]


def _written(note: Note) -> list[Sentence]:
    return [each for each in sentences_of(note) if each.place is not Place.DESCRIPTION]
