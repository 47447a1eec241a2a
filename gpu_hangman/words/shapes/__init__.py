"""Where in a file the words are. A shape is decided once, for the file as a whole."""
