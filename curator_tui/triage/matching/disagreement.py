"""Why two texts on one subject contradict each other."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product

from curator_tui.triage.english.grammar import (
    asserts,
    is_order,
    is_statement,
    is_story,
    main_clause,
    opens_with_a_deed,
    words,
)
from curator_tui.triage.english.negation import BAN, REFUSAL
from curator_tui.triage.english.terms import overlap, term_of, terms
from curator_tui.triage.matching.choices import directions, opposites, reversals, rivals
from curator_tui.triage.matching.claims import Claim, are_worded_alike, claim_of, counterparts
from curator_tui.triage.matching.clauses import Denial
from curator_tui.triage.matching.denials import negations, turned_words
from curator_tui.triage.matching.phrasing import past_their_topic, without_reason
from curator_tui.triage.matching.subjects import NoteSubject, Subject
from curator_tui.triage.matching.vocabulary import choice_terms, choices_in
from curator_tui.triage.matching.wording import adds_a_not, bans_another_thing, slots

# How much of their words two sentences share, to be the same but for the clash.
_SAME_BUT_FOR_A_VALUE = 0.25
_SAME_BUT_FOR_A_WORD = 0.7
_LONGEST_SUBJECT = 3  # in terms
_CONDITIONS = frozenset(("without", "unless", "until", "before"))
_PERMITS = re.compile(
    r"(?i) is (?:required|preferred|recommended|encouraged|allowed|fine|ok|safe)\b"
)
_AWAY_FROM = re.compile(r" (?:from|out of|off) (?:the )?(\w+)")
_INFLECTED = re.compile(r"(?:[^s]s|[^e]ed|..ing)$")
_BRINGS_IN = re.compile(r"(?:use|prefer|allow|enable|add|create) ")
_CASE = re.compile(r" for ([^\d,;]+?) (?:is|are|must|should) ")

_Check = Callable[[Claim, Claim], Iterator[str]]


def _numbers(here: Claim, there: Claim, *, has_unit: bool = False) -> Iterator[str]:
    """Report values that differ. Each side must state one that the other lacks."""
    our_values = _values(here)
    their_values = _values(there) if our_values else set()
    if our_values <= their_values or their_values <= our_values:
        return
    for ours, theirs in counterparts(here, there):
        for our in ours.quantities:
            for their in theirs.quantities:
                is_shared = our.value in their_values or their.value in our_values
                is_bare = has_unit and not our.has_unit
                if is_shared or is_bare or our.about.isdisjoint(their.about):
                    continue
                are_two_incidents = ours.tells_an_outcome and theirs.tells_an_outcome
                if not are_two_incidents:
                    yield f"{our.shown} here, {their.shown} there"


def _values(claim: Claim) -> set[float]:
    return {quantity.value for clause in claim for quantity in clause.quantities}


def _headline_numbers(here: Claim, there: Claim) -> Iterator[str]:
    """Report values that differ in the rules alone, as the reasons may name the old one."""
    if not (_values(here) and _values(there)):
        return
    ours, theirs = (
        tuple(c for c in claim if c.is_lead and not c.tells_an_outcome) for claim in (here, there)
    )
    if any(are_worded_alike(*pair) for pair in counterparts(ours, theirs)):
        yield from _numbers(ours, theirs)


_CHECKS: Sequence[_Check] = (
    _numbers,
    _headline_numbers,
    rivals,
    negations,
    opposites,
    reversals,
    directions,
    turned_words,
)


def disagreement(first: str, second: str) -> str | None:
    """Why two similar texts contradict each other. The first is "here", the second "there"."""
    return clash(NoteSubject.of_text(first).whole_claim, NoteSubject.of_text(second).whole_claim)


def clash(here: Claim, there: Claim) -> str | None:
    """Any sign that the claims disagree. That is enough to keep them apart, but not for a flag."""
    if not here or not there or here == there:
        return None
    return next((reason for check in _CHECKS for reason in check(here, there)), None)


def contradiction(here: Subject, there: Subject) -> str | None:
    """Why two rules conflict: they say the same but for a clash, which nothing takes back.

    Nearly all texts that are alike agree, so a clash anywhere else is a misreading.
    """
    if not clash(here.claim, there.claim):
        return None
    ours, theirs = (
        list(filter(_is_a_rule, map(without_reason, each.rules))) for each in (here, there)
    )
    pairs = (past_their_topic(*pair) for pair in product(ours, theirs))
    return next((reason for pair in pairs for reason in _plain(*pair)), None)


def _is_a_rule(sentence: str) -> bool:
    is_an_order = any(is_order(clause.text) for clause in claim_of((sentence,)))  # after its ❌
    is_said = (is_an_order or is_statement(sentence)) and not sentence.endswith("?")
    return is_said and not (is_story(sentence) or sentence.lower().startswith("see "))


def _plain(ours: str, theirs: str) -> Iterator[str]:
    alike = overlap(terms(ours), terms(theirs))
    if alike < _SAME_BUT_FOR_A_VALUE:
        return
    here, there = claim_of((ours,)), claim_of((theirs,))
    if not _differ_in_subject(ours, theirs, here + there):
        if not (_is_for_one_case(ours, theirs) or _is_for_one_case(theirs, ours)):
            yield from _numbers(here, there, has_unit=alike < _SAME_BUT_FOR_A_WORD)
        if not (_denials(here) or _denials(there)):
            yield from rivals(here, there)
    if alike >= _SAME_BUT_FOR_A_WORD:
        yield from opposites(here, there)
        yield from reversals(here, there)
    if alike == 1:
        yield from directions(here, there)
    is_swapped = alike == 1 and _denials(here) and _denials(there)  # "tabs, not spaces"
    ours_is_a_ban = _is_a_ban(here)
    is_banned = ours_is_a_ban != _is_a_ban(there) and (
        alike >= _SAME_BUT_FOR_A_WORD
        or (is_order(ours) and is_order(theirs) and _is_within(terms(ours), terms(theirs)))
    )
    ban, order = (ours, theirs) if ours_is_a_ban else (theirs, ours)
    ways = (ours, theirs), (theirs, ours)
    if is_swapped or any(_takes_the_other_way(*way) or _only_adds_a_not(*way) for way in ways):
        yield from chain(negations(here, there), turned_words(here, there))
    elif is_banned and not (_bans_otherwise(ban, order) or _only_mentions(order, ban)):
        yield from negations(_without_topics(here), _without_topics(there))


def _without_topics(claim: Claim) -> Claim:
    """The claim without labels and headings, which name a subject but do not recommend it."""
    return tuple(clause for clause in claim if clause.denials or asserts(clause.text))


def _bans_otherwise(ban: str, order: str) -> bool:
    """Whether the ban is of another case or thing: "without a review", the steps in reverse."""
    banned = claim_of((ban.partition(" ")[2],))
    is_reversed = any(reversals(banned, claim_of((order,))))
    has_condition = _CONDITIONS.intersection(words(ban)).difference(words(order))
    return is_reversed or bool(has_condition) or bans_another_thing(ban, order)


def _only_mentions(sentence: str, ban: str) -> bool:
    """Whether it speaks of the banned deed without asking for it.

    "Pushing to main is risky" remarks on it, "Block pushes to main" makes a noun of its verb, and
    "Remove the mocks" undoes it.
    """
    if not is_order(ban):
        return False
    if opens_with_a_deed(sentence):
        return not _PERMITS.search(sentence)
    places = terms(" ".join(_AWAY_FROM.findall(sentence)))  # "Keys stay out of logs"
    if any(each.scope[0] in places for each in _denials(claim_of((ban,)))):
        return True
    verbs = {term_of(words(rest)[0]) for rest in BAN.split(ban)[1:] if words(rest)}
    order = main_clause(sentence).lower().removeprefix("always ")
    forms = [word for word in words(order) if term_of(word) in verbs]
    is_inflected = bool(forms) and all(_INFLECTED.search(word) for word in forms)
    is_a_noun = is_inflected and not _BRINGS_IN.match(order)
    undone = order.partition(" with ")[0]  # what follows is the replacement
    undoes_it = REFUSAL.match(order) and not forms and terms(ban) & terms(order) <= terms(undone)
    return is_order(sentence) and bool(is_a_noun or undoes_it)


def _is_for_one_case(rule: str, other: str) -> bool:
    """Whether it alone says what its value is for: "The deadline for uploads is 120 seconds"."""
    cases = (terms(each) for each in _CASE.findall(rule))
    return not _CASE.search(other) and any(case.isdisjoint(terms(other)) for case in cases)


def _takes_the_other_way(order: str, choice: str) -> bool:
    """Whether it is like "Store floats", against "Store integers, not floats"."""
    is_plain = is_order(order) and not _denials(claim_of((order,)))
    return is_plain and is_order(choice) and terms(order) < terms(choice) and ", n" in choice


def _only_adds_a_not(rule: str, ban: str) -> bool:
    """Whether the two are word for word the same, but for a "not" that is in no condition."""
    is_firm = any(not denial.is_weak for denial in _denials(claim_of((ban,))))
    return is_firm and adds_a_not(rule, ban)


def bans_the_same_verb(here: Claim, there: Claim) -> bool:
    """Whether they are like "Never store tokens there" and "Store the theme there"."""
    return any(
        _is_a_ban(ban) and not _denials(order) and _denials(ban)[0].scope[0] in order[0].words[:2]
        for ban, order in ((here, there), (there, here))
        if order and is_order(order[0].text)
    )


def _is_within(first: frozenset[str], second: frozenset[str]) -> bool:
    return first <= second or second <= first


def _denials(claim: Claim) -> list[Denial]:
    return [denial for clause in claim for denial in clause.denials]


def _is_a_ban(claim: Claim) -> bool:
    """Whether its point is what it rules out: "Never retry", but not "Retry to avoid a loss"."""
    return any(
        not denial.is_weak
        and len(denial.subject) <= _LONGEST_SUBJECT
        and overlap(denial.subject.union(denial.scope), claim[0].terms) >= _SAME_BUT_FOR_A_WORD
        for denial in _denials(claim)
    )


def _differ_in_subject(first: str, second: str, clauses: Claim) -> bool:
    """Whether they differ in more than values or one choice, as two services' timeouts do."""
    shown = [each.shown for clause in clauses for each in clause.quantities]
    values = terms(" ".join(f"{each} {each.replace(' ', '')}" for each in shown))  # "300ms" too
    names = (each.name for clause in clauses for each in choices_in(clause.words, "rivals"))
    options = choice_terms() | terms(" ".join(name.replace("-", "_") for name in names))
    gaps = [(ours - values, theirs - values) for ours, theirs in slots(first, second)]
    gaps = [gap for gap in gaps if all(gap)]
    return len(gaps) > 1 or any(ours - options and theirs - options for ours, theirs in gaps)
