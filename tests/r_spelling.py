"""Calls written once, in R's spelling, for tests that do more with them than `spelling.check` does."""

import re

from tests.spelling import _in_python, _Names


def calls(text):
    """The calls in a block of text, separated by semicolons or new lines."""
    return text.strip().replace("\n", "; ").split("; ")


def evaluate(call, inputs=()):
    """The value of the call in Python, where packages need no prefix."""
    return eval(_in_python(re.sub(r"\w+::", "", call)), {}, _Names(inputs))
