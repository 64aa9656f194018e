"""The run: its queue, its decisions, and the one way in which they reach the files."""
