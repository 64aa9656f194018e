"""Finding the sentence in which a note states its rule. A sentence is chosen, never composed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from curator_tui.model.notes import Note
from curator_tui.text.labels import Role
from curator_tui.triage.english.grammar import (
    gives_rule,
    is_order,
    is_story,
    main_clause,
    may_be_a_noun_phrase,
)
from curator_tui.triage.english.negation import BAN
from curator_tui.triage.rules.limits import is_exception
from curator_tui.triage.rules.options import Weights, merit, shipped_weights
from curator_tui.triage.rules.ranking import ranked
from curator_tui.triage.rules.recorded import recorded_rule
from curator_tui.triage.rules.retractions import is_taken_back
from curator_tui.triage.rules.sentences import HEADINGS, Sentence, sentences_of
from curator_tui.triage.rules.stating import Statement, is_a_name, stated, weakness_of
from curator_tui.triage.rules.summaries import ODDS, Summary, summaries

__all__ = ["LIKELY", "Rule", "rules_in", "rules_with"]

LIKELY = 0.6
_CASE = re.compile(r"(?i)\b(?:when|whenever|if)\b")
_OF_RULES = re.compile(r"(?i)rule|convention|preference|principle|decision|standard|style|guid")


@dataclass(frozen=True, eq=False)
class Rule:
    """One sentence of a note, taken as its rule."""

    note: Note
    sentences: list[Sentence]  # all of the note's
    sentence: Sentence
    chances: Mapping[Sentence, float]  # of each that could be the rule
    weights: Weights

    @property
    def chance(self) -> float:
        return self.chances[self.sentence]

    @cached_property
    def statement(self) -> Statement:
        return stated(self.sentence, self.sentences)

    @property
    def summaries(self) -> Iterator[Summary]:
        return summaries(self.statement, self.note, self.sentences, self.chances)

    @cached_property
    def summary(self) -> Summary:
        weights = self.weights["summary"]
        return max(self.summaries, key=lambda each: (each.owed, merit(each.traits, weights)))

    @property
    def doubt(self) -> str:
        """Why its summary does not stand alone as a rule, or ""."""
        omission = self._missing_remedy or self._missing_exception or self._missing_case
        return self.statement.doubt or self._weakness or omission or self._retraction

    @property
    def _weakness(self) -> str:
        """Why the summary is no rule, or "". An order is one, whatever heading precedes it."""
        core = self.statement.core
        if self._may_be_a_caption and len(self.summary.used) == 1:
            return "may only name a topic"
        if self._may_be_a_finding:
            return "may only say what is missing"
        return "" if gives_rule(core) and not is_a_name(core) else weakness_of(self.summary.text)

    @property
    def _may_be_a_caption(self) -> bool:
        is_over_more = self.sentence.place in HEADINGS or self.sentence.text.endswith(":")
        return (
            is_over_more and bool(self.sentences[1:]) and may_be_a_noun_phrase(self.statement.text)
        )

    @property
    def _may_be_a_finding(self) -> bool:
        """Whether its "No retries" may report, and not forbid, as no label or heading tells."""
        text, note = self.summary.text, self.note
        if not self.statement.core.startswith("No ") or gives_rule(text.replace("No ", "Some ")):
            return False
        is_a_rule = note.hints.doc_type or self.sentence.setting.role is Role.RULE
        return bool(note.headings[1:]) and not (is_a_rule or _OF_RULES.search(note.headings[-1]))

    @property
    def _retraction(self) -> str:
        is_quoted = is_taken_back(self.sentence, self.sentences, self.note)
        return "may be what the note turns down" if is_quoted else ""

    @property
    def _missing_remedy(self) -> str:
        later = self.sentences[self.sentences.index(self.sentence) + 1 :]
        is_left_out = later and later[0] not in self.summary.used
        is_missing = is_left_out and _is_the_remedy(later[0], self.sentence)
        return "leaves out what to do instead" if is_missing else ""

    @property
    def _missing_exception(self) -> str:
        later = self.sentences[self.sentences.index(self.summary.used[-1]) + 1 :]
        return "leaves out an exception" if later and is_exception(later[0].text) else ""

    @property
    def _missing_case(self) -> str:
        """Whether the "When…" just before it is left out, so that it seems to hold always."""
        first = self.summary.used[0]
        before = (each for each, following in pairwise(self.sentences) if following is first)
        cases = (e.text for e in before if e.field == first.field and _CASE.match(e.text))
        is_its_case = any(not is_story(main_clause(each)) for each in cases)
        is_missing = is_its_case and not _CASE.search(self.summary.text)
        return "may hold only in the case before it" if is_missing else ""

    @property
    def lack_of_an_order(self) -> str:
        """Why it may direct nobody, or "". A caption, unlike an order, has no full stop."""
        if not gives_rule(self.summary.text):
            return "only describes"
        is_plain = self.sentence.text.endswith(".") or gives_rule(self.summary.text, plainly=True)
        return "" if is_plain else "may only describe"

    @property
    def is_sound(self) -> bool:
        """Whether it stands alone even without context, which is quicker to tell."""
        return not (
            self.statement.doubt or weakness_of(self.statement.text) or self._may_be_a_caption
        )

    @property
    def is_likely(self) -> bool:
        """Whether its summary probably holds the note's rule."""
        return sum(self.chances.get(each, 0) for each in self.summary.used) >= LIKELY


@lru_cache(maxsize=4096)
def rules_in(note: Note) -> tuple[Rule, ...]:
    """Each sentence that could be the note's rule, the likeliest first."""
    return rules_with(shipped_weights(), note)


def rules_with(weights: Weights, note: Note) -> tuple[Rule, ...]:
    """Rank the note's sentences as `rules_in` does, with other weights than the shipped ones."""
    sentences = sentences_of(note)
    chances = ranked(sentences, weights["sentence"])
    if recorded := recorded_rule(note, sentences):
        chances = {recorded: 1.0} | {
            k: chance for k, chance in chances.items() if k is not recorded
        }
    rules = [Rule(note, sentences, each, chances, weights) for each in chances]
    # A sentence that stands alone beats one that does not, unless it is far less likely.
    best = next((r for r in rules[:3] if r.chance * ODDS >= rules[0].chance and r.is_sound), None)
    return tuple(sorted(rules, key=lambda rule: rule is not best))


def _is_the_remedy(following: Sentence, rule: Sentence) -> bool:
    """Whether it opens with "Instead", or is the second half of a long "Do not X; do Y"."""
    bans = [bool(BAN.match(main_clause(each.text))) for each in (rule, following)]
    answers_a_ban = following.joint and is_order(following.text) and bans == [True, False]
    return bool(answers_a_ban) or following.text.startswith("Instead")
