"""Plots of functions."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.coordinates import Coordinates
from rlike.graphics.engine.devices import current_device
from rlike.graphics.engine.inputs import Pars, default, for_adding, is_absent, number, numbers
from rlike.graphics.engine.window import log_axes
from rlike.graphics.plots.scatterplot import scatterplot
from rlike.graphics.primitives.points_lines import lines
from rlike.language import call_site, export
from rlike.language.call_text import RWriter
from rlike.language.code import Language, as_code
from rlike.language.evaluator import evaluate
from rlike.language.python_scopes import calling_environment
from rlike.numeric.arrays import Floats
from rlike.syntax.deparse import deparse
from rlike.syntax.grammar import is_syntactic
from rlike.syntax.tree import Name, call
from rlike.values import List, RError, RStops, Vector
from rlike.values.inputs import as_count, as_flag


@export(invisible=True, quoting=True, quotes=("expr",))
def curve(
    expr: Any, from_: Any = None, to: Any = None, n: int = 101, add: Any = False,
    type: str = "l", xname: str = "x", xlab: Any = None, ylab: Any = None, log: str | None = None,
    xlim: Any = None, **pars: Any,
) -> List:  # fmt: skip
    """Draw a function of a vector, or R code in `x` such as "sin(x) / x", and return its points.

    >>> curve(lambda x: x**2, 0, 3, n=4).y
    [1] 0 1 4 9
    """
    function, text = _as_function(expr, xname)
    adds = current_device().axes is not None if is_absent(add) else as_flag(add, "add")
    if log is None:
        log = "x" if adds and Canvas(Canvas.known(pars) | {"ax": pars.get("ax")}).is_log[0] else ""
    usual = numbers(xlim, "xlim", 2) if xlim is not None else _drawn_range(pars) if adds else (0, 1)
    ends = number(default(from_, usual[0]), "from_"), number(default(to, usual[1]), "to")
    n = int(number(as_count(n, "n", 1), "n", highest=1e8))
    if log_axes(log)[0] and min(ends) <= 0:
        raise RError("'from_' and 'to' must be positive on a logarithmic x axis")
    start, end = np.log(ends) if log_axes(log)[0] else ends
    x = np.exp(np.linspace(start, end, n)) if log_axes(log)[0] else np.linspace(start, end, n)
    y = numbers(function(Vector(x)), "expr")
    if len(y) != n:
        raise RStops(f"'expr' gave {len(y)} values for {n} values of {xname}: it must work on a whole vector")
    if adds:
        lines(x, y, type=type, **for_adding(pars))
    else:
        pars |= {"xlab": xlab, "ylab": ylab, "xlim": xlim, "log": log}
        scatterplot(Coordinates(x, y, xname, text), "expr", type=type, **pars)
    return List({"x": x, "y": y})


def _drawn_range(pars: Pars) -> Floats:
    """The x limits that the current plot was given, before they were widened."""
    canvas = Canvas({"ax": pars.get("ax")})
    start, end = canvas.ends(0)
    padding = (end - start) / 27 if canvas.par["xaxs"] == "r" else 0
    return canvas.to_data([start + padding, end - padding], 0)


def _as_function(expr: Any, xname: str) -> tuple[Callable[[Any], Any], str]:
    """The function to draw, and the R text that labels it."""
    if isinstance(expr, str | Language):
        return _from_code(expr, xname)
    if not callable(expr):
        raise RError("'expr' must be a function, such as `lambda x: x**2`, or R code in a string")
    text = call_site().text("expr") or getattr(expr, "__name__", "f").replace("<lambda>", "f")
    if text.startswith("lambda"):
        return expr, _lambda_body(text)
    return expr, f"{text}({xname})" if is_syntactic(text) else text.removeprefix(f"function({xname}) ")


def _lambda_body(source: str) -> str:
    """What a lambda returns, as R would write it."""
    node = ast.parse(source, mode="eval").body
    return RWriter({}, {}).text(node.body) if isinstance(node, ast.Lambda) else source


def _from_code(code: Any, xname: str) -> tuple[Callable[[Any], Any], str]:
    node, scope = as_code(code, "expr"), calling_environment()
    if isinstance(node, Name) and node.name != xname:
        node = call(node.name, Name(xname))
    return lambda x: evaluate(node, scope, List({xname: x})), code if isinstance(code, str) else deparse(node)
