"""Files and folders, diverted output and fixed widths, as scripts use them."""

import os
import zipfile
from pathlib import Path

import pytest

import rlike
from rlike.cli import main

SCRIPT = r"""
dir.create("d/e", recursive = TRUE); file.create("d/b.csv", "d/A.txt", "d/.hid", "d/e/c.CSV")
list.files("d"); dir("d", "csv$", full.names = TRUE, recursive = TRUE, ignore.case = TRUE)
list.files("d", all.files = TRUE); list.files("d", recursive = TRUE, include.dirs = TRUE); list.files("none")
list.dirs("d"); list.dirs("d", FALSE, FALSE); Sys.glob("d/*.*"); dir.exists(c("d", "d/b.csv"))
write(1:7, "w"); write(c("a", "b"), "w", append = TRUE); write(matrix(1:4 / 3, 2), "", 2, sep = "\t"); readLines("w")
file.size(c("w", "none")); file.copy("w", "d"); file.copy("w", "d"); file.copy("w", "d/b.csv", overwrite = TRUE)
file.rename("w", "v"); suppressWarnings(file.remove("v", "none")); readLines("d/b.csv")
print(unlink("d")); unlink("d/*.txt"); dir("d"); print(unlink("d", recursive = TRUE)); dir.exists("d")
tools::file_ext(c("a.csv", "b", "c.tar.gz")); tools::file_path_sans_ext(c("a.b.csv", ".x", "c.csv.gz"), TRUE)
basename(normalizePath("none", mustWork = FALSE)); normalizePath(".") == getwd()
depth <- sink.number(); sink("log"); 1:3; sink("log2", split = TRUE); cat(sink.number() - depth, "\n"); sink(); "back"; sink(); readLines("log"); readLines("log2")
sink("log", append = TRUE); 4; sink(); length(readLines("log"))
writeLines(c("a\tb", "12x 3.5", "34y", "56z10.0"), "f"); read.fwf("f", c(2, -1, 4), header = TRUE)
read.fwf("f", c(2, 1), skip = 1, n = 2, col.names = c("u", "v")); count.fields("f")
writeLines(c("1", "23", "4", "56"), "f"); read.fwf("f", list(1, c(1, 1)))
con <- file("here", "w"); dir.create("sub"); setwd("sub"); writeLines("x", con); close(con); setwd(".."); readLines("here")
"""


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(code):
    Path("s.R").write_text(code)
    return main(["run", "s.R"])


def test_a_script_prints_what_r_prints(r, capsys):
    assert run(SCRIPT) == 0
    in_r = "{ dir.create(d <- tempfile()); old <- setwd(d); source(exprs = parse(text = x), print.eval = TRUE, echo = FALSE); invisible(setwd(old)) }"
    assert capsys.readouterr().out == r.output(in_r, x=SCRIPT)


@pytest.mark.parametrize(
    "code",
    [
        'unlink(".", TRUE)', 'unlink(getwd(), TRUE)', 'setwd("none"); unlink("*")', 'setwd("none"); file.remove("old")',
        'setwd("none"); file.rename("s.R", "old")', 'setwd("none"); sink("old")', 'setwd("none"); saveRDS(1, "old")',
    ],
)  # fmt: skip
def test_what_would_lose_a_file_is_refused(code):
    Path("old").write_text("precious")
    assert run(code) == 2
    assert Path("old").read_text() == "precious" and sorted(os.listdir()) == ["old", "s.R"]


def test_readline_waits_for_nobody(capsys):
    assert run('readline("Go? ")') == 0
    assert capsys.readouterr().out == 'Go? \n[1] ""\n'


def test_download_file_keeps_the_bytes():
    Path("a.gz").write_bytes(b"\x1f\x8b\r\n")
    assert run(f'download.file("{Path("a.gz").absolute().as_uri()}", "b", mode = "wb")') == 0
    assert Path("b").read_bytes() == b"\x1f\x8b\r\n"


def test_capture_output_and_dget(r):
    ours = rlike.capture_output(
        lambda: rlike.cat("a\n\nb"), "invisible(1)", "print(2)", lambda: rlike.c(1, 2)
    )
    r.same(ours, 'capture.output(cat("a\\n\\nb"), invisible(1), print(2), c(1, 2))')
    with pytest.raises(rlike.RError, match="lambda"):
        rlike.capture_output(print())
    rlike.dput(rlike.iris, "code")
    assert rlike.identical(rlike.dget("code"), rlike.iris)


def test_unzip_stays_in_its_folder():
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("d/t.csv", "a")
        archive.writestr("../out", "b")
    with pytest.raises(rlike.RError, match="outside"):
        rlike.unzip("a.zip", exdir="x")
    assert os.listdir() == ["a.zip"]
    assert (
        list(rlike.unzip("a.zip", "d/t.csv", exdir="x")) == ["x/d/t.csv"]
        and Path("x/d/t.csv").read_text() == "a"
    )
