"""A question answered by ticking items."""

from collections.abc import Awaitable, Callable, Sequence

from textual.app import ComposeResult
from textual.widgets import Static

from curator_tui.ui.content import QUIET, line, lines, plain
from curator_tui.ui.page import Step, key
from curator_tui.ui.steps.preview import BACK
from curator_tui.ui.widgets.bars import MainKey
from curator_tui.ui.widgets.pane import Pane


class Checklist(Step):
    HAS_MAIN_KEYS = True
    BINDINGS = [
        key("j,down", "move(1)"),
        key("k,up", "move(-1)"),
        key("space,x", "tick"),
        key("enter", "answer"),
    ]

    def __init__(
        self,
        question: str,
        meaning: str,
        items: Sequence[tuple[str, str, bool]],
        answer: Callable[[list[int]], Awaitable[None]],
    ) -> None:
        """Each item is a name, a description and whether it is ticked; `answer` gets positions."""
        super().__init__()
        self._question = question
        self._meaning = meaning
        self._items = items
        self._ticked = {position for position, item in enumerate(items) if item[2]}
        self._answer = answer
        self._cursor = 0

    def compose_body(self) -> ComposeResult:
        yield Static(plain(self._meaning), id="consequences")
        yield Pane(id="checklist")

    def on_mount(self) -> None:
        self.ask(self._question, [("j/k", "move")])
        tick = MainKey("Space", "Tick", ("or untick",))
        self.main_keys.show([tick, MainKey("Enter", "Preview", ("see the changes",)), BACK])
        self.action_move(0)

    def action_move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._items)
        rows = (
            plain(
                f"{'▸' if position == self._cursor else ' '} "
                f"[{'x' if position in self._ticked else ' '}] {name:<13} ",
                "bold $primary" if position == self._cursor else "bold",
            )
            + line(description, QUIET)
            for position, (name, description, _) in enumerate(self._items)
        )
        self.pane.show(lines(rows))
        self.pane.scroll_to(y=self._cursor - 5, animate=False)

    def action_tick(self) -> None:
        self._ticked ^= {self._cursor}
        self.action_move(0)

    async def action_answer(self) -> None:
        await self._answer(sorted(self._ticked))
