"""The loop shared by every rejection sampler, and the draws that the samplers build on.

A sampler is two kernels. `prepare(parameters)` turns a row of numbers into a plan of constants, and
`draw(plan, supply, at)` reads uniforms from position `at` and returns a value and the next position.
Any other kernel can draw with them from `stream.peek`, as `fill` does below.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import accumulate
from typing import Any

import numpy as np

from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.kernels import fastest, lean_kernel
from rlike.numeric.random import stream
from rlike.numeric.random.normal_quantile import FINE_STEPS, normal_quantile

Draw = tuple[float, int]
# A list, a tuple or a row of a matrix.
Parameters = Any

_LOG_2 = math.log(2)
# Partial sums of log(2)^k / k!, which rise to 1.
_EXPONENTIAL_STEPS = (*accumulate(_LOG_2**k / math.factorial(k) for k in range(1, 16)), 1.0)
_MULTIPLES_OF_LOG_2 = np.cumsum([0.0, *[_LOG_2] * 40])


class Sampler:
    """Draws of one distribution. `steps` is what one costs, for `fastest`."""

    def __init__(
        self, prepare: Callable[[Parameters], Any], draw: Callable[[Any, Floats, int], Draw], steps: int = 15
    ) -> None:
        def fill(supply: Floats, rows: Floats, out: Floats, start: int) -> tuple[int, int]:
            at, plan, varies, size = 0, prepare(rows[0]), len(rows) > 1, len(supply)
            for i in range(start, len(out)):
                if varies:
                    plan = prepare(rows[i])
                out[i], after = draw(plan, supply, at)
                if after > size:
                    return i, at
                at = after
            return len(out), at

        fill.__name__ = fill.__qualname__ = f"fill{prepare.__name__}{draw.__name__}"
        self.prepare, self.draw, self._fill, self._steps = prepare, draw, lean_kernel(fill), steps

    def one(self, parameters: Parameters) -> float:
        return stream.one(self.draw, self.prepare(parameters))

    def is_worth_compiling(self, steps: float) -> bool:
        """For a caller that has another way, which takes so many steps."""
        return fastest(self._fill, steps) is not self._fill

    def many(self, n: int, *parameters: float | Floats) -> Floats:
        """Each parameter is one number or n of them."""
        rows = np.empty((n if np.ndarray in map(type, parameters) else 1, len(parameters)))
        for at, each in enumerate(parameters):
            rows[:, at] = each
        fill, out, done = fastest(self._fill, self._steps * n), np.empty(n), 0
        is_interpreted = fill is self._fill
        given: Any = rows.tolist() if is_interpreted else rows
        while done < n:
            with stream.lock:
                supply: Any = stream.peek(1 << min(max((n - done).bit_length() + 2, 8), 15))
                if is_interpreted:
                    done, used = fill(supply.data, given, out.data, done)  # type: ignore[arg-type]
                else:
                    done, used = fill(supply, given, out, done)
                stream.skip(used)
        return out


@lean_kernel
def as_given(parameters: Parameters) -> Parameters:
    """The plan of a sampler that has nothing to prepare."""
    return parameters


@lean_kernel
def uniform(supply: Floats, at: int) -> Draw:
    """The next uniform. The supply's length is a power of two and reading wraps round its end.

    The loop discards a draw that wrapped, and makes it again from a new supply.
    """
    return supply[at & (len(supply) - 1)], at + 1


@lean_kernel
def normal(supply: Floats, at: int) -> Draw:
    """The next standard normal. NumPy's floor, in `fine_uniform`, is slow on one number."""
    last = len(supply) - 1
    whole = math.floor(FINE_STEPS * supply[at & last])
    return normal_quantile((whole + supply[(at + 1) & last]) / FINE_STEPS), at + 2


@lean_kernel
def exponential(supply: Floats, at: int) -> Draw:
    """The next standard exponential: Ahrens and Dieter (1972), algorithm SA."""
    u, at = uniform(supply, at)
    whole = 0.0
    u += u
    while u <= 1.0:
        whole += _LOG_2
        u += u
    u -= 1.0
    if u <= _LOG_2:
        return whole + u, at
    smallest, at = uniform(supply, at)
    step = 0
    while u > _EXPONENTIAL_STEPS[step]:
        another, at = uniform(supply, at)
        smallest = min(smallest, another)
        step += 1
    return whole + smallest * _LOG_2, at


def exponentials_from_each(supply: Floats) -> tuple[Floats, Ints]:
    """What `exponential` gives at each position that is far enough from the end."""
    count = len(supply) - len(_EXPONENTIAL_STEPS)
    fraction, exponent = np.frexp(supply[:count])
    is_power = fraction == 0.5
    u = np.where(is_power, 1.0, 2 * fraction - 1)
    ends = np.arange(1, count + 1)
    rest = np.flatnonzero(u > _LOG_2)
    steps, smallest = np.searchsorted(_EXPONENTIAL_STEPS, u[rest]), supply[rest + 1]
    ends[rest] += steps + 1
    for step in range(1, steps.max(initial=0) + 1):
        longer = np.flatnonzero(steps >= step)
        smallest[longer] = np.minimum(smallest[longer], supply[rest[longer] + 1 + step])
    u[rest] = smallest * _LOG_2
    return _MULTIPLES_OF_LOG_2[is_power - exponent] + u, ends
