"""Whether one line of an agent's file makes another needless, or impossible to obey.

Such files are full of tables, steps and lists whose rows sound alike, so the bar is high.
"""

import re

from curator_tui.model.docs import Doc
from curator_tui.text.visible import one_line
from curator_tui.triage.english.grammar import gives_rule, is_english
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import plain
from curator_tui.triage.english.terms import terms
from curator_tui.triage.matching.vocabulary import choice_terms

MARKER = re.compile(r"[ \t]*+(?:(?:[-*+•>]|[0-9]++[.)])[ \t]++)?")
# A table's row, a tick box, a nested item, a lead-in or a heading in bold.
_PART_OF_MORE = re.compile(r"\s|\||[-*+] \[.\]|(?s:.*):\**$|\*\*[^*]++\*\*$")
_EXACT = re.compile(r"`[^`]++`|\d++")
_FEWEST_TERMS = 3  # a shorter line gets its meaning from its heading
_COVERED = 0.85


def words_in(line: Doc) -> str:
    """Less its list mark, its wrapping and whatever leads into its list."""
    return one_line(MARKER.sub("", line.source, count=1)) if line.source else line.title


def is_part_of_more(line: Doc) -> bool:
    return bool(_PART_OF_MORE.match(line.source))


def repeats(line: Doc, other: Doc) -> bool:
    """The other says all of it, and wherever it applies. Another line must be as good as equal."""
    words, theirs = words_in(line), _said(other)
    own = terms(words)
    if sum(map(str.isalpha, own)) < _FEWEST_TERMS or not _applies_as_widely(line, other):
        return False
    if other.source:
        # A description may well stand twice, and what completes a lead-in is part of another rule.
        is_a_rule = gives_rule(plain(words)) and (words == line.title or line.title == other.title)
        is_equal = own == terms(theirs) and _EXACT.findall(theirs) == _EXACT.findall(words)
        is_said = is_a_rule and (is_equal or theirs.startswith(words.rstrip(".") + ". "))
    else:
        is_said = len(own & terms(theirs)) >= _COVERED * len(own)
    return (
        is_said
        and set(_EXACT.findall(words)) <= set(_EXACT.findall(theirs))
        and is_negated(line.title) == is_negated(f"{other.title} {other.summary}")
    )


def could_clash(line: Doc, other: Doc) -> bool:
    """For two that seem to conflict: whether they speak of one case."""
    words, theirs = words_in(line), _said(other)
    differences = (terms(words) ^ terms(theirs)) - choice_terms()
    is_alike = not other.source or (is_english(words) and not any(map(str.isalpha, differences)))
    are_bans = is_negated(words) and is_negated(theirs)
    is_a_case = words != line.title  # one of several in a list, with a lead-in
    return is_alike and not (are_bans or is_a_case) and _applies_as_widely(line, other)


def _said(doc: Doc) -> str:
    return f"{words_in(doc)} {doc.summary}".strip()


def _applies_as_widely(line: Doc, other: Doc) -> bool:
    lead_in = terms(other.title) - terms(words_in(other))
    are_steps = other.source and any(each.source[:1].isdigit() for each in (line, other))
    return not (is_part_of_more(other) or are_steps) and lead_in <= terms(line.title)
