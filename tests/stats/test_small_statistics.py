"""Small input takes shorter ways through the statistics, which must give what the general ones give."""

import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import rlike
from rlike import RError, Vector
from rlike.numeric.cluster import distances
from rlike.numeric.distributions.special import patched
from rlike.numeric.optimise import quadrature
from rlike.numeric.statistics import exact_covariance, ranks
from rlike.numeric.vectors import combinations, rounding, summation
from rlike.values.types.storage import NA_DOUBLE, is_true_na
from tests.spelling import evaluate

ODD = [NA_DOUBLE, np.nan, np.inf, -np.inf, 0.0, 1e300, 1e-300]


def numbers(rng, *shape):
    """Of any size, often tied, and sometimes with an odd value."""
    x = np.round(rng.normal(size=shape), rng.choice([0, 1, 17])) * 10.0 ** rng.integers(-3, 4)
    if x.size and rng.random() < 0.3:
        x.flat[rng.integers(x.size)] = rng.choice(ODD)
    return x


def assert_identical(found, expected):
    np.testing.assert_array_equal(found, expected, strict=True)
    np.testing.assert_array_equal(is_true_na(found), is_true_na(expected))


@pytest.mark.parametrize("seed", range(40))
def test_covariances_between_two_matrices_are_a_block_of_those_among_all(seed):
    rng = np.random.default_rng(seed)
    rows, width, others = rng.integers(2, 60), *rng.choice([1, 1, 2, 9], 2)
    both = numbers(rng, rows, width + others)
    for correlate in (False, True):
        found = exact_covariance.of_columns(both[:, :width], both[:, width:], correlate)
        whole = exact_covariance.of_columns(both, None, correlate)
        assert (found is None) == (whole is None)
        if found is not None:
            # R rounds the variances before their roots are taken, but only for a single matrix.
            np.testing.assert_allclose(found, whole[:width, width:], rtol=1e-15 * correlate)


@pytest.mark.skipif(not exact_covariance.HAS_EXTENDED_PRECISION, reason="1 entry in 100 differs")
@pytest.mark.parametrize(
    "call",
    [
        "cor(t(volcano), volcano[1, ])", "cov(volcano[2, ], t(volcano))", "cor(precip, rev(precip), method='s')",
        "prod(precip)", "prod(precip / 35)",
    ],
)  # fmt: skip
def test_last_bits_are_rs(r, call):
    r.same(evaluate(call), call, rtol=0)


@pytest.mark.parametrize("seed", range(40))
def test_ranks_of_few_values(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    x, y = (np.where(np.isnan(each), 1.0, each) for each in numbers(rng, 2, rng.choice([0, 1, 2, 30, 199])))

    def results():
        rankings = ranks.Ranking.of(x), ranks.Ranking.of(y)
        pairs = ranks.concordance(*rankings) if len(x) else 0
        return ranks.average_ranks(x), ranks.tie_sizes(x), *rankings[0], pairs

    quick = results()
    monkeypatch.setattr(ranks, "_FEW", 0)
    monkeypatch.setattr(ranks, "_FEW_TO_PAIR", 0)
    for found, expected in zip(quick, results()):
        np.testing.assert_array_equal(found, expected, strict=True)


@pytest.mark.parametrize("method", ["euclidean", "manhattan", "maximum"])
@pytest.mark.parametrize("rows", [0, 1, 2, 3, 4, 25])
def test_distances_of_few_rows(method, rows, monkeypatch):
    rng = np.random.default_rng(rows)
    cases = [np.array(numbers(rng, rows, width), order=order) for width in (1, 2, 9, 150) for order in "CF"]

    def results():
        triangles = [distances.pairwise(x, method, missing=NA_DOUBLE) for x in cases]
        return [*triangles, *(distances.to_square(each, rows) for each in triangles)]

    quick = results()
    monkeypatch.setattr(distances, "_FEW_TERMS", -1)
    for found, expected in zip(quick, results()):
        assert_identical(found, expected)


@pytest.mark.parametrize("seed", range(20))
def test_short_products(seed):
    x = np.random.default_rng(seed).lognormal(size=10 * seed)
    assert summation.product(x) == pytest.approx(float(math.prod(map(Fraction, x.tolist()))), rel=1e-14)


def test_short_products_that_leave_the_range():
    assert summation.product(np.repeat([2.0**1000, 2.0**-1000], 20)) == 1
    assert summation.product(np.repeat([2.0**-1000, 2.0**1000], 20)) == 1
    assert summation.product(np.full(2, 1e300)) == math.inf
    assert is_true_na(np.array([summation.product(np.array([2.0, NA_DOUBLE]))])).all()


@pytest.mark.parametrize("digits", [1, 2, 5, 9])
def test_rounding_close_to_a_tie(digits):
    rng = np.random.default_rng(digits)
    whole = np.rint(rng.choice([-1, 1], 500) * 10 ** rng.uniform(0, 10, 500))
    x = (whole + 0.5 + rng.choice([-1, 1], 500) * 10 ** rng.uniform(-7, -3, 500)) / 10.0**digits
    expected = rounding.round_decimals(x, np.full(len(x), float(digits)))
    for value, wanted in zip(x.tolist(), expected):
        assert rounding.round_decimals(np.array([value]), np.array([float(digits)])) == wanted
        assert rounding.round_number(value, digits) in (None, wanted)


@np.errstate(all="ignore")
def test_few_binomial_coefficients():
    rng = np.random.default_rng(1)
    n, k = rng.choice([*range(60), 200, 1000, -3, 2.5, np.nan, np.inf], (2, 1000))
    one_by_one = [combinations.binomial_coefficients(n[i : i + 1], k[i : i + 1]) for i in range(len(n))]
    assert_identical(np.concatenate(one_by_one), combinations.binomial_coefficients(n, k))
    assert_identical(combinations.binomial_coefficients(n[:0], k[:0]), n[:0])


@pytest.mark.parametrize("values", [(), (3,), (2, 3)])
@pytest.mark.parametrize("argument", [(), (1,), (3,), (2, 1)])
def test_patching_broadcasts(values, argument):
    rng, where = np.random.default_rng(1), np.array([True, False, True])
    x, y = rng.random(values), rng.random(argument)
    assert_identical(patched(x, where, np.add, y, 1.0), np.where(where, y + 1, x))


@pytest.mark.parametrize("prob", [[], [0, 0], [1, NA_DOUBLE], [np.nan, 1], [1, np.inf], [2, -1]])
def test_bad_multinomial_weights(prob):
    with pytest.raises(RError, match="'prob' must be finite"):
        rlike.rmultinom(1, 3, Vector(np.array(prob, float)))


@pytest.mark.parametrize("test", ["t.test", "kruskal.test", "bartlett.test", "oneway.test"])
def test_groups_that_do_not_occur(r, test):
    r.same(
        getattr(rlike, test.replace(".", "_"))("weight ~ group", rlike.PlantGrowth[rlike.seq(11, 30), :]),
        f"{test}(weight ~ group, PlantGrowth[11:30, ])",
    )


@pytest.mark.parametrize("ends", [(0, 1), (0, math.inf), (-math.inf, 2), (-math.inf, math.inf)])
@pytest.mark.parametrize(
    "f", [np.sin, lambda x: np.exp(-x * x), lambda x: 1 / abs(x), lambda x: abs(x) ** -1.5]
)
def test_quadpack_alone_is_scipys_quad(f, ends, monkeypatch):
    with np.errstate(all="ignore"):
        found = quadrature.integral(f, *ends, 1e-8, 1e-8, 100)
        monkeypatch.setattr(quadrature, "_quadrature", lambda: quadrature._by_quad)
        np.testing.assert_equal(found, quadrature.integral(f, *ends, 1e-8, 1e-8, 100))


def test_integrate_does_not_import_scipys_package_nor_spoil_it():
    script = """
import math, sys, rlike
found = rlike.integrate(rlike.dnorm, 0, math.inf).value
assert "scipy.integrate" not in sys.modules
from scipy.integrate import quad
assert math.isclose(quad(math.exp, -math.inf, 0)[0], 1) and math.isclose(found, 0.5)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
