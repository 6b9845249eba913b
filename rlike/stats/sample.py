"""Seeding the random stream, and random samples and permutations."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from rlike.language import export
from rlike.language.dispatch import users_method
from rlike.numeric.arrays import Ints
from rlike.numeric.execution.memory import require_memory
from rlike.numeric.random import stream
from rlike.numeric.random.mersenne_twister import STATE_WORDS, State
from rlike.numeric.random.sampling import sample_index, sample_indices
from rlike.values import Factor, Positions, RError, RStops, Unsupported, Vector, as_atomic, as_value, warn
from rlike.values.indexing.extraction import extract
from rlike.values.inputs import as_choice, as_count, as_flag, as_text, numeric_vector
from rlike.values.spelling import completions
from rlike.values.types import hooks, storage
from rlike.values.types.scalars import PLAIN_NUMBERS
from rlike.values.types.single import single_position
from rlike.values.types.vector import plain_vector, positions_from

_GENERATOR, _NORMAL_METHOD = "Mersenne-Twister", "Inversion"
# The first element of .Random.seed, as ?Random describes it.
_KIND_CODES: dict[stream.SampleKind, int] = {"Rejection": 10403, "Rounding": 403}
_LARGEST_POPULATION = 4.5e15
_PLAIN = (Vector, Positions)


@export(invisible=True, draws=True)
def set_seed(seed: Any, kind: Any = None, normal_kind: Any = None, sample_kind: Any = None) -> None:
    """Restart the random stream, so that what follows is what R gives after the same seed.

    A seed of None takes a fresh one from the system. `sample_kind="Rounding"` samples as R did before
    3.6, and stays in force. The stream is one for the whole process, and apart from NumPy's.

    >>> set_seed(1)
    >>> runif(2)
    [1] 0.2655087 0.3721239
    """
    number = None if seed is None else _seed_number(seed)
    _choose_kinds(kind, normal_kind, sample_kind)
    stream.seed(number)


@export(draws=True, returns="nullable")
def random_seed() -> Vector | None:
    """The stream's state as R's `.Random.seed`, or None before any seed or draw.

    >>> set_seed(1)
    >>> saved = random_seed()
    >>> runif(1)
    [1] 0.2655087
    >>> restore_random_seed(saved)
    >>> runif(1)
    [1] 0.2655087
    """
    if (state := stream.state()) is None:
        return None
    head = np.array([_KIND_CODES[stream.sample_kind()], state.used], np.int32)
    return Vector(np.concatenate([head, state.words.view(np.int32)]))


@export(invisible=True, draws=True)
def restore_random_seed(seed: Any) -> None:
    """Go on from a state that `random_seed` or R's `.Random.seed` gave. None forgets the state."""
    if seed is None:
        stream.restore(None)
        return
    given = as_atomic(seed, "seed")
    if given.r_type != "integer" or len(given) != 2 + STATE_WORDS:
        raise RError(f"'seed' must be a saved .Random.seed, which is {2 + STATE_WORDS} integers")
    (code, used), words = given.flat[:2].tolist(), given.flat[2:].astype(np.uint32)
    kinds = [kind for kind, own in _KIND_CODES.items() if own == code]
    if not kinds:
        raise Unsupported(f"'seed' is not from '{_GENERATOR}' with '{_NORMAL_METHOD}': its code is {code}")
    if not (0 < used <= STATE_WORDS and words[1:].any()):
        raise RError("'seed' is not a state that the generator can be in")
    stream.restore(State(words, used))
    stream.set_sample_kind(kinds[0])


def _seed_number(seed: Any) -> int:
    given = as_atomic(seed, "seed")
    number = given.doubles().flat[0] if len(given) else np.nan
    if not abs(number) < storage.LARGEST_INTEGER + 1:
        raise RStops(f"'seed' must be a number within {storage.LARGEST_INTEGER} of zero, but is {seed!r}")
    return int(number)


@export(draws=True, invisible=True, shown_for=("nothing",))
def RNGkind(kind: Any = None, normal_kind: Any = None, sample_kind: Any = None) -> Vector:
    """The generator and the methods for normals and samples that were in force; optionally choose others.

    Only R's default generator and normal method are available.
    """
    before = Vector(storage.strings([_GENERATOR, _NORMAL_METHOD, stream.sample_kind()]))
    _choose_kinds(kind, normal_kind, sample_kind)
    if kind is not None:
        stream.reseed_from_itself()
    return before


@export(invisible=True, draws=True)
def RNGversion(vstr: Any) -> Vector:
    """Draw random numbers as a version of R did by default, such as "3.5.0". Returns the earlier kinds."""
    parts = re.match(r"(\d+)\.(\d+)", as_text(vstr, "vstr"))
    if parts is None:
        raise RError(f"'vstr' must be a version such as '3.5.0', but is {vstr!r}")
    version = int(parts[1]), int(parts[2])
    if version < (1, 7):
        raise Unsupported("'vstr' is before R 1.7, whose generators are not supported")
    return RNGkind(_GENERATOR, _NORMAL_METHOD, "Rounding" if version < (3, 6) else "Rejection")


def _choose_kinds(kind: Any, normal_kind: Any, sample_kind: Any) -> None:
    for name, given, only in (("kind", kind, _GENERATOR), ("normal_kind", normal_kind, _NORMAL_METHOD)):
        if given is not None and not completions(as_text(given, name), (only, "default")):
            raise Unsupported(f"'{name}' can only be '{only}', but is {as_text(given, name)!r}")
    if sample_kind is None:
        return
    rounding = as_choice(sample_kind, "sample_kind", ("Rejection", "Rounding", "default")) == "Rounding"
    stream.set_sample_kind("Rounding" if rounding else "Rejection")
    if rounding:
        warn("the 'Rounding' sampler is not quite uniform: use it only to repeat old results")


@export(draws=True, returns="rearranged")
def sample(x: Any, size: Any = None, replace: Any = False, prob: Any = None) -> Any:
    """`size` elements of x at random, by default all of them, with optional weights `prob`.

    A single number n of at least 1 stands for the positions 1 to n.

    >>> set_seed(1)
    >>> sample(10, 3)
    [1] 9 4 7
    >>> sample(c("heads", "tails"), 3, replace=True)
    [1] "heads" "tails" "heads"
    """
    if type(x) in PLAIN_NUMBERS and 1 <= x.real < np.inf:
        return _positions(as_count(x, "x"), size, replace, prob, None)
    population = as_value(x, copy=False)
    if len(population) == 1 and _is_count(population):
        return _positions(as_count(population, "x"), size, replace, prob, None)
    is_plain = type(population) in _PLAIN and not (x is None or population.attributes or population._origin)
    if is_plain and _is_one(size, replace):
        return population[single_position(_index(len(population), replace, prob) + 1)]
    chosen = _indices(len(population), size, replace, prob, None)
    if type(x) is Vector and x.r_names is None and not x.attributes:
        return plain_vector(x.data[chosen])
    if type(x) is Factor and not x.attributes and "factor" not in hooks.overloaded and not x.ordered:
        return x.take(chosen)
    if users_method("[", population):
        return population[positions_from(chosen)]
    return None if x is None else extract(population, (positions_from(chosen),), drop=True)


def _is_count(x: Any) -> bool:
    numeric = isinstance(x, Vector) and x.has_numbers and x.r_type in ("integer", "double")
    return numeric and 1 <= x.doubles().item() < np.inf


@export(draws=True)
def sample_int(
    n: Any, size: Any = None, replace: Any = False, prob: Any = None, useHash: Any = None
) -> Positions:
    """`size` random positions from 1 to n. `useHash` redraws repeats instead of shuffling."""
    redraw = None if useHash is None else as_flag(useHash, "useHash")
    return _positions(as_count(n, "n"), size, replace, prob, redraw)


def _positions(n: int, size: Any, replace: Any, prob: Any, redraw: bool | None) -> Positions:
    if n <= storage.LARGEST_INTEGER and not redraw and _is_one(size, replace):
        return single_position(_index(n, replace, prob) + 1)
    chosen = _indices(n, size, replace, prob, redraw) + 1
    return Positions(chosen.astype(np.int32 if n <= storage.LARGEST_INTEGER else np.float64))


def _is_one(size: Any, replace: Any) -> bool:
    return type(size) is int and size == 1 and type(replace) is bool


def _index(n: int, replace: bool, prob: Any) -> int:
    try:
        return sample_index(n, replace, None if prob is None else numeric_vector(prob, "prob"))
    except ValueError as error:
        raise RStops(str(error)) from None


def _indices(n: int, size: Any, replace: Any, prob: Any, redraw: bool | None) -> Ints:
    count = n if size is None else as_count(size, "size")
    with_replacement = as_flag(replace, "replace")
    weights = None if prob is None else numeric_vector(prob, "prob")
    if n > _LARGEST_POPULATION:
        raise RError(f"the population may have at most {_LARGEST_POPULATION:g} members, but has {n:g}")
    if redraw and (with_replacement or weights is not None or count > n / 2):
        raise RError("'useHash' needs a sample of at most half the population, without 'replace' or 'prob'")
    require_memory(3 * count, "a sample of this size")
    try:
        return sample_indices(n, count, with_replacement, weights, redraw)
    except ValueError as error:
        raise RStops(str(error)) from None
