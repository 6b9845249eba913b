"""Data frames: lists of columns of one length, with row names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from rlike.numeric.arrays import AnyArray, Ints
from rlike.numeric.execution.row_blocks import CELLS_IN_A_SIMPLE_JOB, rejoined
from rlike.values.conditions import RError, Unsupported
from rlike.values.types import habits, hooks, storage
from rlike.values.types.array import Array
from rlike.values.types.factor import Factor
from rlike.values.types.lists import List
from rlike.values.types.provenance import ROW_NUMBERS, respelled, row_texts
from rlike.values.types.scalars import is_scalar
from rlike.values.types.vector import Labels, LabelsLike, Value, Vector, numbered_labels


class DataFrame(List):
    """A data frame. Its columns are vectors, matrices, lists or data frames.

    `row_names` is None when the rows are just numbered, else an integer or character array.
    """

    R_CLASS: ClassVar[tuple[str, ...]] = ("data.frame",)
    row_names: AnyArray | None
    n_rows: int

    def __init__(
        self,
        columns: Mapping[str, Any] | Iterable[Any] = (),
        names: LabelsLike = None,
        row_names: AnyArray | None = None,
        n_rows: int = 0,
    ):
        super().__init__(columns, names)
        self.elements = [as_column(column) for column in self.elements]
        if self.r_names is None:
            self.r_names = numbered_labels(len(self), "V")
        if self.elements or row_names is not None:
            n_rows = self.elements[0].r_size if row_names is None else len(row_names)
        if any(column.r_size != n_rows for column in self.elements):
            heights = sorted({n_rows, *(column.r_size for column in self.elements)})
            raise RError(f"the columns have different numbers of rows: {', '.join(map(str, heights))}")
        self.__dict__.update(
            row_names=None if row_names is None else storage.stored(row_names), n_rows=n_rows
        )

    def __getattr__(self, name: str) -> Any:
        # Other libraries ask for these, but a column of that name comes first.
        if name in ("shape", "ndim") and name not in self.column_names():
            return (self.n_rows, len(self)) if name == "shape" else 2
        return super().__getattr__(name)

    def __setitem__(self, key: Any, value: Any) -> None:
        hooks.set_in_frame(self, key, value)

    def __setattr__(self, name: str, value: Any) -> None:
        if _is_meant_as_labels(self, name, value):
            habits.refuse_setting(name, f'; x["{name}"] = value sets a column')
        super().__setattr__(name, value)

    def __iter__(self) -> Iterator[Any]:
        habits.ColumnSums.note_iteration()
        return iter(self.elements)

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        """What `polars.DataFrame(x)` and `pyarrow.table(x)` read."""
        return hooks.arrow_stream(self, requested_schema)

    @property
    def r_size(self) -> int:
        return self.n_rows

    def restored(self, part: DataFrame, keeps_attributes: bool = False) -> Self:
        """A frame made from this one, under this one's class. A choice of rows keeps all attributes."""
        twin = object.__new__(type(self))
        kept = {name: x for name, x in self.attributes.items() if keeps_attributes or name == "class"}
        twin.__dict__.update(self.__dict__ | part.__dict__, attributes=kept)
        return twin

    def column_names(self) -> list[str]:
        return [""] * len(self) if self.r_names is None else self.r_names.tolist()

    def row_labels(self) -> AnyArray:
        """The row names as text, numbered rows included."""
        if self.row_names is not None and self.row_names.dtype == object:
            return self.row_names
        if self.row_names is None:
            if self.elements and self.elements[0]._origin:
                return row_texts(np.arange(1, self.n_rows + 1).astype(ROW_NUMBERS))
            return numbered_labels(self.n_rows)
        return row_texts(self.row_names)

    def own_row_labels(self) -> Labels:
        """The row names that a matrix or a result inherits: none when the rows are just numbered."""
        return None if self.row_names is None else self.row_labels()

    def with_columns(self, columns: Iterable[Any], names: LabelsLike = None) -> DataFrame:
        """Other columns for the same rows, by default under the same names."""
        return DataFrame(columns, self.r_names if names is None else names, self.row_names, self.n_rows)

    def with_factors_as_codes(self) -> DataFrame:
        """The frame with each factor replaced by its integer codes."""
        return self.with_columns(Vector(x.data) if isinstance(x, Factor) else x for x in self)

    def copy(self) -> Self:
        twin = super().copy()
        twin.elements = [as_column(column) for column in twin.elements]
        return twin

    def take(self, positions: Ints) -> DataFrame:
        """The columns at 0-based positions."""
        names = self.column_names()
        chosen = positions.tolist()
        return self.restored(
            self.with_columns([self.elements[j] for j in chosen], make_unique([names[j] for j in chosen]))
        )

    def take_rows(self, positions: Ints) -> DataFrame:
        """The rows at 0-based positions; -1 and past the end give rows of NA."""
        part = object.__new__(type(self))
        part.__dict__.update(
            self.__dict__,
            elements=[as_column(column_rows(column, positions)) for column in self.elements],
            row_names=self._row_names_at(positions),
            n_rows=len(positions),
            attributes=dict(self.attributes),
        )
        return part

    def _row_names_at(self, positions: Ints) -> AnyArray:
        """Rows that repeat, or are not there, get names that tell them apart."""
        lowest, highest = storage.extremes(positions)
        if self.row_names is None:
            names = storage.stored(positions + 1)
            if lowest < 0 or highest >= self.n_rows:
                names = storage.with_na(names, (positions < 0) | (positions >= self.n_rows))
            names = names.view(ROW_NUMBERS) if names.dtype == ROW_NUMBERS else names
        else:
            names = storage.take(self.row_names, positions)
        ranked = np.sort(positions)
        if not (storage.has_na(names) or np.count_nonzero(ranked[1:] == ranked[:-1])):
            return names
        if names.dtype != object:
            kind = ROW_NUMBERS if self.row_names is None else self.row_names.dtype
            names = storage.with_na(row_texts(names.view(kind)), storage.is_na(names))
        return storage.strings(make_unique(["NA" if text is None else text for text in names]))

    def spread_columns(self) -> list[tuple[str, Any]]:
        """Named flat columns, with each matrix or nested frame spread into its own. A list stays a list."""
        return [part for name, column in self.named_elements() for part in spread(name, column)]

    def to_matrix(self) -> Array:
        """R's as.matrix: numbers if every column has them, else the columns as they print."""
        parts = self.spread_columns()
        columns = [column for _, column in parts]
        for name, column in parts:
            if not isinstance(column, Vector):
                raise Unsupported(f"column '{name}' is a list, so the data frame cannot become a matrix")
        r_type = storage.common_type(x.r_type if x.has_numbers else "character" for x in columns)
        if r_type == "character":
            cells = [_as_shown(column)[:, None] for column in columns]
        else:
            cells = [storage.coerce(column.data, r_type)[:, None] for column in columns]
        if self.n_rows * len(cells) > CELLS_IN_A_SIMPLE_JOB and len(cells := rejoined(cells)) == 1:
            data = cells[0]
        else:
            data = np.empty((self.n_rows, len(columns)), dtype=storage.DTYPES[r_type], order="F")
            np.concatenate(cells or [data], 1, data)
        matrix = Array(data, (self.own_row_labels(), [name for name, _ in parts]))
        return matrix.traced(columns[0]) if columns else matrix


def _as_shown(column: Vector) -> AnyArray:
    if column.has_text or column.r_type == "logical":
        return column.texts()
    return storage.with_na(storage.strings(hooks.formatted(column)), column.is_na())


def _is_meant_as_labels(x: DataFrame, name: str, value: Any) -> bool:
    """Whether `x.name = value` is pandas' way to rename, rather than R's way to add a column."""
    if name == "row_names":
        return not (value is None or isinstance(value, np.ndarray))
    if name not in ("columns", "names", "colnames", "index", "rownames") or name in x.column_names():
        return False
    if value is None or is_scalar(value):
        return False
    is_by_column = name not in ("index", "rownames")
    if not isinstance(value, Value):
        return not is_by_column or len(hooks.as_value(value)) != x.n_rows or x.n_rows == len(x)
    return is_by_column and value.r_type == "character" and len(value) == len(x) != x.n_rows


def as_column(x: Any) -> Any:
    """A value of our own, made ready to be a column: no names, and no growing by assignment."""
    if type(x) is Vector and x.r_names is None:
        x._is_column = True
        return x
    column = hooks.as_value(x)
    if isinstance(column, Vector):
        if column.ndim > 2:
            raise RError(f"a data frame column cannot be an array of {column.ndim} dimensions")
        if column.ndim == 1 and (column.r_names is not None or isinstance(column, Array)):
            column = column.like(column.data).traced(column)
    elif not isinstance(column, List):
        raise RError(f"a {column.r_class[0]} cannot be a data frame column")
    column._is_column = True
    return column


def column_rows(column: Any, positions: Ints) -> Any:
    """A column's rows. The frame has the row names, so a matrix need not."""
    if isinstance(column, Array):
        part = column.rearranged(storage.take(column._data, positions), (None, column.dimnames[1]), None)
        return part.traced(column, positions)
    if "class" in column.attributes and not isinstance(column, DataFrame) and hooks.has_methods(column):
        own = hooks.dispatch("[", column, Vector(storage.with_na(positions + 1, positions < 0)))
        if own is not NotImplemented:
            return own
    return column.take_rows(positions)


def spread(name: str, column: Any) -> list[tuple[str, Any]]:
    if isinstance(column, DataFrame):
        inner = column.spread_columns()
        return [(f"{name}.{own}" if len(inner) > 1 else own, part) for own, part in inner]
    if not isinstance(column, Array):
        return [(name, column)]
    width, labels = column.shape[1], column.dimnames[1]
    suffixes = range(1, width + 1) if labels is None else labels
    names = [name] if width == 1 else [f"{name}.{suffix}" for suffix in suffixes]
    return [(own, Vector(column.data[:, j]).traced(column)) for j, own in enumerate(names)]


def make_unique(names: Sequence[str], sep: str = ".") -> list[str]:
    """Number the repeats among names: a, a.1, a.2."""
    taken, seen, result = set(names), set(), []
    repeats: Counter[str] = Counter()
    for name in names:
        unique = name
        while name in seen and unique in taken:
            repeats[name] += 1
            unique = f"{name}{sep}{repeats[name]}"
        seen.add(name)
        taken.add(unique)
        result.append(name if unique is name else respelled(name, unique))
    return result
