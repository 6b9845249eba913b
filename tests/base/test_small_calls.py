"""Small plain values take shorter ways through the base functions, which must change nothing.

Those ways ask for exact types, so the same value in a subclass gets the full rules.
"""

import functools
import math
import random
import warnings

import numpy as np
import pytest

import rlike
from rlike import NA, Inf, NA_character_, NA_integer_, NA_real_, NaN, RError, c, cbind, factor, matrix, seq
from rlike.numeric.vectors.digits import common_notation, number_text
from rlike.values import Array, Factor, Integer, List, Positions, Value, Vector
from rlike.values.types import storage
from rlike.values.types.single import UNSTORED, single, single_integer, single_position, single_truth

SUBCLASSES = {kind: type(kind.__name__, (kind,), {}) for kind in (Vector, Array, Positions, Factor)}
NUMPY_SCALARS = {bool: np.bool_, int: np.float64, float: np.float64, Integer: np.int32, str: np.str_}


def values():
    scalars = [
        None,
        2,
        0,
        -1,
        2.5,
        -0.0,
        -128,
        Integer(3),
        True,
        "a",
        "2",
        NA,
        NA_real_,
        NA_character_,
        NaN,
        Inf,
    ]
    ones = [single(2.0), single(math.nan), single_integer(-2), single_position(2), single_truth(True)]
    ones += [
        c(3),
        c(Integer(2)),
        c(False),
        c("b"),
        c(NA),
        c(NA_integer_),
        c(k=2),
        rlike.which(c(False, True)),
    ]
    vectors = [
        rlike.numeric(0), rlike.character(0), c(3, 1, 2), c(1.5, -0.0, 0, 1.5, 7, 2), c(1, NA, NaN), seq(1, 3),
        c(seq(2, 1), NA), c(True, False, True), c(True, NA, False), c("b", "a", "B"), c("b", NA, "NA"),
        c(0.3, 0.1 + 0.2, 1), c(a=3, b=1, d=2), c(u="x", v="y", w="x"), rlike.order(c(3, 1, 2)), seq(60, 1),
    ]  # fmt: skip
    classed = [factor(c("v", "u", "v"), c("v", "w", "u")), factor(c("v", NA, "u")), rlike.I(c(3, 1, 2))]
    classed += [
        rlike.as_Date(c("2020-01-03", "2020-01-01", "2020-01-02")),
        rlike.table(c("a", "b", "a", "c")),
    ]
    matrices = [matrix(c(3, 1, 2)), matrix(c(4, NA, 1, 2), 2), cbind(p=c(a=2, b=0, d=1), q=c(5, 5, 1))]
    return [*scalars, *ones, *vectors, *classed, *matrices, rlike.list(a=1, b=c(2, 3))]


def disguised(x):
    if type(x) in UNSTORED:
        assert not x.attributes
    if type(x) in SUBCLASSES:
        x.__class__ = SUBCLASSES[type(x)]
    return NUMPY_SCALARS[type(x)](x) if type(x) in NUMPY_SCALARS else x


def described(x):
    if isinstance(x, np.ndarray):
        return x.dtype, x.shape, repr(x.tolist()), storage.is_true_na(x).tolist()
    if not isinstance(x, Value):
        return x.__class__, repr(x)
    contents = [*map(described, x)] if isinstance(x, List) else described(x.data)
    labels = [x.r_names, getattr(x, "levels", None), *getattr(x, "dimnames", ())]
    return x.r_class, isinstance(x, Positions), contents, [*map(described, labels)], repr(x.attributes)


def outcome(function, arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = described(function(*arguments))
        except RError as error:
            result = type(error), str(error)
    return result, [str(each.message) for each in caught]


def test_a_name_that_looks_like_an_escaped_keyword_is_kept():
    for join in (c, rlike.list):
        assert join(rlike.named("lambda_", 1), in_=2).r_names.tolist() == ["lambda_", "in"]


def exported(names):
    return {name: getattr(rlike, name) for name in names.split()}


OF_ONE = exported("as_numeric as_integer as_character as_vector drop which which_min which_max sort")
OF_ONE |= exported("factor table diag dim ncol cumsum cummax nchar")
OF_ONE["sapply"] = lambda x: rlike.sapply(x, lambda each: c(k=each))
OF_TWO = exported("c cbind rbind factor split match is_element pmin pmax head tail rep seq identical paste0")
OF_TWO |= {
    "c by name": lambda x, y: c(a=x, in_=y),
    "c partly by name": lambda x, y: c(rlike.named("a", x), y, 1),
    "sprintf": lambda x, y: rlike.sprintf("%3d%% %s", x, y),
    "sprintf with a width": lambda x, y: rlike.sprintf("%*.2f", x, y),
    "substr": lambda x, y: rlike.substr("abcdef", x, y),
    "vapply": lambda x, y: rlike.vapply(c(1, 2), lambda _: x, y),
    "margin": lambda x, y: rlike.apply(x, y, rlike.sum),
}


@pytest.mark.parametrize("name", OF_ONE)
def test_one_plain_argument_gets_the_full_rules_answer(name):
    for x, twin in zip(values(), map(disguised, values())):
        assert outcome(OF_ONE[name], [x]) == outcome(OF_ONE[name], [twin]), repr(x)


@pytest.mark.parametrize("name", OF_TWO)
def test_two_plain_arguments_get_the_full_rules_answer(name):
    rng, twins = random.Random(name), [*map(disguised, values())]
    for _ in range(8):
        # A call may store a single value, so each is used once.
        firsts, seconds, places = values(), values(), rng.sample(range(len(twins)), len(twins))
        for i, j in enumerate(places):
            found = outcome(OF_TWO[name], [firsts[i], seconds[j]])
            assert found == outcome(OF_TWO[name], [twins[i], twins[j]]), (firsts[i], seconds[j])


@pytest.mark.parametrize("name", ["max", "min", "any", "all", "which_max", "which_min"])
def test_a_few_rows_are_summarised_together_as_they_are_in_turn(name):
    function, numbers = getattr(rlike, name), np.random.default_rng(1).integers(-2, 3, (6, 3))
    for data in (numbers * 1.5, numbers.astype(np.int32), numbers > 0, np.where(numbers, numbers, np.nan)):
        x = Array(data, (list("abcdef"), list("xyz")))
        in_turn = outcome(rlike.apply, [x, 1, lambda row: function(row)])
        assert outcome(rlike.apply, [x, 1, function]) == in_turn


def test_numbers_in_fixed_notation_are_written_as_any_others():
    rng = np.random.default_rng(1)
    numbers = [
        round(x, rng.integers(17))
        for x in (rng.normal(size=3000) * 10.0 ** rng.integers(-5, 7, 3000)).tolist()
    ]
    for x in (
        *numbers,
        0.001,
        0.00099999999999999999,
        1e-4,
        99999.0,
        99998.99999999999,
        99999.99999999999,
        1 - 1e-16,
    ):
        assert number_text(x) == common_notation([x], 15).write(x)


@pytest.mark.parametrize(
    "function",
    [c, rlike.as_vector, rlike.drop, rlike.head, lambda x: rlike.pmax(x, 0), lambda x: rlike.do_call(c, [x])],
)
def test_a_result_and_its_argument_change_apart(function):
    for x in (c(1, 2, 3), matrix(c(1, 2, 3))):
        x[1] = 4
        result = function(x)
        x[2], result[3] = 5, 6
        assert (list(x), list(result)) == ([4, 5, 3], [4, 2, 6])


def test_names_do_not_change_with_the_vector_that_gave_them():
    labels = c("a", "b")
    labels[1] = "k"
    x = rlike.setNames(c(1, 2), labels)
    labels[2] = "z"
    assert list(rlike.names(x)) == ["k", "b"]


def test_each_call_in_a_loop_keeps_its_own_labels():
    x, y = c(1, 2), c(3, 4)
    for _ in range(3):
        assert [list(rlike.colnames(m)) for m in (cbind(x, y), cbind(y, 1))] == [["x", "y"], ["y", ""]]


def test_an_argument_that_the_source_does_not_show_is_kept():
    cbind, x = functools.partial(rlike.cbind, 1), c(2, 3)
    assert list(cbind(x)) == [1, 1, 2, 3]


def test_a_frame_of_several_rows_has_no_extreme_element():
    with pytest.raises(rlike.RError, match="each element is one number"):
        rlike.which_max(rlike.data_frame(a=rlike.c(1, 5), b=rlike.c(2, 3)))
