"""The `rlike` command: its arguments and exit status. Only the module of the chosen command is loaded."""

from __future__ import annotations

import argparse
import gc
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from pathlib import Path

import rlike
from rlike.values import RError


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        # On Windows, output that goes to a pipe or file would be in the locale's encoding.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if arguments is None:
        # The process is ours, and the modules last as long as it does: the collector need not visit them.
        gc.set_threshold(0)
    from rlike.cli.refusal import Refusal
    from rlike.port.documents.running import say

    options = _parser().parse_args(arguments)
    command = pkgutil.resolve_name(f"{__name__}.{options.command}")
    if arguments is None:
        gc.freeze()
        gc.set_threshold(20_000)
    try:
        status: int = command(options)
        sys.stdout.flush()
    except Refusal as refusal:
        say(str(refusal))
        return refusal.status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rlike", description="Port, run and check R files (.R, .Rmd, .qmd)."
    )
    parser.add_argument("--version", action="version", version=f"rlike {rlike.__version__}")
    commands = parser.add_subparsers(required=True, metavar="{run,port,check,data}")

    run = commands.add_parser("run", help="run an R file with no R, printing what Rscript prints")
    run.add_argument("file", type=Path)
    run.add_argument("--keep-going", action="store_true", help="carry on after a statement that fails")
    run.add_argument(
        "--figures", type=Path, metavar="FOLDER", help="where figures go (default: NAME-figures)"
    )
    run.set_defaults(command="run:run")

    port = commands.add_parser("port", help="translate an R file, or a folder of them, to Python")
    port.add_argument("file", type=Path)
    port.add_argument(
        "-o", "--output", type=Path, help="a .py, .ipynb or .qmd file, or a folder (default: standard output)"
    )
    port.add_argument("--force", action="store_true", help="overwrite files that exist")
    port.add_argument(
        "--side-by-side", action="store_true", help="show the R of each chunk beside its Python"
    )
    port.add_argument(
        "--notebooks", action="store_true", help="make a folder's documents notebooks, not .qmd"
    )
    port.set_defaults(command="port:port")

    check = commands.add_parser("check", help="compare real R with the port, or with your own Python")
    check.add_argument("file", type=Path, help="an R file, or the .json file that --record wrote")
    check.add_argument(
        "python", type=Path, nargs="?", help="a Python version of the file (default: the port)"
    )
    check.add_argument("--rtol", type=float, default=1e-10, help="relative tolerance (default: 1e-10)")
    check.add_argument(
        "--record", type=Path, metavar="ANSWERS.json", help="only store R's answers, to check without R later"
    )
    check.add_argument(
        "--only", type=lambda text: text.replace(",", " ").split(), default=(), metavar="A,B",
        help="compare just these variables of the Python file",
    )  # fmt: skip
    check.set_defaults(command="check:check")
    for command in (run, port):
        command.add_argument(
            "--with-r", action="store_true", help="leave what rlike lacks to the installed R"
        )
    for command in (run, port, check):
        command.add_argument(
            "--encoding",
            type=_encoding,
            default="UTF-8",
            help="of the R file, such as latin1 (default: UTF-8)",
        )

    data = commands.add_parser("data", help="add, list or remove the data sets of R packages")
    actions = data.add_subparsers(required=True)
    add = actions.add_parser("add", help="keep the data sets of a package in your cache")
    add.add_argument("package", help="a name on CRAN, or the path of a source package (.tar.gz)")
    add.add_argument("--repos", metavar="URL", help="a mirror or another repository (default: CRAN)")
    add.set_defaults(command="data:add")
    actions.add_parser("list", help="name all the data sets").set_defaults(command="data:list_all")
    remove = actions.add_parser("remove", help="forget a package that was added")
    remove.add_argument("package")
    remove.set_defaults(command="data:remove")
    return parser


def _encoding(name: str) -> str:
    from rlike.base.io.streams import codec_of

    try:
        codec_of(name)
    except RError:
        raise argparse.ArgumentTypeError(f"{name!r} is not a text encoding") from None
    return name
