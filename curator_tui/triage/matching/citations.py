"""The docs that a note names by id, and what it says about them."""

import re

from curator_tui.model.judgement import Relation
from curator_tui.triage.english.prose import READ_LIMIT

# Wider than a doc's id: Shaktra's entries are cited in the same way.
_ID = re.compile(r"\b[A-Z]{2,5}-\d{1,12}\b")
_REACH = 60
_REPLACES = r"(?:replac|supersed|overrid|overrul|revers|revok|obsolet)(?:es?|ing)|contradicts?"
_OVERRULED_BEFORE = re.compile(
    rf"\b(?:{_REPLACES}|conflicts with|contrary to|instead of)\W{{1,5}}$", re.IGNORECASE
)
_OVERRULED_AFTER = re.compile(
    rf"\W{{1,5}}(?:which (?:this|it|we)(?: \w+)? (?:{_REPLACES})|no longer (?:holds|applies)"
    r"|(?:is|should be) (?:now )?(?:wrong|obsolete|outdated|superseded|replaced)\b(?! by [A-Z]+-))",
    re.IGNORECASE,
)
_RESTATED_BEFORE = re.compile(
    r"\b(?:same as|restates|duplicates?(?: of)?|already (?:\w+ )?(?:in|by))\W{1,5}$", re.IGNORECASE
)
_DISOWNED = re.compile(
    r"(?:\bnot|\bnothing|\bnever|\bwithout|n['’]t|-\d+) (?:\w+ )?$"
    r"|\b(?:any|never|no) [\w ]+ that $",  # "Reject any change that contradicts"
    re.IGNORECASE,
)


def citations(text: str) -> dict[str, Relation]:
    """Each id in the text. It is merely `related` unless the words beside it say more."""
    text = text[:READ_LIMIT]
    found: dict[str, Relation] = {}
    for match in _ID.finditer(text):
        if found.get(match[0], Relation.RELATED) is Relation.RELATED:
            before = text[max(0, match.start() - _REACH) : match.start()]
            found[match[0]] = _relation(before, text[match.end() : match.end() + _REACH])
    return found


def _relation(before: str, after: str) -> Relation:
    if _OVERRULED_AFTER.match(after):
        return Relation.CONFLICT
    for cue, relation in (
        (_OVERRULED_BEFORE, Relation.CONFLICT),
        (_RESTATED_BEFORE, Relation.DUPLICATE),
    ):
        # "does not replace ADR-002" and "ADR-007 replaces ADR-002" are not the note's own claims.
        if (said := cue.search(before)) and not _DISOWNED.search(before[: said.start()]):
            return relation
    return Relation.RELATED
