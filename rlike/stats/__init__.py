"""Distributions, random draws, moments, the multivariate normal and Q-Q plots."""
