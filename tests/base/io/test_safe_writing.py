"""No failure, and no missing folder, costs a file. Scripts are read and printed in any encoding."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import rlike
from rlike.cli import main


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(code, *options):
    Path("s.R").write_bytes(code if isinstance(code, bytes) else code.encode())
    return main(["run", "s.R", *options])


def failing(write):
    def half_done(self, *args, **options):
        write(self, *args, **options)
        raise OSError(28, "No space left on device")

    return half_done


@pytest.mark.parametrize("device", ["png", "pdf", "svg"])
def test_a_failed_figure_leaves_the_old_one(device, monkeypatch):
    from matplotlib.figure import Figure

    Path("old").write_text("precious")
    owner, name = (Path, "write_bytes") if device == "pdf" else (Figure, "savefig")
    monkeypatch.setattr(owner, name, failing(getattr(owner, name)))
    getattr(rlike, device)("old")
    rlike.plot([1, 2])
    with pytest.raises(rlike.RError, match="No space"):
        rlike.dev_off()
    assert Path("old").read_text() == "precious" and os.listdir() == ["old"]


def test_a_failed_port_leaves_the_old_one(monkeypatch):
    Path("s.R").write_text("x <- 1")
    Path("old.py").write_text("precious")
    monkeypatch.setattr(Path, "write_text", failing(Path.write_text))
    assert main(["port", "s.R", "-o", "old.py", "--force"]) == 2
    assert Path("old.py").read_text() == "precious"


@pytest.mark.parametrize(
    "change",
    [
        'write.csv(cars, "old")',
        'cat("x", file = "old", append = TRUE)',
        'png("old")',
        'writeLines("x", file.path(getwd(), "old"))',
        'setwd("."); writeLines("x", file("old"))',
    ],
)
def test_after_a_failed_setwd_a_script_reads_and_creates_but_changes_nothing(change, capsys):
    Path("old").write_text("precious\n")
    assert (
        run(f'setwd("results"); writeLines("a", "new"); writeLines(readLines("old"), "new")\n{change}') == 2
    )
    assert "s.R:2: refused by rlike" in capsys.readouterr().err
    assert Path("old").read_text() == Path("new").read_text() == "precious\n"


def test_going_back_ends_the_guard():
    Path("old").write_text("precious\n")
    assert run('here <- setwd("results"); setwd(here); writeLines("x", "old")') == 0
    assert Path("old").read_text() == "x\n"


def test_a_stray_byte_matters_only_in_code(capsys):
    assert run(b"# M\xfcller\nprint(1)") == 0
    Path("d.Rmd").write_bytes(b"caf\xe9\n```{r}\n2 # \xe9\n```\n")
    assert main(["run", "d.Rmd"]) == main(["port", "d.Rmd", "-o", "d.ipynb"]) == 0
    assert capsys.readouterr().out == "[1] 1\n[1] 2\n"
    for code in (b'1\n"a\nM\xfcller"', b"1\n2\nm\xfcller <- 1"):
        assert run(code) == 2
        assert capsys.readouterr().err.startswith("s.R:3: error: the byte 0xFC is not UTF-8 text")
    for encoding in ("latin1", "UTF-16"):
        assert run('"Müller"'.encode(encoding), "--encoding", encoding) == 0
        assert capsys.readouterr().out == '[1] "Müller"\n'


def test_output_is_utf8_whatever_the_pipe_is():
    Path("s.R").write_text('cat("σ")', encoding="utf-8")
    variables = os.environ | {
        "PYTHONIOENCODING": "cp1252",
        "PYTHONPATH": str(Path(rlike.__file__).parents[1]),
    }
    done = subprocess.run([sys.executable, "-m", "rlike", "run", "s.R"], capture_output=True, env=variables)
    assert done.stdout == "σ".encode()
