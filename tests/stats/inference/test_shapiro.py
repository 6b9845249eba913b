import numpy as np
import pytest

from rlike import NA, Inf, RError, Vector, c, faithful, iris, precip, shapiro_test
from rlike.language.generics import render
from rlike.stats.inference.htest import HypothesisTest


def test_data_sets(r):
    r.agrees(lambda: shapiro_test(precip), "shapiro.test(precip)")
    r.agrees(lambda: shapiro_test(faithful.waiting), "shapiro.test(faithful$waiting)")
    r.agrees(lambda: shapiro_test(iris[:, 2]), "shapiro.test(iris[, 2])")


@pytest.mark.parametrize("n", [3, 4, 5, 6, 11, 12, 5000])
def test_each_range_of_sample_sizes(r, n):
    x = np.append(np.arange(n) ** 1.5, np.nan)
    r.agrees(lambda: shapiro_test(x), "shapiro.test(x)", x=x, rtol=1e-9 if n == 5000 else 1e-10)


@pytest.mark.live
def test_seeded_samples(r):
    for seed in range(100):
        rng = np.random.default_rng(seed)
        x = rng.standard_t(2 + seed % 9, 4 + seed**2 // 20).round(1 + seed % 5)
        r.agrees(lambda x=x: shapiro_test(x), "shapiro.test(x)", x=x)


def test_scale_and_origin_do_not_matter():
    x = precip.to_numpy()
    for moved in (x * 1e-300, x * 1e300, x + 1e4):
        assert shapiro_test(moved).p_value == pytest.approx(shapiro_test(x).p_value, rel=1e-9)


@pytest.mark.parametrize("digits", [3, 7, 10])
@pytest.mark.parametrize("p", [0.0312345678, 1e-20])
def test_printout_with_parameters(r, digits, p):
    test = HypothesisTest(
        {
            "statistic": Vector(np.array([123.456789]), ["a rather long name for the statistic"]),
            "parameter": c(df1=3, df2=17.25),
            "p.value": p,
            "method": "A test whose name " + "goes on and " * 6 + "on",
            "data.name": "x",
        }
    )
    code = f"print(structure(test, class = 'htest'), digits = {digits})"
    assert render(test, digits=digits) == r.output(code, test=test)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        (c(1, 2, NA), "3 to 5000"),
        (range(5001), "3 to 5000"),
        ([2, 2, 2], "same value"),
        (c(1, 2, Inf), "infinite"),
    ],
)
def test_bad_input_names_the_cause(x, message):
    with pytest.raises(RError, match=message):
        shapiro_test(x)
