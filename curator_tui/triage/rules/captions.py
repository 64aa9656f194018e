"""The headings, lead-ins and columns under which an order is only quoted: "Old way", "Won't do"."""

import re
from functools import lru_cache

from curator_tui.text.labels import WARNINGS, Role, bans_a_list, role_of, warning_in
from curator_tui.triage.english import grammar

APPROVES = re.compile(
    r"(?i)\b(?:fixed|(?:re)?solved|worked|works?|saved|learn\w+|chosen|adopted|should)\b"
)
_AND = re.compile(r"(?i) (?:&|and) ")
_NOT_TAKEN = re.compile(
    r"before|was|previously|old|considered|assumption|parked|what i did"
    r"|(?:option|attempt) \w|(?:old|original|initial|previous|former|first|tempting) "
    r"(?:approach|way|plan|idea|rule|behaviou?r|attempt|shortcut|fix)|.*to reproduce\b.*"
)
# "When not to use", "Won't do"; but under "Hooks not firing" stands the remedy.
_LEAVES_OUT = re.compile(
    r"^(?:what(?:'s| is| we're| we are) )?(?:not|won't|no longer)\b"
    r"|^(?:what|when|things) (?:not to|to not) (?!forget|miss)"
)
# After any other verb, "these" may be tools, and the list below may be what to use instead.
_BANS_DEEDS = re.compile(r"(?:never|do not|don't) do (?:any of )?(?:these|the following)\b")
_WENT_WRONG = re.compile(
    r"(?:tried|that|which) (?:and |but )?(?:failed|broke)\b|^(?:common|frequent|typical) errors$"
)
_NOT_THERE_YET = re.compile(
    r"(?:future|planned|possible) (?:improvements|enhancements|work)|roadmap|wish ?list|backlog"
    r"|to-?dos?|next steps|open (?:items|questions)|(?!knowledge)(?:\w+ )?gaps"
)


@lru_cache(maxsize=2048)
def warning_over(caption: str) -> Role | None:
    """The warning that a caption gives, by `warning_in` or else by its grammar."""
    if mixes_in_pitfalls(caption):
        return None
    if known := warning_in(caption) or verdict_on(caption):
        return known
    said = " ".join(grammar.words(caption.partition(" (")[0].lstrip("0123456789.")))
    if _BANS_DEEDS.match(said):
        return Role.BAN
    is_not_taken = _NOT_TAKEN.fullmatch(said) and not APPROVES.search(caption)
    if is_not_taken or role_of(caption) is Role.ALTERNATIVE:
        return Role.WRONG
    is_no_advice = (
        _LEAVES_OUT.search(said) or _WENT_WRONG.search(said) or _NOT_THERE_YET.fullmatch(said)
    )
    return Role.MISTAKE if is_no_advice or bans_a_list(caption) else None


def lists_traps(caption: str) -> bool:
    """Whether it is like "Pitfalls" or "Do-Not-Repeat", where an order is mostly the remedy."""
    return caption.lower().endswith(("pitfalls", "footguns", "traps", "repeat"))


def mixes_in_pitfalls(caption: str) -> bool:
    """Whether it is like "Gotchas & Pitfalls", so that only some of what follows is a mistake."""
    first, *rest = _AND.split(caption)
    adds_traps = [*map(role_of, rest)] == [Role.MISTAKE] and lists_traps(caption)
    return adds_traps and not (warning_in(first) or role_of(first) is Role.PROBLEM)


def verdict_on(label: str) -> Role | None:
    """The warning in a label's aside: "Fix (did not work)"."""
    name, _, aside = label.partition(" (")
    verdict = role_of(aside.partition(")")[0])
    return verdict if verdict in WARNINGS and role_of(name) else None
