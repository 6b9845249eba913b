"""Gaussian Bayes classifiers and their neighbours: one model a file."""
