"""Reading and writing large tables."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Measure, Peer

N_ROWS = 1_000_000


def _numbers(rng: np.random.Generator, n: int) -> Any:
    return rlike.as_data_frame(np.round(rng.standard_normal((n, 5)), 6))


def _mixed(rng: np.random.Generator, n: int) -> Any:
    return rlike.data_frame(
        x=np.round(rng.standard_normal(n), 6),
        y=np.ma.masked_greater(np.round(rng.standard_normal(n), 6), 2),
        count=np.ma.masked_less(rng.integers(1000, size=n), 20),
        group=rng.choice(["setosa", "versicolor", "virginica"], n),
        flag=rng.random(n) < 0.5,
    )


def _saved(table: Any) -> str:
    path: str = rlike.tempfile(fileext=".csv")
    rlike.write_csv(table, path, row_names=False)
    return path


def _pandas(path: str) -> Any:
    import pandas as pd

    return pd.read_csv(path)


def _best_time(read: Callable[[str], Any], path: str) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        read(path)
        times.append(time.process_time() - start)
    return min(times)


def _reading(name: str, draw: Callable[[np.random.Generator, int], Any]) -> list[Case | Measure]:
    def against_pandas(rng: np.random.Generator) -> float:
        path = _saved(draw(rng, N_ROWS))
        return _best_time(rlike.read_csv, path) / _best_time(_pandas, path)

    return [
        Case(
            f"read.csv, {N_ROWS:,} x 5 {name}",
            lambda rng: {"path": _saved(draw(rng, N_ROWS))},
            lambda path: rlike.read_csv(path),
            "read.csv(path)",
            answer=lambda table: table.elements[0],
            peers=[Peer("pandas", _pandas)],
        ),
        Measure(f"read.csv beside pandas, {N_ROWS:,} x 5 {name}", against_pandas, "times as long", limit=1.5),
    ]


def _write(x: Any, path: str) -> int:
    rlike.write_csv(x, path)
    return os.path.getsize(path)


CASES = [
    *_reading("numbers", _numbers),
    *_reading("mixed", _mixed),
    Case(
        "write.csv, 200,000 x 5 mixed",
        lambda rng: {"x": _mixed(rng, 200_000), "path": rlike.tempfile()},
        _write,
        "{ write.csv(x, path); file.size(path) }",
    ),
]
