"""Nested blocks of code, in which nothing is computed twice, or inside a loop that cannot change it."""

from __future__ import annotations

import itertools
import re
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rlike.port.loops.terms import Refused

# The statements that abandon an iteration: for something unusual, and for want of steps or uniforms.
STOP, SHORT = "return STOP", "return 0"
_MOST_LINES = 3000
_NAMES = re.compile(r"\b[va]\d+")
_COUNTERS = re.compile(r"\b(?:at|fuel|noted)\b")


class Line(NamedTuple):
    """`site` is the expression that it serves. `is_compiled` is None if both forms of the kernel have it."""

    text: str
    site: Hashable
    is_compiled: bool | None = None


class Block:
    def __init__(self, is_sure: bool) -> None:
        self.lines: list[Line] = []
        # The name given to each code, at the versions that its variables had.
        self.known: dict[Hashable, str] = {}
        # Whether this is a loop, each turn of which reaches the point being written.
        self.is_sure = is_sure


class Blocks:
    """The first block runs once, before the second, which is the body of the loop.

    A name keeps its first value unless it is said to have `changed`. With `is_cautious`, work is never moved
    out of a branch, where it might fail though the branch is not taken.
    """

    def __init__(self, is_cautious: bool) -> None:
        self.open = [Block(True), Block(True)]
        self.site: Hashable = None
        self.is_compilable = True
        self.versions: dict[str, int] = {}
        self._depths: dict[str, int] = {}
        self._offers: set[str] = set()
        self._is_cautious, self._serial = is_cautious, itertools.count()

    def emit(self, *lines: str, is_compiled: bool | None = None) -> None:
        if next(self._serial) > _MOST_LINES:
            raise Refused
        self.open[-1].lines += [Line(line, self.site, is_compiled) for line in lines]

    def jump(self, line: str) -> None:
        self.emit(line)
        for block in self.open[1:]:
            block.is_sure = False

    @contextmanager
    def block(self, head: str, changing: Iterable[str] | None = None) -> Iterator[None]:
        """A branch, or given the names that it may change, a loop."""
        self.open.append(block := Block(changing is not None))
        self.changed(*changing or ())
        try:
            yield
        finally:
            self.open.pop()
            self.emit(f"{head}:", "    pass")
            self.open[-1].lines += [line._replace(text=f"    {line.text}") for line in block.lines]
            self.changed(*[name for name in self.versions if self._depths[name] >= len(self.open)])

    @contextmanager
    def serving(self, site: Hashable) -> Iterator[None]:
        """The lines written here are blamed on this site if they stop the kernel."""
        outer, self.site = self.site, site
        try:
            yield
        finally:
            self.site = outer

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If what is written here is refused, none of it stays."""
        sizes, was_compilable = [(len(x.lines), len(x.known)) for x in self.open], self.is_compilable
        try:
            yield
        except Refused:
            for block, (lines, known) in zip(self.open, sizes):
                del block.lines[lines:]
                while len(block.known) > known:
                    block.known.popitem()
            self.is_compilable = was_compilable
            raise

    def name(self, depth: int | None = None) -> str:
        self._depths[name := f"v{next(self._serial)}"] = len(self.open) - 1 if depth is None else depth
        return name

    def changed(self, *names: str) -> None:
        for name in names:
            self.versions[name], self._depths[name] = next(self._serial), len(self.open) - 1

    def let(self, code: str) -> str:
        """A name for the value that some code has now."""
        is_fixed = code.isidentifier() and code.partition("_")[0] not in self.versions
        return code if is_fixed else self._once(code, "")

    def offer(self, code: str) -> str:
        """As `let`, for code that need not run unless its value is used."""
        before = len(self._depths)
        name = self.let(code)
        if len(self._depths) > before:
            self._offers.add(name)
        return name

    def needed(self) -> list[list[Line]]:
        """The lines of the first two blocks, less the offers that nothing took up."""
        used: set[str] = set()
        kept: list[list[Line]] = [[], []]
        for lines, block in zip(kept[::-1], self.open[::-1]):
            for line in reversed(block.lines):
                if (name := line.text.lstrip().partition(" = ")[0]) in used or name not in self._offers:
                    used.update(_NAMES.findall(line.text))
                    lines.append(line)
        return [lines[::-1] for lines in kept]

    def require(self, condition: str, otherwise: str = STOP) -> None:
        self._once(condition, otherwise)

    def is_invariant(self, code: str) -> bool:
        return self._depth(_NAMES.findall(code)) < len(self.open) - 1

    def is_fixed(self, code: str) -> bool:
        """Whether it would be computed once, before the loop."""
        return not self._depth(_NAMES.findall(code))

    def _depth(self, names: list[str]) -> int:
        """The outermost block that can compute from these names."""
        depth = max([self._depths.get(name, 0) for name in names], default=0)
        if depth or self._is_cautious:
            return max(depth, *(at for at, block in enumerate(self.open) if not (at and block.is_sure)))
        return 0

    def _once(self, code: str, otherwise: str) -> str:
        names = _NAMES.findall(code)
        key: Hashable = code, otherwise, *map(self.versions.get, names)
        depth = self._depth(names)
        if _COUNTERS.search(code):
            key, depth = next(self._serial), len(self.open) - 1
        for block in self.open:
            if key in block.known:
                return block.known[key]
        name = self.open[depth].known[key] = self.name(depth)
        text = f"if not ({code}): {otherwise}" if otherwise else f"{name} = {code}"
        self.open[depth].lines.append(Line(text, self.site))
        return name
