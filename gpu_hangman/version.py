"""The release number, which exports and checkpoints record."""

__version__ = "0.2.0"
