import inspect
import itertools

import numpy as np
import pandas as pd
import pytest

import rlike
from rlike import Array, RError, RWarning, Vector, dbinom, dnorm, dpois, pbinom, pgamma, pnorm, ppois, qchisq
from tests.spelling import evaluate

PARAMETERS = {
    "norm": [(0, 1), (3, 0.01)],
    "unif": [(0, 1), (-2, 7.5)],
    "exp": [(1,), (0.01,)],
    "gamma": [(0.3, 2), (1, 1), (300, 10)],
    "chisq": [(1,), (2,), (7.5,), (500,)],
    "t": [(1,), (4.5,), (1e4,), (np.inf,)],
    "f": [(1, 1), (2, 5), (30, 200), (np.inf, 5), (3, np.inf)],
    "beta": [(0.5, 0.5), (1, 1), (2, 5), (300, 40)],
    "binom": [(1, 0.5), (10, 0.3), (2000, 0.01)],
    "pois": [(0.01,), (4,), (700,)],
}
NONCENTRAL = {
    "chisq": [(3, 2), (0, 5), (10, 70), (2, 0)],
    "t": [(3, 1), (20, -2.5), (np.inf, 1)],
    "f": [(3, 8, 2), (1, 40, 15)],
    "beta": [(2, 3, 4), (0.5, 8, 20)],
}
POINTS = [-np.inf, -30, -1, 0, 0.2, 0.9, 1, 3, 31, 900, np.inf]
PROBABILITIES = [0, 1e-4, 0.3, 0.5, 0.975, 1]
FLAGS = list(itertools.product([True, False], repeat=2))


def columns(first, settings):
    return np.array([(x, *each) for x in first for each in settings], dtype=float).T


def compare(r, name, arguments, rtol, atol=1e-300, **flags):
    inputs = dict(zip("abcd", arguments))
    options = [f"{flag.replace('_', '.')} = {str(value).upper()}" for flag, value in flags.items()]
    code = f"{name}({', '.join([*inputs, *options])})"
    r.same(getattr(rlike, name)(*arguments, **flags), code, rtol=rtol, atol=atol, **inputs)


@pytest.mark.filterwarnings("ignore:'x' holds a number that is not whole")
@pytest.mark.parametrize("family", PARAMETERS)
def test_densities_tails_and_quantiles(r, family):
    at, p = columns(POINTS, PARAMETERS[family]), columns(PROBABILITIES, PARAMETERS[family])
    for log in (False, True):
        compare(r, f"d{family}", at[:, at[0] < np.inf], 1e-11, log=log)
    for lower, log in FLAGS:
        compare(r, f"p{family}", at, 1e-11, lower_tail=lower, log_p=log)
        with np.errstate(divide="ignore"):
            asked = [np.log(p[0]) if log else p[0], *p[1:]]
        # R finds a small F quantile by a subtraction that loses digits.
        compare(r, f"q{family}", asked, 1e-10, 1e-15, lower_tail=lower, log_p=log)


@pytest.mark.parametrize("family", NONCENTRAL)
def test_noncentral_forms(r, family):
    # R sums these series to an absolute error of 1e-9, and takes a difference of two for the t density.
    at, p = columns(POINTS[2:-2], NONCENTRAL[family]), columns([0.3, 0.5, 0.975], NONCENTRAL[family])
    compare(r, f"d{family}", at, 1e-8, 1e-10 if family == "t" else 1e-12)
    for lower in (True, False):
        compare(r, f"p{family}", at, 1e-8, 2e-9, lower_tail=lower)
    compare(r, f"q{family}", p, 1e-7)


@pytest.mark.live
@pytest.mark.parametrize("family", PARAMETERS)
def test_random_parameters_and_probabilities(r, family):
    rng = np.random.default_rng(1)
    a, b = np.exp(rng.uniform(0, 7, (2, 1000)))
    settings = {"unif": [-a, b], "binom": [np.ceil(a), b / 1100]}.get(
        family, [a, b][: len(PARAMETERS[family][0])]
    )
    p = 10 ** -rng.uniform(0, 5, 1000)
    for lower in (True, False):
        # R's F quantile has an absolute error of df2 / df1 rounding errors.
        compare(r, f"q{family}", [p, *settings], 1e-10, 3e-13 if family == "f" else 1e-15, lower_tail=lower)
        x = getattr(rlike, f"q{family}")(p, *settings, lower_tail=lower).to_numpy()
        compare(r, f"d{family}", [x, *settings], 1e-10)
        compare(r, f"p{family}", [x, *settings], 1e-10, lower_tail=lower)


@pytest.mark.parametrize(
    "call",
    [
        "pnorm(-1e4, log.p=TRUE)", "qnorm(-1e5, log.p=TRUE)", "qnorm(1e-300)", "pnorm(10, log.p=TRUE)",
        "pchisq(1e5, 3, lower.tail=FALSE, log.p=TRUE)", "pgamma(1, 500, log.p=TRUE)",
        "qgamma(-2000, 500, log.p=TRUE)", "pgamma(9.98e6, 1e7)", "pgamma(9.98e6, 1e7, lower.tail=FALSE)",
        "dgamma(1.0001e9, 1e9)", "pt(-1e200, 3, log.p=TRUE)", "pt(-1e120, 1)", "dt(1e200, 2, log=TRUE)",
        "pt(-60, 5000, log.p=TRUE)", "qt(1e-300, 0.1)", "qt(1e-100, 4)", "pbeta(1e-5, 300, 20, log.p=TRUE)",
        "pf(1e9, 3, 4, lower.tail=FALSE)", "ppois(2, 5000, log.p=TRUE)", "qpois(-3000, 5000, log.p=TRUE)",
        "qpois(1e-200, 3, lower.tail=FALSE)", "dbinom(5e8, 1e9, 0.5)", "dbinom(0, 1e9, 1e-12, log=TRUE)",
        "qbinom(0.5, 5, 0.5)", "qbinom(0.25, 2, 0.5)", "pbinom(2.9999999999, 5, 0.5)",
        "dpois(3, 1e-320, log=TRUE)",
    ],
)  # fmt: skip
def test_far_tails_and_large_parameters(r, call):
    r.same(evaluate(call), call, rtol=1e-10)


@pytest.mark.parametrize(
    "call",
    [
        "dnorm(c(0, 1), 1, 0)", "pnorm(c(0, 1), 1, 0)", "qnorm(c(0, 0.5, 1), 1, 0)", "dnorm(1, 0, -1)",
        "qnorm(c(-1, 0.5, 2))", "qnorm(1, log.p=TRUE)", "pnorm(c(NA, NaN, 1))", "dnorm(NaN, NA)", "dnorm(NA)",
        "dnorm(c(Inf, -Inf), 0, Inf)", "dnorm(Inf, Inf, c(0, 1, Inf))", "dcauchy(Inf, Inf)", "dlogis(Inf, 0, Inf)",
        "pnorm(1, Inf)", "dnorm(1, 0, Inf)", "dnorm('a')", "dnorm(c())", "dnorm(TRUE)", "punif(1, 1, 1)",
        "punif(1, 2, 1)", "dexp(1, -1)", "pexp(1, 0)", "dgamma(c(0, 1), 0)", "pgamma(1, 1, scale=0)",
        "dgamma(1, 2, scale=3)", "dchisq(1, -1)", "qchisq(0.5, 0)", "pbeta(c(0.4, 0.6), Inf, Inf)",
        "pt(1, 0)", "qf(0.3, Inf, Inf)", "dbinom(c(0, 5), 5, 1)", "dbinom(1.5, 5, 0.5)",
        "dbinom(1, 2.5, 0.5)", "qbinom(c(0, 0.5, 1), 5, 0)", "dpois(c(0, 1), 0)", "qpois(c(0, 0.5, 1), 0)",
        "pchisq(1, 2, -1)", "dnorm(c(a=1, b=2, c=3), c(0, 1))", "dnorm(1, c(a=1, b=2))",
        "pnorm(2, lower=FALSE, log=TRUE)",
    ],
)  # fmt: skip
def test_edges_missing_values_and_recycling(r, call):
    r.agrees(lambda: evaluate(call), call)


def test_dimensions_and_labels_are_kept(r):
    m = Array(np.arange(6.0).reshape(2, 3), (["a", "b"], None))
    r.agrees(lambda: pnorm(m, [0, 1]), "pnorm(m, 0:1)", m=m)
    r.agrees(lambda: dnorm(np.array([]), 1), "dnorm(numeric(), 1)")


def test_scalars_give_scalars_and_vectors_vectors():
    assert isinstance(qchisq(0.5, 2), float)
    assert isinstance(qchisq(np.float32(0.5), np.int64(2)), float)
    assert isinstance(qchisq([0.5], 2), Vector)
    assert type(dnorm(rlike.sample(3))) is Vector


def test_foreign_arrays_are_read_and_never_changed():
    x = np.linspace(0.1, 0.9, 10)
    x.flags.writeable = False
    expected = [rlike.qnorm(each) for each in x[::-2]]
    assert list(rlike.qnorm(x[::-2])) == expected
    assert list(rlike.qnorm(pd.Series(x[::-2], dtype="Float64"))) == expected


def test_long_input_matches_its_parts():
    x, shape = np.linspace(0, 9, 50_001), np.array([0.5, 2, 0])
    picked = [0, 16383, 16384, 40000, 50000]
    assert pgamma(x, shape).to_numpy()[picked].tolist() == [pgamma(x[i], shape[i % 3]) for i in picked]


def test_log_tails_equal_the_sum_of_their_terms_where_r_underflows():
    k = np.arange(32)
    assert pbinom(31, 1e7, 0.3, log_p=True) == pytest.approx(
        np.logaddexp.reduce(dbinom(k, 1e7, 0.3, True).to_numpy()), rel=1e-13
    )
    assert ppois(31, 1e7, log_p=True) == pytest.approx(
        np.logaddexp.reduce(dpois(k, 1e7, True).to_numpy()), rel=1e-13
    )


@pytest.mark.parametrize(
    ("family", "parameters"),
    [
        ("f", (1, 1)),
        ("f", (3, 1e7)),
        ("beta", (7.5, 1e7)),
        ("t", (0.5,)),
        ("chisq", (3, 200)),
        ("t", (5, 3)),
        ("f", (3, 9, 4)),
    ],
)
@pytest.mark.parametrize("lower", [True, False])
def test_quantiles_invert_the_tails_far_out(family, parameters, lower):
    log_p = np.array([-150, -30, -1, -1e-9])
    x = getattr(rlike, f"q{family}")(log_p, *parameters, lower_tail=lower, log_p=True)
    back = getattr(rlike, f"p{family}")(x, *parameters, lower_tail=lower, log_p=True)
    np.testing.assert_allclose(back, log_p, rtol=1e-10)


@pytest.mark.parametrize("family", ["binom", "pois"])
def test_count_quantiles_undo_the_distribution_function(family):
    parameters, k = PARAMETERS[family][1], np.arange(10.0)
    for lower, log in FLAGS:
        p = getattr(rlike, f"p{family}")(k, *parameters, lower, log)
        assert list(getattr(rlike, f"q{family}")(p, *parameters, lower, log)) == k.tolist()


@pytest.mark.parametrize(
    ("family", "parameters"), [("t", (2, 6)), ("t", (0.7, -1)), ("chisq", (4, 3000)), ("f", (4, 6, 9))]
)
def test_a_noncentral_density_integrates_to_its_tails(family, parameters):
    low, high = getattr(rlike, f"q{family}")([0.2, 0.7], *parameters)
    nodes, weights = np.polynomial.legendre.leggauss(60)
    heights = getattr(rlike, f"d{family}")(low + (high - low) * (nodes + 1) / 2, *parameters).to_numpy()
    assert heights @ weights * (high - low) / 2 == pytest.approx(0.5, rel=1e-10)


def test_messages_name_the_argument():
    with pytest.warns(RWarning, match="sd must not be negative"):
        dnorm(0, sd=-1)
    with pytest.raises(RError, match="'mean' must hold numbers"):
        dnorm(0, "a")
    with pytest.raises(RError, match="'lower_tail'"):
        pnorm(0, lower_tail="maybe")


@pytest.mark.parametrize("family", PARAMETERS)
def test_signatures_are_rs(r, family):
    for name in (prefix + family for prefix in "dpqr"):
        ours = [
            each.rstrip("_").replace("_", ".") for each in inspect.signature(getattr(rlike, name)).parameters
        ]
        r.same(ours, f"names(formals({name}))")
