"""The app: moving between screens, and handing approved Plans to the run."""

import asyncio
import signal
import sys
import termios
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from textual import events
from textual.actions import ActionParseResult
from textual.app import App, SuspendNotSupported
from textual.dom import DOMNode
from textual.timer import Timer

from curator_tui.errors import CurateError, StalePlanError
from curator_tui.model.docs import Doc
from curator_tui.model.plan import Plan
from curator_tui.model.records import Action
from curator_tui.review.background import PATIENCE_SECONDS, Background
from curator_tui.review.plans.finishing import finish
from curator_tui.review.plans.undoing import undo
from curator_tui.review.queue.run import Run
from curator_tui.ui import theme
from curator_tui.ui.gate import Gate
from curator_tui.ui.page import TALL, WIDE, Page, Step, View, key
from curator_tui.ui.steps.preview import FinishPreview, Preview
from curator_tui.ui.steps.reader import Help, Loading
from curator_tui.ui.views.card import CardView
from curator_tui.ui.views.closing import ClosingView
from curator_tui.ui.views.doc import DocView

_POLL_SECONDS = 0.05
_INDEX_DELAY_PER_DOC = 0.0002  # seconds; a large index waits for a pause between decisions


class CurateApp(App[None], inherit_bindings=False):
    TITLE = "curate"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]
    BINDINGS = [key("ctrl+c,ctrl+q", "quit"), key("ctrl+t", "switch_theme")]

    def __init__(
        self, opening: Background[Run], palette: str = "auto", *, only_undo: bool = False
    ) -> None:
        super().__init__()
        for each in (theme.DARK, theme.LIGHT):
            self.register_theme(each)
        self.theme = theme.pick(palette).name
        self.opening = opening
        self.position = 0  # in the queue; past its end is the closing screen
        self.write_failed = False
        self.unsaved: dict[str, dict[str, str]] = {}  # forms left by Esc, by what they edit
        self._only_undo = only_undo
        self._gate = Gate()
        self._cards = CardView()
        self._index_timer: Timer | None = None

    @property
    def review(self) -> Run:
        return self.opening.result()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return dict(theme.DARK.variables)

    async def on_mount(self) -> None:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
        self.install_screen(self._cards, "cards")
        await self._begin()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and self.return_code is not None:
            return  # typed ahead of an exit
        page = self.screen_stack[-1] if self.screen_stack else None
        if isinstance(event, events.Key) and not event.is_forwarded and isinstance(page, Page):
            step = page if isinstance(page, Step) and page.IS_QUESTION else None
            shown_at, approves = (step.shown_at, step.APPROVES) if step else (None, False)
            if not self._gate.admits(event.key, event.time, shown_at, approves=approves):
                if event.key == "enter" and not page.has_message:
                    page.say("That Enter came too fast to count. Press it once more.", "notice")
                return
            page.say("")
        await super().on_event(event)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Whatever an action cannot do is said on the screen, which stays as it is."""
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except CurateError as error:
            self.page.say(str(error), "error")
            return True

    @property
    def page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    async def preview(self, make_plan: Callable[[], Plan]) -> None:
        self.review.refresh(only=())
        await self.push_screen(Preview(make_plan))

    async def decide(self, plan: Plan) -> None:
        """Commit an approved Plan and go on. On an error the step stays, with what was typed."""
        known = {candidate.id for candidate in self.review.queue}
        try:
            await self._commit(plan)
        except CurateError as error:
            self.write_failed = not isinstance(error, StalePlanError)
            raise
        self.write_failed = False
        if plan.record.action is Action.FINISHED or self._only_undo:
            self.exit()
            return
        if plan.record.action is Action.UNDONE:
            self.move_to(plan.record.candidate)
        elif plan.record.action is Action.SPLIT:
            self.move_to(next((c.id for c in self.review.queue if c.id not in known), ""))
        await self.leave_steps(plan.done)
        self._index_soon()

    async def leave_steps(self, message: str = "") -> None:
        while isinstance(self.screen, Step):
            await self.pop_screen()
        is_review = isinstance(self.screen, CardView | ClosingView)
        await self._show(self._review_view() if is_review else self.page, message)

    async def open_doc(self, view: DocView) -> None:
        await self.push_screen(view)
        await view.reload()

    def move_to(self, candidate_id: str) -> None:
        ids = [candidate.id for candidate in self.review.queue]
        self.position = ids.index(candidate_id) if candidate_id in ids else self.position

    def in_terminal(self, task: Callable[[], None]) -> None:
        """Give the terminal to another program, and drop the keys that it leaves behind."""
        failure = None
        try:
            with self.suspend():
                try:
                    task()
                except CurateError as error:  # one that left the block would hang the app
                    failure = error
                with suppress(termios.error):
                    termios.tcflush(sys.stdin, termios.TCIFLUSH)
        except SuspendNotSupported:
            task()
        if failure:
            raise failure

    async def action_view(self, number: int) -> None:
        if number == 1:
            view: View = self._review_view()
        else:
            from curator_tui.ui.views import audit, memory, set_aside  # not needed for a first card

            view = (set_aside.SetAsideView, memory.MemoryView, audit.AuditView)[number - 2]()
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        await self._show(view)

    async def action_search(self) -> None:
        """From a card too, or the letters of a query would be taken for commands."""
        await self.action_view(3)
        await self.run_action("screen.search")

    async def action_move(self, step: int) -> None:
        last = len(self.review.queue)
        self.position = max(0, min(last, min(self.position, last) + step))
        await self.action_view(1)

    async def action_back(self) -> None:
        if self._only_undo:
            self.exit()
        elif len(self.screen_stack) > 2:
            await self.pop_screen()
            if isinstance(self.screen, View):
                await self.leave_steps()
        else:
            await self.action_view(1)

    async def action_undo(self) -> None:
        await self.preview(lambda: undo(self.review))

    async def action_finish(self) -> None:
        self.review.refresh(only=())
        await self.push_screen(FinishPreview(lambda: finish(self.review)))

    async def action_help(self) -> None:
        await self.push_screen(Help())

    def action_switch_theme(self) -> None:
        self.theme = (theme.LIGHT if self.theme == theme.DARK.name else theme.DARK).name

    async def _commit(self, plan: Plan) -> None:
        """The app's own messages wait meanwhile, keys among them, but the screen goes on."""
        writing = asyncio.ensure_future(asyncio.to_thread(self.review.apply, plan))
        if not (await asyncio.wait([writing], timeout=PATIENCE_SECONDS))[0]:
            self.page.say(
                "Writing. If another program holds the lock, this waits for it.", "notice"
            )
        await writing

    async def _begin(self) -> None:
        if not self.opening.is_done():
            if not isinstance(self.screen, Loading):
                await self.push_screen(Loading(self.opening.progress))
            self.set_timer(_POLL_SECONDS, self._begin)
        elif self.opening.failed:
            self.exit()
        else:
            focus = self.review.focus
            await self._show(DocView(focus) if isinstance(focus, Doc) else self._review_view())
            if self._only_undo:
                await self.run_action("undo")

    def _review_view(self) -> View:
        if self.position < len(self.review.queue):
            return self._cards
        return self.screen if isinstance(self.screen, ClosingView) else ClosingView()

    async def _show(self, page: Page, message: str = "") -> None:
        if page is not self.screen:
            await (self.switch_screen if isinstance(self.screen, Page) else self.push_screen)(page)
        if isinstance(page, View):
            await page.reload()
        notices, self.review.notices = self.review.notices, []
        if notices or message:
            self.page.say(" ".join([message, *notices]).strip(), "notice" if notices else "done")

    def _index_soon(self) -> None:
        if self._index_timer:
            self._index_timer.stop()
        delay = 0.05 + _INDEX_DELAY_PER_DOC * len(self.review.memory.store.docs)
        self._index_timer = self.set_timer(
            delay, lambda: self.run_worker(self._sync_index, thread=True)
        )

    def _sync_index(self) -> None:
        with suppress(CurateError):  # tried again on exit, where a failure is reported
            self.review.recorder.sync_index()
