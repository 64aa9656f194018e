"""A note as the filters see it: its terms, its cues and the words that are its own."""

import re
from collections import Counter
from collections.abc import Set
from functools import cached_property

from curator_tui.model.notes import Note
from curator_tui.text.labels import WARNINGS, Role, own_words, role_of
from curator_tui.text.visible import shortened
from curator_tui.triage.english.grammar import (
    gives_rule,
    is_everyday,
    is_order,
    main_clause,
    obliges,
)
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.tokens import (
    ARROW,
    CLAUSE,
    COMMA,
    FENCE,
    ITEM,
    NAME,
    PATH,
    PREFIX,
    split_terms,
)
from curator_tui.triage.filters.cues import find_cues
from curator_tui.triage.rules import rules_in

_STAMP = re.compile(r"(?m)^[-* ]*+([\w ]{2,30}+)\**+:[* ]*+[\d\WTZ]*?(?:\n|\Z)")  # a date alone
_TERSE_WORDS = 32
_FRAGMENT_BYTES = 100  # which say about as much in one script as in another
_PRESENT = frozenset({"is", "are", "must", "should", "need", "needs", "cannot"})
_QUOTE_WIDTH = 33  # with the "…" of one that is cut short
_BREAKS = frozenset({CLAUSE, COMMA, ITEM, ARROW, "(", "|", '"'})
_LOOSE_ENDS = frozenset({"a", "an", "and", "at", "for", "in", "of", "on", "the", "to", "with"})


class ScannedNote:
    """A note's terms and cues. `common` holds the words that any project's notes use."""

    def __init__(self, note: Note, common: Set[str]) -> None:
        self.note, self._common = note, common
        self.rules = rules_in(note)
        # A title has no full stop, so a last one must not count in a note's favour.
        self._text = self._without_metadata()[:PREFIX].strip().rstrip(".")
        if self._text[:1] in "✅✓✔" and self.rules and is_order(self.rules[0].sentence.text):
            self._text = self._text[1:]  # the "do" of a list of dos and don'ts, and no test result
        self.terms, self._spans = split_terms(self._text)
        self.written = [self._text[start:end] for start, end in self._spans]
        self.counts = Counter(self.terms)
        self.cues = find_cues(self.terms)
        if _PRESENT.intersection(self.terms[3:4]):  # "Merged branches must go" reports no merge
            self.cues.pop("done", None)
        self.words = [term for term in self.terms if term[0].isalpha()]
        self.uncommon = [word for word in self.words if word not in common]

    def _without_metadata(self) -> str:
        """The text without lines such as "Status: APPROVED", which say nothing of its worth."""
        text = self.note.full_text
        for each in reversed(self.rules[0].sentences if self.rules else ()):
            if each.setting.role is Role.METADATA:
                before, after = text[: each.span[0]], text[each.span[1] :]
                text = before + (after.removeprefix("\n") if before.endswith("\n") else after)
        return _STAMP.sub(lambda line: "" if role_of(line[1]) is Role.METADATA else line[0], text)

    @property
    def is_terse(self) -> bool:
        return len(self.words) <= _TERSE_WORDS

    @property
    def is_fragment(self) -> bool:
        text = self.note.full_text
        return len(text.encode()) <= _FRAGMENT_BYTES and not text.endswith((".", "!", "。"))

    @property
    def has_names(self) -> bool:
        return NAME in self.counts or PATH in self.counts

    @cached_property
    def gives_rule(self) -> bool:
        return any(gives_rule(each.sentence.text) for each in self.rules[:1])

    @property
    def is_english(self) -> bool:
        """Whether the cues can be trusted to read it. In doubt, they cannot."""
        letters = "".join(self.words)
        if len(letters.encode("ascii", "ignore")) < 0.85 * len(letters):
            return False
        english, foreign = self.count("english"), self.count("foreign")
        if english > foreign:
            return True
        is_jargon = self.has_names and len(self.uncommon) < len(self.words)
        is_known = len(self.words) < 2 or len(self.uncommon) <= 0.6 * len(self.words)
        return not foreign and (is_known or is_jargon or self._is_an_item_of_an_english_list)

    @property
    def _is_an_item_of_an_english_list(self) -> bool:
        """Whether it is a few nouns, which show no language, under an English heading."""
        above = own_words(next(reversed(self.note.headings), ""))  # "Lessons" is in any template
        is_english = 2 * sum(word in self._common for word in above) >= len(above) > 0
        could_be = len(self.uncommon) < len(self.words) and "".join(self.words).isascii()
        return is_english and could_be and self.is_fragment

    def count(self, *families: str) -> int:
        return sum(len(self.cues.get(family, ())) for family in families)

    def opens_with(self, family: str) -> bool:
        return family in self.cues and self.cues[family][0].start < 4

    def rule_has(self, family: str) -> bool:
        return any(self._is_in_rule(cue.start) for cue in self.cues.get(family, ()))

    def written_as(self, term: str) -> list[str]:
        """The text of every place where the term stands, other than an "adding/removing"."""
        written = (text for own, text in zip(self.terms, self.written, strict=True) if own == term)
        names = (text for text in written if not all(map(is_everyday, text.lower().split("/"))))
        return [text.strip("`") for text in names]

    @cached_property
    def order(self) -> str:
        """The order that its rule opens with, if any. A "never" in its story directs nobody."""
        said = main_clause(self.rules[0].statement.core) if self.rules else ""
        directs = is_order(said) or (not self._rule and obliges(said))  # past the scanned part
        return said.rstrip(".") if directs and not self.rules[0].statement.doubt else ""

    def quote(self, *families: str) -> str:
        """The first such cue in its rule, or else anywhere, with the words around it; or ""."""
        cues = [cue for family in families for cue in self.cues.get(family, ())]
        if not cues:
            return ""
        start, end = min(cues, key=lambda cue: (not self._is_in_rule(cue.start), cue))
        start += self.terms[start] in _BREAKS
        start -= is_negated(self.terms[start - 1])  # "no need to"
        if told := self._past_its_label(start):
            start, end = told, told + 1
        start, end = self._widened(start, end)
        goes_on = end < len(self.terms) and self.terms[end] not in _BREAKS
        return quoted(self._passage(start, end) + "…" * goes_on)

    def _past_its_label(self, cue: int) -> int:
        """Where the prose begins, if the cue is in a label such as "Root cause:"; else 0."""
        start = next(at for at in range(cue, -1, -1) if self.terms[at] == CLAUSE) + 1
        end = next((at for at in range(start, len(self.terms)) if self.terms[at] == CLAUSE), start)
        if start == end or role_of(self._passage(start, end)) in (None, *WARNINGS):
            return 0  # without its "Never", the prose would say the opposite
        told = next((at for at in range(end, len(self.terms)) if self.terms[at] not in _BREAKS), 0)
        return 0 if self.terms[told] == FENCE else told

    def _passage(self, start: int, end: int) -> str:
        return self._text[self._spans[start][0] : self._spans[end - 1][1]]

    def _is_in_rule(self, term: int) -> bool:
        return self._spans[term][0] in self._rule

    @cached_property
    def _rule(self) -> range:
        """Where the sentence that is its rule stands in the text."""
        start, end = self.rules[0].sentence.span if self.rules else (0, 0)
        said = self.note.full_text[start:end].rstrip(".")
        at = self._text.find(said)
        return range(at, at + len(said) if at >= 0 else at)

    def _widened(self, start: int, cue_end: int) -> tuple[int, int]:
        """The span of as much of the cue's clause as fits, what follows the cue first."""
        end = cue_end
        while (
            end < len(self.terms) and self.terms[end] not in _BREAKS and self._fits(start, end + 1)
        ):
            end += 1
        while end > cue_end and self.terms[end - 1] in _LOOSE_ENDS:
            end -= 1
        if end - start < 3:  # one or two words would tell the reader little
            while self.terms[start - 1] not in _BREAKS and self._fits(start - 1, end):
                start -= 1
        return start, end

    def _fits(self, start: int, end: int) -> bool:
        return len(self._passage(start, end)) < _QUOTE_WIDTH


def quoted(passage: str) -> str:
    return f'"{shortened(passage.replace("**", "").replace("`", ""), _QUOTE_WIDTH)}"'
