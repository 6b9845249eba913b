"""Series, rates and step functions, as courses in computational statistics use them."""

from pathlib import Path

import numpy as np
import pytest

import rlike
from rlike import c, par
from rlike.port.translator import translate
from tests.port.running import assert_runs_as_in_r, outcomes, run


@pytest.mark.filterwarnings("ignore::rlike.RWarning")
def test_a_script_prints_what_r_prints(r):
    source = Path(__file__).with_name("coursework.R").read_text(encoding="utf-8")
    assert_runs_as_in_r(r, list(outcomes(source, keeps_going=True)))


@pytest.mark.parametrize(
    "code", ["1L", "iris", "diag(2)", "dist(1:3)", "ordered(1)", "glm(dist ~ speed, data = cars)"]
)
def test_the_classes_that_a_value_extends(r, code):
    # Packages that other tests load add classes of their own.
    own = 'Filter(function(k) is.null(d <- getClassDef(k)) || d@package == "methods", is({}))'
    assert run(f"cat(is({code}))")[0].split() == list(r(own.format(code)))


@pytest.mark.parametrize("seed", range(3))
def test_the_last_partial_autocorrelation_solves_yule_and_walker(seed):
    x = np.random.default_rng(seed).normal(size=60).cumsum()
    rho = rlike.acf(x, 4, plot=False).acf.to_numpy().ravel()
    weights = np.linalg.solve(rho[np.abs(np.subtract.outer(range(4), range(4)))], rho[1:])
    assert rlike.pacf(x, 4, plot=False).acf[4, 1, 1] == pytest.approx(weights[-1])


def test_the_filter_of_dplyr_is_not_taken_for_that_of_stats():
    assert [problem.subject for problem in translate("library(dplyr); filter(cars, TRUE)").problems] == [
        "filter"
    ]


def test_plots_have_the_limits_and_places_of_r(r):
    rlike.pdf(None)
    try:
        rlike.acf(rlike.lh)
        r.same(par("usr"), 'pdf(NULL); acf(lh); par("usr")')
        rlike.plot(rlike.stepfun(c(1, 2), c(0, 5, 9)))
        r.same(par("usr"), 'plot(stepfun(1:2, c(0, 5, 9))); par("usr")')
        rlike.split_screen(c(1, 2))
        r.same(rlike.split_screen(c(2, 1), 2), "split.screen(c(1, 2)); split.screen(c(2, 1), 2)")
        rlike.screen(4)
        r.same(par("fig"), 'screen(4); par("fig")')
        r.same(rlike.close_screen(all=True), "left <- close.screen(all = TRUE); dev.off(); left")
    finally:
        rlike.dev_off()
