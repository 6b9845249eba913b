import numpy as np
import pandas as pd
import pytest

import rlike as R
from rlike import NA, Inf, RError, RWarning, c, cbind, diag, matrix, t
from tests.spelling import calls, evaluate

S = matrix(c(4, 2, 2, 3), 2, dimnames=[c("a", "b"), c("x", "y")])
TALL = cbind(u=c(1, 2, 3, 5), v=c(2, -1, 7, 1), w=c(1, 0, 0, 2))
SKEW = matrix(c(1, 4, -2, 3, 1, 5, 7, -1, 2), 3)
ONES = matrix(1, 2, 2)
INPUTS = {"S": S, "TALL": TALL, "SKEW": SKEW, "ONES": ONES}

CALLS = """
crossprod(TALL); crossprod(S, c(1, 2)); crossprod(c(1, 2), S); crossprod(2, c(1, 2, 3)); crossprod(c(1, NA))
crossprod(c(1, 2), c(1, 2, 3)); crossprod(t(c(1, 2)), c(1, 2, 3)); crossprod(faithful); crossprod("a")
crossprod(table(u=c(1, 2), v=c(1, 2))); crossprod(factor(c(1, 2)))
tcrossprod(TALL); tcrossprod(c(a=1, b=2)); tcrossprod(c(1, 2), S); tcrossprod(c(1, 2), c(1, 2, 3))
tcrossprod(diag(2), c(1, 2)); tcrossprod(t(c(1, 2)), c(3, 4)); tcrossprod(matrix(2), c(1, 2))
tcrossprod(matrix(c(1, 2)), c(1, 2, 3)); tcrossprod(c(1, 2, 3), matrix(c(1, 2))); tcrossprod(S, TALL)
solve(S); solve(S, c(p=1, q=2)); solve(S, ONES); solve(2); solve(SKEW, t(TALL)); solve(as.data.frame(S))
solve(TALL); solve(ONES); solve(c(1, 2)); solve(S, c(1, 2, 3)); solve(matrix(0, 0, 0)); solve(S, tol=0.9)
solve(diag(c(1, 1e-17))); solve(diag(c(1, 1e-17)), tol=0); solve(matrix(c(1, NA, 2, 3), 2))
solve(qr(S), c(1, 2))
det(S); det(SKEW); det(ONES); det(matrix(0, 0, 0)); det(TALL); det(2); det(matrix(c(1, NA, 2, 3), 2))
det(diag(1e200, 2)); determinant(SKEW); determinant(-diag(3), FALSE); determinant(ONES)
chol(S); chol(4); chol(matrix(c(9, -50, 3, 5), 2)); chol(ONES); chol(TALL); chol(-S)
chol(crossprod(TALL), pivot=TRUE); chol2inv(chol(S)); chol2inv(TALL, size=2); chol2inv(diag(c(1, 0)))
chol2inv(S, size=3); backsolve(S, c(p=1, q=2)); backsolve(SKEW, t(TALL), transpose=TRUE)
backsolve(SKEW, c(1, 2, 3), k=2); backsolve(SKEW, c(1, 2)); backsolve(diag(c(1, 0)), c(1, 1))
forwardsolve(SKEW, c(1, 2, 3)); forwardsolve(S, ONES, upper.tri=TRUE)
eigen(S); eigen(2); eigen(S, only.values=TRUE); eigen(SKEW, only.values=TRUE); eigen(TALL)
eigen(matrix(c(1, 2, 2, -5), 2)); eigen(matrix(c(1, 2, 2, -5), 2), symmetric=FALSE)
eigen(matrix(c(1, 2, 3, 4), 2)); eigen(matrix(c(1, 2, 3, 4), 2), symmetric=TRUE)
eigen(matrix(c(0, 1, -1, 0), 2)); eigen(matrix(c(1, NA, 2, 3), 2)); eigen(matrix(0, 0, 0))
svd(TALL); svd(t(TALL), nu=1, nv=4); svd(c(1, 2)); svd(TALL, nu=0); svd(TALL, 0, 0); svd(c(1, Inf))
qr(TALL); qr(t(TALL)); qr(S); qr(c(1, 2)); qr(diag(3)); qr(0 * ONES); qr(TALL, LAPACK=TRUE); qr(c(1, NA))
qr(cbind(0, c(1, 2, 3), 0, c(0, 1, 0))); qr(TALL, tol=0.7)
qr.Q(qr(TALL)); qr.Q(qr(TALL), TRUE); qr.Q(qr(S), Dvec=c(2, -1)); qr.Q(qr(TALL, LAPACK=TRUE)); qr.Q(S)
qr.R(qr(TALL)); qr.R(qr(S)); qr.R(qr(TALL), complete=TRUE); qr.X(qr(S)); qr.Q(qr(0 * ONES))
qr.coef(qr(TALL), c(1, 5, 2, 4)); qr.coef(qr(cbind(a=1, b=2, d=c(1, 2, 4))), cbind(y=c(3, 1, 2)))
qr.coef(qr(TALL, LAPACK=TRUE), c(1, 5, 2, 4)); qr.coef(qr(TALL), c(1, 2)); qr.coef(qr(0 * ONES), c(1, 2))
qr.solve(S); qr.solve(TALL, c(1, 5, 2, 4)); qr.solve(t(TALL), c(1, 2, 4)); qr.solve(ONES); qr.solve(TALL)
qr.qy(qr(S), c(p=1, q=2)); qr.qty(qr(S), ONES); qr.resid(qr(TALL), c(1, 5, 2, 4))
qr.fitted(qr(TALL), c(1, 5, 2, 4)); qr.fitted(qr(TALL), c(1, 5, 2, 4), 1); qr.fitted(qr(S), c(1, 2), 3)
norm(SKEW); norm(SKEW, "I"); norm(SKEW, "f"); norm(SKEW, "M"); norm(SKEW, "2"); norm(SKEW, "1"); norm(S, "x")
norm(S * 1e300, "E"); norm(S * 1e-300, "F"); norm(S * NA); norm(matrix(0, 0, 2)); norm(c(3, 4), "2"); norm(c(3, 4))
kronecker(S, TALL); kronecker(c(1, 2), c(1, 3)); kronecker(2, S); kronecker(S, ONES, "+")
kronecker(S, c(1, 2), make.dimnames=TRUE); kronecker(c(u=1, v=2), S, make.dimnames=TRUE)
kronecker(array(c(1, 2, 3), c(1, 3, 2)), S); kronecker(ONES, ONES, make.dimnames=TRUE)
isSymmetric(S); isSymmetric(S, check.attributes=FALSE); isSymmetric(ONES); isSymmetric(TALL); isSymmetric(1)
isSymmetric(SKEW); isSymmetric(SKEW, tol=10); isSymmetric(SKEW, tol=10, tol1=0.1); isSymmetric(matrix("a"))
isSymmetric(matrix(c(1, NA, NA, 1), 2)); isSymmetric(matrix(c(1, NA, 2, 1), 2))
isSymmetric(matrix(c(0, 1e-15, 2e-15, 0), 2)); isSymmetric(matrix(c(1e9, 1, 1 + 1e-12, 1e9), 2))
MASS::ginv(TALL); MASS::ginv(ONES); MASS::ginv(0 * TALL); MASS::ginv(c(1, 2)); MASS::ginv(TALL, tol=0.5)
scale(TALL); scale(S, FALSE, FALSE); scale(S, c(u=1, v=2), c(2, 3)); scale(c(a=1, b=2)); scale(head(cars))
scale(cbind(x=c(2, 3, 9), same=0.3, gap=c(NA, 1, 4))); scale(c(1, 2, 4), center=FALSE); scale(c(1, 2, 4), 1)
scale(TALL, scale=FALSE); scale(t(c(1, 2))); scale(c(1, Inf, 2)); scale(iris); scale(S, 1); scale(S, TRUE, 1)
"""


@pytest.mark.parametrize("call", calls(CALLS))
def test_call_agrees_with_r(r, call):
    r.agrees(lambda: evaluate(call, INPUTS), call, **INPUTS)


def random_matrix(seed, square=False):
    rng = np.random.default_rng(seed)
    rows = rng.integers(1, 9)
    return rng.normal(size=(rows, rows if square else rng.integers(1, 9)))


@pytest.mark.live
@pytest.mark.parametrize("seed", range(100))
def test_seeded_matrices_agree_with_r(r, seed):
    x, a = random_matrix(seed), random_matrix(seed, square=True)
    r.same(R.svd(x), "svd(x)", x=x, atol=1e-12, up_to_sign=True)
    r.same(R.qr(x), "qr(x)", atol=1e-12)
    r.same(R.ginv(x), "MASS::ginv(x)", atol=1e-12)
    r.same(R.solve(a), "solve(a)", a=a, atol=1e-12)
    r.same(R.det(a), "det(a)")
    r.same(R.eigen(a + a.T), "eigen(a + t(a))", atol=1e-11, up_to_sign=True)
    r.same(R.eigen(a).values, "eigen(a)$values")
    r.same(np.abs(R.eigen(a).vectors.data), "Mod(eigen(a)$vectors)", atol=1e-11)
    dependent = x[:, np.random.default_rng(seed).integers(x.shape[1], size=6)]
    ours = R.qr(dependent)
    r.same(ours.rank, "qr(d)$rank", d=dependent)
    r.same(ours.pivot, "qr(d)$pivot")


@pytest.mark.parametrize("seed", range(10))
def test_decompositions_rebuild_their_matrix(seed):
    x, a = random_matrix(seed), random_matrix(seed, square=True)
    parts, spectrum, compact = R.svd(x), R.eigen(a), R.qr(x)
    np.testing.assert_allclose(parts.u.data * parts.d.data @ parts.v.data.T, x, atol=1e-12)
    np.testing.assert_allclose(R.qr_Q(compact) @ R.qr_R(compact), x, atol=1e-12)
    np.testing.assert_allclose(R.qr_X(compact), x, atol=1e-12)
    rebuilt = spectrum.vectors.data * spectrum.values.data @ R.solve(spectrum.vectors).data
    np.testing.assert_allclose(rebuilt, a, atol=1e-10)


def test_complex_matrices(r):
    z = np.array([[2, 1 - 1j], [1 + 1j, 3]])
    r.same(R.eigen(z).values, "eigen(z)$values", z=z)
    r.same(R.solve(z, c(1, 2)), "solve(z, c(1, 2))")
    r.same(R.svd(z).d, "svd(z)$d")
    r.same(R.ginv(z), "MASS::ginv(z)", atol=1e-14)
    assert R.isSymmetric(z) and not R.isSymmetric(z, trans="T")
    with pytest.raises(RError, match="complex"):
        R.chol(z)


def test_a_tiny_asymmetric_matrix_is_not_taken_for_symmetric():
    np.testing.assert_allclose(R.eigen(SKEW * 1e-20).values.data * 1e20, R.eigen(SKEW).values.data)


def test_a_pivoted_factor_of_low_rank_rebuilds_its_matrix():
    with pytest.warns(RWarning, match="rank 1"):
        root = R.chol(matrix(1, 3, 3), pivot=True)
    assert (R.crossprod(root).data == 1).all()


def test_a_long_constant_column_scales_to_nan():
    assert np.isnan(R.scale(np.full(100_000, 0.1)).data).all()


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_scale_does_not_depend_on_the_unit(unit):
    np.testing.assert_allclose(R.scale(TALL * unit), R.scale(TALL))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: R.solve(ONES), "'a' is singular: .* column 2"),
        (lambda: R.solve(diag(c(1, 1e-17))), "condition number is only 1e-17"),
        (lambda: R.chol(ONES), "'x' has no Cholesky factor: its top left 2 x 2"),
        (lambda: R.chol(S * NA), "'x' has a missing value in row 1"),
        (lambda: R.svd(cbind(a=c(1, Inf))), "'x' has an infinite value in row 2, column 'a'"),
        (lambda: R.eigen(t(TALL)), "'x' must be a square matrix, but is 3 x 4"),
        (lambda: R.qr(ONES * 1.7e308), "'x': the lengths of its columns overflow"),
        (lambda: R.scale(R.iris), "column 'Species' of 'x'"),
    ],
)
def test_errors_name_the_argument_and_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_results_too_large_for_memory_are_refused():
    long = np.ones(2_000_000)
    for call in (lambda: R.kronecker(long, long), lambda: R.svd(long, nu=2)):
        with pytest.raises(MemoryError, match="TB"):
            call()


@pytest.mark.parametrize(
    "name", ["solve", "chol", "chol2inv", "ginv", "det", "scale", "crossprod", "qr_solve"]
)
def test_any_kind_of_array_gives_the_same_answer_and_is_left_alone(name):
    function, plain = getattr(R, name), np.array([[4.0, 2], [2, 3]])
    locked = plain.copy(order="F")
    locked.flags.writeable = False
    by_column, strided = plain.copy(order="F"), np.kron(plain, np.ones((2, 2)))[::2, ::2]
    kinds = [locked, by_column, strided, plain.astype(np.float32), plain.astype(int), plain.tolist()]
    if name != "crossprod":
        kinds.append(pd.DataFrame(plain).astype("Int64"))
    for given in kinds:
        np.testing.assert_allclose(function(given), function(plain), rtol=1e-14)
        np.testing.assert_array_equal(np.asarray(given, dtype=float), plain)
