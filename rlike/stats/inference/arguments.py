"""What the tests ask of their arguments: samples, groups, formulas, sides and levels."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from rlike.base.vectors.factors import factor, interaction
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.modelling.model_frame import ModelFrame, read_formula
from rlike.numeric.arrays import Floats
from rlike.numeric.statistics import exact_covariance
from rlike.numeric.vectors.sorting import members_of_groups
from rlike.stats.covariance import var
from rlike.stats.distributions import pchisq, pnorm
from rlike.stats.inference.htest import HypothesisTest
from rlike.values import Array, DataFrame, Factor, List, RError, RStops, Vector, as_atomic, as_value, warn
from rlike.values.inputs import as_choice, confidence_level, numeric_matrix, numeric_vector, one_for_each
from rlike.values.interop.alignment import require_same_order
from rlike.values.types import storage


def as_side(alternative: Any) -> str:
    return as_choice(alternative, "alternative", ("two.sided", "less", "greater"))


def as_level(conf_level: Any) -> float:
    return confidence_level(conf_level, "conf_level")


def p_value_for(side: str, below: float, above: float) -> float:
    """The p-value, from the chances of a statistic at most and at least as large as the one seen."""
    # As plain floats they may be compared though they are NaN, as for constant data.
    below, above = float(below), float(above)
    return below if side == "less" else above if side == "greater" else min(2 * min(below, above), 1.0)


def normal_p_value(z: float, side: str) -> float:
    return p_value_for(side, pnorm(z), pnorm(-z))


def chi_squared_p_value(statistic: Any, df: float) -> Any:
    return pchisq(float(statistic), float(df), lower_tail=False)


def tail_areas(side: str, level: float) -> tuple[float, float]:
    """The chance that is left outside each end of a confidence interval."""
    alpha = 1 - level
    return (0, alpha) if side == "less" else (alpha, 0) if side == "greater" else (alpha / 2, alpha / 2)


def data_name(*arguments: str) -> str:
    """How the caller wrote these arguments."""
    return " and ".join(map(argument_text, arguments))


def sample_of(x: Any, argument: str, least: int = 1, finite: bool = True) -> Floats:
    """The values that are not missing."""
    values = numeric_vector(numeric_matrix(x, argument).data if isinstance(x, DataFrame) else x, argument)
    if not np.isfinite(values).all():
        values = values[~np.isnan(values)]
        if finite and np.isinf(values).any():
            raise RError(f"'{argument}' has an infinite value")
    if len(values) < least:
        raise RError(
            f"'{argument}' has {len(values)} values that are not missing, and needs at least {least}"
        )
    return values


def variance(values: Floats) -> float:
    return exact_covariance.variance(values) or float(var(Vector(values)))


def pooled_variance(samples: Collection[Floats]) -> tuple[np.float64, int]:
    """The variance within samples, and its degrees of freedom."""
    df = sum(len(each) - 1 for each in samples)
    return np.float64(sum((len(each) - 1) * variance(each) for each in samples if len(each) > 1)) / df, df


def complete_pairs(x: Any, y: Any, keeps_missing: bool = False) -> tuple[Floats, Floats]:
    if y is None:
        raise RStops("a paired test needs 'y'")
    first = numeric_vector(x, "x")
    second = one_for_each(y, "y", len(first), "pairs")
    if keeps_missing or not (storage.has_na(first) or storage.has_na(second)):
        return first, second
    is_known = ~(np.isnan(first) | np.isnan(second))
    return first[is_known], second[is_known]


def differences(x: Any, y: Any) -> Floats:
    require_same_order((x, y))
    # R's t test recycles a vector along the columns of a matrix.
    has_matrix = y is not None and (isinstance(x, Array) or isinstance(y, Array))
    if has_matrix and (count := len(numeric_vector(x, "x"))) != (other := len(numeric_vector(y, "y"))):
        raise RError(f"'x' has {count} values and 'y' has {other}, so they cannot be paired")
    with np.errstate(all="ignore"):
        return np.asarray(np.subtract(*complete_pairs(x, y)))


def split_values(x: Any, g: Any, argument: str = "x") -> dict[str, Floats]:
    """The values, missing or not, at each level that occurs."""
    values, groups = numeric_vector(x, argument), g if _is_usual_factor(g) else factor(as_atomic(g, "g"))
    if len(values) != len(groups):
        raise RError(f"'{argument}' has {len(values)} values but there are {len(groups)} group labels")
    members = members_of_groups(groups.groups(), len(groups.levels))
    return {level: values[rows] for level, rows in zip(groups.levels, members) if len(rows)}


def _is_usual_factor(x: Any) -> bool:
    """Whether it is a factor that has no NA among its levels."""
    return type(x) is Factor and None not in x.levels.tolist()


def several_samples(x: Any, g: Any) -> tuple[list[Floats], str]:
    """Two or more samples, from a list or from values and their groups, and what to call the data."""
    if is_list := isinstance(value := as_value(x, copy=False), List):
        if g is not None:
            warn("'x' is a list, so 'g' is not used")
    elif g is None:
        raise RStops("'g' must give the groups, unless 'x' is a list of samples")
    parts = value if is_list else map(Vector, split_values(x, g).values())
    samples = [sample_of(each, "x", 0, finite=False) for each in parts]
    samples = [each for each in samples if len(each)]
    if len(samples) < 2:
        raise RStops(f"the test needs at least 2 groups with values, but there are {len(samples)}")
    return samples, data_name("x") if is_list else data_name("x", "g")


def response_and_groups(model: ModelFrame, crosses: bool = False) -> tuple[Any, Factor, str]:
    """The two sides of `y ~ g`, and what to call the data. With `crosses`, `y ~ a + b` is allowed.

    The factor may have levels that do not occur.
    """
    predictors = model.predictors
    if model.response is None or model.response.ndim > 1 or not len(predictors):
        raise RError("the formula must have one variable on its left, and the groups on its right")
    if len(predictors) > 1 and not crosses:
        raise RError("the formula must have one grouping variable: combine several with interaction()")
    if not model.frame.n_rows:
        raise RStops("no rows are left once those with missing values or outside 'subset' are dropped")
    name = " by ".join([model.response_label, *predictors.column_names()])
    if len(predictors) == 1 and _is_usual_factor(only := predictors.elements[0]):
        return model.response, only, name
    return model.response, interaction(predictors, drop=True), name


def of_groups(test: Callable[..., HypothesisTest]) -> Callable[..., HypothesisTest]:
    """The formula method of a test that takes values and their groups."""

    def with_formula(
        formula: str, data: Any = None, subset: Any = None, na_action: Any = None
    ) -> HypothesisTest:
        response, groups, name = response_and_groups(read_formula(formula, data, subset, na_action))
        result = test(response, groups)
        result.data_name = name
        return result

    return with_formula


@export(paired=("x", "y"))
def Pair(x: Any, y: Any) -> Array:
    """Two paired samples as the left side of a formula: `t_test("Pair(before, after) ~ 1", data)`."""
    return Array(np.column_stack(complete_pairs(x, y, keeps_missing=True)), (None, ("x", "y")))


def by_formula(
    test: Callable[..., HypothesisTest], formula: Any, data: Any, subset: Any, na_action: Any,
    options: dict[str, Any], one_sample: bool = True,
) -> tuple[HypothesisTest, list[str]]:  # fmt: skip
    """A test of the two groups of `y ~ g`, or of the one sample of `y ~ 1`, and the names of the groups."""
    if any(name and "paired".startswith(name) for name in options):
        raise RStops("'paired' cannot be used with a formula: give the two samples as 'x' and 'y'")
    model = read_formula(formula, data, subset, na_action)
    if one_sample and model.response_label.startswith("Pair(") and not len(model.predictors):
        samples = dict(zip("xy", numeric_matrix(model.response).data.T))
        result = test(*samples.values(), paired=True, **options)
        result.data_name = model.response_label
        return result, []
    if one_sample and model.response is not None and not len(model.predictors):
        samples, name = {"": numeric_vector(model.response, model.response_label)}, model.response_label
    else:
        response, groups, name = response_and_groups(model)
        samples = split_values(response, groups, model.response_label)
        if len(samples) != 2:
            raise RStops(f"the grouping variable must have exactly 2 levels, but has {len(samples)}")
    result = test(*map(Vector, samples.values()), **options)
    result.data_name = name
    return result, list(samples)
