"""The text of a kernel, and the list of what it needs to run.

None of a script's names or text goes into a kernel: variables are numbered, and constants are floats.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from rlike.numeric.random import stream
from rlike.port.loops.blocks import SHORT, Blocks, Line
from rlike.port.loops.surroundings import Lessons, Path, Surroundings
from rlike.port.loops.terms import IS_DOUBLE, UNSET, Boxed, Layout, Refused, Tag, Term, as_array, layout_of

# The first entries of its state: iterations and uniforms used so far, entries in the journal, steps left.
DONE, AT, NOTED, FUEL = range(4)
MOST_ARRAYS = 64
# To copy or search a longer array at each step could make a linear loop quadratic.
MOST_COPIED = 10_000


class Variable:
    """A variable that is assigned as a whole.

    `rank` is None if it holds the library's own values. With a `width`, it is a tuple of so many floats.
    """

    def __init__(self, code: str, rank: int | None, tag: int, has_labels: bool, width: int) -> None:
        self.code, self.rank, self.tag, self.has_labels, self.width = code, rank, tag, has_labels, width
        # What was last assigned to it, and the version that this gave it.
        self.latest: tuple[Term | Boxed, int] | None = None

    def parts(self) -> list[str]:
        """The kernel's names for its value, its tag if it is a number, and its labels."""
        return [self.code, *[f"{self.code}_tag"] * (self.rank == 0), *[f"{self.code}_l"] * self.has_labels]


class Pinned(NamedTuple):
    """An array from outside that stays the same array throughout. The kernel takes it as an argument."""

    code: str
    number: int
    layout: Layout
    is_changed: bool
    labels: tuple[str, ...]
    # A vector that may grow comes with its spare room, and has its length in the state.
    may_grow: bool
    short_width: int

    def whole(self) -> str:
        """An interpreted kernel gets the array as a memoryview."""
        return f"{self.code}.obj" + f"[:{self.extent(0)}]" * self.may_grow

    def extent(self, axis: int) -> str:
        return f"{self.code}_length" if self.may_grow else f"n{self.number}_{axis}"


class Writer(Blocks):
    def __init__(self, around: Surroundings, lessons: Lessons) -> None:
        super().__init__(lessons.is_cautious)
        self.around, self.lessons = around, lessons
        self.namespace: dict[str, Any] = {"inf": math.inf, "trunc": math.trunc}
        self.kinds: dict[Path, Any] = {}
        # The kernel's names for the values that it takes from outside.
        self.numbers: dict[Path, str] = {}
        self.objects: dict[Path, str] = {}
        self.arrays: dict[Path, Pinned] = {}
        self.variables: dict[str, Variable] = {}
        self.constants: dict[str, float] = {}
        # The library's own value for each array that it gave.
        self.originals: dict[Any, str] = {}
        # For the code of a number, the function that puts it in an array of its own.
        self.fillers: dict[str, Any] = {}
        # The names of data frames that the loop assigns into.
        self.changing_frames: set[str] = set()
        self.draws_uniforms = self.draws_normals = self.calls_library = self.is_learning = False

    def kernel(self, function: Any) -> str:
        """The name of a function that numba knows."""
        name = f"f{id(function)}"
        self.namespace[name] = function
        return name

    def python(self, function: Any) -> str:
        """The name of anything else, which keeps the kernel from being compiled."""
        self.is_compilable = False
        return self.kernel(function)

    def held(self, x: Term) -> Term:
        """A term that is computed now, and costs nothing to use again."""
        return x if x.constant is not None else x._replace(code=self.let(x.code))

    def number(self, x: Term) -> str:
        """Code for a float or an array."""
        return f"(1.0 if {x.code} else 0.0)" if x.is_bool else x.code

    def known(self, x: Term) -> str:
        """A name or constant for a float or an array with no NaN."""
        code = x.code if x.constant is not None else self.let(self.number(x))
        if x.rank and x.tag.known & IS_DOUBLE:
            # `argmin` stops at the first NaN.
            self.require(f"not {code}.size or {code}.item({code}.argmin()) <= inf")
            self.is_compilable = False
        elif x.may_be_nan:
            self.require(f"{code} == {code}")
        return code

    def one(self, x: Term) -> str:
        """As `known`, where R takes just one number."""
        return self.known(Term(f"{x.code}.item() * 1.0", x.tag, may_be_nan=True) if x.rank else x)

    def truth(self, x: Term) -> str:
        return x.code if x.is_bool else f"({self.one(x)} != 0.0)"

    def require_bits(self, tag: Tag, mask: int, are_set: bool = True) -> None:
        """Require some of these bits of a tag, or else none."""
        bits = tag & mask
        if bits.unknown and not bits.known:
            self.require(f"{'' if are_set else 'not '}{bits}")
        elif bool(bits.known) != are_set:
            raise Refused

    def drawn(self, code: str) -> str:
        """A name for the value of code that takes its uniforms from the stream itself."""
        self.draws_uniforms, name, rehearsal = True, self.name(), self.python(stream.rehearsed)
        self.emit(f"{rehearsal}.used = at; {name} = {code}; at = {rehearsal}.used")
        return name

    def hidden(self, number: float) -> str:
        """A name for a constant, which the compiler cannot see."""
        self.constants[name := f"c{len(self.constants)}"] = number
        return name

    def outside(self, path: Path) -> Any:
        """A value from outside, whose kind the kernel may then count on."""
        if (kind := self.around.kind(path)) is None:
            raise Refused
        self.kinds[path] = kind
        return self.around.value(path)

    def object(self, path: Path) -> str:
        self.is_compilable = False
        return self.objects.setdefault(path, f"a{MOST_ARRAYS + len(self.objects)}")

    def pinned(self, path: Path, is_changed: bool) -> Pinned:
        if path not in self.arrays:
            number = len(self.arrays)
            if (layout := layout_of(self.outside(path))) is None or number == MOST_ARRAYS:
                raise Refused
            labels = [
                self.object((*path, ("labels", str(axis)))) if is_labelled else "None"
                for axis, is_labelled in enumerate(layout.labelled)
            ]
            may_grow = is_changed and layout.labelled == (False,) and layout.is_plain
            self.arrays[path] = Pinned(
                f"a{number}", number, layout, is_changed, tuple(labels) * any(layout.labelled),
                may_grow, self.kinds[path][2],
            )  # fmt: skip
            self.changed(*[f"a{number}"] * is_changed)
        return self.arrays[path]

    def loaded(self, path: Path, is_changed: bool, drops_attributes: bool = False) -> Term:
        """The whole of a value from outside."""
        if callable(self.outside(path)):
            raise Refused
        if (tag := self.kinds[path][0]) != UNSET and not is_changed:
            return Term(self.numbers.setdefault(path, f"s{len(self.numbers)}"), Tag(tag))
        array = self.pinned(path, is_changed)
        if not (array.layout.is_plain or drops_attributes):
            raise Refused
        return self.held(self.part(array, "", len(array.layout.labelled))._replace(labels=array.labels))

    def part(self, array: Pinned, subscript: str, rank: int) -> Term:
        """A view of a pinned array. It is a copy if a function might change the array while it is in use."""
        self.is_compilable = False
        code = f"{array.whole()}{subscript}"
        is_whole = not array.layout.tag & IS_DOUBLE
        is_copied = any(self.arrays.get((("global", x),)) is array for x in self.lessons.changed_from_afar)
        if is_copied or (is_whole and array.is_changed and not subscript):
            self.require(f"{code}.size <= {MOST_COPIED}")
        code = f"{self.python(as_array)}({code})" if is_whole else code
        code += ".copy(order='K')" * is_copied
        return Term(code, Tag(array.layout.tag), rank, may_change=array.is_changed)

    def carried(self) -> list[str]:
        """The names whose values go from one iteration to the next, in the order that the state has them."""
        lengths = [each.extent(0) for each in self.arrays.values() if each.may_grow]
        parts = [part for each in self.variables.values() for part in each.parts()]
        return ["done", "at", "noted", "fuel", *lengths, *parts]

    def source(self, is_compiled: bool) -> list[Line]:
        """The kernel. It saves its variables before each iteration, so that any can be abandoned."""
        carried, (before, body) = self.carried(), self.needed()
        names = [*carried, *self.numbers.values(), *self.constants]
        if is_compiled:
            are_whole = [at <= FUEL or name.endswith(("_tag", "_length")) for at, name in enumerate(names)]
            loads = [f"{name} = {'int' * are_whole[at]}(state[{at}])" for at, name in enumerate(names)]
            saves = ["noted = 0", *(f"state[{at}] = {name}" for at, name in enumerate(carried))]
            start, end = ["if True:"], []
        else:
            loads = [f"{', '.join([*names, *self.objects.values()])} = state"]
            saves = [*(f"k{name} = {name}" for name in carried), "undo.clear()"]
            start = [*saves, "try:"]
            end = ["finally:", f"    state[:{len(carried)}] = {', '.join(f'k{name}' for name in carried)}"]
        for each in self.arrays.values():
            axes = range(len(each.layout.labelled) * (not each.may_grow))
            loads += [f"{each.extent(axis)} = {each.code}.shape[{axis}]" for axis in axes]
        arrays = "".join(f", {each.code}" for each in self.arrays.values())
        parts: list[tuple[int, list[Any]]] = [
            (0, [f"def loop(state, items, supply, normals, undo, olds, kept{arrays}):"]),
            (1, ["size = len(supply)", *loads, *before, *start]),
            (2, ["for item in items:"]),
            (3, [*saves, "done += 1", *body]),
            (2, [*saves, SHORT]),
            (1, end),
        ]
        return [
            line._replace(text="    " * depth + line.text)
            for depth, lines in parts
            for each in lines
            if (line := Line(each, None) if type(each) is str else each).is_compiled in (None, is_compiled)
        ]
