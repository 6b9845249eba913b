"""What ported code imports for the parts of R's language that Python has no word for."""

from typing import Any

import rlike
from rlike.base.programming.catching import catching, try_error, without_messages, without_warnings
from rlike.language.dispatch import current_generic, local_method, method, next_method
from rlike.language.matching import MISSING
from rlike.port.runtime.conditions import not_found, syntax_error, unsupported
from rlike.port.runtime.functions import (
    any_function,
    as_returned,
    autoprint,
    exit_actions,
    force,
    function_or,
    generic,
    hiding_result,
    in_order,
    invisibly,
    later,
    qualified,
    r_function,
    unevaluated,
    use_method,
    with_arguments,
)
from rlike.port.runtime.language import (
    and_then,
    assignable,
    boxed,
    chosen_case,
    colon,
    column_numbers,
    column_or,
    copy_of,
    divide,
    dropping,
    lazy_ifelse,
    listed,
    operator_function,
    or_else,
    or_empty,
    part,
    power,
    required,
    subscriptable,
    with_columns,
)
from rlike.port.runtime.running_call import (
    UseMethod,
    argument_text,
    match_call,
    nargs,
    substituted,
    sys_call,
    with_same_arguments,
)
from rlike.port.runtime.session import (
    getwd,
    install_packages,
    installed_packages,
    interactive,
    library,
    quit,
    require,
    setwd,
)
from rlike.port.runtime.workspace import (
    attached_columns,
    find_variable,
    forget,
    has_attached_data,
    imported_names,
    inherited,
    load,
    search,
)
from rlike.values import as_value
from rlike.values.operators.elementwise import negative

# These stand in for the R functions of the same names.
R_FUNCTIONS = [
    "getwd", "install_packages", "installed_packages", "interactive", "library", "load", "quit",
    "require", "search", "setwd",
]  # fmt: skip

__all__ = [
    "MISSING", "UseMethod", "and_then", "any_function", "argument_text", "as_returned", "as_value",
    "assignable", "attached_columns", "autoprint", "boxed", "catching", "chosen_case", "colon",
    "column_numbers", "column_or", "copy_of", "current_generic", "divide", "dropping", "exit_actions",
    "find_variable", "force", "forget", "function_or", "generic", "getwd", "has_attached_data",
    "hiding_result", "imported_names", "in_order", "inherited", "install_packages", "installed_packages",
    "interactive", "invisibly", "later", "lazy_ifelse", "library", "listed", "load", "local_method",
    "match_call", "method", "nargs", "negative", "next_method", "not_found", "operator_function", "or_else",
    "or_empty", "part", "power", "qualified", "quit", "r_function", "require", "required", "search",
    "setwd",
    "subscriptable", "substituted", "syntax_error", "sys_call", "try_error", "unevaluated", "unsupported",
    "use_method", "with_arguments", "with_columns", "with_same_arguments", "without_messages",
    "without_warnings",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Earlier ports import from here some functions that are now the library's."""
    return getattr(rlike, name)
