"""Reading and assigning elements, rows, columns and selections, all within range."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from rlike.port.loops.blocks import SHORT, STOP
from rlike.port.loops.rules import labels
from rlike.port.loops.rules.elements import as_tuple, with_elements
from rlike.port.loops.terms import (
    DOUBLE,
    IN_VECTOR,
    INTEGER,
    IS_DOUBLE,
    POSITION,
    Refused,
    Tag,
    Term,
    constant,
)
from rlike.port.loops.writer import MOST_ARRAYS, NOTED, Pinned, Writer
from rlike.values.indexing.quick_keys import ONE
from rlike.values.indexing.subscripts import all_but as positions_but
from rlike.values.types import storage


class Span(NamedTuple):
    """`first:last`."""

    first: Any
    last: Any


# None is an empty subscript, and a string the code for a name.
Key = Term | Span | str | None
_ALL = ":"


def rank_of(x: Pinned | Term) -> int:
    return len(x.layout.labelled) if isinstance(x, Pinned) else x.rank


def _tag(x: Pinned | Term) -> int:
    return x.layout.tag if isinstance(x, Pinned) else x.tag.known


def extent_of(x: Pinned | Term, axis: int) -> str:
    if isinstance(x, Pinned):
        return x.extent(axis)
    return f"{x.code}.shape[{axis}]" if axis else str(len(x.elements) or f"len({x.code})")


def is_one(key: Key) -> bool:
    return isinstance(key, str) or (isinstance(key, Term) and not key.rank)


def _index(out: Writer, x: Pinned | Term, keys: list[Key], may_grow: bool = False) -> list[str]:
    """The NumPy subscript for each key. At most one may be a vector."""
    if len(keys) != rank_of(x) or sum(isinstance(key, Term) and key.rank for key in keys) > 1:
        raise Refused
    parts = []
    for axis, key in enumerate(keys):
        extent = extent_of(x, axis)
        if key is None:
            parts.append(_ALL)
        elif isinstance(key, str):
            parts.append(labels.position(out, labels.of_axis(x, axis), key))
        elif isinstance(key, Span):
            first, last = out.one(key.first), out.one(key.last)
            out.require(f"1.0 <= {first} <= {last} <= {extent} and {first} % 1.0 == 0.0 == {last} % 1.0")
            parts.append(out.let(f"{out.python(slice)}(trunc({first}) - 1, trunc({last}))"))
        elif key.rank:
            parts.append(_several(out, key, extent))
        else:
            parts.append(_position(out, x, key, extent, may_grow))
    return parts


def _position(out: Writer, x: Pinned | Term, key: Term, extent: str, may_grow: bool) -> str:
    out.require_bits(key.tag, INTEGER)
    position = key.code if key.constant is not None else out.let(key.code)
    if may_grow:
        with out.block(f"if not 1.0 <= {position} <= {extent}"):
            out.emit(f"if not {position} == {extent} + 1 <= len({x.code}): {STOP}", f"{extent} += 1")
    elif key.constant is not None and key.constant >= 1:
        if not extent.isdigit():
            out.require(f"{int(key.constant)} <= {extent}")
        elif int(key.constant) > int(extent):
            raise Refused
        return str(int(key.constant) - 1)
    else:
        end = f"{extent} + 1.0"
        out.require(f"1.0 <= {position} < {out.let(end) if out.is_invariant(end) else end}")
    return out.let(f"trunc({position}) - 1")


def _several(out: Writer, key: Term, extent: str) -> str:
    if key.is_positive:
        return out.let(f"{key.code} - {out.python(ONE)}")
    if key.negates:
        # R takes an empty subscript to keep nothing.
        out.require(f"len({key.negates})")
        return out.let(f"{out.python(positions_but)}({key.negates} - {out.python(ONE)}, {extent})")
    if not key.tag.known & INTEGER:
        out.require(f"len({key.code}) == {extent}")
        return out.let(f"{key.code}.nonzero()[0]")
    # The first step serves every array that has this subscript.
    kept = out.let(f"{out.python(_if_positive)}({key.code})")
    return out.let(f"{out.python(_left_by)}({key.code}, {extent}) if {kept} is None else {kept}")


def _if_positive(key: Any) -> Any:
    """NumPy itself refuses a position past the end."""
    return key.astype(ONE.dtype) - ONE if key.item(key.argmin()) >= 1 else None


def _left_by(key: Any, extent: int) -> Any:
    lowest, highest = storage.extremes(key)
    if not (-extent <= lowest and highest <= -1):
        raise Refused
    return positions_but(~key.astype(ONE.dtype), extent)


def read(out: Writer, x: Pinned | Term, keys: list[Key], is_bare: bool = False, drops: bool = True) -> Term:
    """`is_bare` is for `[[`, which drops names."""
    parts, tag = _index(out, x, keys), _tag(x)
    kept, index = [axis for axis, key in enumerate(keys) if not is_one(key)], ", ".join(parts)
    if (is_bare and kept) or (not drops and len(kept) < len(keys)) or (kept and len(keys) > 2):
        raise Refused
    if not kept:
        element = _element(out, x, index)
        number = out.let(element if tag & IS_DOUBLE else f"{element} * 1.0")
        lowest = float(-storage.LARGEST_INTEGER * (tag & INTEGER))
        out.require(f"{number} == {number}" if tag & IS_DOUBLE else f"{number} >= {lowest}")
        found = Term(number, Tag(tag | IN_VECTOR * bool(tag & POSITION)))
        return found if is_bare else labels.on(found, labels.of_element(out, x, parts))
    if len(kept) == 2:
        part = _block(out, out.part(x, "", 2) if isinstance(x, Pinned) else x, keys, parts)
    elif isinstance(x, Pinned):
        part = out.part(x, f"[{index}]", 1)
        if x.short_width and tag & IS_DOUBLE and kept == [1] and keys[1] is None:
            row = (f"{x.code}[{parts[0]}, {at}]" for at in range(x.short_width))
            return labels.on(with_elements(out, part, row), labels.of_axis(x, 1))
    else:
        part = Term(f"{x.code}[{index}]", x.tag, 1, may_change=x.may_change, is_positive=x.is_positive)
    part = out.held(part)
    if len(kept) > 1 and drops:
        out.require(f"1 not in {part.code}.shape")
    if x.labels:
        out.require(f"{part.code}.size > {int(len(keys) > 1)}")
    names = [labels.of_axis(x, axis) for axis in kept]
    return labels.on(
        part, *(n if parts[a] == _ALL else labels.chosen(n, parts[a]) for n, a in zip(names, kept))
    )


def _block(out: Writer, x: Term, keys: list[Key], parts: list[str]) -> Term:
    """BLAS rounds by the order in memory, so this keeps that of x, as the library does."""
    if not any(isinstance(key, Term) for key in keys):
        return Term(f"{x.code}[{', '.join(parts)}].copy('K')", x.tag, 2)
    code = x.code
    for axis, (key, part) in enumerate(zip(keys, parts)):
        if isinstance(key, Span):
            code += f"[{':, ' * axis}{part}].copy('K')"
        elif key is not None:
            code = f"{out.python(storage.take_within)}({code}, {part}, {axis})"
    return Term(code, x.tag, 2)


def _element(out: Writer, x: Pinned | Term, index: str) -> str:
    if isinstance(x, Pinned):
        return f"{x.code}[{index}]"
    if not x.elements:
        return f"{x.code}.item({index})"
    return x.elements[int(index)] if index.isdigit() else f"{as_tuple(out, x)}[{index}]"


def flattened(out: Writer, x: Term, key: Key) -> tuple[Term, list[Key]]:
    """A matrix under one subscript, which may be a logical matrix."""
    if x.may_change:
        # Anything else would be copied or searched for NA at each step.
        out.require(f"{x.code}.flags.f_contiguous and {x.tag.known & IS_DOUBLE}")
    if isinstance(key, Term) and key.rank > 1 and not key.tag.known:
        key = Term(out.let(f"{key.code}.ravel(order='F')"), key.tag, 1)
    return Term(out.let(f"{x.code}.ravel(order='F')"), x.tag, 1, may_change=x.may_change), [key]


def all_but(out: Writer, x: Term, key: Term) -> Term:
    """`x[-i]`."""
    if x.rank != 1 or x.labels:
        raise Refused
    out.require_bits(key.tag, INTEGER)
    return Term(f"{out.python(_without)}({x.code}, {key.code})", x.tag, 1, is_positive=x.is_positive)


def others(out: Writer, key: Any, extent: str) -> Term:
    """The positions that a negative subscript leaves."""
    if key.rank:
        return key  # type: ignore[no-any-return]
    out.require_bits(key.tag, INTEGER)
    out.require(f"-{extent} <= {key.code} <= -1.0")
    left = out.let(f"{out.python(_one_based_but)}(trunc(-{key.code}), {extent})")
    return Term(left, Tag(INTEGER), 1, is_positive=True)


def _one_based_but(position: int, extent: int) -> Any:
    positions = np.arange(1, extent)
    positions[position - 1 :] += 1
    return positions


def _without(x: Any, position: float) -> Any:
    if not -len(x) <= position <= -1:
        raise Refused
    return np.concatenate((x[: -int(position) - 1], x[-int(position) :]))


def assign(out: Writer, x: Pinned | Term, keys: list[Key], value: Term, is_new: bool) -> None:
    """Assign what leaves the array's type as it is. Unless the array `is_new`, note how to undo that."""
    tag, is_element = _tag(x), all(map(is_one, keys))
    is_row = isinstance(x, Pinned) and len(keys) == 2 and is_one(keys[0]) and keys[1] is None
    if is_row and 0 < len(value.elements) == x.short_width:  # type: ignore[union-attr]
        for at, code in enumerate(value.elements, 1):
            number = Term(code, Tag(DOUBLE), may_be_nan=True)
            assign(out, x, [keys[0], constant(at, DOUBLE)], number, is_new)
        return
    out.require_bits(value.tag, 0 if tag & IS_DOUBLE else DOUBLE & ~tag, are_set=False)
    new = out.one(value) if is_element or not value.rank else value.code
    parts = _index(out, x, keys, may_grow=isinstance(x, Pinned) and x.may_grow)
    index = ", ".join(f"{out.python(slice(None))}" if part == _ALL else part for part in parts)
    if not is_element:
        array = x.whole() if isinstance(x, Pinned) else x.code
        out.emit(f"{out.python(_assign_part)}({'None' if is_new else 'undo'}, {array}, ({index}), {new})")
        return
    element = f"{x.code}[{index}]"
    if not is_new:
        out.emit(f"undo.append(({x.code}, ({index}), {element}))", is_compiled=False)
    if isinstance(x, Pinned):
        flat = parts[-1]
        for axis in reversed(range(len(parts) - 1)):
            flat = f"({parts[axis]} + {x.extent(axis)} * {flat})"
        out.emit(
            f"if noted == len(undo): {SHORT}",
            f"undo[noted] = {flat} * {MOST_ARRAYS} + {x.number}; olds[noted] = {element}",
            f"noted += 1; state[{NOTED}] = noted",
            is_compiled=True,
        )
    out.emit(f"{element} = {new if tag & IS_DOUBLE else f'trunc({new})'}")


def _assign_part(undo: list[Any] | None, array: Any, index: Any, new: Any) -> None:
    old = array[index]
    if type(new) is not float and new.shape != old.shape:
        new = new.item() if new.size == 1 else new.reshape(old.shape, order="F")
    if undo is not None:
        undo.append((array, index, old.copy()))
    array[index] = new
