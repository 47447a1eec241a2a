"""Comparing the back ends on this machine."""
