import numpy as np
import pytest

import rlike
from rlike import (
    NA,
    RError,
    USArrests,
    adjustedRandIndex,
    c,
    clusGap,
    dist,
    iris,
    kmeans,
    maxSE,
    pam,
    seq,
    set_seed,
    silhouette,
    sortSilhouette,
    summary,
)
from rlike.values.settings import using

SEEDS = pytest.mark.parametrize(
    "seeds", [range(4), pytest.param(range(4, 124), marks=pytest.mark.live)], ids=["few", "many"]
)


def problem(seed):
    """Points that are continuous, whole, in tenths, or in tenths with NA; and a number of clusters."""
    rng = np.random.default_rng(seed)
    count = rng.integers(8, 50)
    x = rng.normal(size=(count, rng.integers(2, 4))) + 2 * rng.integers(3, size=(count, 1))
    x = [x, x.round(), (2 * x).round() / 10, x.round(1)][seed % 4]
    if seed % 4 == 3:
        x[rng.random(count) < 0.2, 1] = np.nan
    return x, int(rng.integers(1, 7))


@SEEDS
def test_seeded_problems(r, seeds):
    for seed in seeds:
        (x, k), metric = problem(seed), ("euclidean", "manhattan")[seed // 4 % 2]
        fit = pam(x, k, metric=metric)
        r.same(fit[1:7], f"f <- cluster::pam(x, {k}, metric = '{metric}'); f[1:7]", atol=1e-14, x=x)
        if k > 1:
            r.same(
                silhouette(fit.clustering, dist(x)), "cluster::silhouette(f$clustering, dist(x))", atol=1e-14
            )
            other = np.arange(len(x)) % 3
            r.same(
                adjustedRandIndex(fit.clustering, other),
                "mclust::adjustedRandIndex(f$clustering, g)",
                atol=1e-14,
                g=other,
            )


@pytest.mark.parametrize("x", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 3, 1), (0, 10, 1, 11, 30, 31)], ids=str)
@pytest.mark.parametrize("k", [1, 2, 3])
def test_the_build_takes_the_last_of_equally_good_points(r, x, k):
    x = 10.0 * np.array(x)
    r.same(pam(x, k, do_swap=False).id_med, f"cluster::pam(x, {k}, do.swap = FALSE)$id.med", x=x)


@pytest.mark.parametrize(
    ("name", "k"), [("iris", 3), ("faithful", 2), ("USArrests", 4), ("mtcars", 5), ("eurodist", 4)]
)
def test_data_sets(r, name, k):
    r.same(pam(getattr(rlike, name), k)[1:6], f"cluster::pam({name}, {k})[1:6]")


@pytest.mark.parametrize(
    ("ours", "code"),
    [
        (lambda: pam(USArrests[1:8, :], 2), "USArrests[1:8, ], 2"),
        (lambda: pam(dist(USArrests[1:6, :]), 3), "dist(USArrests[1:6, ]), 3"),
        (lambda: pam(dist(seq(1, 8)), 2), "dist(1:8), 2"),
        (lambda: pam(c(1, 2, 3, 4), 1), "c(1, 2, 3, 4), 1"),
        (lambda: pam(c(a=11, b=0, c=10, d=1), 2), "c(a = 11, b = 0, c = 10, d = 1), 2"),
        (
            lambda: pam(c(0, 2, 4, 7, 20, 20), 3, keep_data=False),
            "c(0, 2, 4, 7, 20, 20), 3, keep.data = FALSE",
        ),
        (lambda: pam(c(1, 1, 1, 1), 3), "c(1, 1, 1, 1), 3"),
        (lambda: pam(c(1, 4, 2, 9, 7, 3), 2, diss=True), "c(1, 4, 2, 9, 7, 3), 2, diss = TRUE"),
        (
            lambda: pam(USArrests[1:9, :], 3, stand=True, metric="man"),
            "USArrests[1:9, ], 3, stand = TRUE, metric = 'man'",
        ),
        (
            lambda: pam(USArrests[1:9, :], 2, medoids=c(2, 1), do_swap=False),
            "USArrests[1:9, ], 2, medoids = 2:1, do.swap = FALSE",
        ),
    ],
)
def test_printouts(r, ours, code):
    r.prints(ours(), f"f <- cluster::pam({code}); f")
    r.prints(summary(ours()), "summary(f)")


def test_the_summary_rounds_the_dissimilarities(r):
    with using(digits=5):
        r.prints(
            summary(pam(USArrests[1:6, :], 2)),
            "old <- options(digits = 5); print(summary(cluster::pam(USArrests[1:6, ], 2))); options(old)",
        )


def test_the_kept_data_and_dissimilarities(r):
    fit = pam(USArrests[1:4, :], 2, stand=True)
    r.prints(fit.diss, "f <- cluster::pam(USArrests[1:4, ], 2, stand = TRUE); f$diss")
    r.same(fit.data, "f$data")
    square = rlike.as_matrix(dist(USArrests))
    r.same(
        pam(square, 3, diss=True, cluster_only=True),
        "cluster::pam(as.matrix(dist(USArrests)), 3, diss = TRUE, cluster.only = TRUE)",
    )


def test_random_starts_follow_the_stream(r):
    set_seed(5)
    r.same(pam(USArrests, 6, nstart=4)[2:4], "set.seed(5); cluster::pam(USArrests, 6, nstart = 4)[2:4]")
    r.same(
        pam(USArrests, 3, medoids="random")[2:4],
        "cluster::pam(USArrests, 3, medoids = 'random', nstart = 1)[2:4]",
    )
    r.same_stream()


def test_silhouettes_print_and_summarise(r):
    r.run("pam <- cluster::pam; silhouette <- cluster::silhouette")
    for ours, code in [
        (silhouette(pam(c(0, 1, 3, 10, 11, 15), 2)), "silhouette(pam(c(0, 1, 3, 10, 11, 15), 2))"),
        (
            silhouette(c(1, 1, 5, 5, 3), dist(c(0, 1, 5, 7, 20))),
            "silhouette(c(1, 1, 5, 5, 3), dist(c(0, 1, 5, 7, 20)))",
        ),
        (
            silhouette(c(2, 1, 2), dmatrix=rlike.as_matrix(dist(c(0, 1, 5)))),
            "silhouette(c(2, 1, 2), dmatrix = as.matrix(dist(c(0, 1, 5))))",
        ),
    ]:
        r.prints(ours, f"s <- {code}; s")
        r.prints(summary(ours, FUN=rlike.median), "summary(s, FUN = median)")
        r.same(summary(ours)[1:4], "summary(s)[1:4]")
        r.same(sortSilhouette(ours), "cluster::sortSilhouette(s)")
        r.prints(ours[:, 1:3], "s[, 1:3]")


def test_trivial_partitions_have_no_silhouette():
    assert silhouette(c(1, 1, 1), dist(c(0, 1, 5))) is NA
    assert silhouette(seq(1, 3), dist(c(0, 1, 5))) is NA
    assert silhouette(pam(c(0, 1, 5), 1)) is None


@SEEDS
def test_gap_statistics_and_their_stream(r, seeds):
    for seed in seeds:
        x = np.nan_to_num(problem(seed)[0])
        function, name = (kmeans, "kmeans") if seed % 3 else (pam, "cluster::pam")
        space, power = ("scaledPCA", "original")[seed % 2], 1 + seed // 2 % 2
        set_seed(seed)
        ours = clusGap(x, function, 3, 4, power, space).Tab
        r.same(
            ours,
            f"set.seed({seed}); cluster::clusGap(x, {name}, 3, 4, {power}, '{space}')$Tab",
            atol=1e-12,
            x=x,
        )
        r.same_stream()


def test_the_gap_printout_and_its_dots(r, capsys):
    set_seed(1)
    gaps = clusGap(iris[:, 1:4], FUN=kmeans, nstart=2, K_max=3, B=52, verbose=True)
    assert capsys.readouterr().out == r.output(
        "set.seed(1); clusGap <- cluster::clusGap; g <- clusGap(iris[, 1:4], FUN = kmeans, nstart = 2, K.max = 3, B = 52, verbose = TRUE)"
    )
    r.prints(gaps, "g")
    assert rlike.language.generics.render(gaps, method="globalmax") == r.output(
        "print(g, method = 'globalmax')"
    )


@pytest.mark.parametrize("rule", ["firstSEmax", "Tibs2001SEmax", "globalSEmax", "firstmax", "globalmax"])
def test_rules_for_the_number_of_clusters(r, rule):
    gaps, errors = np.random.default_rng(4).integers([[[-1]], [[0]]], 4, (2, 60, 6)) / 4
    gaps = gaps.cumsum(axis=1)
    ours = [maxSE(f, se, rule, 2) for f, se in zip(gaps, errors)]
    r.same(ours, f"sapply(1:60, function(i) cluster::maxSE(f[i, ], se[i, ], '{rule}', 2))", f=gaps, se=errors)


@pytest.mark.parametrize(
    ("x", "y"),
    [([1, 1], [2, 2]), ([1, 2, 3], [3, 1, 2]), ([1, 1, None, 2, 2], list("aabba")), ([1, 1, 1], [1, 2, 3])],
)
def test_the_rand_index_at_its_edges(r, x, y):
    r.same(adjustedRandIndex(x, y), "mclust::adjustedRandIndex(x, y)", x=x, y=y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pam(c(1, 2, 4), 3), "less than the number of objects"),
        (lambda: pam(c(1, 2, 4), 0), "'k'"),
        (lambda: pam([], 1), "no rows"),
        (lambda: pam(c(1, NA, 4), 1), "objects 1 and 2"),
        (lambda: pam(c(1, np.inf, 4), 1), "objects 1 and 2"),
        (lambda: pam(c(1, -2, 4), 2, diss=True), "objects 1 and 3"),
        (lambda: pam(c(1, 2), 1, diss=True), "lower triangle"),
        (lambda: pam(c("a", "b"), 1), "holds text"),
        (lambda: pam(c(1, 2, 4), 2, medoids=c(0, 1)), "from 1 to 3"),
        (lambda: pam(c(1, 2, 4), 2, medoids=np.array([1, 2])), "count from 1"),
        (lambda: pam(c(1, 2, 4), 2, medoids=c(1, 2), nstart=3), "'nstart'"),
        (lambda: pam(c(1, 2, 4), 2, variant="faster"), "'variant'"),
        (lambda: silhouette(c(1, 1, 2)), "either 'dist' or 'dmatrix'"),
        (lambda: silhouette(c(1, 1, 2), dist(seq(4))), "compares 4"),
        (lambda: silhouette(c(1, 1.5, 2), dist(seq(3))), "whole cluster numbers"),
        (lambda: silhouette(c(1, 1, 2), dist(c(1, NA, 2))), "missing or infinite"),
        (lambda: silhouette(c(1, 1, 2), dmatrix=np.tri(3)), "symmetric"),
        (lambda: silhouette(kmeans(seq(4), 2), dist(seq(4))), "the `cluster` of a kmeans fit"),
        (lambda: sortSilhouette(np.eye(3)), "result of silhouette"),
        (lambda: clusGap(seq(9), kmeans, 2), "must be a matrix"),
        (lambda: clusGap(USArrests, "kmeans", 2), "must be a function"),
        (lambda: clusGap(USArrests, kmeans, 1), "'K_max'"),
        (lambda: clusGap(USArrests, kmeans, 2, d_power=0), "'d_power'"),
        (lambda: clusGap(USArrests, lambda x, k: {"cluster": [1]}, 2), "all 50 rows"),
        (lambda: maxSE([1, 2], [1]), "one length"),
        (lambda: maxSE([1, 2], [1, -1]), "negative"),
        (lambda: adjustedRandIndex([1, 2], [1]), "'y' has 1"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_too_many_objects_are_refused_at_once():
    with pytest.raises(MemoryError, match="of memory"):
        pam(np.zeros(3_000_000), 2)
