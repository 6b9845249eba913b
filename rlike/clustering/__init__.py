"""Distances, partitions and trees: one model a file."""
