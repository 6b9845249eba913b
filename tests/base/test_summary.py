"""summary and str."""

import numpy as np
import pytest

import rlike
from tests.spelling import cases, check, check_output


@cases("""
    summary(precip)
    summary(c(1.5, NA, 123456.789, 3))
    summary(seq(4), quantile.type=1)
    summary(c(1.23456, 100), digits=3)
    summary(c(1e-20, 1, Inf))
    summary(c(123456789, 1.5))
    summary(numeric(0))
    summary(c(NA, NaN))
    summary(5)
    summary(c(TRUE, NA, FALSE))
    summary(c("a", NA))
    summary(NULL)
    summary(iris$Species)
    summary(factor(c(rep(letters, seq(26)), NA)), maxsum=4)
    summary(dist(cars))
    summary(array(seq(8), c(2, 2, 2)))
    summary(list(a=1, bb="x", f=factor(1), d=iris, n=NULL, m=diag(4)))
    summary(list(1, 2))
    summary(list())
    summary(iris)
    summary(airquality)
    summary(state.x77)
    summary(USArrests, digits=2)
    summary(scale(cars))
    summary(diag(2))
    summary(head(iris, 0))
    summary(data.frame())
    summary(data.frame(a=c(1.5, NA, 123456), aLongNameForText="x", l=c(TRUE, NA, FALSE), f=factor(c("u", "vv", NA))))
    summary(data.frame(f=factor(state.name)), maxsum=3)
    d = head(cars, 3); d.m = cbind(u=c(1, 2, 4), v=10); summary(d) => d <- head(cars, 3); d$m <- cbind(u=c(1, 2, 4), v=10); summary(d)
    summary(table(mtcars$cyl))
    summary(table(mtcars$cyl, mtcars$am))
    summary(table(iris$Species, iris$Sepal.Length > 5.8))
    summary(table(mtcars$cyl, mtcars$am, mtcars$vs))
    summary(precip)["Mean"]
    format(summary(airquality$Ozone))
    round(summary(precip), 1)
    summary(precip, quantile.type=10)
""")
def test_summary(r, case):
    check(r, case)


def test_summary_prints_with_other_digits(r, capsys):
    rlike.print(rlike.summary(rlike.precip), digits=2)
    assert capsys.readouterr().out == r.output("print(summary(precip), digits = 2)")


@cases("""
    str(iris)
    str(airquality)
    str(mtcars)
    str(state.x77)
    str(precip)
    str(letters)
    str(state.name)
    str(c("a", NA))
    str(strrep("long ", 40))
    str(strrep("日本", 40), nchar.max=31)
    str(factor(state.name))
    str(factor(c(letters, NA), ordered=TRUE))
    str(factor("a"))
    str(factor(character(0)))
    str(seq(11))
    str(seq(14) / 7)
    str(seq(6) / 7)
    str(c(1e-20, 1, 1e5, NA, Inf, 2, 3))
    str(rep(TRUE, 8))
    str(NULL)
    str(character(0))
    str(matrix(0, 0, 3))
    str(matrix(1))
    str(matrix(letters, 2))
    str(iris3)
    str(scale(cars))
    str(table(mtcars$cyl, am=mtcars$am))
    str(table(iris$Species))
    str(summary(precip))
    str(list(1, "a"))
    str(list(a=1, bb=list(c=seq(3), d=NULL, e=list()), f=letters, g=c(x=1.5, y=2), d=head(iris)))
    str(data.frame(s=c("a", "b"), l=TRUE))
    str(head(cars, 1))
    str(head(iris, 0))
    str(data.frame())
    str(list(a=list(b=list(c=1)), d=iris), max.level=1)
    str(as.list(seq(3)), list.len=2)
    str(precip, give.attr=FALSE, digits.d=2, vec.len=2)
    str(letters, vec.len=1)
    str(seq(3), give.length=FALSE)
    str(iris, give.head=FALSE)
    str(list(a=1, b=list(c=2)), no.list=TRUE, comp.str="@")
    str(kmeans(cars, cars[c(1, 50), :])) => str(kmeans(cars, cars[c(1, 50), ]))
    str(eigen(diag(2)))
    str(princomp(head(cars))$sdev)
""")
def test_str(r, case, capsys):
    check_output(r, case, capsys)


def test_str_shows_a_models_call(r, capsys):
    d = rlike.dist(rlike.head(rlike.cars))
    rlike.str(rlike.hclust(d))
    assert capsys.readouterr().out == r.output("d <- dist(head(cars)); str(hclust(d))")


def test_str_of_a_function(r, capsys):
    rlike.str(lambda x, y=2: x)
    assert capsys.readouterr().out == r.output("str(function(x, y = 2) x)")


@pytest.mark.live
def test_random_frames_summarise_as_in_r(r, capsys):
    rng = np.random.default_rng(2)
    for _ in range(100):
        n = int(rng.integers(1, 30))
        columns = {
            name: np.round(
                rng.normal(rng.integers(3), size=n) * 10.0 ** rng.integers(-7, 10), rng.integers(0, 12)
            )
            for name in ("a", "bb", "long_name")
        }
        x = rlike.data_frame(**columns)
        r.prints(rlike.summary(x), "summary(x)", x=x)
        r.prints(rlike.summary(x.a), "summary(x$a)")
        rlike.str(x)
        assert capsys.readouterr().out == r.output("str(x)")
