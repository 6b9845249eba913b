import numpy as np
import pytest

from rlike import NA, RError, c, dev_off, faithful, par, png, precip, qchisq, qqline, qqnorm, qqplot
from rlike.stats import qq
from tests.spelling import cases, check, evaluate


@pytest.fixture
def device(tmp_path):
    png(str(tmp_path / "plot.png"))
    yield
    dev_off()


@cases("""
    ppoints(10)
    ppoints(11)
    ppoints(c(5, 9))
    ppoints(2.5)
    ppoints(0)
    ppoints(4, a=0)
    ppoints(NA)
    c(qqnorm(c(3, 1, NA, 3, 8), plot.it=FALSE))
    c(qqnorm(c(a=3, b=1, c=2), plot.it=FALSE, datax=TRUE))
    c(qqnorm(c(a=3, b=NA, c=Inf), plot.it=FALSE))
    c(qqnorm(matrix(c(1, 4, 2, 3), 2), plot.it=FALSE))
    qqnorm(NA, plot.it=FALSE)
    c(qqplot(c(1, 2, 4, 8, 16, 32), c(10, 30, 20), plot.it=FALSE))
    c(qqplot(c(1, NA, 3, 4), seq_len(4), plot.it=FALSE))
    c(qqplot(c(a=1, b=5, c=3), c(3L, 1L, 2L), plot.it=FALSE))
    c(qqplot(precip, faithful$waiting, plot.it=FALSE))
""")
def test_positions(r, case):
    check(r, case)


@pytest.mark.parametrize(
    "call",
    [
        "qqnorm(precip)",
        "qqnorm(precip, ylim=c(0, 100), datax=TRUE, pch=3)",
        "qqnorm(precip, ylim=c(0, 100), xlim=c(-4, 4))",
        "qqplot(faithful$waiting, precip)",
    ],
)
def test_plots_have_rs_limits(r, device, call):
    evaluate(call)
    r.same(par("usr"), f"{call}; par('usr')")


def test_qqplot_is_labelled_with_its_arguments(monkeypatch):
    drawn = {}
    monkeypatch.setattr(qq, "plot", lambda *_, **labels: drawn.update(labels))
    qqplot(faithful.waiting, precip)
    assert drawn == {"xlab": "faithful$waiting", "ylab": "precip"}


@pytest.mark.parametrize("datax", [False, True])
def test_the_line_passes_through_both_quantiles(r, monkeypatch, datax):
    drawn = []
    monkeypatch.setattr(qq, "abline", lambda *coefficients, col: drawn.extend(coefficients))
    qqline(c(precip, NA), datax, lambda p: qchisq(p, 3), (0.1, 0.6), qtype=6, col=2)
    ends = [
        r(code).to_numpy() for code in ("qchisq(c(0.1, 0.6), 3)", "quantile(precip, c(0.1, 0.6), type = 6)")
    ]
    across, up = ends[::-1] if datax else ends
    np.testing.assert_allclose(drawn[0] + drawn[1] * across, up, rtol=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: qqnorm(["a"]), "'y' must hold numbers"),
        (lambda: qqplot([], [1]), "'x' has no values"),
        (lambda: qqplot([1], [1], conf_level=0.9), "'conf_level'"),
        (lambda: qqline(precip, probs=0.5), "'probs'"),
        (lambda: qqline(precip, distribution="qnorm"), "'distribution'"),
        (lambda: qqline(precip, distribution=lambda p: 1), "'distribution'"),
        (lambda: qqline([1, 1], datax=True), "finite slope"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
