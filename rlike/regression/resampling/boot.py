"""The bootstrap, with the resamples that R's boot package draws.

Davison and Hinkley (1997), "Bootstrap Methods and their Application".
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rlike.base.apply.lapply import as_function
from rlike.base.vectors.factors import as_factor
from rlike.graphics.engine.inputs import overridden
from rlike.graphics.engine.par import par
from rlike.graphics.plots.hist import hist
from rlike.graphics.plots.plot import plot
from rlike.graphics.primitives.shapes import abline
from rlike.language import export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language, can_be_pickled
from rlike.language.generics import render
from rlike.modelling.formulas import field_of
from rlike.numeric.arrays import Floats, Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.random import stream
from rlike.numeric.random.sampling import sample_indices
from rlike.regression import fields
from rlike.regression.anova_table import NA
from rlike.stats.distributions import qnorm
from rlike.stats.sample import random_seed, restore_random_seed
from rlike.values import Array, List, Record, RError, RStops, Vector, as_atomic, as_value
from rlike.values.conditions import is_librarys, stops_if
from rlike.values.indexing.subscripts import locate_within
from rlike.values.inputs import as_choice, as_count, as_text, numeric_vector, refuse_arguments
from rlike.values.types.vector import positions_from

_TITLES = {
    "ordinary": "ORDINARY NONPARAMETRIC BOOTSTRAP",
    "parametric": "PARAMETRIC BOOTSTRAP",
    "balanced": "BALANCED BOOTSTRAP",
    "permutation": "DATA PERMUTATION",
}


class Boot(Record):
    """The statistic `t0` of the data, and a row of `t` for each of the `R` resamples.

    `seed` is the state of the random stream from which the resamples can be drawn again.
    """

    R_CLASS = ("boot",)
    t0: Vector
    t: Array
    R: int
    data: Any
    seed: Vector
    statistic: Callable[..., Any]
    sim: str
    call: Language
    stype: str
    strata: Vector

    def __getstate__(self) -> dict[str, Any]:
        # The intervals need no function, so one that pickle cannot store is dropped.
        kept = List({name: x for name, x in self.named_elements() if not callable(x) or can_be_pickled(x)})
        return vars(self) | {"elements": kept.elements, "r_names": kept.r_names}


def current_seed() -> Vector | None:
    """The stream's state. One that has not been used yet is started."""
    if random_seed() is None:
        stream.uniforms(1)
    return random_seed()


def require_parameters(function: Callable[..., Any], argument: str, *given: str) -> None:
    """Raise unless a user's function takes the arguments that `given` describes."""
    try:
        inspect.signature(function).bind_partial(*given)
    except TypeError:
        error = stops_if(not is_librarys(function))
        raise error(f"'{argument}' must take {len(given)} arguments: {' and '.join(given)}") from None
    except ValueError:
        pass  # Some of Python's own functions do not state their parameters.


def members_of(strata: Any, n: int) -> list[Ints]:
    """The 0-based rows of each stratum, in the order of the strata's values."""
    if strata is None:
        return [np.arange(n)]
    labels = as_atomic(strata, "strata")
    if len(labels) != n or labels.is_na().any():
        raise stops_if(len(labels) != n)(
            f"'strata' must have a value that is not NA for each of the {n} observations"
        )
    groups = as_factor(labels).groups()
    return [np.flatnonzero(groups == group) for group in np.unique(groups)]


def resamples(members: list[Ints], count: int, sim: str) -> Ints:
    """A row of 0-based positions for each resample."""
    n = sum(map(len, members))
    require_memory(2 * count * n, f"{count} resamples of {n} observations")
    rows = np.empty((count, n), np.int32)
    for own in members:
        size = len(own)
        if size == 1:
            rows[:, own] = own
        elif sim == "permutation":
            rows[:, own] = [own[sample_indices(size, size)] for _ in range(count)]
        else:
            drawn = (
                sample_indices(size * count, size * count) % size
                if sim == "balanced"
                else sample_indices(size, size * count, True)
            )
            rows[:, own] = own[drawn].reshape(count, size, order="C" if sim == "balanced" else "F")
    return rows


def _as_stype(rows: Ints, stype: str, sizes: Floats) -> Vector:
    if stype == "i":
        return positions_from(rows)
    counts = np.bincount(rows, minlength=len(rows))
    return Vector(counts if stype == "f" else counts / sizes)


@export(quoting=True, calls=True, draws=True, package="boot", traits=("shows package",))
def boot(
    data: Any, statistic: Any, R: Any, sim: Any = "ordinary", stype: Any = "i", strata: Any = None,
    L: Any = None, m: Any = 0, weights: Any = None, ran_gen: Any = None, mle: Any = None,
    simple: bool = False, *args: Any, parallel: Any = "no", ncpus: Any = 1, **kwargs: Any,
) -> Boot:  # fmt: skip
    """Compute a statistic on `R` resamples of some data. Other arguments go on to `statistic`.

    Args:
        data: A vector, or a matrix or data frame with an observation in each row.
        statistic: A function of the data and the rows of a resample. It gives one or more numbers.
        R: The number of resamples.
        sim: "ordinary", "balanced", "permutation" or "parametric".
        stype: How `statistic` gets a resample: as positions "i", frequencies "f" or weights "w".
        strata: Groups to resample within.
        L, m, weights, simple: Not supported.
        ran_gen, mle: If parametric, `ran_gen(data, mle)` makes new data, and `statistic` takes only those.
        parallel, ncpus: Any choice gives the same resamples, and they are worked through in turn.

    Returns:
        A `Boot`, with `t0`, `t`, `R`, `data`, `seed`, `statistic`, `sim`, `call`, `stype` and `strata`.

    >>> set_seed(1)
    >>> round(sd(boot(precip, lambda x, rows: mean(x[rows]), R=200).t), 2)
    1.46
    """
    refuse_arguments(
        "boot", L=L is not None, m=as_count(m, "m") > 0, weights=weights is not None, simple=simple
    )
    as_choice(parallel, "parallel", ("no", "multicore", "snow")), as_count(ncpus, "ncpus", 1)
    sim, stype = as_choice(sim, "sim", list(_TITLES)), as_choice(stype, "stype", ("i", "f", "w"))
    value, function, count = as_value(data), as_function(statistic, "statistic"), as_count(R, "R", 1)
    if not (n := value.r_size):
        raise RStops("no data in call to 'boot'")
    seed = current_seed()
    if sim == "parametric":
        generate = as_function((lambda given, _: given) if ran_gen is None else ran_gen, "ran_gen")
        require_parameters(generate, "ran_gen", "the data", "'mle'")
        first: tuple[Any, ...] = (value.copy(),)
        others: Iterator[tuple[Any, ...]] = ((generate(value.copy(), mle),) for _ in range(count))
        extra = {"ran.gen": ran_gen, "mle": mle}
    else:
        require_parameters(function, "statistic", "the data", "the rows of a resample")
        members, sizes = members_of(strata, n), np.empty(n)
        for own in members:
            sizes[own] = len(own)
        first = value.copy(), _as_stype(np.arange(n), stype, sizes)
        others = ((value.copy(), _as_stype(rows, stype, sizes)) for rows in resamples(members, count, sim))
        extra = {"stype": stype, "strata": Vector(np.ones(n)) if strata is None else strata}
        extra |= {} if sim == "permutation" else {"weights": Vector(1 / sizes)}
    made = recorded_call("boot")
    original = as_atomic(function(*first, *args, **kwargs), "statistic")
    require_memory(count * len(original), f"{count} values of the statistic")
    values = np.empty((count, len(original)))
    for row, given in zip(values, others):
        if len(result := numeric_vector(function(*given, *args, **kwargs), "statistic")) != len(row):
            raise stops_if(not len(result) or len(row) % len(result))(
                f"'statistic' gave {len(row)} values for the data, but {len(result)} for a resample"
            )
        row[:] = result
    found = {
        "t0": original,
        "t": Array(values),
        "R": count,
        "data": value,
        "seed": seed,
        "statistic": function,
    }
    return Boot(found | {"sim": sim, "call": made} | extra, attributes={"boot_type": as_value("boot")})


def as_boot(x: Any) -> List:
    if not isinstance(x, List) or "boot" not in x.r_class:
        raise RError("'boot_out' must be a result of boot()")
    return x


@export(package="boot")
def boot_array(boot_out: Any, indices: bool = False) -> Array:
    """How often each observation is in each resample, or with `indices` the resamples themselves."""
    if (sim := as_text(fields.required(as_boot(boot_out), "sim"), "sim")) == "parametric":
        raise RError("a parametric bootstrap has no resampled observations")
    n = as_value(fields.required(boot_out, "data")).r_size
    now = stream.state(), stream.sample_kind()
    try:
        restore_random_seed(fields.required(boot_out, "seed"))
        rows = resamples(members_of(field_of(boot_out, "strata"), n), len(fields.numbers(boot_out, "t")), sim)
    finally:
        stream.restore(now[0])
        stream.set_sample_kind(now[1])
    return Array(rows + 1 if indices else np.array([np.bincount(row, minlength=n) for row in rows]))


@method(render, Boot)
def _render(x: Boot, digits: Any = None, index: Any = None) -> str:
    sim, strata = as_text(x.sim, "sim"), field_of(x, "strata")
    title = _TITLES[sim]
    if strata is not None and len(set(as_atomic(strata).texts())) > 1:
        title = "STRATIFIED " + title.replace("ORDINARY NONPARAMETRIC ", "")
    original, values = fields.numbers(x, "t0").ravel("F"), fields.numbers(x, "t")
    chosen = (
        np.arange(len(original)) if index is None else locate_within(index, len(original), None, "statistic")
    )
    known = [(j, own) for j in chosen if len(own := values[~np.isnan(values[:, j]), j])]
    with np.errstate(all="ignore"):
        rows = [
            [original[j], own.mean() - original[j], own.std(ddof=1) if len(own) > 1 else NA]
            for j, own in known
        ]
    table = Array(
        np.array(rows).reshape(-1, 3),
        ([f"t{j + 1}*" for j, _ in known], ("original", " bias  ", " std. error")),
    )
    text = f"\n{title}\n\n\nCall:\n{x.call!r}\n\n\nBootstrap Statistics :\n"
    lost = sorted(set(chosen.tolist()) - {j for j, _ in known})
    return (
        text
        + (render(table, digits=digits) if known else "")
        + "".join(f"WARNING: All values of t{j + 1}* are NA\n" for j in lost)
    )


@method(plot, Boot)
def _plot(x: Boot, index: Any = 1, nclass: Any = None, **pars: Any) -> None:
    """A histogram of one statistic with a break at its original value, and a normal Q-Q plot."""
    j = as_count(index, "index", 1, x.t.shape[1]) - 1
    values, original = (
        np.sort(x.t.data[np.isfinite(x.t.data[:, j]), j]),
        fields.numbers(x, "t0").ravel("F")[j],
    )
    if len(values) < 2 or not np.ptp(values):
        raise RError("all values of t* are equal, so there is nothing to plot")
    count = (
        min(max(math.ceil(len(values) / 25), 10), 100) if nclass is None else as_count(nclass, "nclass", 1)
    )
    width = (max(values[-1], original) - min(values[0], original)) / count
    reach = math.floor((values[0] - original) / width), math.ceil((values[-1] - original) / width)
    before = par(mfrow=(1, 2))
    hist(
        values,
        breaks=original + width * np.arange(reach[0], reach[1] + 1),
        freq=False,
        main="Histogram of t",
        xlab="t*",
    )
    abline(v=original, lty=2)
    scores = qnorm(np.arange(1, len(values) + 1) / (len(values) + 1))
    plot(scores, values, **overridden({"xlab": "Quantiles of Standard Normal", "ylab": "t*"}, pars))
    abline(values.mean(), values.std(ddof=1), lty=2)
    par(before)
