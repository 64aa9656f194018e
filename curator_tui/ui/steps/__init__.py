"""The screens between a key and a decision. Esc leaves each of them."""
