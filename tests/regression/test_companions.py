"""The functions that courses use beside lm and glm print what they print in R."""

import itertools
import pickle

import numpy as np
import pytest

import rlike
from rlike import RError, c, coef, nlminb, nls, precip, regsubsets, summary
from tests.port.running import run

FITS = "f <- lm(mpg ~ wt + hp + qsec, mtcars); g <- glm(am ~ wt, binomial, mtcars)"
CURVE = (
    "n <- nls(rate ~ V * conc / (K + conc), Puromycin, list(V = 200, K = 0.05), subset = state == 'treated')"
)
COUNTS = "n <- MASS::glm.nb(breaks ~ wool + tension, warpbreaks)"
SCRIPTS = {
    "hypotheses": (
        "car::linearHypothesis(f, c('wt = 2*hp - 3', '(Intercept) + .5 qsec'), white.adjust = 'hc1');"
        "car::linearHypothesis(f, c(0, -1, 2.5, 0), 1); car::linearHypothesis(g, 'wt')"
    ),
    "multivariate hypothesis": "car::linearHypothesis(lm(cbind(mpg, hp) ~ wt + qsec, mtcars), c('wt', 'qsec'))",
    "lmtest": (
        "lmtest::coeftest(f, car::hccm); lmtest::coeftest(g); lmtest::lrtest(g); lmtest::bptest(f); lmtest::dwtest(f);"
        "lmtest::dwtest(log(Ozone) ~ Wind + Temp, data = airquality, alternative = 'two.sided')"
    ),
    "residual tests": (
        "car::outlierTest(f); car::outlierTest(g, Inf, 2); car::ncvTest(f); car::ncvTest(f, ~ drat);"
        "car::durbinWatsonTest(f, 2, reps = 99); car::influencePlot(f)"
    ),
    "powers": "summary(car::powerTransform(cars$dist))$result[, 2]; round(coef(car::powerTransform(f)), 4); car::bcPower(head(cars, 2), 0:1)",
    "terms": (
        "termplot(lm(len ~ supp + poly(dose, 2), ToothGrowth), plot = FALSE, se = TRUE);"
        "dummy.coef(lm(breaks ~ wool * tension, warpbreaks)); head(effects(f)); labels(terms(f)[-1])"
    ),
    "ridge": "r <- MASS::lm.ridge(mpg ~ wt + hp + qsec, mtcars, lambda = c(0, 0.5, 10)); r; MASS::select(r); r$GCV",
    "robust": (
        "library(MASS); r <- rlm(stack.loss ~ ., stackloss); r; summary(r); predict(r, stackloss[1:3, ], se.fit = TRUE);"
        "coef(summary(update(r, psi = psi.bisquare)))"
    ),
    "negative binomial": (
        f"{COUNTS}; round(coef(summary(n)), 4); logLik(n); round(c(n$theta, n$SE.theta), 4); drop1(n, test = 'Chisq');"
        "print(anova(update(n, . ~ wool), n)[, 1:6]); AIC(glm(breaks ~ wool, MASS::negative.binomial(3), warpbreaks))"
    ),
    "distributions": (
        "for (d in c('lognormal', 'weibull', 'cauchy')) print(suppressWarnings(MASS::fitdistr(trees$Girth, d)), 4);"
        "logLik(MASS::fitdistr(warpbreaks$breaks, 'Poisson'))"
    ),
    "subsets": (
        "for (way in c('exhaustive', 'forward', 'backward')) print(summary(leaps::regsubsets(mpg ~ ., mtcars, method = way))[1:7]);"
        "coef(leaps::regsubsets(mpg ~ ., mtcars, nbest = 2), 3:4)"
    ),
    "nls": (
        f"{CURVE}; coef(summary(n)); n$convInfo$finIter; logLik(n); predict(n, list(conc = 0.1));"
        "signif(confint(n), 3); anova(n, nls(rate ~ V * conc^h / (K + conc^h), Puromycin, c(coef(n), h = 1), subset = 1:12))"
    ),
    "single terms": "MASS::dropterm(f, test = 'F'); MASS::addterm(g, ~ . + hp + drat, test = 'Chisq', sorted = TRUE)",
    "split": "summary(aov(breaks ~ wool * tension, warpbreaks), split = list(tension = list(L = 1, 2)))",
    "smooths": "anova(loess(dist ~ speed, cars, degree = 1), loess(dist ~ speed, cars, span = 0.5))",
    "proportions": "x <- c(15, 10, 5); n <- c(30, 31, 32); prop.trend.test(x, n); pairwise.prop.test(x, n)",
    "other data": "coef(lm(cars)); deviance(glm(Freq ~ Hair + Eye, poisson, HairEyeColor)); sigma(g); qr(f)$rank",
    "a fit as the formula": "coef(lm(f)); glm(f)$aic; na.action(lm(Ozone ~ Wind, head(airquality)))",
    "contrasts": "coef(lm(weight ~ C(group, contr.treatment, base = 2), PlantGrowth))",
    "partly balanced": "model.tables(aov(len ~ supp + factor(dose > 0.5), ToothGrowth))",
    "each response": "coef(summary(lm(cbind(mpg, hp) ~ wt, mtcars)))",
    "likelihood of powers": "MASS::boxcox(lm(dist ~ speed, cars), lambda = 0:2, plotit = FALSE)",
    "weights of new rows": "predict(f, mtcars[1:2, ], interval = 'prediction', weights = ~ wt^2)",
    "region": "ellipse::ellipse(f, c(2, 3), npoints = 4); power.anova.test(4, 5, 1, 3)",
}  # fmt: skip


@pytest.mark.filterwarnings("ignore::rlike.RWarning")
@pytest.mark.parametrize("name", SCRIPTS)
def test_output(r, name):
    code = f"set.seed(9); {FITS}; {SCRIPTS[name]}; runif(1)"
    output, failure = run(code)
    rlike.graphics_off()
    assert failure is None
    assert output == r.output(code)


@pytest.mark.parametrize("seed", range(3))
def test_the_best_subsets_are_the_best_of_all(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(30, 7)) @ rng.random((7, 7)), rng.normal(size=30)

    def left(columns):
        return np.linalg.lstsq(np.column_stack([np.ones(30), x[:, columns]]), y)[1].item()

    best = [sorted(map(left, itertools.combinations(range(7), size)))[:3] for size in range(1, 6)]
    np.testing.assert_allclose(np.asarray(summary(regsubsets(x, y, nbest=3, nvmax=5)).rss), np.ravel(best))


@pytest.mark.filterwarnings("ignore::rlike.RWarning")
@pytest.mark.parametrize(("density", "lower"), [("dnorm", 0), ("dgamma", -np.inf), ("dweibull", 0.1)])
def test_nlminb_finds_rs_minimum(r, density, lower):
    found = nlminb(
        c(5, 5), lambda p: -rlike.sum(getattr(rlike, density)(precip, p[1], p[2], log=True)), lower=lower
    )
    assert found.convergence == 0
    search = f"nlminb(c(5, 5), function(p) -sum({density}(precip, p[1], p[2], log = TRUE)), lower = lower)"
    r.same(found.par, f"suppressWarnings({search})$par", rtol=1e-5, lower=lower)


def test_polyroot(r):
    r.same(rlike.polyroot(c(1, -1.2, 0.5, 0.3)), "polyroot(c(1, -1.2, 0.5, 0.3))", atol=1e-12)


def test_nls_keeps_the_pandas_index():
    d = rlike.airquality.to_pandas().set_axis(range(1000, 1153))
    fit = nls("Ozone ~ a * exp(b * Temp)", d, {"a": 1, "b": 0.05})
    for values in (rlike.fitted(fit), rlike.residuals(fit), rlike.predict(fit)):
        assert values.to_pandas().index.tolist() == d.dropna(subset="Ozone").index.tolist()


def test_a_stored_nls_still_predicts():
    power = 1.5  # noqa: F841
    fit = pickle.loads(pickle.dumps(nls("dist ~ a * speed^power", rlike.cars, {"a": 1})))
    assert float(rlike.predict(fit, {"speed": 4})) == pytest.approx(8 * float(coef(fit)))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("nls('dist ~ a * b * speed', cars, dict(a=1, b=1))", "singular gradient"),
        ("nls('dist ~ a * speed', cars, dict(a=1, z=1))", "has 'z'"),
        ("nls('dist ~ a * speed^b', cars, dict(a=1, b=1), dict(maxiter=1))", "exceeded maximum"),
        ("linearHypothesis(lm('mpg ~ wt', mtcars), 'hp = 0')", "not an equation"),
        ("linearHypothesis(lm('mpg ~ wt', mtcars), ['wt', '2 * wt'])", "independent"),
        ("regsubsets('mpg ~ wt + I(2 * wt)', mtcars)", "depends on the others"),
        ("fitdistr(c(-1, 2, 3), 'gamma')", "out of range"),
        ("anova(rlm('mpg ~ wt', mtcars))", "no residual degrees"),
    ],
)
def test_bad_input_names_its_cause(code, cause):
    with pytest.raises(RError, match=cause):
        eval(code, {name: getattr(rlike, name) for name in rlike.__all__})
