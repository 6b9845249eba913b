"""Which of rlike's errors R is known to raise too. Only those give exit status 1, or reach a handler.

An error says so by its class, `RStops`. The checks that many functions share cannot, since R's functions
differ in what they let pass, so `_SHARED` names the strict ones. Any other error is a refusal of rlike's.
"""

from __future__ import annotations

import re
import traceback
from typing import Any

from rlike.language import evaluator, exports, operators, special_forms
from rlike.syntax.grammar import r_names
from rlike.values.conditions import ArgumentError, FieldError, RError, RStops, Unsupported, is_ported

# These act for the script, as its own operators and subscripts do.
_RUNNING_CODE = {module.__name__ for module in (evaluator, operators, special_forms)}
# Functions such as sapply and try only pass the script's call on.
_PASSING_ON = {"rlike.base.apply.lapply", "rlike.base.apply.apply_outer", "rlike.base.programming.catching"}
_OPERATORS = {*operators.FUNCTIONS, "operate", "replace"}

_DRAWS = "r(norm|unif|exp|binom|pois|gamma|beta|chisq|t|geom)"
_DENSITIES = "[dpq](norm|unif|exp|binom|pois|gamma|beta|chisq|t|f|geom)"
_VECTORS = "numeric|integer|character|logical|double|vector"
_MATHS = "sqrt|exp|log|log2|log10|abs|round|floor|ceiling|sin|cos|tan"
_NOT_NUMBERS = "^(column .* of )?'[xpq]' must hold numbers, but (holds text|is a factor)"

# The function that the script called, where "" is an operator or a subscript, and what rlike then says.
_SHARED = (
    # Operands of the wrong kind or shape.
    ("", r"^'\S+' needs (numbers|logical values or numbers), but was given (text|NULL)$"),
    ("", r"^'[-+*/^%]+' needs numbers, but was given a "),
    ("|t?crossprod", "do not conform|^the data frames differ in size|^a matrix product needs"),
    ("", "needs numbers, but was given (NULL|a character|a list)$|^cannot use a function as data"),
    (_MATHS, "needs numbers, but was given"),
    ("", "has no meaning for a Date and a (Date|numeric)$"),
    ("sum|prod", r"^\w+\(\) needs numbers, but was given (text|a list|a data.frame)"),
    ("sprintf", "cannot format a value of type character"),
    ("strsplit|startsWith|endsWith|writeLines", "must be a character vector"),
    ("sort|median", "^'x' must be a vector or matrix, not a (list|data.frame)"),
    ("[lsvm]?apply", "must be a function or the name of one"),
    (f"{_DENSITIES}|cor|cov|scale|(col|row)(Sums|Means)|cut|hist|density", _NOT_NUMBERS),
    ("prcomp|princomp|factanal|svd", _NOT_NUMBERS),
    # Arguments that are missing, surplus or out of range.
    (f"|{_MATHS}|mean|sum|sd|var|length|print", "is used, but has no value"),
    ("paste0?|cat|max|min|c", "is used, but has no value"),
    (f"{_DRAWS}|{_DENSITIES}|{_MATHS}|mean|sd|var|median|sample|[ls]apply|kmeans", r"missing \d required"),
    ("sqrt|exp|abs|length|nrow|ncol|sd", "takes .* positional arguments? but"),
    (f"{_DRAWS}|{_VECTORS}|seq|seq_len|rep", "^'(n|length|length_out|each)' .* but is -[1-9]"),
    ("matrix|sample", "^'(nrow|ncol|size)' .* but is -[1-9]"),
    (f"{_DRAWS}|{_VECTORS}|seq_len", "^'(n|length|length_out)' must be one number, but is NA"),
    (_VECTORS, "^'length' must be one number, but has length"),
    ("seq", "^'(from|to)' must be (finite|one number, but is NA)"),
    (r"cor|cov|(t|cor)\.test|kmeans|hclust|optim", "^'(method|use|alternative|algorithm)' must be one of"),
    (r"t\.test", "^'conf_level' must be between 0 and 1, but is [2-9]"),
    # Parts that do not fit together.
    ("matrix|array|(dim|row|col)names<-", "names were given"),
    (r"data\.frame|cbind", "different numbers of rows"),
    ("table", "must have one length"),
    (r"(t|cor)\.test|weighted\.mean", "^'[yw]' must have one value for each"),
    ("plot|lines|points", "^'x' has .* values but 'y' has (?!1$)"),
    ("subset|apply", "^subscript out of bounds|^undefined columns"),
    # Data that the method cannot take.
    (r"kmeans|prcomp|princomp|eigen|svd|cancor|cov\.wt|knn|cmdscale|lm", "(missing|infinite) value in row"),
    ("solve|chol|mahalanobis", "is singular|not positive definite"),
    ("qda", "^the covariance of class .* is singular"),
    (r"(t|var)\.test", "^'[xy]' has [01] values that are not missing"),
    (r"as\.(Date|POSIXct|POSIXlt)", "^none of the formats"),
    ("grepl?|g?sub|g?regexpr", r"missing \), unterminated|unterminated character set"),
    ("plot", "^'[xy]' has no finite values"),
    ("lines|points|abline|text|legend", "^there is no plot to add to"),
)


def is_gap(error: BaseException) -> bool:
    """Whether an exception comes of something that rlike lacks, or of a fault in it."""
    # A model of R's may have a field that ours lacks, and subscript 0 is an error only in Python.
    if isinstance(error, Unsupported | FieldError) or str(error).startswith("subscript 0"):
        return True
    # R's function may have an argument that ours lacks.
    if isinstance(error, ArgumentError) and "() has no argument" in str(error):
        return True
    return not isinstance(error, RError | NameError | RecursionError)


def r_would_stop(error: BaseException) -> bool:
    """Whether R is known to stop where this exception was raised."""
    if is_gap(error) or not isinstance(error, RError):
        return not is_gap(error)
    if hasattr(error, "condition"):
        return True
    if (absent := re.match("object '(.*?)' not found", str(error))) and absent[1] in r_names():
        return False
    called, module = _origin(error)
    # What one function of ours asks of a subscript, or of a function in another file, R's own need not.
    files = {function.__module__ for function in called}
    if isinstance(error, RStops) and len(files) <= (0 if module.startswith("rlike.values.") else 1):
        return True
    name = called[0].r_export.r_name if called else ""
    return any(re.fullmatch(names, name) and re.search(words, str(error)) for names, words in _SHARED)


def _origin(error: BaseException) -> tuple[list[Any], str]:
    """The public functions between the script's code and an error, outermost first, and its module."""
    called: list[Any] = []
    module = ""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        module, function = str(frame.f_globals.get("__name__")), exports.running_in(frame)
        if is_ported(frame) or module in _RUNNING_CODE:
            called = []
        elif function and function.r_export.r_name not in _OPERATORS:
            called = [*(each for each in called if each.__module__ not in _PASSING_ON), function]
    return called, module
