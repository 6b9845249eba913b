"""Finding what a name means, by R's rules."""

from __future__ import annotations

import builtins
from dataclasses import replace

import rlike
from rlike.port import runtime
from rlike.port.analysis import kinds, library
from rlike.port.analysis.effects import Effect
from rlike.port.analysis.kinds import Fields, Kind
from rlike.port.analysis.reading import ARROWS, DOTS, own_parts, parameters_of, root_of, string_of
from rlike.port.emit import data_sets, fields, variables
from rlike.port.emit.code import ATOM, Code, Group, Line, anonymous, code, string
from rlike.port.emit.context import Context, Scope
from rlike.syntax.tree import Call, Constant, Function, Name, Node, call, is_call
from rlike.values.spelling import python_name

_TRUTHS = {"T": "True", "F": "False"}
# Operators that cannot fail unless an operand does, or is a string.
_HARMLESS = ("(", "-", "+", "*", "/", "^", "$", "<", ">", "==", "!")


def read(context: Context, node: Name) -> Code:
    found = _look_up(context, node, context.scope) or _not_found(context, node)
    if found.kind & kinds.VALUES and _is_changed_meanwhile(context, node):
        return context.ours("copy_of").call(found, kind=found.kind)
    return found


def _is_changed_meanwhile(context: Context, node: Name) -> bool:
    """Whether a later part of the same expression may assign into the variable, as f can in `v + f()`."""
    if not variables.is_changed(context, node.name):
        return False
    calls = [part for part in own_parts(context.current or node) if isinstance(part, Call)]
    if not is_call(context.current, "{", "if", "for", "while", "repeat", "switch", "try", "tryCatch") and any(
        part.name in ARROWS and root_of(part) == node.name and part.span.start > node.span.end > 0
        for part in calls
    ):
        return True
    return node.name in context.survey.superassigned and any(
        part.name not in ARROWS
        and part.span.end >= node.span.end > 0
        and context.analysis.effects.of_call(part) & Effect.WRITES
        for part in calls
    )


def _look_up(context: Context, node: Name, scope: Scope | None) -> Code | None:
    if scope is None:
        return _outside_script(context, node)
    found = _in_scope(context, node, scope)
    for mask in scope.masks:
        found = _masked(context, mask, node.name, found)
    return found


def _in_scope(context: Context, node: Name, scope: Scope) -> Code | None:
    name = node.name
    if name not in context.variables(scope):
        if scope.parent and context.facts.has("opened", scope.key) and name not in _TRUTHS:
            return _by_name(context, name)
        return _look_up(context, node, scope.parent)
    kind = variables.current_kind(context, scope, name)
    if scope.parent is None:
        return _global(context, node, kind)
    # An inner function may run before its enclosing one has set the variable.
    if not scope.is_set(name) and _is_visible_from(context, scope.parent, name):
        context.facts.mark("inherits", scope.key, name)
    return variables.reference(context, scope, name, kind)


def _by_name(context: Context, name: str) -> Code:
    """A variable that only running the script can find."""
    variables.mention(context, Name(name))
    found = context.ours("get").call(string(name), kind=kinds.UNKNOWN)
    return replace(found, aliases=frozenset({name}))


def _global(context: Context, node: Name, kind: Kind) -> Code | None:
    name = node.name
    if kind == Kind.UNSET:
        return _outside_script(context, node)
    if not context.module.is_set(name) and _may_be_attached(context, name):
        return _by_name(context, name)
    if _may_be_unset(context, name) and _is_library_value(context, name):
        context.facts.mark("inherits", context.module.key, name)
    return variables.reference(context, context.module, name, kind)


def _may_be_unset(context: Context, name: str) -> bool:
    """Whether a global may not be there when the code being written runs."""
    is_removed = context.scope is not context.module and name in context.survey.removed
    return is_removed or not context.module.is_set(name)


def _is_library_value(context: Context, name: str) -> bool:
    entry = context.find(name)
    is_constant = name in (*_TRUTHS, ".GlobalEnv") or (entry is not None and not entry.is_function)
    return is_constant or data_sets.lookup(context, name) is not None


def _is_visible_from(context: Context, scope: Scope, name: str) -> bool:
    if _is_library_value(context, name) or is_open(context) or _may_be_attached(context, name):
        return True
    return any(outer.masks or name in context.variables(outer) for outer in scope.chain())


def _masked(context: Context, mask: Code, name: str, otherwise: Code | None) -> Code | None:
    """A name where columns come first. Code whose names could mean either is left to the evaluator."""
    if mask.kind.fields is not None:
        is_column = name in mask.kind.fields.kinds
    else:
        is_column = otherwise is None or not (otherwise.aliases and could_be_variable(context, name))
    return _required_column(context, mask, name) if is_column else otherwise


def _required_column(context: Context, data: Code, name: str) -> Code:
    """A name that can only be a column. If the data may lack it, `d["x"]` stops where `d.x` is NULL."""
    found = column(context, data, name)
    if data.kind.fields is not None:
        return found
    checked = code(data.at_least(ATOM), Group("[", (string(name),), "]"), kind=found.kind)
    return replace(checked, aliases=found.aliases)


def column(context: Context, data: Code, name: str) -> Code:
    """A column that the script names without its data."""
    found = fields.field_of(context, data.of(data.kind.having(_with_field(data.kind, name))), name)
    context.columns[str(found)] = name
    return found


def _with_field(data: Kind, name: str) -> Fields:
    usual = Kind.ATOMIC | kinds.ANY_CONTENT if not data & (Kind.LIST | Kind.MODEL) else kinds.ARGUMENT
    return kinds.fields_of({name: data.fields.kinds.get(name, usual) if data.fields else usual})


def could_be_variable(context: Context, name: str) -> bool:
    """Whether a name has a meaning as a value, if it is no column."""
    return (
        variables.is_defined(context, name)
        or _is_library_value(context, name)
        or name in context.survey.called
    )


def is_undefined(context: Context, name: str) -> bool:
    """Whether nothing that the translator knows of can give a name a value."""
    is_scripts = name in context.survey.assignments or name in context.survey.parameters or name[:2] == ".."
    is_unseen = (
        is_open(context) or context.facts.has("attached") or any(x.masks for x in context.scope.chain())
    )
    return not (is_scripts or is_unseen or could_be_variable(context, name) or name in library.r_names())


def may_fail(context: Context, node: Node) -> bool:
    if isinstance(node, Name):
        if node.name in context.variables(context.scope) and not context.scope.is_set(node.name):
            return context.scope.parent is None and not context.attached and context.find(node.name) is None
        return node == DOTS or not (could_be_variable(context, node.name) or context.find(node.name))
    if not isinstance(node, Call) or node.name == "~":
        return False
    if node.name == ":":
        return not all(
            isinstance(each, Constant | Name) and not may_fail(context, each) for each in node.operands
        )
    operands = node.operands[:1] if node.name == "$" else node.operands
    has_text = node.name not in ("c", "list", "==", "rep") and any(
        string_of(each) is not None for each in operands
    )
    if node.name in ("-", "+", "!") and operands == [Constant("NULL", None)]:
        return True
    outside = [x.name for x in operands if isinstance(x, Name) and not variables.is_defined(context, x.name)]
    if node.name in _HARMLESS and any(x and x.is_function for x in map(context.find, outside)):
        return True
    is_harmless = node.name in _HARMLESS or library.has_trait(node.name, "harmless")
    return not is_harmless or has_text or any(may_fail(context, each) for each in operands)


def _may_be_attached(context: Context, name: str) -> bool:
    if context.scope is not context.module and context.facts.has("attached"):
        is_simple = len(context.attached) == 1 and not context.facts.has("attached again")
        if not is_simple:
            return context.facts.has("attached", name) or context.facts.has("attached", None)
    return any(
        each.data is None or each.data.kind.fields is None or name in each.data.kind.fields.kinds
        for each in context.attached
    )


def _attached(context: Context, name: str, otherwise: Code | None) -> Code:
    """A name that attached data may have."""
    is_static = context.scope is context.module or not context.facts.has("attached again")
    if context.scope is not context.module and otherwise and otherwise.kind != Kind.FUNCTION:
        # The function may run after a detach(), which uncovers the library's value.
        is_static = is_static and "detach" not in context.survey.called
        context.facts.mark("searches")
    candidates = [
        each
        for each in reversed(context.attached)
        if each.data is None or each.data.kind.fields is None or name in each.data.kind.fields.kinds
    ]
    data = candidates[0].data if is_static and candidates else None
    if data is not None and (
        fields.has_field(data.kind, name) or (len(candidates) == 1 and otherwise is None)
    ):
        context.facts.mark("read", candidates[0].key, name)
        if context.facts.has("replaced", candidates[0].key, name):
            context.facts.mark("stale", candidates[0].key)
        return _required_column(context, data, name)
    if otherwise is not None and otherwise.kind == Kind.FUNCTION and is_static and not candidates:
        return otherwise
    return _by_name(context, name)


def from_library(context: Context, name: str) -> Code | None:
    if name == ".GlobalEnv":
        return context.expression(call("globalenv"))
    if name in _TRUTHS:
        return code(_TRUTHS[name], kind=Kind.SCALAR | kinds.TRUTHS)
    if data_set := data_sets.lookup(context, name):
        return data_sets.reference(context, data_set)
    entry = context.find(name)
    if entry is None:
        return None
    kind = Kind.SCALAR | Kind.NUMBER if name == "pi" else library.kind_of(entry.value)
    return replace(context.ours(entry.name, entry.module).of(kind), aliases=frozenset({name}))


def _outside_script(context: Context, node: Name) -> Code | None:
    name, known = node.name, from_library(context, node.name)
    is_masked = any(scope.masks for scope in context.scope.chain())
    # Data that have a column T would have made the script write TRUE.
    is_flag = name in _TRUTHS and not context.facts.has("attached", name)
    if _may_be_attached(context, name) and not is_flag and not (is_masked and known is None):
        return _attached(context, name, known)
    if not is_open(context) or is_masked or name in (*_TRUTHS, "pi", ".GlobalEnv"):
        return known
    if known is not None:
        is_function = known.kind == Kind.FUNCTION or context.is_shared
        return _by_name(context, name) if is_function else known.of(known.kind | kinds.ARGUMENT)
    lacks_package = any(package not in library.PACKAGES for package in context.packages)
    if lacks_package or name in library.r_names() or context.names[name] != python_name(name):
        found = context.ours("find_variable").call(string(name))
    else:
        found = code(context.names[name], kind=kinds.ARGUMENT)
    return replace(found, aliases=frozenset({name}))


def _not_found(context: Context, node: Name) -> Code:
    name = node.name
    if library.has_method(name):
        return library_method(context, name)
    if name == "version" and (found := from_library(context, "R.version")):
        return found
    if name in library.r_names() or name in (".Class", ".Group", ".Method"):  # set only inside a method
        return context.unsupported(node, name, f"rlike does not have R's {name}", "object")
    if context.packages:
        message = f"object '{name}' not found; it may come from {' or '.join(context.packages)}"
        return context.unsupported(node, name, message + data_sets.advice(context, name), "object")
    context.report(
        node,
        "warning",
        name,
        f"object '{name}' is used, but nothing defines it{data_sets.advice(context, name)}",
    )
    # Python's own error for a name will do, unless the name means something to it.
    own = context.names[name]
    if own == name and not (
        hasattr(builtins, own) or own in runtime.__all__ or own in dir(rlike) or context.is_shared
    ):
        return code(own, kind=kinds.ARGUMENT)
    return context.ours("not_found").call(string(name), kind=kinds.ARGUMENT)


def library_method(context: Context, name: str) -> Code:
    """A method such as print.default, as a function."""
    return context.ours("get").call(string(name), kind=Kind.FUNCTION)


def function_owner(context: Context, name: str) -> Scope | None:
    """The scope whose variable a call of `name` may mean. Like R, this passes over other values."""
    entry = context.find(name)
    shadowed = entry.is_function if entry else name in library.r_names() and name not in _TRUTHS
    holders = [scope for scope in context.scope.chain() if name in context.variables(scope)]
    for scope in holders:
        kind = variables.current_kind(context, scope, name)
        if kind & Kind.FUNCTION or (kind & Kind.UNTOLD and _is_given_unseen(context, scope.function, name)):
            return scope
    candidates = (scope for scope in holders if variables.current_kind(context, scope, name) != Kind.UNSET)
    return None if shadowed else next(candidates, None)


def _is_given_unseen(context: Context, function: Function | None, name: str) -> bool:
    """Whether it is a parameter that a caller out of sight may give a function for."""
    if function is None or name not in parameters_of(function):
        return False
    return context.survey.name_of(function) is not None and context.survey.has_unseen_callers(function)


def read_function(context: Context, scope: Scope, name: str) -> Code:
    kind = variables.current_kind(context, scope, name)
    own = variables.reference(context, scope, name, kind)
    is_certain = kind & (kinds.HOLDERS | Kind.UNSET) == Kind.FUNCTION
    is_certain &= scope is not context.module or not _may_be_unset(context, name)
    holders = [each for each in context.scope.chain() if name in context.variables(each)]
    is_hidden = holders[0] is not scope and variables.spelled(context, holders[0], name) == variables.spelled(
        context, scope, name
    )
    outer = holders[holders.index(scope) + 1 :]
    if is_hidden or (not is_certain and any(context.variables(each)[name] & Kind.FUNCTION for each in outer)):
        # Python has one variable of a name in sight, where R looks further for a function.
        variables.mention(context, Name(name))
        return context.ours("get").call(string(name), code('mode="function"'), kind=Kind.FUNCTION)
    fallback = None if is_certain else from_library(context, name)
    if fallback and fallback.kind & Kind.FUNCTION:
        return context.ours("function_or").call(anonymous([], own), fallback, kind=Kind.FUNCTION)
    return own


def inheritances(context: Context) -> list[Line]:
    """Start each variable that may be read before it is assigned with the value R would find outside."""
    scope, lines = context.scope, []
    for name in list(context.variables(scope)):
        if scope.kind_of(name) != Kind.UNSET:
            continue
        if context.facts.has("inherits", scope.key, name):
            value = _inherited(context, name)
            lines.append(context.emit(variables.bind(context, name, value.kind), " = ", value))
        elif scope.parent and context.facts.has("bound in thunk", scope.key, name):
            lines.append(context.emit(variables.spelled(context, scope, name), ": object"))
    return lines


def _inherited(context: Context, name: str) -> Code:
    if name == ".GlobalEnv":
        return context.expression(call("globalenv"))
    parent = context.scope.parent
    owner = variables.owner_of(context, parent, name)
    if owner is None:
        is_known = not is_open(context) and not _may_be_attached(context, name)
        value = from_library(context, name) if is_known else None
        if value is None or value.kind & Kind.FUNCTION:
            context.facts.mark("searches")
            value = context.ours("inherited").call(string(name))
    elif owner is context.module:
        kind = context.variables(owner)[name]
        value = context.ours("inherited").call(string(context.names[name]), kind=kind)
    else:
        outer = variables.reference(context, owner, name, context.variables(owner)[name])
        value = context.ours("copy_of").call(outer, kind=outer.kind)
    return value


def library_function(context: Context, name: str) -> Code | None:
    entry = context.find(name)
    if entry is None or not entry.is_function:
        return library_method(context, name) if library.has_method(name) else None
    function = context.ours(entry.name, entry.module).of(Kind.FUNCTION)
    # The script has a method for a function that rlike, unlike R, does not dispatch.
    if name in context.survey.with_methods and entry.declared.methods is None and name != "print":
        return context.ours("generic").call(string(name), kind=Kind.FUNCTION)
    return function


def is_open(context: Context) -> bool:
    """Whether assign(), load() or source() may have made names that the script never assigns."""
    return context.facts.has("opened") and (context.scope is not context.module or context.is_opened)
