"""Porting a folder: scripts, documents and data, in the same layout."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rlike.port.documents.parts import Place
from rlike.port.documents.porting import Ported, Porter, working_folder
from rlike.port.documents.running import UNSUPPORTED, Note
from rlike.port.documents.sources import is_document, read_source
from rlike.syntax.tree import RSyntaxError
from rlike.values import RError

_TOOLS_OWN = ("renv", "packrat", "__pycache__", "_freeze")
# A script of one of these names would be imported in the place of the real module.
_MODULES = {*sys.stdlib_module_names, "rlike", "numpy", "scipy", "pandas", "matplotlib", "numba", "yaml"}
_MOST_NAMED = 8


class Course(NamedTuple):
    """What to write, by its path in the new folder: a port, or a file to copy."""

    ports: dict[Path, Ported]
    copies: dict[Path, Path]
    left_out: list[Path]

    def table(self) -> str:
        rows = [("File", "Port", "Lacks")]
        for target, port in sorted(self.ports.items()):
            lacks = list(dict.fromkeys(note.subject for note in port.notes if note.status))
            more = f" and {len(lacks) - _MOST_NAMED} more" * (len(lacks) > _MOST_NAMED)
            name = target.with_name(port.path.name).as_posix()
            rows.append(
                (
                    name,
                    target.as_posix() if port.text else "-",
                    ", ".join(lacks[:_MOST_NAMED]) + more or "nothing",
                )
            )
        widths = [max(len(row[at]) for row in rows) for at in (0, 1)]
        return "".join(f"{name:{widths[0]}}  {target:{widths[1]}}  {lacks}\n" for name, target, lacks in rows)


def port_folder(root: Path, output: Path, porter: Porter, document_suffix: str) -> Course:
    """Work out everything before anything is written. Raises RError if two files would get one name."""
    left_out: list[Path] = []
    files = list(_files(root, output, left_out))
    lectures = [path for path in files if _has_r(path)]
    ports = {
        path: _port(path, root, porter, document_suffix if is_document(path) else ".py") for path in lectures
    }
    included = {
        os.path.abspath(each) for port in ports.values() for each in port.included if is_document(each)
    }
    modules = {os.path.abspath(path): port for path, port in porter.modules.items()}
    sourced = {
        name and os.path.abspath(port.folder / name) for port in ports.values() for name in port.sourced
    }
    course, origins = Course({}, {}, left_out), dict[str, Path]()
    for path in files:
        target, whole = path.relative_to(root), os.path.abspath(path)
        if whole in included:
            continue
        if path in ports and not is_document(path) and (whole in sourced or None in sourced):
            course.copies[target] = path
        if path in ports:
            is_hiding = not is_document(path) and path.stem in _MODULES and whole not in modules
            target = target.with_name(
                path.stem + "_" * is_hiding + (document_suffix if is_document(path) else ".py")
            )
            course.ports[target] = modules.get(whole, ports[path])
        else:
            course.copies[target] = path
        if (other := origins.setdefault(str(target), path)) != path:
            raise RError(f"{other} and {path} would both become {output / target}: rename one")
    return course


def _has_r(path: Path) -> bool:
    """A Quarto document may be in Python already."""
    if path.suffix.lower() == ".qmd":
        text = path.read_bytes()
        return b"{python}" not in text or bool(re.search(rb"`\s*\{[rR]\b|`r ", text))
    return path.suffix.lower() in (".r", ".rmd")


def _files(root: Path, output: Path, left_out: list[Path]) -> Iterator[Path]:
    for path in sorted(root.iterdir()):
        is_private = path.name.startswith(".") and path.suffix.lower() != ".rdata" and path.name != ".RData"
        if (
            is_private
            or path.name in _TOOLS_OWN
            or path.suffix == ".Rproj"
            or path.resolve() == output.resolve()
        ):
            continue
        if path.is_file():
            yield path
        elif path.is_dir() and not any(path.samefile(each) for each in path.absolute().parents):
            yield from _files(path, output, left_out)
        else:
            left_out.append(path)


def _port(path: Path, root: Path, porter: Porter, suffix: str) -> Ported:
    try:
        folder = working_folder(path, read_source(path, porter.encoding), root)
        # Python finds modules beside the script, wherever it is run from.
        return porter.port(path, suffix, folder, may_import=folder == path.parent)
    except RSyntaxError as error:
        note = Note(Place(error.line), "error", error.reason, error.reason, UNSUPPORTED)
    except OSError as error:
        note = Note(Place(1), "error", f"cannot read it: {error.strerror}", "cannot be read", UNSUPPORTED)
    return Ported(path, "", [note], (), root)
