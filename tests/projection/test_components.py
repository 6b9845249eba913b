import pickle

import numpy as np
import pytest

import rlike as R
from rlike import RError, c, cbind
from rlike.language.generics import render
from rlike.values import List
from tests.oracle import assert_same
from tests.spelling import calls, evaluate

U = R.head(R.USArrests, 7)
GAPS = R.head(R.airquality, 9)[:, 1:4]
INPUTS = {"U": U, "GAPS": GAPS}
DATA_SETS = ["USArrests", "USJudgeRatings", "swiss", "mtcars", "state.x77", "trees", "faithful"]


def without_call(fit):
    return List({name: value for name, value in fit.named_elements() if name != "call"})


def same_fit(r, fit, code, atol=1e-9, **inputs):
    """Compare every field but the call, up to sign."""
    theirs = r(f"fit <- {code}; lapply(fit[names(fit) != 'call'], unclass)", **inputs)
    assert_same(R.lapply(without_call(fit), R.unclass), theirs, atol=atol, up_to_sign=True)


FITS = """
prcomp(U); prcomp(U, scale=TRUE); prcomp(U, center=FALSE, scale=TRUE); prcomp(U, rank=2); prcomp(U, tol=0.1)
prcomp(U, retx=FALSE); prcomp(U, center=c(1, 2, 3, 4), scale=c(1, 9, 3, 2)); prcomp(c(1, 2, 4))
prcomp(t(U), center=FALSE); prcomp(t(c(1, 2))); prcomp(head(cars)); summary(prcomp(U, rank=1))
princomp(U); princomp(U, cor=TRUE); princomp(U, scores=FALSE); princomp(U, fix_sign=FALSE); princomp(c(1, 2, 4))
princomp(covmat=cov(U)); princomp(covmat=cov.wt(U), cor=TRUE); princomp(U, subset=-2); summary(princomp(U))
princomp(U, covmat=cov.wt(USArrests)); princomp(unname(as.matrix(U)))
"""
PRINTOUTS = """
summary(prcomp(USArrests, scale=TRUE)); summary(prcomp(U, rank=2)); summary(prcomp(mtcars)); prcomp(c(1, 2, 4))
summary(prcomp(U, rank=1)); summary(princomp(swiss))
summary(princomp(U), loadings=TRUE); summary(princomp(U), TRUE, 0.5); loadings(princomp(mtcars, cor=TRUE))
princomp(c(1, 2, 4))$loadings; loadings(prcomp(U)); princomp(U)$loadings * 2; unclass(princomp(U)$loadings)
predict(princomp(U)); predict(princomp(U), tail(USArrests, 2)); predict(princomp(covmat=cov(U)))
predict(princomp(covmat=cov(U)), U); abs(predict(prcomp(U, scale=TRUE), rev(USArrests))); abs(predict(prcomp(U)))
abs(predict(prcomp(cars), data.frame(dist=1, name="a", speed=2))); predict(princomp(airquality$Wind), cbind(1))
"""
ERRORS = {
    "prcomp(GAPS)": "missing value in row 5, column 'Ozone'",
    "prcomp(iris)": "column 'Species'",
    "prcomp(cbind(a=c(1, 2, 4), b=1), scale=TRUE)": "column 'b' of 'x' is constant",
    "prcomp(U, rank=0)": "'rank_'",
    "prcomp(U, tol=1)": "'tol' leaves no components",
    "prcomp(U, center=c(1, 2))": "'center' must have one value for each of the 4",
    "prcomp(U, center=c(1, 2, 3, NA))": "must be finite",
    "prcomp(matrix(0, 0, 2))": "'x' is empty",
    "predict(prcomp(U, retx=FALSE))": "no scores",
    "predict(prcomp(U), c(1, 2, 3, 4))": "'newdata' must be a matrix",
    "predict(prcomp(U), cars)": "no column 'Murder'",
    "predict(prcomp(U), diag(4))": "no column 'Murder'",
    "predict(prcomp(diag(3)), diag(4))": "'newdata' has 4 columns",
    "princomp()": "give the data 'x'",
    "princomp(GAPS)": "missing value",
    "princomp(t(U))": "4 rows and 7 columns",
    "princomp(cbind(a=c(1, 2, 4), b=1), cor=TRUE)": "column 'b' has no positive variance",
    "princomp(covmat=diag(c(1, -3)))": "negative eigenvalue -3",
    "princomp(covmat=list(a=1))": "fields 'cov' and 'n.obs'",
    "princomp(cars, covmat=cov.wt(U))": "'x' has 2 columns, but 'covmat' has 4",
    "princomp(U * 1e200)": "too large",
    "loadings(1)": "must be a fitted model",
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("call", calls(FITS))
def test_fit_has_rs_fields(r, call):
    same_fit(r, evaluate(call, INPUTS), call, **INPUTS)


@pytest.mark.parametrize("call", calls(PRINTOUTS))
def test_printout_is_rs(r, call):
    r.prints(evaluate(call, INPUTS), call, **INPUTS)


@pytest.mark.parametrize("call", ERRORS)
def test_where_r_stops_the_error_names_the_cause(r, call):
    assert r.error(call, **INPUTS)
    with pytest.raises(RError, match=ERRORS[call]):
        evaluate(call, INPUTS)


def test_princomp_prints_its_call(r):
    r.prints(R.princomp(U, cor=True), "princomp(U, cor = TRUE)", U=U)
    r.prints(R.princomp(covmat=R.cov(U)), "princomp(covmat = cov(U))")
    long = R.princomp(covmat=R.cov_wt(R.head(U, 6), center=True), cor=True, fix_sign=True, scores=True)
    r.prints(long, "princomp(covmat=cov.wt(head(U, 6), center=TRUE), cor=TRUE, fix_sign=TRUE, scores=TRUE)")


def test_print_options(r):
    fit, old = R.prcomp(U, rank=2), R.princomp(R.swiss, cor=True)
    fit.rotation, fit.x = abs(fit.rotation), abs(fit.x)
    r.run("fit <- prcomp(U, rank = 2); fit$rotation <- abs(fit$rotation); fit$x <- abs(fit$x)", U=U)
    r.run("old <- princomp(swiss, cor = TRUE)")
    r.prints(fit, "fit")
    assert render(fit, digits=3, print_x=True) == r.output("print(fit, digits = 3, print.x = TRUE)")
    assert render(R.summary(fit), digits=2) == r.output("print(summary(fit), digits = 2)")
    assert render(old.loadings, 2, 0.3, sort=True) == r.output("print(old$loadings, 2, 0.3, sort = TRUE)")
    assert render(R.summary(old), 1, True, 0) == r.output("print(summary(old), 1, TRUE, 0)")
    r.prints(old.loadings[:, 1:2], "old$loadings[, 1:2]")


def test_formulas(r):
    same_fit(r, R.prcomp("~ .", GAPS, scale=True), "prcomp(~ ., GAPS, scale = TRUE)", GAPS=GAPS)
    same_fit(
        r,
        R.prcomp("~ . - Rape", data=U, subset=c(1, 2, 4, 5, 7)),
        "prcomp(~ . - Rape, U, c(1, 2, 4, 5, 7))",
        U=U,
    )
    fit = R.princomp("~ Wind + Ozone", data=GAPS, cor=True)
    same_fit(r, fit, "princomp(~ Wind + Ozone, data = GAPS, cor = TRUE)")
    r.prints(fit, "fit")
    r.same(R.predict(fit, GAPS), "predict(fit, GAPS)")


def test_excluded_rows_come_back_as_na(r):
    fit = R.princomp("~ .", GAPS, na_action="na.exclude")
    same_fit(r, fit, "princomp(~ ., GAPS, na.action = na.exclude)", GAPS=GAPS)
    r.prints(fit.na_action, "fit$na.action")
    same_fit(r, R.prcomp("~ .", GAPS, na_action="na.exclude"), "prcomp(~ ., GAPS, na.action = na.exclude)")
    with pytest.raises(RError, match="missing value in row 5"):
        R.prcomp("~ .", GAPS, na_action="na.fail")


def test_a_formulas_transformations_apply_to_new_data():
    fit = pickle.loads(pickle.dumps(R.prcomp("~ log(Murder) + Rape", U)))
    assert_same(R.predict(fit, U), fit.x)


@pytest.mark.parametrize(
    ("formula", "message"), [("Sepal.Width ~ Petal.Width", "no left side"), ("~ .", "'Species'")]
)
def test_formulas_that_make_no_sense(formula, message):
    with pytest.raises(RError, match=message):
        R.prcomp(formula, R.iris)


def test_data_beside_a_bare_covariance_matrix_are_not_silently_dropped():
    with pytest.warns(R.RWarning, match="'x' gets no scores"):
        assert R.princomp(U, covmat=R.cov(U)).scores is None


def test_dependent_columns_give_a_variance_of_zero():
    x = cbind(c(1, 2, 4, 7), c(2, 4, 8, 14), c(3, 1, 4, 1))
    assert R.prcomp(x).sdev.data[2] < 1e-14 and 0 <= R.princomp(x).sdev.data[2] < 1e-6


@pytest.mark.parametrize("unit", [1e-200, 1e200])
@pytest.mark.parametrize("rows", [9, 60_000])
def test_prcomp_does_not_depend_on_the_unit(unit, rows):
    x = np.random.default_rng(rows).normal(size=(rows, 2))
    np.testing.assert_allclose(R.prcomp(x * unit).sdev.data / unit, R.prcomp(x).sdev)
    np.testing.assert_allclose(R.prcomp(x * unit, scale=True).sdev, R.prcomp(x, scale=True).sdev)


def test_pandas_labels_are_kept_and_matched():
    frame = U.to_pandas()
    assert_same(R.predict(R.prcomp(frame), frame[frame.columns[::-1]]), R.prcomp(U).x)


def check_both(r, x, scaled):
    flag = str(scaled).upper()
    same_fit(r, R.prcomp(x, scale=scaled), f"prcomp(x, scale = {flag})", x=x, atol=1e-7)
    r.prints(R.summary(R.prcomp(x, scale=scaled)), "summary(fit)")
    same_fit(r, R.princomp(x, cor=scaled), f"princomp(x, cor = {flag})", atol=1e-5)


@pytest.mark.live
@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("name", DATA_SETS)
def test_data_sets_agree_with_r(r, name, scaled):
    check_both(r, evaluate(name), scaled)


@pytest.mark.live
@pytest.mark.parametrize("seed", range(100))
def test_seeded_data_agree_with_r(r, seed):
    rng = np.random.default_rng(seed)
    rows, columns = 30_000 if seed % 25 == 0 else rng.integers(12, 80), rng.integers(4, 9)
    x = rng.normal(size=(rows, columns)) @ rng.normal(size=(columns, columns)) * 3 + seed
    check_both(r, x.round(seed % 4), scaled=bool(seed % 2))
