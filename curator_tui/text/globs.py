"""The globs of `affects_paths`: `*`, `**` and `{a,b}`. Brackets are literal, as in `app/[id]/`."""

import re
from fnmatch import fnmatchcase

_BRACES = re.compile(r"\{([^{}]*+)\}")
_MOST_ALTERNATIVES = 64


def alternatives(pattern: str) -> list[str]:
    """The pattern with its braces multiplied out."""
    patterns = [pattern.removeprefix("./")]
    while len(patterns) < _MOST_ALTERNATIVES and _BRACES.search(patterns[0]):
        patterns = [
            each[: found.start()] + choice + each[found.end() :] if found else each
            for each in patterns
            for found in [_BRACES.search(each)]
            for choice in (found[1].split(",") if found else [""])
        ]
    return patterns


def governs(pattern: str, path: str) -> bool:
    """Whether the pattern matches the path, or names a folder that holds it."""
    parts = path.split("/")
    return any(_matches(each, parts) for each in alternatives(pattern))


def _matches(pattern: str, parts: list[str]) -> bool:
    if "*" not in pattern:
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
