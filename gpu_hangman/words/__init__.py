"""From a file to clean words, and from words to arrays."""
