"""Stepwise selection of terms by AIC."""

from __future__ import annotations

import re
import sys
from typing import Any, NamedTuple, TypeVar

import numpy as np

from rlike.base.frames.data_frame import as_data_frame
from rlike.language import export
from rlike.language.code import Language, is_formula
from rlike.language.generics import render
from rlike.modelling.fits import deviance, nobs, update
from rlike.modelling.formulas import field_of
from rlike.printing.cells import number_cell
from rlike.regression import fields
from rlike.regression.anova_table import after_na, anova_table
from rlike.regression.likelihood import extractAIC, linear_fit
from rlike.regression.selection.single_terms import (
    TermSet,
    addable,
    additions,
    changed_formula,
    deletions,
    droppable,
    scope_terms,
    term_set,
)
from rlike.values import DataFrame, List, RStops, Vector, as_value
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_choice, as_count, as_number, refuse_arguments
from rlike.values.types import storage

# A step must lower the criterion by more than rounding could raise it.
_SLACK = 1e-7


Fit = TypeVar("Fit", bound=List)


class _Rules(NamedTuple):
    scale: Any
    test: Any
    k: Any
    shows: bool
    is_mass: bool = False


class _Visit(NamedTuple):
    change: str
    df: float
    deviance: float
    criterion: float


@export(scoped=True, prints=True)
def step(
    object: Fit, scope: Any = None, scale: Any = 0, direction: Any = None, trace: Any = 1, keep: Any = None,
    steps: Any = 1000, k: Any = 2, *, test: Any = "none",
) -> Fit:  # fmt: skip
    """Add or drop one term at a time for as long as the AIC falls.

    Args:
        object: The `lm`, `glm` or `multinom` to start from.
        scope: The largest model, or a list of the `lower` and `upper` ones. Each is a formula or a fit.
        scale: A known variance, to choose by Cp.
        direction: "both", "backward" or "forward". By default "both" if there is a `scope`.
        trace: 0 prints nothing.
        keep: Not supported.
        steps: The most steps to take.
        k: The penalty for a coefficient. `log(n)` gives the BIC.
        test: A test to show in the tables, as in `drop1`.

    Returns:
        The last fit, with its `call`, and the path to it as `anova`.

    >>> formula(step(lm("mpg ~ wt + drat + hp", mtcars), trace=0))
    mpg ~ wt + hp
    """
    refuse_arguments("step", keep=keep is not None)
    return _search(object, scope, direction, steps, _Rules(scale, test, k, as_number(trace, "trace") > 0))


def _search(object: Fit, scope: Any, direction: Any, steps: Any, rules: _Rules) -> Fit:
    if "multinom" not in as_value(object).r_class:
        linear_fit(object, "step")
    fit, scale, k, shows = object.copy(), rules.scale, rules.k, rules.shows
    fields.refuse_matrix_response(fit, "step")
    way = (
        "backward"
        if direction is None and scope is None
        else as_choice(direction, "direction", ("both", "backward", "forward"))
    )
    lower, upper = _bounds(fit, scope)
    if isinstance(made := field_of(fit, "call"), Language):
        made[["formula"]] = Language(fields.design(fit).node)
    path, first = [_visit(fit, "", scale, k, "Start:  AIC=" if shows else None)], fields.formula_text(fit)
    if not np.isfinite(path[0].criterion):
        state = "not defined" if np.isnan(path[0].criterion) else "infinite"
        raise stops_if(path[0].criterion != np.inf)(
            f"AIC is {state} for this model, so 'step' cannot proceed"
        )
    for _ in range(as_count(steps, "steps")):
        present = term_set(fit)
        drops = droppable(present, lower) if way != "forward" else {}
        adds = addable(present, upper) if way != "backward" else {}
        if (change := _best_change(fit, drops, adds, rules)) is None:
            break
        following = update(fit, changed_formula(fit, change))
        if nobs(following) != nobs(fit):
            raise RStops("number of rows in use has changed: remove missing values?")
        visit = _visit(following, change, scale, k, "\nStep:  AIC=" if shows else None)
        if visit.criterion >= path[-1].criterion + _SLACK:
            break
        fit = following
        path.append(visit)
    fit["anova"] = _path_table(path, first, fields.formula_text(fit))
    return fit


@export(scoped=True, prints=True, package="MASS")
def stepAIC(
    object: Fit, scope: Any = None, scale: Any = 0, direction: Any = None, trace: Any = 1, keep: Any = None,
    steps: Any = 1000, use_start: bool = False, k: Any = 2,
) -> Fit:  # fmt: skip
    """The same search as `step`. Its `anova` prints with the first and last models."""
    refuse_arguments("stepAIC", keep=keep is not None, use_start=use_start)
    rules = _Rules(scale, "none", k, as_number(trace, "trace") > 0, is_mass=True)
    fit = _search(object, scope, direction, steps, rules)
    path = fit["anova"]
    path["Step"], path["Df"] = Vector(path["Step"].data), abs(path["Df"])
    path.attributes["class"] = ("Anova", "data.frame")
    return fit


def _bounds(fit: List, scope: Any) -> tuple[TermSet, TermSet]:
    if scope is None:
        return {}, term_set(fit)
    if is_formula(scope) or not isinstance(scope := as_value(scope), List) or "lm" in scope.r_class:
        lower, upper = None, scope
    else:
        lower, upper = field_of(scope, "lower"), field_of(scope, "upper")
    present = term_set(fit)
    least, most = ({} if x is None else scope_terms(fit, x) for x in (lower, upper))
    if absent := [label for term, label in least.items() if term not in present]:
        raise RStops(f"lower scope has term '{absent[0]}' not included in model")
    if upper is not None and (extra := [label for term, label in present.items() if term not in most]):
        raise RStops(f"upper scope does not include the model's term '{extra[0]}'")
    return least, most


def _visit(fit: List, change: str, scale: Any, k: Any, title: str | None) -> _Visit:
    used, criterion = extractAIC(fit, scale, k).data
    if title is not None and np.isfinite(criterion):
        sys.stdout.write(f"{title}{number_cell(round(criterion, 2))}\n{fields.formula_text(fit)}\n\n")
    return _Visit(change, fields.required(fit, "residuals").shape[0] - used, float(deviance(fit)), criterion)


def _best_change(fit: List, drops: TermSet, adds: TermSet, rules: _Rules) -> str | None:
    """Such as "- x". None if no change lowers the criterion."""
    if "lm" not in fit.r_class:
        changes = [*(f"- {label}" for label in drops.values()), *(f"+ {label}" for label in adds.values())]
        return _best_refit(fit, changes, rules) if changes else None
    options = rules.scale, rules.test, rules.k
    tables = [deletions(fit, drops, *options)] if drops else []
    labels = ["<none>", *(f"- {label}" for label in drops.values())]
    if tables and len(idle := np.flatnonzero(tables[0].elements[0].data == 0)):
        return labels[int(idle[-1])]
    tables += [additions(fit, adds, *options)] if adds else []
    labels += [f"+ {label}" for label in adds.values()]
    if not tables:
        return None
    columns = {
        name: np.concatenate([table.elements[j].data[min(at, 1) :] for at, table in enumerate(tables)])
        for j, name in enumerate(tables[0].column_names())
    }
    order = np.argsort(columns["Cp" if "Cp" in columns else "AIC"], kind="stable")
    order = order[columns["Df"][order] != 0]
    if rules.shows:
        sys.stdout.write(
            render(anova_table({name: x[order] for name, x in columns.items()}, [labels[at] for at in order]))
        )
    return labels[int(order[0])] if order[0] else None


def _best_refit(fit: List, changes: list[str], rules: _Rules) -> str | None:
    """For a `multinom`, each neighbour is fitted in full. `step` tells of each, and `stepAIC` does not."""
    refuse_arguments("step", test=rules.test != "none")
    criteria = [extractAIC(fit, rules.scale, rules.k).data]
    for change in changes:
        sys.stdout.write("" if rules.is_mass else f"trying {change} \n")
        options = {} if rules.is_mass else {"trace": rules.shows}
        other = update(fit, changed_formula(fit, change), **options)
        criteria.append(extractAIC(other, rules.scale, rules.k).data)
    # R's step doubles the sign of an addition.
    shown = changes if rules.is_mass else [re.sub(r"^\+ ", "+ +", change) for change in changes]
    (used, values), labels = np.transpose(criteria), storage.strings(["<none>", *shown])
    order, df = (
        np.argsort(values, kind="stable"),
        after_na(np.abs(used[1:] - used[0])) if rules.is_mass else used,
    )
    table = anova_table({"Df": df[order], "AIC": values[order]}, labels[order])
    if rules.shows:
        sys.stdout.write(render(table if rules.is_mass else as_data_frame(table)))
    return labels[order[0]] if order[0] else None


def _path_table(path: list[_Visit], first: str, last: str) -> DataFrame:
    changes, df, deviances, criteria = zip(*path)
    columns = {
        "Step": Vector(storage.strings(changes), attributes={"class": ("AsIs",)}),
        "Df": Vector(after_na(np.diff(df))),
        "Deviance": Vector(after_na(np.abs(np.diff(deviances)))),
        "Resid. Df": Vector(np.array(df)),
        "Resid. Dev": Vector(np.array(deviances)),
        "AIC": Vector(np.array(criteria)),
    }
    table = DataFrame(columns)
    heading = ["Stepwise Model Path \nAnalysis of Deviance Table", "\nInitial Model:", *first.splitlines()]
    table.attributes["heading"] = Vector(
        storage.strings([*heading, "\nFinal Model:", *last.splitlines(), "\n"])
    )
    return table
