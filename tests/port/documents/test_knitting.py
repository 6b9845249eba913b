"""A document runs the code that knitr runs, and shows what knitr shows."""

import runpy
from pathlib import Path

import pytest

from rlike import c
from rlike.port.handout import inline
from rlike.syntax.deparse import quote_string
from rlike.values.settings import settings


def document(*chunks):
    """Each chunk is its options and then its lines, with | between."""
    parts = (chunk.split(" | ") for chunk in chunks)
    return "".join("\n".join([f"```{{r {head}}}", *lines, "```\n\n"]) for head, *lines in parts)


DOCUMENTS = {
    "constant": document(" | slow <- FALSE", "eval=slow | 1", "eval=!slow | 2", " | slow <- TRUE", "eval=slow | 3"),
    "computed": document(" | x <- sum(1:3)", "eval=x > 5 | x <- 0 | x | x + 1", "eval=x > 5 | 9", "eval=!exists('y') | y <- 1 | y"),
    "changed by a function": document(" | a <- TRUE | f <- function() a <<- FALSE | a <- TRUE | f()", "eval=a | 1", " | 2"),
    "numbers": document("eval=c(2,4) | # one | 1; 2 | 3 | c(4, | 5)", "eval=-1 | 6 | 7", "eval=0 | 8"),
    "defaults": document(" | knitr::opts_chunk$set(eval = FALSE); 1", " | 2", "eval=TRUE | knitr::opts_chunk$set(list(eval = sum(1) > 0))", " | 3"),
    "defaults under a condition": document(" | off <- TRUE | if (off) { knitr::opts_chunk$set(eval = FALSE) } | 1", " | 2"),
    "hidden": document("include=FALSE | x <- 1 | x", "results='hide' | x <- x + 1 | print(x)", "echo=FALSE | x"),
    "references": document("ref.label=c('b', 'a')", "a, eval=FALSE | x * 2", "b, eval=FALSE | x <- 4", " | f <- function() { |   <<a>> | } | f()", "a"),
    "templates": document(" | knitr::opts_template$set(skip = list(eval = FALSE))", "opts.label='skip' | 1", "q, eval=FALSE | 2", "ref.label=I('q')", " | 3"),
    "comments as options": document(" | #| eval: false | 1", " | #| echo=FALSE, | #| eval=FALSE | 2", " | #| eval: !expr 1 < 2 | 3", "fig.cap='eval=FALSE' | 4"),
    "errors": document("error=TRUE | x <- 1 | stop('no') | x <- 2", " | x"),
    "inline": document(" | set.seed(1)") + "A `r runif(1)` and `r y <- 2; y`.\n\n" + document(" | runif(1) + y"),
    "fences": "````{verbatim}\n```{r}\n1\n```\n````\n\n> ```{r}\n> 2\n> ```\n\n```{r}\n3\n```{r}\n4\n```\n",
    "exit": document(" | 1 | knitr::knit_exit()", " | 2"),
    "appendix of code": document("a | 1", "ref.label=knitr::all_labels(), eval=FALSE"),
    "quotes": document(" | sQuote('a')"),
}  # fmt: skip


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_and_its_port_print_what_knitr_shows(command, capsys, monkeypatch, r, name):
    text = document("include=FALSE | knitr::opts_chunk$set(comment = '@')") + DOCUMENTS[name]
    page = r(f"knitr::knit(text = {quote_string(text)}, quiet = TRUE, envir = new.env())").texts()[0]
    expected = "".join(line.split("@ ")[1] + "\n" for line in page.split("\n") if "@ [" in line)
    assert expected
    assert command("run d.Rmd", {"d.Rmd": DOCUMENTS[name]})[:2] == (0, expected)
    assert command("port d.Rmd -o d.py")[0] == 0
    monkeypatch.setitem(settings, "useFancyQuotes", True)
    runpy.run_path("d.py")
    assert capsys.readouterr().out == expected


def test_inline_values_are_written_as_knitr_writes_them(r):
    numbers = [0, 1 / 3, -9999.123456789, 12345.678, 1e5, -1e-4, 0.001234567891, 1e300, float("inf")]
    code = ", ".join(map(repr, numbers)).replace("inf", "Inf")
    r.same(
        str(inline(c(*numbers))),
        f"knitr::knit(text = c('```{{r, echo=FALSE}}', '```', '`r c({code})`'), quiet = TRUE) |> trimws()",
    )
    assert inline(2e5, maths=True) == r"2\times 10^{5}"
    assert (inline(None), inline(True), inline("a*b", escape=True)) == ("", "TRUE", r"a\*b")


def test_code_runs_in_the_folder_of_its_file(command):
    files = {
        "week/d.Rmd": document(" | readLines('a.txt') | setwd('part')", "child='part/c.Rmd'", " | readLines('a.txt')", "file='part/e.R'"),
        "week/part/c.Rmd": "---\ntitle: x\n---\n" + document(" | readLines('a.txt')"),
        "week/a.txt": "outer\n", "week/part/a.txt": "inner\n", "week/part/e.R": "1\nstop('here')",
    }  # fmt: skip
    before = Path.cwd()
    status, output, complaints = command("run week/d.Rmd", files)
    assert (status, output) == (1, '[1] "outer"\n[1] "inner"\n[1] "outer"\n[1] 1\n')
    assert complaints.startswith(f"{Path('week/part/e.R')}:2: error: here")
    assert Path.cwd() == before


def test_quarto_sets_options_and_parameters_in_its_header(command):
    head = "---\nparams:\n  k: {label: K, value: 3}\n  s: 'a\")b'\n  v: [1, 2]\n  e: !r 1 + 1\nexecute:\n  eval: false\n---\n"
    body = (
        document(" | 0", " | #| eval: true | params$k + params$v + params$e | params$s")
        + "{{< include _more.qmd >}}\n"
    )
    files = {"d.qmd": head + body, "_more.qmd": document("eval=TRUE | 5")}
    assert command("run d.qmd", files) == (0, '[1] 6 7\n[1] "a\\")b"\n[1] 5\n', "")


def test_code_may_ask_for_the_format(command):
    asking = (
        " | if (knitr::is_latex_output()) knitr::opts_chunk$set(eval = FALSE) | c(knitr::is_html_output())"
    )
    text = document(asking, " | 2")
    assert command("run d.Rmd", {"d.Rmd": text})[:2] == (0, "[1] TRUE\n[1] 2\n")
    assert command("run d.Rmd", {"d.Rmd": "---\noutput: pdf_document\n---\n" + text})[:2] == (
        0,
        "[1] FALSE\n",
    )


def test_what_is_not_followed_is_named(command):
    text = document("tidy=TRUE, cache=TRUE, echo=runif(1) > 2 | 1") + "~~~{bash}\ntouch made\n~~~\n"
    status, _, complaints = command("port d.Rmd -o d.qmd", {"d.Rmd": text})
    assert status == 2
    assert all(
        each in complaints for each in ("option tidy", "echo = runif(1) > 2", "d.Rmd:5: not ported: bash")
    )
    assert "cache" not in complaints
    assert "```bash\ntouch made" in Path("d.qmd").read_text()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (document("a | <<a>>"), "does one take in itself?"),
        (document("child='d.Rmd'"), "does one take in itself?"),
        (document("child='absent.Rmd'"), "d.Rmd:1: error: cannot read absent.Rmd"),
        (document("a, echo=( | 1"), "d.Rmd:1: error: cannot read the chunk's options"),
        ("---\na: 1\nb: [\n---\n", "this is not YAML"),
        (document(" | x <-", " | 1"), "d.Rmd:2: error: this is not R code"),
    ],
)
def test_a_broken_document_is_refused_with_the_cause(command, text, complaint):
    status, _, complaints = command("run d.Rmd", {"d.Rmd": text})
    assert status == 1
    assert complaint in complaints


def test_each_statement_starts_a_line_unless_the_output_is_held(command):
    text = document("echo=FALSE | cat('a'); cat('b') | 1", "results='hold' | cat('c') | cat('d')")
    assert command("run d.Rmd", {"d.Rmd": text})[:2] == (0, "a\nb\n[1] 1\ncd")
