"""Which tombstone's keyword a text proposes."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from curator_tui.model.docs import Doc
from curator_tui.model.notes import Note
from curator_tui.triage.english.stemming import singular
from curator_tui.triage.english.terms import UNSPACED, normalised
from curator_tui.triage.matching.refusals import turns_down, without_background

# Each character of an unspaced script is a word. So is a mark that ends a clause, so that no
# keyword matches across it.
_WORD = re.compile(rf"[^\W{UNSPACED}]+(?:\+\+|#)?|\w|[.,;!?](?!\S)")
_INNER_HYPHEN = re.compile(r"[-‐‑](?<=\w.)(?=\w)")
_LONGEST_KEYWORD = 200
_MOST_MENTIONS = 50

_Phrase = tuple[str, ...]
_singular = lru_cache(maxsize=1 << 15)(singular)


class Mention(NamedTuple):
    tombstone: Doc
    keyword: str
    is_proposal: bool


class Tombstones:
    """The live tombstones among some docs, by keyword."""

    def __init__(self, docs: Iterable[Doc]) -> None:
        self._owners: dict[_Phrase, dict[str, tuple[Doc, str]]] = {}
        self._openings: set[_Phrase] = set()
        for doc in docs:
            self.add(doc)

    def add(self, doc: Doc) -> None:
        if not (doc.is_tombstone and doc.is_live):
            return
        for keyword in doc.keywords:
            for phrase in _phrases(keyword):
                self._owners.setdefault(phrase, {}).setdefault(doc.id, (doc, keyword))
                self._openings.update(_openings(phrase))

    def remove(self, doc: Doc) -> None:
        for keyword in doc.keywords:
            for phrase in _phrases(keyword):
                self._owners.get(phrase, {}).pop(doc.id, None)

    def hit(self, text: str | Note) -> tuple[Doc, str] | None:
        """The first tombstone and keyword that the text proposes, not merely names."""
        if isinstance(text, Note):
            return self.hit(text.full_text) and self.hit(without_background(text))
        proposals = (mention for mention in self.mentions(text) if mention.is_proposal)
        return next(((doc, keyword) for doc, keyword, _ in proposals), None)

    def mentions(self, text: str) -> Iterator[Mention]:
        for phrase, is_proposal in _occurrences(text, self._openings, self._owners):
            for doc, keyword in self._owners[phrase].values():
                yield Mention(doc, keyword, is_proposal)


def _occurrences(
    text: str, openings: set[_Phrase], phrases: Container[_Phrase]
) -> Iterator[tuple[_Phrase, bool]]:
    """Each of the phrases that the text holds, and whether it is proposed there."""
    for spelling in _spellings(text) if openings else ():
        places: list[re.Match[str]] = []
        for start, phrase in islice(_find(_words(spelling), openings, phrases), _MOST_MENTIONS):
            places = places or list(_WORD.finditer(spelling))
            span = places[start].start(), places[start + len(phrase) - 1].end()
            yield phrase, not turns_down(spelling, *span)


def _find(
    words: _Phrase, openings: set[_Phrase], phrases: Container[_Phrase]
) -> Iterator[tuple[int, _Phrase]]:
    for start in [start for start, first in enumerate(zip(words)) if first in openings]:
        for end in range(start + 1, len(words) + 1):
            if (phrase := words[start:end]) not in openings:
                break
            if phrase in phrases:
                yield start, phrase


def _phrases(keyword: str) -> list[_Phrase]:
    spellings = _spellings(keyword[:_LONGEST_KEYWORD].strip(" .,;!?"))
    phrases = [words for words in map(_words, spellings) if words]
    # "web socket" is also written "websocket".
    return [*phrases, *(_words("".join(spelling.split())) for spelling in spellings if phrases)]


def _openings(phrase: _Phrase) -> Iterator[_Phrase]:
    return (phrase[:length] for length in range(1, len(phrase) + 1))


def _spellings(text: str) -> list[str]:
    """The text as it is, and without inner hyphens: "micro-services", "microservices"."""
    text = normalised(text).casefold()
    joined = _INNER_HYPHEN.sub("", text)
    return [text] if joined == text else [text, joined]


@lru_cache(maxsize=1024)  # a note is read when it is sorted, and again when it is matched
def _words(text: str) -> _Phrase:
    return tuple(map(_singular, _WORD.findall(text)))
