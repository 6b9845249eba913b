import numpy as np
import pytest

from rlike import max_col, set_seed


@pytest.mark.parametrize("rule", ["random", "first", "last"])
def test_ties_and_the_stream_are_those_of_r(r, rule):
    entries = [0, 1, 1 + 8e-6, 1 + 16e-6, 2, np.nan, np.inf, -np.inf]
    m = np.random.default_rng(1).choice(entries, (300, 5), p=np.array([20, 20, 20, 20, 8, 2, 5, 5]) / 100)
    set_seed(3)
    r.same(max_col(m, rule), f"set.seed(3); max.col(m, '{rule}')", m=m)
    r.same_stream()


@pytest.mark.parametrize("shape", [(0, 3), (3, 1)])
def test_thin_matrices(r, shape):
    r.same(max_col(np.ones(shape)), "max.col(m)", m=np.ones(shape))
