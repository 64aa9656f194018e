"""View 4: past runs, their decisions, and the docs that the journal does not vouch for."""

from functools import partial

from textual.content import Content

from curator_tui.model.docs import Doc
from curator_tui.review.commit.outcomes import NOT_REVIEWED
from curator_tui.review.reports.audit import AUDIT_OUTCOMES, Audit, AuditedRun, Item, audit
from curator_tui.ui.content import QUIET, labelled, line, plain
from curator_tui.ui.keys import key
from curator_tui.ui.views.browser import Browser, Row
from curator_tui.ui.views.memory import doc_row


class AuditView(Browser):
    NUMBER = 4
    HEADING = "Who decided what, and when"
    BINDINGS = [key("o", "cycle_outcome", "outcome", "Show only one outcome")]
    _audit: Audit

    async def reload(self) -> None:
        self._audit = audit(self.run.memory)
        await super().reload()

    def find(self, query: str) -> list[Row]:
        outcome = self.filters.get("outcome", "")
        found = self._audit.narrowed(outcome, query)
        rows = []
        for run in found.runs:
            items = (item for item in run.items if item.outcome != NOT_REVIEWED or outcome or query)
            rows += [_run_row(run), *map(_item_row, items)]
        rows += [doc_row(self.host, d, partial(_doubt, d, why)) for d, why in found.doubtful_docs]
        title = "A summary by devt's own curator"
        return rows + [
            Row(partial(plain, title, "bold"), partial(plain, text), title)
            for text in found.other_summaries
        ]

    def action_cycle_outcome(self) -> None:
        present = {item.outcome for run in self._audit.runs for item in run.items}
        self.cycle("outcome", [outcome for outcome in AUDIT_OUTCOMES if outcome in present])


def _run_row(run: AuditedRun) -> Row:
    state = "finished" if run.report.is_finished else "not finished"
    details = [("Totals", run.report.totals_line), ("Run", f"{run.heading}; {state}")]
    label = partial(line, f"Run of {run.heading}", "bold")
    return Row(label, partial(labelled, details), f"{run.report.run_id}.jsonl")


def _item_row(item: Item) -> Row:
    def label() -> Content:
        ids = "".join(f"{mark.id}  " for mark in item.record.docs[:1])
        undone = "(undone) " if item.is_undone else ""
        return (
            plain(f"  {item.outcome:<11} {undone}", QUIET) + plain(ids, "bold") + line(item.title)
        )

    return Row(label, lambda: labelled(item.details), item.outcome.capitalize())


def _doubt(doc: Doc, why: str) -> Content:
    return plain(f"{doc.id:<10}", "bold") + plain(f"{why}  ", "$warning") + line(doc.title)
