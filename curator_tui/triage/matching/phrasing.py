"""A rule without its manner of speaking, so that two which clash differ in the clash alone."""

import re

from curator_tui.text.labels import WARNINGS
from curator_tui.triage.english.grammar import (
    gives_rule,
    is_order,
    is_story,
    opens_with_circumstance,
)
from curator_tui.triage.english.negation import is_negated
from curator_tui.triage.rules.captions import warning_over
from curator_tui.triage.rules.limits import confines, is_condition
from curator_tui.triage.rules.stamps import stripped

_URGING = (
    r"(?:(?:don['’]t|do not|never) forget|(?:always )?remember|try|(?:be|make) sure|be careful"
    r"|ensure|it(?:['’]s| is) (?:important|best))"
)
_FORBIDS = re.compile(
    rf"(?i)(?:{_URGING} (?:not to|to not)|(?:\S+ )?[(\[](?:must|should) not[)\]]"
    r"|(?:never|do not|don['’]t),? (?:ever|under any circumstances),?|under no circumstances,?"
    r"|(?:you are|it is) not (?:allowed|safe) to|refrain from) "
)
_URGES = re.compile(
    rf"(?i)(?:please|{_URGING} (?:to|(?:that )?(?:you|we))|(?:\S+ )?[(\[](?:must|should)[)\]]) "
)
_TURN = re.compile(r", so |; | (?:[—–→]|->) ")
_REASON = re.compile(r",? because |, (?:as|since) (?=(?:the|it|they) )")
_TOPIC = re.compile(r"[\w/-]++(?: [\w/-]++){0,2}(?::| [—–]) ")


def unadorned(sentence: str) -> str:
    """The sentence without an "IMPORTANT:" or a "Make sure to", and with "never" for any ban."""
    bare = stripped(sentence)
    if bare.text and not (bare.role in WARNINGS or is_condition(sentence)):
        sentence = bare.text
    if ban := _FORBIDS.match(sentence):
        return f"Never {sentence[ban.end() :]}"
    return sentence[urging.end() :] if (urging := _URGES.match(sentence)) else sentence


def without_reason(rule: str) -> str:
    """The rule up to its "because", and past a story that leads up to it."""
    for turn in _TURN.finditer(rule):
        lead, order = rule[: turn.start()], rule[turn.end() :]
        if is_order(order) and not gives_rule(lead) and is_story(lead):
            rule = order
            break
    return _REASON.split(rule)[0]


def past_their_topic(ours: str, theirs: str) -> tuple[str, str]:
    """Two rules without a topic such as "Build output:", unless each has another, or it limits."""
    topics = {found[0] for rule in (ours, theirs) if (found := _TOPIC.match(rule))}
    topic = topics.pop() if len(topics) == 1 else ""
    limits = warning_over(topic) or confines(topic, "") or opens_with_circumstance(topic)
    if limits or is_negated(topic):
        return ours, theirs
    return ours.removeprefix(topic), theirs.removeprefix(topic)
