"""SciPy's QUADPACK (Piessens and others 1983), for an integrand that takes many points at once.

SciPy asks for one value at a time. But it only ever halves an interval, and it asks first for the middle,
so that question tells all the points of the rule, and they are evaluated together.
"""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.scipy_routines import alone

# Words of SciPy's complaints, in the order of QUADPACK's codes, and R's way of putting each.
_FAILURES = {
    "maximum number of subdivisions": "maximum number of subdivisions reached",
    "occurrence of roundoff": "roundoff error was detected",
    "Extremely bad": "extremely bad integrand behaviour",
    "extrapolation table": "roundoff error is detected in the extrapolation table",
    "probably divergent": "the integral is probably divergent",
}


class Integral(NamedTuple):
    value: float
    error: float
    pieces: int
    message: str


def _by_quad(f: Callable[[float], float], lower: float, upper: float, *limits: Any) -> Integral:
    """The `limits` are those of the absolute error, the relative error and the number of pieces."""
    from scipy.integrate import quad

    value, error, details, *complaint = quad(f, lower, upper, (), True, *limits)
    said = " ".join(complaint[0].split()) if complaint else "OK"
    message = next((ours for words, ours in _FAILURES.items() if words in said), said)
    return Integral(value, error, details["last"], message)


def _by_extension(f: Callable[[float], float], lower: float, upper: float, *limits: Any) -> Integral:
    """The same, with one end finite, and without the quarter of a second that importing `quad` takes."""
    routines = alone("scipy.integrate._quadpack")
    routine, ends = routines._qagse, (lower, upper)
    if math.isinf(lower) or math.isinf(upper):
        routine, ends = routines._qagie, (upper, -1) if math.isinf(lower) else (lower, 1)
    value, error, details, code = routine(f, *ends, (), True, *limits)
    return Integral(value, error, details["last"], ("OK", *_FAILURES.values())[code])


@functools.cache
def _quadrature() -> Callable[..., Integral]:
    """The extension is private to SciPy, so it is used only if it passes a trial."""
    with contextlib.suppress(Exception):
        trials = [_by_extension(math.exp, lower, 0.0, 1e-9, 1e-9, 50).value for lower in (-1.0, -math.inf)]
        if np.allclose(trials, [1 - math.exp(-1), 1]):
            return _by_extension
    return _by_quad


@functools.cache
def _rule(is_infinite: bool) -> Floats:
    """The points of the Kronrod rule on [-1, 1], in the order in which SciPy asks for them."""
    asked: list[float] = []

    def note(x: float) -> float:
        asked.append(x)
        return 0.0

    _quadrature()(note, *((0, math.inf) if is_infinite else (-1, 1)), 1.0, 1.0, 50)
    return 2 / (1 + np.array(asked)) - 1 if is_infinite else np.array(asked)


def integral(
    f: Callable[[Floats], Floats], lower: float, upper: float, absolute: float, relative: float, pieces: int
) -> Integral:
    """The integral from `lower` up to `upper`, either of which may be infinite."""
    is_infinite, is_folded = math.isinf(lower) or math.isinf(upper), math.isinf(lower) and math.isinf(upper)
    # The whole line is folded onto its positive half, and a half line is mapped onto (0, 1].
    lower = 0.0 if is_folded else lower
    origin, sign = (upper, -1.0) if math.isinf(lower) else (lower, 1.0)
    rule, answers = _rule(is_infinite), list[float]()
    by_middle: dict[float, tuple[float, float]] = {}

    def expect(a: float, b: float) -> None:
        middle = (a + b) / 2
        by_middle[origin + sign * (1 - middle) / middle if is_infinite and middle else middle] = a, b

    def answer(x: float) -> float:
        if not answers:
            a, b = by_middle.pop(x if x in by_middle else min(by_middle, key=lambda each: abs(each - x)))
            points = (middle := (a + b) / 2) + (b - a) / 2 * rule
            if is_infinite:
                points = origin + sign * (1 - points) / points
            answers.extend((f(points) + f(-points) if is_folded else f(points))[::-1].tolist())
            expect(a, middle)
            expect(middle, b)
        return answers.pop()

    expect(*((0.0, 1.0) if is_infinite else (lower, upper)))
    return _quadrature()(answer, lower, upper, absolute, relative, pieces)
