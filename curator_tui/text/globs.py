"""The globs of `affects_paths`: `*`, `**` and `{a,b}`. Brackets are literal, as in `app/[id]/`."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import product

_BRACES = re.compile(r"\{([^{}]*+)\}")
_MOST_ALTERNATIVES = 64
_MOST_GAPS = 3


def split_at_commas(listed: str) -> list[str]:
    """Split a list of globs at the commas outside braces."""
    return re.findall(r"(?>\{[^{}]*+\}|[^,])++", listed)


def alternatives(pattern: str) -> list[str]:
    """The pattern with its braces multiplied out."""
    patterns = [pattern.removeprefix("./")]
    while len(patterns) < _MOST_ALTERNATIVES and _BRACES.search(patterns[0]):
        patterns = [choice for each in patterns for choice in _choices(each)]
    return patterns


def _choices(pattern: str) -> list[str]:
    """The pattern once for each choice in its first innermost braces."""
    before, choices, after = _BRACES.split(pattern, maxsplit=1)
    return [before + choice.strip() + after for choice in choices.split(",")]


def for_devt(patterns: Sequence[str]) -> tuple[str, ...]:
    """The patterns, each followed by whatever others devt needs to find the same files."""
    return tuple(dict.fromkeys(form for each in patterns for form in (each, *_devt_forms(each))))


def without_devt_forms(patterns: Sequence[str]) -> tuple[str, ...]:
    added = {form for each in patterns for form in _devt_forms(each) if form != each}
    return tuple(each for each in patterns if each not in added)


def _devt_forms(pattern: str) -> list[str]:
    """devt knows no braces, `./` or `lib/`, takes what precedes a final `/**` or `/*` literally,
    and needs a real folder for each `**/`."""
    forms = []
    for each in alternatives(pattern):
        if each.endswith("/"):
            each += "**"
        folder, _, name = each.rpartition("/")
        if "*" in folder and name in ("*", "**"):
            each = f"{folder}/**/*.*" if name == "**" else f"{folder}/*.*"
        first, *rest = each.split("**/", _MOST_GAPS)
        for gaps in product(("**/", ""), repeat=len(rest)):
            forms.append(first + "".join(gap + part for gap, part in zip(gaps, rest, strict=True)))
    return forms


def governs(pattern: str, path: str) -> bool:
    """Whether the pattern matches the path, or names a folder that holds it."""
    parts = path.split("/")
    return any(_matches(each, parts) for each in alternatives(pattern))


def _matches(pattern: str, parts: list[str]) -> bool:
    pattern = pattern.removeprefix("/")
    if "*" not in pattern.rpartition("/")[2]:
        pattern = pattern.rstrip("/") + "/**"
    reached = {0}  # how many parts the segments so far can have consumed
    for segment in pattern.replace("[", "[[]").split("/"):
        if segment in ("**", ""):
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(parts) and fnmatchcase(parts[n], segment)}
        if not reached:
            return False
    return len(parts) in reached
