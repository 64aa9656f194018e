"""Bytes to text and back, for files as people, Windows and models save them."""

import codecs
import re
import unicodedata
from typing import NamedTuple

from curator_tui.errors import UnreadableError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_STRAY_WORD = re.compile("[\udca1-\udcff]{5}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_AS_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


class Decoded(NamedTuple):
    """A file's characters, and what it takes to save an edit the way the file was saved."""

    data: bytes
    characters: str
    encoding: str = "utf-8"
    bom: bytes = b""

    @property
    def text(self) -> str:
        """The characters with LF line ends: the form to edit and hand to `rewrite`."""
        return _with_lf(self.characters)

    @property
    def clean(self) -> str:
        """The form to read notes from: also NFC, and without trailing spaces."""
        lines = unicodedata.normalize("NFC", self.text).split("\n")
        return "\n".join(line.rstrip(" \t") for line in lines)

    def rewrite(self, text: str, errors: str = "strict") -> bytes:
        """Encode an edited `text` so that every untouched line keeps its bytes."""
        if self.bom + self.characters.encode(self.encoding, "replace") != self.data:
            raise UnreadableError("it mixes encodings; save it as UTF-8 first")
        try:
            return self.bom + self._with_own_line_ends(text).encode(self.encoding, errors)
        except UnicodeEncodeError as error:
            lost = error.object[error.start]
            raise UnreadableError(
                f"it is saved as {self.encoding}, which has no {lost!r}; save it as UTF-8 first"
            ) from error

    def _with_own_line_ends(self, text: str) -> str:
        if "\r" not in self.characters:
            return text
        usual = "\r\n" if "\r\n" in self.characters else "\r"
        if self.text.replace("\n", usual) == self.characters:
            return text.replace("\n", usual)
        from difflib import SequenceMatcher  # mixed line ends are rare

        old, new = _LINE.findall(self.characters), _LINE.findall(text)
        lines = [line.replace("\n", usual) for line in new]
        same = SequenceMatcher(None, [_with_lf(line) for line in old], new)
        for old_start, new_start, size in same.get_matching_blocks():
            lines[new_start : new_start + size] = old[old_start : old_start + size]
        return "".join(lines)


def decode(data: bytes) -> Decoded:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    if data.isascii() and b"\0" not in data:  # most files, and the quickest
        return Decoded(data, data.decode())
    bom, encoding = next(
        ((bom, name) for bom, name in _BOMS if data.startswith(bom)), (b"", _guess(data))
    )
    try:
        characters = data[len(bom) :].decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise UnreadableError(f"it is damaged {encoding} text; save it as UTF-8") from error
        characters, encoding = _with_stray_bytes(data[len(bom) :]), "cp1252"
    if characters.count("\0") > max(2, len(characters) // 1000):
        raise UnreadableError("it holds binary data, not text")
    return Decoded(data, characters, encoding, bom)


def encodable(text: str) -> str:
    """Replace lone surrogates, which escapes and odd file names produce and UTF-8 cannot hold."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _guess(data: bytes) -> str:
    head = data[:256]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8 and min(even, odd) <= len(head) // 32:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _with_stray_bytes(data: bytes) -> str:
    text = data.decode("utf-8", "surrogateescape")
    # Western words have an accent here and there; a whole word of them is another code page.
    if word := _STRAY_WORD.search(text):
        line = text.count("\n", 0, word.start()) + 1
        raise UnreadableError("it is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8", line)
    return text.translate(_AS_WINDOWS_1252)
