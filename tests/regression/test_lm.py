"""lm and its methods against R."""

import contextlib
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import rlike
from rlike import (
    AIC,
    BIC,
    RError,
    RWarning,
    airquality,
    anova,
    cars,
    coef,
    confint,
    data_frame,
    deviance,
    fitted,
    lm,
    lm_fit,
    lm_wfit,
    logLik,
    model_matrix,
    mtcars,
    predict,
    residuals,
    sigma,
    summary,
    update,
    vcov,
)
from rlike.numeric.regression import columns
from rlike.values.types.deferred import is_unread

FORMULAS = [
    "mpg ~ wt * factor(cyl)",
    "mpg ~ 0 + wt + I(2 * wt) + hp",
    "mpg ~ 1",
    "log(mpg) ~ poly(hp, 2) + offset(wt / 9)",
]


@pytest.mark.parametrize("formula", FORMULAS)
def test_printouts(r, formula):
    fit = lm(rlike.quoted(formula, formula), mtcars)
    r.run(f"fit <- lm({formula}, mtcars)")
    r.prints(fit, "fit")
    r.prints(summary(fit, correlation=True), "summary(fit, correlation = TRUE)")
    r.prints(anova(fit), "anova(fit)")
    r.prints(logLik(fit), "logLik(fit)")
    r.same(vcov(fit), "vcov(fit)", atol=1e-14)
    r.same(confint(fit, level=0.9), "confint(fit, level = 0.9)")
    r.same(
        rlike.c(AIC(fit), BIC(fit), sigma(fit), deviance(fit)),
        "c(AIC(fit), BIC(fit), sigma(fit), deviance(fit))",
    )


def test_fields_are_rs(r):
    fit = lm("dist ~ speed", rlike.head(cars, 8))
    r.run("fit <- lm(dist ~ speed, head(cars, 8))")
    r.same(rlike.names(fit), "names(fit)")
    for name in ("coefficients", "residuals", "effects", "fitted.values", "assign", "qr"):
        r.same(fit[name], f"fit${name}")


def test_weights_and_excluded_rows(r):
    fit = lm("Ozone ~ Wind", airquality, "Day < 9", "Day - 1", rlike.quoted(rlike.na_exclude, "na.exclude"))
    r.run("fit <- lm(Ozone ~ Wind, airquality, Day < 9, Day - 1, na.exclude)")
    r.prints(summary(fit), "summary(fit)")
    r.same(residuals(fit, "pearson"), "residuals(fit, 'pearson')")
    r.same(predict(fit, interval="confidence"), "predict(fit, interval = 'confidence')")


def test_predictions(r):
    fit, new = (
        lm("mpg ~ wt + factor(cyl)", mtcars),
        data_frame(wt=rlike.c(2, rlike.NA, 4), cyl=rlike.c(4, 6, 8)),
    )
    r.run("fit <- lm(mpg ~ wt + factor(cyl), mtcars)", new=new)
    r.same(
        predict(fit, new, se_fit=True, interval="pred"), "predict(fit, new, se.fit = TRUE, interval = 'pred')"
    )
    r.same(predict(fit, new[1, :], type="terms"), "predict(fit, new[1, ], type = 'terms')")


def test_a_prediction_that_an_aliased_fit_cannot_make_is_marked():
    fit = lm("y ~ a + b", data_frame(y=[1, 3, 2, 5], a=[1, 2, 3, 4], b=[2, 4, 6, 8]))
    with pytest.warns(RWarning, match="rank-deficient"):
        found = predict(fit, data_frame(a=[5, 5], b=[10, 0]))
    assert list(rlike.attr(found, "non-estim")) == [2]


@pytest.mark.parametrize("test", ["F", "Chisq", "Cp"])
def test_nested_fits(r, test):
    small = lm("mpg ~ wt", mtcars)
    r.prints(
        anova(small, update(small, ". ~ . + hp * am"), update(small, ". ~ . + hp"), test=test),
        f"f <- lm(mpg ~ wt, mtcars); anova(f, update(f, . ~ . + hp * am), update(f, . ~ . + hp), test = '{test}')",
    )


def test_several_responses(r):
    fit = lm("cbind(mpg, log(hp)) ~ wt", mtcars)
    r.run("fit <- lm(cbind(mpg, log(hp)) ~ wt, mtcars)")
    r.prints(fit, "fit")
    r.prints(summary(fit), "summary(fit)")
    r.same(confint(fit), "confint(fit)")
    r.same(predict(fit, data_frame(wt=3)), "predict(fit, data.frame(wt = 3))")


def test_a_model_matrix_of_ones_own(r):
    x, y = rlike.cbind(1, rlike.seq(1, 5)), rlike.c(2, 1, 4, 3, 7)
    r.same(lm_fit(x, y), "lm.fit(x, y)", x=x, y=y)
    r.same(coef(lm_wfit(x, y, y)), "coef(lm.wfit(x, y, y))")


def exact_coefficients(x, y):
    """By elimination on the normal equations, in fractions."""
    both = np.vectorize(Fraction)(np.column_stack([x, y]))
    rows = (both.T @ both)[:-1]
    for j in range(len(rows)):
        rows[j] /= rows[j, j]
        for i in set(range(len(rows))) - {j}:
            rows[i] -= rows[i, j] * rows[j]
    return rows[:, -1].astype(float)


HARD_PROBLEMS = {
    "longley": "Employed ~ .",
    "raw": "y ~ poly(x, 10, raw = TRUE)",
    "centred": "y ~ poly(x - 1, 10, raw = TRUE)",
    "steep": "exp(3 * x) ~ poly(x, 10, raw = TRUE)",
    "orthogonal": "y ~ poly(x, 10)",
}


@pytest.mark.parametrize("name", HARD_PROBLEMS)
def test_hard_problems_have_at_least_rs_digits_however_many_rows(r, name):
    x = np.linspace(0, 2, 40)
    data = rlike.longley if name == "longley" else data_frame(x=x, y=np.round(np.cos(7 * x) + x, 3))
    fit = lm(HARD_PROBLEMS[name], data)
    x, y = np.asarray(model_matrix(fit)), np.asarray(fit.model[[1]])
    exact = exact_coefficients(x, y)

    def digits(found):
        return min(np.floor(-np.log10(np.abs(np.asarray(found) / exact - 1).max() + 1e-17)), 14)

    assert digits(coef(fit)) >= digits(r("unname(coef(lm.fit(x, y)))", x=x, y=y))
    tall = lm_fit(np.tile(x, (1500, 1)), np.tile(y, 1500))
    assert digits(coef(tall)) >= digits(r("unname(coef(lm.fit(x[rep(seq_along(y), 1500), ], rep(y, 1500))))"))


@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, pd.DataFrame])
@pytest.mark.parametrize("right", ["as.matrix(x)", "as.matrix(x) + offset(far)"])
def test_a_tall_logistic_fit_is_rs(r, form, right):
    r.run("set.seed(1); x <- matrix(rnorm(210009), ncol = 3); y <- runif(70003) < plogis(x %*% 1:3 / 3)")
    r.run(
        f"far <- c(40 * (2 * y[1] - 1), numeric(70002)); fit <- suppressWarnings(glm(y ~ {right}, binomial))"
    )
    rlike.set_seed(1)
    x = np.asarray(rlike.rnorm(210009)).reshape(3, -1).T.copy()
    y = np.asarray(rlike.runif(70003)) < 1 / (1 + np.exp(-x @ [1, 2, 3] / 3))
    x, far = form(x), np.r_[40.0 * (2 * y[0] - 1), np.zeros(70002)]  # noqa: F841
    with pytest.warns(RWarning, match="0 or 1") if "far" in right else contextlib.nullcontext():
        fit = rlike.glm(f"y ~ {right}", rlike.binomial)
    r.same(rlike.unname(summary(fit).coefficients[:, 1:2]), "unname(coef(summary(fit))[, 1:2])")
    r.same(
        rlike.unname(
            rlike.c(fit.iter, fit.deviance, fit.null_deviance, fit.aic, fit.weights[9], fit.residuals[9])
        ),
        "with(fit, unname(c(iter, deviance, null.deviance, aic, weights[9], residuals[9])))",
    )


def test_a_tall_fit_keeps_its_data_when_the_callers_array_changes():
    x = np.random.default_rng(1).normal(size=(110_000, 10))
    d = pd.DataFrame(x, columns=list("ABCDEFGHIy"))
    fits, expected = (
        [lm("x[, 10] ~ x[, -10]"), lm("y ~ .", d), lm("y ~ as.matrix(d[-10])", d)],
        x[:, :9].copy(),
    )
    x[:], d.iloc[:, :] = 0.0, 0.0
    for fit in fits:
        assert np.array_equal(np.asarray(model_matrix(fit))[:, 1:], expected)
        np.testing.assert_allclose(np.asarray(rlike.qr_X(fit.qr))[:, 1:], expected, atol=1e-9)
        np.testing.assert_allclose(np.asarray(coef(fit)), np.asarray(coef(fits[0])), atol=1e-14)


@pytest.mark.parametrize(
    "formula", ["y ~ a + g", "y ~ a + I(a + 1) + g", "cbind(y, a) ~ g", "y ~ I(a + 1e4)"]
)
def test_a_tall_fit_is_the_fit_by_reflections(formula, monkeypatch):
    rng = np.random.default_rng(1)
    d = pd.DataFrame(
        {"a": rng.normal(size=300), "y": rng.normal(size=300), "g": rng.choice(list("uvw"), 300)}
    )
    weights = rng.integers(0, 3, 300)
    plain = lm(formula, d, weights=weights)
    monkeypatch.setattr(columns, "_FEWEST_TALL_ROWS", 0)
    tall = lm(formula, d, weights=weights)
    assert repr(summary(tall)) == repr(summary(plain))
    for name, value in pickle.loads(pickle.dumps(lm(formula, d, weights=weights))).named_elements():
        if name not in ("call", "terms", "model"):
            rlike.assert_same(value, plain[name], rtol=1e-8, atol=1e-9)


@pytest.mark.parametrize("index", [None, [7, 3, 9, 1, 5], list("vwxyz"), pd.date_range("2020", periods=5)])
def test_results_go_back_under_the_pandas_index(index):
    d = pd.DataFrame({"x": [1.0, 2, 3, 4, 6], "y": [2, np.nan, 5, 4, 9]}, index=index)
    x, y = d.x, d.y  # noqa: F841
    for fit in (lm("y ~ x", d), lm("y ~ x"), rlike.glm("y ~ x", data=d)):
        for values in (fit.residuals, fitted(fit), rlike.rstandard(fit)):
            assert values.to_pandas().index.tolist() == d.dropna().index.tolist()
        assert predict(fit, d).to_pandas().index.tolist() == d.index.tolist()


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("lm('dist ~ speed', cars, 'speed > 99')", "no rows"),
        ("lm('Species ~ .', iris)", "is a factor"),
        ("lm('dist ~ speed', cars, weights='-speed')", "negative weights"),
        ("lm('dist ~ log(speed - 4)', cars)", "infinite value in row 1, column 'log"),
        ("lm('dist ~ speed + I(2 * speed)', cars, singular_ok=False)", "singular"),
        ("glm('dist ~ log(speed - 4)', poisson, cars)", "infinite value in row 1, column 'log"),
        ("lm('dist ~ log(speed - 4)', cars, weights='speed - 4')", "'log.*' is not finite in row 1"),
        ("lm('~ speed', cars)", "needs a response"),
        ("anova(lm('dist ~ speed', cars), lm('dist ~ speed', cars[-1, :]))", "same size"),
        ("predict(lm('Sepal.Width ~ Species', iris), data_frame(Species='new'))", "new level"),
    ],
)
def test_bad_input_names_its_cause(code, cause):
    with pytest.raises(RError, match=cause):
        eval(code, {name: getattr(rlike, name) for name in rlike.__all__})


def test_a_tall_fits_summary_needs_no_row_names(monkeypatch):
    monkeypatch.setattr(columns, "_FEWEST_TALL_ROWS", 0)
    fit = rlike.manova("cbind(Sepal.Length, Petal.Width) ~ Species", rlike.iris)
    before = repr(summary(fit))
    assert is_unread(fit.residuals)
    assert list(rlike.rownames(fit.residuals))[-1] == "150"
    assert repr(summary(fit)) == before
