"""Whether a note is only a guess."""

from curator_tui.model.notes import Note
from curator_tui.text.labels import Role
from curator_tui.triage.english.tokens import PREFIX, split_terms
from curator_tui.triage.filters.cues import Cue, find_cues
from curator_tui.triage.rules import rules_in
from curator_tui.triage.rules.sentences import Place

_SHORT_NOTE = 4  # in sentences
_OPENING = 1  # the last term at which a hedge still leads its sentence


def is_guess(note: Note) -> bool:
    """Whether its rule or its reason is hedged. A long story may have a "seems" in passing."""
    if not _hedges(note.full_text):
        return False
    rule = next(iter(rules_in(note)), None)
    if not rule or len(rule.sentences) <= _SHORT_NOTE:
        return True
    return any(
        each in rule.summary.used
        or each.place is Place.TITLE
        or each.setting.role in (Role.REASON, Role.METADATA)
        or hedges[0].start <= _OPENING
        for each in rule.sentences
        if (hedges := _hedges(each.text))
    )


def _hedges(text: str) -> list[Cue]:
    return find_cues(split_terms(text[:PREFIX] + ".")[0]).get("guess", [])
