"""Timings of rlike beside R and its Python peers: run `python -m benchmarks`."""
