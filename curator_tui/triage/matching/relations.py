"""Decides whether a near text is a duplicate, a conflict, a rejected idea or merely related."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from curator_tui.model.judgement import Match, Relation
from curator_tui.triage.english.grammar import gives_rule
from curator_tui.triage.english.terms import term_of, terms
from curator_tui.triage.matching import likeness
from curator_tui.triage.matching.citations import citations
from curator_tui.triage.matching.disagreement import bans_the_same_verb, clash, contradiction
from curator_tui.triage.matching.phrasing import past_their_topic, unadorned, without_reason
from curator_tui.triage.matching.profiles import closeness
from curator_tui.triage.matching.refusals import without_warnings
from curator_tui.triage.matching.subjects import NoteSubject, Subject
from curator_tui.triage.matching.tombstones import Tombstones
from curator_tui.triage.matching.wording import only_denies, small_exchange, swaps_a_word

_FLAG_FROM = 0.65  # the chance that two texts give one rule; from here four flags in five are true
_FLAG_NOTES_FROM = 0.8  # a near one is shown anyway, and those of one week sound alike
_NEAR_FROM = 0.06  # below it, four docs in five share only words with the note
_CONFLICT_FROM = 0.25  # a contradiction in alike words is evidence of its own
_DOUBT_FROM = 0.5  # below it, a clash is mostly between two different points
_CITATION_BONUS = {Relation.RELATED: 0.2, Relation.DUPLICATE: 0.6, Relation.CONFLICT: 0.6}
_FEWEST_TERMS = 3
_WORDS_SHOWN = 4
_WORD = re.compile(r"\w{2,40}")


def flag_from(is_a_note: bool) -> float:
    return _FLAG_NOTES_FROM if is_a_note else _FLAG_FROM


def _is_said_in(note: NoteSubject, other: Subject) -> bool:
    """Whether the other has a sentence or a summary with exactly the terms of the note's rule."""
    rule = unadorned(note.rule)
    own, pairs = terms(rule), (past_their_topic(rule, theirs) for theirs in other.rules)
    is_a_sentence = any(terms(a) == terms(b) for a, b in pairs) and gives_rule(note.rule)
    is_its_summary = own == terms(unadorned(other.doc.summary))
    return len(own) >= _FEWEST_TERMS and (is_a_sentence or is_its_summary)


class Query:
    """A note, read once for comparison with several others."""

    def __init__(self, note: NoteSubject, tombstones: Tombstones, rarity: likeness.Rarity) -> None:
        self._note = note
        self._rarity = rarity
        self._cited = citations(note.note.full_text)
        self._proposed: dict[str, str] = {}
        self._named = {each.tombstone.id for each in tombstones.mentions(note.note.full_text)}
        said = without_warnings(note.note) if self._named else ""
        for tombstone, keyword, is_proposal in tombstones.mentions(said):
            if is_proposal:
                self._proposed.setdefault(tombstone.id, keyword)

    @property
    def named_ids(self) -> list[str]:
        """The docs that the note points to, by keyword or by id, whatever its other words."""
        return [*self._proposed, *self._cited]

    def best(self, others: Iterable[Subject], limit: int) -> tuple[Match, ...]:
        scores = {other: self._score(other) for other in others}
        matches = []
        for other in sorted(scores, key=lambda other: -scores[other])[:limit]:
            traits = likeness.traits_of(self._note, other, self._rarity)
            chance = likeness.chance(traits, likeness.shipped_weights())
            chance = 1 if _is_said_in(self._note, other) else chance
            named = self._as_named(other)
            relation, reason = named or self._as_worded(other, chance)
            is_stray = chance < _NEAR_FROM and not (other.is_a_note or other.doc.id in self._cited)
            doubt = "" if named else self._doubt(other, relation, chance)
            score = round(scores[other], 3)
            matches.append(Match(other.doc, relation, score, reason, is_stray, doubt))
        shown = max((place for place, each in enumerate(matches) if each.is_near), default=0)
        # None that is nearer than a shown one is left out, or the card would point past it.
        return (*(replace(each, is_stray=False) for each in matches[:shown]), *matches[shown:])

    def _score(self, other: Subject) -> float:
        near = closeness(self._note.profile, other.profile)
        if isinstance(other, NoteSubject):  # there are enough of them to tell which words are rare
            near = (near + likeness.cosine(self._note.terms, other.terms, self._rarity)) / 2
        if other.doc.id in self._proposed:
            return 1.0
        if other.doc.id in self._cited:
            return near + (1 - near) * _CITATION_BONUS[self._cited[other.doc.id]]
        return near

    def _as_named(self, other: Subject) -> tuple[Relation, str] | None:
        doc = other.doc
        if doc.id in self._proposed:
            return Relation.REJECTED, f"proposes “{self._proposed[doc.id]}”"
        if self._cited.get(doc.id) is Relation.CONFLICT:
            return Relation.CONFLICT, f"says that it overrules {doc.id}"
        if self._cited.get(doc.id) is Relation.DUPLICATE:
            return Relation.DUPLICATE, f"says that it restates {doc.id}"
        return None

    def _as_worded(self, other: Subject, chance: float) -> tuple[Relation, str]:
        """The relation that the wording shows, and why. What is in doubt is only related."""
        note, doc = self._note, other.doc
        if (
            chance >= _CONFLICT_FROM
            and not doc.is_tombstone
            and (reason := contradiction(note, other))
        ):
            return Relation.CONFLICT, reason
        if chance < flag_from(other.is_a_note):
            return Relation.RELATED, ""
        if doc.is_tombstone and doc.id not in self._named:  # or it names the idea to turn it down
            return Relation.REJECTED, self._common_ground(other)
        is_covered = len(other.rules) > 1 and terms(note.rule) <= other.terms
        is_swapped = not is_covered and any(swaps_a_word(note.rule, rule) for rule in other.rules)
        is_swapped = is_swapped or any(only_denies(note.rule, rule) for rule in other.rules)
        claims = note.claim, other.claim
        if not doc.is_tombstone and (is_swapped or clash(*claims) or bans_the_same_verb(*claims)):
            return Relation.RELATED, ""
        return Relation.DUPLICATE, self._common_ground(other)

    def _doubt(self, other: Subject, relation: Relation, chance: float) -> str:
        """Words cannot tell a rule that is learnt again from one that has changed."""
        if isinstance(other, NoteSubject) or chance < _DOUBT_FROM:
            return ""
        if relation is Relation.DUPLICATE:
            is_covered = terms(without_reason(unadorned(self._note.rule))) <= other.lead_terms
            pairs = (small_exchange(self._note.rule, rule) for rule in other.rules)
            exchanges = (f"“{ours}” here, “{theirs}” there" for ours, theirs in chain(*pairs))
            return next(exchanges, "" if is_covered else "the note's rule has other words")
        is_open = relation is Relation.RELATED and not other.doc.is_tombstone
        return (is_open and clash(self._note.claim, other.claim)) or ""

    def _common_ground(self, other: Subject) -> str:
        """The note's own words that weigh most in the match, in the note's order."""
        ours, theirs = self._note.profile.weights, other.profile.weights
        shared: dict[str, str] = {}
        for word in _WORD.findall(f"{self._note.lead}\n{self._note.text}"):
            if (term := term_of(word)) in ours and term in theirs:
                shared.setdefault(term, word)
        heaviest = sorted(shared, key=lambda term: -ours[term] * theirs[term])[:_WORDS_SHOWN]
        words = ", ".join(word for term, word in shared.items() if term in heaviest)
        return f"both speak of {words}" if words else "says much the same"
