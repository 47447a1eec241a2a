"""Exact searches, and the partitioning and scheduling that they share."""
