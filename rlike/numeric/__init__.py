"""Algorithms on plain 0-based arrays. Nothing here knows of R values."""
