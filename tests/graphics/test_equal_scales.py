import pytest

from rlike import RError, as_matrix, cars, eqscplot, par, pdf
from tests.spelling import calls, evaluate

CALLS = """
eqscplot(m); eqscplot(c(1, 5), c(2, 40), ratio=0.2, tol=0.3); eqscplot(m, uin=0.02)
eqscplot(m, uin=c(0.1, 0.02), ratio=3); eqscplot(m, uin=0.01, ratio=2); eqscplot(m, xlim=c(0, 300), ylim=c(0, 100))
eqscplot(c(1, 2, NA, 4), c(3, 3, 9, 3), type="n")
"""


@pytest.mark.parametrize("call", calls(CALLS))
def test_the_window_is_rs(r, call, tmp_path):
    pdf(tmp_path / "plot.pdf")
    evaluate(call, {"m": as_matrix(cars)})
    r.same(par("usr"), f"m <- as.matrix(cars); pdf(NULL); MASS::{call}; usr <- par('usr'); dev.off(); usr")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"uin": 5}, "too large"),
        ({"ratio": -1}, "positive"),
        ({"xlim": (1, 1), "ylim": (2, 2)}, "must differ"),
    ],
)
def test_impossible_scales_are_refused(options, message):
    with pytest.raises(RError, match=message):
        eqscplot(cars, **options)
