"""`sapply`, `apply` and `replicate` of a script's own function, as loops that a kernel can run."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from rlike.language.matching import Arguments
from rlike.port.loops.hooks import Loop
from rlike.port.loops.script import Changes, script_function
from rlike.values import Array, Vector
from rlike.values.types.vector import plain_vector

# The call for a source of each rank. A kernel keeps whatever its loop yields.
_CALLS = ("_function()", "_function(_source[[_i]])", "_function(_source[_i, :])")
_FEWEST = 10
_loops: WeakKeyDictionary[Any, dict[tuple[Any, ...], Loop]] = WeakKeyDictionary()


def shortcut(
    function: Any, results: list[Any], count: int, source: Any, dots: Arguments
) -> Iterator[int] | None:
    if count < _FEWEST or not (own := script_function(function)):
        return None
    if source is not None and (type(source) not in (Vector, Array) or source.attributes):
        return None
    rank, loops = 0 if source is None else source.ndim, _loops.setdefault(own.__code__, {})
    others = {f"_{at}": x for at, x in enumerate([*dots[0], *dots[1].values()])}
    if (key := (own.__code__.co_filename, rank, len(others), *dots[1])) not in loops:
        node: Any = ast.parse(f"for _i in _: yield {_CALLS[rank]}").body[0]
        call, names = node.body[0].value.value, [ast.Name(name, ast.Load()) for name in others]
        call.args += names[: len(dots[0])]
        call.keywords = list(map(ast.keyword, dots[1], names[len(dots[0]) :]))
        loops[key] = Loop(node)
    variables = {"_function": function, "_source": source, **others}
    positions = plain_vector(np.arange(1, count + 1, dtype=np.int32))
    return _remaining(loops[key].taking(positions, (own.__globals__, variables)), results)


def _remaining(steps: Any, results: list[Any]) -> Iterator[int]:
    for step in steps:
        if type(step) is Changes:
            results += step.yielded
        else:
            yield len(results)
