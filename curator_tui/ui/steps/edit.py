"""The edit form. It checks every field as it is typed, and Esc loses nothing."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from curator_tui.errors import CurateError
from curator_tui.model.docs import DocType, Draft
from curator_tui.model.entries import EntryDraft
from curator_tui.review.queue import forms
from curator_tui.review.queue.cards import Card
from curator_tui.ui.content import quotes
from curator_tui.ui.page import Step, key
from curator_tui.ui.widgets.fields import FieldRow
from curator_tui.ui.widgets.pane import Pane


class EditForm(Step):
    IS_QUESTION = False  # it decides nothing, and early keys are typing that must not be lost
    BINDINGS = [
        key("tab", "app.focus_next"),
        key("shift+tab", "app.focus_previous"),
        # Without priority, so that they cannot overtake what was typed before them.
        Binding("enter", "app.focus_next"),
        Binding("ctrl+s", "save"),
    ]

    def __init__(
        self,
        subject: str,
        draft: Draft,
        save: Callable[[Draft, EntryDraft | None], Awaitable[None]],
        card: Card | None = None,
    ) -> None:
        """With a `card` this edits its draft; without, the frontmatter of the doc `subject`."""
        super().__init__()
        self._subject = subject
        self._draft = draft
        self._entry = card.entry if card else None
        self._save = save
        self._card = card
        self._form = VerticalScroll(id="form", can_focus=False)

    @property
    def _typed(self) -> dict[str, str]:
        """Only what differs from the draft, so that another type can bring its own text."""
        return self.curate.unsaved.setdefault(f"form {self._subject}", {})

    def compose_body(self) -> ComposeResult:
        yield self._form
        if self._card:
            yield Pane(id="reference", keys=("PgDn", "PgUp"))

    async def on_mount(self) -> None:
        question = (
            "Edit the draft. Nothing is written yet." if self._card else f"Edit {self._subject}"
        )
        save = "keep the edit" if self._card else "preview"
        self.ask(
            question,
            [("Ctrl+S", save), ("Tab ↑↓", "field"), ("←→", "choose, complete"), ("Esc", "back")],
        )
        if self._card:
            title = "The note, which stays as it is"
            self.pane.show(quotes(self._card.quotes), title)
        await self._lay_out(focus="title")

    async def on_field_row_changed(self, changed: FieldRow.Changed) -> None:
        self._remember()
        if changed.name == "doc_type":
            await self._lay_out(focus="doc_type")
        self._errors()

    async def action_save(self) -> None:
        self._remember()
        errors = self._errors()
        if wrong := next((row for row in self._rows if row.field.name in errors), None):
            wrong.editor.focus()
            raise CurateError(f"{wrong.field.label}: {errors[wrong.field.name]}")
        values, entry = self._values(), self._entry
        await self._save(
            forms.draft_with(values, self._base()), entry and forms.entry_with(values, entry)
        )
        if self._card:
            self.curate.unsaved.pop(f"form {self._subject}", None)

    @property
    def _rows(self) -> list[FieldRow]:
        return list(self._form.query(FieldRow))

    def _values(self) -> dict[str, str]:
        return {row.field.name: row.value for row in self._rows}

    def _base(self) -> Draft:
        """The draft for the type that is chosen now."""
        chosen = DocType(self._typed.get("doc_type", self._draft.doc_type))
        if self._card is None or chosen is self._draft.doc_type:
            return self._draft
        fresh = self._card.drafted_as(chosen)
        if DocType.REJECTED in (
            chosen,
            self._draft.doc_type,
        ):  # a rule and its rejection share no wording
            return fresh
        return replace(self._draft, doc_type=chosen, sections=fresh.sections)

    def _remember(self) -> None:
        for row in self._rows:
            if row.value != row.field.value or row.field.name in self._typed:
                self._typed[row.field.name] = row.value

    async def _lay_out(self, focus: str) -> None:
        fields = forms.fields_of(self._base(), self._entry, is_new=self._card is not None)
        completers = {"affects_paths": self.run.project.tree.completion}
        rows = [
            FieldRow(each, completers.get(each.name))
            for each in forms.refilled(fields, self._typed)
        ]
        kept = int(
            focus == "doc_type"
        )  # that row has the focus, and keys may be on their way to it
        await self._form.remove_children(self._rows[kept:])
        await self._form.mount_all(rows[kept:])
        self.set_focus(next(row.editor for row in self._rows if row.field.name == focus))
        self._errors()

    def _errors(self) -> dict[str, str]:
        errors = forms.errors_in(self._values(), self._base(), self._entry, self.run.memory.facts)
        warnings = forms.warnings_in(self._values(), self.run.memory.facts)
        for row in self._rows:
            row.show_error(errors.get(row.field.name), warnings.get(row.field.name))
        return errors
