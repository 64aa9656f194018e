"""The edit form's fields: a draft as text, what is wrong with that text, and the way back."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from curator_tui.model.docs import (
    CONFIDENCES,
    LINK_TYPES,
    REJECTION_REASONS,
    SUMMARY_LIMIT,
    TITLE_LIMIT,
    DocType,
    Draft,
    Link,
)
from curator_tui.model.entries import EntryDraft
from curator_tui.model.judgement import ProjectFacts
from curator_tui.review.queue.rewording import (
    following_title,
    hides_an_exchange,
    outdates_title,
    still_says,
)
from curator_tui.stores.rule_lines import rule_text, shows_title
from curator_tui.text.frontmatter_writer import length_in_devt
from curator_tui.text.masking import mask
from curator_tui.text.visible import one_line
from curator_tui.triage.english.grammar import is_order, words
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.shaktra.entry_drafts import field_error

SECTION = "section:"
ENTRY = "entry:"
LIMITS = {"title": TITLE_LIMIT, "summary": SUMMARY_LIMIT}
_GROUNDS = "Why it was Rejected"
_TEXTS = ("title", "summary", "domain", "confidence", "reason")
_LISTS = ("affects_paths", "affects_symbols", "keywords")
# A comma in brackets is part of a glob or of a type: `*.{js,ts}`, `Map<K, V>`.
_ITEM = r"(?>\{[^{}]*+\}|\[[^\]\n]*+\]|\([^)\n]*+\)|(?<=\w)<[A-Za-z][\w<, ]*+>|[^,\n])++"
_QUOTED = re.compile(r"""(["'`])([^"'`]++)\1""")


@dataclass(frozen=True)
class FormField:
    name: str
    label: str
    value: str
    choices: tuple[str, ...] = ()
    hint: str = ""
    has_lines: bool = False


def fields_of(draft: Draft, entry: EntryDraft | None, *, is_new: bool) -> list[FormField]:
    """The form's fields. An existing doc has none for its type or its body."""
    paths = ", ".join(draft.affects_paths)
    links = ", ".join(
        link.id if link.type == "relates_to" else f"{link.type} {link.id}" for link in draft.links
    )
    fields = [
        FormField("doc_type", "Type", draft.doc_type, tuple(DocType)),
        FormField("title", "Title", draft.title),
        FormField("summary", "Summary", draft.summary),
        FormField("domain", "Domain", draft.domain, hint="one word, such as payments"),
        FormField("confidence", "Confidence", draft.confidence, CONFIDENCES),
        FormField("affects_paths", "Paths", paths, hint="the whole project; or src/api/**, …"),
        FormField("affects_symbols", "Symbols", ", ".join(draft.affects_symbols), hint="names, …"),
        FormField("links", "Links", links, hint="ADR-001, depends_on CON-002, …"),
    ]
    if draft.is_tombstone:
        fields[3:3] = tombstone_fields(draft, is_new=False)
    if not is_new:
        return fields[1:]
    for heading in draft.doc_type.sections:
        text = draft.sections.get(heading, "")
        fields.append(FormField(SECTION + heading, heading, text, hint="optional", has_lines=True))
    for name, value in entry.fields.items() if entry else ():
        joint = "\n" if name == "guidance" else ", "
        text = value if isinstance(value, str) else joint.join(value)
        label = f"Entry {name.replace('_', ' ')}"
        fields.append(FormField(ENTRY + name, label, text, has_lines=name == "guidance"))
    return fields


def tombstone_fields(draft: Draft, *, is_new: bool) -> list[FormField]:
    """The keyword question. A new tombstone asks for its grounds if the note gives none."""
    fields = [
        FormField("keywords", "Keywords", ", ".join(draft.keywords), hint="phrases, with commas"),
        FormField("reason", "Reason", draft.reason or REJECTION_REASONS[0], REJECTION_REASONS),
    ]
    if is_new and _GROUNDS not in draft.sections:
        fields.append(FormField(SECTION + _GROUNDS, "Why not", "", hint="optional, in your words"))
    return fields


def errors_in(
    values: Mapping[str, str], draft: Draft, entry: EntryDraft | None, facts: ProjectFacts
) -> dict[str, str]:
    """What is wrong with each field, by its name. `draft` and `entry` are the unedited ones."""
    errors: dict[str, str] = {}
    for name, text in values.items():
        if name.startswith(ENTRY) and entry:
            key = name.removeprefix(ENTRY)
            error = field_error(key, _entry_value(key, text, entry))
        elif name == "links":
            error = _links_error(text, draft, facts)
        elif name in _LISTS:
            error = _list_error(name, _listed(name, text, draft))
        else:
            error = text_error(name, one_line(text))
        if error:
            errors[name] = error
    return errors


def warnings_in(values: Mapping[str, str], draft: Draft, facts: ProjectFacts) -> dict[str, str]:
    """What is allowed, but probably not meant."""
    paths = _listed("affects_paths", values.get("affects_paths", ""), draft)
    dead = [path for path in paths if not facts.has_path(path)]
    found = {"affects_paths": f"{', '.join(dead)} matches no file"} if dead else {}
    summary = one_line(values["summary"])
    title = _outdated_title(values, draft)
    if title == draft.title:
        found["title"] = f"{_fate_of_title(replace(draft, summary=summary))}; reword it too"
    elif title:
        found["title"] = f"it will follow the summary: {title}"
    elif summary == draft.summary and hides_an_exchange(draft, values.get("title", draft.title)):
        found["summary"] = "agents will read only this; reword it too"
    behind = dict.fromkeys(
        name.removeprefix(SECTION) if name.startswith(SECTION) else "Shaktra's entry"
        for name, text in values.items()
        if name.startswith((SECTION, ENTRY)) and still_says(text, draft.summary, summary)
    )
    if behind:
        found["summary"] = f"the old words are still below, in {' and '.join(behind)}"
    if draft.is_tombstone and _asks_for_something(summary):
        found["summary"] = "agents may obey this; say that it was rejected, or what to do instead"
    return found


def _fate_of_title(draft: Draft) -> str:
    if draft.summary not in rule_text(draft):
        return "agents will read only this"
    is_read = shows_title(draft)
    return "agents will read this before the summary" if is_read else "it has the old words"


def _asks_for_something(summary: str) -> bool:
    is_a_verdict = is_negated(summary) or not {"rejected", "instead"}.isdisjoint(words(summary))
    return is_order(summary) and not is_a_verdict


def _outdated_title(values: Mapping[str, str], draft: Draft) -> str:
    """What becomes of an untouched title that the new summary outdates; "" for any other."""
    summary = one_line(values.get("summary", draft.summary))
    if values.get("title") != draft.title or not outdates_title(draft, summary):
        return ""
    is_drafted = "doc_type" in values  # see `fields_of`
    return following_title(draft, summary) if is_drafted else draft.title


def length_of(name: str, text: str) -> int:
    """The text's length, as the field's limit counts it."""
    return length_in_devt(one_line(text)) if name == "summary" else len(text)


def draft_with(values: Mapping[str, str], draft: Draft) -> Draft:
    edited: dict[str, Any] = {}
    for name, text in values.items():
        if name in _TEXTS:
            edited[name] = one_line(text)
        elif name in _LISTS and text != ", ".join(getattr(draft, name)):
            edited[name] = _listed(name, text, draft)
        elif name == "links":
            edited[name] = _links(text)
    if title := _outdated_title(values, draft):
        edited["title"] = title
    sections = {
        heading: values.get(SECTION + heading, draft.sections.get(heading, "")).strip()
        for heading in draft.doc_type.sections
    }
    return replace(draft, **edited, sections={key: text for key, text in sections.items() if text})


def with_folders_as_globs(edited: Draft, draft: Draft, facts: ProjectFacts) -> Draft:
    """A newly typed folder as `folder/**`, since agents and devt take its bare name for a file."""

    def as_glob(path: str) -> str:
        folder = path.rstrip("/")
        is_a_folder = {"*", "{"}.isdisjoint(path) and facts.has_path(f"{folder}/*")
        return f"{folder}/**" if is_a_folder and path not in draft.affects_paths else path

    return replace(edited, affects_paths=tuple(dict.fromkeys(map(as_glob, edited.affects_paths))))


def entry_with(values: Mapping[str, str], entry: EntryDraft) -> EntryDraft:
    edited = {key: _entry_value(key, values[ENTRY + key], entry) for key in entry.fields}
    return replace(entry, fields=edited)


def text_error(name: str, text: str) -> str | None:
    if name == "domain":
        return "use one word" if " " in text else None
    if name not in LIMITS:
        return None
    if not any(map(str.isalnum, text)):
        return "it has no words" if text else "it cannot be empty"
    excess = max(length_of(name, text), length_of(name, mask(text))) - LIMITS[name]
    return f"{excess} over the limit of {LIMITS[name]} characters" if excess > 0 else None


def _list_error(name: str, items: tuple[str, ...]) -> str | None:
    if name == "keywords" and not any(character.isalnum() for character in "".join(items)):
        return "a tombstone needs at least one keyword"
    for item in items:
        if name == "affects_paths" and (item[0] in "/~" or ".." in item.split("/")):
            return f"{item} is not a path from the project's root, such as src/api/**"
    return None


def _links_error(text: str, draft: Draft, facts: ProjectFacts) -> str | None:
    for link in _links(text):
        if link in draft.links:
            continue
        if link.type not in LINK_TYPES:
            return f"write an id, or one of {', '.join(LINK_TYPES[1:])} and an id"
        if not facts.has_doc(link.id):
            return f"there is no doc {link.id}"
        if link.type == "supersedes":
            return "superseding changes both docs: use Compare (m), or s in the Memory view"
    return None


def _links(text: str) -> tuple[Link, ...]:
    parts = (item.rpartition(" ") for item in _items(text))
    return tuple(Link(doc_id.upper(), kind.lower() or "relates_to") for kind, _, doc_id in parts)


def _entry_value(key: str, text: str, entry: EntryDraft) -> str | tuple[str, ...]:
    if isinstance(entry.fields.get(key), str):
        return one_line(text)
    if key == "guidance":
        return tuple(filter(None, map(one_line, text.split("\n"))))
    return _items(text)


def _listed(name: str, text: str, draft: Draft) -> tuple[str, ...]:
    """A list field's items. Those that the draft has already stay as they are spelled."""
    known: tuple[str, ...] = getattr(draft, name)

    def cleaned(item: str) -> str:
        bare = quoted[2] if (quoted := _QUOTED.fullmatch(item)) else item
        return re.sub(r"\\(?![][])", "/", bare) if name == "affects_paths" else bare

    items = (each if each in known else cleaned(each) for each in _items(text, known))
    return tuple(dict.fromkeys(items))


def _items(text: str, whole: Sequence[str] = ()) -> tuple[str, ...]:
    """The text cut at its commas and line breaks, but not at those of the `whole` items."""
    kept = (rf"\s*+{re.escape(each)}(?=,|\n|$)" for each in whole if "," in each)
    found = re.findall("|".join((*kept, _ITEM)), text)
    return tuple(dict.fromkeys(filter(None, map(one_line, found))))
