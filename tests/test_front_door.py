"""Everything public, reached as a script reaches it: by R's name, and with nothing else imported."""

import contextlib
import io
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import rlike
from rlike.crosscheck.comparison import is_data
from rlike.language.exports import method_for
from rlike.port.runner import Script
from rlike.port.translator import translate
from rlike.syntax.deparse import quote_name
from rlike.values.spelling import dotted
from tests import sample_calls
from tests.call_alone import outcome
from tests.sample_calls import good_arguments

FUNCTIONS = {name: each for name, each in sample_calls.public_functions().items() if name in dir(rlike)}
pytestmark = pytest.mark.filterwarnings("ignore::rlike.RWarning")
# Python's spellings of R's syntax and of printing.
NO_R_NAME = ("operate", "field", "render", "formatted")
# The samples give these Python's form of unevaluated code, so here it is in R's.
IN_R = {"replicate": "replicate(2, 1)", "bquote": "bquote(a)", "expression": "expression(a)"}
IN_R |= {"quote": "quote(1 + 2)", "local": "local(1 + 2)", "with_": "with(a1, a + b)"}
IN_R |= {"alist": "alist(a = 1)", "evalq": "evalq(1 + 2)", "within": "within(a1, a + b)"}
IN_R |= {
    "car_ellipse": "car::ellipse(a1, a2, a3)",
    "withRestarts": "withRestarts(invokeRestart('a'), a = a2)",
}


@pytest.fixture(scope="module")
def scope(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("front_door")):
        rlike.writeLines(["1", "2", "3"], "numbers.txt")
        yield sample_calls.ingredients()


@contextlib.contextmanager
def fresh_start(name):
    """The same seed each time, and a plot to draw on."""
    rlike.set_seed(1)
    if sample_calls.draws(name, FUNCTIONS[name]):
        rlike.plot(rlike.c(1, 9))
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            yield
    finally:
        rlike.graphics_off()


def in_r(r_name, args, kwargs):
    """R code that leaves a call's value in `result`, and the variables that it needs."""
    variables = {f"a{count}": value for count, value in enumerate([*args, *kwargs.values()], 1)}
    labels = [""] * len(args) + [f"{quote_name(dotted(label))} = " for label in kwargs]
    written = [label + variable for label, variable in zip(labels, variables)]
    if r_name.endswith("<-"):
        target = f"{quote_name(r_name[:-2])}({', '.join(['result', *written[1:-1]])})"
        return f"result <- a1; {target} <- a{len(written)}", variables
    return f"result <- {quote_name(r_name)}({', '.join(written)})", variables


def contents(result):
    """A result's numbers. Labels, titles and calls are made from source text, which differs."""
    if isinstance(result, rlike.List):
        return [contents(each) for each in result]
    if result is None or not is_data(result):
        return None
    value = rlike.values.as_value(result)
    return None if value.r_type == "character" else repr(value.flat.tolist())


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name not in NO_R_NAME])
def test_a_script_reaches_each_function_by_its_r_name(name, scope):
    function = FUNCTIONS[name]
    args, kwargs = good_arguments(name, function, scope)
    code, variables = in_r(function.r_export.r_name, args, kwargs)
    if name.startswith(f"{function.r_export.package}_"):
        code = code.replace("<- ", f"<- {function.r_export.package}::", 1)
    code = f"result <- {IN_R[name]}" if name in IN_R else code
    translation = translate(code, variables)
    assert [each.message for each in translation.problems if not each.is_suspicion] == [], code
    with fresh_start(name):
        script = Script(translation, variables)
        failure = next(filter(None, map(script.run, script.statements)), None)
    if name in sample_calls.ALWAYS_STOP:
        assert failure.r_stops_too
        return
    assert failure is None, f"{code}: {failure.message}"
    # The second folder of one name cannot be made, and time moves on.
    if not sample_calls.draws(name, function) and name not in (
        "dir_create",
        "Sys_time",
        "proc_time",
        "system_time",
    ):
        args, kwargs = good_arguments(name, function, scope)
        with fresh_start(name):
            assert contents(variables["result"]) == contents(function(*args, **kwargs)), code


def test_a_function_is_found_in_the_package_that_it_names():
    declared = [each.r_export for each in FUNCTIONS.values() if getattr(each, "r_export", None)]
    named = [f"{each.package}::{quote_name(each.r_name)}" for each in declared if each.package]
    assert len(named) > 10
    assert translate("\n".join(f"f <- {name}" for name in named)).problems == []


def test_a_script_reaches_each_data_set_by_its_r_name():
    data = {
        name: value for name in dir(rlike) if isinstance(value := getattr(rlike, name), rlike.values.Value)
    }
    assert len(data) > 20
    for name, value in data.items():
        script = Script(translate(f"result <- {dotted(name)}"))
        assert script.run(script.statements[0]) is None, name
        assert rlike.identical(script.namespace["result"], value), name


def method_samples(scope):
    """For each method that some sample's result would get, the name of its generic and that result."""
    subjects = []
    for name, function in FUNCTIONS.items():
        if name not in sample_calls.ALWAYS_STOP and not sample_calls.draws(name, function):
            args, kwargs = good_arguments(name, function, scope)
            with fresh_start(name):
                subjects.append(function(*args, **kwargs))
    subjects = [each for each in subjects if isinstance(each, rlike.values.Value)]
    for subject in list(subjects):
        with contextlib.suppress(rlike.RError):
            subjects.append(rlike.summary(subject))
    generics = {name: each for name, each in FUNCTIONS.items() if each.r_export.methods}
    return {
        method: (name, subject)
        for name, generic in generics.items()
        for subject in reversed(subjects)
        if (method := method_for(generic, subject)) is not method_for(generic, object())
    }.values()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a new interpreter for each method is too slow")
def test_each_method_is_found_with_nothing_else_imported(scope):
    samples = list(method_samples(scope))
    assert len(samples) > 50
    jobs = pickle.dumps([(name, pickle.dumps(subject)) for name, subject in samples])
    program = Path(__file__).with_name("call_alone.py")
    alone = subprocess.run([sys.executable, program], input=jobs, stdout=subprocess.PIPE, check=True)
    for (name, subject), line in zip(samples, alone.stdout.splitlines(), strict=True):
        assert json.loads(line) == outcome(name, subject), f"{name}() of a {type(subject).__name__}"
        rlike.graphics_off()
