import pickle

import numpy as np
import pandas as pd
import pytest

import rlike
from rlike import RError, RWarning, c, crabs, fgl, iris, lda, predict, qda, seq, set_seed

BOTH = pytest.mark.parametrize("fit", [lda, qda], ids=["lda", "qda"])
UNEVEN = "d <- iris[c(1:8, 51:62, 101:115), ]"


def unsigned(text):
    """Printed text without the signs of the discriminants, which depend on the processor."""
    return text.replace("-", " ").split()


@pytest.mark.parametrize("method", ["moment", "mle"])
def test_the_fields_of_a_fit(r, method):
    d, prior = r(UNEVEN), c(0.5, 0.2, 0.3)
    arguments = f"(Species ~ ., d, prior = c(0.5, 0.2, 0.3), method = '{method}')"
    linear = lda("Species ~ .", d, prior=prior, method=method)
    r.same(linear[1:7], f"f <- MASS::lda{arguments}; f[1:7]", up_to_sign=True)
    r.same(rlike.names(linear), "names(f)")
    r.same(rlike.coef(linear), "coef(f)", up_to_sign=True)
    quadratic = qda("Species ~ .", d, prior=prior, method=method)
    r.same(quadratic[1:7], f"f <- MASS::qda{arguments}; f[1:7]")
    r.same(rlike.names(quadratic), "names(f)")


def test_printouts_and_their_call_lines(r):
    r.run(
        "library(MASS, include.only = c('lda', 'qda')); x <- unname(as.matrix(iris[, 1:4])); g <- iris$Species"
    )
    x, g = np.asarray(iris[:, 1:4].to_numpy()), iris.Species
    for ours, code in [
        (qda("Species ~ .", iris), "qda(Species ~ ., iris)"),
        (qda(x, g, c(0.5, 0.25, 0.25), method="mle"), 'qda(x, g, c(0.5, 0.25, 0.25), method = "mle")'),
        (qda(iris[:, 1:2], iris[:, 5], subset=seq(2, 140)), "qda(iris[, 1:2], iris[, 5], subset = 2:140)"),
        (
            qda(
                "Species~Sepal.Length+log(Sepal.Width)+Petal.Length",
                subset=-1,
                method="mle",
                data=iris,
                prior=c(1, 1, 1) / 3,
            ),
            'qda(Species~Sepal.Length+log(Sepal.Width)+Petal.Length, subset=-1, method="mle", data=iris, prior=c(1,1,1)/3)',
        ),
    ]:
        r.prints(ours, code)
    for ours, code in [
        (lda("Species ~ .", iris), "lda(Species ~ ., iris)"),
        (lda(x, g), "lda(x, g)"),
        (lda(formula="am ~ wt + factor(cyl)", data=rlike.mtcars), "lda(am ~ wt + factor(cyl), mtcars)"),
    ]:
        assert unsigned(repr(ours)) == unsigned(r.output(code))
    r.run("detach('package:MASS')")


@BOTH
@pytest.mark.parametrize("rule", ["plug-in", "predictive", "debiased"])
def test_predictions_and_the_draws_they_use(r, fit, rule):
    model = fit("Species ~ .", r(UNEVEN))
    set_seed(1)
    ours = predict(model, iris[seq(3, 150, 7), :], prior=c(0.1, 0.3, 0.6), method=rule)
    r.run(f"set.seed(1); f <- MASS::{fit.__name__}(Species ~ ., d)")
    code = f"predict(f, iris[seq(3, 150, 7), ], prior = c(0.1, 0.3, 0.6), method = '{rule}')"
    r.same(ours, code, rtol=1e-8, up_to_sign=True)
    r.same_stream()


@BOTH
def test_predicting_iris_draws_although_no_winner_is_tied(r, fit):
    set_seed(1)
    r.same(
        predict(fit(iris[:, 1:4], iris.Species)).class_,
        f"set.seed(1); predict(MASS::{fit.__name__}(iris[, 1:4], iris$Species))$class",
    )
    r.same_stream()


@BOTH
@pytest.mark.parametrize("method", ["moment", "mle"])
def test_leave_one_out(r, fit, method):
    ours = fit("Species ~ .", r(UNEVEN), CV=True, method=method, prior=c(0.2, 0.3, 0.5))
    r.run(
        f"f <- MASS::{fit.__name__}(Species ~ ., d, CV = TRUE, method = '{method}', prior = c(0.2, 0.3, 0.5))"
    )
    r.same(ours[1:2], "f[1:2]", rtol=1e-8)
    r.same(rlike.names(ours), "names(f)")


def test_leave_one_out_from_a_quadratic_fit(r):
    model = qda("Species ~ .", r(UNEVEN))
    r.same(predict(model, method="looCV"), "predict(MASS::qda(Species ~ ., d), method = 'looCV')", rtol=1e-8)
    with pytest.raises(RError, match="takes no 'newdata'"):
        predict(model, iris, method="looCV")


def test_fewer_discriminants_and_other_data_sets(r):
    r.same(
        predict(lda("type ~ .", fgl), fgl[1:6, :], dimen=2),
        "predict(MASS::lda(type ~ ., MASS::fgl), MASS::fgl[1:6, ], dimen = 2)",
        rtol=1e-8,
        up_to_sign=True,
    )
    r.same(
        lda("sp ~ . - index", crabs).scaling,
        "MASS::lda(sp ~ . - index, MASS::crabs)$scaling",
        up_to_sign=True,
    )


def test_lda_takes_named_priors_by_position_and_says_so(r):
    with pytest.warns(RWarning, match="by position"):
        ours = lda("Species ~ .", iris, prior=c(virginica=0.6, setosa=0.2, versicolor=0.2))
    r.same(
        ours.svd,
        "MASS::lda(Species ~ ., iris, prior = c(virginica = 0.6, setosa = 0.2, versicolor = 0.2))$svd",
    )


@pytest.mark.parametrize("shape", [(12, 3), (9, 14)])
def test_collinear_variables_only_warn(r, shape):
    x, g = np.random.default_rng(2).normal(size=shape), np.arange(shape[0]) % 3
    x[:, -1] = x[:, 0] - x[:, 1]
    with pytest.warns(RWarning, match="collinear"):
        ours = lda(x, g)
    r.same(ours.scaling, "MASS::lda(x, g)$scaling", up_to_sign=True, x=x, g=g)
    if shape[0] > shape[1]:
        with pytest.warns(RWarning, match="collinear"):
            held_out = lda(x, g, CV=True)
        r.same(held_out.posterior, "MASS::lda(x, g, CV = TRUE)$posterior", rtol=1e-8)


@BOTH
def test_nearly_collinear_and_far_from_the_origin(r, fit):
    x, g = np.random.default_rng(3).normal(size=(40, 3)), np.arange(40) % 2
    x[:, 2] = x[:, 0] + 1e-3 * x[:, 2]
    x += 1000
    r.same(
        predict(fit(x, g)).posterior, f"predict(MASS::{fit.__name__}(x, g), x)$posterior", rtol=1e-7, x=x, g=g
    )


def test_an_empty_class_is_dropped_by_lda_and_refused_by_qda(r):
    with pytest.warns(RWarning, match="no rows are left out: setosa"):
        ours = lda("Species ~ .", iris, subset="Species != 'setosa'")
    r.same(
        predict(ours, iris[c(1, 150), :])[1:2],
        "predict(MASS::lda(Species ~ ., iris, subset = 51:150), iris[c(1, 150), ])[1:2]",
        rtol=1e-8,
    )
    with pytest.raises(RError, match="class 'setosa' has no rows"):
        qda("Species ~ .", iris, subset=seq(51, 150))


@BOTH
def test_rows_with_na(r, fit):
    d = r(f"{UNEVEN}; d[3, 2] <- NA; d[20, 5] <- NA; d")
    model = fit("Species ~ .", d)
    r.same(model.means, f"MASS::{fit.__name__}(Species ~ ., d)$means")
    r.same(
        fit(d[:, 1:4], d.Species, na_action=rlike.na_omit).means,
        f"MASS::{fit.__name__}(Species ~ ., d)$means",
    )
    predicted = predict(model, d[2:3, :])
    assert predicted.class_.is_na().tolist() == [False, True]
    assert predicted.posterior.is_na().tolist() == [[False] * 3, [True] * 3]
    with pytest.raises(RError, match=r"missing value in row 3, column 'Sepal\.Width'"):
        fit(d[1:19, 1:4], rlike.droplevels(d[1:19, 5]))
    with pytest.raises(RError, match="'grouping' is NA in row 20"):
        fit(d[:, 1:4], d.Species)


@BOTH
def test_a_matrix_fit_matches_new_columns_by_name(fit):
    model, rows = fit(iris[:, 1:4], iris.Species), c(1, 51, 101)
    for new in (iris[rows, c(4, 3, 2, 1)], iris[rows, :], rlike.as_matrix(iris[rows, c(2, 1, 4, 3)])):
        assert list(predict(model, new).class_) == ["setosa", "versicolor", "virginica"]
    assert list(predict(model, [5, 3.4, 1.5, 0.2]).class_) == ["setosa"]
    assert predict(model, np.empty((0, 4))).posterior.shape == (0, 3)
    with pytest.warns(RWarning, match="taken in order"):
        predict(model, pd.DataFrame(np.ones((1, 4)), columns=list("abcd")))
    with pytest.raises(RError, match=r"no column 'Sepal\.Length'"):
        predict(model, iris[:, 2:4])
    with pytest.raises(RError, match="has 3 columns, but the training set has 4"):
        predict(model, np.ones((2, 3)))


@BOTH
def test_any_kind_of_input_gives_the_same_fit_and_is_not_kept(fit):
    x, labels = (iris[:, 1:4].to_numpy() * 10).round(), list(iris.Species)
    expected, mine = predict(fit(x, labels)).posterior.to_numpy(), x.copy()
    for given in (
        x.astype(np.float32),
        np.asfortranarray(x),
        np.repeat(x, 2, axis=1)[:, ::2],
        pd.DataFrame(x).astype("Int64"),
        x.tolist(),
        mine,
    ):
        model = fit(given, pd.Series(labels))
        mine[:] = x if given is not mine else 0
        np.testing.assert_allclose(
            predict(pickle.loads(pickle.dumps(model))).posterior.to_numpy(), expected, rtol=1e-8
        )


def test_a_class_of_one_row():
    x, g = np.array([[0.0], [1], [2], [7]]), ["a", "a", "a", "b"]
    assert list(predict(lda(x, g), [1, 8]).class_) == ["a", "b"]
    with pytest.warns(RWarning, match="without row 4, class 'b' is empty"):
        assert lda(x, g, CV=True).class_.is_na().tolist() == [False, False, False, True]
    with pytest.raises(RError, match="class 'b' is singular: 1 row is too few"):
        qda(x, g)


def test_a_singular_class_is_named_with_its_columns_and_the_remedies():
    d = iris.to_pandas()
    d.loc[d.Species == "virginica", "Petal.Width"] = d["Sepal.Length"] - d["Petal.Length"]
    cause = (
        r"'virginica' is singular: column 'Sepal\.Length', column 'Petal\.Length', column 'Petal\.Width' are"
    )
    with pytest.raises(RError, match=f"{cause} collinear.*pool.*diagonal.*reduce"):
        qda("Species ~ .", d)
    d.loc[d.Species == "setosa", "Sepal.Width"] = 0.1
    with pytest.raises(RError, match=r"'setosa' is singular: column 'Sepal\.Width' is constant"):
        qda("Species ~ .", d)


X, G = iris[:, 1:4].to_numpy(), iris.Species


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((X, G), {"prior": [0.5, 0.5, 0.5]}, "sum to 1"),
        ((X, G), {"prior": [1.5, -0.5, 0]}, "sum to 1"),
        ((X, G), {"prior": [np.nan, 0.5, 0.5]}, "sum to 1"),
        ((X, G), {"prior": [0.5, 0.5]}, "each of the 3 classes"),
        ((X, G), {"method": "mve"}, "'method'"),
        ((X, G), {"nu": 5}, "'nu'"),
        ((X, G), {"data": iris}, "goes with a formula"),
        ((X,), {}, "'grouping' is needed"),
        ((X, G[1:9]), {}, "has length 9"),
        ((X, ["a"] * 150), {}, "at least two classes"),
        ((X[:0], []), {}, "no complete rows"),
        ((X * np.inf, G), {}, "infinite value in row 1"),
        ((X * 1e200, G), {}, "too large"),
        ((iris, G), {}, "'Species' of 'x' must hold numbers"),
        (("~ .", iris), {}, "classes on its left"),
        (("Species ~ 1", iris), {}, "no predictors"),
        (("Species ~ .", [1, 0, 0]), {"data": iris}, "by name"),
        ((), {"formula": 1}, "must be a string"),
    ],
)
@BOTH
def test_bad_input_names_its_cause(fit, arguments, options, message):
    with pytest.raises(RError, match=message):
        fit(*arguments, **options)


def test_lda_counts_small_units_as_constant_as_r_does(r):
    assert r.error("MASS::lda(iris[, 1:4] / 1e5, iris$Species)")
    with pytest.raises(RError, match="no variation above tol"):
        lda(X / 1e5, G)
    with pytest.raises(RError, match="the same mean"):
        lda([[-1], [1], [-2], [2]], [1, 1, 2, 2])
    assert list(predict(qda(X * 1e-170, G)).class_) == list(predict(qda(X, G)).class_)


@pytest.mark.parametrize(
    "formula",
    [
        "Species ~ .",
        "Species ~ log(Sepal.Length) + Sepal.Width * Petal.Width",
        "Species ~ Petal.Width:Sepal.Width",
    ],
)
def test_terms_print_as_in_r(r, formula):
    code = f"f <- {formula}; environment(f) <- globalenv(); MASS::lda(f, iris, CV = TRUE)$terms"
    r.prints(lda(formula, iris, CV=True).terms, code)


@BOTH
def test_a_fit_lists_the_rows_dropped_for_missing_values(r, fit):
    model = fit("Month ~ Ozone + Temp", rlike.airquality, subset=seq(3, 150))
    code = f"f <- MASS::{fit.__name__}(Month ~ Ozone + Temp, airquality, subset = 3:150); f$na.action"
    r.prints(model.na_action, code)
