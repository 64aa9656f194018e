"""The keyword question, which every way to a live tombstone leads through."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from curator_tui.errors import CurateError
from curator_tui.model.docs import Draft
from curator_tui.model.plan import Plan
from curator_tui.review.queue import forms
from curator_tui.review.queue.keyword_hits import MOST_HITS, hits_of, warnings_for
from curator_tui.ui.content import QUIET, line, lines, plain
from curator_tui.ui.page import key
from curator_tui.ui.steps.preview import BACK, Approval, changes_content
from curator_tui.ui.widgets.bars import MainKey
from curator_tui.ui.widgets.fields import FieldRow
from curator_tui.ui.widgets.pane import Pane

_HITS_ABOVE = 3


class TombstoneStep(Approval):
    AUTO_FOCUS = "Text"
    BINDINGS = [key("tab", "app.focus_next"), key("shift+tab", "app.focus_previous")]

    def __init__(self, draft: Draft, make_plan: Callable[[Draft], Plan], subject: str) -> None:
        """`subject` is the id of the candidate or the doc that the tombstone is made of."""
        super().__init__()
        self._draft = draft
        self._make_plan = make_plan
        self._subject = subject
        self._rows: list[FieldRow] = []

    def compose_body(self) -> ComposeResult:
        typed = self.curate.unsaved.get(f"keywords {self._subject}", {})
        fields = forms.tombstone_fields(self._draft, is_new=self._is_of_a_note)
        self._rows = [FieldRow(each) for each in forms.refilled(fields, typed)]
        yield Static(id="consequences")
        yield from self._rows
        yield Static(id="reach")
        yield Pane(keys=("PgDn", "PgUp"))

    def on_mount(self) -> None:
        self.ask("Are these keywords exhaustive?", [("Tab", "next field"), ("←→", "change reason")])
        self.main_keys.show([MainKey("Enter", "Yes, they are", ("write this tombstone",)), BACK])
        mere_no = "For a mere no, press Esc, then x: that dismisses the note and bans nothing."
        said = [plain("Agents will never propose: ") + plain(self._draft.title, "bold")]
        self.query_one("#consequences", Static).update(
            lines(said + [plain(mere_no, QUIET)] * self._is_of_a_note)
        )
        self.on_field_row_changed()

    def on_field_row_changed(self) -> None:
        try:
            self.plan_again()
        except CurateError as error:  # such as that nothing has been changed yet
            self.pane.show(plain(f"No preview: {error}.", QUIET))

    async def action_approve(self) -> None:
        if self._values() == self.curate.unsaved.get(f"keywords {self._subject}"):
            await super().action_approve()

    def plan_again(self) -> None:
        self.plan = None
        values = self.curate.unsaved[f"keywords {self._subject}"] = self._values()
        errors = forms.errors_in(values, self._draft, None, self.run.memory.facts)
        for row in self._rows:
            row.show_error(errors.get(row.field.name))
        draft = forms.draft_with(values, self._draft)
        above, below = self._reach(draft)
        self.query_one("#reach", Static).update(above)
        if errors:
            self.pane.show(Content())
            return
        self.plan = self._make_plan(draft)
        parts = [
            lines(map(plain, self.plan.consequences)),
            below,
            changes_content(self.run.project, self.plan.changes),
        ]
        self.pane.show(lines(filter(None, parts), gap=1))

    @property
    def _is_of_a_note(self) -> bool:
        return self.run.find(self._subject) is not None

    def _values(self) -> dict[str, str]:
        return {row.field.name: row.value for row in self._rows}

    def _reach(self, draft: Draft) -> tuple[Content, Content]:
        """What the keywords would hide: the first few above the file, any others with it."""
        hits = hits_of(draft.keywords, self.run, self._subject)
        found = [
            plain(f"  {hit.name}{'' if hit.by_us else ', by devt’s substring rule'}: ", QUIET)
            + line(hit.title)
            for hit in hits
        ]
        number = f"over {MOST_HITS}" if len(hits) > MOST_HITS else len(hits)
        count = f"They also match {number} of the current notes and docs:"
        warnings = [line(f"! {warning}", "$warning") for warning in warnings_for(draft.keywords)]
        said = (
            plain(count, "$warning")
            if hits
            else plain("They match no other current note or doc.", QUIET)
        )
        return lines([*warnings[:2], said, *found[:_HITS_ABOVE]]), lines(found[_HITS_ABOVE:])
