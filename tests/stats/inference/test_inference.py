"""The hypothesis tests, from a script and from Python."""

import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.stats

import rlike
from rlike import RError, c, mtcars
from rlike.numeric.inference.fixed_margins import no_likelier_tables, random_tables
from tests.port.running import assert_runs_as_in_r, outcomes


def test_a_script_prints_what_r_prints(r):
    source = Path(__file__).with_name("inference.R").read_text(encoding="utf-8")
    assert_runs_as_in_r(r, list(outcomes(source, keeps_going=True)))


def test_a_formula_takes_a_pandas_frame(r):
    r.same(rlike.t_test("mpg ~ am", mtcars.to_pandas()), "t.test(mpg ~ am, mtcars)")


@pytest.mark.parametrize("seed", range(5))
def test_the_network_adds_up_what_listing_every_table_does(seed):
    table = np.random.default_rng(seed).integers(1, 4, (2, 5))
    rows, columns = table.sum(axis=1), table.sum(axis=0)
    tops = np.array([top for top in itertools.product(*map(range, columns + 1)) if sum(top) == rows[0]])
    law = scipy.stats.multivariate_hypergeom(columns, rows[0])
    p = law.pmf(tops)
    assert no_likelier_tables(table) == pytest.approx(p[p <= law.pmf(table[0]) * (1 + 1e-7)].sum())


def test_random_tables_keep_their_margins():
    tables = random_tables(50, np.array([5, 0, 12]), np.array([3, 9, 4, 1]))
    assert tables.min() >= 0
    assert (tables.sum(axis=2) == [5, 0, 12]).all() and (tables.sum(axis=1) == [3, 9, 4, 1]).all()


def test_a_t_test_does_not_load_scipy_stats():
    code = "import sys, rlike; rlike.t_test([1, 2, 4], [2, 5, 9]); assert 'scipy.stats' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rlike.t_test(c(1, rlike.NA)), "'x' has 1 values"),
        (lambda: rlike.t_test(c(2, 2, 2)), "constant"),
        (lambda: rlike.t_test("mpg ~ cyl", mtcars), "exactly 2 levels, but has 3"),
        (lambda: rlike.t_test("mpg ~ am", mtcars, paired=True), "'paired'"),
        (lambda: rlike.wilcox_test("mpg ~ am", mtcars, mtcars.mpg < 0), "no rows are left"),
        (lambda: rlike.kruskal_test(c(1, 2, 3), c(1, 1, 1)), "at least 2 groups"),
        (lambda: rlike.chisq_test(c(3, 4), p=c(1, 2)), "must sum to 1"),
        (
            lambda: rlike.chisq_test(pd.Series({"a": 3, "b": 9}), p=pd.Series({"b": 0.8, "a": 0.2})),
            "different orders",
        ),
        (lambda: rlike.ks_test(c(1, 2), lambda x: x * rlike.NA), "probability for each"),
        (lambda: rlike.fisher_test(np.arange(100, 136).reshape(6, 6)), "simulate_p_value"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
