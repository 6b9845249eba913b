"""Joining, repeating and quoting strings."""

from __future__ import annotations

from typing import Any

from rlike.base.text.arguments import cycled, dot_values, labelled_like, text_result, texts_of, words_of
from rlike.language import export, method
from rlike.language.generics import render
from rlike.numeric.execution.memory import require_memory
from rlike.printing.cells import display_width
from rlike.printing.methods import render_default
from rlike.values import Array, RError, Unsupported, Value, Vector, as_value
from rlike.values.inputs import as_count, as_flag, as_text, numeric_vector
from rlike.values.interop.from_python import unboxed
from rlike.values.settings import settings
from rlike.values.types import storage


@export(returns="text", rows=("...",), paired=("...",))
def paste(*args: Any, sep: Any = " ", collapse: Any = None, recycle0: Any = False, **named_args: Any) -> Any:
    """Join the arguments element by element, and then with `collapse` into one string.

    >>> paste("PC", seq(1, 3))
    [1] "PC 1" "PC 2" "PC 3"
    """
    return _pasted(dot_values(args, named_args), sep, collapse, recycle0)


@export(returns="text", rows=("...",), paired=("...",))
def paste0(*args: Any, collapse: Any = None, recycle0: Any = False, **named_args: Any) -> Any:
    """`paste` with nothing between the arguments."""
    return _pasted(dot_values(args, named_args), "", collapse, recycle0)


def _pasted(given: list[Any], sep: Any, collapse: Any, recycle0: Any) -> Any:
    parts = [*map(words_of, given)]
    lengths = set(map(len, parts))
    if as_flag(recycle0, "recycle0") and 0 in lengths:
        parts = []
    elif len(lengths) > 1:
        parts = [cycled(part or [""], max(lengths)) for part in parts]
    joined = [*map(as_text(sep, "sep").join, zip(*parts))]
    if collapse is not None:
        return as_text(collapse, "collapse").join(joined)
    return text_result(joined, *given)


@export(generic=True, returns="text")
def toString(x: Any, width: Any = None) -> str:
    """The elements in one string, cut short with dots if it is wider than `width`."""
    text = ", ".join(words_of(x))
    limit = 0 if width is None else as_count(width, "width")
    if not limit or display_width(text) <= limit:
        return text
    return text[: max(limit, 6) - 4] + "...."


@export
def strrep(x: Any, times: Any) -> Any:
    """Repeat each string."""
    texts, counts = texts_of(x), numeric_vector(times, "times").tolist()
    if not texts or not counts:
        return text_result([])
    if any(count < 0 or count > storage.LARGEST_INTEGER for count in counts):
        raise RError("'times' must be between 0 and the largest integer")
    length = max(len(texts), len(counts))
    pairs = [
        None if text is None or count != count else (text, int(count))
        for text, count in zip(cycled(texts, length), cycled(counts, length))
    ]
    require_memory(sum(len(text) * count for text, count in filter(None, pairs)), "the repeated text", 1)
    repeated = storage.strings(pair and pair[0] * pair[1] for pair in pairs)
    return unboxed(Vector(repeated, as_value(x).r_names if length == len(texts) else None), x, times)


def _in_quotes(x: Any, q: Any, fancy: str, plain: str, tex: tuple[str, str], given_at: int) -> Any:
    styles = {"TRUE": tuple(fancy), "UTF-8": tuple(fancy), "TeX": tex}
    asked = words_of(settings.get("useFancyQuotes", True) if q is None else q)
    marks = asked[given_at : given_at + 2] if len(asked) >= 4 else styles.get("".join(asked), (plain, plain))
    return text_result([marks[0] + word + marks[1] for word in words_of(x)], x)


@export
def sQuote(x: Any, q: Any = None) -> Any:
    """Put text in single quotes: typographic ones, unless `q` or the option useFancyQuotes is False."""
    return _in_quotes(x, q, "\u2018\u2019", "'", ("`", "'"), 0)


@export
def dQuote(x: Any, q: Any = None) -> Any:
    """Put text in double quotes: typographic ones, unless `q` or the option useFancyQuotes is False."""
    return _in_quotes(x, q, "\u201c\u201d", '"', ("``", "''"), 2)


class Unquoted(Vector):
    """A vector that prints without quotes, and whose parts do too."""

    R_CLASS = ("noquote",)

    def like(self, data: Any, names: Any = None) -> Vector:
        return Unquoted(data, names, dict(self.attributes))

    def scalar(self, position: int) -> Vector:
        return self.like(self.data[[position]])


class UnquotedArray(Array):
    """The same for a matrix."""

    def like(self, data: Any, names: Any = None) -> Vector:
        return Unquoted(data, names, dict(self.attributes))

    def rearranged(self, data: Any, dimnames: Any, axis_names: Any) -> Array:
        return UnquotedArray(data, dimnames, axis_names, dict(self.attributes))


@export
def noquote(obj: Any, right: Any = False) -> Value:
    """Mark text to be printed without quotes."""
    value = as_value(obj)
    if value.r_class == ("list",):
        raise Unsupported("noquote() does not support a list: use print(obj, quote=False)")
    if not isinstance(value, Vector) or value.explicit_class:
        # Tables, factors and data frames print without quotes already.
        return value
    attributes = value.attributes | {"class": ("noquote",)}
    marked: Vector = Unquoted(value.data, value.r_names, attributes)
    if isinstance(value, Array):
        marked = UnquotedArray(value.data, value.dimnames, value.axis_names, attributes)
    marked.__dict__["_right"] = as_flag(right, "right")
    return marked


@method(render, Unquoted, UnquotedArray)
def _render_unquoted(x: Vector, quote: bool = False, **options: Any) -> str:
    plain = labelled_like(x, x.flat)
    for name, attribute in x.attributes.items():
        if name != "class":
            plain.attributes[name] = attribute
    return render_default(plain, quote=quote, **{"right": x.__dict__.get("_right", False)} | options)


def single_quoted(word: str) -> str:
    """A word as R's printouts quote it, which in a document is plainly."""
    return str(sQuote(word))
