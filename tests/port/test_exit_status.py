"""A failure is put down to the script only where R stops too, and only then can the script catch it."""

import random

import pytest

import rlike
from rlike.port.translator import translate
from tests.port.running import outcomes, r_transcript, run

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
    return [stops for _, stops in r_transcript(r, [statement for statement, _, _ in results])]


def test_common_mistakes_are_the_scripts(r):
    rlike.graphics_off()
    results = list(outcomes(MISTAKES, keeps_going=True))
    assert all(stops_in_r(r, results))
    assert [statement.r for statement, _, failure in results if not (failure and failure.r_stops_too)] == []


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
