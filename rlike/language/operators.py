"""R's operators and subscripts as functions, which take and return values as R's do."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from rlike.language import dispatch
from rlike.language.call_sites import unwrapped
from rlike.language.code import Language
from rlike.language.index import PUBLIC
from rlike.language.matching import MISSING, named
from rlike.values import Classed, DataFrame, Factor, List, RError, RStops, Vector, as_atomic, as_value, warn
from rlike.values.conditions import ArgumentError
from rlike.values.indexing import extraction
from rlike.values.inputs import as_flag
from rlike.values.interop.from_python import held, is_foreign
from rlike.values.operators import arithmetic
from rlike.values.operators.elementwise import negative
from rlike.values.types.scalars import is_scalar


def _arithmetic(symbol: str, e1: Any, e2: Any = MISSING) -> Any:
    if symbol in ("==", "!=") and (isinstance(e1, Language) or isinstance(e2, Language)):
        return bool(e1 == e2 if isinstance(e1, Language) else e2 == e1) == (symbol == "==")
    if e2 is not MISSING:
        return arithmetic.binary(symbol, e1, e2)
    if symbol not in "+-":
        raise RError(f"'{symbol}' needs two operands")
    return negative(e1) if symbol == "-" else e1


def _colon(start: Any, stop: Any) -> Any:
    if isinstance(start, Factor) and isinstance(stop, Factor):
        return PUBLIC.interaction(start, stop, sep=":", lex_order=True)
    ends = [as_atomic(end, "each side of ':'") for end in (start, stop)]
    if not all(map(len, ends)):
        raise RStops("a side of ':' has length 0")
    if max(map(len, ends)) > 1:
        warn("a side of ':' has several elements, and only the first is used")
    return PUBLIC.seq(*((PUBLIC.as_numeric(end) if end.has_text else Vector(end.flat))[[1]] for end in ends))


def _container(x: Any) -> Any:
    if is_scalar(x) or is_foreign(x):
        return as_value(x)
    if not hasattr(x, "__getitem__"):
        raise RError(f"a {'function' if callable(x) else type(x).__name__} cannot be subscripted")
    return x


def _key(keys: tuple[Any, ...]) -> Any:
    found = tuple(slice(None) if key is MISSING else as_value(key) for key in keys) or (slice(None),)
    return found[0] if len(found) == 1 else found


def _subset(x: Any, *keys: Any, drop: Any = None) -> Any:
    if x is None:
        return None
    owner = _container(x)
    if drop is not None and not as_flag(drop, "drop"):
        return owner.nodrop[_key(keys)]
    part = owner[_key(keys)]
    if drop is not None and isinstance(part, Classed) and len(keys) == 1:
        return part.without_unused()
    is_one_row = isinstance(part, DataFrame) and len(keys) == 2 and part.n_rows == 1
    return List(part, part.r_names) if drop is not None and is_one_row else part


def _element(x: Any, *keys: Any, exact: Any = True) -> Any:
    if x is None:
        return None
    return _container(x)[list(keys)] if as_flag(exact, "exact") else extraction.field(x, *keys)


def _with_value(arguments: tuple[Any, ...], value: Any) -> tuple[tuple[Any, ...], Any]:
    """The new value comes last, whether or not it is named."""
    if value is MISSING and not arguments:
        raise RError("a replacement needs its 'value'")
    return (arguments[:-1], arguments[-1]) if value is MISSING else (arguments, value)


def _replace(x: Any, *arguments: Any, value: Any = MISSING) -> Any:
    keys, value = _with_value(arguments, value)
    if x is None and not len(as_value(value)):
        return None
    result = held(_container(as_value(None) if x is None else x))
    result[_key(keys)] = value
    return result


def _replace_element(x: Any, *arguments: Any, value: Any = MISSING) -> Any:
    keys, value = _with_value(arguments, value)
    if x is None and value is None:
        return None
    result = List() if x is None else held(_container(x))
    result[list(keys)] = value
    return result


def _replace_field(x: Any, name: Any, value: Any) -> Any:
    is_atomic = is_scalar(x) or (isinstance(x, Vector))
    return _replace_element(PUBLIC.as_list(x) if is_atomic else x, name, value=value)


def _as_r_function(symbol: str, default: Callable[..., Any]) -> Callable[..., Any]:
    def apply(*args: Any, **kwargs: Any) -> Any:
        given = tuple(map(unwrapped, args))
        options = {x.name: x.value for x in given if isinstance(x, named) and x.name in ("drop", "value")}
        operands = [x.value if isinstance(x, named) else x for x in given if not _is_in(x, options)]
        options |= {name: unwrapped(x) for name, x in kwargs.items()}
        result = dispatch.on_operator(symbol, *operands, **options) if operands else NotImplemented
        try:
            return default(*operands, **options) if result is NotImplemented else result
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:  # it arose within the operator
                raise
            raise ArgumentError(
                f"`{symbol}` cannot take these {len(given) + len(kwargs)} arguments"
            ) from None

    apply.__name__ = symbol
    return apply


def _is_in(argument: Any, options: dict[str, Any]) -> bool:
    return isinstance(argument, named) and argument.name in options


_DEFAULTS: dict[str, Callable[..., Any]] = {
    **{symbol: functools.partial(_arithmetic, symbol) for symbol in arithmetic.OPERATORS},
    "!": arithmetic.not_,
    ":": _colon,
    "[": _subset,
    "[[": _element,
    "$": extraction.field,
    "[<-": _replace,
    "[[<-": _replace_element,
    "$<-": _replace_field,
}
FUNCTIONS = {symbol: _as_r_function(symbol, default) for symbol, default in _DEFAULTS.items()}
