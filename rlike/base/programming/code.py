"""Making, reading and evaluating code. From Python, code is written as R text in a string."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rlike.base.programming.variables import as_environment, parent_frame
from rlike.language import export, method
from rlike.language.code import (
    PRINT_WIDTH,
    Expression,
    Language,
    as_argument,
    as_code,
    as_node,
    call_of_parts,
    from_node,
)
from rlike.language.environments import ABSENT, Environment
from rlike.language.evaluator import DOTS, code_of, evaluate
from rlike.language.generics import render
from rlike.language.index import PUBLIC
from rlike.language.literals import literal_of
from rlike.language.matching import MISSING, dots
from rlike.language.python_scopes import Workspace, own_environment
from rlike.syntax import deparse as writing
from rlike.syntax import parser
from rlike.syntax.tree import Argument, Call, Function, Name, Node, RSyntaxError, map_children, walk
from rlike.values import List, RError, RStops, Vector, as_value
from rlike.values.inputs import as_count, as_text, as_texts, refuse_arguments
from rlike.values.spelling import python_name
from rlike.values.types import storage


@export(quotes=("expr",))
def quote(expr: Any) -> Any:
    """R code as a value: a call, a name or a constant.

    >>> eval(quote("x^2 + 1"), rlike.list(x=3))
    10.0
    """
    return from_node(as_code(expr, "expr"))


@export(quotes=("...",), labels=True)
def expression(*sources: Any, **named_sources: Any) -> Expression:
    """Several pieces of code, such as mathematical labels: `expression("hat(mu)[1]", "sigma^2")`."""
    pairs = dots(sources, named_sources)
    names = [name for name, _ in pairs]
    return Expression([from_node(as_code(x, "...")) for _, x in pairs], names if any(names) else None)


@export(quotes=("...",), scoped=True)
def bquote(*expr: Any, where: Any = None, splice: bool = False, **values: Any) -> Any:
    """Code in which each `.(x)` is replaced by its value: one given by name, or else a variable's.

    >>> bquote("sigma == .(s)", s=1.5)
    sigma == 1.5
    """
    if len(expr) != 1:
        raise RError("bquote() takes one piece of code: give 'where' by name")
    scope = own_environment() if where is None else as_environment(where)

    def value(node: Node) -> Any:
        source = writing.deparse(node)
        given = [values[name] for name in (source, python_name(source)) if name in values]
        found = given[0] if given else evaluate(node, Environment(values, scope))
        return found.elements[0] if given and isinstance(found, Expression) and len(found) == 1 else found

    def spread(each: Argument) -> list[Argument]:
        if splice and isinstance(each.value, Call) and each.value.name == "..":
            return [
                as_argument(*pair) for pair in List(as_value(value(each.value.operands[0]))).named_elements()
            ]
        return [Argument(each.name, each.value and filled(each.value))]

    def filled(node: Node) -> Node:
        if not isinstance(node, Call):
            return map_children(node, filled)
        if node.name == "." and len(node.operands) == 1:
            return as_node(value(node.operands[0]))
        return Call(filled(node.function), tuple(part for each in node.arguments for part in spread(each)))

    return from_node(filled(as_code(expr[0], "expr")))


@export(quotes=("expr",), scoped=True)
def substitute(expr: Any, env: Any = None) -> Any:
    """Code with its names replaced by their values in a list or an environment, other than the global one."""
    scope = own_environment() if env is None else as_environment(env)
    node = as_code(expr, "expr")
    return from_node(node if type(scope) is Workspace else substituted(node, scope.own_variable))


def substituted(node: Node, value_of: Callable[[str], Any]) -> Node:
    """`value_of` gives ABSENT for a name that stays."""
    if isinstance(node, Name):
        found = ABSENT if node == DOTS else value_of(node.name)
        return node if found is ABSENT or found is MISSING else as_node(code_of(found))
    if isinstance(node, Call) and DOTS in node.operands and (given := value_of("...")) is not ABSENT:
        spread = [as_argument(name, code_of(x)) for name, x in given]
        own = [(each, each.value and substituted(each.value, value_of)) for each in node.arguments]
        arguments = [x for each, new in own for x in (spread if new == DOTS else [Argument(each.name, new)])]
        return Call(substituted(node.function, value_of), tuple(arguments))
    return map_children(node, lambda part: substituted(part, value_of))


@export(scoped=True, calls=True, draws=True, prints=True, traits=("runs code",))
def eval(expr: Any, envir: Any = None, enclos: Any = None) -> Any:
    """Run code in an environment, or with a list or data frame in front of `enclos`."""
    if envir is None or isinstance(envir, Environment):
        return evaluate(expr, envir or own_environment())
    return evaluate(expr, own_environment() if enclos is None else as_environment(enclos), envir)


@export(scoped=True, calls=True, draws=True, prints=True, traits=("runs code",))
def eval_parent(expr: Any, n: Any = 1) -> Any:
    """Run code where the running function was called from."""
    return evaluate(expr, parent_frame(n))


@export(quotes=("expr",), scoped=True, calls=True, draws=True, prints=True, traits=("runs code",))
def evalq(expr: Any, envir: Any = None, enclos: Any = None) -> Any:
    """`eval` of R text."""
    return eval(Language(as_code(expr, "expr")), envir, enclos)


@export(quotes=("expr",), scoped=True, calls=True, draws=True, prints=True)
def local(expr: Any, envir: Any = None) -> Any:
    """Run R text in an environment of its own, so that what it assigns stays there."""
    return evalq(expr, Environment({}, own_environment()) if envir is None else envir)


@export
def parse(file: Any = None, n: Any = None, text: Any = None, keep_source: bool = False) -> Expression:
    """The statements of some R text, or of a file, not yet evaluated."""
    refuse_arguments("parse", keep_source=keep_source)
    if text is None and file is None:
        raise RError("parse() needs 'text' or 'file'")
    lines = PUBLIC.readLines(file) if text is None else PUBLIC.as_character(text)
    try:
        statements = parser.parse("\n".join(map(str, as_value(lines)))).statements
    except RSyntaxError as error:
        raise RStops(f"the text is not R code: {error}") from None
    most = None if n is None or as_count(n, "n", -1) < 0 else as_count(n, "n")
    return Expression(map(from_node, statements[:most]))


@export
def str2lang(s: Any) -> Any:
    """The call, name or constant that one string spells."""
    return quote(as_text(s, "s"))


@export
def str2expression(text: Any) -> Expression:
    """The statements that some strings spell."""
    return parse(text=as_texts(text, "text"))


def _lines(x: Any, width: int | None) -> list[str]:
    node = literal_of(x)
    if isinstance(node, Name):
        return [node.name]
    if isinstance(node, Function) and callable(x):
        heading = writing.deparse(Function(node.parameters, Name("x")), width)[len("function") : -1]
        return f"function {heading}\n{writing.deparse(node.body, width)}".split("\n")
    return writing.deparse(node, width).split("\n")


@export(returns="text", traits=("shows code",))
def deparse(expr: Any, width_cutoff: Any = PRINT_WIDTH, nlines: Any = -1) -> Vector:
    """Code or a value as lines of R text."""
    lines = _lines(expr, as_count(width_cutoff, "width_cutoff", 20, 500))
    most = as_count(nlines, "nlines", -1)
    return Vector(storage.strings(lines[:most] if most > 0 else lines))


@export(returns="text", traits=("shows code",))
def deparse1(expr: Any, collapse: Any = " ", width_cutoff: Any = 500) -> str:
    """Code or a value as one string of R text."""
    return as_text(collapse, "collapse").join(deparse(expr, width_cutoff))


@export(invisible=True, traits=("shows code",))
def dput(x: Any, file: Any = "") -> Any:
    """Write the R code that makes a value."""
    PUBLIC.cat("\n".join(_lines(x, PRINT_WIDTH)) + "\n", file=file)
    return x


@export(labels=True)
def call(name: Any, *args: Any, **kwargs: Any) -> Language:
    """The call of a named function with some values or code as its arguments."""
    arguments = tuple(as_argument(*pair) for pair in dots(args, kwargs))
    return Language(Call(Name(as_text(name, "name")), arguments))


@export
def as_call(x: Any) -> Language:
    """The call whose function and arguments are the elements of a list."""
    if not isinstance(x, List | Language):
        raise RStops("'x' must be a list of a function and its arguments")
    return x if isinstance(x, Language) else Language(call_of_parts(x))


@export
def as_name(x: Any) -> Language:
    """A string as a name."""
    return x if is_name(x) else Language(Name(as_text(PUBLIC.as_character(x), "x")))


@export
def as_symbol(x: Any) -> Language:
    """The same as `as_name`."""
    return as_name(x)


@export
def as_expression(x: Any) -> Expression:
    """Code, or a list or vector of it, as an expression."""
    if isinstance(x, List):
        return Expression(x.elements, x.r_names)
    return Expression([x] if isinstance(x, Language) else as_value(x))


@export(returns="truth")
def is_call(x: Any) -> bool:
    """Whether it is a call, as a formula is."""
    return isinstance(x, Language) and x.r_type == "language"


@export(returns="truth")
def is_name(x: Any) -> bool:
    """Whether it is a name."""
    return isinstance(x, Language) and x.r_type == "symbol"


@export(returns="truth")
def is_symbol(x: Any) -> bool:
    """The same as `is_name`."""
    return is_name(x)


@export(returns="truth")
def is_expression(x: Any) -> bool:
    """Whether it is an expression."""
    return isinstance(x, Expression)


@export(returns="truth")
def is_language(x: Any) -> bool:
    """Whether it is a call, a name or an expression."""
    return isinstance(x, Language | Expression)


@export(returns="text")
def all_names(expr: Any, functions: bool = True, max_names: Any = -1, unique: bool = False) -> Vector:
    """The names in some code, in order. A string is read as a formula."""
    given = expr if isinstance(expr, Expression) else [expr]
    nodes = [as_code(x, "expr") if isinstance(x, str) and "~" in x else as_node(x) for x in given]
    parts = [part for node in nodes for part in walk(node)]
    called = set() if functions else {id(part.function) for part in parts if isinstance(part, Call)}
    names = [part.name for part in parts if isinstance(part, Name) and part.name and id(part) not in called]
    most = as_count(max_names, "max_names", -1)
    return Vector(
        storage.strings(list(dict.fromkeys(names) if unique else names)[: None if most < 0 else most])
    )


@export(returns="text")
def all_vars(expr: Any, functions: bool = False, max_names: Any = -1, unique: bool = True) -> Vector:
    """The variables in some code or a formula.

    >>> all_vars("log(y) ~ a * b")
    [1] "y" "a" "b"
    """
    return all_names(expr, functions, max_names, unique)


@method(render, Language)
def _render(x: Language) -> str:
    return "\n" if x.node == Name("") else f"{x.text(PRINT_WIDTH)}\n"


@method(render, Expression)
def _render_expression(x: Expression) -> str:
    return writing.deparse(literal_of(x), PRINT_WIDTH) + "\n"


@method("format", Language)
def _format(x: Language) -> Vector:
    return deparse(x)


@method("as.character", Language)
def _as_character(x: Language) -> Vector:
    return Vector(x.texts())


@method("as.character", Expression)
def _expression_as_character(x: Expression) -> Vector:
    return Vector(Language(call_of_parts(List([None, *x]))).texts()[1:])


@method("all.equal", Language)
def _all_equal(target: Language, current: Any) -> Any:
    return True if isinstance(current, Language) and target == current else "the code differs"


@method("as.list", Language)
def _as_list(x: Language) -> List:
    return x.parts()
