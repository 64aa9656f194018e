"""Tells a restatement from a template that was filled in twice."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, filterfalse, groupby, pairwise, takewhile, zip_longest
from operator import eq, ne

from curator_tui.text.identity import words_and_symbols
from curator_tui.triage.english.grammar import is_english, is_foreign, main_clause, words
from curator_tui.triage.english.negation import NEGATION, is_negated
from curator_tui.triage.english.prose import clauses, plain, shield_code
from curator_tui.triage.english.terms import overlap, term_of, terms, terms_in_order
from curator_tui.triage.english.vocabulary import FUNCTION_WORDS, word_set
from curator_tui.triage.matching.vocabulary import synonyms
from curator_tui.triage.mentions import code_in, paths_in, symbols_in

_SAME_ORDER = 0.7
_MOST_CHANGED = 4  # words, in both texts together
_LONGEST_SWAP = 2  # in terms
_LONE_LETTER = re.compile(r" (?<=\w )([A-HJ-Zb-z])\b|-([A-Za-z])\b")  # "queue B", "eu-west-a"
_BARE_WORD = re.compile(r"(?>[^\s`,;:.()\"“”'’]|(?<=[^\s`])[.:'’](?=\w)|\.(?=\w))++")
_NOT = re.compile(r"(?i)\b(?:never|(?:do )?not|don['’]t|no) |(?<=can)not\b|n['’]t\b")

_IDLE = word_set("a an the always please you must should")
# These are no terms, but a rule turns on them.
_TURNING = word_set("unless except without until over under against rejected no non may might can")
_OPPOSED = [
    word_set(pair)
    for pair in ("if unless", "before after", "with without", "use avoid", "prefer avoid")
]
_LINKING = word_set("from to and or")

_Place = tuple[str, str]  # the shared terms on either side


def wording(rule: str) -> list[str]:
    """The rule's words and symbols in order, less those that change nothing."""
    return [piece for piece in words_and_symbols(plain(rule)) if piece not in _IDLE]


def spelt_out(text: str) -> list[str]:
    """Its words, less those that change nothing. A date, a path, "-1" and `-D` are one each."""
    found = (each.lower() if each[0].isalpha() else each for each in _BARE_WORD.findall(text))
    return [word for word in found if word not in _IDLE and word not in "—–"]


def small_exchange(first: str, second: str) -> list[tuple[str, str]]:
    """The words that differ, if two texts are the same but for what their terms do not show.

    That is a small word ("up", "down"), a sign, or two words that have changed places.
    """
    ours, theirs = spelt_out(first), spelt_out(second)
    if len(ours) != len(theirs) or len(terms(first) ^ terms(second)) > 1:
        return []
    changed = [pair for pair in zip(ours, theirs, strict=True) if ne(*map(_stemmed, pair))]
    is_swapped = len(changed) == 2 and changed[0] == changed[1][::-1]
    return changed if len(changed) == 1 or is_swapped else []


def bans_another_thing(ban: str, order: str) -> bool:
    """Whether the order has other code or another word where the ban has what it bans."""
    banned, asked = ({f"{span.rstrip('/')} " for span in code_in(each)} for each in (ban, order))
    if banned and asked and not any(each.startswith(tuple(banned)) for each in asked):
        return True
    bare = _NOT.sub("", ban, count=1)
    verbs = (*spelt_out(bare)[:1], *spelt_out(order)[:1])  # "use" and "run" may be one deed
    pairs = small_exchange(bare, order)
    return any(pair != verbs and FUNCTION_WORDS.isdisjoint(pair) for pair in pairs)


def adds_a_not(rule: str, ban: str) -> bool:
    """Whether the ban is the rule word for word, with one "not" or "never" more."""
    bare = (ban[: each.start()] + ban[each.end() :] for each in _NOT.finditer(ban))
    return wording(rule) in map(wording, bare)


def turns_a_word(first: str, second: str) -> bool:
    """Whether two clauses are word for word the same, but for a "not" or a word's opposite."""
    changed = [{*pair} for pair in zip_longest(wording(first), wording(second)) if ne(*pair)]
    is_opposed = len(changed) == 1 and changed[0] in _OPPOSED and not is_negated(first)
    return is_opposed or adds_a_not(first, second) or adds_a_not(second, first)


def is_revised(first: str, second: str) -> bool:
    """Whether one English text is the other with a few words exchanged, moved or denied.

    Who learns a thing again words it anew; who changes one word of a copy means that word.
    """
    from rapidfuzz.distance import Indel  # slow to import, and seldom needed

    ours, theirs = spelt_out(first), spelt_out(second)
    edits = Indel.editops(*(list(map(_stemmed, each)) for each in (ours, theirs)))
    if len(edits) > _MOST_CHANGED or not is_english(first):
        return False
    lost = {ours[each.src_pos] for each in edits if each.tag == "delete"}
    added = {theirs[each.dest_pos] for each in edits if each.tag == "insert"}
    is_telling = len(lost) == len(added) or (any(map(terms, lost)) and any(map(terms, added)))
    is_exchanged = len(lost | added) > 1 and is_telling
    is_turned = _TURNING & (lost | added) or any(pair <= lost | added for pair in _OPPOSED)
    return bool(is_exchanged or is_turned) or _negations(first) != _negations(second)


def relates_otherwise(first: str, second: str) -> bool:
    """Whether two rules join their terms differently: "A from B", "B from A"; "if", "unless"."""
    wordings = wording(first), wording(second)
    ours, theirs = map(_phrases, wordings)
    links, their_links = ([word for word in each if word in _LINKING] for each in wordings)
    is_relinked = len(links) == len(their_links) and links != their_links
    is_alike = terms(first) == terms(second) and len(ours) == len(theirs)
    here, there = map(_TURNING.intersection, wordings)
    is_confined = _adds_a_circumstance(first, second) or _adds_a_circumstance(second, first)
    return is_confined or (is_alike and (ours != theirs or is_relinked)) or here != there


def only_denies(first: str, second: str) -> bool:
    """Whether they differ by little but a word that says no. The Portuguese "no" is in both."""
    if len(terms(first) ^ terms(second)) > 1:
        return False
    if "".join(words(first)).isascii() and not is_foreign(first):  # `clash` reads English better
        return False
    return _negations(first) != _negations(second)


def may_be_opposite(first: str, second: str) -> bool:
    """Whether they differ in a word which, in another language, may be "after" for "before"."""
    if is_foreign(first):
        ours, theirs = (
            {*terms(each), *filterfalse(terms, words(each))} for each in (first, second)
        )
        if ours - theirs and theirs - ours:
            return True
    return only_denies(first, second)


def names_another_thing(first: str, second: str) -> bool:
    """Whether two similar texts are about different things: another service, path or symbol."""
    titles = first.partition("\n")[0], second.partition("\n")[0]
    ours, theirs = map(code_in, titles)
    if swaps_a_word(*titles) or (ours - theirs and theirs - ours) or any(slots(first, second)):
        return True
    return any(
        any(name not in second for name in own) and any(name not in first for name in other)
        for own, other in zip(_names(first), _names(second), strict=True)
    )


def swaps_a_word(first: str, second: str) -> bool:
    """Whether two rules read alike but for one place: "per user", "per address"."""
    first, second = _point(first), _point(second)
    if is_negated(first) != is_negated(second):  # "Never use floats" is "Use integers"
        return False
    ours, theirs = _sequence(first), _sequence(second)
    start = _run_alike(ours, theirs)
    end = _run_alike(ours[start:][::-1], theirs[start:][::-1])
    here, there = ours[start : len(ours) - end], theirs[start : len(theirs) - end]
    is_alike = any({term, *synonyms().get(term, ())}.intersection(there) for term in here)
    is_swap = here and there and max(len(here), len(there)) <= min(_LONGEST_SWAP, start + end)
    return bool(is_swap) and not is_alike


def slots(first: str, second: str) -> Iterator[tuple[set[str], set[str]]]:
    """The terms that differ, at each place where two texts otherwise run alike."""
    ours, theirs = _sequence(first), _sequence(second)
    shared = set(ours).intersection(theirs)
    our_gaps, their_gaps = _gaps(ours, shared), _gaps(theirs, shared)
    places = our_gaps.keys() & their_gaps.keys()
    # A rewording adds and drops words all over; a template differs only at its slots.
    if not places or len(our_gaps.keys() ^ their_gaps.keys()) > len(places) + 1:
        return
    if overlap(_steps(ours, shared), _steps(theirs, shared)) >= _SAME_ORDER:
        yield from ((our_gaps[place], their_gaps[place]) for place in places)


@lru_cache(maxsize=1024)
def _sequence(text: str) -> Sequence[str]:
    return terms_in_order(_LONE_LETTER.sub(r" letter\1\2", text))


@lru_cache(maxsize=1024)
def _names(text: str) -> tuple[Sequence[str], Sequence[str]]:
    return paths_in(text), symbols_in(text)


def _stemmed(word: str) -> str:
    return term_of(word) if word[0].isalpha() and word.replace("-", "").isalpha() else word


def _negations(text: str) -> int:
    return len(NEGATION.findall(shield_code(text)))


def _phrases(pieces: Sequence[str]) -> list[frozenset[str]]:
    """The runs of terms between the small words."""
    runs = groupby(map(terms, pieces), key=bool)
    return [frozenset(chain.from_iterable(run)) for has_terms, run in runs if has_terms]


def _adds_a_circumstance(rule: str, other: str) -> bool:
    opening = terms(rule.removesuffix(main_clause(rule)))
    return bool(opening) and opening.isdisjoint(terms(other))


def _point(rule: str) -> str:
    """The rule up to the end of its main clause."""
    clause = next(iter(clauses(rule)), "")
    main = main_clause(clause)
    return clause.removesuffix(main) + main.partition(", ")[0]


def _run_alike(ours: Sequence[str], theirs: Sequence[str]) -> int:
    return sum(takewhile(bool, map(eq, ours, theirs)))


def _gaps(sequence: Sequence[str], shared: set[str]) -> dict[_Place, set[str]]:
    """The runs of terms that only this text has."""
    gaps: dict[_Place, set[str]] = {}
    previous = ""
    run: set[str] = set()
    for term in (*sequence, ""):
        if term and term not in shared:
            run.add(term)
            continue
        if run:
            gaps[previous, term], run = run, set()
        previous = term
    return gaps


def _steps(sequence: Sequence[str], shared: set[str]) -> frozenset[_Place]:
    return frozenset(pairwise(["", *filter(shared.__contains__, sequence)]))


def words_beyond(text: str, other: str) -> list[re.Match[str]]:
    """The words of the text that the other lacks. Of small words, numbers and negations count."""
    known = terms(other)

    def is_lacking(word: str) -> bool:
        if word.isdigit() or is_negated(word):
            return not re.search(rf"\b{word}\b", other, re.IGNORECASE)
        return term_of(word) not in known and not terms(word) <= known

    return [word for word in re.finditer(r"\w+", text) if is_lacking(word[0])]
