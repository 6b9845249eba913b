"""A class's simulations, in many styles: each is a script in `benchmarks/simulations/`.

rlike was not tuned on those in `untuned/`. Move a script out of there before using it for that.
"""

from __future__ import annotations

from pathlib import Path

from benchmarks.case import Script

CASES = [
    Script(f"{path.stem.replace('_', ' ')}, whole process of `rlike run`", path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parents[1] / "simulations").rglob("*.R"))
]
