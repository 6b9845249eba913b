"""R's regular expressions, extended and Perl-like, rewritten for Python's engine."""

from __future__ import annotations

import functools
import re
import string
from collections.abc import Callable
from typing import Any

from rlike.base.text.arguments import Text, texts_of
from rlike.values import RError, RStops, Unsupported, warn
from rlike.values.inputs import as_flag, refuse_arguments

_ASCII_CLASSES = {
    "alpha": "A-Za-z", "digit": "0-9", "alnum": "0-9A-Za-z", "upper": "A-Z", "lower": "a-z",
    "space": r" \t-\r", "blank": r" \t", "punct": re.escape(string.punctuation), "xdigit": "0-9A-Fa-f",
    "cntrl": r"\x00-\x1f\x7f", "print": " -~", "graph": "!-~", "word": "0-9A-Za-z_",
}  # fmt: skip
_BEYOND_ASCII: dict[str, Callable[[str], bool]] = {
    "alpha": str.isalpha, "alnum": str.isalnum, "upper": str.isupper, "lower": str.islower,
    "word": str.isalnum, "print": str.isprintable, "graph": str.isprintable,
    "punct": lambda x: x.isprintable() and not x.isalnum(),
}  # fmt: skip
_EXTENDED_TOKEN = re.compile(
    r"\\Q.*?(?:\\E|$)|\\x\{\w+\}|\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\(\?[<a-z]*.|.", re.DOTALL
)
_PERL_TOKEN = re.compile(
    r"\\Q.*?(?:\\E|$)|\\x\{\w+\}|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?[<a-z]*.|.", re.DOTALL
)
_HORIZONTAL, _VERTICAL = r" \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000", r"\n-\r\x85\u2028\u2029"
_BLANKS = {r"\h": _HORIZONTAL, r"\v": _VERTICAL}
_EXTENDED = {
    r"\<": r"\b(?=\w)",
    r"\>": r"\b(?<=\w)",
    "$": r"\Z",
    r"\e": r"\x1b",
    r"\d": "[0-9]",
    r"\D": "[^0-9]",
}
_PERL = {
    r"\h": f"[{_HORIZONTAL}]",
    r"\H": f"[^{_HORIZONTAL}]",
    r"\v": f"[{_VERTICAL}]",
    r"\z": r"\Z",
    r"\Z": r"(?=\n?\Z)",
    r"\e": r"\x1b",
}


@functools.cache
def _class_members(name: str, unicode: bool) -> str:
    if name not in _ASCII_CLASSES:
        raise RError(f"[:{name}:] is not a class of characters")
    belongs = _BEYOND_ASCII.get(name) if unicode else None
    return _ASCII_CLASSES[name] + ("".join(filter(belongs, map(chr, range(128, 2**16)))) if belongs else "")


def _bracket(token: str, perl: bool, unicode: bool) -> str:
    def member(found: re.Match[str]) -> str:
        if found[1]:
            return _class_members(found[1], unicode)
        if len(found[0]) == 2:
            return _BLANKS.get(found[0], found[0])
        return found[0] if found[0] == "-" else re.escape(found[0])

    opening = "[^" if token.startswith("[^") else "["
    # In an extended expression a backslash between brackets stands for itself.
    members = r"\[:(\w+):\]|\\.|." if perl else r"\[:(\w+):\]|."
    return opening + re.sub(members, member, token[len(opening) : -1], flags=re.DOTALL) + "]"


def _token(token: str, perl: bool, unicode: bool) -> str:
    if token.startswith("\\Q"):
        return re.escape(token[2:].removesuffix("\\E"))
    if token.startswith("\\x{"):
        return "\\U" + token[3:-1].zfill(8)
    if token.startswith("[") and len(token) > 1:
        return _bracket(token, perl, unicode)
    if token.startswith("(?<") and not perl:
        raise RError("looking behind and named groups need perl=True")
    if re.match(r"\(\?<[a-zA-Z]", token):
        return "(?P" + token[2:]
    if perl and token in (r"\K", r"\p", r"\P", r"\X", r"\R", r"\G"):
        raise Unsupported(f"{token} is not supported in a regular expression")
    if not perl and len(token) == 2 and token[1].isalpha() and token[1] not in "abBdDefnrsStwWx":
        return token[1]
    return (_PERL if perl else _EXTENDED).get(token, token)


class Longest:
    """An expression with alternatives, of which POSIX wants the longest match and not the first that fits."""

    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags, self._first = source, flags, re.compile(source, flags)

    def search(self, text: str, position: int = 0) -> re.Match[str] | None:
        best = self._first.search(text, position)
        while best is not None and best.end() < len(text):
            # The same again, but with fewer characters left over.
            longer = re.compile(rf"(?:{self._source})(?!.{{{len(text) - best.end()}}})", self._flags)
            found = longer.match(text, best.start())
            if found is None:
                break
            best = found
        return best


Pattern = re.Pattern[str] | Longest


@functools.lru_cache(maxsize=256)
def compiled(
    pattern: str, fixed: bool, perl: bool, ignore_case: bool, unicode: bool, longest: bool
) -> Pattern:
    """`unicode`: the text goes beyond ASCII. `longest`: it matters how far a match reaches."""
    if fixed:
        return re.compile(re.escape(pattern))
    tokens = (_PERL_TOKEN if perl else _EXTENDED_TOKEN).findall(pattern)
    if not perl and tokens[:1] in (["*"], ["+"], ["?"]):
        # R lets a pattern such as "*.csv" start with a repeat of nothing.
        del tokens[0]
    flags = re.IGNORECASE * ignore_case | (re.ASCII if perl else re.DOTALL)
    if tokens[:1] == ["(?i)"]:
        tokens, flags = tokens[1:], flags | re.IGNORECASE
    source = "".join(_token(token, perl, unicode and not perl) for token in tokens)
    is_lazy = re.search(r"[*+?}]\?", source)
    try:
        if longest and not perl and "|" in tokens and not is_lazy:
            return Longest(source, flags)
        return re.compile(source, flags)
    except (re.error, OverflowError) as error:
        raise RError(
            f"cannot use the regular expression '{pattern}': {getattr(error, 'msg', error)}"
        ) from None


def first_text(x: Any, argument: str) -> Text:
    """The one string that a pattern or replacement is meant to be."""
    texts = texts_of(x)
    if not texts:
        raise RStops(f"'{argument}' is empty")
    if len(texts) > 1:
        warn(f"only the first element of '{argument}' is used")
    return texts[0]


def pattern_for(
    pattern: str, texts: list[Text], ignore_case: Any, perl: Any, fixed: Any, use_bytes: Any, longest: bool
) -> Pattern:
    """A pattern compiled for some strings, from R's arguments."""
    fixed, perl = as_flag(fixed, "fixed"), as_flag(perl, "perl")
    ignore_case = as_flag(ignore_case, "ignore_case")
    if fixed and (perl or ignore_case):
        warn(f"'{'perl' if perl else 'ignore_case'}' has no effect with fixed=True")
    unicode = not all(map(str.isascii, filter(None, [pattern, *texts])))
    refuse_arguments("matching", useBytes=as_flag(use_bytes, "useBytes") and unicode)
    return compiled(pattern, fixed, perl, ignore_case, unicode, longest)


def replacer(template: str, fixed: bool, perl: bool) -> Callable[[re.Match[str]], str]:
    r"""What a replacement such as \2-\1 makes of a match. With `perl`, \U, \L and \E set the case."""
    if fixed or "\\" not in template:
        return lambda _: template
    pieces = re.findall(r"\\.?|[^\\]+", template, re.DOTALL)
    cases: dict[str, Callable[[str], str]] = {r"\U": str.upper, r"\L": str.lower, r"\E": str} if perl else {}

    def replace(found: re.Match[str]) -> str:
        texts: list[str] = []
        case: Callable[[str], str] = str
        for piece in pieces:
            if piece in cases:
                case = cases[piece]
            elif re.fullmatch(r"\\[1-9]", piece):
                texts.append(case(found[int(piece[1])] or "") if int(piece[1]) <= found.re.groups else "")
            else:
                texts.append(piece.removeprefix("\\"))
        return "".join(texts)

    return replace
