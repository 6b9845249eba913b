"""dbscan and kNNdist."""

import numpy as np
import pytest

import rlike
from rlike import RError, dbscan, dist, kNNdist, predict
from rlike.numeric.cluster import dbscan as algorithm
from rlike.numeric.execution import memory


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"eps": 0.5}, "0.5"),
        ({"eps": 1 / 3, "minPts": 4.5}, "1/3, 4.5"),
        ({"eps": 0.3, "borderPoints": False}, "0.3, borderPoints = FALSE"),
        ({"eps": 0.4, "minPts": 8, "weights": np.arange(150) % 4}, "0.4, 8, weights = 0:149 %% 4"),
        ({"eps": 0.01}, "0.01"),
        ({"eps": 10, "search": "kdtree", "approx": 0}, "10"),
        ({"eps": -1}, "-1"),
    ],
)
def test_iris(r, arguments, code):
    r.agrees(lambda: dbscan(rlike.iris[:, 1:4], **arguments), f"dbscan::dbscan(iris[, 1:4], {code})")


def test_dissimilarities(r):
    r.agrees(lambda: dbscan(rlike.eurodist, 600, 3), "dbscan::dbscan(as.dist(as.matrix(eurodist)), 600, 3)")
    d = dist(rlike.USArrests, "manhattan")
    r.agrees(lambda: dbscan(d, 40, 3), "dbscan::dbscan(dist(USArrests, 'manhattan'), 40, 3)")


@pytest.mark.live
@pytest.mark.parametrize("seed", range(100))
def test_seeded_inputs(r, seed):
    """Every other set is rounded, which puts many pairs at exactly `eps`."""
    x, new = np.random.default_rng(seed).normal(size=(2, 200, 2 + seed % 5)).round(1 if seed % 2 else 12)
    eps, least = (0.3, 0.5, 0.9, 1.2, 1.6)[seed % 5], 2 + seed % 6
    fit = dbscan(x, eps, least)
    r.same(fit, f"fit <- dbscan::dbscan(x, {eps}, {least}); fit", x=x)
    r.same(dbscan(dist(x), eps, least), f"dbscan::dbscan(dist(x), {eps}, {least})")
    r.same(predict(fit, new, x), "predict(fit, new, x)", new=new)
    r.same(kNNdist(x, least, all=True), f"dbscan::kNNdist(x, {least}, all = TRUE)")


def test_predict(r):
    x = rlike.USArrests
    r.run("x <- USArrests; new <- x[1:12, ] + 9")
    r.agrees(
        lambda: predict(dbscan(x, 22, 3), x[1:12, :] + 9, x), "predict(dbscan::dbscan(x, 22, 3), new, x)"
    )
    r.agrees(
        lambda: predict(dbscan(dist(x, "maximum"), 22), x[1:12, :] + 9, x),
        "predict(dbscan::dbscan(dist(x, 'maximum'), 22), new, x)",
    )
    assert set(predict(dbscan(x, 0.1), x, x)) == {0}


@pytest.mark.parametrize("every", [True, False])
def test_neighbour_distances(r, every):
    x, flag = rlike.USArrests[1:12, :], str(every).upper()
    r.same(kNNdist(x, 3, all=every), f"dbscan::kNNdist(USArrests[1:12, ], 3, all = {flag})")
    r.same(kNNdist(dist(x), 3, all=every), f"dbscan::kNNdist(dist(USArrests[1:12, ]), 3, all = {flag})")


@pytest.mark.parametrize("seed", range(5))
def test_the_tree_finds_what_the_distances_do(seed):
    x = np.random.default_rng(seed).integers(12, size=(80, 2))
    assert list(dbscan(x, 1, 4).cluster) == list(dbscan(dist(x), 1, 4).cluster)
    assert list(kNNdist(x, 3)) == list(kNNdist(dist(x), 3))


def test_too_many_neighbours_are_refused_with_their_size(monkeypatch):
    for module in (memory, algorithm):
        monkeypatch.setattr(module, "memory_limit", lambda: 1e6)
    with pytest.raises(MemoryError, match="eps = 5.*MB"):
        dbscan(np.random.default_rng(0).random((2000, 2)), 5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dbscan(rlike.iris, 1), "Species"),
        (lambda: dbscan([[1, np.nan], [2, 3]], 1), "missing value in row 1"),
        (lambda: dbscan(dist([1, np.nan, 3]), 1), "missing dissimilarity"),
        (lambda: dbscan(np.empty((0, 2)), 1), "no rows"),
        (lambda: dbscan([1e200, 2e200], 1), "too large"),
        (lambda: dbscan([1, 2], 1, weights=[1]), "'weights'"),
        (lambda: dbscan([1, 2], 1, approx=0.5), "'approx'"),
        (lambda: dbscan([1, 2], 1, bucketSize=5), "'bucketSize'"),
        (lambda: kNNdist([1, 2], 2), "'k' must be less"),
        (lambda: predict(dbscan([1, 2], 1), [1], [1, 2, 3]), "the 2 points"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
