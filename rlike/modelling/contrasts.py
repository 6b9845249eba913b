"""Contrasts: the numbers that stand for the levels of a factor in a model."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.vectors.factors import as_factor
from rlike.language import export
from rlike.language.code import as_code
from rlike.language.environments import ABSENT
from rlike.language.evaluator import evaluate
from rlike.language.python_scopes import calling_environment
from rlike.numeric.arrays import Floats
from rlike.numeric.execution.memory import require_memory
from rlike.syntax.tree import Name
from rlike.values import Array, Factor, RError, RStops, Vector, as_atomic
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_count, as_texts, numeric_matrix, numeric_vector, refuse_arguments
from rlike.values.settings import settings
from rlike.values.types import storage
from rlike.values.types.factor import factor_from
from rlike.values.types.vector import numbered_labels

Coding = str | Array
"""A factor's contrasts: the name of one of the `contr.` functions here, or a matrix with a row a level."""

DEFAULT_CONTRASTS = ("contr.treatment", "contr.poly")
_MOST_REMEMBERED_LEVELS = 50
_MOST_POLYNOMIALS = 95


def as_categories(column: Vector) -> Factor | None:
    """A factor for a variable that is one, or holds text or logicals; None for numbers."""
    if isinstance(column, Factor):
        return column
    if (kind := column.r_type) not in ("logical", "character") or column.ndim != 1:
        return None
    if kind == "logical":
        return factor_from(np.maximum(column.data, -1), ("FALSE", "TRUE"))
    return as_factor(column)


def _levels(n: Any) -> Any:
    given = as_atomic(n, "n")
    count = as_count(given, "n", 2) if len(given) == 1 and given.r_type != "character" else len(given)
    if count < 2:
        raise RStops(f"contrasts need at least two levels, but 'n' has {count}")
    require_memory(count * count, f"the contrasts of {count} levels")
    return numbered_labels(count) if len(given) == 1 else given.texts()


def _indicators(levels: Any) -> Array:
    return Array(np.eye(len(levels)), (levels, levels))


@export
def contr_treatment(n: Any, base: Any = 1, contrasts: bool = True) -> Array:
    """Each level against the `base` one. `n` is the levels, or their number.

    >>> contr_treatment(3)
      2 3
    1 0 0
    2 1 0
    3 0 1
    """
    levels = _levels(n)
    kept = np.arange(len(levels)) != (as_count(base, "base", 1, len(levels)) - 1 if contrasts else -1)
    return Array(np.eye(len(levels))[:, kept], (levels, levels[kept]))


@export
def contr_SAS(n: Any, contrasts: bool = True) -> Array:
    """Each level against the last."""
    return contr_treatment(n, len(_levels(n)), contrasts)


@export
def contr_sum(n: Any, contrasts: bool = True) -> Array:
    """Effects that sum to zero."""
    count = len(levels := _levels(n))
    coding = np.vstack([np.eye(count - 1), np.full(count - 1, -1.0)])
    return Array(coding, (levels, None)) if contrasts else _indicators(levels)


@export
def contr_helmert(n: Any, contrasts: bool = True) -> Array:
    """Each level against the mean of those before it."""
    count = len(levels := _levels(n))
    coding = np.diag(np.arange(count, dtype=float)) - np.triu(np.ones((count, count)), 1)
    return Array(coding[:, 1:], (levels, None)) if contrasts else _indicators(levels)


@export(package="MASS")
def contr_sdif(n: Any, contrasts: bool = True) -> Array:
    """Each level against the one before it."""
    count = len(levels := _levels(n))
    coding = np.arange(1, count) / count - np.triu(np.ones((count, count - 1)))
    labels = [f"{later}-{earlier}" for earlier, later in itertools.pairwise(levels)]
    return Array(coding, (levels, labels)) if contrasts else _indicators(levels)


@export
def contr_poly(n: Any, scores: Any = None, contrasts: bool = True) -> Array:
    """Orthonormal polynomials in the `scores` of the levels, which are evenly spaced by default."""
    count = len(_levels(n))
    places = np.arange(count, dtype=float) if scores is None else numeric_vector(scores, "scores")
    if len(np.unique(places[np.isfinite(places)])) != count or len(places) != count:
        raise RStops(f"'scores' must be {count} different numbers")
    if count > _MOST_POLYNOMIALS:
        raise RStops(f"orthogonal polynomials are not accurate for more than {_MOST_POLYNOMIALS} levels")
    coding = _orthonormalised(np.vander(places - places.mean(), increasing=True))
    coding[:, 0] = 1
    names = ["^0", ".L", ".Q", ".C", *(f"^{degree}" for degree in range(4, count))][:count]
    return Array(coding[:, contrasts:], (None, names[contrasts:]))


def _orthonormalised(columns: Floats) -> Floats:
    basis, triangle = np.linalg.qr(columns)
    signed: Floats = basis * np.sign(triangle.diagonal())
    return signed


_BUILT_IN: dict[str, Callable[..., Array]] = {
    "contr.treatment": contr_treatment,
    "contr.SAS": contr_SAS,
    "contr.sum": contr_sum,
    "contr.helmert": contr_helmert,
    "contr.sdif": contr_sdif,
    "contr.poly": contr_poly,
}


def coding_of(factor: Factor, stated: Any = None) -> Coding:
    """The contrasts to use: those stated (a name, a function or a matrix), or else the option's."""
    if stated is None:
        stated = list(settings.get("contrasts", DEFAULT_CONTRASTS))[factor.ordered]
        if stated in _BUILT_IN:
            return str(stated)
    if not callable(stated) and as_atomic(stated, "contrasts").r_type == "character":
        name = as_texts(stated, "contrasts")[0]
        if name in _BUILT_IN:
            return name
        if (stated := calling_environment().look_up(name, function=True)) is ABSENT:
            raise RError(f"there is no contrast function '{name}'")
    return _completed(stated(Vector(factor.levels)) if callable(stated) else stated, factor, None)


def coding_matrix(coding: Coding, factor: Factor) -> Array:
    if not isinstance(coding, str):
        return coding
    remembers = len(factor.levels) <= _MOST_REMEMBERED_LEVELS
    return (_built_in if remembers else _built_in.__wrapped__)(coding, tuple(factor.levels)).copy()


@functools.lru_cache(32)
def _built_in(name: str, levels: tuple[str, ...]) -> Array:
    return _BUILT_IN[name](Vector(storage.strings(levels)))


def _completed(value: Any, factor: Factor, how_many: int | None) -> Array:
    """Given contrasts, cut to a number of columns or filled up with others that are orthogonal to them."""
    given, count = numeric_matrix(value, "contrasts"), len(factor.levels)
    if len(given.data) != count:
        raise RStops(f"the contrasts have {len(given.data)} rows, but the factor has {count} levels")
    wanted, width = count - 1 if how_many is None else how_many, given.data.shape[1]
    names = given.column_names
    if width >= wanted:
        return Array(
            given.data[:, :wanted].copy(), (factor.levels, None if names is None else names[:wanted])
        )
    known = np.column_stack([np.ones(count), given.data])
    if not np.isfinite(known).all() or np.linalg.matrix_rank(known) <= width:
        raise RError("the contrasts are singular: with a constant, their columns are collinear")
    rest = np.linalg.qr(known, mode="complete")[0][:, width + 1 : wanted + 1]
    labels = None if names is None else [*names, *[""] * rest.shape[1]]
    return Array(np.column_stack([given.data, rest]), (factor.levels, labels))


def _factor(x: Any, r_stops: bool = True) -> Factor:
    value = as_atomic(x)
    factor = None if value.r_type == "character" else as_categories(value)
    if factor is None or len(factor.levels) < 2:
        raise stops_if(r_stops)("contrasts apply only to a factor with at least two levels")
    return factor


@export
def contrasts(x: Any, contrasts: bool = True, sparse: bool = False) -> Array:
    """The matrix that codes a factor's levels in a model."""
    refuse_arguments("contrasts", sparse=sparse)
    factor = _factor(x, r_stops=contrasts)
    stated = factor.attributes.get("contrasts")
    if not contrasts:
        return _indicators(factor.levels)
    return stated.copy() if isinstance(stated, Array) else coding_matrix(coding_of(factor, stated), factor)


@export(quotes=("contr",), scoped=True)
def C(object: Any, contr: Any = None, how_many: Any = None, **options: Any) -> Factor:
    """A factor with its contrasts set, for use in a formula: `C(f, sum)`. Keywords go to `contr`."""
    factor = _factor(object)
    node = None if contr is None else as_code(contr, "contr")
    if node is None or (isinstance(node, Name) and f"contr.{node.name}" in _BUILT_IN):
        value: Any = coding_of(factor) if node is None else f"contr.{node.name}"
        value = value if how_many is None or options else coding_matrix(value, factor)
    else:
        value = evaluate(node)
    if options:
        value = as_function(value, "contr")(Vector(factor.levels), **options)
    return set_contrasts(factor, how_many, value)


@export(r_name="contrasts<-")
def set_contrasts(x: Any, how_many: Any = None, value: Any = None) -> Factor:
    """R's `contrasts(x) <- value`, as a new factor. `value` is a matrix, a function, its name or None."""
    if value is None and how_many is not None:
        how_many, value = None, how_many
    factor = _factor(x).copy()
    factor.attributes.pop("contrasts", None)
    if callable(value) or (value is not None and as_atomic(value, "value").r_type != "character"):
        count = None if how_many is None else as_count(how_many, "how_many", 1)
        value = _completed(value(Vector(factor.levels)) if callable(value) else value, factor, count)
    if value is not None:
        factor.attributes["contrasts"] = value
    return factor
