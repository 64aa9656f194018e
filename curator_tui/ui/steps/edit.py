"""The edit form. It checks every field as it is typed, and Esc loses nothing."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from curator_tui.errors import CurateError
from curator_tui.model.docs import DocType, Draft
from curator_tui.model.entries import EntryDraft
from curator_tui.review.memory import Memory
from curator_tui.review.queue import forms
from curator_tui.review.queue.cards import Card
from curator_tui.ui.content import quotes
from curator_tui.ui.keys import Key, key
from curator_tui.ui.steps.step import Step
from curator_tui.ui.widgets.fields import FIELD_KEYS, FieldRow, values_of
from curator_tui.ui.widgets.pane import Pane

Edited = tuple[Draft, EntryDraft | None]


class EditForm(Step[Edited]):
    IS_QUESTION = False  # it decides nothing, and early keys are typing that must not be lost
    BINDINGS = [key("ctrl+s", "save", "keep the edit", "Keep the edit"), *FIELD_KEYS]

    def __init__(
        self, memory: Memory, subject: Card | str, draft: Draft, typed: dict[str, str]
    ) -> None:
        """This edits a card's draft, or the frontmatter of the doc with that id.

        `typed` gets only what differs from the draft, so that another type can bring its own text.
        """
        self._card = subject if isinstance(subject, Card) else None
        question = "Edit the draft. Nothing is written yet." if self._card else f"Edit {subject}"
        super().__init__(question)
        self._memory = memory
        self._draft = draft
        self._typed = typed
        self._entry = self._card.entry if self._card else None
        self._form = VerticalScroll(id="form", can_focus=False)

    def compose_body(self) -> ComposeResult:
        yield self._form
        if self._card:
            yield Pane(id="reference", keys=("PgDn", "PgUp"))

    async def on_mount(self) -> None:
        if self._card:
            self.pane.show(quotes(self._card.quotes), "The note, which stays as it is")
        await self._lay_out(focus="title")

    def worded(self, declared: Key) -> Key:
        is_previewed = declared.action == "save" and not self._card
        return replace(declared, description="preview") if is_previewed else declared

    async def on_field_row_changed(self, changed: FieldRow.Changed) -> None:
        self._remember()
        if changed.name == "doc_type":
            await self._lay_out(focus="doc_type")
        self._errors()

    def action_save(self) -> None:
        self._remember()
        errors = self._errors()
        if wrong := next((row for row in self._rows if row.field.name in errors), None):
            wrong.editor.focus()
            raise CurateError(f"{wrong.field.label}: {errors[wrong.field.name]}")
        values, entry = values_of(self._rows), self._entry
        draft = forms.draft_with(values, self._base())
        draft = forms.with_folders_as_globs(draft, self._draft, self._memory.facts)
        self.action_answer((draft, entry and forms.entry_with(values, entry)))

    @property
    def _rows(self) -> list[FieldRow]:
        return list(self._form.query(FieldRow))

    def _base(self) -> Draft:
        """The draft for the type that is chosen now."""
        chosen = DocType(self._typed.get("doc_type", self._draft.doc_type))
        if self._card is None or chosen is self._draft.doc_type:
            return self._draft
        sections = forms.draft_with(self._typed, self._draft).sections
        return self._card.retyped(replace(self._draft, sections=sections), chosen)

    def _left_out(self, chosen: DocType) -> dict[str, str]:
        """A warning for the type, if it has no place for a section that was typed into."""
        own = self._draft.doc_type
        placed = chosen.sections + (() if DocType.REJECTED in (own, chosen) else own.sections)
        typed = (name for name, text in self._typed.items() if text.strip())
        headings = (n.removeprefix(forms.SECTION) for n in typed if n.startswith(forms.SECTION))
        lost = [each for each in headings if each not in placed]
        return {"doc_type": f"this leaves out what you typed under {lost[0]}"} if lost else {}

    def _remember(self) -> None:
        for row in self._rows:
            row.remember(self._typed)

    async def _lay_out(self, focus: str) -> None:
        fields = forms.fields_of(self._base(), self._entry, is_new=self._card is not None)
        completers = {"affects_paths": self._memory.project.tree.completion}
        rows = [FieldRow(each, self._typed, completers.get(each.name)) for each in fields]
        kept = 1 if focus == "doc_type" else 0  # keys may be on their way to that row
        await self._form.remove_children(self._rows[kept:])
        await self._form.mount_all(rows[kept:])
        self.set_focus(next(row.editor for row in self._rows if row.field.name == focus))
        self._errors()

    def _errors(self) -> dict[str, str]:
        values, base, facts = values_of(self._rows), self._base(), self._memory.facts
        errors = forms.errors_in(values, base, self._entry, facts)
        warnings = forms.warnings_in(values, base, facts) | self._left_out(base.doc_type)
        for row in self._rows:
            row.show_error(errors.get(row.field.name), warnings.get(row.field.name))
        return errors
