"""All the measures of influence in one table, with the large ones marked."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.text.abbreviate import abbreviate
from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import render, summary
from rlike.modelling.formulas import field_of
from rlike.printing.cells import label_texts, number_cells
from rlike.printing.layouts import matrix_layout
from rlike.regression import fields
from rlike.regression.coefficient_table import rounded_cells
from rlike.regression.diagnostics.influence import Deletions
from rlike.stats.distributions import pf
from rlike.values import Array, Record, RStops, Vector, as_atomic
from rlike.values.inputs import as_digits, shown_digits


class InfluenceMeasures(Record):
    """The measures `infmat` with a row for each observation, and `is_inf`: whether each is large."""

    R_CLASS = ("infl",)
    infmat: Array
    is_inf: Array
    call: Language


@export
def influence_measures(model: Any) -> InfluenceMeasures:
    """`dfbetas`, `dffits`, `covratio`, `cooks_distance` and `hatvalues`, against the usual cut-offs."""
    found = Deletions(model, "influence_measures")
    count, rank = np.count_nonzero(found.hat), found.rank
    if count <= rank:
        raise RStops(f"too few cases: {count} have any leverage, for {rank} coefficients")
    changes, cooks = found.scaled_changes, found.cooks(found.spread())
    short = as_atomic(
        abbreviate(
            Vector(np.where(found.coefficient_labels == "(Intercept)", "1_", found.coefficient_labels))
        )
    )
    labels = [*(f"dfb.{name}" for name in short.texts()), "dffit", "cov.r", "cook.d", "hat"]
    table = found.by_row(
        np.vstack([changes, found.fit_changes, found.volume_ratios, cooks, found.hat]), labels
    )
    *scaled, fit, volume, cooks, hat = table.data.T
    marks = [
        *(np.abs(change) > 1 for change in scaled),
        np.abs(fit) > 3 * np.sqrt(rank / (count - rank)),
        np.abs(1 - volume) > 3 * rank / (count - rank),
        fields.upper_tail(pf, cooks, rank, count - rank) < 0.5,
        hat > 3 * rank / count,
    ]
    parts = {
        "infmat": table,
        "is.inf": table.with_data(np.column_stack(marks)),
        "call": field_of(model, "call"),
    }
    return InfluenceMeasures(parts)


def _heading(title: str, x: InfluenceMeasures) -> str:
    return f"{title} of\n\t {' '.join(fields.call_text(x).splitlines())} :\n\n"


@method(render, InfluenceMeasures)
def _render(x: InfluenceMeasures, digits: Any = None) -> str:
    rows, columns = (label_texts(labels) for labels in x.infmat.dimnames)  # type: ignore[arg-type]
    cells = [number_cells(column, shown_digits(digits, 4)) for column in x.infmat.data.T]
    marks = np.where((x.is_inf.doubles() == 1).any(axis=1), "*", " ").tolist()
    return _heading("Influence measures", x) + matrix_layout(
        [*cells, marks], len(rows), rows, [*columns, "inf"]
    )


@method(summary, InfluenceMeasures)
def _summary(object: InfluenceMeasures, digits: Any = 2) -> InfluenceMeasures:
    """The rows that have a large measure."""
    chosen = np.flatnonzero((object.is_inf.doubles() == 1).any(axis=1))
    parts: dict[str, Any] = {
        "infmat": object.infmat.take_rows(chosen),
        "is.inf": object.is_inf.take_rows(chosen),
    }
    parts |= {"call": field_of(object, "call"), "digits": as_digits(digits)}
    return InfluenceMeasures(parts, attributes={"class": ("summary.infl",)})


@method(render, "summary.infl")
def _render_summary(x: InfluenceMeasures) -> str:
    heading, table = _heading("Potentially influential observations", x), x.infmat.data
    if not len(table):
        return f"{heading[:-1]}NONE\nnumeric(0)\n"
    cells = np.array(rounded_cells(table.ravel(), int(fields.number(x, "digits"))), object).reshape(
        table.shape
    )
    cells += np.where(x.is_inf.doubles() == 1, "_*", "").astype(object)
    return heading + render(x.infmat.with_data(cells), quote=False)
