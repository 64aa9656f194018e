"""One clause, divided into what it affirms and what it rules out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from curator_tui.text.identity import normal_words
from curator_tui.triage.english.grammar import is_order, opens_with_circumstance
from curator_tui.triage.english.negation import DENIAL
from curator_tui.triage.english.terms import term_of, terms, terms_in_order
from curator_tui.triage.matching.quantities import Quantity, quantities_in

# Other ways to say "this instead of that".
_PREFERENCE = re.compile(
    r"(?i)\b(?:(prefer)\w*|favou?r(?! of)) (?P<new>.{1,60}?) (?(1)(?:to|over)|over)"
    r" (?P<old>\S+)"
)
_REPLACEMENT = re.compile(r"\breplac\w+ (?P<old>.{1,60}?) (?:with|by) (?P<new>[^,]+)", re.I)
_CHANGE = re.compile(
    r"\b(?:(?:chang|switch|mov|migrat|rais|lower|increas|reduc|extend|bump)\w*|cut) "
    r"(?P<what>.{0,60}?)\bfrom (?P<old>.{1,40}?) to (?P<new>[^,]+)",
    re.I,
)
_SCOPE_END = re.compile(
    r"[,()]| (?:and|or|but|as it|as they|unless|until|if|when|while|except|even) "
    r"|(?<=required) |(?<=needed) |(?<=necessary) ",
    re.I,
)
_NEW_PHRASE = re.compile(r"(?:,|\b(?:and|but|with)) *(?:\w+ )?$", re.I)
_PERMISSION = re.compile(r" *(?:be )?(?:allowed|permitted|supported|used)\b", re.I)
_OWN_SUBJECT = re.compile(r" (?:as|since) (?:this|that|it|they)\b")
_CONDITION = re.compile(
    r"(?i)\b(?:if|when|whenever|unless|until|that|which|who|so (?!do |we |you )\w+)\b"
)
_STORY = re.compile(
    r"^(?:because|since|otherwise|so)\b"
    r"|\b(?:was|were|had|took|lost|broke|breaks|caused|causes|hid|ran|threw|went|would)\b"
    r"|(?<=\w )(?<!\ba )(?<!\bthe )(?<!\bis )(?<!\bare )(?:failed|blocked|crashed|stalled|tried)\b",
    re.I,
)


class Denial(NamedTuple):
    """What is ruled out: "repositories" (subject) never "commit" (scope)."""

    subject: frozenset[str]
    scope: tuple[str, ...]
    is_weak: bool  # under "if", "without" or "so", it may set a condition or an aim, and no ban
    shown: str


class _Division(NamedTuple):
    denials: tuple[Denial, ...]
    affirmed: str
    kept: str  # all but what is ruled out
    counted: str  # the words whose numbers the clause stands by


@dataclass(frozen=True)
class Clause:
    """Each property is worked out on demand, as most comparisons need only one or two."""

    text: str
    is_lead: bool

    @cached_property
    def terms(self) -> frozenset[str]:
        return terms(self.text)

    @cached_property
    def tells_an_outcome(self) -> bool:
        """Whether it tells what happened or would happen, and so recommends nothing."""
        return bool(_STORY.search(self._reworded)) and not is_order(self.text)

    @property
    def denials(self) -> tuple[Denial, ...]:
        return self._division.denials

    @cached_property
    def affirmed(self) -> frozenset[str]:
        return terms(self._division.affirmed)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """Its stemmed words in order, with the small ones, and without what it rules out."""
        return tuple(map(term_of, normal_words(self._division.kept)))

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return tuple(quantities_in(self._division.counted))

    @cached_property
    def _reworded(self) -> str:
        text, lowered = self.text, self.text.lower()
        if "prefer" in lowered or "favo" in lowered:
            text = _PREFERENCE.sub(r"\g<new> instead of \g<old>", text)
        if "replac" in lowered:
            text = _REPLACEMENT.sub(r"\g<new> instead of \g<old>", text)
        if "from" in lowered:
            text = _CHANGE.sub(r"\g<what>\g<new> instead of \g<old>", text)
        return text

    @cached_property
    def _division(self) -> _Division:
        return _divide(self._reworded)


def _divide(text: str) -> _Division:
    denials = []
    affirmed = kept = counted = ""
    position = 0
    for cue, end in _denied_spans(text):
        before, after = text[position : cue.start()], text[cue.end() : end]
        opening = text[: cue.start()].rstrip()
        is_an_order = opening.endswith((",", ", do")) and opens_with_circumstance(opening)
        subject = [] if cue["contrast"] or is_an_order else terms_in_order(opening)
        scope = terms_in_order(after)
        # "Local state is not allowed" rules out what stands before it.
        if not (scope or cue["contrast"]) or _PERMISSION.match(after):
            subject, scope = [], terms_in_order(_OWN_SUBJECT.split(before)[-1])[-3:]
        else:
            kept += before
            # "Floats never hold money" does not recommend floats.
            affirmed += before if cue.lastgroup or _NEW_PHRASE.search(before) else ""
        # "Never exceed 100" states a limit; "7 days instead of 3" states only the 7.
        counted += before if cue["contrast"] else text[position:end]
        if scope:
            is_weak = bool(cue["weak"] or _CONDITION.search(before.rpartition(",")[2]))
            lead_up = " ".join(before.split()[-4:]) + (" " if before.endswith(" ") else "")
            shown = (lead_up + text[cue.start() : end]).strip(" .,(")
            denials.append(Denial(frozenset(subject), tuple(scope), is_weak, shown))
        position = end
    tail = text[position:]
    return _Division(tuple(denials), affirmed + tail, kept + tail, counted + tail)


def _denied_spans(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each word of denial, and where its reach ends."""
    lowered = text.replace("İ", "I").lower()  # the one letter whose lower case is longer
    end = 0
    while cue := DENIAL.search(lowered, end):
        scope_end = _SCOPE_END.search(text, cue.end())
        end = scope_end.start() if scope_end else len(text)
        yield cue, end
