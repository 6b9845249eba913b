"""Approximations to the degrees of freedom of a local regression, which spare its whole hat matrix L.

Their form is that of Cleveland and Grosse (1991), Statistics and Computing 1, 47-62. The constants are fitted
by `tools/loess_constants.py` to what R reports, which they reproduce to eight digits.
"""

from __future__ import annotations

import numpy as np

# By degree, number of predictors and which delta: a constant, and the powers of z and of 1 - z.
_POWERS = np.array([
    (-1.28236222, 0.380266, 0.5886043, -1.32474435, 0.2254512, 0.2914126),
    (-0.921316676, 0.3346498, 0.6271053, -0.686251968, 0.251723, 0.389897),
    (-0.714919385, 0.3484836, 0.6687687, -0.342896195, 0.2969113, 0.474013),
    (-0.524780796, 0.4076457, 0.7207693, -0.102962923, 0.3629838, 0.5348889),
    (-1.89414211, 0.3091323, 0.4401023, -1.64118549, 0.2822574, 0.2369957),
    (-1.2931929, 0.3580278, 0.5555741, -1.00753168, 0.2981154, 0.3623232),
    (-0.992101555, 0.4171278, 0.6293196, -0.665110144, 0.3501989, 0.4371032),
    (-0.829203316, 0.469907, 0.6674802, -0.425178407, 0.4291632, 0.493037),
]).reshape(2, 4, 2, 3)  # fmt: skip
# Each row is a knot, and the coefficients of the first three powers of the distance beyond it.
_SPLINE = np.array([
    (0, 4.19177911, -28.9215294, 45.4080064),
    (0.1204, 0, 9.49315624, -17.096522),
    (0.2017, 0, -7.39300009, 15.8605014),
    (0.2815, 0, -1.37074981, -82.7393554),
    (0.3705, 0, 8.08432907, 29.1352335),
    (0.4536, 0, -1.71493964, 17.0045328),
    (0.5591, 0, -1.30190223, -7.31360719),
    (0.7132, 0, 2.45068425, -17.7018897),
    (0.8751, 0, 2.91228743, 15.7255773),
])  # fmt: skip
# By the number of predictors, the span from which the trace is that of one polynomial.
_GLOBAL_SPAN = (1.09875, 0.985, 0.70875, 0.27)


def approximate_trace(span: float, predictors: int, terms: int) -> float:
    return terms * max(1, _GLOBAL_SPAN[predictors - 1] / span)


def approximate_deltas(trace: float, n: int, predictors: int, terms: int) -> tuple[float, float]:
    """The traces of (I - L)(I - L)' and of its square, between those of local lines and local quadratics."""
    sizes, found = (1 + predictors, (predictors + 1) * (predictors + 2) // 2), []
    least = np.sqrt(terms / n)
    z = np.clip((np.sqrt(terms / np.float64(trace)) - least) / (1 - least), 0, 1)
    bend = (_SPLINE[:, 1:] * np.maximum(z - _SPLINE[:, :1], 0) ** [1, 2, 3]).sum()
    for powers in _POWERS[:, predictors - 1]:
        excess = np.exp(powers[:, 0] + bend) * z ** powers[:, 1] * (1 - z) ** powers[:, 2]
        found.append(n - trace * np.exp(excess))
    share = max(terms - sizes[0], 0) / (sizes[1] - sizes[0])
    one, two = (1 - share) * found[0] + share * found[1]
    return float(one), float(two)
