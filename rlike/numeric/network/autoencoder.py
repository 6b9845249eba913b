"""Training an autoencoder (Kramer 1991), whose code and output layers are linear.

From random weights such a network often settles on a code that folds or tears the data. So each half is
first fitted to a guessed code: the principal components, and coordinates measured along the data. The guess
that trains best goes on.
"""

from __future__ import annotations

import contextlib

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.threads import one_blas_thread
from rlike.numeric.network import unrolling
from rlike.numeric.network.layers import Network
from rlike.numeric.network.training import Regression, Trained, train_briefly, train_on_all, train_on_batches
from rlike.numeric.random import stream

_MOST_CASES_FOR_A_START, _MOST_CASES_FOR_A_TRIAL = 1000, 300
_POINTS_ON_A_LINE, _POINTS_ON_A_SHEET = 60, 400
_CASES_TO_TRACE_A_CURVE = 1000
_PASSES_WORTH_A_FULL_START = 5
_WEIGHTS_WORTH_THREADS = 20_000
_EFFORT_ON_A_HALF, _EFFORT_ON_A_TRIAL, _EFFORT_BEFORE_BATCHES = 50, 25, 200


def architecture(variables: int, hidden: tuple[int, ...], activation: str) -> Network:
    sizes = (variables, *hidden, variables)
    linear = (code_layer(sizes), len(sizes) - 1)
    return Network(sizes, tuple("linear" if i in linear else activation for i in range(1, len(sizes))))


def code_layer(sizes: tuple[int, ...]) -> int:
    """The narrowest hidden layer; of several, the middle one."""
    narrowest = [i for i in range(1, len(sizes) - 1) if sizes[i] == min(sizes[1:-1])]
    return narrowest[len(narrowest) // 2]


def _is_linear(network: Network) -> bool:
    return set(network.activations) == {"linear"}


def train(
    network: Network, x: Floats, axes: Floats, decay: float, passes: int, tolerance: float, batch: int
) -> Trained:
    """Learn to reproduce the columns of `x`, which have a mean square of 1 and principal `axes`."""
    with one_blas_thread() if network.weight_count < _WEIGHTS_WORTH_THREADS else contextlib.nullcontext():
        return _train(network, x, axes, decay, passes, tolerance, batch)


def _train(
    network: Network, x: Floats, axes: Floats, decay: float, passes: int, tolerance: float, batch: int
) -> Trained:
    cases, size = x.shape[1], min(network.sizes[1:-1])
    # A fit that is allowed few passes spends little on its start, too.
    care = min(passes / _PASSES_WORTH_A_FULL_START, 1)
    shuffled = x[:, np.argsort(stream.uniforms(cases))[:_MOST_CASES_FOR_A_START]]
    start = _best_start(network, shuffled, axes, decay, care)
    problem = Regression(network, x, x, decay)
    if batch < cases:
        # Noisy steps are slow to straighten a rough start.
        start = train_briefly(
            Regression(network, shuffled, shuffled, decay), start, int(care * _EFFORT_BEFORE_BATCHES)
        ).weights
        return train_on_batches(problem, start, passes, tolerance, batch)
    trained = train_on_all(problem, start, passes, tolerance)
    passes -= len(trained.losses)
    if size > 1 or cases >= _CASES_TO_TRACE_A_CURVE or _is_linear(network) or not passes:
        return trained
    filled = np.hstack([x, _along_the_curve(network, trained.weights, x, _CASES_TO_TRACE_A_CURVE - cases)])
    problem = Regression(network, filled, filled, decay)
    weights, losses, converged = train_on_all(problem, trained.weights, passes, tolerance)
    return Trained(weights, trained.losses + [loss * cases / filled.shape[1] for loss in losses], converged)


def _along_the_curve(network: Network, weights: Floats, x: Floats, count: int) -> Floats:
    """Made-up cases, evenly spaced on the fitted curve and scattered about it as far as the real ones are.

    Few cases fix the curve well, but leave gaps in which the encoder is free to give a wild code.
    """
    layer = code_layer(network.sizes)
    values, decoder = network.values(weights, x), network.split(layer)[1]
    own = weights[-decoder.weight_count :]
    codes = np.linspace(values[layer].min(), values[layer].max(), 1000)
    steps = np.linalg.norm(np.diff(decoder.values(own, codes[None])[-1]), axis=0)
    even = np.interp(np.linspace(0, steps.sum(), count), np.r_[0, steps.cumsum()], codes)
    misses = (x - values[-1])[:, (stream.uniforms(count) * x.shape[1]).astype(int)]
    return np.asarray(decoder.values(own, even[None])[-1] + misses)


def _best_start(network: Network, shuffled: Floats, axes: Floats, decay: float, care: float) -> Floats:
    from scipy.spatial.distance import cdist

    size = min(network.sizes[1:-1])
    outline = unrolling.thinned(shuffled, _POINTS_ON_A_LINE if size == 1 else int(care * _POINTS_ON_A_SHEET))
    codes = [axes[:, :size].T @ outline]
    if not _is_linear(network) and outline.shape[1] > size:
        apart = cdist(outline.T, outline.T)
        codes.append(unrolling.along_the_line(apart) if size == 1 else unrolling.along_the_sheet(apart, size))
    sample = shuffled[:, :_MOST_CASES_FOR_A_TRIAL]
    effort = int(care * _EFFORT_ON_A_HALF)
    starts = (_fitted_halves(network, outline, axes, code, decay, effort) for code in codes)
    trials = (
        train_briefly(Regression(network, sample, sample, decay), w, int(care * _EFFORT_ON_A_TRIAL))
        for w in starts
    )
    return min(trials, key=lambda trial: trial.losses[-1]).weights


def _fitted_halves(
    network: Network, x: Floats, axes: Floats, code: Floats, decay: float, effort: int
) -> Floats:
    code = code / np.maximum(code.std(axis=1, keepdims=True), 1e-12)
    encoder, decoder = network.split(code_layer(network.sizes))
    halves = (
        _fitted_half(Regression(encoder, x, code, decay), axes, effort),
        _fitted_half(Regression(decoder, code, x, decay), np.eye(len(code)), effort),
    )
    return np.concatenate(halves)


def _fitted_half(problem: Regression, axes: Floats, effort: int) -> Floats:
    """Random hidden layers that look along the leading `axes`, and a last by least squares, then trained."""
    network = problem.network
    weights = 2 * stream.uniforms(network.weight_count) - 1
    *hidden, last = network.matrices(weights)
    for matrix in hidden:
        matrix[:, 1:] *= np.sqrt(3 / (matrix.shape[1] - 1))
    if hidden:
        seen = axes[:, : min(network.sizes[1:-1])]
        hidden[0][:, 1:] = hidden[0][:, 1:] @ seen @ seen.T
    features = network.values(weights, problem.inputs)[-2]
    design = np.vstack([np.ones(features.shape[1]), features]).T
    ridge = np.sqrt(100 * problem.decay) * np.eye(design.shape[1])
    wanted = np.vstack([problem.targets.T, np.zeros((len(ridge), len(last)))])
    last[...] = np.linalg.lstsq(np.vstack([design, ridge]), wanted)[0].T
    return train_briefly(problem, weights, effort).weights
