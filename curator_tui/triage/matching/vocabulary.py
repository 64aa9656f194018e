"""What is known about terms before any store is read. Each table is built on first use."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Literal, NamedTuple

from curator_tui.triage.english import lexicon
from curator_tui.triage.english.terms import term_of

Table = Literal["rivals", "opposites"]


class Choice(NamedTuple):
    """One of several ways to do a job: Postgres among databases, "before" as against "after"."""

    job: int
    name: str


COMMON_WEIGHT = 0.6  # of a term that turns up in notes on any subject


@cache
def common_terms() -> frozenset[str]:
    return frozenset(map(term_of, lexicon.words("common")))


@cache
def synonyms() -> Mapping[str, frozenset[str]]:
    """The terms that may stand for each term. Rivals count, as they are about the same thing."""
    groups = lexicon.rows("synonyms")
    groups += ("/".join(row).split("/") for row in lexicon.rows("rivals"))
    found: defaultdict[str, set[str]] = defaultdict(set)
    for words in groups:
        group = {term_of(word) for word in words}
        for term in group:
            found[term] |= group
    return {term: frozenset(group - {term}) for term, group in found.items()}


@cache
def choice_terms() -> frozenset[str]:
    """The terms that name a choice by themselves."""
    spellings = chain(*_spellings("rivals").values(), *_spellings("opposites").values())
    return frozenset(spelling[0] for spelling, _ in spellings if len(spelling) == 1)


def choices_in(words: Sequence[str], table: Table) -> Iterator[Choice]:
    """The choices from a table that a run of stemmed words names."""
    spellings = _spellings(table)
    if spellings.keys().isdisjoint(words):
        return
    for start, term in enumerate(words):
        for spelling, choice in spellings.get(term, ()):
            if list(words[start : start + len(spelling)]) == spelling:
                yield choice


@cache
def _spellings(table: Table) -> Mapping[str, list[tuple[list[str], Choice]]]:
    """Each spelling of each choice, filed under its first term."""
    found = defaultdict(list)
    for job, row in enumerate(lexicon.rows(table)):
        for names in (cell.split("/") for cell in row):
            for name in names:
                spelling = [term_of(word) for word in name.split("-")]
                found[spelling[0]].append((spelling, Choice(job, names[0])))
    return dict(found)
