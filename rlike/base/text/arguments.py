"""Arguments of the text functions as strings, and their results under the argument's labels."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rlike.base.vectors.coercion import as_character
from rlike.language.dispatch import users_method
from rlike.language.matching import named
from rlike.numeric.arrays import AnyArray
from rlike.values import RError, Vector, as_value
from rlike.values.interop.from_python import unboxed
from rlike.values.interop.items import item_text, lone_item
from rlike.values.types import storage
from rlike.values.types.scalars import FROM_STORAGE, SCALARS
from rlike.values.types.vector import plain_vector

Text = str | None


def dot_values(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
    """The values in the dots, whose names mean nothing here."""
    return [x.value if type(x) is named else x for x in (*args, *kwargs.values())]


def texts_of(x: Any) -> list[Text]:
    """What as.character makes of anything, with None for NA."""
    if isinstance(x, str):
        return [str(x)]
    if (item := lone_item(x)) is not None and not users_method("as.character", x):
        return [item_text(item)]
    value = as_value(x, copy=False)
    if own := users_method("as.character", value):
        value = as_value(own(value))
    texts: list[Text] = (value if isinstance(value, Vector) else as_character(value)).texts().tolist()
    return texts


def words_of(x: Any) -> list[str]:
    """The same, with NA spelled out."""
    texts: list[Any] = texts_of(x)
    return ["NA" if text is None else text for text in texts] if None in texts else texts


def character_vector(x: Any, argument: str) -> list[Text]:
    """The strings of an argument that R does not coerce."""
    if type(x) is str:
        return [x]
    value = as_value(x, copy=False)
    if value.r_type != "character":
        raise RError(f"'{argument}' must be a character vector, but is {value.r_class[0]}")
    return texts_of(value)


def cycled(items: Sequence[Any], length: int) -> list[Any]:
    """Items that are not empty, repeated or cut to a length."""
    return ([*items] * -(-length // len(items)))[:length]


def text_result(texts: Sequence[Text], *arguments: Any) -> Any:
    """A character vector, or a str when every argument was a scalar."""
    if len(texts) == 1 and all(isinstance(x, SCALARS) for x in arguments):
        return FROM_STORAGE["character"](texts[0])
    return plain_vector(storage.strings(texts))


def labelled_like(x: Any, data: AnyArray) -> Any:
    """Flat results, one for each element of `x`, in its shape and under its names."""
    value = as_value(x, copy=False)
    if not isinstance(value, Vector):
        return Vector(data, value.r_names)
    return unboxed(value.with_labels_only(data.reshape(value.shape, order="F")), x)


def map_text(x: Any, change: Callable[[str], Text]) -> Any:
    """Change each string, leaving NA alone. As in R, only text keeps its labels."""
    changed = [None if text is None else change(text) for text in texts_of(x)]
    if as_value(x, copy=False).r_type != "character":
        return text_result(changed, x)
    return labelled_like(x, storage.strings(changed))
