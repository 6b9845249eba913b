"""Ways of writing R that are common in lecture notes."""

import pytest

from rlike import RError, aggregate, as_matrix, attr, c, dev_off, from_r, iris, mean, mtcars, par, pdf
from rlike.crosscheck import session
from tests.spelling import cases, check


@cases("""
    structure(list(a=c(3, 4, 5)), class="data.frame", row.names=c(NA, -3L))
    structure(list(a=c(3, 4)), class="data.frame", row.names=c(NA, 2L))
    structure(list(a=c(3, 4)), class="data.frame", row.names=c("u", "v"))
    matrix(2) * c(a=1, b=2)
    x = c(a=1, b=2); x / matrix(2)
    matrix(2) * c(a=1)
    c(1, 2) > matrix(2)
    s = La.svd(matrix(c(1, 2, 4, 3, 9, 5), 2)); list(names(s), s$d, abs(s$vt))
    names(La.svd(diag(2), nv=0))
    sort.list(c(3, NA, 1, 3), decreasing=TRUE)
""")
def test_case(r, case):
    check(r, case)


@cases("""
    aggregate(mtcars[c("mpg")], list(am=mtcars$am), quantile)
    aggregate(mtcars[c("mpg", "wt")], list(am=mtcars$am), summary)
    d = data.frame(i=c(1, 2)); d$m = cbind(c(3, 4), a=c(1, 2)); d
    d = data.frame(i=c(1, 2)); d$m = cbind(u=c(1, 2)); d
""")
def test_a_matrix_column_prints_its_own_names(r, case):
    check(r, case)


@cases("""
    aggregate("Ozone ~ Month", airquality, length, na_action=na_pass) => aggregate(Ozone ~ Month, airquality, length, na.action=na.pass)
    dim(prcomp("~ Ozone + Wind", airquality, na_action=na_exclude).x) => dim(prcomp(~ Ozone + Wind, airquality, na.action=na.exclude)$x)
    na.exclude(c(a=1, b=NA))
    na.exclude(head(cars))
    na.fail(head(cars))
    na.fail(airquality)
    na.pass(c(1, NA))
""")
def test_the_actions_for_missing_values(r, case):
    check(r, case)


def test_aggregate_finds_a_formulas_variables_without_data(r):
    x, g = as_matrix(iris[:, 1:2]), iris.Species  # noqa: F841
    r.prints(
        aggregate("x ~ g", FUN=mean),
        "x <- as.matrix(iris[, 1:2]); g <- iris$Species; aggregate(x ~ g, FUN = mean)",
    )
    with pytest.raises(RError, match="'FUN' is missing"):
        aggregate("mpg ~ am", mtcars)


@pytest.mark.live
def test_a_factor_from_r_keeps_its_attributes():
    votes = from_r(session.evaluate("structure(factor(1:2), prob = c(0.5, 1))"))
    assert list(attr(votes, "prob")) == [0.5, 1]


def test_par_reports_each_parameter_as_it_was_before_its_turn(r):
    pdf(None)
    before = par(mfrow=c(4, 4), cex=0.2)
    dev_off()
    r.same(before, "pdf(NULL); before <- par(mfrow = c(4, 4), cex = 0.2); dev.off(); before")
