"""A line of prose: its plain form, and where its sentences, clauses and asides end.

Every function looks at the first `READ_LIMIT` characters only, so its cost is bounded.
"""

import re
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import pairwise

from curator_tui.text.visible import single_spaced

READ_LIMIT = 8000
# With its spaces. Before a flag or a dot, two hyphens are a command's: `git checkout -- .`
DASH = r" (?:[—–]|-|--(?! (?:-|\.(?!\S)))) "

_CODE = re.compile(r"``[^\n]{1,400}?``|`[^`]{1,400}`")
_QUOTED = re.compile(
    r'"[^"]{1,300}"|“[^“”]{1,300}”|«(?<!\S.)[^«»]{1,300}»|„[^„"“”]{1,300}["“”]'
    r"|\'(?<!\w.)[^\'\n]{1,80}\'(?!\w)"
)
_BRACKET = re.compile(r"[()\[\]{}（）「」]")
_OPENING_MARK = re.compile(r"[\"“«„'(\[{（「]")
_OPENERS = dict(zip(")]}）」", "([{（「", strict=True))
LINE_MARK = re.compile(r"[ \t]*+(?>> ?)*+(?:(?:#{1,6}|[-*+•–]|\d{1,3}[.)])\s+(?:\[[ xX]\] )?)?")
_CELL_BREAK = re.compile(r"(?<=\S)<br ?/?>(?=\S)")
_EMPHASIS = re.compile(  # but no glob, `**kwargs` or `2**n`
    r"\*\*(?!(?<=[a-z\d]..)[a-z\d]|(?<=\d ..) |(?<= ..) \d|(?<=[ (]..)[a-z_]++[,)][^*]*+$)"
    r"(?:(?<![/*]..)(?![/*]|kw|args)|(?<=/..)(?=[:,]))"
)
_ITALIC = re.compile(  # or a phrase or a label in `__bold__`, but no `__init__`
    r"(?<![^\s(])([*_]|__(?=[^_]+ |[A-Z][a-z]++(?::__|__:)))"
    r"(?=[^\W_])([^*_\n]{1,200})(?<=\S)\1(?![^\s.,;:!?)])"
)
_LINK = re.compile(r"\[(?<!\w.)([^\[\]\n]{1,200})\]\([^()\s]{1,400}\)")
_SENTENCE_END = re.compile(  # but no operator, such as `??`
    r"[.!?।؟۔。！？](?:(?<=[。！？])[。！？*]*\s*|(?<![.\s].)(?<!\s[?!].)[\"”)*_]{0,3}\s+)"
)
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|cf|approx|incl|esp|resp|z\.b|bzw|ex|ej)$", re.I)
_MAY_END_A_SENTENCE = re.compile(r"etc$|\b[а-я]$|/$")  # "и т. д.", "cp src/. dest"
_SPACED_ABBREVIATION = re.compile(r"\b(?:z\. B|d\. h|u\. a|p\. e[jx])\.|\b(?:am|zum|dem) \d\d?\. ")
# Every branch opens with a fixed character, which lets a search skip all the others.
_CLAUSE_END = re.compile(
    r"; |: |；|：|— ?| (?:— ?|– |--? |(?=because |so that ))"
    r"|, (?=(?:because|so|but|which|since|otherwise) )"
)


@lru_cache(maxsize=2048)  # callers ask about the same few sentences many times
def shield(text: str) -> str:
    """The text with the inside of code spans, quotes and brackets turned to X, at equal length.

    A position found in the result is one at which the text can be cut without splitting any.
    """
    text = shield_code(text)
    if not _OPENING_MARK.search(text):
        return text
    text = _QUOTED.sub(_blank, text)
    opened: list[re.Match[str]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] not in _OPENERS:
            opened.append(bracket)
        elif opened and opened[-1][0] == _OPENERS[bracket[0]]:
            start, end = opened.pop().end(), bracket.start()
            text = text[:start] + "X" * (end - start) + text[end:]
    return text


def shield_code(text: str) -> str:
    """The text with the inside of code spans turned to X, and every position kept."""
    text = text[:READ_LIMIT]
    return _CODE.sub(_blank, text) if "`" in text else text


def _blank(match: re.Match[str]) -> str:
    return match[0][0] + "X" * (len(match[0]) - 2) + match[0][-1]


def plain(text: str) -> str:
    """One line without list, heading, emphasis or link marks. Code spans keep their backticks."""
    first, *wrapped = text[:READ_LIMIT].split("\n")
    rest = (line.lstrip("> \t") for line in wrapped)
    text = reduce(_unwrapped, rest, LINE_MARK.sub("", first, count=1))
    if "**" in text:
        text = _without_marks(text, _EMPHASIS)
    if "*" in text or "_" in text:
        text = _without_marks(text, _ITALIC, kept_group=2)
    if "](" in text:
        text = _without_marks(text, _LINK, kept_group=1)
    if "<br" in text:
        text = _without_marks(text, _CELL_BREAK, gap=" ")
    return single_spaced(text)


def _unwrapped(line: str, following: str) -> str:
    """Two lines as one. Chinese and Japanese are wrapped where there is no space."""
    is_unspaced = all("\u3001" <= each <= "\u9fff" for each in (line[-1:], following[:1]))
    return line + following if is_unspaced else f"{line} {following}"


def _without_marks(text: str, pattern: re.Pattern[str], kept_group: int = 0, gap: str = "") -> str:
    for match in reversed(list(pattern.finditer(shield_code(text)))):
        kept = text[slice(*match.span(kept_group))] if kept_group else gap
        text = text[: match.start()] + kept + text[match.end() :]
    return text


def sentence_ends(paragraph: str) -> Iterator[int]:
    """Where each sentence but the last ends, with the space that follows it."""
    for end in _SENTENCE_END.finditer(shield(paragraph)):
        before = paragraph[max(0, end.start() - 8) : end.start()]
        is_capital = paragraph[end.end() : end.end() + 1].isupper()
        runs_on = _MAY_END_A_SENTENCE.search(before) and not is_capital
        is_a_glob = end[0].startswith(".*") and "*." in before.rpartition(" ")[2]  # *.test.*
        is_spaced = _SPACED_ABBREVIATION.search(paragraph, max(0, end.start() - 6), end.end() + 4)
        if not (runs_on or is_spaced or is_a_glob or _ABBREVIATION.search(before)):
            yield end.end()


def sentence_spans(paragraph: str) -> list[tuple[int, int]]:
    return list(pairwise([0, *sentence_ends(paragraph), len(paragraph)]))


def clauses(sentence: str) -> list[str]:
    """A sentence split at semicolons, colons and dashes, and before "because", "so" and "but"."""
    sentence = sentence[:READ_LIMIT]
    found, start = [], 0
    for end in _CLAUSE_END.finditer(shield(sentence)):
        found.append(sentence[start : end.start()])
        start = end.end()
    return [clause.strip() for clause in (*found, sentence[start:]) if clause.strip()]
