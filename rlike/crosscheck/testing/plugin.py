"""The pytest plugin: the `r` fixture, and the upkeep of R's recorded answers."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from rlike.crosscheck import session

if TYPE_CHECKING:
    from rlike.crosscheck.testing.oracle import Answer, Mode, Oracle

FORMAT = 1
MODES = {
    "replay": "use the recorded answers even if R is there",
    "record": "ask R, and rewrite the recorded answers of the tests that run",
    "verify": "ask R, and fail on a recorded answer that is missing, stale or unused",
}
_LOADED = (
    "function() sort(setdiff(loadedNamespaces(), rownames(utils::installed.packages(priority = 'base'))))"
)

pytest.register_assert_rewrite("rlike.crosscheck.testing.oracle")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("rlike", "comparing with R, through the `r` fixture")
    for mode, purpose in MODES.items():
        group.addoption(f"--r-{mode}", dest="r_mode", action="store_const", const=mode, help=purpose)
    parser.addini("r_answers", "the folder of R's recorded answers", default="r_answers")
    parser.addini("r_packages", "R is used only if it has these packages", type="args")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "needs_r: asks R itself and records nothing; skipped without R")
    if config.getoption("r_mode") == "record" and config.getoption("numprocesses", None):
        raise pytest.UsageError("--r-record cannot be used with -n: the workers would overwrite each other")
    config.stash[_RECORDINGS] = _Recordings(config)


class _Recordings:
    """A JSON file for each test file, and versions.json."""

    def __init__(self, config: pytest.Config) -> None:
        self.asked: Mode | None = config.getoption("r_mode")
        self.root = config.rootpath
        self.folder: Path = self.root / config.getini("r_answers")
        self.packages: list[str] = config.getini("r_packages")
        # A test that has no answers now is dropped from its file.
        self.new: dict[tuple[Path, str], list[Answer]] = {}
        self.load = functools.cache(self._read)

    @functools.cached_property
    def mode(self) -> Mode:
        written = self.load(self.folder / "versions.json").get("format", FORMAT)
        if written > FORMAT:
            pytest.exit(f"{self.folder} is in format {written}, which needs a later rlike", returncode=1)
        has_r = self.asked != "replay" and self._has_r()
        if self.asked in ("record", "verify") and not has_r:
            wanted = f" (and R's {', '.join(self.packages)})" if self.packages else ""
            pytest.exit(f"--r-{self.asked}: {session.HOW_TO_GET_R}{wanted}", returncode=1)
        return self.asked or ("live" if has_r else "replay")

    def _has_r(self) -> bool:
        try:
            has = session.r_function("function(name) requireNamespace(name, quietly = TRUE)")
        except session.RMissing:
            return False
        return all(has(name)[0] for name in self.packages)

    def place_of(self, item: pytest.Item) -> tuple[Path, str]:
        path, _, test = item.nodeid.partition("::")
        return self.folder / (path.removeprefix("tests/").removesuffix(".py") + ".json"), test

    def orphans(self) -> set[Path]:
        """The recordings of test files that are gone."""
        found = {path.relative_to(self.folder) for path in self.folder.rglob("test_*.json")}
        homes = (self.root, self.root / "tests")
        return {
            self.folder / path
            for path in found
            if not any((home / path).with_suffix(".py").exists() for home in homes)
        }

    def _read(self, path: Path) -> dict[str, Any]:
        try:
            return dict(json.loads(path.read_text(encoding="utf-8"))) if path.exists() else {}
        except ValueError as cause:
            raise pytest.UsageError(f"{path} is damaged ({cause}): delete it and record again") from None

    def save(self) -> None:
        for path in {path for path, _ in self.new}:
            tests = self.load(path) | {test: new for (own, test), new in self.new.items() if own == path}
            _write(path, {test: answers for test, answers in tests.items() if answers})
        version_of = session.r_function("function(name) format(utils::packageVersion(name))")
        names = self.packages or list(session.r_function(_LOADED)())
        noted = self.load(self.folder / "versions.json") | {"format": FORMAT}
        noted |= {name: version_of(name)[0] for name in ("base", *names)}
        (self.folder / "versions.json").write_text(json.dumps(noted, indent=1) + "\n", encoding="utf-8")


_RECORDINGS = pytest.StashKey[_Recordings]()


def _write(path: Path, tests: dict[str, list[Answer]]) -> None:
    """One line for each answer, so that a change shows as a small diff."""
    entries = [
        json.dumps(test) + ": [\n" + ",\n".join(json.dumps(x, separators=(",", ":")) for x in answers) + "]"
        for test, answers in sorted(tests.items())
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")
    if not tests:
        path.unlink()


def _is_recorded(item: pytest.Item) -> bool:
    return "r" in getattr(item, "fixturenames", ()) and not item.get_closest_marker("needs_r")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    config, recordings = session.config, session.config.stash[_RECORDINGS]
    for item in items:
        if item.get_closest_marker("needs_r") and recordings.mode == "replay":
            item.add_marker(pytest.mark.skip(reason="needs R"))
    # Some tests were not collected, so their answers only look unused.
    is_partial = session.testsfailed or config.getoption("lf", False) or "::" in "".join(config.args)
    if recordings.asked in (None, "replay") or is_partial:
        return
    in_use = {recordings.place_of(item) for item in items if _is_recorded(item)}
    paths = {recordings.place_of(item)[0] for item in items}
    if config.args_source != pytest.Config.ArgsSource.ARGS:
        paths |= recordings.orphans()
    unused = [(path, test) for path in paths for test in recordings.load(path) if (path, test) not in in_use]
    if unused and recordings.mode == "verify":
        path, test = unused[0]
        raise pytest.UsageError(f"unused recording {path}::{test}: run pytest --r-record")
    recordings.new |= {place: [] for place in unused}


@pytest.fixture
def r_oracle_class() -> type[Oracle]:
    """The class of the `r` fixture. Override this to add assertions of your own."""
    from rlike.crosscheck.testing.oracle import Oracle

    return Oracle


@pytest.fixture
def r(request: pytest.FixtureRequest, r_oracle_class: type[Oracle]) -> Iterator[Oracle]:
    """R, to compare with: `r("sd(precip)")` is a value. Without R, the recorded answer is replayed."""
    recordings = request.config.stash[_RECORDINGS]
    path, test = recordings.place_of(request.node)
    mode = recordings.mode if _is_recorded(request.node) else "live"
    oracle = r_oracle_class(recordings.load(path).get(test, []), mode)
    yield oracle
    if mode == "record":
        recordings.new[path, test] = oracle.answers
    if mode == "verify" and len(oracle.answers) < len(oracle.recorded):
        pytest.fail("some recorded answers went unused: run pytest --r-record")


def pytest_sessionfinish(session: pytest.Session) -> None:
    if session.config.stash[_RECORDINGS].new:
        session.config.stash[_RECORDINGS].save()
