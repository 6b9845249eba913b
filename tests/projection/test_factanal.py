import numpy as np
import pytest

import rlike as R
from rlike import RError
from tests.spelling import calls, evaluate

CARS = R.mtcars[:, 1:7]
# Rounding errors grow over the steps of the search.
CLOSE = {"rtol": 1e-6, "atol": 1e-6}

FITS = """
factanal(swiss, 2, scores="regression"); factanal(CARS, 3, rotation="promax", scores="Bartlett")
factanal(covmat=ability.cov, factors=2, rotation="none"); factanal(covmat=cor(swiss), factors=1)
factanal(unname(as.matrix(swiss)), 1); factanal(covmat=cov(swiss), factors=3, n.obs=47, lower=0.1)
"""


def _model(seed):
    rng = np.random.default_rng(seed)
    factors = int(rng.integers(1, 4))
    columns, rows = int(rng.integers(2 * factors + 2, 13)), int(rng.integers(30, 300))
    common = rng.normal(size=(rows, factors)) @ rng.normal(size=(factors, columns))
    return common + rng.normal(size=(rows, columns)), factors


@pytest.mark.parametrize("call", calls(FITS))
def test_fit_and_printout_agree_with_r(r, call):
    fit = evaluate(call, {"CARS": CARS, "ability_cov": R.ability_cov})
    fit.call = R.quote("f()")
    r.prints(fit, f"local({{f <- {call}; f$call <- quote(f()); f}})", CARS=CARS)
    fit.call = None
    r.same(fit, f"local({{f <- {call}; f$call <- NULL; f}})", CARS=CARS, **CLOSE)


def test_formula_restores_excluded_rows(r):
    fit = R.factanal("~ Ozone + Solar.R + Wind + Temp", 1, R.airquality, na_action="na.exclude", scores="B")
    code = "factanal(~ Ozone + Solar.R + Wind + Temp, 1, airquality, na.action=na.exclude, scores='B')"
    r.same(R.head(fit.scores), f"head({code}$scores)", **CLOSE)


def test_print_options(r):
    fit = R.factanal(R.mtcars, 3, rotation="promax")
    fit.call = R.quote("f()")
    code = "f <- factanal(mtcars, 3, rotation='promax'); f$call <- quote(f()); print(f, 2, cutoff=0.4, sort=TRUE)"
    assert R.render(fit, digits=2, cutoff=0.4, sort=True) == r.output(code)


def test_random_starts_follow_the_stream(r, capsys):
    R.set_seed(1)
    R.factanal(R.swiss, 2, nstart=3, trace=True)
    assert capsys.readouterr().out == r.output("set.seed(1); f <- factanal(swiss, 2, nstart=3, trace=TRUE)")
    r.same_stream()


@pytest.mark.live
@pytest.mark.parametrize("seed", range(40))
def test_sweep_of_fits(r, seed):
    x, factors = _model(seed)
    rotation = ("varimax", "promax", "none")[seed % 3]
    fit = R.factanal(x, factors, rotation=rotation, scores="regression")
    code = f"factanal(x, {factors}, rotation='{rotation}', scores='regression')"
    fit.call = None
    r.same(fit, f"local({{f <- {code}; f$call <- NULL; f}})", x=x, **CLOSE)


@pytest.mark.parametrize("call", ["varimax(x)", "varimax(x, FALSE)", "varimax(x, eps=0.1)", "promax(x, 3)"])
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.live) for seed in range(1, 8))])
def test_rotations(r, call, seed):
    x = np.random.default_rng(seed).uniform(-1, 1, (7, 2 + seed % 4))
    r.same(evaluate(call, {"x": x}), call, x=x, rtol=1e-9)


def test_varimax_keeps_a_row_of_zeros():
    x = np.array([[0, 0], [0.7, 0.4], [0.6, 0.1], [0.5, -0.5]])
    rotated = R.varimax(x).loadings.data
    np.testing.assert_allclose(rotated @ rotated.T, x @ x.T, atol=1e-14)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("factanal(swiss, 4)", "too many for 6"),
        ("factanal(cars, 1)", "three variables"),
        ("factanal(swiss, 2, method='pa')", "'method' must be one of 'mle'"),
        ("factanal(cbind(swiss, again=swiss$Catholic), 1)", "singular"),
        ("factanal(airquality, 1)", "missing value in row 5"),
        ("factanal(covmat=cov(swiss), factors=1, scores='reg')", "need the data"),
        ("factanal(swiss, 2, rotate_by=1)", "rotate_by"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises(RError, match=cause):
        evaluate(call)


def test_subscripted_loadings_are_a_plain_matrix(r):
    r.prints(round(R.factanal(R.swiss, 2).loadings[:], 3), "round(factanal(swiss, 2)$loadings[], 3)")
