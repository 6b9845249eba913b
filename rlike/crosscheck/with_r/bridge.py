"""R code run among Python's variables. They, the options and the random stream go there and back."""

from __future__ import annotations

import atexit
import contextlib
import io
import re
import sys
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import rlike
from rlike.base.io.safe_writing import permit_change
from rlike.crosscheck import session
from rlike.crosscheck.comparison import is_data
from rlike.crosscheck.convert import from_r, to_r
from rlike.crosscheck.statements import assigned_in, called_in, package_loaded_by, read_in, strings_in
from rlike.crosscheck.with_r.figures import Figures
from rlike.crosscheck.with_r.handles import EMPTY, RObject
from rlike.crosscheck.workspace import Ending, Workspace, ending_of, our_stream, take_stream
from rlike.language import library
from rlike.language.call_sites import unwrapped
from rlike.language.evaluator import hidden
from rlike.language.matching import MISSING, named
from rlike.numeric.arrays import Ints
from rlike.port.emit.context import identifier
from rlike.port.runtime.session import PACKAGES
from rlike.syntax.parser import parse
from rlike.syntax.tree import Name, Node, walk
from rlike.values import RError, Value, Vector, warn
from rlike.values.interop.from_python import is_foreign
from rlike.values.settings import settings

EXPORTED = ("in_r",)
# The functions that change files.
WRITING = re.compile(r"(write|save|file\.|dir\.create|dput|dump|sink|unlink|ggsave|capture\.output|cat$).*")
_SHARED_OPTIONS = ("digits", "width", "scipen", "max.print", "useFancyQuotes", "contrasts")
_ABSENT: Any = object()
_STALE: Any = object()

_open: list[Bridge] = []


class Recipe(NamedTuple):
    """A statement that rlike ran, with what it found and what it `made`, by their Python names."""

    code: str
    variables: dict[str, Any]
    stream: Ints
    # The recipes of those variables, by their R names.
    inputs: Mapping[str, Recipe]
    made: dict[str, Any]


def in_r(*lines: str) -> None:
    """Run lines of R code in the installed R, among the caller's global variables. Needs `rlike[r]`.

    `rlike port --with-r` writes this for what rlike lacks. Values print as under Rscript. A variable that the
    code names goes to R as data, and those that it sets come back, with a dot in a name as `_`. What rlike
    cannot hold stays in R, behind a handle that prints and that rlike's functions accept.

        in_r("fit <- randomForest::randomForest(Species ~ ., iris)")
        print(table(predict(fit), iris.Species))
    """
    if not all(isinstance(line, str) for line in lines):
        raise RError("in_r() takes lines of R code as strings")
    bridge = opened()
    bridge.run("\n".join(lines), sys._getframe(1).f_globals)
    bridge.follow_masks()


def opened() -> Bridge:
    """The one bridge of this process."""
    if not _open:
        _open.append(Bridge())
        atexit.register(close)
    return _open[0]


def close() -> None:
    """Clear R's workspace, and say how many statements it ran, unless that has been said."""
    if _open:
        if (bridge := _open.pop()).count:
            sys.stderr.write(bridge.tally() + "\n")
        bridge.workspace.call("forget_figures")
        bridge.workspace.close()


class Bridge:
    def __init__(self) -> None:
        self.workspace = Workspace(Path(__file__).with_suffix(".R"))
        self.figures = Figures(self.workspace)
        self.namespace: dict[str, Any] = {}
        # The Python name of each name that R code has used.
        self.spellings: dict[str, str] = {}
        # A copy of each variable as R last had it.
        self._sent: dict[str, Any] = {}
        # How rlike made each variable that cannot cross as data, and those that R has since made in that way.
        self.recipes: dict[str, Recipe] = {}
        self._remade: dict[str, Recipe] = {}
        self._has_own_stream = False
        self.count = 0

    def tally(self, among: int | None = None) -> str:
        """How many statements have run in R since the last time of asking."""
        count, self.count = self.count, 0
        subject = (
            f"{count} statement{'s' * (count != 1)}" if among is None else f"{count} of {among} statements"
        )
        return f"{subject} ran in R"

    @property
    def is_unlike_rlike(self) -> bool:
        """Whether R now has a generator, options or a sink that rlike's functions would not follow."""
        return self._has_own_stream or bool(self.workspace.call("is_unlike_rlike")[0])

    def has_package(self, name: str) -> bool:
        return bool(self.workspace.call("has_package", name)[0])

    def masks(self) -> set[str]:
        """The names that mean something else in R, through the packages and data attached there."""
        return set(self.workspace.call("masks", list(PACKAGES)))

    def follow_masks(self) -> None:
        """Where a package hides something that a port imports, as dplyr does `lag`, use the package's."""
        for name in self.masks():
            own = identifier(name)
            found = self.namespace.get(own, _ABSENT)
            # readr's read_csv does not hide read.csv.
            if is_librarys(own, found) and library.find(name) is not None:
                held, is_plain = self.workspace.call("masking", name, callable(found))
                if len(held):
                    self.namespace[own] = value = self._brought(held, is_plain[0])
                    self._sent[name] = _copy(value)

    def run(self, code: str, namespace: dict[str, Any], reads: Collection[str] = ()) -> None:
        """Run code that `reads` some variables, through its functions too."""
        self.remake(self.recipes_for(reads, namespace), namespace)
        trees = self._learn(code, namespace)
        for tree in trees:
            if any(map(WRITING.match, called_in(tree) - {"cat"})):
                for name in filter(None, strings_in(tree)):
                    permit_change(name)
        # rlike has what the script needs of such a package, whether or not R does.
        is_optional = all(package_loaded_by(tree) in PACKAGES for tree in trees)
        self.count += not is_optional
        with self._crossing(set[str]().union(*map(read_in, trees))):
            ending = self.workspace.run(code)
        if ending.error is not None and not is_optional:
            # A device records nothing more after an error in drawing.
            self.figures.drop()
        _report(ending._replace(error=None) if is_optional else ending)

    def mirror(self, code: str, namespace: dict[str, Any], assigned: set[str]) -> bool:
        """Repeat in R, unseen, what Python has run, whose variables stay as they are. False if R stops."""
        self._learn(code, namespace)
        self._send(set())
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            ending = ending_of(self.workspace.call("mirror", code))
        for name in assigned:
            self._sent[name] = _copy(namespace.get(self._spell(name), _ABSENT))
        return ending.error is None

    def recipes_for(self, names: Collection[str], namespace: Mapping[str, Any]) -> dict[str, Recipe]:
        """The recipes of some variables, oldest first, where the value is still the one that was made."""
        return {
            name: recipe
            for name, recipe in self.recipes.items()
            if name in names
            and _is_same(recipe.made[self._spell(name)], _copy(namespace.get(self._spell(name))))
        }

    def remake(self, recipes: Mapping[str, Recipe], namespace: dict[str, Any]) -> None:
        """R needs fits and functions of its own, so it makes them as rlike did."""
        for name, recipe in recipes.items():
            if self._remade.get(name) is not recipe:
                self.repeat(recipe, namespace)

    def repeat(self, recipe: Recipe, namespace: dict[str, Any]) -> None:
        """Run an earlier statement in R, unseen, from the variables and the stream of its time."""
        self.remake(recipe.inputs, namespace)
        stream, assigned = our_stream(), set[str]().union(*map(assigned_in, parse(recipe.code).statements))
        take_stream(recipe.stream)
        made = recipe.made if self.mirror(recipe.code, namespace | recipe.variables, set()) else {}
        take_stream(stream)
        for name in assigned:
            # R has a value from the past, unless it is what the recipe is for.
            self._sent[name], self._remade[name] = made.get(self._spell(name), _STALE), recipe

    def _learn(self, code: str, namespace: dict[str, Any]) -> tuple[Node, ...]:
        self.namespace, trees = namespace, parse(code, recover=True).statements
        self.spellings |= {name: own for own, name in namespace.get("R_NAMES", {}).items()}
        names = {part.name for tree in trees for part in walk(tree) if isinstance(part, Name)}
        # get("x") and as.formula("y ~ x") name variables too.
        names.update(*(re.findall(r"[\w.]+", text) for tree in trees for text in strings_in(tree)))
        for name in sorted(names - self.spellings.keys(), key=lambda name: identifier(name) != name):
            # An operator is no variable.
            if re.search(r"[^\W_]", name):
                self._spell(name)
        return trees

    def _spell(self, name: str) -> str:
        if name not in self.spellings:
            own, taken = identifier(name), set(self.spellings.values())
            # Two of R's names, such as a.b and a_b, must not share a variable.
            while own in taken and self.namespace.get(own, _ABSENT) is not _ABSENT and self._is_sent_as(own):
                own += "_"
            self.spellings[name] = own
        return self.spellings[name]

    def _is_sent_as(self, own: str) -> bool:
        return any(self.spellings[name] == own for name, x in self._sent.items() if x is not _ABSENT)

    @contextlib.contextmanager
    def _crossing(self, needed: set[str]) -> Iterator[None]:
        self._send(needed)
        try:
            yield
        finally:
            self._receive()

    def _send(self, needed: set[str]) -> None:
        self.figures.drop_if_past()
        for name, own in self.spellings.items():
            value = self.namespace.get(own, _ABSENT)
            value = _ABSENT if is_librarys(own, value) else _copy(value)
            if not _is_same(value, self._sent.get(name, _ABSENT)):
                try:
                    held = session.interface().ListSexpVector([]) if value is _ABSENT else self._held(value)
                except RError as cause:
                    if name in needed and (callable(value) or is_data(value)):
                        raise RError(f"'{name}' cannot be given to R: {cause}") from None
                    held, value = session.interface().ListSexpVector([]), _ABSENT
                self.workspace.call("set_variable", name, held)
                self._sent[name] = value
                self._remade.pop(name, None)
        self.workspace.call("set_options", {name: rlike.getOption(name, True) for name in _SHARED_OPTIONS})
        if settings.get("knitr.in.progress"):
            self.workspace.call("as_knitr")
        if not self._has_own_stream:
            self.workspace.call("set_stream", Vector(our_stream()))

    def _receive(self) -> None:
        changes, removed = self.workspace.changes()
        for name in removed:
            if self._sent.pop(name, _ABSENT) is not _ABSENT:
                self.namespace.pop(own := self._spell(name), None)
                # That uncovers a data set of the same name.
                if isinstance(found := library.find(name), Value):
                    self.namespace[own] = found.copy()
        for change in changes:
            own = self._spell(change.name)
            self._remade.pop(change.name, None)
            value = self._brought(session.interface().ListSexpVector([change.value]), change.is_plain)
            # R tells a variable from a function of the same name, so the port's import has to stay.
            if not (callable(found := self.namespace.get(own)) and is_librarys(own, found)):
                self.namespace[own], self._sent[change.name] = value, _copy(value)
        for name, x in from_r(self.workspace.call("shared_options")).named_elements():
            if name == "contrasts":
                rlike.options(contrasts=x)
            elif x is not None and x.r_type != "character":
                settings[name] = bool(x) if x.r_type == "logical" else int(x)
        state = self.workspace.stream()
        self._has_own_stream = not (np.array_equal(state, our_stream()) or take_stream(state))
        self.figures.collect()

    def _held(self, value: Any) -> Any:
        """An rpy2 list of the one value."""
        if isinstance(value, RObject):
            return value.held
        if isinstance(value, slice) and value == EMPTY:
            return session.interface().ListSexpVector([self.workspace.call("empty")])
        if callable(value) and hasattr(value, "r_export"):
            return session.r_function("function(name) list(get(name, globalenv(), 'function'))")(
                value.r_export.r_name
            )
        if callable(value) and not isinstance(value, Value):
            raise RError("it is a Python function; define it in R too")
        return session.interface().ListSexpVector([to_r(value)])

    def _brought(self, held: Any, is_plain: bool) -> Any:
        if not is_plain:
            return RObject(held, self._call)
        value = from_r(held[0])
        is_bare = type(value) is Vector and len(value) == 1 and value.r_names is None and not value.attributes
        return value.scalar(0) if is_bare else value

    def _call(self, function: Any, args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> Any:
        given = [
            *(("", x) for x in map(unwrapped, args)),
            *((key, unwrapped(x)) for key, x in kwargs.items()),
        ]
        given = [(x.name, x.value) if isinstance(x, named) else (key, x) for key, x in given]
        join = session.r_function("function(...) do.call(c, c(list(list()), list(...)))")
        arguments, labels = join(*(self._held(x) for _, x in given)), [key for key, _ in given] or None
        with self._crossing(set()):
            ending = ending_of(self.workspace.call("call_with", self._held(function), arguments, labels))
        _report(ending)
        held, is_plain, is_visible = self.workspace.call("last_result")
        result = self._brought(held, is_plain[0])
        hidden[0] = MISSING if is_visible[0] else result
        return result


def _report(ending: Ending) -> None:
    for message in ending.warnings:
        warn(message)
    if ending.status is not None:
        raise SystemExit(ending.status)
    if ending.error is not None:
        raise RError(ending.error)


def _copy(value: Any) -> Any:
    """A copy shares its arrays until the original is assigned into, which is how a change shows."""
    return value.copy() if isinstance(value, Value) else value


def is_librarys(own: str, value: Any) -> bool:
    """Whether a variable is only the import of a function, constant or data set, which R has too."""
    if callable(value) and not isinstance(value, RObject | Value):
        return getattr(value, "__name__", None) == own and str(value.__module__).startswith("rlike.")
    is_held = isinstance(value, Value) or (value is not _ABSENT and own in rlike.__all__)
    return is_held and _is_same(_copy(value), _copy(getattr(rlike, own, _ABSENT)))


def _is_same(a: Any, b: Any) -> bool:
    """Whether two copies are of one unchanged value. NumPy and pandas objects may change unseen."""
    return not is_foreign(a) and _shares_all(a, b)


def _shares_all(a: Any, b: Any) -> bool:
    # A deferred field has a type of its own until it is read.
    if a is b or a.__class__ is not b.__class__:
        return a is b
    if isinstance(a, Value):
        return _shares_all(vars(a), vars(b))
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(_shares_all(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(_shares_all, a, b))
    return isinstance(a, str | int | float) and bool(a == b)
