"""Finding the docs, and the lines that agents load, that are stale. It only reads."""
