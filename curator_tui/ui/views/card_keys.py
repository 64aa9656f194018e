"""The keys of a card: which of them apply to it, and in what words."""

from dataclasses import replace

from curator_tui.review.queue.cards import Card
from curator_tui.text.visible import counted
from curator_tui.ui.keys import Key, key

DECIDING = [
    key(
        "p",
        "promote('active')",
        "Promote",
        "Promote: write it as an active rule, which agents must follow",
        *("make a rule", "agents must follow it"),
    ),
    key(
        "c",
        "promote('candidate')",
        "Candidate",
        "Candidate: write it down, but not as binding yet",
        *("not binding", "recorded, not binding"),
    ),
    key(
        "r",
        "reject",
        "Reject",
        "Reject: write a tombstone, so that agents never propose it again",
        *("ban it", "agents never propose it"),
    ),
    key("d", "put_away('Defer')", "Defer", "Defer: put it off; it comes back by itself", "later"),
    key(
        "e",
        "edit",
        "Edit",
        "Edit the draft: type, title, summary, scope and sections",
        *("reword it", "change the draft first"),
    ),
    key(
        "x",
        "put_away('Dismiss')",
        "Dismiss",
        "Dismiss: not worth keeping, but no ban either",
        *("let it go", "not worth keeping"),
    ),
]
# These stand beside what they change.
NEXT_SENTENCE = key(
    "t", "next_sentence", "next sentence", "Take the note's next sentence as the rule", show=False
)
CLEAR_SCOPE = key("a", "clear_scope", "clear scope", "Clear the scope, or restore it", show=False)
GATHER = key("g", "gather", "gather", "Gather the similar notes into this card", show=False)
COMPARE = key("m", "compare", "compare", "Compare with what is near; merge or replace it")
OTHERS = [
    *(COMPARE, NEXT_SENTENCE),
    key("T", "previous_sentence", "previous", "Go back to the sentence before", show=False),
    *(CLEAR_SCOPE, GATHER),
    key("s", "split", "split", "Split a card that holds two rules", show=False),
    key("w", "why", "why", "Show why each filter says what it says"),
    key("v", "keep_credentials", "unmask", "Keep a masked credential as it is", show=False),
    key("n,right", "app.move(1)", "next", "Go to the next card, without deciding"),
    key("b,left", "app.move(-1)", "back", "Go back a card"),
]
_ON_THE_DOC = (
    "reject",
    "edit",
    "split",
    "next_sentence",
    "previous_sentence",
    "clear_scope",
    "gather",
)
_ON_AN_ENTRY = {"p": ("Apply", "change the entry as shown"), "x": ("Dismiss", "leave it as it is")}


def applies(card: Card, action: str, parameters: tuple[object, ...]) -> bool:
    if action == "keep_credentials":
        return card.has_credential
    if card.candidate.writes_doc:
        return action != "gather" or bool(card.gatherable)
    if action == "compare":
        route = card.candidate.route
        return not (card.candidate.lead.is_check or (route and route.absorbs))
    return action not in _ON_THE_DOC and parameters != ("candidate",)


def worded(card: Card, declared: Key) -> Key:
    name = declared.name
    if name == "j":  # the pane says so, where there is anything to scroll
        return replace(declared, show=False)
    if name == "d":
        days = counted(card.run.project.settings.defer_days, "day")
        return replace(declared, consequences=(f"in {days}", f"ask me again in {days}"))
    if not card.candidate.writes_doc and name in _ON_AN_ENTRY:
        description, consequence = _ON_AN_ENTRY[name]
        return replace(declared, description=description, consequences=(consequence,))
    if name in ("p", "c") and card.draft.is_tombstone:
        return replace(declared, consequences=("same as r",))
    if (name == "p" or name == "c" == card.recommended) and card.to_compare:
        return replace(declared, consequences=("compare first",))
    return declared
