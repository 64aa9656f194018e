"""View 3: the docs and the entries."""

from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content

from curator_tui.model.docs import Doc
from curator_tui.review.reports.search import Query, search
from curator_tui.ui.content import QUIET, badge, doc_content, line, plain
from curator_tui.ui.page import key
from curator_tui.ui.views.browser import Browser, Row
from curator_tui.ui.views.doc import DocView

if TYPE_CHECKING:
    from curator_tui.ui.app import CurateApp


class MemoryView(Browser):
    NUMBER = 3
    BINDINGS = [
        key("t", "cycle('doc_type')"),
        key("s", "cycle('status')"),
        key("d", "cycle('domain')"),
    ]

    def describe(self) -> tuple[str, list[tuple[str, str]]]:
        keys = [("Enter", "open"), ("t", "type"), ("s", "status"), ("d", "domain")]
        return "What the project remembers", keys

    def find(self, query: str) -> list[Row]:
        docs = sorted(self.run.memory.browsable, key=lambda doc: doc.id)
        found = search(docs, Query(query, **self.filters))
        return [doc_row(self.curate, doc, partial(_label, doc)) for doc in found]

    def action_cycle(self, name: str) -> None:
        self.cycle(name, sorted({getattr(doc, name) for doc in self.run.memory.browsable} - {""}))


def doc_row(app: "CurateApp", doc: Doc, label: "partial[Content]") -> Row:
    return Row(label, partial(doc_content, doc), doc.path, lambda: app.open_doc(DocView(doc)))


def _label(doc: Doc) -> Content:
    marks = plain(f"({badge(doc)}) " if badge(doc) else "", QUIET)
    return plain(f"{doc.id:<10}", "bold") + marks + line(doc.title)
