"""The families of generalised linear models, as R's lists of a name, a link and some functions."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rlike.language import export, method
from rlike.language.code import Language, as_code
from rlike.language.evaluator import value_of
from rlike.language.generics import render
from rlike.language.python_scopes import calling_environment
from rlike.modelling.formulas import field_of
from rlike.numeric.regression.links import (
    LINKS,
    VARIANCES,
    Link,
    Variance,
    negative_binomial_variance,
    power_link,
)
from rlike.printing.cells import number_cell
from rlike.regression import fields
from rlike.stored import storable
from rlike.values import DataFrame, List, Record, RError, RStops, Vector, as_atomic, as_value
from rlike.values.inputs import as_choice, as_flag, as_number, as_positive, as_text, numeric_vector
from rlike.values.spelling import dotted
from rlike.values.types import storage

_VARIANCE_OF = {
    "gaussian": "constant", "binomial": "mu(1-mu)", "quasibinomial": "mu(1-mu)", "poisson": "mu",
    "quasipoisson": "mu", "Gamma": "mu^2", "inverse.gaussian": "mu^3",
}  # fmt: skip
NEGATIVE_BINOMIAL = "Negative Binomial"
_UNIT_DISPERSION = ("binomial", "poisson")
_ORDER = ("linkfun", "linkinv", "variance", "dev.resids", "mu.eta", "validmu", "valideta")


class GlmFamily(Record):
    """The names `family` and `link`, and functions of the mean `mu` or the linear predictor `eta`.

    `dispersion` is 1 where it is fixed, and otherwise NA.
    """

    R_CLASS = ("family",)
    family: str
    link: str
    linkfun: Callable[..., Any]
    linkinv: Callable[..., Any]
    variance: Callable[..., Any]
    dev_resids: Callable[..., Any]
    mu_eta: Callable[..., Any]
    dispersion: float


@storable
class FamilyFunction:
    """One `part` of the link or the variance function `owner`, for R values.

    A number is the power of a link, or the shape of a negative binomial variance.
    """

    def __init__(self, owner: str | float, part: str) -> None:
        self.owner, self.part = owner, part

    @property
    def on_arrays(self) -> Any:
        owner = self.owner
        is_variance = self.part in Variance._fields
        table, made = (VARIANCES, negative_binomial_variance) if is_variance else (LINKS, power_link)
        return getattr(table[owner] if isinstance(owner, str) else made(owner), self.part)

    @property
    def r_source(self) -> str:
        """For R's files: code that asks R's own family for this part."""
        is_named = isinstance(self.owner, str)
        if self.part in Variance._fields:
            whole = 'stats::quasi(variance = "{}")' if is_named else "MASS::negative.binomial({})"
        else:
            whole = 'stats::make.link("{}")' if is_named else "stats::power({})"
        return f"function(...) {whole.format(self.owner)}${dotted(self.part)}(...)"

    def __call__(self, *args: Any) -> Any:
        given = [as_atomic(x) for x in args]
        arrays = np.broadcast_arrays(*(numeric_vector(x) for x in given))
        with np.errstate(all="ignore"):
            result = self.on_arrays(*arrays)
        if isinstance(result, bool):
            return result
        model = next(x for x in given if len(x) == len(result))
        return model.with_labels_only(result.reshape(model.shape, order="F"))

    def __repr__(self) -> str:
        return f"<the function {dotted(self.part)} of {self.owner}>"


class Kernels(NamedTuple):
    """A family as the iterations take it. `spread` names its variance function."""

    name: str
    spread: str
    link: Link
    variance: Variance


_KERNELS_OF_STANDARD: dict[tuple[int, ...], Kernels] = {}
"""By the identities of a standard family's fields, which its copies share until one is changed."""


def kernels_of(family: List) -> Kernels:
    """The functions of a family. Those of a family from one of R's files are known by its names."""
    return _KERNELS_OF_STANDARD.get(tuple(map(id, family.elements))) or _kernels_of(family)


def _kernels_of(family: List) -> Kernels:
    name, link = (as_text(fields.required(family, field), field) for field in ("family", "link"))
    stated = field_of(family, "varfun")
    spread = _VARIANCE_OF.get(name) or ("" if stated is None else as_text(stated, "varfun"))
    from_r = field_of(family, "initialize") is not None

    def function(part: str, known: Any) -> Any:
        own = field_of(family, dotted(part))
        if isinstance(own, FamilyFunction):
            return own.on_arrays
        if known is not None and (from_r or not callable(own)):
            return getattr(known, part)
        if not callable(own):
            raise RError(f"the family '{name}' with the link '{link}' has no function '{dotted(part)}'")
        read = as_flag if part.startswith("valid") else numeric_vector
        return lambda *arrays: read(own(*map(Vector, arrays)), dotted(part))

    return Kernels(
        name,
        spread,
        Link(*(function(part, LINKS.get(link)) for part in Link._fields)),
        Variance(*(function(part, VARIANCES.get(spread)) for part in Variance._fields)),
    )


def fixed_dispersion(family: List) -> float | None:
    if (stated := field_of(family, "dispersion")) is None:
        return 1.0 if as_text(fields.required(family, "family"), "family") in _UNIT_DISPERSION else None
    return None if as_atomic(stated).is_na().any() else as_number(stated, "dispersion")


def as_family(given: Any) -> List:
    """A family, from itself, its function or its name."""
    if isinstance(given, str | Vector):
        name = as_text(given, "family")
        if not callable(given := calling_environment().look_up(name, function=True)):
            raise RStops(f"'family' must name a family, such as 'binomial', but is '{name}'")
    if callable(given):
        given = given()
    if isinstance(as_value(given, copy=False), DataFrame):
        raise RError("'family' was given a data frame: the data come third, or as data=")
    if not isinstance(given, List) or field_of(given, "family") is None or field_of(given, "link") is None:
        raise RError("'family' must be a family, such as binomial or poisson(link='sqrt')")
    return given


def _link_list(owner: str | float, name: str) -> List:
    parts = {dotted(part): FamilyFunction(owner, part) for part in Link._fields}
    return List(parts | {"name": name}, attributes={"class": ("link-glm",)})


@export
def make_link(link: Any) -> List:
    """The functions of a link: logit, probit, cauchit, cloglog, identity, log, sqrt, 1/mu^2 or inverse."""
    if (name := as_text(link, "link")) not in LINKS:
        raise RStops(f"'link' must be one of {', '.join(LINKS)}, but is '{name}'")
    return _link_list(name, name)


@export
def power(lambda_: Any = 1) -> List:
    """The link `mu ** lambda_`, or the logarithm if that is not positive."""
    exponent = as_number(lambda_, "lambda_")
    if exponent <= 0 or exponent == 1:
        return make_link("identity" if exponent == 1 else "log")
    return _link_list(exponent, f"mu^{number_cell(round(exponent, 3))}")


def _chosen(given: Any, argument: str, names: Any) -> Any:
    """An argument that R lets stand without quotes: one of `names`, or else code to evaluate."""
    if hasattr(given, "r_export"):
        return given.r_export.r_name
    if not isinstance(given, str | Language):
        return given
    written = given if isinstance(given, str) else given.text()
    if (name := written.replace(" ", "")) in names:
        return name
    try:
        return value_of(as_code(given, argument), calling_environment())
    except RError:
        return written


def _family(name: str, link: Any, spread: str = "") -> GlmFamily:
    if isinstance(link := _chosen(link, "link", LINKS), str) and link in LINKS:
        return GlmFamily.owning(_standard_fields(name, link, spread))
    return GlmFamily(_fields(name, link, spread))


@functools.cache
def _standard_fields(name: str, link: str, spread: str) -> dict[str, Any]:
    family = GlmFamily(_fields(name, link, spread))
    _KERNELS_OF_STANDARD[tuple(map(id, family.elements))] = _kernels_of(family)
    return dict(family.named_elements())


def _fields(name: str, link: Any, spread: str | float) -> dict[str, Any]:
    parts = dict((link if isinstance(link, List) else make_link(link)).named_elements())
    if absent := [part for part in ("name", *map(dotted, Link._fields)) if part not in parts]:
        raise RError(
            f"'link' must be the name of a link or a list like make_link's, but has no '{absent[0]}'"
        )
    parts |= {dotted(part): FamilyFunction(spread or _VARIANCE_OF[name], part) for part in Variance._fields}
    found = {"family": name, "link": parts["name"]} | {part: parts[part] for part in _ORDER}
    found |= {"varfun": spread} if spread and isinstance(spread, str) else {}
    return found | {"dispersion": 1.0 if name in _UNIT_DISPERSION else storage.NA_DOUBLE}


@export(quotes=("link",), scoped=True)
def gaussian(link: Any = "identity") -> GlmFamily:
    """The normal family."""
    return _family("gaussian", link)


@export(quotes=("link",), scoped=True)
def binomial(link: Any = "logit") -> GlmFamily:
    """The family of 0 or 1, a factor, proportions with weights, or `cbind(successes, failures)`.

    >>> binomial("probit").linkinv(0)
    [1] 0.5
    """
    return _family("binomial", link)


@export(quotes=("link",), scoped=True)
def poisson(link: Any = "log") -> GlmFamily:
    """The family of counts."""
    return _family("poisson", link)


@export(quotes=("link",), scoped=True)
def Gamma(link: Any = "inverse") -> GlmFamily:
    """The family of positive values whose spread is proportional to their mean."""
    return _family("Gamma", link)


@export(quotes=("link",), scoped=True)
def inverse_gaussian(link: Any = "1/mu^2") -> GlmFamily:
    """The family of positive values whose variance is proportional to the cube of their mean."""
    return _family("inverse.gaussian", link)


@export(quotes=("link",), scoped=True)
def quasibinomial(link: Any = "logit") -> GlmFamily:
    """`binomial`, with the dispersion estimated."""
    return _family("quasibinomial", link)


@export(quotes=("link",), scoped=True)
def quasipoisson(link: Any = "log") -> GlmFamily:
    """`poisson`, with the dispersion estimated."""
    return _family("quasipoisson", link)


@export(quotes=("link", "variance"), scoped=True)
def quasi(link: Any = "identity", variance: Any = "constant") -> GlmFamily:
    """A link and a `variance` alone: "constant", "mu(1-mu)", "mu", "mu^2" or "mu^3"."""
    return _family(
        "quasi", link, as_choice(_chosen(variance, "variance", VARIANCES), "variance", list(VARIANCES))
    )


@export(package="MASS", quotes=("link",), scoped=True)
def negative_binomial(theta: Any, link: Any = "log") -> GlmFamily:
    """The family of counts whose variance is `mu + mu ** 2 / theta`. `glm_nb` estimates `theta` too."""
    shape = as_positive(theta, "theta")
    return GlmFamily(
        _fields(
            f"{NEGATIVE_BINOMIAL}({number_cell(round(shape, 4), 15)})", _chosen(link, "link", LINKS), shape
        )
    )


@export(generic=True)
def family(object: Any) -> Any:
    """The family of a fit. That of an `lm` is `gaussian()`."""
    if "lm" not in as_value(object).r_class:
        raise RError(f"family() needs a fitted linear model, but was given a {as_value(object).r_class[0]}")
    return fields.required(object, "family").copy() if fields.is_glm(object) else gaussian()


@method(render, GlmFamily)
def _render(x: GlmFamily) -> str:
    return f"\nFamily: {as_text(x.family, 'family')} \nLink function: {as_text(x.link, 'link')} \n\n"
