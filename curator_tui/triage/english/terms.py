"""From text to terms: the stemmed content words that matching compares."""

import re
import unicodedata
from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import chain, pairwise

from curator_tui.triage.english import lexicon
from curator_tui.triage.english.prose import READ_LIMIT
from curator_tui.triage.english.stemming import stem

# Scripts that are written without spaces: Thai, kana and Han.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"

_LONGEST_WORD = 64
_FILLER = lexicon.words("filler")
_IRREGULAR = {form: word for word, *forms in lexicon.rows("irregular") for form in forms}
_PUNCTUATION_TO_SPACE = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else 32 for byte in range(256)
)
_IDENTIFIER_PART = re.compile(r"[A-Z]{2,}s?(?![a-z])\d*|[A-Z]?[a-z]+\d*|[A-Z]\d*|\d+")
_UNSPACED_RUN = f"([{UNSPACED}]+)"  # slow to compile, and seldom needed


def terms(text: str) -> frozenset[str]:
    """The terms of a text. An identifier gives its parts as well as itself."""
    return frozenset(chain.from_iterable(map(_terms_of, _chunks(text))))


def terms_in_order(text: str) -> list[str]:
    return list(chain.from_iterable(map(_terms_of, _chunks(text))))


@lru_cache(maxsize=1 << 14)
def term_of(word: str) -> str:
    """The form in which `terms` would hold a word."""
    word = normalised(word[:_LONGEST_WORD]).casefold()
    return _stem(word if word.isalnum() else "".join(filter(str.isalnum, word))) or word


def overlap(first: frozenset[Hashable], second: frozenset[Hashable]) -> float:
    """The share of two texts' terms that they have in common, from 0 to 1."""
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def normalised(text: str) -> str:
    """As much of a text as matching reads, in one Unicode form."""
    return unicodedata.normalize("NFKC", text[:READ_LIMIT])


def _chunks(text: str) -> list[str]:
    # Several times faster than a pattern, which tells on a store of 100,000 words.
    spaced = normalised(text).encode(errors="replace").translate(_PUNCTUATION_TO_SPACE)
    return spaced.decode().split()


@cache
def _stem(word: str) -> str:
    return stem(_IRREGULAR.get(word, word)) if word.isalpha() else word


@cache  # grows only with the vocabulary, and a bounded cache is slower to read
def _terms_of(chunk: str) -> tuple[str, ...]:
    """The terms of what stands between two spaces or ASCII punctuation marks."""
    if chunk.isascii():
        return _word_terms(chunk)
    found: list[str] = []
    for word in re.findall(r"\w+", chunk):
        pieces = [word] if max(word) < UNSPACED[0] else re.split(_UNSPACED_RUN, word)
        for spaced in filter(None, pieces[::2]):
            found += _word_terms(spaced)
        for unspaced in pieces[1::2]:
            found += map("".join, pairwise(unspaced))
    return tuple(found)


def _word_terms(word: str) -> tuple[str, ...]:
    word = word[:_LONGEST_WORD]
    folded = word.casefold()
    if folded in _FILLER or (len(word) == 1 and not word.isdigit()):
        return ()
    if "_" not in word and word[1:] == folded[1:]:
        return (_stem(folded),)
    parts = _IDENTIFIER_PART.findall(word) if word.isascii() else word.split("_")
    if len(parts) == 1:
        return _word_terms(parts[0].casefold())
    whole = _word_terms(folded.replace("_", ""))
    return (*whole, *(term for part in parts for term in _word_terms(part.casefold())))
