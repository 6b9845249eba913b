"""R code on each kind of model prints what it prints in R, and leaves the same random stream."""

import pytest

import rlike
from tests.port.running import run

LOGIT = "g <- glm(am ~ wt + factor(cyl), binomial, mtcars)"
GAMMA = "g <- glm(mpg ~ wt + hp, Gamma(link = 'log'), mtcars)"
LINEAR = "g <- lm(mpg ~ wt + hp, mtcars)"
MEANS = "library(boot); mean_of <- function(d, i) c(mean(d[i]), var(d[i]) / 70); set.seed(1)"
REPEATED = "Y <- as.matrix(iris[c(1:9, 51:59), 1:4]); f <- lm(Y ~ gl(2, 9))"
HOUSING = "library(nnet); h <- multinom(Sat ~ Cont, MASS::housing, weights = Freq, trace = FALSE)"
METHODS = {
    "summaries": "g; summary(g); logLik(g); confint(g); predict(g, mtcars[1:2, ], type = 'response', se.fit = TRUE)",
    "anova": "anova(g); anova(update(g, . ~ wt), g, test = 'Chisq')",
    "terms": "drop1(g, test = 'Chisq'); add1(g, ~ . + qsec + drat, test = 'F')",
    "influence": "head(influence.measures(g)$infmat, 3); head(cbind(rstandard(g), rstudent(g), dfbeta(g)), 3); car::vif(g)",
}
SCRIPTS = {
    f"{name} {topic}": f"{model}; {code}"
    for name, model in {"logit": LOGIT, "gamma": GAMMA, "linear": LINEAR}.items()
    for topic, code in METHODS.items()
} | {
    "Wald tests of terms": f"{LOGIT}; for (type in 2:3) print(car::Anova(g, type, test.statistic = 'Wald'))",
    "repeated measures": f"{REPEATED}; anova(f, X = ~ 1, test = 'Spherical'); anova(f, X = ~ 1); anova(f, test = 'Sph');"
    "anova(f, M = ~ a + b, X = ~ a, idata = data.frame(a = gl(2, 2), b = gl(2, 1, 4)), test = 'Spherical')",
    "contrasts of responses in two fits": f"{REPEATED}; anova(f, lm(Y ~ 1), X = ~ 1, test = 'Wilks');"
    "anova(f, lm(Y ~ 1), T = rbind(c(1, -1, 0, 0), c(0, 1, -1, 0)), Sigma = diag(1:4), test = 'Spherical')",
    "a split plot by parts": "o <- aov(Y ~ ordered(N) * V + Error(B / V), MASS::oats); model.tables(o, se = TRUE);"
    "summary(o, split = list(`ordered(N)` = list(L = 1, Dev = 2:3)))",
    "means in strata": "model.tables(aov(yield ~ N * P * K + Error(block), npk), 'means')",
    "step of a multinom": f"{HOUSING}; step(h, ~ Infl + Type + Cont, trace = 0)$anova",
    "stepAIC of a multinom": f"{HOUSING}; MASS::stepAIC(h, ~ Infl + Type + Cont)$anova",
    "robust likelihood": "logLik(MASS::rlm(mpg ~ wt, mtcars))",
    "negative binomial draws": "head(simulate(MASS::glm.nb(Days ~ Eth, MASS::quine), 2))",
    "a named normal interval": "library(boot); boot.ci(boot(cars, function(d, i) colMeans(d[i, ]), 50), index = 2, type = 'norm')$normal",
    "direct loess": "predict(loess(dist ~ speed, cars, surface = 'direct'), data.frame(speed = c(3, 30)))",
    "halved steps": "g <- suppressWarnings(glm(am ~ wt, binomial('log'), mtcars, start = c(-1, 0), trace = TRUE, maxit = 4))",
    "score tests": f"{LOGIT}; anova(g, test = 'Rao'); drop1(g, test = 'Rao')",
    "counts of trials": "summary(glm(cbind(ncases, ncontrols) ~ agegp, binomial('cloglog'), esoph))",
    "offset": "summary(glm(carb ~ wt + offset(log(gear)), poisson, mtcars))",
    "quasi": "summary(glm(Ozone ~ Wind, quasi(link = 'log', variance = 'mu'), airquality))",
    "inverse gaussian": "glm(dist ~ speed, inverse.gaussian('log'), cars, start = c(2, 0.1), trace = TRUE)",
    "glm.fit": "glm.fit(cbind(1, 1:5), c(1, 3, 2, 5, 4), family = poisson())[c('coefficients', 'R', 'aic')]",
    "step": "s <- step(lm(mpg ~ wt + drat + disp, mtcars), ~ . + hp); s$anova; s",
    "stepAIC": "MASS::stepAIC(glm(vs ~ 1, binomial, mtcars), list(upper = ~ wt * gear), trace = 0, k = 3)$anova",
    "names": "f <- lm(mpg ~ wt + I(-wt) + hp, mtcars[1:5, ], weights = 0:4); labels(f); variable.names(f); case.names(f)",
    "one new row": f"{LINEAR}; predict(g, mtcars[1, ], TRUE); {LOGIT}; predict(g, mtcars[1, ], 'response', TRUE)",
    "alias": "alias(lm(mpg ~ wt + hp + I(wt + hp / 2), mtcars))",
    "influential rows": "summary(influence.measures(lm(dist ~ speed, cars[c(1:6, 49), ])))",
    "aov": "a <- aov(mpg ~ factor(cyl) * factor(am), mtcars); a; summary(a); model.tables(a)",
    "balanced": "a <- aov(weight ~ group, PlantGrowth); model.tables(a, 'means', se = TRUE); print(TukeyHSD(a), 4)",
    "strata": "a <- aov(mpg ~ wt + hp + Error(factor(cyl)), mtcars); a; summary(a)",
    "manova": "m <- manova(cbind(mpg, hp) ~ wt + factor(cyl), mtcars); m; summary.aov(m); estVar(m)",
    "multivariate tests": (
        "m <- lm(cbind(mpg, hp, qsec) ~ wt + factor(cyl), mtcars);"
        "for (test in c('Pillai', 'Wilks', 'Hotelling-Lawley', 'Roy')) print(anova(m, test = test));"
        "anova(update(m, . ~ wt), m)"
    ),
    "boot": f"{MEANS}; b <- boot(precip, mean_of, 199); b; boot.ci(b, c(0.9, 0.95))",
    "other resamples": (
        f"{MEANS}; for (sim in c('ordinary', 'balanced', 'permutation'))"
        "print(boot::boot(1:5, function(d, i) i, 3, sim, strata = c(2, 1, 2, 1, 2))$t)"
    ),
    "parametric": "set.seed(1); boot::boot(1:5, mean, 3, 'parametric', ran.gen = function(d, p) rnorm(5, p), mle = 2)$t",
    "cv.glm": "set.seed(1); boot::cv.glm(cars, glm(dist ~ poly(speed, 2), data = cars), K = 7)$delta",
    "simulate": f"set.seed(1); {LOGIT}; head(simulate(g, 2)); {LINEAR}; head(simulate(g, seed = 2))",
}


def output_of(code):
    output, failure = run(code)
    assert failure is None
    return output


@pytest.mark.parametrize("name", SCRIPTS)
def test_output(r, name):
    code = f"set.seed(9); {SCRIPTS[name]}; runif(1)"
    assert output_of(code) == r.output(code)


@pytest.mark.parametrize(
    ("code", "warning"),
    [
        ("glm(I(speed > 15) ~ speed, binomial, cars)", "numerically 0 or 1"),
        ("glm(am ~ wt, binomial, mtcars, maxit = 2)", "did not converge"),
        ("glm(I(dist / 200) ~ speed, binomial, cars)", "non-integer #successes"),
        # It creeps along a boundary. By step 25 the last bit of `wt` moves R's own answer by 1e-3.
        ("glm(am ~ wt, binomial('log'), mtcars, start = c(-1, 0), maxit = 6)", "step size truncated"),
    ],
)
def test_glm_warns_as_r_does(r, code, warning):
    with pytest.warns(rlike.RWarning) as caught:
        fit = rlike.eval(rlike.str2lang(code))
    assert any(warning in text for text in r.warnings(f"fit <- {code}"))
    assert any(warning in str(each.message) for each in caught)
    r.same(fit.iter, "fit$iter")
    r.same(fit.coefficients, "coef(fit)", rtol=1e-5)


@pytest.mark.live
@pytest.mark.parametrize("model", [LOGIT, GAMMA, "g <- aov(mpg ~ poly(wt, 2) + factor(am), mtcars)", LINEAR])
def test_a_fit_saved_by_r_serves_as_ours_does(r, tmp_path, model):
    r.run(f"{model}; saveRDS(g, '{tmp_path}/fit.rds')")
    code = (
        f"g <- readRDS('{tmp_path}/fit.rds'); {METHODS['summaries']}; anova(g); drop1(g); head(rstudent(g))"
        "; head(model.matrix(g), 2); deparse(formula(g)); update(g, . ~ wt); add1(g, ~ . + qsec)"
    )
    assert output_of(code) == r.output(code)


@pytest.mark.live
@pytest.mark.parametrize("seed", range(300))
def test_seeded_designs(r, seed):
    right = ("a + g", "a * g", "g * h + b", "a + b + s", "0 + g + a:h", "poly(b, 2) + o", "g / b + offset(b)")
    fitter, left, family = (
        ("lm", "y", ""),
        ("lm", "y", ""),
        ("glm", "y > 0", "binomial, "),
        ("glm", "k", "poisson, "),
    )[seed % 4]
    # Where a column is aliased, the other columns of R's drop1 are rounding noise.
    code = f"""
    set.seed({seed}); n <- {40 + seed % 60}
    d <- data.frame(a = rnorm(n) * 10^{seed % 5 - 2}, b = runif(n), g = factor(sample(letters[1:3], n, TRUE)))
    d$h <- runif(n) > 0.5; d$o <- ordered(sample(3, n, TRUE)); d$s <- d$a - 2 * d$b
    d$y <- (d$b - 0.5 + rnorm(n)) * 10^{seed % 9 - 4}; d$k <- rpois(n, 3); d$w <- sample({seed % 2}:3, n, TRUE)
    d$a[sample(n, {seed % 3})] <- NA
    f <- {fitter}({left} ~ {right[seed % 7]}, {family}d{", weights = d$w" * (seed % 5 < 2)})
    f; summary(f); anova(f); drop1(f, test = "Chisq"){"$AIC" * (seed % 7 == 3)}; confint.default(f); AIC(f)
    head(cbind(rstudent(f), cooks.distance(f))); predict(f, d[1:3, ], se.fit = TRUE)$se.fit
    """
    assert output_of(code) == r.output(code)


@pytest.mark.live
@pytest.mark.parametrize(
    ("model", "generic"),
    [
        ("nls(mpg ~ a + b / wt, mtcars, list(a = 1, b = 10))", rlike.coef),
        ("nnet::multinom(gear ~ wt, mtcars, trace = FALSE)", rlike.summary),
    ],
)
def test_what_a_saved_fit_lacks_is_an_error(r, tmp_path, model, generic):
    r.run(f"saveRDS({model}, '{tmp_path}/fit.rds')")
    with pytest.raises(rlike.RError):
        generic(rlike.readRDS(tmp_path / "fit.rds"))
