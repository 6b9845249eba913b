"""The analysis of variance: a linear model that is shown by its terms."""

from __future__ import annotations

import functools
import itertools
from typing import Any, ClassVar

import numpy as np

from rlike.language import export, method
from rlike.language.code import Language
from rlike.language.generics import render, summary
from rlike.modelling.fits import coef, model_call
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import ModelFrame, read_formula
from rlike.numeric.linalg.lapack import EPSILON
from rlike.printing.cells import number_cell, number_cells, padded
from rlike.printing.layouts import matrix_layout
from rlike.regression import fields
from rlike.regression.anova_table import anova_table, render_anova
from rlike.regression.coefficient_table import zapped
from rlike.regression.likelihood import linear_fit
from rlike.regression.linear.anova import Source, residual_source, term_sources, variance_columns
from rlike.regression.linear.lm import Lm, fit_frame
from rlike.regression.linear.problem import with_triangle_of, without_none
from rlike.regression.linear.summary import render_each
from rlike.regression.variance.strata import fit_strata, split_error
from rlike.syntax.deparse import deparse
from rlike.values import List, RError, Value, Vector, as_value
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import as_choice, refuse_arguments, shown_digits
from rlike.values.settings import settings
from rlike.values.types.vector import numbered_labels


class Aov(Lm):
    """An analysis of variance. It has the fields of `lm`."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("aov", "lm")


@export(quoting=True, scoped=True, masks=("subset", "weights", "offset"), traits=("shows package",))
def aov(
    formula: Any, data: Any = None, projections: bool = False, qr: bool = True, contrasts: Any = None, *,
    subset: Any = None, weights: Any = None, na_action: Any = None, offset: Any = None, method: Any = "qr",
) -> Aov:  # fmt: skip
    """Fit a linear model for an analysis of variance, which `summary` gives.

    Args:
        formula: As for `lm`, or the fit of one. With a term such as `Error(block / plot)`,
            the result is a list with a fit for each stratum, such as `fit["Within"]`.
        projections: Not supported.
        data, qr, contrasts, subset, weights, na_action, offset, method: As for `lm`.

    Returns:
        An `Aov`, with `coefficients`, `residuals`, `fitted_values`, `effects`, `rank`, `assign`, `qr`,
        `df_residual`, `xlevels`, `call`, `terms` and `model`.

    >>> summary(aov("Sepal.Width ~ Species", iris))[[1]]["Df"]
    [1]   2 147
    """
    refuse_arguments("aov", projections=projections, qr=not qr)
    options = {"weights": weights, "offset": offset, "contrasts": contrasts, "drop_unused_levels": True}
    if isinstance(formula, Lm) and "glm" not in formula.r_class:
        given = {"data": data, "subset": subset, "na_action": na_action, "contrasts": contrasts}
        given |= {"weights": weights, "offset": offset}
        refuse_arguments("aov", method=method != "qr", **{name: x is not None for name, x in given.items()})
        return _as_aov(formula.copy(), model_call("aov"))
    if (parts := split_error(formula, data)) is not None:
        refuse_arguments("aov", weights=weights is not None, offset=offset is not None)
        return fit_strata(  # type: ignore[return-value]
            parts, read_formula(parts.whole, data, subset, na_action, **options), model_call("aov", formula)
        )
    variables = read_formula(formula, data, subset, na_action, **options)
    if as_choice(method, "method", ("qr", "model.frame")) == "model.frame":
        return variables.as_data_frame()  # type: ignore[return-value]
    return fit_aov(variables, model_call("aov", formula))


def fit_aov(variables: ModelFrame, call: Language) -> Aov:
    return _as_aov(fit_frame(variables, call), call)


def _as_aov(fit: List, call: Language) -> Aov:
    classes = {"class": ("maov", "aov", "mlm", "lm")} if "mlm" in fit.r_class else None
    (found := Aov(fit.elements, fit.r_names, classes))["call"] = call
    return with_triangle_of(fit, found)


@method(coef, Aov)
def _coefficients(object: Aov, complete: bool = False) -> Value:
    values: Vector = fields.required(object, "coefficients")
    return (
        values.copy()
        if complete
        else values.take_rows(np.flatnonzero(~np.isnan(fields.columns_of(values.doubles())[:, 0])))
    )


@method(render, Aov)
def render_aov(x: Aov, digits: Any = None, intercept: bool = False) -> str:
    digits = settings["digits"] if digits is None else shown_digits(digits)
    terms, left = term_sources(x, intercept), residual_source(x)
    sources = [*terms, left] if left.df else terms
    squares = np.array([source.squares for source in sources])
    cells = np.array(padded(number_cells(zapped(squares.ravel(), digits), digits)), object).reshape(
        squares.shape
    )
    count, names = left.effects.shape[1], fields.response_labels(x)
    rows = (
        ["Sum of Squares"]
        if count == 1
        else [(names is not None and names[j]) or f"resp {j + 1}" for j in range(count)]
    )
    columns = [[*own, str(source.df)] for own, source in zip(cells, sources)]
    call = field_of(x, "call")
    text = "" if call is None else f"Call:\n   {call!r}\n"
    text += (
        "\nTerms:\n"
        + matrix_layout(columns, count + 1, [*rows, "Deg. of Freedom"], [each.label for each in sources])
        + "\n"
    )
    if left.df:
        errors = " ".join(number_cell(value, digits) for value in np.sqrt(left.squares / left.df))
        text += f"Residual standard error{'s' * (count > 1)}: {errors}\n"
    if terms:
        total, triangle = len(fields.numbers(x, "coefficients")), np.abs(fields.triangle_of(x).factor)
        text += f"{total - len(triangle)} out of {total} effects not estimable\n" * (len(triangle) < total)
        is_balanced = np.triu(triangle, 1).sum() <= np.sqrt(EPSILON) * triangle.trace()
        text += f"Estimated effects {'are balanced' if is_balanced else 'may be unbalanced'}\n"
    return text + (f"{note}\n" if (note := fields.deleted_note(x)) else "")


def _width(fit: List, variable: str) -> int:
    """The number of contrasts of a factor, or 0 for any other variable."""
    factor = fields.design(fit).levels.get(variable)
    return 0 if factor is None else len(factor.levels) - 1


def _with_parts(fit: List, sources: list[Source], split: Value, expands: bool) -> list[Source]:
    """Each source, and after it the parts that `split` makes of it."""
    df, parts = {source.label: source.df for source in sources}, {}
    terms = fields.design(fit).terms
    if not isinstance(split, List) or not all(
        name in terms.labels and isinstance(x, List) for name, x in split.named_elements()
    ):
        raise RError("'split' must be a list of lists, under the names of terms")
    for term, groups in split.named_elements():
        if term not in df:
            continue  # It lies in another stratum.
        chosen = (locate_within(x, df[term], None, "contrast") for x in groups)
        names = numbered_labels(len(groups), "C") if groups.r_names is None else groups.r_names
        parts[term] = {name: np.isin(np.arange(df[term]), own) for name, own in zip(names, chosen)}
    for label, variables in zip(terms.labels, terms.terms):
        margins = list(map(deparse, variables))
        if expands and label in df and label not in parts and parts.keys() & margins:
            widths = {margin: df.get(margin) or _width(fit, margin) for margin in margins}
            if np.prod(list(widths.values())) != df[label]:
                raise RError(f"'{label}' is not the product of its main effects: give expand_split=False")
            choices = [
                parts.get(margin, {"": np.ones(widths[margin], bool)}).items() for margin in reversed(margins)
            ]
            parts[label] = {
                ".".join(name for name, _ in reversed(cell) if name): functools.reduce(
                    np.kron, (own for _, own in cell)
                )
                for cell in itertools.product(*choices)
            }
    found = []
    for source in sources:
        own = parts.get(source.label, {}).items()
        found += [
            source,
            *(Source(f"  {source.label}: {name}", int(x.sum()), source.effects[x]) for name, x in own),
        ]
    return found


@export
def summary_aov(object: Any, intercept: bool = False, split: Any = None, expand_split: bool = True) -> List:
    """A list of analysis of variance tables, one for each response of a linear model.

    `split` has, under a term's name, a list of the contrasts to test apart, by number. With `expand_split`,
    its interactions are split likewise.
    """
    terms, left = term_sources(linear_fit(object, "summary_aov"), intercept=True), residual_source(object)
    terms = terms if split is None else _with_parts(object, terms, as_value(split), expand_split)
    labels = padded([source.label for source in ([*terms, left] if left.df else terms)], "left")
    if not intercept and terms and terms[0].label == "(Intercept)":
        terms, labels = terms[1:], labels[1:]
    count, names = left.effects.shape[1], fields.response_labels(object)
    tables = [
        anova_table(variance_columns(terms, left if left.df else None, j, float), labels)
        for j in range(count)
    ]
    titles = [f" Response {(names is not None and names[j]) or j + 1}" for j in range(count)]
    attributes = without_none(
        {"class": ("summary.aov", "listof"), "na.action": field_of(object, "na.action")}
    )
    return List(tables, titles if count > 1 else None, attributes)


@method(summary, Aov)
def _summarise(object: Aov, intercept: bool = False, split: Any = None, expand_split: bool = True) -> List:
    return summary_aov(object, intercept, split, expand_split)


@method(render, "summary.aov")
def _render_summary(x: List, digits: Any = None, signif_stars: Any = None) -> str:
    if len(x) == 1:
        text = render_anova(x.elements[0], shown_digits(digits), signif_stars)
    else:
        text = render_each(x, digits=digits, signif_stars=signif_stars)
    return text + (f"{note}\n" if (note := fields.deleted_note(x)) else "")


@method(render, "aovlist")
def _render_strata(x: List) -> str:
    text, strata = f"\nCall:\n{x.attributes['call']!r}\n", dict(x.named_elements())
    if (mean := strata.pop("(Intercept)", None)) is not None:
        means, names = (
            fields.columns_of(fields.numbers(mean, "coefficients"))[0],
            fields.response_labels(mean),
        )
        several = f"s:\n{render(Vector(means, names))}"
        text += "\nGrand Mean" + (several if len(means) > 1 else f": {number_cell(means[0])}\n")
    return text + "".join(
        f"\nStratum {at}: {name}\n{render(fit)}" for at, (name, fit) in enumerate(strata.items(), 1)
    )


@method(summary, "aovlist")
def _summarise_strata(object: List, **options: Any) -> List:
    tables = {
        f"Error: {name}": summary(fit, **options)
        for name, fit in object.named_elements()
        if name != "(Intercept)"
    }
    return List(tables, attributes={"class": ("summary.aovlist",)})


@method(render, "summary.aovlist")
def _render_summaries(x: List, **options: Any) -> str:
    return "".join(f"\n{name}\n{render(part, **options)}" for name, part in x.named_elements())


@method(coef, "aovlist")
def _coefficients_of_strata(object: List) -> List:
    return List({name: coef(fit) for name, fit in object.named_elements()}, attributes={"class": ("listof",)})
