"""The five filters and the score."""

from curator_tui.triage.filters.assess import assess

__all__ = ["assess"]
