"""The cluster package's dissimilarities: how `pam`, `agnes` and `diana` take them, and how they print."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from rlike.language import method
from rlike.language.generics import render, summary
from rlike.numeric.arrays import Floats
from rlike.numeric.cluster import distances
from rlike.values import Array, DataFrame, Integer, List, Record, RError, Vector, as_atomic, as_value
from rlike.values.inputs import as_choice, as_flag, numeric_matrix, require_entries, shown_digits
from rlike.values.types.dist import Dist
from rlike.values.types.vector import Labels

_MOST_OBJECTS_TO_KEEP_DISS = 99


class Dissimilarity(Dist):
    """A `dist` that knows its `Metric`."""

    R_CLASS = ("dissimilarity", "dist")


class DissimilaritySummary(Record):
    """The quartiles `summ` of `n` dissimilarities, and their attributes."""

    R_CLASS = ("summary.dissimilarity",)
    summ: Vector
    n: int


class Objects(NamedTuple):
    """What is to be clustered. `data` and its `measured` form are None if dissimilarities were given."""

    triangle: Floats
    size: int
    labels: Labels
    metric: str = "unspecified"
    data: Array | None = None
    measured: Array | None = None
    types: Vector | None = None

    def dissimilarities(self) -> Dissimilarity:
        named = {} if self.labels is None else {"Labels": Vector(self.labels)}
        types = {} if self.types is None else {"Types": self.types}
        attributes = {"Size": Integer(self.size), "Metric": self.metric, **named, **types}
        return Dissimilarity(self.triangle, attributes={"class": Dissimilarity.R_CLASS} | attributes)

    def kept_dissimilarities(self, keep: Any) -> Dissimilarity | None:
        is_small = self.data is not None and self.size <= _MOST_OBJECTS_TO_KEEP_DISS
        return self.dissimilarities() if (is_small if keep is None else as_flag(keep, "keep_diss")) else None

    def kept_data(self, keep: Any) -> dict[str, Any]:
        is_kept = self.measured is not None and (keep is None or as_flag(keep, "keep_data"))
        return {"data": self.measured} if is_kept else {}


def read_objects(x: Any, diss: Any, metric: Any, stand: Any) -> Objects:
    kind = as_choice(metric, "metric", ("euclidean", "manhattan"))
    if isinstance(x, Dist) if diss is None else as_flag(diss, "diss"):
        about = x.attributes if isinstance(x, Dist) else {}
        return Objects(
            *_given_dissimilarities(x), about.get("Metric", "unspecified"), types=about.get("Types")
        )
    data = _observations(x)
    measured = _standardised(data) if as_flag(stand, "stand") else data
    return Objects(
        distances.pairwise(measured.data, kind), data.shape[0], data.dimnames[0], kind, data, measured
    )


def _given_dissimilarities(x: Any) -> tuple[Floats, int, Labels]:
    if isinstance(x, Dist):
        return x.doubles(), x.n_objects, x.labels
    given = numeric_matrix(x, "x")
    height, width = given.data.shape
    if not given.was_vector and height == width:
        return distances.lower_triangle(given.data), height, given.row_names
    n = (1 + math.isqrt(1 + 8 * height)) // 2
    if not given.was_vector or n * (n - 1) // 2 != height:
        raise RError("with diss=True, 'x' must be a dist, a square matrix or its lower triangle")
    return given.data[:, 0].copy(), n, None


def _observations(x: Any) -> Array:
    value = x.to_matrix() if isinstance(x, Dist) else as_value(x)
    if isinstance(value, DataFrame):
        value = value.with_factors_as_codes()
    require_entries(matrix := numeric_matrix(value, "x"), "x")
    return matrix.to_array()


def _standardised(x: Array) -> Array:
    known = np.maximum((~x.is_na()).sum(axis=0), 1)
    with np.errstate(all="ignore"):
        center = np.nansum(x.data, axis=0) / known
        spread = np.nansum(np.abs(x.data - center), axis=0) / known
        is_constant = ~(np.fmax.reduce(x.data) > np.fmin.reduce(x.data))
        scaled = np.where(is_constant, np.nan, (x.data - center) / spread)
    return Array(
        scaled, x.dimnames, attributes={"scaled:center": Vector(center), "scaled:scale": Vector(spread)}
    )


def render_components(x: List) -> str:
    return f"\nAvailable components:\n{render(Vector(np.asarray(x.r_names)))}"


def _render_origin(about: dict[str, Any]) -> str:
    metric = "".join(as_atomic(about.get("Metric", "")).texts())
    types = f" ;  Types = {', '.join(about['Types'].texts())}" if "Types" in about else ""
    return f"Metric :  {metric}{types} \nNumber of objects : {int(about['Size'])}\n"


@method(render, "dissimilarity")
def _render(x: Dist, **options: Any) -> str:
    plain = Dist(x.data, attributes=x.attributes | {"class": ("dist",)})
    return f"Dissimilarities :\n{render(plain, **options)}\n{_render_origin(x.attributes)}"


@method(summary, "dissimilarity")
def _summary(object: Dist, digits: Any = None) -> DissimilaritySummary:
    shown = shown_digits(digits, fewer=2)
    about = {name: x for name, x in object.attributes.items() if name in ("Size", "Metric", "Types")}
    spread = summary(Vector(object.data), digits=shown)
    return DissimilaritySummary({"summ": spread, "n": Integer(len(object))} | about)


@method(render, DissimilaritySummary)
def _render_summary(x: DissimilaritySummary, digits: Any = None) -> str:
    origin = _render_origin(dict(x.named_elements()))
    return f"{int(x.n)} dissimilarities, summarized :\n{render(x.summ, digits=digits)}{origin}"
