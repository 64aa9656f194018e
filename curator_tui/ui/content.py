"""Users' text on screen. Everything goes through `plain`, so nothing is ever read as markup."""

import re
from collections.abc import Iterable, Sequence

from textual.content import Content

from curator_tui.model.docs import Doc, Home
from curator_tui.model.notes import Note
from curator_tui.text.masking import MASK
from curator_tui.text.visible import MARK, shortened, visible

QUIET = "$quiet"
_ALARMING = re.compile(f"{MARK.pattern}|{re.escape(MASK)}|<!--|-->")
_HOMES = {Home.SHARED: "shared", Home.SHAKTRA: "Shaktra", Home.RULES: "read-only"}


def plain(text: str, style: str = "") -> Content:
    content = Content.styled(visible(text).expandtabs(4), style)
    return content.highlight_regex(_ALARMING, style="bold reverse $warning")


def line(text: str, style: str = "") -> Content:
    """For a row that is cut at the screen's edge."""
    return plain(shortened(text, 240), style)


def lines(parts: Iterable[Content], gap: int = 0) -> Content:
    return Content("\n" * (gap + 1)).join(parts)


def labelled(parts: Iterable[tuple[str, str]]) -> Content:
    """A short text follows its label; a longer one stands apart, below it."""
    return lines(
        plain(f"{label:<8}", QUIET) + plain(text)
        if len(label) < 8 and "\n" not in text
        else plain(f"\n{label}\n", QUIET) + plain(text)
        for label, text in parts
    )


def place_of(note: Note) -> str:
    seen = f"seen {note.seen}×" if note.seen and note.seen > 1 else ""
    path = f"{note.path}:{note.line}" if note.path else "typed by you"
    return " · ".join(filter(None, (note.ref, path, seen)))


def words_of(note: Note) -> Content:
    parts = [plain(note.title, "bold" if note.text else ""), plain(note.text)]
    return lines(part for part in parts if part)


def quotes(notes: Sequence[Note]) -> Content:
    """The notes verbatim. The first one's place is left to the border around them."""
    others = (
        lines([plain(f"Also: {place_of(note)}", QUIET), words_of(note)]) for note in notes[1:]
    )
    remarks = dict.fromkeys(note.remark for note in notes if note.remark)
    above = (plain("Remark in this file: ", "$warning") + plain(each, QUIET) for each in remarks)
    return lines([words_of(notes[0]), *others, *above], gap=1)


def badge(doc: Doc) -> str:
    """What sets a doc apart from an active local one."""
    is_usual = doc.status == "active" or (doc.is_tombstone and doc.is_live)
    return ", ".join(filter(None, (_HOMES.get(doc.home), "" if is_usual else doc.status)))


def doc_content(doc: Doc) -> Content:
    facts = {
        "Status": " · ".join(filter(None, (doc.status, doc.confidence, doc.domain))),
        "Keywords": ", ".join(doc.keywords),
        "Applies to": ", ".join((*doc.affects_paths, *doc.affects_symbols)),
        "Links": ", ".join(f"{link.type} {link.id}" for link in doc.links),
    }
    listed = (plain(f"{name}: ", QUIET) + plain(text) for name, text in facts.items() if text)
    head = [plain(doc.title, "bold"), *([plain(doc.summary)] if doc.summary else [])]
    return lines([lines(head), lines(listed), plain(body_of(doc))], gap=1).rstrip()


def body_of(doc: Doc) -> str:
    """The body, less the heading that only repeats the id and the title."""
    return doc.body.strip().removeprefix(f"# {doc.id}: {doc.title}").strip()
