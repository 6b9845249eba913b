import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import rlike
from rlike.cli import main
from rlike.crosscheck.session import WITH_R_HINT


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Write an R file, and run the command on it. Gives the status, the output and the complaints."""
    monkeypatch.chdir(tmp_path)

    def run(verb, source, *options, name="lecture.R"):
        Path(name).write_bytes(source if isinstance(source, bytes) else source.encode())
        return main([verb, name, *options]), *capsys.readouterr()

    return run


def python(*arguments, **options):
    environment = os.environ | {"PYTHONPATH": str(Path(rlike.__file__).parent.parent)}
    return subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, env=environment, **options
    )


def test_run_prints_only_what_r_prints(command):
    status, output, complaints = command(
        "run", "\ufeffx <- 1:3\r\nx[-1]\r\nplot(x)\r\nhist(x)\r\nx + 1:2\r\n"
    )
    assert (status, output) == (0, "[1] 2 3\n[1] 2 4 4\n")
    figures = sorted(Path("lecture-figures").iterdir())
    assert [path.read_bytes()[:4] for path in figures] == [b"\x89PNG"] * 2
    assert complaints.startswith("lecture.R:5: warning: ")
    assert complaints.endswith("".join(f"figure: {path}\n" for path in figures))


def test_run_leaves_no_folder_when_nothing_is_drawn(command):
    assert command("run", "") == (0, "", "")
    assert os.listdir() == ["lecture.R"]


@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("stop('boom')", 1, "error: boom"),
        ("x <- c(1, 2))", 1, "error: this is not R code: unexpected ')'"),
        ("trace(1)", 2, "unsupported: rlike has no trace()"),
    ],
)
def test_failures_name_the_r_line(command, line, status, complaint):
    complaints = f"lecture.R:2: {complaint}\n    {line}\n" + f"{WITH_R_HINT}\n" * (status == 2)
    assert command("run", f"1\n{line}\n2") == (status, "[1] 1\n", complaints)
    assert command("run", f"1\n{line}\n2", "--keep-going")[:2] == (status, "[1] 1\n[1] 2\n")
    assert command("port", f"1\n{line}\n2")[0] == (0 if "boom" in line else status)


def test_a_lost_arrow_is_reported(command):
    assert "lecture.R:1: warning: this compares k3" in command("run", "k3 <kmeans(cars, 3)")[2]


def test_quit_sets_the_status(command):
    with pytest.raises(SystemExit, match="3"):
        command("run", "quit(status = 3)")


def test_unreadable_input_is_wrong_usage(command, capsys):
    assert main(["run", "absent.R"]) == 2
    assert "cannot read absent.R" in capsys.readouterr().err
    assert command("run", "1", "--figures", "lecture.R")[0] == 2
    assert command("run", "```{r}\n1", name="open.Rmd")[::2] == (
        1,
        "open.Rmd:1: error: the chunk that opens here is never closed\n",
    )


def test_port_never_overwrites_unasked(command):
    Path("lecture.py").write_text("mine")
    assert command("port", "1", "-o", "lecture.py")[0] == 2
    assert Path("lecture.py").read_text() == "mine"
    assert command("port", "1", "-o", "lecture.py", "--force")[0] == 0
    assert "print(1)" in Path("lecture.py").read_text()
    assert command("port", "1", "-o", "lecture.R", "--force")[0] == 2
    assert command("port", "1", "-o", "absent/lecture.py")[0] == 2


def test_the_ported_file_prints_what_run_prints(command):
    source = "my.x <- 1:2\ncbind(my.x, y = my.x / 0)"
    command("port", source, "-o", "lecture.py", name='a """ \\.R')
    Path("lecture.R").write_text(source)
    assert python("lecture.py").stdout == python("-m", "rlike", "run", "lecture.R").stdout != ""


def test_a_port_called_coverage_is_not_run_by_numba(command):
    command("port", "1", "-o", "coverage.py")
    assert (
        python("-c", "from rlike.numeric.execution import kernels; print(bool(kernels._numba()))").stdout
        == "True\n"
    )


def test_a_script_becomes_a_cell_for_each_paragraph(command):
    command("port", "a <- 1\nb <- 2\n\n# next\nf <- function() {\n  a\n\n  b\n}\nf()", "-o", "lecture.ipynb")
    cells = nbformat.read("lecture.ipynb", as_version=4).cells
    assert [cell.source.split("\n")[0] for cell in cells[1:]] == ["a = 1", "# next"]


def test_what_r_gets_silently_wrong_is_not_an_error_of_the_script(command):
    status, _, complaints = command("run", "clue::kmedoids(dist(1:3), 7)")
    assert status == 2 and "'k' must be a whole number" in complaints
