import numpy as np
import pytest
from scipy.spatial.distance import pdist

from rlike import NA, RError, airquality, c, imputation, iris, predict, whitening


@pytest.mark.parametrize("method", ["pca", "zca"])
@pytest.mark.parametrize("units", [[1, 1, 1, 1], [1e-8, 1, 1e4, 1e8]])
def test_whitening_turns_mahalanobis_into_euclidean_distance(method, units):
    x = iris[:, 1:4].to_numpy()
    white = predict(whitening(x * units, method), x * units).to_numpy()
    np.testing.assert_allclose(np.cov(white.T), np.eye(4), atol=1e-10)
    np.testing.assert_allclose(white.mean(axis=0), 0, atol=1e-10)
    np.testing.assert_allclose(pdist(white), pdist(x, "mahalanobis"), atol=1e-10)


def test_the_two_whitenings_are_scaled_components_and_the_inverse_square_root(r):
    r.run("p <- prcomp(iris[, 1:4]); s <- sweep(p$rotation, 2, p$sdev, '/')")
    r.same(whitening(iris[:, 1:4]).scaling, "s", up_to_sign=True)
    r.same(whitening(iris[:, 1:4], "zca").scaling, "s %*% t(p$rotation)")
    assert repr(whitening(iris[:, 1:4])).startswith("Whitening by PCA\n\nCenter:\nSepal.Length")


def test_regression_imputation_is_least_squares_on_the_complete_rows(r):
    filled = predict(imputation(airquality, "regression"), airquality)
    r.run("a <- airquality; full <- na.omit(a)")
    r.same(filled[10, "Ozone"], "unname(predict(lm(Ozone ~ ., full), a[10, ]))")
    r.same(filled[5, "Solar.R"], "unname(predict(lm(Solar.R ~ . - Ozone, full), a[5, ]))")
    known = ~np.isnan(airquality.to_numpy())
    assert (filled.to_numpy()[known] == airquality.to_numpy()[known]).all()
    assert not np.isnan(filled.to_numpy()).any()


def test_new_data_are_filled_with_the_training_means_and_keep_their_form():
    rule, new = imputation(iris[1:50, :]), iris[101:102, c(5, 4, 3, 2, 1)]
    new[1, "Petal.Width"] = NA
    filled = predict(rule, new)
    assert filled.column_names() == new.column_names()
    assert list(filled.Petal_Width) == pytest.approx([0.246, 1.9])
    assert list(filled.Species) == ["virginica"] * 2
    assert new.Petal_Width.is_na()[0]
    assert list(predict(rule, c(1, 2, 3, NA))) == pytest.approx([1, 2, 3, 0.246])
    assert repr(rule).startswith("Imputation by means:\nSepal.Length")


def test_regression_copes_with_collinear_constant_and_empty_rows():
    t = np.arange(8.0)
    rule = imputation(np.column_stack([t, 2 * t, np.ones(8), 3 * t + 1]), "regression")
    filled = predict(rule, np.array([[10, 20, 1, np.nan], [np.nan] * 4, [1, 2, 3, 4]])).to_numpy()
    np.testing.assert_allclose(filled, [[10, 20, 1, 31], [3.5, 7, 1, 11.5], [1, 2, 3, 4]])
    assert predict(rule, np.ones((1, 4))).to_numpy().tolist() == [[1] * 4]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: whitening(np.eye(3)), "more rows than columns"),
        (lambda: whitening([[1, 2], [2, 4], [3, 6]]), "column 1, column 2 are collinear"),
        (lambda: whitening([1e200, 0, -1e200]), "too large"),
        (lambda: whitening(airquality), "missing value"),
        (lambda: imputation([[1, None], [2, None]]), "column 2 of 'x' is all NA"),
        (lambda: imputation([[1, None], [2, 3]], "regression"), "more complete rows"),
        (lambda: imputation([1, np.inf]), "infinite"),
        (lambda: imputation([]), "no numbers"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
