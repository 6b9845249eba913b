"""What a ported document imports for the things that knitr does and Jupyter does not."""

from __future__ import annotations

import contextlib
import io
import math
import re
import sys
from collections.abc import Iterator
from typing import Any

from rlike.base.programming.conditions import error_text
from rlike.base.programming.known_errors import is_gap
from rlike.base.vectors.coercion import as_character
from rlike.base.vectors.maths import round as round_
from rlike.graphics.engine.devices import restart_screen
from rlike.values import as_atomic, as_value
from rlike.values.settings import settings

__all__ = ["hiding_output", "inline", "new_figure", "show_prose", "showing_errors"]

_PLAIN_POWERS = 4


class Markdown(str):
    """Text that a notebook, or Quarto's inline code, shows as Markdown."""

    def _repr_markdown_(self) -> str:
        return str(self)


def escaped(text: str) -> str:
    """Markdown that shows as `text`."""
    return re.sub(r"[\\`*_{}\[\]<>#$|~^@&]", r"\\\g<0>", text)


def inline(x: Any, maths: bool = False, escape: bool = False) -> Markdown:
    """A value as knitr writes it in a sentence or, with `maths`, between dollar signs.

    >>> inline(c(1 / 3, 20000))
    '0.3333333, 2 &times; 10<sup>4</sup>'
    """
    if x is None:
        return Markdown("")
    value = as_value(x)
    if hasattr(type(value), "_ipython_display_"):
        is_table = "format" in value.attributes
        return Markdown(
            "\n".join(each if is_table else f"![](<{each}>)" for each in as_atomic(value).texts())
        )
    if value.r_type == "double" and value.r_class[0] in ("numeric", "matrix", "array", "table", "AsIs"):
        return Markdown(", ".join(_number(float(each), maths) for each in as_atomic(value).data.ravel("F")))
    text = ", ".join(map(_text, as_atomic(as_character(value)).texts()))
    return Markdown(escaped(text) if escape else text)


def _text(text: str | None) -> str:
    return "NA" if text is None else text


def _rounded(number: float) -> str:
    return _text(as_atomic(round_(number, settings["digits"])).texts()[0])


def _number(number: float, maths: bool) -> str:
    sign = "-" * (number < 0)
    if math.isinf(number):
        return sign + (r"\infty{}" if maths else "&infin;")
    power = 0 if number == 0 or math.isnan(number) else math.floor(math.log10(abs(number)))
    if abs(power) < _PLAIN_POWERS + settings["scipen"] or power < sys.float_info.min_10_exp:
        return _rounded(number)
    digits = _rounded(abs(number) / 10.0**power)
    times, ten = (r"\times ", f"10^{{{power}}}") if maths else (" &times; ", f"10<sup>{power}</sup>")
    return sign + (ten if digits == "1" else digits + times + ten)


def show_prose(*pieces: str) -> None:
    """Show Markdown that holds computed values, which a notebook's Markdown cells cannot."""
    from IPython.display import display

    display(Markdown("".join(pieces)))


def new_figure(width: float = 7, height: float = 5, keep_par: bool = False, show: bool = True) -> None:
    """Draw from now on as a new chunk does: at a size in inches, and with `par` as it was at first."""
    restart_screen((width, height), keep_par, show)


def hiding_output() -> contextlib.AbstractContextManager[Any]:
    """Drop what a block prints."""
    return contextlib.redirect_stdout(io.StringIO())


@contextlib.contextmanager
def showing_errors() -> Iterator[None]:
    """Show an error that a block makes on purpose, and carry on."""
    try:
        yield
    except Exception as error:
        if is_gap(error):
            raise
        # Jupyter's standard error counts as warnings, which a handout may hide.
        stream = sys.stdout if type(sys.stderr).__module__.startswith("ipykernel") else sys.stderr
        stream.write(f"Error: {error_text(error)}\n")
