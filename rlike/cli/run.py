"""`rlike run`."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from rlike.cli.refusal import Refusal, reading
from rlike.crosscheck import session
from rlike.crosscheck.session import WITH_R_HINT, RMissing
from rlike.graphics.engine.devices import saving_figures
from rlike.port.documents.parts import Source
from rlike.port.documents.running import (
    R_STOPS,
    UNSUPPORTED,
    as_knitr_starts,
    notes_on,
    run_source,
    say,
    with_hyphens,
)
from rlike.port.documents.sources import is_document, read_source
from rlike.port.runner import Script
from rlike.port.translator import translate
from rlike.values import RError


def run(options: argparse.Namespace) -> int:
    path: Path = options.file
    with reading(path):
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
