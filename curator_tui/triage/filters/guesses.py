"""Whether a note is only a guess."""

from curator_tui.model.notes import Note
from curator_tui.text.labels import Role
from curator_tui.triage.english.tokens import PREFIX, split_terms
from curator_tui.triage.filters.cues import find_cues
from curator_tui.triage.rules import rules_in

_SHORT_NOTE = 4  # in sentences


def is_guess(note: Note) -> bool:
    """Whether its rule or its reason is hedged. A long story may have a "seems" in passing."""
    if not _is_hedged(note.full_text):
        return False
    rule = next(iter(rules_in(note)), None)
    if not rule or len(rule.sentences) <= _SHORT_NOTE:
        return True
    reasons = [each for each in rule.sentences if each.setting.role is Role.REASON]
    return any(_is_hedged(each.text) for each in (*rule.summary.used, *reasons))


def _is_hedged(text: str) -> bool:
    return "guess" in find_cues(split_terms(text[:PREFIX] + ".")[0])
