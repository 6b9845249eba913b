"""Mauchly's (1940) test that a covariance matrix is a multiple of a given one."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.linalg.arguments import failing_as
from rlike.language import export
from rlike.language.code import is_formula
from rlike.modelling.formulas import formula, model_matrix
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.printing.cells import number_cells, padded
from rlike.regression.variance.manova import SSD
from rlike.stats.distributions import pchisq
from rlike.stats.inference.htest import HypothesisTest, labelled
from rlike.values import DataFrame, Double, List, RError, Vector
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
    found = object if isinstance(object, List) and "SSD" in object.r_class else SSD(object)
    products, df = finite_matrix(found["SSD"], "object").data, float(found["df"])
    contrasts, notes = _contrasts(len(products), T, M, X, idata)
    shape = np.eye(len(products)) if Sigma is None else _with_rows(Sigma, "Sigma", len(products))
    if (p := len(contrasts)) < 2 or df < p or shape.shape != products.shape:
        raise RError("the test needs 2 or more contrasts, as many degrees of freedom, and a square 'Sigma'")
    with failing_as("'Sigma' or the contrasts 'T' are singular"):
        relative = lapack.solve(contrasts @ shape @ contrasts.T, contrasts @ products @ contrasts.T)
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


def _contrasts(count: int, T: Any, M: Any, X: Any, idata: Any) -> tuple[Floats, list[str]]:
    """Independent contrasts in rows, and the lines that describe them."""
    from scipy.linalg import orth

    if T is not None:
        rows = finite_matrix(T, "T").data
        if M is not None or X is not None or rows.shape[1] != count:
            raise RError(f"'T' must have {count} columns, and cannot come with 'M' or 'X'")
        return rows, ["\nContrast matrix", *_lines(rows)]
    design = DataFrame([Vector(np.arange(1, count + 1))], ["index"]) if idata is None else idata
    projections, notes = {"X": np.zeros((count, count)), "M": np.eye(count)}, []
    for name, given, title in (("X", X, "orthogonal to"), ("M", M, "spanned by")):
        if given is not None:
            columns = _with_rows(model_matrix(given, design) if is_formula(given) else given, name, count)
            projections[name] = orth(columns) @ orth(columns).T
            notes += [
                f"\nContrasts {title}",
                *([formula(given).text()] if is_formula(given) else _lines(columns.T)),
                "",
            ]
    return orth((projections["M"] - projections["X"]).round(12), 1e-7).T, notes


def _with_rows(x: Any, argument: str, count: int) -> Floats:
    if len(matrix := finite_matrix(x, argument).data) != count:
        raise RError(f"'{argument}' must have a row for each of the {count} responses")
    return matrix


def _lines(rows: Floats) -> list[str]:
    return [" ".join(row) for row in np.reshape(padded(number_cells(rows.ravel())), rows.shape)]
