"""Timing code."""

from __future__ import annotations

import os
import time
from typing import Any

import numpy as np

from rlike.language import export, method
from rlike.language.generics import render
from rlike.language.matching import Promise
from rlike.values import RError, Vector
from rlike.values.inputs import as_number

_STARTED = time.perf_counter()
_LONGEST_SLEEP = 1e9
_PARTS = ("user.self", "sys.self", "elapsed", "user.child", "sys.child")


@export(prints=True, returns=("numbers", "vector"), traits=("ambient",))
def proc_time() -> Vector:
    """Processor and elapsed seconds so far."""
    used, elapsed = os.times(), time.perf_counter() - _STARTED
    seconds = [used.user, used.system, elapsed, used.children_user, used.children_system]
    return Vector(np.round(seconds, 3), _PARTS, {"class": ("proc_time",)})


@export(lazy=("expr",), calls=True, returns=("numbers", "vector"))
def system_time(expr: Any, gcFirst: bool = True) -> Any:
    """The seconds that `expr()` takes. Python frees memory as it goes, so `gcFirst` changes nothing."""
    started = proc_time()
    if isinstance(expr, Promise):
        expr.force()
    elif callable(expr):
        expr()
    return proc_time() - started


@method(render, "proc_time")
def _render_times(x: Vector, **options: Any) -> str:
    user, system, elapsed, user_child, system_child = x.doubles()
    totals = np.array([user + user_child, system + system_child, elapsed])
    return str(render(Vector(totals, ("user", "system", "elapsed")), **options))


@export(invisible=True)
def Sys_sleep(time_: Any) -> None:
    """Wait for some seconds."""
    if (seconds := as_number(time_, "time")) > _LONGEST_SLEEP:
        raise RError(f"'time' must be at most {_LONGEST_SLEEP:g} seconds")
    time.sleep(max(seconds, 0))
