"""Reading a linear fit. Only R's fields are needed, so a fit from one of R's files serves as ours does."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rlike.language.code import Language
from rlike.modelling.design_matrix import DesignMatrix
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import read_formula
from rlike.modelling.saved_fits import call_arguments, required_design
from rlike.numeric.arrays import AnyArray, Floats, Ints
from rlike.numeric.linalg import lapack
from rlike.numeric.linalg.ordered_qr import OrderedQr
from rlike.syntax.tree import Name
from rlike.values import Array, DataFrame, List, RError, Vector, as_atomic
from rlike.values.inputs import numeric_vector
from rlike.values.types import storage
from rlike.values.types.deferred import is_unread
from rlike.values.types.vector import Labels, LabelsLike


class Triangle(NamedTuple):
    """The factor R of the columns that have a coefficient, and their 0-based places in the model matrix."""

    factor: Floats
    columns: Ints


def required(fit: List, name: str) -> Any:
    if (found := field_of(fit, name)) is None:
        raise RError(f"the fit has no field '{name}', which this needs")
    return found


def numbers(fit: List, name: str) -> Floats:
    """A numeric field in its own shape."""
    found = required(fit, name)
    return (found if type(found) is Vector else as_atomic(found, name, copy=False)).doubles()


def optional_numbers(fit: List, name: str) -> Floats | None:
    return None if field_of(fit, name) is None else numbers(fit, name)


def number(fit: List, name: str) -> float:
    is_plain = isinstance(found := required(fit, name), float | int)
    return np.float64(found if is_plain else numbers(fit, name).item())


def columns_of(data: Floats) -> Floats:
    """A vector as one column, and a matrix as it is."""
    return data[:, None] if data.ndim == 1 else data


def first_labels(x: Vector) -> Labels:
    return x.dimnames[0] if isinstance(x, Array) else x.r_names


def row_labels(fit: List) -> Labels:
    return first_labels(required(fit, "residuals"))


def coefficient_labels(fit: List) -> AnyArray:
    labels = first_labels(required(fit, "coefficients"))
    return storage.strings(()) if labels is None else labels


def response_labels(fit: List) -> Labels:
    found = required(fit, "coefficients")
    return found.dimnames[1] if isinstance(found, Array) else None


def labelled(data: Floats, rows: LabelsLike, columns: LabelsLike = None) -> Vector:
    """A named vector, or a matrix with dimnames."""
    return Vector(data, rows) if data.ndim == 1 else Array(data, (rows, columns))


def is_glm(fit: List) -> bool:
    return "glm" in fit.r_class


def refuse_matrix_response(fit: List, function: str) -> None:
    if "mlm" in fit.r_class:
        raise RError(f"{function}() needs a fit with one response, but this one has several")


def qr_of(fit: List) -> OrderedQr:
    if not number(fit, "rank"):
        return OrderedQr(np.empty((int(number(fit, "df.residual")), 0)), np.empty(0), np.arange(0), 0)
    qr = required(fit, "qr")
    pivot = numbers(qr, "pivot").astype(np.intp) - 1
    return OrderedQr(numbers(qr, "qr"), numbers(qr, "qraux"), pivot, int(number(qr, "rank")))


def triangle_of(fit: List) -> Triangle:
    # Our own fits note this, so that a summary need not wait for the whole decomposition.
    if (noted := vars(fit).get("_triangle")) is not None and is_unread(field_of(fit, "qr")):
        return Triangle(lapack.upper_triangle(noted[0]), noted[1])
    qr = qr_of(fit)
    return Triangle(qr.triangle, qr.pivot[: qr.rank])


def root_weighted(fit: List, data: Floats) -> Floats:
    """Values by row, each times the root of its weight."""
    weights = optional_numbers(fit, "weights")
    return data if weights is None else (data.T * np.sqrt(weights)).T


def residual_squares(fit: List) -> Floats:
    """The weighted sum of squared residuals of each response."""
    return np.square(root_weighted(fit, numbers(fit, "residuals"))).sum(axis=0)


def residual_variance(fit: List) -> Floats:
    with np.errstate(all="ignore"):
        return residual_squares(fit) / number(fit, "df.residual")


design = required_design


def frame(fit: List) -> DataFrame:
    """The model frame. A fit that did not keep it reads its data again."""
    if isinstance(kept := field_of(fit, "model"), DataFrame):
        return kept
    given = call_arguments(fit, "formula", "data", "subset")
    call = required(fit, "call")
    extra = {name: call[name] for name in ("weights", "offset") if name in _argument_names(call)}
    found = read_formula(
        design(fit), given.get("data"), given.get("subset"), **extra, drop_unused_levels=True
    )
    return found.frame


def _argument_names(call: Language) -> list[str | None]:
    return [each.name for each in getattr(call.node, "arguments", ())]


def model_matrix(fit: List) -> DesignMatrix:
    return design(fit).model_matrix(frame(fit))


def response_text(fit: List) -> str:
    response = design(fit).terms.response
    if isinstance(response, Name):
        return response.name
    return "" if response is None else Language(response).text()


def formula_text(fit: List, width: int = 60) -> str:
    return Language(design(fit).node).text(width)


def call_text(fit: List) -> str:
    return repr(field_of(fit, "call")) if field_of(fit, "call") is not None else "NULL"


def deleted_note(fit: List) -> str:
    """How many rows were left out for NA, in R's words; "" for none."""
    omitted = field_of(fit, "na.action")
    count = 0 if omitted is None else len(as_atomic(omitted))
    return f"{count} observation{'s' * (count != 1)} deleted due to missingness" if count else ""


def upper_tail(distribution: Callable[..., Any], statistic: Any, *parameters: Any) -> Floats:
    """P-values, with NA where the statistic is NA and NaN where a parameter is not positive."""
    if all(isinstance(x, float | int) and x > 0 for x in parameters):
        values = np.array(statistic, float).ravel()
        if not storage.has_na(values):
            return numeric_vector(distribution(Vector(values), *map(float, parameters), lower_tail=False))
    statistic, *others = (np.array(x, float).ravel() for x in np.broadcast_arrays(statistic, *parameters))
    usable = ~np.isnan(statistic) & np.all([x > 0 for x in others], axis=0)
    p = np.where(np.isnan(statistic), statistic, np.nan)
    if usable.any():
        given = (Vector(x[usable]) for x in (statistic, *others))
        p[usable] = numeric_vector(distribution(*given, lower_tail=False))
    return p
