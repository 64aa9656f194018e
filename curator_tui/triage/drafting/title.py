"""Chooses a title: the note's own if it fits, else the best whole phrase in its first sentences.

Costs are on the scale of `cuts`: 1 for a clean cut, about 5 for a phrase that has lost detail.
"""

import math
import re
from collections.abc import Iterator
from itertools import groupby

from curator_tui.model.docs import TITLE_LIMIT, utf16_length
from curator_tui.text.masking import MASK
from curator_tui.triage.drafting.grammar import (
    is_directive,
    is_english,
    is_statement,
    leans_back,
    opens_with_aside,
    share_covered,
    verb_stem,
    warns_against,
    words,
)
from curator_tui.triage.drafting.polish import as_phrase, is_balanced
from curator_tui.triage.drafting.reading import Reading
from curator_tui.triage.drafting.shortening import (
    Shortening,
    shortenings,
    subject_of,
    without_asides,
    without_line_numbers,
)
from curator_tui.triage.drafting.steps import steps_in
from curator_tui.triage.drafting.vocabulary import FUNCTION_WORDS, VERBS
from curator_tui.triage.mentions import paths_in, symbols_in
from curator_tui.triage.prose import clauses, shield

UNTITLED = "Untitled note"

_FOLDERS = re.compile(r"(?<![^ `(])(?:\w[\w.-]{0,40}/){2,12}(?=[\w-]{1,60}\.[a-z]{1,5}\b)")
_ARTICLE = re.compile(
    r"^(?:An?|The) (?=[\w`])|(?<= )(?:the|an?) (?!same|other|two|only|one|few|lot)"
)
_SETTING = re.compile(r"(?:For (?:an? |the )?|(?:When|Before|After) (?=\w+ing ))([^,]{15,120}), ")
_CUT_SHORT = ("…", "...", " the", " a", " an", " and", " or", " but", " because")
_SENTENCES_TRIED = 4
_TOO_POOR = 12  # the cost at which a phrase tells less than the bare names in the note
_ROOM = TITLE_LIMIT + 30  # backticks, folders and articles can still go


def title_for(reading: Reading) -> str:
    claims = reading.claims_first()
    if _fits(reading.heading) and (_size(reading.heading) > 1 or not claims):
        return reading.heading
    if claims[:1] == reading.labelled("problem")[:1]:  # name the rule, not the mistake
        for rule in map(as_phrase, reading.labelled("rule")[:1]):
            if _fits(rule) and is_directive(rule) and not leans_back(rule) and _size(rule) > 3:
                return rule
    opening = as_phrase(without_line_numbers(claims[0])) if claims else ""
    is_enough = len(claims) == 1 or (is_statement(opening) and not leans_back(opening))
    if _fits(opening) and is_enough:
        return opening
    best = Shortening("", math.inf)
    for sentence, delay in _sources(reading):
        if delay < best.cost:
            options = _options(sentence, delay, opening)
            best = min([best, *options], key=lambda option: option.cost)
    return best.text if best.cost < _TOO_POOR else _topic(reading) or best.text or UNTITLED


def _sources(reading: Reading) -> Iterator[tuple[str, float]]:
    """The sentences to take a title from, each with the cost of passing over the first."""
    texts = reading.claims_first()[:_SENTENCES_TRIED]
    if _size(reading.heading) > 3:  # unfit as it stands, but a part of it may do
        texts.insert(0, reading.heading)
    if texts and texts[0].endswith(":") and warns_against(texts[0]):
        texts = texts[:1]
    stated = [text for text in (reading.recorded_summary, *reading.labelled("rule")[:1]) if text]
    for position, sentence in enumerate(dict.fromkeys([*texts, *stated])):
        if position == 0:
            yield sentence, 0
        elif sentence in stated:
            yield sentence, 2
        else:
            yield sentence, (3 if is_directive(sentence) else 8) + position / 2


def _options(sentence: str, delay: float, opening: str) -> Iterator[Shortening]:
    """The titles in a sentence. One that shares no words with the opening has lost its subject."""
    inner = _inner_phrases(sentence) if delay == 0 else ()
    for text, cost in (*_beginnings(sentence), *inner):
        phrase = _without_ticks_if_long(as_phrase(text))
        if _fits(phrase):
            is_adrift = bool(opening) and share_covered(text, by=opening[:160]) < 0.25
            yield Shortening(phrase, delay + cost + _weakness(phrase) + 3 * is_adrift)


def _beginnings(sentence: str) -> Iterator[Shortening]:
    """The whole beginnings of a sentence, with those that fit only when written as a headline."""
    for text, cost in shortenings(sentence, _ROOM):
        cost += len(text) > TITLE_LIMIT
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
    if opens_with_aside(first) or (warns_against(first) and sentence.startswith(f"{first}:")):
        later = []  # alone, they would lose their condition or their negation
    is_explanation = has_topic or sentence.startswith(f"{first}:")
    for index, clause in enumerate(later[:3]):
        clause = clause.removeprefix("so ")
        is_rule = is_directive(clause)
        if is_rule or (index == 0 and is_explanation and is_statement(clause)):
            delay = 2.5 if has_topic else 3.5 if is_rule else 6
            yield from (Shortening(text, cost + delay) for text, cost in _beginnings(clause))
    if _size(subject := subject_of(first)) > 1:
        yield Shortening(subject, 4.5 if _size(subject) > 4 else 6)
    if setting := _SETTING.match(shield(first)):
        yield Shortening(without_asides(first[slice(*setting.span(1))]), 7)
    elif first.startswith("When ") and (comma := shield(first).find(", ")) > 0:
        yield Shortening(without_asides(first[:comma]), 9)


def _weakness(phrase: str) -> float:
    """How much less the phrase tells than a full, self-contained statement would."""
    size = _size(phrase)
    weakness = (TITLE_LIMIT - len(phrase)) / 100 + {1: 8, 2: 3, 3: 1.5}.get(size, 0)
    if leans_back(phrase) or phrase.endswith(" instead") or _is_only_a_reason(phrase):
        weakness += 10
    if not is_statement(phrase) and (size < 4 or is_english(phrase)):
        weakness += 2
    return weakness


def _is_only_a_reason(phrase: str) -> bool:
    return phrase.startswith(("Because ", "Since ")) and ", " not in phrase


def _size(phrase: str) -> int:
    """The number of words, reckoning two characters a word in scripts that have no spaces."""
    dense = 0 if phrase.isascii() else sum("\u3040" <= letter <= "\u9fff" for letter in phrase)
    return len(words(phrase)) + dense // 2


def _without_ticks_if_long(phrase: str) -> str:
    is_markup = "<" in phrase or "*" in phrase  # which only the backticks keep from being rendered
    return (
        phrase.replace("`", "").strip() if len(phrase) > TITLE_LIMIT and not is_markup else phrase
    )


def _fits(phrase: str) -> bool:
    return (
        utf16_length(phrase) <= TITLE_LIMIT
        and any(map(str.isalnum, phrase))
        and MASK not in phrase
        and not phrase.endswith(_CUT_SHORT)
        and is_balanced(phrase)
    )


def _topic(reading: Reading) -> str:
    """When no phrase fits, name what the note is about rather than misquote it."""
    texts = [reading.heading, *(piece.text for piece in reading.sentences[:1])]
    text = " ".join(texts).replace(MASK, ",")
    files = [path.rpartition("/")[2] for path in paths_in(text) if "*" not in path]
    code = list(dict.fromkeys(span for span in re.findall(r"`[^`]+`", text) if len(span) < 36))
    names = code or [*symbols_in(text), *files] or _noun_phrases(text)[:1]
    titles = (f"Note on {' and '.join(names[:count])}" for count in (2, 1) if names)
    return next(filter(_fits, titles), "")


def _noun_phrases(text: str) -> list[str]:
    """The runs of words between verbs, function words and punctuation, single words last."""
    tokens = re.findall(r"\w[\w'-]*|[^\w\s]", text[:400])
    runs = [list(run) for is_noun, run in groupby(tokens, key=_may_be_noun) if is_noun]
    return [" ".join(run) for run in sorted(runs, key=lambda run: len(run) < 2) if len(run) < 7]


def _may_be_noun(token: str) -> bool:
    word = token.lower()
    return word[0].isalnum() and word not in FUNCTION_WORDS and verb_stem(word) not in VERBS
