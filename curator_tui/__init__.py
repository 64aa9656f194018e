"""Review what coding agents want to remember, one screen at a time."""

__version__ = "0.1.0"
