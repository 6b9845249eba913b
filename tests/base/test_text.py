"""Joining, formatting, cutting and searching text."""

import os

import numpy as np
import pytest

import rlike
from rlike import RError, RWarning, c
from rlike.values.settings import settings
from tests.spelling import cases, check, check_output


@cases(r"""
    paste("a", c(1, 2.5), c(TRUE, NA), sep="_")
    paste(c("a", NA), NULL, character(0), 1e5, 0.1 + 0.2)
    paste(iris$Species[c(1, 51)], 1L, collapse="+")
    paste(character(0), collapse="")
    paste()
    paste("a", NULL, recycle0=TRUE)
    paste(list(1, "a"), x="b")
    paste0("PC", seq(3), collapse=NULL)
    paste0(diag(2), "x", collapse="")
    paste("a", sep=1)
    toString(seq(10))
    toString(seq(10), width=12)
    toString(c("a", NA))
    strrep(c(a="ab", b=NA), 2)
    strrep("-", c(0, 3, NA))
    strrep(character(0), 2)
    strrep("a", -1)
    sQuote(c("a", NA), FALSE)
    dQuote(1, q=FALSE)
    c(sQuote("a", "TeX"), dQuote("a", "TeX"), dQuote("a", c("<", ">", "[", "]")))
    noquote(c(a="x", b=NA))
    noquote(c("x", "yyy"))[2]
    noquote(matrix(c("a", "bbb"), 2), right=TRUE)
    t(noquote(matrix(c("a", "bbb"), 2)))
""")
def test_joining(r, case):
    check(r, case)


@cases(r"""
    sprintf("%5.2f|%-8s|%+d|%05d|%e|%G|%%", c(pi, -1), "ab", 3L, 42, 12345.678, 1e-10)
    sprintf("%5s|%5d|%5.1f|% f|%+f|%05f", NA, NA, NaN, NA_real_, Inf, -Inf)
    sprintf("%s", list(1, "a", 1 / 3))
    sprintf("%s %d %f", TRUE, TRUE, TRUE)
    sprintf("%s is %d", iris$Species[51], iris$Species[51])
    sprintf("%.3s|%10s|%05s", pi, "é", "a")
    sprintf("%x %X %o %#x %#o %#x %.3d %08.3d", -1L, 255L, 8L, 255L, 8L, 0L, 5L, 5L)
    sprintf("%a %A %.2a %.0a", c(1, 0.1, 0, -3), 2.5, 0.1, 1.25)
    sprintf("%*d|%.*f", c(3L, -5L), 1L, 2L, pi)
    sprintf(c("%.0e", "%.1f"), c(1, 2, 3, 4))
    sprintf("%#.3g %g %g", 1, 1e5, 1e6)
    sprintf("plain")
    sprintf("")
    sprintf("%s", character(0))
    sprintf("a", 1)
    sprintf("%d", 1.5)
    sprintf("%d", "a")
    sprintf("%s %s", 1)
    sprintf("%y", 1)
    sprintf("%s%s", seq(2), seq(3))
    sprintf(1)
""")
def test_sprintf(r, case):
    check(r, case)


def test_sprintf_picks_arguments_by_number(r):
    r.same(rlike.sprintf("%2$s %1$*3$d", 1, "a", 4), 'sprintf("%2$s %1$*3$d", 1, "a", 4)')


@cases(r"""
    format(c(a=1.5, b=NA, c=100), nsmall=2, width=8)
    format(c(1, 10, 100), trim=TRUE)
    format(c(0.00001, 1000), scientific=FALSE)
    format(123456.789, scientific=TRUE, digits=3)
    format(c(1e5, 1e10), scientific=2)
    format(c(1, 1234567.1, NA), big.mark=",")
    format(c(10, 1234), big.mark=",", width=8, trim=TRUE)
    format(1234L, big.mark=",", width=8)
    format(1234.5678, nsmall=2, big.mark=".", decimal.mark=",")
    format(1.123456789, small.mark=" ", digits=9)
    format(c(0, 10.5), zero.print="-")
    format(c(0, 1.5), zero.print="nothing")
    format(c(0, 1.5), zero.print=FALSE)
    format(c(1, 10.5), drop0trailing=TRUE)
    format(c(1e-10, 1), drop0trailing=TRUE)
    format(c(TRUE, NA, FALSE))
    format(c("a", NA, "ccc"))
    format(c("a", NA, "cccc"), justify="centre", na.encode=FALSE)
    format(c("a", "bb"), justify="right", width=5)
    format(c("a", "bb"), justify="none")
    format(factor(c("a", NA, "bbb")))
    format(cor(cars), digits=2)
    format(list(a=seq(3), b="x", c=list(1, "b"), d=NULL, e=c(1.5, 10)))
    format(head(iris, 2), nsmall=2)
    format(table(mtcars$cyl))
    format(NULL)
    as.matrix(format(data.frame(a=c(1, 10))))
    format(numeric(0))
    format(1, digits=23)
    format(1, nsmall=21)
    formatC(c(a=1.5, b=NA, c=Inf, d=123456.789))
    formatC(c(1L, 123456L))
    formatC(c(3.14159, 1e6), format="f")
    formatC(c(3.14159, 1e6), format="e", digits=1)
    formatC(c(5, -42, NA), width=6, flag="0")
    formatC(c(2.5, 1234567), format="d", big.mark=",", width=8)
    formatC(c(1, 10), flag="-", width=4)
    formatC(c(123456.789, 0.00012345, 0, 99.99, 1), format="fg", digits=3)
    formatC(c(123456.789, 0.00012345, 0, 1), format="fg", digits=3, flag="#")
    formatC(c(1, 10.5), format="fg", digits=4, width=6)
    formatC(c("a", NA), width=-4)
    formatC(255L, format="x")
    c(formatC(1, 3), formatC(1, 3, 0), formatC(1L, 3), formatC("a", 3))
    formatC(diag(2), format="f", digits=1, zero.print="")
    formatC(1.5, format="s")
    formatC(1, format="q")
    formatC(1, flag="z")
    formatC(TRUE)
    prettyNum(c(a=123456, b=1234.5, c=NA), big.mark=",")
    prettyNum(c("  1234", "1234567"), big.mark=",")
    prettyNum(1e6, big.mark=",", scientific=FALSE)
""")
def test_formatting(r, case):
    check(r, case)


@cases(r"""
    nchar(c(a="one", b=NA, c=""))
    nchar(c(123, 1e5, NA))
    nchar(NA)
    nchar(c("é", NA), "bytes")
    nchar(c("日本", NA), "width")
    nchar(NA_character_, keepNA=FALSE)
    nchar(matrix(c("a", "bb"), 1))
    nchar(factor("a"))
    nzchar(c("", "a", NA))
    substr(c(a="abcdef", b=NA), 2, 4)
    substr(c("abcdef", "xyz", "q"), c(0, 2, NA), c(2.9, 99))
    substr(12345, 3, 2)
    substr("a", numeric(0), 1)
    substring("abcdef", seq(3), seq(4, 6))
    substring(c(a="abc"), 2)
    toupper(c(a="straße é", b=NA))
    tolower(factor("AB"))
    chartr("a-cx", "A-C_", c("aabxd", NA))
    chartr("abc", "x", "a")
    chartr("c-a", "xyz", "a")
    trimws(c(a="  x y\t\n", b=NA))
    c(trimws(" x ", "left"), trimws(" x ", "r"), trimws("..x.", whitespace="[.]"))
    startsWith(c("ab", "b", NA), "a")
    endsWith("ab", c("b", "", "a"))
    startsWith(1, "a")
    abbreviate(state.name)
    abbreviate(state.name, 2)
    abbreviate(state.name, 2, FALSE)
    nzchar(NA, keepNA=NA)
    trimws("\u00a0a \u2003", whitespace="[\\h\\v]")
    abbreviate(state.name, 3, method="both.sides")
    abbreviate(state.name, 2, strict=TRUE, dot=TRUE, named=FALSE)
    abbreviate(rownames(mtcars), 8)
    abbreviate(c("international business", " a b c d e ", NA, "", "international business"), 5)
    abbreviate(iris$Species[c(1, 2, 51, 101)], 1)
    abbreviate("élan vital", 4)
    grep("a", c(x="a", y="b", z=NA, w="ca"))
    grep("A", c(x="a", y="b", z=NA), value=TRUE, ignore.case=TRUE)
    grep("a", c("a", "b", NA), invert=TRUE)
    grep("set", iris$Species[c(1, 51)], value=TRUE)
    grep(NA, c("a", "b"))
    grep(c("a", "b"), "a")
    grep(character(0), "a")
    grepl(".", c("a", "a.b", NA), fixed=TRUE)
    grepl("A", "a", fixed=TRUE, ignore.case=TRUE)
    grepl("(", "a")
    grepl("[[:nothing:]]", "a")
    sub("a", NA, c(x="a", y="b"))
    sub(NA, "b", "a")
    gsub("[[:upper:]]|\\W", "_", "Élan, ß")
    gsub("[[:alpha:]]", "_", "Élan", perl=TRUE)
    format(c(1.5e-10, 1, 2e5), drop0trailing=TRUE)
    gsub(".", "\\1", "a.b.", fixed=TRUE)
    gsub("", "-", "a", fixed=TRUE)
    gsub("1", "x", matrix(c("11", "21"), 1))
    gsub("(\\w)(\\w*)", "\\U\\1\\L\\2\\E!", "hello WORLD", perl=TRUE)
    gsub("(a)|b", "<\\1\\0\\\\\\.>", "abc")
    strsplit(c(a="a b  c ", b=NA, c=""), " ")
    strsplit(c("a.b", "cd"), c(".", ""), fixed=TRUE)
    strsplit("abc", NULL)
    strsplit(1, "a")
    basename(c("/a/b.csv", "a/b/", "", "/", NA))
    dirname(c("/a/b.csv", "a/b/", "", "/", "a", "/a", "a//b"))
    file.path("a", c("b", "c"), 1)
    file.path("a", character(0))
""")
def test_strings(r, case):
    check(r, case)


TEXTS = c("", "abc", "baaac", "The cat, 12 hats.", "a.b\\c]d-e", " x\ty\n", "elan S_9", "abcd ab", "x.csv")
PATTERNS = [
    "", "a*", "b*", "^", "$", "^a", "c$", ".", "a|ab|abc", "(a|ab)(c|bcd)", "a+?", "a{2,}", "[[:alpha:]]+", "[^[:alnum:] ]",
    "[[:upper:][:digit:]]", "[[:space:]]+", "[[:punct:]]", "[]a]", "[^]a]", "[a-c-]", "\\d+", "\\w+", "\\W", "\\s", "\\.",
    "\\\\", "(a)\\1", "(?i)the", "[.]csv$", "\\x{61}", "\\Qa.b\\E", "(?:ab)+",
]  # fmt: skip
ONLY_EXTENDED = ["\\<a", "t\\>", "[\\w]", "[\\.]", "*.csv"]
ONLY_PERL = ["(?<=a)a", "a(?!a)", "(?<first>a)b", "\\h", "[\\d\\]]", "\\bc", "a++", "c\\z"]


@pytest.mark.parametrize(
    ("pattern", "perl"),
    [(pattern, False) for pattern in PATTERNS + ONLY_EXTENDED]
    + [(pattern, True) for pattern in PATTERNS + ONLY_PERL],
)
def test_regular_expressions(r, pattern, perl):
    ours = c(
        rlike.grepl(pattern, TEXTS, perl=perl),
        rlike.sub(pattern, "<>", TEXTS, perl=perl),
        rlike.gsub(pattern, "<>", TEXTS, perl=perl),
        [rlike.paste(parts, collapse="|") for parts in rlike.strsplit(TEXTS, pattern, perl=perl)],
    )
    code = """c(grepl(p, x, perl = perl), sub(p, "<>", x, perl = perl), gsub(p, "<>", x, perl = perl),
        sapply(strsplit(x, p, perl = perl), paste, collapse = "|"))"""
    r.same(ours, code, p=pattern, x=TEXTS, perl=perl)


@cases(r"""
    cat("a", 1 / 3, 1e5, 123456789, TRUE, NA, 2L, factor("u"), "\n")
    cat(c(1.5, 10), c("a", NA), sep="")
    cat("a", "b", sep="\n")
    cat(seq(4), sep=c("-", ",\n"))
    cat(NULL, "a", character(0), "b", NULL, "c", sep="-")
    cat(seq(20), fill=20, labels=c("A:", "BB:"))
    cat(seq(13), sep=", ", fill=10)
    cat("a\n", fill=TRUE)
    cat(diag(2), x="named")
    writeLines(c("a", NA, "b"))
    writeLines(c("a", "b"), sep="|")
""")
def test_console_output(r, case, capsys):
    check_output(r, case, capsys)


def test_cat_takes_a_list_of_single_values_only(capsys):
    rlike.cat(rlike.list(1, "a"))
    assert capsys.readouterr().out == "1 a"
    with pytest.raises(RError, match="argument 2"):
        rlike.cat("a", rlike.iris)


def test_typographic_quotes():
    assert rlike.sQuote("a") + rlike.dQuote("b") == "\u2018a\u2019\u201cb\u201d"
    settings["useFancyQuotes"] = False
    assert rlike.sQuote("a") == "'a'"


def test_scalars_give_strings_and_arrays_give_vectors():
    assert all(isinstance(x, str) for x in (rlike.paste("a", 1), rlike.sprintf("%d", 1), rlike.format(1.5)))
    assert list(rlike.paste0("x", np.array([1, 2]))) == ["x1", "x2"]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: rlike.strrep("x" * 10**6, 2e9), MemoryError),
        (lambda: rlike.sprintf("%9999999999d", 1), RError),
        (lambda: rlike.format(1, width=1e12), RError),
        (lambda: rlike.gsub(r"a\Kb", "", "ab", perl=True), NotImplementedError),
        (lambda: rlike.grepl("é", "é", useBytes=True), NotImplementedError),
        (lambda: rlike.noquote(rlike.list("a")), NotImplementedError),
        (lambda: rlike.prettyNum("1", digits=2), RError),
    ],
)
def test_what_cannot_be_done_is_refused(call, error):
    with pytest.raises(error):
        call()


def test_signals_carry_rs_text(r, capsys):
    with pytest.raises(RError) as stopped:
        rlike.stop("k is ", 3, c("a", "b"), call_=False)
    assert str(stopped.value) == r.error('stop("k is ", 3, c("a", "b"))')
    with pytest.warns(RWarning) as warned:
        rlike.warning("only ", 1 / 4)
    assert [str(w.message) for w in warned] == r.warnings('warning("only ", 1 / 4)')
    rlike.message("n = ", 1e5)
    assert capsys.readouterr().err == r('tryCatch(message("n = ", 1e5), message = conditionMessage)')[1]


def test_stopifnot_names_the_condition(r):
    x = c(1, -1)
    assert rlike.stopifnot(x != 0, True) is None
    for call, code in [
        (lambda: rlike.stopifnot(True, x > 0), "stopifnot(TRUE, x > 0)"),
        (lambda: rlike.stopifnot(x[1] == 2), "stopifnot(x[1] == 2)"),
        (lambda: rlike.stopifnot(positive=x > 0), "stopifnot(positive = x > 0)"),
    ]:
        with pytest.raises(RError) as stopped:
            call()
        assert str(stopped.value) == r.error(code, x=x)


def test_temporary_names_are_new_and_usable(tmp_path):
    first, second = rlike.tempfile(c("a", "b"), fileext=".csv")
    assert os.path.dirname(first) == rlike.tempdir() and second.endswith(".csv")
    rlike.cat("x", file=first)
    assert list(rlike.file_exists(first, second, tmp_path)) == [True, False, True]
    assert rlike.tempfile() != rlike.tempfile()


def test_making_folders(tmp_path):
    with pytest.warns(RWarning, match="cannot make"):
        assert not rlike.dir_create(tmp_path / "a" / "b")
    assert rlike.dir_create(tmp_path / "a" / "b", recursive=True) and (tmp_path / "a" / "b").is_dir()


@pytest.mark.live
def test_random_numbers_format_as_in_r(r):
    rng = np.random.default_rng(1)
    for _ in range(150):
        x = np.round(rng.normal(size=4) * 10.0 ** rng.integers(-6, 9), rng.integers(0, 9))
        digits, width = int(rng.integers(1, 9)), int(rng.integers(0, 12))
        ours = c(
            rlike.format(x, digits=digits, width=width, big_mark=","),
            *(rlike.formatC(x, digits, width, letter, big_mark=",") for letter in ("f", "g", "e", "fg")),
        )
        code = """c(format(x, digits = d, width = w, big.mark = ","),
            sapply(c("f", "g", "e", "fg"), function(f) formatC(x, d, w, f, big.mark = ",")))"""
        r.same(ours, code, x=x, d=digits, w=width)
