"""Shaktra's rules: where an observation goes, and the arithmetic of approving it."""
