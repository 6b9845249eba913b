"""Seeded sweeps against an independent route in R: `manova`, or the published formula.

conda-forge has no ICSNP, biotools or mvnormtest for R 4.5, so these are not among the oracle packages.
"""

import numpy as np
import pytest

import rlike as R
from rlike import RError

SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.live) for seed in range(1, 15))]


def _groups(seed, count):
    rng = np.random.default_rng(seed)
    width = rng.integers(2, 5)
    groups = np.repeat(np.arange(count), rng.integers(6, 12, count))
    return rng.normal(size=(len(groups), width)) @ rng.normal(size=(width, width)), groups


@pytest.mark.parametrize("seed", SEEDS)
def test_two_sample_hotelling_is_manova(r, seed):
    x, g = _groups(seed, 2)
    test = R.HotellingsT2(x[g == 0], x[g == 1])
    ours = R.unname(R.c(test.statistic, test.parameter, test.p_value))
    r.same(ours, "unname(summary(manova(x ~ g))$stats[1, 3:6])", x=x, g=g, rtol=1e-8)
    assert R.HotellingsT2("x ~ g").p_value == test.p_value


@pytest.mark.parametrize("seed", SEEDS)
def test_one_sample_hotelling_is_a_mahalanobis_distance(r, seed):
    x, _ = _groups(seed, 1)
    test = R.HotellingsT2(x, mu=x[0], test="chi")
    r.same(test.statistic, "c(T.2=nrow(x) * mahalanobis(colMeans(x), x[1, ], cov(x)))", x=x, rtol=1e-8)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_sample_hotelling_tests_an_intercept(r, seed):
    x, _ = _groups(seed, 1)
    test = R.HotellingsT2(x, mu=x[0] / 2)
    code = "unname(unlist(anova(lm(sweep(x, 2, x[1, ] / 2) ~ 1), test='Hotelling-Lawley')[1, 3:6]))"
    r.same(R.unname(R.c(test.statistic, test.parameter, test.p_value)), code, x=x, rtol=1e-8)


def test_hotelling_of_one_variable_is_the_t_test():
    test = R.HotellingsT2(R.precip, mu=30.5)
    assert test.p_value == pytest.approx(R.t_test(R.precip, mu=30.5).p_value)
    assert "true location is not equal to c(30.5)" in repr(test)


def test_hotelling_drops_rows_only_when_asked():
    with pytest.raises(RError, match="missing value"):
        R.HotellingsT2(R.airquality[:, 1:2])
    assert R.HotellingsT2(R.airquality[:, 1:2], na_action=R.na_omit).parameter.data[1] == 111 - 2


@pytest.mark.parametrize("seed", SEEDS)
def test_box_m(r, seed):
    x, g = _groups(seed, 2 + seed % 3)
    formula = """local({
        s <- lapply(split(data.frame(x), g), cov); v <- c(table(g)) - 1; p <- ncol(x)
        m <- sum(v) * log(det(Reduce(`+`, Map(`*`, s, v)) / sum(v))) - sum(v * log(sapply(s, det)))
        m * (1 - (sum(1 / v) - 1 / sum(v)) * (2 * p^2 + 3 * p - 1) / (6 * (p + 1) * (length(v) - 1)))
    })"""
    r.same(R.unname(R.boxM(x, g).statistic), formula, x=x, g=g, rtol=1e-7)


@pytest.mark.parametrize("seed", SEEDS)
def test_multivariate_shapiro(r, seed):
    x, _ = _groups(seed, 2)
    formula = """local({
        farthest <- x[which.max(mahalanobis(x, colMeans(x), cov(x))), ]
        Z <- x %*% solve(cov(x), farthest - colMeans(x)); shapiro.test(Z)
    })"""
    r.same(R.mshapiro_test(x.T), formula, x=x, rtol=1e-7)


def test_errors_name_the_cause():
    with pytest.raises(RError, match=r"use t\(\)"):
        R.mshapiro_test(R.swiss)
    with pytest.raises(RError, match="group '6' is singular"):
        R.boxM(R.mtcars[:, R.c(1, 3, 4, 5, 6, 7, 11)], R.relevel(R.factor(R.mtcars.cyl), "6"))
