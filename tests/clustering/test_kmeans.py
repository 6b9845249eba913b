import multiprocessing
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest

import rlike
from rlike import RError, RWarning, c, fitted, kmeans, set_seed
from rlike.language.generics import render
from rlike.numeric.execution import threads

ALGORITHMS = ["Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"]
KINDS = ["continuous", "whole", "one decimal", "duplicated", "far from zero", "one outlier", "tiny"]
pytestmark = pytest.mark.filterwarnings("ignore::rlike.RWarning")


@pytest.fixture(params=["never", "always"])
def either_form(request, monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", request.param)
    return request.param


def awkward_data(rng, n, p, kind):
    x = rng.normal(size=(n, p)) + rng.choice([0, 3]) * rng.normal(size=(4, p))[rng.integers(4, size=n)]
    if kind == "one outlier":
        x[rng.integers(n)] *= 1e6
    changed = {
        "whole": x.round(),
        "one decimal": x.round(1),
        "duplicated": x[rng.integers(n // 2, size=n)],
        "far from zero": x + 1e9,
        "tiny": x * 1e-120,
    }
    return changed.get(kind, x)


def check_random_fit(r, seed, smallest, largest):
    """One fit with drawn data and arguments, which must leave the same labels, counts and stream as R's."""
    rng = np.random.default_rng(seed)
    n = round(smallest * (largest / smallest) ** rng.random())
    x = awkward_data(rng, n, rng.integers(1, 8), KINDS[seed % len(KINDS)])
    k, algorithm = int(rng.integers(1, min(n, 10) + 1)), ALGORITHMS[seed % 6 % 4 * (seed % 6 < 4)]
    iter_max, nstart = int(rng.choice([2, 10, 10, 40])), int(rng.choice([1, 1, 3]))
    call = f"kmeans(x, {k}, {iter_max}, {nstart}, '{algorithm}')"
    set_seed(seed)
    if r.error(f"set.seed({seed}); fit <- {call}", x=x):
        with pytest.raises(RError):
            kmeans(x, k, iter_max, nstart, algorithm)
        return
    fit = kmeans(x, k, iter_max, nstart, algorithm)
    exact = [fit.cluster, fit.iter, fit.ifault, fit.size]
    r.same(rlike.List(exact), "unname(fit[c('cluster', 'iter', 'ifault', 'size')])")
    r.same(fit.withinss, "fit$withinss", rtol=1e-13)
    r.same_stream()


def test_small_random_fits_are_those_of_r(r, either_form):
    for seed in range(42):
        check_random_fit(r, seed, 5, 120)


@pytest.mark.live
@pytest.mark.parametrize("part", range(4))
def test_a_thousand_compiled_fits_are_those_of_r(r, part, monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", "always")
    for seed in range(1000 + part, 2008, 4):
        check_random_fit(r, seed, 5, 20_000)


@pytest.mark.live
@pytest.mark.parametrize(("count", "smallest", "largest"), [(1000, 5, 80), (12, 1000, 1500)])
def test_a_thousand_interpreted_fits_are_those_of_r(r, count, smallest, largest, monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", "never")
    for seed in range(3000, 3000 + count):
        check_random_fit(r, seed, smallest, largest)


@pytest.mark.parametrize("algorithm", ["Hartigan-Wong", "Lloyd", "MacQueen"])
@pytest.mark.parametrize("digits", [1, 9])
def test_a_fit_large_enough_for_guesses_is_that_of_r(r, algorithm, digits, either_form):
    set_seed(3)
    x = rlike.round(rlike.matrix(rlike.rnorm(3300), ncol=3), digits)
    fit = kmeans(x, 4, algorithm=algorithm)
    r.run(
        f"set.seed(3); fit <- kmeans(round(matrix(rnorm(3300), ncol = 3), {digits}), 4, algorithm = '{algorithm}')"
    )
    r.same(fit[2:9], "fit[2:9]")
    r.same(float(np.asarray(fit.cluster) @ np.arange(1, 1101)), "sum(fit$cluster * 1:1100 + 0)", rtol=0)


@pytest.mark.parametrize(
    ("ours", "code"),
    [
        (lambda: kmeans(rlike.iris[:, 1:4], 3), "kmeans(iris[, 1:4], 3)"),
        (lambda: kmeans(rlike.USArrests, 4, nstart=5), "kmeans(USArrests, 4, nstart = 5)"),
        (lambda: kmeans(rlike.faithful, 4, nstart=2).centers, "kmeans(faithful, 4, nstart = 2)$centers"),
        (
            lambda: kmeans(rlike.faithful, rlike.faithful[1:4, :], nstart=9).size,
            "kmeans(faithful, faithful[1:4, ], nstart = 9)$size",
        ),
        (lambda: kmeans(rlike.cars, 5, 1, algorithm="L"), "kmeans(cars, 5, 1, algorithm = 'L')"),
        (lambda: kmeans(rlike.cars, 8, iter=1), "kmeans(cars, 8, iter = 1)"),
        (lambda: kmeans(rlike.cars, 3.9, algorithm="Mac"), "kmeans(cars, 3.9, algorithm = 'Mac')"),
        (lambda: kmeans(c(a=1, b=2, c=4, d=8), 1), "kmeans(c(a = 1, b = 2, c = 4, d = 8), 1)"),
        (lambda: kmeans(c(1, 1, 1), 1), "kmeans(c(1, 1, 1), 1)"),
        (lambda: kmeans(5, 1), "kmeans(5, 1)"),
        (lambda: kmeans(c(True, False, True), 2), "kmeans(c(TRUE, FALSE, TRUE), 2)"),
        (lambda: kmeans(c(1, 2, 4, 8), rlike.matrix(2)), "kmeans(c(1, 2, 4, 8), matrix(2))"),
        (lambda: kmeans([1] * 9 + [2, 5, 11], 3), "kmeans(c(rep(1, 9), 2, 5, 11), 3)"),
        (lambda: kmeans(c(1, 2, 4), 3, algorithm="Lloyd"), "kmeans(c(1, 2, 4), 3, algorithm = 'Lloyd')"),
        (lambda: kmeans(rlike.dist(c(1, 2, 4, 8)), 2), "kmeans(dist(c(1, 2, 4, 8)), 2)"),
        (lambda: fitted(kmeans(rlike.mtcars[1:6, 1:2], 2)), "fitted(kmeans(mtcars[1:6, 1:2], 2))"),
        (
            lambda: fitted(kmeans(rlike.mtcars[1:6, 1:2], 2), "cl"),
            "fitted(kmeans(mtcars[1:6, 1:2], 2), 'cl')",
        ),
    ],
    ids=lambda code: code if isinstance(code, str) else "",
)
def test_value_printout_warning_and_stream(r, ours, code):
    set_seed(12)
    r.agrees(ours, f"set.seed(12); {code}")
    r.same_stream()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("centers", [(2, 7), (1, 5, 100), (1e60, 0, 5)])
def test_each_algorithm_treats_a_near_miss_and_an_empty_cluster_as_r_does(r, algorithm, centers):
    x = c(0, 4, 7, 7.5)
    r.agrees(
        lambda: kmeans(x, centers, algorithm=algorithm),
        f"kmeans(x, c{centers}, algorithm = '{algorithm}')",
        x=x,
    )


def test_the_quick_transfer_stage_gives_up_where_r_does(r, monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", "always")
    set_seed(1)
    x = rlike.matrix(rlike.rnorm(20_000), ncol=2)
    with pytest.warns(RWarning, match="gave up after 500000 steps"):
        fit = kmeans(x, 3)
    assert fit.ifault == 4
    r.same(fit[2:9], "set.seed(1); kmeans(matrix(rnorm(20000), ncol = 2), 3)[2:9]")


@pytest.mark.parametrize("trace", [1, 2])
def test_trace_prints_what_r_prints(r, trace, capsys):
    set_seed(1)
    kmeans(rlike.matrix(rlike.rnorm(400), 200), 4, trace=trace)
    expected = r.output(f"set.seed(1); fit <- kmeans(matrix(rnorm(400), 200), 4, trace = {trace})")
    assert capsys.readouterr().out == expected


def test_print_passes_its_options_on(r):
    fit = kmeans(rlike.trees, rlike.trees[1:2, :])
    assert render(fit, digits=3) == r.output("print(kmeans(trees, trees[1:2, ]), digits = 3)")


@pytest.mark.parametrize(
    ("x", "arguments", "message"),
    [
        ([1, 2, np.nan, 8], {}, "'x' has a missing value in row 3"),
        ([[1, 2], [3, -np.inf], [0, 0]], {}, "'x' has an infinite value in row 2, column 2"),
        (
            pd.DataFrame({"a": pd.array([1, None, 3], dtype="Int64")}),
            {},
            "missing value in row 2, column 'a'",
        ),
        (pd.DataFrame({"a": [1, 2, 3], "b": list("xyz")}), {}, "column 'b' of 'x' must hold numbers"),
        (np.empty((0, 2)), {}, "'x' is empty: it has no rows"),
        (np.empty((4, 0)), {}, "'x' is empty: it has no columns"),
        ([1e200, 2e200, 9e200], {}, "overflows"),
        ([1, 1, 1, 2], {"centers": 3}, "only 2 distinct rows"),
        ([0.0, -0.0, 1], {"centers": 3, "nstart": 2}, "only 2 distinct rows"),
        ([1, 2, 4], {"centers": 4}, "only 3 rows"),
        ([1, 2, 4], {"centers": 3}, "fewer centers than the 3 rows"),
        ([1, 2, 4], {"centers": 0}, "'centers' must be"),
        ([1, 2, 4], {"centers": [1, 1]}, "'centers' has two equal rows"),
        ([1, 2, 4], {"centers": [1, np.nan]}, "'centers' has a missing value"),
        ([1, 2, 4], {"centers": [[1, 2], [3, 4]]}, "'centers' must have the 1 column"),
        ([1, 2, 4], {"centers": [1, 2, 3, 4]}, "'centers' must have from 1 to 3 rows"),
        ([1, 2, 4], {"iter_max": 0}, "'iter_max' must be"),
        ([1, 2, 4], {"nstart": 0}, "'nstart' must be"),
        ([1, 2, 4], {"algorithm": "Elkan"}, "'algorithm' must be one of"),
    ],
)
def test_bad_input_is_named(x, arguments, message):
    with pytest.raises(RError, match=message):
        kmeans(x, **{"centers": 2} | arguments)


def test_starts_that_cannot_fit_in_memory_are_refused():
    with pytest.raises(MemoryError, match="starts would take"):
        kmeans([1, 2, 4], 2, nstart=1e15)


def test_every_kind_of_input_gives_the_same_fit_and_is_left_alone(either_form):
    x = np.random.default_rng(0).integers(50, size=(60, 3)).astype(float)
    frozen, start = x.copy(), x[:3].copy()
    frozen.flags.writeable = False
    expected = kmeans(x, start)
    forms = [
        np.asfortranarray(x),
        np.repeat(x, 2, axis=1)[:, ::2],
        frozen,
        x.astype(np.float32),
        x.astype(int),
    ]
    for form in [*forms, x.astype(">f8"), x.tolist(), pd.DataFrame(x), pd.DataFrame(x).astype("Float64")]:
        assert np.array_equal(kmeans(form, np.asfortranarray(start)).centers, expected.centers)
    assert np.array_equal(x, frozen)
    assert np.array_equal(start, frozen[:3])
    assert repr(pickle.loads(pickle.dumps(expected))) == repr(expected)


@pytest.mark.parametrize("algorithm", ["Hartigan-Wong", "Lloyd", "MacQueen"])
@pytest.mark.parametrize("nstart", [1, 5])
def test_the_number_of_threads_changes_nothing(algorithm, nstart, monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", "always")
    x, fits = awkward_data(np.random.default_rng(1), 30_000, 10, "one decimal"), []
    for count in (1, 3):
        monkeypatch.setattr(threads, "_cores", lambda count=count: count)
        set_seed(1)
        fit = kmeans(np.asfortranarray(x), 9, 3, nstart, algorithm)
        fits.append([np.asarray(field).tolist() for field in fit])
    assert fits[0] == fits[1]


def _sizes(seed):
    set_seed(seed)
    return list(kmeans(np.random.default_rng(0).normal(size=(5000, 4)), 6, nstart=4).size)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_worker_gets_the_same_fit(monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", "always")
    monkeypatch.setattr(threads, "_cores", lambda: 2)
    expected, context = _sizes(1), multiprocessing.get_context("fork")
    answers = context.Queue()
    worker = context.Process(target=lambda: answers.put([int(size) for size in _sizes(1)]))
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # BLAS may have threads
        worker.start()
    assert answers.get(timeout=60) == expected
    worker.join()
