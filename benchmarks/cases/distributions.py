"""Densities, distribution functions and quantile functions."""

from __future__ import annotations

from benchmarks.expressions import expression

# R's name and parameters, SciPy's, and the variable that lies in the support.
_FAMILIES = [
    ("unif", "0, 10", "uniform", "0, 10", "v"),
    ("exp", "2", "expon", "0, 0.5", "v"),
    ("gamma", "3", "gamma", "3", "v"),
    ("beta", "2, 5", "beta", "2, 5", "p"),
    ("chisq", "5", "chi2", "5", "v"),
    ("t", "5", "t", "5", "v"),
    ("f", "3, 20", "f", "3, 20", "v"),
    ("binom", "50, 0.4", "binom", "50, 0.4", "counts"),
    ("pois", "20", "poisson", "20", "counts"),
]
_NONCENTRAL = [
    ("chisq", "3, 2", "ncx2", "3, 2", "v"),
    ("t", "5, 1", "nct", "5, 1", "v"),
    ("f", "3, 20, 2", "ncf", "3, 20, 2", "v"),
]

CASES = [
    expression("dnorm(x)", "stats.norm.pdf(x)"),
    expression("pnorm(x)", "special.ndtr(x)"),
    expression("qnorm(u)", "special.ndtri(u)"),
    *(
        expression(f"{kind}{name}({data}, {ours})", f"stats.{family}.{function}({data}, {theirs})")
        for name, ours, family, theirs, x in _FAMILIES
        for kind, function, data in (
            ("d", "pmf" if x == "counts" else "pdf", x),
            ("p", "cdf", x),
            ("q", "ppf", "p"),
        )
    ),
    *(
        expression(f"{kind}{name}({data}, {ours})", f"stats.{family}.{function}({peer_data}, {theirs})", 1e-6)
        for name, ours, family, theirs, x in _NONCENTRAL
        for kind, function, data, peer_data in (
            ("d", "pdf", x, x),
            ("p", "cdf", x, x),
            # Nearer 0 and 1, R's absolute error of 1e-9 in the probability spoils its quantile.
            ("q", "ppf", "p[1:2000] * 0.98 + 0.01", "p[:2000] * 0.98 + 0.01"),
        )
    ),
    expression("pt(x[1:200000], 10, 3)", rtol=1e-6),
    expression("pchisq(v * 200, 3, 1000)", rtol=1e-6),
    expression("pbeta(p, 2, 5, 3)", rtol=1e-6),
    expression("knots(ecdf(x))"),
    expression("ppoints(2e6)"),
    expression("qqplot(x, v, plot.it = FALSE)"),
    expression("c(bw.nrd0(x), bw.nrd(x), MASS::bandwidth.nrd(x))"),
    expression("bw.bcv(x)"),
]
