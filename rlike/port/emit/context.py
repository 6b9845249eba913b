"""The state of one pass over a script.

A script is translated repeatedly until its `Facts` stop growing, so that a loop knows what its own end
does to a variable, and a function knows what is assigned after it.
"""

from __future__ import annotations

import functools
import keyword
import re
import unicodedata
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from rlike.base.datasets import catalogue
from rlike.port import runtime
from rlike.port.analysis import library
from rlike.port.analysis.kinds import ARGUMENT, Kind, join
from rlike.port.analysis.script import Analysis
from rlike.port.emit.code import Code, Line, code, string
from rlike.syntax.tree import Function, Name, Node, walk
from rlike.values.spelling import python_name

Category = Literal["function", "object", "argument", "construct", "syntax", "warning"]
State = dict[str, Kind]
Key = TypeVar("Key")

MODULE = "module"
_RESERVED = (
    "rlike",
    "runtime",
    "R_NAMES",
    "R_RULES",
    "dots",
    "named_dots",
    "__debug__",
    "__builtins__",
    "__name__",
)


class Problem(NamedTuple):
    """Something in the R code that rlike lacks or, as a "warning", that looks like damage."""

    line: int
    category: Category
    subject: str
    message: str

    @property
    def is_suspicion(self) -> bool:
        """Whether the code will run, but perhaps not as its author meant."""
        return self.subject == "<"


class Facts:
    """What earlier passes learnt. Entries only ever grow."""

    def __init__(self) -> None:
        self.kinds: dict[Hashable, Kind] = {}
        self.variables: dict[Hashable, dict[str, Kind]] = {}
        self.marks: set[Hashable] = set()
        self.grew = False

    def learn(self, key: Hashable, kind: Kind) -> Kind:
        """Add to what `key` may be, and return all of it."""
        return self._add(self.kinds, key, kind)

    def learn_variable(self, place: Hashable, name: str, kind: Kind) -> None:
        self._add(self.variables.setdefault(place, {}), name, kind)

    def mark(self, *key: Hashable) -> None:
        self.grew |= key not in self.marks
        self.marks.add(key)

    def has(self, *key: Hashable) -> bool:
        return key in self.marks

    def _add(self, table: dict[Key, Kind], key: Key, kind: Kind) -> Kind:
        before = table.get(key)
        table[key] = kind if before is None else before | kind
        self.grew |= table[key] != before
        return table[key]


@dataclass
class Loop:
    key: Hashable
    exits: list[State | None] = field(default_factory=list)
    # The states in which a round ends.
    ends: list[State | None] = field(default_factory=list)


@dataclass
class Body:
    """The body of the Python function, or module, being written."""

    # A thunk is a `def` that only delays some of its R scope's code, and shares that scope's variables.
    is_thunk: bool = False
    # Whether it may run at any later time, when the variables have changed.
    is_late: bool = False
    declarations: dict[str, str] = field(default_factory=dict)
    loops: list[Loop] = field(default_factory=list)


class Attached(NamedTuple):
    """Data that the script has attached by now. `data` is None where only running it can tell."""

    label: str
    data: Code | None
    key: Hashable


@dataclass
class Scope:
    """An R environment: the script's, or a function's."""

    key: Hashable
    parent: Scope | None = None
    function: Function | None = None
    # The Python name of the function.
    name: str = ""
    # What the running statement has changed, over what the earlier ones left. Branches copy only the former.
    state: State = field(default_factory=dict)
    settled: State = field(default_factory=dict)
    is_reachable: bool = True
    # Data whose columns hide variables, inside with() and the like. The innermost is last.
    masks: list[Code] = field(default_factory=list)
    # Variables of the functions around it that only its quoted code names.
    mentions: set[str] = field(default_factory=set)

    def chain(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent

    def kind_of(self, name: str, state: State | None = None) -> Kind:
        found = (self.state if state is None else state).get(name)
        return self.settled.get(name, Kind.UNSET) if found is None else found

    def is_set(self, name: str) -> bool:
        return not self.kind_of(name) & Kind.UNSET

    def settle(self) -> None:
        self.settled |= self.state
        self.state = {}

    def snapshot(self) -> State | None:
        return dict(self.state) if self.is_reachable else None

    def merge(self, *states: State | None) -> None:
        """Continue from any one of several states. None is one that is never reached."""
        reached = [state for state in states if state is not None]
        self.is_reachable = bool(reached)
        if reached:
            names = dict.fromkeys(name for state in reached for name in state)
            self.state = {name: join(self.kind_of(name, state) for state in reached) for name in names}


class Names:
    """A distinct Python name for each R name in a script."""

    def __init__(self, statements: Iterable[Node], unavailable: Iterable[str] = ()) -> None:
        nodes = [node for statement in statements for node in walk(statement)]
        found = [node.name for node in nodes if isinstance(node, Name)]
        found += [each.name or "" for node in nodes if isinstance(node, Function) for each in node.parameters]
        self.mentioned = frozenset(found)
        self._python: dict[Hashable, str] = {}
        self.owners: dict[str, Hashable] = dict.fromkeys((*_RESERVED, *unavailable))
        self._counts: dict[str, int] = {}
        # Names that need no change choose first, so that a_b stays a_b beside a.b.
        for name in sorted(self.mentioned, key=lambda name: (identifier(name) != name, name)):
            self[name]

    def __getitem__(self, r_name: str) -> str:
        return self._python.get(r_name) or self.fresh(identifier(r_name), r_name)

    def fresh(self, wanted: str, owner: Hashable) -> str:
        """A name like `wanted` that belongs to `owner` alone."""
        if owner not in self._python:
            name = wanted
            while name in self.owners or (name in runtime.__all__ and not _is_variable(owner)):
                self._counts[wanted] = self._counts.get(wanted, 1) + 1
                name = f"{wanted}_{self._counts[wanted]}"
            self._python[owner], self.owners[name] = name, owner
        return self._python[owner]

    def invented(self) -> list[str]:
        """The names of the helpers and temporaries so far, which stand for no variable of the script."""
        return [name for owner, name in self._python.items() if not _is_variable(owner)]


def _is_variable(owner: Hashable) -> bool:
    """A variable's owner is its R name, or for a renamed local, its scope and that name."""
    name = owner[-1] if isinstance(owner, tuple) and len(owner) == 2 else owner
    return isinstance(name, str) and " at " not in name


def identifier(r_name: str) -> str:
    """The project's spelling of a name, stretched to those that need backticks in R."""
    if r_name.endswith("<-"):
        r_name = "set_" + r_name[:-2]
    r_name = re.sub(r"^%(.*)%$", r"infix_\1", unicodedata.normalize("NFKC", r_name))
    name = "".join(each if f"_{each}".isidentifier() else "_" for each in python_name(r_name))
    name = name if name.isidentifier() else "x" + name
    return name + "_" if keyword.iskeyword(name) else name


class Destination:
    """What becomes of a statement's value. This one discards it."""

    # Whether it has a use for a value that R would not print.
    wants_hidden = False
    # Whether it tells such a value from others.
    sees_visibility = False

    def take(self, context: Context, value: Code) -> list[Line]:
        # A name that nothing defines fails even here.
        has_effect = len(value.parts) > 1 or (value.kind == ARGUMENT and not value.aliases)
        return [context.emit(value)] if has_effect else []


DISCARD = Destination()


class Context(ABC):
    """Everything the parts of the translator share during one pass.

    Constructs nest in one another, so each part writes its operands through `expression` and `statement`.
    """

    def __init__(self, analysis: Analysis, names: Names, facts: Facts, is_shared: bool) -> None:
        self.analysis, self.survey, self.names, self.facts = analysis, analysis.survey, names, facts
        # Whether other code uses the same namespace, as in a notebook.
        self.is_shared = is_shared
        self.comments = deque(analysis.program.comments)
        self.module = self.scope = Scope(MODULE)
        self.body = Body()
        self.line = 0
        # Definitions that must come before the statement being written.
        self.hoisted: list[Line] = []
        self.problems: list[Problem] = []
        self.imports: dict[str, set[str]] = {library.LIBRARY: set(), library.RUNTIME: set()}
        self.r_names: dict[str, str] = {}
        # How each column is written that the running statement names without its data.
        self.columns: dict[str, str] = {}
        # The definition that each global function is sure to have now, where a script has several.
        self.definitions: dict[str, Function] = {}
        self.model_fields: dict[str, Kind] = {}
        # Whether there may by now be variables that the script does not name.
        self.is_opened = False
        self.attached: list[Attached] = []
        self.was_attached = False
        # The innermost statement being written, the top-level one around it, and the variable it is for.
        self.current: Node | None = None
        self.top: Node | None = None
        self.target: str | None = None
        # The statement being written, if it matters whether its value is invisible.
        self.seen: Node | None = None
        # The sourced files that became imports.
        self.modules: list[str] = []
        # Packages and data sets that the script loads, where a name that rlike lacks may come from.
        self.packages: list[str] = []

    @functools.cached_property
    def data_packages(self) -> list[str]:
        """Those whose data sets are here."""
        return list(catalogue.all_packages())

    @abstractmethod
    def expression(self, node: Node) -> Code:
        """`node` as a Python expression."""

    @abstractmethod
    def statement(self, node: Node, destination: Destination) -> list[Line]:
        """The lines for `node`, after the definitions that its expressions need."""

    @abstractmethod
    def rewritten(self, node: Node) -> Node:
        """`node` in terms of simpler constructs, where there are any."""

    @abstractmethod
    def is_form(self, node: Node) -> bool:
        """Whether `node` is a call that Python writes in a way of its own."""

    def variables(self, scope: Scope) -> dict[str, Kind]:
        """Every variable that a scope assigns anywhere, with all that it ever holds."""
        return self.facts.variables.setdefault(scope.key, {})

    def ours(self, name: str, module: str | None = None) -> Code:
        """One of rlike's Python names: imported, or reached through its module where a variable hides it."""
        module = module or library.module_of(name)
        owner = self.names.owners.get(name)
        hidden = any(owner in self.variables(scope) for scope in self.scope.chain())
        # The library has a power() of R's, which is not the helper.
        hidden |= (
            module == library.RUNTIME
            and name in self.survey.called
            and name not in runtime.R_FUNCTIONS
            and bool(self.find(name))
        )
        if hidden or self.is_shared:
            return code(f"{module.rpartition('.')[2]}.{name}")
        self.imports[module].add(name)
        return code(name)

    def find(self, r_name: str | None) -> library.Entry | None:
        """The library's function or constant of a name, from the package that the script loaded last."""
        return library.find(r_name or "", tuple(reversed(self.packages)))

    def is_seen(self, node: Node) -> bool:
        """Whether the value of a call may be printed, unless it is invisible."""
        return self.seen is not None and self.seen.span == node.span

    def follow_r(self) -> None:
        """Have the port tell the values to give R's answer where they would suspect a slip in Python."""
        self.facts.mark("R_RULES")

    def temporary(self, wanted: str, node: Node) -> str:
        """An R name, unknown to the script, for a value that `node` needs to keep."""
        name = f"{wanted} at {node.span.start}-{node.span.end}"
        self.names.fresh(identifier(wanted), name)
        return name

    def emit(self, *pieces: str | Code) -> Line:
        return Line(code(*pieces), self.line)

    def report(self, node: Node, category: Category, subject: str, message: str) -> None:
        problem = Problem(node.span.line or self.line, category, subject, message)
        if problem not in self.problems:
            self.problems.append(problem)

    def unsupported(
        self, node: Node, subject: str, message: str = "", category: Category = "construct"
    ) -> Code:
        """List what cannot be carried over, and give code that raises in its place."""
        message = message or f"{subject} is not supported"
        self.report(node, category, subject, message)
        return self.ours("unsupported").call(string(message)).shown(Kind.HIDDEN)

    @contextmanager
    def inside(self, body: Body, scope: Scope | None = None) -> Iterator[None]:
        before = self.body, self.scope, self.line
        self.body, self.scope = body, scope or self.scope
        yield
        self.body, self.scope, self.line = before

    @contextmanager
    def perhaps(self) -> Iterator[None]:
        """Translate code that may not run."""
        before = self.scope.snapshot()
        yield
        self.scope.merge(before, self.scope.snapshot())
