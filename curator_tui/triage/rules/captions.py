"""The headings, lead-ins and columns under which an order is only quoted: "Old way", "Won't do"."""

import re
from functools import lru_cache

from curator_tui.text.labels import Role, role_of, warning_in
from curator_tui.triage.english import grammar

POINTS_AT_A_LIST = re.compile(r"(?i)\b(?:these|the following|below|the above)\b")
CONDEMNS = re.compile(
    r"(?i)\b(?:(?:was|were|is|are|be|proved) (?:\w+ )?(?:wrong|false|bad|a mistake|the bug|obsolete"
    r"|outdated|rejected|reverted|abandoned)|(?:did|does)(?: not|n't) (?:work|help)|no longer"
    r"|not (?:allowed|permitted)|never do|do(?: not|n't) do|declined)\b"
)
_NOT_TAKEN = re.compile(
    r"before|was|previously|old|legacy|considered|assumption|parked|what i did|options?"
    r"|(?:option|attempt) \w|(?:old|original|initial|previous|former|first|tempting) "
    r"(?:approach|way|plan|idea|rule|behaviou?r|attempt|shortcut|fix)|(?:\w+ )?to reproduce"
)
# "When not to use", "Won't do"; but under "Hooks not firing" stands the remedy.
_LEAVES_OUT = re.compile(
    r"^(?:(?:what|when)\S* (?:\S+ ){0,2})?(?:not|won't|no longer)\b|\b(?:not to|to not)\b"
)


@lru_cache(maxsize=2048)
def warning_over(caption: str) -> Role | None:
    """As `warning_in`, and also where it takes grammar or a whole phrase to tell."""
    if known := warning_in(caption):
        return known
    said = " ".join(grammar.words(caption.partition(" (")[0]))
    if _NOT_TAKEN.fullmatch(said) or role_of(caption) is Role.ALTERNATIVE:
        return Role.WRONG
    if POINTS_AT_A_LIST.search(said) and CONDEMNS.search(said):
        return Role.WRONG
    tells_of_them = "these" in said.split() and grammar.is_story(caption)  # "These lost us data"
    is_left_out = _LEAVES_OUT.search(said) and not grammar.is_order(caption)
    return Role.MISTAKE if tells_of_them or is_left_out else None
