"""The result of a hypothesis test, and its printout."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

import numpy as np

from rlike.base.text.p_values import p_value_cells
from rlike.base.text.strwrap import wrapped
from rlike.language import method
from rlike.language.generics import render
from rlike.printing.cells import cells, number_cell, padded
from rlike.printing.layouts import lines
from rlike.values import Record, Vector, as_atomic
from rlike.values.inputs import as_digits, as_text, numeric_vector
from rlike.values.interop.from_python import held
from rlike.values.settings import settings, using
from rlike.values.spelling import dotted
from rlike.values.types import storage
from rlike.values.types.vector import plain_vector

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}
_r_name = functools.cache(dotted)


class HypothesisTest(Record):
    """R's `htest`. A test has those of these fields that make sense for it.

    `statistic`, `parameter` (degrees of freedom), `estimate` and `null_value` are named vectors.
    `conf_int` has the attribute "conf.level".
    """

    R_CLASS = ("htest",)
    statistic: Vector
    parameter: Vector
    p_value: float
    conf_int: Vector
    estimate: Vector
    null_value: Vector
    alternative: str
    method: str
    data_name: str


def htest(**fields: Any) -> HypothesisTest:
    """A test with these fields, in this order. A dict stands for numbers under their names."""
    return HypothesisTest.owning(
        {_r_name(name): labelled(x) if type(x) is dict else held(x) for name, x in fields.items()}
    )


def labelled(numbers: Mapping[str, Any]) -> Vector:
    """Numbers under their names. They are integers only if all are given as ints."""
    return plain_vector(storage.stored(np.array([*numbers.values()])), np.array([*numbers], object))


def interval(lower: float, upper: float, level: float) -> Vector:
    """A confidence interval."""
    return Vector(np.array([lower, upper], dtype=float), attributes={"conf.level": level})


@method(render, HypothesisTest)
def _render_test(x: HypothesisTest, digits: Any = None, prefix: Any = "\t") -> str:
    shown = settings["digits"] if digits is None else as_digits(digits, minimum=1)
    # A script may build its own htest, with any of the fields.
    fields = {name: value for name, value in x.named_elements() if value is not None}
    parts, lead = as_atomic(fields.get("method")).texts(), as_text(prefix, "prefix")
    title = [line for part in parts for line in [lead + each for each in wrapped(str(part)) if each] or [""]]
    text = lines(["", *title, "", f"data:  {_words(fields.get('data.name'))}"])
    text += lines(wrapped(", ".join(_findings(fields, shown))))
    with using(digits=shown):
        if "alternative" in fields:
            text += _hypothesis(_words(fields["alternative"]), fields.get("null.value"))
        if "conf.int" in fields:
            ends = as_atomic(fields["conf.int"])
            percent = "".join(
                number_cell(100 * each) for each in as_atomic(ends.attributes.get("conf.level"))
            )
            text += f"{percent} percent confidence interval:\n {' '.join(padded(cells(ends.flat[:2])))}\n"
        if "estimate" in fields:
            text += "sample estimates:\n" + render(fields["estimate"])
    return text + "\n"


def _words(x: Any) -> str:
    return " ".join(map(str, as_atomic(x).texts()))


def _findings(fields: dict[str, Any], digits: int) -> list[str]:
    findings: list[str] = []
    for values in (as_atomic(fields[field]) for field in ("statistic", "parameter") if field in fields):
        names = [""] * len(values) if values.r_names is None else values.r_names
        findings += map("{} = {}".format, names, cells(values.flat, max(digits - 2, 1)))
    for cell in p_value_cells(numeric_vector(fields.get("p.value"), "p.value"), max(digits - 3, 1)):
        findings.append(f"p-value {cell}" if cell.startswith("<") else f"p-value = {cell}")
    return findings


def _hypothesis(alternative: str, null_value: Any) -> str:
    null = as_atomic(null_value)
    if len(null) != 1:
        return f"alternative hypothesis: {alternative}\n" + (
            f"null values:\n{render(null)}" if len(null) else ""
        )
    subject = "" if null.r_names is None else null.r_names[0]
    value = null.texts()[0] if null.r_type == "character" else cells(null.flat)[0]
    return f"alternative hypothesis: true {subject} is {_RELATIONS.get(alternative, '')} {value}\n"
