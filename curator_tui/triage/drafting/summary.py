"""Writes the one line that agents read: the rule, with its subject or its reason if they fit.

Costs are on the scale of `cuts`, and the cheapest summary that fits is taken.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

from curator_tui.model.docs import SUMMARY_LIMIT, utf16_length
from curator_tui.text.masking import MASK
from curator_tui.triage.drafting.grammar import (
    gives_rule,
    is_english,
    is_order,
    is_statement,
    leans_back,
    share_covered,
    warns_against,
    words,
)
from curator_tui.triage.drafting.polish import as_sentence, uncapitalised
from curator_tui.triage.drafting.reading import Reading
from curator_tui.triage.drafting.shortening import (
    Shortening,
    shortenings,
    without_asides,
    without_line_numbers,
)
from curator_tui.triage.prose import clauses, shield, split_sentences

_ROOM = SUMMARY_LIMIT - 1  # for the full stop
_ALREADY_SAID = 0.6  # the share of the opening's words at which a rule has named its subject
_WITHOUT_RULE = 5
_WITHOUT_VERB = 8
_WITHOUT_SUBJECT = 12
_INVERTED = 20


def summary_for(reading: Reading, title: str) -> str:
    hint = reading.recorded_summary
    if hint and not (len(hint) < len(title) and share_covered(hint, by=title) == 1):
        for text in (hint, *(form.text for form in _forms(split_sentences(hint)[0]))):
            if fits(as_sentence(text)):
                return as_sentence(text)
    options = sorted(_options(reading), key=lambda option: option.cost + _echo(option.text, title))
    return next(filter(fits, (as_sentence(option.text) for option in options)), as_sentence(title))


def _echo(text: str, title: str) -> float:
    """The cost of saying little that the title does not."""
    return 5 * max(0, share_covered(text, by=title) - 0.5)


def fits(summary: str) -> bool:
    has_words = any(map(str.isalnum, summary.replace(MASK, "")))
    return has_words and utf16_length(summary) <= SUMMARY_LIMIT


def _options(reading: Reading) -> Iterator[Shortening]:
    """Summaries made of the opening, the rule, or both, each with the cost of what it omits."""
    texts = reading.claims_first()
    opening = reading.heading or next(iter(texts), "")
    if not opening:
        return
    rest = texts if reading.heading else texts[1:]
    rule = _rule(reading, opening, rest)
    yield from _steps(reading)
    if rest and _is_topic(opening, is_heading=bool(reading.heading)):
        yield from _under_topic(opening, rule, rest)
        return
    yield from _costing(_WITHOUT_RULE if rule else 0.5 if rest else 0, _forms(opening))
    if rule:
        is_mistake = opening in reading.labelled("problem") and not leans_back(rule)
        yield from _pairs(rule, opening) if is_mistake else _pairs(opening, rule)
        repeated = 0 if leans_back(rule) else share_covered(opening, by=rule)
        unsaid = max(0, 1 - repeated / _ALREADY_SAID)
        yield from _costing(_WITHOUT_SUBJECT * unsaid - 0.5, _forms(rule))
    elif rest:
        follower = next(iter(reading.labelled("reason")), rest[0])
        yield from _pairs(opening, follower)
        if not leans_back(follower):
            restated = (
                form for form in _forms(follower) if share_covered(opening, form.text) >= 0.8
            )
            yield from _costing(-1, restated)


def _costing(extra: float, forms: Iterable[Shortening]) -> Iterator[Shortening]:
    return (Shortening(text, cost + extra) for text, cost in forms)


def _is_topic(opening: str, is_heading: bool) -> bool:
    """Whether it only names a subject, as a Heading In Title Case does even if it has a verb."""
    long_words = [word for word in opening.split() if len(word) > 3 and word.isalpha()]
    if is_heading and len(long_words) > 1 and not any(map(str.islower, long_words)):
        return True
    is_short = len(opening) < (30 if opening.isascii() else 12)
    return (is_short or (is_heading and is_english(opening))) and not is_statement(opening)


def _steps(reading: Reading) -> Iterator[Shortening]:
    """A numbered list as one sentence, if every step fits."""
    firsts = {piece.block: piece.text for piece in reversed(reading.pieces) if piece.kind == "step"}
    if len(firsts) < 2:
        return
    steps = [without_asides(text).rstrip(".:") for text in reversed(firsts.values())]
    chain = "; ".join(uncapitalised(step) or step for step in steps)
    lead, second = reading.sentences[:2]
    if lead.text.endswith(":") and second.kind == "step":  # "When a deploy fails, do this:"
        yield Shortening(f"{lead.text} {chain}", -2)
    elif lead.kind == "step" and len(firsts) > 2:
        yield Shortening(chain, -1)
        if reading.heading:
            yield Shortening(f"{reading.heading}: {chain}", -2)


def _under_topic(topic: str, rule: str, rest: list[str]) -> Iterator[Shortening]:
    """A topic is left out, unless the sentence that follows would not say what it is about."""
    main = rule or rest[0]
    after = rest[rest.index(main) + 1 :]
    sequel = after[0] if after and (gives_rule(after[0]) or not rule) else ""
    for text, cost in (*_costing(0.5, _forms(main)), *_pairs(main, sequel)):
        is_only_code = len(words(text)) < 2
        is_vague = (
            is_only_code
            or leans_back(text)
            or share_covered(topic, by=text) < (0.2 if rule else 0.5)
        )
        is_warning = is_vague and warns_against(topic)  # "Things to avoid", then "Use eval"
        yield Shortening(text, cost + 2 * is_vague + 4 * leans_back(text) + _INVERTED * is_warning)
        if is_warning or (is_vague and ":" not in shield(topic + text)):
            yield Shortening(f"{topic.rstrip('.')}: {uncapitalised(text) or text}", cost + 1)
    if main != rest[0]:
        is_anecdote = rest[0].startswith(("I ", "We "))  # it would bury the rule
        yield from _costing(4 if is_anecdote else 1, _pairs(rest[0], main))
        yield from _costing(7, _forms(rest[0]))


def _rule(reading: Reading, opening: str, rest: list[str]) -> str:
    """The sentence that says what to do, unless the opening has said it."""
    labelled = [text for text in reading.labelled("rule") if text in rest]
    if labelled and opening not in reading.labelled("rule"):
        is_aside = gives_rule(opening) and reading.labelled("reason") and not reading.heading
        return next(filter(gives_rule, labelled[:3]), "" if is_aside else labelled[0])
    if gives_rule(opening):
        return ""
    near = [
        text
        for index, text in enumerate(rest[:3])
        if not index or is_order(text) or not leans_back(text)
    ]
    return next((text for text in near if gives_rule(text) and not text.endswith(":")), "")


def _forms(sentence: str, room: int = _ROOM) -> tuple[Shortening, ...]:
    """The sentence as it stands if there is room for it, else its shorter forms."""
    if len(sentence) <= room:
        return (Shortening(without_line_numbers(sentence).rstrip(".。"), 0),)
    return _all_forms(sentence)


@lru_cache(maxsize=16)
def _all_forms(sentence: str) -> tuple[Shortening, ...]:
    """The ways to shorten a sentence, cheapest first. Losing its rule costs the most."""
    has_rule = gives_rule(sentence)
    forms = []
    for text, cost in shortenings(sentence, _ROOM):
        loss = 1 - len(text) / len(sentence)
        if cost >= 5:
            cost += 4  # a title may stop at a preposition; a summary should not
        if cost >= 1 and not is_statement(text):
            cost += _WITHOUT_VERB
        if has_rule and not gives_rule(text):
            cost += _WITHOUT_RULE
        forms.append(Shortening(text, cost + loss))
    if len(sentence) > _ROOM and has_rule:
        forms += _without_middle(sentence)
    return tuple(sorted(forms, key=lambda form: form.cost)[:8])


def _without_middle(sentence: str) -> Iterator[Shortening]:
    """A long sentence whose rule comes last, as its first clause and that rule."""
    first, *later = clauses(sentence[:1000])
    rule = next((clause for clause in later if is_order(clause.removeprefix("so "))), "")
    if rule and not gives_rule(first):
        rule = rule.removeprefix("so ")
        joint = "; " if is_statement(first) else ": "
        for head in shortenings(first, _ROOM):
            for tail in shortenings(rule, _ROOM - len(head.text) - len(joint)):
                yield Shortening(head.text + joint + tail.text, 2 + head.cost + tail.cost)


def _pairs(first: str, second: str) -> Iterator[Shortening]:
    """The cheapest ways to fit both sentences."""
    if not second or second.endswith(":"):
        return
    fitting = sorted(
        (head.cost * 0.8 + tail.cost * 0.6, head.text, tail.text)
        for head, tail in product(
            _forms(first, _ROOM - 2 - len(second)), _forms(second, _ROOM - 2 - len(first))
        )
        if len(head.text) + len(tail.text) + 2 <= _ROOM
    )
    yield from (Shortening(_joined(head, tail), cost) for cost, head, tail in fitting[:2])


def _joined(first: str, second: str) -> str:
    """One sentence where a colon or a semicolon reads well, else two."""
    lowered, marks = uncapitalised(second), set(shield(first) + shield(second))
    if lowered and lowered[0].isascii() and not marks & set(";—?!"):
        spells_out = is_order(first) and is_order(second) and share_covered(first, by=second) > 0
        if (spells_out or not is_statement(first)) and len(first) < 60 and ":" not in marks:
            return f"{first}: {lowered}"
        if is_statement(first) and ":" not in first:
            return f"{first}; {lowered}"
    first = as_sentence(first)
    return f"{first}{'' if first.endswith('。') else ' '}{as_sentence(second)}"
