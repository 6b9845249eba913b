"""The normal quantile function of Wichura (1988), algorithm AS 241, and normal draws by inversion."""

from __future__ import annotations

import math
from typing import TypeVar

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.execution.kernels import lean_kernel

Number = TypeVar("Number", float, Floats)

# Numerators and denominators of three rational approximations, highest power first.
# fmt: off
_CENTRE_TOP = (
    2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457,
    13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.387132872796366608,
)
_CENTRE_BOTTOM = (
    5226.495278852854561, 28729.085735721942674, 39307.89580009271061, 21213.794301586595867,
    5394.1960214247511077, 687.1870074920579083, 42.313330701600911252, 1.0,
)
_NEAR_TOP = (
    7.7454501427834140764e-4, 0.0227238449892691845833, 0.24178072517745061177, 1.27045825245236838258,
    3.64784832476320460504, 5.7694972214606914055, 4.6303378461565452959, 1.42343711074968357734,
)
_NEAR_BOTTOM = (
    1.05075007164441684324e-9, 5.475938084995344946e-4, 0.0151986665636164571966, 0.14810397642748007459,
    0.68976733498510000455, 1.6763848301838038494, 2.05319162663775882187, 1.0,
)
_FAR_TOP = (
    2.01033439929228813265e-7, 2.71155556874348757815e-5, 0.0012426609473880784386, 0.026532189526576123093,
    0.29656057182850489123, 1.7848265399172913358, 5.4637849111641143699, 6.6579046435011037772,
)
_FAR_BOTTOM = (
    2.04426310338993978564e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5, 7.868691311456132591e-4,
    0.0148753612908506148525, 0.13692988092273580531, 0.59983220655588793769, 1.0,
)
# fmt: on

_CENTRE_WIDTH, _NEAR = 0.425, 5.0
_FEW = 30
FINE_STEPS = 2.0**27


@lean_kernel
def polynomial(coefficients: tuple[float, ...], x: Number) -> Number:
    """Horner's rule, highest power first."""
    total = coefficients[0] * x + coefficients[1]
    for coefficient in coefficients[2:]:
        total *= x
        total += coefficient
    return total


@lean_kernel
def _septic(coefficients: tuple[float, ...], x: Number) -> Number:
    """The same for degree 7. Python's loop would take as long again."""
    a, b, c, d, e, f, g, h = coefficients
    return ((((((a * x + b) * x + c) * x + d) * x + e) * x + f) * x + g) * x + h


@lean_kernel
def _central_quantile(offset: Number) -> Number:
    r = 0.180625 - offset * offset
    return offset * _septic(_CENTRE_TOP, r) / _septic(_CENTRE_BOTTOM, r)


@lean_kernel
def _near_distance(r: Number) -> Number:
    return _septic(_NEAR_TOP, r - 1.6) / _septic(_NEAR_BOTTOM, r - 1.6)


@lean_kernel
def normal_quantile(p: float) -> float:
    """The standard normal quantile of a probability strictly between 0 and 1."""
    if abs(p - 0.5) <= _CENTRE_WIDTH:
        return _central_quantile(p - 0.5)
    r = math.sqrt(-math.log(min(p, 1.0 - p)))
    if r <= _NEAR:
        return math.copysign(_near_distance(r), p - 0.5)
    return math.copysign(_septic(_FAR_TOP, r - _NEAR) / _septic(_FAR_BOTTOM, r - _NEAR), p - 0.5)


def normal_quantiles(p: Number) -> Number:
    """`normal_quantile` of one probability or of each in an array."""
    if not isinstance(p, np.ndarray):
        return normal_quantile(float(p))
    flat = p.ravel()
    if len(flat) <= _FEW:
        return np.array(list(map(normal_quantile, flat.tolist()))).reshape(p.shape)
    out = _central_quantile(flat - 0.5)
    tails = np.flatnonzero(abs(flat - 0.5) > _CENTRE_WIDTH)
    outer = flat[tails]
    # On some processors NumPy's logarithm differs from C's, and so from R's, in the last bit.
    r = np.sqrt(-np.fromiter(map(math.log, np.minimum(outer, 1.0 - outer).tolist()), float, len(tails)))
    out[tails] = np.copysign(_near_distance(r), outer - 0.5)
    far = tails[r > _NEAR]
    out[far] = list(map(normal_quantile, flat[far].tolist()))
    return out.reshape(p.shape)


@lean_kernel
def fine_uniform(coarse: Number, fine: Number) -> Number:
    """One uniform from two, as 32 bits alone would cut the normal's tails short."""
    whole: Number = np.floor(FINE_STEPS * coarse)
    return (whole + fine) / FINE_STEPS


@lean_kernel
def fill_normals(uniforms: Floats, out: Floats) -> None:
    """Turn each pair of uniforms into a normal: the central formula, which vectorises, and then the tails."""
    for i in range(len(out)):
        out[i] = _central_quantile(fine_uniform(uniforms[2 * i], uniforms[2 * i + 1]) - 0.5)
    for i in range(len(out)):
        if abs(uniforms[2 * i] - 0.5) > _CENTRE_WIDTH - 1 / FINE_STEPS:
            out[i] = normal_quantile(fine_uniform(uniforms[2 * i], uniforms[2 * i + 1]))
