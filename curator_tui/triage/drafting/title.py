"""Chooses a title: the note's own if it fits, else the best whole phrase in its first sentences."""

import re
from collections.abc import Iterator

from curator_tui.model.docs import TITLE_LIMIT, utf16_length
from curator_tui.triage.drafting.grammar import (
    is_directive,
    is_english,
    is_order,
    is_statement,
    leans_back,
    share_covered,
    words,
)
from curator_tui.triage.drafting.polish import as_phrase, is_balanced
from curator_tui.triage.drafting.reading import Reading
from curator_tui.triage.drafting.shortening import Shortening, shortenings, subject_of
from curator_tui.triage.drafting.vocabulary import FUNCTION_WORDS
from curator_tui.triage.mentions import MASKED, paths_in, symbols_in
from curator_tui.triage.prose import clauses

UNTITLED = "Untitled note"

_SENTENCES_TRIED = 4
_BACKGROUND = ("reason", "evidence", "context", "alternative", "consequence", "revisit")


def title_for(reading: Reading, summary_hint: str = "") -> str:
    if _fits(reading.heading) and (_size(reading.heading) > 1 or not reading.sentences):
        return reading.heading
    options = [
        (cost + _weakness(phrase), phrase)
        for text, cost in _options(reading, summary_hint)
        if _fits(phrase := _without_ticks_if_long(as_phrase(text)))
    ]
    return min(options, key=lambda option: option[0])[1] if options else _topic(reading)


def _options(reading: Reading, summary_hint: str) -> Iterator[Shortening]:
    pieces = sorted(reading.sentences, key=lambda piece: piece.role in _BACKGROUND)
    tried = [(piece.text, piece.role == "rule") for piece in pieces[:_SENTENCES_TRIED]]
    tried += [(text, True) for text in reading.labelled("rule")[:1]]
    tried += [(summary_hint, True)] if summary_hint else []
    for position, (sentence, is_rule) in enumerate(tried):
        delay = 0 if position == 0 else 2 if is_rule else 3 + position / 2
        if position and not is_rule and not is_directive(sentence):
            delay += 3
        for text, cost in shortenings(sentence, TITLE_LIMIT + 6):  # backticks can still go
            yield Shortening(text, cost + delay)
        yield from _inner_phrases(sentence, delay)


def _inner_phrases(sentence: str, delay: float) -> Iterator[Shortening]:
    """Phrases from inside the sentence: a later clause that stands alone, or the bare subject."""
    first, *later = clauses(sentence[:1000]) or [""]
    has_topic = not is_statement(first) and first.lower() != "avoid"
    for index, clause in enumerate(later[:3]):
        clause = clause.removeprefix("so ")
        if is_order(clause) or (has_topic and index == 0 and is_statement(clause)):
            for text, cost in shortenings(clause, TITLE_LIMIT + 6):
                yield Shortening(text, cost + delay + (1.5 if has_topic else 3.5))
    if _size(subject := subject_of(first)) > 1:
        yield Shortening(subject, delay + 4.5)


def _weakness(phrase: str) -> float:
    """How much less the phrase tells than a full, self-contained statement would."""
    size = _size(phrase)
    weakness = (TITLE_LIMIT - len(phrase)) / 100 + {1: 8, 2: 3, 3: 1.5}.get(size, 0)
    if leans_back(phrase):
        weakness += 6
    if not is_statement(phrase) and (size < 4 or is_english(phrase)):
        weakness += 2
    return weakness


def _size(phrase: str) -> int:
    """The number of words, reckoning two characters a word in scripts that have no spaces."""
    return len(words(phrase)) + sum("\u3040" <= letter <= "\u9fff" for letter in phrase) // 2


def _without_ticks_if_long(phrase: str) -> str:
    return phrase.replace("`", "") if len(phrase) > TITLE_LIMIT else phrase


def _fits(phrase: str) -> bool:
    return (
        utf16_length(phrase) <= TITLE_LIMIT
        and any(map(str.isalnum, phrase))
        and MASKED not in phrase
        and not phrase.endswith(("…", "..."))
        and is_balanced(phrase)
    )


def _topic(reading: Reading) -> str:
    """When no phrase fits, name what the note is about rather than misquote it."""
    text = " ".join([reading.heading, *(piece.text for piece in reading.pieces)])[:2000]
    text = text.replace(MASKED, ",")
    names = [*symbols_in(text), *paths_in(text)][:2] or _noun_phrases(text)[:1]
    for count in (2, 1):
        if names and _fits(title := f"Note on {' and '.join(names[:count])}"):
            return title
    return UNTITLED


def _noun_phrases(text: str) -> list[str]:
    runs: list[list[str]] = [[]]
    for token in re.findall(r"\w[\w'-]*|[^\w\s]", text[:400]):
        if token[0].isalnum() and token.lower() not in FUNCTION_WORDS:
            runs[-1].append(token)
        else:
            runs.append([])
    return [" ".join(run[:4]) for run in sorted(runs, key=lambda run: len(run) < 2) if run]
