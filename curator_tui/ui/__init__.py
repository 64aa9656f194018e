"""The terminal app. It shows and asks; no rule of the domain lives here."""
