"""The experiments on R that fix details which neither the papers nor the help pages give."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import rlike
from rlike.numeric import brent
from rlike.numeric.cluster import pam
from rlike.regression import fitdistr


@pytest.mark.parametrize("power", [0.3, 1.7, 3, 6, 15])
def test_the_search_for_a_zero_visits_the_points_of_uniroot(r, power):
    seen = []
    brent.zero(lambda x: seen.append(x) or x**power - 0.4**power, 0.05, 1, 1e-4)
    code = f"""seen <- c()
        uniroot(function(x) {{seen <<- c(seen, x); x^{power} - 0.4^{power}}}, c(0.05, 1), tol = 1e-4); unique(seen)"""
    r.same(np.array(seen), code)


@pytest.mark.parametrize(("values", "times"), [(10, 1), (3, 300), (5, 3000)])
def test_the_bracket_for_a_bandwidth_grows_an_end_at_a_time(r, values, times):
    r.same(rlike.bw_SJ(np.tile(np.arange(1.0, values + 1), times)), f"bw.SJ(rep(1:{values}, {times}))")


@pytest.mark.live
def test_searched_bandwidths_on_many_samples(r):
    rng = np.random.default_rng(0)
    draws = rng.standard_normal, rng.standard_exponential, rng.random
    data = [draws[i % 3](rng.integers(5, 400)) * 10.0 ** (i % 7 - 3) for i in range(300)]
    r.same(np.array([rlike.bw_SJ(x) for x in data]), "sapply(x, bw.SJ)", x=rlike.list(*data))


def test_colours_derived_from_the_primaries(r):
    x = np.random.default_rng(1).random((300, 3)) * [360, 100, 100]
    r.same(rlike.hcl(*x.T), "hcl(x[, 1], x[, 2], x[, 3])", x=x)


def test_rounding_chooses_between_the_two_medians_as_the_first_medoid(r):
    samples = np.random.default_rng(2).normal(size=(60, 10)).round(2)
    ours = [x[pam.build(squareform(pdist(x[:, None])), 1)[0]] for x in samples]
    r.same(
        np.array(ours), "apply(x, 1, function(v) c(cluster::pam(v, 1, do.swap = FALSE)$medoids))", x=samples
    )


def test_only_one_distance_to_gain_from_rounds_to_rs_first_medoid(r):
    samples = np.random.default_rng(3).normal(size=(80, 12))
    theirs = np.asarray(r("apply(x, 1, function(v) cluster::pam(v, 1, do.swap = FALSE)$id.med)", x=samples))
    squares = abs(samples[:, :, None] - samples[:, None, :])

    def chosen(factor, extra):
        gains = (factor * squares.max(axis=(1, 2), keepdims=True) + extra - squares).cumsum(axis=2)[:, :, -1]
        return 12 - gains[:, ::-1].argmax(axis=1)

    tried = [(twentieths / 20, extra) for twentieths in range(20, 61) for extra in (0, 0.1, 0.5, 1, 2, 10)]
    assert [pair for pair in tried if (chosen(*pair) == theirs).all()] == [(1.1, 1)]


@pytest.mark.parametrize("train", [[1, 1 + 1e-9, 9], [1, 1, 1 + 1e-9], [5, 5, 1, 1 + 1e-9], [5, 5, 1, 1.001]])
def test_a_near_tie_votes_only_if_an_exact_tie_has_made_room(r, train):
    x, classes = np.array(train, dtype=float)[:, None], [1] * (len(train) - 1) + [2]
    ours = rlike.knn(x, [0], classes, prob=True).attributes["prob"]
    r.same(ours, "attr(class::knn(x, 0, g, prob = TRUE), 'prob')", x=x, g=np.array(classes))


@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_near_ties_have_2k_minus_1_seats(r, k):
    train = 1 + 1e-6 * np.arange(12.0)[:, None]
    shares = rlike.knn(train, 0, rlike.seq(1, 12), k=k, prob=True).attributes["prob"]
    r.same(shares, f"attr(class::knn(train, 0, 1:12, k = {k}, prob = TRUE), 'prob')", train=train)
    assert shares[1] == 1 / (2 * k - 1)


@pytest.mark.parametrize("name", ["gamma", "weibull", "cauchy", "logistic", "t", "negative binomial"])
@pytest.mark.parametrize("spread", [0.5, 6])
def test_fitdistr_starts_where_r_is_seen_to(r, name, spread):
    x = np.random.default_rng(4).normal(20, spread, 50).round()
    seen = f"""local({{
        suppressMessages(trace(optim, quote(seen <<- unlist(par)), print = FALSE, where = asNamespace("MASS")))
        on.exit(suppressMessages(untrace(optim, where = asNamespace("MASS"))))
        try(suppressWarnings(MASS::fitdistr(x, "{name}")), silent = TRUE)
    }}); unname(seen)"""
    r.same(np.array(list(fitdistr._first_guess(fitdistr._DENSITIES[name], x).values())), seen, x=x)
