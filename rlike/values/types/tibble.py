"""The kind of data frame that readxl gives."""

from __future__ import annotations

from typing import Any, Self

from rlike.numeric.arrays import Ints
from rlike.values.types.frame import DataFrame


class Tibble(DataFrame):
    """A data frame whose parts have no row names, and of which one column, `x[:, 1]`, is still a frame."""

    R_CLASS = ("tbl_df", "tbl", "data.frame")

    def __getitem__(self, key: Any) -> Any:
        is_by_row_and_column = type(key) is tuple and key[-1] is not Ellipsis
        return self.nodrop[key] if is_by_row_and_column else super().__getitem__(key)

    def restored(self, part: DataFrame, keeps_attributes: bool = False) -> Self:
        twin = super().restored(part, keeps_attributes)
        twin.row_names = None
        return twin

    def take_rows(self, positions: Ints) -> DataFrame:
        return self.restored(super().take_rows(positions), keeps_attributes=True)
