"""Compare: a note beside a doc or another note, with the words in which they differ marked."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content, Span

from curator_tui.errors import CurateError
from curator_tui.model.docs import Doc, Home
from curator_tui.model.judgement import Match, Relation
from curator_tui.model.notes import State
from curator_tui.review.plans.tidying import may_return
from curator_tui.review.queue.cards import Card
from curator_tui.review.queue.dates import date_of
from curator_tui.review.reports.coverage import shortfall
from curator_tui.text.masking import mask
from curator_tui.triage.matching.wording import words_beyond
from curator_tui.ui.content import (
    QUIET,
    badge,
    body_of,
    dotted,
    headings_of,
    lines,
    paragraphs,
    plain,
    quotes,
    reflowed,
    title_and_summary,
    warning,
    words_of,
)
from curator_tui.ui.keys import QUIT, SCROLLING, Key, key
from curator_tui.ui.steps.step import Step
from curator_tui.ui.widgets.pane import Pane

_DIFFERENT = "underline $primary"
_RULE = "not italic"  # only to find the rule by; a second highlight would hide the first
_QUESTIONS = {
    Relation.DUPLICATE: "Does {id} already say this?",
    Relation.CONFLICT: "This seems to contradict {id}. Which one holds?",
    Relation.REJECTED: "{id} rejected this idea. Has that changed?",
    Relation.RELATED: "Is this the same as {id}?",
}


class Comparison(NamedTuple):
    answer: str
    doc: Doc
    other: Card | None  # where it was compared with a waiting note


class Compare(Step[Comparison]):
    BINDINGS = [
        key("n", "choose('distinct')", "Not the same", "Go on with it as new", "go on as new"),
        key("a", "choose('merge')", "Merge", "Add the note to the doc", "as evidence"),
        key("a", "choose('covered')", "Same", "Count the note as covered", "it is covered"),
        key("g", "choose('gather')", "Gather", "Put both notes on one card", "one card for both"),
        key("s", "choose('supersede')", "Supersede", "Replace the doc by this", "the note wins"),
        key("s", "choose('outdate')", "This holds", "Dismiss the other note", "dismiss the other"),
        key("o", "choose('override')", "Override", "Replace it in this project", "only here"),
        key("o", "choose('displace')", "Replace", "Go on; tidy offers that line", "the note wins"),
        key("x", "choose('dismiss')", "Dismiss", "Dismiss this note", "the other stays"),
        key("d", "choose('defer')", "Defer", "Put this note off", "decide later"),
        key("tab,right", "next_match(1)", "next match", "Compare with the next match"),
        key("shift+tab,left", "next_match(-1)", "previous match", "Go back a match", show=False),
        *SCROLLING,
        QUIT,
    ]

    def __init__(self, card: Card) -> None:
        super().__init__()
        self._card = card
        queued = [(each, match) for each, match in card.similar if each.state is State.QUEUED]
        self._waiting = {match.doc.id: Card(card.run, each) for each, match in queued}
        urgent, matches = card.to_compare, [*card.matches, *(match for _, match in queued)]
        others = [match for match in matches if all(match.doc != each.doc for each in urgent)]
        # A doc goes before the line that it was made of, since only the doc can be superseded.
        urgent.sort(key=lambda match: match.doc.home is Home.RULES)
        others.sort(key=lambda match: (not match.doubt, not match.is_near))
        self._matches = urgent + others
        route = card.candidate.route
        if route and (entry := card.run.memory.entries.get(route.target)):
            self._matches = [Match(entry.as_doc(), Relation.DUPLICATE, 1)]
        if not self._matches:
            raise CurateError("there is no doc or other note to compare with")
        self._shown, self._gap = 0, ""
        self._own_side, self._other_side = Pane(id="note"), Pane()

    def compose_body(self) -> ComposeResult:
        yield self.consequences
        yield Horizontal(self._own_side, self._other_side, id="sides")

    def on_mount(self) -> None:
        self.action_next_match(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "choose":
            return parameters[0] in ("distinct", "defer", *self._answers)
        return action != "next_match" or len(self._matches) > 1

    def worded(self, declared: Key) -> Key:
        place = f"match {self._shown + 1} of {len(self._matches)}"
        return replace(declared, description=place) if declared.name == "tab" else declared

    def recommended(self) -> str:
        # A rule in other words is seldom flagged, so only the user can tell if a near one is.
        is_open = self._card.resembles or (self._match.doc.source and self._match.is_near)
        if self._gap or (is_open and not self._match.is_flagged):
            return ""
        same = "g" if self._match.doc.id in self._waiting else "a"
        return {Relation.DUPLICATE: same, Relation.RELATED: "n"}.get(self._match.relation, "")

    def action_choose(self, answer: str) -> None:
        doc = self._match.doc
        self.action_answer(Comparison(answer, doc, self._waiting.get(doc.id)))

    def action_next_match(self, step: int) -> None:
        self._shown = (self._shown + step) % len(self._matches)
        match = self._match
        doc, other = match.doc, self._waiting.get(match.doc.id)
        is_repeated = match.relation is Relation.DUPLICATE and not other
        doubt = match.doubt and f"Check that the two agree: {mask(match.doubt)}."
        self._gap = (shortfall(self._card, doc) if is_repeated else "") or doubt
        question = _QUESTIONS[match.relation].format(id="that waiting note" if other else doc.id)
        if doc.home is Home.SHARED and match.is_flagged:
            question = f"{doc.id} is shared and read-only: project-local override, or defer?"
        self.show_question(question)
        self.show_keys()
        why = plain(match.reason and f"{match.relation.capitalize()}: {mask(match.reason)}. ")
        legend = plain("Underlined", _DIFFERENT) + plain(": only on that side.", QUIET)
        returns = may_return(self._card.run.memory, doc) if doc.source else ()
        gaps = map(warning, filter(None, (self._gap, *returns)))
        self.consequences.update(lines([why + legend, *gaps]))
        mine = _text_of(self._card)
        if other:
            theirs = _text_of(other)
            self._other_side.show(*_note_side(other, "Waiting", mine))
        else:
            theirs = "\n".join((doc.title, doc.summary, *doc.keywords, doc.body))
            self._other_side.show(*_doc_side(doc, mine))
        self._own_side.show(*_note_side(self._card, "This note", theirs))

    @property
    def _match(self) -> Match:
        return self._matches[self._shown]

    @property
    def _answers(self) -> list[str]:
        match, candidate = self._match, self._card.candidate
        doc, is_opposed = match.doc, match.relation in (Relation.CONFLICT, Relation.REJECTED)
        if not candidate.writes_doc:
            return []
        if doc.id in self._waiting:
            return ["outdate" if is_opposed else "gather", "dismiss"]
        takes_evidence = doc.home is Home.LOCAL or (
            doc.home is Home.SHAKTRA and doc.confidence and candidate.route
        )
        wins = {Home.RULES: "displace", Home.SHARED: "override"}.get(doc.home, "supersede")
        may_lose = is_opposed or (match.doubt and not match.is_flagged)
        return ["merge" if takes_evidence else "covered", wins, "dismiss" if may_lose else ""]


def _text_of(card: Card) -> str:
    return "\n".join(note.full_text for note in card.quotes)


def _note_side(card: Card, name: str, other: str) -> tuple[Content, str, str]:
    """Its content, its title, and the style of its rule, to which a long note is scrolled."""
    lead = card.quotes[0]
    written = date_of(lead, card.run.project)
    content = _marked(quotes(card.quotes, card.rule, mark=_RULE), other, until=len(words_of(lead)))
    return (
        reflowed(content),
        dotted(name, lead.ref or Path(lead.path).stem, str(written or "")),
        _RULE,
    )


def _doc_side(doc: Doc, other: str) -> tuple[Content, str]:
    stated = _marked(title_and_summary(mask(doc.title), mask(doc.summary)), other)
    keywords = plain(f"Keywords: {', '.join(doc.keywords)}" if doc.keywords else "")
    body = plain(mask(body_of(doc)), QUIET)
    content = paragraphs(lines(filter(None, [headings_of(doc), stated])), keywords, body)
    return content, dotted("" if doc.source else "In memory", doc.id, badge(doc))


def _marked(content: Content, other: str, until: int | None = None) -> Content:
    words = words_beyond(content.plain[:until], other)
    return content.add_spans([Span(*word.span(), _DIFFERENT) for word in words])
