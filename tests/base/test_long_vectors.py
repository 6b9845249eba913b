"""Input long enough to be summed in blocks, or summarised a whole matrix at a time."""

import functools
import warnings

import numpy as np
import pandas as pd
import pytest

import rlike
from rlike.crosscheck import session
from rlike.crosscheck.convert import from_r, to_r
from rlike.values import Array, Vector
from rlike.values.types import storage
from tests.oracle import assert_same
from tests.spelling import calls, cases, check, evaluate

LENGTH = 140_000


@functools.cache
def long_inputs():
    rng = np.random.default_rng(8)
    x, k = rng.normal(size=LENGTH), rng.integers(-3, 20, LENGTH)
    odd = np.round(4 * x, 1)
    specials = [storage.NA_DOUBLE, np.nan, np.inf, -np.inf, -0.0]
    odd[rng.integers(LENGTH, size=500)] = rng.choice(specials, 500)
    late = x.copy()
    late[-9], late[-5] = np.nan, storage.NA_DOUBLE
    return {
        "x": Vector(x),
        "odd": Vector(odd),
        "late": Vector(late),
        "k": Vector(k),
        "gaps": Vector(storage.with_na(k.copy(), rng.random(LENGTH) < 0.01)),
        "big": Vector(rng.integers(-(2**31) + 1, 2**31, LENGTH)),
        "i": Vector(rng.integers(1, LENGTH, LENGTH)),
        "by_row": Array(x.reshape(-1, 20)),
        "by_column": Array(np.asfortranarray(np.round(x, 1).reshape(-1, 20))),
    }


LONG_CALLS = calls("""
x + odd; odd / k; odd^2; odd^k; x^odd; gaps * x; gaps + big; big * gaps; big - big; big % gaps
odd < x; gaps == 3; (odd > 0) & (gaps > 3); (odd > 0) | (gaps > 3); -gaps; abs(gaps); x + c(1, 2)
by_row + by_column; by_row * x[seq(1, 7000)]; by_column > x[seq(1, 7000)]; t(by_row) - seq(1, 20)
sqrt(odd); exp(late); log(gaps); floor(odd); sign(odd); atan2(odd, x); as.integer(odd * 1e9); as.logical(gaps)
round(odd); round(x, 2); round(odd / 2, 1); round(big, -3); round(x, k); signif(x, 3); signif(by_row, seq(1, 5))
choose(k * 3, k); choose(i, 3); choose(x, 2); pmax(odd, x); pmin(gaps, 3L); pmin(odd, late, 0, na.rm = TRUE)
sum(x); sum(odd); sum(late); mean(x + 1e9); mean(k); mean(gaps); prod(exp(x / 99)); prod(x); min(big); max(gaps)
cumsum(x); cumsum(late); cumsum(k); cumsum(gaps); cumsum(big); cumprod(exp(x / 99)); cumprod(x)[seq(1, 900)]
cummax(late); cummin(x); cummin(big); cummax(gaps); diff(odd); diff(by_row, 2, 2); diff(gaps); rev(odd)
colSums(by_row); rowSums(by_row); colMeans(by_column + 1); rowMeans(by_column + 1); rowSums(by_row > 0)
colMeans(matrix(odd, 4), na.rm = TRUE); colSums(matrix(gaps, 2)); rowsum(by_row, k[seq(1, 7000)]); rowsum(late, k)
sort(odd); sort(gaps, TRUE); order(odd); order(k); order(big); order(gaps, decreasing = TRUE); order(k * 99L, odd)
rank(odd); rank(k, ties.method = "last"); rank(odd, ties.method = "min"); rank(k, ties.method = "random")
which.max(late); which.min(gaps); unique(odd); unique(big); unique(i, fromLast = TRUE); duplicated(gaps)
unique(round(by_column / 3)); match(odd, rev(odd)); match(i, k); match(k, odd); setdiff(i, rev(i)[seq(1, 999)])
factor(gaps); factor(odd); factor(i); tabulate(gaps); tabulate(i, 50); split(x, gaps); lengths(split(x, i))
cut(odd, seq(-9, 9)); findInterval(odd, seq(-99, 99)); findInterval(odd, c(0, 0, 1), left.open = TRUE)
x[i]; x[gaps > 3]; x[-i]; rep(k, 2); cbind(x, k, deparse.level = 0); rbind(by_row, by_column); chull(x, rev(x))
norm(by_row, "O"); norm(by_column, "I"); norm(by_row, "F"); cor(x, rev(x)); cov(x, gaps, use = "complete")
""")
SUMMARIES = ["sum", "mean", "prod", "min", "max", "range", "sd", "var", "median", "which.min", "which.max"]


@pytest.fixture(scope="module")
def inputs_in_r():
    place = session.new_environment()
    for name, value in long_inputs().items():
        place[name] = to_r(value)
    return place


@pytest.mark.live
@pytest.mark.parametrize("call", LONG_CALLS)
def test_long_input_gets_the_answer_and_the_warning_of_r(call, inputs_in_r, monkeypatch):
    theirs = session.run(f"set.seed(1); {call.replace('%', '%%')}", inputs_in_r)
    assert theirs.error is None
    for form in ("never", "always"):
        monkeypatch.setenv("RLIKE_COMPILE", form)
        rlike.set_seed(1)
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            ours = evaluate(call, long_inputs())
        assert_same(ours, from_r(theirs.value), atol=1e-15)
        assert bool(warned) == bool(theirs.warnings)


@pytest.mark.parametrize("name", [*SUMMARIES, "any", "all"])
@pytest.mark.parametrize("kind", [float, np.int32, bool])
@pytest.mark.parametrize(
    ("shape", "margin"), [((60, 4), 1), ((5, 60), 2), ((8, 3, 9), [3, 1]), ((2, 2, 60), 3)]
)
@pytest.mark.filterwarnings("ignore")
def test_apply_gives_for_all_slices_at_once_what_it_gives_for_each(name, kind, shape, margin):
    function = getattr(rlike, name.replace(".", "_"))
    data = np.random.default_rng(1).normal(1, 3, shape).clip(0).astype(kind)
    labelled = Array(data, [[f"{axis}:{i}" for i in range(extent)] for axis, extent in enumerate(shape)])
    for x in (Array(data), labelled):
        together = rlike.apply(x, rlike.c(margin), function)
        one_by_one = rlike.apply(x, rlike.c(margin), lambda part: function(part))
        assert type(together) is type(one_by_one)
        assert_same(together, one_by_one, rtol=1e-14)


def test_apply_still_sees_missing_values_and_refuses_unknown_arguments():
    x = rlike.matrix(rlike.c(rlike.NA, rlike.seq(2.5, 120.5)), 60)
    assert rlike.is_na(rlike.apply(x, 1, rlike.sum)[1])
    assert rlike.apply(x, 1, rlike.sum, na_rm=True)[1] == x[1, 2]
    with pytest.raises(rlike.RError, match="na_rm"):
        rlike.apply(x[-1, :], 1, rlike.which_max, na_rm=True)


@pytest.mark.parametrize("form", ["never", "always"])
@cases("""
cumprod(c(1e300, 1e300, 1e-300, 1e-300, 1e-300, 1e-300, 1e300, -2))
cumprod(c(1e-200, 1e-200, 1e250, 0, Inf, NA))
cumprod(c(rep(1e-300, 20), rep(1e300, 20)))
cumsum(c(2147483647L, 1L, -5L))
cumsum(c(1, Inf, 2, -Inf, NA))
cummax(c(1, NaN, NA, 3))
cummin(c(3L, 1L, NA, 0L))
Im(c(NA, NaN, 1))
choose(c(50, 56, 60, -7, -7, 2000000, 4, Inf), c(25, 28, 59, 3, 4, 2, 5, 2))
choose(c(13335214, 1e7, 1e6, 1e6, 1000, 5000, 123456.5, -1e6), c(25, 25, 30, 999970, 500, 2500, 22, 21))
round(c(1.2345678e-303, 1e-310), c(400, Inf))
round(data.frame(a = c(1.26, 2.26, 3.26), b = 4.26), c(0, 1))
apply(matrix(c(1e308, -1e308, 1e308), 3, 50), 2, sum)
pmax(c(NA, NaN, 1), c(NaN, NA, NA), na.rm = TRUE)
factor(c(0.3, 0.1 + 0.2, NaN, NA, 1))
rowsum(c(1e16, 1, -1e16, NA, Inf), c(1, 1, 1, 2, 3))
""")
def test_edges_of_the_running_and_counting_functions(r, case, form, monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", form)
    check(r, case)


@pytest.mark.parametrize("name", SUMMARIES)
@pytest.mark.parametrize("kind", [float, np.int32])
def test_many_groups_get_what_each_would_get_alone(name, kind):
    function, rng = getattr(rlike, name.replace(".", "_")), np.random.default_rng(2)
    x, groups = rlike.c(rng.normal(3, 3, 300).astype(kind)), rng.integers(80, size=300)
    x[7] = rlike.NA

    def alone(part):
        return function(part)

    assert_same(rlike.tapply(x, groups, function), rlike.tapply(x, groups, alone), rtol=1e-14)
    x[7] = x[8]
    by = rlike.list(g=groups)
    assert_same(rlike.aggregate(x, by, function), rlike.aggregate(x, by, alone), rtol=1e-14)


def test_a_pandas_frame_counts_as_a_matrix_where_r_takes_no_data_frame():
    frame = pd.DataFrame([[1.0, np.nan], [np.nan, 4.0]], index=["a", "b"], columns=["a", "b"])
    assert rlike.isSymmetric(frame)
    assert rlike.isSymmetric(pd.DataFrame(np.eye(2)))
    assert not rlike.isSymmetric(frame.rename(columns=str.upper))
    assert rlike.identical(rlike.aperm(frame), rlike.t(frame))
    assert not storage.is_true_na(frame.to_numpy()).any()


def test_results_do_not_change_with_the_callers_arrays():
    frame, labels = pd.DataFrame({"a": [4.0, 1], "b": [1.0, 3]}), np.array(["u", "v"], dtype=object)
    joined, grouping = rlike.union(frame, None), rlike.Factor(np.array([1, 2]), labels)
    frame.iloc[0, 0], labels[0] = 99, "z"
    assert list(joined[[1]]) == [4, 1]
    assert list(grouping) == ["u", "v"]


def test_rounding_tiny_numbers_to_the_last_bit(r):
    x, places = "1.73645254897554 / 2^(60 + 0:30 * 29)", "23 + round(0:30 * 8.73)"
    code = f'sprintf("%a", c(round({x}, {places}), signif({x}, 6), signif(1 / ({x}), 6)))'
    r.same(rlike.eval(rlike.str2lang(code)), code)
