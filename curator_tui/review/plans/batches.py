"""The Plans that take several cards at once. None of them changes memory."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from curator_tui.errors import CurateError
from curator_tui.model.plan import Plan
from curator_tui.model.records import Action
from curator_tui.review.commit.records import record_of
from curator_tui.review.queue.cards import Card
from curator_tui.text.visible import counted


def gather(cards: Sequence[Card]) -> Plan:
    candidates = [card.candidate for card in cards]
    if len(candidates) < 2:
        raise CurateError("it takes two notes or more to gather")
    if any(each.route for each in candidates):
        raise CurateError("Shaktra's notes are grouped by its own rules, and cannot be gathered")
    if any(each.brought_back for each in candidates):
        raise CurateError("a note that was brought back by hand cannot be gathered")
    leads = {each.lead.id for each in candidates}
    if any(match.doc.id in leads for card in cards for match in card.clashes):
        raise CurateError("two of these notes disagree; m on either card settles that first")
    best_first = sorted(candidates, key=lambda each: -each.assessment.score)
    notes = tuple(note for each in best_first for note in each.notes)
    record = record_of(replace(best_first[0], notes=notes), Action.GATHERED)
    meaning = "They share one card, which quotes them all. t chooses among their sentences."
    return Plan("Gather these notes?", f"Gathered {len(notes)} notes.", record, (), (meaning,))


def together(decide: Callable[[Card], Plan], cards: Sequence[Card]) -> Plan:
    """Dismiss or defer several cards, as one decision to confirm and to undo."""
    if not cards:
        raise CurateError("tick at least one note with Space")
    *others, last = map(decide, cards)
    done = f"{counted(len(cards), 'note')} {last.done.lower()}"
    return replace(last, done=done, others=tuple(plan.record for plan in others))
