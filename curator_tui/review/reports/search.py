"""Searching the memory. A query is only ever text: it has no operators."""

from collections.abc import Iterable
from dataclasses import dataclass

from curator_tui.model.docs import Doc
from curator_tui.text.globs import governs
from curator_tui.text.visible import folded, spellings_of


@dataclass(frozen=True)
class Query:
    text: str = ""
    doc_type: str = ""
    status: str = ""
    domain: str = ""
    path: str = ""  # a file of the project: only the live docs that govern it


def search(docs: Iterable[Doc], query: Query) -> list[Doc]:
    """The docs that hold every word, those with the words in their title first."""
    words = folded(query.text).split()
    found = [doc for doc in docs if _passes(doc, query)]
    if not words:
        return found
    found = [doc for doc in found if contains(_all_text(doc), query.text)]

    def rank(doc: Doc) -> tuple[bool, int, int]:
        title, summary = folded(f"{doc.id} {doc.title}"), folded(doc.summary)
        return not doc.is_live, -sum(w in title for w in words), -sum(w in summary for w in words)

    return sorted(found, key=rank)


def contains(text: str, query: str) -> bool:
    """Whether every word of the query occurs in the text, in any case and order."""
    haystack = folded(text)
    words = folded(query).split()
    return all(any(each in haystack for each in spellings_of(word)) for word in words)


def _passes(doc: Doc, query: Query) -> bool:
    for name in ("doc_type", "status", "domain"):
        if getattr(query, name).lower() not in ("", getattr(doc, name).lower()):
            return False
    return not query.path or (
        doc.is_live and any(governs(pattern, query.path) for pattern in doc.affects_paths)
    )


def _all_text(doc: Doc) -> str:
    scope = (*doc.keywords, *doc.affects_paths, *doc.affects_symbols)
    return "\n".join((doc.id, doc.title, doc.summary, doc.domain, *scope, doc.body))
