# Written by `python -m tools.exports`.
# ruff: noqa: E501, I001
# fmt: off
from .base.datasets import USArrests as USArrests
from .base.datasets import USJudgeRatings as USJudgeRatings
from .base.datasets import airquality as airquality
from .base.datasets import cars as cars
from .base.datasets import crabs as crabs
from .base.datasets import eurodist as eurodist
from .base.datasets import faithful as faithful
from .base.datasets import fgl as fgl
from .base.datasets import galaxies as galaxies
from .base.datasets import geyser as geyser
from .base.datasets import iris as iris
from .base.datasets import iris3 as iris3
from .base.datasets import mtcars as mtcars
from .base.datasets import precip as precip
from .base.datasets import state_abb as state_abb
from .base.datasets import state_name as state_name
from .base.datasets import state_region as state_region
from .base.datasets import state_x77 as state_x77
from .base.datasets import swiss as swiss
from .base.datasets import trees as trees
from .base.datasets import volcano as volcano
from .base.datasets import women as women
from .crosscheck.convert import to_r as to_r
from .crosscheck.convert import from_r as from_r
from .values import Array as Array
from .values import DataFrame as DataFrame
from .values import Factor as Factor
from .values import List as List
from .values import Positions as Positions
from .values import Table as Table
from .values import Vector as Vector
from .values.arithmetic import not_ as not_
from .values.arithmetic import operate as operate
from .values.calls import named as named
from .values.calls import quoted as quoted
from .values.conditions import RError as RError
from .values.conditions import RWarning as RWarning
from .values.extraction import field as field
from .values.generics import render as render
from .values.generics import formatted as formatted
from .values.generics import predict as predict
from .values.generics import fitted as fitted
from .values.generics import summary as summary
from .values.scalars import NA as NA
from .values.scalars import NA_integer_ as NA_integer_
from .values.scalars import NA_real_ as NA_real_
from .values.scalars import NA_character_ as NA_character_
from .values.scalars import NaN as NaN
from .values.scalars import Inf as Inf
from .values.scalars import pi as pi
from .values.scalars import Integer as Integer

__version__: str
__all__ = ['USArrests', 'USJudgeRatings', 'airquality', 'cars', 'crabs', 'eurodist', 'faithful', 'fgl', 'galaxies', 'geyser', 'iris', 'iris3', 'mtcars', 'precip', 'state_abb', 'state_name', 'state_region', 'state_x77', 'swiss', 'trees', 'volcano', 'women', 'to_r', 'from_r', 'Array', 'DataFrame', 'Factor', 'List', 'Positions', 'Table', 'Vector', 'not_', 'operate', 'named', 'quoted', 'RError', 'RWarning', 'field', 'render', 'formatted', 'predict', 'fitted', 'summary', 'NA', 'NA_integer_', 'NA_real_', 'NA_character_', 'NaN', 'Inf', 'pi', 'Integer']
