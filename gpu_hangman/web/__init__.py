"""The local web page (the `web` extra): presentation only."""
