"""Split R source into tokens."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rlike.syntax.grammar import CONSTANTS, KEYWORDS, NAME_PATTERN
from rlike.syntax.tree import Constant, Name, Node, RSyntaxError, Span


class Token(NamedTuple):
    """`kind` is "leaf" (a name or constant, in `node`), "error", "comment", "end", or the text itself."""

    kind: str
    span: Span
    node: Node | None = None
    complaint: str = ""


# Curly quotes, which slides put in place of straight ones, are never valid R outside a string.
_TOKEN = re.compile(
    rf"""
      (?P<space>[^\S\n]+|\ufeff)
    | (?P<comment>\#[^\n]*)
    | (?P<raw>[rR](?P<quote>["'])(?P<dashes>-*)
        (?:\(.*?\)|\[.*?\]|\{{.*?\}})(?P=dashes)(?P=quote))
    | (?P<number>(?:0[xX][0-9a-fA-F]+(?:\.[0-9a-fA-F]*(?=[pP]))?(?:[pP][+-]?[0-9]+)?
        |(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[Li]?)
    | (?P<word>{NAME_PATTERN})
    | (?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'
        |[\u201c\u201d](?:[^\u201c\u201d"\\]|\\.)*+[\u201c\u201d"]
        |[\u2018\u2019](?:[^\u2018\u2019'\\]|\\.)*+[\u2018\u2019'])
    | (?P<backticks>`(?:[^`\\]|\\.)++`)
    | (?P<symbol>%[^%\n]*%|<<-|->>|:::|<-|->|<=|>=|==|!=|&&|\|\||\|>|::|:=|\*\*|\[\[
        |[-+*/^<>=!&|~?:$@(){{}}\[\],;\\\n_])
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(
    r"""(?P<bytes>(?:\\x[0-9a-fA-F]{1,2}|\\[0-7]{1,3})+)
    | (?P<points>(?:\\(?:u[0-9a-fA-F]{1,4}|U[0-9a-fA-F]{1,8}|[uU]\{[0-9a-fA-F]{1,8}\}))+)
    | \\(?P<letter>.)""",
    re.VERBOSE | re.DOTALL,
)
ESCAPES = dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\"))
_SYNONYMS = {"**": "^", "\\": "function"}


def tokens(source: str) -> Iterator[Token]:
    """Yield the tokens of `source`, comments and newlines included, then one of kind "end"."""
    position, line = 0, 1
    while position < len(source):
        found = _TOKEN.match(source, position)
        if found is None:
            yield Token("error", Span(line, line, position, position + 1), complaint=_stray(source[position]))
            position += 1
            continue
        text = found.group()
        last_line = line + text.count("\n")
        if found.lastgroup != "space":
            yield _token(found, Span(line, line if text == "\n" else last_line, position, found.end()))
        position, line = found.end(), last_line
    yield Token("end", Span(line, line, position, position))


def _stray(character: str) -> str:
    if character in "\"'`%\u2018\u2019\u201c\u201d":
        return f"the {character} that opens here is never closed"
    return f"the character {character!r} cannot appear in R code"


def _token(found: re.Match[str], span: Span) -> Token:
    text = found.group()
    if found.lastgroup == "comment":
        return Token("comment", span)
    if found.lastgroup == "symbol" or text in KEYWORDS:
        return Token(_SYNONYMS.get(text, text), span)
    try:
        return Token("leaf", span, replace(_leaf(found, span.line), span=span))
    except RSyntaxError as error:
        return Token("error", span, complaint=error.reason)


def _leaf(found: re.Match[str], line: int) -> Node:
    text = found.group()
    match found.lastgroup:
        case "number":
            return _number(text)
        case "string":
            return Constant("character", _unescape(text[1:-1], line))
        case "raw":
            fence = len(found["dashes"]) + 2
            return Constant("character", text[fence + 1 : -fence])
        case "backticks":
            return Name(_unescape(text[1:-1], line))
    return CONSTANTS.get(text) or Name(text)


def _number(text: str) -> Constant:
    digits = text.rstrip("Li")
    try:
        value = float.fromhex(digits) if digits[:2].lower() == "0x" else float(digits)
    except OverflowError:
        value = math.inf
    if text.endswith("i"):
        return Constant("complex", complex(0, value))
    if text.endswith("L") and value.is_integer() and value < 2**31:
        return Constant("integer", int(value))
    return Constant("double", value)


def _unescape(text: str, line: int) -> str:
    def meaning(escape: re.Match[str]) -> str:
        if escape["bytes"]:
            codes = escape["bytes"].split("\\")[1:]
            data = bytes(int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in codes)
            return data.decode(errors="surrogateescape")
        if escape["points"]:
            points = "".join(chr(int(code.strip("uU{}"), 16)) for code in escape["points"].split("\\")[1:])
            # The round trip joins surrogate pairs and refuses a lone half.
            return points.encode("utf-16", "surrogatepass").decode("utf-16")
        letter = escape["letter"]
        return letter if letter in "\"'` \n" else ESCAPES[letter]

    try:
        result = _ESCAPE.sub(meaning, text)
    except KeyError as error:
        raise RSyntaxError(f"\\{error.args[0]} is not an escape; write \\\\ for a backslash", line) from None
    except (ValueError, OverflowError):
        raise RSyntaxError("the escapes in this string do not spell a character", line) from None
    if "\0" in result:
        raise RSyntaxError("a string cannot hold a nul character", line)
    return result
