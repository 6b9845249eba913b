"""The generics that fitted models share. By default each reads the field of R's name."""

from __future__ import annotations

from typing import Any

import numpy as np

from rlike.language import call_site, export, method
from rlike.language.call_sites import quoted, recorded_call
from rlike.language.code import Formula, Language, formula_of, or_verbatim
from rlike.language.environments import ABSENT, LIBRARY, Environment
from rlike.language.evaluator import value_of
from rlike.language.generics import fitted
from rlike.language.matching import Matcher, dots, named
from rlike.language.python_scopes import calling_environment
from rlike.modelling.formulas import field_of, formula, updated_formula
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Argument, Call, Name, Node, is_call
from rlike.values import Array, DataFrame, Integer, List, RError, Vector, as_atomic, as_value
from rlike.values.interop.from_python import held
from rlike.values.spelling import dotted
from rlike.values.types import storage


def model_call(function: str, written: Any = None) -> Language:
    """The running call, as a fit's field `call`. Its formula is `written`, if the source is unknown.

    Until it is pickled, the call also keeps its arguments, which `update` needs where they have no name.
    """
    made = recorded_call(function)
    if written is not None and call_site().text("formula") is None:
        own = formula(written) if isinstance(written, List) else formula_of(written)
        made[["formula"]] = Language(own.node)
    made.given = call_site().given()
    for name in ("subset", "weights", "offset"):
        if isinstance(code := made.given.get(name), str):
            made[[name]] = Language(or_verbatim(code))
    return made


def _field(fit: Any, name: str) -> Any:
    value = as_value(fit)
    if not isinstance(value, List):
        raise RError("'object' must be a fitted model")
    position = value.field_position(name)
    return None if position is None else held(value.elements[position])


@export
def naresid(omit: Any, x: Any) -> Any:
    """Values for the rows of a fit, with NA put back for those that `na_exclude` left out."""
    if omit is None or x is None or "exclude" not in as_value(omit).r_class:
        return held(x)
    value, lost = as_atomic(x), as_atomic(omit, "omit")
    places = lost.data.astype(np.intp) - 1
    rows = np.full(value.shape[0] + len(lost), -1)
    rows[np.setdiff1d(np.arange(len(rows)), places)] = np.arange(value.shape[0])
    labels = value.dimnames[0] if isinstance(value, Array) else value.r_names
    if labels is not None:
        labels = storage.take(labels, rows)
        labels[places] = lost.r_names
    data = storage.take(value.data, rows)
    return (
        Array(data, (labels, *value.dimnames[1:])) if isinstance(value, Array) else value.like(data, labels)
    )


@export
def napredict(omit: Any, x: Any) -> Any:
    """The same as `naresid`."""
    return naresid(omit, x)


def _for_each_row(fit: Any, name: str) -> Any:
    return naresid(field_of(fit, "na.action"), _field(fit, name))


@method(fitted, List)
def _fitted(object: List) -> Any:
    if isinstance(object, DataFrame):
        raise RError("fitted() has no method for a data.frame")
    return _for_each_row(object, "fitted")


@export
def fitted_values(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The same as `fitted`."""
    return fitted(object, *args, **kwargs)


@export(generic=True)
def coef(object: Any, complete: bool = True) -> Any:
    """A model's coefficients; for `lda`, those of the discriminants. `complete` keeps any that are NA."""
    found = _field(object, "coefficients")
    if complete or not isinstance(found, Vector):
        return found
    known = ~found.is_na()
    return found[known] if found.ndim == 1 else found.nodrop[known.all(axis=1), :]


@export
def coefficients(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The same as `coef`."""
    return coef(object, *args, **kwargs)


@export(generic=True, rows=("object",))
def residuals(object: Any) -> Any:
    """A model's residuals."""
    return _for_each_row(object, "residuals")


@export
def resid(object: Any, *args: Any, **kwargs: Any) -> Any:
    """The same as `residuals`."""
    return residuals(object, *args, **kwargs)


@export(generic=True)
def weights(object: Any) -> Any:
    """The weights that a model was fitted with, or None."""
    return _for_each_row(object, "weights")


@export(generic=True)
def deviance(object: Any) -> Any:
    """A model's deviance."""
    return _field(object, "deviance")


@export(generic=True)
def df_residual(object: Any) -> Any:
    """A model's residual degrees of freedom."""
    return _field(object, "df.residual")


@export(generic=True)
def nobs(object: Any) -> Any:
    """The number of observations that a model was fitted to, less any of weight 0."""
    for name in ("nobs", "n.obs", "N"):
        if (count := field_of(object, name)) is not None:
            return count
    if (own := _field(object, "residuals")) is None:
        raise RError(f"nobs() has no method for a {as_value(object).r_class[0]}")
    given = field_of(object, "weights")
    return Integer(as_atomic(own).shape[0] if given is None else np.count_nonzero(as_atomic(given).data))


@export(generic=True)
def na_action(object: Any) -> Any:
    """The rows that a fit or `na_omit` left out, or None."""
    return held(field_of(as_value(object), "na.action"))


@export(generic=True)
def getCall(x: Any) -> Any:
    """The call that made a fit, or None."""
    return held(field_of(x, "call"))


@export(
    generic=True, quoting=True, scoped=True, calls=True, draws=True, masks=("subset", "weights", "offset")
)
def update(object: Any, formula_: Any = None, *others: Any, evaluate: bool = True, **changes: Any) -> Any:
    """Change a formula, or fit a model again with another formula or other arguments.

    In `formula_`, a dot stands for that side of the old formula. An argument set to None is dropped.

    >>> update("y ~ a + b", ". ~ . - a + c")
    y ~ b + c
    """
    if isinstance(object, str | Formula):
        return updated_formula(formula(object), formula_)
    made, scope = getCall(object), calling_environment()
    if not isinstance(made, Language) or not isinstance(made.node, Call):
        raise RError("'object' must be a formula, or a fit that has its call")
    callee = made.node.function
    function = (
        scope.look_up(callee.name, function=True) if isinstance(callee, Name) else value_of(callee, scope)
    )
    if function is ABSENT and isinstance(callee, Name):
        # The call may name a method, as nnet.formula.
        function = scope.look_up(callee.name.removesuffix(".formula").removesuffix(".default"), function=True)
    if function is ABSENT:
        raise RError(f"could not find the function '{made.node.name}' to fit again")
    arguments: dict[str, tuple[Argument, Any]]
    arguments = {each.name or str(at): (each, None) for at, each in enumerate(made.node.arguments)}
    new = list(zip(dots(others, changes), call_site().dots()))
    # The variables that the fit had from a function come first, and then the caller's.
    kept = getattr(field_of(object, "terms") or getattr(object, "_design", None), "scope", None)
    inner = Environment(dict(kept.variables) if type(kept) is Environment else {}, scope)
    if formula_ is not None:
        changed = updated_formula(Formula(formula(object).node, inner), formula_)
        new.insert(0, (("formula", changed), changed.text()))
    for (label, value), text in new:
        name = _parameter(function, label)
        arguments[name] = Argument(name, or_verbatim(text or name)), quoted(value, text or name)
        if value is None:
            del arguments[name]
    if not evaluate:
        return Language(Call(made.node.function, tuple(each for each, _ in arguments.values())))
    declared = getattr(function, "r_export", None)
    passed = []
    for name, (each, given) in arguments.items():
        if given is None and each.value is not None:
            is_masked = declared is not None and name in declared.masks
            value = _as_before(each.value, made.given.get(name, ABSENT), is_masked, scope)
            if name == "formula" and isinstance(value, str | Formula) and not isinstance(each.value, Name):
                value = Formula(formula_of(value).node, inner)
            given = quoted(value, deparse(each.value))
        passed.append(named(each.name, given) if each.name else given)
    fit = function(*passed)
    if (
        is_call(callee, "::")
        and isinstance(again := field_of(fit, "call"), Language)
        and isinstance(again.node, Call)
    ):
        again.node = Call(callee, again.node.arguments)
    return fit


def _parameter(function: Any, given: str) -> str:
    if not given:
        raise RError("each argument to change needs a name")
    if not hasattr(function, "r_export"):
        return given
    matcher = Matcher(function)
    matcher.takes_any_name = True
    return dotted(matcher.parameter(given, set(), "update") or given)


def _as_before(code: Node, given: Any, is_masked: bool, scope: Environment) -> Any:
    """An argument of the old call. As in R a variable is read again, since it may have changed."""
    if isinstance(given, Language | str) and is_masked:
        return given
    if given is ABSENT:
        return Language(code) if is_masked else value_of(code, scope)
    found = scope.look_up(code.name) if isinstance(code, Name) else ABSENT
    # A name such as `df` or `F` that is out of reach must not turn into the library's.
    is_lost = found is ABSENT or (isinstance(code, Name) and found is LIBRARY.look_up(code.name))
    return given if is_lost or (callable(found) and not callable(given)) else found
