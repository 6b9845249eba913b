import warnings

import numpy as np
import pytest

from rlike import NA, Inf, RError, c, density, dev_off, faithful, par, plot, png, precip
from rlike.density import kernel as kernel_module
from rlike.language.generics import render
from rlike.numeric.statistics.kernel_density import KERNELS
from tests.spelling import evaluate

FIELDS = 'c("x", "y", "bw", "n", "old.coords", "has.na")'


def assert_agrees(r, call, **inputs):
    """The transform leaves rounding noise of about 1e-16 times the peak."""
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        fit = evaluate(call, inputs)
    r.same(fit[evaluate(FIELDS)], f"{call}[{FIELDS}]", atol=1e-13 * fit.y.to_numpy().max(), **inputs)
    assert len(warned) == len(r.warnings(call))


@pytest.mark.parametrize("kernel", KERNELS)
def test_kernels(r, kernel):
    assert_agrees(r, f"density(faithful$eruptions, kernel='{kernel}', n=15)")
    assert_agrees(r, f"density(precip, window='{kernel[:3]}', width=12, n=15)")
    r.same(
        density(precip, kernel=kernel, give_Rkern=True), f"density(kernel = '{kernel}', give.Rkern = TRUE)"
    )


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"precip, bw='{rule}'" for rule in ("nrd", "ucv", "bcv", "SJ", "sj-ste", "SJ-dpi")),
        "precip, width='nrd'",
        "precip, bw=2, width=30, adjust=0.5",
        "precip, bw=-2, adjust=-1.5",
        "precip, from=20, to=30",
        "precip, cut=0, ext=1",
        "precip, old.coords=TRUE",
        "precip, weights=precip / sum(precip)",
        "precip, weights=precip / sum(precip), warnWbw=FALSE",
        "precip, weights=rep(1 / 70, 70)",
        "precip, bw=3, weights=precip",
        "precip, bw=3, weights=precip / 5000, subdensity=TRUE",
        "c(1, 2, 4, NA), na.rm=TRUE",
        "c(1, 2, 4, NA), bw=1, weights=c(0.1, 0.2, 0.3, 0.4), na.rm=TRUE",
        "c(1, 2, 4, Inf)",
        "c(3, 3, 3)",
        "1, bw=1",
        "matrix(precip, 7)",
    ],
)
def test_arguments(r, arguments):
    assert_agrees(r, f"density({arguments}, n=15)")


@pytest.mark.parametrize("n", [1, 2.5, 513])
def test_grid_sizes(r, n):
    assert_agrees(r, f"density(precip, n={n})")


@pytest.mark.live
def test_seeded_samples_with_and_without_ties(r):
    for seed in range(100):
        rng = np.random.default_rng(seed)
        x = rng.standard_t(4, 5 + seed**3 // 20).round(1 + seed % 5)
        weights = ", weights=w" if seed % 3 == 0 else ""
        call = f"density(x, kernel='{list(KERNELS)[seed % 7]}', n={[512, 100, 2000][seed // 3 % 3]}{weights})"
        assert_agrees(r, call, x=x, w=rng.dirichlet(np.ones(len(x))))


def test_an_infinite_value_takes_away_its_weight_once():
    fit = density(c(1, 2, 4, Inf), bw=1, weights=[0.1, 0.2, 0.3, 0.4], cut=8)
    assert np.trapezoid(fit.y.to_numpy(), fit.x.to_numpy()) == pytest.approx(0.6)


def test_printout(r):
    r.prints(density(faithful.eruptions), "density(faithful$eruptions)")
    assert render(density(precip), digits=3) == r.output("print(density(precip), digits = 3)")
    r.prints(
        density(faithful.eruptions * 1e5, to=5e5, from_=2e5, bw="SJ", kernel="epanechnikov", n=1024),
        "density(faithful$eruptions * 1e5, to = 5e5, from = 2e5, bw = 'SJ', kernel = 'epanechnikov', n = 1024)",
    )


def test_plot_limits(r, tmp_path):
    png(str(tmp_path / "plot.png"))
    plot(density(precip), col=2)
    r.same(par("usr"), "plot(density(precip)); par('usr')")
    dev_off()


def test_plot_labels(monkeypatch):
    fit, drawn = density(precip, bw=2.34567), {}
    monkeypatch.setattr(kernel_module, "plot", lambda *_, **labels: drawn.update(labels))
    plot(fit, zero_line=False)
    assert (drawn["main"], drawn["xlab"]) == (
        "density(x = precip, bw = 2.34567)",
        "N = 70   Bandwidth = 2.346",
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: density(c(1, NA)), "na_rm"),
        (lambda: density([]), "no finite values"),
        (lambda: density(1), "at least 2"),
        (lambda: density(["a", "b"]), "'x' must hold numbers"),
        (lambda: density(faithful), "data.frame"),
        (lambda: density(precip, bw=0), "'bw'"),
        (lambda: density(precip, bw="best"), "'bw'"),
        (lambda: density([1, 1, 1], bw="nrd"), "'bw'"),
        (lambda: density(precip, adjust=-1), "'adjust' .* but is -1$"),
        (lambda: density(precip, width=-4), "'width' .* but is -4$"),
        (lambda: density(precip, bw=-2, adjust=3), "'bw' .* but is -2$"),
        (lambda: density(precip, kernel="square"), "'kernel'"),
        (lambda: density([1, 2], weights=[1]), "'weights' .* but has 1"),
        (lambda: density([1, 2], weights=[2, -1]), "'weights'"),
        (lambda: density(precip, to=Inf), "'to'"),
        (lambda: density(precip, from_=90, to=0), "'from'"),
        (lambda: density(precip, n=0), "'n'"),
        (lambda: density([-1.7e308, 1.7e308], bw=1), "finite range"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
