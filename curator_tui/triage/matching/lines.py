"""Whether one line of an agent's file makes another needless, or impossible to obey.

Such files are full of tables, steps and lists whose rows sound alike, so the bar is high.
"""

import re
from collections.abc import Sequence

from curator_tui.model.docs import Doc
from curator_tui.model.notes import Note
from curator_tui.text.labels import Role, own_words
from curator_tui.text.markdown import LIST_MARK
from curator_tui.text.masking import mask
from curator_tui.text.visible import one_line, shortened
from curator_tui.triage.english.grammar import gives_rule, is_english, is_statement, is_story
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import plain, sentence_ends, sentence_spans
from curator_tui.triage.english.terms import overlap, terms
from curator_tui.triage.matching.phrasing import without_reason
from curator_tui.triage.matching.quantities import quantities_in
from curator_tui.triage.matching.vocabulary import choice_terms
from curator_tui.triage.matching.wording import wording
from curator_tui.triage.rules.captions import warning_over
from curator_tui.triage.rules.limits import confines, is_exception
from curator_tui.triage.rules.sentences import HEADINGS, Place, Sentence, sentences_of
from curator_tui.triage.rules.shortening import without_afterthoughts, without_asides

MARKER = re.compile(rf"[ \t]*+(?:(?:>|{LIST_MARK})[ \t]++)?")
# A table's row, a tick box, a nested item, a lead-in or a heading in bold.
_PART_OF_MORE = re.compile(r"\s|\||[-*+] \[.\]|(?s:.*)(?::\**$|the following)|\*\*[^*]++\*\*$")
_STEP = re.compile(r"[0-9]+[.)]\s")
_CASE = re.compile(r"(?i)\W*(?:when|if|before|after|while|for) (?!to\b)\S+")
_IN_A_PATH = re.compile(r"^(?:In|Under) `[^`]*/[^`]*`, ")
_LINK_TARGET = re.compile(r"\]\((?>\.\.?/)*+([^()\s]++)\)")
_ADOPTS = re.compile(r"(?i)(?:always )?(?:use|prefer) ")
_EXPLAINS = (Role.PROBLEM, Role.MISTAKE, Role.CONTEXT, Role.REASON, Role.LESSON)
_QUOTED = 60  # characters
_FEWEST_TERMS = 3  # a shorter line gets its meaning from its heading


def words_in(line: Doc) -> str:
    """The line's own text, unwrapped, without its list mark or its list's lead-in."""
    words = MARKER.sub("", line.source, count=1).replace("\n>", "\n")
    return one_line(words) if line.source else line.title


def quoted(text: str) -> str:
    return f"“{shortened(mask(text), _QUOTED)}”"


def sentences_in(line: Doc) -> int:
    return len(sentences_of(Note("", words_in(line))))


def from_the_point(line: Doc, rule: str) -> str:
    """A line from its sentence that is most like the rule, for a row that has room for one."""
    text, wanted = mask(line.title), terms(rule)
    spans = sentence_spans(text)
    opening = plain(text[slice(*spans[0])])
    bears_on_the_rest = (is_negated(opening) and gives_rule(opening)) or is_exception(opening)
    if bears_on_the_rest or len(text) <= _QUOTED:
        return text
    start, _ = max(spans, key=lambda span: overlap(terms(text[slice(*span)]), wanted))
    return f"… {text[start:]}" if start else text


def is_part_of_more(line: Doc) -> bool:
    return bool(_PART_OF_MORE.match(line.source))


def may_be_a_step(line: Doc) -> bool:
    return bool(_STEP.match(line.source))


def adopts(line: Doc) -> bool:
    """Whether it says to use something, with no negation in it or over it."""
    said = plain(line.title)
    return bool(_ADOPTS.match(said)) and not (is_negated(said) or conditions_of(line))


def conditions_of(line: Doc) -> list[str]:
    """The headings above it that ban or confine it, such as "Don't", "Windows only" or "When…"."""
    return [
        heading
        for heading in line.headings
        if heading.strip("*: ") not in line.title
        and (
            warning_over(heading) in (Role.BAN, Role.WRONG)
            or confines(heading, line.title)
            or _CASE.match(heading)
        )
    ]


def repeats(line: Doc, other: Doc) -> bool:
    """Whether the other opens with the line's words in order, and applies wherever it does."""
    words = words_in(line)
    if sum(map(str.isalpha, terms(words))) < _FEWEST_TERMS or not _applies_as_widely(line, other):
        return False
    # A description may well stand twice, and what completes a lead-in is part of another rule.
    is_a_rule = gives_rule(plain(words)) and words == line.title
    theirs = plain(other.summary or other.title)
    if line.affects_paths and line.affects_paths == other.affects_paths:
        theirs = _IN_A_PATH.sub("", theirs)  # the line's file says where it holds
    beginnings = [theirs, *(theirs[:end] for end in sentence_ends(theirs))]
    if not other.source:  # a doc may add its reason
        beginnings += without_afterthoughts(theirs)
    is_said = wording(line.title) in map(wording, beginnings)
    return is_said and (is_a_rule or not other.source) and _has_its_links(other, words)


def reservation(line: Doc, other: Doc) -> str:
    """Why another line that repeats it may still not cover it, or ""."""
    if line.path == other.path and other.headings != line.headings[: len(other.headings)]:
        return f"stands under “{other.headings[-1]}”"
    return "" if wording(line.title) == wording(other.title) else "goes on to say more"


def surplus(notes: Sequence[Note], doc: Doc, *, share_a_doc: bool) -> str:
    """What the notes say and their doc's line lacks: one of several points, or a link."""
    points, said = [each for note in notes for each in _points_in(note)], terms(_said(doc))
    lacking = [each for each in points if not terms(each.text) <= said]
    if lacking and (share_a_doc or len(points) > 1):
        furthest = min(lacking, key=lambda each: overlap(terms(each.text), said))
        return f"also says {quoted(furthest.text)}"
    return "" if all(_has_its_links(doc, note.full_text) for note in notes) else "has a link too"


def figures_beyond(note: Note, doc: Doc) -> list[str]:
    """The figures in the note's orders, less their reasons, that the doc has nowhere."""
    known = {each.value for each in quantities_in(f"{_said(doc)} {doc.body}")}
    said = (each.text for each in sentences_of(note) if gives_rule(each.text))
    orders = map(without_reason, map(without_asides, said))
    return [
        each.shown for text in orders for each in quantities_in(text) if each.value not in known
    ]


def could_clash(line: Doc, other: Doc) -> bool:
    """Whether two lines that seem to conflict speak of the same case."""
    words, theirs = words_in(line), _said(other)
    differences = (terms(words) ^ terms(theirs)) - choice_terms()
    is_alike = not other.source or (is_english(words) and not any(map(str.isalpha, differences)))
    are_bans = is_negated(words) and is_negated(theirs)
    is_a_case = words != line.title  # one of several in a list, with a lead-in
    is_apart = are_bans or is_a_case or _are_of_two_kinds(line, other)
    return is_alike and not is_apart and _applies_as_widely(line, other)


def _are_of_two_kinds(line: Doc, other: Doc) -> bool:
    """Whether their headings set them apart, as "Unit tests" and "Integration tests" do."""
    ours, theirs = (own_words("".join(each.headings[-1:])) for each in (line, other))
    return len(ours) == len(theirs) > 1 and ours != theirs and ours[-1] == theirs[-1]


def _has_its_links(doc: Doc, text: str) -> bool:
    return all(target in _said(doc) for target in _LINK_TARGET.findall(text))


def _points_in(note: Note) -> list[Sentence]:
    """Its orders, and all else but its captions, its story and the paragraph of a "Why"."""
    said = [each for each in sentences_of(note) if each.setting.role is not Role.METADATA]
    opening = {each.field: each.block for each in reversed(said)}

    def only_explains(each: Sentence) -> bool:
        is_labelled = each.setting.role in _EXPLAINS and each.block == opening[each.field]
        is_caption = each.place in (*HEADINGS, Place.DESCRIPTION) and not is_statement(each.text)
        return is_labelled or is_caption or is_story(each.text)

    return [each for each in said if gives_rule(each.text) or not only_explains(each)]


def _said(doc: Doc) -> str:
    return f"{words_in(doc)} {doc.summary}".strip()


def _applies_as_widely(line: Doc, other: Doc) -> bool:
    lead_in = terms(other.title) - terms(words_in(other))
    are_steps = other.source and (may_be_a_step(line) or may_be_a_step(other))
    is_as_wide = lead_in <= terms(line.title) and conditions_of(line) == conditions_of(other)
    return is_as_wide and not (is_part_of_more(other) or are_steps)
