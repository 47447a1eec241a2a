"""The command line: presentation only. Commands import heavy libraries when they run."""
