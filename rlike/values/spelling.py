"""The one rule that turns R's names into Python's, and R's abbreviation of names."""

from __future__ import annotations

import keyword
from collections.abc import Iterable


def python_name(r_name: str) -> str:
    """A dot becomes an underscore, and a Python keyword gains one."""
    name = r_name.replace(".", "_")
    return name + "_" if keyword.iskeyword(name) else name


def without_keyword_escape(name: str) -> str:
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def dotted(name: str) -> str:
    """The usual R spelling of a Python name. One argument, of `princomp`, has an underscore in R too."""
    return name if name == "fix_sign" else without_keyword_escape(name).replace("_", ".")


def completions(abbreviation: str, names: Iterable[str]) -> list[str]:
    """The names an abbreviation may stand for. An exact match hides the longer ones."""
    longer = [name for name in names if name.startswith(abbreviation)] if abbreviation else []
    return [abbreviation] if abbreviation in longer else longer


def suggestion(name: str, names: Iterable[str]) -> str:
    """A hint at the nearest name, to append to an error message."""
    import difflib

    nearest = difflib.get_close_matches(name, list(names), n=1)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""
