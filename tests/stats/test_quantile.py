import numpy as np
import pandas as pd
import pytest

from rlike import IQR, NA, Inf, NaN, RError, c, fivenum, mad, median, precip, quantile

SAMPLES = {
    "one": [4.0],
    "even": [8.0, 1, 4, 2],
    "whole": np.array([5, 1, 9]),
    "whole and even": np.arange(10),
    "logical": [True, False, True],
    "named": c(a=1, b=5, c=3, d=9),
    "tied": [2.0, 2, 2, 7, 2, 1],
    "missing": c(1, NA, 3, NaN, 10),
    "all missing": c(NaN, NaN),
    "infinite": c(1, Inf, 3, Inf, -Inf, 4, 5, 6, 7),
    "empty": np.array([]),
    "matrix": np.arange(6.0).reshape(2, 3) ** 2,
    "precip": precip,
}


@pytest.mark.parametrize("x", SAMPLES.values(), ids=SAMPLES)
@pytest.mark.parametrize("na_rm", [False, True])
def test_summaries_of_awkward_samples(r, x, na_rm):
    for function in (quantile, median, mad, IQR, fivenum):
        code = f"{function.__name__}(x, na.rm = remove)"
        r.agrees(lambda function=function: function(x, na_rm=na_rm), code, x=x, remove=na_rm)


@pytest.mark.parametrize("type", range(1, 10))
def test_the_nine_types(r, type):
    p = [0, 0.01, 0.1, 0.29, 1 / 3, 0.5, 0.58, 0.7, 0.99, 1]
    for n in (2, 10, 25, 50):
        x = np.arange(n) ** 1.5
        r.same(
            quantile(x, p, type=type, names=False),
            f"quantile(x, p, type = {type}, names = FALSE)",
            x=x,
            p=p,
            rtol=1e-14,
        )


@pytest.mark.live
@pytest.mark.parametrize("type", range(1, 10))
def test_the_nine_types_on_seeded_samples(r, type):
    rng = np.random.default_rng(type)
    for n in range(1, 101):
        x, p = rng.normal(size=n).round(n % 4), np.append(np.arange(n + 1) / n, np.arange(101) / 100)
        r.same(quantile(x, p, False, False, type), f"quantile(x, p, FALSE, FALSE, {type})", x=x, p=p, rtol=0)


@pytest.mark.parametrize(
    "p",
    [c(1 / 3, NA, 0.001, 1e-7, NaN), 0.5, [], [-1e-15, 1 + 1e-15], 1.01, np.arange(151) / 150, 0.999999999],
)
def test_probabilities_and_their_names(r, p):
    r.agrees(lambda: quantile(range(1, 11), p), "quantile(1:10, p)", p=p)


def test_digits_and_fuzz(r):
    r.agrees(
        lambda: quantile(precip, [1 / 3, 0.056, 1], digits=2),
        "quantile(precip, c(1/3, 0.056, 1), digits = 2)",
    )
    r.agrees(lambda: quantile(range(100), 0.29, type=2, fuzz=0), "quantile(0:99, 0.29, type = 2, fuzz = 0)")
    r.agrees(lambda: quantile(None), "quantile(NULL)")


@pytest.mark.parametrize("ordered", [True, False])
@pytest.mark.parametrize("type", [1, 3, 7])
def test_factors(r, ordered, type):
    x = pd.Categorical(list("abbcd"), ordered=ordered)
    r.agrees(lambda: quantile(x, type=type), f"quantile(x, type = {type})", x=x)


def test_medians_of_text_and_null(r):
    r.agrees(lambda: median(["b", "C", "a"]), "median(c('b', 'C', 'a'))")
    r.agrees(lambda: median(c("b", NA)), "median(c('b', NA))")
    assert median(None) is None


def test_mad_options(r):
    x = [1.0, 2, 3, 5, 7, 8]
    r.agrees(lambda: mad(x, constant=1, low=True), "mad(x, constant = 1, low = TRUE)", x=x)
    r.agrees(lambda: mad(x, 0, high=True), "mad(x, 0, high = TRUE)", x=x)
    r.agrees(lambda: mad(x, [0, 4]), "mad(x, c(0, 4))", x=x)
    r.agrees(lambda: mad(x, NA), "mad(x, NA)", x=x)
    r.agrees(lambda: IQR(x, type=6), "IQR(x, type = 6)", x=x)


def test_huge_values_do_not_overflow_and_input_is_unchanged():
    x = np.array([1.7e308, 1.5e308])
    assert median(x) == 1.6e308
    assert float(quantile(x, 0.5)) == 1.6e308
    assert x.tolist() == [1.7e308, 1.5e308]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: quantile(c(1, NA)), "na_rm"),
        (lambda: quantile([1, 2], 2), "'probs'"),
        (lambda: quantile([1, 2], type=10), "'type'"),
        (lambda: quantile(["a"]), "'x' must hold numbers"),
        (lambda: median(pd.DataFrame({"a": [1]})), "data.frame"),
        (lambda: median(pd.Categorical(["a"])), "factor"),
        (lambda: median(["a", "b"]), "even number"),
        (lambda: mad([1, 2], low=True, high=True), "'low' and 'high'"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
