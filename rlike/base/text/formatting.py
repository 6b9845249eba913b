"""Values as text of a chosen precision and width."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.text.arguments import labelled_like, words_of
from rlike.base.text.number_marks import Marks, with_marks
from rlike.base.text.sprintf import Conversion, finite_or_word
from rlike.language import export, method
from rlike.numeric.arrays import AnyArray
from rlike.numeric.vectors.digits import significant
from rlike.printing.cells import cells, number_cells, padded
from rlike.values import DataFrame, Factor, List, RError, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_choice, as_count, as_digits, as_flag, as_number, as_text
from rlike.values.settings import settings
from rlike.values.types import storage


def digits_or_none(digits: Any) -> int | None:
    """A number of significant digits, or None where NULL or NA leaves it to the option."""
    if digits is None or (as_value(digits).r_type == "logical" and as_atomic(digits).is_na().all()):
        return None
    return as_digits(digits, minimum=1)


def _penalty(scientific: Any) -> float:
    """How much wider fixed notation may be than scientific."""
    value = as_atomic(scientific, "scientific")
    if value.is_na().all():
        return float(settings["scipen"])
    if value.r_type == "logical":
        return -100 if as_flag(value, "scientific") else 310
    return as_number(value, "scientific")


@export(generic=True, returns="text")
def format(
    x: Any, trim: Any = False, digits: Any = None, nsmall: Any = 0, justify: Any = "left", width: Any = None,
    na_encode: Any = True, scientific: Any = None, big_mark: Any = "", big_interval: Any = 3,
    small_mark: Any = "", small_interval: Any = 5, decimal_mark: Any = ".", zero_print: Any = None,
    drop0trailing: Any = False,
) -> Any:  # fmt: skip
    """Values as strings of one width, with numbers in a common format, as print would show them.

    >>> format(c(1234.5, 10), nsmall=2, big_mark=",")
    [1] "1,234.50" "   10.00"
    """
    if x is None:
        return "NULL"
    value = as_atomic(x, copy=False)
    side = as_choice(justify, "justify", ("left", "right", "centre", "none"))
    least = Conversion("s", width=0 if width is None else as_count(width, "width")).checked().width
    if value.has_text:
        return labelled_like(x, _justified(value.texts(), side, least, as_flag(na_encode, "na_encode")))
    decimals, trim = as_count(nsmall, "nsmall"), as_flag(trim, "trim")
    if decimals > 20:
        raise RError(f"'nsmall' can be at most 20, but is {decimals}")
    if value.r_type == "double":
        texts = number_cells(value.flat, digits_or_none(digits), decimals, _penalty(scientific))
    else:
        texts = cells(value.flat, digits_or_none(digits))
    texts = [text.rjust(least) for text in texts] if trim else padded(texts, width=least)
    marks = Marks(
        big_mark, big_interval, small_mark, small_interval, decimal_mark, zero_print, False, drop0trailing
    )
    return labelled_like(x, storage.strings(with_marks(texts, marks, "individual" if trim else "common")))


def _justified(texts: AnyArray, side: str, width: int, na_encode: bool) -> AnyArray:
    lost = storage.is_na(texts)
    shown = np.where(lost, "NA", texts) if na_encode else texts.copy()
    if side != "none":
        kept = ~lost | na_encode
        shown[kept] = padded(shown[kept].tolist(), side, width)
    return shown


@method(format, List)
def _format_list(x: List, trim: Any = True, **options: Any) -> Vector:
    def joined(element: Any) -> str:
        if callable(element):
            return repr(element)
        plain = Vector(element.data) if isinstance(element, Factor) else element
        return ", ".join(words_of(format(plain, trim=trim, **options)))

    return Vector(storage.strings(map(joined, x)), x.r_names)


@method(format, DataFrame)
def _format_frame(x: DataFrame, justify: Any = "left", **options: Any) -> DataFrame:
    columns = [as_value(format(column, justify=justify, **options)) for column in x]
    for column in columns:
        column.attributes["class"] = ("AsIs",)
    return DataFrame(columns, x.r_names, x.row_labels())


@export(returns="text")
def formatC(
    x: Any, digits: Any = None, width: Any = None, format: Any = None, flag: Any = "", mode: Any = None,
    big_mark: Any = "", *, preserve_width: Any = "individual", replace_zero: Any = True, **marks: Any,
) -> Any:  # fmt: skip
    """Each element by itself in one of C's formats: "d", "f", "e", "g", "s", or "fg" for significant digits.

    `marks` are the other arguments of `prettyNum`, such as `decimal_mark`.

    >>> formatC(c(3.14159, 42), format="f", digits=2, width=7)
    [1] "   3.14" "  42.00"
    """
    value = as_atomic(x, copy=False)
    conversion = _conversion(value, width, digits, format, flag, mode)
    if conversion.letter == "s":
        words = words_of(value)
        common = conversion._replace(width=max([conversion.width, *map(len, words)]))
        return labelled_like(x, storage.strings(map(common.fit, words)))
    items = finite_or_word(storage.coerce(value.flat, "double"))
    word_width = max((len(item) for item in items if isinstance(item, str)), default=0)
    for_words = conversion._replace(width=max(conversion.width, word_width))
    texts = [for_words.fit(item) if isinstance(item, str) else _c_text(item, conversion) for item in items]
    shown = labelled_like(x, storage.strings(texts))
    return prettyNum(shown, big_mark, preserve_width=preserve_width, replace_zero=replace_zero, **marks)


def _conversion(x: Vector, width: Any, digits: Any, format: Any, flag: Any, mode: Any) -> Conversion:
    r_type = x.r_type if mode is None else as_choice(mode, "mode", ("double", "integer", "character"))
    if r_type in ("complex", "logical") or isinstance(x, Factor):
        raise RError(f"formatC() cannot format a {x.r_class[-1]}: convert 'x' to numbers or text first")
    usual = {"double": "g", "character": "s"}.get(r_type, "d")
    letter = usual if format is None else as_text(format, "format")
    if letter not in ("d", "f", "e", "E", "g", "G", "fg", "s"):
        raise RError(f"'format' must be one of d, f, e, E, g, G, fg and s, but is {letter!r}")
    if (letter == "s") != (x.r_type == "character"):
        warn("'x' was formatted as text")
        letter = "s"
    flags = "".join(words_of(flag))
    if set(flags) - set("0+- #"):
        raise RError(f"'flag' may hold only 0, +, -, # and space, but is {flags!r}")
    precision = None if digits is None else as_count(digits, "digits", -storage.LARGEST_INTEGER)
    room = 0 if precision is None or letter == "s" else max(precision + (width is None), 0)
    least = (0 if width is None else as_count(width, "width", -storage.LARGEST_INTEGER)) or room
    if precision is None and letter not in ("d", "s"):
        precision = 4
    return Conversion(letter, flags, least, None if letter == "d" else precision).checked()


def _c_text(number: float, conversion: Conversion) -> str:
    if conversion.letter == "d":
        return conversion.write(round(number))
    if conversion.letter != "fg":
        return conversion.write(number)
    digits = max(conversion.precision or 6, 1)
    if not number:
        return "0"
    power, needed = significant(number, digits)
    decimals = max((digits if "#" in conversion.flags else needed) - power - 1, 0)
    # R does not pad the numbers that are small enough for %g to give them an exponent.
    width = conversion.width if power >= -4 else 0
    return conversion._replace(letter="f", precision=decimals, width=width).write(number)


@export
def prettyNum(
    x: Any, big_mark: Any = "", big_interval: Any = 3, small_mark: Any = "", small_interval: Any = 5,
    decimal_mark: Any = ".", preserve_width: Any = "common", zero_print: Any = None,
    replace_zero: Any = False, drop0trailing: Any = False, **options: Any,
) -> Any:  # fmt: skip
    """Add marks, such as commas for thousands. Numbers are first formatted one by one, with `options`."""
    value = as_atomic(x, copy=False)
    if value.r_type == "character" and options:
        raise RError(f"'{next(iter(options))}' is not an argument that applies to formatted text")
    if value.r_type == "character":
        texts = words_of(value)
    else:
        texts, preserve_width = [format(item, **options) for item in value], "none"
    marks = Marks(
        big_mark,
        big_interval,
        small_mark,
        small_interval,
        decimal_mark,
        zero_print,
        replace_zero,
        drop0trailing,
    )
    return labelled_like(x, storage.strings(with_marks(texts, marks, preserve_width)))
