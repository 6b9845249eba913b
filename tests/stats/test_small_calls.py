"""Single numbers and short vectors take a shorter way, which must change nothing."""

import inspect
import random
import warnings

import numpy as np
import pytest

import rlike
from rlike import Integer, NA_real_, RError, RWarning, Vector, c, set_seed
from rlike.language.call_sites import quoted
from rlike.language.matching import MISSING
from rlike.numeric.distributions.closed_forms import NORMAL
from rlike.numeric.execution.kernels import fastest, lean_kernel
from rlike.numeric.random import sampling, stream
from rlike.numeric.random.rejection import exponential, exponentials_from_each
from rlike.values.types.single import single

PARAMETERS = {
    "norm": 2, "unif": 2, "exp": 1, "gamma": 2, "chisq": 2, "t": 1, "f": 2, "beta": 2, "binom": 2, "pois": 1,
    "lnorm": 2, "cauchy": 2, "logis": 2, "weibull": 2, "geom": 1, "nbinom": 2, "hyper": 3, "signrank": 1,
    "wilcox": 2,
}  # fmt: skip
VALUES = [0, 0.25, 0.5, 1, 2, 3, 7, 150] * 3 + [-1, 1e-310, np.inf, -np.inf, np.nan]


def outcome(function, arguments, options):
    set_seed(1)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = rlike.c(function(*arguments, **options))
    assert all(issubclass(each.category, RWarning) for each in caught), (arguments, caught[0].message)
    return result.to_numpy()[0], (result.r_type, len(caught), stream.peek(1)[0])


@pytest.mark.parametrize("kind", "dpqr")
@pytest.mark.parametrize("family", PARAMETERS)
def test_bare_numbers_get_what_named_ones_get(family, kind):
    rng, function = np.random.default_rng(len(family)), getattr(rlike, kind + family)
    for _ in range(15):
        numbers = rng.choice(VALUES, 1 + PARAMETERS[family]).tolist()
        flags = {"d": ["log"], "r": []}.get(kind, ["lower_tail", "log_p"])
        options = {flag: bool(rng.integers(2)) for flag in flags}
        for length in (1, 2):
            first = length if kind == "r" else numbers[0] if length == 1 else Vector(np.full(2, numbers[0]))
            named = [Vector(np.array([each]), ["a"]) for each in numbers[1:]]
            bare, expected = (outcome(function, [first, *rest], options) for rest in (numbers[1:], named))
            np.testing.assert_allclose(bare[0], expected[0], 1e-13, err_msg=f"{numbers} {options}")
            assert bare[1] == expected[1], (numbers, options)


@pytest.mark.parametrize("family", [name for name in PARAMETERS if getattr(rlike, f"r{name}").r_export.front])
def test_draws_take_their_arguments_in_every_way(family):
    function, rng = getattr(rlike, f"r{family}"), random.Random(family)
    names = list(inspect.signature(function).parameters)
    values = [
        1,
        2,
        0.5,
        Integer(3),
        0,
        -1,
        10**400,
        NA_real_,
        single(0.25),
        c(2, 0.5),
        c(a=1),
        True,
        "1",
        None,
    ]

    def drawn(*arguments, **options):
        set_seed(1)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                result = function(*arguments, **options)
            except (RError, TypeError):
                return None
        return repr(result), result.r_type, len(caught), stream.peek(1)[0]

    for _ in range(300):
        n, *given = rng.choice([1, 1, 3, 2.5, 0]), *rng.choices([*values, MISSING], k=rng.randrange(3))
        options = {name: rng.choice(values) for name in rng.sample(names, rng.randrange(3))}
        # A marker takes the call past the front.
        assert drawn(n, *given, **options) == drawn(quoted(n, "n"), *given, **options), (n, given, options)


prepare, draw, density = NORMAL.sampler.prepare, NORMAL.sampler.draw, NORMAL.density


@lean_kernel
def walk(supply, steps):
    x, total, at = 0.0, 0.0, 0
    for _ in range(steps):
        x, at = draw(prepare((x, 0.5)), supply, at)
        total += density(x, 0.0, 1.0)
    return total, at


def test_a_compiled_loop_can_use_the_same_draws_and_densities():
    set_seed(1)
    found, used = fastest(walk, np.inf)(stream.peek(128), 50)
    x = total = 0.0
    for _ in range(used // 2):
        x = float(rlike.rnorm(1, x, 0.5))
        total += rlike.dnorm(x)
    assert (used, found) == (100, pytest.approx(total, rel=1e-15))


@pytest.mark.parametrize("n", [2, 5, 1 << 15])
def test_a_large_sample_is_the_same_in_blocks(n, monkeypatch):
    monkeypatch.setenv("RLIKE_COMPILE", "never")
    with stream.set_aside(n):
        in_blocks = [*sampling.sample_indices(n, 70_000, replace=True), stream.uniform()]
    with stream.set_aside(n):
        assert in_blocks == [*sampling._indices_by_rejection(n, 70_000, 0, np.empty(0)), stream.uniform()]


def test_remembered_quantiles_are_nobodys_to_change():
    first = rlike.qchisq(c(0.025, 0.975), 9)
    expected = first.to_numpy()
    first[1] = 0
    np.testing.assert_array_equal(rlike.qchisq(c(0.025, 0.975), 9), expected)
    assert [np.signbit(rlike.qnorm(c(0.5, 0.5), zero, 0)[1]) for zero in (-0.0, 0.0)] == [True, False]


def test_tabulated_exponentials_are_the_samplers():
    supply = np.random.default_rng(1).random(4096)
    supply[:40] = np.r_[0.5 ** np.arange(1, 34), 1 - 0.5 ** np.arange(26, 33)]
    found = zip(*(each.tolist() for each in exponentials_from_each(supply)))
    assert all(pair == exponential(supply, at) for at, pair in enumerate(found))


def test_coins_are_the_samplers():
    from rlike.numeric.distributions.counts import BINOMIAL

    for prob in (0.5, 0.3, 1 - 1e-12, np.linspace(1e-9, 0.999, 2000)):
        with stream.set_aside(1):
            coins = [*BINOMIAL.draw(2000, 1.0, prob), stream.uniform()]
        with stream.set_aside(1):
            assert coins == [*BINOMIAL.sampler.many(2000, 1.0, prob), stream.uniform()]
