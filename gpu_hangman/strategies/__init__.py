"""The guessers: one record each. registry.py lists them."""
