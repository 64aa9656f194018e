"""The five filters and the score."""

from curator_tui.triage.filters.assessment import assess, assess_note
from curator_tui.triage.filters.guesses import is_guess

__all__ = ["assess", "assess_note", "is_guess"]
