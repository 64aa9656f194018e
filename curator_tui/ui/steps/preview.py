"""The preview: exactly what Enter will write."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from curator_tui.errors import StalePlanError
from curator_tui.model.plan import Change, Plan
from curator_tui.project import Project
from curator_tui.review.commit.summary import render_section
from curator_tui.review.plans import diffs
from curator_tui.text.visible import shortened
from curator_tui.ui.content import QUIET, lines, plain
from curator_tui.ui.page import SCROLLING, Step, key
from curator_tui.ui.widgets.bars import MainKey
from curator_tui.ui.widgets.pane import Pane

_SIGN_STYLES = {"+": "$success", "-": "$error", " ": QUIET, diffs.GAP: QUIET, "": ""}
_MOST_CONSEQUENCES = 6
_SMALLEST_TERMINAL = (40, 16)
BACK = MainKey("Esc", "Back", ("nothing is written",))


class Approval(Step):
    """A step whose Enter commits the Plan on screen, or shows it anew if the files moved on."""

    APPROVES = True
    HAS_MAIN_KEYS = True
    BINDINGS = [key("enter", "approve")]
    plan: Plan | None = None

    def plan_again(self) -> None:
        raise NotImplementedError

    async def action_approve(self) -> None:
        if self.plan is None:
            self.plan_again()
            return
        width, height = _SMALLEST_TERMINAL
        if self.size.width < width or self.size.height < height:
            self.heading.update(plain(f"Too small. Enlarge to {width}x{height}.", "$error"))
            return
        try:
            await self.curate.decide(self.plan)
        except StalePlanError as error:
            self.plan = None
            self.wait_until_shown()
            self.plan_again()
            self.say(f"{error}. Nothing was written; this is the new preview.", "notice")


class Preview(Approval):
    BINDINGS = [*SCROLLING, key("q", "app.quit")]
    APPROVE = MainKey("Enter", "Approve", ("write exactly this",))

    def __init__(self, make_plan: Callable[[], Plan]) -> None:
        super().__init__()
        self._make_plan = make_plan
        self.plan = make_plan()

    def compose_body(self) -> ComposeResult:
        yield Static(id="consequences")
        yield Pane()

    def on_mount(self) -> None:
        self.main_keys.show([self.APPROVE, BACK])
        self._show()

    def plan_again(self) -> None:
        self.plan = self._make_plan()
        self._show()

    def files(self, plan: Plan) -> Content:
        only_journal = plain("No memory file changes. The journal records the decision.", QUIET)
        return changes_content(self.run.project, plan.changes) or only_journal

    def _show(self) -> None:
        assert self.plan is not None
        self.ask(self.plan.question, [])
        said = [plain(each) for each in self.plan.consequences]
        self.query_one("#consequences", Static).update(lines(said[:_MOST_CONSEQUENCES]))
        rest = [lines(said[_MOST_CONSEQUENCES:])] if said[_MOST_CONSEQUENCES:] else []
        names = ", ".join(shortened(change.path.name, 24) for change in self.plan.changes)
        title = f"{len(self.plan.changes)} files: {names}" if len(self.plan.changes) > 1 else ""
        self.pane.show(lines([*rest, self.files(self.plan)], gap=1), title)


class FinishPreview(Preview):
    APPROVE = MainKey("Enter", "Finish", ("record this run and exit",))

    def files(self, plan: Plan) -> Content:
        project = self.run.project
        section = render_section(project, self.run.recorder.summary_report(self.run.unrecorded()))
        summary = lines(
            [_file_heading(project.label(project.summary_path), "this run"), plain(section)]
        )
        return lines(filter(None, [changes_content(project, plan.changes), summary]), gap=1)


def changes_content(project: Project, changes: Iterable[Change]) -> Content:
    return lines((_change(project, change) for change in changes), gap=1)


def _change(project: Project, change: Change) -> Content:
    shown = (
        plain(f"{sign} {text}" if sign else text, _SIGN_STYLES[sign])
        for sign, text in diffs.diff_lines(change)
    )
    return lines([_file_heading(project.label(change.path), diffs.verb_for(change)), *shown])


def _file_heading(label: str, verb: str) -> Content:
    return plain(label, "bold $primary") + plain(f" ({verb})", QUIET)
