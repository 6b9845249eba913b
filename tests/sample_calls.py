"""A call that works for every public function, and the bad values to put in it."""

import functools
import inspect

import numpy as np
import pandas as pd

import rlike
from rlike import prtools

# These talk to R or to IPython.
NOT_SWEPT = ("crosscheck", "to_r", "from_r", "load_ipython_extension")

INGREDIENTS = """
V = c(2.5, 1, 4, 3.5, 7, 5.5, 6, 9, 8.25, 0.5, 3, 6.5)
W = c(1, 3, 2, 6, 4, 8.5, 5, 7, 9.5, 2.25, 0.75, 5.25)
M = cbind(a=V, b=W)
S = matrix(c(2, 0.5, 0.5, 1), 2)
G = factor(rep(c("u", "v"), 6))
F = data_frame(a=V, b=W, g=G)
T = c("one", "two words", "three")
D = dist(M)
TREE = hclust(D)
FIT = gaussian_classifier(M, G)
COUNTS = table(G, V > 3)
Z = outer(seq(1, 3), seq(1, 4))
"""

# A function that is not listed gets these for the parameters that it requires.
USUAL = {"x": "V", "y": "W", "n": "3", "p": "c(0.2, 0.7)", "q": "c(0.5, 2)", "prob": "0.4", "size": "5"}
USUAL |= dict.fromkeys(("df", "df1", "df2", "shape", "shape1", "shape2", "lambda_", "k"), "2")
USUAL |= {"object": "V", "obj": "V", "z": "V", "qr": "qr(M)", "path": "'a/b'", "fit": "FIT", "tree": "TREE"}

CALLS = {
    "Filter": "is_numeric, F",
    "Map mapply": "max, V, W",
    "Mclust mclustBIC": "M, G=2, modelNames='EII'",
    "densityMclust": "M, G=2, modelNames='EII', plot=False",
    "RNGversion": "'4.0.0'",
    "Reduce": "max, V",
    "Vectorize": "lambda a: a",
    "abbreviate make_names make_unique nchar nzchar tolower toupper trimws dQuote sQuote noquote": "T",
    "abline": "1, 2",
    "acos asin atanh gray grey": "V / 10",
    "addmargins": "COUNTS",
    "marginSums margin_table prop_table proportions": "COUNTS, 1",
    "mosaicplot": "COUNTS",
    "adjustcolor col2rgb": "'red'",
    "adjustedRandIndex": "G, V > 3",
    "aggregate": "V, list(G), mean",
    "all any which not_": "V > 3",
    "xor": "V > 3, W > 3",
    "all_equal atan2 beta cbind rbind pmax pmin is_element match append outer paste paste0 data_frame": "V, W",
    "expand_grid c list cat complete_cases order weighted_mean chull xy_coords kde2d eqscplot": "V, W",
    "plot points lines polygon text": "V, W",
    "max min sum prod range message boxplot": "V",
    "aperm t col row colMeans colSums rowMeans rowSums colnames rownames lower_tri upper_tri max_col": "M",
    "cov var cor cov_wt crossprod tcrossprod dist ginv norm prcomp princomp qr svd scale whitening": "M",
    "mardia_test imputation pairs matplot matlines matpoints stars drop as_table": "M",
    "apply": "M, 1, sum",
    "array": "V, c(3, 4)",
    "matrix": "V, 3",
    "arrows segments rect": "1, 2, 3, 4",
    "as_dendrogram cophenetic": "TREE",
    "order_dendrogram": "as_dendrogram(TREE)",
    "as_dist chol chol2inv cov2cor det determinant diag eigen isSymmetric ellipse": "S",
    "backsolve forwardsolve solve qr_solve": "S, c(1, 2)",
    "as_formula": "'a ~ b'",
    "attr": "M, 'dim'",
    "ave split rowsum ldahist": "V, G",
    "axTicks axis": "1",
    "barplot unname": "V",
    "biplot": "M, S",
    "bquote expression": "'a'",
    "bxp": "boxplot(V, plot=False)",
    "character double integer logical numeric seq_len sample_int": "3",
    "chartr": "'o', 'x', T",
    "choose": "V, 2",
    "clPairs": "M, G",
    "clusGap": "M, kmeans, 2, B=2",
    "clusplot": "M, as_integer(G)",
    "cmdscale hclust": "D",
    "kmedoids": "D, 2",
    "coef": "lda(M, G)",
    "colorRampPalette": "c('red', 'blue')",
    "combn": "V[1:4], 2",
    "compare_covariances": "M, G, folds=2",
    "compare_shrinkage": "M, G, 0.5, 0.5, folds=2",
    "gaussian_classifier lda qda naiveBayes": "M, G",
    "contour contourLines image persp": "z=Z",
    "curve": "sin, 0, 1",
    "cut": "V, 3",
    "cutree rect_hclust": "TREE, 2",
    "data_matrix na_omit na_exclude na_fail na_pass str summary row_names unlist lengths as_data_frame": "F",
    "dbinom": "c(1, 2), 5, 0.4",
    "dpois": "c(1, 2), 2",
    "dbscan kmeans pam kNNdist kNNdistplot": "M, 2",
    "dir_create": "'folder'",
    "dmvnorm mahalanobis": "M, c(1, 2), S",
    "rmvnorm mvrnorm": "3, c(1, 2), S",
    "do_call": "sum, list(1, 2)",
    "droplevels levels nlevels factor ordered": "G",
    "interaction table": "G, V > 3",
    "endsWith startsWith strsplit": "T, 'o'",
    "field": "F, 'a'",
    "file_exists file_path": "'a'",
    "findInterval": "V, c(2, 5)",
    "fitted": "kmeans(M, M[1:2, :])",
    "getOption": "'digits'",
    "gl": "2, 3",
    "grep grepl": "'o', T",
    "sub gsub": "'o', 'x', T",
    "ifelse": "V > 3, V, W",
    "inherits": "V, 'numeric'",
    "knn": "M, M + 0.1, G",
    "knots": "ecdf(V)",
    "kronecker": "S, M",
    "lapply sapply": "V, sqrt",
    "vapply": "V, sqrt, 0",
    "layout": "matrix(c(1, 2), 1)",
    "legend": "'top', legend=T",
    "load readRDS": "'absent.rds'",
    "loadings screeplot": "princomp(M)",
    "maxSE": "V, W / 10",
    "model_frame model_matrix": "'a ~ b', F",
    "mtext title strheight strwidth stop warning": "'words'",
    "operate": "V, '+', W",
    "plot_boundaries plot_densities plot_regions": "FIT",
    "plot_window": "c(0, 1), c(0, 1)",
    "predict": "FIT, M",
    "qqline qqnorm": "V",
    "quincunx": "3, 3",
    "readLines scan read_csv read_csv2 read_delim read_delim2 read_table": "'numbers.txt'",
    "relevel": "G, 'v'",
    "rep rep_len": "V, 2",
    "replicate": "2, lambda: 1",
    "rgb": "0.1, 0.2, 0.3",
    "saveGIF": "lambda: plot(V)",
    "seq": "1, 5",
    "seq_along tabulate": "V",
    "setNames set_names": "V, letters[1:12]",
    "set_attr": "V, 'unit', 'cm'",
    "set_class": "V, 'special'",
    "set_colnames set_rownames": "S, c('p', 'q')",
    "set_diag": "S, c(3, 4)",
    "set_dim": "V, c(3, 4)",
    "set_dimnames": "S, list(c('p', 'q'), None)",
    "set_length": "V, 3",
    "set_levels": "G, c('p', 'q')",
    "set_row_names": "F, letters[1:12]",
    "set_seed": "1",
    "silhouette": "as_integer(G), D",
    "sortSilhouette": "silhouette(as_integer(G), D)",
    "sprintf": "'%5.1f', V",
    "stopifnot": "True",
    "strrep": "T, 2",
    "structure": "V, unit='cm'",
    "subset": "F, V > 3",
    "substr substring": "T, 1, 2",
    "sweep": "M, 2, c(1, 2)",
    "symbols": "V, W, circles=V",
    "tapply": "V, G, mean",
    "trans3d": "V, W, V, diag(4)",
    "transform": "F, d=V",
    "type_convert": "T, as_is=True",
    "vector": "'numeric', 2",
    "writeLines": "T",
    "write_csv write_csv2 write_table": "F",
    "xtabs": "'a ~ g', F",
    "mvnrnd": "c(1, 2), S",
    "gendath": "c(3, 3)",
    "gendat": "F, 2",
    "ldc qdc nmc scatterd": "F",
    "testc": "F, FIT",
    "plotc plotm": "FIT",
}
_CALL_OF = {name: arguments for names, arguments in CALLS.items() for name in names.split()}


def public_functions():
    found = {name: getattr(rlike, name) for name in dir(rlike) if name not in NOT_SWEPT}
    found |= {name: getattr(prtools, name) for name in prtools.__all__}
    return {name: function for name, function in found.items() if inspect.isfunction(function)}


def draws(name, function):
    others = ("clPairs", "ldahist", "qqline", "qqnorm", "rect_hclust", "scatterd")
    return ".graphics." in function.__module__ or "plot" in name or name in others


def ingredients():
    scope = {name: getattr(rlike, name) for name in dir(rlike) if name not in NOT_SWEPT}
    exec(INGREDIENTS, scope)
    return scope


def good_arguments(name, function, scope):
    """The positional and the named arguments of a call that works."""
    parameters = inspect.signature(function).parameters.values()
    required = [p.name for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]
    text = _CALL_OF.get(name) or ", ".join(USUAL[parameter] for parameter in required)
    return eval(f"(lambda *args, **kwargs: (args, kwargs))({text})", scope)


def places(function, args):
    """Where a bad value can go: each position that is filled, and each other parameter by name."""
    parameters = inspect.signature(function).parameters.values()
    positional = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
    by_name = [p.name for p in parameters if p.kind is p.KEYWORD_ONLY]
    return [*range(len(args)), *positional[len(args) :], *by_name]


def with_value(args, kwargs, place, value):
    if isinstance(place, str):
        return args, kwargs | {place: value}
    return (*args[:place], value, *args[place + 1 :]), kwargs


@functools.cache
def bad_values():
    """What does not fit most parameters."""
    return {
        "NULL": None,
        "empty": np.empty(0),
        "no text": rlike.character(0),
        "NA": rlike.NA,
        "NaN": np.nan,
        "Inf": np.inf,
        "-Inf": -np.inf,
        "zero": 0,
        "negative": -1,
        "fraction": 0.5,
        "huge": 1e300,
        "large": 1e12,
        "text": "word",
        "blank": "",
        "NA text": rlike.c("word", rlike.NA),
        "pair": np.array([1.0, 2.0]),
        "pair with NA": rlike.c(1, rlike.NA),
        "list": rlike.list(1, "a", None),
        "empty list": rlike.list(),
        "factor": rlike.factor(["p", "q", None]),
        "no rows": np.empty((0, 2)),
        "no columns": np.empty((3, 0)),
        "three dimensions": np.arange(1.0, 9).reshape(2, 2, 2),
        "mixed frame": pd.DataFrame({"a": [1.0, 2, 4], "b": pd.Categorical(["p", "q", None])}),
        "empty frame": pd.DataFrame({"a": np.empty(0), "b": np.empty(0)}),
        "complex": 1 + 2j,
        "function": rlike.sqrt,
    }


def spoiled(good):
    """Numbers of the right shape with something wrong in them."""
    if not isinstance(good, rlike.Vector) or good.r_type != "double" or len(good) < 2:
        return {}
    x = good.data

    def with_second(value):
        changed = np.array(x, order="F")
        changed.T.flat[1] = value
        return changed

    variants = {
        "with NA": with_second(float(rlike.NA_real_)),
        "with Inf": with_second(np.inf),
        "with -Inf": with_second(-np.inf),
        "all NA": np.full_like(x, rlike.NA_real_),
        "constant": np.ones_like(x),
        "zeros": np.zeros_like(x),
        "negated": -x,
        "scaled up": x * 1e300,
        "scaled down": x * 1e-300,
    }
    return {name: good.with_data(data) for name, data in variants.items()} | {"one row": x[:1].copy()}


def disguises(good):
    """The same numbers, as they may come from NumPy and pandas."""
    if type(good) not in (rlike.Vector, rlike.Array) or good.r_type != "double" or good.ndim > 2:
        return {}
    x = good.to_numpy()
    read_only = x.copy()
    read_only.flags.writeable = False
    forms = {
        "plain": x,
        "column order": np.array(x, order="F"),
        "read-only": read_only,
        "strided": np.repeat(x[::-1], 2, axis=0)[::-2],
        "big-endian": x.astype(">f8"),
    }
    if np.array_equal(x.astype(np.float32), x):
        forms["float32"] = x.astype(np.float32)
    return forms | ({"nullable": pd.Series(x.copy(), dtype="Float64")} if x.ndim == 1 else {})
