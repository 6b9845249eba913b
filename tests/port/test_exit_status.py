"""A failure is put down to the script only where R stops too, and only then can the script catch it."""

import random

import pytest

import rlike
from rlike.port.translator import translate
from tests.port.running import assert_runs_as_in_r, outcomes, r_stops, run

# The errors that lectures show on purpose, and one for each check that functions share.
MISTAKES = """
lines(1); sqrt("a"); log(list(1)); 1 + "a"; -"a"; !NULL; list(1) + 1; mean + 1; sum[1]; sqrt(factor(1)); sum("a")
if (NA) 1; if (1:2 > 1) 1; "a" && TRUE; nope; nope(1); get("nope"); with(iris, nope); stop("a")
list(1)[[3]]; (1:3)$a; diag(2)[3, 1]; iris[, "z"]; sapply(list(1), "[[", 3); subset(iris, select = "z")
diag(2) + diag(3); diag(2) %*% diag(3); crossprod(diag(2), diag(3)); solve(matrix(0, 2, 2)); chol(-diag(2))
(function(x) x + 1)(); (function(x) mean(x))(); (function(x) x)(1, 2); rnorm(); sqrt(1, 2); sapply(1, 3)
rep(1:2, times = -1); rnorm(-1); numeric(NA); numeric(1:2); matrix(1, -1); seq(1, Inf); seq(1, 5, by = -1)
sample(3, 5); sprintf("%d", "a"); strsplit(1, "a"); grepl("(", "a"); as.Date("x"); sort(list(2, 1))
data.frame(a = 1:2, b = 1:3); matrix(1, dimnames = list(1:2, 1)); table(1:2, 1:3); tapply(1:3, 1:2, sum)
stopifnot(FALSE); read.csv("no such file")
cor(iris); prcomp(iris); dnorm("a"); cor(1:3, 1:3, method = "z"); sd(factor(1:2))
kmeans(c(1, NA, 3), 2); kmeans(1:3, 5); quantile(c(1, NA)); t.test(1); t.test(c(1, 1)); cor.test(1:3, 1:4)
t.test(1:5, conf.level = 95); uniroot(cos, 0:1); integrate(function(x) 1 / x, 0, 1); plot(1:3, 1:4)
lm(mpg ~ nope, mtcars); lm(log(am) ~ wt, mtcars); glm(mpg ~ wt, binomial, mtcars); plot(NA, NA)
"""

DATA = """
x <- precip[1:18] / 6; y <- trees$Volume[1:18] / 3; w <- trees$Girth[1:18] / 9; k <- InsectSprays$count[19:36]
x <- unname(x); b <- mtcars$vs[1:18]; g <- gl(3, 1, 18, letters[1:3]); h <- gl(2, 1, 18); d <- data.frame(x, y, k, b, g, h)
X <- cbind(x, y, w); dd <- dist(X); S <- diag(3) + 1; M <- c(1, 2, 3); N <- 2 * M; P <- M / 6; set.seed(1)
"""
# Data or arguments that a method cannot take, as a resampling loop may meet them.
UNFIT = r"""
aggregate(y, list(), mean); scan(text = "qq", quiet = TRUE); normalizePath("no such", mustWork = TRUE)
read.csv(text = "a,b\nNA,1\nx,2", row.names = 1); readLines(textConnection("a"), 3, ok = FALSE)
scan(text = "1 2 3", what = list(0, 0), multi.line = FALSE, quiet = TRUE); chol(-S); det(S[0, ])
solve(S, M[1]); colMeans(NULL); rowSums(matrix("a")); sweep(NULL, 2, M); qr.solve(S * 0); qr.solve(X)
strtoi("1", 1); sub("", "a", "b", fixed = TRUE); chartr("abc", "x", "a"); chartr("c-a", "xyz", "a")
cut(x * NA, 3); cut(x, quantile(x), labels = 0); mantelhaen.test(b[1], h, g); relevel(NULL, "b")
class::knn.cv(X, replace(g, 2, NA), k = 3); MASS::lda(X * 0, g)
anova(nnet::multinom(g ~ x, d, trace = FALSE), nnet::multinom(h ~ x, d, trace = FALSE))
nnet::multinom(cbind(k, b) ~ x, d, trace = FALSE); nnet::nnet(X, b, size = NULL, maxit = 3, trace = FALSE)
nnet::multinom(rep(1, 18) ~ x, d, trace = FALSE); nnet::nnet(t(X), b, size = 1, maxit = 3, trace = FALSE)
MASS::qda(Species ~ ., iris, subset = 1:100); MASS::qda(X * 0, g); MASS::lda(X, NULL)
MASS::lda(X, g, prior = -P); MASS::lda(X, rep(1, 18)); MASS::lda(X, replace(g, 2, NA)); MASS::lda(X[, 0], g)
MASS::lda(t(X), g); cluster::clusGap(X[1, ], kmeans, K.max = 3, B = 2, verbose = FALSE); kmeans(X, c(1, 2, 3))
kmeans(x, 18); kmeans(x, numeric(0)); cluster::pam(X * NA, 3); cluster::pam(X, 18)
cluster::pam(X, 3, medoids = 1:2); cluster::silhouette(as.integer(g) + 1e-12, dd)
cluster::silhouette(as.integer(g), dist(1:5)); cluster::silhouette(as.integer(g), replace(dd, 2, NA))
cluster::agnes(X[1, 1], method = "ward"); cluster::agnes(rbind(X, NA)); cutree(hclust(dd), h = c(1, NA))
cutree(hclust(dd), k = 0); cutree(hclust(dd, "centroid"), h = 2); cutree(hclust(dd, "centroid"), h = NULL)
hclust(X, "average"); hclust(dd, members = 1:3); hclust(replace(dd, 2, NA), "average"); bw.SJ(x * 0)
bw.SJ(x * NA); bw.SJ(x > 2); bw.SJ(x[1]); density(x, bw = 0); MASS::kde2d(x * 0, y, n = 5)
density(c(x, Inf), weights = c(w, NA)); density(x * NA, bw = "SJ"); density(x, bw = "2")
density(x, cut = Inf); density(x[0], bw = "SJ"); approxfun(x[1], y)
hist(1:3, breaks = 1:3, include.lowest = FALSE); hist(cars); image(X, breaks = 1:3); pairs(x)
chull(c(1, NA, 3), 1:3); contr.poly("2"); contr.poly(100); contr.poly(3, scores = 1:2); contrasts(1:3)
lm(y ~ x, d, weights = k[1]); predict(lm(dist ~ speed, cars), data.frame(q = 1))
predict(lm(y ~ X), list(X = X[, 1:2])); predict(lm(y ~ g, d), data.frame(g = NA_real_))
predict(MASS::lda(X, g), 1:6); poly(x * NA, 3); poly(x, 18); splines::bs(x * NA, df = 5)
factanal(X * 0, factors = 1); factanal(X, factors = 2); factanal(X[1, ], factors = 1)
factanal(mtcars[1:8, ], 2); MASS::isoMDS(dd * NA, y = X[, 1:2], trace = FALSE)
MASS::isoMDS(dd * 0, k = 2, trace = FALSE); MASS::sammon(dd, y = X[c(1, 1:17), 1:2], trace = FALSE)
MASS::sammon(replace(dd, 2, NA), trace = FALSE); MASS::sammon(replace(dd, 2, Inf), k = 2, trace = FALSE)
prcomp(y ~ x, d); prcomp(X * 0, scale. = TRUE); predict(prcomp(X, retx = FALSE)); princomp(X * 0, cor = TRUE)
princomp(covmat = -S); princomp(t(X)); promax(x); MASS::fitdistr(x * 0, "t"); MASS::fitdistr(x, "2")
MASS::fitdistr(x, "f"); MASS::fitdistr(x, "t"); binomial(link = "2")
glm(b ~ x, "2", d, weights = k, maxit = 20); confint(glm(k ~ x, poisson, d, maxit = 1)); glm(h ~ x, data = d)
glm(y ~ x, "quasibinomial", d); lsfit(X, y[1]); predict(lm(y ~ 1), 5)
glm(b ~ x, "binomial", d, weights = k * 0, maxit = 20)
boot::boot(x, function(v, i) if (all(i == 1:18)) 1 else 1:2, 5)
boot::boot(x, function(v, i) mean(v[i]), 5, strata = 1:2); boot::boot(x[0], function(v, i) mean(v[i]), R = 5)
boot::boot.ci(boot::boot(x, function(v, i) mean(v[i]), 60), type = "bca", L = rep(0, 18))
boot::boot.ci(boot::boot(x, function(v, i) mean(v[i]), 60), type = "perc", t0 = 1)
boot::boot.ci(boot::boot(x, function(v, i) min(v[i]), 60), type = "bca"); boot::cv.glm(X, glm(y ~ x))
add1(lm(y ~ x, d), ~ x); step(glm(k ~ x, quasipoisson, d), trace = 0); TukeyHSD(1); TukeyHSD(aov(y ~ x, d))
dmultinom(-N, size = 12, prob = P); dmultinom(N, size = 0, prob = P); dmultinom(N[1], size = 12, prob = P)
cor(X[1, ]); cor(x * NA, y, use = "complete.obs"); cov(X * NA, use = "all.obs"); cov(X[0, ], use = "all.obs")
cov2cor(S[1, 1]); sd(factor(x)); var(x[1], y); fligner.test(y * NA, g); fligner.test(y, NULL)
fligner.test(y[1], g); ks.test(x, NA); t.test(x, NULL, paired = TRUE); chisq.test(-k); chisq.test(N, p = -P)
chisq.test(N, p = P * 20); chisq.test(g[1], h); chisq.test(k * 0); chisq.test(k[1]); mcnemar.test(NULL)
mcnemar.test(b * 0, h); r2dtable(1, c(1, 2), c(2, 2)); cor.test(x * NA, y, conf.level = 0.9)
cor.test(y ~ x, d); mantelhaen.test(b * 0, h, g); mantelhaen.test(b, h, 1:18); poisson.test(NA, 2, r = 1)
fisher.test(NULL); fisher.test(matrix(c(1, 0, 0, 2, 0, 0), 3), simulate.p.value = TRUE)
power.prop.test(p1 = 2, p2 = 0.5, power = 0.8); binom.test(1:3, 5)
binom.test(3, 0, p = 0.5, conf.level = 0.9, alternative = "less")
prop.test(3, 0, p = 0.5, conf.level = 0.9, alternative = "less"); prop.test(5)
prop.test(c(1, 3, 2), c(NA, 5, 5), p = c(.5, .5)); friedman.test(y, g, 1:18); bartlett.test(y, 1:18)
MASS::mvrnorm(0, M, S, empirical = TRUE); MASS::mvrnorm(5, M, -S); mahalanobis(t(X), M, S)
mvtnorm::rmvnorm(5, M, replace(S, 2, 9)); mvtnorm::pmvnorm(lower = M - 1, upper = -M, sigma = S)
nlm(function(p) structure(p^2, gradient = 2 * p, hessian = 9), 1)
nlm(function(p) structure(p^2, gradient = 5 * p), 1); nlm(function(p) sum((p - 1)^2), M[0])
integrate(dnorm, 0, 1, subdivisions = 1); uniroot(cos, lower = 0, upper = 1)
uniroot(cos, lower = 2, upper = 2); uniroot(cos, lower = NULL, upper = 2); uniroot(exp, 0, extendInt = "yes")
uniroot(function(p) 1, c(0, 1), extendInt = "yes", maxiter = 5000)
uniroot(function(p) p^3 - 2, c(0, 9), maxiter = 2, check.conv = TRUE)
MASS::fitdistr(k * 0, "negative binomial"); optim(0, function(p) sum((x - p[1])^2) + p[2]^2)
optim(0, function(p) sum((x - p[1])^2) + p[2]^2, method = "L-BFGS-B", lower = 0, upper = 9)
optim(1:2, sum, method = "Brent", lower = 0, upper = 1); polyroot(N * NA); nlm(function(p) sum((x - p)^2), NA)
IQR(x * NA); mad(1:4, low = TRUE, high = TRUE); quantile(factor(x), P, type = 7); quantile(x, -P, type = 7)
quantile(x, P, type = 0); MASS::cov.rob(cbind(x, 1), method = "mcd"); approxfun(x * 0, y)
approxfun(x * NA, y); splinefun(x, y, method = "hyman"); loess(y ~ x, d, span = 0.05)
ksmooth(x, NULL, "normal", bandwidth = 2); cov.wt(x); rWishart(1, 0, S); chisq.test(g, NULL); chol(S[0, 0])
combn(-1, 2); combn(5, NA); combn(NaN, 2); cor(NULL); cov.wt(t(X), wt = w); cut(factor(x), 3); cut(x, 0)
diff(ts(x), lag = 0); dist(X, "2"); eigen(S * NA); kmeans(x, 0); ks.test(x, y, alternative = "2")
lm(y ~ x, d, weights = paste0("a", k)); lowess(x, y, f = 0); median(as.list(x)); poisson.test(3, 2, r = NA)
poly(paste0("a", x), 3); poly(x, 0); predict(lm(y ~ x, d), d, interval = "2", level = 0.9); qr(X * NA)
qr(data.frame(X, f = "a")); relevel(g, 5); rmultinom(1, 5, -P); sample(0, -1); sd(as.list(x))
strtoi("7", base = 100); sweep(X, 2, factor(M)); t.test(x, conf.level = -1)
uniroot(cos, lower = NA, upper = 2); weighted.mean(x[1], w); wilcox.test(x, mu = NA, alternative = "less")
update(lm(y ~ g, d), data = d[d$g == "a", ]); boot::cv.glm(d, glm(y ~ factor(x), data = d)); tapply(y, 1:18, t.test)
boot::boot(x, function(v) mean(v), 5); boot::cv.glm(d, glm(y ~ x, data = d), function(u) 1)
predict(MASS::lda(g ~ x, d), data.frame(x = "a")); predict(MASS::lda(X, g), X, prior = 1); cov.wt(X, -w)
cluster::daisy(data.frame(letters)); mvtnorm::pmvnorm(upper = 1:3, sigma = diag(2)); loess(y ~ g, d)
acf(letters); barplot(letters); contour(matrix(1)); plot(1:3, log = "y", ylim = c(-1, 1)); boxplot(numeric(0))
cut(x, c(1, 1, 3)); cut(b, quantile(b))
kmeans(iris, 3); MASS::qda(X[g == "a", ], g[g == "a"]); density(1); lm.fit(X * NA, y); pacf(c(x, NA))
"""
# The same checks, on input that R lets pass.
PASSING_IN_R = """
f <- getS3method("print", "Arima"); strrep(NA, -1); grepl("[[:ascii:]]", "a", perl = TRUE); cut(x, c(1, NA))
nnet::nnet(factor(rep(1, 18), 1:2) ~ x, d, size = 1, trace = FALSE)
cluster::pam(X, 3, medoids = c(1, 2, 3.5)); MASS::kde2d(numeric(0), numeric(0), h = 1, lims = c(0, 1, 0, 1))
density(Inf, bw = 1, from = 0, to = 1); lm(y ~ x, data = g); contrasts(factor("a"), contrasts = FALSE)
predict(MASS::qda(g ~ x + h, d), data.frame(x = 1, h = 1))
predict(e1071::naiveBayes(Species ~ log(Sepal.Length) + Petal.Width, iris), iris[, 2:4])
predict(lm(v ~ Nile, data.frame(Nile = 1:5, v = c(2, 1, 4, 3, 6))), data.frame(q = 1))
predict(lm(v ~ lynx, data.frame(lynx = 1:5, v = c(2, 1, 4, 3, 6))), data.frame(q = 1))
predict(lm(v ~ precip, data.frame(precip = 1:5, v = c(2, 1, 4, 3, 6))), data.frame(q = 1))
predict(lm(v ~ treering, data.frame(treering = 1:5, v = c(2, 1, 4, 3, 6))), data.frame(q = 1))
predict(with(cars, lm(dist ~ speed)), data.frame(q = 1)); MASS::fitdistr(-k, "geometric")
lm.fit(X, y, offset = 1); lm.fit(X, y, offset = 1:2); lm.wfit(X, y, w, offset = 1:4)
boot::boot(x, function(v, i) if (all(i == 1:18)) 1:2 else 1, 5)
boot::boot.ci(boot::boot(1:10, function(v, i) mean(v[i]), 5), type = "bca")
boot::boot.ci(boot::boot(1:50, function(v, i) mean(v[i]), 30), type = "bca")
boot::boot.ci(boot::boot(x, function(v, i) mean(v[i]), 10), type = "bca")
MASS::stepAIC(glm(y ~ x, poisson, d), trace = 0); step(glm(y ~ x, poisson, d), trace = 0); binom.test(c(0, 0))
prop.test(c(1, 3, 2), c(NA, 5, 5), p = c(2, .5, .5)); prop.test(c(1, 3, 2), c(NA, 5, 5), p = c(NA, .5, .5))
MASS::mvrnorm(3, M, S, empirical = TRUE); uniroot(function(p) atan(p), c(-1e308, 1e308))
optim(NA, function(p) p^2, method = "Brent", lower = 0, upper = 1)
optim(c(Inf, 1), function(p) atan(p[1]) + p[2]^2, method = "L-BFGS-B", upper = 3)
cor.test(1:3, c(1, 3, 2), conf.level = 2); cor.test(x, y, method = "kendall", conf.level = 2)
lm(y ~ x, transform(d, y = c("a", y[-1])), subset = -1); t.test(c("a", "1", "2", "3"))
wilcox.test(x, conf.level = 2); wilcox.test(x, conf.level = NA)
MASS::lda(X, rep(1, 18), CV = TRUE); kmeans(data.frame(x, factor(k)), 2); kmeans(x * 1e160, 2)
MASS::fitdistr(x * 0, "normal"); summary(manova(X ~ factor(1:18)))
predict((function(u) lm(v ~ u, data.frame(u = x, v = y)))(x), data.frame(q = 1)); cov.wt(X, w * Inf)
lm(y / b ~ x, d, weights = b); lm(y ~ I(x / b), d, weights = b); aov(y / b ~ x, d, weights = b)
lm(y ~ x, d, weights = b, offset = 1 / b); lm(y / b ~ 0, d); glm(y / b ~ 0, data = d); lm.wfit(X, y / b, b)
lm.wfit(X / b, y, b); t.test(X, y, paired = TRUE); t.test(y, X, paired = TRUE)
"""

CALLS = (
    ("rep", "1:2", "times = 2", "each = 2"),
    ("seq", "1", "9", "length.out = 3"),
    ("matrix", "1:4", "nrow = 2", "byrow = TRUE"),
    ("paste", "1:2", 'sep = "-"', 'collapse = ""'),
    ("substr", '"word"', "1", "2"),
    ("sort", "3:1", "decreasing = TRUE"),
    ("cut", "1:4", "2", "right = FALSE"),
    ("apply", "diag(2)", "1", "sum"),
    ("tapply", "1:4", "c(1, 1, 2, 2)", "sum"),
    ("solve", "diag(2)", "1:2"),
    ("quantile", "1:5", "0.5", "type = 7"),
    ("cor", "1:3", "c(1, 3, 2)", 'method = "kendall"'),
    ("rnorm", "2", "mean = 0"),
    ("sample", "4", "2", "replace = TRUE"),
    ("t.test", "1:5", "mu = 1", "conf.level = 0.9"),
    ("kmeans", "c(1, 2, 8, 9)", "2", "nstart = 2"),
)
ODD = (
    "1:2",
    "NA",
    "NULL",
    "numeric(0)",
    '"2"',
    '"a"',
    "factor(2)",
    "TRUE",
    "-1",
    "0.5",
    "diag(2)",
    "list(2)",
)


def spoiled_call(pick):
    name, *arguments = pick(CALLS)
    at = pick(range(len(arguments)))
    label, equals, _ = arguments[at].rpartition("= ")
    arguments[at] = label + equals + pick(ODD)
    return f"invisible({name}({', '.join(arguments)}))"


def stops_in_r(r, results):
    return list(r_stops(r, [statement for statement, _, _ in results]))


def test_common_mistakes_are_the_scripts(r):
    rlike.graphics_off()
    results = list(outcomes(MISTAKES, keeps_going=True))
    assert all(stops_in_r(r, results))
    assert [statement.r for statement, _, failure in results if not (failure and failure.r_stops_too)] == []


def verdicts(r, source):
    """Each statement after `DATA`, whether R stops there, and its failure."""
    results = list(outcomes(DATA + source, keeps_going=True))
    rlike.graphics_off()
    found = [
        (statement.r, stops, failure)
        for (statement, _, failure), stops in zip(results, stops_in_r(r, results))
    ]
    return found[len(translate(DATA).statements) :]


def test_unfit_data_can_be_caught(r):
    found = verdicts(r, UNFIT)
    assert [code for code, stops, failure in found if not (stops and failure and failure.r_stops_too)] == []


def test_what_r_lets_pass_is_refused(r):
    found = verdicts(r, PASSING_IN_R)
    assert [code for code, stops, failure in found if stops or not failure or failure.r_stops_too] == []


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.live) for n in range(1, 6))])
def test_odd_arguments_are_blamed_only_where_r_stops(r, seed):
    pick = random.Random(seed).choice
    results = list(outcomes("\n".join(spoiled_call(pick) for _ in range(200)), keeps_going=True))
    blamed = [each for each in results if each[2] and each[2].r_stops_too]
    assert blamed
    assert [each[0].r for each, stops in zip(blamed, stops_in_r(r, blamed)) if not stops] == []


@pytest.mark.parametrize("call", ['paste(1, sep = c("-", "+"))', "atan2(1, NULL)", 'get("setClass")'])
@pytest.mark.parametrize("form", ["{}", "try({})", "tryCatch({{ x <- {}; x }}, error = function(e) 0)"])
def test_a_refusal_is_not_caught(call, form):
    failure = run(form.format(call))[1]
    assert not failure.r_stops_too
    with pytest.raises(rlike.RError):
        exec(translate(form.format(call)).python, {})


def test_python_catches_refusals_too():
    assert rlike.tryCatch(lambda: rlike.paste(1, sep=["-", "+"]), error=lambda _: "caught") == "caught"


@pytest.mark.parametrize("code", ["sd", "t(factor(1))"])
def test_what_would_print_otherwise_than_in_r_is_a_gap(code):
    assert run(code)[1].is_gap


def test_y_labels_the_plot_of_two_columns(r):
    assert_runs_as_in_r(r, list(outcomes('plot(cars, y = matrix(1:4, 2)); par("usr")')))
    rlike.graphics_off()


def test_python_is_told_what_a_statistic_must_take():
    with pytest.raises(rlike.RError, match="'statistic' must take 2 arguments: the data and the rows"):
        rlike.boot(rlike.precip, lambda x: x[1], 5)


@pytest.mark.parametrize("generic", ["predict", "summary", "anova"])
def test_a_method_goes_by_the_name_of_its_generic(generic):
    with pytest.raises(rlike.RError, match=rf"^{generic}\(\) has no argument 'zz'"):
        getattr(rlike, generic)(rlike.lm("mpg ~ wt", rlike.mtcars), zz=1)
