"""The six diagnostic plots of a linear or generalised linear model."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.programming.code import expression
from rlike.base.programming.signals import message
from rlike.graphics.engine.inputs import line_style, overridden
from rlike.graphics.engine.par import par
from rlike.graphics.plots.hist import pretty
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.axes import axis
from rlike.graphics.primitives.legend import legend
from rlike.graphics.primitives.points_lines import lines
from rlike.graphics.primitives.shapes import abline
from rlike.graphics.primitives.text import text
from rlike.graphics.primitives.titles import mtext, title
from rlike.language import method
from rlike.language.code import Language
from rlike.modelling.contrasts import as_categories
from rlike.modelling.formulas import field_of
from rlike.modelling.terms import label_of
from rlike.numeric.arrays import Floats, Ints
from rlike.regression import fields
from rlike.regression.diagnostics.influence import Deletions
from rlike.regression.generalised.summary import family_name
from rlike.regression.linear.lm import Lm
from rlike.stats.distributions import qnorm
from rlike.stats.qq import ppoints, qqline
from rlike.stats.smoothers.lowess import lowess
from rlike.syntax.tree import call
from rlike.values import List, RError, RStops, Vector, as_value, warn
from rlike.values.inputs import as_count, as_texts, numeric_vector
from rlike.values.types import storage

_GUIDE: dict[str, Any] = {"lty": 3, "col": "gray"}
_CONTOUR: dict[str, Any] = {"lty": 2, "col": 8}
_LONGEST_CAPTION = 75


@method(plot, Lm)
def _plot(
    x: Lm, which: Any = (1, 2, 3, 5), caption: Any = None, *, sub_caption: Any = None, main: Any = "",
    ask: bool = False, id_n: Any = 3, labels_id: Any = None, cex_id: Any = 0.75, qqline: bool = True,
    cook_levels: Any = (0.5, 1.0), add_smooth: bool = True, cex_caption: Any = 1,
    panel: Any = None, cex: Any = None, **pars: Any,
) -> None:  # fmt: skip
    """Residuals against fitted values (1), their Q-Q plot (2), their size (3), Cook's distances (4),
    and residuals (5) or Cook's distances (6) against leverage. The `id_n` most extreme rows are labelled.
    """
    fields.refuse_matrix_response(x, "plot")
    chosen = set(numeric_vector(which, "which").tolist())
    if not chosen <= set(range(1, 7)):
        raise RStops("'which' must be in 1:6")
    figure = _Diagnostics(x, id_n, labels_id, cex_id, add_smooth, panel, pars | {"main": main, "cex": cex})
    panels = (
        figure.residuals,
        lambda: figure.quantiles(qqline),
        figure.sizes,
        figure.distances,
        lambda: figure.leverages(numeric_vector(cook_levels, "cook_levels")),
        figure.distances_by_leverage,
    )
    captions = None if caption is None else [*as_value(caption), *[""] * 6]
    below = _call_caption(x) if sub_caption is None else sub_caption
    is_alone = numeric_vector(par("mfrow")).prod() == 1
    for number in sorted(map(int, chosen)):
        if (usual := panels[number - 1]()) is not None:
            mtext(usual if captions is None else captions[number - 1], 3, 0.25, cex=cex_caption)
            title(sub=below if is_alone else None)
    if not is_alone and numeric_vector(par("oma"))[2] >= 1:
        mtext(below, outer=True, cex=1.25)


def _call_caption(fit: List) -> str:
    name = getattr(getattr(field_of(fit, "call"), "node", None), "name", None) or fit.r_class[0]
    whole = Language(call(name, fields.design(fit).node)).text()
    return whole if len(whole) <= _LONGEST_CAPTION else f"{whole[:_LONGEST_CAPTION]} ..."


def _widened(values: Floats) -> Floats:
    """A range with room for labels."""
    low, high = np.nanmin(values), np.nanmax(values)
    return np.array([low - 0.08 * (high - low), high + 0.08 * (high - low)])


def label_rows(x: Floats, y: Floats, rows: Ints, labels: Any, pos: Any = None, cex: Any = 1) -> None:
    """Name some points, by default on the side towards the middle."""
    middle = np.mean([f(x[np.isfinite(x + y)]) for f in (np.min, np.max)])
    sides = np.where(x[rows] > middle, 2, 4) if pos is None else pos
    text(x[rows], y[rows], Vector(labels[rows]), cex=cex, xpd=True, pos=sides, offset=0.25)


class _Diagnostics:
    """Each panel draws itself, and gives its caption."""

    def __init__(
        self,
        fit: Lm,
        id_n: Any,
        labels: Any,
        cex_id: Any,
        is_smoothed: bool,
        panel: Any,
        pars: dict[str, Any],
    ) -> None:
        self.fit, self.cex_id, self.is_smoothed, self.pars = fit, cex_id, is_smoothed, pars
        self.panel = None if panel is None else as_function(panel, "panel")
        self.rows = rows = Deletions(fit, "plot")
        self.n_labelled = 0 if id_n is None else as_count(id_n, "id_n")
        own = fields.row_labels(fit) if labels is None else storage.strings(as_texts(labels, "labels_id"))
        if own is None or len(own) != len(fields.numbers(fit, "residuals")):
            raise RError("'labels_id' must have a label for each row of the fit")
        self.labels = own[rows.used]
        self.fitted = fields.numbers(fit, "linear.predictors" if rows.is_glm else "fitted.values")[rows.used]
        self.fitted_label = "Predicted values" if rows.is_glm else "Fitted values"
        self.standard_label = "Std. Pearson resid." if rows.is_glm else "Standardized residuals"
        spread = rows.spread(field_of(fit, "s"))
        self.standard, self.cooks = rows.standardised(rows.pearson, spread), rows.cooks(spread)
        if len(alone := np.flatnonzero(rows.hat >= 1)):
            warn(f"not plotting observations with leverage one:\n  {', '.join(map(str, alone + 1))}")
        if not np.isfinite(self.standard).any():
            raise RError("the fit is perfect, so it has no residuals to plot")

    def _points(
        self, x: Floats, y: Floats, extremes: Floats, smooth: bool = True, pos: Any = None, **usual: Any
    ) -> None:
        has_panel = smooth and self.panel is not None
        plot(x, y, **overridden(usual | ({"type": "n"} if has_panel else {}), self.pars))
        is_finite = np.isfinite(x) & np.isfinite(y)
        if smooth and self.panel is not None:
            self.panel(Vector(x), Vector(y))
        elif smooth and self.is_smoothed:
            is_binary = self.rows.is_glm and family_name(self.fit).endswith("binomial")
            lines(
                lowess(x[is_finite], y[is_finite], iter=0 if is_binary else 3), col=2, **line_style(self.pars)
            )
        order = np.argsort(-np.abs(extremes), kind="stable")
        if len(marked := order[is_finite[order]][: self.n_labelled]):
            label_rows(x, y, marked, self.labels, pos, self.cex_id)

    def residuals(self) -> Any:
        rows = self.rows
        values = rows.pearson if rows.is_glm else fields.numbers(self.fit, "residuals")[rows.used]
        name = "Pearson Residuals" if rows.is_glm else "Residuals"
        self._points(self.fitted, values, values, xlab=self.fitted_label, ylab=name, ylim=_widened(values))
        abline(h=0, **_GUIDE)
        return "Residuals vs Fitted"

    def quantiles(self, with_line: bool) -> Any:
        """Normal for an lm, and half-normal for the deviance residuals of a glm."""
        rows = self.rows
        values = np.abs(rows.standardised(rows.errors, rows.spread())) if rows.is_glm else self.standard

        def distribution(p: Any) -> Any:
            return qnorm((1 + p) / 2 if rows.is_glm else p)

        count, scores = np.count_nonzero(np.isfinite(values)), np.full(len(values), np.nan)
        scores[np.argsort(values, kind="stable")[:count]] = numeric_vector(distribution(ppoints(count)))
        low, high = 0 if rows.is_glm else np.nanmin(values), np.nanmax(values)
        name = "|Std. Deviance resid.|" if rows.is_glm else self.standard_label
        self._points(
            scores,
            values,
            values,
            False,
            xlab="Theoretical Quantiles",
            ylab=name,
            ylim=(low, high + 0.075 * (high - low)),
        )
        if with_line:
            qqline(values, distribution=distribution, lty=3, col="gray50")
        return "Q-Q Residuals"

    def sizes(self) -> Any:
        roots, name = np.sqrt(np.abs(self.standard)), expression(f'sqrt(abs("{self.standard_label}"))')
        self._points(self.fitted, roots, roots, xlab=self.fitted_label, ylab=name, ylim=(0, np.nanmax(roots)))
        return "Scale-Location"

    def distances(self) -> Any:
        places, limits = np.arange(1.0, len(self.cooks) + 1), (0, 1.075 * np.nanmax(self.cooks))
        self._points(
            places,
            self.cooks,
            self.cooks,
            False,
            3,
            type="h",
            xlab="Obs. number",
            ylab="Cook's distance",
            ylim=limits,
        )
        return "Cook's distance"

    def leverages(self, levels: Floats) -> Any:
        hat = np.where(self.rows.hat < 1, self.rows.hat, np.nan)
        if np.ptp(self.rows.hat) < 1e-10 * self.rows.hat.mean():
            return self._by_factor_levels()
        self._points(
            hat,
            self.standard,
            self.cooks,
            xlab="Leverage",
            ylab=self.standard_label,
            xlim=(0, np.nanmax(hat)),
            ylim=_widened(self.standard),
        )
        abline(h=0, v=0, **_GUIDE)
        edge = min(0.99, numeric_vector(par("usr"))[1])
        grid = np.linspace(min(np.nanmin(hat), np.nanmax(hat) / 100), edge, 101)
        for level in levels:
            contour = np.sqrt(level * self.rows.rank * (1 - grid) / grid)
            for side in (contour, -contour):
                lines(grid, side, **_CONTOUR)
                axis(
                    4,
                    at=side[-1],
                    labels=f"{level:g}",
                    mgp=(0.25, 0.25, 0),
                    las=2,
                    tck=0,
                    cex_axis=self.cex_id,
                    col_axis=8,
                )
        if len(levels):
            legend(
                "bottomleft",
                legend="Cook's distance",
                text_col=8,
                bty="n",
                x_intersp=0.25,
                y_intersp=0.125,
                **_CONTOUR,
            )
        return "Residuals vs Leverage"

    def _by_factor_levels(self) -> Any:
        """Where every row has the same leverage, the levels of the first factor divide those of the next."""
        columns = dict(fields.frame(self.fit).named_elements())
        names = map(label_of, fields.design(self.fit).terms.predictors)
        factors = [(name, found) for name in names if (found := as_categories(columns[name])) is not None]
        if not factors:
            message("hat values (leverages) are all equal and there are no factor predictors; no plot no. 5")
            return None
        places, width = np.zeros(len(self.standard)), 1.0
        for at, (_, factor) in enumerate(factors):
            count = len(factor.levels)
            width /= count if at else 1
            places += width * (factor.groups()[self.rows.used] - (count - 1) / 2 * bool(at))
        (name, first), count = factors[0], len(factors[0][1].levels)
        self._points(
            places, self.standard, self.cooks, xlab="Factor Level Combinations", ylab=self.standard_label,
            xlim=(-0.5, count - 0.5), ylim=_widened(self.standard), xaxt="n",
        )  # fmt: skip
        axis(1, at=np.arange(count), labels=Vector(first.levels))
        mtext(f"{name} :", side=1, line=0.25, adj=-0.05)
        abline(v=np.arange(count + 1) - 0.5, col="gray", lty=5)
        abline(h=0, **_GUIDE)
        return "Constant Leverage:\n Residuals vs Factor Levels"

    def distances_by_leverage(self) -> Any:
        """On a scale of leverage where equal standardised residuals lie on lines through the origin."""
        hat, rank = self.rows.hat, self.rows.rank
        odds, limits = self.rows.over(hat, 1 - hat), (0, 1.025 * np.nanmax(self.cooks))
        self._points(
            odds, self.cooks, self.cooks, xlab=expression('"Leverage  " * h[ii]'), ylab="Cook's distance",
            xlim=(0, np.nanmax(odds)), ylim=limits, xaxt="n",
        )  # fmt: skip
        ticks = numeric_vector(pretty(hat[hat < 1]))
        axis(
            1, at=ticks[ticks < 1] / (1 - ticks[ticks < 1]), labels=[f"{tick:g}" for tick in ticks[ticks < 1]]
        )
        _, right, _, top = numeric_vector(par("usr"))
        for size in numeric_vector(pretty(np.abs(self.standard[np.isfinite(self.standard)]), 5)):
            slope = size**2 / rank
            abline(0, slope, lty=2)
            end = (right, slope * right, 4) if slope * right < top else (top / slope, top, 1)
            text(end[0], end[1], f"{size:g}", pos=end[2], offset=0.1, cex=0.75, xpd=True)
        return expression('"Cook\'s dist vs Leverage* " * h[ii] / (1 - h[ii])')
