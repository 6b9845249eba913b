"""Running R source through the translator."""

import contextlib
import io
import warnings

from rlike.language.dispatch import forget_methods
from rlike.port.runner import Script
from rlike.port.translator import translate


def outcomes(source, keeps_going=False):
    """Each top-level statement with what it printed and its failure, up to the first failure."""
    script = Script(translate(source, keeps_going=keeps_going))
    for statement in script.statements:
        with contextlib.redirect_stdout(io.StringIO()) as output, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            failure = script.run(statement)
        yield statement, output.getvalue(), failure
        if failure and not keeps_going:
            break
    forget_methods()


def run(source):
    """All that a script prints, and the failure that ended it, if any."""
    results = list(outcomes(source))
    return "".join(output for _, output, _ in results), results[-1][2]


_IN_A_CLEAN_WORKSPACE = """
        rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
        path <- search()
        stopped <- logical(length(sources))
        printed <- vapply(seq_along(sources), function(i) paste(collapse = "\n", capture.output({
          tryCatch(source(exprs = parse(text = sources[i], keep.source = FALSE), print.eval = TRUE, echo = FALSE),
                   error = function(e) stopped[i] <<- TRUE)
          cat(".")
        })), "")
        for (name in setdiff(search(), path)) detach(name, character.only = TRUE)
        rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
        """


def r_stops(r, statements):
    """Whether R stops at each statement. What it prints of odd input need not be the same twice."""
    return r(f"{_IN_A_CLEAN_WORKSPACE}stopped", sources=[statement.r for statement in statements])


def r_transcript(r, statements):
    """What R prints for each statement in a clean workspace, and whether it stops there."""
    code = f"{_IN_A_CLEAN_WORKSPACE}list(printed, stopped)\n        "
    printed, stopped = r(code, sources=[statement.r for statement in statements])
    return [(text.removesuffix("."), stops) for text, stops in zip(printed, stopped)]


def assert_runs_as_in_r(r, results):
    theirs = r_transcript(r, [statement for statement, _, _ in results])
    for (statement, output, failure), expected in zip(results, theirs, strict=True):
        assert (output, failure is not None) == expected, f"{statement.r}\n{statement.python}\n{failure}"
        assert failure is None or failure.r_stops_too, failure
