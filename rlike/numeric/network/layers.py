"""A network's outputs, and its gradient by back-propagation (Rumelhart, Hinton and Williams 1986).

Cases are columns here, so that each unit's values lie together in memory. All weights are in one flat
array, unit after unit: first the bias, and then a weight for each unit of the layer before.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats

_LEAST_CHANCE = 1e-80


class Activation(NamedTuple):
    """`apply` works in place. `slope` is the derivative, given the function's value."""

    apply: Callable[[Floats], object]
    slope: Callable[[Floats], Floats | float]


def _logistic(x: Floats) -> None:
    # By way of tanh, which cannot overflow.
    x[...] = 0.5 + 0.5 * np.tanh(0.5 * x)


def saturating_logistic(x: Floats) -> None:
    """The logistic function of R's nnet, which is exactly 0 or 1 beyond 15."""
    low, high = x < -15, x > 15
    np.exp(np.negative(x, out=x), out=x)
    x += 1
    np.reciprocal(x, out=x)
    x *= ~low
    np.maximum(x, high, out=x)


ACTIVATIONS = {
    "tanh": Activation(lambda x: np.tanh(x, out=x), lambda y: 1 - y * y),
    "logistic": Activation(_logistic, lambda y: y * (1 - y)),
    "relu": Activation(lambda x: np.maximum(x, 0, out=x), np.sign),
    "linear": Activation(lambda x: None, lambda y: 1.0),
}
_WITH_NNETS = ACTIVATIONS | {"saturating": Activation(saturating_logistic, lambda y: y * (1 - y))}

# From the outputs, a loss and its derivative by each output.
Loss = Callable[[Floats], tuple[float, Floats]]


def squared_error(targets: Floats, weights: Floats | None = None) -> Loss:
    def loss(outputs: Floats) -> tuple[float, Floats]:
        errors = outputs - targets
        weighted = errors if weights is None else weights * errors
        return float(np.vdot(weighted, errors)), 2 * weighted

    return loss


def entropy(targets: Floats, weights: Floats) -> Loss:
    """The binomial divergence of logistic outputs from targets in [0, 1]. It takes the units' inputs."""
    both = np.concatenate([targets, 1 - targets])
    own = float((weights * both * np.log(np.where(both > 0, both, 1))).sum())
    both *= weights

    def loss(scores: Floats) -> tuple[float, Floats]:
        saturating_logistic(chances := scores.copy())
        logs = np.log(np.maximum(np.concatenate([chances, 1 - chances]), _LEAST_CHANCE))
        return own - float(np.vdot(both, logs)), weights * (chances - targets)

    return loss


def softmax(scores: Floats) -> Floats:
    shares: Floats = scores - scores.max(axis=0)
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=0)
    return shares


def multinomial(counts: Floats, weights: Floats) -> Loss:
    """Minus the log-likelihood of class counts, from the scores that go into a softmax."""
    counts = counts * weights
    totals, seen = counts.sum(axis=0), np.flatnonzero(counts)
    seen_counts = counts.ravel()[seen]

    def loss(scores: Floats) -> tuple[float, Floats]:
        blame = softmax(scores)
        total = -float(seen_counts @ _logs(blame.take(seen)))
        blame *= totals
        blame -= counts
        return total, blame

    return loss


def censored_multinomial(possible: Floats, weights: Floats) -> Loss:
    """The same, where a case is only known to be of a class whose target is not 0."""

    def loss(scores: Floats) -> tuple[float, Floats]:
        shares = softmax(scores)
        allowed = shares * (possible != 0)
        chances = allowed.sum(axis=0)
        return -float(weights @ _logs(chances)), weights * (shares - allowed / chances)

    return loss


def _logs(chances: Floats) -> Floats:
    """R's nnet takes the logarithm of 0 to be -1000."""
    return np.maximum(np.log(chances), -1000.0)


class Network(NamedTuple):
    """The number of units in each layer, the inputs first, and the activation of each layer after those.

    With `skip`, each output unit ends with a weight for each input.
    """

    sizes: tuple[int, ...]
    activations: tuple[str, ...]
    skip: bool = False

    @property
    def shapes(self) -> list[tuple[int, int]]:
        """For each layer, its units and the weights of each."""
        shapes = [(units, before + 1) for before, units in pairwise(self.sizes)]
        return [*shapes[:-1], (shapes[-1][0], shapes[-1][1] + self.sizes[0])] if self.skip else shapes

    @property
    def weight_count(self) -> int:
        return sum(units * each for units, each in self.shapes)

    def matrices(self, weights: Floats) -> list[Floats]:
        """A view of each layer's weights, with a row for each unit."""
        views, start = [], 0
        for units, each in self.shapes:
            views.append(weights[start : (start := start + units * each)].reshape(units, each))
        return views

    def values(self, weights: Floats, inputs: Floats) -> list[Floats]:
        """What the units of each layer hold, from the inputs to the outputs."""
        values = [inputs]
        for matrix, activation, before in zip(self.matrices(weights), self.activations, self.sizes):
            units = matrix[:, 1 : before + 1] @ values[-1]
            units += matrix[:, :1]
            if matrix.shape[1] > before + 1:
                units += matrix[:, before + 1 :] @ inputs
            _WITH_NNETS[activation].apply(units)
            values.append(units)
        return values

    def gradient(self, weights: Floats, values: list[Floats], blame: Floats) -> Floats:
        """Of a loss whose derivative by the outputs is `blame`, which is overwritten."""
        gradient = np.empty_like(weights)
        matrices, slopes = self.matrices(weights), self.matrices(gradient)
        for layer in reversed(range(len(matrices))):
            end = self.sizes[layer] + 1
            if self.activations[layer] != "linear":
                blame *= _WITH_NNETS[self.activations[layer]].slope(values[layer + 1])
            slopes[layer][:, 0] = blame.sum(axis=1)
            slopes[layer][:, 1:end] = blame @ values[layer].T
            if slopes[layer].shape[1] > end:
                slopes[layer][:, end:] = blame @ values[0].T
            if layer:
                blame = np.dot(matrices[layer][:, 1:end].T, blame)
        return gradient

    def jacobian(self, weights: Floats, values: list[Floats]) -> Floats:
        """The derivatives by each weight (rows) of each output in each case, for a network without `skip`."""
        outputs, cases = values[-1].shape
        jacobian = np.empty((len(weights), outputs, cases), weights.dtype)
        blame, end = np.eye(outputs, dtype=weights.dtype)[:, :, None], len(weights)
        for layer, matrix in reversed(list(enumerate(self.matrices(weights)))):
            slope = np.atleast_2d(_WITH_NNETS[self.activations[layer]].slope(values[layer + 1]))
            blame = blame * slope[:, None].astype(weights.dtype)
            own = jacobian[end - matrix.size : end].reshape(*matrix.shape, outputs, cases)
            own[:, 0] = blame
            np.multiply(blame[:, None], values[layer][:, None], out=own[:, 1:])
            if end := end - matrix.size:
                blame = np.dot(matrix[:, 1:].T, blame.reshape(len(blame), -1)).reshape(-1, *blame.shape[1:])
        return jacobian.reshape(len(weights), -1)

    def loss_and_gradient(self, weights: Floats, inputs: Floats, loss: Loss) -> tuple[float, Floats]:
        values = self.values(weights, inputs)
        total, blame = loss(values[-1])
        return total, self.gradient(weights, values, blame)

    def split(self, layer: int) -> tuple[Network, Network]:
        """The network up to a layer, and the one that takes that layer as its inputs."""
        sizes, activations = self.sizes, self.activations
        return Network(sizes[: layer + 1], activations[:layer]), Network(sizes[layer:], activations[layer:])
