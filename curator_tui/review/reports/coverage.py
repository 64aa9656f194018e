"""Why a doc or a line that a note repeats may still not do in its place."""

from curator_tui.model.docs import Doc, Home
from curator_tui.model.entries import Move
from curator_tui.model.judgement import Relation
from curator_tui.review.queue.cards import Card
from curator_tui.review.reports.reach import out_of_reach
from curator_tui.text.identity import normal_words
from curator_tui.triage.english.grammar import gives_rule
from curator_tui.triage.english.terms import terms
from curator_tui.triage.matching.lines import figures_beyond
from curator_tui.triage.matching.wording import swaps_a_word


def shortfall(card: Card, doc: Doc) -> str:
    """What would be lost if the card were counted as covered by the doc, or ""."""
    if card.draft.is_tombstone and card.would_reject(doc):
        return f"The note seems to reject what {doc.id} asks for."
    repeats = (each.doc for each in card.matches if each.relation is Relation.DUPLICATE)
    copies_of = card.run.memory.copies_of
    lines = [copy for each in repeats if each.home is Home.RULES for copy in copies_of(each)]
    scope = card.draft.affects_paths
    if doc in lines and (gap := out_of_reach(card.run.project, [doc, *lines], scope)):
        return gap
    if figures := figures_beyond(card.quotes[0], doc):
        return f"The note says {figures[0]}, which {doc.id} does not."
    if _has_grown(card, doc):
        return f"This adds to the note that went into {doc.id}, and may say otherwise."
    if doc.status == "candidate" and doc.home is Home.LOCAL:
        return f"{doc.id} stays a candidate until you activate it in the Memory view (3)."
    return ""


def differs_from_entry(card: Card) -> bool:
    """Whether a note that Shaktra would count for an entry does not plainly repeat it."""
    route, note = card.candidate.route, card.quotes[0]
    is_evidence = route and route.move is Move.REINFORCE and not (note.is_check or route.absorbs)
    entry = card.run.memory.entries.get(route.target) if route and is_evidence else None
    if not (entry and card.rule):
        return False
    # "Caching the rates gave wrong totals" has all the words of "Cache the rates".
    theirs = terms(f"{entry.text} {entry.guidance}")
    orders = (terms(each.text) for each in card.rule.sentences if gives_rule(each.text))
    repeats_it = any(2 * len(each & theirs) >= min(len(each), len(theirs)) for each in orders)
    return (
        (not repeats_it and any(map(gives_rule, (entry.text, entry.guidance))))
        or swaps_a_word(card.rule.statement.core, entry.text)
        or bool(figures_beyond(note, entry.as_doc()))
        or any(match.relation is Relation.CONFLICT for match in card.matches)
    )


def _has_grown(card: Card, doc: Doc) -> bool:
    """Whether the note has every word of one that the doc quotes, and more."""
    now, records = set(normal_words(card.quotes[0].full_text)), card.run.memory.decisions_on(doc)
    quoted = (normal_words(card.run.words_of(quote)) for each in records for quote in each.quotes)
    return any(then and set(then) < now for then in quoted)
