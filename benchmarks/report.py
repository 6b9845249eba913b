"""The results as Markdown."""

from __future__ import annotations

import math
import os
import platform
from importlib.metadata import version
from pathlib import Path

from benchmarks.case import Case, Script
from benchmarks.running import PORTED, Outcome
from rlike.crosscheck import session
from rlike.numeric.execution.memory import describe_size, memory_limit
from rlike.numeric.execution.threads import thread_count

TIMINGS = (
    "| Work | rlike | R | Times R | Slowest input | Fastest peer | Times peer | Answers |\n"
    "|---|--:|--:|--:|---|---|--:|---|"
)


def setting(seed: int) -> str:
    """What a reader needs in order to repeat the run."""
    packages = ", ".join(f"{name} {version(name)}" for name in ("rlike", "numpy", "scipy", "numba"))
    r_version = session.evaluate("format(getRversion())")[0]
    return (
        f"Seed {seed}. {_processor()}, {thread_count()} of {os.cpu_count()} cores, "
        f"{describe_size(memory_limit())}, {platform.system()}. "
        f"Python {platform.python_version()}, {packages}, R {r_version}.\n\n"
        "Times are the best wall time of a warm call, with its kernels compiled. "
        "Ratios above 1 mean that rlike is faster, given R values; "
        '"slowest input" is the worst ratio to R among R values, NumPy arrays in both orders and pandas.\n'
    )


def timing_row(case: Case | Script, outcome: Outcome) -> str:
    seconds = next(iter(outcome.ours.values()))
    ratio = outcome.r / seconds
    slowest = PORTED if PORTED in outcome.ours else max(outcome.ours, key=outcome.ours.__getitem__)
    peer = min(outcome.peers, key=outcome.peers.__getitem__, default=None)
    verdict = f"**differ** ({', '.join(outcome.disagreeing_forms)})" if outcome.disagreeing_forms else "agree"
    in_r = not math.isnan(outcome.r)
    return row(
        case.name,
        _duration(seconds),
        _duration(outcome.r) if in_r else "",
        _figure(ratio) if in_r else "",
        f"{slowest} {_figure(outcome.r / outcome.ours[slowest])}" if in_r and len(outcome.ours) > 1 else "",
        "" if peer is None else f"{peer} {_duration(outcome.peers[peer])}",
        "" if peer is None else _figure(outcome.peers[peer] / seconds),
        verdict + "".join(f"; {name} differs from R" for name in outcome.disagreeing_peers),
    )


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 9.95 else f"{number:.1f}" if number >= 0.995 else f"{number:.2f}"


def _duration(seconds: float) -> str:
    return f"{_figure(seconds)} s" if seconds >= 1 else f"{_figure(1000 * seconds)} ms"


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    lines = details.read_text(encoding="utf-8").splitlines() if details.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor() or platform.machine()
