"""Points in a box seen at a slant, after Ligges and Maechler (2003), Scatterplot3d."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.graphics.colour.colours import rgb
from rlike.graphics.engine.canvas import Canvas
from rlike.graphics.engine.inputs import (
    Pars,
    data_matrix,
    default,
    finite_range,
    number,
    numbers,
    overridden,
    recycle,
    recycle_together,
    styles,
    typed,
)
from rlike.graphics.engine.par import par
from rlike.graphics.engine.window import start_plot
from rlike.graphics.plots.hist import pretty
from rlike.graphics.primitives.points_lines import points
from rlike.graphics.primitives.shapes import polygon, segments
from rlike.graphics.primitives.text import text
from rlike.graphics.primitives.titles import mtext, title
from rlike.language import export
from rlike.language.call_sites import argument_text
from rlike.language.evaluator import hidden
from rlike.numeric.arrays import Floats
from rlike.printing.cells import number_cells
from rlike.values import List, RError, as_value
from rlike.values.inputs import as_choice, as_keywords

# The share of the box's width that is left for the labels of the slanting axis.
_LABEL_ROOM = 0.05


def _read_xyz(x: Any, y: Any, z: Any) -> tuple[Floats, Any]:
    """Points as n x 3, and the names of the columns if they have any."""
    if y is not None and z is not None:
        return np.column_stack(recycle_together(x=x, y=y, z=z)), None
    matrix = data_matrix(x)
    if y is not None or z is not None or matrix.data.shape[1] < 3:
        raise RError("give 'x', 'y' and 'z', or three columns as 'x'")
    return matrix.data[:, :3], matrix.column_names


@dataclass(frozen=True)
class _Box:
    """An oblique projection in which the ticks across and up are one unit apart.

    `across` and `deep` say which of x (0) and y (1) runs along the front, and which recedes.
    """

    ticks: list[Floats]
    across: int
    deep: int
    slant: Floats

    def project(self, xyz: Floats) -> Floats:
        steps = [each[1] - each[0] for each in self.ticks]
        depth = (xyz[..., self.deep] - self.ticks[self.deep][0]) / steps[self.deep]
        return np.asarray((xyz / steps)[..., [self.across, 2]] + depth[..., None] * self.slant)

    def at(self, across: Any, deep: Any, up: Any) -> Floats:
        """The points in space with these coordinates, which are broadcast."""
        along = (across, deep, up) if self.across == 0 else (deep, across, up)
        return np.stack(np.broadcast_arrays(*along), axis=-1)

    def ends(self) -> list[Floats]:
        """The limits across, in depth and up."""
        return [self.ticks[axis][[0, -1]] for axis in (self.across, self.deep, 2)]

    def join(self, start: Floats, end: Floats, **pars: Any) -> None:
        segments(*self.project(start).reshape(-1, 2).T, *self.project(end).reshape(-1, 2).T, **pars)

    def convert(self, x: Any, y: Any = None, z: Any = None) -> List:
        """Where points fall on the plot, as a list of `x` and `y`."""
        return List(dict(zip("xy", self.project(_read_xyz(x, y, z)[0]).T)))

    def points(self, x: Any, y: Any = None, z: Any = None, type: Any = "p", **pars: Any) -> None:
        """Add points, lines, or with the type "h" points on stalks."""
        xyz = _read_xyz(x, y, z)[0]
        if type == "h":
            self.join(xyz, xyz * (1, 1, 0) + (0, 0, self.ticks[2][0]), **pars)
        points(self.project(xyz), type="p" if type == "h" else type, **pars)

    def plane(
        self, Intercept: Any, x_coef: Any = None, y_coef: Any = None, lty: Any = "dashed",
        lty_box: Any = None, draw_lines: bool = True, draw_polygon: bool = False, polygon_args: Any = None,
        **pars: Any,
    ) -> None:  # fmt: skip
        """Add the plane with these coefficients, or that of a linear model."""
        given: Any = as_value(Intercept)
        given = given.coefficients if isinstance(given, List) else given
        a, *slopes = numbers(given if x_coef is None else [Intercept, x_coef, y_coef], "Intercept", 3)
        mesh = np.stack(np.meshgrid(*self.ticks[:2]), axis=-1)
        mesh = np.dstack([mesh, a + mesh @ slopes])
        if draw_polygon:
            style = overridden(
                {"border": False, "col": "#00000033"}, as_keywords(polygon_args, "polygon_args")
            )
            polygon(self.project(mesh[[0, 0, -1, -1], [0, -1, -1, 0]]), **style)
        for wires in (mesh, mesh.swapaxes(0, 1)) if draw_lines else ():
            self.join(wires[1:-1, 0], wires[1:-1, -1], lty=lty, **pars)
            self.join(wires[[0, -1], 0], wires[[0, -1], -1], lty=default(lty_box, lty), **pars)

    def edges(self, in_front: bool, **pars: Any) -> None:
        """The three edges that meet nearest to the viewer, or the nine others."""
        leans_right = (self.slant[0] >= 0) == (self.across == 0)
        nearest = (int(leans_right == (self.across == 0)), 0, 1)
        corners = itertools.product((0, 1), repeat=3)
        for pair in itertools.combinations(corners, 2):
            if np.abs(np.subtract(*pair)).sum() == 1 and (nearest in pair) == in_front:
                self.join(
                    *(self.at(*(ends[k] for ends, k in zip(self.ends(), each))) for each in pair), **pars
                )

    def front(self, **pars: Any) -> None:
        """Draw the front edges of the box again, over what has been added."""
        self.edges(True, **pars)


@export(invisible=True, prints=True, quoting=True, package="scatterplot3d")
@typed
def scatterplot3d(
    x: Any, y: Any = None, z: Any = None, color: Any = None, pch: Any = None, main: Any = None,
    sub: Any = None, xlim: Any = None, ylim: Any = None, zlim: Any = None, xlab: Any = None, ylab: Any = None,
    zlab: Any = None, scale_y: float = 1, angle: float = 40, axis: bool = True, tick_marks: bool = True,
    label_tick_marks: bool = True, x_ticklabs: Any = None, y_ticklabs: Any = None, z_ticklabs: Any = None,
    y_margin_add: float = 0, *, grid: bool = True, box: bool = True, lab: Any = None, lab_z: Any = None,
    type: Any = "p", highlight_3d: bool = False, mar: Any = (5.1, 3.1, 4.1, 3.1), bg: Any = None,
    col_axis: Any = "black", col_grid: Any = "grey", col_lab: Any = "black", cex_symbols: Any = 1,
    cex_axis: float = 0.8, cex_lab: float = 1, font_axis: Any = 1, font_lab: Any = 1, lty_axis: Any = 1,
    lty_grid: Any = 1, lty_hplot: Any = 1, asp: Any = None, **pars: Any,
) -> List:  # fmt: skip
    """Plot three variables in a box whose y axis recedes at `angle` degrees.

    Gives the functions `xyz_convert`, `points3d`, `plane3d` and `box3d`, which add to the plot.
    """
    xyz, names = _read_xyz(x, y, z)
    kind = as_choice(type, "type", ("p", "l", "h", "b", "o", "n"))
    on_floor = recycle(numbers(default(lab, par("lab")), "lab"), 2, "'lab'")
    counts = [*on_floor, default(lab_z, on_floor.mean())]
    limits = [
        finite_range(column if given is None else numbers(given, f"{name}lim", 2), name)
        for column, given, name in zip(xyz.T, (xlim, ylim, zlim), "xyz")
    ]
    ticks = [
        numbers(pretty(ends, int(number(n, "lab", 1, 1000)), min_n=1), "lab")
        for ends, n in zip(limits, counts)
    ]
    turn = angle % 360 / 90
    is_swapped = turn > 2
    turn -= 2 * is_swapped
    slant = scale_y * np.array([(1 - turn) * (-1 if is_swapped else 1), min(turn, 2 - turn)])
    view = _Box(ticks, int(is_swapped), int(not is_swapped), slant)
    before = par(mar=mar)
    _open(view, turn > 1, y_margin_add, pars | {"asp": asp})
    if grid:
        (left, right), (near, far), (floor, _) = view.ends()
        across, deep = ticks[view.across], ticks[view.deep]
        view.join(view.at(across, near, floor), view.at(across, far, floor), col=col_grid, lty=lty_grid)
        view.join(view.at(left, deep, floor), view.at(right, deep, floor), col=col_grid, lty=lty_grid)
    if axis:
        usual = (
            [*map(argument_text, "xyz")]
            if y is not None
            else default(names, [f"{argument_text('x')}[,{j}]" for j in (1, 2, 3)])
        )
        titles = [*map(default, (xlab, ylab, zlab), usual)]
        labels = [
            default(given, number_cells(own))
            for given, own in zip((x_ticklabs, y_ticklabs, z_ticklabs), ticks)
        ]
        line, lettering = {"col": col_axis, "lty": lty_axis}, {"cex": cex_axis, "font": font_axis}
        _draw_axes(
            view, turn > 1, line, tick_marks, labels if tick_marks and label_tick_marks else None, lettering
        )
        for which, side in zip((view.across, view.deep, 2), (1, 2, 4) if turn > 1 else (1, 4, 2)):
            spot = view.project(_axis_points(view, which, turn > 1)).mean(axis=0)[int(side != 1)]
            scale = cex_lab * par("cex")
            mtext(
                titles[which],
                side,
                0.5 if which == view.deep else 2,
                at=spot,
                cex=scale,
                col=col_lab,
                font=font_lab,
            )
        if box:
            view.edges(False, **line)
    inside = np.flatnonzero(((xyz >= np.transpose(limits)[0]) & (xyz <= np.transpose(limits)[1])).all(axis=1))
    # Nearer points are drawn last, unless a line joins them in their own order.
    rows = inside if kind in "lbo" else inside[np.argsort(-xyz[inside, view.deep], kind="stable")]
    if highlight_3d and len(inside):
        depth = xyz[:, view.deep]
        nearness = (depth[inside].max() - depth) / (np.ptp(depth[inside]) or 1)
        color = rgb(np.nan_to_num(nearness).clip(0, 1), 0, 0)
    looks = {"col": color, "pch": pch, "bg": bg, "cex": cex_symbols}
    marks = {
        name: styles(given, name, len(xyz)).take(rows) for name, given in looks.items() if given is not None
    }
    if len(rows):
        view.points(
            xyz[rows], type=kind, **({"lty": lty_hplot} if kind == "h" else {}) | Canvas.known(pars) | marks
        )
    if axis and box:
        view.front(col=col_axis, lty=lty_axis)
    title(main, sub, **Canvas.known(pars))
    par(before)
    return List(
        {
            "xyz.convert": view.convert,
            "points3d": _unseen(view.points),
            "plane3d": _unseen(view.plane),
            "box3d": _unseen(view.front),
            "par.mar": before,
        }
    )


def _unseen(draw: Callable[..., None]) -> Callable[..., None]:
    """The same function, whose NULL a script does not print."""

    @functools.wraps(draw)
    def drawing(*args: Any, **kwargs: Any) -> None:
        draw(*args, **kwargs)
        hidden[0] = None

    return drawing


def _open(view: _Box, leans_left: bool, extra: float, pars: Pars) -> None:
    corners = view.project(view.at(*np.meshgrid(*view.ends()))).reshape(-1, 2)
    xlim, ylim = np.array([corners.min(axis=0), corners.max(axis=0)]).T
    xlim = xlim[::-1] if view.across else xlim
    end = 0 if leans_left else 1
    xlim[end] += np.sign(xlim[end] - xlim[1 - end]) * (_LABEL_ROOM * np.ptp(xlim) + extra)
    start_plot(xlim, ylim, pars)


def _axis_points(view: _Box, which: int, leans_left: bool) -> Floats:
    """Where an axis has its ticks. The slanting one is on the side that the box leans to."""
    sides, (near, _), (floor, _) = view.ends()
    upright, slanting = sides[::-1] if leans_left != bool(view.across) else sides
    if which == 2:
        return view.at(upright, near, view.ticks[2])
    if which == view.deep:
        return view.at(slanting, view.ticks[which], floor)
    return view.at(view.ticks[which], near, floor)


def _draw_axes(
    view: _Box, leans_left: bool, line: Pars, has_ticks: bool, labels: Any, lettering: Pars
) -> None:
    per_inch = Canvas({}).per_inch
    for which, pos in zip((view.across, view.deep, 2), (1, 2, 4) if leans_left else (1, 4, 2)):
        spots = view.project(_axis_points(view, which, leans_left))
        segments(*spots[0], *spots[-1], **line)
        if has_ticks:
            half = 0.04 * per_inch * ((0, 1) if pos == 1 else (1, 0))
            segments(*(spots - half).T, *(spots + half).T, **line)
        if labels is not None:
            text(
                spots,
                labels=labels[which],
                pos=pos,
                offset=1 if which == view.deep else 0.7,
                xpd=True,
                **lettering,
            )
