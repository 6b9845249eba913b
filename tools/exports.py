"""Write rlike/__init__.pyi, the index of the library: python -m tools.exports

A name is public if its function is decorated with `@export`, or if its module lists it in `EXPORTED`.
The comment lines tell `rlike/language/index.py` of R's spellings, and where each method and class is.
A generic such as `summary` gets an overload for each class of fit, so that type checkers know its result.
"""

import ast
import builtins
import functools
import keyword
import os
from pathlib import Path

from tools import stored_classes

PACKAGE = Path(__file__).parent.parent / "rlike"
STUB = PACKAGE / "__init__.pyi"
HEADER = "# Written by `python -m tools.exports`.\n# ruff: noqa: E501, F401, I001\n# fmt: off\n"
HEADER += '# mypy: disable-error-code="overload-overlap, overload-cannot-match"\n'
# In the stub, `str` is R's function.
VERSION = "\nimport builtins as _builtins\n\n__version__: _builtins.str\n"
TYPING = "import typing as _t\nimport rlike.stored.classes as _c\n"
TYPED_GENERICS = ("summary", "predict")
# rlike.prtools keeps MATLAB's names to itself.
PRIVATE_MODULES = (".prtools",)
SCALAR_TYPES = ("float", "int", "complex", "str", "Missing", "generic")


def modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        module = "." + ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")
        if module not in PRIVATE_MODULES:
            yield module, ast.parse(path.read_text(encoding="utf-8"), str(path)).body


def assigned(body, name):
    """The expression that a module or a class assigns to a name, if any."""
    for node in body:
        targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
        if getattr(targets[0], "id", None) == name:
            return node.value
    return None


def exported_functions(body):
    """Each function's name, and what it states in constants."""
    for node in body:
        for decorator in node.decorator_list if isinstance(node, ast.FunctionDef) else ():
            if getattr(getattr(decorator, "func", decorator), "id", None) == "export":
                stated = getattr(decorator, "keywords", ())
                yield node.name, {x.arg: x.value.value for x in stated if isinstance(x.value, ast.Constant)}


def r_name_of(name, facts):
    bare = name[:-1] if keyword.iskeyword(name[:-1]) and name.endswith("_") else name
    return facts.get("r_name") or bare.replace("_", ".")


def registrations(body):
    """The calls of `method`, whether they decorate a function or are given one."""
    for node in body:
        calls = getattr(node, "decorator_list", None) or [getattr(getattr(node, "value", None), "func", None)]
        yield from (x for x in calls if isinstance(x, ast.Call) and getattr(x.func, "id", None) == "method")


def stated_classes(body):
    for node in body:
        stated = assigned(node.body, "R_CLASS") if isinstance(node, ast.ClassDef) else None
        if isinstance(stated, ast.Tuple) and stated.elts and node.name != "List":
            yield node.name, stated.elts[0].value


def method_lines(module, body, functions, r_classes):
    imports = [alias for node in body if isinstance(node, ast.ImportFrom) for alias in node.names]
    original = {alias.asname: alias.name for alias in imports}
    own = dict.fromkeys(node.name for node in body if isinstance(node, ast.ClassDef))
    r_classes = r_classes | own | dict(stated_classes(body))

    def name_of(node):
        name = "NoneType" if ast.unparse(node) == "type(None)" else ast.unparse(node).rpartition(".")[2]
        if not name.isidentifier() and not isinstance(node, ast.Constant):
            raise SystemExit(f"{module}: @method needs a plain name or a string, not {ast.unparse(node)}")
        return original.get(name, name)

    for generic, *owners in (call.args for call in registrations(body)):
        facts = functions.get(name_of(generic), {})
        shared = facts.get("generic") if isinstance(facts.get("generic"), str) else None
        r_name = generic.value if isinstance(generic, ast.Constant) else r_name_of(name_of(generic), facts)
        for owner in owners:
            if isinstance(owner, ast.Starred):
                # `*SCALARS` is the only such list.
                keys = [f"<{kind}>" for kind in SCALAR_TYPES]
            elif isinstance(owner, ast.Subscript):
                keys = [ast.literal_eval(assigned(body, owner.value.id))[ast.literal_eval(owner.slice)]]
            elif isinstance(owner, ast.Constant):
                keys = [owner.value]
            else:
                keys = [r_classes.get(name_of(owner)) or f"<{name_of(owner)}>"]
            yield from (f"method {shared or r_name} {key} {module}" for key in keys)


def index_lines(trees):
    functions = {name: facts for body in trees.values() for name, facts in exported_functions(body)}
    r_classes = {name: r_class for body in trees.values() for name, r_class in stated_classes(body)}
    for name, facts in functions.items():
        if "r_name" in facts or "package" in facts:
            yield f"function {r_name_of(name, facts)} {facts.get('package', '-')} {name}"
    for module, body in trees.items():
        yield from (f"class {r_class} {module} {name}" for name, r_class in stated_classes(body))
        yield from method_lines(module, body, functions, r_classes)


def overload_lines(generic, trees):
    """One for each method on a fit, a subclass before its parent, and last one for any other value."""
    parents = {node.name: ast.unparse(node.bases[0]) for _, node in stored_classes.classes() if node.bases}

    def ancestors(name):
        return [name, *ancestors(parents[name])] if name in parents else [name]

    functions = [node for body in trees.values() for node in body if isinstance(node, ast.FunctionDef)]
    results = {
        ast.unparse(owner): ast.unparse(node.returns)
        for node in functions
        for call in registrations([node])
        if ast.unparse(call.args[0]) == generic
        for owner in call.args[1:]
        if "Record" in ancestors(ast.unparse(owner))
    }
    signature = "@_t.overload\ndef {}(object: {}, *args: _t.Any, **kwargs: _t.Any) -> {}:\n    {!r}\n"
    text = next(ast.get_docstring(node) for node in functions if node.name == generic)
    for owner in sorted(results, key=lambda name: -len(ancestors(name))):
        result = f"_c.{results[owner]}" if "Record" in ancestors(results[owner]) else "_t.Any"
        yield signature.format(generic, f"_c.{owner}", result, text)
    yield signature.format(generic, "_t.Any", "_t.Any", text)


@functools.cache
def by_name_only():
    """The package's own list, read without importing it, since that needs the stub."""
    body = ast.parse((PACKAGE / "__init__.py").read_text(encoding="utf-8")).body
    found = (x for x in body if isinstance(x, ast.Assign) and ast.unparse(x.targets[0]) == "_BY_NAME_ONLY")
    return ast.literal_eval(next(found).value)


def stub_text():
    trees = dict(modules())
    decorated, listed = {}, {}
    for module, body in trees.items():
        names = [(name, decorated) for name, _ in exported_functions(body)]
        names += [(name, listed) for name in ast.literal_eval(assigned(body, "EXPORTED") or "()")]
        for name, module_of in names:
            if (other := module_of.setdefault(name, module)) != module:
                raise SystemExit(f"{name} is exported by both {other} and {module}")
    module_of = decorated | listed
    imports = [
        f"from {module} import {name} as {'_' * (name in TYPED_GENERICS)}{name}\n"
        for name, module in module_of.items()
    ]
    overloads = "".join(line for generic in TYPED_GENERICS for line in overload_lines(generic, trees))
    starred = [name for name in module_of if not hasattr(builtins, name) and name not in by_name_only()]
    index = [f"# {line}\n" for line in dict.fromkeys(index_lines(trees))]
    return f"{HEADER}{''.join(imports)}{TYPING}{VERSION}{overloads}__all__ = {starred!r}\n\n{''.join(index)}"


if __name__ == "__main__":
    draft = STUB.with_suffix(f".{os.getpid()}")
    draft.write_text(stub_text(), encoding="utf-8")
    draft.replace(STUB)
    stored_classes.LISTING.write_text(stored_classes.listing_text(), encoding="utf-8")
