"""Cutting a note that holds two rules into two notes, each still verbatim and meaning the same."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from curator_tui.model.notes import Hints, Note
from curator_tui.text.labels import WARNINGS, Role
from curator_tui.text.markdown import unclosed_fence
from curator_tui.triage.english.grammar import gives_rule, is_only_a_circumstance, words
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import shield
from curator_tui.triage.rules.captions import warning_over
from curator_tui.triage.rules.limits import is_condition, is_exception, is_only_a_limit
from curator_tui.triage.rules.rejections import has_rejected_status, lists_ideas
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
    is_limited = any(is_condition(f"{each.setting.label}: {each.text}") for each in sentences)
    if is_limited or has_rejected_status(note):
        return []  # one part would lose its "Applies to", or its status
    return [
        cut
        for cut, position in _boundaries(note).items()
        if _parts_two_rules(note, position, sentences)
        if all(_captions_across(position, sentences).values())
    ]


def likeliest_cut(note: Note, cuts: Sequence[int]) -> int:
    """The cut between two like items that leaves a rule on each side, and opens with one."""
    note = note.masked()
    sentences, positions = _written(note), _boundaries(note)
    rules = {each for each in sentences if gives_rule(each.text)}

    def merit(cut: int) -> tuple[bool, ...]:
        before, after = _sides(positions[cut], sentences)
        last, first = before[-1], after[0]
        are_alike = (last.place, last.setting.role) == (first.place, first.setting.role)
        have_rules = not (rules.isdisjoint(before) or rules.isdisjoint(after))
        return are_alike and last.block != first.block, have_rules, first in rules

    merits = {cut: merit(cut) for cut in cuts}
    best = max(merits.values())
    likely = [cut for cut in cuts if merits[cut] == best]
    return likely[(len(likely) - 1) // 2]


@lru_cache(maxsize=1024)  # every recorded split is made again after each decision
def split(note: Note, cut: int) -> tuple[Note, ...]:
    """The two parts, or the note alone if it cannot be cut there."""
    note = note.masked()  # a credential must not be cut in two, where no pattern would know it
    text = note.full_text
    position = _boundaries(note).get(cut)
    if position is None:
        return (note,)
    part = replace(note, hints=replace(note.hints, summary="", symbols=(), text_is_reason=False))
    title = note.title if position > len(note.title) else ""
    # A file may have blank lines below a title, so its lines are counted from the end.
    last_line = note.last_line or note.line + text.count("\n")
    end = len(text[:position].rstrip())
    first = replace(part, title=title, text=text[len(title) : end].strip(), id="")
    first = replace(first, last_line=note.last_line and last_line - text.count("\n", end))
    line = last_line - text.count("\n", position)
    second = replace(part, title="", text=text[position:], line=line, id="")
    parts = first, replace(second, headings=note.headings + _left_behind(note, position))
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
        is_past_a_fence = text.endswith(("```", "~~~"), 0, boundary.start())
        ends_code = is_past_a_fence and unclosed_fence(text[:position].split("\n")) is None
        if 0 < letters < total and (letters not in found or ends_code):
            found[letters] = position
    return found


def _parts_two_rules(note: Note, position: int, sentences: Sequence[Sentence]) -> bool:
    """Whether the cut leaves each sentence whole, and with its caption, its code and its table."""
    before, after = _sides(position, sentences)
    if not (before and after) or after[0].place in (Place.CODE, Place.CELL):
        return False
    last, first, text = before[-1], after[0], note.full_text
    # Under a warning, what a sentence means depends on its label, or on the start of its item.
    is_warned = first.setting.warning or any(map(warning_over, note.headings))
    is_warned = is_warned or first.setting.role is Role.ALTERNATIVE
    is_labelled = first.field == last.field and first.setting.role not in (None, *WARNINGS)
    if (is_warned and (is_labelled or first.block == last.block)) or is_exception(first.text):
        return False
    ending = text[:position].rstrip(" \t\n*")
    if last is first:
        is_a_new_line = "\n" in text[len(ending) : position] and text[position].isupper()
        return is_a_new_line or shield(text).startswith((";", "；"), len(ending) - 1)
    is_a_caption = last.place in HEADINGS and not gives_rule(last.text)
    return not (is_a_caption or ending.endswith((":", "：")))


def _captions_across(position: int, sentences: Sequence[Sentence]) -> dict[str, bool]:
    """For each lead-in or warning that reaches past the cut, whether it can head the rest."""
    before, later = _sides(position, sentences)
    after = [each for each in later if not each.text.endswith(":")]
    if not (before and after):
        return {}
    # A ban that drafts do not know for one holds only while it stands in the note.
    found = {each.text: False for each in before if _bans_what_follows(each)}
    last = before[-1].setting
    for caption in filter(None, (before[0].setting.warning, last.lead_in, last.warning)):
        covered = [caption in (each.setting.lead_in, each.setting.warning) for each in after]
        if any(covered):
            is_heard = warning_over(caption) or not (is_negated(caption) or lists_ideas(caption))
            found[caption] = all(covered) and bool(is_heard)
    return found


def _bans_what_follows(heading: Sentence) -> bool:
    points_ahead = not {"these", "following"}.isdisjoint(words(heading.text))
    return heading.place in HEADINGS and points_ahead and is_negated(heading.text)


def _left_behind(note: Note, position: int) -> tuple[str, ...]:
    """The limit, lead-in and warning that the second part stood under, and would lose."""
    sentences = _written(note)
    before, _ = _sides(position, sentences)
    above = [each for each in before if each.place in HEADINGS]
    if "\n#" in note.full_text[position - 1 :]:  # another section follows the last of them
        above = [each for each in above if each.place is Place.TITLE]
    headings = (each.text for each in (*above[:1], *above[-1:]))
    limits = [each for each in headings if is_only_a_limit(each) or is_only_a_circumstance(each)]
    captions = (each for each, fits in _captions_across(position, sentences).items() if fits)
    # A draft looks to the innermost heading for a limit.
    return tuple(sorted(dict.fromkeys((*limits, *captions)), key=is_only_a_limit))


def _sides(position: int, sentences: Sequence[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    """The sentences before the cut, and after it. One that it runs through is on both sides."""
    before = [each for each in sentences if each.span[0] < position]
    return before, [each for each in sentences if each.span[1] > position]


def _written(note: Note) -> list[Sentence]:
    """The sentences of its text, without a warning above it, which both parts keep anyway."""
    return sentences_of(replace(note, headings=(), hints=Hints()))
