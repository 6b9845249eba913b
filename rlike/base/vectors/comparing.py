"""Whether two values are the same, exactly or nearly."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from rlike.base.vectors.attributes import attributes, mode
from rlike.language import export, method
from rlike.language.dispatch import call_default
from rlike.numeric.linalg.symmetry import mean_difference
from rlike.printing.cells import number_cell
from rlike.values import List, RError, Value, Vector, as_value
from rlike.values.inputs import as_flag, as_number, as_positive
from rlike.values.types import storage


def _attributes(x: Value) -> dict[str, Any]:
    is_bare = type(x) is Vector and x.r_names is None and not x.attributes
    found = None if is_bare else attributes(x)
    return {} if found is None else dict(sorted(found.named_elements(), key=lambda pair: pair[0]))


@export(returns="truth", traits=("asks",))
def identical(x: Any, y: Any) -> bool:
    """Whether two values have exactly the same type, contents and attributes."""
    if x is None or y is None or callable(x) or callable(y):
        return x is y
    a, b = as_value(x, copy=False), as_value(y, copy=False)
    if a.r_type in ("environment", "language", "symbol"):
        return a.r_class == b.r_class and bool(a == b)
    mine, theirs = _attributes(a), _attributes(b)
    if (a.r_type, len(a), mine.keys()) != (b.r_type, len(b), theirs.keys()):
        return False
    if not all(identical(mine[name], theirs[name]) for name in mine):
        return False
    if not (isinstance(a, Vector) and isinstance(b, Vector)):
        return all(map(identical, a, b))
    if not storage.has_na(a._data):
        return bool(np.count_nonzero(a._data != b._data) == 0)
    same = (a.data == b.data) | (a.is_na() & b.is_na())
    return bool(same.all() and (storage.is_true_na(a.data) == storage.is_true_na(b.data)).all())


@export(generic=True)
def all_equal(
    target: Any,
    current: Any,
    tolerance: Any = 1.5e-8,
    scale: Any = None,
    check_attributes: bool = True,
    check_names: Any = None,
) -> Any:
    """True if two values agree to a tolerance; else a vector of strings that say how they differ."""
    comparison = _Comparison(
        as_number(tolerance, "tolerance"),
        None if scale is None else as_positive(scale, "scale"),
        check_attributes,
        check_attributes if check_names is None else as_flag(check_names, "check_names"),
    )
    differences = list(comparison.differences(target, current))
    return Differences(storage.strings(differences)) if differences else True


@method(all_equal, "POSIXt")
def _same_times(target: Any, current: Any, tolerance: Any = 1e-3, scale: Any = 1, **options: Any) -> Any:
    """Times agree to a thousandth of a second, however far they are from 1970."""
    return call_default("all.equal", target, current, tolerance, scale, **options)


class NotEqual(RError, AssertionError):
    """The result of `all_equal` was used as a condition, and the values differ."""


class Differences(Vector):
    """What `all_equal` found. It is no condition, as in R, but a failing `assert` shows it."""

    def __bool__(self) -> bool:
        found = "\n  ".join(map(str, self))
        raise NotEqual(f"the values differ (isTRUE(all_equal(...)) gives a condition):\n  {found}")


class _Comparison:
    """The wording of the differences is R's, since lectures print it."""

    def __init__(
        self, tolerance: float, scale: float | None, check_attributes: bool, check_names: bool
    ) -> None:
        self.tolerance, self.scale = tolerance, scale
        self.check_attributes, self.check_names = check_attributes, check_names

    def differences(self, target: Any, current: Any) -> Iterator[str]:
        if target is None or callable(target) or callable(current):
            if target is not current:
                yield "target is NULL, current is not" if target is None else "the functions differ"
            return
        a, b = as_value(target), as_value(current)
        if mode(a) != mode(current):
            yield f"Modes: {mode(a)}, {mode(current)}"
        if (
            len(a) != len(b)
            and self.check_attributes
            and (_kind(a) != _kind(b) or isinstance(a, Vector) and a.r_type == "character")
        ):
            yield f"Lengths: {len(a)}, {len(b)}"
        yield from self._in_attributes(a, b)
        if isinstance(a, List) and isinstance(b, List):
            yield from self._in_elements(a, b)
        elif _kind(a) != _kind(b) or not (isinstance(a, Vector) and isinstance(b, Vector)):
            yield f"target is {_kind(a)}, current is {'NULL' if current is None else _kind(b)}"
        else:
            yield from self._in_vectors(a, b)

    def _in_attributes(self, a: Value, b: Value) -> Iterator[str]:
        mine, theirs = _attributes(a), _attributes(b)
        names = mine.pop("names", None), theirs.pop("names", None)
        if self.check_names and (names[0] is None) != (names[1] is None):
            yield (
                "names for current but not for target"
                if names[0] is None
                else "names for target but not for current"
            )
        elif self.check_names and names[0] is not None:
            shared = np.arange(min(map(len, names)))
            yield from (f"Names: {text}" for text in self.differences(*(own.take(shared) for own in names)))
        if not self.check_attributes or not (mine or theirs):
            return
        if mine and theirs:
            found = list(self.differences(List(mine), List(theirs)))
        elif mine:
            found = [
                "Modes: list, NULL",
                f"Lengths: {len(mine)}, 0",
                "names for target but not for current",
                "current is not list-like",
            ]
        else:
            found = ["target is NULL, current is list"]
        yield from (f"Attributes: < {text} >" for text in found)

    def _in_elements(self, a: List, b: List) -> Iterator[str]:
        if len(a) != len(b):
            yield f"Length mismatch: comparison on first {min(len(a), len(b))} components"
        pairs = zip(a.named_elements(), b.named_elements())
        for position, ((name, mine), (other_name, theirs)) in enumerate(pairs, 1):
            label = f"“{name}”" if name and name == other_name else position
            yield from (f"Component {label}: {text}" for text in self.differences(mine, theirs))

    def _in_vectors(self, a: Vector, b: Vector) -> Iterator[str]:
        is_numeric = mode(a) in ("numeric", "complex") and not a.has_text
        if len(a) != len(b):
            yield f"{'Numeric: lengths' if is_numeric else 'Lengths'} ({len(a)}, {len(b)}) differ"
        elif (a.is_na().ravel("F") != b.is_na().ravel("F")).any():
            yield f"'is.NA' value mismatch: {b.is_na().sum()} in current {a.is_na().sum()} in target"
        elif is_numeric:
            r_type = storage.common_type((a.r_type, "double"))
            yield from self._in_numbers(storage.coerce(a.flat, r_type), storage.coerce(b.flat, r_type))
        elif count := int((a.texts() != b.texts()).sum()):
            yield f"{count} {'element' if a.r_type == 'logical' else 'string'} mismatch{'es' * (count > 1)}"

    def _in_numbers(self, a: Any, b: Any) -> Iterator[str]:
        distance, is_relative = mean_difference(a, b, self.tolerance if self.scale is None else np.inf)
        kind = "relative" if is_relative else "absolute" if self.scale in (None, 1) else "scaled"
        if distance and not (distance := distance / (self.scale or 1)) <= self.tolerance:
            yield f"Mean {kind} difference: {number_cell(distance)}"


def _kind(x: Value) -> str:
    return "numeric" if x.r_class == ("integer",) else x.r_class[0]
