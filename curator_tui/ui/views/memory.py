"""View 3: the docs and the entries."""

from collections.abc import Sequence
from functools import partial

from curator_tui.model.docs import Doc
from curator_tui.review.reports.search import Query, search
from curator_tui.ui import flows
from curator_tui.ui.content import QUIET, badge_prefix, doc_content, line, plain
from curator_tui.ui.host import Host
from curator_tui.ui.keys import key
from curator_tui.ui.views.browser import Browser, LazyRow, Row
from curator_tui.ui.views.doc import DocView


class MemoryView(Browser):
    NUMBER = 3
    HEADING = "What the project remembers"
    BINDINGS = [
        key("t", "cycle('doc_type')", "filter", "Show only one type", label="t/s/d"),
        key("s", "cycle('status')", "status", "Show only one status", show=False),
        key("d", "cycle('domain')", "domain", "Show only one domain", show=False),
        key("a", "publish", "publish", "Put the rules where agents look"),
    ]

    def find(self, query: str) -> Sequence[LazyRow]:
        docs = sorted(self.run.memory.browsable, key=lambda doc: doc.id)
        found = search(docs, Query(query, **self.filters))
        return [partial(doc_row, self.host, doc) for doc in found]

    def action_cycle(self, name: str) -> None:
        self.cycle(name, sorted({getattr(doc, name) for doc in self.run.memory.browsable} - {""}))

    async def action_publish(self) -> None:
        await flows.choose_targets(self.host)


def doc_row(host: Host, doc: Doc, doubt: str = "") -> Row:
    marks = plain(f"{doubt}  ", "$warning") if doubt else plain(badge_prefix(doc), QUIET)
    label = plain(f"{doc.id:<10}", "bold") + marks + line(doc.title)
    details = partial(doc_content, doc)
    return Row(label, details, doc.path, lambda: host.open_view(DocView(host, doc)))
