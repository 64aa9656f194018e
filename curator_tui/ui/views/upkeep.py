"""Upkeep: the docs, and the lines that agents load, that are worth a look. One is a card."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from curator_tui.model.docs import Doc, Home
from curator_tui.model.judgement import Concern
from curator_tui.review.plans import doc_decisions, tidying
from curator_tui.review.queue.forms import FormField
from curator_tui.review.upkeep.cards import Upkeep
from curator_tui.review.upkeep.line_context import LineContext
from curator_tui.review.upkeep.settled_notes import is_memory_index
from curator_tui.review.upkeep.stale_lines import Stale
from curator_tui.text.masking import mask
from curator_tui.triage.matching.lines import sentences_in, words_in
from curator_tui.ui import flows
from curator_tui.ui.content import QUIET, RULE, lines, plain
from curator_tui.ui.host import Host
from curator_tui.ui.keys import key
from curator_tui.ui.views.doc import DocView
from curator_tui.ui.views.view import View

UPKEEP_KEYS = [
    key("x", "remove", "Remove", "Remove a line from an agent's file", "delete it there"),
    key("e", "reword", "Edit", "Reword that line where it stands", "reword it there"),
    key("p", "into_doc", "To a doc", "Turn that line into a doc", "approve and publish it"),
    key("t", "keep", "Keep", "Keep it: it is still true", "stop asking"),
    key("n,right", "skip", "next", "Go to the next one, without deciding"),
    key("b,left", "unskip", "previous", "Go back to the last one that you skipped", show=False),
]


class UpkeepView(DocView):
    NUMBER = 1
    BINDINGS = [
        *UPKEEP_KEYS,
        # For a doc, these two keys do what they do in the Memory view.
        key("e", "edit", "Edit", "Edit a doc's frontmatter", "frontmatter"),
        key("p", "activate", "Activate", "Activate a candidate", "make it a rule"),
        key("escape", "back", "leave", "Leave the rest for later"),
    ]

    def __init__(
        self, host: Host, upkeep: Upkeep, cards: list[Stale], most: int | None = None
    ) -> None:
        super().__init__(host, cards[0][0])
        self._upkeep = upkeep
        self._most = most
        self._skipped: list[tuple[str, str]] = []
        self._shown: list[tuple[str, str]] = []  # a card keeps the number that it first had

    async def reload(self) -> None:
        await View.reload(self)
        found = self._upkeep.cards(self.run.recorder.decided_docs)  # an answer may raise new ones
        cards = {_key_of(*each): each for each in found}
        in_order = list(dict.fromkeys([*self._shown, *cards]))[: self._most]
        left = [each for each in in_order if each in cards and each not in self._skipped]
        if not left:
            await self.host.close_view()
            return
        position = in_order.index(left[0]) + 1
        self._shown += in_order[len(self._shown) : position]
        doc, self.concerns = cards[left[0]]
        question = "Should agents still load this?" if doc.source else f"Is {doc.id} still true?"
        self.show(doc, f"{position} of {len(in_order)}  {question}")

    def recommended(self) -> str:
        if any(each.is_redundant for each in self.concerns):
            return "x"
        return "e" if self.check_action("reword", ()) and sentences_in(self.doc) > 1 else ""

    def content(self) -> Content:
        """The doc, or the line among its neighbours as an agent reads it."""
        if self.doc.home is not Home.RULES:
            return super().content()
        around = LineContext(self.run.memory).surroundings(self.doc)
        above, below = (plain(each, QUIET) for each in around)
        return lines(filter(None, [above, plain(mask(self.doc.source), f"bold {RULE}"), below]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_line = self.doc.home is Home.RULES
        if action == "into_doc":
            is_covered = any(each.other and each.other.home is Home.LOCAL for each in self.concerns)
            return is_line and not is_covered and not is_memory_index(self.doc)
        if action in ("remove", "reword"):
            return is_line and (action == "remove" or not self.doc.is_a_multi_line_note)
        return super().check_action(action, parameters)

    async def action_skip(self) -> None:
        self._skipped.append(_key_of(self.doc, self.concerns))
        await self.reload()

    async def action_unskip(self) -> None:
        del self._skipped[-1:]
        await self.reload()

    async def action_remove(self) -> None:
        await self.preview(tidying.remove, self.concerns)

    async def action_reword(self) -> None:
        field = FormField("line", "Line", words_in(self.doc))
        then = partial(self.preview, tidying.reword, self.concerns)
        await self.prompt("What should it say?", field, then, self.concerns[0].text)

    async def action_into_doc(self) -> None:
        await flows.preview(self.host, partial(tidying.into_doc, self.run, self.doc, self.concerns))

    async def action_keep(self) -> None:
        if self.doc.home is Home.RULES:
            await flows.preview(self.host, partial(tidying.keep, self.doc, self.concerns))
        else:
            await self.preview(doc_decisions.confirm, [concern.key for concern in self.concerns])


def _key_of(doc: Doc, concerns: Sequence[Concern]) -> tuple[str, str]:
    return doc.path, concerns[0].key
