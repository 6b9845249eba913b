"""Which data sets there are, and their values.

Each package is one zip archive, shipped in rlike/data or added to the user's cache. Its member
`topic/name` is the .rds file of one object, and `data(topic)` loads all the objects of a topic.
"""

from __future__ import annotations

import functools
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rlike.values import warn
from rlike.values.interop.from_python import held
from rlike.values.spelling import python_name

if TYPE_CHECKING:
    import zipfile

FOLDER = Path(__file__).parents[2] / "data"
SHIPPED = ("datasets", "MASS", "cluster")


class Entry(NamedTuple):
    package: str
    topic: str
    name: str
    archive: Path
    # Changes when the archive is added anew, so that old values are not served.
    stamp: int

    def value(self) -> Any:
        """A copy, which the caller may change."""
        return held(_value(self))


def cache_folder() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("rlike") / "data"


def added_packages() -> list[str]:
    return sorted(path.stem for path in cache_folder().glob("*.zip"))


def entries(package: str) -> list[Entry]:
    """All the objects of a package; none if its data are not here."""
    return list(dict.fromkeys(_contents(package).values()))


def _contents(package: str) -> dict[str, Entry]:
    """Each object under its name in R and in Python."""
    if package in SHIPPED:
        return _listed(package, FOLDER, 0)
    if package not in added_packages():
        return {}
    return _listed(package, cache_folder(), (cache_folder() / f"{package}.zip").stat().st_mtime_ns)


@functools.cache
def _opened(archive: Path, stamp: int) -> zipfile.ZipFile:
    import zipfile

    # From memory, so that no file stays open.
    return zipfile.ZipFile(io.BytesIO(archive.read_bytes()))


@functools.cache
def _listed(package: str, folder: Path, stamp: int) -> dict[str, Entry]:
    import zipfile

    archive = folder / f"{package}.zip"
    try:
        parts = [member.partition("/") for member in _opened(archive, stamp).namelist()]
    except zipfile.BadZipFile:
        warn(f"{archive} is damaged: run `rlike data add {package}` again")
        return {}
    found = {name: Entry(package, topic, name, archive, stamp) for topic, _, name in parts}
    return {python_name(name): entry for name, entry in found.items()} | found


@functools.cache
def _value(entry: Entry) -> Any:
    from rlike.base.io.serialization.loading import value_of
    from rlike.base.io.serialization.reader import parse

    return value_of(parse(_opened(entry.archive, entry.stamp).read(f"{entry.topic}/{entry.name}"))[0])


def all_packages() -> Iterator[str]:
    yield from SHIPPED
    yield from added_packages()


def everything(packages: Sequence[str] | None = None) -> Iterator[Entry]:
    """The objects of some packages in turn; by default the shipped ones, and then the added ones."""
    return (
        entry for package in (all_packages() if packages is None else packages) for entry in entries(package)
    )


def find(name: str, packages: Sequence[str] | None = None) -> Entry | None:
    """The object of a name, in R's spelling or Python's, from the first package that has one."""
    found = (_contents(package).get(name) for package in (all_packages() if packages is None else packages))
    return next(filter(None, found), None)


def topic(name: str, packages: Sequence[str] | None = None) -> list[Entry]:
    """The objects that `data(name)` loads."""
    for package in all_packages() if packages is None else packages:
        if found := [entry for entry in entries(package) if entry.topic == name]:
            return found
        if single := find(name, [package]):
            return [single]
    return []


def how_to_add(packages: Sequence[str]) -> str:
    """The command that may bring a missing data set, given the packages that a script has named."""
    absent = [package for package in packages if not entries(package)]
    commands = " or ".join(f"`rlike data add {package}`" for package in absent or ["PACKAGE"])
    return f"for the data sets of {'that' if absent else 'another'} package, run {commands}"
