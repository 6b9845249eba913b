"""Run one case and check its answers."""

from __future__ import annotations

import contextlib
import functools
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Script
from benchmarks.timing import timed, timed_process
from rlike.crosscheck import session
from rlike.crosscheck.convert import from_r, to_r
from rlike.numeric.arrays import Floats
from rlike.values import Value, as_value

# A slow case is timed on R values alone, as the form of its input then makes no difference.
_SECONDS_FOR_ALL_FORMS = 1.0


@dataclass
class Outcome:
    """Seconds by the form of rlike's input and by peer, and whatever went wrong."""

    ours: dict[str, float] = field(default_factory=dict)
    r: float = math.nan
    peers: dict[str, float] = field(default_factory=dict)
    absent_peers: list[str] = field(default_factory=list)
    disagreeing_peers: list[str] = field(default_factory=list)
    disagreeing_forms: list[str] = field(default_factory=list)


def run_case(case: Case, seed: int) -> Outcome:
    inputs, outcome = case.inputs(np.random.default_rng(seed)), Outcome()
    if case.r:
        outcome.r, expected = _time_r(case, inputs, seed)
    for form, given in _forms(inputs):
        call, reseed = functools.partial(case.ours, **given), functools.partial(rlike.set_seed, seed)
        if not outcome.ours:
            with _compiling_at_once():
                call()
        outcome.ours[form], result = timed(call, reseed)
        ours = case.answer(result)
        if case.r and not _agree(ours, expected, case.rtol):
            outcome.disagreeing_forms.append(form)
        if outcome.ours[form] > _SECONDS_FOR_ALL_FORMS:
            break
    for peer in case.peers:
        try:
            seconds, result = _time_peer(functools.partial(peer.run, **inputs))
        except ImportError:
            outcome.absent_peers.append(peer.name)
            continue
        outcome.peers[peer.name] = seconds
        if peer.answer is None:
            continue
        if not case.r:
            outcome.disagreeing_forms += [f"worse than {peer.name}"] * bool(ours > peer.answer(result))
        elif not _agree(peer.answer(result), expected, case.rtol):
            outcome.disagreeing_peers.append(peer.name)
    return outcome


PORTED = "as a port"
# A port compiles no loop, so a longer script would take minutes.
_LONGEST_TO_PORT = 3.0


def run_script(script: Script) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "script.R")
        path.write_text(script.r, encoding="utf-8")
        rscript = Path(session.evaluate("R.home('bin')")[0], "Rscript")
        r_seconds, expected = timed_process([str(rscript), str(path)])
        command = [sys.executable, "-c", "import sys, rlike.cli; sys.exit(rlike.cli.main())"]
        runs = {"rlike run": timed_process([*command, "run", str(path)])}
        if r_seconds < _LONGEST_TO_PORT:
            port = str(path.with_suffix(".py"))
            subprocess.run([*command, "port", str(path), "-o", port], check=True, capture_output=True)
            runs[PORTED] = timed_process([sys.executable, port])
    differing = [form for form, (_, printed) in runs.items() if printed != expected]
    return Outcome(
        {form: seconds for form, (seconds, _) in runs.items()}, r_seconds, disagreeing_forms=differing
    )


def _time_r(case: Case, inputs: dict[str, Any], seed: int) -> tuple[float, Floats]:
    place = session.new_environment()
    for name, value in inputs.items():
        place[name] = to_r(value)
    call = session.evaluate(f"function() suppressWarnings({{ {case.r} }})", place)
    # A package that the code names is loaded before the clock starts.
    session.evaluate(_LOAD_PACKAGES)(call)
    seconds, result = timed(call, lambda: session.r_function("set.seed")(seed))
    return seconds, _numbers(case.answer(from_r(result)))


_LOAD_PACKAGES = """function(f) {
  names <- all.names(body(f))
  for (package in unique(names[which(names == "::") + 1])) loadNamespace(package)
  invisible(gc())
}"""


def _time_peer(call: Callable[[], Any]) -> tuple[float, Any]:
    """A first call that imported its package says nothing of the peer's speed."""
    modules = len(sys.modules)
    first = timed(call)
    return first if len(sys.modules) == modules else timed(call)


def _forms(inputs: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    import pandas as pd

    values = {name: as_value(x) if isinstance(x, np.ndarray) else x for name, x in inputs.items()}
    floats = {name: x for name, x in inputs.items() if isinstance(x, np.ndarray) and x.dtype == np.float64}
    converters: dict[str, Callable[[Any], Any]] = {"R value": lambda x: as_value(np.asfortranarray(x))}
    if floats:
        if any(x.ndim > 1 for x in floats.values()):
            converters |= {"NumPy C": np.ascontiguousarray, "NumPy F": np.asfortranarray}
        else:
            converters["NumPy"] = np.asarray
        converters["pandas"] = lambda x: pd.DataFrame(x) if x.ndim > 1 else pd.Series(x)
    for form, convert in converters.items():
        yield form, values | {name: convert(x) for name, x in floats.items()}


@contextlib.contextmanager
def _compiling_at_once() -> Iterator[None]:
    """Bring on the state that repeated calls would reach: every kernel they use is compiled."""
    chosen = os.environ.get("RLIKE_COMPILE")
    os.environ["RLIKE_COMPILE"] = chosen or "always"
    try:
        yield
    finally:
        if chosen is None:
            del os.environ["RLIKE_COMPILE"]


def _numbers(answer: Any) -> Floats:
    return np.asarray(answer.to_numpy() if isinstance(answer, Value) else answer, dtype=float).squeeze()


def _agree(answer: Any, expected: Floats, rtol: float) -> bool:
    found = _numbers(answer)
    # An element that should be zero is judged against the size of the others.
    typical = np.abs(expected[np.isfinite(expected)]).sum() / max(expected.size, 1)
    return found.shape == expected.shape and np.allclose(
        found, expected, rtol, rtol * typical, equal_nan=True
    )
