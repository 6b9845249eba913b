"""Seeded sweeps of the multivariate course: one R script on random data, run by R and through the translator."""

import pytest

from tests.port.running import assert_runs_as_in_r, outcomes

DATA = """
pick <- function(...) { choices <- list(...); choices[[sample(length(choices), 1)]] }
n <- sample(9:14, 1); p <- sample(2:4, 1)
x <- matrix(rnorm(n * p), n) %*% matrix(runif(p * p), p) + rnorm(n * p, sd = 0.3)
dimnames(x) <- list(sample(LETTERS, n), letters[1:p])
g <- factor(sample(rep_len(1:3, n))); z <- rnorm(n)
"""
TREE = """
h <- hclust(dist(x), pick("single", "complete", "average", "ward.D2"))
t <- as.dendrogram(h, hang = pick(-1, 0.1))
"""
SCRIPTS = {
    "daisy": """
        library(cluster); x[sample(n, 2), 1] <- NA
        stand <- pick(TRUE, FALSE); daisy(x, pick("euclidean", "manhattan", "gower"), stand = stand)
        d <- data.frame(x, g, o = ordered(sample(4, n, TRUE)), u = rep_len(0:1, n), v = z > 0, w = exp(z))
        daisy(d, type = pick(list(asymm = "u", logratio = "w"), list(symm = c("u", "v"), ordratio = "w")))
        m <- daisy(d, weights = runif(ncol(d))); summary(m); round(as.matrix(m)[1:3, ], 9)
        """,
    "twins": """
        library(cluster); a <- agnes(x, method = pick("average", "ward", "single"), stand = TRUE); summary(a)
        d <- diana(daisy(data.frame(x, g))); d; cutree(as.hclust(d), 2:3); str(as.dendrogram(a))
        unclass(as.hclust(a))[c("merge", "height", "order", "labels")]; coef(d)
        """,
    "cut": f"""{TREE}
        parts <- cut(t, h = runif(1, h$height[2], max(h$height))); parts; str(parts$upper)
        lapply(parts$lower, labels); sapply(parts$lower, nobs); sapply(parts$lower, is.leaf)
        order.dendrogram(t[[1]]); str(merge(t[[2]], t[[1]], height = 99))
        """,
    "reorder": f"""{TREE}
        u <- reorder(t, z, pick(sum, mean, max)); str(u); labels(u); attr(u, "midpoint"); str(rev(u))
        unclass(as.hclust(u))[c("merge", "height", "order", "labels")]; cophenetic(u)
        """,
    "dendrapply": f"""{TREE}
        f <- function(node, k) {{
          cat(attr(node, "members"), attr(node, "midpoint"), "")
          if (is.leaf(node)) attr(node, "label") <- paste(attr(node, "label"), sample(k, 1))
          else attr(node, "height") <- 2 * attr(node, "height")
          node
        }}
        u <- dendrapply(t, f, 9); str(u); labels(t); unlist(u)
        """,
    "randIndex": """
        k <- sample(4, n, TRUE); flexclust::randIndex(g, k); flexclust::randIndex(table(g, k), correct = FALSE)
        flexclust::randIndex(table(k, z > 0), original = TRUE); mclust::adjustedRandIndex(g, k)
        """,
    "manova": """
        f <- pick(x ~ g, x ~ z + g, x[, 1:2] ~ g * z); m <- manova(f); m$df.residual; summary.aov(m)
        for (test in c("Pillai", "Wilks", "Hotelling-Lawley", "Roy")) print(summary(m, test = test))
        summary(m, intercept = TRUE)$stats; summary(m)$SS; summary(manova(lm(x ~ g))); aov(lm(z ~ g))
        d <- cbind(npk, u = rnorm(24)); m <- manova(cbind(yield, u) ~ N * P * K + Error(block), d); m
        summary(m, test = "Wilks")
        """,
    "Shepard": """
        d <- dist(x, pick("euclidean", "maximum")); MASS::Shepard(d, x[, 1:2] + z, p = pick(2, 1))
        """,
    "nnet": """
        library(nnet); d <- data.frame(x, g, z)
        f <- nnet(g ~ ., d, size = sample(3, 1), skip = pick(TRUE, FALSE), decay = 0.1, maxit = 10); summary(f)
        predict(f, d, type = "class"); round(nnet(x, z, size = 2, linout = TRUE, maxit = 8)$wts, 4)
        """,
    "multinom": """
        library(nnet); d <- data.frame(u = rnorm(90), v = gl(2, 45), w = sample(3, 90, TRUE))
        d$y <- cut(d$u + rlogis(90), pick(c(-Inf, 0, Inf), c(-Inf, -1, 0, 1, Inf)))
        f <- multinom(y ~ u + v, d, weights = w); print(summary(f), digits = 4)
        round(predict(f, d[1:4, ], "probs"), 5); table(predict(f), d$y)
        """,
    "normal scales": "ks::Hns(x); ks::hns(z); ks::Hns(x, deriv.order = 1); signif(ks::hpi(z), 4)",
    "fanny": """
        library(cluster); metric <- pick("euclidean", "manhattan", "SqEuclidean"); power <- pick(1.5, 2)
        f <- fanny(x + 3 * as.integer(g), sample(2:3, 1), memb.exp = power, metric = metric, tol = 1e-9)
        summary(f); round(f$membership, 7); fanny(dist(x), 2, maxit = 3)$membership
        """,
    "cov.rob": """
        y <- rbind(x, 9 + x[1:2, ]); MASS::cov.rob(y, cor = TRUE); MASS::cov.mcd(y)
        y <- matrix(rt(120, 3), 40); MASS::cov.mve(y, nsamp = pick("best", 50))
        MASS::cov.trob(y, nu = 4)[-4]; MASS::cov.trob(x, runif(n), TRUE, center = pick(TRUE, FALSE))[-6]
        """,
    "pmvnorm": """
        library(mvtnorm); s <- cov(x[, 1:2]); pmvnorm(z[1:2] - 1, z[1:2] + 2, z[3:4], sigma = s)
        pmvnorm(upper = z[1:2], corr = cov2cor(s)); pmvnorm(c(z[1], -Inf), sigma = s); pmvnorm(z[1], sigma = 2)
        """,
    "mauchly": """
        y <- cbind(x, z); m <- lm(y ~ g); mauchly.test(m); mauchly.test(SSD(m), X = ~1)
        mauchly.test(m, T = diff(diag(p + 1))); mauchly.test(m, Sigma = diag(p + 1) + 1)$p.value
        """,
    "mca": """
        d <- data.frame(a = factor(sample(3, 40, TRUE)), b = factor(runif(40) > 0.5), c = factor(sample(4, 40, TRUE)))
        library(MASS); m <- mca(d); m; abs(m$cs); abs(head(m$rs)); abs(head(m$fs)); abs(predict(m, d[1:3, ]))
        """,
    "classError": """
        truth <- sample(3, 60, TRUE); found <- ifelse(runif(60) < 0.3, sample(pick(3, 4), 60, TRUE), truth)
        mclust::classError(sample(letters)[found], truth); corrplot::cor.mtest(x, conf.level = 0.9)
        """,
    "bkde2D": """
        library(KernSmooth); y <- matrix(rt(200, 5), 100); h <- apply(y, 2, dpik); signif(h, 3)
        level <- sample(0:3, 1); signif(unname(dpik(y[, 1], pick("stdev", "iqr"), level)), 3)
        lapply(bkde2D(y, c(0.9, 1.2), c(7, 6)), round, 9); round(bkde2D(y, 0.7, c(6, 6), list(-1:0, c(0, 2)))$fhat, 9)
        """,
    "locpoly": """
        library(KernSmooth); u <- runif(80, 0, 5); v <- sin(u) + rnorm(80); h <- runif(1, 0.4, 1)
        signif(locpoly(u, v, degree = sample(0:3, 1), bandwidth = h, gridsize = 30)$y, 6)
        lapply(locpoly(u, v, drv = 1, bandwidth = h, gridsize = 12, range.x = c(1, 4)), signif, 6)
        signif(locpoly(u, bandwidth = h, gridsize = 20)$y, 6)
        """,
    "confidenceEllipse": """
        f <- lm(z ~ x[, 1] + x[, 2]); print(car::confidenceEllipse(f, segments = 3, levels = c(0.5, 0.9)))
        print(car::confidenceEllipse(glm(z > median(z) ~ x[, 1], binomial), dfn = pick(1, 2), segments = 2, draw = FALSE))
        """,
    "heatmap": """
        by <- pick("row", "column", "none"); heatmap(x, scale = by, Colv = pick(NULL, NA))[1:2]
        s <- cor(cbind(x, z, e = rnorm(n))); by <- pick("hclust", "AOE", "FPC", "alphabet")
        corrplot::corrplot(s, order = by)$corr
        """,
    "pictures": """
        v <- scatterplot3d::scatterplot3d(x[, 1], x[, 2], z, angle = runif(1, 0, 360)); v$xyz.convert(1, 0, 1)
        car::dataEllipse(x[, 1], z, levels = runif(1), segments = 4)
        car::ellipse(z[1:2], cov(x[, 1:2]), runif(1), segments = 4, draw = FALSE)
        name <- sample(rownames(RColorBrewer::brewer.pal.info), 1); RColorBrewer::brewer.pal(sample(3:8, 1), name)
        MASS::truehist(z); par("usr"); MASS::parcoord(x); par("usr"); pie(exp(z)); par("usr")
        """,
}


@pytest.mark.parametrize("name", SCRIPTS)
@pytest.mark.parametrize(
    "seeds", [[0], pytest.param(range(1, 6), marks=pytest.mark.live)], ids=["one", "many"]
)
def test_prints_what_r_prints(r, name, seeds):
    for seed in seeds:
        script = f"set.seed({seed}){DATA}{SCRIPTS[name]}\nrunif(1)"
        assert_runs_as_in_r(r, results := list(outcomes(script)))
        assert results[-1][2] is None
