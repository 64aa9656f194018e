"""Sorts a note's own sentences under the headings of a doc type."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from curator_tui.model.docs import DocType, Draft
from curator_tui.text.labels import Role
from curator_tui.triage.english.grammar import asserts, gives_rule, has_order, is_story
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.rules import Rule
from curator_tui.triage.rules.captions import warning_over
from curator_tui.triage.rules.limits import is_only_a_limit
from curator_tui.triage.rules.sentences import Place, Sentence
from curator_tui.triage.rules.shortening import as_sentence, capitalised
from curator_tui.triage.rules.stating import is_a_name

_MUST = re.compile(r"(?i)\b(?:must|should)\b")
_RESOLVED = re.compile(r"Resolved: 20\d\d-\S++")  # as `.learnings/` stamps its entries
_SAME_PLACE = {Role.FIX: Role.RULE, Role.BAN: Role.RULE, Role.MISTAKE: Role.PROBLEM}
# The heading for each role, as a position among the type's sections; any other goes to the last.
_PLACES: dict[DocType, tuple[Mapping[Role, int], int]] = {
    DocType.DECISION: (
        {Role.CONTEXT: 0, Role.PROBLEM: 0, Role.RULE: 1, Role.CONSEQUENCE: 3, Role.REVISIT: 3}
        | {Role.ALTERNATIVE: 4, Role.WRONG: 4},
        2,
    ),
    DocType.LESSON: ({Role.CONTEXT: 0, Role.PROBLEM: 0, Role.RULE: 1}, 2),
    DocType.CONCEPT: ({Role.SUMMARY: 0}, 1),
    DocType.FLOW: ({Role.RULE: 1}, 0),
    DocType.REJECTED: ({Role.SUMMARY: 0, Role.CONTEXT: 0, Role.REVISIT: 2}, 1),
}


def sections_for(rule: Rule, doc_type: DocType) -> dict[str, str]:
    places, otherwise = _PLACES[doc_type]
    placed = [
        (places.get(role, otherwise), sentence) for sentence, role in roles_in(rule, doc_type)
    ]
    if _follows_a_fix(rule):  # the lasting rule goes before the one repair
        placed.sort(key=lambda each: each[1].field != rule.sentence.field)
    written = {
        heading: as_markdown([sentence for place, sentence in placed if place == number])
        for number, heading in enumerate(doc_type.sections)
    }
    steps = rule.sentence.text.rpartition(": ")[2].rstrip(".").split(" → ")
    if doc_type is DocType.FLOW and len(steps) > 2:
        listed = (f"{number}. {capitalised(step)}" for number, step in enumerate(steps, 1))
        written["Process Steps"] = written["Process Steps"] or "\n".join(listed)
    return {heading: text for heading, text in written.items() if text}


def sections_as(draft: Draft, doc_type: DocType) -> dict[str, str]:
    """The draft's sections, each under the heading that another type has for such text."""
    role_at = {place: role for role, place in reversed([*_PLACES[draft.doc_type][0].items()])}
    places, otherwise = _PLACES[doc_type]
    stated = places.get(Role.RULE, 0)
    moved: dict[str, list[str]] = {}
    for number, heading in enumerate(draft.doc_type.sections):
        role = role_at.get(number, Role.REASON)
        place = stated if role in (Role.RULE, Role.SUMMARY) else places.get(role, otherwise)
        if text := draft.sections.get(heading):
            moved.setdefault(doc_type.sections[place], []).append(text)
    return {heading: "\n\n".join(texts) for heading, texts in moved.items()}


def roles_in(rule: Rule, doc_type: DocType) -> list[tuple[Sentence, Role]]:
    """Each sentence's role: by its label, or else context before the rule and reason after it."""
    found: list[tuple[Sentence, Role]] = []
    is_past_rule, is_left_out, whole = False, False, _whole_sentence(rule)
    has_advice = any(each.setting.role in (Role.RULE, Role.FIX) for each in rule.sentences)
    lesson_advises = not has_advice and doc_type is not DocType.REJECTED
    for each in rule.sentences:
        role = each.setting.role and _SAME_PLACE.get(each.setting.role, each.setting.role)
        if lesson_advises and role is Role.LESSON and each.field == rule.sentence.field:
            role = Role.RULE
        is_the_rule = each in whole
        is_past_rule = is_past_rule or is_the_rule
        is_spare = _is_a_caption(each) or (is_left_out and bool(each.joint) and not is_the_rule)
        is_left_out = role is Role.METADATA or (is_spare and each not in rule.summary.used)
        if is_left_out:
            continue
        if is_the_rule and doc_type not in (DocType.DECISION, DocType.LESSON):
            role = (
                Role.RULE if doc_type is DocType.FLOW and each.place is Place.STEP else Role.SUMMARY
            )
        elif is_the_rule or (doc_type is DocType.FLOW and each.place is Place.STEP):
            role = Role.RULE
        elif found and (
            (each.place is Place.CODE and not _is_labelled_code(each, found[-1][0]))
            or each.joint
            or (each.setting.lead_in and not role)
            or each.follows_a_ban
        ):
            role = found[-1][1]
        elif not role and each.text.startswith(("Revisit ", "Reconsider ")):
            role = Role.REVISIT
        elif role is None or role in (Role.SUMMARY, Role.REMARK):
            is_in_the_story = bool(rule.sentence.setting.role) and not is_past_rule
            is_order = doc_type is not DocType.FLOW and _directs(each.text, is_in_the_story)
            role = Role.RULE if is_order else Role.REASON if is_past_rule else Role.CONTEXT
        found.append((each, role))
    return found


def _directs(text: str, is_in_the_story: bool) -> bool:
    """Whether it gives a rule. Before a labelled one, an "it never resolves" only tells."""
    only_tells = is_in_the_story and not (has_order(text) or _MUST.search(text))
    return gives_rule(text) and not (only_tells or is_a_name(text))


def _is_a_caption(sentence: Sentence) -> bool:
    """Whether it is a heading, or a stamp such as "2026-07-21, installer fix"."""
    text = sentence.text
    is_a_stamp = sentence.is_dated and sentence.is_bold and text.count(" ") < 4
    if is_a_stamp and not (asserts(text) or is_negated(text) or is_only_a_limit(text.rstrip("."))):
        return True
    is_a_heading = sentence.place in (Place.TITLE, Place.HEADING, Place.DESCRIPTION)
    return is_a_heading or bool(_RESOLVED.fullmatch(text))


def _is_labelled_code(code: Sentence, before: Sentence) -> bool:
    """Whether it has a label of its own, such as "Wrong" or "Fix". An example stays in place."""
    is_labelled = code.setting.role in (Role.RULE, Role.FIX, Role.WRONG)
    is_past_wrong_code = before.setting.role is Role.WRONG and not code.setting.warning
    return is_past_wrong_code or (is_labelled and code.field != before.field)


def _follows_a_fix(rule: Rule) -> bool:
    """Whether it has a label such as "Prevention" below a "Fix", and is no step of that."""
    own = rule.sentence
    earlier = (each.setting.role for each in rule.sentences if each.field < own.field)
    return own.setting.role is Role.RULE and own.place is not Place.STEP and Role.FIX in earlier


def _whole_sentence(rule: Rule) -> list[Sentence]:
    """The rule, after the start of its sentence or banned item; alone it could say more."""
    start = end = rule.sentences.index(rule.sentence)
    while start and (rule.sentences[start].joint or rule.sentences[start].follows_a_ban):
        start -= 1
    return rule.sentences[start : end + 1]


def as_markdown(sentences: Sequence[Sentence]) -> str:
    blocks = [list(group) for _, group in groupby(sentences, key=lambda each: each.block)]
    places = [block[0].place for block in blocks]
    text, steps, last = "", 0, None
    for block, place, previous in zip(blocks, places, [None, *places], strict=False):
        steps = steps + 1 if place is Place.STEP else steps if place is Place.CODE else 0
        marks = {Place.ITEM: "- ", Place.STEP: f"{steps}. "} if places.count(place) > 1 else {}
        text += "\n" if place in marks and place is previous else "\n\n"
        if place is Place.CODE and (caption := _caption(block[0], last)):
            text += "" if text.endswith(caption) else caption
        text += marks.get(place, "") + (_code(block[0]) if place is Place.CODE else _line(block))
        last = block[-1]
    return text.strip("\n")


def _caption(code: Sentence, before: Sentence | None) -> str:
    """The warning that the code stands right under, or the label that ends the one before."""
    own, warned = code.setting, before.setting.warning if before else ""
    if own.warning not in ("", warned) and (own.role is None or own.label == own.warning):
        return f"{own.warning.rstrip(':')}:\n\n"
    ends_a_warning = before and before.place is Place.CODE and warned and not own.warning
    return f"{own.label or 'Instead'}:\n\n" if ends_a_warning else ""


def _code(code: Sentence) -> str:
    """The block without its language, or Prettier would rewrite it, and so change the doc."""
    return re.sub(r"\A(\s*+(?:`{3,}+|~{3,}+)).+", r"\1text", code.text)


def _line(block: Sequence[Sentence]) -> str:
    """The sentences as one line, led by the warning of the heading that they stood under."""
    setting = block[0].setting
    # "Pitfalls" does not turn the story of one round.
    is_told = setting.role in (Role.PROBLEM, Role.REASON) and all(is_story(e.text) for e in block)
    warning = "" if is_told and warning_over(setting.warning) is Role.MISTAKE else setting.warning
    said = block[0].text if block[0].joint else _opening(block[0], None)
    for before, each in pairwise(block):
        stop = "." if said[-1].isalnum() or said[-1] == "`" else ""  # a line in bold has none
        said += each.joint + each.text if each.joint else f"{stop} {_opening(each, before)}"
    colon = ":" if any(map(str.isalpha, warning)) else ""
    line = f"{warning.rstrip(':')}{colon} {said}" if warning else said
    return capitalised(line) if line.endswith(":") else as_sentence(line)


def _opening(sentence: Sentence, before: Sentence | None) -> str:
    """The sentence with a capital or, where its first word may be code, after its label."""
    said, setting = capitalised(sentence.text), sentence.setting
    is_first = before.field != sentence.field if before else sentence.place is Place.PARAGRAPH
    is_bare = is_first and setting.role and not setting.warning and said[0].islower()
    return f"{setting.label}: {said}" if is_bare else said
