"""Asking about classes and their methods."""

from __future__ import annotations

import functools
from typing import Any

from rlike.base.vectors.attributes import class_
from rlike.language import dispatch, export, index, library
from rlike.language.classes import dispatch_classes, stated_classes
from rlike.language.code import Formula
from rlike.values import Array, RError, Vector, as_value
from rlike.values.inputs import as_text
from rlike.values.interop.from_python import is_foreign
from rlike.values.types import storage
from rlike.values.types.scalars import FALSE, TRUE

# The R classes of the Python types that the library files methods under.
_R_CLASSES = {
    "<Factor>": "factor",
    "<Table>": "table",
    "<Array>": "matrix",
    "<str>": "formula",
    "<Dist>": "dist",
}
_R_CLASSES |= {"<Callable>": "function", "<Environment>": "environment", "<Ecdf>": "ecdf"}
# The formal classes that R says each class extends.
_EXTENDED = {
    "integer": "double numeric vector data.frameRowLabels",
    "character": "vector data.frameRowLabels SuperClassMethod",
    "factor": "integer oldClass double numeric vector data.frameRowLabels",
    "data.frame": "list oldClass vector",
    "array": "structure vector",
    "ts": "structure oldClass vector",
    "function": "OptionalFunction PossibleMethod optionalMethod",
    "NULL": "OptionalFunction optionalMethod",
    **dict.fromkeys(("numeric", "logical", "complex", "list"), "vector"),
    **dict.fromkeys(("lm", "anova", "table", "formula", "Date", "density"), "oldClass"),
}


def _classes_of(generic: str) -> list[str]:
    keys = (_R_CLASSES.get(key, key) for key in dispatch.generic_named(generic).classes())
    has_default = callable(library.find(generic))
    return list(dict.fromkeys([*(key for key in keys if key[0] != "<"), *["default"] * has_default]))


@export(quoting=True, returns="text")
def methods(generic_function: Any = None, class_: Any = None) -> Vector:
    """The names of a generic's methods, or of the methods for a class.

    >>> "predict.lda" in methods(predict)
    True
    """
    if generic_function is None:
        wanted = as_text(class_, "class_")
        generics = {*index.METHOD_MODULES, *dispatch.known_generics()}
        return Vector(storage.strings(sorted(f"{x}.{wanted}" for x in generics if wanted in _classes_of(x))))
    if callable(generic_function):
        declared = getattr(generic_function, "r_export", None)
        generic_function = declared.r_name if declared else generic_function.__name__.replace("_", ".")
    name = as_text(generic_function, "generic_function")
    return Vector(storage.strings(sorted((f"{name}.{key}" for key in _classes_of(name)), key=str.lower)))


@export
def getS3method(f: Any, class_: Any, optional: bool = False) -> Any:
    """A generic's method for a class, as a function."""
    generic, r_class = as_text(f, "f"), as_text(class_, "class_")
    if own := dispatch.generic_named(generic).users.get(r_class):
        return functools.partial(dispatch.invoke, generic, own)
    if r_class in _classes_of(generic):
        return functools.partial(dispatch.call_method, generic, r_class)
    if not optional:
        raise RError(f"there is no S3 method '{generic}.{r_class}'")
    return None


@export(invisible=True)
def registerS3method(genname: Any, class_: Any, method: Any) -> None:
    """Make a function a generic's method for a class, whatever its name."""
    if not callable(method):
        raise RError("'method' must be a function")
    dispatch.method(f"{as_text(genname, 'genname')}.{as_text(class_, 'class_')}")(method)


@export
def is_(object: Any, class2: Any = None) -> Any:
    """Whether a value has a class, implicit ones such as "numeric" included. Without one, all its classes."""
    value = as_value(object, copy=False) if is_foreign(object) else object
    if class2 is None:
        own = list(class_(value))
        base = next((_EXTENDED[name] for name in own if name in _EXTENDED), "")
        return Vector(storage.strings(dict.fromkeys([*own, *base.split()])))
    wanted = as_text(class2, "class2")
    is_implied = wanted != "default" and wanted != "double" and wanted in dispatch_classes(value)
    is_implied = is_implied and not isinstance(value, Array)
    is_vector = wanted == "vector" and hasattr(as_value(value), "take") and not callable(value)
    is_vector = is_vector and not isinstance(value, Formula)
    return TRUE if is_implied or is_vector or wanted in list(class_(value)) else FALSE


@export(returns=("text", "nullable"))
def oldClass(x: Any) -> Any:
    """The class attribute, or None for a plain value."""
    stated = stated_classes(as_value(x, copy=False) if is_foreign(x) else x)
    return Vector(storage.strings(stated)) if stated else None


@export
def I(x: Any) -> Any:  # noqa: E743
    """A value marked to be taken as it is: as one column of a data frame, or as arithmetic in a formula."""
    value = as_value(x)
    classes = value.explicit_class or ()
    if "AsIs" in classes:
        return value
    marked = value.copy()
    marked.attributes["class"] = ("AsIs", *classes)
    return marked
