"""The shortcuts for small values give what the full rules give: value, type, error and warning."""

import itertools
import operator
import pickle
import warnings

import numpy as np
import pytest

import rlike
from rlike import NA, Inf, NA_real_, NaN, RError, c, matrix, seq, which
from rlike.base.vectors.building import joined
from rlike.values import Double, Integer, Vector, Whole, as_value
from rlike.values.indexing import assignment, extraction
from rlike.values.interop.json_values import to_plain
from rlike.values.operators.arithmetic import in_general
from rlike.values.types.single import UNSTORED, single, single_integer, single_position, single_truth

OPERATORS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": operator.pow,
    "%%": operator.mod, "%/%": operator.floordiv, "<": operator.lt, "==": operator.eq, "&": operator.and_,
    "|": operator.or_,
}  # fmt: skip
NUMBERS = (0.0, -0.0, 2.0, -1.5, 1e200, float(Inf), -float(Inf), float(NaN), float(NA_real_))
LABELS = rlike.list(c("a", "b"), c("x", "y", "z"))


def scalars():
    wholes = (
        Whole(2),
        Whole(0),
        Whole(-3),
        Integer(2),
        Integer(0),
        Integer(2**31 - 1),
        Double(1) < 2,
        Double(3) < 2,
    )
    ones = [
        *map(single_integer, (0, -3, 2**31 - 1)),
        *map(single_position, (2, 3.0)),
        *map(single_truth, (True, False)),
    ]
    return [*map(Double, NUMBERS), *map(single, NUMBERS), *wholes, *ones]


def containers():
    return [
        c(1.5, 0, -2), c(a=1, b=NA, c=Inf), c(z=2), seq(1, 3), c(seq(1, 2), NA), c(True, False, True), c("a", "b", "c"),
        rlike.numeric(0), which(c(True, False, True)), matrix(seq(1, 6), 2), matrix(seq(1, 6) / 2, 2, dimnames=LABELS),
        matrix(2), rlike.factor(c(a="u", b="v", c="u")), c(4, 5), rlike.array(seq(1, 8), c(2, 2, 2)), matrix(c(1, 2), 2, dimnames=rlike.list(c("a", "b"), None)),
        matrix(seq(1, 12) / 4, 3, dimnames=rlike.list(None, c("w", "x", "y", "z"))), rlike.table(g=c(1, 1, 2, 3)),
        matrix(c(1, 2, 3), 1), rlike.table(c(1, 2, 2), c(1, 1, 2)), seq(1, 6) / 4, c(3),
        matrix(seq(1, 4) / 2, 2), rlike.table(u=c("a", "b"), v=c("x", "y")), rlike.scale(matrix(c(1, 2, 4, 8, 3, 5), 3)),
        *(x._store() for x in (single(2.5), single_integer(2), single_position(2), single_truth(True))), c(NA), c("a"), c(1j, 2),
    ]  # fmt: skip


def stored(x):
    """The same value with nothing for a shortcut to recognise in a vector of one."""
    return x.copy()._store() if type(x) in UNSTORED else x


def outcome(function, *arguments):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = function(*arguments)
        except RError as error:
            # Python turns `a < b` round when b's class is the more special.
            cause, _, shapes = str(error).replace("'>'", "'<'").partition("do not conform: ")
            return cause, sorted(shapes.split(" and "))
    kind = isinstance(result, Vector) and type(stored(result)).__name__
    return kind, repr(to_plain(result)), [str(each.message).replace("'>'", "'<'") for each in caught]


def fresh(x):
    if type(x) is tuple:
        return tuple(map(fresh, x))
    if type(x) is slice:
        return slice(fresh(x.start), fresh(x.stop))
    return x.copy() if isinstance(x, Vector) else x


@pytest.mark.parametrize("symbol", OPERATORS)
def test_operators(symbol):
    for x, y in itertools.product([*scalars(), *containers()], [*scalars(), *containers(), 2, 0.5, True]):
        for a, b in [(x, y), (y, x)][: 1 + (type(y) is int)]:
            expected = outcome(in_general, symbol, stored(a), stored(b))
            found = outcome(OPERATORS[symbol], fresh(a), fresh(b))
            # Which of NA and NaN wins is up to the processor, in R too.
            both_lost = all(np.any(as_value(stored(side)).is_na()) for side in (a, b))
            assert found == expected or both_lost or "-0.0" in f"{found}{expected}", (symbol, a, b)


def keys():
    along = [
        1, 2.9, Integer(3), 7, 0, -1, 0.5, NaN, Inf, single(2.0), single_position(2), single_integer(-1), single_integer(3), slice(None), slice(1, 2), slice(2, 2), slice(2, 9),
        c(2, 1), c(-1, -2), c(-1, 2), -2.5, c(2), c(1, 9), c(1, NA), c(0, 1), c(True, False), c(True, False, True), c(True, NA, True), "a", "y",
        which(c(False, True)), rlike.numeric(0),
    ]  # fmt: skip
    return [
        *along,
        *((i,) for i in along),
        *itertools.product(along[::2], along[:15]),
        *(
            slice(*ends)
            for ends in itertools.product(
                (1.0, 1.5, single(2.0), Double(0), NaN, None),
                (2, Double(3), 2.5, 9.0, single_position(2), None),
            )
        ),
        (1, 2, 2),
        (1, 0, 3),
        (slice(None), "y"),
        (c(1, 2), "y"),
        (c("b"),),
        *([i] for i in along[:13]),
        ["b"],
        ["y"],
        rlike.cbind(c(1, 2), c(2, 1)),
        rlike.cbind(seq(1, 2), seq(2, 3)),
        rlike.cbind(c(3, 1.5), 1),
        rlike.cbind(c(1, 0), 1),
        rlike.cbind(c(1, NA), 1),
        rlike.cbind(1, 2, 2),
        seq(2, 9),
    ]


def test_subscripts():
    for x, key in itertools.product(containers(), keys()):
        assert outcome(operator.getitem, x, fresh(key)) == outcome(extraction.get_item, x, fresh(key)), (
            x,
            key,
        )


def test_subscripts_that_drop_nothing():
    for x, key in itertools.product(containers(), keys()):
        found = outcome(operator.getitem, x.nodrop, fresh(key))
        assert found == outcome(extraction.get_undropped, x, fresh(key)), (x, key)


def test_assignments():
    def after(assign, x, key, value):
        twin = x.copy()
        assign(twin, fresh(key), fresh(value))
        return twin

    values = [
        1.5,
        Integer(2),
        True,
        single(3.0),
        single_integer(4),
        single_position(2.0),
        c(4, 5),
        c(7, 8, 9),
        seq(1, 2),
        c(NA),
        c("u"),
        "v",
        c("u", NA)[c(2)],
    ]
    for x, key, value in itertools.product(
        containers()[::2], [*keys()[:64], *keys()[64::3], ("b", "y"), ("b", 9)], values
    ):
        found, expected = (
            outcome(after, f, x, key, value) for f in (operator.setitem, assignment.set_in_vector)
        )
        assert found == expected, (x, key, value)


@pytest.mark.parametrize(
    "name",
    [
        "unique",
        "sign",
        "lgamma",
        "digamma",
        "trigamma",
        "lfactorial",
        "cumsum",
        "order",
        "plogis",
        "qnorm",
        "abs",
        "is_na",
        "sum",
        "mean",
        "max",
        "any",
        "all",
    ],
)
def test_functions_of_one_value(name):
    def marked(x):
        """An attribute keeps a value from every shortcut."""
        return rlike.structure(rlike.c(x) if type(x) in (Double, Whole, Integer) else x, mark=1)

    def numbers(x):
        return rlike.as_vector(rlike.c(getattr(rlike, name)(x), use_names=False))

    for x in [*scalars(), *containers(), c(0.0, -0.0, NaN, NA, NaN), c("b", "B", "a", "b"), c("b", NA, "b")]:
        assert outcome(numbers, fresh(x)) == outcome(numbers, marked(fresh(x))), x


def test_matching_few_values_and_many():
    pools = [c(1, 2.5, 0, -0.0), c(1, NA, NaN), c(seq(1, 2), NA), c(True, False), c("1", NA, "a")]
    for x, table in itertools.product(pools, repeat=2):
        assert outcome(rlike.match, x, table) == outcome(rlike.match, x, rlike.rep(table, 100)), (x, table)


def test_a_factor_beside_one_string():
    for f in (
        rlike.factor(c("u", "v", "u")),
        rlike.factor(c("u", NA)),
        rlike.factor(c("u", NA), exclude=None),
    ):
        for text, compare in itertools.product(("u", "w", rlike.NA_character_), (operator.eq, operator.ne)):
            assert outcome(compare, f, text) == outcome(compare, f, rlike.rep(text, len(f)))


def test_a_choice_by_one_truth():
    for limit, yes, no in itertools.product((0, 2), scalars()[::2], (1, "a", single(3.0))):
        stored_truth = c(True, False)[c(1 if limit else 2)]
        expected = outcome(rlike.ifelse, stored_truth, stored(yes), stored(no))
        assert outcome(rlike.ifelse, single(1.0) < limit, fresh(yes), fresh(no)) == expected, (yes, no)


@pytest.mark.parametrize("name", ["max", "min", "choose", "dpois", "dexp"])
def test_functions_of_two_values(name):
    def marked(x):
        return rlike.structure(c(x), mark=1)

    def numbers(x, y):
        return rlike.as_vector(c(getattr(rlike, name)(x, y), use_names=False))

    for x, y in itertools.product(scalars(), repeat=2):
        found, expected = outcome(numbers, fresh(x), fresh(y)), outcome(numbers, marked(x), marked(y))
        assert found == expected, (x, y)


def test_a_matrix_among_the_arguments_of_a_density():
    chances, counts = matrix(seq(1, 4) / 5, 4, dimnames=rlike.list(None, "p")), c(0, 1, 1, 0)
    traced = rlike.structure(chances, mark=1)
    for x in (counts, 1, c(0, 1), c(a=0, b=1, c=1, d=0), matrix(counts, 2)):
        expected = rlike.structure(rlike.dbinom(x, 1, traced), mark=None)
        assert repr(rlike.dbinom(x, 1, chances)) == repr(expected)


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize("prob", [None, c(1, 2, 2), c(1, NA, 2), c(1, 2), seq(1, 300)])
def test_a_sample_of_one(prob, replace):
    for x in (
        3,
        300,
        "u",
        None,
        rlike.numeric(0),
        c(0.5),
        c(2.5, NA, 7),
        c(a=1, b=2, c=3),
        c("u", "v", "w"),
        c(True, False, NA),
        which(c(1, 1, 1) > 0),
    ):
        found = []
        for size in (1, Double(1)):
            rlike.set_seed(4)
            found.append(
                [outcome(rlike.sample, x, size, replace, prob) for _ in range(9)] + [rlike.runif(1)[1]]
            )
        assert found[0] == found[1]


def test_choose_of_two_numbers():
    for n, k in itertools.product((0, 5, 5.5, 60, 1000, -3), (0, 2, 2.4, 30, 500, -1)):
        assert rlike.choose(n, k) == rlike.choose(c(n, n), k)[1]


def test_joining():
    for x, y in itertools.product([*scalars()[::2], *containers()], repeat=2):
        expected = outcome(joined, [("", as_value(stored(x))), ("", as_value(stored(y)))])
        assert outcome(c, fresh(x), fresh(y)) == expected, (x, y)


def test_a_vector_of_one_takes_names_assignments_and_pickling():
    x, y = rlike.rnorm(1) * 0 + 1, single(2.0)
    x["b"] = 5
    assert repr(x) == repr(c(1, b=5))
    assert repr(pickle.loads(pickle.dumps(y))) == repr(rlike.setNames(y, None)) == "[1] 2"


def test_unpickled_values_get_the_same_answers():
    uses = (rlike.which, rlike.as_integer, rlike.paste, lambda x: x + 1, lambda x: c(5, 6, 7)[x], rlike.max)
    for x, use in itertools.product([*containers(), c(True, True, True), c(True)], uses):
        twin = pickle.loads(pickle.dumps(x))
        assert outcome(use, twin) == outcome(use, fresh(x)), x
        assert twin.data.dtype is x.data.dtype or twin.r_type == "character"


@pytest.mark.parametrize("name", ["floor", "ceiling", "trunc", "gamma", "factorial"])
def test_one_number_gets_the_bits_of_several(name):
    function = getattr(rlike, name)
    for x in (-0.5, 0.5, 23.0, 7.3, 200.0):
        assert {float(function(each)).hex() for each in (x, c(x), single(x))} == {function(c(x, 1))[1].hex()}


def test_reading_between_assignments_copies_nothing_and_spoils_nothing():
    x = rlike.numeric(100)
    x[1] = 1
    address = x.data.ctypes.data
    for i in seq(2, 100):
        x[i] = rlike.sd(c(x, 0))
    assert x.data.ctypes.data == address
    view, twin = x.data[:2], x.copy()
    x[1] = 9
    assert view[0] == twin[1] == 1


def test_rounding_and_signs():
    rng = np.random.default_rng(1)
    numbers = [*rng.normal(0, 100, 200), *(rng.integers(-999, 999, 200) / 200), 0.0, 1e15 + 0.5]
    for digits in (0, 1, 2, 7):
        # One place for each number, and an NA among them, keeps to the full rule.
        expected = list(rlike.round(c(numbers, NA), rlike.rep(digits, len(numbers) + 1)))[:-1]
        assert [rlike.round(float(x), digits) for x in numbers] == expected
        assert list(rlike.round(c(numbers[:200]), digits)) == expected[:200]
