"""The closing screen: the counts, what was set aside and why, and the way out."""

from functools import cached_property

from textual.content import Content

from curator_tui.errors import CurateError
from curator_tui.model.docs import Doc
from curator_tui.model.notes import State
from curator_tui.review.background import PATIENCE_SECONDS, Background
from curator_tui.review.commit.outcomes import ALWAYS_SHOWN, NOT_REVIEWED, Report
from curator_tui.review.plans.publishing import publish
from curator_tui.review.reports.upkeep import Concern, stale_docs
from curator_tui.stores.published import TARGETS
from curator_tui.text.masking import mask
from curator_tui.text.visible import counted
from curator_tui.triage.sorting import CAPTURED
from curator_tui.ui.content import QUIET, lines, plain
from curator_tui.ui.page import SCROLLING, View, key
from curator_tui.ui.steps.checklist import Checklist
from curator_tui.ui.views.doc import DocView
from curator_tui.ui.widgets.bars import MainKey

_MOST_LISTED = 30
_LAST_WRITTEN = 5
_TARGETS = {
    "agents": "a marked block in AGENTS.md",
    "claude-md": "a marked block in CLAUDE.md",
    "claude-rules": "files in .claude/rules/, scoped by path",
}


class ClosingView(View):
    HAS_MAIN_KEYS = True
    BINDINGS = [
        *SCROLLING,
        key("b,left", "app.move(-1)"),
        key("n,right", "upkeep"),
        key("a", "publish"),
    ]
    is_checking = False  # for docs that need a look, which takes a while in a large memory

    async def reload(self) -> None:
        await super().reload()
        self.is_checking = not self._check.is_done()
        await self._show_the_check()
        waiting = len(self.run.queue)
        done = "That was the last note." if self.run.decided_count else "No note awaits a decision."
        undecided = f"{counted(waiting, 'note')} still undecided."
        self.heading.update(plain(undecided if waiting else done, "bold"))
        report, stale = self.run.report, self._stale_docs
        parts = [
            _counts(report),
            self._written(report),
            self._upkeep(stale),
            self._problems(),
            *self._set_aside(),
        ]
        self.pane.show(lines(filter(None, parts), gap=1))
        keys = [
            MainKey("f", "Finish", ("record and exit", "record this run and exit")),
            MainKey("a", "Publish", ("to AGENTS.md etc.", "put rules where agents look")),
            MainKey("2", "Set aside", ("bring a note back",)),
        ]
        if stale:
            keys.insert(1, MainKey("n", "Upkeep", (f"check {counted(len(stale), 'old doc')}",)))
        self.main_keys.show(keys, "" if waiting else "f")
        back = [("b", "back to the cards")] * bool(waiting)
        self.key_line.show([*back, ("u", "undo"), ("j/k", "scroll"), ("?", "help"), ("q", "quit")])

    async def action_upkeep(self) -> None:
        if self._stale_docs:
            (doc, concerns), *later = self._stale_docs
            await self.curate.open_doc(DocView(doc, concerns, later))

    async def action_publish(self) -> None:
        memory = self.run.memory

        async def answer(ticked: list[int]) -> None:
            targets = [TARGETS[position] for position in ticked]
            if not targets:
                raise CurateError("tick at least one place with Space")
            await self.curate.preview(lambda: publish(memory, targets, targets))

        chosen = memory.history.targets or TARGETS[:1]
        items = [(target, _TARGETS[target], target in chosen) for target in TARGETS]
        meaning = "A rule that no agent loads changes nothing. Your choice is remembered."
        await self.app.push_screen(Checklist("Where do your agents look?", meaning, items, answer))

    @cached_property
    def _check(self) -> Background[dict[str, list[Concern]]]:
        memory, matcher = self.run.memory, self.run.memory.matcher
        is_wanted = self.run.project.settings.upkeep_cards and not self.run.focus
        check = Background(lambda _: stale_docs(memory, matcher) if is_wanted else {})
        check.is_done(within=PATIENCE_SECONDS)
        return check

    async def _show_the_check(self) -> None:
        if not self._check.is_done():
            self.set_timer(PATIENCE_SECONDS, self._show_the_check)
        elif self.is_checking:
            await self.reload()

    @property
    def _stale_docs(self) -> list[tuple[Doc, list[Concern]]]:
        concerns = {} if self.is_checking else self._check.result()
        offered = list(concerns.items())[: self.run.project.settings.upkeep_cards]
        decided = self.run.recorder.decided_docs
        found = ((self.run.memory.store.at(path), why) for path, why in offered)
        return [(doc, why) for doc, why in found if doc and doc.path not in decided]

    def _cut(self, text: str, taken: int = 0) -> Content:
        return plain(text.partition("\n")[0][:240]).truncate(
            self.app.size.width - 10 - taken, ellipsis=True
        )

    def _written(self, report: Report) -> Content:
        outcomes = report.outcomes
        marks = [r.docs[0] for name in ("promoted", "rejected") for r in outcomes[name] if r.docs]
        rows = [
            plain(f"{m.id}  ", "bold $success") + self._cut(m.title, 10)
            for m in marks[-_LAST_WRITTEN:]
        ]
        earlier = [plain(f"and {len(marks) - len(rows)} more", QUIET)]
        return lines(rows + earlier * (len(marks) > len(rows)))

    def _upkeep(self, stale: list[tuple[Doc, list[Concern]]]) -> Content:
        if self.is_checking:
            return plain("Checking the memory for stale rules…", QUIET)
        rows = [
            plain(f"{doc.id}  ") + self._cut(why[0].text, 10).stylize(QUIET) for doc, why in stale
        ]
        return _listed("In memory, and worth a look (n)", rows)

    def _problems(self) -> Content:
        return _listed(
            "Problems", [plain(mask(str(each)), "$warning") for each in self.run.problems]
        )

    def _set_aside(self) -> list[Content]:
        aside = self.run.set_aside
        parts = []
        for state in (State.FILTERED, State.SUPPRESSED, State.WAITING):
            found = [each for each in aside if each.state is state]
            rows = [
                lines(
                    [
                        self._cut(each.lead.masked().headline),
                        self._cut(f"  {each.reason}").stylize(QUIET),
                    ]
                )
                for each in found[:_MOST_LISTED]
            ]
            parts.append(_listed(state.capitalize(), rows, len(found)))
        if captured := sum(len(each.notes) for each in aside if each.reason == CAPTURED):
            said = f"{counted(captured, 'note')} captured by Shaktra; --captured reviews them."
            parts.append(plain(said, QUIET))
        return parts


def _counts(report: Report) -> Content:
    shown = (
        plain(str(count), "bold") + plain(f" {name}")
        for name, count in report.totals.items()
        if name != NOT_REVIEWED and (count or name in ALWAYS_SHOWN)
    )
    return plain(" · ", QUIET).join(shown)


def _listed(heading: str, rows: list[Content], total: int = 0) -> Content:
    shown = rows[:_MOST_LISTED]
    hidden = (total or len(rows)) - len(shown)
    more = [plain(f"and {hidden} more; 2 lists them all", QUIET)] * bool(hidden)
    return lines([plain(heading, "bold"), *shown, *more]) if rows else Content()
