"""Finding the earlier note of which a new one is a rewording."""

from collections.abc import Sequence

_COMPARED_CHARACTERS = 1000
_LOWEST_SCORE = 72  # of 100; unrelated notes of one project stay under 60


def closest_wording(text: str, others: Sequence[str]) -> int | None:
    """The position of the text in `others` that is nearly this one, if any is."""
    if not others:
        return None
    from rapidfuzz import fuzz, process, utils  # slow to import, and a first review has no others

    found = process.extractOne(
        text[:_COMPARED_CHARACTERS],
        [other[:_COMPARED_CHARACTERS] for other in others],
        scorer=fuzz.token_sort_ratio,
        processor=utils.default_process,
        score_cutoff=_LOWEST_SCORE,
    )
    return found[2] if found else None
