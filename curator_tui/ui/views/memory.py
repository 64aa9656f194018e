"""View 3: the docs and the entries."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from curator_tui.model.docs import Doc
from curator_tui.review.reports.search import Query, search
from curator_tui.ui.content import QUIET, badge, doc_content, line, plain
from curator_tui.ui.host import Host
from curator_tui.ui.keys import key
from curator_tui.ui.views.browser import Browser, Row
from curator_tui.ui.views.doc import DocView


class MemoryView(Browser):
    NUMBER = 3
    HEADING = "What the project remembers"
    BINDINGS = [
        key("t", "cycle('doc_type')", "type", "Show only one type"),
        key("s", "cycle('status')", "status", "Show only one status"),
        key("d", "cycle('domain')", "domain", "Show only one domain"),
    ]

    def find(self, query: str) -> list[Row]:
        docs = sorted(self.run.memory.browsable, key=lambda doc: doc.id)
        found = search(docs, Query(query, **self.filters))
        return [doc_row(self.host, doc, partial(_label, doc)) for doc in found]

    def action_cycle(self, name: str) -> None:
        self.cycle(name, sorted({getattr(doc, name) for doc in self.run.memory.browsable} - {""}))


def doc_row(host: Host, doc: Doc, label: Callable[[], Content]) -> Row:
    return Row(
        label, partial(doc_content, doc), doc.path, lambda: host.open_view(DocView(host, doc))
    )


def _label(doc: Doc) -> Content:
    marks = plain(f"({badge(doc)}) " if badge(doc) else "", QUIET)
    return plain(f"{doc.id:<10}", "bold") + marks + line(doc.title)
