"""Write the manual's generated pages and the example notebooks: python -m tools.manual (needs R)"""

import ast
import inspect
import re
import sys
from collections import defaultdict
from pathlib import Path

import nbformat

import rlike
from rlike.graphics.engine import parameters
from rlike.values.spelling import python_name

ROOT = Path(__file__).parent.parent
LECTURES = ("basics", "classifiers", "clusters_and_components", "autoencoders")
CHAPTERS = {
    "values": "Values",
    "base": "Base R",
    "graphics": "Graphics",
    "stats": "Statistics",
    "regression": "Regression",
    "clustering": "Clustering",
    "classification": "Classification",
    "density": "Densities and mixtures",
    "projection": "Dimension reduction",
    "crosscheck": "Checking against R",
}

# The package and arguments of an R function, with those of its default method.
R_ARGUMENTS = """
function(name, packages) {
  for (package in packages) if (name %in% getNamespaceExports(package)) {
    found <- mget(c(name, paste0(name, ".default")), asNamespace(package), ifnotfound = list(NULL))
    described <- lapply(Filter(is.function, found), args)
    return(c(package, unique(unlist(lapply(Filter(is.function, described), function(f) names(formals(f)))))))
  }
}
"""
R_PACKAGES = ("base", "stats", "graphics", "grDevices", "utils", "MASS", "mvtnorm", "clue", "cluster",
              "class", "e1071", "mclust", "dbscan", "ellipse", "nnet", "boot", "splines", "ks", "car",
              "knitr", "readxl", "corrplot", "scatterplot3d", "RColorBrewer")  # fmt: skip

FUNCTIONS_HEADER = """\
# R's functions in rlike

Each R function that rlike has, by its R name. An argument listed here raises an error that names it: always,
or with *(some uses)* only for some of its values.
`python -m tools.manual` writes this table from R's own argument lists.

| R | Package | Python | Unsupported arguments |
|---|---|---|---|
"""


def public_functions():
    found = {name: getattr(rlike, name) for name in dir(rlike)}
    return {name: function for name, function in found.items() if hasattr(function, "r_export")}


def refusals():
    """For each function, the arguments that its `refuse_arguments` calls name."""
    found = defaultdict(set)
    for path in (ROOT / "rlike").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "refuse_arguments":
                found[getattr(node.args[0], "value", None)] |= {keyword.arg for keyword in node.keywords}
    return found


def accepted_names(function):
    """A function's parameters. One that passes its keywords on accepts those of where it passes them."""
    own = inspect.signature(function).parameters
    sources = [function, *(function.r_export.methods.of_library() if function.r_export.methods else ())]
    names = set()
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in own.values()):
        sources += filter(inspect.isfunction, vars(sys.modules[function.__module__]).values())
        if ".graphics." in function.__module__ or "pars" in own:
            sources.append(rlike.plot)
            names |= {python_name(name) for name in parameters.DEFAULTS}
        names |= set(re.findall(r"`(\w+)", function.__doc__))
    return names | {name for source in sources for name in inspect.signature(source).parameters}


def functions_page():
    from rlike.crosscheck.convert import from_r, to_r
    from rlike.crosscheck.session import r_function

    refused, rows = refusals(), []
    for name, function in public_functions().items():
        r_name = function.r_export.r_name
        described = from_r(r_function(R_ARGUMENTS)(to_r(r_name), to_r(R_PACKAGES)))
        if described is None:
            continue
        package, *arguments = map(str, described)
        accepted = accepted_names(function)
        notes = [
            f"`{argument}`" + (" *(some uses)*" if python_name(argument) in accepted else "")
            for argument in arguments
            if argument != "..." and python_name(argument) not in accepted - refused[name]
        ]
        rows.append((r_name.lower(), f"| `{r_name}` | {package} | `{name}` | {', '.join(notes)} |\n"))
    return FUNCTIONS_HEADER + "".join(row for _, row in sorted(rows))


def reference_pages():
    """A page for each layer, which mkdocstrings fills from the docstrings."""
    members = defaultdict(lambda: defaultdict(list))
    for name, function in public_functions().items():
        members[function.__module__.split(".")[1]][function.__module__].append(name)
    for layer, title in CHAPTERS.items():
        text = f"# {title}\n"
        for module, names in sorted(members[layer].items()):
            models = [
                name
                for name, found in vars(sys.modules[module]).items()
                if inspect.isclass(found) and issubclass(found, rlike.List) and found.__module__ == module
            ]
            text += f"\n::: {module}\n    options:\n      members: [{', '.join(names + models)}]\n"
        yield ROOT / "docs" / "reference" / f"{layer}.md", text


def notebook(script):
    """A script in `# %%` cells as a notebook, without the cells that only save figures to files."""
    cells = []
    for marker, body in re.findall(r"^# %%(.*)\n((?:(?!# %%).*\n)*)", script, flags=re.MULTILINE):
        if "[markdown]" in marker:
            cells.append(nbformat.v4.new_markdown_cell(re.sub(r"^# ?", "", body, flags=re.MULTILINE).strip()))
        elif "script-only" not in marker:
            cells.append(nbformat.v4.new_code_cell(body.strip()))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})) + "\n"


def pages_without_r():
    yield from reference_pages()
    for lecture in LECTURES:
        script = ROOT / "examples" / f"{lecture}.py"
        yield script.with_suffix(".ipynb"), notebook(script.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for path, text in [*pages_without_r(), (ROOT / "docs" / "functions.md", functions_page())]:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
