"""A loop gives the same values, types, output, warnings, errors and stream with a kernel as without."""

import contextlib
import io
import warnings

import pytest

import rlike
from rlike.base.apply import in_turn
from rlike.port.loops import hooks, program, reader
from rlike.port.runner import Script
from rlike.port.translator import translate
from rlike.values import Array, List, Positions, Vector, as_value
from rlike.values.types import storage
from tests.port.loops.random_loops import Script as RandomScript


def described(x):
    value = as_value(x)
    if isinstance(value, List):
        return repr(value.r_names), [described(each) for each in value.elements]
    if not isinstance(value, Vector):
        return type(value)
    # The sign of zero is left out, as Python's ints have none.
    numbers = [repr(each + 0) for each in value.flat.tolist()] if value.has_numbers else repr(value)
    labels = value.dimnames if isinstance(value, Array) else [value.r_names]
    names = [None if each is None else each.tolist() for each in labels]
    kind = value.r_type, isinstance(value, Positions), value.shape, list(value.attributes)
    return kind, names, numbers, storage.is_true_na(value.flat).tolist()


def outcome(translation):
    script, failures = Script(translation), []
    with warnings.catch_warnings(record=True) as seen, contextlib.redirect_stdout(io.StringIO()) as printed:
        warnings.simplefilter("always")
        for statement in script.statements:
            if failure := script.run(statement):
                failures.append((failure.line, failure.message))
    found = {name: script.namespace.get(own) for name, own in translation.variables.items()}
    values = {name: described(x) for name, x in found.items() if not callable(x)}
    said = [(script.r_line(each.filename, each.lineno), str(each.message)) for each in seen]
    return values, failures, said, printed.getvalue(), float(rlike.runif(1))


@pytest.fixture
def compare(monkeypatch):
    """Runs some code both ways, and gives the number of iterations that kernels ran."""
    monkeypatch.setattr(hooks, "_STEPS_BEFORE_WRITING", 0)
    monkeypatch.setattr(hooks, "_FEW_STEPS", 1)
    monkeypatch.setattr(reader, "_FAILURES", (reader.Refused,))
    monkeypatch.setattr(program, "_FIRST_SIZE", 64)
    run, counts = program.Program.run, []

    def counted(self, around, items, done):
        is_compilable, result = self.is_compilable, run(self, around, items, done)
        assert self.is_compilable == is_compilable
        counts.append(result.done - done)
        return result

    monkeypatch.setattr(program.Program, "run", counted)

    def both_ways(code):
        translation = translate(code)
        counts.clear()
        fast = outcome(translation)
        with monkeypatch.context() as patch:
            patch.setattr(in_turn, "shortcuts", [])
            patch.setattr(hooks._Hooking, "visit", lambda self, tree: tree)
            assert fast == outcome(translation), code
        return sum(counts)

    return both_ways


@pytest.mark.parametrize("level", range(3))
@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 120), marks=pytest.mark.live)])
def test_random_loops(compare, level, seeds):
    counts = [compare(RandomScript(seed, level).code) for seed in seeds]
    assert sum(count > 10 for count in counts) > len(counts) / 3


@pytest.mark.parametrize("seeds", [[], pytest.param(range(4), marks=pytest.mark.live)])
def test_compiled_loops(compare, monkeypatch, seeds):
    monkeypatch.setenv("RLIKE_COMPILE", "always")
    code = """
    set.seed(1); x <- numeric(60); x[30] <- NA; counts <- integer(3); k <- 1L; y <- 0
    target <- function(x) { if (x < -1) return(0); exp(-abs(x)^0.5) }
    for (i in 2:70) {
      counts[i %% 3 + 1] <- counts[i %% 3 + 1] + 1L; k <- k * 2L; if (i == 33) k <- 0L
      z <- rnorm(1, y); if (runif(1) < target(z)) y <- z
      x[i] <- x[i] + log(y + 0.5)
    }"""
    assert compare(code) > 10
    for seed in seeds:
        compare(RandomScript(seed, 0).code)


@pytest.mark.parametrize(
    "code",
    [
        "x <- numeric(50); for (i in 1:50) x[i] <- sample(i * 1000, 1)",
        "x <- rep(NA, 50); for (i in 1:50) x[i] <- i / 2",
        "f <- function(x) { runif(1); for (i in 1:50) if (i < 0) x <- 1 else s <- x + i; c(s, deparse(substitute(x))) }\n"
        "a <- f(rnorm(1))",
        "f <- function(x) { runif(1); for (i in 1:50) x[2] <- x[1] + i; x }; a <- f(y <- rnorm(2))",
        "f <- function(x) { runif(1); for (i in 1:50) { if (i == 9) x <- x + 1; s <- x * i }; s }; a <- f(rnorm(2))",
        "p <- c(0, 0); for (i in 1:60) p <- if (i %% 20) p + rnorm(length(p)) else c(p, 1)",
        "p <- c(1, 2); for (i in 1:60) { p <- p / c(1, 30 - i); q <- -p }",
        "f <- function() { s <- 0; for (i in 1:12) s <- s + rnorm(1) * runif(1); cat(''); s }; x <- replicate(90, f())",
        "x <- numeric(50); y <- x; for (i in 2:50) x[i] <- y[i - 1] + x[i - 1] + 1",
        "k <- 1L; for (i in 1:50) k <- k * 2L",
        "x <- NULL; for (i in 1:90) { u <- runif(2, -1, 3); if (u[1] > 2) x <- rbind(x, u * runif(2, 0, 2)) }",
        "x <- numeric(50); for (i in sample(50)) { x[i] <- i + runif(1); j <- i - 1 }",
        "x <- rnorm(90); x[40] <- NA; s <- 0; for (i in order(x)) { s <- s + log(x[i] + 2); k <- c(i, i) }",
        "f <- function(p) repeat { y <- runif(1); if (y < p) return(y) }; x <- replicate(50, f(0.3))",
        "x <- 1:40; for (i in 1:50) { x[1] <- x[1] + 1L; u <- runif(1); if (x[i] > 0) s <- u }",
        "x <- 1:50; for (v in x) x[50] <- x[50] + v",
        "s <- 0; f <- function() s + 1; for (i in 1:50) s <- f()",
        "s <- 0; f <- function(x) x; for (i in 1:50) { s <- s + f(i); if (i == 25) f <- function(x) -x }",
        "s <- 0; f <- function() s <<- s + 1; t <- 0; for (i in 1:50) { if (i %% 20 == 0) f(); t <- t + s }",
        "f <- function(n) { s <- 0; for (i in 1:n) { s <- s + i; if (s > 900) return(i) }; 0 }; a <- f(99)",
        "make <- function(m) function(x) x * m; s <- 0\n"
        "for (m in c(2, 3)) { f <- make(m); for (i in 1:30) s <- s + f(i) }",
        "f <- function(x) { if (x > 30) y <- 1; y }; y <- 5; s <- 0; for (i in 50:1) s <- s + f(i)",
        "`import os; x` <- 1; `'\"` <- 0; for (i in 1:50) `'\"` <- `'\"` + `import os; x`",
        "s <- 0; for (i in 1:50) { for (j in seq_len(i %% 2)) s <- s + j }; last <- is.null(j)",
        "mean.numeric <- function(x) 7; s <- 0; for (i in 1:50) { s <- s + 1; if (i > 40) s <- mean(c(s, 1)) }",
        "n <- 0; for (r in 1:30) { s <- 0; while (s < 20) { s <- s + rexp(1); n <- n + 1 } }; v <- ls()",
        "x <- numeric(50); for (i in 1:50) { k <- if (i %% 20) i / 9 else TRUE; x[i] <- pnorm(k) }",
        "x <- c(); for (i in 1:90) { x[i] <- i / 2; s <- sum(x) + length(x); if (i %% 20 == 0) y <- x }",
        "x <- 0; for (i in 2:90) { x[length(x) + 1] <- x[i - 1] + 1; if (i %% 17 == 0) x[i + 2] <- log(-1) }",
        "x <- 1; for (i in 2:90) { x[i] <- 1; if (i == 50) stop('here') }",
        "x <- replicate(50, { u <- rexp(3); if (u[1] > 2) NA else mean(u) > 1 })",
        "x <- replicate(50, c(rnorm(1), 2)); y <- lapply(1:50, function(i) if (i %% 2) i else i / 2)",
        "m <- 1:3 / 2; d <- apply(matrix(rnorm(150), 50), 1, function(x) t(x - m) %*% (x - m))",
        "d <- apply(matrix(c(1:99, NA), 2), 2, function(x) max(x)); e <- sapply(-9:40, function(v) sqrt(v))",
        "f <- function(m) sapply(1:30, function(v) v * m); g <- function(v, w = 2 * v) w; a <- f(2); b <- f(g(3L))",
        "s <- 0; f <- function() { s <<- s + 1; s }; t <- 0; for (i in 1:50) t <- t + s * f() - s",
        "x <- c(1, 2); f <- function() { x[1] <<- x[1] + 1; 0 }; for (i in 1:50) y <- x + f()",
        "f <- function(a, b, ab) a * b - ab; x <- sapply(c(k = 1:50), f, a = 2, 3); y <- apply(diag(30), 1, f, ab = 1, 2)",
        "min <- 1; d <- data.frame(lambda = numeric(50)); for (i in 1:50) d$lambda[i] <- min(min, 9 / i)",
        "f <- function(x) { repeat { y <- digamma(x); break }; y }; s <- 0; for (i in 1:50) s <- s + f(i)",
        "x <- c(1, 2); f <- function(p) { p[2]; x[1] <<- x[1] + 1; p[1] }; s <- 0; for (i in 1:50) s <- s + f(x)",
        "d <- data.frame(x = numeric(50)); for (i in 2:50) { old <- d$x; d[i, 'x'] <- old[i - 1] + d$x[i] + 1 }",
        "X <- matrix(rnorm(2500), 50); s <- matrix(0, 50, 4); for (i in 1:50) s[i, ] <- c(X[i, ] %*% X[1, ],"
        "t(X[i, ]) %*% X %*% X[2, ], sum(X[2:40, ] %*% X[i, ]), sum(X[i, 2:40] %*% X[2:40, 1:30]))",
        "n <- 0; x <- sapply(1:50, function(i) { n <<- n + i; n })",
        "r <- -1; s <- 0; for (i in 1:90) s <- s + if (r > 0) sqrt(r) else i",
        "for (i in 1:50) { a <- list(1); b <- list(1) }; a[[1]] <- 2",
        "L <- list(); for (i in 1:50) { v <- letters[1:2]; L[[i]] <- v; }; L[[1]][1] <- 'z'",
        "s <- 0; for (i in 1:90) s <- s + sum(c(1, 2) * 1:4) + gamma(if (i %% 30) 1 else 0)",
        "x <- c(1, NA, 3); s <- 0; for (i in 1:90) if (!is.na(x[i %% 3 + 1])) s <- s + 1",
        "f <- function(n) { out <- NULL; for (j in 1:n) out <- c(out, j); out }; for (i in 1:90) v <- f(3)",
        "X <- as.matrix(iris[1:4]); d <- apply(X, 1, function(x) which.max(x)); e <- apply(X, 1, function(x) x / 2)",
        "s <- 0; for (i in 1:50) { s <- s + 1; if (i > 30) s <- s + length(rev(structure(1, class = 'a'))) }\n"
        "rev.a <- function(x) { cat('!'); x }; for (i in 1:50) s <- s + length(rev(structure(1, class = 'a')))",
        "for (i in 1:50) { x <- rnorm(4); test <- t.test(x + 1)$data.name; m <- cbind(x, 2, y = x) }",
        "e <- new.env(); e$a <- 0; L <- list(e = e); for (i in 1:50) { s <- i; if (i > 40) s <- L$e$a }",
    ],
)
def test_loops_with_a_catch(compare, code):
    assert compare(f"set.seed(1)\n{code}") > 10


def test_a_long_array_is_not_copied_at_each_step(compare):
    """The library would get a copy of `x` for each `tail`, so the loop is left to the translation."""
    code = "set.seed(1); x <- numeric({}); for (i in 1:50) x[i] <- tail(x, 1) + i"
    assert compare(code.format(100)) > 40
    assert compare(code.format(20_000)) == 0


def test_a_port_has_no_hooks():
    assert "__loops__" not in translate("for (i in 1:1000) s <- i").python
