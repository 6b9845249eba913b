"""Operators and mathematical functions, element by element."""

from __future__ import annotations

from benchmarks.expressions import expression

_NUMPY_NAMES = {"asin": "arcsin", "acos": "arccos", "atan": "arctan", "atanh": "arctanh", "ceiling": "ceil"}
_ON_ANY_NUMBER = "abs sign floor ceiling trunc exp expm1 sin cos tan atan sinh cosh tanh"
_ON_FRACTIONS = "sqrt log log2 log10 log1p asin acos atanh"

CASES = [
    *(expression(f"x {symbol} y", f"x {symbol} y") for symbol in ("+", "*", "/", "<", "==")),
    expression("-x", "np.negative(x)"),
    expression("x^2", "x**2"),
    expression("x^3", "x**3"),
    expression("u^y", "u**y"),
    expression("w %% 3", "w % 3"),
    expression("w %/% 3", "w // 3"),
    expression("k + i", "k + i"),
    expression("i %% k", "i % k"),
    expression("k * x", "k * x"),
    expression("k == 3", "k == 3"),
    expression("gaps > 0"),
    expression("yes & x > 0", "yes & (x > 0)"),
    expression("!yes", "np.logical_not(yes)"),
    expression("xor(yes, x > 0)", "yes ^ (x > 0)"),
    expression("exp(-x^2 / 2)", "np.exp(-(x**2) / 2)"),
    *(
        expression(f"{name}({data})", f"np.{_NUMPY_NAMES.get(name, name)}({data})")
        for names, data in ((_ON_ANY_NUMBER, "x"), (_ON_FRACTIONS, "u"))
        for name in names.split()
    ),
    expression("exp(gaps)"),
    expression("log(u, 3)"),
    expression("atan2(y, x)", "np.arctan2(y, x)"),
    expression("round(x)", "np.round(x)"),
    expression("round(x, 2)"),
    expression("signif(x, 3)"),
    expression("zapsmall(x)"),
    expression("gamma(w)", "special.gamma(w)"),
    expression("lgamma(w)", "special.gammaln(w)"),
    expression("digamma(w)", "special.digamma(w)"),
    expression("beta(w, u)", "special.beta(w, u)"),
    expression("factorial(k)", "special.factorial(k)"),
    expression("choose(k, 3)", "special.binom(k, 3)"),
    expression("choose(i, 2)", "special.binom(i, 2)"),
    expression("choose(w, 2)", "special.binom(w, 2)"),
    *(expression(f"{name}(x)") for name in ("Re", "Im", "Mod")),
    expression("pmax(x, 0)", "np.maximum(x, 0)"),
    expression("pmin(x, y)", "np.minimum(x, y)"),
    expression("ifelse(yes, x, 0)", "np.where(yes, x, 0)"),
    expression("is.na(gaps)"),
    expression("is.nan(gaps)"),
    expression("is.infinite(x)", "np.isinf(x)"),
    expression("is.finite(x)", "np.isfinite(x)"),
    expression("as.integer(w)"),
    expression("as.numeric(k)"),
]
