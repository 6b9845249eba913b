"""The models that differ from a fit by one term: `add1` and `drop1`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rlike.language import export
from rlike.language.code import Formula, Language, is_formula
from rlike.modelling.design_matrix import DesignMatrix
from rlike.modelling.fits import update
from rlike.modelling.formulas import formula, terms, updated_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.regression import least_squares
from rlike.numeric.regression.columns import Columns
from rlike.printing.cells import number_cell
from rlike.regression import fields
from rlike.regression.anova_table import NA, after_na, anova_table, chosen_test
from rlike.regression.generalised.glm import Refitter, score_statistic
from rlike.regression.generalised.summary import dispersion_of, family_name
from rlike.regression.likelihood import extractAIC, linear_fit, squares_criterion
from rlike.stats.distributions import pchisq, pf
from rlike.syntax.tree import Node
from rlike.values import DataFrame, List, RError, RStops, as_value, warn
from rlike.values.inputs import as_number, as_texts
from rlike.values.types import storage

TermSet = dict[frozenset[Node], str]
"""Terms by their variables, with their labels."""


def term_set(model: Any) -> TermSet:
    found = terms(model).terms
    return dict(zip(map(frozenset, found.terms), found.labels))


def scope_terms(fit: List, scope: Any) -> TermSet:
    """The terms of a formula in which a dot stands for the fit's, of another fit, or of some labels."""
    if not (isinstance(scope, List | Language) or (isinstance(scope, str) and "~" in scope)):
        scope = "~" + " + ".join(as_texts(scope, "scope") or ["1"])
    return term_set(updated_formula(formula(fit), scope if is_formula(scope) else formula(scope)))


def droppable(present: TermSet, lower: Iterable[frozenset[Node]] = ()) -> TermSet:
    """The terms that are no margin of another, and need not stay."""
    return {
        x: label for x, label in present.items() if x not in lower and not any(x < other for other in present)
    }


def addable(present: TermSet, upper: TermSet) -> TermSet:
    """The absent terms whose margins are not absent too."""
    absent = {term: label for term, label in upper.items() if term not in present}
    return {x: label for x, label in absent.items() if not any(other < x for other in absent)}


def _is_labels(scope: Any) -> bool:
    return "~" not in scope if isinstance(scope, str) else as_value(scope).r_type == "character"


def changed_formula(fit: List, change: str) -> Formula:
    return updated_formula(formula(fit), f". ~ . {change}")


@export(generic=True, scoped=True)
def drop1(object: Any, scope: Any = None, scale: Any = 0, *, test: Any = "none", k: Any = 2) -> DataFrame:
    """Compare a fit with those that lack one term of `scope`, by default of all that can go.

    `test` is "F" or "Chisq", and for a `glm` also "LRT" or "Rao". `k` is the penalty of the AIC, and a
    known variance `scale` turns that into Cp.

    >>> round(drop1(lm("mpg ~ wt + hp", mtcars)).AIC, 2)
    [1] 63.84 88.43 73.22
    """
    present = term_set(linear_fit(object, "drop1"))
    chosen = droppable(present) if scope is None else scope_terms(object, scope)
    if strangers := [label for term, label in chosen.items() if term not in present]:
        raise RStops(f"scope is not a subset of term labels: the model has no '{strangers[0]}'")
    return deletions(object, chosen, scale, test, k)


@export(generic=True, scoped=True)
def add1(object: Any, scope: Any, scale: Any = 0, test: Any = "none", *, k: Any = 2) -> DataFrame:
    """Compare a fit with those that have one more term of `scope`, such as "~ . + x". See `drop1`."""
    present, upper = term_set(linear_fit(object, "add1")), scope_terms(object, scope)
    if not (chosen := upper if _is_labels(scope) else addable(present, upper)):
        raise RStops("no terms in scope for adding to object")
    return additions(object, chosen, scale, test, k)


def _as_in_mass(table: DataFrame, is_sorted: bool) -> DataFrame:
    renamed = {"Pr(>F)": "Pr(F)", "Pr(>Chi)": "Pr(Chi)"} | (
        {"F value": "F Value"} if "RSS" in table.column_names() else {}
    )
    table.r_names = storage.strings(renamed.get(name, name) for name in table.column_names())
    criteria = dict(table.named_elements()).get("AIC", table.elements[min(3, len(table) - 1)])
    return table.take_rows(np.argsort(criteria.data, kind="stable")) if is_sorted else table


@export(package="MASS", scoped=True)
def dropterm(
    object: Any, scope: Any = None, scale: Any = 0, test: Any = "none", k: Any = 2, sorted: bool = False
) -> DataFrame:
    """`drop1` with the headings of MASS, and if `sorted` with the lowest AIC first."""
    return _as_in_mass(drop1(object, scope, scale, test=test, k=k), sorted)


@export(package="MASS", scoped=True)
def addterm(
    object: Any, scope: Any, scale: Any = 0, test: Any = "none", k: Any = 2, sorted: bool = False
) -> DataFrame:
    """`add1` as `dropterm` shows it."""
    return _as_in_mass(add1(object, scope, scale, test, k=k), sorted)


def deletions(fit: List, chosen: TermSet, scale: Any, test: Any, k: Any) -> DataFrame:
    matrix, numbers = fields.model_matrix(fit), {term: at for at, term in enumerate(term_set(fit), 1)}
    assign = np.array(matrix.assign)
    models = [assign >= 0, *(assign != numbers[term] for term in chosen)]
    return _Neighbours(fit, matrix, models, slice(None), is_adding=False).table(
        chosen.values(), scale, test, k
    )


def additions(fit: List, chosen: TermSet, scale: Any, test: Any, k: Any) -> DataFrame:
    frame = update(fit, changed_formula(fit, "+ " + " + ".join(chosen.values())), method="model.frame")
    design, present, old = terms(frame), term_set(fit), fields.row_labels(fit)
    design.codings |= fields.design(fit).codings
    rows: Any = slice(None)
    if old is not None and frame.n_rows != len(old):
        rows = np.isin(old.astype(str), frame.row_labels().astype(str))
        if rows.sum() != frame.n_rows:
            raise RError("the data have changed since the model was fitted")
        warn(f"using the {frame.n_rows}/{len(old)} rows from a combined fit")
    matrix, numbers = design.model_matrix(frame), {term: at for at, term in enumerate(term_set(design), 1)}
    assign = np.array(matrix.assign)
    base = np.isin(assign, [0, *(numbers[term] for term in present)])
    models = [base, *(base | (assign == numbers[term]) for term in chosen)]
    return _Neighbours(fit, matrix, models, rows, is_adding=True).table(chosen.values(), scale, test, k)


class _Neighbours:
    """Fits of some sets of columns, of which the first is the model's own."""

    def __init__(
        self, fit: List, matrix: DesignMatrix, models: Sequence[Any], rows: Any, is_adding: bool
    ) -> None:
        self.fit, self.x, self.models, self.is_adding = fit, matrix.data, models, is_adding
        self.n_rows = len(self.x)
        if fields.is_glm(fit):
            refit = Refitter(fit, rows)
            self.results = [refit(self.x[:, chosen]) for chosen in models]
            pairs = [(each.solution.rank, each.end.deviance) for each in self.results]
        else:
            fields.refuse_matrix_response(fit, "add1" if is_adding else "drop1")
            pairs = self._least_squares(rows)
        self.ranks, self.deviances = np.array(pairs, float).T
        # A term that adds no column changes nothing, but for rounding.
        self.deviances[self.ranks == self.ranks[0]] = self.deviances[0]

    def _least_squares(self, rows: Any) -> list[tuple[int, float]]:
        fit = self.fit
        offset, weights = fields.optional_numbers(fit, "offset"), fields.optional_numbers(fit, "weights")
        y = (
            fields.numbers(fit, "fitted.values")
            + fields.numbers(fit, "residuals")
            - (0 if offset is None else offset)
        )
        # Every model can be fitted to the triangle of all the columns, however many rows there are.
        both = Columns.of(self.x).weighted(y[rows, None], None if weights is None else np.sqrt(weights[rows]))
        triangle = lapack.qr_triangle(both)
        solutions = (
            least_squares.solve(triangle[:, :-1][:, chosen], triangle[:, -1:]) for chosen in self.models
        )
        return [(each.rank, np.square(each.residual_effects).sum()) for each in solutions]

    def gains(self, values: Floats) -> Floats:
        """How much less the larger model of each pair has."""
        return after_na((values[0] - values[1:]) * (1 if self.is_adding else -1))

    def table(self, labels: Iterable[str], scale: Any, test: Any, k: Any) -> DataFrame:
        scale, k, is_glm = as_number(scale, "scale"), as_number(k, "k"), fields.is_glm(self.fit)
        test = chosen_test(test, ("Rao", "LRT", "Chisq", "F") if is_glm else ("Chisq", "F"))
        df = after_na(np.abs(self.ranks[1:] - self.ranks[0]))
        tested_df = np.where(df > 0, df, NA)
        misfits = squares_criterion(self.deviances, self.n_rows, 0, scale, 0)
        if is_glm:
            dispersion = scale if scale > 0 else dispersion_of(self.fit)[0]
            misfits = misfits if family_name(self.fit) == "gaussian" else self.deviances / dispersion
            criteria = misfits + k * self.ranks
            criteria += extractAIC(self.fit, k=k).data[1] - criteria[0]
            columns = {"Df": df, "Deviance": self.deviances} | (
                {} if np.isnan(criteria).all() else {"AIC": criteria}
            )
        else:
            columns = {"Df": df, "Sum of Sq": self.gains(self.deviances), "RSS": self.deviances}
            columns["Cp" if scale > 0 else "AIC"] = misfits + k * self.ranks
        if test == "F":
            columns |= self._ratio_tests(tested_df)
        elif test is not None:
            statistic = np.maximum(self._scores() / dispersion if test == "Rao" else self.gains(misfits), 0)
            if is_glm:
                names = ("Rao score", "scaled Rao sc.") if test == "Rao" else ("LRT", "scaled dev.")
                columns[names[int(dispersion != 1)]] = statistic
            columns["Pr(>Chi)"] = fields.upper_tail(pchisq, np.where(df > 0, statistic, NA), tested_df)
        heading = [f"Single term {'additions' if self.is_adding else 'deletions'}", "\nModel:"]
        heading += fields.formula_text(self.fit).splitlines() + [f"\nscale:  {number_cell(scale)} \n"] * (
            scale > 0
        )
        return anova_table(columns, ["<none>", *labels], heading)

    def _ratio_tests(self, df: Floats) -> dict[str, Floats]:
        if fields.is_glm(self.fit) and (name := family_name(self.fit)) in ("binomial", "poisson"):
            warn(f"F test assumes 'quasi{name}' family")
        larger = slice(None) if self.is_adding else slice(1)
        lost = len(fields.numbers(self.fit, "residuals")) - self.n_rows
        left_df = (
            fields.number(self.fit, "df.residual")
            + fields.number(self.fit, "rank")
            - lost
            - self.ranks[larger]
        )
        with np.errstate(all="ignore"):
            ratios = np.maximum(self.gains(self.deviances), 0) / df / (self.deviances[larger] / left_df)
        return {"F value": ratios, "Pr(>F)": fields.upper_tail(pf, ratios, df, left_df)}

    def _scores(self) -> Floats:
        scores = []
        for at in range(1, len(self.models)):
            smaller, larger = (self.results[0], at) if self.is_adding else (self.results[at], 0)
            scores.append(
                score_statistic(self.x[:, self.models[larger]], smaller.end.residuals, smaller.before.weights)
            )
        return after_na(scores)
