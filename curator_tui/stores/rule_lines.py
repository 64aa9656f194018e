"""A rule as the one line that agents read: writing it, and finding it again."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import quote, unquote

from curator_tui.model.docs import Doc, Draft
from curator_tui.text import markdown
from curator_tui.text.identity import normal_words
from curator_tui.text.visible import single_spaced

_HEADINGS = ("## Project rules", "## Do not propose")
_MOSTLY = 0.7
_CODE_TICK_OR_IMPORT = re.compile(
    r"(`++)(?>[^`]|(?!\1(?!`))`++)++\1|(?P<ticks>`++)"
    r"|(?P<code>(?<!\w)@[^\s`]*[^\s`.,;:!?)'\"]"
    r"|(?<![^\s(])(?<!\]\()(?=\S{0,200}?(?:__[a-z_]+__|<[A-Za-z]|\*\*/|\w/\*|(?<!\*)\*\.\w))"
    r"(?:[^\s`<()]|<[\w<-]++(?>, ?[\w<]++)*+>|\([\w, *=]*+\))+?(?=\)?[.,;:!?]?(?![^\s—])))"
)
_ADDED_BACKTICKS = re.compile(r"`(?!@).*(?:__|<|\*)")
# A formatter may have wrapped it, or changed its bullet.
_LINE = re.compile(
    r"(?m)^[-*+] ++(?P<text>(?:.|\n(?![-*+] |#|\n))+?)\s++"
    r"\((?:\[(?P<id>[A-Z]++-[0-9]++)\]\((?>\.\./)*+(?!\w++://(?!\S*/(?P=id)-))(?P<link>\S+)\)"
    r"|(?P<bare>(?:ADR|CON|FLOW|REJ|LES)-[0-9]++))\)[ \t]*+$\n?"
)


class Line(NamedTuple):
    id: str
    path: str  # of its doc; empty where links are left out
    text: str  # as Markdown

    def written(self, up: str) -> str:
        reference = f"[{self.id}]({up}{quote(self.path)})" if self.path else self.id
        return f"- {self.text} ({reference})"

    def states(self, doc: Doc) -> bool:
        """Whether it has the words of the doc's line, however a formatter spells an escape."""
        forms = (line_of(doc, state_paths=state_paths) for state_paths in (True, False))
        words = normal_words(html.unescape(self.text))
        return any(normal_words(html.unescape(form.text)) == words for form in forms)


def rule_text(doc: Doc | Draft, *, state_paths: bool = True) -> str:
    """The line that agents read, before it is escaped and linked."""
    text = _statement(doc)
    unsaid = [path for path in doc.affects_paths if not _names(text, path)]
    if state_paths and unsaid and not doc.is_tombstone:
        text += " Applies to " + ", ".join(f"`{path}`" for path in doc.affects_paths) + "."
    return text


def line_of(doc: Doc, *, state_paths: bool) -> Line:
    text = _CODE_TICK_OR_IMPORT.sub(_escaped, rule_text(doc, state_paths=state_paths))
    return Line(doc.id, doc.path, markdown.prose(markdown.inline(text)))


def under_headings(lines: Iterable[Line], up: str) -> str:
    """The lines under their headings. `up` leads from their file to the project's root."""
    ordered = sorted(lines, key=lambda line: (line.id[:3], len(line.id), line.id, line.path))
    rules = [line.written(up) for line in ordered if not line.id.startswith("REJ")]
    bans = [line.written(up) for line in ordered if line.id.startswith("REJ")]
    text = "\n"
    for heading, items in zip(_HEADINGS, (rules, bans), strict=True):
        if items:
            text += "\n".join([heading, "", *items, "", ""])
    return text


def lines_in(text: str) -> tuple[list[Line], str]:
    """The lines that name a doc, and whatever else a person has put among them."""
    lines = [
        Line(
            found["id"] or found["bare"],
            unquote(found["link"] or ""),
            single_spaced(found["text"]),
        )
        for found in _LINE.finditer(text)
    ]
    rest = (line for line in _LINE.sub("", text).split("\n") if line not in _HEADINGS)
    return lines, re.sub(r"\n{3,}", "\n\n", "\n".join(rest)).strip("\n")


def unquoted(text: str) -> str:
    """The text without the backticks that `line_of` may add, and the first release did not."""
    return _CODE_TICK_OR_IMPORT.sub(
        lambda found: found[0].strip("`") if _ADDED_BACKTICKS.match(found[0]) else found[0], text
    )


def _statement(doc: Doc | Draft) -> str:
    """The title and the summary, or just one of them where it says what the other does."""
    title = doc.title.rstrip(".:。")
    if not title.endswith(tuple("!?…！？")):
        title += "。" if doc.summary.endswith("。") else "."
    if set(normal_words(doc.summary)) <= set(normal_words(doc.title)):
        return title
    return f"{title} {doc.summary}" if shows_title(doc) else doc.summary


def _names(text: str, path: str) -> bool:
    """Whether the text has this whole path: "apply" is not `app`, nor is `app/old.py`."""
    return bool(re.search(rf"(?<!\w){re.escape(path)}(?![/.-]?[\w*])", text))


def shows_title(doc: Doc | Draft) -> bool:
    """Whether the title says enough that the summary does not, to be published before it."""
    title, summary = (set(normal_words(text)) for text in (doc.title, doc.summary))
    return len(title & summary) < _MOSTLY * len(title)


def _escaped(found: re.Match[str]) -> str:
    """Escape a lone backtick. An @import, __dunder__, glob or List<T> stays whole, as code."""
    if found["ticks"]:
        gap = " " if found.string.startswith("@", found.end()) else ""
        return "\\`" * len(found["ticks"]) + gap
    return f"`{found[0]}`" if found["code"] else found[0]
