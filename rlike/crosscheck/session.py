"""The embedded R session, through rpy2."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rlike.values import RError

HOW_TO_GET_R = (
    'this needs R and rpy2: install R 4.5, then run `pip install ".[r]"` in a clone of rlike '
    "(and set R_HOME if R is not on the PATH)"
)
WITH_R_HINT = "With R installed, --with-r hands R whatever rlike lacks."

# Evaluates code as Rscript would at top level, and reports what happened.
_RUNNER = """
function(code, env, show) {
  value <- NULL; error <- NULL; warnings <- character()
  output <- utils::capture.output(tryCatch(
    withCallingHandlers(
      for (statement in parse(text = code, keep.source = FALSE)) {
        result <- withVisible(eval(statement, env))
        value <- result$value
        if (show && result$visible) print(value)
      },
      warning = function(w) { warnings <<- c(warnings, conditionMessage(w)); invokeRestart("muffleWarning") },
      message = function(m) invokeRestart("muffleMessage")),
    error = function(e) error <<- conditionMessage(e)), cat("."))
  list(value, sub(".$", "", paste(output, collapse = "\\n")), warnings, error)
}
"""


class RMissing(ImportError):
    """R or rpy2 is not installed."""


class Outcome:
    """What some R code did. `value` is rpy2's object, for `from_r`."""

    def __init__(self, value: Any, output: str, warnings: list[str], error: str | None) -> None:
        self.value, self.output, self.warnings, self.error = value, output, warnings, error


@functools.cache
def interface() -> Any:
    """rpy2's low-level interface, with R started."""
    try:
        from rpy2 import rinterface

        rinterface.initr(interactive=False)
    except (ImportError, OSError, ValueError, RuntimeError) as cause:
        raise RMissing(HOW_TO_GET_R) from cause
    return rinterface


@functools.cache
def r_function(source: str) -> Any:
    """The R function that some R text of our own defines or names. Users' variables are hidden."""
    return interface().evalr(source, envir=interface().baseenv)


def new_environment() -> Any:
    return r_function("function() new.env(parent = globalenv())")()


@contextmanager
def not_interactive() -> Iterator[None]:
    """Packages show progress to a person but not to Rscript. An uncaught error here would end the process."""
    flags = interface().openrlib.rlib
    before, flags.R_Interactive = flags.R_Interactive, 0
    try:
        yield
    finally:
        flags.R_Interactive = before


def run(code: str, environment: Any = None, show: bool = False) -> Outcome:
    """Run R code, catching its output, warnings and error. `show` prints visible values as Rscript does."""
    r = interface()
    place = new_environment() if environment is None else environment
    runner = r_function(_RUNNER)
    with not_interactive():
        value, output, warnings, error = runner(r.StrSexpVector([code]), place, r.BoolSexpVector([show]))
    return Outcome(value, output[0], list(warnings), None if error is r.NULL or not len(error) else error[0])


def evaluate(code: str, environment: Any = None) -> Any:
    """rpy2's object for the value of some R code."""
    outcome = run(code, environment)
    if outcome.error is not None:
        raise RError(f"R stopped: {outcome.error}")
    return outcome.value
