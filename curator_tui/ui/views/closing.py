"""The closing screen: the run at a glance, what still waits, and the way out."""

import asyncio
from collections import Counter
from dataclasses import replace

from textual.content import Content

from curator_tui.model.candidates import Candidate
from curator_tui.model.docs import Doc
from curator_tui.model.notes import State
from curator_tui.review.commit.outcomes import ALWAYS_SHOWN, Report
from curator_tui.review.plans.publishing import pending, targets_to_offer
from curator_tui.review.reports.costs import costs
from curator_tui.review.upkeep.cards import Upkeep
from curator_tui.review.upkeep.stale_lines import Stale
from curator_tui.text.masking import mask
from curator_tui.text.visible import counted
from curator_tui.triage.sorting import CAPTURED
from curator_tui.ui import flows
from curator_tui.ui.content import QUIET, line, lines, paragraphs, plain
from curator_tui.ui.keys import SCROLLING, Key, key
from curator_tui.ui.views.upkeep import UpkeepView
from curator_tui.ui.views.view import LIST_KEYS, View

_MOST_LISTED = 30
_MARGINS = 10
# Each has its own shade, for a terminal without colour.
_SHADES = {
    "promoted": ("█", "$success"),
    "merged": ("▆", "$success"),
    "updated": ("▆", "$primary"),
    "rejected": ("▓", "$error"),
    "dismissed": ("▒", QUIET),
    "deferred": ("▄", "$warning"),
    "not reviewed": ("▁", "$primary"),
}
_SET_ASIDE = ("░", QUIET)


class ClosingView(View):
    BINDINGS = [
        key("f", "finish", "Finish", "Record this run and exit", "record and exit"),
        key("n,right", "upkeep", "Upkeep", "Look at stale docs and lines", "check old rules"),
        key("a", "publish", "Publish", "Put the rules where agents look", "to AGENTS.md etc."),
        key("2", "app.view(2)", "Set aside", "See what was set aside", "bring a note back"),
        key("b,left", "app.move(-1)", "back to the cards", "Go back to the last card"),
        *LIST_KEYS,
        *SCROLLING,
    ]
    _upkeep: Upkeep | None = None
    _stale: list[Stale] | None = None  # None while it is being looked for
    _publishing = Content()

    async def reload(self) -> None:
        await super().reload()
        self._stale = None
        self._show()
        self.run_worker(self._check_the_files(), exclusive=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "upkeep" or bool(self._stale)

    def worded(self, declared: Key) -> Key:
        if declared.name in ("b", "l"):
            return replace(declared, show=bool(self.run.queue))
        if declared.name == "n":
            count = min(len(self._stale or ()), self.run.project.settings.upkeep_cards)
            return replace(declared, consequences=(f"check {counted(count, 'old rule')}",))
        return declared

    def recommended(self) -> str:
        return "" if self.run.queue else "f"

    async def action_upkeep(self) -> None:
        if self._upkeep and self._stale:
            most = self.run.project.settings.upkeep_cards
            await self.host.open_view(UpkeepView(self.host, self._upkeep, self._stale, most))

    async def action_publish(self) -> None:
        await flows.choose_targets(self.host)

    async def _check_the_files(self) -> None:
        """Find what is unpublished or stale, which takes a while in a large memory."""
        memory = self.run.memory
        async with self.host.turn:
            self._publishing = self._after_publishing()
            matcher = memory.matcher
        if self.run.project.settings.upkeep_cards and not self.run.focus:
            self._upkeep = self._upkeep or await asyncio.to_thread(Upkeep, memory, matcher)
        async with self.host.turn:
            self._stale = self._upkeep.cards(self.run.recorder.decided_docs) if self._upkeep else []
            self._show()

    def _after_publishing(self) -> Content:
        memory = self.run.memory
        changes = pending(memory, targets_to_offer(memory))
        heading = "Not yet published (a); if it were" if changes else "What agents load"
        return _listed(heading, list(map(plain, costs(memory.project, changes))))

    def _show(self) -> None:
        waiting, report = len(self.run.queue), self.run.report
        done = "That was the last note." if self.run.decided_count else "No note awaits a decision."
        undecided = f"{counted(waiting, 'note')} still undecided."
        self.heading.update(plain(undecided if waiting else done, "bold"))
        problems = [plain(mask(str(each)), "$warning") for each in self.run.problems]
        content = paragraphs(
            _outcome_bar(report, self.app.size.width - _MARGINS),
            self._rules_gained(report),
            self._still_waiting(),
            self._publishing,
            self._worth_a_look(),
            _listed("Problems", problems),
            *self._set_aside(),
        )
        self.pane.show(content)
        self.show_keys()

    def _cut(self, content: Content) -> Content:
        return content.truncate(self.app.size.width - _MARGINS, ellipsis=True)

    def _rules_gained(self, report: Report) -> Content:
        written = (record for name in ("promoted", "rejected") for record in report.outcomes[name])
        docs = map(self.run.memory.doc_of, written)
        live = [doc for doc in docs if doc and doc.is_live]  # one may be superseded already
        most = max(3, self.app.size.height // 5)
        rows = [self._cut(_id_and_status(doc) + line(doc.title)) for doc in live]
        return _listed("Rules gained", rows[-most:], len(rows), "3")

    def _still_waiting(self) -> Content:
        states, offered = Counter(each.state for each in self.run.candidates), len(self.run.queue)
        counts = {
            "in the queue (l)": offered,
            "for another review": states[State.QUEUED] - offered,  # past --limit
            "deferred": states[State.DEFERRED],
            "for more evidence": states[State.WAITING],
        }
        said = ", ".join(f"{count} {why}" for why, count in counts.items() if count)
        return plain("Still waiting  ", "bold") + plain(said) if said else Content()

    def _worth_a_look(self) -> Content:
        if self._stale is None:
            return plain("Checking for stale rules…", QUIET)
        shown = self._stale[: self.run.project.settings.upkeep_cards]
        rows = [self._cut(plain(f"{doc.id}  ") + line(why[0].text, QUIET)) for doc, why in shown]
        return _listed("Worth a look (n)", rows, len(self._stale), "curate tidy")

    def _set_aside(self) -> list[Content]:
        aside, parts = self.run.set_aside, []
        for state in (State.FILTERED, State.SUPPRESSED, State.WAITING):
            found = [each for each in aside if each.state is state]
            rows = list(map(self._with_reason, found[:_MOST_LISTED]))
            parts.append(_listed(state.capitalize(), rows, len(found)))
        if captured := sum(len(each.notes) for each in aside if each.reason == CAPTURED):
            said = f"{counted(captured, 'note')} captured by Shaktra; --captured reviews them."
            parts.append(plain(said, QUIET))
        return parts

    def _with_reason(self, candidate: Candidate) -> Content:
        headline, reason = line(candidate.lead.masked().headline), line(candidate.reason, QUIET)
        return lines([self._cut(headline), self._cut(Content("  ") + reason)])


def _id_and_status(doc: Doc) -> Content:
    status = Content() if doc.is_binding else plain(f"({doc.status}) ", QUIET)
    return plain(f"{doc.id}  ", "bold $success") + status


def _outcome_bar(report: Report, width: int) -> Content:
    """A bar, in which every outcome has at least a cell, over its legend."""
    totals = {name: n for name, n in report.totals.items() if n or name in ALWAYS_SHOWN}
    spare, total = max(0, width - len(totals)), sum(totals.values())
    bar, legend = Content(), []
    for name, count in totals.items():
        shade, style = _SHADES.get(name, _SET_ASIDE)
        bar += plain(shade * (1 + spare * count // total if count else 0), style)
        legend.append(plain(f"{shade} ", style) + plain(f"{count} {name}"))
    rows = [Content("  ").join(legend[start : start + 4]) for start in range(0, len(legend), 4)]
    return lines(filter(None, [bar, *rows]))


def _listed(heading: str, rows: list[Content], total: int = 0, where: str = "2") -> Content:
    shown = rows[:_MOST_LISTED]
    if hidden := (total or len(rows)) - len(shown):
        shown.append(plain(f"and {hidden} more; {where} lists them all", QUIET))
    return lines([plain(heading, "bold"), *shown]) if rows else Content()
