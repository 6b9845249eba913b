"""Operators, subscripts and scoping, for operands on which Python's own would not be R's."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rlike.base.frames.data_frame import as_data_frame
from rlike.base.vectors.coercion import as_list, as_logical
from rlike.base.vectors.predicates import ifelse
from rlike.language.evaluator import form_as_function
from rlike.language.matching import MISSING
from rlike.language.operators import FUNCTIONS
from rlike.values import (
    NA,
    Array,
    Classed,
    DataFrame,
    Factor,
    List,
    RError,
    RStops,
    Value,
    Vector,
    as_atomic,
    as_value,
    warn,
)
from rlike.values.interop.from_python import held, is_foreign
from rlike.values.interop.items import lone_item
from rlike.values.operators.arithmetic import binary
from rlike.values.types.scalars import Integer, Logical, is_scalar
from rlike.values.types.single import SingleTruth
from rlike.values.types.tibble import Tibble


def divide(left: Any, right: Any) -> Any:
    """R's `left / right`, which is Inf or NaN where Python's numbers would raise."""
    return binary("/", left, right)


def power(base: Any, exponent: Any) -> Any:
    """R's `base ^ exponent`, which is Inf or NaN where Python's numbers would raise or turn complex."""
    return binary("^", base, exponent)


def colon(start: Any, stop: Any) -> Any:
    """R's `start:stop` for ends that may be vectors, of which it takes the first elements."""
    return FUNCTIONS[":"](start, stop)


def _one_truth(value: Any, symbol: str) -> Any:
    if type(item := lone_item(value)) is bool:
        return item
    given = as_value(value)
    if len(given) > 1 or given.r_type in ("character", "list") or value is None:
        raise RStops(f"each side of {symbol} must be one logical value or number")
    truth = as_value(as_logical(given))[[1]] if len(given) else NA
    return truth if truth is NA else bool(truth)


def and_then(left: Any, right: Callable[[], Any]) -> Any:
    """R's `left && right()`. Unlike Python's `and`, it copes with NA."""
    first = _one_truth(left, "&&")
    if first is False:
        return False
    second = _one_truth(right(), "&&")
    return NA if first is NA and second is True else second


def or_else(left: Any, right: Callable[[], Any]) -> Any:
    """R's `left || right()`. Unlike Python's `or`, it copes with NA."""
    first = _one_truth(left, "||")
    if first is True:
        return True
    second = _one_truth(right(), "||")
    return NA if first is NA and second is False else second


def lazy_ifelse(test: Any, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
    """R's ifelse, which evaluates a side only if some element needs it."""
    if type(test) in (bool, Logical, SingleTruth):
        return ifelse(test, yes(), NA) if test else ifelse(test, NA, no())
    if type(test) is Vector and test.r_type == "logical" and not test.attributes:
        truths = test._data.tobytes()
    else:
        truths = as_atomic(as_logical(test), "test").data.tobytes()
    return ifelse(test, yes() if 1 in truths else NA, no() if 0 in truths else NA)


def operator_function(symbol: str) -> Callable[..., Any]:
    """An operator or other syntax as a function, such as R's `` `[` ``."""
    return FUNCTIONS.get(symbol) or form_as_function(symbol)


def or_empty(x: Any) -> Any:
    """NULL as an empty vector, for `==` or a test. Python takes None for unequal, and for false."""
    return as_value(x) if x is None else x


def required(x: Any, name: str) -> Any:
    """The value of a parameter that some call leaves out."""
    if x is MISSING:
        raise RStops(f'argument "{name}" is missing, with no default')
    return x


def boxed(x: Any) -> Any:
    """A scalar as a vector of length 1, which can be subscripted and looped over. Anything else as it is."""
    return as_value(x) if is_scalar(x) or is_foreign(x) else x


class _Null:
    """NULL under a subscript or in a loop."""

    def __getitem__(self, key: Any) -> None:
        return None

    def __iter__(self) -> Any:
        return iter(())

    @property
    def nodrop(self) -> _Null:
        return self


def subscriptable(x: Any) -> Any:
    """As `boxed`, for what may also be NULL."""
    return _Null() if x is None else boxed(x)


def assignable(x: Any, like_list: bool = False) -> Any:
    """A scalar or NULL as something whose elements can be assigned. `[[` makes NULL a list."""
    if isinstance(x, Value):
        return x
    if x is None:
        return List() if like_list else as_value(x)
    return boxed(x)


def listed(x: Any) -> Any:
    """A list or data frame as it is, and anything else as a list, ready for `x$name <- value`."""
    if callable(x) and not isinstance(x, Value):
        raise RStops("a function has no fields to assign to")
    value = assignable(x, like_list=True)
    has_fields = isinstance(value, Value) and (not isinstance(value, Vector) or "POSIXlt" in value.r_class)
    return value if has_fields else as_list(value)


def part(owner: Any, key: Any, like_list: bool = False) -> Any:
    """`owner[[key]]`, first made something that can be assigned into, if it is a scalar or absent."""
    found = owner[[key]]
    if not isinstance(found, Value):
        is_new_column = found is None and isinstance(owner, DataFrame)
        owner[[key]] = NA if is_new_column else assignable(found, like_list)
    return owner[[key]]


class _Dropping:
    """An explicit `drop = TRUE` also drops a factor's unused levels, and makes a frame's one row a list."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getitem__(self, key: Any) -> Any:
        part = (as_data_frame(self.value) if isinstance(self.value, Tibble) else self.value)[key]
        if isinstance(part, DataFrame) and isinstance(key, tuple) and part.n_rows == 1:
            return as_list(part)
        return part.without_unused() if isinstance(self.value, Classed) else part


def dropping(x: Any, drop: Any) -> Any:
    """`dropping(m, drop)[i, :]` is R's `m[i, , drop = drop]`."""
    return _Dropping(x) if drop else x.nodrop


def copy_of(x: Any) -> Any:
    """A value that does not change when `x` is assigned into, as after R's `y <- x`."""
    return held(x)


def chosen_case(selector: Any, *cases: str | int) -> str | int | None:
    """The case that R's switch() takes. Each is given by its name, or by its position if it has none."""
    value = as_value(selector)
    if len(value) != 1 or not isinstance(value, Vector):
        raise RStops("switch() needs one string or one number")
    if isinstance(value, Factor):
        warn("switch() takes a factor for its code; use as.character() for its label")
    if value.r_type != "character":
        position = 0 if value.is_na().any() else int(value.doubles().item())
        return cases[position - 1] if 1 <= position <= len(cases) else None
    if len(defaults := [case for case in cases if isinstance(case, int)]) > 1:
        raise RStops("switch() on a string can have only one default")
    name = "NA" if (text := value.data.item()) is None else str(text)
    return name if name in cases else defaults[0] if defaults else None


def column_or(data: Any, name: str, otherwise: Any = None, later: Callable[[], Any] | None = None) -> Any:
    """A name inside with(): the column if `data` has one, else what it means outside, now or `later()`."""
    columns = as_value(data) if is_foreign(data) else data
    if isinstance(columns, List) and columns.r_names is not None and name in columns.r_names.tolist():
        return columns[name]
    return otherwise if later is None else later()


def column_numbers(data: Any) -> List:
    """What names mean in subset()'s `select`: each column's position."""
    value = as_value(data)
    names = value.dimnames[-1] if isinstance(value, Array) else value.r_names
    return List({name: Integer(at) for at, name in enumerate(() if names is None else names, 1)})


def with_columns(data: Any, assigned: List) -> Value:
    """The result of within(). As in R, new columns are added last first."""
    result = as_value(data).copy()
    if not isinstance(result, DataFrame | List):
        raise RError("within() needs a data frame or a list")
    for name, column in reversed(list(assigned.named_elements())):
        result[name] = column
    return result
