"""The differences of docs/differences.md that a statement's text gives away.

Those that depend on the data are noted where they arise, by `rlike.values.departures.departing`. A row must
be narrow enough not to excuse a fault: by the code that it needs, what is `seen`, or a tolerance.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from rlike.crosscheck.statements import function_called_by
from rlike.syntax.deparse import deparse
from rlike.syntax.tree import Node, walk
from rlike.values.departures import Departure


class Listed(NamedTuple):
    """A departure of some functions (a regular expression), in calls whose text has `code`."""

    functions: str
    departure: Departure
    code: str = ""
    # The package that R needs for it, if not one of its own.
    package: str = "base"


_STOPS = "only Python stops: "


def _mend(functions: str, reason: str, seen: str = "", code: str = "", rtol: float = 0) -> Listed:
    return Listed(functions, Departure(reason, seen, rtol, is_mend=True), code)


def _refusal(functions: str, message: str, reason: str = "R goes on where rlike stops") -> Listed:
    return _mend(functions, reason, f"{_STOPS}.*({message})")


def _other(functions: str, reason: str, rtol: float = 0, code: str = "", package: str = "base") -> Listed:
    return Listed(functions, Departure(reason, rtol=rtol), code, package)


def _extension(functions: str, message: str) -> Listed:
    return _mend(functions, "rlike takes input that R does not", f"only R stops: .*({message})")


_NAN_IN_R = r"R: .*\b(NA|NaN)\b|is (NA|NaN) in R"
_NAN_IN_PYTHON = r"Python: .*\b(NA|NaN)\b|(NA|NaN) in Python"
_MIXTURES = "Mclust|mclustBIC|densityMclust"

_LISTED = (
    # Where R is silently wrong.
    _mend("rbinom", "R's draws are too spread out at a huge variance", code=r"\de\+(0[89]|[1-9])|\d{9}"),
    _mend("qf", "R's qf loses digits of small quantiles, and at a large df", rtol=1e-5),
    _mend("chol|rmvnorm", "R keeps leftover entries in the rows past the rank", code='pivot = T|"chol"'),
    _mend("scale", "R scales a long constant to about 1", r"R: .*0\.999.*\n.*NaN|0\.999\d* in R and NaN"),
    _mend("lda|qda", "R's leave-one-out posteriors may underflow", _NAN_IN_R, "CV = T"),
    _mend("naiveBayes|predict", "an empty class gives NA posteriors in R's naiveBayes", _NAN_IN_R, '"raw"'),
    _mend("cutree", "at an infinite height R puts every object in a group of its own", code="h = Inf"),
    _mend(_MIXTURES, "R's BIC for a degenerate fit may be made of rounding error", _NAN_IN_PYTHON),
    _mend(_MIXTURES, "R's likelihoods for equal proportions are wrong for some models", code="equalPro = T"),
    _mend("integrate", "R loses the sign of an integral down from Inf", code=r"\(\S+, (lower = )?Inf,"),
    _mend(".+", "R's splinefun has a wrong third derivative for some methods", code="deriv = 3"),
    _mend("formatC", "R gives NA beyond the integer range", r'R: .*"NA"', '"d"'),
    _mend("sprintf", "R's precision for text counts bytes", r"[^\x00-\x7f]", r"\.\d+s"),
    _mend("prettyNum", "R groups the decimals as if they were whole", code='decimal.mark = ","'),
    _mend("[dpq][a-z]+", "at meaningless parameters R gives 0 or a limit", _NAN_IN_PYTHON, r", .*\bInf\b"),
    _refusal("kmeans", "overflows", "R gives an arbitrary clustering when squares overflow"),
    _refusal("predict", "'newdata' has no column", "R takes what 'newdata' lacks from the workspace"),
    _refusal("cv.glm", "leave out the others", "R compares the predictions with the wrong responses"),
    _refusal("mvrnorm", "empirical", "with so few rows, R's moments are not those asked for"),
    # Where rlike is stricter, or takes more.
    _refusal(".*", "must be TRUE or FALSE|unknown time zone|cannot mix dates and times"),
    _refusal("<-|=", "a matrix cannot grow|a column cannot outgrow"),
    _refusal("as.matrix|as.table", "positional arguments|has no argument"),
    _refusal("lm|glm", "the response .* is a factor"),
    _refusal("kmeans", "holds text|is a factor"),
    _refusal("shapiro.test", "infinite value"),
    _refusal("chisq.test", "'p' is for a vector"),
    _refusal("screeplot", "'npcs' is"),
    _refusal("as.dist", "must be a square matrix"),
    _refusal("hclust", "'members' must hold a positive size"),
    _refusal("silhouette", "must be symmetric"),
    _refusal(".*", "fall on a boundary knot"),
    _extension("lda|qda|dbscan|kNNdist", "is not a matrix|needs to be a matrix"),
    _extension("rmvnorm|mvrnorm", "non-conformable"),
    _extension("predict", "does not have named columns"),
    _mend("str|attributes|attr", "R's dist keeps a call", r"R: .*('dist'|\bdist\(|\"call\")"),
    _mend(".*", "R prints the address of an environment", r"R: +'<(environment|bytecode): 0x"),
    _mend("optim|nlm", "a search takes R's steps until rounding decides one", r"\$(counts|gradient|hessian)"),
    _mend("optim|nlm", "a search takes R's steps until rounding decides one", rtol=1e-6),
    # Where R's result is as good as ours, or better.
    Listed("read_(excel|xlsx?)", Departure("R guesses types from 1,000 rows", "has type"), package="readxl"),
    _other("[dpq](chisq|beta|f|t)", "R's series for 'ncp' have an error near 1e-9", 1e-6, "ncp ="),
    _other("[pq]tukey|TukeyHSD", "R's studentised range has about 7 correct digits", 1e-5),
    _other(r"power\.(t|prop)\.test", "R solves to about 4 decimals", 1e-4),
    _other("hpi", "the search for a bandwidth ends elsewhere", 1e-3, package="ks"),
    _other("Hpi|Hpi.diag|kde", "R's binned estimate may be a grid step out of place", 0.1, package="ks"),
    _other(r"bw\.(ucv|bcv|SJ)", "R can drop the largest values", 0.1, "nb ="),
    _mend(r"bw\.(nrd|ucv|bcv)|bandwidth.nrd", "R uses the columns' covariances", code=r"matrix\(|cbind\("),
    _other("sammon", "the steps of Sammon's mapping amplify the last bit", 1e-3, package="MASS"),
    _other("summary", "R prints this summary, and returns a matrix", code=r"\(influence\.measures\("),
    _other("loess", "R has its own approximate degrees of freedom", code="degree = 0"),
    _other("nnet", "rounding may lead a network to another local minimum", package="nnet"),
    _other("strwidth|strheight|contourLines|hcl.pals", "R has its own fonts, palettes and order of contours"),
    _other("methods|sessionInfo|gc|warnings|object.size|packageVersion", "this describes R itself"),
    _mend("legend", "the size of a legend follows the font", r"\$(rect|text)\$"),
    _mend("clusplot", "R's clusplot returns distances and shading", "is NULL in Python only"),
    _mend(".*", "this describes R itself", "rlike, following R"),
)  # fmt: skip


def listed_for(tree: Node) -> list[Listed]:
    """The rows that bear on a statement, leaving aside the functions that it goes on to call."""
    found = [row for row in _LISTED if row.functions == ".*"]
    for call in walk(tree):
        if name := function_called_by(call):
            rows = (row for row in _LISTED if row not in found and re.fullmatch(row.functions, name))
            found += [row for row in rows if not row.code or re.search(row.code, deparse(call))]
    return found


def is_refusal(tree: Node, message: str) -> bool:
    """Whether an error of rlike's is one that it raises on purpose where R goes on."""
    seen = (row.departure.seen for row in listed_for(tree))
    return any(each.startswith(_STOPS) and re.search(each, _STOPS + message) for each in seen)
