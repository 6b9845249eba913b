"""Bootstrap confidence intervals: Davison and Hinkley (1997), chapter 5."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import render
from rlike.modelling.formulas import field_of
from rlike.numeric.arrays import Floats
from rlike.numeric.regression import least_squares
from rlike.numeric.vectors.rounding import round_decimals
from rlike.printing.cells import number_cell
from rlike.regression import fields
from rlike.regression.resampling.boot import as_boot, boot_array, members_of
from rlike.stats.distributions import pnorm, qnorm
from rlike.values import Array, Integer, List, Record, RError, RStops, Vector, as_atomic, warn
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import as_choice, as_number, as_texts, confidence_level, numeric_vector

# The argument, field, column heading and name in notes of each kind of interval.
_KINDS = (
    ("norm", "normal", "     Normal        ", ""),
    ("basic", "basic", "     Basic         ", "basic"),
    ("stud", "student", "   Studentized     ", "studentized"),
    ("perc", "percent", "    Percentile     ", "percentile"),
    ("bca", "bca", "      BCa          ", "BCa"),
)
# By whether `h` and `hinv` were given.
_SCALES = {
    (False, False): "and Intervals on Original Scale",
    (False, True): "on Original Scale but Intervals Transformed",
    (True, False): "and Intervals on  Transformed Scale",
    (True, True): "on Transformed Scale;  Intervals on Original Scale",
}
# An end that is this few order statistics from the edge is unsteady.
_NEAR_THE_EDGE = 10


class BootIntervals(Record):
    """A matrix for each kind of interval, with a row for each level.

    Its first column is the level and its last two are the ends. Between them, but for `normal`, are the
    ranks of the ends among the `R` values.
    """

    R_CLASS = ("bootci",)
    R: int
    t0: float
    call: Language
    normal: Array
    basic: Array
    student: Array
    percent: Array
    bca: Array


def _scores(p: Any) -> Floats:
    return numeric_vector(qnorm(Vector(np.ravel(p)))).reshape(np.shape(p))


def _order_statistics(values: Floats, p: Floats) -> tuple[Floats, Floats]:
    """The ranks and quantiles at `p`, interpolated on the scale of normal scores (equation 5.8)."""
    ordered = np.sort(values[np.isfinite(values)])
    count = len(ordered)
    ranks = (count + 1) * p
    if not ((ranks > 1) & (ranks < count)).all():
        warn("extreme order statistics used as endpoints")
    ends = np.interp(_scores(p), _scores(np.arange(1, count + 1) / (count + 1)), ordered)
    return round_decimals(ranks, np.array(2.0)), ends


def _influence_values(boot_out: List, values: Floats) -> Floats:
    """Estimated by regressing the statistic on each observation's share of its stratum (section 2.7.4)."""
    is_finite = np.isfinite(values)
    counts = boot_array(boot_out).doubles()[is_finite]
    members = members_of(field_of(boot_out, "strata"), counts.shape[1])
    free = np.concatenate([own[1:] for own in members])
    for own in members:
        counts[:, own] /= len(own)
    solution = least_squares.solve(
        np.column_stack([np.ones(len(counts)), counts[:, free]]), values[is_finite, None]
    )
    if solution.rank <= len(free):
        raise RError(
            "estimated adjustment 'a' is NA: a BCa interval needs more resamples than observations, or 'L'"
        )
    influence = np.zeros(counts.shape[1])
    influence[free] = solution.coefficients[1:, 0]
    for own in members:
        influence[own] -= influence[own].mean()
    return influence


def _adjusted_levels(values: Floats, original: float, influence: Floats, tails: Floats) -> Floats:
    bias = _scores(np.mean(values[np.isfinite(values)] < original))
    if not np.isfinite(bias):
        raise RStops("estimated adjustment 'w' is infinite: every resample lies on one side of the statistic")
    if not influence.any():
        raise RStops("estimated adjustment 'a' is NA: every influence value is 0")
    acceleration = (influence**3).sum() / (6 * np.square(influence).sum() ** 1.5)
    shifted = bias + _scores(tails)
    return numeric_vector(pnorm(Vector((bias + shifted / (1 - acceleration * shifted)).ravel()))).reshape(
        tails.shape
    )


def _through(function: Any, argument: str, values: Any, otherwise: Any) -> Any:
    if function is None:
        return otherwise
    return numeric_vector(as_function(function, argument)(Vector(np.ravel(values))), argument).reshape(
        np.shape(values)
    )


@export(quoting=True, calls=True, package="boot", traits=("shows package",))
def boot_ci(
    boot_out: Any, conf: Any = 0.95, type: Any = "all", index: Any = None, var_t0: Any = None,
    var_t: Any = None, t0: Any = None, t: Any = None, L: Any = None, h: Any = None, hdot: Any = None,
    hinv: Any = None,
) -> BootIntervals:  # fmt: skip
    """Confidence intervals from a `boot`.

    Args:
        boot_out: The bootstrap.
        conf: One or more levels.
        type: "all", or some of "norm", "basic", "stud", "perc" and "bca".
        index: The place of the statistic, and then that of its variance, which "stud" needs.
        var_t0, var_t: The variance of the statistic; `var_t` has that in each resample.
        t0, t: A statistic to use instead; `t` has its value in each resample.
        L: Influence values for "bca". By default they are estimated from the resamples.
        h, hdot, hinv: A transformation to work under, its derivative, and what takes the ends back.

    Returns:
        A matrix for each type, with a row for each level and the limits last: `normal`, `basic`, `student`,
        `percent` and `bca`.

    >>> set_seed(1)
    >>> means = boot(precip, lambda x, rows: mean(x[rows]), R=999)
    >>> round(boot_ci(means, type="perc").percent[4:5], 1)
    [1] 31.6 37.9
    """
    originals, table = fields.numbers(as_boot(boot_out), "t0").ravel("F"), fields.numbers(boot_out, "t")
    if (t0 is None) != (t is None):
        raise RStops("'t' and 't0' must be supplied together")
    places = (
        np.arange(min(2, len(originals)))
        if index is None
        else locate_within(index, len(originals), None, "statistic")
    )
    if not len(places):
        raise RError("'index' chooses no statistic")
    original = originals[places[0]] if t0 is None else as_number(t0, "t0")
    plain = table[:, places[0]] if t is None else numeric_vector(t, "t")
    has_variance = t is None and len(places) > 1
    variance = (
        as_number(var_t0, "var_t0") if var_t0 is not None else originals[places[1]] if has_variance else None
    )
    variances = (
        numeric_vector(var_t, "var_t") if var_t is not None else table[:, places[1]] if has_variance else None
    )
    if len(plain) != len(table) or (variances is not None and len(variances) != len(table)):
        raise RError(f"'t' and 'var_t' must have a value for each of the {len(table)} resamples")
    if (is_finite := np.isfinite(plain)).sum() < 2 or not np.ptp(plain[is_finite]):
        raise RError("all values of t are equal: cannot calculate confidence intervals")
    levels = np.array([confidence_level(level, "conf") for level in numeric_vector(conf, "conf")])
    tails = (1 + np.outer(levels, [-1, 1])) / 2
    values, centre = _through(h, "h", plain, plain), _through(h, "h", original, original)
    slope, slopes = _through(hdot, "hdot", original, 1.0), _through(hdot, "hdot", plain, 1.0)
    found: dict[str, Any] = {
        "R": Integer(is_finite.sum()),
        "t0": float(_through(hinv, "hinv", centre, centre)),
    }
    found["call"] = recorded_call("boot.ci")
    for kind, field in _wanted(type, boot_out, can_studentize=variance is not None and variances is not None):
        ranks = np.empty((len(levels), 0))
        with np.errstate(all="ignore"):
            if kind == "norm":
                spread = values[is_finite].std(ddof=1) if var_t0 is None else np.sqrt(variance * slope**2)
                ends = 2 * centre - values[is_finite].mean() + spread * _scores(tails)
            elif kind == "basic":
                ranks, ends = _order_statistics(values, tails[:, ::-1])
                ends = 2 * centre - ends
            elif kind == "stud":
                ranks, ends = _order_statistics(
                    (values - centre) / np.sqrt(variances * slopes**2), tails[:, ::-1]
                )
                ends = centre - np.sqrt(variance * slope**2) * ends
            elif kind == "perc":
                ranks, ends = _order_statistics(values, tails)
            else:
                influence = _influence_values(boot_out, plain) if L is None else numeric_vector(L, "L")
                ranks, ends = _order_statistics(
                    values, _adjusted_levels(values, centre, influence * slope, tails)
                )
        data = np.column_stack([levels, ranks, _through(hinv, "hinv", ends, ends)])
        names = (
            as_atomic(boot_out["t0"]).r_names if kind == "norm" and t0 is None and len(data) == 1 else None
        )
        found[field] = Array(
            data, (None if names is None else names[places[:1]], ["conf"] + [""] * (data.shape[1] - 1))
        )
    return BootIntervals(found)


def _wanted(types: Any, boot_out: List, can_studentize: bool) -> list[tuple[str, str]]:
    names = [kind for kind, *_ in _KINDS]
    chosen = {as_choice(name, "type", ("all", *names)) for name in as_texts(types, "type")}
    chosen = set(names) if "all" in chosen else chosen
    if "stud" in chosen and not can_studentize:
        warn("bootstrap variances needed for studentized intervals")
        chosen.remove("stud")
    return [(kind, field) for kind, field, *_ in _KINDS if kind in chosen]


@method(render, BootIntervals)
def _render(x: BootIntervals) -> str:
    count = int(fields.number(x, "R"))
    shown = [
        (heading, name, fields.numbers(x, field))
        for _, field, heading, name in _KINDS
        if field_of(x, field) is not None
    ]
    text = f"BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS\nBased on {count} bootstrap replicates\n\n"
    text += f"CALL : \n{x.call!r}\n\nIntervals : "
    if not shown:
        return text + "\n"
    largest = abs(fields.number(x, "t0"))
    decimals = 4 - min(max(math.ceil(math.log10(largest)), 0), 4) if 0 < largest < np.inf else 4
    split = len(shown) if len(shown) < 4 else len(shown) - 2
    for block in filter(None, (shown[:split], shown[split:])):
        text += "\nLevel " + " ".join(heading for heading, *_ in block)
        for at, level in enumerate(block[0][2][:, 0]):
            ends = (table[at, -2:] for *_, table in block)
            width = 5 if not decimals else 7 if decimals == 4 else decimals + 3
            cells = (
                f"({lower:{width}.{decimals}f}, {upper:{width}.{decimals}f} )  " for lower, upper in ends
            )
            text += f"\n{number_cell(100 * level)}%   " + " ".join(cells) + " " * (at + 1 < len(block[0][2]))
        text += "\n"
    given = [each.name for each in getattr(x.call.node, "arguments", ())]
    text += f"Calculations {_SCALES['h' in given, 'hinv' in given]}\n"
    for _, name, table in shown:
        margin = min(table[:, 1:3].min(), count + 1 - table[:, 1:3].max()) if name else np.inf
        text += f"Warning : {name[:1].upper()}{name[1:]} Intervals used Extreme Quantiles\n" * bool(
            margin <= 1
        )
        text += f"Some {name} intervals may be unstable\n" * bool(margin <= _NEAR_THE_EDGE)
    return text
