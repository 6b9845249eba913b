"""Operators: recycling, NA, types and attributes."""

import itertools
import warnings

import pytest

from rlike import NA, Inf, Integer, NA_integer_, NA_real_, NaN, c, operate
from tests.oracle import assert_same
from tests.spelling import cases, check


@cases("""
    c(1, 2, 3, 4) + c(10, 20)
    c(1, 2, 3) * c(a=1, b=2)
    c(1, 2) - c(a=1, b=2)
    numeric(0) + 1
    seq(1, 3) / 2L
    seq(1, 3) * 2L
    c(TRUE, NA) + TRUE
    c(2147483647L) + 1L
    -c(a=TRUE, b=NA)
    +c(TRUE)
    c("a") + 1
    c(-8, 2, NA, 1) ^ c(1 / 3, -1, 0, NA)
    c(5, -5, 5.5) % 3 => c(5, -5, 5.5) %% 3
    c(1, -1, 0) // 0 => c(1, -1, 0) %/% 0
    seq(4, 5) // Integer(0) => 4:5 %/% 0L
    c(1, NA, NaN) > 0
    c("a", "B", NA) < "b"
    c(1, 2) == c("1", "2.0")
    c(TRUE, FALSE, NA) & NA
    c(TRUE, FALSE, NA) | NA
    ~c(a=1, b=0, c=NA) => !c(a=1, b=0, c=NA)
    not_(True) => !TRUE
    matrix(seq(1, 6), 2) - c(1, 2)
    matrix(seq(1, 6), 2) * c(1, 2, 3)
    matrix(1, 2, 2) + matrix(1, 2, 3)
    matrix(1, 2, 2) + seq(1, 8)
    diag(2) + cbind(a=c(1, 2), b=c(3, 4))
    table(mtcars$am) / 32
    table(mtcars$am) > 15
    factor(c("a", "b")) == "a"
    factor(c("a", "b")) == factor(c("a", "c"))
    factor(c("a", "b")) + 1
    ordered(c("lo", "hi"), c("lo", "hi")) < "hi"
    head(cars) * 2
    head(cars) - c(1, 2)
    head(cars) / head(cars)
    head(cars) + cars
    head(cars) > 5
    -head(cars)
    head(iris) * 2
    list(a=1, b=2) == 2
    list(1) + 1
    c(1, 2) @ c(3, 4) => c(1, 2) %*% c(3, 4)
    c(1, 2) @ t(c(a=3, b=4)) => c(1, 2) %*% t(c(a=3, b=4))
    cbind(c(a=1, b=2)) @ c(3, 4) => cbind(c(a=1, b=2)) %*% c(3, 4)
    matrix(seq(1, 6), 2) @ c(1, 2, 3) => matrix(1:6, 2) %*% c(1, 2, 3)
    c(1, 2) @ matrix(seq(1, 6), 2) => c(1, 2) %*% matrix(1:6, 2)
    diag(2) @ diag(3) => diag(2) %*% diag(3)
    c(1, 2) @ c(1, 2, 3) => c(1, 2) %*% c(1, 2, 3)
    c(1, 2) @ c(3) => c(1, 2) %*% 3
    c(3) @ c(1, 2) => 3 %*% c(1, 2)
    cars @ diag(2) => cars %*% diag(2)
    nrow(cars) / 0
    nrow(cars) - 1
    nrow(cars) * ncol(cars)
    -nrow(cars)
    mean(c(1, NA)) > 1
    abs(-mean(cars$speed))
""")
def test_operators(r, case):
    check(r, case)


SCALARS = [
    0,
    1,
    -1,
    2,
    -7,
    0.5,
    -2.5,
    1e300,
    Inf,
    -Inf,
    NaN,
    NA,
    NA_real_,
    NA_integer_,
    True,
    Integer(3),
    Integer(-2),
    Integer(0),
]


@pytest.mark.live
@pytest.mark.parametrize("symbol", ["+", "-", "*", "/", "^", "%%", "%/%", "<", "==", ">=", "&", "|"])
def test_every_pair_of_scalars(r, symbol):
    for a, b in itertools.product(SCALARS, repeat=2):
        # R leaves NA against NaN to the platform, and gives up on the remainder of a huge quotient.
        if {repr(a), repr(b)} == {"NA", "nan"} or (symbol in ("%%", "%/%") and a is SCALARS[7]):
            continue
        expected = r(f"a {symbol} b", a=a, b=b)
        with warnings.catch_warnings(action="ignore"):
            assert_same(operate(a, symbol, b), expected, where=f"{a!r} {symbol} {b!r}")
            assert_same(operate(c(a), symbol, c(b)), expected, where=f"c({a!r}) {symbol} c({b!r})")
