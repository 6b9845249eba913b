"""What all distributions share: missing values, invalid parameters, point masses, edges and inversion.

A family supplies formulas for ordinary arguments only. `density`, `probability`, `quantile` and
`draws` use them directly when everything is ordinary, and otherwise sort the arguments first.
Single numbers may be Python floats, so a formula may raise ArithmeticError, and must not use `~` on them.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.distributions.special import Reals, either, everywhere, log_complement, patched
from rlike.numeric.execution.quiet import quietly
from rlike.numeric.random.rejection import Sampler

_LARGEST = np.finfo(np.float64).max
_SIGN_BIT = np.int64(-(2**63))


class Family(ABC):
    """A distribution. Methods that take x, p or n may assume regular parameters and an interior point."""

    discrete = warns_of_fractions = False
    #: The count that a tail of a discrete distribution ends at.
    to_count: np.ufunc = np.floor
    #: Whether the formulas of density and tail hold for any x, and pass NaN on, given a finite scale.
    covers_line = False
    #: Whether `invert` also takes probabilities above 1/2.
    inverts_large_tails = False
    #: Whether the logarithm that `tail` gives is accurate for the larger tail too.
    logs_large_tails = False
    #: The parameters that are regular, and drawable, within a range that does not depend on the others.
    ranged: tuple[int, ...] = ()
    #: What `regular` and `point_mass` between them allow, for the warning about anything else.
    requirement: str
    #: The kernels of its draws, which take these same parameters. None if it has a `draw` of its own.
    sampler: Sampler | None = None

    @abstractmethod
    def regular(self, *parameters: Reals) -> Reals:
        """Where the parameters describe a distribution with some spread."""

    def point_mass(self, *parameters: Reals) -> Reals:
        """Where other parameters put all the probability; NaN if they are invalid."""
        return np.nan

    def support(self, *parameters: Reals) -> tuple[Reals, Reals]:
        """The smallest and largest possible value."""
        return 0.0, np.inf

    def covers(self, x: Reals, *parameters: Reals) -> bool:
        """Whether the formula of the density holds at every x."""
        return self.covers_line or lies_between(x, *self.support(*parameters))

    @abstractmethod
    def log_density(self, x: Reals, *parameters: Reals) -> Reals:
        """The log density, at a finite edge of the support too."""

    def density(self, x: Reals, *parameters: Reals) -> Reals:
        """The density."""
        return np.exp(self.log_density(x, *parameters))

    @abstractmethod
    def tail(self, x: Reals, lower: bool, log: bool, *parameters: Reals) -> Reals:
        """P(X <= x) or P(X > x). A logarithm need be accurate only for the smaller tail."""

    def estimate(self, p: Reals, lower: bool, *parameters: Reals) -> Reals:
        """A quick quantile for p <= 1/2, which is checked before use. NaN if there is none."""
        return np.nan * p

    def invert(self, p: Reals, lower: bool, log: bool, *parameters: Reals) -> Reals:
        """The quantile for a tail probability of at most 1/2."""
        log_p = p if log else np.log(p)
        x = self.estimate(np.exp(p) if log else p, lower, *parameters)
        close = abs(self.tail(x, lower, True, *parameters) - log_p) <= 1e-12 * (1 + abs(log_p))
        return patched(x, ~close, lambda *rest: search(self, lower, True, *rest), log_p, *parameters)

    def draw(self, n: int, *parameters: Reals) -> Floats:
        """n values from R's stream. Each parameter is one number or n of them."""
        assert self.sampler
        return self.sampler.many(n, *parameters)

    def draw_one(self, *parameters: float) -> float | None:
        """The same for one value. None leaves it to `draws`."""
        return self.sampler.one(parameters) if self.sampler and self.drawable(*parameters) else None

    def drawable(self, *parameters: Reals) -> Reals:
        """Where a draw uses the stream."""
        return self.regular(*parameters)

    def holds(self, test: Callable[..., Reals], parameters: Sequence[Reals]) -> bool:
        """Whether `regular` or `drawable` does everywhere. The ends of a range are the quicker to ask."""
        for each in parameters:
            if type(each) is np.ndarray:
                break
        else:
            return bool(test(*parameters))
        lows, highs = list(parameters), list(parameters)
        for at, each in enumerate(parameters):
            if type(each) is np.ndarray:
                if at not in self.ranged or not each.size:
                    return everywhere(quietly(test, *parameters))
                lows[at], highs[at] = _ends(each)
        return bool(test(*lows) and test(*highs))

    def constant_draw(self, *parameters: Reals) -> Reals:
        """The value of a draw that does not use the stream."""
        point = self.point_mass(*parameters)
        return np.where(np.isfinite(point), point, np.nan)


def density(family: Family, x: Reals, parameters: Sequence[Reals], log: bool) -> Reals:
    """R's d function."""
    formula = family.log_density if log else family.density
    if family.holds(family.regular, parameters) and family.covers(x, *parameters):
        return formula(x, *parameters)
    regular, (low, high) = family.regular(*parameters), family.support(*parameters)
    possible = (x >= low) & (x <= high) & (abs(x) < np.inf)
    point = family.point_mass(*parameters)
    spike = np.where((x == point) & np.isfinite(x), 1.0 if family.discrete else np.inf, 0.0)
    # On the whole line, an infinite x has no distance from an infinite centre.
    is_undefined = np.isnan(point) | (family.covers_line & np.isnan(x - point) & (parameters[-1] < np.inf))
    edge = np.where(regular, 0.0, np.where(is_undefined, np.nan, spike))
    return _combine(np.log(edge) if log else edge, regular & possible, formula, x, parameters)


def probability(family: Family, x: Reals, parameters: Sequence[Reals], lower: bool, log: bool) -> Reals:
    """R's p function."""
    if family.discrete:
        x = family.to_count(x + 1e-7)
    low, high = family.support(*parameters)
    is_usual = family.holds(family.regular, parameters) and lies_between(x, low, high)
    if is_usual and (high is np.inf or everywhere(x < high)):
        return _tail(family, x, lower, log, *parameters)
    regular = family.regular(*parameters)
    inside = (x >= low) & (x > -np.inf) & (x < high)
    top = np.where(regular, high, family.point_mass(*parameters))
    edge = np.where(np.isnan(top), np.nan, (x >= top) == lower)

    def formula(x: Reals, *parameters: Reals) -> Reals:
        return _tail(family, x, lower, log, *parameters)

    return _combine(np.log(edge) if log else edge, regular & inside, formula, x, parameters)


def lies_between(x: Reals, low: Reals, high: Reals) -> bool:
    """Whether all are finite and within the limits, in few steps."""
    if type(x) is float:
        return low <= x <= high and -math.inf < x < math.inf
    if type(x) is np.ndarray and x.size and isinstance(low, float) and isinstance(high, float):
        lowest, highest = _ends(x)
        return bool(low <= lowest and highest <= high and -math.inf < lowest and highest < math.inf)
    return everywhere(np.isfinite(x) & (x >= low) & (x <= high))


def _ends(x: Floats) -> tuple[float, float]:
    """The lowest and the highest, which are NaN if any is."""
    return x.item(x.argmin()), x.item(x.argmax())


def quantile(family: Family, p: Reals, parameters: Sequence[Reals], lower: bool, log: bool) -> Reals:
    """R's q function."""

    def formula(p: Reals, *parameters: Reals) -> Reals:
        if family.inverts_large_tails:
            return same_tail(p, *parameters)
        return either(p > (-math.log(2) if log else 0.5), other_tail, same_tail, p, *parameters)

    def same_tail(p: Reals, *parameters: Reals) -> Reals:
        return family.invert(p, lower, log, *parameters)

    def other_tail(p: Reals, *parameters: Reals) -> Reals:
        return family.invert(log_complement(p) if log else 1 - p, not lower, log, *parameters)

    never, always = (-np.inf, 0.0) if log else (0.0, 1.0)
    regular = family.regular(*parameters)
    inside = (p > never) & (p < always)
    if everywhere(regular & inside):
        return formula(p, *parameters)
    low, high = family.support(*parameters)
    point = family.point_mass(*parameters)
    edge = np.where(inside, point, np.where((p == never) == lower, low, high))
    valid = (p >= never) & (p <= always) & (regular | ~np.isnan(point))
    return _combine(np.where(valid, edge, np.nan), regular & inside, formula, p, parameters)


def draws(family: Family, n: int, parameters: Sequence[Reals]) -> Floats:
    """R's r function. Invalid and degenerate parameters take nothing from the stream."""
    drawable = family.drawable(*parameters)
    if n > 0 and everywhere(drawable):
        return family.draw(n, *parameters)
    out = np.full(n, family.constant_draw(*parameters), dtype=np.float64)
    where = np.broadcast_to(drawable, n)
    if where.any():
        out[where] = family.draw(int(where.sum()), *(np.broadcast_to(each, n)[where] for each in parameters))
    return out


def search(family: Family, lower: bool, log: bool, p: Reals, *parameters: Reals) -> Reals:
    """The smallest x at which the tail reaches p, by bisecting the floats themselves in 64 steps."""
    shape = np.broadcast(p, *parameters).shape
    low, high = (
        _float_rank(np.full(shape, edge, np.float64).view(np.int64)) for edge in family.support(*parameters)
    )
    low = low - 1
    for _ in range(64):
        # Rounded up, so that it stays within the support, and safe from overflow.
        middle = (low >> 1) + (high >> 1) + ((low | high) & 1)
        x = _float_rank(middle).view(np.float64)[()]
        reached = reaches(family, x, p, lower, log, *parameters)
        low, high = np.where(reached, low, middle), np.where(reached, middle, high)
    x = _float_rank(high).view(np.float64)[()]
    return np.ceil(x) if family.discrete else np.where(x == -_LARGEST, -np.inf, x)[()]


def reaches(family: Family, x: Reals, p: Reals, lower: bool, log: bool, *parameters: Reals) -> Reals:
    """Whether x is at or beyond the quantile for p."""
    tail = probability(family, x, parameters, lower, log)
    return tail >= p if lower else tail <= p


def _float_rank(bits: Reals) -> Reals:
    """Map a float's bits to an integer in the floats' order. The map is its own inverse."""
    return np.where(bits < 0, _SIGN_BIT - bits, bits)


def _tail(family: Family, x: Reals, lower: bool, log: bool, *parameters: Reals) -> Reals:
    tail = family.tail(x, lower, log, *parameters)
    if not log or family.logs_large_tails:
        return tail

    def from_other_tail(x: Reals, *parameters: Reals) -> Reals:
        return np.log1p(-family.tail(x, not lower, False, *parameters))

    return patched(tail, tail > -0.01, from_other_tail, x, *parameters)


def _combine(
    edge: Reals, ordinary: Reals, formula: Callable[..., Reals], x: Reals, parameters: Sequence[Reals]
) -> Reals:
    """The formula at ordinary arguments, `edge` at the others, and a missing argument as it came."""
    out = patched(edge, ordinary, formula, x, *parameters)
    for argument in (*reversed(parameters), x):
        out = np.where(np.isnan(argument), argument, out)
    return out[()]
