"""Parity cases for functions that write to the console."""

import re

import rlike


def check_output(r, case, capsys):
    python, r_code = case
    eval(python, {name: getattr(rlike, name) for name in re.findall(r"\w+", python) if name in dir(rlike)})
    assert capsys.readouterr().out == r.output(r_code)
