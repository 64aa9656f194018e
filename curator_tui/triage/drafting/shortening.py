"""Ways to make a sentence shorter that leave a whole phrase, saying nothing it did not say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from curator_tui.triage.drafting.grammar import (
    ALL_VERBS,
    is_negated,
    is_order,
    is_past,
    is_statement,
    main_clause,
    opens_with_aside,
    verb_position,
    verb_stem,
    words,
)
from curator_tui.triage.drafting.polish import is_balanced
from curator_tui.triage.drafting.vocabulary import (
    AUXILIARIES,
    CONDITIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    PRONOUNS,
    SUBORDINATORS,
    VERBS,
    word_set,
)
from curator_tui.triage.prose import shield

_ASIDE = re.compile(
    r" \(X+\)(?!\w)|（X+）| — [^—;]{1,120} —(?= (?:is|are|must|and|but|\w+s) )|, (?:e\.g\.|such as|like|especially|including) [^,;]{1,80},(?= )"
)
_CLAUSE_END = re.compile(
    r"; |: | ?— ?| (?:–|--?) |[；：]|,? (?=because |so that )|, (?=so |since )"
)
_JOINT = re.compile(r"(,? )(?=([A-Za-z.]+|[→+=]|->) (\S+))|, |[，、]")

# What it costs to stop before a word: the more the reader loses, the higher.
_AFTER_COMMA = {
    "which": 1, "as": 1, "otherwise": 1, "e.g.": 1, "i.e.": 1, "especially": 1, "including": 1,
    "even": 2, "not": 2, "never": 2, "rather": 2, "instead": 2, "like": 1, "such": 1, "with": 2,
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
_LOOSE_PREPOSITIONS = word_set("in at on for with across through inside within during under")
_NEEDS_MORE = word_set("both either neither between whether so too more less same")


class Shortening(NamedTuple):
    text: str
    cost: float  # 0 for the sentence as it stands


def shortenings(sentence: str, limit: int) -> Iterator[Shortening]:
    """The sentence, and each whole beginning of it, with or without asides, that fits the limit."""
    sentence = sentence[:1000].rstrip(".。 ") if len(sentence) <= 1000 else sentence[:1000] + " …"
    lean = without_asides(sentence)
    for text, base in ((sentence, 0.0), (lean, 0.75)) if lean != sentence else ((sentence, 0.0),):
        if len(text) <= limit:
            yield Shortening(text, base)
        for end, cost in _stops(text, limit):
            if is_whole(text[:end]):
                yield Shortening(text[:end], base + cost)


def without_asides(sentence: str) -> str:
    """Without what stands in brackets or between dashes, unless that sets a condition."""
    for aside in reversed(list(_ASIDE.finditer(shield(sentence)))):
        inner = sentence[aside.start() : aside.end()].strip(" (),—")
        if CONDITIONS.isdisjoint(words(inner)[:2]):
            sentence = sentence[: aside.start()] + sentence[aside.end() :]
    return sentence


def is_whole(phrase: str) -> bool:
    """Whether nothing in the phrase is left waiting for words that were cut."""
    tokens = words(phrase)
    if not tokens or not is_balanced(phrase):
        return False
    if tokens[-1] in FUNCTION_WORDS - PRONOUNS - {"first", "instead", "only", "here", "both"}:
        return False
    if opens_with_aside(phrase):
        return is_statement(main_clause(phrase)) or (", " not in phrase and _has_two_verbs(tokens))
    return True


def _has_two_verbs(tokens: list[str]) -> bool:
    """As "When it times out we cannot tell" has: the opening clause ends without a comma."""
    first = verb_position(tokens)
    return (
        first is not None
        and not AUXILIARIES.isdisjoint(tokens[first + 2 :])
        and "and" not in tokens
    )


def subject_of(sentence: str) -> str:
    """What the sentence is about: its words before the verb. It makes a true, if plain, title."""
    clause = without_asides(main_clause(sentence))
    spans = list(re.finditer(r"\S+", shield(clause)))
    tokens = [span[0].lower().strip("`,") for span in spans]
    verb = verb_position(tokens)
    if verb is None or is_order(clause):
        return ""
    while verb and (tokens[verb - 1] in FUNCTION_WORDS or tokens[verb - 1].endswith("ly")):
        verb -= 1
    return clause[: spans[verb - 1].end()].rstrip(",") if verb else ""


def _stops(text: str, limit: int) -> Iterator[tuple[int, float]]:
    """Each place within the limit where the text may stop, and the cost of stopping there."""
    shielded = shield(text)
    ends = list(_CLAUSE_END.finditer(shielded))
    start = 0
    for end, resumes in [*((end.start(), end.end()) for end in ends), (len(text), len(text))]:
        if start > limit:
            return
        for joint in _JOINT.finditer(shielded, start, end):
            if joint.start() > limit:
                break
            head, tail = text[start : joint.start()], text[joint.end() : end]
            cost = _cost_of_stopping(head, tail, has_comma=joint[0] != " ")
            if cost is not None:
                yield joint.start(), cost
        if end <= limit and resumes > end and not _restricts(text[resumes:]):
            yield end, 1.5 if shielded[end] == ":" else 1
        start = resumes


def _restricts(rest: str) -> bool:
    opening = words(rest[:40])[:2]
    return not {"only", "unless", "except", "provided"}.isdisjoint(opening)


def _cost_of_stopping(head: str, tail: str, has_comma: bool) -> float | None:
    """The cost of dropping the tail of a clause; None if the head would mislead or dangle."""
    first, _, rest = tail.partition(" ")
    if not has_comma and first not in _JOINING_WORDS:
        return None
    before = words(head)
    if len(before) < 3 or _restricts(tail) or _awaits_verb(before):
        return None
    cost = _cost_of_new_thought(head, first, rest, has_comma)
    if cost is not None:
        return cost
    if not CONDITIONS.isdisjoint(words(tail.partition(", ")[0])) or not is_statement(head):
        return None
    return _cost_of_detail(head, before, first, rest)


_JOINING_WORDS = _LOOSE_PREPOSITIONS | word_set(
    "and but so since which to by via using instead rather like such that"
)


def _awaits_verb(tokens: list[str]) -> bool:
    """Whether a subordinate clause has begun near the end and has no verb yet."""
    for index in range(len(tokens) - 1, 0, -1):
        if tokens[index] in SUBORDINATORS or tokens[index] in ("ensure", "sure"):
            clause = tokens[index:]
            is_gerund = len(clause) > 2 and clause[1].endswith("ing")
            return not is_gerund and verb_position(clause) is None
    return False


def _cost_of_new_thought(head: str, first: str, rest: str, has_comma: bool) -> float | None:
    """For a tail that is a remark of its own, whose conditions do not bind the head."""
    if not is_statement(head):
        return None
    if first in ("so", "since") and is_statement(rest):
        return 1
    if has_comma and (first in _AFTER_COMMA or (first.endswith("ing") and verb_stem(first))):
        return _AFTER_COMMA.get(first, 1.5)
    if first == "to" and rest.partition(" ")[0] in _PURPOSES:
        return (
            None if not _LEADS_TO_VERB.isdisjoint(words(head)[-1:]) or _ends_in_verb(head) else 1.5
        )
    if first in ("and", "but", "then") and not _ends_in_verb(head):
        next_word = rest.partition(" ")[0].lower()
        is_predicate = (
            verb_stem(next_word) in VERBS or next_word in AUXILIARIES or is_past(next_word)
        )
        if is_predicate or is_order(rest) or (has_comma and is_statement(rest)):
            return (2 if has_comma else 3) + (2.5 if first == "but" else 0)
    return None


def _cost_of_detail(head: str, before: list[str], first: str, rest: str) -> float | None:
    """For a tail that only says how, where or instead of what."""
    if _ends_in_verb(head) or not _NEEDS_MORE.isdisjoint(before[-4:]):
        return None
    if f"{first} {rest}".startswith(("instead of", "rather than", "such as")):
        return 2
    if is_negated(head) or "only" in before:
        return None  # "Never log tokens | in production" would forbid more than the note does
    if first in ("via", "using") or (first == "by" and rest.partition(" ")[0].endswith("ing")):
        return 3
    if first == "with" and not {"replace", "replacing", "replaced"}.isdisjoint(before):
        return None
    if first in _LOOSE_PREPOSITIONS and len(head) > 40:
        return 5
    return None


def _ends_in_verb(head: str) -> bool:
    *_, before, last = ["", "", *words(head)]
    if before in DETERMINERS:
        return False
    is_verb_form = last in VERBS or verb_stem(last) in VERBS or is_past(last)
    return is_verb_form or (last in ALL_VERBS and before in AUXILIARIES | {"to", "not", "never"})
