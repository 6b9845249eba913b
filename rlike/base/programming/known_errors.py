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

# Each of these calls the functions beside it just as R's does, so their errors are R's.
_CALLING = (
    ("update step stepAIC cv.glm", "lm glm aov glm.nb rlm nls loess lda qda multinom predict update"),
    ("clusGap", "kmeans pam"),
    ("density", "bw.*"),
    ("fitdistr", "optim"),
    ("isoMDS sammon", "cmdscale"),
    ("kde hpi", "hpi dpik Hpi"),
    ("lm.fit", "lm.wfit"),
    ("pacf", "acf"),
    ("pairwise.wilcox.test", "wilcox.test"),
    ("rmvt", "rmvnorm"),
    ("binomial poisson Gamma gaussian", "make.link"),
    ("aggregate by tapply ave", r"\w+\.test lm glm quantile density"),
)

_DRAWS = "r(norm|unif|exp|binom|pois|gamma|beta|chisq|t|geom)"
_DENSITIES = "[dpq](norm|unif|exp|binom|pois|gamma|beta|chisq|t|f|geom)"
_VECTORS = "numeric integer character logical double vector"
_MATHS = "sqrt exp log log2 log10 abs round floor ceiling sin cos tan"
_FITS = "lm lm.wfit glm glm.nb aov manova rlm regsubsets loess fitdistr lda qda"
_BY_VARIANCE = "prcomp princomp factanal cancor cov.rob cov.trob svd eigen ginv"
_BANDWIDTHS = "bw.(nrd0|SJ|ucv|bcv) dpik kde"
_CURVES = "approx(fun)? spline(fun)? smooth.spline"

_DATA = "^(column .* of )?'([xXyapqw]|train|test|data|newdata|Sigma|covmat|cov|mu|mean|weights|offset)'"
_NOT_NUMBERS = f"{_DATA} must hold numbers, but (holds text|is a factor)"
_NOT_ONE = "must be one number, but (is NA|has length)"
_TOO_FEW = "must be (a finite number of at least|one number, but is NA)"

# Patterns for the function that the script called ("" for an operator or subscript) and for rlike's message.
_SHARED = (
    # Operands of the wrong kind or shape.
    ("", r"^'\S+' needs (numbers|logical values or numbers), but was given (text|NULL)$"),
    ("", r"^'[-+*/^%]+' needs numbers, but was given a "),
    ("|t?crossprod", "do not conform|^the data frames differ in size|^a matrix product needs"),
    ("", "needs numbers, but was given (NULL|a character|a list)$|^cannot use a function as data"),
    (_MATHS, "needs numbers, but was given"),
    ("", "has no meaning for a Date and a (Date|numeric)$"),
    ("", "^this (list|data.frame) has no field"),
    ("sum prod", r"^\w+\(\) needs numbers, but was given (text|a list|a data.frame)"),
    ("sweep diff", "needs numbers, but was given text"),
    ("sprintf", "cannot format a value of type character"),
    ("strsplit startsWith endsWith writeLines", "must be a character vector"),
    ("sort median", "^'x' must be a vector or matrix, not a (list|data.frame)"),
    ("sd density hist cut (shapiro|cor|wilcox).test", "^'x' must be a vector or matrix, not a list"),
    ("[lsvm]?apply", "must be a function or the name of one"),
    (f"{_DENSITIES} cor cov scale (col|row)(Sums|Means) cut hist density quantile", _NOT_NUMBERS),
    (f"{_BY_VARIANCE} lda qda fitdistr cov.wt mahalanobis solve mvrnorm dbscan kde(2d)? poly", _NOT_NUMBERS),
    ("(wilcox|var|cor|shapiro|chisq|fisher|prop).test", _NOT_NUMBERS),
    ("kmeans knn knn.cv qr loess acf ccf", f"{_NOT_NUMBERS}, with"),
    ("lm glm aov barplot pairs", "must hold numbers, but holds text, with"),
    ("loess", "must hold numbers, but is a factor"),
    (
        f"{_BY_VARIANCE} kmeans dist cor cov var solve chol det scale",
        "^'[xXa]' must hold numbers, but is NULL",
    ),
    # Arguments that are missing, surplus or out of range.
    (f"|{_MATHS} mean sum sd var length print paste0? cat max min c", "is used, but has no value"),
    (f"{_DRAWS} {_DENSITIES} {_MATHS} mean sd var median sample [ls]apply kmeans", r"missing \d required"),
    ("sqrt exp abs length nrow ncol sd", "takes .* positional arguments? but"),
    (f"{_DRAWS} {_VECTORS} seq seq_len rep", "^'(n|length|length_out|each)' .* but is -[1-9]"),
    ("matrix sample", "^'(nrow|ncol|size)' .* but is -[1-9]"),
    (f"{_DRAWS} {_VECTORS} seq_len", "^'(n|length|length_out)' must be one number, but is NA"),
    (_VECTORS, "^'length' must be one number, but has length"),
    ("seq", "^'(from|to)' must be (finite|one number, but is NA)"),
    (
        "kmeans pam fanny knn knn.cv kNNdist cmdscale",
        f"^'(k|centers|nstart|iter_max)' ({_TOO_FEW}|{_NOT_ONE})",
    ),
    ("factanal prcomp poly clusGap", f"^'(factors|rank_|degree|K_max|B)' {_TOO_FEW}"),
    ("mvrnorm rmvnorm rmultinom sample combn nnet", f"^'([nm]|size)' {_TOO_FEW}"),
    ("cut hist contr.(poly|treatment)", f"^'(breaks|n|base)' {_TOO_FEW}"),
    ("cv.glm diff", "^'(K|lag|differences)' must be (at most|.* but is (NA|[01]|-.*)$)"),
    ("strtoi loess contr.treatment", "^'(base|degree)' must be at most"),
    ("quantile", "^'type' must be"),
    ("density", r"^'(bw|adjust)' must be (positive, .* but is (0$|-)|one number)"),
    ("loess lowess optimize uniroot smooth.spline", "^'(span|f|tol)' must be positive and finite"),
    ("integrate optimize uniroot", "^'(lower|upper)' must be one number, but is NA"),
    ("dbscan", f"^'(eps|minPts)' {_NOT_ONE}"),
    ("(t|wilcox).test", f"^'mu' {_NOT_ONE}"),
    ("(t|var|binom|prop).test", f"^'conf_level' ({_NOT_ONE}|must be between 0 and 1, but is (?![01]$))"),
    ("(binom|poisson).test", "^'[pr]' must be "),
    ("(t|wilcox|var|cor|binom|prop|ks).test", "^'alternative' must be one of"),
    ("cor cov cor.test kmeans hclust dist optim p.adjust", "^'(method|use|algorithm)' must be one of"),
    ("density predict", "^'(kernel|interval)' must be one of"),
    ("rmultinom dmultinom smooth.spline", "^'(prob|w)' must be finite, not negative"),
    ("cov.wt", "^'wt' must be finite, .* zero$"),
    # Parts that do not fit together.
    ("matrix array (dim|row|col)names<-", "names were given"),
    ("data.frame cbind", "different numbers of rows"),
    ("table mantelhaen.test", "must have one length"),
    (
        "(t|wilcox|cor|prop|chisq).test weighted.mean kde2d smooth.spline",
        "^'[ywpn]' must have one value for each",
    ),
    (
        "lda qda predict density cov.wt dmvnorm scale",
        "^'(prior|weights|wt|mean|center|scale)' must have one value for",
    ),
    ("lda qda knn knn.cv naiveBayes", "^there are .* rows, but '.*' has length"),
    ("(bartlett|fligner|kruskal|pairwise.t).test leveneTest", "values but there are .* group labels"),
    ("plot lines points", "^'x' has .* values but 'y' has (?!1$)"),
    (f"{_CURVES} lowess", "^'x' has .* values but 'y' has"),
    ("adjustedRandIndex", "labels, but 'y' has"),
    ("aggregate", "and each variable in 'by' needs as many"),
    ("subset apply relevel", "^subscript out of bounds|^undefined columns"),
    # Data that the method cannot take.
    (f"{_FITS} {_BY_VARIANCE} kmeans cov.wt knn knn.cv cmdscale", "(missing|infinite) value in row"),
    (
        "nnet multinom nls lsfit qr varimax mvrnorm kde Hpi clusGap Mclust",
        "(missing|infinite) value in row",
    ),
    ("dbscan kNNdist", "a missing value in row"),
    (f"{_BANDWIDTHS} kde2d smooth.spline", "^'[xy]' has (a missing|an infinite|a missing or infinite) value"),
    ("nlm", "^'p' must be finite"),
    ("acf ccf", "needs values, with none missing"),
    (
        f"{_BY_VARIANCE} kmeans pam fanny agnes diana dbscan knn fitdistr kde Hpi nls solve chol",
        "is empty: it has no",
    ),
    (f"{_BANDWIDTHS} bw.nrd kde2d", "^'x' must have at least 2 values"),
    ("(t|var|wilcox|ks).test", "^'[xy]' has [01] values that are not missing"),
    ("solve chol chol2inv backsolve forwardsolve mahalanobis rWishart", "is singular|not positive definite"),
    ("mvrnorm", "is not a covariance matrix"),
    ("cancor", "has rank 0"),
    ("glm", "^every weight is 0"),
    ("power.prop.test", "must be between 0 and 1|^no value of 'n' gives"),
    ("qda", "^the covariance of class .* is singular"),
    ("as.(Date|POSIXct|POSIXlt)", "^none of the formats"),
    ("scan read.(table|csv)", "should be (double|numeric|integer), but its entry"),
    ("grepl? g?sub g?regexpr", r"missing \), unterminated|unterminated character set"),
    ("plot boxplot", "^'[xy]' has no finite values"),
    ("lines points abline text legend", "^there is no plot to add to"),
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
    return any(_is_among(name, names) and re.search(words, str(error)) for names, words in _SHARED)


def _is_among(name: str, patterns: str) -> bool:
    return bool(re.fullmatch(patterns.replace(" ", "|"), name))


def _passes_on(outer: Any, inner: Any) -> bool:
    """Whether one public function calls another for the script."""
    return outer.__module__ in _PASSING_ON or any(
        _is_among(outer.r_export.r_name, callers) and _is_among(inner.r_export.r_name, called)
        for callers, called in _CALLING
    )


def _origin(error: BaseException) -> tuple[list[Any], str]:
    """The public functions between the script's code and an error, outermost first, and its module."""
    called: list[Any] = []
    module = ""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        module, function = str(frame.f_globals.get("__name__")), exports.running_in(frame)
        if is_ported(frame) or module in _RUNNING_CODE:
            called = []
        elif function and function.r_export.r_name not in _OPERATORS:
            called = [*(each for each in called if not _passes_on(each, function)), function]
    return called, module
