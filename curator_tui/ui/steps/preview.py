"""The preview: the rule and where it goes, and then exactly what Enter will write."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from textual.app import ComposeResult
from textual.content import Content

from curator_tui.model.plan import Change, Plan
from curator_tui.project import Project
from curator_tui.review.commit.summary import render_section
from curator_tui.review.plans import diffs
from curator_tui.review.plans.finishing import finish
from curator_tui.review.queue.run import Run
from curator_tui.text.visible import shortened
from curator_tui.ui.content import QUIET, lines, paragraphs, plain
from curator_tui.ui.keys import QUIT, SCROLLING, Key, key
from curator_tui.ui.steps.step import BACK, Step
from curator_tui.ui.widgets.pane import Pane

_SIGN_STYLES = {"+": "$success", "-": "$error", " ": QUIET, diffs.GAP: QUIET, "": ""}
_MOST_ROWS_ABOVE = 8
_APPROVE = key("enter", "approve", "Approve", "Write what is shown", "write exactly this")


class Preview(Step[Plan]):
    """Returns the Plan that it showed."""

    APPROVES = True
    BINDINGS = [_APPROVE, BACK, *SCROLLING, QUIT]

    def __init__(self, project: Project, plan: Plan) -> None:
        super().__init__(plan.question)
        self.plan = plan
        self._project = project

    def compose_body(self) -> ComposeResult:
        yield self.consequences
        yield Pane()

    def on_mount(self) -> None:
        plan, width = self.plan, max(1, self.app.size.width - 4)
        above = [plain(plan.rule, "bold $success"), self._destination(width)] if plan.rule else []
        below = list(map(plain, plan.consequences))
        while below and len(lines([*above, below[0]]).wrap(width)) <= _MOST_ROWS_ABOVE:
            above.append(below.pop(0))
        self.consequences.update(lines(above))
        names = ", ".join(shortened(change.path.name, 24) for change in plan.changes)
        title = f"{len(plan.changes)} files: {names}" if len(plan.changes) > 1 else ""
        self.pane.show(paragraphs(lines(below), self.files()), title)

    def worded(self, declared: Key) -> Key:
        writes_nothing = declared == _APPROVE and not self.plan.changes
        return replace(declared, consequences=("record it",)) if writes_nothing else declared

    def files(self) -> Content:
        only_journal = plain("No memory file changes. The journal records the decision.", QUIET)
        return changes_content(self._project, self.plan.changes) or only_journal

    def action_approve(self) -> None:
        self.action_answer(self.plan)

    def _destination(self, width: int) -> Content:
        path = plain(f"→ {self._project.label(self.plan.changes[0].path)}", QUIET)
        return path.truncate(width, ellipsis=True)


class FinishPreview(Preview):
    BINDINGS = [key("enter", "approve", "Finish", "End the review", "record this run and exit")]

    def __init__(self, run: Run) -> None:
        super().__init__(run.project, finish(run))
        self._summary = render_section(run.project, run.recorder.summary_report(run.unrecorded()))

    def files(self) -> Content:
        heading = _file_heading(self._project.label(self._project.summary_path), "this run")
        changes = changes_content(self._project, self.plan.changes)
        return paragraphs(changes, lines([heading, plain(self._summary)]))


def changes_content(project: Project, changes: Iterable[Change]) -> Content:
    return paragraphs(*(_change(project, change) for change in changes))


def _change(project: Project, change: Change) -> Content:
    shown = (
        plain("\n".join(f"{sign} {text}" if sign else text for _, text in run), _SIGN_STYLES[sign])
        for sign, run in groupby(diffs.diff_lines(change), itemgetter(0))
    )
    return lines([_file_heading(project.label(change.path), diffs.verb_for(change)), *shown])


def _file_heading(label: str, verb: str) -> Content:
    return plain(label, "bold $primary") + plain(f" ({verb})", QUIET)
