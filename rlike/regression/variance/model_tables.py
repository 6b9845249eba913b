"""The effects or the means at each level of the factors of an analysis of variance."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from rlike.base.programming.signals import message
from rlike.base.vectors.sums import mean
from rlike.language import export, method
from rlike.language.generics import render
from rlike.modelling.contrasts import as_categories
from rlike.modelling.terms import label_of
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.linalg.ordered_qr import times_q
from rlike.printing.cells import number_cell, number_cells, padded
from rlike.printing.layouts import matrix_layout, named_layout
from rlike.regression import fields
from rlike.regression.coefficient_table import zapped
from rlike.regression.linear.anova import term_sources
from rlike.regression.variance.strata import without_strata
from rlike.values import (
    Array,
    Integer,
    List,
    RError,
    Unsupported,
    Vector,
    as_atomic,
    as_value,
    warn,
)
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_choice, as_texts, shown_digits
from rlike.values.types import storage


class Cells(NamedTuple):
    """A term's value and the number of rows in each combination of its factors' levels."""

    values: Array
    counts: Ints


def term_cells(fit: Any, kind: str, function: str) -> dict[str, Cells]:
    """The "effects" or "means" of each term that has only factors, adjusted for the terms before it."""
    if not isinstance(fit, List) or "aov" not in fit.r_class:
        raise stops_if(not isinstance(fit, List) or fit.r_class[-1] == "lm")(
            f"{function}() needs a fit of aov() without Error(), but was given a {as_value(fit).r_class[0]}"
        )
    fields.refuse_matrix_response(fit, function)
    if (weights := fields.optional_numbers(fit, "weights")) is not None and np.ptp(weights):
        raise RError(f"{function}() does not support a fit with weights")
    terms, columns, qr = fields.design(fit).terms, dict(fields.frame(fit).named_elements()), fields.qr_of(fit)
    if not qr.rank:
        return {}
    assign = np.full(len(qr.factors), -1)
    assign[: qr.rank] = fields.numbers(fit, "assign")[qr.pivot[: qr.rank]]
    effects = fields.numbers(fit, "effects") / (1.0 if weights is None else np.sqrt(weights[0]))
    found, ignored = {}, []
    for number, (term, label) in enumerate(zip(terms.terms, terms.labels), 1):
        names = list(map(label_of, term))
        factors = [factor for name in names if (factor := as_categories(columns[name])) is not None]
        if len(factors) < len(term):
            ignored.append(", ".join(names))
        elif number in assign:
            margins = [0, *(at for at, other in enumerate(terms.terms, 1) if set(other) <= set(term))]
            share = times_q(qr, (effects * np.isin(assign, margins if kind == "means" else number))[:, None])[
                :, 0
            ]
            shape = tuple(len(factor.levels) for factor in factors)
            cell = np.ravel_multi_index([factor.groups() for factor in factors], shape)
            counts, sums = (np.bincount(cell, x, int(np.prod(shape))).reshape(shape) for x in (None, share))
            means = np.where(counts > 0, sums / np.maximum(counts, 1), storage.NA_DOUBLE)
            found[label] = Cells(
                Array(means, [factor.levels for factor in factors], names), counts.astype(np.intp)
            )
    for names_text in ignored:
        warn(f"non-factors ignored: {names_text}")
    return found


def _stratum_of_each_term(strata: List) -> dict[str, List]:
    found: dict[str, List] = {}
    for fit in strata:
        for source in term_sources(fit, intercept=False):
            if found.setdefault(source.label, fit) is not fit:
                raise Unsupported(
                    f"model_tables() needs each term in one stratum, and '{source.label}' is not"
                )
    return found


@export(generic=True)
def model_tables(x: Any, type: Any = "effects", se: bool = False, cterms: Any = None) -> List:
    """The `tables` of "effects" or "means" of an `aov`, their replications `n`, and if asked their `se`."""
    kind = as_choice(type, "type", ("effects", "means"))
    strata = _stratum_of_each_term(x) if "aovlist" in as_value(x).r_class else {}
    x = without_strata(x) if strata else x
    cells = term_cells(x, kind, "model_tables")
    if cterms is not None:
        if unknown := set(as_texts(cterms, "cterms")) - set(cells):
            raise RError(f"'cterms' must name terms of factors, but has '{min(unknown)}'")
        cells = {label: cells[label] for label in as_texts(cterms, "cterms")}
    if not cells:
        raise RError("the model has no terms of factors")
    tables: dict[str, Any] = {"Grand mean": mean(fields.frame(x).elements[0])} if kind == "means" else {}
    for label, (values, _) in cells.items():
        tables[label] = Array(values.data, values.dimnames, values.axis_names, {"class": ("mtable",)})
    counts = {
        label: own.values.with_data(own.counts) if np.ptp(own.counts) else Integer(own.counts.flat[0])
        for label, own in cells.items()
    }
    is_balanced = not any(isinstance(count, Array) for count in counts.values())
    found = {
        "tables": List(tables),
        "n": Vector(np.array(list(counts.values()), np.int32), counts) if is_balanced else List(counts),
    }
    if se and not is_balanced:
        message("Design is unbalanced - use se.contrast() for se's")
    elif se and strata and kind == "means":
        warn("with Error(), only effects have standard errors")
    elif se:
        shares = {label: (2 if kind == "means" else 1) / int(count) for label, count in counts.items()}
        found["se"] = List(
            {
                label: np.sqrt(fields.residual_variance(strata.get(label, x)) * shares[label])
                for label in shares
            }
        )
    return List(found, attributes={"type": as_value(kind), "class": ("tables_aov", "list.of")})


@method(render, "mtable")
def _render_table(x: Array, digits: Any = 4) -> str:
    values = zapped(x.flat, shown_digits(digits))
    if x.ndim == 1:
        return render(Array(values, x.dimnames, x.axis_names))
    cells = storage.strings(padded(number_cells(values)))
    cells[np.isnan(values)] = ""
    return render(Array(cells.reshape(x.shape, order="F"), x.dimnames, x.axis_names), quote=False)


def _with_counts(table: Array, counts: Floats, digits: int) -> str:
    """Each row of a table, above its replications."""
    if table.ndim == 1:
        return render(Array(np.vstack([table.data, counts]), (("", "rep"), table.dimnames[0])), digits=digits)
    both = np.stack([table.data, counts], axis=1).reshape(-1, *table.shape[1:])
    rows = [label for level in as_atomic(table.dimnames[0]).texts() for label in (level, "rep")]
    return _render_table(Array(both, (rows, *table.dimnames[1:]), table.axis_names), digits)


@method(render, "tables_aov")
def _render(x: List, digits: Any = 4) -> str:
    digits, kind, replications = (
        shown_digits(digits),
        as_texts(x.attributes["type"], "type")[0],
        x["n"],
    )
    counts = dict(zip(replications.r_names, replications))
    text = f"Tables of {kind}\n"
    for label, table in x["tables"].named_elements():
        if label not in counts:
            text += f"{label}\n{named_layout([number_cell(float(table))], [''])}"
        elif isinstance(replications, List):
            own = np.broadcast_to(as_atomic(counts[label]).doubles(), table.shape)
            text += f"\n {label} \n{_with_counts(table, own, digits)}"
        else:
            text += f"\n {label} \n{_render_table(table, digits)}"
    if x.field_position("se") is not None:
        errors = number_cells(np.array([float(error) for error in x["se"]]), digits)
        columns = [[error, str(int(count))] for error, count in zip(errors, counts.values())]
        text += f"\nStandard errors {'of effects' if kind == 'effects' else 'for differences of means'}\n"
        text += matrix_layout(columns, 2, ["", "replic."], list(counts))
    return text
