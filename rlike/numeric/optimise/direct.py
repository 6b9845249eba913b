"""Minimisers that use no derivatives: the simplex method and simulated annealing."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from rlike.numeric.arrays import Floats
from rlike.numeric.optimise.search import Found, Objective, Rules
from rlike.numeric.random import stream

_WORST = 1e35


def _finite(f: Objective) -> Objective:
    return lambda x: value if math.isfinite(value := f(x)) else _WORST


def _mixer(first: float, second: float) -> Callable[[Floats, Floats], Floats]:
    """A weighted sum of two points. NumPy starts sooner on weights that are arrays already."""
    a, b = np.array(first), np.array(second)
    return lambda x, y: a * x + b * y


def nelder_mead(
    f: Objective, start: Floats, value: float, rules: Rules, factors: tuple[float, float, float]
) -> Found:
    """Nash (1990), Compact Numerical Methods for Computers, algorithm 19. `value` is that at the start.

    The `factors` are those of reflection, contraction and expansion.
    """
    if not rules.maxit:
        return Found(start, value, 0, None)
    f, n, (reflection, contraction, expansion) = _finite(f), len(start), factors
    tolerance = rules.reltol * (abs(value) + rules.reltol)
    step = 0.1 * float(np.abs(start).max()) or 0.1
    rules.say(
        f"function value for initial parameters = {value:f}\n"
        f"  Scaled convergence tolerance is {tolerance:g}\nStepsize computed as {step:f}\n"
    )
    # With the worst corner negated in the first row, one sum in order gives that of the other corners.
    terms = np.concatenate([[start, start], start + step * np.eye(n)])
    first_term, corners, count = terms[0], terms[1:], np.array(float(n))
    mirror, extend, contract = (
        _mixer(1 + reflection, -reflection),
        _mixer(expansion, 1 - expansion),
        _mixer(1 - contraction, contraction),
    )
    values = [value, *(f(corner.copy()) for corner in corners[1:])]
    calls, low, action, size, code = n + 1, 0, "BUILD", n * step, 0
    while True:
        least, most = min(values), max(values)
        low, high = low if values[low] == least else values.index(least), values.index(most)
        if most <= least + tolerance or least <= rules.abstol:
            break
        if rules.trace:
            rules.say(f"{action:16}{calls:4d} {most:f} {least:f}\n")
        np.negative(worst := corners[high], first_term)
        centre = np.add.reduce(terms) / count
        mirrored = mirror(centre, worst)
        at_mirror = f(mirrored)
        calls += 2
        if at_mirror < least:
            beyond = extend(mirrored, centre)
            if (at_beyond := f(beyond)) < at_mirror:
                corners[high], values[high], action = beyond, at_beyond, "EXTENSION"
            else:
                corners[high], values[high], action = mirrored, at_mirror, "REFLECTION"
        else:
            action = "LO-REDUCTION" if at_mirror < most else "HI-REDUCTION"
            if at_mirror < most:
                corners[high], values[high] = mirrored, at_mirror
            within = contract(corners[high], centre)
            if (at_within := f(within)) < values[high]:
                corners[high], values[high] = within, at_within
            elif at_mirror >= most:
                corners[:] = contraction * (corners - corners[low]) + corners[low]
                before, size, action = size, float(np.abs(corners - corners[low]).sum()), "SHRINK"
                if not size < before:
                    rules.say("Polytope size measure not decreasing\n")
                    code = 10
                    break
                if calls <= rules.maxit:
                    values = [least if j == low else f(corners[j].copy()) for j in range(n + 1)]
                    calls += n
                    continue
        if calls > rules.maxit:
            break
    rules.say(f"Exiting from Nelder Mead minimizer\n    {calls} function evaluations used\n")
    return Found(corners[low], values[low], calls, None, 1 if calls > rules.maxit else code)


def anneal(
    f: Objective, start: Floats, rules: Rules, hottest: float, stay: int,
    propose: Callable[[Floats], Floats] | None,
) -> Found:  # fmt: skip
    """Belisle (1992), J. Appl. Prob. 29, 885-895, with `stay` candidates at each temperature.

    Without `propose`, a candidate is a normal step whose spread falls from 1 with the temperature.
    """
    f = _finite(f)
    best = x = start
    least = value = f(start)
    # Uniforms that have decided on a candidate. In R, a user's function that draws gets them again.
    lent = 0
    rules.say(f"sann objective function values\ninitial       value {value:f}\n")
    for stage, first in enumerate(range(1, rules.maxit, stay), start=1):
        temperature, end = hottest / math.log(first + 1.7182818), min(first + stay, rules.maxit)
        for _ in range(first, end):
            if propose:
                upcoming, candidate = stream.peek(1)[0], propose(x)
                lent = lent if upcoming == stream.peek(1)[0] else 0
            else:
                stream.skip(lent)
                lent, candidate = 0, x + 1 / hottest * temperature * stream.normals(len(x))
            rise = (at_candidate := f(candidate)) - value
            if rise <= 0 or stream.peek(lent := lent + 1)[-1] < math.exp(-rise / temperature):
                x, value = candidate, at_candidate
                if value <= least:
                    best, least = x, value
        if stage % rules.every == 0:
            rules.say(f"iter {end - 1:8d} value {least:f}\n")
    stream.skip(lent)
    rules.say(f"final         value {least:f}\nsann stopped after {max(rules.maxit - 1, 0)} iterations\n")
    return Found(best, least, rules.maxit, None)
