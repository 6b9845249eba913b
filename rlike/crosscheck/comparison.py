"""Where a value differs from R's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rlike.numeric.arrays import AnyArray
from rlike.values import Array, DataFrame, Factor, List, Value, Vector, as_value
from rlike.values.interop.from_python import is_foreign
from rlike.values.types import storage
from rlike.values.types.list_array import ListArray
from rlike.values.types.scalars import is_scalar

# These give vectors whose signs are arbitrary, even between two builds of R.
DECOMPOSITIONS = frozenset(
    ("eigen", "svd", "prcomp", "princomp", "lda", "qda", "cmdscale", "cancor", "factanal", "mvrnorm")
)
# The fields of their results whose signs are not arbitrary.
DEFINITE_FIELDS = frozenset((
    "values", "d", "sdev", "center", "scale", "importance", "prior", "counts", "means", "svd", "ldet",
    "posterior", "class", "eig", "GOF", "cor", "xcenter", "ycenter", "uniquenesses", "correlation",
))  # fmt: skip
# Below this, a number is taken to be rounding error where the answer is 0.
NOISE = 1e-12
# Fields and attributes that hold R code, which comes back from R as text.
_CODE = ("call", "terms", "formula")
_TIBBLE = ("tbl_df", "tbl")
_FAMILY_CODE = ("aic", "initialize", "simulate")


@dataclass(frozen=True)
class Tolerance:
    """How near is near enough.

    Attributes:
        rtol: Relative to the largest magnitude in a column or, if `is_thorough`, to each number.
        up_to_sign: A whole column may be negated.
        atol: Added to the relative allowance.
        is_thorough: NA is not NaN, and both sides must have the same attributes and fields.
        is_typed: An integer is not a double.
        ignoring: Attributes that are not compared.
    """

    rtol: float = 1e-10
    up_to_sign: bool = False
    atol: float = 0.0
    is_thorough: bool = False
    is_typed: bool = False
    ignoring: tuple[str, ...] = ()


def is_data(x: Any) -> bool:
    """Whether a value holds numbers or text, as functions, code and environments do not."""
    if isinstance(x, Value):
        return isinstance(x, Vector | List) and x.r_class != ("expression",)
    return x is None or is_scalar(x) or is_foreign(x)


def differences(ours: Any, theirs: Any, tolerance: Tolerance, where: str) -> Iterator[str]:
    """Describe each field in which our value is not R's. `where` names the value."""
    if not is_data(ours):
        yield from _code_differences(ours, theirs, tolerance, where)
        return
    if ours is None or theirs is None:
        if ours is not theirs:
            yield f"{where} is NULL in {'Python' if ours is None else 'R'} only"
        return
    ours, theirs = as_value(ours), as_value(theirs)
    if ours.r_class == ("dendrogram",) and theirs.explicit_class is None and "members" in theirs.attributes:
        # R gives a branch its class only when it is taken out.
        theirs = theirs.copy()
        theirs.attributes["class"] = ours.r_class
    outlines = _outline(ours, tolerance), _outline(theirs, tolerance)
    for (aspect, own), other in zip(outlines[0].items(), outlines[1].values()):
        if own != other:
            yield f"{where} has {aspect} {_contrast(own, other)}"
            return
    if isinstance(ours, Vector) and isinstance(theirs, Vector):
        yield from _element_differences(ours, theirs, tolerance, where)
    elif isinstance(ours, List) and isinstance(theirs, List):
        yield from _field_differences(ours, theirs, tolerance, where)
    yield from _attribute_differences(ours, theirs, tolerance, where)


def _code_differences(ours: Any, theirs: Any, tolerance: Tolerance, where: str) -> Iterator[str]:
    if not tolerance.is_thorough:
        return
    is_text = isinstance(theirs, Vector) and theirs.r_type == "character" and len(theirs) == 1
    other = theirs.scalar(0) if is_text else repr(theirs)
    if "".join(repr(ours).split()) != "".join(other.split()):
        yield f"{where} is {_brief(other)} in R and {_brief(repr(ours))} in Python"


def _is_record(x: Value, tolerance: Tolerance) -> bool:
    """Whether a list's fields are matched by name, in any order."""
    return isinstance(x, List) and not isinstance(x, DataFrame | ListArray) and not tolerance.is_thorough


def _outline(x: Value, tolerance: Tolerance) -> dict[str, Any]:
    """All but the elements and the attributes."""

    def alike(name: str) -> str:
        return "numeric" if name in ("integer", "double") and not tolerance.is_typed else name

    shaped = x.cell_numbers if isinstance(x, ListArray) else x
    array, frame = (shaped if isinstance(shaped, Array) else None), (x if isinstance(x, DataFrame) else None)
    return {
        "type": "data frame" if frame is not None else "factor" if isinstance(x, Factor) else alike(x.r_type),
        "dim": array.shape if array is not None else None if frame is None else (frame.n_rows, len(x)),
        "class": [alike(name) for name in x.r_class if tolerance.is_thorough or name not in _TIBBLE],
        "length": None if _is_record(x, tolerance) else len(x),
        "names": None if _is_record(x, tolerance) else _listed(x.r_names),
        "row names": _listed(
            frame.row_labels() if frame is not None else None if array is None else array.dimnames[0]
        ),
        "dimnames": None if array is None else list(map(_listed, array.dimnames[1:])),
        "names of the dimnames": None if array is None else array.axis_names,
        "levels": list(x.levels) if isinstance(x, Factor) else None,
    }


def _listed(labels: AnyArray | None) -> list[Any] | None:
    return None if labels is None else list(labels)


def _brief(described: Any) -> str:
    text = "NULL" if described is None else str(described)
    return text if len(text) <= 70 else text[:67] + "..."


def _contrast(own: Any, other: Any) -> str:
    """Two descriptions. Long lists are shown from the first place where they part."""
    start = ""
    if isinstance(own, list) and isinstance(other, list) and _brief(own) == _brief(other):
        first = next((at for at, (a, b) in enumerate(zip(own, other)) if a != b), min(len(own), len(other)))
        own, other, start = own[first:], other[first:], f", from position {first + 1}"
    return f"{_brief(other)} in R and {_brief(own)} in Python{start}"


def _field_differences(ours: List, theirs: List, tolerance: Tolerance, where: str) -> Iterator[str]:
    names = _listed(theirs.r_names) or []
    if not names or not all(names) or len(set(names)) < len(names):
        if len(ours) != len(theirs) or _listed(ours.r_names) != _listed(theirs.r_names):
            yield f"{where} has other elements or names: {len(theirs)} in R, {len(ours)} in Python"
            return
        for position, (own, other) in enumerate(zip(ours, theirs), 1):
            yield from differences(own, other, tolerance, f"{where}[[{position}]]")
        return
    fields, is_model = dict(ours.named_elements()), theirs.r_class[0] not in ("list", "data.frame")
    for name, other in theirs.named_elements():
        own = fields.get(name)
        is_code = name in _CODE or (theirs.r_class == ("family",) and name in _FAMILY_CODE)
        if not (is_model and (is_code or not is_data(own))):
            is_definite = name in DEFINITE_FIELDS and not isinstance(theirs, DataFrame)
            allowed = replace(tolerance, up_to_sign=False) if is_definite else tolerance
            yield from differences(own, other, allowed, f"{where}${name}")
    # A model may offer more than R's does, but a plain list may not.
    for name in () if is_model else sorted(fields.keys() - set(names)):
        yield f"{where}${name} is in Python only"


def _attribute_differences(ours: Value, theirs: Value, tolerance: Tolerance, where: str) -> Iterator[str]:
    left_out = {"class", *_CODE, *tolerance.ignoring}
    own, other = (sorted(x.attributes.keys() - left_out) for x in (ours, theirs))
    if tolerance.is_thorough and own != other:
        yield f"{where} has the attributes {_contrast(own, other)}"
    for name in own:
        if name in other and is_data(ours.attributes[name]):
            place = f'attr({where}, "{name}")'
            yield from differences(ours.attributes[name], theirs.attributes[name], tolerance, place)


def _element_differences(ours: Vector, theirs: Vector, tolerance: Tolerance, where: str) -> Iterator[str]:
    if {ours.r_type, theirs.r_type} & {"double", "complex"}:
        common = storage.common_type((ours.r_type, theirs.r_type))
        numbers = storage.coerce(ours.data, common), storage.coerce(theirs.data, common)
        unequal = _far_apart(*numbers, tolerance)
    else:
        unequal = ours.data != theirs.data
    found = np.flatnonzero(unequal.ravel(order="F"))
    if len(found):
        first = int(found[0])
        place = ", ".join(str(at + 1) for at in np.unravel_index(first, ours.shape, order="F"))
        own, other = (_brief(_element(x, first)) for x in (ours, theirs))
        count = f" ({len(found)} of {len(ours)} elements differ)" if len(ours) > 1 else ""
        yield f"{where}{f'[{place}]' if len(ours) > 1 else ''} is {other} in R and {own} in Python{count}"


def _element(x: Vector, position: int) -> str:
    """In all its digits."""
    item = (x.plain())[position : position + 1]
    if storage.is_true_na(item)[0]:
        return "NA"
    return repr(bool(item[0]) if x.r_type == "logical" else item.tolist()[0])


def _far_apart(ours: AnyArray, theirs: AnyArray, tolerance: Tolerance) -> AnyArray:
    finite = np.isfinite(theirs) & np.isfinite(ours)
    own, other = np.where(finite, ours, 0), np.where(finite, theirs, 0)
    scale = np.abs(other) if tolerance.is_thorough else np.abs(other).max(axis=0, initial=0)
    with np.errstate(all="ignore"):
        if tolerance.up_to_sign:
            own = own * np.where((np.sign(own) * other).sum(axis=0).real < 0, -1, 1)
        gap = np.abs(own - other)
        is_close = gap <= tolerance.atol + tolerance.rtol * scale
    is_same_oddity = (ours == theirs) | (np.isnan(ours) & np.isnan(theirs))
    if tolerance.is_thorough:
        is_same_oddity &= storage.is_true_na(ours) == storage.is_true_na(theirs)
    elif tolerance.rtol > 0:
        # A column of nothing but rounding noise, such as the means of centred data, has no scale of its own.
        is_close |= (scale < NOISE) & (np.abs(own) < NOISE) & (gap > 1e-20)
    return np.asarray(~np.where(finite, is_close, is_same_oddity))
