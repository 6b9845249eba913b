"""Calls that make, find or remove variables by name."""

from __future__ import annotations

from dataclasses import replace

from rlike.port.analysis import kinds, library
from rlike.port.analysis.files import sourced_name
from rlike.port.analysis.kinds import Kind
from rlike.port.analysis.reading import assigned_names, matched, own_parts, string_of, strings_of, text_of
from rlike.port.emit import calls, lookup, variables
from rlike.port.emit.code import INVISIBLE_NONE, NONE, Code, Line, code, string
from rlike.port.emit.context import Context, Destination
from rlike.port.emit.forms import Forms
from rlike.syntax.tree import Call, Constant, Function, Name, Node, call, children, is_call, walk
from rlike.values.spelling import python_name

FORMS = Forms()

_SEED = ".Random.seed"
_GLOBAL = (".GlobalEnv", "globalenv()")


def _own_variables(context: Context) -> list[str]:
    """The variables that may exist now, but for the translator's temporaries."""
    scope = context.scope
    return [
        name
        for name in scope.settled | scope.state
        if scope.kind_of(name) != Kind.UNSET and " at " not in name
    ]


@FORMS.add("statement", "rm", "remove")
def _remove(context: Context, node: Call, destination: Destination) -> list[Line]:
    given, rest = matched(node, "...", "list", "envir")
    listed, scope = given.get("list"), context.scope
    is_all = isinstance(listed, Call) and listed.name in ("ls", "objects") and not _is_selective(listed)
    more = _own_variables(context) if is_all else [] if listed is None else strings_of(listed)
    if more is None or "envir" in given or context.body.is_thunk:
        for name in _own_variables(context):
            scope.state[name] = scope.kind_of(name) | Kind.UNSET
        return destination.take(context, _with_all_names(context, node))
    names = list(dict.fromkeys([*filter(None, (text_of(each.value) for each in rest)), *more]))
    lines = [context.emit(context.ours("restore_random_seed").call(NONE))] if _SEED in names else []
    certain = [name for name in names if scope.is_set(name) and name not in context.survey.methods]
    if certain:
        lines.append(
            context.emit("del ", ", ".join(variables.spelled(context, scope, name) for name in certain))
        )
    # Deleting a variable that Python may not have would be an error.
    if others := [name for name in names if name not in certain and variables.is_defined(context, name)]:
        variables.mention(context, call("c", *map(Name, others)))
        lines.append(context.emit(context.ours("forget").call(*map(string, others))))
    scope.state |= {name: Kind.UNSET for name in names if name in context.variables(scope)}
    # What R finds beneath a removed variable, such as a data set, is to be found again.
    lines += lookup.inheritances(context)
    return lines + destination.take(context, INVISIBLE_NONE)


def _is_selective(node: Call) -> bool:
    return any(not (each.name or "").startswith("all") for each in node.arguments)


def _with_all_names(context: Context, node: Call) -> Code:
    """A call of the library that may meet any variable, and so has to know R's spelling of each."""
    for name in (name for scope in context.scope.chain() for name in context.variables(scope)):
        if context.names[name] != name and " at " not in name:
            context.r_names[context.names[name]] = name
    return calls.call(context, node)


@FORMS.add("expression", "ls", "objects")
def _list_variables(context: Context, node: Call) -> Code | None:
    names = _own_variables(context)
    if node.arguments or lookup.is_open(context) or not all(map(context.scope.is_set, names)):
        # The translator's own variables get names that ls() hides.
        context.r_names |= {name: f".{name}" for name in context.names.invented()}
        return _with_all_names(context, replace(node, function=Name("ls")))
    texts = [Constant("character", name) for name in names if not name.startswith(".")]
    return context.expression(call("sort", call("c", *texts)) if texts else call("character"))


@FORMS.add("expression", "environment", "parent.frame", "globalenv", "as.environment", "sys.frame")
def _environment(context: Context, node: Call) -> Code:
    context.facts.mark("set from anywhere")
    open_scope(context)
    return _with_all_names(context, node)


@FORMS.add("expression", "exists")
def _exists(context: Context, node: Call) -> Code | None:
    name = string_of(node.operands[0]) if node.operands else None
    if name == _SEED:
        return context.expression(call("!", call("is.null", Name(_SEED))))
    if name and len(node.operands) == 1 and (name in library.r_names() or context.scope.is_set(name)):
        return code("True", kind=kinds.TRUTH)
    variables.mention(context, Name(name or ""))
    return None


@FORMS.add("rewrite", "get", "assign")
def _by_name(context: Context, node: Call) -> Node | None:
    given, rest = matched(node, "x", "value") if node.name == "assign" else matched(node, "x")
    name = string_of(given.get("x"))
    if not name or (rest and name != _SEED):
        return None
    if "value" in given:
        return call("<-", Name(name), given["value"], span=node.span)
    return Name(name, span=node.span)


@FORMS.add("expression", "assign", "eval", "evalq", "list2env")
def _setting_by_name(context: Context, node: Call) -> Code:
    written = _with_all_names(context, node)
    given, _ = matched(node, "x", "value", "pos", "envir")
    place = given.get("envir") or given.get("pos") if node.name == "assign" else None
    if node.name != "assign" or place is None:
        open_scope(context, _prefix(given.get("x")) if node.name == "assign" else "")
    return written


@FORMS.add("expression", "textConnection")
def _text_connection(context: Context, node: Call) -> Code:
    given, _ = matched(node, "object", "open")
    written = calls.call(context, node)
    if "open" in given and not (string_of(given["open"]) or "w").startswith("r"):
        # What is written to it goes into a variable.
        context.facts.mark("set from anywhere")
        open_scope(context)
    return written


def _prefix(node: Node | None) -> str:
    """How a computed name is sure to start."""
    is_pasted = isinstance(node, Call) and node.name in ("paste", "paste0") and node.operands
    return (string_of(node.operands[0]) if isinstance(node, Call) and is_pasted else None) or ""


def open_scope(context: Context, prefix: str = "") -> None:
    """From here on, variables that start with `prefix` may hold anything, or exist unseen."""
    scope = context.scope
    context.facts.mark("opened")
    context.is_opened = True
    if scope.parent is not None:
        context.facts.mark("opened", scope.key)
    for name in (name for name in _own_variables(context) if name.startswith(prefix)):
        scope.state[name] = scope.kind_of(name) | kinds.UNKNOWN
        context.facts.learn_variable(scope.key, name, kinds.UNKNOWN)
        context.definitions.pop(name, None)


@FORMS.add("expression", "load")
def _load(context: Context, node: Call) -> Code:
    file = string_of(node.operands[0]) if len(node.operands) == 1 else None
    known = context.analysis.folder.variables(file) if file and context.current is context.top else None
    if known and not any(name in context.survey.called for name in known):
        # No name in the file is one that the port imports, so the library's load() will do.
        written = context.ours("load", library.LIBRARY).call(string(file or ""))
    else:
        written = calls.call(context, node)
    if not known or any(context.names[name] != python_name(name) for name in known):
        open_scope(context)
    for name, kind in (known or {}).items():
        variables.bind(context, name, kind)
        variables.learn_result(context, context.scope, name, kinds.UNKNOWN | kinds.EITHER)
    return written.shown(Kind.HIDDEN)


@FORMS.add("statement", "source")
def _source(context: Context, node: Call, destination: Destination) -> list[Line]:
    analysis, file = context.analysis, sourced_name(node)
    if file is None or file not in analysis.sourced or context.current is not context.top:
        written = calls.call(context, node)
        context.facts.mark("opened")
        context.facts.mark("searches")
        if context.scope.parent is not None:
            context.facts.mark("set from anywhere")
        else:
            open_scope(context)
        return destination.take(context, written)
    names = _define_sourced(context, file)
    module = (
        None
        if context.facts.has("defers to sourced") or len(node.operands) > 1
        else analysis.module_for(file)
    )
    if module is None:
        context.facts.mark("searches")
        return destination.take(context, calls.call(context, node))
    context.modules.append(file)
    used = sorted(context.names[name] for name in names if name in analysis.own.called | analysis.own.passed)
    return [context.emit(f"from {module} import {', '.join(used)}" if used else f"import {module}")]


def _define_sourced(context: Context, file: str, seen: tuple[str, ...] = ()) -> list[str]:
    """Take on the variables and packages of a sourced file."""
    names: list[str] = []
    for statement in context.analysis.sourced[file]:
        inner = sourced_name(statement)
        if inner in context.analysis.sourced and inner not in (*seen, file):
            names += _define_sourced(context, inner or "", (*seen, file))
        elif is_call(statement, "library", "require"):
            context.expression(statement)
        elif any(
            is_call(part, "source", "load", "assign", "eval", "attach", "data")
            for part in own_parts(statement)
        ):
            open_scope(context)
        if any(is_call(part, "<<-") for part in walk(statement)):
            context.facts.mark("set from anywhere")
        for name in assigned_names(statement):
            is_function = isinstance(children(statement)[-1], Function)
            variables.bind(context, name, Kind.FUNCTION if is_function else kinds.UNKNOWN)
            variables.learn_result(
                context, context.scope, name, kinds.ARGUMENT | _visibility(context, statement)
            )
            names.append(name)
    return names


def _visibility(context: Context, node: Node) -> Kind:
    """Whether a call of the function that a statement defines prints, as far as its last step shows."""
    has_exits = any(is_call(part, "return", "invisible") for part in walk(node))
    while isinstance(node, Function) or (
        is_call(node, "{", "<-", "=") and isinstance(children(node)[-1], Call | Function)
    ):
        if is_call(node, "<-", "=") and not isinstance(children(node)[-1], Function):
            return kinds.EITHER
        node = children(node)[-1]
    entry = context.find(node.name) if isinstance(node, Call) and not context.is_form(node) else None
    is_shown = entry is not None and entry.is_function and not entry.declared.prints
    return Kind.SHOWN if is_shown and not has_exits else kinds.EITHER
