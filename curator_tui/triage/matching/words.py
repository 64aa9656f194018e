"""From text to the terms that matching compares."""

import re

_WORD = re.compile(r"[^\W_]+")
_FILLER = re.compile(r"an?|the|of|to|in|on|is|are|and|or|for|with|that|it|as|be|by|at")


def term_of(word: str) -> str:
    word = word.casefold()
    return re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word)


def terms(text: str) -> frozenset[str]:
    words = _WORD.findall(text[:4000].casefold())
    return frozenset(term_of(word) for word in words if not _FILLER.fullmatch(word))


def similarity(first: str, second: str) -> float:
    ours, theirs = terms(first), terms(second)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)
