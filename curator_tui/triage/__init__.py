"""Judgement: filters, matching, folding and drafting. Pure functions, no I/O."""
