"""Least squares for a network with weight decay: on all the cases at once, or on minibatches."""

from __future__ import annotations

import contextlib
from typing import Any, NamedTuple

import numpy as np

from rlike.numeric.arrays import AnyArray, Floats
from rlike.numeric.execution.progress import Progress
from rlike.numeric.linalg import lapack
from rlike.numeric.network.layers import Network, squared_error
from rlike.numeric.random import stream

# Quasi-Newton steps gain unevenly, so progress is judged over this many.
_PATIENCE = 50
# A step that uses the curvature goes about as far as this many quasi-Newton ones.
_WORTH_OF_CURVATURE = 5
_MOST_PRODUCTS_FOR_CURVATURE = 4e8
_BATCHES_IN_A_STRETCH = 500
_FIRST_RATE, _LAST_RATE = 4e-3, 2e-4


class Trained(NamedTuple):
    """`losses` has the penalised sum of squares after each pass over the data."""

    weights: Floats
    losses: list[float]
    converged: bool


class Regression(NamedTuple):
    """Inputs and targets, with a column for each case. `decay` times the squared weights joins the loss."""

    network: Network
    inputs: AnyArray
    targets: AnyArray
    decay: float

    def loss_and_gradient(self, weights: Floats) -> tuple[float, Floats]:
        loss, gradient = self.network.loss_and_gradient(weights, self.inputs, squared_error(self.targets))
        gradient += 2 * self.decay * weights
        return loss + self.decay * float(weights @ weights), gradient

    @property
    def affords_curvature(self) -> bool:
        count = self.network.weight_count
        return max(self.targets.size, count) * count**2 < _MOST_PRODUCTS_FOR_CURVATURE


def train_briefly(problem: Regression, start: Floats, effort: int) -> Trained:
    """As far as about `effort` quasi-Newton steps would go."""
    return train_on_all(
        problem, start, effort // (_WORTH_OF_CURVATURE if problem.affords_curvature else 1), 0
    )


def train_on_all(problem: Regression, start: Floats, passes: int, tolerance: float) -> Trained:
    """Until a stretch of steps lowers the loss by less than `tolerance` of itself."""
    with Progress("Training") as progress:
        descend = _marquardt if problem.affords_curvature else _quasi_newton
        return descend(problem, start, passes, tolerance, progress)


def _has_stalled(losses: list[float], stretch: int, tolerance: float) -> bool:
    return len(losses) > stretch and losses[-1] > (1 - tolerance) * losses[-1 - stretch]


def _marquardt(
    problem: Regression, weights: Floats, passes: int, tolerance: float, progress: Progress
) -> Trained:
    """Damped Gauss-Newton steps (Marquardt 1963), with the rule for the damping of Nielsen (1999)."""
    network, inputs, _, decay = problem
    loss, gradient = problem.loss_and_gradient(weights)
    damping, losses = loss / 10, list[float]()
    rough_inputs: AnyArray = inputs.astype(np.float32)
    while len(losses) < passes and not _has_stalled(losses, _PATIENCE // _WORTH_OF_CURVATURE, tolerance):
        # Single precision is twice as quick, and the curvature need not be exact.
        rough: AnyArray = weights.astype(np.float32)
        jacobian = network.jacobian(rough, network.values(rough, rough_inputs))
        curvature = (jacobian @ jacobian.T).astype(np.float64)
        damping = max(damping, 1e-7 * curvature.max())
        for growth in 2.0 ** np.arange(1, 10):
            with contextlib.suppress(lapack.NotPositiveDefiniteError):
                root = lapack.cholesky(curvature + (decay + damping) * np.eye(len(weights)))
                step = lapack.triangular_solve(
                    root, lapack.triangular_solve(root, gradient / -2, transpose=True)
                )
                lower, slopes = problem.loss_and_gradient(weights + step)
                if lower < loss:
                    break
            damping *= growth
        else:
            return Trained(weights, [*losses, loss], converged=True)
        share_of_promise = (loss - lower) / float(step @ (damping * step - gradient / 2))
        damping *= max(1 / 3, 1 - (2 * share_of_promise - 1) ** 3)
        weights, loss, gradient = weights + step, lower, slopes
        losses.append(loss)
        progress.advance()
    return Trained(weights, losses, converged=len(losses) < passes)


def _quasi_newton(
    problem: Regression, start: Floats, passes: int, tolerance: float, progress: Progress
) -> Trained:
    """L-BFGS (Liu and Nocedal 1989)."""
    from scipy.optimize import minimize

    losses: list[float] = []

    def note(intermediate_result: Any) -> None:
        losses.append(float(intermediate_result.fun))
        progress.advance()
        if _has_stalled(losses, _PATIENCE, tolerance):
            raise StopIteration

    limits = {"maxiter": passes, "maxfun": 20 * passes, "maxcor": 20, "ftol": 1e-12}
    found = minimize(
        problem.loss_and_gradient, start, method="L-BFGS-B", jac=True, callback=note, options=limits
    )
    return Trained(found.x, losses or [float(found.fun)], converged=len(losses) < passes)


def train_on_batches(problem: Regression, start: Floats, passes: int, tolerance: float, size: int) -> Trained:
    """Adam (Kingma and Ba 2015). Its rate falls when a stretch of passes gains less than `tolerance`."""
    count = problem.inputs.shape[1]
    # Single precision is twice as quick, and far finer than the noise of a minibatch.
    weights, batches = start.astype(np.float32), _batches(problem, size)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    rate, steps, losses = _FIRST_RATE, 0, list[float]()
    stretch, latest = -(-_BATCHES_IN_A_STRETCH // len(batches)), np.inf
    with Progress("Training") as progress:
        while len(losses) < passes and rate > _LAST_RATE:
            total = 0.0
            for turn in np.argsort(stream.uniforms(len(batches))):
                loss, gradient = batches[turn].loss_and_gradient(weights)
                total, steps = total + loss, steps + 1
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient * gradient - square)
                # The rate builds up at first, so that a good start is not thrown away.
                stride = rate * min(steps / 100, 1) * (1 - 0.999**steps) ** 0.5 / (1 - 0.9**steps)
                weights -= stride * mean / (np.sqrt(square) + 1e-8 * count)
                progress.advance(0, f"pass {len(losses) + 1}")
            losses.append(total)
            if len(losses) % stretch == 0:
                before, latest = latest, sum(losses[-stretch:])
                rate /= 1 if latest < (1 - tolerance) * before else 3
    return Trained(weights.astype(np.float64), losses, converged=rate <= _LAST_RATE)


def _batches(problem: Regression, size: int) -> list[Regression]:
    """The cases dealt at random into problems whose losses add up to the whole one's."""
    network, inputs, targets, decay = problem
    order = np.argsort(stream.uniforms(inputs.shape[1]))
    batches = []
    for cases in np.array_split(order, -(-len(order) // size)):
        own = inputs[:, cases].astype(np.float32)
        wanted = own if targets is inputs else targets[:, cases].astype(np.float32)
        batches.append(Regression(network, own, wanted, decay * len(cases) / len(order)))
    return batches
