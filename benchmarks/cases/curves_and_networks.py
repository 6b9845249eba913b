"""Smoothers, and neural networks."""

from __future__ import annotations

from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Inputs, Peer


def _wave(n: int) -> Inputs:
    def inputs(rng: np.random.Generator) -> dict[str, Any]:
        x = rng.uniform(0, 10, n)
        return {"x": x, "y": np.sin(x) + rng.standard_normal(n)}

    return inputs


def _classes(rng: np.random.Generator) -> dict[str, Any]:
    x = rng.standard_normal((50_000, 10))
    winners = np.argmax(x[:, :4] + rng.gumbel(size=(len(x), 4)), axis=1)
    return {"x": x, "y": np.eye(4)[winners]}


def _helix(n: int) -> Inputs:
    def inputs(rng: np.random.Generator) -> dict[str, Any]:
        t = rng.uniform(0, 4 * np.pi, n)
        return {"x": np.column_stack([np.cos(t), np.sin(t), t / 6]) + rng.normal(0, 0.05, (n, 3))}

    return inputs


def _error_of_mlp_regressor(x: Any) -> float:
    from sklearn.neural_network import MLPRegressor

    fit = MLPRegressor(hidden_layer_sizes=(16, 1, 16), activation="tanh", random_state=0).fit(x, x)
    return float(np.mean((fit.predict(x) - x) ** 2))


CASES = [
    Case(
        "smooth.spline, n = 200,000",
        _wave(200_000),
        lambda x, y: rlike.smooth_spline(x, y),
        "smooth.spline(x, y)",
        lambda fit: fit.y,
        rtol=1e-4,
    ),
    Case(
        "loess, n = 10,000",
        _wave(10_000),
        lambda x, y: rlike.loess("y ~ x", rlike.data_frame(x=x, y=y)),
        "loess(y ~ x)",
        lambda fit: fit.fitted,
    ),
    Case(
        "nnet, 50,000 x 10, 5 hidden units",
        _classes,
        lambda x, y: rlike.nnet(x, y, size=5, softmax=True, maxit=20, trace=False),
        "nnet::nnet(x, y, size = 5, softmax = TRUE, maxit = 20, trace = FALSE)",
        lambda fit: fit.value,
        rtol=1e-4,
    ),
    Case(
        "multinom, 50,000 x 10, 4 classes",
        _classes,
        lambda x, y: rlike.multinom("as.matrix(y) ~ as.matrix(x)", trace=False),
        "nnet::multinom(as.matrix(y) ~ as.matrix(x), trace = FALSE)",
        lambda fit: fit.deviance,
    ),
    *(
        Case(
            f"autoencoder, one pass over a helix of {n:,} rows",
            _helix(n),
            lambda x: rlike.autoencoder(x, (16, 1, 16), maxit=1),
            "",
            lambda fit: fit.error,
            [Peer("MLPRegressor", _error_of_mlp_regressor, float)],
        )
        for n in (1000, 20_000)
    ),
]
