"""The discrete Fourier transform."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.values import RStops, Vector, as_atomic
from rlike.values.types import storage


@export
def fft(z: Any, inverse: bool = False) -> Vector:
    """The transform along every dimension. As in R, the inverse is not divided by the length.

    >>> Re(fft(c(1, 2, 3, 4)))
    [1] 10 -2 -2 -2
    """
    value = as_atomic(z, "z")
    if not value.has_numbers:
        raise RStops(f"'z' must hold numbers, but is {value.r_class[0]}")
    data = storage.coerce(value.data, "complex")
    if not data.size:
        return value.with_labels_only(data)
    with np.errstate(all="ignore"):
        return value.with_labels_only(np.fft.ifftn(data, norm="forward") if inverse else np.fft.fftn(data))
