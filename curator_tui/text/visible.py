"""Showing text so that nothing in it is hidden and nothing in it drives the terminal."""

import re
import unicodedata

_TAGS = "\U000e0020-\U000e007e"
_INVISIBLE = (
    "\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    "\u200b-\u200f\u2028-\u202e\u2060-\u206f\u2800\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0"
    "\ufff0-\ufffb\ufffe\uffff\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff"
)
_HIDDEN = re.compile(f"(?P<tags>[{_TAGS}]+)|[{_INVISIBLE}]")
# One selector after a symbol only picks its emoji form, and terminals disagree on its width.
_EMOJI_FORM = re.compile("(?<=[\xa9\xae\u203c-\u3299\U0001f000-\U0001faff])\ufe0f")
_BREAK = re.compile(r"(?<! ) *+[^\S ]\s*+")
_WORD = re.compile(r"(?>`[^`]{0,400}+`|\S)++")

MARK = re.compile("[␀-␟␡]|‹(?:U\\+[0-9A-F]+|hidden: [ -~]*)›")


def visible(text: str) -> str:
    """Replace control and invisible characters by marks that `MARK` matches."""
    return _HIDDEN.sub(_mark, _EMOJI_FORM.sub("", text))


def hides_something(text: str) -> bool:
    """Whether a reader of rendered Markdown would miss part of this text."""
    return "<!--" in text or bool(_HIDDEN.search(_EMOJI_FORM.sub("", text)))


def without_hidden(text: str) -> str:
    return _HIDDEN.sub("", text)


def one_line(text: str) -> str:
    """The text as a single line, so that it cannot start a line of the file it goes into."""
    return single_spaced(without_hidden(single_spaced(text)))


def single_spaced(text: str) -> str:
    """The text with one space between words. Runs of spaces within code stay."""
    if "`" not in text or "  " not in text:
        return " ".join(text.split())
    return " ".join(_WORD.findall(_BREAK.sub(" ", text)))


def shortened(text: str, width: int) -> str:
    """The text on one line, cut to the width with an ellipsis."""
    line = one_line(text[: width * 8])
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def folded(text: str) -> str:
    """The text for a search in which case and compatibility forms do not count."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else noun + 's'}"


def _mark(found: re.Match[str]) -> str:
    if found["tags"]:
        return f"‹hidden: {''.join(chr(ord(tag) - 0xE0000) for tag in found['tags'])}›"
    code = ord(found[0])
    if code < 0x20:
        return chr(0x2400 + code)
    return "␡" if code == 0x7F else f"‹U+{code:04X}›"


def spellings_of(word: str) -> list[str]:
    """What a word of a search stands for: "blind-retry" also finds "blind retry"."""
    return [word, word.replace("-", " ")] if "-" in word.strip("-") else [word]
