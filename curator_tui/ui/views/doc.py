"""One doc or entry, with what can be done to it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from curator_tui.errors import CurateError
from curator_tui.model.docs import Doc, Draft, Home
from curator_tui.model.judgement import Concern
from curator_tui.model.plan import Plan
from curator_tui.review.plans import doc_decisions
from curator_tui.review.queue.forms import FormField
from curator_tui.stores.doc_edits import as_draft
from curator_tui.ui import flows
from curator_tui.ui.content import QUIET, badge, doc_content, lines, paragraphs, plain, warning
from curator_tui.ui.host import Host
from curator_tui.ui.keys import SCROLLING, Key, key
from curator_tui.ui.steps.checklist import Checklist, Item
from curator_tui.ui.views.view import View
from curator_tui.ui.widgets.pane import Pane


class DocView(View):
    NUMBER = 3
    MOST_MAIN_KEYS = 5
    BINDINGS = [
        key("i", "renumber", "Renumber", "Give one of two docs with one id a free id", "a free id"),
        key("p", "activate", "Activate", "Activate a candidate", "make it a rule"),
        key("w", "keywords", "Keywords", "Change a tombstone's keywords", "widen the ban"),
        key("e", "edit", "Edit", "Edit the frontmatter", "frontmatter", "change the frontmatter"),
        key("r", "retract", "Retract", "Retract it; it stays as a record", "stop using it"),
        key("s", "supersede", "Supersede", "Supersede it by another doc", "by another doc"),
        key("a", "adopt", "Adopt", "Vouch for a doc that no review approved", "vouch for it"),
        key("escape,b,left", "back", "back", "Go back"),
        *SCROLLING,
    ]

    def __init__(self, host: Host, doc: Doc) -> None:
        super().__init__(host)
        self.doc = doc
        self.concerns: Sequence[Concern] = ()
        self._warnings = Static(id="warnings")

    def compose_body(self) -> ComposeResult:
        yield self._warnings
        yield Pane()

    async def reload(self) -> None:
        await super().reload()
        memory, old = self.run.memory, self.doc
        entry = memory.entries.get(old.id) if old.home is Home.SHAKTRA else None
        if doc := entry.as_doc() if entry else memory.store.at(old.path):
            self.show(doc, f"{doc.id}, a {doc.doc_type.noun}")
        else:
            await self.host.close_view()

    def show(self, doc: Doc, heading: str) -> None:
        if doc != self.doc:
            self.host.typed(f"form {doc.path}").clear()
            self.host.typed(f"ban {doc.path}").clear()
        self.doc = doc
        said = [concern.text for concern in self.concerns]
        said += [f"{twin.path} has the same id." for twin in self.run.memory.twins_of(doc)]
        if not self.concerns and (reason := self._unapproved_reason):
            said.append(f"{reason.capitalize()}, so it is not published as it stands.")
        self._warnings.update(lines(map(warning, said)))
        self._warnings.display = bool(said)
        marks = badge(doc) + (", it is read-only here" if doc.home is Home.SHARED else "")
        self.heading.update(plain(heading, "bold") + plain(f"  {marks}", QUIET))
        others = (
            lines([plain(f"{each.other.id}:", QUIET), doc_content(each.other)])
            for each in self.concerns
            if each.other
        )
        place = f"{doc.path}:{doc.line}" if doc.home is Home.RULES else doc.path
        self.pane.show(paragraphs(self.content(), *others), place)
        self.show_keys()

    def content(self) -> Content:
        return doc_content(self.doc)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        doc, is_local = self.doc, self.doc.home is Home.LOCAL
        match action:
            case "renumber":
                return bool(self.run.memory.twins_of(doc))
            case "adopt":
                return bool(self._unapproved_reason)
            case "activate":
                return is_local and doc.status == "candidate"
            case "keywords":
                return is_local and doc.is_tombstone and doc.is_live
            case "edit":  # the form wants keywords, and retracting a tombstone drops them
                return is_local and (doc.is_live or bool(doc.keywords) or not doc.is_tombstone)
            case "supersede":
                return is_local and doc.is_live
            case "retract":
                return doc.is_live and (is_local or doc.home is Home.SHAKTRA)
        return True

    def worded(self, declared: Key) -> Key:
        is_archiving = declared.action == "retract" and self.doc.home is Home.SHAKTRA
        return replace(declared, description="Archive") if is_archiving else declared

    async def action_back(self) -> None:
        await self.host.close_view()

    async def action_activate(self) -> None:
        if self.doc.is_tombstone:
            await self._ask_keywords(doc_decisions.activate, as_draft(self.doc))
        else:
            await self.preview(doc_decisions.activate)

    async def action_adopt(self) -> None:
        await self.preview(doc_decisions.adopt)

    async def action_keywords(self) -> None:
        await self._ask_keywords(doc_decisions.edit, as_draft(self.doc))

    async def action_edit(self) -> None:
        from curator_tui.ui.steps.edit import Edited, EditForm

        memory, doc = self.run.memory, self.doc

        async def save(edited: Edited) -> None:
            draft, _entry = edited
            if draft.keywords != doc.keywords and doc.is_live:
                self.host.typed(f"ban {doc.path}").clear()  # or it would hide the edited keywords
                await self._ask_keywords(doc_decisions.edit, draft)
            else:
                await self.preview(doc_decisions.edit, draft)

        typed = self.host.typed(f"form {doc.path}")  # after an undo, another doc may get its id
        await self.host.ask(partial(EditForm, memory, doc.id, as_draft(doc), typed), save)

    async def action_supersede(self) -> None:
        async def answer(typed: str) -> None:
            successor = self.run.memory.store.by_id.get(typed.upper())
            if successor is None:
                raise CurateError("type the id of a doc, as the Memory view lists them")
            await self.preview(doc_decisions.supersede, successor)

        others = (concern.other for concern in self.concerns if concern.other)
        rival = next((each.id for each in others if each.home is Home.LOCAL), "")
        field = FormField("id", "Successor", rival, hint="the id of the doc that replaces it")
        await self.prompt(f"Which doc supersedes {self.doc.id}?", field, answer)

    async def action_retract(self) -> None:
        field = FormField("remark", "Why", "", hint="optional")
        question = f"Why does {self.doc.id} not hold any more?"
        await self.prompt(question, field, partial(self.preview, doc_decisions.retract))

    async def action_renumber(self) -> None:
        linking = doc_decisions.linking_to(self.run.memory, self.doc)
        if not linking:
            await self.preview(doc_decisions.renumber, [])
            return

        async def answer(ticked: list[int]) -> None:
            await self.preview(doc_decisions.renumber, [linking[each][0] for each in ticked])

        items = [Item(other.id, other.title, is_meant) for other, is_meant in linking]
        meaning = f"Two docs are called {self.doc.id}. Ticked links follow: {self.doc.title}"
        step = partial(Checklist, "Which links mean this doc?", meaning, items)
        await self.host.ask(step, answer)

    async def preview(self, decision: Callable[..., Plan], *arguments: object) -> None:
        await flows.preview(self.host, partial(decision, self.run.memory, self.doc, *arguments))

    async def prompt(
        self,
        question: str,
        field: FormField,
        then: Callable[[str], Awaitable[None]],
        meaning: str = "You see the changes before they are written.",
    ) -> None:
        from curator_tui.ui.steps.prompt import Prompt

        step = partial(Prompt, question, meaning, doc_content(self.doc), field, {})
        await self.host.ask(step, then)

    @property
    def _unapproved_reason(self) -> str:
        return self.run.memory.unapproved_reason(self.doc) if self.doc.home is Home.LOCAL else ""

    async def _ask_keywords(self, decision: Callable[..., Plan], draft: Draft) -> None:
        make_plan = partial(decision, self.run.memory, self.doc)
        typed = self.host.typed(f"ban {self.doc.path}")
        await flows.ask_keywords(self.host, self.doc.id, draft, make_plan, typed)
