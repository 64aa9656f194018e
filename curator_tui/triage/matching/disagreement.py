"""Why two similar texts contradict each other."""

import re


def disagreement(first: str, second: str) -> str | None:
    ours, theirs = (set(re.findall(r"\d+", text[:200])) for text in (first, second))
    if ours and theirs and not ours & theirs:
        return f"{min(ours)} here, {min(theirs)} there"
    return None
