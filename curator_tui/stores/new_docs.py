"""Rendering a new doc from a draft and a template."""

import re
from collections.abc import Collection, Sequence
from importlib.resources import files
from pathlib import Path, PurePosixPath

from curator_tui.errors import CurateError, reading
from curator_tui.files import read_text
from curator_tui.model.docs import DOC_ID, DocType, Draft
from curator_tui.model.notes import Note
from curator_tui.project import Project, is_outside
from curator_tui.text import frontmatter, frontmatter_writer, markdown
from curator_tui.text.frontmatter_writer import Field
from curator_tui.text.globs import for_devt

_PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}")
_SECTION_START = re.compile(r"^(?=## )", re.MULTILINE)
_SLUG_LIMIT = 60


def next_id(doc_type: DocType, local: Collection[str], elsewhere: Collection[str]) -> str:
    """The highest local number plus one, skipping those that are taken elsewhere."""
    digits = _digits(doc_type, local)
    taken = set(map(int, _digits(doc_type, elsewhere)))
    highest = max(digits, key=int, default="000")
    number = int(highest) + 1
    while number in taken:
        number += 1
    return f"{doc_type.prefix}-{number:0{len(highest)}d}"


def doc_path(project: Project, doc_id: str, draft: Draft) -> Path:
    name = f"{doc_id}-{_slug(draft.title) or _slug(draft.domain) or draft.doc_type}.md"
    return project.memory_dir / draft.doc_type.folder / name


def draft_fields(draft: Draft) -> dict[str, Field]:
    """The frontmatter that a draft decides."""
    is_tombstone = draft.is_tombstone
    return {
        "title": draft.title,
        "doc_type": draft.doc_type.value,
        "domain": draft.domain,
        "confidence": draft.confidence,
        "summary": draft.summary,
        "reason": draft.reason if is_tombstone else None,
        "search_keywords": draft.keywords if is_tombstone else None,
        "affects_paths": for_devt(draft.affects_paths),
        "affects_symbols": draft.affects_symbols,
        "links": [link._asdict() for link in draft.links],
    }


def all_fields(doc_id: str, draft: Draft, status: str, created_at: str) -> dict[str, Field]:
    """The whole frontmatter, in the order in which it is written."""
    drafted = draft_fields(draft)
    head = {key: drafted.pop(key) for key in ("title", "doc_type", "domain")}
    stamps = {"created_at": created_at, "created_by": "curator"}
    return {"id": doc_id, **head, "status": status, **drafted, **stamps, "schema_version": 1}


def render_doc(
    project: Project, fields: dict[str, Field], draft: Draft, notes: Sequence[Note]
) -> str:
    sections = {
        _placeholder(heading): markdown.prose(draft.sections.get(heading, ""))
        for heading in draft.doc_type.sections
    }
    values = sections | {
        "id": str(fields["id"]),
        "title": markdown.inline(draft.title),
        "summary": markdown.prose(draft.summary),
        "reasoning": reasoning_of(notes),
    }
    parts = [
        _PLACEHOLDER.sub(lambda found: values[found[1]], part).strip("\n")
        for part in _SECTION_START.split(_template(project, draft.doc_type, values))
        if _has_content(part, values)
    ]
    return f"---\n{frontmatter_writer.render(fields)}---\n\n" + "\n\n".join(parts) + "\n"


def reasoning_of(notes: Sequence[Note]) -> str:
    """The notes verbatim, each with where it came from."""
    return "\n\n".join(f"{_origin(note)}\n\n{markdown.fenced(note.full_text)}" for note in notes)


def public_path(label: str) -> str:
    """A note's path as the repository may hold it: never a folder of this machine."""
    return PurePosixPath(label).name if is_outside(label) else label


def _origin(note: Note) -> str:
    if not note.path:
        return "Typed during the review:"
    place = markdown.inline(public_path(note.path).replace("`", "'"))
    outside = " (outside the repository)" if is_outside(note.path) else ""
    ref = f", {markdown.inline(note.ref)}" if note.ref else ""
    above = " › ".join(filter(None, (*note.headings, note.table_header)))
    under = f", under “{markdown.inline(above)}”" if above else ""
    return f"From `{place}`{outside}, line {note.line}{ref}{under}:"


def _template(project: Project, doc_type: DocType, known: Collection[str]) -> str:
    plain = f"{doc_type.prefix}.md"
    name = plain.replace("CON.", "CON-template.")  # to Windows, `CON.md` is the console
    listed = (path for path in project.templates_dir.glob("*.md") if path.name in (name, plain))
    if not (override := min(listed, default=None)):
        return files("curator_tui.templates").joinpath(name).read_text("utf-8")
    with reading(project.label(override)):
        text = read_text(project.writable(override)).text
    if unknown := [name for name in _PLACEHOLDER.findall(text) if name not in known]:
        choices = ", ".join(known)
        raise CurateError(f"{project.label(override)}: {{{{{unknown[0]}}}}} is none of {choices}")
    body = frontmatter.body_of(text)
    has_reasoning = "reasoning" in _PLACEHOLDER.findall(body)
    return body if has_reasoning else body + "\n## Recorded Reasoning\n\n{{reasoning}}\n"


def _has_content(part: str, values: dict[str, str]) -> bool:
    """Whether a section of the template has text once its placeholders are filled."""
    names = _PLACEHOLDER.findall(part)
    return bool(part.strip()) and (not names or any(values[name] for name in names))


def _placeholder(heading: str) -> str:
    return "_".join(re.findall("[a-z]+", heading.lower()))


def _digits(doc_type: DocType, ids: Collection[str]) -> list[str]:
    prefix = doc_type.prefix
    return [found[2] for each in ids if (found := DOC_ID.fullmatch(each)) and found[1] == prefix]


def _slug(title: str) -> str:
    from slugify import slugify

    no_apostrophes = [("'", ""), ("’", "")]
    return slugify(
        title,
        max_length=_SLUG_LIMIT,
        word_boundary=True,
        save_order=True,
        replacements=no_apostrophes,
    )
