"""Comparing local regressions, by the approximate F test of Cleveland and Devlin (1988)."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import method
from rlike.regression import fields
from rlike.regression.anova_table import after_na, anova, anova_table
from rlike.stats.distributions import pf
from rlike.stats.smoothers.loess import Loess
from rlike.values import DataFrame, RError


@method(anova, Loess)
@np.errstate(all="ignore")
def _anova(object: Loess, *others: Any) -> DataFrame:
    if not others or not all(isinstance(fit, Loess) and fit.n == object.n for fit in others):
        raise RError("anova() compares two or more fits of loess() to the same rows")
    fits = [object, *others]
    size, scale, one, two = np.array([(fit.enp, fit.s, fit.one_delta, fit.two_delta) for fit in fits]).T
    squares, largest = scale**2 * one, size.argmax()
    ratios, df = np.abs(np.diff(squares) / np.diff(one)) / scale[largest] ** 2, (one**2 / two)[largest]
    p = fields.upper_tail(pf, ratios, np.diff(one) ** 2 / np.abs(np.diff(two)), df)
    columns = {"ENP": size.round(2), "RSS": squares, "F-value": after_na(ratios), "Pr(>F)": after_na(p)}
    models = "".join(f"Model {number}: {fit.call.text()}\n" for number, fit in enumerate(fits, 1))
    heading = f"{models}\nAnalysis of Variance:   denominator df {round(df, 2):g}\n"
    return anova_table(columns, (f"[{number + 1},]" for number in range(len(fits))), (heading,))
