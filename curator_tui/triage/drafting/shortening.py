"""Ways to make a sentence shorter that leave a whole phrase, saying nothing it did not say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from curator_tui.triage.drafting.cuts import awaits_verb, cuts
from curator_tui.triage.drafting.grammar import (
    is_order,
    is_past,
    is_statement,
    main_clause,
    opens_with_aside,
    verb_position,
    words,
)
from curator_tui.triage.drafting.polish import is_balanced
from curator_tui.triage.drafting.vocabulary import (
    AUXILIARIES,
    CONDITIONS,
    FUNCTION_WORDS,
    PRONOUNS,
    word_set,
)
from curator_tui.triage.prose import shield

_ASIDE = re.compile(
    r" \(X+\)(?!\w)|（X+）"
    r"| (?:—|--) [^—;]{1,120}? (?:—|--)(?= (?:is|are|must|and|but|as|then|\w+s|\w+ed) )"
    r"|, (?:e\.g\.|such as|like|especially|including) [^,;]{1,80},(?= )"
)

_LINE_NUMBERS = re.compile(r"(\.[a-z]{1,5}):\d{1,5}(?:-\d{1,5})?\b")


_CANNOT_END = FUNCTION_WORDS - PRONOUNS - word_set("first instead only here both apart out up down")


class Shortening(NamedTuple):
    text: str
    cost: float  # 0 for the sentence as it stands


def shortenings(sentence: str, limit: int) -> Iterator[Shortening]:
    """The sentence, and each whole beginning of it, with or without asides, that fits the limit."""
    sentence = without_line_numbers(sentence[:1000]).rstrip(".。 ")
    if len(sentence) <= limit:
        yield Shortening(sentence, 0)
    lean = without_asides(sentence)
    for text, base in {lean: 0.75, sentence: 0.0}.items():
        if base and len(text) <= limit:
            yield Shortening(text, base)
        for end, cost in cuts(text, limit):
            if is_whole(text[:end]):
                yield Shortening(text[:end], base + cost)


def without_line_numbers(text: str) -> str:
    """`calendar.py:58-74` as `calendar.py`: a doc outlives the numbering."""
    return _LINE_NUMBERS.sub(r"\1", text)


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
    if tokens[-1] in _CANNOT_END:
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
    if verb is None or is_order(clause) or is_past(tokens[0]) or awaits_verb(tokens[:verb]):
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
