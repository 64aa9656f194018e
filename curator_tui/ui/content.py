"""Users' text on screen. Everything goes through `plain`, so nothing is ever read as markup."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise

from textual.content import Content, Span

from curator_tui.model.docs import Doc, Home
from curator_tui.model.notes import Note
from curator_tui.text.labels import role_of
from curator_tui.text.markdown import unfenced
from curator_tui.text.masking import MASK, mask
from curator_tui.text.visible import MARK, shortened, visible
from curator_tui.triage.english.vocabulary import FUNCTION_WORDS
from curator_tui.triage.rules import Rule

QUIET = "$quiet"
KEY = "bold $primary"
RULE = "underline $primary"  # underlined, so that it shows without colour too
_ALARMING = re.compile(f"{MARK.pattern}|{re.escape(MASK)}|<!--|-->")
_LABEL_STYLE = "bold $warning"
_LABEL = re.compile(
    r"(?m)^[ \t]*+(?:[-*+] )?(#{1,6} .*|\*\*[^*\n]{1,100}?(?::\*\*|\*\*:)|(\w[\w ]{1,30}):(?= |$))"
)
_WRAPPED_AT = range(56, 121)  # the lengths of a line that an editor ended
_OPENS_A_BLOCK = re.compile(  # code, a mark, a step, a label or a table's row
    r"$|```|[^\w`(\"*→—]|\* |\**(?:\d+|[A-Za-z])[.)] |.* \| "
    r"|(?:\w+|[A-Z][\w ]{1,30}): |\*\*[^*]++(?:(?<=:)\*\*|\*\*:)"
)
_PUNCTUATED = re.compile(r"`|\*\*\w|\w[,.] \w")  # as no bare command is
_QUOTE_MARK = re.compile(r"(?> *+>)++")
_HOMES = {Home.SHARED: "shared", Home.SHAKTRA: "Shaktra"}


def plain(text: str, style: str = "") -> Content:
    content = Content.styled(visible(text).expandtabs(4), style)
    return content.highlight_regex(_ALARMING, style="bold reverse $warning")


def line(text: str, style: str = "") -> Content:
    """Text for a single row, which is cut at the screen's edge."""
    return plain(shortened(text, 240), style)


def warning(text: str) -> Content:
    return plain(f"! {text}", "$warning")


def lines(parts: Iterable[Content]) -> Content:
    return Content("\n").join(parts)


def paragraphs(*parts: Content) -> Content:
    """The parts that are not empty, a blank line apart."""
    return Content("\n\n").join(filter(None, parts))


def dotted(*facts: str | None) -> str:
    """The facts that are not empty, in a row with dots between them."""
    return " · ".join(filter(None, facts))


def labelled(parts: Iterable[tuple[str, str]]) -> Content:
    """Labelled texts: a short one follows its label, and a longer one stands below it."""
    return lines(
        plain(f"{label:<8}", QUIET) + plain(text)
        if len(label) < 8 and "\n" not in text
        else plain(f"\n{label}\n", QUIET) + plain(text)
        for label, text in parts
    )


def place_of(note: Note) -> str:
    seen = f"seen {note.seen}×" if note.seen and note.seen > 1 else ""
    path = f"{note.path}:{note.line}" if note.path else "typed by you"
    return dotted(note.ref, path, seen)


def words_of(note: Note, marked: Sequence[tuple[int, int]] = (), mark: str = RULE) -> Content:
    """The note under its headings. `marked` are spans of its `full_text`."""
    text, title_end = note.full_text, len(note.title) if note.text else 0
    cuts = sorted({0, title_end, len(text), *(at for span in marked for at in span)})

    def part(start: int, end: int) -> Content:
        weight = "bold " if end <= title_end else ""
        is_marked = any(first <= start < last for first, last in marked)
        return plain(text[start:end], weight + (mark if is_marked else ""))

    words = Content("").join(part(start, end) for start, end in pairwise(cuts))
    labels = (
        Span(*found.span(1), _LABEL_STYLE)
        for found in _LABEL.finditer(words.plain, title_end)
        if not found[2] or role_of(found[2])
    )
    words = Content(words.plain, [*labels, *words.spans])
    above = filter(None, (" › ".join(note.headings), note.table_header))
    return lines([*(plain(each, QUIET) for each in above), words])


def quotes(
    notes: Sequence[Note], rule: Rule | None = None, known: Container[str] = (), mark: str = RULE
) -> Content:
    """The notes verbatim, the rule marked. The first one's place is left to the border.

    A remark that is `known` from an earlier card is only recalled.
    """
    spans = [each.span for each in rule.summary.used] if rule else []
    shown = [words_of(note, spans if rule and note == rule.note else (), mark) for note in notes]
    others = (
        lines([plain(f"Also: {place_of(note)}", QUIET), words])
        for note, words in zip(notes[1:], shown[1:], strict=True)
    )
    remarks = dict.fromkeys(note.remark for note in notes if note.remark != note.table_header)
    above = (
        plain("Remark in this file: ", "$warning")
        + plain(f"{shortened(each, 40)} (w shows it)" if each in known else each, QUIET)
        for each in remarks
    )
    return paragraphs(shown[0], *others, *above)


def reflowed(content: Content, width: int = 0) -> Content:
    """Unwrap prose that was wrapped for a wider page, and would leave stray words here."""
    rows = content.plain.split("\n")
    parts, start, end, is_joining = [], 0, 0, False
    for row, following, is_outside in zip(rows, [*rows[1:], ""], unfenced(rows), strict=True):
        quoted = _QUOTE_MARK.match(row)
        rest = following.removeprefix(quoted[0] if quoted else "").lstrip(" ")
        is_wrapped = is_outside and _runs_on(row, rest, in_wrapped_text=is_joining)
        is_joining = is_wrapped and (is_joining or len(row) > width)
        end += len(row) + 1
        if is_joining:
            parts.append(content[start : end - 1])
            start = end + len(following) - len(rest)
    return Content(" ").join([*parts, content[start:]]) if parts else content


def _runs_on(row: str, following: str, *, in_wrapped_text: bool) -> bool:
    """Whether an editor ended the row, and not its writer, who may give each point a line."""
    words = row.split()
    is_prose = len(FUNCTION_WORDS.intersection(words)) > 1 or _PUNCTUATED.search(row)
    if not (is_prose and len(row) in _WRAPPED_AT) or row.endswith((":", "\\")):
        return False
    is_capital = following.lstrip("*")[:1].isupper()
    is_within = not is_capital or in_wrapped_text or words[-1] in FUNCTION_WORDS
    return is_within and not _OPENS_A_BLOCK.match(following)


def badge(doc: Doc) -> str:
    """What sets a doc apart from an active local one."""
    is_usual = doc.status == "active" or (doc.is_tombstone and doc.is_live)
    return ", ".join(filter(None, (_HOMES.get(doc.home), "" if is_usual else doc.status)))


def badge_prefix(doc: Doc) -> str:
    """The badge as it stands before a title."""
    return f"({badge(doc)}) " if badge(doc) else ""


def doc_content(doc: Doc) -> Content:
    if doc.home is Home.RULES:
        return plain(mask(doc.source or doc.title), "bold")
    facts = {
        "Status": dotted(doc.status, doc.confidence, doc.domain),
        "Keywords": ", ".join(doc.keywords),
        "Applies to": ", ".join((*doc.affects_paths, *doc.affects_symbols)),
        "Links": ", ".join(f"{link.type} {link.id}" for link in doc.links),
    }
    listed = (plain(f"{name}: ", QUIET) + plain(text) for name, text in facts.items() if text)
    head = title_and_summary(doc.title, doc.summary)
    return paragraphs(head, lines(listed), plain(body_of(doc))).rstrip()


def headings_of(line: Doc) -> Content:
    return plain(mask(" › ".join(line.headings)), QUIET)


def title_and_summary(title: str, summary: str) -> Content:
    """A title that only opens the summary is shown once."""
    if summary.startswith(title):
        return plain(title, "bold") + plain(summary.removeprefix(title))
    return lines(filter(None, [plain(title, "bold"), plain(summary)]))


def body_of(doc: Doc) -> str:
    """The body, less the heading that only repeats the id and the title."""
    return doc.body.strip().removeprefix(f"# {doc.id}: {doc.title}").strip()
