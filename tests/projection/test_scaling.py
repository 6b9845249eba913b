import numpy as np
import pytest

import rlike as R
from rlike import RError
from tests.spelling import calls, evaluate

D = R.dist(R.scale(R.head(R.swiss, 15)))

TRACED = """
isoMDS(eurodist); isoMDS(D, k=3, tol=1e-5); isoMDS(D, p=3, maxit=4); isoMDS(as.matrix(eurodist), maxit=0)
sammon(eurodist); sammon(D, k=1); sammon(as.matrix(D), magic=0.01, niter=15); sammon(dist(swiss))
"""
TABLES = """
corresp(MASS::caith); corresp(MASS::caith, nf=2); corresp(as.matrix(MASS::caith))
corresp(matrix(c(9, 2, 3, 4, 5, 6), 2)); corresp(MASS::quine$Age, MASS::quine$Lrn)
corresp(cbind(a=c(9, 2, 3), b=c(4, 5, 6)))
"""


@pytest.mark.parametrize("call", calls(TRACED))
def test_points_and_trace_agree_with_r(r, call, capsys):
    fit = evaluate(call, {"D": D})
    assert capsys.readouterr().out == r.output(f"f <- MASS::{call}", D=D)
    r.same(fit[1:2], f"MASS::{call}[1:2]", D=D, rtol=1e-7, up_to_sign=True)


@pytest.mark.live
@pytest.mark.parametrize("name", ["isoMDS", "sammon"])
@pytest.mark.parametrize("seed", range(25))
def test_sweep_of_scalings(r, name, seed, capsys):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rng.integers(6, 30), rng.integers(3, 7))) * 10.0 ** rng.integers(-1, 3)
    d = R.dist(x, ("euclidean", "manhattan")[seed % 2])
    y = R.cmdscale(d)
    fit = getattr(R, name)(d, y)
    assert capsys.readouterr().out == r.output(f"f <- MASS::{name}(d, y)", d=d, y=y)
    r.same(fit[1:2], f"MASS::{name}(d, y)[1:2]", d=d, y=y, rtol=1e-6, atol=1e-6 * x.std())


def test_shepard(r):
    points = R.cmdscale(D)
    r.same(R.Shepard(D, points), "MASS::Shepard(D, points)", D=D, points=points)


@pytest.mark.parametrize("scaling", [R.isoMDS, R.sammon])
def test_missing_distances_are_left_out(scaling):
    points = np.random.default_rng(0).normal(size=(9, 2))
    d = R.dist(points)
    d[3] = R.NA
    assert scaling(d, points, trace=False).stress < 1e-10
    with pytest.raises(RError, match="give the starting points"):
        scaling(d)


def test_coinciding_objects_are_named():
    with pytest.raises(RError, match="objects 102 and 143"):
        R.isoMDS(R.dist(R.iris[:, 1:4]))


@pytest.mark.parametrize("call", calls(TABLES))
def test_corresp_agrees_with_r(r, call):
    fit = evaluate(call, {"caith": R.caith, "quine": R.quine})
    r.same(fit, f"MASS::{call}")
    r.prints(fit, f"MASS::{call}")


def test_corresp_of_a_formula(r):
    r.prints(R.corresp("~ Age + Eth", R.quine), "MASS::corresp(~ Age + Eth, MASS::quine)")


@pytest.mark.live
@pytest.mark.parametrize("seed", range(20))
def test_sweep_of_tables(r, seed):
    rng = np.random.default_rng(seed)
    x = 1.0 + rng.poisson(9, rng.integers(3, 8, 2))
    r.same(R.corresp(x, 2), "MASS::corresp(x, 2)", x=x, atol=1e-11)


@pytest.mark.parametrize("shape", [(150, 110), (110, 150)])
def test_a_large_table_has_the_scores_of_its_svd(shape):
    x = 1.0 + np.random.default_rng(0).poisson(9, shape)
    few, every = R.corresp(x, 2), R.corresp(x, 110)
    np.testing.assert_allclose(few.cor, every.cor[1:2])
    signs = np.sign(few.rscore.data[0] * every.rscore.data[0, :2])
    for side in ("rscore", "cscore"):
        np.testing.assert_allclose(few[side].data * signs, every[side].data[:, :2], atol=1e-9)
