"""Tests on several variables at once: Hotelling's T-squared, Box's M and a multivariate Shapiro-Wilk."""

from __future__ import annotations

import contextlib
from typing import Any

import numpy as np

from rlike.base.frames.data_frame import as_data_frame
from rlike.base.linalg.arguments import require_finite_entries
from rlike.base.vectors.factors import factor
from rlike.language import export, method
from rlike.language.call_sites import argument_text
from rlike.modelling.model_frame import read_formula, without_missing
from rlike.numeric.arrays import Floats
from rlike.numeric.linalg import lapack
from rlike.numeric.statistics import moments
from rlike.numeric.vectors.sorting import members_of_groups
from rlike.stats.distributions import pchisq, pf
from rlike.stats.inference.arguments import chi_squared_p_value, data_name
from rlike.stats.inference.htest import HypothesisTest, htest
from rlike.stats.inference.shapiro_test import shapiro_test
from rlike.values import Array, List, RError, Vector, as_atomic
from rlike.values.inputs import NumericMatrix, as_choice, finite_matrix, numeric_matrix, one_for_each
from rlike.values.interop.alignment import matched, matched_columns
from rlike.values.types import storage

# A variable depends on the earlier ones if they leave less than this share of its variance.
_LEAST_UNEXPLAINED = 1e-13


@export(generic=True, quoting=True)
def HotellingsT2(
    X: Any, Y: Any = None, mu: Any = None, test: Any = "f", na_action: Any = "na.fail"
) -> HypothesisTest:
    """Test the mean vector of a sample, or the difference between two (Hotelling 1931), as ICSNP does.

    Args:
        X, Y: One or two matrices or data frames. Or a formula, "cbind(a, b) ~ g", and `data`.
        mu: The mean, or difference, under the null hypothesis; by default zero.
        test: "f" for the exact test, whose statistic is T-squared scaled to an F; "chi" for T-squared itself.
        na_action: What to do about rows with missing values.

    Returns:
        The `statistic`, its degrees of freedom `parameter` and the `p_value`.

    >>> round(HotellingsT2(swiss[:, 1:2], mu=c(70, 50)).p_value, 4)
    0.9808
    """
    samples = [_sample(X, "X", na_action)]
    if Y is not None:
        samples.append(matched_columns(_sample(Y, "Y", na_action), samples[0].column_names, "Y"))
    return _hotelling(samples, mu, test, data_name(*"XY"[: len(samples)]))


@method(HotellingsT2, str)
def _hotelling_formula(
    formula: Any, na_action: Any = "na.fail", data: Any = None, mu: Any = None, test: Any = "f"
) -> HypothesisTest:
    model = read_formula(formula, data, None, na_action)
    if model.response is None or len(model.predictors) != 1:
        raise RError("the formula must have a matrix on its left, and one grouping variable on its right")
    samples = _groups(numeric_matrix(model.response, model.response_label), model.predictors.elements[0])
    if len(samples) != 2:
        raise RError(f"the grouping variable must have exactly 2 levels, but has {len(samples)}")
    name = " by ".join([model.response_label, *model.predictors.column_names()])
    return _hotelling(list(samples.values()), mu, test, name)


def _sample(x: Any, argument: str, na_action: Any) -> NumericMatrix:
    matrix = numeric_matrix(x, argument)
    if np.isnan(matrix.data).any():
        matrix = finite_matrix(without_missing(as_data_frame(matrix.to_array()), na_action)[0], argument)
    return matrix


def _hotelling(samples: list[NumericMatrix], mu: Any, test: Any, name: str) -> HypothesisTest:
    is_exact, width = as_choice(test, "test", ("f", "chi")) == "f", samples[0].data.shape[1]
    if samples[-1].data.shape[1] != width:
        raise RError(f"'X' has {width} columns but 'Y' has {samples[-1].data.shape[1]}")
    null = np.zeros(width)
    if mu is not None:
        null = one_for_each(matched(mu, samples[0].column_names, "mu"), "mu", width)
    if not np.isfinite(null).all():
        raise RError("'mu' must be finite")
    means, scatters = zip(*(moments.means_and_scatter(each.data) for each in samples))
    sizes = np.array([len(each.data) for each in samples])
    df = float((sizes - 1).sum())
    gap = means[0] - sum(means[1:]) - null
    standardised = lapack.triangular_solve(
        _root(np.sum(scatters, axis=0), "the data"), gap[:, None], transpose=True
    )
    statistic = df * (standardised**2).sum() / (1 / sizes).sum()
    if is_exact:
        parameter = {"df1": float(width), "df2": df - width + 1}
        statistic *= parameter["df2"] / (df * width)
    else:
        parameter = {"df": float(width)}
    tail: Any = pf if is_exact else pchisq
    subject = "location" if len(samples) == 1 else "location difference"
    return htest(
        statistic={"T.2": statistic},
        p_value=tail(float(statistic), *parameter.values(), lower_tail=False),
        method=f"Hotelling's {'one' if len(samples) == 1 else 'two'} sample T2-test",
        parameter=parameter,
        data_name=name,
        alternative="two.sided",
        null_value=Vector(storage.strings([f"c({','.join(Vector(null).texts())})"]), [subject]),
    )


@export(quoting=True, paired=("data", "grouping"))
def boxM(data: Any, grouping: Any) -> HypothesisTest:
    """Test whether normal groups have one covariance matrix (Box 1949), as biotools does.

    It is checked against its formula and printed examples, not against that package.

    Args:
        data: A matrix or data frame of numbers.
        grouping: The group of each row. Each group needs more rows than there are columns.

    Returns:
        The chi-squared `statistic` and its `p_value`, each group's `cov` and its `logDet`, and the `pooled`
        covariance.

    >>> round(boxM(iris[:, 1:4], iris.Species).statistic, 2)
    Chi-Sq (approx.)
              140.94
    """
    matrix = numeric_matrix(data, "data")
    groups = _groups(matrix, grouping)
    if len(groups) < 2:
        raise RError(f"'grouping' must have at least 2 groups, but has {len(groups)}")
    scatters = [moments.means_and_scatter(group.data)[1] for group in groups.values()]
    dfs, width = np.array([len(group.data) - 1 for group in groups.values()]), matrix.data.shape[1]
    roots = [_root(scatter, f"group '{level}'") for level, scatter in zip(groups, scatters)]
    log_determinants = np.array([2 * np.log(root.diagonal()).sum() for root in roots]) - width * np.log(dfs)
    pooled = np.sum(scatters, axis=0) / dfs.sum()
    box_m = dfs @ (lapack.log_determinant(pooled)[0] - log_determinants)
    correction = (2 * width**2 + 3 * width - 1) / (6 * (width + 1) * (len(dfs) - 1))
    statistic = float(box_m * (1 - correction * ((1 / dfs).sum() - 1 / dfs.sum())))
    df, labels = width * (width + 1) * (len(dfs) - 1) / 2, (matrix.column_names,) * 2
    return htest(
        statistic={"Chi-Sq (approx.)": statistic},
        parameter={"df": df},
        p_value=chi_squared_p_value(statistic, df),
        cov=List({level: Array(s / n, labels) for level, s, n in zip(groups, scatters, dfs)}),
        pooled=Array(pooled, labels),
        logDet=Vector(log_determinants, list(groups)),
        data_name=argument_text("data"),
        method="Box's M-test for Homogeneity of Covariance Matrices",
    )


@export
def mshapiro_test(U: Any) -> HypothesisTest:
    """Test for multivariate normality, as mvnormtest does. `U` has a variable in each ROW.

    It is the Shapiro-Wilk test along the direction of the most outlying observation (Malkovich and Afifi
    1973). The p-value ignores that the direction was chosen, so it is too small for normal data.

    Args:
        U: A matrix with a column for each observation.

    Returns:
        The `statistic` W and its `p_value`.

    >>> round(mshapiro_test(t(iris[:, 1:4])).p_value, 5)
    0.02342
    """
    matrix = finite_matrix(U, "U")
    variables, count = matrix.data.shape
    if not max(variables, 2) < count <= 5000:
        raise RError(
            f"'U' must have a row for each variable, and more columns, from 3 to 5000, for the observations, "
            f"but is {variables} x {count}" + (": use t()" if variables > count else "")
        )
    means, scatter = moments.means_and_scatter(matrix.data.T)
    sphered = lapack.triangular_solve(_root(scatter, "'U'"), matrix.data - means[:, None], transpose=True)
    result = shapiro_test(Vector(sphered[:, (sphered**2).sum(axis=0).argmax()] @ sphered))
    result.data_name = "Z"
    return result


def _groups(matrix: NumericMatrix, grouping: Any) -> dict[str, NumericMatrix]:
    """The rows at each level that occurs."""
    require_finite_entries(matrix, "data")
    groups = factor(as_atomic(grouping, "grouping"))
    if len(groups) != len(matrix.data):
        raise RError(f"the data have {len(matrix.data)} rows, but 'grouping' has {len(groups)} values")
    if groups.is_na().any():
        raise RError("'grouping' has a missing value")
    members = members_of_groups(groups.groups(), len(groups.levels))
    return {
        level: NumericMatrix(matrix.data[rows], None, matrix.column_names)
        for level, rows in zip(groups.levels, members)
    }


def _root(scatter: Floats, what: str) -> Floats:
    """The Cholesky factor of a matrix that is safely positive definite."""
    if not np.isfinite(scatter).all():
        raise RError(f"the variances of {what} are too large to hold: rescale them")
    with contextlib.suppress(np.linalg.LinAlgError):
        root = lapack.cholesky(scatter)
        if (root.diagonal() ** 2 > _LEAST_UNEXPLAINED * scatter.diagonal()).all():
            return root
    raise RError(f"the covariance matrix of {what} is singular: too few observations, or dependent variables")
