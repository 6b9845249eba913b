import ast
import random
import textwrap
from pathlib import Path

import numpy as np
import pytest

import rlike
from rlike.port import runtime
from rlike.port.analysis import library
from rlike.port.runner import Script
from rlike.port.translator import translate
from rlike.syntax.grammar import r_primitives
from tests.port.running import run
from tests.port.test_meanings import SCRIPTS


def body(source):
    return "\n".join(statement.python for statement in translate(source).statements).strip()


@pytest.mark.parametrize(
    ("r_code", "python"),
    [
        ("set.seed(1)", "set_seed(1)"),
        ("k <- kmeans(iris[, 1:4], 3, iter.max = 20)", "k = kmeans(iris[:, 1:4], 3, iter_max=20)"),
        ("kmeans(cars, 2)$cluster[-1]", "print(kmeans(cars, 2).cluster[-1])"),
        ("x <- diag(2) %*% c(1, 2)^2", "x = diag(2) @ c(1, 2)**2"),
        ("n <- 10; p <- 1 / n", "n = 10\np = 1 / n"),
        ("x <- !is.na(precip) & precip > 2", "x = ~is_na(precip) & (precip > 2)"),
        ("fit <- MASS::lda(Species ~ ., iris)", 'fit = lda("Species ~ .", iris)'),
        ("x <- 1:2; y <- x", "x = seq(1, 2)\ny = x"),
        ("x <- 1:2; y <- x; y[1] <- 0", "x = seq(1, 2)\ny = x.copy()\ny[1] = 0"),
        ("x <- 1:2; names(x) <- letters[1:2]", "x = seq(1, 2)\nx = set_names(x, letters[1:2])"),
        ("y <- sapply(1:3, function(k) k / 2)", "y = sapply(seq(1, 3), lambda k: k / 2)"),
        ("t <- t(volcano)", "t = rlike.t(volcano)"),
        ("x <- list(a.b = 1, class = 2)", 'x = list(named("a.b", 1), class_=2)'),
        ("library(MASS); data(crabs); rm(list = ls()); ?lda", ""),
        ("knitr::opts_chunk$set(echo = TRUE)", ""),
        ("x11()", "dev_new()"),
        ("plot(cars, xlab = expression(hat(mu)))", 'plot(cars, xlab=expression("hat(mu)"))'),
        ("a <- bquote(mu == .(pi))", 'a = bquote("mu == .(pi)")'),
        ("a <- bquote(mu == .(pi / 2))", 'a = bquote("mu == .(value1)", value1=pi / 2)'),
        ("curve(dnorm(x, 1), add = TRUE)", "curve(lambda x: dnorm(x, 1), add=True)"),
        ("curve(x^2, 0, 1)", 'curve("x^2", 0, 1)'),
        ("curve(sin, 0, 1)", "curve(sin, 0, 1)"),
        ("plot(1, panel.first = grid())", "plot(1, panel_first=lambda: grid())"),
        ("x <- cars %>% head(2) %>% nrow", "x = nrow(head(cars, 2))"),
    ],
)
def test_reads_as_a_person_would_write_it(r_code, python):
    assert body(r_code) == python


def test_comments_gaps_and_order_are_kept():
    source = """\
        # The first
        x <- 1  # beside

        sign.of <- function(v) {
          # inside
          if (v > 0) {
            1
          } else if (v < 0) {
            -1  # below
          } else 0
        }
        y <- c(1, # amid
               2)
        # The last
        """
    assert translate(textwrap.dedent(source)).python == textwrap.dedent("""\
        from rlike import c
        from rlike.port.runtime import r_function

        # The first
        x = 1  # beside


        @r_function
        def sign_of(v):
            # inside
            if v > 0:
                return 1
            elif v < 0:
                return -1  # below
            else:
                return 0


        # amid
        y = c(1, 2)
        # The last
        """)


def test_long_lines_are_wrapped():
    numbers, terms = ", ".join(map(str, range(90))), " + ".join(f"sqrt({n}) * exp({n})" for n in range(12))
    source = f"x <- matrix(c({numbers}), nrow = 9)\ny <- {terms}  # {'a remark ' * 10}\nsum(x)"
    assert max(map(len, translate(source).python.split("\n"))) <= 100
    assert run(source) == (f"[1] {sum(range(90))}\n", None)


def test_the_dot_of_a_magrittr_pipe():
    assert run("2 %>% seq(1, .); 2 %>% c(. * 2); 3 %>% { . + 1 }")[0] == "[1] 1 2\n[1] 2 4\n[1] 4\n"


@pytest.mark.parametrize(
    ("source", "category", "subject"),
    [
        ("library(ggplot2); ggplot(cars) + geom_point()", "function", "ggplot"),
        ("dplyr::filter(cars)", "function", "dplyr::filter"),
        ("library(readr); read_csv('a.csv')", "function", "read_csv"),
        ("sapply(1:2, setClass)", "function", "setClass"),
        (".Library.site", "object", ".Library.site"),
        ("library(Toy); Rubber", "object", "Rubber"),
        ("ISLR::Auto", "object", "ISLR::Auto"),
        ("data(Auto); Auto", "object", "Auto"),
        ("chol(diag(2), colour = 2)", "argument", "chol(colour=)"),
        ("cars@x", "construct", "@"),
        ("break", "construct", "break outside the body of a loop"),
        ("return(1)", "construct", "return() outside the body of a function"),
        ("1 <- 2", "construct", "an assignment to something that is not a variable"),
        ("for (i in 1) " * 30 + "1", "construct", "deep nesting"),
        ("(" * 200 + "1" + ")" * 200, "construct", "deep nesting"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_lacking_is_listed_and_raises_in_its_place(source, category, subject):
    script = f'"before"\n{source}\n"after"'
    translation = translate(script)
    assert translation.problems[0][:3] == (2, category, subject)
    assert 'print("after")' in translation.python
    output, failure = run(script)
    assert (output, failure.line, failure.r_stops_too) == ('[1] "before"\n', 2, False)


def test_what_is_lacking_is_never_caught_as_an_r_error():
    assert not run("tryCatch(setClass(1), error = function(e) 0)")[1].r_stops_too


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("k3 <- kmeans(cars, 3); k3$centwes", "did you mean 'centers'"),
    ],
)
def test_likely_slips_are_reported_though_r_would_carry_on(source, words):
    failure = run(source)[1]
    assert words in failure.message
    assert not failure.r_stops_too


@pytest.mark.parametrize(
    ("source", "is_suspect"),
    [
        ("k3 <kmeans(cars, 3)", True),
        ("x <- 1; x < -2", True),
        ("x <- 1; for (i in 1:2) { x < 2; i }", True),
        ("x <- 1; x < 2", False),
        ("f <- function(x) x < 2", False),
    ],
)
def test_suspicions(source, is_suspect):
    assert any(problem.is_suspicion for problem in translate(source).problems) == is_suspect


def test_errors_point_at_the_innermost_r_line():
    assert run("f <- function(x) {\n  y <- 1\n  solve(x)\n}\nf(matrix(0))")[1].line == 3


def test_endless_recursion_is_an_error_of_the_script():
    failure = run("f <- function() f()\nf()")[1]
    assert failure.r_stops_too
    assert "nested too deeply" in failure.message


def test_nesting_up_to_the_limit_is_ported():
    assert run("abs(" * 100 + "1" + ")" * 100 + "; " + " + ".join(["1"] * 110)) == ("[1] 1\n[1] 110\n", None)


def test_strings_and_comments_stay_data():
    alphabet = ['"', "'", "\\", "\n", "\r", "\f", "\u2028", "{", "#", "x", '"""', "\udce9", ")"]
    choose = random.Random(1).choices
    for _ in range(100):
        text = "".join(choose(alphabet, k=6))
        literal = text.replace("\\", "\\\\").replace('"', '\\"').replace("\udce9", "\\xe9")
        comment = text.replace("\n", "")
        translation = translate(f'x <- "{literal}" # {comment}\ny <- setClass("{literal}")')
        assert len(ast.parse(translation.python).body) == 3
        script = Script(translation)
        script.run(script.statements[0])
        assert script.namespace["x"] == text


def test_damaged_scripts_still_give_python_that_compiles():
    generator = random.Random(2)
    lines = [line for script in SCRIPTS.values() for line in script.splitlines() if line]
    for _ in range(250):
        words = generator.choice(lines).split(" ")
        words[generator.randrange(len(words))] = generator.choice(generator.choice(lines).split(" "))
        assert compile(translate(" ".join(words)).python, "port", "exec")


def test_ported_functions_serve_python_callers():
    script = Script(translate("second <- function(x, scale = 1) { x[1] <- 0; x[2] / scale }"))
    script.run(script.statements[0])
    given = np.array([5.0, 6.0])
    assert script.namespace["second"](given, sc=0) == np.inf
    assert given.tolist() == [5, 6]


def test_runtime_names_do_not_hide_the_librarys():
    assert set(runtime.__all__) & set(dir(rlike)) == {"load", "power"}
    assert run("x <- 1e200; x^2; power(0.5)$linkfun(4)") == ("[1] Inf\n[1] 2\n", None)


@pytest.mark.parametrize(
    ("r_code", "python"),
    [
        ("p <- list(mu = c(1, 2)); for (k in 1:2) p$mu[k] <- 0", "    p.mu[k] = 0"),
        (
            "attach(iris); m <- tapply(Petal.Length, Species, mean)",
            "m = tapply(iris.Petal_Length, iris.Species, mean)",
        ),
        ("m <- with(cars, mean(dist))", "m = mean(cars.dist)"),
        ("x <- runif(3); for (i in 1:3) if (x[i] > 0.3 && i < 3) break", "    if i < 3 and x[i] > 0.3:"),
        ("plot(tree <- hclust(eurodist))", "plot(tree)"),
        ("x <- c(34L, 35L)", "x = as_integer(c(34, 35))"),
        ("x <- NULL; for (i in 1:3) x[i] <- i", "x = logical()"),
        ("wss <- sapply(1:2, function(k) { j <- k; j })", "def wss_for_k(k):"),
        ("f <- function(x) mean(x); m <- f(rnorm(3))", "m = f(rnorm(3))"),
        ("f <- function(x) runif(1) + x; m <- f(rnorm(3))", "m = f(later(lambda: rnorm(3)))"),
    ],
)
def test_needs_a_helper_only_where_meaning_does(r_code, python):
    assert python in body(r_code).split("\n")


def test_a_list_that_is_changed_in_a_loop_is_not_copied_for_each_call():
    source = "L <- list(1, 2); g <- function(L, i) L[[i]]; for (i in 1:2) L[[i]] <- g(L, i) + 1; unlist(L)"
    assert "@r_function(copies=False)" in body(source)
    assert run(source) == ("[1] 2 3\n", None)


def test_exit_status_tells_an_argument_that_rlike_lacks_from_one_that_r_refuses():
    assert not run("summary(kmeans(cars, cars[1:2, ]), colour = 2); predict(prcomp(cars), odd = 1)")[
        1
    ].r_stops_too
    assert run("f <- function(x) x; f(y = 1)")[1].r_stops_too


def test_the_list_of_rs_names_is_rs(r):
    packages = 'c("base", "stats", "graphics", "grDevices", "utils", "datasets", "methods")'
    names = r(f'unique(unlist(lapply(paste0("package:", {packages}), ls, all.names = TRUE)))')
    assert library.r_names() == {name for name in names if " " not in name and not name.startswith(".__")} | {
        ".Random.seed"
    }


@pytest.mark.live
def test_the_list_of_rs_generics_is_rs(r):
    generics = r(
        """
        internal <- c(.S3PrimitiveGenerics, tools:::.get_internal_S3_generics(), names(.knownS3Generics))
        dispatches <- function(f) is.function(f) && !is.primitive(f) && "UseMethod" %in% all.names(body(f))
        Filter(function(name) name %in% internal || dispatches(get0(name, parent.env(globalenv()))), names)
        """,
        names=sorted(library.r_names()),
    )
    assert {name for name in library.r_names() if library.is_generic_in_r(name)} == set(generics)


@pytest.mark.live
def test_every_demo_installed_with_r_ports(r):
    paths = r('Sys.glob(file.path(.Library, "*", "demo", "*.R"))')
    assert len(paths) > 10
    for path in paths:
        translation = translate(Path(path).read_text(encoding="utf-8"))
        assert not [problem for problem in translation.problems if problem.category == "syntax"], path
        assert compile(translation.python, path, "exec")


def test_the_list_of_rs_primitives_is_rs(r):
    types = r("sapply(Filter(is.primitive, mget(ls(baseenv()), baseenv())), typeof)")
    assert r_primitives() == dict(zip(types.r_names, types))


def test_library_lists_the_packages_of_earlier_calls():
    assert run("library(MASS); library(splines); head(library(stats), 2)")[0].split()[1:] == [
        '"splines"',
        '"MASS"',
    ]
