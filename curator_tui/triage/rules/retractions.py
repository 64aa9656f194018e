"""An order that its note may only quote: the plan that failed, the option that lost.

Nobody can list the ways to say so. A plain order is therefore trusted only while nothing near it
objects or tells a story. A false alarm costs little: the card recommends a look.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile

from curator_tui.model.docs import DocType
from curator_tui.model.notes import Note
from curator_tui.text.labels import Role, role_of, warning_in
from curator_tui.text.markdown_blocks import fields_in
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import BAN, is_negated
from curator_tui.triage.english.prose import clauses, plain
from curator_tui.triage.rules.captions import APPROVES, mixes_in_pitfalls, warning_over
from curator_tui.triage.rules.limits import is_exception
from curator_tui.triage.rules.sentences import Place, Sentence

_SUPPORT = (Role.RULE, Role.LESSON, Role.REASON, Role.PROBLEM, Role.CONTEXT, Role.METADATA)
_AGAINST = (Role.WRONG, Role.MISTAKE)
_LONGEST_VERDICT = 4  # in words
_VERDICT_FIELD = re.compile(r"(?im)^[-*+ ]*+(?:status|type|verdict|outcome)\**+:\**+ (.++)")
_DECISION_FIELD = re.compile(r"(?im)^[-*+ ]*+decision\**+:\**+ (.++)")
_NOT_NOW = re.compile(r"(?i)(?:not (?:now|yet|for now)|deferred|postponed)\b")
_LAST_ASIDE = re.compile(r"\(([^()]++)\)\.?$")
_OUTCOME = re.compile(r" (?:→|->) (.++)")
_CROSS = re.compile(r"[❌✗✘👎] *+(?:\||$)")  # at the end of the note, or of a cell
_OBJECTION = re.compile(
    r"^(?:no|not|neither|none|didn't|i|we|edit|update|correction|still)\b"
    r"|\b(?:but|wrong|what i did)\b"
    r"|^(?:this|that|it)\b.{0,20}(?:\bnot|\bno|n't)\b|^never do .*above"
)
_DENIAL = re.compile(
    r"(?:no|not|but|only)\b|(?:this|that|it) (?:was\b|.{0,12}(?:\bnot|\bno|n't)\b)"
)
_MORE_THAN_A_TOPIC = re.compile(
    r"(?i)\b(?:i|we|that|not(?! \w+ing)|until)\b|^(?:old|legacy|former|previous)\b"
)


def is_taken_back(own: Sentence, sentences: Sequence[Sentence], note: Note) -> bool:
    first, *rest = clauses(own.text) or [""]
    if rest and (warning_over(first) is Role.WRONG or first == "NO"):
        return True
    # A recorded title goes into the draft, whichever sentence is the rule.
    if (own is sentences[0] or note.hints.doc_type) and _has_a_refused_title(sentences, note):
        return True
    if _is_titled_by_its_mistake(sentences):
        return True
    if is_negated(first) or not grammar.gives_rule(own.text):
        return False
    later = [e for e in sentences[sentences.index(own) + 1 :] if e.place is not Place.CODE]
    cells = [each.text for each in later if each.place is own.place is Place.CELL]
    remarks = [*_LAST_ASIDE.findall(own.text), *rest[-1:], *_verdicts_on(own, note)]
    if ": " in own.text and (grammar.is_story(first) or first.startswith("I ")):  # it is quoted
        remarks += (clause for each in later[:1] for clause in clauses(each.text)[:1])
    if _CROSS.search(note.text) or any(map(_is_a_verdict_against, (*cells, *remarks))):
        return True
    role = own.setting.role
    is_advice = role in (Role.RULE, Role.LESSON) or (role is Role.FIX and not cells)
    is_a_title = own.place is Place.TITLE and all(each.place is not own.place for each in later)
    is_advice |= is_a_title and note.hints.doc_type is DocType.DECISION  # its source says so
    is_an_order = grammar.is_order(own.text) or any(map(grammar.is_an_order_after_so, rest))
    return not is_advice and is_an_order and _is_in_doubt(own, later, note)


def may_be_disputed(claim: Sentence, sentences: Sequence[Sentence], note: Note) -> bool:
    """Whether a title or a lead may state the mistake, or what its note goes on to deny."""
    later = [
        e for e in sentences[sentences.index(claim) + 1 :] if e.setting.role is not Role.METADATA
    ]
    if grammar.opens_with_a_verb(claim.text) and not is_negated(claim.text):
        return is_taken_back(claim, sentences, note) or any(
            each.setting.role is Role.FIX or "instead" in grammar.words(each.text) for each in later
        )
    sequel = next((each.text for each in later[:1] if not grammar.gives_rule(each.text)), "")
    said = grammar.words(sequel)
    is_curt = sequel[:1].isalpha() and sequel.count(" ") < _LONGEST_VERDICT
    return is_curt or is_exception(sequel) or bool(_DENIAL.match(" ".join(said)))


def _verdicts_on(own: Sentence, note: Note) -> list[str]:
    """Its note's "Status" or the like. In a row, a status to its left is about another cell."""
    if not note.table_header:
        return _VERDICT_FIELD.findall(note.text)
    fields = map(plain, fields_in(note.table_header, note.text))
    onward = dropwhile(lambda field: not field.startswith(own.setting.label), fields)
    return _VERDICT_FIELD.findall("\n".join(e for e in onward if e.lower().startswith("status")))


def _has_a_refused_title(sentences: Sequence[Sentence], note: Note) -> bool:
    """Whether its order only puts a question, as it does over "Decision: Deferred until May"."""
    title = sentences[0]
    if title.place is not Place.TITLE or is_negated(title.text) or not grammar.is_order(title.text):
        return False
    for field in _DECISION_FIELD.findall(note.text)[:1]:
        answer = next(iter(clauses(plain(field).partition(". ")[0])), "").rstrip(".")
        if ban := BAN.match(answer):
            verb = grammar.words(answer[ban.end() :])[:1]
            return verb == grammar.words(title.text)[:1] or grammar.refers_back(answer)
        return _is_a_verdict_against(answer) or bool(_NOT_NOW.match(answer))
    return False


def _is_titled_by_its_mistake(sentences: Sequence[Sentence]) -> bool:
    """Whether its order is followed by "Problem: this leaked the key", or the like."""
    title, *later = sentences
    faults = (each.text for each in later[:1] if each.setting.role in (*_AGAINST, Role.PROBLEM))
    is_blamed = title.place is Place.TITLE and any(map(grammar.refers_back, faults))
    return is_blamed and grammar.opens_with_a_verb(title.text) and not is_negated(title.text)


def _is_in_doubt(own: Sentence, later: list[Sentence], note: Note) -> bool:
    """Whether the note may disown a plain order, which no label vouches for."""
    role = own.setting.role
    is_in_an_unknown_column = own.place is Place.CELL and not role and bool(note.table_header)
    return (
        role in (Role.PROBLEM, Role.REASON)
        or is_in_an_unknown_column
        or any(map(mixes_in_pitfalls, [note.title] if note.title else note.headings))
        or any(map(_objects, _what_follows(own, later)))
        or any(map(_may_disown, _captions(own, note)))
    )


def _what_follows(own: Sentence, later: list[Sentence]) -> Iterator[str]:
    """What follows an order: past its arrow, the next sentence, and the end of its list."""
    yield from _OUTCOME.findall(own.text)
    is_listed = own.place in (Place.ITEM, Place.STEP)
    closing = [each for each in later if is_listed and each.place is not own.place]
    for each in (*later[:1], *closing[:1]):
        role, label = each.setting.role, each.setting.label
        if role not in _SUPPORT and (role is not Role.WRONG or each.block == own.block):
            yield from (each.text.strip("()"), label if each.field > own.field else "")


def _captions(own: Sentence, note: Note) -> Iterator[str]:
    title = "" if own.place is Place.TITLE else note.title
    return map(plain, filter(None, (*note.headings[1:][-1:], title, own.setting.lead_in)))


def _objects(sequel: str) -> bool:
    said = " ".join(grammar.words(sequel))
    if grammar.is_order(sequel):
        return bool(_OBJECTION.match(said))
    is_a_story = any(map(grammar.is_story, clauses(sequel)[:2])) and not APPROVES.search(said)
    return is_a_story or bool(_OBJECTION.search(said)) or _is_a_verdict_against(sequel)


def _may_disown(caption: str) -> bool:
    """Whether a caption is more than a topic, as "Ideas we decided against" is."""
    is_understood = role_of(caption) or grammar.gives_rule(caption) or APPROVES.search(caption)
    return not is_understood and bool(_MORE_THAN_A_TOPIC.search(caption))


def _is_a_verdict_against(remark: str) -> bool:
    """Whether the remark is like "No", "Declined" or "Does not work"."""
    words = grammar.words(remark)
    is_marked = words == ("no",) or warning_in(remark) in _AGAINST
    return is_marked and len(words) <= _LONGEST_VERDICT
