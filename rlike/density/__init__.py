"""Kernel densities and Gaussian mixtures."""
