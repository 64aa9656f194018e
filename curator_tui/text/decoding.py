"""Bytes to text and back, for files as people, Windows and models save them."""

import re
import unicodedata
from typing import NamedTuple

from charset_normalizer import from_bytes

from curator_tui.errors import UnreadableError

# Among all that it knows, a short Western file is as likely taken for Baltic or Korean.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNMARKED = ["utf_16_le", "utf_16_be"]  # any bytes read as these, but real text opens with NULs
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Decoded(NamedTuple):
    """A file's characters, and what it takes to save an edit the way the file was saved."""

    data: bytes
    characters: str
    encoding: str
    bom: str

    @property
    def assumed(self) -> str:
        """The encoding, where it is only a guess."""
        return "" if self.encoding.startswith("utf") else self.encoding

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
        try:
            return (self.bom + self._with_own_line_ends(text)).encode(self.encoding, errors)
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
    # Notes are full of symbols, which the library would hold against their UTF-8.
    readings = from_bytes(
        data,
        steps=1,
        chunk_size=64,
        threshold=100,
        cp_isolation=_ENCODINGS + _UNMARKED if b"\0" in data[:8] else _ENCODINGS,
        preemptive_behaviour=False,
    )
    as_utf8 = (each for each in readings if each.encoding == "utf_8" and "\0" not in str(each))
    best = next(as_utf8, readings.best())
    if best is None or str(best).count("\0") > max(2, len(data) // 1000):
        raise UnreadableError("it is binary data, or in a rare or mixed encoding; save it as UTF-8")
    encoding = best.encoding
    if encoding in ("utf_16", "utf_32"):  # an edit has to keep their byte order
        encoding += "_le" if data[0] == 0xFF else "_be"
    return Decoded(data, str(best), encoding, "\ufeff" if best.bom else "")


def encodable(text: str) -> str:
    """Replace lone surrogates, which escapes and odd file names produce and UTF-8 cannot hold."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
