"""Finding the earlier note of which a new one is a rewording, or a longer or shorter form."""

from collections.abc import Sequence

_COMPARED_CHARACTERS = 1000
_LOWEST_SCORE = 72  # of 100; unrelated notes of one project stay under 60
_OPENING, _SHORTEST_OPENING = 200, 40  # in characters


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
    grown = (n for n, each in enumerate(others) if _is_within(each, text) or _is_within(text, each))
    return found[2] if found else next(grown, None)


def _is_within(part: str, whole: str) -> bool:
    return len(part) >= _SHORTEST_OPENING and part[:_OPENING].strip() in whole
