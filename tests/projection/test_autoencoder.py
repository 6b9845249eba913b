import pickle

import numpy as np
import pytest

import rlike as R
from rlike import RError, RWarning, autoencoder, c, predict
from rlike.numeric.network.autoencoder import architecture
from rlike.numeric.network.layers import ACTIVATIONS
from rlike.numeric.network.training import Regression

FLOWERS = R.iris[:, 1:4]


def helix(rng, n):
    t = rng.uniform(0, 4 * np.pi, n)
    return np.column_stack([np.cos(t), np.sin(t), t / 6]) + rng.normal(0, 0.05, (n, 3))


@pytest.fixture(scope="module")
def fit():
    R.set_seed(1)
    return autoencoder(FLOWERS, c(6, 2, 6), scale=True)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_the_gradient_matches_finite_differences(activation):
    rng = np.random.default_rng(0)
    network, x = architecture(4, (5, 3, 2, 3, 5), activation), rng.normal(size=(4, 20))
    problem, weights = Regression(network, x, x, 0.1), rng.normal(0, 0.5, network.weight_count)
    rises = [problem.loss_and_gradient(weights + h)[0] - problem.loss_and_gradient(weights - h)[0] for h in 1e-6 * np.eye(len(weights))]  # fmt: skip
    np.testing.assert_allclose(
        problem.loss_and_gradient(weights)[1], np.array(rises) / 2e-6, rtol=1e-5, atol=1e-6
    )
    values = network.values(weights, x)
    by_jacobian = 2 * network.jacobian(weights, values) @ (values[-1] - x).ravel() + 0.2 * weights
    np.testing.assert_allclose(by_jacobian, problem.loss_and_gradient(weights)[1], atol=1e-12)


@pytest.mark.parametrize("hidden", [2, (16, 2, 16), (4, 3, 1, 5)])
@pytest.mark.parametrize("name", ["mtcars", "state_x77", "swiss"])
@pytest.mark.parametrize("scale", [False, True])
def test_a_linear_network_has_the_error_of_principal_components(name, hidden, scale):
    x = getattr(R, name)
    fit, n = autoencoder(x, hidden, "linear", scale=scale), x.shape[0]
    lost = R.prcomp(x, scale=scale).sdev.to_numpy()[np.min(hidden) :]
    assert fit.error == pytest.approx((lost**2).sum() * (n - 1) / n / x.shape[1], rel=1e-6)
    assert fit.pca_error == pytest.approx(fit.error, rel=1e-6)


CURVES = {
    "one turn": lambda t: (np.cos(2 * np.pi * t), np.sin(2 * np.pi * t), t),
    "two turns": lambda t: (np.cos(4 * np.pi * t), np.sin(4 * np.pi * t), 2 * t),
    "three turns": lambda t: (np.cos(6 * np.pi * t), np.sin(6 * np.pi * t), 3 * t),
    "twisted cubic": lambda t: (3 * t, (3 * t - 1.5) ** 2, (2.4 * t - 1.2) ** 3),
    "S": lambda t: (np.sin(u := 3 * np.pi * (t - 0.5)), np.sign(u) * (np.cos(u) - 1), t),
}


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.live) for seed in range(2, 10))]
)
def test_a_code_of_one_follows_a_noisy_curve(curve, seed):
    rng = np.random.default_rng(seed)
    old, new = (np.transpose(CURVES[curve](rng.random(n))) + rng.normal(0, 0.05, (n, 3)) for n in (200, 1000))
    R.set_seed(seed)
    fit = autoencoder(old, c(16, 1, 16))
    ours, components = R.summary(fit, new).errors[:, 1]
    assert fit.converged and ours < components / 10


def test_a_network_too_large_for_its_curvature_still_converges():
    R.set_seed(1)
    fit = autoencoder(helix(np.random.default_rng(1), 1000), c(60, 1, 60), reltol=0.1)
    assert fit.converged and fit.error < fit.pca_error / 10


def test_repeated_rows_are_reproduced():
    assert autoencoder(np.repeat(np.eye(3), 200, axis=0), c(4, 2, 4)).error < 1e-6


def test_large_data_trains_on_minibatches_down_to_the_noise():
    R.set_seed(1)
    fit = autoencoder(helix(np.random.default_rng(1), 10_000), c(16, 1, 16))
    assert fit.converged and fit.error < 0.05**2


def test_the_seed_decides_the_fit_and_the_stream_moves_on(fit):
    R.set_seed(1)
    first = R.runif(1)
    R.set_seed(1)
    assert R.identical(autoencoder(FLOWERS, c(6, 2, 6), scale=True).weights, fit.weights)
    assert R.runif(1) != first


def test_codes_decode_to_reconstructions_in_the_datas_units(fit):
    restored = predict(fit, R.iris[c(5, 105), c(5, 4, 3, 2, 1)], type="reconstruction")
    assert list(R.rownames(restored)) == ["5", "105"] and list(R.colnames(restored)) == list(R.names(FLOWERS))
    np.testing.assert_allclose(predict(fit, code=fit.code[c(5, 105), :]), restored)
    np.testing.assert_allclose(predict(pickle.loads(pickle.dumps(fit)), FLOWERS.to_pandas()), fit.code)
    misses = (R.fitted(fit).to_numpy() - FLOWERS.to_numpy()) / fit.scale.to_numpy()
    assert np.mean(misses**2) == pytest.approx(fit.error) and fit.error < fit.pca_error


def test_a_row_with_na_has_no_code(fit):
    assert np.isnan(predict(fit, np.array([[5, np.nan, 1, 1], [5, 3, 1, 1]])).to_numpy()).tolist() == [[True] * 2, [False] * 2]  # fmt: skip


def test_stopping_early_is_said():
    with pytest.warns(RWarning, match="did not converge in 3 passes"):
        fit = autoencoder(FLOWERS, maxit=3)
    assert "NOT converged after 3 passes" in repr(fit)


@pytest.mark.parametrize("size", [1, 2, 3])
def test_each_picture_is_a_page(size, tmp_path):
    R.png(str(tmp_path / "page%d.png"))
    R.plot(autoencoder(FLOWERS, size, "linear"), dimens=c(3, 1))
    R.dev_off()
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fit: autoencoder(R.iris), "Species"),
        (lambda fit: autoencoder(R.airquality), "'x'"),
        (lambda fit: autoencoder(FLOWERS, c(8, 5, 8)), "too long a code"),
        (lambda fit: autoencoder(FLOWERS, c(8, 1.5)), "whole number"),
        (lambda fit: autoencoder(R.cbind(FLOWERS, k=1), scale=True), "column 'k'"),
        (lambda fit: autoencoder(np.ones((9, 3))), "must vary"),
        (lambda fit: autoencoder(FLOWERS, decay=-1), "'decay'"),
        (lambda fit: predict(fit, FLOWERS, code=fit.code), "cannot come with"),
        (lambda fit: predict(fit, code=np.ones((2, 3))), "3 columns"),
        (lambda fit: R.plot(fit, "fit", dimens=c(1, 5)), "'dimens'"),
        (lambda fit: R.plot(fit, "code", dimens=c(1, 2)), "'dimens'"),
    ],
)
def test_bad_input_names_its_cause(fit, call, message):
    with pytest.raises(RError, match=message):
        call(fit)
