"""Loops written once in plain Python, and compiled by numba only when that pays.

Getting the compiled form costs a wait that does not depend on the job. A kernel is interpreted until
the work it has done and is about to do would take as long as that wait, so nobody loses more than a
factor of two to the better choice.
"""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import math
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

import numpy as np

from rlike.numeric.execution import kernel_cache

if TYPE_CHECKING:
    from pathlib import Path

Kernel = Callable[..., Any]
Function = TypeVar("Function", bound=Kernel)


class Form(Protocol):
    """Turns a kernel into the function to call."""

    def __call__(self, function: Function) -> Function: ...


# After `index &= NOT_SIGN` the compiler knows that an index does not count from the end, and so can
# turn a loop that uses it into vector instructions.
NOT_SIGN = sys.maxsize

# Each wait in interpreted steps, of which about four million take a second.
_WAIT_TO_COMPILE = 12_000_000
_WAIT_TO_START_NUMBA = 2_000_000
_WAIT_TO_READ_CACHE = 50_000
_SECONDS_BEFORE_NOTICE = 3.0

_lock = threading.Lock()
_kernels: dict[Kernel, dict[str, Any]] = {}  # with numba's options for each
_registered: set[Kernel] = set()
_compiled: dict[Kernel, Kernel] = {}
_steps_so_far: dict[Kernel, float] = {}


def kernel(function: Function) -> Function:
    """Mark a function as one numba can compile. Kernels may call each other."""
    _kernels[function] = {"error_model": "numpy"}
    return function


def lean_kernel(function: Function) -> Function:
    """Mark a kernel that creates no array, and only reads and writes single elements.

    It is inlined into its callers and, where it is interpreted, may be given memoryviews for arrays.
    """
    _kernels[function] = {"error_model": "numpy", "forceinline": True}
    return function


def fastest(function: Function, steps: float) -> Function:
    """The form of a kernel to run for a job of about `steps` inner-loop steps.

    Steps add up over calls, so many small jobs also end up compiled. The environment variable
    RLIKE_COMPILE=always or never overrides the choice. The interpreted form is `function` itself.
    """
    policy = os.environ.get("RLIKE_COMPILE")
    if policy == "never":
        return function
    if function not in _compiled:
        total = _steps_so_far[function] = _steps_so_far.get(function, 0) + steps
        if policy != "always" and (total < _WAIT_TO_READ_CACHE or total < _wait_for(function)):
            return function
        with _lock:
            if function not in _compiled:
                _compiled[function] = _compile(function)
    return cast(Function, _compiled[function])


def fastest_together(leader: Kernel, steps: float) -> Form:
    """One choice of form for all the lean kernels of one job: run each as `form(kernel)(...)`."""
    return _interpreted if fastest(leader, steps) is leader else _compiled_form


def _compiled_form(function: Function) -> Function:
    return cast(Function, _compiled.get(function) or fastest(function, math.inf))


def _interpreted(function: Function) -> Function:
    """Python reads an element of a memoryview, and computes with it, twice as fast as an array's."""

    def viewed(value: Any) -> Any:
        if hasattr(value, "_make"):
            return value._make(map(viewed, value))
        return value.data if isinstance(value, np.ndarray) else value

    return cast(Function, lambda *arguments: function(*map(viewed, arguments)))


def _wait_for(function: Kernel) -> int:
    if not _is_cached(function):
        return _WAIT_TO_COMPILE
    return _WAIT_TO_READ_CACHE if _compiled else _WAIT_TO_START_NUMBA


@functools.cache
def _is_cached(function: Kernel) -> bool:
    folder = _cache_folder(function)
    return folder is not None and kernel_cache.is_intact(folder)


def _cache_folder(function: Kernel) -> Path | None:
    return kernel_cache.folder_for(function.__name__, _reached_from(function))


def _reached_from(function: Kernel) -> set[Kernel]:
    """A kernel, and those it calls at any depth."""
    reached, waiting = {function}, [function]
    while waiting:
        caller = waiting.pop()
        enclosed = [cell.cell_contents for cell in caller.__closure__ or ()]
        for callee in [*map(caller.__globals__.get, caller.__code__.co_names), *enclosed]:
            if isinstance(callee, type(function)) and callee in _kernels and callee not in reached:
                reached.add(callee)
                waiting.append(callee)
    return reached


def _compile(function: Kernel) -> Kernel:
    """The compiled form or, without numba, the function itself."""
    numba = _numba()
    if numba is None:
        return function
    for each in _kernels.keys() - _registered:
        numba.extending.register_jitable(**_kernels[each])(each)
        _registered.add(each)
    folder = _cache_folder(function)
    if folder is not None and not kernel_cache.is_intact(folder):
        kernel_cache.discard(folder)
    dispatcher = _dispatcher(function, folder) or _dispatcher(function, None)
    versions = 0

    def run(*arguments: Any) -> Any:
        nonlocal dispatcher, folder, versions
        try:
            result = dispatcher(*arguments)
        except Exception as error:
            # With no frame below this one, the kernel itself raised, and may have done half its work.
            if folder is None or error.__traceback__ is None or error.__traceback__.tb_next is None:
                raise
            kernel_cache.discard(folder)
            folder = None
            # If it was only the saving that failed, the machine code is there.
            if len(dispatcher.overloads) == versions:
                dispatcher = _dispatcher(function, None)
            return dispatcher(*arguments)
        if folder is not None and len(dispatcher.overloads) > versions:
            versions = len(dispatcher.overloads)
            kernel_cache.seal(folder)
        return result

    return run


def _dispatcher(function: Kernel, folder: Path | None) -> Any:
    """numba's form of a kernel, cached in the folder if there is one. None if it cannot be cached there."""
    numba, options = _numba(), _kernels.get(function, {"error_model": "numpy"})
    if folder is None:
        return numba.njit(nogil=True, **options)(function)
    # numba reads this setting once, on decoration; the caller's own numba code keeps its folder.
    usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        cached = numba.njit(cache=True, nogil=True, **options)(function)
    except (OSError, RuntimeError):
        return None
    finally:
        numba.config.CACHE_DIR = usual_folder
    # In a folder of its own choosing, numba would not notice a change to a kernel that this one calls.
    return cached if cached.stats.cache_path.startswith(os.path.join(folder, "")) else None


@functools.cache
def _numba() -> Any:
    """The package, or None where it is missing, broken or switched off."""
    # numba imports any module called coverage, which would run a user's simulation of that name.
    found = None if "coverage" in sys.modules else importlib.util.find_spec("coverage")
    is_users = found is not None and found.submodule_search_locations is None
    if is_users:
        sys.modules["coverage"] = None  # type: ignore[assignment]
    try:
        import numba.extending
        from numba.core import event
    except (ImportError, OSError):
        return None
    finally:
        if is_users:
            del sys.modules["coverage"]

    class Notice(_Notice, event.Listener):  # type: ignore[misc]
        pass

    event.register("numba:compile", Notice())
    return None if numba.config.DISABLE_JIT else numba


class _Notice:
    """Explains on stderr, once, that compiling is taking a while. numba compiles one kernel at a time."""

    _waited, _started, _is_given = 0.0, 0.0, False

    def on_start(self, event: Any) -> None:
        function = event.data["dispatcher"].py_func
        # A kernel written for a script's loop has no file, so no cache could spare the wait.
        if not self._started and function in _compiled and function.__code__.co_filename[0] != "<":
            # An algorithm may compile several kernels in a row, none of them slow alone.
            self._timer = threading.Timer(max(_SECONDS_BEFORE_NOTICE - self._waited, 0), self._give)
            self._started, self._leader = time.monotonic(), event.data["dispatcher"]
            with contextlib.suppress(RuntimeError):
                self._timer.start()

    def on_end(self, event: Any) -> None:
        if self._started and event.data["dispatcher"] is self._leader:
            self._timer.cancel()
            self._waited, self._started = self._waited + time.monotonic() - self._started, 0.0

    def _give(self) -> None:
        is_kept = _cache_folder(self._leader.py_func) is not None
        outlook = "this happens once" if is_kept else "set NUMBA_CACHE_DIR to a writable folder to keep them"
        if not self._is_given:
            self._is_given = True
            print(f"rlike: compiling fast loops for large inputs ({outlook})", file=sys.stderr, flush=True)
