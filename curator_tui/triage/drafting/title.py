"""Chooses a title: the note's own if it fits, else the best whole phrase in its first sentences."""

import re
from collections.abc import Iterator

from curator_tui.model.docs import TITLE_LIMIT, utf16_length
from curator_tui.triage.drafting.grammar import (
    is_directive,
    is_english,
    is_statement,
    leans_back,
    opens_with_aside,
    share_covered,
    verb_stem,
    words,
)
from curator_tui.triage.drafting.polish import as_phrase, is_balanced
from curator_tui.triage.drafting.reading import Reading
from curator_tui.triage.drafting.shortening import Shortening, shortenings, subject_of
from curator_tui.triage.drafting.steps import steps_in
from curator_tui.triage.drafting.vocabulary import FUNCTION_WORDS, VERBS
from curator_tui.triage.mentions import MASKED, paths_in, symbols_in
from curator_tui.triage.prose import clauses, shield

UNTITLED = "Untitled note"

_FOLDERS = re.compile(r"(?<![\w./*-])(?:\w[\w.-]{0,40}/){2,12}(?=[\w-]{1,60}\.[a-z]{1,5}\b)")
_ARTICLE = re.compile(
    r"^(?:An?|The) (?=[\w`])|(?<= )(?:the|an?) (?!same|other|two|only|one|few|lot)"
)
_SENTENCES_TRIED = 4
_TOO_POOR = 12  # the cost at which a phrase tells less than the bare names in the note
_ROOM = TITLE_LIMIT + 30  # backticks, folders and articles can still go
_BACKGROUND = ("reason", "evidence", "context", "alternative", "consequence", "revisit")


def title_for(reading: Reading, summary_hint: str = "") -> str:
    if _fits(reading.heading) and (_size(reading.heading) > 1 or not reading.sentences):
        return reading.heading
    opening = as_phrase(reading.sentences[0].text) if reading.sentences else ""
    if (
        _fits(opening)
        and not leans_back(opening)
        and (is_statement(opening) or len(reading.sentences) == 1)
    ):
        return opening
    options = [
        (cost + _weakness(phrase), phrase)
        for text, cost in _options(reading, summary_hint)
        if _fits(phrase := _without_ticks_if_long(as_phrase(text)))
    ]
    cost, phrase = min(options, key=lambda option: option[0], default=(_TOO_POOR, ""))
    return phrase if cost < _TOO_POOR else _topic(reading) or phrase or UNTITLED


def _options(reading: Reading, summary_hint: str) -> Iterator[Shortening]:
    """Phrases from the first sentences. A later one must give the rule and name its subject."""
    pieces = sorted(reading.sentences, key=lambda piece: piece.role in _BACKGROUND)
    texts = [piece.text for piece in pieces[:_SENTENCES_TRIED]]
    stated = [text for text in (summary_hint, *reading.labelled("rule")[:1]) if text]
    for position, sentence in enumerate(dict.fromkeys([*texts, *stated])):
        delay = 0.0
        if position:
            delay = 2 if sentence in stated else (3 if is_directive(sentence) else 8) + position / 2
        for text, cost in (*_beginnings(sentence), *_inner_phrases(sentence)):
            is_adrift = bool(texts) and share_covered(text, by=texts[0][:160]) < 0.25
            yield Shortening(text, cost + delay + 3 * (is_adrift and sentence not in stated))
        if (
            position == 0
            and len(as_phrase(sentence)) <= TITLE_LIMIT
            and is_statement(sentence)
            and _fits(sentence)
        ):
            return


def _beginnings(sentence: str) -> Iterator[Shortening]:
    """The whole beginnings of a sentence, with those that fit only when written as a headline."""
    for text, cost in shortenings(sentence, _ROOM):
        if len(text.replace("`", "")) > TITLE_LIMIT:
            text, cost = _FOLDERS.sub("", text), cost + 0.75
        articles = list(_ARTICLE.finditer(shield(text)))[:2]
        while articles and len(text.replace("`", "")) > TITLE_LIMIT:
            start, end = articles.pop().span()
            text, cost = text[:start] + text[end:], cost + 1.25
        yield Shortening(text, cost)


def _inner_phrases(sentence: str) -> Iterator[Shortening]:
    """Phrases from inside the sentence: a later clause that stands alone, or the bare subject."""
    lead, steps = steps_in(sentence)
    if lead and steps:
        yield Shortening(lead, -4)  # the name of a flow is the best title it can have
    first, *later = clauses(sentence[:1000]) or [""]
    has_topic = not is_statement(first)
    for index, clause in enumerate(later[:3]):
        clause = clause.removeprefix("so ")
        is_rule = is_directive(clause)
        if (is_rule or (index == 0 and is_statement(clause))) and not opens_with_aside(first):
            delay = 2.5 if has_topic else 3.5 if is_rule else 6
            yield from (Shortening(text, cost + delay) for text, cost in _beginnings(clause))
    if _size(subject := subject_of(first)) > 1:
        yield Shortening(subject, 4.5 if _size(subject) > 4 else 6)


def _weakness(phrase: str) -> float:
    """How much less the phrase tells than a full, self-contained statement would."""
    size = _size(phrase)
    weakness = (TITLE_LIMIT - len(phrase)) / 100 + {1: 8, 2: 3, 3: 1.5}.get(size, 0)
    if leans_back(phrase) or phrase.endswith(" instead"):
        weakness += 8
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
    texts = [reading.heading, *(piece.text for piece in reading.sentences[:2])]
    text = " ".join(texts).replace(MASKED, ",")
    files = [path.rpartition("/")[2] for path in paths_in(text) if "*" not in path]
    names = [*symbols_in(text), *files] or _noun_phrases(text)
    titles = (f"Note on {' and '.join(names[:count])}" for count in (2, 1) if names)
    return next(filter(_fits, titles), "")


def _noun_phrases(text: str) -> list[str]:
    runs: list[list[str]] = [[]]
    for token in re.findall(r"\w[\w'-]*|[^\w\s]", text[:400]):
        if (
            token[0].isalnum()
            and token.lower() not in FUNCTION_WORDS
            and verb_stem(token.lower()) not in VERBS
        ):
            runs[-1].append(token)
        else:
            runs.append([])
    return [" ".join(run[:4]) for run in sorted(runs, key=lambda run: len(run) < 2) if run]
