"""The five filters and the score."""

from curator_tui.triage.filters.assessment import assess

__all__ = ["assess"]
