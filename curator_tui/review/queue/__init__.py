"""One run: gathering its notes, its cards, and what the user has changed on them."""
