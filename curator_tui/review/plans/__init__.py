"""A decision in, a Plan out. Nothing here writes."""
