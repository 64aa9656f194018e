"""The questions between a key and a decision. Each returns its answer, or None for Esc."""
