"""The keyword question, which every way to a live tombstone leads through."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from curator_tui.errors import CurateError
from curator_tui.model.docs import Draft
from curator_tui.model.plan import Plan
from curator_tui.review.queue import forms
from curator_tui.review.queue.keyword_hits import MOST_HITS, hits_of
from curator_tui.review.queue.run import Run
from curator_tui.triage.drafting import keyword_warning
from curator_tui.ui.content import QUIET, line, lines, paragraphs, plain
from curator_tui.ui.keys import key
from curator_tui.ui.steps.preview import changes_content
from curator_tui.ui.steps.step import BACK, Step
from curator_tui.ui.widgets.fields import FIELD_KEYS, FieldRow, values_of
from curator_tui.ui.widgets.pane import Pane

_HITS_ABOVE = 3
_MERE_NO = "For a mere no, press Esc, then x: that dismisses the note and bans nothing."


class TombstoneStep(Step[Plan]):
    """Returns the Plan that it showed."""

    APPROVES = True
    AUTO_FOCUS = "Text"
    BINDINGS = [
        key("enter", "approve", "Yes, they are", "Write what is shown", "write this tombstone"),
        BACK,
        *FIELD_KEYS,
    ]
    plan: Plan | None = None

    def __init__(
        self,
        run: Run,
        subject: str,
        draft: Draft,
        make_plan: Callable[[Draft], Plan],
        typed: dict[str, str],
    ) -> None:
        """`subject` is the id of the candidate or the doc that the tombstone is made of."""
        super().__init__("Are these keywords exhaustive?")
        self._run = run
        self._subject = subject
        self._draft = draft
        self._make_plan = make_plan
        self._typed = typed
        self._previewed: dict[str, str] = {}
        candidate = run.find(subject)
        is_drafted = candidate is not None and not run.edits(candidate).markdown
        fields = forms.tombstone_fields(draft, is_new=is_drafted)  # else its sections are written
        self._rows = [FieldRow(each, typed) for each in fields]
        said = plain("Agents will never propose: ") + plain(draft.title, "bold")
        self.consequences.update(lines([said, plain(_MERE_NO, QUIET)]) if candidate else said)

    def compose_body(self) -> ComposeResult:
        yield self.consequences
        yield from self._rows
        yield Static(id="reach")
        yield Pane(keys=("PgDn", "PgUp"))

    def on_mount(self) -> None:
        self.on_field_row_changed()

    def on_field_row_changed(self) -> None:
        try:
            self._plan_again()
        except CurateError as error:  # such as that nothing has been changed yet
            self.pane.show(plain(f"No preview: {error}.", QUIET))

    def action_approve(self) -> None:
        if self.plan is None:
            self._plan_again()
        elif values_of(self._rows) == self._previewed:  # the last key has reached the preview
            self.action_answer(self.plan)

    def _plan_again(self) -> None:
        self.plan, values = None, values_of(self._rows)
        self._previewed = values
        for row in self._rows:
            row.remember(self._typed)
        errors = forms.errors_in(values, self._draft, None, self._run.memory.facts)
        for row in self._rows:
            row.show_error(errors.get(row.field.name))
        draft = forms.draft_with(values, self._draft)
        above, below = self._reach(draft)
        self.query_one("#reach", Static).update(above)
        if errors:
            self.pane.show(Content())
            return
        self.plan = self._make_plan(draft)
        changes = changes_content(self._run.project, self.plan.changes)
        self.pane.show(paragraphs(lines(map(plain, self.plan.consequences)), below, changes))

    def _reach(self, draft: Draft) -> tuple[Content, Content]:
        """What the keywords would hide: the first few above the file, any others with it."""
        hits = hits_of(draft.keywords, self._run, self._subject)
        found = [
            plain(f"  {hit.name}{'' if hit.by_us else ', by devt’s substring rule'}: ", QUIET)
            + line(hit.title)
            for hit in hits
        ]
        number = f"over {MOST_HITS}" if len(hits) > MOST_HITS else len(hits)
        if hits:
            said = plain(
                f"They match {number} more; a note among them leaves the queue:", "$warning"
            )
        else:
            said = plain("They match no other current note or doc.", QUIET)
        warnings = [
            line(f'! "{keyword}": {warning}', "$warning")
            for keyword in draft.keywords
            if (warning := keyword_warning(keyword))
        ]
        return lines([*warnings[:2], said, *found[:_HITS_ABOVE]]), lines(found[_HITS_ABOVE:])
