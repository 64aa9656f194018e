"""A text's identity: its words and symbols, whatever its spacing, its Markdown or its prose's case.

Journals store these hashes, so neither may ever change.
"""

import hashlib
import html
import re
import unicodedata
from collections.abc import Iterable

_SIGN = r"(?<=[\w)] )(?:[<>]=?|[=!]=)(?= )|(?<![-=])[<>]=?(?=[0-9])|(?<= )-(?=[0-9])"
_WORD = re.compile(rf"[^\W_]+|{_SIGN}")

_CODE = re.compile(r"(`{3,}+|~{3,}+)[^\n`]*+\n(.*?)\1|(`++)(.{1,2000}?)\3(?!`)", re.DOTALL)
_LINE_MARKS = re.compile(r"(?m)^[ \t]*+(?>(?:[-*+•>]|#{1,6}|[0-9]{1,3}[.)])[ \t]++)++")
_RULED_LINE = re.compile(r"(?m)^[-_*=|: \t]++$")
_NUMBERING = re.compile(
    r"(?i)\A[\s*]*+(?:lesson|learning|rule|note|gotcha|pattern|mistake|item)?[ #-]*+"
    r"[0-9]{1,4}\**+(?:[.):]| [-–—])\**+\s"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}+|_{1,3}+)(?=[^\s./])(.{1,2000}?)(?<=[^\s/])\1(?![\w*])")
_AUTOLINK = re.compile(r"<(https?://[^\s<>]++)>")
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_|\n)")
_PROSE_PUNCTUATION = re.compile(
    r"(?<=\S)[.,;:…]++(?=[\s\"')”’]|$)|(?<=[^\W\d])[-'’](?=[^\W\d])|(?<!\S)[-*]++(?!\S)"
    r"|[\"“”‘’'«»–—。，、；：]"
)
_WRAPPED_IDEOGRAPHS = re.compile(r"(?<=[\u0e00-\u0e7f\u3040-\u9fff])\s++(?=[\u0e00-\u9fff])")
_LOOKS_LIKE_CODE = re.compile(r"\(?[-%$\\]\S|.*\w_\w")
_PIECE = re.compile(r"[^\W_]++|\S")
_CODE_SPAN = "\0"


def normal_words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def fingerprint(*parts: str) -> str:
    """A hash of the words alone. It was a note's id in the first release."""
    return _hashed(normal_words("\n".join(parts)), parts)


def identity(*parts: str) -> str:
    """A hash of what the parts say. For plain prose it equals their fingerprint."""
    return _hashed((piece for part in parts for piece in words_and_symbols(part)), parts)


def words_and_symbols(text: str) -> list[str]:
    """The text's words and symbols, in order. Code keeps its case and its punctuation."""
    text = unicodedata.normalize("NFC", text.replace(_CODE_SPAN, "").replace("\xa0", " "))
    spans = (found[2] or found[4] or "" for found in _CODE.finditer(text))
    prose = _RULED_LINE.sub("", _LINE_MARKS.sub("", _CODE.sub(_CODE_SPAN, text)))
    prose = " ".join(_WRAPPED_IDEOGRAPHS.sub("", _NUMBERING.sub("", prose)).split())
    prose = _AUTOLINK.sub(r"\1", html.unescape(_ESCAPE.sub("", prose)))
    prose = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", prose))
    chunks = _PROSE_PUNCTUATION.sub(" ", prose).split()
    prose = " ".join(each if _LOOKS_LIKE_CODE.match(each) else each.casefold() for each in chunks)
    with_code = re.sub(_CODE_SPAN, lambda _: f" {next(spans)} ", prose)
    return [piece for piece in _PIECE.findall(with_code) if piece.isascii() or _is_visible(piece)]


def _is_visible(piece: str) -> bool:
    return piece != "\ufe0f" and unicodedata.category(piece[0]) != "Cf"


def _hashed(pieces: Iterable[str], parts: tuple[str, ...]) -> str:
    text = " ".join(pieces) or "\n".join(parts).strip()
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
