"""The power of a test, or the sample size that gives a power."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from rlike.language import export, method
from rlike.language.generics import render
from rlike.printing.cells import cells
from rlike.printing.layouts import lines
from rlike.stats.distributions import pf, pnorm, pt, qf, qnorm, qt
from rlike.values import Record, RError, RStops, as_atomic
from rlike.values.inputs import as_choice, as_finite

_KINDS = {
    "two.sample": ("Two-sample", "n is number in *each* group"),
    "one.sample": ("One-sample", None),
    "paired": ("Paired", "n is number of *pairs*, sd is std.dev. of *differences* within pairs"),
}
_CHANCES = (1e-10, 1 - 1e-10)
_SIDES = ("two.sided", "one.sided")


class PowerCalculation(Record):
    """The quantities that were given, and the one that was found."""

    R_CLASS = ("power.htest",)
    n: float
    delta: float
    sd: float
    p1: float
    p2: float
    sig_level: float
    power: float
    alternative: str
    note: str | None
    method: str


def _completed(
    given: dict[str, Any], power: Any, power_of: Callable[..., float], ranges: Callable[..., Any]
) -> dict[str, float]:
    """Find the one quantity that is None. `ranges` says, from the known ones, where to look for each."""
    from scipy.optimize import brentq

    unknown = [name for name, value in (given | {"power": power}).items() if value is None]
    if len(unknown) != 1:
        raise RStops(f"exactly one of {', '.join(map(repr, given))} and 'power' must be NULL")
    known = {name: as_finite(value, name) for name, value in given.items() if value is not None}
    for name, value in known.items():
        is_chance = name in ("sig.level", "p1", "p2")
        if (is_chance and not 0 <= value <= 1) or (name in ("n", "sd") and value <= 0):
            raise RError(f"'{name}' must be {'between 0 and 1' if is_chance else 'positive'}")
    if power is None:
        return known | {"power": float(power_of(*known.values()))}
    wanted, (name,) = as_finite(power, "power"), unknown

    def shortfall(value: float) -> float:
        return power_of(*(given | known | {name: value}).values()) - wanted

    low, high = ranges(known)[name]
    if not shortfall(low) * shortfall(high) <= 0:
        raise RError(f"no value of '{name}' gives a power of {wanted:g}")
    return given | known | {name: brentq(shortfall, low, high, xtol=1e-14, maxiter=500), "power": wanted}


@export
def power_t_test(
    n: Any = None, delta: Any = None, sd: Any = 1, sig_level: Any = 0.05, power: Any = None,
    type: Any = "two.sample", alternative: Any = "two.sided", strict: bool = False,
) -> PowerCalculation:  # fmt: skip
    """Find the one of `n`, `delta`, `sd`, `sig_level` and `power` that is None, for a t test.

    Args:
        n, delta, sd: The size of each group, the true difference and the standard deviation.
        sig_level, power: The chance of rejecting when the null hypothesis is true, and when it is not.
        type: "two.sample", "one.sample" or "paired".
        alternative, strict: "two.sided" or "one.sided", and whether a rejection on the wrong side counts.

    Returns:
        All five numbers by name, such as `n` and `power`.

    >>> round(power_t_test(delta=1, power=0.9).n, 2)
    22.02
    """
    kind, side = as_choice(type, "type", list(_KINDS)), as_choice(alternative, "alternative", _SIDES)
    samples, tails = 1 + (kind == "two.sample"), 1 + (side == "two.sided")
    delta = abs(as_finite(delta, "delta")) if tails == 2 and delta is not None else delta

    def power_of(n: float, delta: float, sd: float, level: float) -> float:
        df, shift = max(1e-7, n - 1) * samples, math.sqrt(n / samples) * delta / sd
        edge = qt(level / tails, df, lower_tail=False)
        wrong_side = pt(-edge, df, ncp=shift) if strict and tails == 2 else 0
        return float(pt(edge, df, ncp=shift, lower_tail=False) + wrong_side)

    def ranges(known: dict[str, float]) -> dict[str, tuple[float, float]]:
        unit = known.get("sd") or abs(known["delta"]) or 1
        return {
            "n": (1.5, 1e9),
            "delta": (0, 1e3 * unit),
            "sd": (unit / 1e3, 1e7 * unit),
            "sig.level": _CHANCES,
        }

    found = _completed({"n": n, "delta": delta, "sd": sd, "sig.level": sig_level}, power, power_of, ranges)
    title, note = _KINDS[kind]
    return PowerCalculation(
        found | {"alternative": side, "note": note, "method": f"{title} t test power calculation"}
    )


@export
def power_prop_test(
    n: Any = None, p1: Any = None, p2: Any = None, sig_level: Any = 0.05, power: Any = None,
    alternative: Any = "two.sided", strict: bool = False,
) -> PowerCalculation:  # fmt: skip
    """As `power_t_test`, for the comparison of two proportions.

    Args:
        n, p1, p2: The size of each group, and the two probabilities.
        sig_level, power, alternative, strict: As for `power_t_test`.

    Returns:
        All five numbers by name, such as `n` and `power`.

    >>> round(power_prop_test(50, 0.5, 0.75).power, 3)
    0.74
    """
    side = as_choice(alternative, "alternative", _SIDES)
    tails = 1 + (side == "two.sided")

    def power_of(n: float, p1: float, p2: float, level: float) -> float:
        shift, spread = math.sqrt(n) * abs(p1 - p2), math.sqrt(p1 * (1 - p1) + p2 * (1 - p2))
        edge = qnorm(level / tails, lower_tail=False) * math.sqrt((p1 + p2) * (1 - (p1 + p2) / 2))
        wrong_side = pnorm(-shift, edge, spread) if strict and tails == 2 else 0
        return float(pnorm(shift, edge, spread) + wrong_side)

    def ranges(known: dict[str, float]) -> dict[str, tuple[float, float]]:
        return {
            "n": (1, 1e12),
            "p1": (0, known.get("p2", 1)),
            "p2": (known.get("p1", 0), 1),
            "sig.level": _CHANCES,
        }

    found = _completed({"n": n, "p1": p1, "p2": p2, "sig.level": sig_level}, power, power_of, ranges)
    title = "Two-sample comparison of proportions power calculation"
    return PowerCalculation(found | {"alternative": side, "note": _KINDS["two.sample"][1], "method": title})


@export
def power_anova_test(
    groups: Any = None, n: Any = None, between_var: Any = None, within_var: Any = None, sig_level: Any = 0.05,
    power: Any = None,
) -> PowerCalculation:  # fmt: skip
    """As `power_t_test`, for a one-way analysis of variance.

    Args:
        groups, n: The number of groups, and the size of each.
        between_var, within_var: The variance of the groups' means, and that within a group.
        sig_level, power: As for `power_t_test`.

    Returns:
        All six numbers by name, such as `n` and `power`.

    >>> round(power_anova_test(4, 5, 1, 3).power, 3)
    0.354
    """

    def power_of(groups: float, n: float, between: float, within: float, level: float) -> float:
        if groups < 2 or n < 2 or between < 0 or within <= 0:
            raise RError("'groups' and 'n' must be at least 2, and the variances positive")
        df = groups - 1, (n - 1) * groups
        return float(
            pf(qf(level, *df, lower_tail=False), *df, ncp=df[0] * n * between / within, lower_tail=False)
        )

    def ranges(known: dict[str, float]) -> dict[str, tuple[float, float]]:
        unit = known.get("within.var") or known["between.var"]
        variances = {"between.var": (0, 1e3 * unit), "within.var": (unit / 1e3, 1e7 * unit)}
        return {"groups": (2, 100), "n": (2, 1e5), "sig.level": _CHANCES} | variances

    given = {
        "groups": groups,
        "n": n,
        "between.var": between_var,
        "within.var": within_var,
        "sig.level": sig_level,
    }
    title = "Balanced one-way analysis of variance power calculation"
    return PowerCalculation(
        _completed(given, power, power_of, ranges) | {"note": "n is number in each group", "method": title}
    )


@method(render, PowerCalculation)
def _render(x: PowerCalculation) -> str:
    rows = [
        f"{name:>15} = {value if isinstance(value, str) else cells(as_atomic(value).flat)[0]}"
        for name, value in x.named_elements()
        if name not in ("note", "method")
    ]
    return lines(["", f"     {x.method} ", "", *rows, "", *([f"NOTE: {x.note}", ""] if x.note else [])])
