"""The diagnostic plots have R's axes."""

import pytest

import rlike
from rlike import binomial, glm, lm, mtcars, par, plot


@pytest.fixture(autouse=True)
def no_figures():
    yield
    rlike.graphics_off()


@pytest.mark.parametrize("which", range(1, 7))
def test_panels_of_lm(r, which):
    plot(lm("mpg ~ wt + hp", mtcars), which)
    r.same(par("usr"), f"plot(lm(mpg ~ wt + hp, mtcars), {which}); par('usr')")


@pytest.mark.parametrize("which", range(1, 6))
def test_panels_of_glm(r, which):
    plot(glm("am ~ wt", binomial, mtcars), which)
    r.same(par("usr"), f"plot(glm(am ~ wt, binomial, mtcars), {which}); par('usr')", rtol=1e-8)


@pytest.mark.parametrize(
    "code",
    [
        "termplot(fit, terms = 'wt', partial.resid = TRUE)",
        "car::avPlot(fit, 'hp')",
        "car::crPlots(fit, ~hp)",
        "car::influencePlot(fit)",
        "plot(leaps::regsubsets(mpg ~ ., mtcars), scale = 'Cp')",
        "plot(MASS::lm.ridge(mpg ~ wt + hp, mtcars, lambda = 0:9))",
    ],
)
def test_other_plots(r, code):
    code = f"fit <- lm(mpg ~ wt + hp, mtcars); invisible({code}); par('usr')"
    r.same(rlike.eval(rlike.parse(text=code), rlike.new_env()), code)


def test_balanced_design(r):
    fit = rlike.aov("weight ~ group", rlike.PlantGrowth)
    plot(fit, 5)
    r.same(par("usr"), "fit <- aov(weight ~ group, PlantGrowth); plot(fit, 5); par('usr')")
    plot(rlike.TukeyHSD(fit))
    r.same(par("usr"), "plot(TukeyHSD(fit)); par('usr')", rtol=1e-6)
