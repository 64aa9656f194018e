"""Finding the sentence in which a note states its rule. A sentence is chosen, never composed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from curator_tui.model.docs import DocType
from curator_tui.model.notes import Note
from curator_tui.triage.english.grammar import is_statement, is_story
from curator_tui.triage.english.prose import plain
from curator_tui.triage.rules.ranking import Ranked, ranked, shipped_weights
from curator_tui.triage.rules.sentences import Sentence, sentences_of
from curator_tui.triage.rules.stating import Statement, stated

__all__ = ["Rule", "is_likely", "rules_in", "rules_with"]

_ODDS = 2
_LIKELY = 0.5


@dataclass(frozen=True, eq=False)
class Rule:
    """One sentence of a note, taken as its rule."""

    note: Note
    sentences: list[Sentence]  # all of the note's
    sentence: Sentence
    chance: float

    @cached_property
    def statement(self) -> Statement:
        return stated(self.sentence, self.sentences, self.note.headings)


@lru_cache(maxsize=4096)
def rules_in(note: Note) -> tuple[Rule, ...]:
    """Each sentence that could be the note's rule, the likeliest first."""
    return rules_with(shipped_weights(), note)


def rules_with(weights: Mapping[str, float], note: Note) -> tuple[Rule, ...]:
    """As `rules_in`, with other weights than the shipped ones."""
    sentences = sentences_of(note)
    order = ranked(sentences, weights)
    if recorded := _recorded(note, sentences):
        order = [Ranked(recorded, 1), *(each for each in order if each.sentence is not recorded)]
    rules = [Rule(note, sentences, *each) for each in order]
    # A sentence that stands alone beats one that does not, unless it is far less likely.
    sound = (r for r in rules[:3] if r.chance * _ODDS >= rules[0].chance and not r.statement.doubt)
    best = next(sound, None)
    return tuple(sorted(rules, key=lambda rule: rule is not best))


def is_likely(rule: Rule, among: Sequence[Rule]) -> bool:
    """Whether its summary more likely holds the note's rule than not."""
    return sum(each.chance for each in among if each.sentence in rule.statement.used) >= _LIKELY


def _recorded(note: Note, sentences: list[Sentence]) -> Sentence | None:
    """A format that gives its notes a type also has a place for the rule: the summary or title."""
    if not note.hints.doc_type:
        return None
    said = plain(note.hints.summary or note.title)
    first = next((each for each in sentences if each.text in said), None)
    names_it = note.hints.doc_type in (DocType.FLOW, DocType.REJECTED)
    states_it = first and is_statement(first.text) and not is_story(first.text)
    return first if names_it or states_it else None
