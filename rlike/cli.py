"""The `rlike` command: port, run and check R files."""

from __future__ import annotations

import argparse
import gc
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import rlike
from rlike.base.datasets import catalogue
from rlike.base.io.streams import codec_of
from rlike.crosscheck import session
from rlike.crosscheck.session import WITH_R_HINT, RMissing
from rlike.graphics.engine.devices import saving_figures
from rlike.port.documents.parts import Source
from rlike.port.documents.running import (
    R_STOPS,
    SUCCESS,
    UNSUPPORTED,
    as_knitr_starts,
    notes_on,
    run_source,
    say,
    with_hyphens,
)
from rlike.port.documents.saving import save
from rlike.port.documents.sources import WrongEncoding, is_document, read_source
from rlike.port.runner import Script
from rlike.port.translator import Translation, translate
from rlike.syntax.tree import RSyntaxError
from rlike.values import RError

if TYPE_CHECKING:
    from rlike.port.documents.porting import Ported, Porter

_R_FILES = (".r", ".rmd", ".qmd")


class Refusal(Exception):
    """Ends the command with a message and an exit status."""

    def __init__(self, message: str, status: int = UNSUPPORTED) -> None:
        super().__init__(message)
        self.status = status


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        # On Windows, output that goes to a pipe or file would be in the locale's encoding.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parser().parse_args(arguments)
    if arguments is None:
        # The process is ours, and the modules last as long as it does: the collector need not visit them.
        gc.freeze()
        gc.set_threshold(20_000)
    try:
        status: int = options.command(options)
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
    run.set_defaults(command=_run)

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
    port.set_defaults(command=_port)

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
    check.set_defaults(command=_check)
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
    add.set_defaults(command=_add_data)
    actions.add_parser("list", help="name all the data sets").set_defaults(command=_list_data)
    remove = actions.add_parser("remove", help="forget a package that was added")
    remove.add_argument("package")
    remove.set_defaults(command=_remove_data)
    return parser


def _encoding(name: str) -> str:
    try:
        codec_of(name)
    except RError:
        raise argparse.ArgumentTypeError(f"{name!r} is not a text encoding") from None
    return name


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"rlike: cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise Refusal(f"rlike: cannot read {path}: it is not UTF-8 text; save it as UTF-8") from None
    except RSyntaxError as error:
        status = UNSUPPORTED if isinstance(error, WrongEncoding) else R_STOPS
        raise Refusal(f"{path}:{error.line}: error: {error.reason}", status) from None


def _port(options: argparse.Namespace) -> int:
    from rlike.port.documents.porting import Porter

    output: Path | None = options.output
    # On standard output there is nowhere to put the port of a sourced file.
    porter = Porter(options.encoding, options.side_by_side, output is not None and not options.with_r)
    if options.with_r:
        porter.translator = _left_to_r
    try:
        ports = _port_folder(options, porter) if options.file.is_dir() else _port_file(options, porter)
    except (RError, OSError) as error:
        raise Refusal(f"rlike: {error}") from None
    status = max((port.status for port in ports), default=SUCCESS)
    if status == UNSUPPORTED and not options.with_r:
        say(WITH_R_HINT)
    return status


def _left_to_r(code: str) -> Translation:
    from rlike.crosscheck.with_r.division import divided

    translation, handovers = divided(code, is_port=True)
    in_r = sum(each.is_certain for each in handovers.values())
    say(f"{in_r} of {len(translation.statements)} statements are left to R, each in a call of in_r()")
    return translation


def _port_file(options: argparse.Namespace, porter: Porter) -> list[Ported]:
    from rlike.port.documents.porting import SUFFIXES, working_folder

    path, output = options.file, options.output
    suffix = output.suffix if output else ".py"
    if suffix not in SUFFIXES:
        raise Refusal(f"rlike: the output must be a .py, .ipynb or .qmd file, not {output}")
    if options.side_by_side and suffix == ".py":
        raise Refusal("rlike: --side-by-side needs a .qmd or .ipynb file as the output")
    if options.notebooks:
        raise Refusal("rlike: --notebooks is for a folder; for one file, name an .ipynb file as the output")
    with _reading(path):
        port = porter.port(path, suffix, working_folder(path, read_source(path, options.encoding), Path()))
    if output is None:
        sys.stdout.write(port.text)
    else:
        modules = {
            output.parent / file.relative_to(port.folder).with_suffix(".py"): each.text
            for file, each in porter.modules.items()
        }
        if output in modules:
            raise Refusal(f"rlike: {output} is the name of a module that the port imports; choose another")
        save({output: port.text} | modules, output.parent, options.force, [path, *port.included])
    return _reported([port, *porter.modules.values()])


def _port_folder(options: argparse.Namespace, porter: Porter) -> list[Ported]:
    from rlike.port.documents.course import port_folder
    from rlike.port.documents.porting import SUFFIXES

    root, output = options.file, options.output
    if output is None or output.suffix in SUFFIXES:
        raise Refusal(f"rlike: name a folder to port {root} into, as in -o python/")
    course = port_folder(root, output, porter, ".ipynb" if options.notebooks else ".qmd")
    files: dict[Path, str | Path] = {target: port.text for target, port in course.ports.items() if port.text}
    files |= course.copies
    ports = list(course.ports.values())
    sources = [each for port in ports for each in (port.path, *port.included)]
    save({output / target: each for target, each in files.items()}, output.parent, options.force, sources)
    _reported(ports)
    for path in course.left_out:
        say(f"{path}: warning: left out, as it leads to no file, or back to a folder that holds it")
    sys.stdout.write(course.table())
    return ports


def _reported(ports: list[Ported]) -> list[Ported]:
    for port in ports:
        for line in port.report():
            say(line)
    return ports


def _run(options: argparse.Namespace) -> int:
    path: Path = options.file
    with _reading(path):
        source, lost = with_hyphens(read_source(path, options.encoding))
    notes = [*notes_on(source, with_looks=False), *lost]
    for note in notes:
        say(note.text(path))
    if lost and not options.keep_going:
        raise Refusal(
            f"{path}: nothing was run: mend these lines, or add --keep-going to read '<-' there", R_STOPS
        )
    with (
        _figures_in(options.figures or Path(f"{path.stem}-figures"), path.stem),
        as_knitr_starts(path) if is_document(path) else nullcontext(),
        _script(source, options) as script,
    ):
        status = run_source(script, source, path, options.keep_going)
    if status == UNSUPPORTED and not options.with_r:
        say(WITH_R_HINT)
    return max([status, *(note.status for note in notes)])


def _script(source: Source, options: argparse.Namespace) -> AbstractContextManager[Script]:
    keeps_going = options.keep_going or source.allows_errors
    if not options.with_r:
        return nullcontext(Script(translate(source.code, keeps_going=keeps_going, folder=Path())))
    from rlike.crosscheck.with_r.running import with_r

    try:
        session.interface()
    except RMissing as error:
        raise Refusal(f"rlike run --with-r: {error}") from None
    return with_r(source.code, keeps_going=keeps_going)


@contextmanager
def _figures_in(folder: Path, stem: str) -> Iterator[None]:
    """Save figures as they are finished, and name them at the end. The folder stays only if it is used."""
    is_new, place = not folder.exists(), folder.absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(
            f"rlike: cannot make the folder {folder}: {error.strerror}; choose one with --figures"
        ) from None
    saved: list[Path] = []
    try:
        with saving_figures(str(place / stem).replace("%", "%%") + "-%02d.png") as saved:
            yield
    except RError as error:
        raise Refusal(f"rlike: {error}") from None
    finally:
        for figure in saved:
            say(f"figure: {folder / figure.name}")
        if is_new and not any(place.iterdir()):
            place.rmdir()


def _add_data(options: argparse.Namespace) -> int:
    from rlike.base.datasets import adding

    try:
        added = adding.add(options.package, options.repos or adding.CRAN)
    except (RError, OSError) as error:
        raise Refusal(f"rlike data add: {error}") from None
    for reason in added.left_out:
        say(f"left out {reason}")
    print(f"Added {added.package}: {', '.join(added.names)}")
    return SUCCESS


def _list_data(options: argparse.Namespace) -> int:
    for package in (*catalogue.SHIPPED, *catalogue.added_packages()):
        print(f"{package}: {', '.join(entry.name for entry in catalogue.entries(package))}")
    return SUCCESS


def _remove_data(options: argparse.Namespace) -> int:
    if options.package not in catalogue.added_packages():
        raise Refusal(f"rlike data remove: {options.package} is not among the packages that were added")
    (catalogue.cache_folder() / f"{options.package}.zip").unlink()
    return SUCCESS


def _check(options: argparse.Namespace) -> int:
    from rlike.crosscheck.check import checking, recording

    is_recorded, mine = options.file.suffix.lower() == ".json", options.python
    _require_sensible_check(options, is_recorded)
    is_port = mine is None or mine.suffix.lower() in _R_FILES
    for path in filter(None, (options.file, mine)):
        with _reading(path):
            is_r = path.suffix.lower() in _R_FILES or (path is options.file and not is_recorded)
            text = read_source(path, options.encoding).code if is_r else path.read_text("utf-8-sig")
        try:
            if path is options.file and is_recorded:
                answers = recording.from_json(text)
            elif not is_r:
                compile(text, path, "exec", dont_inherit=True)
        except RError as error:
            raise Refusal(f"rlike: cannot read {path}: {error}") from None
        except SyntaxError as error:
            raise Refusal(f"{path}:{error.lineno}: error: {error.msg}") from None
    try:
        answers = answers if is_recorded else checking.record(options.file, options.encoding)
        if options.record:
            save({options.record: recording.as_json(answers)}, options.record.parent, overwrite=True)
            sys.stdout.write(checking.summary_of(answers, options.record))
            return R_STOPS if any(step.error is not None for step in answers.steps) else SUCCESS
        if is_port:
            report = checking.check_port(answers, mine or options.file, options.rtol, options.encoding)
        else:
            folder = checking.folder_for(options.file)
            report = checking.check_python(answers, mine, folder, options.rtol, options.only)
    except (RMissing, RError, OSError) as error:
        raise Refusal(f"rlike check: {error}") from None
    sys.stdout.write(report.text(answers.script if is_recorded else str(options.file)))
    if report.lines_with("difference"):
        return R_STOPS
    return UNSUPPORTED if report.lines_with("gap") else SUCCESS


def _require_sensible_check(options: argparse.Namespace, is_recorded: bool) -> None:
    mine, record = options.python, options.record
    if options.file.suffix.lower() == ".py":
        raise Refusal(f"rlike check: name the R file or the recording first, and {options.file} after it")
    if is_recorded and mine is None:
        raise Refusal(f"rlike check: name the file to compare with {options.file}")
    if record and (is_recorded or mine or record.suffix.lower() != ".json"):
        raise Refusal("rlike check: to record, name one R file: rlike check lecture.R --record answers.json")
    if record and record.is_file() and b'"rlike answers"' not in record.read_bytes()[:100]:
        raise Refusal(f"rlike check: {record} exists and is not a recording; choose another name")
    if options.only and (mine is None or mine.suffix.lower() in _R_FILES):
        raise Refusal("rlike check: --only is for comparing a Python file")
    if not 0 <= options.rtol < 1:
        raise Refusal("rlike check: --rtol must be at least 0 and below 1")
