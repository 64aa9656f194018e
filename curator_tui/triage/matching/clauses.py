"""One clause, divided into what it affirms and what it rules out."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from curator_tui.text.identity import normal_words
from curator_tui.triage.matching.quantities import Quantity, quantities_in
from curator_tui.triage.matching.words import term_of, terms, terms_in_order

# Other ways to say "this instead of that".
_PREFERENCE = re.compile(r"\bprefer\w* (?P<new>.{1,60}?) (?:to|over) (?P<old>\S+)", re.I)
_REPLACEMENT = re.compile(r"\breplac\w+ (?P<old>.{1,60}?) (?:with|by) (?P<new>[^,]+)", re.I)
_CHANGE = re.compile(
    r"\b(?:(?:chang|switch|mov|migrat|rais|lower|increas|reduc|extend|bump)\w*|cut) "
    r"(?P<what>.{0,60}?)\bfrom (?P<old>.{1,40}?) to (?P<new>[^,]+)",
    re.I,
)
_DENIAL = re.compile(
    r"(?P<contrast>\b(?:instead of|rather than|вместо|statt)\b|(?:, |\(|\b(?:and|but) )not\b)"
    r"|(?P<weak>\b(?:without|без|ohne|sans)\b)"
    r"|(?:\b(?:not(?! only| just)|no(?: longer)?)|n['’]t)(?: need)?\b"
    r"|\b(?:never|cannot|neither|nor|avoid|dont|bans?|forbids?|unset|stop(?= \w+ing\b)"
    r"|(?:is|are) (?:forbidden|banned|prohibited|excluded|left out)"
    r"|не|нет|нельзя|никогда|nicht|nie|keine?n?|jamais|pas|nunca|não)\b"
    r"|.ない|.ません|禁止|不[要得能可]?",
    re.I,
)
_SCOPE_END = re.compile(
    r"[,()]| (?:and|or|but|as it|as they|unless|until|if|when|while|except|even) "
    r"|(?<=required) |(?<=needed) |(?<=necessary) ",
    re.I,
)
_NEW_PHRASE = re.compile(r"(?:,|\b(?:and|but|with)) *(?:\w+ )?$", re.I)
_PERMISSION = re.compile(r" *(?:be )?(?:allowed|permitted|supported|used)\b", re.I)
_CONDITION = re.compile(r"\b(?:if|when|whenever|unless|until|that|which|who)\b", re.I)
_STORY = re.compile(
    r"^(?:because|since|otherwise|so)\b"
    r"|\b(?:was|were|had|took|lost|broke|breaks|caused|causes|hid|ran|threw|went|would)\b"
    r"|(?<=\w )(?<!\ba )(?<!\bthe )(?<!\bis )(?<!\bare )(?:failed|blocked|crashed|stalled|tried)\b",
    re.I,
)


class Denial(NamedTuple):
    """In "repositories never commit", the subject is "repositories" and the scope "commit"."""

    subject: frozenset[str]
    scope: tuple[str, ...]
    is_weak: bool  # under "if" or "without", it may set a condition and rule nothing out
    shown: str


class Clause(NamedTuple):
    text: str
    is_lead: bool
    is_story: bool  # tells what happened or would happen, so it recommends nothing
    terms: frozenset[str]
    affirmed: frozenset[str]
    words: tuple[str, ...]  # stemmed and in order, filler included, what is ruled out left out
    denials: tuple[Denial, ...]
    quantities: tuple[Quantity, ...]


@lru_cache(maxsize=8192)
def read_clause(original: str, is_lead: bool) -> Clause:
    text = _PREFERENCE.sub(r"\g<new> instead of \g<old>", original)
    text = _REPLACEMENT.sub(r"\g<new> instead of \g<old>", text)
    text = _CHANGE.sub(r"\g<what>\g<new> instead of \g<old>", text)
    denials = []
    affirmed = kept = counted = ""
    position = 0
    for cue, end in _denied_spans(text):
        before, after = text[position : cue.start()], text[cue.end() : end]
        subject = [] if cue["contrast"] else terms_in_order(text[: cue.start()])
        scope = terms_in_order(after)
        if not scope or _PERMISSION.match(after):  # "local state is not allowed"
            subject, scope = [], terms_in_order(before)[-3:]
        else:
            kept += before
            # "Floats never hold money" does not recommend floats.
            affirmed += before if cue.lastgroup or _NEW_PHRASE.search(before) else ""
        # "Never exceed 100" states a limit; "7 days instead of 3" states only the 7.
        counted += before if cue["contrast"] else text[position:end]
        if scope:
            is_weak = bool(cue["weak"] or _CONDITION.search(before.rpartition(",")[2]))
            shown = " ".join(before.split()[-4:]) + " " * before.endswith(" ") + cue[0] + after
            denials.append(Denial(frozenset(subject), tuple(scope), is_weak, shown.strip(" .,(")))
        position = end
    tail = text[position:]
    return Clause(
        text=original,
        is_lead=is_lead,
        is_story=bool(_STORY.search(text)),
        terms=terms(original),
        affirmed=terms(affirmed + tail),
        words=tuple(map(term_of, normal_words(kept + tail))),
        denials=tuple(denials),
        quantities=tuple(quantities_in(counted + tail)),
    )


def _denied_spans(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each word of denial, and where its reach ends."""
    end = 0
    while cue := _DENIAL.search(text, end):
        scope_end = _SCOPE_END.search(text, cue.end())
        end = scope_end.start() if scope_end else len(text)
        yield cue, end
