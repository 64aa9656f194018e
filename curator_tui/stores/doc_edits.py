"""Edits to the text of an existing doc. Each keeps its comments, unknown keys and body."""

import re
from collections.abc import Sequence
from dataclasses import replace

from curator_tui.errors import UnreadableError
from curator_tui.model.docs import Doc, DocType, Draft, Link
from curator_tui.model.notes import Note
from curator_tui.stores.docs import parse_doc
from curator_tui.stores.new_docs import draft_fields, reasoning_of
from curator_tui.text import frontmatter, markdown
from curator_tui.text.frontmatter_writer import Field, splice
from curator_tui.text.globs import governs

_EVIDENCE_HEADING = "## Further Evidence"


def as_draft(doc: Doc) -> Draft:
    return Draft(
        doc_type=doc.doc_type,
        title=doc.title,
        summary=doc.summary,
        domain=doc.domain,
        confidence=doc.confidence,
        affects_paths=doc.affects_paths,
        affects_symbols=doc.affects_symbols,
        links=doc.links,
        keywords=doc.keywords,
        reason=str(doc.frontmatter.get("reason") or ""),
    )


def with_draft(text: str, old: Draft, new: Draft) -> str:
    """Write the fields in which `new` differs from `old`."""
    before = draft_fields(old)
    changed = {key: value for key, value in draft_fields(new).items() if value != before[key]}
    if "affects_symbols" in changed:
        changed["affects_symbols"] = _with_bindings(_parsed(text), new.affects_symbols)
    return _retitled(splice(text, changed), old.title, new.title)


def with_link(text: str, link: Link) -> str:
    draft = as_draft(_parsed(text))
    others = tuple(each for each in draft.links if each.id != link.id)
    return with_draft(text, draft, replace(draft, links=(*others, link)))


def with_paths(text: str, paths: Sequence[str]) -> str:
    """Widen a doc's scope. One that has none covers the whole project, and so these paths too."""
    draft = as_draft(_parsed(text))
    own = draft.affects_paths
    added = [path for path in paths if own and not any(governs(each, path) for each in own)]
    return with_draft(text, draft, replace(draft, affects_paths=(*own, *added)))


def with_evidence(text: str, notes: Sequence[Note]) -> str:
    body = _parsed(text).body.split("\n")
    headings = [line for _, line in markdown.outside_fences(body) if line.startswith("## ")]
    heading = "" if headings[-1:] == [_EVIDENCE_HEADING] else f"{_EVIDENCE_HEADING}\n\n"
    return markdown.appended(text, heading + reasoning_of(notes))


def superseded(text: str, successor: str, date: str, reason: str = "") -> str:
    fields: dict[str, Field] = {
        "status": "superseded",
        "superseded_at": date,
        "superseded_by": successor,
        "superseded_reason": reason,
    }
    return _retired(text, fields)


def retracted(text: str, date: str, reason: str) -> str:
    return _retired(text, {"status": "rejected", "retracted_at": date, "retracted_reason": reason})


def renumbered(text: str, old: str, new: str) -> str:
    """Change a doc's own id, in its frontmatter and its first heading."""
    return re.sub(rf"(?m)^# {re.escape(old)}\b", f"# {new}", splice(text, {"id": new}), count=1)


def relinked(text: str, old: str, new: str) -> str:
    """Point a doc's links, and its `[[wiki links]]`, at another id."""
    doc = _parsed(text)
    links = tuple(link._replace(id=new) if link.id == old else link for link in doc.links)
    text = with_draft(text, as_draft(doc), replace(as_draft(doc), links=links))
    if doc.frontmatter.get("superseded_by") == old:
        text = splice(text, {"superseded_by": new})
    lines = doc.body.split("\n")
    for number, line in markdown.outside_fences(lines):
        lines[number] = line.replace(f"[[{old}]]", f"[[{new}]]")
    return text.removesuffix(doc.body) + "\n".join(lines)


def _retitled(text: str, old: str, new: str) -> str:
    """The text with the new title in its first heading, if that repeated the old one."""
    parts = frontmatter.split(text)
    if parts is None or old == new:
        return text
    spellings = "|".join(map(re.escape, (markdown.inline(old), old)))
    heading = re.compile(rf"\A(\s*+# (?:\w+-\d+: )?)(?:{spellings})(?=[ \t]*$)", re.MULTILINE)
    body = heading.sub(lambda found: found[1] + markdown.inline(new), parts.body)
    return "".join(parts._replace(body=body))


def _retired(text: str, fields: dict[str, Field]) -> str:
    doc = _parsed(text)
    if not doc.keywords:
        return splice(text, fields)
    # devt suppresses by a doc's keywords whatever its status, so they must leave the frontmatter.
    listed = "\n".join(f"- {markdown.inline(keyword)}" for keyword in doc.keywords)
    withdrawn = splice(text, fields | {"search_keywords": None})
    return markdown.appended(withdrawn, f"## Withdrawn Keywords\n\n{listed}")


def _with_bindings(doc: Doc, symbols: Sequence[str]) -> Field:
    written = doc.frontmatter.get("affects_symbols")
    items = written if isinstance(written, list) else []
    bound = {item.get("symbol"): item for item in items if isinstance(item, dict)}
    return [bound.get(symbol, symbol) for symbol in symbols]


def _parsed(text: str) -> Doc:
    if not text:
        raise UnreadableError("the doc is gone")
    return parse_doc(text, "", DocType.DECISION)
