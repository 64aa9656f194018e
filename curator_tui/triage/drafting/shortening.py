"""Ways to make a sentence shorter that leave a whole phrase, saying nothing it did not say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from curator_tui.triage.drafting.grammar import (
    ALL_VERBS,
    is_directive,
    is_english,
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
    r" \(X+\)(?!\w)|（X+）"
    r"| — [^—;]{1,120} —(?= (?:is|are|must|and|but|as|then|\w+s|\w+ed) )"
    r"|, (?:e\.g\.|such as|like|especially|including) [^,;]{1,80},(?= )"
)

_LINE_NUMBERS = re.compile(r"(\.[a-z]{1,5}):\d{1,5}(?:-\d{1,5})?\b")
_CLAUSE_END = re.compile(
    r"; |: | ?— ?| (?:–|--?) |[；：]|,? (?=because |so that )|, (?=so |since )"
)
_JOINT = re.compile(r",? |[，、]")

# What it costs to stop before a word: the more the reader loses, the higher.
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
_LOOSE_PREPOSITIONS = word_set("in at on for with across through inside within during under")
_JOINING_WORDS = _LOOSE_PREPOSITIONS | word_set(
    "and but so since even to by via using instead rather such when after until while"
)
_PROVISOS = word_set("unless except provided")
_NEEDS_MORE = word_set("both either neither between whether so too more less same")


class Shortening(NamedTuple):
    text: str
    cost: float  # 0 for the sentence as it stands


def shortenings(sentence: str, limit: int) -> Iterator[Shortening]:
    """The sentence, and each whole beginning of it, with or without asides, that fits the limit."""
    sentence = _LINE_NUMBERS.sub(r"\1", sentence[:1000]).rstrip(".。 ")
    if len(sentence) <= limit:
        yield Shortening(sentence, 0)
    lean = without_asides(sentence)
    for text, base in {lean: 0.75, sentence: 0.0}.items():
        if base and len(text) <= limit:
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
    main = main_clause(sentence)
    clause = without_asides(main)
    spans = list(re.finditer(r"\S+", shield(clause)))
    tokens = [span[0].lower().strip(",") for span in spans]
    verb = verb_position(tokens)
    if verb is None or is_order(clause) or _awaits_verb(tokens[:verb]):
        return ""
    while verb and (tokens[verb - 1] in FUNCTION_WORDS or tokens[verb - 1].endswith("ly")):
        verb -= 1
    if not verb:
        return ""
    setting = sentence.removesuffix(main).rstrip(
        ", "
    )  # "On Windows, paths are": "paths on Windows"
    return (
        f"{clause[: spans[verb - 1].end()].rstrip(',')} {setting[:1].lower()}{setting[1:]}".strip()
    )


def _stops(text: str, limit: int) -> Iterator[tuple[int, float]]:
    """Each place within the limit where the text may stop, and the cost of stopping there."""
    shielded = shield(text)
    spans = [*(end.span() for end in _CLAUSE_END.finditer(shielded)), (len(text), len(text))]
    start = 0
    for index, (end, resumes) in enumerate(spans):
        if start > limit:
            return
        following = [text[after:] for _, after in spans[index : index + 2]]
        if not any(map(_restricts, following)):
            for joint in _JOINT.finditer(shielded, start, min(end, limit + 2)):
                head, tail = text[start : joint.start()], text[joint.end() : end]
                cost = _cost_of_stopping(head, tail, has_comma=joint[0] != " ")
                if cost is not None and joint.start() <= limit:
                    yield joint.start(), cost
            announces = shielded[end : end + 1] == ":" and _ends_in_verb(text[:end])
            if end <= limit and resumes > end and not announces:
                yield end, 1
        start = resumes


def _restricts(rest: str) -> bool:
    """Whether the words that follow set a condition on those before: "but only if…"."""
    opening = words(rest[:40])[:3]
    if opening[:1] in (["if"], ["when"]):
        return ", " not in rest  # with a comma, it has a main clause of its own
    is_proviso = "only" in opening[:2] and (
        opening[0] == "but" or len(CONDITIONS & set(opening)) > 1
    )
    return is_proviso or "long" in opening[1:2] or not _PROVISOS.isdisjoint(opening[:2])


def _cost_of_stopping(head: str, tail: str, has_comma: bool) -> float | None:
    """The cost of dropping the tail of a clause; None if the head would mislead or dangle."""
    first, _, rest = tail.partition(" ")
    if not has_comma and first not in _JOINING_WORDS:
        return None
    before = words(head)
    if has_comma and not is_english(head + " " + tail):
        return 6 if len(head) > 24 else None
    if len(before) < 3 or _awaits_verb(before) or (has_comma and _restricts(tail)):
        return None
    if is_statement(head) and (cost := _cost_of_new_thought(head, tail, has_comma)):
        return cost
    if not _is_history(before) and _sets_condition(tail):
        return None
    return _cost_of_detail(head, first, rest)


def _sets_condition(text: str) -> bool:
    clause = text.partition(", ")[0]
    return "as long as" in clause or not CONDITIONS.isdisjoint(words(clause))


def _is_history(tokens: list[str]) -> bool:
    """Whether it tells what happened once, so that a "when" only dates it."""
    verb = verb_position(tokens)
    return verb is not None and (tokens[verb] in ("was", "were") or is_past(tokens[verb]))


def _awaits_verb(tokens: list[str]) -> bool:
    """Whether a subordinate clause has begun near the end and has no verb yet."""
    for index in range(len(tokens) - 1, 0, -1):
        if tokens[index] in SUBORDINATORS or tokens[index] in ("ensure", "sure"):
            clause = tokens[index:]
            is_gerund = len(clause) > 2 and clause[1].endswith("ing")
            return not is_gerund and verb_position(clause) is None
    return False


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


def _starts_clause(text: str) -> bool:
    tokens = words(text)[:5] or [""]
    is_predicate = verb_stem(tokens[0]) in VERBS or tokens[0] in AUXILIARIES or is_past(tokens[0])
    if is_predicate and not tokens[0].endswith("ing"):
        return True
    return is_order(text) or verb_position(tokens) is not None


def _cost_of_detail(head: str, first: str, rest: str) -> float | None:
    """For a tail that only says how, where or instead of what."""
    before = words(head)
    if _ends_in_verb(head) or not _NEEDS_MORE.isdisjoint(before[-4:]):
        return None
    if f"{first} {rest}".startswith(("instead of", "rather than", "such as")):
        return 2
    if is_negated(head) or "only" in before:
        return None  # "Never log tokens | in production" would forbid more than the note does
    if not {"and", "or"}.isdisjoint(before[-3:]):
        return None  # "keeps X in memory and Y | on disk"
    if first in ("via", "using") or (first == "by" and rest.partition(" ")[0].endswith("ing")):
        return 3
    if first in ("when", "after", "until", "while"):
        return 3
    if first == "with" and any(verb_stem(word) in ("replace", "wrap", "pair") for word in before):
        return None
    return 5 if first in _LOOSE_PREPOSITIONS and len(head) > 40 else None


def _ends_in_verb(head: str) -> bool:
    *_, before, last = ["", "", *words(head)]
    if before in DETERMINERS:
        return False
    is_verb_form = last in VERBS or verb_stem(last) in VERBS or is_past(last)
    return is_verb_form or (last in ALL_VERBS and before in AUXILIARIES | {"to", "not", "never"})
