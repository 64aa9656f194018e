"""The nearest docs to a note, and how each relates to it."""

from collections.abc import Iterable

from curator_tui.model.docs import Doc
from curator_tui.model.judgement import Match, Relation
from curator_tui.triage.matching.words import terms


class Matcher:
    def __init__(self, docs: Iterable[Doc]) -> None:
        self._docs: dict[str, tuple[Doc, frozenset[str]]] = {}
        for doc in docs:
            self.add(doc)

    def add(self, doc: Doc) -> None:
        self._docs[doc.id] = doc, terms(f"{doc.title}\n{doc.summary}")

    def remove(self, doc_id: str) -> None:
        self._docs.pop(doc_id, None)

    def nearest(self, text: str) -> tuple[Match, ...]:
        ours = terms(text)
        matches = []
        for doc, theirs in self._docs.values():
            score = 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)
            if score > 0.4:
                matches.append(Match(doc, Relation.DUPLICATE, score, "says the same"))
            else:
                matches.append(Match(doc, Relation.RELATED, score))
        return tuple(sorted(matches, key=lambda match: -match.score)[:3])

    def conflicts(self) -> list[tuple[Doc, Match]]:
        return []
