"""Random draws and distribution functions in a kernel, from the samplers and formulas of each family."""

from __future__ import annotations

import functools
import inspect
from typing import Any

import numpy as np

import rlike
from rlike.numeric.distributions import closed_forms, continuous, counts
from rlike.numeric.distributions import family as formulas
from rlike.numeric.distributions.special import everywhere
from rlike.numeric.random.count_draws import HUGE_BINOMIAL
from rlike.numeric.random.sampling import (
    index_below,
    limits,
    sample_indices,
    takes_one_uniform,
    weighted_index,
)
from rlike.port.loops.blocks import SHORT
from rlike.port.loops.rules import elements, labels, operators
from rlike.port.loops.rules.library import LONGEST, Rules, count, flag
from rlike.port.loops.rules.operators import as_doubles, for_numpy
from rlike.port.loops.rules.subscripts import extent_of
from rlike.port.loops.terms import (
    DOUBLE,
    IN_VECTOR,
    INTEGER,
    IS_DOUBLE,
    POSITION,
    Refused,
    Tag,
    Term,
    constant,
)
from rlike.port.loops.writer import Writer
from rlike.stats.vectorised.formulas import on_bare_numbers, remembered_quantile
from rlike.values.types.storage import DTYPES, LARGEST_INTEGER

RULES = Rules()
_FAMILIES: dict[str, Any] = {
    "norm": closed_forms.NORMAL, "unif": closed_forms.UNIFORM, "exp": closed_forms.EXPONENTIAL,
    "lnorm": closed_forms.LOG_NORMAL, "cauchy": closed_forms.CAUCHY, "logis": closed_forms.LOGISTIC,
    "weibull": closed_forms.WEIBULL, "gamma": continuous.GAMMA, "chisq": continuous.CHI_SQUARED,
    "beta": continuous.BETA, "t": continuous.STUDENT_T, "f": continuous.FISHER_F, "binom": counts.BINOMIAL,
    "pois": counts.POISSON,
}  # fmt: skip
# The families whose densities are kernels, with the ends of their support.
_SUPPORT = dict.fromkeys(("norm", "cauchy", "logis"), ("-inf", "inf")) | {"unif": ("{0}", "{1}")}
_SUPPORT |= dict.fromkeys(("exp", "lnorm", "weibull"), ("0.0", "inf"))
_ZERO, _ONE = constant(0, DOUBLE).code, constant(1, DOUBLE).code
_FLAGS = ("log", "lower_tail", "log_p")


def _parameters(out: Writer, name: str, given: dict[str, Term]) -> list[Term]:
    """A distribution function's first argument, and then its family's parameters."""
    if (is_gamma := name[1:] == "gamma") and "scale" not in given:
        rate = given.pop("rate", constant(1, DOUBLE))
        if rate.rank:
            given["scale"] = Term(out.let(f"1.0 / {rate.code}"), Tag(DOUBLE), rate.rank, labels=rate.labels)
        else:
            given["scale"] = Term(f"(1 / {out.one(rate)})", rate.tag & IN_VECTOR | DOUBLE)
    found = []
    for parameter in inspect.signature(getattr(rlike, name)).parameters.values():
        if (
            parameter.name in given
            and parameter.name != "ncp"
            and not (is_gamma and parameter.name == "rate")
        ):
            found.append(given.pop(parameter.name))
        elif parameter.default is parameter.empty:
            raise Refused
        elif parameter.name not in _FLAGS and parameter.default is not None:
            found.append(constant(parameter.default, DOUBLE))
    if given or found[0].rank > 1:
        raise Refused
    for at, x in enumerate(found):
        if x.rank > 1:
            # A matrix of means, say, would give the result its shape only if it were the longest.
            if name[0] != "r" and not found[0].rank:
                raise Refused
            if name[0] != "r":
                out.require(f"{x.code}.size == len({found[0].code})")
            found[at] = Term(out.let(f"{x.code}.ravel(order='F')"), x.tag, 1)
    return found


def _regular(out: Writer, family: Any, parameters: list[Term]) -> list[str]:
    """Single parameters that are finite, and give the distribution some spread."""
    numbers = [out.one(x) for x in parameters]
    if all(x.constant is not None for x in parameters):
        values = [x.constant or 0.0 for x in parameters]
        if not (np.isfinite(values).all() and family.regular(*values)):
            raise Refused
    else:
        for number in numbers:
            out.require(f"-inf < {number} < inf")
        # A call would take as long as the draw.
        is_normal = family is closed_forms.NORMAL
        out.require(
            f"{numbers[1]} > 0.0" if is_normal else f"{out.kernel(family.regular)}({', '.join(numbers)})"
        )
    return numbers


def _from_stream(out: Writer, function: Any, *arguments: str) -> str:
    return out.drawn(f"{out.python(function)}({', '.join(arguments)})")


def _draw(name: str, out: Writer, /, **given: Term) -> Term:
    family, (n, *parameters) = _FAMILIES[name[1:]], _parameters(out, name, given)
    tag = INTEGER if family.discrete else DOUBLE
    if name == "rnorm" and n.constant != 1:
        return _normals(out, n, *parameters)
    if name == "runif" and n.constant != 1 and not any(x.rank for x in parameters):
        low, high = _regular(out, family, parameters)
        out.draws_uniforms = True
        return _in_steps(out, n, "supply", 1, low, _width(out, low, high))
    if n.constant != 1:
        size = count(out, n)
        if any(x.rank for x in parameters):
            numbers = [as_doubles(out, x) for x in parameters]
            out.require(f"{out.python(_are_drawable)}({out.python(family)}, {size}, {', '.join(numbers)})")
        else:
            numbers = _regular(out, family, parameters)
        return Term(_from_stream(out, _many, out.python(family), size, *numbers), Tag(tag), 1)
    numbers, value = _regular(out, family, parameters), out.name()
    out.draws_uniforms |= family is not closed_forms.NORMAL
    if family is closed_forms.NORMAL:
        out.draws_normals = True
        out.require("at + 2 <= size", SHORT)
        out.emit(f"{value} = {_stretched(numbers[0], numbers[1], 'normals[at]')}; at += 2")
    elif family is closed_forms.UNIFORM:
        out.require("at < size", SHORT)
        out.emit(f"{value} = {_stretched(numbers[0], _width(out, *numbers), 'supply[at]')}; at += 1")
    else:
        if family is counts.BINOMIAL:
            out.require(f"{numbers[0]} < {HUGE_BINOMIAL - 0.5}")
        plan = out.let(f"{out.kernel(family.sampler.prepare)}(({', '.join(numbers)},))")
        out.emit(f"{value}, at = {out.kernel(family.sampler.draw)}({plan}, supply, at)")
        out.require("at <= size", SHORT)
        value = out.let(f"{value} * 1.0")
        out.require(f"{value} <= {float(LARGEST_INTEGER) if family.discrete else 'inf'}")
    return Term(value, Tag(tag | IN_VECTOR))


def _width(out: Writer, low: str, high: str) -> str:
    return high if low == _ZERO else out.let(f"{high} - {low}")


def _stretched(origin: str, scale: str, draw: str) -> str:
    return f"{origin} + " * (origin != _ZERO) + f"{scale} * " * (scale != _ONE) + draw


def _in_steps(out: Writer, n: Term, source: str, step: int, origin: str, scale: str) -> Term:
    """Draws that each take `step` uniforms, from those that the kernel is given."""
    used = out.let(f"{step} * {count(out, n)}")
    out.require(f"at + {used} <= size", SHORT)
    part = f"[at : at + {used}]" if step == 1 else f"[at : at + {used} : {step}].copy()"
    if out.is_fixed(whole := _stretched(origin, scale, f"{source}.obj")):
        code = out.offer(whole) + part
    else:
        code = _stretched(origin, scale, f"{source}.obj{part}")
    each = [_stretched(origin, scale, f"{source}[at + {step * k}]") for k in range(elements.short_length(n))]
    found = elements.with_elements(out, Term(code, Tag(DOUBLE), 1), each)
    out.emit(f"at += {used}")
    out.is_compilable = False
    return found


def _normals(out: Writer, n: Term, mean: Term, sd: Term) -> Term:
    out.draws_normals = True
    # A vector of parameters is applied afterwards. The mean must come after the sd.
    singles = [constant(0, DOUBLE) if mean.rank or sd.rank else mean, constant(1, DOUBLE) if sd.rank else sd]
    found = _in_steps(out, n, "normals", 2, *_regular(out, closed_forms.NORMAL, singles))
    for symbol, x, lowest in (("*", sd, "0.0"), ("+", mean, "-inf")):
        if x.rank:
            out.require(f"{extent_of(x, 0)} == {count(out, n)}")
            data = out.offer(as_doubles(out, x)) if not x.elements else ""
            ends = x.elements or [f"{data}.item({data}.arg{end}())" for end in ("min", "max")]
            out.require(" and ".join(f"{lowest} < {each} < inf" for each in ends))
        elif x is mean and sd.rank:
            out.require(f"-inf < {out.known(x)} < inf")
        else:
            continue
        found = out.held(operators.binary(symbol, out, x._replace(labels=()), found))
    return found


def _are_drawable(family: Any, n: int, *parameters: Any) -> bool:
    are_full = all(type(x) is float or len(x) == n for x in parameters)
    return are_full and bool(family.holds(family.drawable, parameters))


def _many(family: Any, n: int, *parameters: Any) -> Any:
    if not n:
        return np.empty(0, int if family.discrete else float)
    values = family.draw(n, *parameters)
    if not values.item(values.argmax()) <= (LARGEST_INTEGER if family.discrete else np.inf):
        raise Refused
    return values.astype(DTYPES["integer"]) if family.discrete else values


def _formula(name: str, out: Writer, /, **given: Term) -> Term:
    kind, family = name[0], _FAMILIES[name[1:]]
    variable = {"d": "x", "p": "q", "q": "p"}[kind]
    if (shaped := given.get(variable)) and shaped.rank > 1 and sum(bool(x.rank) for x in given.values()) == 1:
        data = out.let(shaped.code)
        flat = Term(out.let(f"{data}.ravel(order='F')"), shaped.tag, 1)
        code = f"{_formula(name, out, **given | {variable: flat}).code}.reshape({data}.shape, order='F')"
        return Term(code, Tag(DOUBLE), shaped.rank, labels=shaped.labels)
    flags = [
        flag(given.pop(each, None), each == "lower_tail") for each in (_FLAGS[1:], _FLAGS[:1])[kind == "d"]
    ]
    x, *parameters = arguments = _parameters(out, name, given)
    x, rank = out.held(x), max(each.rank for each in arguments)
    tag = (
        Tag(DOUBLE) if rank else functools.reduce(Tag.__or__, (v.tag for v in arguments)) & IN_VECTOR | DOUBLE
    )
    if kind == "d" and family.warns_of_fractions:
        test = f"{as_doubles(out, x)} % 1 == 0"
        out.require(f"{out.python(everywhere)}({test})" if x.rank else test)
    if kind == "d" and name[1:] in _SUPPORT and not rank:
        numbers, at = _regular(out, family, parameters), out.known(x)
        low, high = (end.format(*numbers) for end in _SUPPORT[name[1:]])
        code = _within(out, low, at, high, _closed_form(out, family, flags[0], at, *numbers), flags[0])
    elif (
        kind == "d"
        and family.covers_line
        and not parameters[1].rank
        and not any(each.labels for each in parameters)
    ):
        # The formula also holds for an infinite mean, or else gives NaN.
        mean, sd = parameters
        spread = _regular(out, family, [constant(0, DOUBLE), sd])[1]
        at, centre = (as_doubles(out, v) if v.rank else for_numpy(out, out.number(v)) for v in (x, mean))
        code = _closed_form(out, family, flags[0], at, centre, spread if flags[0] else for_numpy(out, spread))
        if x.rank and mean.rank:
            out.require(f"len({x.code}) == len({mean.code})")
    else:
        numbers = [as_doubles(out, each) for each in (x, *parameters)]
        # The library takes TRUE and FALSE through its formulas for arrays, which may round otherwise.
        for each in arguments:
            out.require_bits(each.tag, INTEGER)
        are_single = not any(each.rank for each in parameters)
        if kind == "d" and not rank:
            at, *numbers = out.known(x), *_regular(out, family, parameters)
            ends = out.let(f"{out.python(family.support)}({', '.join(numbers)})")
            density = out.python(family.log_density if flags[0] else family.density)
            code = _within(
                out, f"{ends}[0]", at, f"{ends}[1]", f"{density}({at}, {', '.join(numbers)})", flags[0]
            )
        elif kind == "p" and family.covers_line and are_single and not flags[1]:
            numbers[1:] = _regular(out, family, parameters)
            tail = f"{out.python(family.tail)}({numbers[0]}, {flags[0]}, False, {', '.join(numbers[1:])})"
            code = tail if rank else f"float({tail})"
        elif kind == "d" and family.warns_of_fractions and are_single and flags[0]:
            given_as = ", ".join(_regular(out, family, parameters))
            ends = out.let(f"{out.python(family.support)}({given_as})")
            out.require(f"{out.python(formulas.lies_between)}({numbers[0]}, *{ends})")
            code = f"{out.python(family.log_mass)}({numbers[0]}, {given_as})"
        else:
            formula = {"d": formulas.density, "p": formulas.probability, "q": remembered_quantile}[kind]
            lengths = [f"len({code})" for code, each in zip(numbers, arguments) if each.rank]
            if lengths:
                out.require(f"1 < {' == '.join(lengths)}")
            given_as = f"{out.python(family)}, [{', '.join(numbers)}], {[*lengths, 1][0]}"
            code = f"{out.python(on_bare_numbers)}({out.python(formula)}, {given_as}, *{flags})"
    # The result is labelled as the first of the longest arguments is.
    model = next(each for each in arguments if each.rank == rank)
    return Term(out.known(Term(code, tag, rank, may_be_nan=True)), tag, rank, labels=model.labels)


def _within(out: Writer, low: str, at: str, high: str, density: str, log: bool) -> str:
    out.require(f"-inf < {at} < inf")
    return f"float({density}) if {low} <= {at} <= {high} else {'-inf' if log else 0.0}"


def _closed_form(out: Writer, family: Any, log: bool, *numbers: str) -> str:
    is_direct = not log and "density" in vars(type(family))
    code = f"{out.kernel(family.density if is_direct else family.log_density)}({', '.join(numbers)})"
    return code if log or is_direct else f"{out.kernel(np.exp)}({code})"


for _name in _FAMILIES:
    RULES[f"r{_name}"] = functools.partial(_draw, f"r{_name}")
    RULES.update({kind + _name: functools.partial(_formula, kind + _name) for kind in "dpq"})


@RULES.add("sample")
def _sample(
    out: Writer, x: Term, size: Term | None = None, replace: Term | None = None, prob: Term | None = None
) -> Term:
    if x.rank > 1 or (prob and prob.rank != 1):
        raise Refused
    x = out.held(x)
    # A single number stands for the positions up to it.
    n = out.let(f"len({x.code})" if x.rank else count(out, x))
    out.require(f"{x.rank} < {n} <= {LONGEST}")
    weights = out.let(as_doubles(out, prob)) if prob else "None"
    tag = x.tag if x.rank else Tag(INTEGER | POSITION)
    is_one = size is not None and size.constant == 1
    if is_one and prob:
        out.draws_uniforms = True
        out.require("at < size", SHORT)
        out.require(f"len({weights}) == {n}")
        flag(replace)
        chosen = out.let(f"{out.python(weighted_index)}({weights}, supply[at])")
        out.emit("at += 1")
    elif is_one:
        flag(replace)
        out.draws_uniforms, chosen, plan = True, out.name(), out.let(f"{out.python(limits)}({n})")
        out.require(f"{out.python(takes_one_uniform)}({n})")
        out.emit(f"{chosen}, at = {out.python(index_below)}({plan}, supply, at)")
        out.require("at <= size", SHORT)
    else:
        wanted = count(out, size) if size else n
        chosen = _from_stream(out, sample_indices, n, wanted, str(flag(replace)), weights)
    if is_one:
        code = f"({x.code}.item({chosen}) * 1.0)" if x.rank else f"({chosen} + 1.0)"
        one = Term(code, tag | IN_VECTOR, may_be_nan=bool(tag.known & IS_DOUBLE))
        return labels.on(one, labels.of_element(out, x, [chosen]) if x.rank else labels.NONE)
    if not x.rank:
        return Term(f"{chosen} + 1", tag, 1, is_positive=True)
    found = Term(f"{x.code}[{chosen}]", tag, 1, is_positive=x.is_positive)
    return labels.on(found, labels.chosen(labels.of_axis(x, 0), chosen))


@RULES.add("sample_int")
def _sample_int(out: Writer, n: Term, **others: Term) -> Term:
    if n.rank or "useHash" in others:
        raise Refused
    return RULES["sample"](out, n, **others)
