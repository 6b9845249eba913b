import numpy as np
import pytest

import rlike as R
from rlike import NA, RError, RWarning, c, dist
from tests.spelling import calls, evaluate

D = dist(R.head(R.USArrests), "manhattan")

CALLS = """
cmdscale(eurodist); cmdscale(eurodist, 3, eig=TRUE); cmdscale(D, 1, x.ret=TRUE); cmdscale(D, add=TRUE)
cmdscale(as.matrix(D)); cmdscale(unname(as.matrix(D))); cmdscale(as.data.frame(as.matrix(D)))
cmdscale(D, list=TRUE); cmdscale(D, eig=TRUE, list=FALSE); cmdscale(dist(c(1, 2, 7)), 1)
cmdscale(matrix(c(0, 2, 3, 1, 0, 4, 6, 5, 0), 3), 1, x.ret=TRUE)
"""


@pytest.mark.parametrize("call", calls(CALLS))
def test_call_agrees_with_r(r, call):
    ours = evaluate(call, {"D": D})
    if "eig=TRUE)" in call:
        # One eigenvalue is zero but for rounding.
        ours.eig, call = round(ours.eig, 3) + 0, f"within({call}, eig <- round(eig, 3) + 0)"
    r.same(ours, call, D=D, atol=1e-8, up_to_sign=True)


def test_points_print_as_in_r(r):
    r.prints(abs(R.cmdscale(R.eurodist)), "abs(cmdscale(eurodist))")


@pytest.mark.parametrize("size", [8, 520])
def test_euclidean_distances_are_reproduced(size):
    d = dist(np.random.default_rng(size).normal(size=(size, 3)))
    np.testing.assert_allclose(dist(R.cmdscale(d, 3)), d)
    np.testing.assert_allclose(R.cmdscale(d, 3, eig=True).GOF, 1)


def test_dimensions_without_a_positive_eigenvalue_are_dropped():
    with pytest.warns(RWarning, match="only 0 of the first 2"):
        assert R.cmdscale(dist(c(5, 5, 5))).shape == (3, 0)


@pytest.mark.parametrize(
    ("d", "k", "message"),
    [
        (D, 6, "'k' is 6, but must be less than the number of points, 6"),
        (D, 0, "'k'"),
        (R.cars, 2, "'d' must be a square matrix"),
        (dist(c(1, NA, 2)), 1, "'d' has a missing value"),
        (D * 1e200, 2, "too large"),
    ],
)
def test_errors_name_the_argument_and_the_cause(d, k, message):
    with pytest.raises(RError, match=message):
        R.cmdscale(d, k)


@pytest.mark.live
@pytest.mark.parametrize("seed", range(100))
def test_seeded_distances_agree_with_r(r, seed):
    rng = np.random.default_rng(seed)
    x = (rng.normal(size=(rng.integers(8, 40), 4)) * 3).round(seed % 3)
    d, add = dist(x, ["euclidean", "manhattan"][seed % 2]), seed % 4 == 1
    code = f"cmdscale(d, 3, TRUE, {str(add).upper()})"
    r.same(R.cmdscale(d, 3, True, add), code, d=d, atol=1e-8, up_to_sign=True)


def test_the_centred_matrix_is_rs_to_the_last_bit(r):
    d = dist(R.USArrests[1:12, :])
    r.same(R.cmdscale(d, x_ret=True).x, "cmdscale(d, x.ret = TRUE)$x", d=d, rtol=0)
