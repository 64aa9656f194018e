"""From a note's words to five verdicts and a score."""

import re

from curator_tui.model.docs import DocType
from curator_tui.model.judgement import Assessment, Filter, Grade, ProjectFacts, Verdict

_PREFIX = 2000
_SHORTEST_RULE = 5
_ROUTINE = re.compile(r"\b(?:tests? pass(?:ed)?|no findings|\d+ edges|reviewing)\b", re.I)
_REASON = re.compile(r"\b(?:because|since|otherwise|so that)\b", re.I)
_ORDER = re.compile(r"\b(?:never|always|must|do not|use|instead)\b", re.I)


def assess(text: str, facts: ProjectFacts, doc_type: DocType | None = None) -> Assessment:
    """Judge a note: its title, a line break, then its body."""
    text = text[:_PREFIX]
    verdicts = dict.fromkeys(Filter, Verdict(Grade.UNSURE, "the words do not tell"))
    if text.isascii() and len(text.split()) < _SHORTEST_RULE:
        verdicts[Filter.SPECIFICITY] = Verdict(Grade.FAIL, "names nothing to do or avoid")
    if routine := _ROUTINE.search(text):
        verdicts[Filter.DURABILITY] = Verdict(Grade.FAIL, f'reports status: "{routine[0]}"')
    for name, cue in ((Filter.EVIDENCE, _REASON), (Filter.ACTIONABILITY, _ORDER)):
        if found := cue.search(text):
            verdicts[name] = Verdict(Grade.PASS, f'says "{found[0]}"')
    grades = [verdict.grade for verdict in verdicts.values()]
    score = 0.1 if Grade.FAIL in grades else 0.5 + 0.2 * grades.count(Grade.PASS)
    return Assessment(verdicts, score)
