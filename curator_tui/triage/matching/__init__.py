"""How a note relates to existing memory and to other notes. Pure and deterministic."""

from curator_tui.triage.english.terms import overlap, term_of, terms
from curator_tui.triage.matching.disagreement import disagreement
from curator_tui.triage.matching.folding import fold
from curator_tui.triage.matching.matcher import Matcher
from curator_tui.triage.matching.tombstones import Tombstones

__all__ = [
    "Matcher",
    "Tombstones",
    "disagreement",
    "fold",
    "overlap",
    "term_of",
    "terms",
]
