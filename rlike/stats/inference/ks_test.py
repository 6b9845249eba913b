"""The Kolmogorov-Smirnov tests."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.language import export, method
from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.special import scipy_special
from rlike.numeric.inference.kolmogorov import one_sample_tail, two_sample_tail
from rlike.stats.inference.arguments import as_side, by_formula, data_name, sample_of
from rlike.stats.inference.htest import HypothesisTest, labelled
from rlike.values import RError, Vector, as_value, warn
from rlike.values.inputs import numeric_vector, refuse_arguments

_SYMBOLS = {"two.sided": "D", "greater": "D^+", "less": "D^-"}


@export(generic=True, quoting=True, calls=True, scoped=True, masks=("subset",))
def ks_test(
    x: Any, y: Any, *parameters: Any, alternative: Any = "two.sided", exact: bool | None = None,
    simulate_p_value: bool = False, **named_parameters: Any,
) -> HypothesisTest:  # fmt: skip
    """Test that a sample has a continuous distribution, or the same one as another sample.

    Args:
        x: A sample.
        y: A second sample, or a distribution function such as "pnorm", followed by its parameters.
        exact: Use the exact distribution. That is the default below 100 values with no ties, and for two
            samples below 10,000 pairs.
        alternative: "two.sided", or that the distribution function of `x` is "less" or "greater".
        simulate_p_value: Not supported.

    Returns:
        The `statistic` D, its `p_value`, and whether that is `exact`.

    >>> round(ks_test(c(0.1, 0.4, 0.7), "punif").p_value, 4)
    0.8862
    """
    refuse_arguments("ks_test", simulate_p_value=simulate_p_value)
    side, values = as_side(alternative), np.sort(sample_of(x, "x", finite=False))
    if is_single := callable(y) or as_value(y, copy=False).r_type == "character":
        expected = as_function(y, "y")(Vector(values), *parameters, **named_parameters)
        d, p, exact = _one_sample(values, numeric_vector(expected, "the result of y"), side, exact)
    elif parameters or named_parameters:
        raise RError("'y' is a sample, so there is no distribution to take the other arguments")
    else:
        d, p, exact = _two_samples(values, sample_of(y, "y", finite=False), side, exact)
    other = "the null hypothesis" if is_single else "that of y"
    claim = f"the CDF of x lies {'above' if side == 'greater' else 'below'} {other}"
    kind = f"{'Exact' if exact else 'Asymptotic'} {'one' if is_single else 'two'}-sample"
    return HypothesisTest(
        {
            "statistic": labelled({_SYMBOLS[side]: d}),
            "p.value": min(max(float(p), 0.0), 1.0),
            "alternative": "two-sided" if side == "two.sided" else claim,
            "method": f"{kind} Kolmogorov-Smirnov test",
            "data.name": data_name("x") if is_single else data_name("x", "y"),
            "exact": exact,
        },
        attributes={"class": ("ks.test", "htest")},
    )


def _distance(above: Floats, below: Floats, side: str) -> float:
    return float({"greater": above, "less": below, "two.sided": np.append(above, below)}[side].max())


def _limiting_tail(d: float, n: float, side: str) -> float:
    z = math.sqrt(n) * d
    if side != "two.sided":
        return math.exp(-2 * z * z)
    if 0 < z < 1:
        # R's p-values here are the first term of the theta series, within 4e-5 of the whole.
        return 1 - math.sqrt(2 * math.pi) / z * math.exp(-((math.pi / z) ** 2) / 8)
    return float(scipy_special().kolmogorov(z))


def _one_sample(x: Floats, expected: Floats, side: str, exact: bool | None) -> tuple[float, float, bool]:
    n, has_ties = len(x), bool((x[1:] == x[:-1]).any())
    if len(expected) != n or not ((expected >= 0) & (expected <= 1)).all():
        raise RError("'y' must give a probability for each value of 'x'")
    if has_ties:
        warn("a sample from a continuous distribution should have no ties")
    below = expected - np.arange(n) / n
    d = _distance(1 / n - below, below, side)
    if not (n < 100 and not has_ties if exact is None else exact):
        return d, _limiting_tail(d, n, side), False
    return d, one_sample_tail(d, n) if side == "two.sided" else scipy_special().smirnov(n, d), True


def _two_samples(x: Floats, y: Floats, side: str, exact: bool | None) -> tuple[float, float, bool]:
    m, n, pooled = len(x), len(y), np.sort(np.append(x, y))
    ends_tie = np.append(pooled[1:] != pooled[:-1], True)
    gaps = (
        np.searchsorted(x, pooled, side="right") / m - np.searchsorted(np.sort(y), pooled, side="right") / n
    )
    d = _distance(gaps, 0 - gaps, side)
    if m * n < 10_000 if exact is None else exact:
        sizes = (n, m) if side == "less" else (m, n)
        return d, two_sample_tail(d, *sizes, ends_tie, side == "two.sided"), True
    if not ends_tie.all():
        warn("the p-value is only approximate, as there are ties")
    return d, _limiting_tail(d, m * n / (m + n), side), False


@method(ks_test, str)
def _ks_formula(
    formula: str, data: Any = None, subset: Any = None, na_action: Any = None, **options: Any
) -> HypothesisTest:
    return by_formula(ks_test, formula, data, subset, na_action, options, one_sample="y" in options)[0]
