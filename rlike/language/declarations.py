"""What a public function says of itself, for its callers and for the translator."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypedDict

from rlike.language.dispatch import Generic, generic_named
from rlike.values.spelling import dotted

_RESULTS = frozenset((
    "scalar", "text", "logical", "truth", "count", "numbers", "elementwise", "rearranged", "list",
    "simplified", "vector", "nullable",
))  # fmt: skip
TRAITS = {
    "ambient": "it sets an option, which any call may heed, or reads the clock, which any call moves on",
    "asks": "scripts use it to ask whether a list has a field",
    "catches": "it handles errors",
    "harmless": "it does not fail on numbers",
    "keeps columns": "of a data frame it gives one with the same columns",
    "reads table": "it reads the file that it is given, and does nothing else",
    "runs code": "it may call a function, or set a variable, that the script does not name",
    "shows code": "it needs the R code of a function that it is given",
    "shows package": "the call that it records keeps a `package::` written before its name",
    "symbol labels": "only an argument that is a name becomes a label",
    "unlabelled": "though it is quoting, no argument's text shows",
}


class Export(NamedTuple):
    """What a public function says of itself, at `function.r_export`.

    Attributes:
        r_name: Its name in R, by default the Python name with dots for underscores.
        package: The R package, where that tells two functions of one name apart.
        invisible: R does not print the result.
        draws: It may use the random stream.
        prints: It has some other effect whose order shows: output, a condition, a plot, a file, a setting.
            An invisible function is taken to have one.
        calls: It calls a function that it is given.
        scoped: It reads or writes its caller's variables by name.
        quoting: It asks `call_site()` how its arguments were written.
        quotes: Parameters that take code, which Python gives as R text. "..." is the dots.
        masks: Parameters that are evaluated in the data when they are given as code, such as `subset`.
        lazy: Parameters that receive a `Promise` as it is. All others are evaluated before the call.
        eager: R evaluates its arguments in the order written, not in that of the parameters.
        order: Parameters that R evaluates before the others, in this order.
        traits: Rarer things that the translator must know. `TRAITS` explains each.
        shown_for: Calls whose result an invisible function does show: with "nothing", with only "names"
            in strings, or with a flag set, as in "plot=FALSE".
        labels: The names in its dots become labels.
        returns: What is known of the result. Its contents: "text", "numbers", "count", "logical" or, with
            no NA, "truth". Its form: "scalar", "vector" (never a scalar), "list", "simplified" (may be a
            list), "nullable", "elementwise" (shaped as the first argument) or "rearranged" (its elements).
        rows: Parameters whose rows the result has one entry for, so that it returns to pandas under their
            index. "..." is any argument. An elementwise function has its first.
        paired: Parameters whose rows go together. pandas objects in different orders are refused there.
            `data` and the `masks` always are.
        on_number: The same function of one finite float, which spares a single number NumPy's overhead.
        front: Given the usual public function, the matcher and this declaration, it makes one that answers
            the commonest call before any matching, and passes on every other. It must ask for exact types.
        methods: Its S3 methods, if it is generic.
    """

    r_name: str
    package: str | None = None
    invisible: bool = False
    draws: bool = False
    prints: bool = False
    calls: bool = False
    scoped: bool = False
    quoting: bool = False
    quotes: tuple[str, ...] = ()
    masks: tuple[str, ...] = ()
    lazy: tuple[str, ...] = ()
    eager: bool = False
    order: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    shown_for: tuple[str, ...] = ()
    labels: bool = False
    returns: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    paired: tuple[str, ...] = ()
    on_number: Callable[[float], float] | None = None
    front: Callable[..., Callable[..., Any]] | None = None
    methods: Generic | None = None


class Facts(TypedDict, total=False):
    """The arguments of `@export`."""

    r_name: str
    package: str
    invisible: bool
    draws: bool
    prints: bool
    calls: bool
    scoped: bool
    quoting: bool
    quotes: tuple[str, ...]
    masks: tuple[str, ...]
    lazy: tuple[str, ...]
    eager: bool
    order: tuple[str, ...]
    traits: tuple[str, ...]
    shown_for: tuple[str, ...]
    labels: bool
    returns: str | tuple[str, ...]
    rows: tuple[str, ...]
    paired: tuple[str, ...]
    on_number: Callable[[float], float]
    front: Callable[..., Callable[..., Any]]
    generic: bool | str
    group: str


def declare(
    name: str, generic: bool | str = False, group: str = "", returns: str | tuple[str, ...] = (), **facts: Any
) -> Export:
    r_name = facts.pop("r_name", None) or dotted(name)
    results = (returns,) if isinstance(returns, str) else returns
    assert _RESULTS.issuperset(results), f"{name} cannot be said to return {returns}"
    assert TRAITS.keys() >= set(facts.get("traits", ())), f"{name} has an unknown trait"
    methods = generic_named(generic if isinstance(generic, str) else r_name) if generic or group else None
    if methods and group:
        methods.join(group)
    facts.setdefault("prints", facts.get("invisible", False))
    return Export(r_name, returns=results, methods=methods, **facts)
