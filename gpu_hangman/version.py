"""The release number, which exports and checkpoints record."""

__version__ = "0.4.0"
