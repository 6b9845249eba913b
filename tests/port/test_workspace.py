from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rlike
from rlike.magic import RCellError, run_cell
from rlike.port.documents.slides import without_prompts
from rlike.port.runner import Script
from rlike.port.translator import translate
from tests.port.running import outcomes, r_transcript, run


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_source_shares_variables_and_prints_nothing_itself():
    Path("tools.R").write_text("half <- function(v) v / base\nt <- 7\nn <- c(1, 2)\n99\nprint(1)")
    output, failure = run('base <- 2; n <- 0; source("tools.R"); half(t); n[2]; dim(t(1:3))')
    assert (output, failure) == ("[1] 1\n[1] 3.5\n[1] 2\n[1] 1 3\n", None)


@pytest.mark.parametrize(
    ("name", "words"),
    [("absent.R", "no such file"), ("https://example.invalid/a.R", "files only"), ("bad.R", "boom")],
)
def test_source_explains_its_failures(name, words):
    Path("bad.R").write_text('1\nstop("boom")')
    assert words in run(f'source("{name}")')[1].message


def test_load_keeps_a_variable_apart_from_a_function_of_its_name(r):
    content = r(
        "f <- tempfile(); t <- 1:2; my.x <- 3; save(t, my.x, file = f); as.integer(readBin(f, 'raw', 1e4))"
    )
    Path("saved.rda").write_bytes(bytes(content))
    assert run('load("saved.rda"); dim(t(t)); my.x') == ("[1] 1 2\n[1] 3\n", None)


def test_housekeeping_is_harmless(tmp_path):
    (tmp_path / "inner").mkdir()
    source = """
        setwd("C:/Users/someone"); install.packages("x"); Sys.sleep(0); interactive()
        "MASS" %in% installed.packages(); unlist(lapply("MASS", require)); setwd("inner"); basename(getwd())
        lapply("MASS", library, character.only = TRUE)[[1]][1]; names(system.time(y <- 2))[3]; y
    """
    assert run(source) == (
        '[1] FALSE\n[1] TRUE\n[1] TRUE\n[1] "inner"\n[1] "MASS"\n[1] "elapsed"\n[1] 2\n',
        None,
    )
    assert [path.name for path in tmp_path.rglob("*")] == ["inner"]


def test_a_pasted_session_loses_its_prompts_and_keeps_its_output_as_comments():
    pasted = '> x <- c(1,\n+   2)\n> paste(\u201ca\u201d, \u2018b\u2019,\n  x[2])\n[1] "a b 2"\n'
    assert without_prompts(pasted).split("\n")[4] == '# [1] "a b 2"'
    assert run(without_prompts(pasted)) == ('[1] "a b 2"\n', None)


def test_valid_code_with_a_leading_comparison_is_no_session():
    code = "(1\n> 2)"
    assert without_prompts(code) == code


def test_cells_share_variables_with_python(capsys):
    namespace = {
        "a": np.array([1.0, 2.0]),
        "d": pd.DataFrame({"u": [3, 4]}),
        "zero": 0,
        "c": rlike.c,
        "word": "w",
    }
    run_cell("", "> b.c <- a; b.c[1] <- 1 / zero\n> sum(d$u, b.c[2]); sum <- 5; attach(d)", namespace)
    run_cell("", "f <- function(k) k * sum(sum, u)", namespace)
    run_cell("", "f(2); c(word, 1); cbind(b.c)", namespace)
    assert capsys.readouterr().out == '[1] 9\n[1] 24\n[1] "w" "1"\n     b.c\n[1,] Inf\n[2,]   2\n'
    assert namespace["a"].tolist() == [1, 2]
    assert list(namespace["b_c"]) == [np.inf, 2]
    assert "print" not in namespace


def test_cell_options_and_errors(capsys):
    run_cell("--show", "x <- 1:2", {})
    assert capsys.readouterr().out == "import rlike\n\nx = rlike.seq(1, 2)\n"
    with pytest.raises(RCellError, match="no option but"):
        run_cell("--other", "1", {})
    with pytest.raises(RCellError, match="R line 2: object 'k' not found"):
        run_cell("", "1\nk <kmeans(cars, 2)", {})
    assert "was '<-' meant" in capsys.readouterr().err


def test_the_magic_in_a_notebook():
    import nbformat
    from nbclient import NotebookClient

    cells = [
        "%load_ext rlike\nn = 3",
        "%%rlike\nx <- rev(1:n)\nx[-1]",
        "print(sum(x))",
        "%%rlike\nstop('boom')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    root = str(Path(rlike.__file__).parent.parent)
    NotebookClient(notebook, timeout=120, allow_errors=True, resources={"metadata": {"path": root}}).execute()
    assert [cell.outputs[0].text for cell in notebook.cells[1:3]] == ["[1] 2 1\n", "6\n"]
    assert notebook.cells[3].outputs[0].traceback == ["R line 1: boom"]


def test_a_sourced_file_that_stands_alone_becomes_an_import():
    Path("R").mkdir()
    Path("R/tools.R").write_text("half <- function(v) v / 2")
    Path("shared.R").write_text("scaled <- function(v) v / base")
    source = 'base <- 4; source("R/tools.R"); source("shared.R"); half(scaled(8)); absent(1)'
    translation = translate(source, folder=Path(), imports_sourced=True)
    assert translation.modules == ("R/tools.R",)
    assert 'from R.tools import half\nsource("shared.R")\n' in translation.python
    assert [each[1:3] for each in translation.problems] == [("function", "absent")]


def test_the_columns_of_a_file_tell_columns_from_variables():
    Path("d.csv").write_text("u,v\n1,2\n")
    source = 'd <- read.csv("d.csv"); u <- 5; k <- 1; s <- subset(d, u > k)'
    assert "s = subset(d, d.u > k)" in translate(source, folder=Path()).python
    assert 's = subset(d, "u > k")' in translate(source).python


def test_a_sourced_function_gets_its_arguments_lazily(capsys):
    Path("tools.R").write_text("first <- function(a, b) a")
    script = Script(translate('source("tools.R"); first(1, stop("unused"))', folder=Path()))
    assert list(map(script.run, script.statements)) == [None, None]
    assert capsys.readouterr().out == "[1] 1\n"


_HELPERS = """
safe <- function(expr) tryCatch(expr, error = function(e) "caught")
backwards <- function(a, b) b - a
draw <- function() runif(1)
Ops.m <- function(e1, e2) .Generic
"""
_USES = """
set.seed(1)
safe(stop("no")); safe(invisible(1)); backwards(draw(), draw())
swapped <- function(a, b) c(b, a); swapped(draw(), draw())
"""


def _in_r(r, source):
    results = list(outcomes(source))
    return "".join(text for text, _ in r_transcript(r, [statement for statement, _, _ in results]))


def test_arguments_wait_for_a_function_from_an_earlier_cell(r, capsys):
    namespace, uses = {}, _USES + '1 < structure(1, class = "m")'
    for cell in (_HELPERS, uses):
        run_cell("", cell, namespace)
    assert capsys.readouterr().out == _in_r(r, _HELPERS + uses)


def test_arguments_wait_for_a_function_from_a_file_with_a_computed_name(r, tmp_path, monkeypatch):
    (tmp_path / "helpers.R").write_text(_HELPERS, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert run('source(paste0("helpers", ".R"))' + _USES) == (_in_r(r, _HELPERS + _USES), None)
