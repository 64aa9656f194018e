"""Writes the one line that agents read: the rule, with its subject or its reason if they fit."""

from collections.abc import Iterator

from curator_tui.model.docs import SUMMARY_LIMIT, utf16_length
from curator_tui.triage.drafting.grammar import (
    gives_rule,
    is_order,
    is_statement,
    leans_back,
    share_covered,
)
from curator_tui.triage.drafting.polish import as_sentence, is_balanced, uncapitalised
from curator_tui.triage.drafting.reading import Piece, Reading
from curator_tui.triage.drafting.shortening import Shortening, shortenings
from curator_tui.triage.mentions import MASKED
from curator_tui.triage.prose import clauses, plain, shield, split_sentences

_ROOM = SUMMARY_LIMIT - 1  # for the full stop
_ALREADY_SAID = 0.6


def summary_for(reading: Reading, title: str, hint: str = "") -> str:
    if hint := plain(hint):
        for text in (hint, *(form.text for form in _forms(split_sentences(hint)[0]))):
            if fits(as_sentence(text)):
                return as_sentence(text)
    options = [
        (cost + (2.5 if share_covered(text, by=title) == 1 else 0), as_sentence(text))
        for text, cost in _options(reading)
    ]
    options = [option for option in options if fits(option[1])]
    return min(options, key=lambda option: option[0])[1] if options else as_sentence(title)


def fits(summary: str) -> bool:
    return (
        utf16_length(summary) <= SUMMARY_LIMIT
        and any(map(str.isalnum, summary.replace(MASKED, "")))
        and is_balanced(summary)
    )


def _options(reading: Reading) -> Iterator[Shortening]:
    """Summaries made of the opening, the rule, or both, each with the cost of what it omits."""
    texts = _prose(reading)
    opening = reading.heading or next(iter(texts), "")
    rest = texts if reading.heading else texts[1:]
    rule = _rule(reading, opening, rest)
    is_topic = bool(reading.heading) and not is_statement(opening)
    if is_topic and rest:
        yield from _under_topic(opening, rule or rest[0], rest[0])
        yield Shortening(opening, 20)
        return
    for form in _forms(opening):
        yield Shortening(form.text, form.cost + (5 if rule else 0.5 if rest else 0))
    if rule:
        yield from _pairs(opening, rule)
        stands_alone = share_covered(opening, by=rule) >= _ALREADY_SAID
        for form in _forms(rule):
            yield Shortening(
                form.text, form.cost + (-0.5 if stands_alone else 9 if leans_back(rule) else 4)
            )
    elif rest:
        follower = next(iter(reading.labelled("reason")), rest[0])
        if share_covered(opening, by=follower) >= 0.8 and not leans_back(follower):
            yield from _forms(follower)
        else:
            yield from _pairs(opening, follower)


def _under_topic(topic: str, rule: str, first: str) -> Iterator[Shortening]:
    """A heading that only names a topic is left out, unless the rule never names it."""
    for form in _forms(rule):
        is_vague = leans_back(rule) or share_covered(topic, by=form.text) == 0
        yield Shortening(form.text, form.cost + (4 if is_vague else 0))
        if is_vague and ":" not in shield(topic + form.text):
            yield Shortening(f"{topic}: {uncapitalised(form.text) or form.text}", form.cost + 1)
    if first != rule:
        yield from (Shortening(text, cost + 0.5) for text, cost in _pairs(first, rule))
        yield from (Shortening(text, cost + 7) for text, cost in _forms(first))


def _prose(reading: Reading) -> list[str]:
    """The sentences that could be in a summary, what the note claims before its background."""
    pieces = [piece for piece in reading.sentences[:16] if piece.kind != "heading"]
    return [piece.text for piece in sorted(pieces, key=_is_background)]


def _is_background(piece: Piece) -> bool:
    return piece.role not in (None, "finding", "problem", "rule")


def _rule(reading: Reading, opening: str, rest: list[str]) -> str:
    """The sentence that says what to do, unless the opening has said it."""
    labelled = [text for text in reading.labelled("rule") if text in rest]
    if labelled and opening not in reading.labelled("rule"):
        return next(filter(gives_rule, labelled[:2]), labelled[0])
    if gives_rule(opening):
        return ""
    return next((text for text in rest if gives_rule(text) and not text.endswith(":")), "")


def _forms(sentence: str) -> list[Shortening]:
    """The ways to fit a sentence, cheapest first. Losing its rule costs the most."""
    has_rule = gives_rule(sentence)
    forms = []
    for text, cost in shortenings(sentence, _ROOM):
        loss = 1 - len(text) / len(sentence)
        if cost and not is_statement(text):
            cost += 5
        forms.append(
            Shortening(text, cost + loss + (5 if has_rule and not gives_rule(text) else 0))
        )
    if len(sentence) > _ROOM and has_rule:
        forms += _without_middle(sentence)
    return sorted(forms, key=lambda form: form.cost)[:6]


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
    if second.endswith(":"):
        return
    tails = _forms(second)
    for head in _forms(first):
        for tail in tails:
            if len(head.text) + len(tail.text) + 2 <= _ROOM:
                yield Shortening(_joined(head.text, tail.text), head.cost + tail.cost * 0.6)


def _joined(first: str, second: str) -> str:
    """One sentence where a semicolon reads well, else two."""
    lowered = uncapitalised(second)
    is_simple = not {";", "—"} & set(shield(first) + shield(second)) and first[-1] not in "?!"
    if lowered and is_simple and lowered[0].isascii():
        return (
            f"{first.rstrip(':')}{'; ' if is_statement(first) or ':' in first else ': '}{lowered}"
        )
    first = as_sentence(first)
    return f"{first}{'' if first.endswith('。') else ' '}{as_sentence(second)}"
