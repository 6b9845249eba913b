"""Ways of writing R that are common in lecture notes."""

import pytest

from rlike import RError, aggregate, as_matrix, iris, mean, mtcars
from tests.spelling import cases, check


@cases("""
    structure(list(a=c(3, 4, 5)), class="data.frame", row.names=c(NA, -3L))
    structure(list(a=c(3, 4)), class="data.frame", row.names=c(NA, 2L))
    structure(list(a=c(3, 4)), class="data.frame", row.names=c("u", "v"))
    matrix(2) * c(a=1, b=2)
    x = c(a=1, b=2); x / matrix(2)
    matrix(2) * c(a=1)
    c(1, 2) > matrix(2)
    sort.list(c(3, NA, 1, 3), decreasing=TRUE)
""")
def test_case(r, case):
    check(r, case)


def test_aggregate_finds_a_formulas_variables_without_data(r):
    x, g = as_matrix(iris[:, 1:2]), iris.Species  # noqa: F841
    r.prints(
        aggregate("x ~ g", FUN=mean),
        "x <- as.matrix(iris[, 1:2]); g <- iris$Species; aggregate(x ~ g, FUN = mean)",
    )
    with pytest.raises(RError, match="'FUN' is missing"):
        aggregate("mpg ~ am", mtcars)
