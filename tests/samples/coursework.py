"""Working calls of the functions for series, rates and step functions."""

INGREDIENTS = """
LEAST = lsfit(V, W)
"""

CALLS = {
    "acf pacf": "V, 3, plot=False",
    "ccf": "V, W, 3, plot=False",
    "filter": "V, c(0.5, 0.5)",
    "ls_print": "LEAST",
    "stepfun": "c(1, 2), c(0, 5, 9)",
    "poisson_test": "10, 2",
    "mantelhaen_test": "table(G, V > 3, W > 4)",
    "besselI besselJ besselK besselY": "V, 1",
    "split_screen": "c(1, 2)",
    "screen": "split_screen(c(1, 2))[1]",
}
