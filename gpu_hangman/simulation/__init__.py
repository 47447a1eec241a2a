"""Settings, pieces of work, running them, and the table of results."""
