"""The shape of the code: no import circle, no crowded folder, and a full docstring for each model."""

import ast
import graphlib
import inspect
import re
from pathlib import Path

import pytest

from rlike.values import Record
from tests import sample_calls

ROOT = Path(__file__).parents[1]
MOST_FILES = 20
MODEL_FOLDERS = ("classification", "clustering", "density", "projection", "regression", "stats.smoothers")
MODEL_FOLDERS += ("stats.inference", "stats.optimisers")
# What these give is a setting, a conversion, or a statistic of some other fit.
NOT_FITS = {"GlmFamily", "InfluenceMeasures", "Dendrogram", "as_hclust"}
# Only their overloads name a class, since an option such as `CV` changes what they give.
FIT_OR_OTHER = {"density": "Density", "gaussian_classifier": "GaussianClassifier", "lda": "Lda"}
FIT_OR_OTHER |= {"loess": "Loess", "pam": "Pam", "qda": "Qda"}


def imported(node):
    """The names that a module imports, in functions too."""
    if isinstance(node, ast.Import):
        yield from (each.name for each in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{each.name}" for each in node.names)
    elif not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


def test_no_modules_import_each_other_in_a_circle():
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "rlike").rglob("*.py")
    }
    graph = {
        module: {
            name if name in paths else name.rpartition(".")[0]
            for name in imported(ast.parse(path.read_text(encoding="utf-8")))
        }
        for module, path in paths.items()
    }
    graphlib.TopologicalSorter({module: used - {module} for module, used in graph.items()}).prepare()


@pytest.mark.parametrize("top", ["rlike", "tests", "reference_outputs", "docs", "tools", "benchmarks"])
def test_no_folder_is_crowded(top):
    folders = [each for each in (ROOT / top).glob("**/") if each.name != "__pycache__"]
    counts = {str(folder): sum(each.is_file() for each in folder.iterdir()) for folder in folders}
    assert not {folder: count for folder, count in counts.items() if count > MOST_FILES}


def records(kind=Record):
    return {kind.__name__: kind} | {k: v for each in kind.__subclasses__() for k, v in records(each).items()}


def result_of(name, function):
    annotation = str(inspect.unwrap(function).__annotations__.get("return"))
    return FIT_OR_OTHER.get(name, annotation.removesuffix(" | None"))


FUNCTIONS = sample_calls.public_functions()
RECORDS = records()
MODELS = [
    name
    for name, function in FUNCTIONS.items()
    if function.__module__.removeprefix("rlike.").startswith(MODEL_FOLDERS)
    and (name in FIT_OR_OTHER or result_of(name, function) in RECORDS)
    and NOT_FITS.isdisjoint((name, result_of(name, function)))
]


@pytest.mark.parametrize("name", MODELS)
def test_a_model_documents_its_arguments_its_fields_and_an_example(name):
    function = FUNCTIONS[name]
    text = inspect.getdoc(function)
    arguments, result = (re.search(rf"^{title}:\n(( .*\n)+)", text, re.M)[1] for title in ("Args", "Returns"))
    described = re.findall(r"\w+", " ".join(re.findall(r"^ {4}(\S[^:]*):", arguments, re.M)))
    parameters = inspect.signature(inspect.unwrap(function)).parameters.values()
    named = {each.name for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)}
    assert not named - set(described)
    kinds = RECORDS[result_of(name, function)].__mro__
    fields = {field for kind in kinds for field in inspect.get_annotations(kind)}
    assert len(fields.intersection(re.findall(r"`(\w+)`", result))) >= 2
    assert ">>> " in text
