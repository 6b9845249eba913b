"""A script's own variables: their Python names, what they hold, and binding them."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from rlike.port.analysis import kinds
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import root_of
from rlike.port.emit import code as python
from rlike.port.emit.code import Code, Line, code, string
from rlike.port.emit.context import Context, Scope, State
from rlike.syntax.tree import Call, Name, Node, is_call, walk
from rlike.values.spelling import python_name


def spelled(context: Context, scope: Scope, name: str) -> str:
    """The Python name of a scope's variable."""
    if context.facts.has("inherits", scope.key, name) and owner_of(context, scope.parent, name) not in (
        None,
        context.module,
    ):
        # Python cannot read an enclosing function's variable and bind its own of the same name.
        return context.names.fresh(context.names[name] + "_local", (scope.key, name))
    return context.names[name]


def owner_of(context: Context, start: Scope | None, name: str) -> Scope | None:
    return next(
        (scope for scope in (start.chain() if start else ()) if name in context.variables(scope)), None
    )


def current_kind(context: Context, scope: Scope, name: str) -> Kind:
    """What a variable may hold now. From inside a function, that is anything it ever holds."""
    ever = context.variables(scope)[name]
    kind = ever if scope is not context.scope else scope.kind_of(name)
    if context.body.is_late or context.facts.has("superassigned", scope.key, name):
        kind |= ever
    return kind | kinds.UNKNOWN if context.facts.has("set from anywhere") else kind


def reference(context: Context, scope: Scope, name: str, kind: Kind) -> Code:
    if kind & Kind.SKIPPED:
        context.facts.mark("read after loop", scope.key, name)
    if kind & Kind.STAND_IN:
        context.facts.mark("seen as NULL", scope.key, name)
    written = code(spelled(context, scope, name), kind=kind.without(kinds.STATES))
    if kind & Kind.PROMISE:
        written = forced(context, written)
    return replace(written, aliases=frozenset({name}))


def forced(context: Context, parameter: Code) -> Code:
    may_hide = context.is_shared or context.facts.has("defers invisible")
    written = context.ours("force").call(parameter, kind=parameter.kind)
    return written.shown(kinds.EITHER if may_hide else Kind.SHOWN)


def given(context: Context, node: Node, value: Code) -> Code:
    """The value of `node`, checked if it is a parameter that a call leaves out and Python would not mind."""
    if not (isinstance(node, Name) and context.facts.has("left out", context.scope.key, node.name)):
        return value
    checked = context.ours("required").call(value, string(node.name), kind=value.kind)
    return replace(checked, aliases=value.aliases, visibility=value.visibility)


def is_defined(context: Context, name: str) -> bool:
    """Whether the script itself may have given the name a value by now."""
    return any(
        name in context.variables(scope) and current_kind(context, scope, name) != Kind.UNSET
        for scope in context.scope.chain()
    )


def note_change(context: Context, name: str, column: str | None = None) -> None:
    """attach() took a copy, so the port needs one too if the data change while their columns are in use."""
    for each in context.attached:
        if each.label == name and column is not None:
            context.facts.mark("replaced", each.key, column)
        elif each.label == name:
            context.facts.mark("stale", each.key)


def bind(context: Context, name: str, kind: Kind, is_part: bool = False) -> str:
    """Record an assignment to a variable of the current scope, and give its Python name."""
    scope = context.scope
    context.facts.learn_variable(scope.key, name, kind)
    scope.state[name] = kind
    if scope is context.module and not is_part:
        context.definitions.pop(name, None)
        note_change(context, name)
    target = spelled(context, scope, name)
    if context.body.is_thunk:
        _declare(context, scope, name)
    return target


def outer_owner(context: Context, name: str) -> Scope:
    """The scope that `<<-` assigns in."""
    return owner_of(context, context.scope.parent, name) or context.module


def mark_changed(context: Context, name: str) -> None:
    """Note that a variable is assigned into, so that it must share its value with no other."""
    context.facts.mark("changed", (owner_of(context, context.scope, name) or context.module).key, name)


def is_changed(context: Context, name: str) -> bool:
    owner = owner_of(context, context.scope, name) or context.module
    return context.facts.has("changed", owner.key, name)


def mention(context: Context, node: Node) -> None:
    """Let the evaluator find the variables of R code that the port keeps as text."""
    context.facts.mark("searches")
    for part in walk(node):
        if isinstance(part, Call) and part.name in context.survey.definitions:
            context.facts.mark("any", ("function", context.survey.definitions[part.name][-1].span))
            if context.survey.runs_code:
                context.facts.mark("defers to unknown")
        if is_call(part, "<<-") and (root := root_of(part)):
            owner = owner_of(context, context.scope, root) or context.module
            context.facts.learn_variable(owner.key, root, kinds.UNKNOWN)
            context.facts.mark("superassigned", owner.key, root)
        if isinstance(part, Name) and (found := owner_of(context, context.scope, part.name)):
            own = spelled(context, found, part.name)
            context.facts.mark("seen as NULL", found.key, part.name)
            if own != python_name(part.name):
                context.r_names[own] = part.name
            for scope in takewhile(lambda scope: scope is not found, context.scope.chain()):
                scope.mentions |= {own} if found.parent else set()


def keep_enclosing(context: Context) -> None:
    """Have a function keep those variables around it that R can reach without naming them."""
    scope, survey = context.scope, context.survey
    for outer in list(scope.chain())[1:-1]:
        for name in context.variables(outer):
            is_reached = name in survey.methods or (survey.opens_closures and " at " not in name)
            if is_reached and owner_of(context, scope, name) is outer:
                mention(context, Name(name))


def bind_outside(context: Context, name: str, kind: Kind) -> str:
    owner = outer_owner(context, name)
    context.facts.learn_variable(owner.key, name, kind)
    context.facts.mark("superassigned", owner.key, name)
    note_change(context, name)
    return _declare(context, owner, name)


def _declare(context: Context, owner: Scope, name: str) -> str:
    target = spelled(context, owner, name)
    context.body.declarations[target] = "global" if owner is context.module else "nonlocal"
    if context.body.is_thunk and owner is context.scope:
        context.facts.mark("bound in thunk", owner.key, name)
    return target


def after_stopping_in(context: Context, node: Node, before: State) -> State:
    """The state after code that may have stopped anywhere, or finished."""
    scope, ever = context.scope, context.variables(context.scope)
    touched = {part.name for part in walk(node) if isinstance(part, Name)}
    has_steps = any(is_call(part, "{", "for", "while", "repeat") for part in walk(node))
    return {
        name: kind
        | scope.kind_of(name, before)
        | (ever[name] if has_steps and name in touched else Kind.NOTHING)
        for name, kind in scope.state.items()
    }


def learn_result(context: Context, scope: Scope, name: str, result: Kind) -> None:
    context.facts.learn(("result", scope.key, name), result)


def unshared(context: Context, name: str, value: Code) -> Code:
    """`value`, copied if it or the variable `name` is ever changed in place while they are one object."""
    may_change = context.is_shared or any(is_changed(context, each) for each in (name, *value.aliases))
    if not (value.aliases and value.kind & kinds.VALUES and may_change):
        return value
    if kinds.is_value(value.kind) and not context.is_shared:
        return code(value.at_least(python.ATOM), ".copy()", kind=value.kind)
    return context.ours("copy_of").call(value, kind=value.kind)


def bind_either(context: Context, name: str, kind: Kind, is_outer: bool, is_part: bool = False) -> str:
    if is_outer and context.scope.parent is not None:
        return bind_outside(context, name, kind)
    return bind(context, name, kind, is_part)


def registration(context: Context, name: str, is_outer: bool = False) -> Code:
    """The decorator that makes a function an S3 method. One that a function defines serves only there."""
    is_local = (outer_owner(context, name) if is_outer else context.scope) is not context.module
    if is_local and context.names[name] != python_name(name):
        context.r_names[context.names[name]] = name
    return context.ours("local_method" if is_local else "method").call(string(name))


def store(context: Context, name: str, value: Code, is_outer: bool = False) -> Line:
    value = unshared(context, name, value)
    if value.kind & (Kind.FUNCTION | Kind.UNTOLD):
        learn_result(context, context.scope, name, kinds.UNKNOWN | Kind.SHOWN | Kind.HIDDEN)
    if name in context.survey.methods and value.kind & (Kind.FUNCTION | Kind.UNTOLD):
        value = registration(context, name, is_outer).call(value, kind=value.kind)
    return context.emit(bind_either(context, name, value.kind, is_outer), " = ", value)
