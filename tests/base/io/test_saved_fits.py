"""A fit that R saved prints and predicts here, and one that rlike saved does in R."""

import pytest

import rlike
from tests.base.io.exchange import READ_BACK, saved_by_r, written

DATA = "d <- iris[seq(1, 150, 8), ]; d$g <- factor(rep(c('u', 'v'), length.out = 19)); x <- d[1:3]; new <- d[c(2, 9, 18), ]"
USES = {
    "kmeans(x, x[c(1, 19), ])": "fit; fitted(fit)",
    "prcomp(x, scale. = TRUE)": "summary(fit); abs(predict(fit, new))",
    "princomp(x)": "summary(fit); abs(predict(fit, new)); class(loadings(fit))",
    "hclust(dist(x))": "fit; cutree(fit, 3)",
    "MASS::lda(x, d$Species)": "predict(fit, new[1:3])$posterior; predict(fit)$class",
    "MASS::lda(Species ~ poly(Sepal.Length, 2) + g + scale(Petal.Width), d)": "fit$means; predict(fit, new)$posterior",
    "MASS::qda(Species ~ Sepal.Length + log(Petal.Length), d)": "fit; predict(fit, new); predict(fit)$class",
    "e1071::naiveBayes(Species ~ Sepal.Length + g, d)": "fit; predict(fit, new, type = 'raw')",
    "density(d[[1]])": "fit",
    "glm(g ~ Petal.Width, binomial('probit'), d)": "predict(fit, new, type = 'response'); head(residuals(fit))",
    "glm(Sepal.Length ~ g, quasi(power(0.5), 'mu'), d)": "coef(summary(fit)); head(residuals(fit, 'pearson'))",
}
FROM_R_ONLY = {
    "mclust::Mclust(x, 2, 'VVV', verbose = FALSE)": "summary(fit); round(predict(fit, new[1:3])$z, 6)",
    "cluster::pam(x, 2)": "fit; summary(silhouette(fit))$avg.width",
    "ecdf(d[[1]])": "fit; fit(5.5)",
    "loess(Sepal.Length ~ Petal.Length, d)": "round(predict(fit, new), 6)",
    "nnet::multinom(g ~ Species + Sepal.Width, d, trace = FALSE)": "predict(fit, new, type = 'probs')",
    "lm(Sepal.Length ~ g + log(Petal.Width), d)": "fit$call; attr(fit$terms, 'predvars'); fit$coefficients; fit$xlevels; dim(fit$model)",
    "local({ k <- 2; function(a, ...) sum(a^k, ...) }, new.env(parent = globalenv()))": "fit(1:3, 1)",
}


def run(code, variables):
    """The value of R code, run by rlike among some global variables."""
    variables.update(rlike=rlike, code=code)
    return eval("rlike.eval(rlike.parse(text=code))", variables)


@pytest.fixture
def scope(r):
    r.run(f"suppressMessages({{ library(mclust); library(cluster) }}); {DATA}")
    yield
    r.run("detach('package:mclust'); detach('package:cluster')")


@pytest.mark.parametrize("made", USES | FROM_R_ONLY)
def test_a_fit_saved_by_r(r, scope, made):
    found = {
        "fit": rlike.readRDS(
            saved_by_r(
                r, f"fit <- evalq({made}, list(d = d, x = x), globalenv()); saveRDS(fit, f, compress = 'xz')"
            )
        )
    }
    run(DATA, found)
    for use in (USES | FROM_R_ONLY)[made].split("; "):
        r.prints(run(use, found), use)


@pytest.mark.live
@pytest.mark.parametrize("made", USES)
def test_a_fit_saved_for_r(r, scope, made):
    fit = run(f"{DATA}; {made.split('::')[-1]}", {})
    r.run(
        f"theirs <- {made}; ours <- {READ_BACK}; if (!is.null(ours$terms)) environment(ours$terms) <- environment()",
        b=written(fit, compress=False),
    )
    # The first use prints the call, in which ours lacks the package.
    for use in USES[made].split("; ")["::" in made and USES[made].startswith("fit;") :]:
        assert r.output(f"with(list(fit = ours), {use})") == r.output(f"with(list(fit = theirs), {use})")


def test_a_fit_without_its_data_asks_for_new_data(r):
    fit = rlike.readRDS(
        saved_by_r(
            r,
            "gone <- iris[c(1:4, 51:54, 101:104), ]; saveRDS(MASS::lda(as.formula('Species ~ Petal.Length', globalenv()), gone), f)",
        )
    )
    with pytest.raises(rlike.RError, match="'gone' not found.*newdata"):
        rlike.predict(fit)
