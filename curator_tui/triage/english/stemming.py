"""Stems, in English and Russian. A stem need not be a word."""

from threading import Lock

from Stemmer import Stemmer

_ENGLISH, _RUSSIAN = Stemmer("english", 0), Stemmer("russian", 0)
_ONE_AT_A_TIME = Lock()  # a Stemmer has state
_NOT_PLURALS = frozenset({"https", "news", "canvas", "series", "windows", "rails"})


def stem(word: str) -> str:
    """What a lower-case word has in common with its inflected and derived forms."""
    with _ONE_AT_A_TIME:
        found: str = (_ENGLISH if word.isascii() else _RUSSIAN).stemWord(word)
    return found


def singular(word: str) -> str:
    """What a noun has in common with its plural. A keyword must reach no further than that."""
    if not word.isascii():
        return stem(word)
    word = _without_s(word)
    # "caches" and "batches", "cookies" and "retries": only a dictionary knows whose "e" it is.
    if len(word) > 3 and word.endswith("ie"):
        return word[:-2] + "y"
    if len(word) > 3 and word.endswith(("se", "xe", "ze", "che", "she")):
        return _without_s(word[:-1])
    return word


def _without_s(word: str) -> str:
    is_plural = len(word) > 3 and word[-1] == "s" and word[-2] not in "su"
    return word[:-1] if is_plural and word not in _NOT_PLURALS else word
