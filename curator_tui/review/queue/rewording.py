"""What a reworded summary leaves behind in a draft's title, its sections and its entry."""

from dataclasses import replace

from curator_tui.model.docs import Draft
from curator_tui.model.notes import Note
from curator_tui.stores.rule_lines import rule_text, shows_title
from curator_tui.text.identity import normal_words
from curator_tui.triage.drafting.title import phrase_of
from curator_tui.triage.english.grammar import has_order, is_order, main_clause
from curator_tui.triage.english.negation import BAN
from curator_tui.triage.english.vocabulary import FUNCTION_WORDS
from curator_tui.triage.rules.sentences import sentences_of
from curator_tui.triage.rules.stating import is_a_name

_MOSTLY = 0.7
_FEW_WORDS = 2


def still_says(text: str, old: str, new: str) -> bool:
    """Whether the text tells much the same as the old summary, with a word that the new lacks."""
    own, before, after = (set(normal_words(each)) for each in (text, old, new))
    shared = own & before
    return bool(shared - after) and len(shared) >= _MOSTLY * min(len(own), len(before))


def outdates_title(draft: Draft, summary: str) -> bool:
    """Whether the new summary no longer says what the title does, or says it otherwise."""
    texts = draft.title, draft.summary, summary
    title, before, after = (set(normal_words(each)) - FUNCTION_WORDS for each in texts)
    is_exchanged = bool((title & before) - after and after - before)
    title_bans, banned, bans = (bool(BAN.match(main_clause(each))) for each in texts)
    comes_apart = shows_title(replace(draft, summary=summary)) and not shows_title(draft)
    common = title & before & after
    own, old, new = ([*filter(common.__contains__, normal_words(each))] for each in texts)
    is_reordered = own == old != new and sorted(old) == sorted(new)  # "Prefer this over that"
    return is_exchanged or is_reordered or comes_apart or title_bans == banned != bans


def hides_an_exchange(draft: Draft, title: str) -> bool:
    """Whether a new title exchanges a word of the summary, and agents would never see that."""
    texts = draft.title, title, rule_text(replace(draft, title=title))
    old, new, line = (set(normal_words(each)) - FUNCTION_WORDS for each in texts)
    is_anew = len(old - new) > _FEW_WORDS
    return bool((old & line) - new and new - old - line) and not is_anew


def following_title(draft: Draft, summary: str) -> str:
    """A new title if the summary gives an order. If it is only a reason, the old one stays."""
    is_spare = not draft.is_tombstone and not shows_title(draft)
    sentences = (each.text for each in sentences_of(Note("", summary)))
    directs = is_order(summary) or any(map(has_order, sentences))
    follows = is_spare and directs and not is_a_name(summary)
    return phrase_of(summary) if follows else draft.title
