"""A draft's title: the leading clause of its rule, or a recorded title that states the rule."""

import re
from collections.abc import Iterator

from curator_tui.model.docs import TITLE_LIMIT, utf16_length
from curator_tui.text.labels import warning_in
from curator_tui.text.masking import MASK
from curator_tui.triage.english import grammar
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.english.prose import shield
from curator_tui.triage.english.vocabulary import AUXILIARIES
from curator_tui.triage.rules import Rule
from curator_tui.triage.rules.sentences import Place
from curator_tui.triage.rules.shortening import (
    LOOSE_ENDS,
    capitalised,
    cut_short,
    says_as_much,
    uncapitalised,
    without_afterthoughts,
    without_asides,
    without_last_phrases,
)
from curator_tui.triage.rules.stating import is_topic

UNTITLED = "Untitled note"
_NEW_CLAUSE = re.compile(r"; | [—–] | --? |: |, so ")
_REASON = re.compile(r"\b(?:because|so that|since|otherwise)\b")
_FEWEST_WORDS = 4
_SAYS_ENOUGH = 45  # characters


def title_for(rule: Rule, *, is_first_choice: bool = True) -> str:
    core = rule.statement.core.replace(MASK, "…")
    recorded = next((each.text for each in rule.sentences if each.place is Place.TITLE), "")
    recorded = "" if rule.sentence.setting.warning or MASK in recorded else recorded
    is_recorded = rule.note.hints.doc_type and rule.note.hints.summary
    return phrase_of(core, recorded if is_first_choice else "", prefers_recorded=bool(is_recorded))


def phrase_of(sentence: str, recorded: str = "", *, prefers_recorded: bool = False) -> str:
    """The first form that fits, from those that say all of the rule to those that say least."""
    clause = _ruling_clause(sentence)
    main = clause if clause.lower().startswith(("if ", "unless ")) else grammar.main_clause(clause)
    stated = [recorded] if grammar.gives_rule(recorded) and _is_long_enough(recorded) else []
    topic = recorded if is_topic(recorded) and not grammar.is_statement(recorded) else ""
    # Without its "When…", a short clause no longer says what it is about.
    bare = [] if grammar.refers_back(main) else list(_whole_clauses(main))
    forms = (
        [recorded] if prefers_recorded else [],
        _whole_clauses(clause),
        (f"{topic}: {uncapitalised(form)}" for form in bare if topic and ":" not in topic + form),
        (form for form in bare if len(form) > _SAYS_ENOUGH),
        stated,
        bare,
        _beginnings(clause, must_hold=True),
        _beginnings(main, must_hold=True),
        [recorded] if AUXILIARIES & {*grammar.words(recorded)} and is_topic(recorded) else [],
        (f"{form}…" for each in (clause, main) for form in _beginnings(each, must_hold=False)),
    )
    fitting = (phrase for each in forms for phrase in map(_trimmed, each) if _fits(phrase))
    title = next(fitting, None) or cut_short(without_asides(clause), TITLE_LIMIT)
    return capitalised(title) if any(map(str.isalnum, title)) else UNTITLED


def _ruling_clause(sentence: str) -> str:
    """From where it says what to do: past "Lock order: " or "It is slow — "."""
    starts = [0, *(seam.end() for seam in _NEW_CLAUSE.finditer(shield(sentence)))]
    heads = [_NEW_CLAUSE.split(shield(sentence[start:]), maxsplit=1)[0] for start in starts]
    for says in (grammar.gives_rule, grammar.is_statement):
        for start, head in zip(starts, heads, strict=True):
            before, rest = sentence[:start], sentence[start:]
            is_governed = grammar.opens_with_circumstance(before) or (
                before.endswith(": ") and (is_negated(before) or warning_in(before))
            )
            if says(head) and (not start or (_is_long_enough(head) and not is_governed)):
                return sentence if grammar.refers_back(rest) else rest
    return sentence


def _whole_clauses(sentence: str) -> Iterator[str]:
    if _fits(_trimmed(sentence)) and not _REASON.search(shield(sentence)):
        yield sentence
    for form in without_afterthoughts(sentence):
        if not _REASON.search(shield(form)):
            yield from (each for each in (form, without_asides(form)) if _is_whole(each, sentence))
    yield sentence


def _beginnings(sentence: str, *, must_hold: bool) -> Iterator[str]:
    clauses = without_afterthoughts(without_asides(sentence))
    shortest = min((each for each in clauses if _is_whole(each, sentence)), key=len, default="")
    for form, holds in without_last_phrases(shortest):
        if (holds or not must_hold) and _is_long_enough(form) and _is_whole(form, sentence):
            yield form


def _is_long_enough(clause: str) -> bool:
    return len(grammar.words(grammar.main_clause(clause))) >= _FEWEST_WORDS


def _is_whole(form: str, sentence: str) -> bool:
    return says_as_much(form, _NEW_CLAUSE.split(sentence, maxsplit=1)[0])


def _trimmed(text: str) -> str:
    return text.removesuffix(".").rstrip(LOOSE_ENDS + "。")


def _fits(phrase: str) -> bool:
    return 0 < utf16_length(phrase) <= TITLE_LIMIT
