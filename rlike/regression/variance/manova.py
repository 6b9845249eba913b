"""The multivariate analysis of variance."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from rlike.language import call_site, export, method
from rlike.language.generics import render, summary
from rlike.modelling.fits import model_call
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.linalg.ordered_qr import ordered_qr
from rlike.numeric.regression.multivariate_tests import TESTS, relative_eigenvalues, statistic
from rlike.printing.cells import number_cells
from rlike.regression import fields
from rlike.regression.anova_table import (
    NA,
    after_na,
    anova,
    anova_table,
    comparable,
    models_heading,
    render_anova,
)
from rlike.regression.likelihood import linear_fit
from rlike.regression.linear.anova import TITLE, Source, residual_source, term_sources
from rlike.regression.linear.lm import Mlm
from rlike.regression.linear.problem import with_triangle_of
from rlike.regression.variance.aov import Aov, aov, fit_aov
from rlike.regression.variance.response_contrasts import null_shape, relative_to, response_contrasts
from rlike.regression.variance.strata import fit_strata, split_error
from rlike.stats.distributions import pf
from rlike.syntax.tree import Argument, Call
from rlike.values import Array, DataFrame, Integer, List, Record, RError, RStops, Vector
from rlike.values.conditions import stops_if
from rlike.values.inputs import as_choice, as_number, refuse_arguments
from rlike.values.types import storage

_APPROXIMATION = ("approx F", "num Df", "den Df", "Pr(>F)")


class Manova(Aov):
    """A multivariate analysis of variance. It has the fields of `lm`, with a column for each response."""

    R_CLASS = ("manova", "maov", "aov", "mlm", "lm")


class ManovaSummary(Record):
    """The tests `stats`, the sums of squares and products `SS`, and the `Eigenvalues` of each term."""

    R_CLASS = ("summary.manova",)
    row_names: Vector
    SS: List
    Eigenvalues: Array
    stats: Array


@export(quoting=True, scoped=True, masks=("subset", "weights", "offset"), traits=("shows package",))
def manova(
    formula: Any, data: Any = None, *, subset: Any = None, weights: Any = None, na_action: Any = None,
    contrasts: Any = None, offset: Any = None,
) -> Manova:  # fmt: skip
    """Fit several responses at once. `summary(fit, test=)` tests each term, and `summary_aov` each response.

    Args:
        formula: With a matrix on its left, such as `cbind(y1, y2)`. Or the `lm` of one.
            A term `Error()` gives a fit for each stratum, as in `aov`.
        data, subset, weights, na_action, contrasts, offset: As for `lm`.

    The tests are "Pillai", "Wilks", "Hotelling-Lawley" and "Roy".

    Returns:
        A `Manova`, with `coefficients`, `residuals`, `fitted_values`, `effects`, `rank`, `assign`, `qr`,
        `df_residual`, `xlevels`, `call`, `terms` and `model`.

    >>> fit = manova("cbind(Sepal.Length, Petal.Length) ~ Species", iris)
    >>> round(summary(fit, test="Wilks").stats[1, 2], 4)
    0.0399
    """
    made, named = (
        model_call("manova", None if isinstance(formula, Mlm) else formula),
        call_site().named_arguments(),
    )
    assert isinstance(made.node, Call)
    # R keeps this call as it was written.
    made.node = Call(
        made.node.function,
        tuple(x if x.name in named else Argument(None, x.value) for x in made.node.arguments),
    )
    if isinstance(formula, Mlm):
        fit = aov(
            formula,
            data,
            subset=subset,
            weights=weights,
            na_action=na_action,
            contrasts=contrasts,
            offset=offset,
        )
        fit["call"] = made
        return _of_several(fit)
    parts = split_error(formula, data)
    variables = read_formula(
        formula if parts is None else parts.whole, data, subset, na_action, weights=weights, offset=offset,
        contrasts=contrasts, drop_unused_levels=True,
    )  # fmt: skip
    if parts is None:
        return _of_several(fit_aov(variables, made))
    refuse_arguments("manova", weights=weights is not None, offset=offset is not None)
    strata = fit_strata(parts, variables, made)
    return List(map(_of_several, strata), strata.r_names, strata.attributes)  # type: ignore[return-value]


def _of_several(fit: List) -> Manova:
    if "mlm" not in fit.r_class:
        raise RStops(
            "need multiple responses: put a matrix, such as cbind(y1, y2), on the left of the formula"
        )
    return with_triangle_of(fit, Manova(fit.elements, fit.r_names))


def _error_products(left: Source, tolerance: Any) -> Floats:
    products = left.products
    lengths = np.sqrt(products.diagonal())
    scales = np.where(lengths > 0, lengths, 1.0)
    rank = ordered_qr(products / np.outer(scales, scales), as_number(tolerance, "tol")).rank
    if min(rank, left.df) < len(products):
        raise stops_if(left.df)(f"residuals have rank {min(rank, left.df)} < {len(products)}")
    return products


def _tests(test: str, roots: Sequence[Floats], df: Sequence[float], error_df: float) -> dict[str, Floats]:
    with np.errstate(all="ignore"):
        rows = [
            statistic(test, own, count, error_df) if count else (NA,) * 4 for own, count in zip(roots, df)
        ]
    value, *approximation = np.array(rows).reshape(-1, 4).T
    return dict(zip((test, *_APPROXIMATION), (value, *approximation, fields.upper_tail(pf, *approximation))))


@method(summary, Manova)
def _summarise(
    object: Manova, test: Any = "Pillai", intercept: bool = False, tol: Any = 1e-7
) -> ManovaSummary:
    terms, left, names = (
        term_sources(object, intercept),
        residual_source(object),
        fields.response_labels(object),
    )
    error, df = _error_products(left, tol), [source.df for source in terms]
    roots = [relative_eigenvalues(source.products, error) for source in terms]
    tests = _tests(as_choice(test, "test", TESTS), roots, df, left.df)
    columns = {"Df": np.array([*df, left.df], float)} | {name: np.append(x, NA) for name, x in tests.items()}
    labels = storage.strings(source.label for source in (*terms, left))
    found = {
        "row.names": Vector(labels),
        "SS": List([Array(source.products, (names, names)) for source in (*terms, left)], labels),
        "Eigenvalues": Array(np.reshape(roots, (len(terms), len(error))), (labels[:-1], None)),
        "stats": Array(np.column_stack(list(columns.values())), (labels, list(columns))),
    }
    return ManovaSummary(found)


@method(render, ManovaSummary)
def _render(x: ManovaSummary, digits: Any = None) -> str:
    rows, columns = x.stats.dimnames
    return render_anova(anova_table(dict(zip(columns, x.stats.data.T)), rows), digits)  # type: ignore[arg-type]


@method(anova, Mlm)
def _anova(
    object: Mlm, *others: Any, test: Any = "Pillai", Sigma: Any = None, T: Any = None, M: Any = None,
    X: Any = None, idata: Any = None, tol: Any = 1e-7,
) -> DataFrame:  # fmt: skip
    """The arguments from `Sigma` to `idata` are those of `mauchly_test`."""
    fits, kind = comparable([object, *others]), as_choice(test, "test", (*TESTS, "Spherical"))
    contrasts, notes = response_contrasts(residual_source(object).effects.shape[1], T, M, X, idata)
    if not len(contrasts):
        raise RError("'M' and 'X' leave no contrasts to test")
    refuse_arguments("anova", Sigma=Sigma is not None and kind != "Spherical")

    def contrasted(source: Source) -> Source:
        return source._replace(effects=source.effects @ contrasts.T)

    lefts = [contrasted(residual_source(fit)) for fit in fits]
    error = min(lefts, key=lambda left: left.df)
    if len(fits) == 1:
        terms = list(map(contrasted, term_sources(object, intercept=True)))
        hypotheses, df = [x.products for x in terms], [x.df for x in terms]
        columns = {"Df": np.array([*df, error.df], float)}
        rows, heading = [x.label for x in (*terms, error)], [TITLE]
    else:
        left_df, products = np.array([x.df for x in lefts], float), np.array([x.products for x in lefts])
        hypotheses = list(np.diff(products, axis=0) * np.sign(np.diff(left_df))[:, None, None])
        df = np.abs(np.diff(left_df)).tolist()
        volumes = np.exp([lapack.log_determinant(own)[0] / len(own) for own in products]) / left_df
        columns = {"Res.Df": left_df, "Df": after_na(np.diff(left_df)), "Gen.var.": volumes}
        rows, heading = [str(at + 1) for at in range(len(fits))], [TITLE, models_heading(fits)]
    if kind == "Spherical":
        tests, epsilons = _spherical_tests(hypotheses, df, error, null_shape(Sigma, contrasts))
        notes += [*epsilons, ""]
    else:
        within = _error_products(error, tol)
        tests = _tests(kind, [relative_eigenvalues(x, within) for x in hypotheses], df, error.df)
    columns |= {name: np.append(x, NA) if len(fits) == 1 else after_na(x) for name, x in tests.items()}
    return anova_table(columns, rows, [*heading, *notes])


@np.errstate(all="ignore")
def _spherical_tests(
    hypotheses: Sequence[Floats], df: Sequence[float], error: Source, shape: Floats
) -> tuple[dict[str, Floats], list[str]]:
    """F tests, with the corrections of Greenhouse and Geisser (1959) and Huynh and Feldt (1976)."""
    relative, p, n = relative_to(shape, error.products), len(shape), error.df
    greenhouse = relative.trace() ** 2 / (p * (relative @ relative).trace())
    huynh = ((n + 1) * p * greenhouse - 2) / (p * (n - p * greenhouse))
    above, below = p * np.array(df, float), np.full(len(df), float(p * n))
    ratios = (
        np.array([relative_to(shape, x).trace() for x in hypotheses]) / above / (relative.trace() / below)
    )
    tests = {"F": ratios, "num Df": above, "den Df": below}
    for name, factor in (("Pr(>F)", 1), ("G-G Pr", greenhouse), ("H-F Pr", min(huynh, 1))):
        tests[name] = fields.upper_tail(pf, ratios, factor * above, factor * below)
    shown = number_cells(np.array([greenhouse, huynh]), 4)
    return tests, [f"Greenhouse-Geisser epsilon: {shown[0]}", f"Huynh-Feldt epsilon:        {shown[1]}"]


@export(generic=True)
def SSD(object: Any) -> List:
    """The residual sums of squares and products `SSD` of a fit of several responses, and their `df`."""
    if "mlm" not in linear_fit(object, "SSD").r_class:
        raise RError("SSD() needs a fit of several responses")
    left, names = residual_source(object), fields.response_labels(object)
    found = {
        "SSD": Array(left.products, (names, names)),
        "call": field_of(object, "call"),
        "df": Integer(left.df),
    }
    return List(found, attributes={"class": ("SSD",)})


def as_ssd(object: Any) -> List:
    return object if isinstance(object, List) and "SSD" in object.r_class else SSD(object)


@export(generic=True)
def estVar(object: Any) -> Array:
    """The residual covariance matrix of a fit of several responses, or of its `SSD`."""
    found = as_ssd(object)
    return found["SSD"] / found["df"]  # type: ignore[no-any-return]
