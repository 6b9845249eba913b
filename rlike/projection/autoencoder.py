"""Autoencoders: principal components that may bend. R has none, so the interface follows prcomp."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import require_finite_entries
from rlike.base.linalg.scale import centers_and_spreads, numbers_or
from rlike.language import export, method
from rlike.language.generics import fitted, predict, render, summary
from rlike.modelling.new_rows import matching_columns
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.linalg.principal_axes import principal_axes
from rlike.numeric.network import autoencoder as algorithm
from rlike.numeric.network.layers import ACTIVATIONS, Network
from rlike.values import Array, Double, Integer, List, Record, RError, Vector, warn
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_count,
    as_finite,
    numeric_matrix,
    numeric_vector,
)
from rlike.values.types.vector import numbered_labels

_MOST_ROWS_AT_ONCE = 4000
_USUAL_BATCH = 256


class Autoencoder(Record):
    """A trained autoencoder. Errors are mean squares of a cell, after centring and scaling."""

    R_CLASS = ("autoencoder",)
    code: Array
    """The code of each row."""
    error: float
    pca_error: float
    """The error of as many principal components as the code has dimensions."""
    loss: Vector
    """The error with the penalty for decay, after each pass over the data."""
    iter: int
    converged: bool
    hidden: Vector
    activation: str
    weights: List
    """A matrix for each layer, with a row for each unit: its bias, and then its weights."""
    center: Any
    scale: Any
    rotation: Array
    """The principal axes behind `pca_error`."""
    data: Array


class AutoencoderSummary(Record):
    """The `fit`, and a table `errors` that sets its error beside that of principal components."""

    R_CLASS = ("summary.autoencoder",)
    fit: Autoencoder
    errors: Array


@export(draws=True)
def autoencoder(
    x: Any, hidden: Any = (16, 2, 16), activation: Any = "tanh", center: Any = True, scale_: Any = False,
    decay: Any = None, maxit: Any = 5000, reltol: Any = 0.01, batch_size: Any = None,
) -> Autoencoder:  # fmt: skip
    """Train a neural network to reproduce each row of `x` from a code of few dimensions.

    `predict(fit, newdata)` gives codes, `predict(fit, newdata, type="reconstruction")` the rows that they
    stand for, and `predict(fit, code=z)` decodes given codes.

    Args:
        x: A numeric matrix or data frame.
        hidden: The number of units in each hidden layer. The narrowest holds the code.
        activation: "tanh", "logistic", "relu" or "linear". The code and the output are always linear.
        center: As in `prcomp`.
        scale_: As in `prcomp`.
        decay: The penalty on each squared weight, beside the sum of squared errors of data scaled to a mean
            square of 1. By default 0.002, or 0 for a linear network.
        maxit: The most passes over the data. Under 5, the search for a start is cut short too.
        reltol: Training has converged when a stretch of steps lowers the loss by less than this share. With
            minibatches, it is when three stretches of 500 or more have each gained less.
        batch_size: Rows in a minibatch. By default all of up to 4,000 rows, and 256 of more.

    Returns:
        An `Autoencoder`, with `code`, `error`, `pca_error`, `loss`, `iter`, `converged`, `hidden`,
        `activation`, `weights`, `center`, `scale`, `rotation` and `data`.

    >>> set_seed(1)
    >>> angle = runif(200, 0, 5)
    >>> fit = autoencoder(cbind(cos(angle), sin(angle)), hidden=c(8, 1, 8))
    >>> print(fit.error < fit.pca_error / 100)
    True
    """
    matrix = numeric_matrix(x)
    require_finite_entries(matrix, "x")
    rows, variables = matrix.data.shape
    activation = as_choice(activation, "activation", tuple(ACTIVATIONS))
    network = algorithm.architecture(variables, _layer_sizes(hidden, matrix), activation)
    require_memory(4 * rows * sum(network.sizes) + 50 * network.weight_count, "this autoencoder")
    usual_decay = 0.0 if activation == "linear" else 0.002
    penalty = usual_decay if decay is None else as_finite(decay, "decay", 0)
    passes, tolerance = as_count(maxit, "maxit", 1), as_finite(reltol, "reltol", 0, 0.999999)
    usual_batch = rows if rows <= _MOST_ROWS_AT_ONCE else _USUAL_BATCH
    batch = usual_batch if batch_size is None else as_count(batch_size, "batch_size", 1)

    centers, spreads = centers_and_spreads(matrix, center, scale_, "scale_")
    fit = Autoencoder({"center": False if centers is None else centers})
    fit["scale"] = False if spreads is None else spreads
    standard = _standardised(fit, matrix)
    if not (is_usable := np.isfinite(standard).all(axis=1)).all():
        column = matrix.column_label(int(is_usable.argmin()))
        raise RError(f"{column} of 'x' is constant, or its center or scale is not usable")
    with np.errstate(over="ignore"):
        unit = float(np.sqrt(np.mean(standard**2)))
    if not 1e-140 < unit < 1e140:
        raise RError("'x' must vary, and by an amount between 1e-140 and 1e140")
    _, axes = principal_axes(standard.T, np.zeros(variables), np.ones(variables))
    trained = algorithm.train(network, standard / unit, axes, penalty, passes, tolerance, batch)
    if not trained.converged:
        warn(f"the autoencoder did not converge in {passes} passes: raise 'maxit'")

    layers = network.matrices(trained.weights)
    layers[0][:, 1:] /= unit
    layers[-1] *= unit
    size = min(network.sizes[1:-1])
    fit["hidden"], fit["activation"] = Vector(np.array(network.sizes[1:-1])), activation
    fit["weights"] = List([Array(layer) for layer in layers])
    fit["data"] = matrix._replace(data=matrix.data.copy()).to_array()
    fit["rotation"] = Array(axes[:, :size], (matrix.column_names, numbered_labels(size, "PC")))
    fit["loss"] = Vector(np.array(trained.losses) * unit**2 / standard.size)
    fit["iter"], fit["converged"] = Integer(len(trained.losses)), trained.converged
    fit["code"] = _encoded(fit, matrix)
    fit["error"], fit["pca.error"] = map(Double, _errors(fit, matrix)[:2])
    return fit


def _layer_sizes(hidden: Any, matrix: NumericMatrix) -> tuple[int, ...]:
    sizes = numeric_vector(hidden, "hidden")
    if not 1 <= len(sizes) <= 100 or not ((sizes >= 1) & (sizes <= 1e6) & (sizes == np.floor(sizes))).all():
        raise RError("'hidden' must give a whole number of units, 1 or more, for each of 1 to 100 layers")
    rows, variables = matrix.data.shape
    if sizes.min() > min(variables, rows - 1):
        raise RError(
            f"the narrowest layer of 'hidden' has {sizes.min():.0f} units, which is too long a code for "
            f"{rows} rows of {variables} columns"
        )
    return tuple(sizes.astype(int).tolist())


def _standardised(fit: Autoencoder, matrix: NumericMatrix) -> Floats:
    """Centred and scaled, with a column for each row of the data."""
    with np.errstate(all="ignore"):
        standard = (matrix.data - numbers_or(fit.center, 0.0, matrix)) / numbers_or(fit.scale, 1.0, matrix)
    return np.ascontiguousarray(standard.T)


def _halves(fit: Autoencoder) -> list[tuple[Network, Floats]]:
    """The encoder and the decoder, each with its weights."""
    network = algorithm.architecture(fit.data.shape[1], tuple(map(int, fit.hidden)), fit.activation)
    encoder, decoder = network.split(algorithm.code_layer(network.sizes))
    weights = np.concatenate([layer.doubles().ravel() for layer in fit.weights])
    return list(zip((encoder, decoder), np.split(weights, [encoder.weight_count])))


def _encoded(fit: Autoencoder, matrix: NumericMatrix) -> Array:
    encoder, weights = _halves(fit)[0]
    code = encoder.values(weights, _standardised(fit, matrix))[-1]
    return Array(code.T, (matrix.row_names, numbered_labels(len(code), "Code")))


def decoded(fit: Autoencoder, code: Floats) -> Floats:
    """The rows that some codes stand for, in the data's own units."""
    decoder, weights = _halves(fit)[1]
    data, standard = numeric_matrix(fit.data), decoder.values(weights, code.T)[-1].T
    return np.asarray(standard * numbers_or(fit.scale, 1.0, data) + numbers_or(fit.center, 0.0, data))


def _errors(fit: Autoencoder, matrix: NumericMatrix) -> Floats:
    """The mean squared errors of the network, of principal components, and of the centre alone."""
    standard = restored = _standardised(fit, matrix)
    for half, weights in _halves(fit):
        restored = half.values(weights, restored)[-1]
    axes = fit.rotation.doubles()
    return np.array([np.mean((standard - guess) ** 2) for guess in (restored, axes @ (axes.T @ standard), 0)])


def _rows(fit: Autoencoder, newdata: Any) -> NumericMatrix:
    return matching_columns(fit.data if newdata is None else newdata, fit.data.dimnames[1], fit.data.shape[1])


@method(predict, Autoencoder)
def _predict(object: Autoencoder, newdata: Any = None, type: Any = None, code: Any = None) -> Array:
    """The "code" or the "reconstruction" of each row of `newdata`, or the reconstruction of each `code`."""
    usual = "code" if code is None else "reconstruction"
    wanted = usual if type is None else as_choice(type, "type", ("code", "reconstruction"))
    if code is None:
        codes = numeric_matrix(_encoded(object, _rows(object, newdata)))
    elif newdata is not None or wanted == "code":
        raise RError("a given 'code' is decoded, so it cannot come with 'newdata' or type=\"code\"")
    else:
        codes = matching_columns(code, object.code.dimnames[1], object.code.shape[1], "code", warns=False)
    if wanted == "code":
        return codes.to_array()
    return Array(decoded(object, codes.data), (codes.row_names, object.data.dimnames[1]))


@method(fitted, Autoencoder)
def _fitted(object: Autoencoder) -> Array:
    return _predict(object, type="reconstruction")


@method(summary, Autoencoder)
def _summary(object: Autoencoder, newdata: Any = None) -> AutoencoderSummary:
    """The errors on the training data or, more honestly, on `newdata`."""
    rows = _rows(object, newdata)
    require_finite_entries(rows, "newdata")
    errors = _errors(object, rows)
    labels = (("Autoencoder", "PCA"), ("Mean squared error", "Proportion of Variance"))
    table = Array(np.column_stack([errors[:2], 1 - errors[:2] / errors[2]]), labels)
    return AutoencoderSummary({"fit": object, "errors": table})


def _heading(fit: Autoencoder) -> str:
    rows, variables = fit.data.shape
    layers = "-".join(map(str, (variables, *map(int, fit.hidden), variables)))
    weights = sum(map(len, fit.weights))
    outcome = "Converged after" if fit.converged else "NOT converged after"
    return (
        f"A {layers} {fit.activation} autoencoder with {weights} weights\n"
        f"{outcome} {int(fit.iter)} pass{'es' * (int(fit.iter) > 1)} over {rows} rows\n"
    )


@method(render, Autoencoder)
def _render(x: Autoencoder, digits: Any = 4) -> str:
    return f"{_heading(x)}Mean squared error: {x.error:.{as_count(digits, 'digits', 1, 22)}g}\n"


@method(render, AutoencoderSummary)
def _render_summary(x: AutoencoderSummary, digits: Any = 4) -> str:
    size = x.fit.code.shape[1]
    title = f"Reconstruction from {size} dimension{'s' * (size > 1)}"
    return f"{_heading(x.fit)}\n{title}:\n{render(x.errors, digits=digits)}"
