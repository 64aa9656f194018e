"""The screens that a user stays in: the cards, the closing screen and the three lists."""
