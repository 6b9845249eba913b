"""Joins, reshaping, pattern matches and other everyday functions, from a script and from Python."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rlike
from rlike import RError, c
from tests.port.running import assert_runs_as_in_r, outcomes


@pytest.mark.parametrize("script", ["vocabulary.R", "classed_arguments.R", "rare_names.R"])
def test_a_script_prints_what_r_prints(r, script):
    source = Path(__file__).with_name(script).read_text(encoding="utf-8")
    assert_runs_as_in_r(r, list(outcomes(source, keeps_going=True)))


def random_frame(random, value):
    keys = {name: random.choice([1.0, 2, 10], 6) for name in ("k", "j")}
    return pd.DataFrame(keys | {value: np.arange(6.0)})


@pytest.mark.parametrize("seed", range(6))
def test_merge_has_the_rows_of_r_in_their_order(r, seed):
    random = np.random.default_rng(seed)
    x, y = random_frame(random, "a"), random_frame(random, "b")
    by, keeps = ["k", "j"][: 1 + seed % 2], seed % 3 == 0
    r.same(rlike.merge(x, y, by, all=keeps), "merge(x, y, by, all = keeps)", x=x, y=y, by=c(*by), keeps=keeps)


@pytest.mark.parametrize("seed", range(5))
def test_wrapping_keeps_the_words_and_the_width(seed):
    words = ["x" * n for n in np.random.default_rng(seed).integers(1, 9, 40)]
    lines = list(rlike.strwrap(" ".join(words), 15 + seed))
    assert " ".join(lines).split() == words
    assert max(map(len, lines)) < 15 + seed


def test_session_info_names_what_is_running():
    assert f"numpy {np.__version__}" in repr(rlike.sessionInfo())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rlike.merge(rlike.cars, rlike.women, by="speed"), "'y' has 0 columns"),
        (lambda: rlike.regmatches("a", 1), "result of regexpr"),
        (lambda: rlike.reshape(rlike.cars, ["speed", "dist"], direction="long"), "'v_names' or 'sep'"),
        (lambda: rlike.txtProgressBar(1, 1), "greater than 'min'"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
