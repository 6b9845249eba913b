"""`rlike data`."""

from __future__ import annotations

import argparse

from rlike.base.datasets import catalogue
from rlike.cli.refusal import Refusal
from rlike.port.documents.running import SUCCESS, say
from rlike.values import RError


def add(options: argparse.Namespace) -> int:
    from rlike.base.datasets import adding

    try:
        added = adding.add(options.package, options.repos or adding.CRAN)
    except (RError, OSError) as error:
        raise Refusal(f"rlike data add: {error}") from None
    for reason in added.left_out:
        say(f"left out {reason}")
    print(f"Added {added.package}: {', '.join(added.names)}")
    return SUCCESS


def list_all(options: argparse.Namespace) -> int:
    for package in (*catalogue.SHIPPED, *catalogue.added_packages()):
        print(f"{package}: {', '.join(entry.name for entry in catalogue.entries(package))}")
    return SUCCESS


def remove(options: argparse.Namespace) -> int:
    if options.package not in catalogue.added_packages():
        raise Refusal(f"rlike data remove: {options.package} is not among the packages that were added")
    (catalogue.cache_folder() / f"{options.package}.zip").unlink()
    return SUCCESS
