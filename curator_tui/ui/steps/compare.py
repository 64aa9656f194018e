"""Compare: a note and its match side by side, with the words in which they differ marked."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content, Span
from textual.widgets import Static

from curator_tui.model.docs import Doc, Home
from curator_tui.model.judgement import Match, Relation
from curator_tui.review.plans import decisions
from curator_tui.review.queue.cards import Card
from curator_tui.triage.matching import term_of, terms
from curator_tui.ui import flows
from curator_tui.ui.content import QUIET, badge, body_of, lines, plain, quotes, words_of
from curator_tui.ui.page import key
from curator_tui.ui.steps.menu import Answer, Menu
from curator_tui.ui.widgets.bars import MainKey
from curator_tui.ui.widgets.pane import Pane

_DIFFERENT = "underline $primary"
_QUESTIONS = {
    Relation.DUPLICATE: "Does {id} already say this?",
    Relation.CONFLICT: "This seems to contradict {id}. Which one holds?",
    Relation.REJECTED: "{id} rejected this idea. Has that changed?",
    Relation.RELATED: "Is this the same as {id}?",
}


class Compare(Menu):
    BINDINGS = [key("tab,right", "other(1)"), key("shift+tab,left", "other(-1)")]

    def __init__(self, card: Card, status: str | None) -> None:
        """`status` is what the user is promoting as, if `p` or `c` led here."""
        super().__init__()
        self._card = card
        self._status = status
        self._matches = [*card.flagged, *(m for m in card.matches if m not in card.flagged)]
        route = card.candidate.route
        if route and (entry := card.run.memory.entries.get(route.target)):
            self._matches = [Match(entry.as_doc(), Relation.DUPLICATE, 1)]
        self._shown = 0

    def compose_body(self) -> ComposeResult:
        yield Static(id="consequences")
        with Horizontal(id="sides"):
            yield Pane(id="note")
            yield Pane(id="match")

    def on_mount(self) -> None:
        self.action_other(0)

    def action_other(self, step: int) -> None:
        self._shown = (self._shown + step) % len(self._matches)
        match, card = self._matches[self._shown], self._card
        doc = match.doc
        others = [("Tab", f"match {self._shown + 1} of {len(self._matches)}")]
        question = _QUESTIONS[match.relation].format(id=doc.id)
        if doc.home is Home.SHARED and match.is_flagged:
            question = f"{doc.id} is shared and read-only: project-local override, or defer?"
        self.ask(question, [*others * (len(self._matches) > 1), ("j/k", "scroll"), ("Esc", "back")])
        why = plain(f"{match.relation.capitalize()}: {match.reason}. " if match.reason else "")
        legend = plain("Underlined", _DIFFERENT) + plain(": only on that side.", QUIET)
        self.query_one("#consequences", Static).update(why + legend)
        mine = "\n".join(note.full_text for note in card.quotes)
        theirs = "\n".join((doc.title, doc.summary, *doc.keywords, doc.body))
        stated = lines(filter(None, [plain(doc.title, "bold"), plain(doc.summary)]))
        keywords = plain(f"Keywords: {', '.join(doc.keywords)}" if doc.keywords else "")
        existing = [_marked(stated, mine), keywords, plain(body_of(doc), QUIET)]
        note = _marked(quotes(card.quotes), theirs, until=len(words_of(card.quotes[0])))
        self.query_one("#note", Pane).show(
            note, f"New note · {card.quotes[0].ref or Path(card.quotes[0].path).name}"
        )
        title = " · ".join(filter(None, ("In memory", doc.id, badge(doc))))
        self.query_one("#match", Pane).show(lines(filter(None, existing), gap=1), title)
        recommended = {Relation.DUPLICATE: "a", Relation.RELATED: "n"}.get(match.relation, "")
        self.offer(self._answers(match), recommended)

    def _answers(self, match: Match) -> list[Answer]:
        card, app, doc = self._card, self.curate, match.doc
        go_on = partial(self._go_on_as_new, doc)
        distinct = Answer(MainKey("n", "Not the same", ("go on as new",)), go_on)
        defer = Answer(MainKey("d", "Defer", ("decide later",)), partial(flows.defer, app, card))
        if not card.candidate.writes_doc:
            return [distinct, defer]
        merge = partial(app.preview, lambda: decisions.merge(card.current(), doc))
        write = partial(flows.write, app, card, self._status or "active", doc)
        same = MainKey("a", "Same", ("it is covered", f"{doc.id} covers it"))
        if doc.home is Home.RULES:
            wins = Answer(MainKey("o", "Overrule", ("the note wins",)), go_on)
        elif doc.home is Home.SHARED:
            wins = Answer(MainKey("o", "Override", ("only here", "only in this project")), write)
        else:
            wins = Answer(MainKey("s", "Supersede", ("the note wins",)), write)
            if doc.home is Home.LOCAL or (doc.confidence and card.candidate.route):
                same = MainKey("a", "Merge", ("as evidence", f"add as evidence to {doc.id}"))
        loses = Answer(
            MainKey("x", "Dismiss", ("the old stays",)), partial(flows.dismiss, app, card)
        )
        is_opposed = match.relation in (Relation.CONFLICT, Relation.REJECTED)
        return [distinct, Answer(same, merge), wins, *[loses] * is_opposed, defer]

    async def _go_on_as_new(self, doc: Doc) -> None:
        edits = self._card.edits
        others = (match.doc.id for match in self._card.flagged)  # one answer settles the card
        distinct = replace(edits, distinct_from=(*edits.distinct_from, doc.id, *others))
        self.run.edit(self._card.candidate, distinct)
        card = self._card.current()
        self.curate.move_to(card.candidate.id)
        await self.curate.leave_steps(f"Taken as new, not as {doc.id}.")
        if self._status:
            await flows.promote(self.curate, card, self._status)


def _marked(content: Content, other: str, until: int | None = None) -> Content:
    known = terms(other)
    spans = [
        Span(word.start(), word.end(), _DIFFERENT)
        for word in re.finditer(r"\w+", content.plain[:until])
        if _is_different(word[0], known, other)
    ]
    return content.add_spans(spans)


def _is_different(word: str, known: frozenset[str], other: str) -> bool:
    """Small words are left alone, unless they are numbers or turn the meaning round."""
    if word.isdigit() or word.lower() in ("no", "not", "never", "without"):
        return not re.search(rf"\b{word}\b", other, re.IGNORECASE)
    return bool(terms(word)) and term_of(word) not in known and not terms(word) <= known
