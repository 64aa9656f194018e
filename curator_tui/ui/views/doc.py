"""One doc or entry, with what can be done to it: from a list, or as an upkeep card."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Static

from curator_tui.errors import CurateError
from curator_tui.model.docs import Doc, Draft, Home
from curator_tui.model.entries import EntryDraft
from curator_tui.model.plan import Plan
from curator_tui.review.plans import doc_decisions
from curator_tui.review.queue.forms import FormField
from curator_tui.review.reports.upkeep import Concern
from curator_tui.stores.doc_edits import as_draft
from curator_tui.ui.content import QUIET, badge, doc_content, lines, plain
from curator_tui.ui.page import SCROLLING, View, key
from curator_tui.ui.steps.checklist import Checklist
from curator_tui.ui.widgets.bars import MainKey
from curator_tui.ui.widgets.pane import Pane

_ACTIONS = {
    "t": ("confirm", MainKey("t", "Still true", ("stop asking",))),
    "i": ("renumber", MainKey("i", "Renumber", ("take a free id",))),
    "p": ("activate", MainKey("p", "Activate", ("make it a rule",))),
    "w": ("keywords", MainKey("w", "Keywords", ("widen the ban",))),
    "e": ("edit", MainKey("e", "Edit", ("frontmatter", "change the frontmatter"))),
    "r": ("retract", MainKey("r", "Retract", ("stop using it",))),
    "s": ("supersede", MainKey("s", "Supersede", ("by another doc",))),
    "a": ("adopt", MainKey("a", "Adopt", ("vouch for it",))),
}
_MAIN_KEYS = 5
_TO_PREVIEW = MainKey("Enter", "Preview", ("see the changes",))


class DocView(View):
    NUMBER = 3
    HAS_MAIN_KEYS = True
    BINDINGS = [
        *SCROLLING,
        *(key(letter, name) for letter, (name, _) in _ACTIONS.items()),
        key("n,right", "next"),
        key("escape,b,left", "app.back"),
    ]

    def __init__(
        self,
        doc: Doc,
        concerns: Sequence[Concern] = (),
        later: Sequence[tuple[Doc, Sequence[Concern]]] = (),
    ) -> None:
        """With `concerns` this is an upkeep card, and `later` holds the ones after it."""
        super().__init__()
        self._doc = doc
        self._concerns = concerns
        self._later = list(later)
        self._offered = ""

    def compose_body(self) -> ComposeResult:
        yield Static(id="warnings")
        yield Pane()

    async def reload(self) -> None:
        await super().reload()
        memory, old = self.run.memory, self._doc
        entry = memory.entries.get(old.id) if old.home is Home.SHAKTRA else None
        doc = entry.as_doc() if entry else memory.store.at(old.path)
        if doc is None or (self._concerns and doc.path in self.run.recorder.decided_docs):
            await self.action_next()
            return
        if doc != old:
            for form in ("form", "keywords"):
                self.curate.unsaved.pop(f"{form} {doc.id}", None)
        self._doc = doc
        doubt = memory.unapproved_reason(doc) if doc.home is Home.LOCAL else ""
        twins = memory.twins_of(doc)
        said = [concern.text for concern in self._concerns]
        said += [f"{twin.path} has the same id." for twin in twins]
        said += [f"{doubt.capitalize()}, so it is not published."] * bool(
            doubt and not self._concerns
        )
        self.query_one("#warnings", Static).update(lines(plain(f"! {s}", "$warning") for s in said))
        self.query_one("#warnings").display = bool(said)
        title = f"Is {doc.id} still true?" if self._concerns else f"{doc.id}, a {doc.doc_type.noun}"
        self.heading.update(plain(title, "bold") + plain(f"  {badge(doc)}", QUIET))
        rivals = [
            lines(
                [
                    plain(f"It seems to conflict with {each.other.id}:", QUIET),
                    doc_content(each.other),
                ]
            )
            for each in self._concerns
            if each.other
        ]
        self.pane.show(lines([doc_content(doc), *rivals], gap=1), doc.path)
        self._offer(doc, is_doubted=bool(doubt), has_twin=bool(twins))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        letter = next((k for k, (name, _) in _ACTIONS.items() if name == action), None)
        return letter is None or letter in self._offered

    async def action_next(self) -> None:
        if self._later:
            self._doc, self._concerns = self._later.pop(0)
            await self.reload()
        else:
            await self.curate.action_back()

    async def action_confirm(self) -> None:
        keys = [concern.key for concern in self._concerns]
        await self.curate.preview(partial(doc_decisions.confirm, self.run.memory, self._doc, keys))

    async def action_activate(self) -> None:
        if self._doc.is_tombstone:
            await self._ask_keywords(partial(doc_decisions.activate, self.run.memory, self._doc))
        else:
            await self.curate.preview(partial(doc_decisions.activate, self.run.memory, self._doc))

    async def action_adopt(self) -> None:
        await self.curate.preview(partial(doc_decisions.adopt, self.run.memory, self._doc))

    async def action_keywords(self) -> None:
        await self._ask_keywords(partial(doc_decisions.edit, self.run.memory, self._doc))

    async def action_edit(self) -> None:
        from curator_tui.ui.steps.edit import EditForm

        edit = partial(doc_decisions.edit, self.run.memory, self._doc)

        async def save(draft: Draft, _entry: EntryDraft | None) -> None:
            if draft.keywords != self._doc.keywords and self._doc.is_live:
                await self._ask_keywords(edit, draft)
            else:
                await self.curate.preview(partial(edit, draft))

        await self.app.push_screen(EditForm(self._doc.id, as_draft(self._doc), save))

    async def action_supersede(self) -> None:
        async def answer(typed: str) -> None:
            successor = self.run.memory.store.by_id.get(typed.upper())
            if successor is None:
                raise CurateError(f"no doc has the id “{typed}”; the Memory view lists them")
            await self.curate.preview(
                partial(doc_decisions.supersede, self.run.memory, self._doc, successor)
            )

        rival = next((concern.other.id for concern in self._concerns if concern.other), "")
        field = FormField(
            "successor", "Successor", rival, hint="the id of the doc that replaces it"
        )
        await self._prompt(f"Which doc supersedes {self._doc.id}?", field, answer)

    async def action_retract(self) -> None:
        async def answer(reason: str) -> None:
            await self.curate.preview(
                partial(doc_decisions.retract, self.run.memory, self._doc, reason)
            )

        field = FormField("remark", "Why", "", hint="optional")
        await self._prompt(f"Why does {self._doc.id} not hold any more?", field, answer)

    async def action_renumber(self) -> None:
        memory, doc = self.run.memory, self._doc
        linking = doc_decisions.linking_to(memory, doc)

        async def answer(ticked: list[int]) -> None:
            chosen = [linking[position][0] for position in ticked]
            await self.curate.preview(partial(doc_decisions.renumber, memory, doc, chosen))

        if not linking:
            await answer([])
            return
        items = [(other.id, other.title, is_meant) for other, is_meant in linking]
        meaning = f"Two docs are called {doc.id}. Ticked links follow this one: {doc.title}"
        await self.app.push_screen(Checklist("Which links mean this doc?", meaning, items, answer))

    def _offer(self, doc: Doc, *, is_doubted: bool, has_twin: bool) -> None:
        is_local = doc.home is Home.LOCAL
        possible = {
            "t": bool(self._concerns),
            "i": has_twin,
            "p": is_local and doc.status == "candidate",
            "a": is_doubted,
            "w": is_local and doc.is_tombstone and doc.is_live,
            "e": is_local,
            "s": is_local and doc.is_live,
            "r": doc.is_live and (is_local or doc.home is Home.SHAKTRA),
        }
        self._offered = "".join(letter for letter in _ACTIONS if possible[letter])
        keys = [_ACTIONS[letter][1] for letter in self._offered]
        if doc.home is Home.SHAKTRA:
            keys = [replace(each, name="Archive") for each in keys]
        self.main_keys.show(
            keys[:_MAIN_KEYS] or [MainKey("Esc", "Back", ("it is read-only here",))]
        )
        quiet = [(each.key, each.name.lower()) for each in keys[_MAIN_KEYS:]]
        quiet += [("n", "next")] * bool(self._concerns)
        self.key_line.show(
            [*quiet, ("j/k", "scroll"), ("u", "undo"), ("Esc", "back"), ("q", "quit")]
        )

    async def _ask_keywords(
        self, make_plan: Callable[[Draft], Plan], draft: Draft | None = None
    ) -> None:
        from curator_tui.ui.steps.tombstone import TombstoneStep

        await self.app.push_screen(
            TombstoneStep(draft or as_draft(self._doc), make_plan, self._doc.id)
        )

    async def _prompt(
        self, question: str, field: FormField, answer: Callable[[str], Awaitable[None]]
    ) -> None:
        from curator_tui.ui.steps.prompt import Prompt

        meaning = "It stays as a record. You see the changes before they are written."
        subject = doc_content(self._doc)
        await self.app.push_screen(Prompt(question, meaning, field, subject, _TO_PREVIEW, answer))
