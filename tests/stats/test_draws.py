import numpy as np
import pytest

import rlike
from rlike import NA, Inf, RError, c, rbinom, rgamma, rnorm, rpois, runif, set_seed
from tests.spelling import evaluate

# One call for each branch of each algorithm. The text is both R and Python.
CALLS = [
    "rnorm(n, 3, 2)", "runif(n, -1, 4)", "rexp(n, 0.3)", "rgamma(n, 0.3)", "rgamma(n, 1, 3)",
    "rgamma(n, 5, scale=0.3)", "rgamma(n, 40)", "rchisq(n, 3)", "rchisq(n, 3, 2)", "rchisq(n, 0, 50)",
    "rt(n, 3)", "rt(n, Inf)", "rt(n, 3, 1.5)", "rf(n, 3, 7)", "rf(n, Inf, 7)", "rf(n, 3, 7, 2)",
    "rbeta(n, 0.5, 0.5)", "rbeta(n, 3, 0.2)", "rbeta(n, 1, 1)", "rbeta(n, 2, 5)", "rbeta(n, 50, 3)",
    "rbeta(n, 0.001, 0.002)", "rbeta(n, 0, 0)", "rbeta(n, 2, 3, 4)", "rpois(n, 0.3)", "rpois(n, 9.9)",
    "rpois(n, 10)", "rpois(n, 33.3)", "rpois(n, 1e12)", "rbinom(n, 10, 0.25)", "rbinom(n, 10, 0.75)",
    "rbinom(n, 59, 0.5)", "rbinom(n, 60, 0.5)", "rbinom(n, 1000, 0.8)", "rbinom(n, 1e6, 0.4)",
    "rbinom(n, 2e9, 1e-9)", "rbinom(n, c(5, 1000), c(0.5, 0.25, 0, 1, 0.9))",
    "rgamma(n, c(0.5, 0, 7), c(1, 2))", "rpois(n, c(3, 0, 40))", "rnorm(n, c(0, 10), c(1, 0, 2))",
    "runif(n, c(0, 1), 1)", "rbeta(n, c(2, 0, Inf), 3)",
]  # fmt: skip


def assert_follows_r(r, call, n):
    set_seed(7)
    r.same(evaluate(call, {"n": n})[n - 4 : n], f"set.seed(7); n <- {n}; tail({call}, 5)", rtol=1e-14)
    r.same_stream()


@pytest.mark.parametrize("call", CALLS)
def test_interpreted_draws_follow_rs_stream(r, monkeypatch, call):
    monkeypatch.setenv("RLIKE_COMPILE", "never")
    assert_follows_r(r, call, 3000)


@pytest.mark.parametrize("call", CALLS)
def test_compiled_draws_follow_rs_stream(r, monkeypatch, call):
    monkeypatch.setenv("RLIKE_COMPILE", "always")
    assert_follows_r(r, call, 100_000)


@pytest.mark.live
@pytest.mark.parametrize("seed", range(5))
def test_draws_with_random_parameters_are_rs_to_the_bit(r, seed):
    a, b = np.exp(np.random.default_rng(seed).normal(1, 2, (2, 1000)))
    set_seed(seed)
    inputs = {"a": a, "b": b, "k": np.ceil(10 * a), "p": a / (a + b)}
    r.run(f"set.seed({seed})", **inputs)
    for call in (
        "rnorm(1000, a, b)", "runif(1000, 0, b)", "rexp(1000, a)", "rgamma(1000, a, b)", "rchisq(1000, a, b)",
        "rt(1000, a)", "rf(1000, a, b)", "rbeta(1000, a, b)", "rpois(1000, k)", "rbinom(1000, k, p)",
    ):  # fmt: skip
        r.same(evaluate(call, inputs), call, rtol=0)
    r.same_stream()


@pytest.mark.parametrize(
    "call",
    [
        "rnorm(2, 5, 0)", "rnorm(2, Inf)", "rnorm(2, 0, Inf)", "rnorm(3, 0, c(1, -1))", "rnorm(2, NA)",
        "rnorm(0)", "rnorm(2.7)", "rnorm(c(5, 5, 5))", "rnorm(-1)", "rnorm(NA)", "rnorm(2, 'a')",
        "rnorm(2, c())", "runif(2, 1, 1)", "runif(2, 1, 0)", "runif(1, 0, Inf)", "rexp(2, 0)", "rexp(2, Inf)",
        "rgamma(2, 0)", "rgamma(1, Inf)", "rgamma(1, 1, 0)", "rgamma(1, 1, Inf)", "rgamma(2, 1, 2, 0.5)",
        "rgamma(2, 1, 2, 3)", "rchisq(2, 0)", "rchisq(1, Inf)", "rchisq(1, 0, 0)", "rchisq(1, 1, -1)",
        "rt(1, 0)", "rf(2, Inf, Inf)", "rbeta(1, Inf, Inf)", "rbeta(1, -1, 1)", "rbinom(2, 0, 0.5)",
        "rbinom(2, 4, 1)", "rbinom(2, 2.5, 0.5)", "rbinom(2, 3e9, 0.5)", "rbinom(2, 5, 2)", "rpois(2, 0)",
        "rpois(2, c(NA, 2))", "rpois(1, Inf)", "rpois(2, 3e9)",
    ],
)  # fmt: skip
def test_degenerate_and_invalid_parameters(r, call):
    set_seed(1)
    r.agrees(lambda: evaluate(call), f"set.seed(1); {call}")
    r.same_stream()


def test_an_empty_parameter_gives_na(r):
    r.agrees(lambda: rnorm(2, np.array([])), "rnorm(2, numeric())")


def test_single_draws_in_a_loop_follow_the_stream(r):
    set_seed(1)
    ours = [[float(rgamma(1, 2)), float(rpois(1, 20)), float(rnorm(1))] for _ in range(500)]
    r.same(
        ours[-1], "set.seed(1); replicate(500, c(rgamma(1, 2), rpois(1, 20), rnorm(1)))[, 500]", rtol=1e-14
    )
    r.same_stream()


@pytest.mark.parametrize(
    "call",
    [
        "rpois(n, 0.01)",
        "rpois(n, 9.99)",
        "rbinom(n, 2, 0.5)",
        "rbinom(n, 59, 0.5)",
        "rbinom(n, 1e6, 0.99998)",
    ],
)
def test_counts_from_a_table_follow_the_stream(r, call):
    set_seed(1)
    ours = [rlike.sum(evaluate(call.replace("(n", "(1500"))) for _ in range(40)]
    ours += [rlike.sum(evaluate(call.replace("(n", f"({n}"))) for n in (30, 50_000)]
    r.same(c(*ours), f"set.seed(1); sapply(c(rep(1500, 40), 30, 50000), function(n) sum({call}))")
    r.same_stream()


def test_a_wide_binomial_has_the_right_variance():
    # R's is 16% too large here.
    set_seed(1)
    assert rbinom(20000, 2e9, 0.5).to_numpy().var() == pytest.approx(2e9 / 4, rel=0.04)


@pytest.mark.filterwarnings("ignore:NAs produced")
@pytest.mark.parametrize("name", ["rgamma", "rbeta", "rf", "rchisq", "rt", "rbinom", "rpois", "rexp"])
def test_extreme_parameters_end_and_agree_in_both_forms(monkeypatch, name):
    extremes = [5e-324, 1e-300, 1e-5, 1, 1 + 1e-15, 1e17, 1e300, 1.7e308, Inf, NA]
    parameters = np.array(np.meshgrid(c(extremes).to_numpy(), c(extremes).to_numpy())).reshape(2, -1)
    results = []
    for form in ("never", "always"):
        monkeypatch.setenv("RLIKE_COMPILE", form)
        set_seed(1)
        draws = getattr(rlike, name)(300, *parameters[: 1 if name in ("rpois", "rexp", "rt") else 2])
        results.append([*draws.to_numpy(), float(runif(1))])
    np.testing.assert_allclose(*results, rtol=1e-14)


def test_n_must_be_given():
    with pytest.raises(RError, match="'n'"):
        rnorm(None)
