import numpy as np
import pytest

import rlike
from rlike import (
    RError,
    RWarning,
    c,
    data_frame,
    factor,
    iris,
    knn,
    mtcars,
    naiveBayes,
    predict,
    seq,
    set_seed,
)

MIXED = """d <- data.frame(
    v = c(1, 2, 4, NA, 3, 6, 8, 5), f = factor(c("u", "u", NA, "u", "u", "v", "w", "v")), n = 1:8,
    t = c(TRUE, FALSE, TRUE, TRUE, TRUE, TRUE, TRUE, TRUE), g = factor(rep(c("a", "b"), each = 4))
)"""
SIX = factor(list("aaabbb"))


def test_printouts(r):
    r.prints(naiveBayes("Species ~ .", iris), "e1071::naiveBayes(Species ~ ., iris)")
    r.prints(naiveBayes(iris[:, 1:2], iris[:, 5], 1), "e1071::naiveBayes(iris[, 1:2], iris[, 5], 1)")
    titanic = r("titanic <- Titanic")
    r.prints(naiveBayes("Survived ~ .", titanic), "e1071::naiveBayes(Survived ~ ., titanic)")


@pytest.mark.parametrize("laplace", [0, 1.5])
def test_mixed_predictors_with_na_and_unseen_levels(r, laplace):
    fit = naiveBayes("g ~ .", r(MIXED), laplace=laplace)
    r.same(fit[1:4], f"f <- e1071::naiveBayes(g ~ ., d, laplace = {laplace}); f[1:4]")
    new = r("new <- data.frame(t = c(TRUE, FALSE, NA), n = 3:5, f = c('v', 'v', 'new'), v = c(3, NA, 3))")
    r.same(predict(fit, new), "predict(f, new)")
    r.same(predict(fit, new, "raw"), "predict(f, new, 'raw')")
    r.same(
        predict(fit, new, "raw", threshold=0.02, eps=0.1),
        "predict(f, new, 'raw', threshold = 0.02, eps = 0.1)",
    )
    with pytest.warns(RWarning, match="lacks v, t"):
        r.same(predict(fit, new[:, 2:3], "raw"), "predict(f, new[, 2:3], 'raw')")


def test_iris_and_a_constant_class(r):
    r.same(
        predict(naiveBayes("Species ~ .", iris), iris, "raw"),
        "predict(e1071::naiveBayes(Species ~ ., iris), iris, 'raw')",
        rtol=1e-8,
    )
    x, new = data_frame(v=c(0.1, 0.1, 0.1, 2, 3, 4)), data_frame(v=c(0.1, 0.101, 0.11))
    r.same(
        predict(naiveBayes(x, SIX), new, "raw"),
        "predict(e1071::naiveBayes(x, g), new, 'raw')",
        x=x,
        g=SIX,
        new=new,
    )


def test_far_points_go_to_the_nearer_class_where_r_underflows():
    fit = naiveBayes(data_frame(v=c(-3, -2, -1, 1, 2, 3)), SIX)
    assert list(predict(fit, data_frame(v=c(3, 30, 38, 100, 1e200, -1e200)))) == list("bbbbba")
    assert predict(fit, [100], "raw").to_numpy().round(12).tolist() == [[0, 1]]


def test_smoothed_text_is_a_factor_whose_rows_sum_to_one(r):
    fit = naiveBayes(data_frame(s=list("ppqqqq")), SIX, laplace=1)
    r.same(
        fit.tables,
        "e1071::naiveBayes(data.frame(s = factor(s)), SIX, laplace = 1)$tables",
        s=list("ppqqqq"),
        SIX=SIX,
    )


def test_a_formulas_functions_apply_to_new_data():
    logged = data_frame(w=rlike.log(mtcars.wt))
    expected = predict(naiveBayes(logged, mtcars.am), logged, "raw").to_numpy()
    np.testing.assert_allclose(
        predict(naiveBayes("am ~ log(wt)", mtcars), mtcars, "raw").to_numpy(), expected
    )


def test_an_empty_class_has_no_posterior_and_a_class_of_one_row_is_refused():
    fit = naiveBayes("Species ~ .", iris, subset=seq(51, 150))
    assert predict(fit, [6, 3, 4, 1], "raw").to_numpy().round(2).tolist() == [[0, 1, 0]]
    with pytest.raises(RError, match=r"'setosa' has too few values of 'Sepal\.Length'"):
        predict(naiveBayes("Species ~ .", iris, subset=seq(50, 150)), iris)


FIT = naiveBayes(iris[:, 1:2], iris.Species)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: naiveBayes("Species ~ Sepal.Length * Sepal.Width", iris), "no interactions"),
        (lambda: naiveBayes(iris, iris.Species, laplace=-1), "'laplace'"),
        (lambda: naiveBayes(iris, iris.Species, subset=seq(9)), "'subset'"),
        (lambda: naiveBayes([1, np.inf], [1, 2]), "infinite value in row 2"),
        (lambda: naiveBayes([1e200, -1e200], [1, 1]), "too large"),
        (lambda: naiveBayes([], []), "no rows"),
        (lambda: naiveBayes(np.ones((2, 2, 2)), [1, 2]), "matrix or data frame"),
        (lambda: naiveBayes("a ~ b", rlike.table(a=SIX, b=SIX) / 7), "must hold counts"),
        (lambda: predict(FIT, mtcars), "none of the predictors"),
        (lambda: predict(FIT, np.ones((2, 3))), "3 columns without names"),
        (lambda: predict(FIT, {"Sepal.Length": ["a"], "Sepal.Width": [1]}), "must hold numbers"),
        (lambda: predict(FIT, iris, threshold=0), "'threshold'"),
        (lambda: knn([1, 2], [1], [1, 2], use_all=False), "'use_all'"),
        (lambda: knn([1, 2], [1], [1, 2], k=0), "'k'"),
        (lambda: knn([1, 2], [1], [1]), "'cl' has length 1"),
        (lambda: knn([1, 2], [1], [1, None]), "'cl' is NA in row 2"),
        (lambda: knn([1, np.nan], [1], [1, 2]), "'train' has a missing"),
        (lambda: knn([1, 2], [np.inf], [1, 2]), "'test' has an infinite"),
        (lambda: knn(np.eye(2), np.eye(3), [1, 2]), "'test' has 3 columns"),
        (lambda: knn([], [1], []), "'train' is empty"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(RError, match=message):
        call()


@pytest.mark.parametrize("k", [1, 2, 6, 80])
def test_knn_on_iris(r, k):
    odd = seq(1, 150, 2)
    set_seed(k)
    r.run(f"set.seed({k}); odd <- seq(1, 150, 2)")
    r.agrees(
        lambda: knn(iris[odd, 1:2], iris[-odd, 1:2], iris[odd, 5], k),
        f"class::knn(iris[odd, 1:2], iris[-odd, 1:2], iris[odd, 5], {k})",
    )
    r.same_stream()


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_knn_does_not_depend_on_the_unit(unit):
    assert list(
        knn(np.array([1, 2, 8, 9]) * unit, np.array([3, 7]) * unit, list("aabb"), 1, prob=True).attributes[
            "prob"
        ]
    ) == [1, 1]
