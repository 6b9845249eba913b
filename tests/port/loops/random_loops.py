"""Random R loops over numbers, vectors and matrices, many of which meet NA, overflow or a bad subscript."""

import random

PRELUDE = """
set.seed({seed})
a <- 0.5; b <- 2; k <- 3L; ok <- TRUE; e <- rnorm(1); j <- 1; rho <- -0.6; n <- 6L
x <- c(0.5, 1, -2, 3, 0, 7); z <- 1:6; w <- rep({fill}, 6); y <- c(1.5, {hole}, 2, 8, 0.25, 3)
M <- matrix(1:18 / 4, 6); P <- matrix(c(2, 1, 0, 1, 3, 1, 0, 1, 4), 3); named <- c(p = 1, q = 2, r = 3)
u <- c(1, 2, 3); v <- c(0.2, 0.3, 0.5); copy <- x; L <- list(mu = 2, s = c(1, 2, 3))
f <- function(p, q = 2) p * q - a
g <- function(p) {{ if (p < 0) return(-1L); s <- 0; for (m in 1:3) {{ s <- s + p; if (s > 4) return(s) }}; s / 2 }}
h <- function(p) {{ p[2] <- p[1] + 1; p }}
D <- matrix(c(4, 1, 0, 1, 3, 1, 0, 1, 5), 3, dimnames = list(NULL, c("p", "q", "r"))); G <- P; Z <- scale(M)
B <- D; rownames(B) <- c("s", "t", "u"); words <- c("p", "q", "r"); m3 <- c(3L, 1L, 2L); got <- list()
state <- "p"; first <- "q"; options <- c("p", "r")
total <- 0; tally <- numeric(6); fields <- list(x = numeric(6), k = 2); frame <- data.frame(x = x, z = z)
note <- function(p) {{ total <<- total + p; tally[2] <<- tally[2] + 1; total }}; more <- NULL
both <- function(p) {{ found <- list(at = p); found$twice <- 2 * p; if (p > 1) found$at else found }}
"""
SCALARS = ["a", "b", "k", "ok", "e", "j"]
FORMS = {
    "S": [
        "({S} + {S})", "({S} - {S})", "({S} * {S})", "({S} / {S})", "({S})^2", "abs({S})^{N}", "(-{S})",
        "({S} %% {N})", "({S} %/% {N})", "exp(-abs({S}))", "log({S})", "sqrt(abs({S}))", "sin({S})",
        "floor({S})", "ceiling({S})", "abs({S})", "min({S}, {S})", "max({S}, {N})", "x[{I}]", "y[{I}]",
        "z[{I}]", "w[[{I}]]", "M[{I}, 2]", "f({S})", "f(q = {S}, {S})", "g({S})", "{C}", "L$mu", "length(x)",
        "ifelse({C}, {S}, {S})", "(if ({C}) {S} else {S})", "rnorm(1)", "rnorm(1, {S}, sd = {N})", "runif(1)",
        "runif(1, -1, {S})", "rexp(1, {N})", "rgamma(1, {N}, 2)", "rbinom(1, 4, 0.3)", "rpois(1, {N})",
        "rbeta(1, {N}, 2)", "rt(1, 3)", "dnorm({S}, {S}, {N})", "dexp({S}, log = TRUE)", "dunif({S}, 0, 2)",
        "nrow(M)", "tanh({S})", "(k * 40000L)", "rchisq(1, {N})", "rcauchy(1)", "dcauchy({S})", "dlnorm({S}, log = TRUE)", "dweibull({S}, {N})", "as.numeric({S})",
    ],
    "C": ["({S} < {S})", "({S} == {N})", "({C} && {C})", "({C} || {C})", "({C} & {C})", "(!{C})", "(runif(1) < 0.5)"],
}  # fmt: skip
WITH_VECTORS = {
    "S": [
        "sum({V})", "median({V})", "cor({V}, {V})", "median(x)", "mean({V})", "max({V})", "sd({V})", "which.min({V})", "sum({V} > {S})", "({V})[2]",
        "sample(6, 1)", "sample({V}, 1)", "sample(1:3, 1, prob = v)", "round({S}, 1)", "pnorm({S})",
        "dgamma({S}, 2, rate = 3)", "dbinom(2, 5, 0.3)", "qt(0.9, {N})", "mean(z)", "sum(x[-{I}])", "prod({V})",
        "as.numeric(t({V}) %*% P %*% {V})", "any({V} > 1)", "mean(x[x > {S}])", "named[2]", "sum(M * x)",
        "sum(x[sample(6, 4, TRUE)])", "length(which({V} > 0))", "sum(y[2:{I}])", "dpois({S}, 2, log = TRUE)",
    ] * 2,
    "V": [
        "({V} + {V})", "({V} * {S})", "({S} / {V})", "({V})^2", "abs({V})^0.5", "M[{I}, ]", "P[, 2]", "rnorm(3)",
        "c({S}, {S}, 1)", "rexp(3, 2)", "runif(3)", "exp(-abs({V}))", "sqrt({V})", "h({V})", "rep({S}, 3)", "x[1:3]",
        "dnorm({V}, {S}, 2)", "sample({V})", "cumsum({V})", "ifelse({V} > 1, {V}, 0)", "rnorm(3, {V})", "L$s",
        "as.numeric(P %*% {V})", "x[-(1:3)]", "(P[i %% 3 + 1, ] - M[2, ])", "(rpois(3, 2) / 2)", "numeric(3)", "({V} %% 2)", "(({V} > 1) * 2)",
    ],
}  # fmt: skip
# Labels, matrices, text, the script's functions with effects, and calls that only the library can make.
WITH_ANYTHING = {
    "S": [
        'named["q"]', 'named[["r"]]', "({V})[{J}]", "({M})[{J}, 2]", 'B["t", {J}]', 'D[1, "q"]', 'u["p"]', "note({S})",
        "which.max({V})", "pmax({S}, 1)", "sum({M})", "det({M})", "mean({V}, trim = 0.4)", "lgamma({S})", "digamma({S})", "trunc({S})", "plogis({S}, lower.tail = FALSE)", "pcauchy({S}, {S}, {N})",
        "sign({S})",
        "quantile({V}, 0.3)", "sum({K})", "length(unique({K}))", "frame$x[{I}]", "frame[{I}, 2]", "fields$x[{I}]",
        "fields$k", "nchar(words[{J}])", "named[sample(words, 1)]", "is.na({S})", "is.finite({S})", "sum(tally)", "length(got)",
        "eigen(crossprod({M}))$values[1]", "t.test({V}, x)$p.value", "ifelse({C}, rnorm(1), {S})", "({M})[4]",
        "sum(({M})[P > 0])", "M[{I} + 6]",
        "sum(sapply(1:3, function(m) m * {S}))", "mean(replicate(2, runif(1) < {S}))", "rgeom(1, 0.3)", "max({K})",
        "dbeta({S}, {N}, 1)", "dt({S}, {N}, log = TRUE)", "dbinom({S}, 3, {S})", "dchisq({S}, {N})", "df({S}, 2, {N})",
        "sample({K}, 1)", "all({V} > 0)", "length(both({S}))", "x[{I} - 1][1]", "sum(x[{V}])", "sum(x[{V} * 1e300])", "sum(x[-{K}])", "sum(M[{K} * 3L, 1])",
        "sum(x * {V})", "as.integer({S})", "min({V}, {S})", "max({V}, {V})", "sum(x[-sample(6, {J})])", "sum(x[-which({V} > 1)])",
        "sum(M[-sample(7, 2), 1])", "sum(rnorm(2, {S}))", "max(runif(n, -1, {S}))", "(c({S}, {S}) * rnorm(2))[{J}]", "({V})[4]",
        "named[state]", "D[2, state]", "sum(B[, state])", "named[options[1]]", "sum(c({S}, 1) / {S})", "c(k = {S})",
        "(j <- {S})", "(a + (a <- {S}) * a)", "sum(sapply({V}, f, q = {S}))", "max(sapply(1:2, f, {S}))", "cor(x, sample(x))",
        "sum(t(Z) %*% (Z %*% {V}))", "sum(rnorm(length({V})))", "length(c({S}, 2) * x)", "length(rnorm(2) + {V})", "sum((if ({C}) Z else M) %*% {V})", "length(attributes(t(Z) * {S}))",
        "sum(sapply({V}, f, p = {S}, USE.NAMES = FALSE))", "sum(M[{K}, , drop = FALSE] %*% {V})", "sum(Z[, {K}] %*% {V})",
    ] * 2,
    "V": [
        "named", "D[{J}, ]", "B[, {J}]", "Z[{I}, ]", "({M})[{J}, ]", "rev({V})", "sort({V})", "sort({V}, TRUE)", "({V})[{K}]",
        "cumprod({V})", "pmin({V}, {S})", "pmax({V}, {V})", "colMeans({M})", "rowSums({M})", "solve(P, {V})",
        "solve(B, {V})", "diff(c({S}, {V}))", "as.vector({M} %*% {V})", "drop({V} %*% {M})", "diag({M})", "({K} * {S})",
        "c(p = {S}, q = 1, r = 2)", "sapply({V}, function(m) m + {S})", "sapply({K}, g)", "apply({M}, 1, max)",
        "apply({M}, 2, function(m) {{ n <- sum(m); n * {S} }})", "round({V}, 1)", "rank({V})", "pnorm({V})", "tally[1:3]",
        "dnorm({V}, {V}, {N})", "dnorm({S}, {V}, log = TRUE)", "dnorm({V}, {M} %*% {V}, log = TRUE)", "rnorm(3, {M} %*% {V}, {N})",
        "rexp(3, abs({M}))", "drop({M} %*% {V})", "rnorm(3, {S}, {V})", "rgamma(3, {N}, rate = {V})", "dgamma({S}, 2, {V})",
        "dcauchy({V}, {S}, log = TRUE)", "dlogis({S}, {V})", "plogis({V}, {S})", "pcauchy({V}, lower.tail = FALSE)",
        "dpois({K}, {S}, log = TRUE)", "dbinom({K}, 2, {S}, log = TRUE)", "dpois({V}, {N}, log = TRUE)",
        "dbinom(c(0, 1, 1), 1, plogis({M} %*% {V}))",
        "dgamma({V}, 2, {N})", "ifelse({V} > 1, runif(3), 0)", "c(({V})[1:2], {S})", "({V})[-2][c(1, 2, 2)]", "abs({V})", "(-{V})", "{K}",
        "c({S}, q = {S}, `in` = {S})", "c(p = ({V})[1], q = 2L, r = {C})", "c(c({S}, 1) * 2, {S})", "c(p = u[1:2], q = 1)",
        "runif(3, -1, {N})", "rnorm(3, {V}, {V})", "rnorm(3, {S}, {N})", "rnorm(3, sd = c({N}, 1, 2))", "sqrt(c({S}, 1, {S}))",
    ] * 2,
    "K": [
        "order({V})", "sample(3)", "sample({K})", "rev({K})", "sort({K})", "c({K}[2:3], {K}[1])", "sample(1:3, 3, TRUE)",
        "rep(2L, 3)", "(4L - {K})", "match(sample(words), words)", "c(which.min({V}), sample(3, 2))", "(integer(3) + 1L)",
    ],
    "M": [
        "t({M})", "({M} %*% {M})", "({M} * {S})", "({M} + {M})", "({M} - {V})", "crossprod({M})", "solve({M} + diag(3))",
        "chol(crossprod({M}) + diag(3))", "outer({V}, {V})", "cbind(u, 1, {V})", "({M})[{K}, ]", "M[2:4, ]", "exp(-abs({M}))",
        "matrix(rnorm(9), 3)", "({V} %*% t({V}))", "sweep({M}, 2, {V})", "({M})[, 1:3, drop = FALSE]", "M[x > 0.7, ][1:3, ]",
        "M[-{I}, ][1:3, ]", "cbind({M}, 2)[, -{J}]", "sign({M})", "plogis({M})", "dnorm({M}, {S}, log = TRUE)",
        "({M} * sign({S}))", "({M})^3",
    ],
    "C": ['(words[{J}] == "q")', "({S} %in% {V})", "any(duplicated({K}))", "is.null(more)", '(state != "p")',
          "(state == words[{J}])", '(options == "r")', "(first == state)", "({S} %in% c(0, {S}))", "({S} %in% {K})", "({S} %in% y)"],
}  # fmt: skip
STATEMENTS = [
    "v <- {V}", "named <- {V}", "G <- {M}", "m3 <- {K}", 'named["q"] <- {S}', "G[{J}, ] <- {V}", 'D[, "r"] <- {V}',
    "note({S})", "fields$x[{I}] <- {S}", "got[[i]] <- list({S}, {V})", "got$last <- both({S})", "more <- c(more, {S})",
    "words[{J}] <- sample(words, 1)", "frame[{I}, 1] <- {S}", "m3[{J}] <- {K}[1]", "x[2:4] <- {V}", "x[{K}] <- {S}",
    "e <- if ({C}) {V} else {S}", "for (j in {K}) a <- a + x[j] * {S}", "u <- u + {S}",
    "for (part in split(c({V}, {V}), c(1, 1, 2, 2, 2, 3))) a <- a + sum(part)", "for (part in L) u <- u * part",
    "for (word in words) a <- a + named[word]", "for (part in list({S}, {V}, {K})) {{ e <- part; part[1] <- 0 }}",
    "for (part in more) b <- part", "for (part in got) k <- length(part)",
    "state <- sample(words, size = 1)", "u <- x[x > {S}]", "G <- t(Z) %*% Z", "e <- t(Z)", "state <- sample(options, 1, prob = abs(D[1:2, state]))", "named[state] <- {S}",
    'state <- if ({C}) "q" else sample(c(NA, "", words), 1)', "options <- words[{K}[1:2]]", "e <- c({S}, {S})",
    'options <- if ({C}) c(a = "p", b = "r") else "q"', "v <- v * {N} - {S} * u", "u <- if ({C}) c({S}, 1) else u",
    "while ((e <- runif(1)) < 0.6) k <- k + 1L", "M[{I}, ] <- c({S}, {S}, {S})", "M[{I}, ] <- M[{I}, ] * {S}",
]  # fmt: skip
LEAVES = {
    "J": ["i %% 3 + 1", "2", "sample(3, 1)"],
    "K": ["m3", "(1:3)"],
    "M": ["P", "D", "B", "G"],
    "S": [*SCALARS, "i", "rho", "1", "2L", "0.25", "0"],
    "N": ["2", "0.5", "3L", "1.5", "b"],
    "I": ["i %% 6 + 1"] * 6 + ["2", "n", "j", "k", "i %% 8", "ceiling(runif(1) * 6)"],
    "C": ["ok", "(i %% 3 == 0)", "(i > 20)", "(a > 0)"],
    "V": ["u", "v"],
}


class Script:
    """At `level` 0 it has only single numbers, at 1 also vectors, and at 2 anything."""

    def __init__(self, seed, level):
        self.rng, self.has_vectors, self.has_anything = random.Random(seed), level > 0, level > 1
        choose = self.rng.choice
        head = choose(
            ["for (i in 1:40) {", "for (i in seq(1, 60, 1.5)) {", "i <- 0; while (i < 40) { i <- i + 1"]
        )
        head = "i <- 0L; repeat { i <- i + 1L; if (i > 40) break" if self.rng.random() < 0.1 else head
        code = PRELUDE.format(
            seed=seed, fill=choose(["0", "0L", "NA", "FALSE"]), hole=choose(["NA", "Inf", "4"])
        )
        code += "\n".join([head, *(self.statement(2) for _ in range(self.rng.randint(1, 4))), "}"])
        if self.rng.random() < 0.3:
            kept = "a, b, k, ok, e, j, i, x, z, w, M, u, copy, v, named, G, m3, D, fields, got, more, total, state"
            code = f"run <- function() {{{code}\nlist({kept})}}\nall <- run()"
        self.code = code.replace("@(", "{").replace(")@", "}")

    def filled(self, form, depth):
        form = form.replace("{{", "@(").replace("}}", ")@")
        while "{" in form:
            before, kind, after = form.partition("{")[0], form[form.index("{") + 1], form.partition("}")[2]
            options = FORMS.get(kind, []) + WITH_VECTORS.get(kind, []) * self.has_vectors
            options += WITH_ANYTHING.get(kind, []) * self.has_anything
            is_leaf = not options or depth == 0 or self.rng.random() < 0.25
            form = (
                before + self.filled(self.rng.choice(LEAVES[kind] if is_leaf else options), depth - 1) + after
            )
        return form

    def statement(self, depth):
        rng = self.rng
        if depth and rng.random() < 0.35:
            test, inner = self.filled("{C}", 2), self.statement(depth - 1)
            return rng.choice([
                f"if ({test}) {{ {inner} }} else {{ {self.statement(depth - 1)} }}",
                f"if ({test}) {{ {inner}; next }}",
                f"for (j in 1:3) {{ {inner}; if ({test}) break }}",
                f"for (j in seq_len(i %% 3)) {{ {inner} }}",
                f"if (i %% 13 == 0) {{ cat(a, i, ''); {inner} }}",
                f"if (i > 30 && {test}) break",
            ])  # fmt: skip
        forms = [f"{name} <- {{S}}" for name in "abek"] + ["ok <- {C}", "k <- k + 1L", "copy[2] <- {S}"]
        forms += ["x[{I}] <- {S}", "z[{I}] <- {S}", "w[{I}] <- {S}", "M[{I}, 2] <- {S}"]
        forms += (
            ["u <- {V}", "u[2] <- {S}", "M[{I}, ] <- {V}", "copy <- x", "x[x > 2] <- {S}"]
            * 2
            * self.has_vectors
        )
        forms += STATEMENTS * self.has_anything
        return self.filled(rng.choice(forms), rng.randint(1, 3))
