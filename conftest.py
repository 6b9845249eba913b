"""The `r` fixture, and the upkeep of R's recorded answers.

pytest            uses live R if there is one, and the recordings if not
pytest --replay   uses the recordings even if R is there
pytest --record   rewrites the recordings of the tests that run
pytest --verify   needs R, and fails on a recording that is missing, stale or unused
"""

import functools
import json
import os

import pytest

os.environ.setdefault("MPLBACKEND", "Agg")
pytest.register_assert_rewrite("tests.oracle")

import rlike
from rlike.crosscheck import session
from rlike.values.settings import settings
from tests.oracle import PACKAGES, RECORDINGS, Oracle

DEFAULT_SETTINGS = dict(settings)
_new_answers = {}


def pytest_addoption(parser):
    for mode in ("replay", "record", "verify"):
        parser.addoption(f"--{mode}", dest="oracle", action="store_const", const=mode, help="see conftest.py")


@functools.cache
def _has_r():
    try:
        session.interface()
    except session.RMissing:
        return False
    return session.run("; ".join(f"loadNamespace('{name}')" for name in PACKAGES)).error is None


def _mode(config):
    asked = config.getoption("oracle")
    if asked in ("record", "verify") and not _has_r():
        pytest.exit(f"--{asked} needs R with {', '.join(PACKAGES)}: see .ci/r-environment", returncode=1)
    return asked or ("live" if _has_r() else "replay")


def _recording_of(item):
    path, _, test = item.nodeid.partition("::")
    return RECORDINGS / (path.removeprefix("tests/").removesuffix(".py") + ".json"), test


@functools.cache
def _load(path):
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def _save(path, tests):
    """One line for each answer, so that a change shows as a small diff."""
    entries = [
        json.dumps(test) + ": [\n" + ",\n".join(json.dumps(x, separators=(",", ":")) for x in answers) + "]"
        for test, answers in sorted(tests.items())
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")
    if not tests:
        path.unlink()


def _is_recorded(item):
    return "r" in getattr(item, "fixturenames", ()) and not item.get_closest_marker("live")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    mode = _mode(config)
    if mode == "replay":
        for item in filter(lambda item: item.get_closest_marker("live"), items):
            item.add_marker(pytest.mark.skip(reason="needs live R"))
    if mode not in ("record", "verify") or any("::" in argument for argument in config.args):
        return
    in_use = {_recording_of(item) for item in items if _is_recorded(item)}
    whole_suite = config.args_source != pytest.Config.ArgsSource.ARGS
    paths = RECORDINGS.rglob("test_*.json") if whole_suite else {_recording_of(item)[0] for item in items}
    unused = [(path, test) for path in paths for test in _load(path) if (path, test) not in in_use]
    if unused and mode == "verify":
        raise pytest.UsageError(f"unused recording {unused[0][0].name}::{unused[0][1]}: run pytest --record")
    _new_answers.update(dict.fromkeys(unused))


@pytest.fixture
def r(request):
    """R, to compare with: see tests/oracle.py."""
    path, test = _recording_of(request.node)
    mode = _mode(request.config) if _is_recorded(request.node) else "live"
    oracle = Oracle(_load(path).get(test, []), mode)
    yield oracle
    if mode == "record":
        _new_answers[path, test] = oracle.answers
    assert mode != "verify" or len(oracle.answers) >= len(oracle.recorded), "recorded answers went unused"


def pytest_sessionfinish(session):
    if not _new_answers:
        return
    for path in {path for path, _ in _new_answers}:
        tests = _load(path) | {test: answers for (own, test), answers in _new_answers.items() if own == path}
        _save(path, {test: answers for test, answers in tests.items() if answers})
    _note_versions()


def _note_versions():
    versions = {
        name: session.evaluate(f"format(packageVersion('{name}'))")[0] for name in ("base", *PACKAGES)
    }
    (RECORDINGS / "versions.json").write_text(json.dumps(versions, indent=1) + "\n", encoding="utf-8")


@pytest.fixture(autouse=True)
def _fresh_state(request):
    """Options do not leak between tests, and examples in docstrings see every public name."""
    settings.clear()
    settings.update(DEFAULT_SETTINGS)
    if isinstance(request.node, pytest.DoctestItem):
        request.node.dtest.globs.update({name: getattr(rlike, name) for name in rlike.__all__}, rlike=rlike)
