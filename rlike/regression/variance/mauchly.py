"""Mauchly's (1940) test that a covariance matrix is a multiple of a given one."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import export
from rlike.numeric.linalg import lapack
from rlike.regression.variance.manova import as_ssd
from rlike.regression.variance.response_contrasts import null_shape, relative_to, response_contrasts
from rlike.stats.distributions import pchisq
from rlike.stats.inference.htest import HypothesisTest, labelled
from rlike.values import Double, RError, Vector
from rlike.values.inputs import finite_matrix
from rlike.values.types import storage


@export(generic=True)
def mauchly_test(
    object: Any, Sigma: Any = None, T: Any = None, M: Any = None, X: Any = None, idata: Any = None
) -> HypothesisTest:
    """Test whether the residuals of a fit of several responses, or contrasts among them, are spherical.

    Args:
        object: The fit, or its `SSD`.
        Sigma: The shape under the null hypothesis; by default the identity.
        T: Contrasts among the responses, one in each row.
        M, X: Or the contrasts lie within the span of `M` and are orthogonal to `X`: matrices, or formulas.
        idata: The variables of those formulas, with a row for each response.

    Returns:
        The `statistic` W and its `p_value`.

    >>> round(mauchly_test(lm("as.matrix(iris[1:20, 1:4]) ~ 1"), X="~ 1").statistic, 3)
        W
    0.137
    """
    found = as_ssd(object)
    products, df = finite_matrix(found["SSD"], "object").data, float(found["df"])
    contrasts, notes = response_contrasts(len(products), T, M, X, idata)
    if (p := len(contrasts)) < 2 or df < p:
        raise RError("the test needs 2 or more contrasts, and as many degrees of freedom")
    relative = relative_to(null_shape(Sigma, contrasts), contrasts @ products @ contrasts.T)
    log_w = lapack.log_determinant(relative / (relative.trace() / p))[0]
    # The expansion in Anderson (2003), An Introduction to Multivariate Statistical Analysis, section 10.7.4.
    size, freedom = df - (2 * p**2 + p + 2) / (6 * p), p * (p + 1) / 2 - 1
    # R's p-values for contrasts follow if one term counts the responses instead.
    second = (
        (p + 2) * (p - 1) * (p - 2) * (2 * p**3 + 6 * p**2 + 3 * len(products) + 2) / (288 * (p * size) ** 2)
    )
    near, far = (pchisq(-size * log_w, freedom + more, lower_tail=False) for more in (0, 4))
    return HypothesisTest(
        {
            "statistic": labelled({"W": np.exp(log_w)}),
            "p.value": Double(near + second * (far - near)),
            "method": Vector(storage.strings(["Mauchly's test of sphericity", *notes])),
            "data.name": f"SSD matrix from {found['call'].text()}",
        }
    )
