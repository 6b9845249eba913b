"""Densities, tails, quantiles and random draws of R's distributions, on plain numbers and arrays."""
