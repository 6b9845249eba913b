"""Loops written once in plain Python, and compiled by numba only when that pays."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# About a second of interpreted work, which is what loading numba costs.
_STEPS_WORTH_COMPILING = 3_000_000

_unregistered: list[Callable[..., Any]] = []
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}
_steps_so_far: dict[Callable[..., Any], float] = {}


def kernel(function: Function) -> Function:
    """Mark a function as one numba can compile. Kernels may call each other."""
    _unregistered.append(function)
    return function


def fastest(function: Function, steps: float) -> Function:
    """The form of a kernel to run for a job of about `steps` inner-loop steps.

    Steps add up over calls, so many small jobs also end up compiled. The environment variable
    RLIKE_COMPILE=always or never overrides the choice.
    """
    policy = os.environ.get("RLIKE_COMPILE")
    _steps_so_far[function] = _steps_so_far.get(function, 0) + steps
    if policy == "never" or (policy != "always" and _steps_so_far[function] < _STEPS_WORTH_COMPILING):
        return function
    if function not in _compiled:
        _compiled[function] = _compile(function)
    return cast(Function, _compiled[function])


def _compile(function: Callable[..., Any]) -> Callable[..., Any]:
    import numba
    from numba.extending import register_jitable

    while _unregistered:
        register_jitable(error_model="numpy")(_unregistered.pop())
    return cast(Callable[..., Any], numba.njit(cache=True, nogil=True, error_model="numpy")(function))
