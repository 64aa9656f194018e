"""Where a sentence may be cut, and what each cut costs the reader: 1 is little, 5 is much."""

import re
from collections.abc import Iterator

from curator_tui.triage.drafting.grammar import (
    ALL_VERBS,
    is_directive,
    is_english,
    is_negated,
    is_order,
    is_past,
    is_statement,
    opens_with_aside,
    verb_position,
    verb_stem,
    words,
)
from curator_tui.triage.drafting.vocabulary import (
    AUXILIARIES,
    CONDITIONS,
    DETERMINERS,
    SUBORDINATORS,
    VERBS,
    word_set,
)
from curator_tui.triage.prose import shield

# The cost of stopping at a comma, by the word that follows it.
_AFTER_COMMA = {
    "which": 1, "as": 1, "otherwise": 1, "e.g.": 1, "i.e.": 1, "especially": 1, "including": 1,
    "even": 2, "not": 3, "never": 3, "rather": 2, "instead": 2, "like": 1, "such": 1, "with": 2,
}  # fmt: skip
_LEADS_TO_VERB = word_set(
    """need needs needed have has had want wants try tries tried fail fails failed able unable how
    used safe best better easy hard possible necessary enough sure required expected allowed
    remember forget forgot prefer refuse refuses tend tends seem seems appear appears"""
)
_PURPOSES = word_set(
    "avoid prevent ensure keep reduce eliminate preserve improve allow make stop catch guarantee "
    "minimize maintain confirm verify speed save protect"
)
_LOOSE_PREPOSITIONS = word_set("in at on for across through inside within during under")
_TIMES = word_set("when before after until while")
_JOINING_WORDS = word_set("and but so since even to by via using instead rather such")
_PARTICIPLES = word_set("set read run split cut done given taken written shown known seen")
_PROVISOS = word_set("unless except provided")
_NEEDS_MORE = word_set("both either neither between whether so too more less same")
_CLAUSE_END = re.compile(
    r"; |: | ?— ?| (?:–|--?) |[；：]|,? (?=because |so that )|, (?=so |since )"
)
_JOINT = re.compile(
    rf", |[，、]| (?=(?:{'|'.join(sorted(_JOINING_WORDS | _LOOSE_PREPOSITIONS | _TIMES))}) )"
)


def cuts(text: str, limit: int) -> Iterator[tuple[int, float]]:
    """Each place within the limit where the text may stop, and the cost of stopping there."""
    shielded = shield(text)
    spans = [*(end.span() for end in _CLAUSE_END.finditer(shielded)), (len(text), len(text))]
    start = 0
    for index, (end, resumes) in enumerate(spans):
        if start > limit:
            return
        following = [text[after:] for _, after in spans[index : index + 2]]
        if not any(map(_restricts, following)):
            for joint in _JOINT.finditer(shielded, start, end):
                if joint.start() > limit:
                    break
                head, tail = text[start : joint.start()], text[joint.end() : end]
                cost = _cost_of_stopping(head, tail, has_comma=joint[0] != " ")
                if cost is not None:
                    yield joint.start(), cost
            announces = shielded[end : end + 1] == ":" and _ends_in_verb(text[:end])
            if end <= limit and resumes > end and not announces:
                yield end, 1
        start = resumes


def _cost_of_stopping(head: str, tail: str, has_comma: bool) -> float | None:
    """The cost of dropping the tail of a clause; None if the head would mislead or dangle."""
    first, _, rest = tail.partition(" ")
    before = words(head)
    if has_comma and not is_english(head + " " + tail):
        return 6 if len(head) > 24 else None
    if len(before) < 3 or awaits_verb(before) or (has_comma and _restricts(tail)):
        return None
    if is_statement(head) and (cost := _cost_of_new_thought(head, tail, has_comma)):
        return cost
    keeps_its_scope = first == "before" and opens_with_aside(head) and is_order(head)
    if _sets_condition(tail) and not (_is_history(before) or keeps_its_scope):
        return None
    return _cost_of_detail(head, first, rest)


def _cost_of_new_thought(head: str, tail: str, has_comma: bool) -> float | None:
    """For a tail that is a remark of its own, whose conditions do not bind the head."""
    first, _, rest = tail.partition(" ")
    if first in ("so", "since", "even") and is_statement(rest):
        return 1
    if has_comma and (first in _AFTER_COMMA or (first.endswith("ing") and verb_stem(first))):
        return _AFTER_COMMA.get(first, 1.5)
    if _ends_in_verb(head):
        return None
    if first == "to" and rest.partition(" ")[0] in _PURPOSES:
        return 1.5 if _LEADS_TO_VERB.isdisjoint(words(head)[-2:]) else None
    if first in ("and", "but", "then") and _starts_clause(rest):
        if not has_comma and _sets_condition(rest):
            return None  # it may govern both halves
        if first == "but" and (is_negated(rest) or is_directive(rest)):
            return None  # the point of the sentence is yet to come
        return (2 if has_comma else 3) + (2.5 if first == "but" else 0)
    is_spliced = has_comma and first in DETERMINERS and is_statement(head.rpartition(", ")[2])
    return 2.5 if is_spliced and _starts_clause(tail) else None


def _cost_of_detail(head: str, first: str, rest: str) -> float | None:
    """For a tail that only says how, where or instead of what."""
    before = words(head)
    if _ends_in_verb(head) or not _NEEDS_MORE.isdisjoint(before[-4:]):
        return None
    if f"{first} {rest}".startswith(("instead of", "rather than", "such as")):
        return 2
    if is_negated(head) or "only" in before:
        return None  # "Never log tokens | in production" would forbid more than the note does
    if "but" in words(rest):
        return None  # "is slow | at start but worth it"
    if not {"and", "or"}.isdisjoint(before[-3:]):
        return None  # "keeps X in memory and Y | on disk"
    if first in ("via", "using") or (first == "by" and rest.partition(" ")[0].endswith("ing")):
        return 3
    if first in _TIMES:
        return 3
    return 5 if first in _LOOSE_PREPOSITIONS and len(head) > 40 else None


def _restricts(rest: str) -> bool:
    """Whether the words that follow set a condition on those before: "but only if…"."""
    opening = words(rest[:40])[:3]
    if opening[:1] in (["if"], ["when"]):
        return ", " not in rest  # with a comma, it has a main clause of its own
    is_proviso = "only" in opening[:2] and (
        opening[0] == "but" or len(CONDITIONS & set(opening)) > 1
    )
    return is_proviso or "long" in opening[1:2] or not _PROVISOS.isdisjoint(opening[:2])


def _sets_condition(text: str) -> bool:
    clause = text.partition(", ")[0]
    return "as long as" in clause or not CONDITIONS.isdisjoint(words(clause))


def _is_history(tokens: list[str]) -> bool:
    """Whether it tells what happened once, so that a "when" only dates it."""
    verb = verb_position(tokens)
    return verb is not None and (tokens[verb] in ("was", "were") or is_past(tokens[verb]))


def _starts_clause(text: str) -> bool:
    tokens = words(text)[:5] or [""]
    is_predicate = verb_stem(tokens[0]) in VERBS or tokens[0] in AUXILIARIES or is_past(tokens[0])
    if is_predicate and len(tokens) > 1 and not tokens[0].endswith("ing"):
        return True
    return is_order(text) or verb_position(tokens) is not None


def _ends_in_verb(head: str) -> bool:
    *_, before, last = ["", "", *words(head)]
    if before in DETERMINERS:
        return False
    is_verb_form = verb_stem(last) in VERBS or is_past(last) or last in _PARTICIPLES
    return is_verb_form or (last in ALL_VERBS and before in AUXILIARIES | {"to", "not", "never"})


def awaits_verb(tokens: list[str]) -> bool:
    """Whether a subordinate clause has begun near the end and has no verb yet."""
    for index in range(len(tokens) - 1, 0, -1):
        if tokens[index] in SUBORDINATORS or tokens[index] in ("ensure", "sure"):
            clause = tokens[index:]
            is_gerund = len(clause) > 2 and clause[1].endswith("ing")
            return not is_gerund and verb_position(clause) is None
    return False
