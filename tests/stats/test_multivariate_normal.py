import numpy as np
import pytest

import rlike as R
from rlike import NA, Inf, RError, RWarning, c, diag, matrix, rbind
from tests.spelling import calls, evaluate

S = matrix(c(5, 2, 2, 3), 2, dimnames=[c("a", "b"), c("a", "b")])
S3 = matrix(c(3, 1, -1, 1, 12, 2, -1, 2, 7), 3)
POINTS = rbind(near=c(1, 0.5), lost=c(2, NA), far=c(-4, 6))
INPUTS = {"S": S, "S3": S3, "POINTS": POINTS}

DENSITIES = """
mahalanobis(POINTS, c(0, 1), S); mahalanobis(c(a=1, b=2), FALSE, S); mahalanobis(POINTS, 1, S, inverted=TRUE)
mahalanobis(c(1, 3), c(0, 0), diag(c(2, -1))); mahalanobis(c(1, 3), c(0, 0), matrix(c(5, 0, 2, 3), 2))
mahalanobis(head(cars), colMeans(cars), var(cars)); mahalanobis(c(1, 2), c(0, 0), matrix(7, 2, 2))
mahalanobis(matrix(c(1, 2, 3)), 0, 2); mahalanobis(c(1, 2, 3), 0, 1); mahalanobis(POINTS, c(0, 1), S3)
mahalanobis(c(1, 1), 0, diag(c(1, 1e-18)), tol=1e-20); mahalanobis(c(1, 1), 0, diag(c(1, 1e-18)))
mahalanobis(c(1, 1), c(0, 0), S * NA); mahalanobis(iris, 0, diag(5))
dmvnorm(POINTS); dmvnorm(POINTS, c(1, 2), S); dmvnorm(c(1, 2, 3), sigma=S3, log=TRUE); dmvnorm(c(1, 2), 1)
dmvnorm(c(90, -90), log=TRUE); dmvnorm(c(1, Inf), sigma=S); dmvnorm(c(1, 2), c(NA, 1), S); dmvnorm(c(1, 2), sigma=S3)
dmvnorm(c(1, 2), sigma=matrix(c(5, 2 + 1e-9, 2, 3), 2)); dmvnorm(c(1, 2), sigma=matrix(c(5, 2 + 1e-7, 2, 3), 2))
dmvnorm(c(1, 2), sigma=matrix(c(5, 0, 2, 3), 2), checkSymmetry=FALSE); dmvnorm(POINTS, t(c(1, 2)))
dmvnorm(head(cars), colMeans(cars), var(cars)); dmvnorm(matrix(c(1, 2)), 0, matrix(4))
"""
DRAWS = """
rmvnorm(3, c(u=1, v=2), S); rmvnorm(1, sigma=S3); rmvnorm(2, c(1, 2)); rmvnorm(2, sigma=S3, method="svd")
rmvnorm(2, sigma=S3, method="chol"); rmvnorm(2, sigma=diag(c(4, -1))); rmvnorm(2, sigma=diag(c(4, -1e-8)))
rmvnorm(2, sigma=S, rnorm=runif); rmvnorm(2, sigma=matrix(4, 2, 2), method="chol"); rmvnorm(2, sigma=diag(c(0, 1)))
rmvnorm(2); rmvnorm(2, c(1, 2), S3); rmvnorm(2, sigma=matrix(c(5, 0, 2, 3), 2)); rmvnorm(-1, c(1, 2))
MASS::mvrnorm(3, c(u=1, v=2), S); MASS::mvrnorm(1, c(1, 2), S); MASS::mvrnorm(2, 1, 4)
MASS::mvrnorm(4, c(1, 2), S, empirical=TRUE); MASS::mvrnorm(2, c(0, 0), diag(c(2, -1)))
MASS::mvrnorm(2, c(0, 0), diag(c(2, -0.1)), tol=0.1); MASS::mvrnorm(2, c(1, 2), S3); MASS::mvrnorm(2, c(1, 2), S * NA)
"""


def in_r(call):
    return f"mvtnorm::{call}" if call[1:7] == "mvnorm" else call


@pytest.mark.parametrize("call", calls(DENSITIES))
def test_density_or_distance_agrees_with_r(r, call):
    r.agrees(lambda: evaluate(call, INPUTS), in_r(call), **INPUTS)


@pytest.mark.parametrize("call", calls(DRAWS))
def test_draws_and_the_stream_after_them_agree_with_r(r, call):
    R.set_seed(7)
    r.agrees(lambda: evaluate(call, INPUTS), f"set.seed(7); {in_r(call)}", **INPUTS)
    r.same_stream()


def test_the_old_order_of_draws(r):
    R.set_seed(2)
    r.same(
        R.rmvnorm(3, sigma=S, pre0_9_9994=True),
        "set.seed(2); mvtnorm::rmvnorm(3, sigma=S, pre0.9_9994=TRUE)",
        S=S,
    )


@pytest.mark.live
@pytest.mark.parametrize("seed", range(100))
def test_seeded_distributions_agree_with_r(r, seed):
    rng = np.random.default_rng(seed)
    size, method = rng.integers(1, 9), ["eigen", "svd", "chol"][seed % 3]
    mean, root = rng.normal(size=size), rng.normal(size=(size + 3, size))
    sigma = root.T @ root
    R.set_seed(seed)
    x = R.rmvnorm(20, mean, sigma, method)
    r.same(x, f"set.seed({seed}); x <- mvtnorm::rmvnorm(20, m, s, '{method}')", m=mean, s=sigma, atol=1e-11)
    r.same(R.dmvnorm(x, mean, sigma), "mvtnorm::dmvnorm(x, m, s)")
    r.same(R.mahalanobis(x, mean, sigma), "mahalanobis(x, m, s)")
    on_axes = (R.mvrnorm(20, mean, sigma).data - mean) @ R.eigen(sigma).vectors.data
    r.same(on_axes, "unname(sweep(MASS::mvrnorm(20, m, s), 2, m) %*% eigen(s)$vectors)", atol=1e-10)
    r.same_stream()


def test_an_indefinite_sigma_has_no_density():
    with pytest.raises(RError, match="'sigma' .* negative eigenvalue -2"):
        R.dmvnorm(POINTS, sigma=diag(c(1, -2)))


def test_a_singular_sigma_keeps_rs_answer_and_warns(r):
    x = rbind(c(3, 3), c(0, 0), c(0, 1))
    with pytest.warns(RWarning, match="'sigma' is singular"):
        r.same(R.dmvnorm(x, sigma=matrix(9, 2, 2)), "mvtnorm::dmvnorm(x, sigma = matrix(9, 2, 2))", x=x)
    with pytest.warns(RWarning, match="singular but for rounding"):
        R.dmvnorm(x, sigma=matrix(c(1, 1, 1, 1 + 2**-52), 2))


def test_an_infinite_point_has_density_zero():
    for sigma in (None, S):
        assert list(R.dmvnorm(rbind(c(Inf, 1), c(Inf, Inf)), sigma=sigma)) == [0, 0]


@pytest.mark.filterwarnings("ignore::rlike.RWarning")
@pytest.mark.parametrize("method", ["eigen", "svd", "chol"])
def test_draws_from_a_singular_sigma_stay_on_its_line(method):
    R.set_seed(1)
    x = R.rmvnorm(50, sigma=matrix(1, 4, 4), method=method).data
    assert np.ptp(x, axis=1).max() < 1e-6 < x.std()


def test_many_draws_are_transformed_block_by_block_without_a_seam():
    R.set_seed(3)
    normals = R.rnorm(900_000).data.reshape(-1, 2)
    R.set_seed(3)
    np.testing.assert_allclose(R.rmvnorm(450_000, c(9, 20), diag(c(1, 4))), normals * [1, 2] + [9, 20])


def test_empirical_draws_have_exactly_the_given_moments():
    x = R.mvrnorm(4, c(1, 2, 3), S3, empirical=True)
    np.testing.assert_allclose(R.var(x), S3)
    np.testing.assert_allclose(x.data.mean(axis=0), [1, 2, 3])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.mvrnorm(2, c(1, 2), S, empirical=True), "'n' must be at least 3"),
        (lambda: R.mvrnorm(2, Sigma=S), "'mu'"),
        (lambda: R.rmvnorm(2, sigma=S, rnorm=3), "'rnorm' must be a function"),
        (lambda: R.rmvnorm(2, sigma=S, rnorm=lambda n: [1]), "'rnorm' .* 4 draws"),
        (lambda: R.dmvnorm([]), "'x' is empty"),
        (lambda: R.dmvnorm(c(1, 2), sigma=S * NA), "'sigma' has a missing value"),
        (lambda: R.dmvnorm(c(0, 0), sigma=matrix(c(5, 0, 2, 3), 2) * 1e-12), "'sigma' must be a symmetric"),
        (lambda: R.mahalanobis(POINTS, c(1, 2, 3), S), "'center' must have one value for each of the 2"),
    ],
)
def test_errors_name_the_argument_and_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_too_many_draws_are_refused():
    with pytest.raises(MemoryError, match="TB"):
        R.rmvnorm(1e12, sigma=S)
