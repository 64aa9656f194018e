"""Notes that restate one another."""

from collections.abc import Sequence

from curator_tui.triage.matching.disagreement import disagreement
from curator_tui.triage.matching.words import similarity


def fold(texts: Sequence[str]) -> list[list[int]]:
    groups: list[list[int]] = []
    for index, text in enumerate(texts):
        for group in groups:
            other = texts[group[0]]
            if similarity(text, other) > 0.6 and not disagreement(text, other):
                group.append(index)
                break
        else:
            groups.append([index])
    return groups
