"""Turns notes into the draft of a doc, using their own words and inventing nothing."""

from curator_tui.triage.drafting.draft import choices_in, draft_from, reworded, rule_and_reason
from curator_tui.triage.drafting.keywords import keyword_warning
from curator_tui.triage.drafting.outside_tools import describes_outside_tool
from curator_tui.triage.drafting.title import UNTITLED

__all__ = [
    "UNTITLED",
    "choices_in",
    "describes_outside_tool",
    "draft_from",
    "keyword_warning",
    "reworded",
    "rule_and_reason",
]
