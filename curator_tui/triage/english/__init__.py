"""What triage knows of English: its word classes, and the little grammar that rests on them."""
