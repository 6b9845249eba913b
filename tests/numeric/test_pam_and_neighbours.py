import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from rlike.numeric.classify import knn
from rlike.numeric.cluster import gap_statistic, pam, partition_quality


@pytest.fixture(params=["never", "always"])
def either_form(request, monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", request.param)


def points(seed, count=40, digits=1):
    return np.random.default_rng(seed).normal(size=(count, 2)).round(digits)


@pytest.mark.parametrize("seed", range(6))
def test_no_swap_improves_on_pam(seed, either_form):
    square = squareform(pdist(points(seed, digits=seed % 3)))
    medoids, _ = pam.swap(square, pam.build(square, 2 + seed))
    best = pam.mean_dissimilarity(square, medoids)
    for slot, newcomer in np.ndindex(len(medoids), len(square)):
        other = medoids.copy()
        other[slot] = newcomer
        assert pam.mean_dissimilarity(square, other) >= best - 1e-12


@pytest.mark.parametrize("scale", [2.0**-200, 2.0**200])
def test_pam_does_not_depend_on_the_units(scale):
    square = squareform(pdist(points(1, digits=9)))
    assert pam.build(square * scale, 4).tolist() == pam.build(square, 4).tolist()


def test_silhouettes_agree_with_scikit_learn(either_form):
    x, clusters = points(2), np.append(np.arange(39) % 3, 3)
    widths = partition_quality.silhouettes(pdist(x), clusters).widths()
    np.testing.assert_allclose(widths, silhouette_samples(x, clusters), atol=1e-7)


@pytest.mark.parametrize("labels", [3, 200_000])
def test_the_rand_index_survives_large_counts(labels):
    rng = np.random.default_rng(3)
    first = rng.integers(labels, size=300_000)
    second = np.where(rng.random(len(first)) < 0.5, first, 0)
    assert partition_quality.adjusted_rand_index(first, second) == pytest.approx(
        adjusted_rand_score(first, second)
    )


@pytest.mark.parametrize("k", [1, 4])
def test_exact_ties_with_the_last_neighbour_all_vote(k, either_form):
    train, test, classes = points(4, digits=0), points(5, digits=0), np.arange(40) % 3
    distances = cdist(test, train)
    voters = distances <= np.sort(distances, axis=1)[:, [k - 1]]
    assert (knn.neighbour_votes(train, classes, 3, test, k) == voters @ np.eye(3)[classes]).all()


@pytest.mark.parametrize("k", [1, 3, 150])
@pytest.mark.parametrize("digits", [0, 8])
def test_the_tree_the_scan_and_numpy_give_the_same_votes(k, digits, monkeypatch):
    problem = points(6, 150, digits=digits), np.arange(150) % 3, 3, points(7, digits=digits), k
    at_once = knn._votes_of_few(*problem)
    monkeypatch.setattr(knn, "_MOST_PAIRS_AT_ONCE", 0)
    scanned = knn.neighbour_votes(*problem)
    assert (at_once == scanned).all()
    monkeypatch.setattr(knn, "_PAIRS_WORTH_A_TREE", 0)
    assert (knn.neighbour_votes(*problem) == scanned).all()


@pytest.mark.parametrize("power", [1, 2, 3])
def test_dispersion_in_blocks_sums_every_pair_once(power, monkeypatch):
    monkeypatch.setattr(gap_statistic, "_PAIRS_IN_A_BLOCK", 300)
    x = points(8)
    expected = (pdist(x) ** power).sum() / 80
    assert gap_statistic.within_dispersion(x, np.ones(40, dtype=int), power) == pytest.approx(expected)


@pytest.mark.parametrize("k", [1, 4, 199])
@pytest.mark.parametrize(("digits", "scale"), [(0, 1), (1, 1e200), (8, 1)])
def test_leaving_each_row_out_gives_the_votes_of_the_others(k, digits, scale):
    x, classes = scale * points(9, 200, digits), np.arange(200) % 3
    expected = [
        knn.neighbour_votes(np.delete(x, i, 0), np.delete(classes, i), 3, x[[i]], k)[0] for i in range(200)
    ]
    assert (knn.left_out_votes(x, classes, 3, k) == expected).all()
