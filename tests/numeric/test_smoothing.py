"""Splines against SciPy's, and smoothers taken by batches against the same taken point by point."""

import numpy as np
import pytest
from scipy.interpolate import BSpline, CubicSpline

import rlike
from rlike.numeric.smooth import b_splines, blending, cubics, local, loess, penalised


def curve(seed, count=60, width=1):
    """Odd seeds give ties."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(count, width)).round(1 if seed % 2 else 8)
    x = x[x[:, 0].argsort()]
    return x, np.sin(x).sum(axis=1) + rng.normal(size=count) / 3


@pytest.mark.parametrize("degree", range(5))
@pytest.mark.parametrize("inner", [[], [0.2, 0.5, 0.5, 0.9], [0, 0.3, 1]])
@pytest.mark.parametrize("count", [0, 40])
def test_b_splines_are_scipys(degree, inner, count, monkeypatch):
    monkeypatch.setattr(b_splines, "_POINTS_IN_THE_CACHE", 16)
    knots = np.sort([*inner, *[0.0, 1.0] * (degree + 1)])
    x = np.append(knots, np.random.default_rng(degree).uniform(-0.5, 1.5, count))[:count]
    size = len(knots) - degree - 1
    for derivative in range(degree + 2):
        basis = b_splines.basis_at(x, knots, degree, derivative)
        expected = BSpline(knots, np.eye(size), degree)(x, derivative)
        np.testing.assert_allclose(basis.matrix(), expected, rtol=1e-12, atol=1e-10)
        np.testing.assert_allclose(basis.times(np.arange(size)), expected @ range(size), atol=1e-8)


@pytest.mark.parametrize("count", [3, 4, 30])
def test_a_natural_spline_has_scipys_slopes(count):
    x, y = curve(0, count)
    expected = CubicSpline(x[:, 0], y, bc_type="natural")(x[:, 0], 1)
    np.testing.assert_allclose(cubics.interpolating(x[:, 0], y, "natural").slopes, expected, rtol=1e-10)


@pytest.mark.parametrize("form", ["never", "always"])
@pytest.mark.parametrize("count", [4, 50])
def test_the_bands_of_an_inverse_are_those_of_the_whole(count, form, monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", form)
    x = np.linspace(0, 1, count) ** 2
    problem = penalised.SmoothingProblem(x, np.sin(x), 1 + x, np.pad(x, 3, mode="edge"))
    whole = problem.solved(1e-4).inverse
    monkeypatch.setattr(penalised, "_MOST_SPLINES_TO_INVERT_WHOLE", 0)
    np.testing.assert_allclose(problem.solved(1e-4).inverse, whole, rtol=1e-10)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("share", [0.01, 0.3, 1])
def test_lowess_does_not_depend_on_its_batches(seed, share, monkeypatch):
    x, y = curve(seed)
    together = local.robust_local_lines(x[:, 0], y, share, 3, 0.04)
    monkeypatch.setattr(local, "_WEIGHTS_IN_A_BATCH", 0)
    np.testing.assert_allclose(local.robust_local_lines(x[:, 0], y, share, 3, 0.04), together, atol=1e-12)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("span", [0.02, 0.5, 1.5])
@pytest.mark.parametrize("cell", [None, 0.2])
def test_loess_does_not_depend_on_its_batches(seed, width, span, cell, monkeypatch):
    x, y = curve(seed, width=width)
    flags = np.zeros(width, bool)

    def results():
        with np.errstate(all="ignore"):
            fit = loess.Smoother(x, np.ones(len(x)), loess.Model(span, 1, flags, flags, cell))
            assert not len(fit.surface(x[:0], y))
            return [
                *fit.surface(x, y),
                *fit.variances(x, y * y),
                fit.trace(),
                *fit.exact_deltas(),
            ], fit.troubles

    together, troubles = results()
    monkeypatch.setattr(loess, "_PAIRS_IN_A_BATCH", 0)
    monkeypatch.setattr(blending, "_POINTS_IN_THE_CACHE", 7)
    assert results() == (pytest.approx(together, abs=1e-10), troubles)


def test_knots_need_some_value_between_the_boundaries():
    with pytest.raises(rlike.RError, match="lies between the boundary knots"):
        rlike.bs(rlike.c(1, 2, 3), df=5, Boundary_knots=rlike.c(7, 9))
