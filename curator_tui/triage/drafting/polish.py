"""Small repairs at the two ends of a phrase: prefixes, capitals and final punctuation."""

import re
from itertools import dropwhile

from curator_tui.triage.drafting.grammar import is_everyday, is_past, warns_against
from curator_tui.triage.drafting.vocabulary import FUNCTION_WORDS
from curator_tui.triage.prose import shield, shield_code, split_label

_DATE = r"\d{4}-\d\d(?:-\d\d)?(?:[ T]\d\d:\d\d(?::\d\d)?Z?)?"
_PREFIXES = (
    r"\$\(date [^()]{1,20}\)|YYYY-MM-DD",  # a date that was never filled in
    r"(?:\w+ ){0,2}\(DATE[^()]{0,30}\)(?=:)|[(\[]DATE[^()\[\]]{0,60}[)\]]",
    r"DATE(?: \([^()]{1,30}\))?(?= ?[-–—:|]|$| [A-Z\[])",
    r"\[[\w~-]{1,24}(?:[:=] ?[\w-]{1,16})?\](?= )|\[[A-Z]{2,5}-\d[\w-]{0,20}\]",  # [hits: 1]
    r"(?:(?:DEC|OB|LRN|ERR|L)-?|Lesson |Rule |Phase |Session |#)\d{1,4}(?=:| [-–—] )",
    r"[a-z]{2,8}-\d{6}[\da-f-]*(?: >)?|\d{1,3}[.)](?= )",  # a generated id, a list number
    r"(?:[A-Z][a-z]+ )?(?i:learning|lesson|gotcha|note|important|decision|technique)(?= [-–—] )",
    r"\[![A-Z]{3,9}\](?: >)?|Key \w+ learned(?=: )",
    r"(?=[:—–] )",
)
_PREFIX = re.compile(rf"(?:{'|'.join(_PREFIXES).replace('DATE', _DATE)}) *(?:[-–—:|] +)?")
_DATE_SUFFIX = re.compile(
    rf" (?:[(\[](?:\w+ )?{_DATE}[^()]{{0,24}}[)\]]|[-–—] {_DATE})(?=: |[.:]?$)"
)
_ORDINARY_ENDINGS = ("ing", "ly", "tion", "ful", "ous", "ive", "able", "ment", "ity", "ness")
_PAIRED = re.compile(r'[`"()\[\]{}“”（）「」]')
_COMPOUND_ENDINGS = ("ed", "ing", "-level", "-side", "-only", "-time")
_LOOSE_ENDS = " ,;:—–-→，、；：…"


def without_prefix(text: str) -> str:
    """The text without the dates, ids, emoji and labels that stand before its words."""
    for _ in range(6):
        text = _without_emoji(text)
        prefix = _PREFIX.match(text)
        shorter = text[prefix.end() :] if prefix else split_label(text)[1]
        if shorter == text:
            break
        text = shorter
    if text[:1] == "[" and text[-1:] == "]" and "]" not in text[:-1]:
        return text[1:-1].strip() if text[1:7] != "masked" else text
    return text


def _without_emoji(text: str) -> str:
    """Without an emoji bullet, and the one-word badge that may come with it: "⚡ Speed: "."""
    rest = "".join(dropwhile(_is_pictograph, text)) if _is_pictograph(text[:1]) else text
    if rest == text:
        return text
    badge, colon, after = rest.lstrip().partition(": ")
    is_badge = colon and badge.isalpha() and not (split_label(rest)[0] or warns_against(badge))
    return after if is_badge and badge.lower() not in FUNCTION_WORDS else rest.lstrip()


def _is_pictograph(character: str) -> bool:
    is_symbol = "\u2190" <= character <= "\u2bff" or "\U0001f000" <= character <= "\U0001faff"
    return is_symbol or character in ("\ufe0f", "\u200d")


def without_date_stamps(text: str) -> str:
    """Without a "(2026-03-14)" that closes a label or the text."""
    return _DATE_SUFFIX.sub("", text)


def trimmed(text: str) -> str:
    """Without a final full stop or a trailing date."""
    return without_date_stamps(text).rstrip(_LOOSE_ENDS + ".。")


def as_phrase(text: str) -> str:
    return capitalised(trimmed(text))


def as_sentence(text: str) -> str:
    text = capitalised(text.rstrip(_LOOSE_ENDS))
    if not text or text.rstrip('"”').endswith((".", "!", "?", "。", "！", "？")):
        return text
    return text + ("。" if "\u3040" <= text[-1] <= "\u9fff" else ".")


def capitalised(text: str) -> str:
    """With a capital, unless the first word may be a name from code, such as `npm` or `fetch()`."""
    first = text.partition(" ")[0].rstrip(",:")
    if not (first.islower() and first.replace("-", "").replace("'", "").isalpha()):
        return text
    if "-" in first:  # as many packages are named
        is_word = first.startswith(("re-", "pre-", "non-", "per-")) or first.endswith(
            _COMPOUND_ENDINGS
        )
    else:
        is_word = not first.isascii() or _is_ordinary(first) or _is_long(first)
    return text[0].upper() + text[1:] if is_word else text


def uncapitalised(text: str) -> str | None:
    """The text as it would read in mid-sentence, or None if its first word may be a name."""
    first = text.partition(" ")[0].rstrip(",")
    if not first[:1].isupper() or any(letter.isupper() for letter in first[1:]):
        return text
    return text[0].lower() + text[1:] if _is_ordinary(first.lower()) else None


def _is_ordinary(word: str) -> bool:
    is_known = word in FUNCTION_WORDS or is_everyday(word) or is_past(word)
    return is_known or word.endswith(_ORDINARY_ENDINGS)


def _is_long(word: str) -> bool:
    """Commands and packages tend to have short names, and seldom plural ones."""
    return word.isalpha() and (len(word) > 8 or (len(word) > 4 and word.endswith("s")))


def is_balanced(text: str) -> bool:
    """Whether every bracket, quote and backtick in the text is closed."""
    if _PAIRED.search(text) is None:
        return True
    outside = shield(text)

    return (
        shield_code(text).count("`") % 2 == 0
        and outside.count('"') % 2 == 0
        and all(
            outside.count(opener) == outside.count(closer)
            for opener, closer in zip("([{“（「", ")]}”）」", strict=True)
        )
    )
