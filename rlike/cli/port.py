"""`rlike port`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from rlike.cli.refusal import Refusal, reading
from rlike.crosscheck.session import WITH_R_HINT
from rlike.port.documents.porting import SUFFIXES, Ported, Porter, working_folder
from rlike.port.documents.running import SUCCESS, UNSUPPORTED, say
from rlike.port.documents.saving import save
from rlike.port.documents.sources import read_source
from rlike.port.translator import Translation
from rlike.values import RError


def port(options: argparse.Namespace) -> int:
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
    path, output = options.file, options.output
    suffix = output.suffix if output else ".py"
    if suffix not in SUFFIXES:
        raise Refusal(f"rlike: the output must be a .py, .ipynb or .qmd file, not {output}")
    if options.side_by_side and suffix == ".py":
        raise Refusal("rlike: --side-by-side needs a .qmd or .ipynb file as the output")
    if options.notebooks:
        raise Refusal("rlike: --notebooks is for a folder; for one file, name an .ipynb file as the output")
    with reading(path):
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
