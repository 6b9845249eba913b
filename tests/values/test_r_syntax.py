"""R's syntax and other libraries' habits, typed in Python, give R's answer or say what to write."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest

import rlike
from rlike import NA, RError, anyNA, c, dimnames, is_na, matrix, mean, names, ncol, nrow, paste0, seq, which
from tests.spelling import cases, check


@cases("""
    m[2,]
    m[c(2, 1),]
    d[2:3,]
    d[-1,]
    d[d$x > 1,]
    m[2,] = 0; m
    d[1,] = list(9, "z"); d
    c(1, 2)[1,]
    m.nodrop[2,] => m[2, , drop = FALSE]
    mean(m)[1]
    nrow(m)[2]
    ~anyNA(m) => !anyNA(m)
    ~(mean(m) > 0) => !(mean(m) > 0)
    (mean(m) > 0) + anyNA(m)
    mean(1e200)^2
""")
def test_as_in_r(r, case):
    check(r, case, 'm = matrix(seq(1, 6), 2); d = data.frame(x=c(1, 2, 3), s=c("p", "q", "r"))')


@cases("""
    d$l = list(1, seq(1, 2), "a"); d[c(3, 2),]
    d$l = list(1, seq(1, 2), "a"); rbind(d, d)$l
    d$n = data.frame(u=c(4, 5, 6), v=c("x", "y", "z")); d[-1,]
    d$n = data.frame(u=c(4, 5, 6)); d[2, "n"]
    data.frame(a=c(1, 2), b=I(list(seq(1, 10), "a")))
    class(structure(d, class=c("mine", "data.frame"))[1,])
    class(rbind(structure(d, class=c("mine", "data.frame")), d))
    attr(structure(d, note="kept")[1,], "note")
    attr(structure(d, note="kept")[1], "note")
    class(structure(factor(c("a", "b")), class=c("mine", "factor"))[1])
    structure(c(1, 2), unit="cm") + c(a=1, b=2)
    x = list(a=list(b=1)); x[[c("a", "b")]] = 5; x
    t(structure(c(1, 2), unit="cm"))
    x = c(1, 2); x[2] = list("a"); x
""")
def test_columns_classes_and_attributes(r, case):
    check(r, case, 'd = data.frame(x=c(1, 2, 3), s=c("p", "q", "r"))')


def test_a_logical_result_passes_for_a_bool():
    yes, no = anyNA(c(1, NA)), is_na(1)
    assert isinstance(yes, bool) and yes == True and not no and f"{yes} {no!r}" == "True False"  # noqa: E712
    assert np.arange(2)[[no, yes]].tolist() == [1]
    assert json.dumps(bool(yes)) == "true" and {True: 1}[yes] == sum([yes, no]) == 1
    assert repr(rlike.scale(c(1, 3), center=yes, scale=no)) == repr(rlike.scale(c(1, 3), True, False))


def test_caret_is_refused():
    for x in (nrow(rlike.iris), mean(c(1, 2)), c(1, 2)):
        with pytest.raises(TypeError, match=r"x\*\*2"):
            x ^ 2


def test_pythons_sum_refuses_a_frame_but_not_its_columns():
    d = rlike.cars
    with pytest.raises(TypeError, match="rlike.sum"):
        sum(d)
    total = 0
    for column in d:
        total = total + column
    assert list(total) == list(sum([d.speed, d.dist])) == list(rlike.rowSums(d))


def test_a_column_is_written_under_the_name_it_is_read_by():
    d = rlike.iris
    d["Sepal_Length"] *= 10
    assert ncol(d) == 5 and d[1, 1] == 51
    d[["Sepal_Length"]] = 0
    assert list(names(d))[-1] == "Sepal_Length"


def test_attributes_that_would_spoil_a_value_are_refused():
    d, m = rlike.iris, matrix(seq(1, 4), 2)
    attempts = [
        (d, "columns", list("abcde"), "set_colnames"),
        (d, "row_names", paste0("r", seq(1, 150)), "set_rownames"),
        (m, "dimnames", dimnames(rlike.cor(rlike.cars)), "set_dimnames"),
        (d.Species, "levels", c("a", "b", "c"), "set_levels"),
        (c(1, 2), "names", c("a", "b"), "set_names"),
    ]
    for value, name, new, advice in attempts:
        before = repr(value)
        with pytest.raises(AttributeError, match=advice):
            setattr(value, name, new)
        assert repr(value) == before
    d.index = seq(1, 150)
    assert ncol(d) == 6


@pytest.mark.parametrize(
    ("name", "advice"), [("head", "head(x)"), ("iloc", "x[rows, columns]"), ("T", "t(x)")]
)
def test_pandas_methods_give_the_way_to_say_it(name, advice):
    for value in (rlike.cars, matrix(1), c(1, 2)):
        with pytest.raises(AttributeError) as raised:
            getattr(value, name)
        assert advice in str(raised.value)


def test_na_in_a_mask_is_never_true():
    mask = c(1, NA, 3) > 2
    for use in (np.where, np.flatnonzero, np.arange(3).__getitem__, lambda x: np.asarray(x, dtype=bool)):
        with pytest.raises((RError, IndexError)):
            use(mask)
    assert np.flatnonzero(mask & ~is_na(mask)).tolist() == which(mask).zero_based().tolist() == [2]


def test_a_fit_completes_to_its_fields():
    fit = rlike.kmeans(rlike.cars, rlike.cars[1:2,])
    assert dir(fit) == sorted(name.replace(".", "_") for name in names(fit))


@pytest.mark.live
def test_a_type_checker_catches_a_misspelled_field(tmp_path):
    pytest.importorskip("mypy")
    script = tmp_path / "typo.py"
    sound = ["from rlike import *", "kmeans(cars, 2).cluster", "cars.speed", "lda(iris, CV=True).posterior"]
    fits = ["kmeans", "pam", "Mclust", "hclust", "as_dendrogram", "density", "prcomp", "lm", "loess", "lda"]
    fits += ["qda", "gaussian_classifier", "aov", "manova"]
    typos = [f"{fit}(cars{', 2' * (fit in ('kmeans', 'pam'))}).clustr" for fit in fits]
    typos += ["summary(lm(cars)).r_sqared", "summary(glm(cars)).r_squared", "predict(lda(iris)).postrior"]
    sound += ["summary(lm(cars)).r_squared", "summary(glm(cars)).dispersion", "summary(cars)[1]"]
    script.write_text("\n".join(sound + typos))
    report = subprocess.run([sys.executable, "-m", "mypy", script], capture_output=True, text=True).stdout
    assert set(map(int, re.findall(r"typo.py:(\d+): error", report))) == {
        len(sound) + at + 1 for at in range(len(typos))
    }
