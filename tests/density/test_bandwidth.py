import numpy as np
import pytest

import rlike
from rlike import NA, Inf, RError, bandwidth_nrd, bw_bcv, bw_nrd, bw_nrd0, bw_SJ, bw_ucv, c, faithful, precip
from tests.spelling import evaluate

RULES = {
    "bw.nrd0(x)": bw_nrd0,
    "bw.nrd(x)": bw_nrd,
    "MASS::bandwidth.nrd(x)": bandwidth_nrd,
    "bw.ucv(x)": bw_ucv,
    "bw.bcv(x)": bw_bcv,
    "bw.SJ(x)": bw_SJ,
    "bw.SJ(x, method = 'dpi')": lambda x: bw_SJ(x, method="d"),
}
SAMPLES = {
    "eruptions": faithful.eruptions,
    "waiting": faithful.waiting,
    "precip": precip,
    "galaxies": rlike.galaxies,
    "volcano": c(rlike.volcano),
    "two": [1.0, 2],
    "mostly tied": [1.0, 3, 3, 3, 3, 3, 3, 9],
}


def assert_rules_agree(r, x):
    for code, rule in RULES.items():
        r.agrees(lambda rule=rule: rule(x), code, x=x)


@pytest.mark.parametrize("x", SAMPLES.values(), ids=SAMPLES)
def test_data_sets(r, x):
    assert_rules_agree(r, x)


@pytest.mark.live
def test_seeded_samples_with_and_without_ties(r):
    for seed in range(100):
        rng = np.random.default_rng(seed)
        n = [5, 30, 200, 1200][seed % 4]
        x = np.append(rng.normal(size=n), rng.exponential(3, n // (1 + seed % 5))) + seed % 7 - 3
        assert_rules_agree(r, x.round(1) if seed % 3 == 0 else x * 10.0 ** (seed % 9 - 4))


@pytest.mark.parametrize("rule", ["ucv", "bcv", "SJ"])
@pytest.mark.parametrize(
    "options", ["nb=120", "lower=1, upper=9", "upper=2", "tol=1e-4", "lower=20, upper=30"]
)
def test_options(r, rule, options):
    r.agrees(lambda: evaluate(f"bw.{rule}(precip, {options})"), f"bw.{rule}(precip, {options})")


@pytest.mark.parametrize("x", [[5.0, 5, 5], [0.0, 0], [-0.1] * 7])
def test_the_default_rule_is_positive_for_constant_data(r, x):
    r.same(bw_nrd0(x), "bw.nrd0(x)", x=x)


@pytest.mark.parametrize("scale", [2.0**-700, 2.0**700])
def test_rules_follow_the_scale_of_the_data(scale):
    x = faithful.eruptions.to_numpy()
    for rule in RULES.values():
        assert rule(x * scale) / scale == pytest.approx(rule(x), rel=1e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bw_nrd0(1), "at least 2"),
        (lambda: bw_nrd(c(1, 2, NA)), "missing"),
        (lambda: bw_SJ(c(1, 2, Inf)), "infinite"),
        (lambda: bw_SJ([-1e308, 0, 1e308]), "too large"),
        (lambda: bw_SJ(precip, upper=1e300), "proportion"),
        (lambda: bw_ucv([2, 2, 2]), "same value"),
        (lambda: bw_bcv(precip, lower=-1), "'lower'"),
        (lambda: bw_bcv(precip, lower=50), "below 'upper'"),
        (lambda: bw_SJ(precip, lower=5, upper=1), "below 'upper'"),
        (lambda: bw_SJ(precip, nb=1e9), "'nb'"),
        (lambda: bw_SJ(precip, method="best"), "'method'"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
