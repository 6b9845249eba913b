import numpy as np
import pytest

from rlike.numeric.classify import discriminants
from rlike.numeric.classify import gaussian_classes as engine
from rlike.numeric.classify.covariance_models import STRUCTURES, regularized
from rlike.numeric.classify.discriminants import scatter_root
from rlike.numeric.distributions.multivariate_normal import Gaussian
from rlike.numeric.geometry.ellipses import spanning_ellipse


def sample(seed, width=3):
    rng = np.random.default_rng(seed)
    classes = rng.permutation(np.repeat([0, 1, 2], [8, 11, 15]))
    return rng.normal(size=(len(classes), width)) @ rng.normal(size=(width, width)) + classes[
        :, None
    ], classes


def fitted(x, classes, structure, lost):
    moments = engine.class_moments(x, classes)
    covariances = structure.estimate(moments.scatters, moments.sizes - lost)
    return [Gaussian.from_covariance(*pair) for pair in zip(moments.means, covariances)]


@pytest.mark.parametrize("lost", [0.0, 1.0])
@pytest.mark.parametrize("name", STRUCTURES)
def test_leave_one_out_updates_equal_refits(name, lost):
    x, classes = sample(1)
    gaussians, divisors = fitted(x, classes, STRUCTURES[name], lost), np.bincount(classes) - lost
    updated = engine.leave_one_out_log_densities(x, classes, gaussians, divisors, STRUCTURES[name])
    for row in range(len(x)):
        refit = fitted(np.delete(x, row, axis=0), np.delete(classes, row), STRUCTURES[name], lost)
        np.testing.assert_allclose(updated[row], engine.log_densities(x[[row]], refit)[0], rtol=1e-9)


@pytest.mark.parametrize("name", STRUCTURES)
def test_far_rows_keep_the_ratios_of_their_densities(name):
    x, classes = sample(2)
    gaussians = fitted(x, classes, STRUCTURES[name], 1.0)
    far = x * 1e4
    plain = engine.log_densities(far, gaussians)
    refined = engine.comparable_log_densities(far, gaussians, plain)
    assert (refined.max(axis=1) == 0).all()
    np.testing.assert_allclose(refined, plain - plain.max(axis=1, keepdims=True), rtol=1e-6)


@pytest.mark.parametrize(
    ("to_shared", "to_spherical", "name"),
    [(0, 0, "separate"), (1, 0, "shared"), (0, 1, "spherical"), (1, 1, "shared_spherical")],
)
def test_the_corners_of_shrinkage_are_plain_structures(to_shared, to_spherical, name):
    sizes, _, scatters = engine.class_moments(*sample(3))
    np.testing.assert_allclose(
        regularized(scatters, sizes, to_shared, to_spherical), STRUCTURES[name].estimate(scatters, sizes)
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_root_from_the_scatter_has_the_signs_of_householder_qr(seed):
    rows = np.random.default_rng(seed).normal(size=(40, 5))
    rows_read = []
    root = scatter_root(rows.T @ rows, 40, lambda count: rows_read.append(count) or rows[:count])
    assert rows_read == [5]
    np.testing.assert_allclose(root, np.linalg.qr(rows, mode="r"), atol=1e-12)


def test_dependent_columns_are_the_ones_in_the_relation():
    x = np.random.default_rng(0).normal(size=(30, 5)) * [1, 1e6, 1e-6, 1, 1]
    assert engine.dependent_columns(np.cov(x.T)) == []
    x[:, 3] = x[:, 0] - 1e6 * x[:, 2]
    assert engine.dependent_columns(np.cov(x.T)) == [0, 2, 3]
    x[:, 4] = 1
    assert engine.dependent_columns(np.cov(x.T)) == [4]


def test_the_spanning_ellipse_of_a_square_is_its_circle():
    corners = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1], [0.2, 0.5]]) + 3.0
    center, shape = spanning_ellipse(corners, 1e-6)
    np.testing.assert_allclose(center, [3, 3], atol=1e-4)
    np.testing.assert_allclose(shape, 2 * np.eye(2), atol=1e-4)


def test_the_spanning_ellipse_of_a_line_is_the_segment():
    center, shape = spanning_ellipse(np.array([[0.0, 0], [1, 1], [4, 4]]))
    np.testing.assert_allclose(center, [2, 2])
    np.testing.assert_allclose(shape, np.full((2, 2), 4))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("stray", [0.0, np.nan, np.inf, 1e200])
def test_classes_taken_together_have_the_moments_of_each_alone(seed, stray, monkeypatch):
    x, classes = sample(seed, width=4)
    x[:, 1], x[0, 3] = 0.1 * (classes + 1), stray
    x[:, 2] += 1e9
    classes[-1] = 3
    together = engine.class_moments(x, classes)
    assert not together.scatters[:, 1, 1].any()
    monkeypatch.setattr(engine, "FEW_VALUES", 0)
    for found, expected in zip(together, engine.class_moments(x, classes)):
        np.testing.assert_allclose(found, expected, rtol=1e-13, atol=1e-13)


@pytest.mark.parametrize("seed", range(8))
def test_few_rows_are_decomposed_with_the_signs_that_their_scatter_gives(seed, monkeypatch):
    x, classes = sample(seed)
    moments = engine.class_moments(x, classes)

    def factors():
        sphering = discriminants.within_class_sphering(x, classes, moments, len(x) - 3, 1e-4)
        return [sphering, discriminants.class_root(x, classes, moments, 2)]

    from_rows = factors()
    monkeypatch.setattr(discriminants, "FEW_VALUES", 0)
    np.testing.assert_allclose(from_rows, factors(), rtol=1e-9, atol=1e-11)
