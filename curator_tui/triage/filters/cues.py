"""The cue families of `cues.txt`, and where a note uses them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple


class Cue(NamedTuple):
    """A phrase's place among a note's terms."""

    start: int
    end: int


class _Node(NamedTuple):
    """A trie of phrases: the families of those that end here, and the ways on."""

    families: list[str]
    following: dict[str, "_Node"]


def find_cues(terms: Sequence[str]) -> dict[str, list[Cue]]:
    """Each family's cues, in order. Of those that start at one term, the longest is kept."""
    root = _phrases().following
    found: dict[str, dict[int, int]] = {}
    for start, term in enumerate(terms):
        node, end = root.get(term), start + 1
        while node:
            for family in node.families:
                found.setdefault(family, {})[start] = end
            node = node.following.get(terms[end]) if end < len(terms) else None
            end += 1
    return {family: [Cue(*span) for span in spans.items()] for family, spans in found.items()}


@cache
def _phrases() -> _Node:
    root = _Node([], {})
    for family, phrase in _read_phrases():
        node = root
        for term in phrase:
            if term not in node.following:
                node.following[term] = _Node([], {})
            node = node.following[term]
        node.families.append(family)
    return root


def _read_phrases() -> Iterator[tuple[str, tuple[str, ...]]]:
    family = ""
    for line in Path(__file__).with_name("cues.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            family = line.strip("[]")
        elif not line.startswith("#"):
            for phrase in filter(str.strip, line.split(",")):
                for terms in product(*(choice.split("/") for choice in phrase.split())):
                    yield family, terms
