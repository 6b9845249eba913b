"""R's reserved words and operator precedence (`?Reserved`, `?Syntax`)."""

import functools
import math
import os
import re

from rlike.syntax.tree import Constant

CONSTANTS = {
    "TRUE": Constant("logical", True),
    "FALSE": Constant("logical", False),
    "NULL": Constant("NULL", None),
    "NA": Constant("logical", None),
    "NA_integer_": Constant("integer", None),
    "NA_real_": Constant("double", None),
    "NA_complex_": Constant("complex", None),
    "NA_character_": Constant("character", None),
    "Inf": Constant("double", math.inf),
    "NaN": Constant("double", math.nan),
}
KEYWORDS = frozenset({"if", "else", "for", "in", "while", "repeat", "function", "break", "next"})

# A higher power binds more tightly.
HELP, EQUALS, LEFT_ASSIGN, RIGHT_ASSIGN, TILDE, OR, AND, NOT = range(1, 9)
COMPARISON, SUM, PRODUCT, SPECIAL, RANGE, SIGN, POWER, SUFFIX = range(9, 17)

PREFIX_POWERS = {"?": HELP, "~": TILDE, "!": NOT, "+": SIGN, "-": SIGN}
_INFIX_POWERS = {
    "?": HELP,
    "=": EQUALS,
    **dict.fromkeys(["<-", "<<-", ":="], LEFT_ASSIGN),
    **dict.fromkeys(["->", "->>"], RIGHT_ASSIGN),
    "~": TILDE,
    **dict.fromkeys(["|", "||"], OR),
    **dict.fromkeys(["&", "&&"], AND),
    **dict.fromkeys(["<", ">", "<=", ">=", "==", "!="], COMPARISON),
    **dict.fromkeys(["+", "-"], SUM),
    **dict.fromkeys(["*", "/"], PRODUCT),
    "|>": SPECIAL,
    ":": RANGE,
    "^": POWER,
}
GROUPS_FROM_RIGHT = frozenset({EQUALS, LEFT_ASSIGN, POWER})

NAME_PATTERN = r"(?:[^\W\d_]|\.(?!\d))[\w.]*"


def infix_power(operator: str) -> int | None:
    """How tightly a binary operator binds; None for anything else."""
    if len(operator) >= 2 and operator[0] == operator[-1] == "%":
        return SPECIAL
    return _INFIX_POWERS.get(operator)


@functools.lru_cache(1024)
def is_syntactic(name: str) -> bool:
    """Tell whether `name` can be written without backticks."""
    return re.fullmatch(NAME_PATTERN, name) is not None and name not in KEYWORDS and name not in CONSTANTS


@functools.cache
def r_names() -> frozenset[str]:
    """The names that R has at start-up, which tell a gap in rlike from a mistake in the script."""
    return frozenset(_words_in("r_names.txt"))


@functools.cache
def r_primitives() -> dict[str, str]:
    """The type of each function of R's that is no closure: "builtin" or "special"."""
    words = _words_in("r_primitives.txt")
    return dict(zip(words[::2], words[1::2]))


def _words_in(name: str) -> list[str]:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read().split()
