"""Light stemmers for English and Russian. A stem need not be a word."""

import re

# Longest first. Each leaves at least `_SHORTEST_ROOT` letters, so "action" does not become "act".
_DERIVATIONS = (
    ("ification", "ify"), ("ization", ""), ("isation", ""), ("ability", ""), ("ation", ""),
    ("ition", ""), ("ility", "l"), ("ically", "ic"), ("ator", ""), ("ment", ""), ("ness", ""),
    ("ency", "ent"), ("ence", "ent"), ("able", ""), ("tion", "t"), ("sion", "s"), ("ity", ""),
    ("ize", ""), ("ise", ""), ("ate", ""), ("ery", ""), ("ure", ""), ("er", ""), ("ly", ""),
    ("al", ""),
)  # fmt: skip
_DERIVED_ENDINGS = tuple(ending for ending, _ in _DERIVATIONS)
_SHORTEST_ROOT = 4
_NOT_PLURALS = frozenset({"https", "news", "canvas", "series", "windows", "rails"})
_VOWELS = frozenset("aeiouy")
_RUSSIAN_ENDING = re.compile(
    r"(?<=\w{3})(?:[аяие]ть|[аяие]?(?:ют|ет|ем|ит|ят|ут)|[аяие]л[аио]?|и?[ая](?:ми|м|х)|[ое](?:го|му)"
    r"|[ыи](?:ми|[ехйм])|[ое][йемвю]|[аяи]я|[уюи]ю|ии|[аяоеиыуюьйі])(?:ся|сь)?$"
)


def singular(word: str) -> str:
    """What a lower-case noun has in common with its plural."""
    if not word.isascii():
        return _RUSSIAN_ENDING.sub("", word.replace("ё", "е"))
    word = _without_s(word)
    # "caches" and "batches", "cookies" and "retries": only a dictionary knows whose "e" it is.
    if len(word) > 3 and word.endswith("ie"):
        return word[:-2] + "y"
    if len(word) > 3 and word.endswith(("se", "xe", "ze", "che", "she")):
        return _without_s(word[:-1])
    return word


def stem(word: str) -> str:
    """What a lower-case word has in common with its inflected and derived forms."""
    if not word.isascii():
        return singular(word)
    word = _without_tense(_without_s(word))
    if word.endswith(_DERIVED_ENDINGS):
        for ending, replacement in _DERIVATIONS:
            if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_ROOT:
                word = word.removesuffix(ending) + replacement
                break
    if len(word) > 3 and word[-1] == "e":
        word = word[:-1]
    if len(word) > 3 and word[-1] == word[-2]:
        return word[:-1]
    return word[:-1] + "i" if word.endswith("y") else word


def _without_s(word: str) -> str:
    is_plural = len(word) > 3 and word[-1] == "s" and word[-2] not in "su"
    return word[:-1] if is_plural and word not in _NOT_PLURALS else word


def _without_tense(word: str) -> str:
    if word.endswith("ing"):
        root = word[:-3]
    elif word.endswith("ed") and not word.endswith("eed"):
        root = word[:-2]
    else:
        return word
    if len(root) < 3 or _VOWELS.isdisjoint(root):
        return word
    return root + "e" if root.endswith(("at", "iz", "is", "ur", "bl", "enc")) else root
