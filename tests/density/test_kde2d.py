import numpy as np
import pytest

from rlike import NA, RError, c, kde2d
from tests.spelling import evaluate


@pytest.mark.parametrize(
    "options", ["n=7", "h=2, n=c(3, 5)", "h=c(1, 10), n=4, lims=c(0, 6, 30, 100)", "n=1"]
)
def test_faithful(r, options):
    call = f"MASS::kde2d(faithful$eruptions, faithful$waiting, {options})"
    # R's grid is of type integer when its points happen to be whole.
    r.same(evaluate(call), f"lapply({call}, `+`, 0)")


@pytest.mark.live
def test_seeded_samples_with_and_without_ties(r):
    for seed in range(100):
        x, y = np.random.default_rng(seed).standard_t(5, (2, 5 + seed**2 // 4)).round(1 + seed % 6)
        r.same(kde2d(x, y), "MASS::kde2d(x, y)", x=x, y=y, atol=1e-300)


def test_the_estimate_integrates_to_one():
    x, y = np.random.default_rng(1).normal(size=(2, 9000))
    assert kde2d(x, y, n=121, lims=[-6, 6, -6, 6]).z.to_numpy().sum() * 0.1**2 == pytest.approx(1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kde2d([1, 2], [1, 2, 3]), "'y' .* each of the 2 points"),
        (lambda: kde2d([1, 2], c(1, NA)), "'y' has a missing"),
        (lambda: kde2d([1, 1], [1, 2]), "quartiles coincide"),
        (lambda: kde2d([1, 2], [1, 2], h=-1), "'h'"),
        (lambda: kde2d([1, 2], [1, 2], n=0), "'n'"),
        (lambda: kde2d([1, 2], [1, 2], lims=[0, 1]), "'lims'"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_a_grid_that_cannot_fit_is_refused():
    with pytest.raises(MemoryError, match="PB"):
        kde2d([1, 2], [1, 2], n=1e7)
