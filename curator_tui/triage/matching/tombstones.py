"""Whether a text proposes an idea that a tombstone rules out."""

import re
from collections.abc import Iterable

from curator_tui.model.docs import Doc
from curator_tui.triage.matching.words import term_of


def covers(keyword: str, text: str) -> bool:
    wanted, said = (" ".join(map(term_of, re.findall(r"\w+", t))) for t in (keyword, text[:4000]))
    return bool(wanted) and f" {wanted} " in f" {said.partition('alternativ')[0]} "


class Tombstones:
    def __init__(self, docs: Iterable[Doc]) -> None:
        self._docs = [doc for doc in docs if doc.is_tombstone and doc.is_live]

    def hit(self, text: str) -> tuple[Doc, str] | None:
        hits = ((doc, word) for doc in self._docs for word in doc.keywords if covers(word, text))
        return next(hits, None)
