"""Which statements go to R, as far as the text of the script can tell."""

from __future__ import annotations

import functools
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from rlike.crosscheck.deliberate import listed_for
from rlike.crosscheck.statements import (
    Definitions,
    assigned_in,
    called_in,
    function_called_by,
    function_defined_by,
    package_loaded_by,
    read_in,
    strings_in,
)
from rlike.language import library
from rlike.port.analysis.reading import text_of
from rlike.port.handover import Handover
from rlike.port.runtime.session import PACKAGES
from rlike.port.translator import Statement, Translation, translate
from rlike.syntax.tree import Function, Name, Node, children, is_call, walk
from rlike.values import DataFrame, List, Value, Vector

# These set variables that they do not name.
_OPENING = frozenset(("source", "sys.source", "load", "data", "assign", "eval", "list2env"))
# These must see all of R's variables, once it has any.
_LISTING = frozenset(("ls", "objects", "exists", "get", "mget", "save.image", "search", "getOption"))
# What these restore may have a class whose methods are in one of R's packages, as a tibble does.
_RESTORING = frozenset(("readRDS", "load", "dget"))
# These run code that is not at hand, or ask about R's packages.
_ALWAYS = frozenset(("source", "sys.source", "help", "?", "requireNamespace", "installed.packages"))
# These change the session. A run repeats them in R; a port can only leave them to it.
SESSION_CHANGES = frozenset(("attach", "data", "detach", "options"))
# What these make may change later, unseen, so only one side can have it.
KEEPING_STATE = frozenset(("<<-", "new.env", "environment", "local", "file", "gzfile", "textConnection"))
_KEEPING_MODELS = ("summary", "update", "anova", "list", "c")
_ADDING = ("qqline", "rect.hclust", "axis", "box", "grid", "rug", "legend", "title", "mtext")
# What an escape such as "\x99" leaves in a string. It cannot cross to R.
_STRAY_BYTE = re.compile(r"[\udc80-\udcff]")
_STARTING = re.compile(r".*[pP]lot.*|qqnorm|ldahist|clPairs|heatmap")


def divided(
    source: str,
    namespace: Mapping[str, Any] | None = None,
    *,
    is_port: bool,
    keeps_going: bool = False,
    r_has: Callable[[str], bool] = lambda package: True,
) -> tuple[Translation, dict[int, Handover]]:
    """Translate a script, leaving to R what rlike lacks, or does otherwise than a package that `r_has`.

    A run can send a statement to R when it sees the values. A port cannot, so more goes there to be safe.
    """
    folder = Path() if namespace is None else None
    translated = functools.partial(translate, source, namespace, keeps_going=keeps_going, folder=folder)
    translation, handovers = translated(), {}
    division = _Division([each.tree for each in translation.statements], is_port)
    # What goes to R is hidden from the translator, which may then find that it lacks more.
    while division.add(at for at, each in enumerate(translation.statements) if _lacks(each, is_port, r_has)):
        handovers = division.handovers()
        translation = translated(handovers=handovers)
    return translation, handovers


def _lacks(statement: Statement, is_port: bool, r_has: Callable[[str], bool]) -> bool:
    """Whether the translator says so, or else passes over something that R would do."""
    tree, called = statement.tree, called_in(statement.tree)
    if any(each.category != "syntax" and each.subject != "<" for each in statement.problems):
        return True
    if any(not row.departure.is_mend and r_has(row.package) for row in listed_for(tree)):
        return True
    if any(_STRAY_BYTE.search(text) for text in strings_in(tree)):
        return True
    if "data" in called:
        names = (read_in(tree) | strings_in(tree)) - called - set(PACKAGES)
        return any(library.find(name) is None for name in names)
    if called & {"library", "require"}:
        return package_loaded_by(tree) not in PACKAGES
    # A run watches the output of each statement, which would end a diversion of Python's.
    return bool(called & _ALWAYS) or ("sink" in called and not is_port)


def drawing_roles(names: set[str], tree: Node) -> set[str]:
    """Whether the functions that a statement calls "start" a plot, "add" to one, or "arrange" the page."""
    roles = set()
    for name in names:
        found = library.find(name)
        module = getattr(found, "__module__", "")
        if name in _ADDING or ".graphics.primitives" in module:
            roles.add("add")
        elif ".graphics.engine" in module or name == "palette":
            roles.add("arrange")
        elif ".graphics.plots" in module or (found is not None and _STARTING.fullmatch(name)):
            roles.add("start")
    has_add = any(each.name == "add" for part in walk(tree) for each in getattr(part, "arguments", ()))
    return roles | {"add"} if has_add and roles else roles


def _gives_model(name: str) -> bool:
    """Whether a library function's result is a fit, a function or code, of which R needs its own."""
    function = inspect.unwrap(library.find(name) or len)
    words = re.findall(r"\w+", str(getattr(function, "__annotations__", {}).get("return", "")))
    found = [getattr(sys.modules[function.__module__], word, None) for word in words]
    kinds = [kind for kind in found if isinstance(kind, type) and issubclass(kind, Value)]
    return "Callable" in words or any(
        kind not in (List, Value) and not issubclass(kind, Vector | DataFrame) for kind in kinds
    )


def _is_code(node: Node) -> bool:
    is_function = isinstance(node, Name) and hasattr(library.find(node.name), "r_export")
    return is_function or isinstance(node, Function) or is_call(node, "~")


def _gives_function(definition: Node) -> bool:
    """Whether the script's own function ends by making another."""
    result = children(children(definition)[-1])[-1]
    while is_call(result, "{", "(", "return") and len(children(result)) > 1:
        result = children(result)[-1]
    return isinstance(result, Function)


def _takes_code(name: str) -> bool:
    """Whether a function needs its arguments as they were written, or prints as it sees fit."""
    declared = getattr(library.find(name), "r_export", None)
    # A plot or a model looks in its data only when it is given a formula.
    masks = declared and declared.masks and not (drawing_roles({name}, Name(name)) or _gives_model(name))
    return name in ("~", "summary") or bool(declared and (masks or declared.quotes or declared.calls))


def _labelled_in(tree: Node) -> set[str]:
    """The variables whose names a function reads, as `save` and `cbind` do. A handle has none."""
    found = set()
    for part in walk(tree):
        name = function_called_by(part)
        declared = name and getattr(library.find(name), "r_export", None)
        # A plot's default title is not worth sending every plot to R.
        if name and declared and (declared.quoting or declared.scoped) and not drawing_roles({name}, part):
            found |= {each.name for each in children(part)[1:] if isinstance(each, Name)}
    return found


class _Division:
    def __init__(self, trees: list[Node], is_port: bool) -> None:
        self.trees, self.is_port = trees, is_port
        self.in_r: set[int] = set()
        # The statements that use what R has made, which may or may not be something that rlike can hold.
        self.unsure: set[int] = set()
        # For each statement: the functions that it calls, the variables that it sets, and the
        # statements that last set those that it reads.
        self.calls: list[set[str]] = []
        self.sets: list[set[str]] = []
        self.inputs: list[set[int]] = []
        self.models: set[int] = set()
        definitions, setters = Definitions(), dict[str, set[int]]()
        for at, tree in enumerate(trees):
            reached = definitions.reached_from(tree)
            self.calls.append(definitions.calls(tree))
            self.sets.append(assigned_in(tree).union(*(_outer_assignments(each) for each in reached[1:])))
            names = set() if function_defined_by(tree) else definitions.reads(tree)
            self.inputs.append(set[int]().union(*(setters.get(name, ()) for name in names)))
            has_methods = names.difference(*map(read_in, reached))
            if (
                self._makes_model(at)
                or has_methods
                or any(map(_gives_function, reached[1:] if names else ()))
            ):
                self.models.add(at)
            is_afresh = is_call(tree, "<-", "=") and text_of(children(tree)[1]) is not None
            for name in self.sets[at]:
                setters[name] = {at} | (set() if is_afresh else setters.get(name, set()))
            definitions.note(tree)
        self.roles = [drawing_roles(names, tree) for names, tree in zip(self.calls, trees)]

    def _makes_model(self, at: int) -> bool:
        value = self.trees[at]
        while is_call(value, "<-", "=", "(") and len(children(value)) > 1:
            value = children(value)[-1]
        keeps = text_of(value) is not None or is_call(value, *_KEEPING_MODELS)
        parts = children(value)[1:] if is_call(value, "list", "c") else [value]
        if any(map(_is_code, parts)) or (keeps and self.inputs[at] & self.models):
            return True
        calls = set() if is_call(value, "$") else self.calls[at]
        return bool(calls & KEEPING_STATE) or any(map(_gives_model, calls))

    def add(self, lacking: Iterable[int]) -> bool:
        """Send statements to R, and all that must go with them. False if none is new."""
        new = set(lacking) - self.in_r
        has_grown = bool(new)
        while new:
            self.in_r |= new
            self.unsure = set()
            for at, inputs in enumerate(self.inputs):
                if inputs & (self.in_r | self.unsure):
                    self.unsure.add(at)
            new = {*self._models_needed(), *self._session_statements(), *self._drawing()} - self.in_r
        return has_grown

    def _models_needed(self) -> set[int]:
        """R needs its own copy of a model that it is given, alone or beside something that it has made."""
        needed: set[int] = set()
        for at in self.in_r | self.unsure:
            from_r = self.inputs[at] & (self.in_r | self.unsure)
            needed |= {each for each in self.inputs[at] & self.models if at in self.in_r or from_r - {each}}
        return needed

    def _session_statements(self) -> set[int]:
        first = min(self.in_r)
        found = {at for at, names in enumerate(self.calls) if names & _LISTING and at > first}
        if any(self.calls[at] & {"library", "require", "::"} for at in self.in_r):
            found |= {at for at, names in enumerate(self.calls) if names & _RESTORING}
        if self.is_port:
            found |= {
                at for at, names in enumerate(self.calls) if names & {*SESSION_CHANGES, "library", "require"}
            }
            found |= {at for at in self.unsure if self._is_beyond_handles(at)}
            attached = min((at for at, names in enumerate(self.calls) if "attach" in names), default=None)
            if attached is not None:
                found |= {at for at in range(attached, len(self.trees)) if self._may_mean_column(at)}
        return found

    def _may_mean_column(self, at: int) -> bool:
        """Whether a statement uses a name of the library's, such as `dist`, that attached data may hide."""
        tree = self.trees[at]
        names = read_in(tree) - called_in(tree) - {"pi", "::"}
        return any(library.find(name) is not None for name in names)

    def _is_beyond_handles(self, at: int) -> bool:
        tree = self.trees[at]
        has_function = any(isinstance(part, Function) for part in walk(tree))
        is_replacement = any(
            is_call(part, "<-", "=") and not text_of(children(part)[1]) for part in walk(tree)
        )
        uses_function = any(function_defined_by(self.trees[each]) for each in self.inputs[at])
        from_r = set[str]().union(*(self.sets[each] for each in self.inputs[at] & (self.in_r | self.unsure)))
        needs_text = any(map(_takes_code, self.calls[at])) or bool(from_r & _labelled_in(tree))
        return has_function or is_replacement or uses_function or needs_text

    def _drawing(self) -> set[int]:
        """A page is drawn by one side. Where both might draw on one, R draws them all."""
        is_rs = has_rs = is_shared = False
        for at, roles in enumerate(self.roles):
            is_away = at in self.in_r or (self.is_port and at in self.unsure)
            may_draw = at in self.in_r and not self.sets[at] and not package_loaded_by(self.trees[at])
            if "start" in roles or (may_draw and not roles and self.is_port):
                is_rs = is_away
            is_shared |= self.is_port and "add" in roles and is_rs != is_away
            arranges = any("arrange" in earlier for earlier in self.roles[: at + 1])
            has_rs |= arranges and (may_draw or bool(roles) and (is_away or at in self.unsure))
        return {at for at, roles in enumerate(self.roles) if roles} if is_shared or has_rs else set()

    def handovers(self) -> dict[int, Handover]:
        found, known = {}, set[str]()
        for at in range(len(self.trees)):
            known |= self.sets[at]
            is_opening = at in self.in_r and self.calls[at] & _OPENING
            named = known if is_opening else self.sets[at]
            if at in self.in_r or at in self.unsure:
                found[at] = Handover(at in self.in_r, frozenset(named))
        return found


def _outer_assignments(definition: Node) -> set[str]:
    return assigned_in(definition) - {function_defined_by(definition)}
