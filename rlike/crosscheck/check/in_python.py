"""The conditions under which Python's side of a check runs."""

from __future__ import annotations

import contextlib
import io
import sys
import warnings
from collections.abc import Iterator

from rlike.crosscheck.check.in_r import SEED
from rlike.graphics.engine.devices import own_devices
from rlike.graphics.engine.pages import Files, Unseen
from rlike.language.dispatch import forget_methods
from rlike.numeric.random import stream
from rlike.values.settings import settings


class _Discarded(Files):
    """Stands for the file that Rscript draws on."""

    finish = Unseen.finish


@contextlib.contextmanager
def fresh_session() -> Iterator[None]:
    """R's seed, no warnings or messages, and figures thrown away."""
    before = dict(settings)
    stream.set_sample_kind("Rejection")
    stream.seed(SEED)
    # A sink that is left open ends here.
    with (
        warnings.catch_warnings(),
        contextlib.redirect_stderr(io.StringIO()),
        contextlib.redirect_stdout(sys.stdout),
    ):
        warnings.simplefilter("ignore")
        try:
            with own_devices(_Discarded("Rplots.pdf", "pdf")):
                yield
        finally:
            forget_methods()
            settings.clear()
            settings.update(before)


def next_uniform() -> float:
    return float(stream.peek(1)[0])
