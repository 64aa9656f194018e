"""Decides whether a near doc is a duplicate, a conflict, a rejected idea or merely related."""

import re
from collections.abc import Iterable

from curator_tui.model.judgement import Match, Relation
from curator_tui.triage.matching.citations import citations
from curator_tui.triage.matching.claims import claim_of_note
from curator_tui.triage.matching.disagreement import clash
from curator_tui.triage.matching.indexed_docs import IndexedDoc
from curator_tui.triage.matching.profiles import Profile, closeness
from curator_tui.triage.matching.tombstones import Tombstones
from curator_tui.triage.matching.words import term_of
from curator_tui.triage.prose import READ_LIMIT

FLAG_FROM = 0.28

# A contradiction is evidence of its own, and new notes seldom come near a rejected idea by chance.
_LENIENCY = 0.85
_RUNNER_UP = 0.85  # of the highest score; a doc further behind must be very close to be flagged
_VERY_CLOSE = 0.45
_SYNONYM_SEARCH_WEIGHT = 0.5
_CITATION_BONUS = {Relation.RELATED: 0.2, Relation.DUPLICATE: 0.6, Relation.CONFLICT: 0.6}
_WORDS_SHOWN = 4
_WORD = re.compile(r"\w{2,40}")


class Query:
    """A note, read once for comparison with several docs."""

    def __init__(self, text: str, tombstones: Tombstones) -> None:
        self._text = text[:READ_LIMIT].strip()
        self._profile = Profile.of_note(self._text)
        self._cited = citations(self._text)
        self._proposed: dict[str, str] = {}
        self._turned_down: set[str] = set()
        for tombstone, keyword, is_proposal in tombstones.mentions(text):
            if is_proposal:
                self._proposed.setdefault(tombstone.id, keyword)
            else:
                self._turned_down.add(tombstone.id)

    @property
    def search_weights(self) -> dict[str, float]:
        synonyms = dict.fromkeys(self._profile.stand_ins, _SYNONYM_SEARCH_WEIGHT)
        return {**synonyms, **self._profile.weights}

    @property
    def named_ids(self) -> list[str]:
        """The docs that the note points to, by keyword or by id, whatever its other words."""
        return [*self._proposed, *self._cited]

    def best(self, docs: Iterable[IndexedDoc], limit: int) -> tuple[Match, ...]:
        measured = {indexed: closeness(self._profile, indexed.profile) for indexed in docs}
        flaggable_from = min(_RUNNER_UP * max(measured.values(), default=0.0), _VERY_CLOSE)
        scores = {indexed: self._score(indexed, close) for indexed, close in measured.items()}
        matches = []
        for indexed in sorted(scores, key=lambda indexed: -scores[indexed])[:limit]:
            close = measured[indexed] if measured[indexed] >= flaggable_from else 0.0
            relation, reason = self._as_named(indexed) or self._as_worded(indexed, close)
            matches.append(Match(indexed.doc, relation, round(scores[indexed], 3), reason))
        return tuple(matches)

    def _score(self, indexed: IndexedDoc, close: float) -> float:
        if indexed.doc.id in self._proposed:
            return 1.0
        if indexed.doc.id in self._cited:
            return close + (1 - close) * _CITATION_BONUS[self._cited[indexed.doc.id]]
        return close

    def _as_named(self, indexed: IndexedDoc) -> tuple[Relation, str] | None:
        doc = indexed.doc
        if doc.id in self._proposed:
            return Relation.REJECTED, f"proposes “{self._proposed[doc.id]}”"
        if self._cited.get(doc.id) is Relation.CONFLICT:
            return Relation.CONFLICT, f"says that it overrules {doc.id}"
        if self._cited.get(doc.id) is Relation.DUPLICATE:
            return Relation.DUPLICATE, f"says that it restates {doc.id}"
        return None

    def _as_worded(self, indexed: IndexedDoc, close: float) -> tuple[Relation, str]:
        if close < _LENIENCY * FLAG_FROM:
            return Relation.RELATED, ""
        is_turned_down = indexed.doc.id in self._turned_down
        if indexed.doc.is_tombstone:
            if not is_turned_down:
                return Relation.REJECTED, self._common_ground(indexed)
        elif reason := clash(claim_of_note(self._text), indexed.claim):
            return Relation.CONFLICT, reason
        # To repeat a tombstone, turning its idea down must be the note's point and not an aside.
        if close < (_VERY_CLOSE if is_turned_down else FLAG_FROM):
            return Relation.RELATED, ""
        return Relation.DUPLICATE, self._common_ground(indexed)

    def _common_ground(self, indexed: IndexedDoc) -> str:
        """The note's own words that weigh most in the match, in the note's order."""
        ours, theirs = self._profile.weights, indexed.profile.weights
        shared: dict[str, str] = {}
        for word in _WORD.findall(self._text):
            if (term := term_of(word)) in ours and term in theirs:
                shared.setdefault(term, word)
        heaviest = sorted(shared, key=lambda term: -ours[term] * theirs[term])[:_WORDS_SHOWN]
        words = ", ".join(word for term, word in shared.items() if term in heaviest)
        return f"both speak of {words}" if words else "says much the same"
