"""Holding somebody else's wording to the note that it claims to sum up."""

import re

from curator_tui.model.notes import Note
from curator_tui.text.visible import single_spaced
from curator_tui.triage.matching.quantities import quantities_in
from curator_tui.triage.mentions import paths_in, symbols_in

_CODE = re.compile(r"`([^`]+)`")
_ADDRESS_OR_FLAG = re.compile(
    r"\w+://\S*[\w/]|(?<![\w-])--?[A-Za-z][\w-]*|(?<![\w./])[~@/][\w./-]*\w"
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def inventions(text: str, note: Note) -> list[str]:
    """The code, names, paths and numbers in the text that the note does not hold."""
    written = single_spaced("\n".join((*note.headings, note.full_text)))
    source = f"{written}\n{written.replace('`', '')}"
    prose = _CODE.sub(" ", text)
    names = [
        *_CODE.findall(text),
        *_ADDRESS_OR_FLAG.findall(prose),
        *(name for name in symbols_in(prose) if not _holds(source, name.removesuffix("s"))),
        *(path.removesuffix("/**") for path in paths_in(prose)),
    ]
    invented = [name for name in names if not _holds(source, name.strip().removesuffix("()"))]
    numbers = {each.replace(",", "") for each in _NUMBER.findall(source)}
    invented += [each for each in _NUMBER.findall(prose) if each.replace(",", "") not in numbers]
    return list(dict.fromkeys((*invented, *_in_other_units(prose, source))))


def _in_other_units(text: str, source: str) -> list[str]:
    """Figures such as "500 s", where the source has only 500 ms."""
    theirs = list(quantities_in(source))
    values = {each.value for each in theirs if each.has_unit}
    bare = {each.shown for each in theirs if not each.has_unit}  # or in a unit that we do not know
    figures = {each.shown.split()[0] for each in theirs} - bare
    ours = (each for each in quantities_in(text) if each.has_unit and each.value not in values)
    return [each.shown for each in ours if each.shown.split()[0] in figures]


def _holds(source: str, name: str) -> bool:
    """Whether the source has all of it: not `load_users`, `--force-with-lease` or `./dist`."""
    before = r"(?<![A-Za-z0-9])" if name[:1].isalnum() else ""
    after = r"(?![A-Za-z0-9_])" if name[-1:].isalnum() else ""
    command, _, last = name.rpartition(" ")
    if last.startswith("-"):
        after += r"(?!-\w)"
    elif command:  # by itself, a file's folder is a fair way to speak of it
        after += r"(?![/-]?\w)"
    return bool(re.search(before + re.escape(name) + after, source))
