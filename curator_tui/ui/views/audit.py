"""View 4: past runs, their decisions, and the docs that the journal does not vouch for."""

from collections.abc import Sequence
from functools import partial

from curator_tui.review.commit.outcomes import NOT_REVIEWED
from curator_tui.review.reports.audit import AUDIT_OUTCOMES, Audit, AuditedRun, Item, audit
from curator_tui.ui.content import QUIET, labelled, line, plain
from curator_tui.ui.keys import key
from curator_tui.ui.views.browser import Browser, LazyRow, Row
from curator_tui.ui.views.memory import doc_row


class AuditView(Browser):
    NUMBER = 4
    HEADING = "Who decided what, and when"
    BINDINGS = [key("o", "cycle_outcome", "outcome", "Show only one outcome")]
    _audit: Audit

    async def reload(self) -> None:
        self._audit = audit(self.run.memory)
        await super().reload()

    def find(self, query: str) -> Sequence[LazyRow]:
        outcome = self.filters.get("outcome", "")
        found = self._audit.narrowed(outcome, query)
        rows: list[LazyRow] = []
        for run in found.runs:
            items = (item for item in run.items if item.outcome != NOT_REVIEWED or outcome or query)
            rows += [partial(_run_row, run), *(partial(_item_row, item) for item in items)]
        rows += [partial(doc_row, self.host, doc, doubt) for doc, doubt in found.doubtful_docs]
        return rows + [partial(_summary_row, text) for text in found.other_summaries]

    def action_cycle_outcome(self) -> None:
        present = {item.outcome for run in self._audit.runs for item in run.items}
        self.cycle("outcome", [outcome for outcome in AUDIT_OUTCOMES if outcome in present])


def _run_row(run: AuditedRun) -> Row:
    details = [("Totals", run.report.totals_line), ("Run", f"{run.heading}; {run.state}")]
    if not run.report.has_candidates:
        details = [("Run", run.heading)]
    label = line(f"Run of {run.heading}", "bold")
    return Row(label, partial(labelled, details), f"{run.report.run_id}.jsonl")


def _item_row(item: Item) -> Row:
    doc_id = f"{item.record.docs[0].id}  " if item.record.docs else ""
    undone = "(undone) " if item.is_undone else ""
    outcome = plain(f"  {item.outcome:<11} {undone}", QUIET)
    label = outcome + plain(doc_id, "bold") + line(item.title)
    return Row(label, lambda: labelled(item.details), item.outcome.capitalize())


def _summary_row(text: str) -> Row:
    title = "A summary by devt's own curator"
    return Row(plain(title, "bold"), partial(plain, text), title)
