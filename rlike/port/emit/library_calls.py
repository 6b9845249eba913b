"""Calls of rlike's functions."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from rlike.language.operators import FUNCTIONS
from rlike.port.analysis import kinds, library
from rlike.port.analysis.effects import ACTIONS
from rlike.port.analysis.kinds import Fields, Kind
from rlike.port.analysis.library import Entry
from rlike.port.analysis.reading import (
    DOTS,
    matched,
    parameter_names,
    read_names,
    string_of,
    text_of,
    truth_of,
)
from rlike.port.emit import fields, functions, laziness, lookup, passing, statements, thunks, variables
from rlike.port.emit.code import Code, Ready, string
from rlike.port.emit.context import Context
from rlike.syntax.deparse import deparse
from rlike.syntax.grammar import is_syntactic
from rlike.syntax.tree import Argument, Call, Constant, Function, Name, Node, children, is_call, walk
from rlike.values.spelling import completions, python_name, without_keyword_escape

_MASKING = {"attach", "with", "subset", "transform"}
# R evaluates these outside the data, even where it looks among the columns for the other dots.
_NEVER_MASKED = ("data", "main", "sub", "xlab", "ylab")


def call(context: Context, node: Call, entry: Entry) -> Code:
    declared = entry.declared
    targets = parameter_names(node.arguments, entry.signature)
    _check_names(context, node, entry)
    arguments = list(zip(node.arguments, targets))
    # An empty argument counts among code, as in alist(a = ), and is a mistake among data, as in c(1, ).
    has_gap = any(each.value is None and target is None for each, target in arguments)
    if "..." not in declared.quotes and not (has_gap and not entry.signature.positional):
        arguments = _in_order_of_use(context, entry, passing.without_gaps(node.arguments, targets))
    values: dict[str | None, Code] = {}
    pairs, given = [], []
    for argument, target in arguments:
        value = _argument(context, node, entry, argument, target, values)
        given.append(kinds.UNKNOWN if value is None else value.kind)
        if value is not None and argument.value is not None:
            values[target] = value
            if declared.quoting and is_shown_as_text(entry, node, argument, target, value.kind):
                value = passing.with_r_text(context, argument.value, value)
        pairs.append((argument.name, value))
    makes_labels = declared.labels or (declared.calls and _passes_labels_on(context, arguments))
    labels = [makes_labels and not target for _, target in arguments]
    # Where all the data come in the dots, as in cat(), a name does not move one to the end.
    is_all_dots = not entry.signature.positional and entry.signature.takes_any_name and not declared.methods
    written = passing.in_python_order(context, pairs, labels, [is_all_dots and not x for _, x in arguments])
    function = lookup.library_function(context, entry.r_name) if node.name else None
    function = function or context.ours(entry.name, entry.module)
    if "shows package" in declared.traits and is_call(node.function, "::"):
        function = context.ours("qualified").call(string(deparse(children(node.function)[1])), function)
    _note_consequences(context, node, entry, given, values)
    if (
        entry.r_name in context.survey.with_methods
        or {"Math", "Summary"} & context.survey.with_methods
        and declared.methods
    ):
        methods = context.survey.methods_of(entry.r_name)
        results = kinds.join(functions.result_of(context, functions.key_of(each)) for each in methods)
        is_hidden = entry.is_invisible() and not results & Kind.SHOWN
        return function.call(*written).shown(Kind.HIDDEN if is_hidden else kinds.EITHER)
    kind = entry.result(given).having(_fields(context, node, entry, given))
    if declared.lazy and not declared.returns and "expr" in values:
        # A handler may give the result instead.
        has_handlers = len(values) > 1 and None in values
        visibility = kinds.EITHER if has_handlers else values["expr"].visibility
        written_call = function.call(*written, kind=kinds.UNKNOWN | Kind.ABSENT)
        return replace(written_call, visibility=visibility, aliases=values["expr"].aliases)
    return function.call(*written, kind=kind).shown(_visibility(node, entry, given))


def _in_order_of_use(
    context: Context, entry: Entry, arguments: list[tuple[Argument, str | None]]
) -> list[tuple[Argument, str | None]]:
    """R's functions use their arguments in the order of the parameters, which shows when several draw."""
    first = entry.declared.order
    order = [*first, *entry.signature.positional, None, *entry.signature.names]
    if entry.declared.eager or not (first or any(each.name for each, _ in arguments)):
        return arguments

    def rank_of(each: Argument, target: str | None) -> int:
        return order.index(each.name if each.name in first else target)

    acting = [
        (each.name is not None, at, rank_of(each, target))
        for at, (each, target) in enumerate(arguments)
        if isinstance(each.value, Call) and laziness.effect_of(context, each.value) & ACTIONS
    ]
    ranks = [rank for _, _, rank in sorted(acting)]
    if ranks == sorted(ranks) or any(target is None and not each.name for each, target in arguments):
        return arguments
    ordered = sorted(arguments, key=lambda pair: rank_of(*pair))
    return [(replace(each, name=target or each.name), target) for each, target in ordered]


def _argument(
    context: Context, whole: Call, entry: Entry, argument: Argument, target: str | None,
    earlier: dict[str | None, Code],
) -> Code | None:  # fmt: skip
    node, declared = argument.value, entry.declared
    if node is None and declared.labels and not declared.quotes:
        return context.ours("required").call(context.ours("MISSING"), string("..."))
    if node is None or isinstance(node, Ready) or node == DOTS:
        return passing.argument_value(context, argument)
    if (target or "...") in declared.quotes:
        if declared.calls:
            report_lacking(context, node)
        return as_text(context, node)
    if target in declared.lazy or argument.name in ("panel.first", "panel.last"):
        with context.perhaps():
            function, _, result = thunks.thunk(
                context, node, is_seen=_shows_visibility(context, whole, entry, target)
            )
        # What a function gives is no variable's own value.
        is_fresh = isinstance(node, Call) and not context.is_form(node)
        aliases = frozenset(() if is_fresh else read_names(node))
        return replace(function, visibility=result & kinds.EITHER, aliases=aliases)
    if is_call(node, "~") and entry.takes_formula():
        return as_text(context, node).of(kinds.STRING | Kind.FORMULA)
    if target == "subset" and target in declared.masks and string_of(node) is not None:
        # The library would take a bare string for code, but here it is a row's name.
        return context.ours("c").call(context.expression(node))
    if _is_masked(context, whole, entry, argument, target):
        return context.ours("quote").call(as_text(context, node))
    if declared.calls and target in ("FUN", "f", "what"):
        return passing.function_value(context, node, _handed_over(entry, whole, earlier))
    is_models_field = (
        isinstance(node, Call) and python_name(text_of(children(node)[-1]) or "") in context.model_fields
    )
    if "asks" in declared.traits and not (is_models_field and entry.r_name == "length"):
        argument = replace(argument, value=fields.lenient(node))
    value = passing.argument_value(context, argument)
    if entry.r_name == "list" and argument.name and value:
        context.facts.learn(("field", argument.name), kinds.without_plain(value.kind).flags_only())
    return value


def _shows_visibility(context: Context, whole: Call, entry: Entry, target: str | None) -> bool:
    """Whether the library has to be told that the code which it runs gave its value invisibly."""
    if entry.r_name == "withVisible":
        return True
    is_mixed = any(Kind.SHOWN & functions.result_of(context, ("thunk", each.span)) for each in whole.operands)
    is_passed_on = target == "expr" and not entry.declared.returns and context.is_seen(whole)
    return is_passed_on and (is_mixed or len(whole.arguments) > 1)


def as_text(context: Context, node: Node) -> Code:
    """R code that the port keeps as text, for the evaluator."""
    variables.mention(context, node)
    return string(deparse(node))


def report_lacking(context: Context, node: Node) -> None:
    """List the functions that code calls and rlike lacks, where the code itself is not translated."""
    for part in walk(node):
        if isinstance(part, Call) and (name := part.name) and name not in context.survey.assignments:
            is_known = (
                context.is_form(part) or context.find(name) or library.has_method(name) or name in FUNCTIONS
            )
            if not (is_known or variables.is_defined(context, name)):
                context.report(part, "function", name, f"rlike has no {name}()")


def _is_masked(context: Context, whole: Call, entry: Entry, argument: Argument, target: str | None) -> bool:
    """Whether an argument of a model or a plot, such as `subset`, may name columns of its data."""
    masks, name = entry.declared.masks, target or argument.name
    is_dots = "..." in masks and argument.name not in (None, *_NEVER_MASKED) and target not in ("x", "y")
    if not (name in masks or is_dots) or argument.value is None:
        return False
    if entry.r_name == "update":
        # Its data are the fit's, so any name may be a column.
        return any(read_names(argument.value))
    given, _ = matched(whole, "formula", "data")
    formula, data = given.get("formula") or given.get("x"), given.get("data")
    if isinstance(formula, Name) and variables.is_defined(context, formula.name):
        has_formula = bool(lookup.read(context, formula).kind & Kind.FORMULA)
    else:
        has_formula = is_call(formula, "~", "as.formula", "formula")
    if data is None or not (has_formula or Argument("data", data) in whole.arguments and name in masks):
        return False
    known = lookup.read(context, data).kind.fields if isinstance(data, Name) else None
    names = set(read_names(argument.value)) - {"T", "F", "pi"}
    return any(
        known is None or name in known.kinds or not lookup.could_be_variable(context, name) for name in names
    )


def may_make_labels(context: Context, function: Function) -> bool:
    """Whether the names in a function's dots may end up in a result."""
    calls = (part for part in walk(function.body) if isinstance(part, Call) and DOTS in part.operands)
    entries = (context.find(part.name) for part in calls)
    return any(is_call(part, "...names", "hasArg", "match.call") for part in walk(function.body)) or any(
        entry is None or not entry.is_function or entry.declared.labels for entry in entries
    )


def _passes_labels_on(context: Context, arguments: list[tuple[Argument, str | None]]) -> bool:
    for function in (each.value for each, target in arguments if target in ("FUN", "f")):
        name = text_of(function) or ""
        own = [function] if isinstance(function, Function) else context.survey.definitions.get(name, [])
        entry = context.find(name)
        if any(may_make_labels(context, each) for each in own) or (
            entry and entry.is_function and entry.declared.labels
        ):
            return True
    return False


def note_if_large(context: Context, callee: Function, value: Code) -> None:
    """Copying a list at each call, or a vector that is then assigned into, would take quadratic time."""
    is_changed = any(variables.is_changed(context, name) for name in value.aliases)
    is_long_list = value.kind & Kind.LIST and value.kind.fields is None
    if value.aliases and value.kind & kinds.VALUES and (is_changed or is_long_list):
        context.facts.mark("given large values", functions.key_of(callee))


def _note_consequences(
    context: Context, node: Call, entry: Entry, given: list[Kind], values: dict[str | None, Code]
) -> None:
    for name, kind in entry.fields.items():
        context.model_fields[name] = context.model_fields.get(name, Kind.NOTHING) | kind
    may_get_formula = kinds.join(given[:1]) & Kind.TEXT and (
        entry.takes_formula() or "formula" in entry.r_name
    )
    if entry.declared.scoped or may_get_formula:
        context.facts.mark("searches")
    if "catches" in entry.declared.traits:
        context.follow_r()
    if entry.r_name in ("save", "save.image"):
        context.facts.mark("shows functions")
    if "shows code" in entry.declared.traits:
        statements.note_shown(context, kinds.join(given[:1]))
    if entry.declared.calls and not any(isinstance(each, Function) for each in node.operands):
        passed = kinds.join(given[1:]) | kinds.element_of(kinds.join(given) & (Kind.LIST | Kind.NULLS))
        functions.pass_to_unknown(context, passed)
    if entry.r_name in context.survey.with_methods:
        functions.pass_to_unknown(context, kinds.join(given))
    if entry.declared.calls and None in values:
        for callee in (
            each
            for name in map(text_of, node.operands)
            for each in context.survey.definitions.get(name or "", ())
        ):
            note_if_large(context, callee, values[None])


def _fields(context: Context, node: Call, entry: Entry, given: list[Kind]) -> Fields | None:
    """The fields of a call's result, where the call spells them out or keeps those of a data frame."""
    names = [each.name or "" for each in node.arguments]
    if entry.r_name == "list" and DOTS not in node.operands and (all(names) or not names):
        return kinds.fields_of(dict(zip(names[::-1], map(kinds.without_plain, given[::-1]))))
    if (
        entry.r_name == "data.frame"
        and all(map(is_syntactic, names))
        and not kinds.join(given) & (Kind.NULL | Kind.FRAME)
    ):
        columns = [name for name in names if python_name(name) not in entry.signature.names]
        return kinds.fields_of(dict.fromkeys(columns, Kind.ATOMIC | kinds.ANY_CONTENT))
    if "keeps columns" in entry.declared.traits and given and kinds.held_only_in(given[0], Kind.FRAME):
        return given[0].fields
    file = string_of(node.operands[0]) if node.operands else None
    options = {python_name(each.name or ""): _literal(each.value) for each in node.arguments[1:]}
    if file and None not in options.values() and "" not in options and context.survey.called & _MASKING:
        found = context.analysis.folder.table(entry.r_name, file, tuple(options.items()))
        # The port should outlast a change in the type of a column.
        if found and found.fields and found & Kind.FRAME:
            return kinds.fields_of(dict.fromkeys(found.fields.kinds, Kind.ATOMIC | kinds.ANY_CONTENT))
    return None


def _literal(node: Node | None) -> Any:
    return node.value if isinstance(node, Constant) else truth_of(node)


def _check_names(context: Context, node: Call, entry: Entry) -> None:
    for name in filter(None, (each.name for each in node.arguments)):
        fitting = completions(without_keyword_escape(python_name(name)), entry.signature.names)
        if not (fitting or entry.signature.takes_any_name):
            message = f"rlike's {entry.r_name}() has no argument '{name}'"
            context.report(node, "argument", f"{entry.r_name}({name}=)", message)


def _handed_over(entry: Entry, node: Call, values: dict[str | None, Code]) -> list[Kind]:
    """The kinds of the arguments that a library function will call its FUN with."""
    names = entry.signature.names
    count = max((len(each.parameters) for each in node.operands if isinstance(each, Function)), default=1)
    known = []
    if not {"MARGIN", "INDEX", "Y"}.isdisjoint(names) and "X" in names:
        known = [Kind.ATOMIC | kinds.ANY_CONTENT] * (1 + ("Y" in names))
    elif names[:2] == ("X", "FUN") and (items := values.get("X")):
        known = [kinds.element_of(kinds.boxed_kind(items.kind))]
    return [*known, *[kinds.UNKNOWN] * count][:count]


def is_shown_as_text(entry: Entry, node: Call, argument: Argument, target: str | None, kind: Kind) -> bool:
    """Whether the source text of an argument can reach a label or a printout."""
    strings = map(string_of, walk(argument.value)) if argument.value and entry.takes_formula() else ()
    if not entry.is_graphical and any("~" in (text or "") for text in strings):
        # The library would show such a string as a formula, which is what it means in Python.
        return not entry.r_name.startswith("model.")
    if (
        isinstance(argument.value, Constant | Ready)
        or kind & Kind.FORMULA
        or (target or argument.name) in entry.declared.masks
        and kind == kinds.UNKNOWN
    ):
        return False
    if isinstance(argument.value, Function):
        return target in ("FUNcluster", "statistic", "ran_gen", "cost")
    if entry.declared.labels:
        has_level = any(each.name == "deparse.level" for each in node.arguments)
        is_symbol_only = "symbol labels" in entry.declared.traits and not has_level
        return argument.name is None and (isinstance(argument.value, Name) or not is_symbol_only)
    if not entry.is_graphical or "unlabelled" in entry.declared.traits:
        return "unlabelled" not in entry.declared.traits and not entry.r_name.startswith("model.")
    if kinds.held_only_in(kind, Kind.FRAME) or (
        kinds.held_only_in(kind, Kind.MODEL) and not isinstance(argument.value, Name)
    ):
        return False
    titles = {"xlab", "ylab"} | ({"main"} if entry.r_name == "hist" else set())
    is_data = argument.name is None or target in entry.signature.names[:2]
    return is_data and not titles <= {each.name for each in node.arguments}


def _visibility(node: Call, entry: Entry, given: list[Kind]) -> Kind:
    ways = {f"{each.name}={str(truth_of(each.value)).upper()}" for each in node.arguments}
    are_names = all(kind & kinds.TYPES == Kind.TEXT and not kind & kinds.LISTS for kind in given)
    ways |= {"names"} if are_names and not any(each.name for each in node.arguments) else set()
    ways |= set() if node.arguments else {"nothing"}
    if not ways.isdisjoint(entry.declared.shown_for):
        return Kind.SHOWN
    if entry.r_name == "do.call" and node.operands:
        applied = library.find(text_of(node.operands[0]) or "")
        return kinds.EITHER if applied is None else Kind.HIDDEN if applied.is_invisible() else Kind.SHOWN
    if (
        entry.declared.scoped
        and entry.declared.calls
        and entry.declared.prints
        and not entry.declared.invisible
    ):
        return kinds.EITHER
    return Kind.HIDDEN if entry.is_invisible() else Kind.SHOWN
