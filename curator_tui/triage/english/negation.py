"""The words that say no, in each of the ways that triage has to hear them."""

import re
from functools import lru_cache

from curator_tui.triage.english.prose import shield

_NEVER = (
    "never|cannot|neither|nor|dont|nunca|jamás|jamais|não|nicht|nie|niemals|keine?n?|pas|не|нельзя"
    "|никогда"
)
_WITHOUT = "without|без|ohne|sans"
_INSTEAD = "instead of|rather than|вместо|statt|en lugar de|e[nm] vez de|au lieu de|plutôt que"

# Any word that may turn a sentence round.
NEGATION = re.compile(
    rf"\b(?:{_NEVER}|{_WITHOUT}|not|no|nothing|none|avoid|không|안)\b|n['’]t\b"
    "|不要|不能|禁止|ない|ません|금지|않",
    re.IGNORECASE,
)
# What a ban opens with.
BAN = re.compile(r"\b(?:never|do not|don['’]t|no|avoid|stop(?= \w+ing\b)) (?=\S)", re.IGNORECASE)
# What rules out the words after it. Like REFUSAL, it is for lower case, which is much faster.
DENIAL = re.compile(
    rf"(?P<contrast>, not\b|\(not\b|\b(?:{_INSTEAD}|and not|but not)\b)"
    rf"|\b(?:(?P<weak>{_WITHOUT})|{_NEVER}|нет"
    r"|not(?! only| just)(?: need)?|(?<!-)no(?: longer)?(?: need)?"
    r"|avoid|free of|bans?|forbids?|forbidden to|unset|stop(?= \w+ing\b)"
    r"|(?:is|are) (?:forbidden|banned|prohibited|excluded|left out|a bad idea))\b"
    r"|n['’]t(?: need)?\b|.(?:ない|ません)|禁止|不[要得能可]?"
)
# What names an idea only to turn it down, now or in the past.
REFUSAL = re.compile(
    rf"(?:\b(?:{_NEVER}|{_WITHOUT}|{_INSTEAD}"
    r"|(?<!why )not(?! only| just| forget| hesitate)|no(?! reason| doubt)"
    r"|avoid(?:s|ed|ing)?|unlike|against using"
    r"|reject(?:s|ed|ing)?|ruled? out|turn(?:ed)? down|decided against|ban(?:s|ned)?|forbids?"
    r"|abandon(?:ed)?|dropp?(?:ed)?|removed?|stop(?:ped)?(?= \w+ing)|away from"
    r"|(?:mov|migrat|switch)\w* (?:off|from)(?!.* to\b)|replac(?:e[sd]?|ing)|отказались от)"
    r"|(?<!why do)n['’]t(?! forget| hesitate))\b|不要|禁止|不用|不使用|而不是|而非"
)


@lru_cache(maxsize=2048)
def is_negated(text: str) -> bool:
    return bool(NEGATION.search(shield(text)))
