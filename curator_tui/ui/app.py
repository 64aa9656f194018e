"""The app: moving between screens, and handing approved Plans to the run."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import work
from textual.app import SystemCommand
from textual.geometry import clamp
from textual.screen import Screen

from curator_tui.errors import CurateError, StalePlanError
from curator_tui.judge.clients import installed
from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Opinion
from curator_tui.model.plan import Plan
from curator_tui.model.records import Action
from curator_tui.review.queue.run import Run
from curator_tui.review.upkeep.cards import Upkeep
from curator_tui.ui.judging import LateOpinions, consent_to
from curator_tui.ui.page import Answer, Page
from curator_tui.ui.shell import Shell
from curator_tui.ui.steps.reader import Help
from curator_tui.ui.steps.step import Step
from curator_tui.ui.views.card import CardView
from curator_tui.ui.views.closing import ClosingView
from curator_tui.ui.views.doc import DocView
from curator_tui.ui.views.upkeep import UPKEEP_KEYS, UpkeepView
from curator_tui.ui.views.view import View

if TYPE_CHECKING:
    from curator_tui.judge.asking import Judge

_PATIENCE_SECONDS = 0.3  # how long a commit may take before the screen says so
_INDEX_DELAY_PER_DOC = 0.0002  # seconds; a large index waits for a pause between decisions

_AskAgain = Callable[[], Awaitable[None]]


class CurateApp(Shell):
    """The `Host` of every view."""

    def __init__(
        self,
        run: Run,
        palette: str = "auto",
        judge: "Judge | None" = None,
        *,
        upkeep: Upkeep | None = None,
        only_undo: bool = False,
    ) -> None:
        """With `upkeep` or `only_undo`, it opens on that, and exits when that is left."""
        super().__init__(palette)
        self.review = run
        self.position = 0
        self.turn = asyncio.Lock()
        self.write_failed = False
        self._judge = judge
        self._only_undo = only_undo
        self._late = LateOpinions(run)
        self._judge_status = ""
        self._typed: dict[str, dict[str, str]] = defaultdict(dict)
        self._trail: list[_AskAgain] = []  # the answered steps, to which Esc leads back
        self._paint_hold = ExitStack()  # keeps the view below two steps from flashing up
        self._cards = CardView(self)
        self._tidying = UpkeepView(self, upkeep, upkeep.cards()) if upkeep else None

    async def on_mount(self) -> None:
        self.install_screen(self._cards, "cards")
        focus, judge = self.review.focus, self._judge
        if judge:
            self.review.take_opinions(judge.cache(self.review.project).read())
        if self._tidying:
            self.install_screen(self._tidying, "tidying")
            await self._show(self._tidying)
        elif isinstance(focus, Doc):
            await self._show(DocView(self, focus))
        else:
            await self._show(self._review_view())
        if self._only_undo:
            await self.run_action("undo", self.screen)
        elif judge:
            self.screen.call_after_refresh(self._start_judging, judge)
        elif self.screen is self._cards and not (self.review.opinions or self.page.has_message):
            self._hint_at_a_judge()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        yield from super().get_system_commands(screen)
        if isinstance(screen, View) and not self._judge:
            said = "Have it set junk aside and word the drafts; you see first what is sent"
            for client in installed():
                yield SystemCommand(
                    f"Judge with {client}", said, partial(self._offer_judge, client)
                )

    def typed(self, form: str) -> dict[str, str]:
        return self._typed[form]

    async def ask(
        self, make_step: Callable[[], Step[Answer]], then: Callable[[Answer], Awaitable[None]]
    ) -> None:
        answered = partial(self._answered, then, partial(self.ask, make_step, then))
        mounting = self.push_screen(make_step(), answered)
        self._paint_hold.close()
        await mounting

    async def decide(self, plan: Plan) -> None:
        before = [each.id for each in self.review.queue]
        await self._commit(plan)
        action, after = plan.record.action, [each.id for each in self.review.queue]
        if action is Action.FINISHED or self._only_undo:
            self.exit()
            return
        wanted = before[self.position :]
        if action in (Action.UNDONE, Action.GATHERED):
            changed = {record.candidate for record in (plan.record, *plan.others)}
            wanted = [*filter(changed.__contains__, after), *wanted]
        elif action is Action.SPLIT:
            wanted = [*(each for each in after if each not in before), *wanted]
        self._move_to([*wanted, *after] if plan.others else wanted)
        if action is Action.GATHERED or (plan.others and not after):  # the list has done its job
            await self._back_to_review(plan.done)
        else:
            await self.resume(plan.done)
        self._index_soon()

    async def resume(self, message: str = "") -> None:
        if self._only_undo:
            self.exit()
            return
        is_review = isinstance(self.page, CardView | ClosingView)
        await self._show(self._review_view() if is_review else self.page, message)

    async def open_view(self, view: Page[None]) -> None:
        await self.push_screen(view)
        await self._show(view)

    async def close_view(self) -> None:
        if len(self.screen_stack) > 2:
            await self.pop_screen()
            await self.resume()
        elif self.screen is self._tidying:
            self.exit()
        else:
            await self.action_view(1)

    async def open_card(self, candidate_id: str, message: str = "") -> None:
        self._move_to([candidate_id])
        await self._back_to_review(message)

    async def action_view(self, number: int) -> None:
        if number == 1:
            await self._switch_to(self._tidying or self._review_view())
        else:
            from curator_tui.ui.views import audit, memory, set_aside  # not needed for a first card

            views = {2: set_aside.SetAsideView, 3: memory.MemoryView, 4: audit.AuditView}
            await self._switch_to(views[number](self))

    async def action_list(self, action: str = "") -> None:
        from curator_tui.ui.views.queue import QueueView

        if not self.is_screen_installed("list"):  # a new screen takes several repaints' time
            self.install_screen(QueueView(self), "list")
        view = self.get_screen("list", QueueView)
        view.start_at(self.position)
        with self.batch_update():
            await self._switch_to(view)
            if action:
                await self.run_action(action, self.screen)

    async def action_move(self, step: int) -> None:
        last = len(self.review.queue)
        self.position = clamp(min(self.position, last) + step, 0, last)
        await self._back_to_review()

    async def action_help(self) -> None:
        from curator_tui.ui.views.queue import QueueView

        keys: dict[str, Iterable[object]] = {
            "On a card (a decision shows what it will do, and waits for Enter)": CardView.BINDINGS,
            "In the list (l)": QueueView.BINDINGS,
            "Anywhere": [*View.BINDINGS, *Shell.BINDINGS],
            "On a doc (3, then Enter)": DocView.BINDINGS,
            "In upkeep, and in `curate tidy`": UPKEEP_KEYS,
        }
        await self.ask(partial(Help, keys), lambda _: self.resume())

    async def _answered(
        self, then: Callable[[Any], Awaitable[None]], ask_again: _AskAgain, answer: object
    ) -> None:
        self._paint_hold.enter_context(self.batch_update())
        try:
            if answer is not None:
                self._trail.append(ask_again)
                await then(answer)
            else:
                await self._step_back()
        except CurateError as error:
            with suppress(CurateError):  # such as that its note has left the queue
                await self._step_back()
            if not isinstance(self.screen, Step):
                await self.resume()
            if isinstance(error, StalePlanError):
                self.page.say(f"{error}. Nothing was written; look once more.", "notice")
            else:
                self.page.say(str(error), "error")
        finally:
            self._paint_hold.close()

    async def _step_back(self) -> None:
        go_back = self._trail.pop() if self._trail else self.resume
        await go_back()

    async def _commit(self, plan: Plan) -> None:
        """Write in a thread. Keys wait meanwhile, but the screen is still painted."""
        async with self.turn:
            writing = asyncio.create_task(asyncio.to_thread(self.review.apply, plan))
            await asyncio.wait([writing], timeout=_PATIENCE_SECONDS)
            if not writing.done():
                self._paint_hold.close()
                self.page.say("Writing. If another program holds the lock, this waits.", "notice")
            try:
                await writing
            except CurateError as error:
                self.write_failed = not isinstance(error, StalePlanError)
                raise
        self.write_failed = False

    def _move_to(self, wanted: Iterable[str]) -> None:
        """Go to the first of these candidates that is in the queue, or else past its end."""
        places = {each.id: place for place, each in enumerate(self.review.queue)}
        self.position = next((places[each] for each in wanted if each in places), len(places))

    def _review_view(self) -> View:
        is_shown = self._cards in self.screen_stack
        self.position = self._late.release(self.position, is_shown=is_shown)
        if self.position < len(self.review.queue):
            return self._cards
        return self.screen if isinstance(self.screen, ClosingView) else ClosingView(self)

    async def _back_to_review(self, message: str = "") -> None:
        await self._switch_to(self._review_view(), message)

    async def _switch_to(self, view: View, message: str = "") -> None:
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        await self._show(view, message)

    async def _show(self, page: Page[Any], message: str = "") -> None:
        self._trail.clear()
        if page is not self.screen:
            put_on_top = self.switch_screen if isinstance(self.screen, Page) else self.push_screen
            await put_on_top(page)
        if isinstance(page, View):
            page.top_bar.status = self._judge_status
            await page.reload()
        notices, self.review.notices = self.review.notices, []
        self.page.say(" ".join([message, *notices]).strip(), "notice" if notices else "done")
        self._paint_hold.close()

    def _hint_at_a_judge(self) -> None:
        if clients := installed():
            self.page.say(f"Your {clients[0]} could sort and draft these: Ctrl+P, “judge”.", "hint")

    async def _offer_judge(self, client: str) -> None:
        from curator_tui.judge.asking import Judge
        from curator_tui.judge.request import unjudged

        async def agreed(_yes: str) -> None:
            self._start_judging(Judge(client))
            await self.resume()

        await self.ask(partial(consent_to, client, len(unjudged(self.review))), agreed)

    def _start_judging(self, judge: "Judge") -> None:
        self._judge = judge
        self.run_worker(self._consult(judge), group="judge")

    async def _consult(self, judge: "Judge") -> None:
        from curator_tui.judge.consultation import Consultation

        consultation = Consultation(self.review, judge, self.turn)

        def arrived(opinions: Mapping[str, Opinion]) -> None:
            status = f"judging: {consultation.answered} of {consultation.total}"
            self.call_later(self._take_opinions, opinions, status)  # in turn with the keys

        arrived(consultation.cached)
        await consultation.ask_all(arrived)
        self.call_later(self._take_opinions, {}, "", consultation.notice)

    def _take_opinions(
        self, opinions: Mapping[str, Opinion], status: str, notice: str = ""
    ) -> None:
        self._late.hold(opinions)
        self._judge_status = status
        if self._cards in self.screen_stack:
            self.position = self._late.release(self.position)
        for view in (each for each in self.screen_stack if isinstance(each, View)):
            view.top_bar.status = status
        if notice and isinstance(self.screen, View):
            self.screen.say(notice, "notice")
        elif notice:
            self.review.notices.append(notice)

    @work(exclusive=True, group="index")
    async def _index_soon(self) -> None:
        await asyncio.sleep(0.05 + _INDEX_DELAY_PER_DOC * len(self.review.memory.store.docs))
        with suppress(CurateError):  # tried again on exit, where a failure is reported
            await asyncio.to_thread(self.review.recorder.sync_index)
