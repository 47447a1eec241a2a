"""The functions behind the commands: each checks its options, runs, and then exports or draws."""
