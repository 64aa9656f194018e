"""An order that its own note takes back, with a "Did not help" or a "No" in the next column."""

import re
from collections.abc import Iterator, Sequence

from curator_tui.text.labels import Role, warning_in
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import clauses
from curator_tui.triage.rules.captions import CONDEMNS, POINTS_AT_A_LIST, warning_over
from curator_tui.triage.rules.sentences import Place, Sentence

_ADVICE = (Role.RULE, Role.FIX, Role.LESSON)
_LONGEST_VERDICT = 4  # in words
_NO = re.compile(r"(?i)(?:no|dropped|[❌✗✘🚫⛔👎])\W*")
_LAST_REMARK = re.compile(r"(\([^()]++\)|[❌✗✘👎]|(?<= → ).++)\.?$")
_POINTERS = ("this", "that", "it")


def is_taken_back(own: Sentence, note: Sequence[Sentence]) -> bool:
    first, *rest = clauses(own.text) or [""]
    if rest and (warning_over(first) is Role.WRONG or first == "NO"):
        return True
    is_advice = own.setting.role in _ADVICE and own.place is not Place.CELL
    if is_advice or is_negated(first) or not grammar.gives_rule(own.text):
        return False
    later = [each for each in note[note.index(own) + 1 :] if each.place is not Place.CODE]
    is_bare = grammar.is_order(own.text) and not grammar.obliges(own.text)
    # After "This locked the table", an order is as likely the plan that failed as the lesson.
    if is_bare and any(_points_back(e.text) and grammar.is_story(e.text) for e in later[:1]):
        return True
    remarks = (*rest[-1:], *_LAST_REMARK.findall(own.text), *_remarks_on(own, later))
    return any(_condemns(each) for remark in remarks for each in clauses(remark.strip("()"))[:2])


def _remarks_on(own: Sentence, later: list[Sentence]) -> Iterator[str]:
    """The next sentence, the rest of its table row, and what closes its list."""
    for each in later[:1]:
        yield each.text
        if each.setting.role is Role.WRONG and each.block == own.block:
            yield each.setting.label
    if own.place is Place.CELL:
        yield from (each.text for each in later if each.place is Place.CELL)
    elif own.place in (Place.ITEM, Place.STEP):
        yield from [each.text for each in later if each.place is not own.place][:1]


def _condemns(clause: str) -> bool:
    if len(grammar.words(clause)) <= _LONGEST_VERDICT:
        is_marked = _NO.fullmatch(clause) or warning_in(clause) in (Role.WRONG, Role.MISTAKE)
        return bool(is_marked or CONDEMNS.search(clause))
    is_about_it = _points_back(clause) or POINTS_AT_A_LIST.search(clause)
    return bool(is_about_it and CONDEMNS.search(clause))


def _points_back(sentence: str) -> bool:
    return sentence.partition(" ")[0].lower() in _POINTERS
