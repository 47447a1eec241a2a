"""Charts, through Matplotlib (the `plot` extra)."""
