"""One call, made in rlike and in R."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from rlike.crosscheck import session
from rlike.crosscheck.comparison import DECOMPOSITIONS, Tolerance, differences
from rlike.crosscheck.convert import from_r, to_r
from rlike.language import export
from rlike.numeric.random import stream
from rlike.port.analysis import library
from rlike.syntax.deparse import quote_name
from rlike.syntax.parser import parse_expression
from rlike.syntax.tree import RSyntaxError, is_call
from rlike.values import RError
from rlike.values.inputs import as_count, as_number, as_text
from rlike.values.spelling import python_name

# R's function of a name, from the first package that has one.
_FIND = """
function(name, packages) {
  for (package in packages)
    if (requireNamespace(package, quietly = TRUE) && name %in% getNamespaceExports(package))
      return(getExportedValue(package, name))
  NULL
}
"""
# mclust has a dmvnorm of its own, but rlike's is mvtnorm's.
_PACKAGES = sorted(library.PACKAGES, key=lambda name: (name != "base", name != "stats", name == "mclust"))


@dataclass(frozen=True)
class Comparison:
    """What `crosscheck` found. It is true when rlike and R agree."""

    name: str
    ours: Any
    theirs: Any
    differences: tuple[str, ...]

    def __bool__(self) -> bool:
        return not self.differences

    def __repr__(self) -> str:
        if self:
            return f"{self.name}: rlike and R agree"
        return "\n  ".join([f"{self.name}: rlike and R differ", *self.differences])


@export
def crosscheck(name: str, /, *args: Any, seed: Any = 1, rtol: Any = 1e-10, **kwargs: Any) -> Comparison:
    """Call the function with this R name in rlike and in real R, and compare the results field by field.

    Both start from `set.seed(seed)`, and must leave the random stream in the same place. Signs that are
    arbitrary, as of eigenvectors, may differ. The result is true if all agrees, and holds both values
    (`ours`, `theirs`) and the `differences`. Needs R and `rlike[r]`.

        assert crosscheck("kmeans", iris[:, 1:4], centers=3, seed=1)
    """
    entry = library.find(as_text(name, "name"))
    if entry is None or not entry.is_function:
        raise RError(f"rlike has no function that R calls '{name}'")
    tolerance = Tolerance(as_number(rtol, "rtol"), name in DECOMPOSITIONS)
    start = as_count(seed, "seed", -(2**31) + 1)
    outcome = _call_in_r(name, args, kwargs, start)
    their_next = session.evaluate("runif(1)")[0]
    stream.seed(start)
    try:
        ours = entry.value(*args, **kwargs)
    except RError as error:
        return Comparison(name, None, None, () if outcome.error else (f"only rlike stops: {error}",))
    if outcome.error is not None:
        return Comparison(name, ours, None, (f"only R stops: {outcome.error}",))
    theirs = from_r(outcome.value)
    found = list(differences(ours, theirs, tolerance, "result"))
    if stream.peek(1)[0] != their_next:
        found.append("the next random number differs")
    return Comparison(name, ours, theirs, tuple(found))


def _r_function(name: str) -> Any:
    found = session.r_function(_FIND)(to_r(name), to_r(_PACKAGES))
    if found is session.interface().NULL:
        raise RError(f"R has no function '{name}' in the packages installed")
    return found


def _call_in_r(name: str, args: tuple[Any, ...], kwargs: dict[str, Any], seed: int) -> session.Outcome:
    """The values are bound to names, so that none of them is ever written into R code."""
    environment = session.new_environment()
    environment["f"] = function = _r_function(name)
    spellings = {
        python_name(own): own
        for own in session.r_function("function(f) as.character(names(formals(args(f))))")(function)
    }
    written = []
    for count, (label, value) in enumerate([*((None, each) for each in args), *kwargs.items()], 1):
        environment[f"x{count}"] = _argument(value, may_be_formula=count == 1 or label == "formula")
        r_label = label and (spellings.get(label) or label.rstrip("_").replace("_", "."))
        written.append(f"{quote_name(r_label)} = x{count}" if r_label else f"x{count}")
    return session.run(f"set.seed({seed}); f({', '.join(written)})", environment)


def _argument(value: Any, may_be_formula: bool) -> Any:
    if callable(value):
        if not hasattr(value, "r_export"):
            raise RError("crosscheck can pass only rlike's own functions to R")
        return _r_function(value.r_export.r_name)
    if may_be_formula and isinstance(value, str) and _is_formula(value):
        return session.r_function("function(x) stats::as.formula(x, globalenv())")(to_r(value))
    return to_r(value)


def _is_formula(text: str) -> bool:
    try:
        return is_call(parse_expression(text), "~")
    except RSyntaxError:
        return False
