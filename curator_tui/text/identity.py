"""A text's identity: its words, whatever their case, spacing, punctuation or Unicode form."""

import hashlib
import re
import unicodedata

# Signs count as words: "x < 5" and "x > 5" are different notes, and so are "-1" and "1".
WORD = re.compile(
    r"[^\W_]+|(?<=[\w)] )(?:[<>]=?|[=!]=)(?= )|(?<![-=])[<>]=?(?=[0-9])|(?<= )-(?=[0-9])"
)


def normal_words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def fingerprint(*parts: str) -> str:
    """A stable hash of the words of all parts. Journals store it, so it must never change."""
    text = "\n".join(parts)
    words = " ".join(normal_words(text)) or text.strip()
    return hashlib.sha256(words.encode("utf-8", "replace")).hexdigest()[:16]
