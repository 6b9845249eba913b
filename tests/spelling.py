"""Short parity cases, one to a line: `python => R`, or just the R where the spelling rule gives the Python."""

import re

import pytest

import rlike

_WORDS = {"TRUE": "True", "FALSE": "False", "NULL": "None", "class": "class_", "from": "from_"}


def _in_python(r_code):
    def respell(match):
        word = match[0]
        if word[0] == '"':
            return word
        return f"Integer({word[:-1]})" if word[0].isdigit() else _WORDS.get(word, word.replace(".", "_"))

    return re.sub(r'"[^"]*"|\b\d+L\b|\b[A-Za-z][\w.]*', respell, r_code).replace("$", ".").replace("^", "**")


def cases(text):
    """Parametrize a test with `case`, a pair of Python and R code."""
    lines = [line.strip().split(" => ") for line in text.strip().splitlines()]
    pairs = [(sides[0] if len(sides) == 2 else _in_python(sides[0]), sides[-1]) for sides in lines]
    return pytest.mark.parametrize("case", pairs, ids=[python for python, _ in pairs])


class _Names(dict):
    def __missing__(self, name):
        if name not in dir(rlike):
            raise KeyError(name)
        self[name] = getattr(rlike, name)
        return self[name]


def calls(text):
    """The calls in a block of text, separated by semicolons or new lines."""
    return text.strip().replace("\n", "; ").split("; ")


def evaluate(call, inputs=()):
    """The value in Python of a call in R's spelling. Packages need no prefix there."""
    return eval(_in_python(re.sub(r"\w+::", "", call)), {}, _Names(inputs))


def check_output(r, case, capsys):
    """For a function that writes to the console."""
    python, r_code = case
    eval(python, _Names())
    assert capsys.readouterr().out == r.output(r_code)


def check(r, case, setup=""):
    """Statements are separated by "; ", and the last gives the value. `setup` is in R's spelling."""
    python, r_code = case
    *statements, last = (f"{_in_python(setup)}; {python}" if setup else python).split("; ")

    def run():
        names = _Names()
        for statement in statements:
            exec(statement, names)
        return eval(last, names)

    r.agrees(run, f"{setup}; {r_code}" if setup else r_code)
