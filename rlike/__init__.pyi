# Written by `python -m tools.exports`.
# ruff: noqa: E501, F401, I001
# fmt: off
# mypy: disable-error-code="overload-overlap, overload-cannot-match"
from .base.apply.apply_outer import apply as apply
from .base.apply.apply_outer import outer as outer
from .base.apply.lapply import lapply as lapply
from .base.apply.lapply import sapply as sapply
from .base.apply.lapply import vapply as vapply
from .base.apply.lapply import mapply as mapply
from .base.apply.lapply import Map as Map
from .base.apply.lapply import Reduce as Reduce
from .base.apply.lapply import Filter as Filter
from .base.apply.lapply import do_call as do_call
from .base.apply.lapply import replicate as replicate
from .base.apply.lapply import Vectorize as Vectorize
from .base.apply.lapply import combn as combn
from .base.apply.searching import Position as Position
from .base.apply.searching import Find as Find
from .base.apply.searching import rapply as rapply
from .base.apply.searching import simplify2array as simplify2array
from .base.apply.searching import asplit as asplit
from .base.datasets.data import dataset as dataset
from .base.datasets.data import data as data
from .base.frames.by import by as by
from .base.frames.by import reorder as reorder
from .base.frames.by import unsplit as unsplit
from .base.frames.by import set_split as set_split
from .base.frames.cbind_rbind import cbind as cbind
from .base.frames.cbind_rbind import rbind as rbind
from .base.frames.contingency_tables import table as table
from .base.frames.contingency_tables import tabulate as tabulate
from .base.frames.contingency_tables import margin_table as margin_table
from .base.frames.contingency_tables import marginSums as marginSums
from .base.frames.contingency_tables import prop_table as prop_table
from .base.frames.contingency_tables import proportions as proportions
from .base.frames.contingency_tables import addmargins as addmargins
from .base.frames.data_frame import data_frame as data_frame
from .base.frames.data_frame import as_data_frame as as_data_frame
from .base.frames.data_frame import expand_grid as expand_grid
from .base.frames.data_masks import with_ as with_
from .base.frames.data_masks import within as within
from .base.frames.data_masks import subset as subset
from .base.frames.data_masks import transform as transform
from .base.frames.grouping import split as split
from .base.frames.grouping import split_data_frame as split_data_frame
from .base.frames.grouping import tapply as tapply
from .base.frames.grouping import ave as ave
from .base.frames.grouping import rowsum as rowsum
from .base.frames.grouping import aggregate as aggregate
from .base.frames.merge import merge as merge
from .base.frames.reshape import stack as stack
from .base.frames.reshape import unstack as unstack
from .base.frames.reshape import reshape as reshape
from .base.frames.rows import complete_cases as complete_cases
from .base.frames.rows import na_omit as na_omit
from .base.frames.rows import na_exclude as na_exclude
from .base.frames.rows import na_fail as na_fail
from .base.frames.rows import na_pass as na_pass
from .base.frames.structure import str as str
from .base.io.cat import cat as cat
from .base.io.cat import writeLines as writeLines
from .base.io.cat import write as write
from .base.io.connections import file as file
from .base.io.connections import url as url
from .base.io.connections import gzfile as gzfile
from .base.io.connections import bzfile as bzfile
from .base.io.connections import xzfile as xzfile
from .base.io.connections import unz as unz
from .base.io.connections import gzcon as gzcon
from .base.io.connections import textConnection as textConnection
from .base.io.connections import textConnectionValue as textConnectionValue
from .base.io.connections import open as open
from .base.io.connections import isOpen as isOpen
from .base.io.connections import close as close
from .base.io.connections import flush as flush
from .base.io.connections import stdin as stdin
from .base.io.connections import stdout as stdout
from .base.io.connections import stderr as stderr
from .base.io.console import print as print
from .base.io.console import show as show
from .base.io.console import options as options
from .base.io.console import getOption as getOption
from .base.io.delimited.column_types import type_convert as type_convert
from .base.io.folders import list_files as list_files
from .base.io.folders import dir as dir
from .base.io.folders import list_dirs as list_dirs
from .base.io.folders import Sys_glob as Sys_glob
from .base.io.folders import file_create as file_create
from .base.io.folders import file_remove as file_remove
from .base.io.folders import unlink as unlink
from .base.io.folders import file_rename as file_rename
from .base.io.folders import file_copy as file_copy
from .base.io.folders import download_file as download_file
from .base.io.folders import unzip as unzip
from .base.io.paths import file_path as file_path
from .base.io.paths import basename as basename
from .base.io.paths import dirname as dirname
from .base.io.paths import file_exists as file_exists
from .base.io.paths import dir_exists as dir_exists
from .base.io.paths import file_size as file_size
from .base.io.paths import path_expand as path_expand
from .base.io.paths import normalizePath as normalizePath
from .base.io.paths import file_ext as file_ext
from .base.io.paths import file_path_sans_ext as file_path_sans_ext
from .base.io.paths import dir_create as dir_create
from .base.io.paths import tempdir as tempdir
from .base.io.paths import tempfile as tempfile
from .base.io.progress_bar import txtProgressBar as txtProgressBar
from .base.io.progress_bar import setTxtProgressBar as setTxtProgressBar
from .base.io.progress_bar import getTxtProgressBar as getTxtProgressBar
from .base.io.rds_rdata import readRDS as readRDS
from .base.io.rds_rdata import load as load
from .base.io.rds_rdata import saveRDS as saveRDS
from .base.io.rds_rdata import save as save
from .base.io.rds_rdata import save_image as save_image
from .base.io.rds_rdata import dget as dget
from .base.io.read_excel import excel_sheets as excel_sheets
from .base.io.read_excel import read_excel as read_excel
from .base.io.read_excel import read_xlsx as read_xlsx
from .base.io.read_excel import read_xls as read_xls
from .base.io.read_fwf import read_fwf as read_fwf
from .base.io.read_fwf import count_fields as count_fields
from .base.io.read_table import read_table as read_table
from .base.io.read_table import read_csv as read_csv
from .base.io.read_table import read_csv2 as read_csv2
from .base.io.read_table import read_delim as read_delim
from .base.io.read_table import read_delim2 as read_delim2
from .base.io.scan import readLines as readLines
from .base.io.scan import scan as scan
from .base.io.sink import sink as sink
from .base.io.sink import sink_number as sink_number
from .base.io.sink import capture_output as capture_output
from .base.io.sink import readline as readline
from .base.io.write_table import write_table as write_table
from .base.io.write_table import write_csv as write_csv
from .base.io.write_table import write_csv2 as write_csv2
from .base.linalg.as_dist import as_dist as as_dist
from .base.linalg.decompositions import chol as chol
from .base.linalg.decompositions import eigen as eigen
from .base.linalg.decompositions import svd as svd
from .base.linalg.decompositions import La_svd as La_svd
from .base.linalg.fft import fft as fft
from .base.linalg.fractions import fractions as fractions
from .base.linalg.fractions import as_fractions as as_fractions
from .base.linalg.kappa import kappa as kappa
from .base.linalg.kappa import rcond as rcond
from .base.linalg.margins import colSums as colSums
from .base.linalg.margins import rowSums as rowSums
from .base.linalg.margins import colMeans as colMeans
from .base.linalg.margins import rowMeans as rowMeans
from .base.linalg.margins import sweep as sweep
from .base.linalg.margins import slice_index as slice_index
from .base.linalg.matrices import matrix as matrix
from .base.linalg.matrices import array as array
from .base.linalg.matrices import t as t
from .base.linalg.matrices import aperm as aperm
from .base.linalg.matrices import drop as drop
from .base.linalg.matrices import diag as diag
from .base.linalg.matrices import set_diag as set_diag
from .base.linalg.matrices import row as row
from .base.linalg.matrices import col as col
from .base.linalg.matrices import lower_tri as lower_tri
from .base.linalg.matrices import upper_tri as upper_tri
from .base.linalg.matrices import toeplitz as toeplitz
from .base.linalg.matrices import arrayInd as arrayInd
from .base.linalg.matrix_products import crossprod as crossprod
from .base.linalg.matrix_products import tcrossprod as tcrossprod
from .base.linalg.matrix_products import kronecker as kronecker
from .base.linalg.matrix_products import norm as norm
from .base.linalg.matrix_products import isSymmetric as isSymmetric
from .base.linalg.max_col import max_col as max_col
from .base.linalg.qr import qr as qr
from .base.linalg.qr import qr_Q as qr_Q
from .base.linalg.qr import qr_R as qr_R
from .base.linalg.qr import qr_X as qr_X
from .base.linalg.qr import qr_coef as qr_coef
from .base.linalg.qr import qr_solve as qr_solve
from .base.linalg.qr import qr_qy as qr_qy
from .base.linalg.qr import qr_qty as qr_qty
from .base.linalg.qr import qr_fitted as qr_fitted
from .base.linalg.qr import qr_resid as qr_resid
from .base.linalg.qr import Null as Null
from .base.linalg.scale import scale as scale
from .base.linalg.solve import solve as solve
from .base.linalg.solve import backsolve as backsolve
from .base.linalg.solve import forwardsolve as forwardsolve
from .base.linalg.solve import chol2inv as chol2inv
from .base.linalg.solve import ginv as ginv
from .base.linalg.solve import det as det
from .base.linalg.solve import determinant as determinant
from .base.programming.attaching import attach as attach
from .base.programming.attaching import detach as detach
from .base.programming.catching import tryCatch as tryCatch
from .base.programming.catching import try_ as try_
from .base.programming.catching import geterrmessage as geterrmessage
from .base.programming.catching import withCallingHandlers as withCallingHandlers
from .base.programming.catching import withRestarts as withRestarts
from .base.programming.catching import invokeRestart as invokeRestart
from .base.programming.catching import tryInvokeRestart as tryInvokeRestart
from .base.programming.catching import signalCondition as signalCondition
from .base.programming.catching import withVisible as withVisible
from .base.programming.catching import suppressWarnings as suppressWarnings
from .base.programming.catching import suppressMessages as suppressMessages
from .base.programming.code import quote as quote
from .base.programming.code import expression as expression
from .base.programming.code import bquote as bquote
from .base.programming.code import substitute as substitute
from .base.programming.code import eval as eval
from .base.programming.code import eval_parent as eval_parent
from .base.programming.code import evalq as evalq
from .base.programming.code import local as local
from .base.programming.code import parse as parse
from .base.programming.code import str2lang as str2lang
from .base.programming.code import str2expression as str2expression
from .base.programming.code import deparse as deparse
from .base.programming.code import deparse1 as deparse1
from .base.programming.code import dput as dput
from .base.programming.code import call as call
from .base.programming.code import as_call as as_call
from .base.programming.code import as_name as as_name
from .base.programming.code import as_symbol as as_symbol
from .base.programming.code import as_expression as as_expression
from .base.programming.code import is_call as is_call
from .base.programming.code import is_name as is_name
from .base.programming.code import is_symbol as is_symbol
from .base.programming.code import is_expression as is_expression
from .base.programming.code import is_language as is_language
from .base.programming.code import all_names as all_names
from .base.programming.code import all_vars as all_vars
from .base.programming.conditions import simpleCondition as simpleCondition
from .base.programming.conditions import simpleError as simpleError
from .base.programming.conditions import simpleWarning as simpleWarning
from .base.programming.conditions import simpleMessage as simpleMessage
from .base.programming.conditions import errorCondition as errorCondition
from .base.programming.conditions import warningCondition as warningCondition
from .base.programming.conditions import conditionMessage as conditionMessage
from .base.programming.conditions import conditionCall as conditionCall
from .base.programming.derivatives import D as D
from .base.programming.derivatives import deriv as deriv
from .base.programming.derivatives import deriv3 as deriv3
from .base.programming.function_parts import body as body
from .base.programming.function_parts import formals as formals
from .base.programming.function_parts import formalArgs as formalArgs
from .base.programming.function_parts import args as args
from .base.programming.function_parts import set_body as set_body
from .base.programming.function_parts import set_formals as set_formals
from .base.programming.function_parts import alist as alist
from .base.programming.function_parts import as_function as as_function
from .base.programming.functions import identity as identity
from .base.programming.functions import match_fun as match_fun
from .base.programming.functions import Negate as Negate
from .base.programming.functions import match_arg as match_arg
from .base.programming.methods import methods as methods
from .base.programming.methods import getS3method as getS3method
from .base.programming.methods import registerS3method as registerS3method
from .base.programming.methods import is_ as is_
from .base.programming.methods import oldClass as oldClass
from .base.programming.methods import I as I
from .base.programming.operators import not_ as not_
from .base.programming.operators import operate as operate
from .base.programming.operators import field as field
from .base.programming.session_info import sessionInfo as sessionInfo
from .base.programming.session_info import object_size as object_size
from .base.programming.shorthands import seq_int as seq_int
from .base.programming.shorthands import sort_int as sort_int
from .base.programming.shorthands import rep_int as rep_int
from .base.programming.shorthands import sort_by as sort_by
from .base.programming.shorthands import storage_mode as storage_mode
from .base.programming.shorthands import hasName as hasName
from .base.programming.shorthands import mat_or_vec as mat_or_vec
from .base.programming.shorthands import data_class as data_class
from .base.programming.shorthands import getElement as getElement
from .base.programming.shorthands import list2DF as list2DF
from .base.programming.shorthands import as_null as as_null
from .base.programming.shorthands import logb as logb
from .base.programming.shorthands import pmax_int as pmax_int
from .base.programming.shorthands import pmin_int as pmin_int
from .base.programming.shorthands import ngettext as ngettext
from .base.programming.signals import stop as stop
from .base.programming.signals import warning as warning
from .base.programming.signals import message as message
from .base.programming.signals import stopifnot as stopifnot
from .base.programming.system import getRversion as getRversion
from .base.programming.system import gc as gc
from .base.programming.system import warnings as warnings
from .base.programming.system import date as date
from .base.programming.system import Sys_info as Sys_info
from .base.programming.system import Sys_getenv as Sys_getenv
from .base.programming.system import Sys_setenv as Sys_setenv
from .base.programming.system import Sys_getlocale as Sys_getlocale
from .base.programming.system import Sys_setlocale as Sys_setlocale
from .base.programming.timing import proc_time as proc_time
from .base.programming.timing import system_time as system_time
from .base.programming.timing import Sys_sleep as Sys_sleep
from .base.programming.variables import as_environment as as_environment
from .base.programming.variables import new_env as new_env
from .base.programming.variables import list2env as list2env
from .base.programming.variables import globalenv as globalenv
from .base.programming.variables import emptyenv as emptyenv
from .base.programming.variables import baseenv as baseenv
from .base.programming.variables import environment as environment
from .base.programming.variables import set_environment as set_environment
from .base.programming.variables import parent_frame as parent_frame
from .base.programming.variables import parent_env as parent_env
from .base.programming.variables import environmentName as environmentName
from .base.programming.variables import is_environment as is_environment
from .base.programming.variables import get as get
from .base.programming.variables import get0 as get0
from .base.programming.variables import mget as mget
from .base.programming.variables import exists as exists
from .base.programming.variables import assign as assign
from .base.programming.variables import ls as ls
from .base.programming.variables import rm as rm
from .base.programming.variables import eapply as eapply
from .base.reports.kable import kable as kable
from .base.reports.kable import include_graphics as include_graphics
from .base.series.combining import ts_union as ts_union
from .base.series.combining import ts_intersect as ts_intersect
from .base.series.filtering import filter as filter
from .base.series.filtering import lag as lag
from .base.series.filtering import convolve as convolve
from .base.series.ts import ts as ts
from .base.series.ts import is_ts as is_ts
from .base.series.ts import as_ts as as_ts
from .base.series.ts import tsp as tsp
from .base.series.ts import frequency as frequency
from .base.series.ts import time as time
from .base.series.ts import cycle as cycle
from .base.series.ts import start as start
from .base.series.ts import end as end
from .base.series.ts import window as window
from .base.text.abbreviate import abbreviate as abbreviate
from .base.text.codes import strtoi as strtoi
from .base.text.codes import utf8ToInt as utf8ToInt
from .base.text.codes import intToUtf8 as intToUtf8
from .base.text.formatting import format as format
from .base.text.formatting import formatC as formatC
from .base.text.formatting import prettyNum as prettyNum
from .base.text.grep import grepl as grepl
from .base.text.grep import grep as grep
from .base.text.grep import sub as sub
from .base.text.grep import gsub as gsub
from .base.text.grep import strsplit as strsplit
from .base.text.grep import trimws as trimws
from .base.text.make_names import make_names as make_names
from .base.text.make_names import make_unique as make_unique
from .base.text.matches import regexpr as regexpr
from .base.text.matches import gregexpr as gregexpr
from .base.text.matches import regexec as regexec
from .base.text.matches import regmatches as regmatches
from .base.text.matches import set_regmatches as set_regmatches
from .base.text.p_values import format_pval as format_pval
from .base.text.p_values import symnum as symnum
from .base.text.partial_matching import pmatch as pmatch
from .base.text.partial_matching import charmatch as charmatch
from .base.text.pasting import paste as paste
from .base.text.pasting import paste0 as paste0
from .base.text.pasting import toString as toString
from .base.text.pasting import strrep as strrep
from .base.text.pasting import sQuote as sQuote
from .base.text.pasting import dQuote as dQuote
from .base.text.pasting import noquote as noquote
from .base.text.sprintf import sprintf as sprintf
from .base.text.sprintf import gettextf as gettextf
from .base.text.strings import nchar as nchar
from .base.text.strings import nzchar as nzchar
from .base.text.strings import substr as substr
from .base.text.strings import substring as substring
from .base.text.strings import set_substring as set_substring
from .base.text.strings import set_substr as set_substr
from .base.text.strings import strtrim as strtrim
from .base.text.strings import toupper as toupper
from .base.text.strings import tolower as tolower
from .base.text.strings import casefold as casefold
from .base.text.strings import chartr as chartr
from .base.text.strings import startsWith as startsWith
from .base.text.strings import endsWith as endsWith
from .base.text.strwrap import strwrap as strwrap
from .base.times.difftime import difftime as difftime
from .base.times.difftime import as_difftime as as_difftime
from .base.times.difftime import units as units
from .base.times.difftime import set_units as set_units
from .base.times.reading import as_Date as as_Date
from .base.times.reading import as_POSIXct as as_POSIXct
from .base.times.reading import as_POSIXlt as as_POSIXlt
from .base.times.reading import strptime as strptime
from .base.times.reading import ISOdatetime as ISOdatetime
from .base.times.reading import ISOdate as ISOdate
from .base.times.reading import Sys_time as Sys_time
from .base.times.reading import Sys_Date as Sys_Date
from .base.times.reading import Sys_timezone as Sys_timezone
from .base.times.reading import OlsonNames as OlsonNames
from .base.times.writing import strftime as strftime
from .base.times.writing import weekdays as weekdays
from .base.times.writing import months as months
from .base.times.writing import quarters as quarters
from .base.times.writing import julian as julian
from .base.vectors.attributes import class_ as class_
from .base.vectors.attributes import typeof as typeof
from .base.vectors.attributes import mode as mode
from .base.vectors.attributes import inherits as inherits
from .base.vectors.attributes import unclass as unclass
from .base.vectors.attributes import set_class as set_class
from .base.vectors.attributes import set_oldClass as set_oldClass
from .base.vectors.attributes import attributes as attributes
from .base.vectors.attributes import attr as attr
from .base.vectors.attributes import set_attr as set_attr
from .base.vectors.attributes import structure as structure
from .base.vectors.attributes import set_attributes as set_attributes
from .base.vectors.bitwise import bitwAnd as bitwAnd
from .base.vectors.bitwise import bitwOr as bitwOr
from .base.vectors.bitwise import bitwXor as bitwXor
from .base.vectors.bitwise import bitwShiftL as bitwShiftL
from .base.vectors.bitwise import bitwShiftR as bitwShiftR
from .base.vectors.building import c as c
from .base.vectors.building import unlist as unlist
from .base.vectors.building import vector as vector
from .base.vectors.building import numeric as numeric
from .base.vectors.building import double as double
from .base.vectors.building import integer as integer
from .base.vectors.building import logical as logical
from .base.vectors.building import character as character
from .base.vectors.coercion import as_numeric as as_numeric
from .base.vectors.coercion import as_double as as_double
from .base.vectors.coercion import as_integer as as_integer
from .base.vectors.coercion import as_logical as as_logical
from .base.vectors.coercion import as_character as as_character
from .base.vectors.coercion import as_complex as as_complex
from .base.vectors.coercion import as_vector as as_vector
from .base.vectors.coercion import as_list as as_list
from .base.vectors.coercion import as_matrix as as_matrix
from .base.vectors.coercion import data_matrix as data_matrix
from .base.vectors.coercion import as_array as as_array
from .base.vectors.coercion import as_table as as_table
from .base.vectors.comparing import identical as identical
from .base.vectors.comparing import all_equal as all_equal
from .base.vectors.cumulative import cumsum as cumsum
from .base.vectors.cumulative import cumprod as cumprod
from .base.vectors.cumulative import cummax as cummax
from .base.vectors.cumulative import cummin as cummin
from .base.vectors.factors import factor as factor
from .base.vectors.factors import as_factor as as_factor
from .base.vectors.factors import ordered as ordered
from .base.vectors.factors import gl as gl
from .base.vectors.factors import levels as levels
from .base.vectors.factors import nlevels as nlevels
from .base.vectors.factors import set_levels as set_levels
from .base.vectors.factors import droplevels as droplevels
from .base.vectors.factors import relevel as relevel
from .base.vectors.factors import interaction as interaction
from .base.vectors.factors import cut as cut
from .base.vectors.factors import findInterval as findInterval
from .base.vectors.factors import as_ordered as as_ordered
from .base.vectors.factors import addNA as addNA
from .base.vectors.lists import list as list
from .base.vectors.maths import sqrt as sqrt
from .base.vectors.maths import exp as exp
from .base.vectors.maths import expm1 as expm1
from .base.vectors.maths import log1p as log1p
from .base.vectors.maths import log2 as log2
from .base.vectors.maths import log10 as log10
from .base.vectors.maths import sin as sin
from .base.vectors.maths import cos as cos
from .base.vectors.maths import tan as tan
from .base.vectors.maths import asin as asin
from .base.vectors.maths import acos as acos
from .base.vectors.maths import atan as atan
from .base.vectors.maths import sinh as sinh
from .base.vectors.maths import cosh as cosh
from .base.vectors.maths import tanh as tanh
from .base.vectors.maths import atanh as atanh
from .base.vectors.maths import floor as floor
from .base.vectors.maths import ceiling as ceiling
from .base.vectors.maths import trunc as trunc
from .base.vectors.maths import log as log
from .base.vectors.maths import atan2 as atan2
from .base.vectors.maths import abs as abs
from .base.vectors.maths import sign as sign
from .base.vectors.maths import round as round
from .base.vectors.maths import signif as signif
from .base.vectors.maths import zapsmall as zapsmall
from .base.vectors.maths import gamma as gamma
from .base.vectors.maths import lgamma as lgamma
from .base.vectors.maths import digamma as digamma
from .base.vectors.maths import beta as beta
from .base.vectors.maths import factorial as factorial
from .base.vectors.maths import choose as choose
from .base.vectors.maths import Re as Re
from .base.vectors.maths import Im as Im
from .base.vectors.maths import Mod as Mod
from .base.vectors.maths import asinh as asinh
from .base.vectors.maths import acosh as acosh
from .base.vectors.maths import trigamma as trigamma
from .base.vectors.maths import lfactorial as lfactorial
from .base.vectors.maths import lbeta as lbeta
from .base.vectors.maths import lchoose as lchoose
from .base.vectors.maths import Arg as Arg
from .base.vectors.maths import Conj as Conj
from .base.vectors.names_and_dims import length as length
from .base.vectors.names_and_dims import lengths as lengths
from .base.vectors.names_and_dims import dim as dim
from .base.vectors.names_and_dims import nrow as nrow
from .base.vectors.names_and_dims import ncol as ncol
from .base.vectors.names_and_dims import NROW as NROW
from .base.vectors.names_and_dims import NCOL as NCOL
from .base.vectors.names_and_dims import names as names
from .base.vectors.names_and_dims import dimnames as dimnames
from .base.vectors.names_and_dims import rownames as rownames
from .base.vectors.names_and_dims import colnames as colnames
from .base.vectors.names_and_dims import row_names as row_names
from .base.vectors.names_and_dims import set_names as set_names
from .base.vectors.names_and_dims import setNames as setNames
from .base.vectors.names_and_dims import unname as unname
from .base.vectors.names_and_dims import set_dimnames as set_dimnames
from .base.vectors.names_and_dims import set_rownames as set_rownames
from .base.vectors.names_and_dims import set_row_names as set_row_names
from .base.vectors.names_and_dims import set_colnames as set_colnames
from .base.vectors.names_and_dims import set_dim as set_dim
from .base.vectors.names_and_dims import set_length as set_length
from .base.vectors.names_and_dims import labels as labels
from .base.vectors.ordering import xtfrm as xtfrm
from .base.vectors.ordering import order as order
from .base.vectors.ordering import sort_list as sort_list
from .base.vectors.ordering import sort as sort
from .base.vectors.ordering import rank as rank
from .base.vectors.ordering import which as which
from .base.vectors.ordering import which_max as which_max
from .base.vectors.ordering import which_min as which_min
from .base.vectors.pmax_pmin import pmax as pmax
from .base.vectors.pmax_pmin import pmin as pmin
from .base.vectors.predicates import is_na as is_na
from .base.vectors.predicates import is_nan as is_nan
from .base.vectors.predicates import is_finite as is_finite
from .base.vectors.predicates import is_infinite as is_infinite
from .base.vectors.predicates import anyNA as anyNA
from .base.vectors.predicates import is_null as is_null
from .base.vectors.predicates import is_numeric as is_numeric
from .base.vectors.predicates import is_integer as is_integer
from .base.vectors.predicates import is_double as is_double
from .base.vectors.predicates import is_complex as is_complex
from .base.vectors.predicates import is_logical as is_logical
from .base.vectors.predicates import is_character as is_character
from .base.vectors.predicates import is_function as is_function
from .base.vectors.predicates import is_atomic as is_atomic
from .base.vectors.predicates import is_recursive as is_recursive
from .base.vectors.predicates import is_object as is_object
from .base.vectors.predicates import is_factor as is_factor
from .base.vectors.predicates import is_ordered as is_ordered
from .base.vectors.predicates import is_list as is_list
from .base.vectors.predicates import is_data_frame as is_data_frame
from .base.vectors.predicates import is_array as is_array
from .base.vectors.predicates import is_matrix as is_matrix
from .base.vectors.predicates import is_table as is_table
from .base.vectors.predicates import is_vector as is_vector
from .base.vectors.predicates import isTRUE as isTRUE
from .base.vectors.predicates import isFALSE as isFALSE
from .base.vectors.predicates import xor as xor
from .base.vectors.predicates import ifelse as ifelse
from .base.vectors.replacing import replace as replace
from .base.vectors.replacing import set_is_na as set_is_na
from .base.vectors.replacing import set_storage_mode as set_storage_mode
from .base.vectors.replacing import set_mode as set_mode
from .base.vectors.replacing import modifyList as modifyList
from .base.vectors.replacing import jitter as jitter
from .base.vectors.runs import rle as rle
from .base.vectors.runs import inverse_rle as inverse_rle
from .base.vectors.runs import sequence as sequence
from .base.vectors.runs import embed as embed
from .base.vectors.runs import is_unsorted as is_unsorted
from .base.vectors.sequences import seq as seq
from .base.vectors.sequences import seq_len as seq_len
from .base.vectors.sequences import seq_along as seq_along
from .base.vectors.sequences import rep as rep
from .base.vectors.sequences import rep_len as rep_len
from .base.vectors.sequences import rev as rev
from .base.vectors.sequences import append as append
from .base.vectors.sequences import head as head
from .base.vectors.sequences import tail as tail
from .base.vectors.sequences import diff as diff
from .base.vectors.sets import match as match
from .base.vectors.sets import is_element as is_element
from .base.vectors.sets import duplicated as duplicated
from .base.vectors.sets import anyDuplicated as anyDuplicated
from .base.vectors.sets import unique as unique
from .base.vectors.sets import union as union
from .base.vectors.sets import intersect as intersect
from .base.vectors.sets import setdiff as setdiff
from .base.vectors.sets import setequal as setequal
from .base.vectors.special import besselI as besselI
from .base.vectors.special import besselK as besselK
from .base.vectors.special import besselJ as besselJ
from .base.vectors.special import besselY as besselY
from .base.vectors.special import psigamma as psigamma
from .base.vectors.special import cospi as cospi
from .base.vectors.special import sinpi as sinpi
from .base.vectors.special import tanpi as tanpi
from .base.vectors.special import complex as complex
from .base.vectors.sums import sum as sum
from .base.vectors.sums import prod as prod
from .base.vectors.sums import mean as mean
from .base.vectors.sums import max as max
from .base.vectors.sums import min as min
from .base.vectors.sums import range as range
from .base.vectors.sums import any as any
from .base.vectors.sums import all as all
from .classification.comparison import compare_covariances as compare_covariances
from .classification.comparison import compare_shrinkage as compare_shrinkage
from .classification.discriminant_plots import ldahist as ldahist
from .classification.ellipse import ellipse as ellipse
from .classification.ellipse import confidenceEllipse as confidenceEllipse
from .classification.gaussian import gaussian_classifier as gaussian_classifier
from .classification.knn import knn as knn
from .classification.knn import knn_cv as knn_cv
from .classification.lda import lda as lda
from .classification.multinom import multinom as multinom
from .classification.naive_bayes import naiveBayes as naiveBayes
from .classification.nnet import which_is_max as which_is_max
from .classification.nnet import nnet as nnet
from .classification.nnet_training import class_ind as class_ind
from .classification.pictures import plot_regions as plot_regions
from .classification.pictures import plot_boundaries as plot_boundaries
from .classification.pictures import plot_densities as plot_densities
from .classification.pictures import plot_ellipses as plot_ellipses
from .classification.pictures import plot_posteriors as plot_posteriors
from .classification.preparation import whitening as whitening
from .classification.preparation import imputation as imputation
from .classification.qda import qda as qda
from .clustering.agreement import adjustedRandIndex as adjustedRandIndex
from .clustering.agreement import randIndex as randIndex
from .clustering.agreement import classError as classError
from .clustering.agreement import classAgreement as classAgreement
from .clustering.clusplot import clusplot as clusplot
from .clustering.daisy import daisy as daisy
from .clustering.dbscan import dbscan as dbscan
from .clustering.dbscan import kNNdist as kNNdist
from .clustering.dbscan import kNNdistplot as kNNdistplot
from .clustering.dist import dist as dist
from .clustering.fanny import fanny as fanny
from .clustering.gap import clusGap as clusGap
from .clustering.gap import maxSE as maxSE
from .clustering.kmeans import kmeans as kmeans
from .clustering.kmedoids import kmedoids as kmedoids
from .clustering.matrix_plots.corrplot import COL1 as COL1
from .clustering.matrix_plots.corrplot import COL2 as COL2
from .clustering.matrix_plots.corrplot import cor_mtest as cor_mtest
from .clustering.matrix_plots.corrplot import corrplot as corrplot
from .clustering.matrix_plots.corrplot import corrplot_mixed as corrplot_mixed
from .clustering.matrix_plots.heatmap import heatmap as heatmap
from .clustering.pam import pam as pam
from .clustering.silhouette import silhouette as silhouette
from .clustering.silhouette import sortSilhouette as sortSilhouette
from .clustering.trees.agnes_diana import agnes as agnes
from .clustering.trees.agnes_diana import diana as diana
from .clustering.trees.banner import pltree as pltree
from .clustering.trees.banner import bannerplot as bannerplot
from .clustering.trees.dendrogram import as_dendrogram as as_dendrogram
from .clustering.trees.dendrogram import order_dendrogram as order_dendrogram
from .clustering.trees.dendrogram import is_leaf as is_leaf
from .clustering.trees.dendrogram_methods import dendrapply as dendrapply
from .clustering.trees.hclust import hclust as hclust
from .clustering.trees.hclust import as_hclust as as_hclust
from .clustering.trees.hclust import cutree as cutree
from .clustering.trees.hclust import cophenetic as cophenetic
from .clustering.trees.tree_plots import rect_hclust as rect_hclust
from .crosscheck.calls import crosscheck as crosscheck
from .crosscheck.convert import to_r as to_r
from .crosscheck.convert import from_r as from_r
from .density.bandwidth import bw_nrd0 as bw_nrd0
from .density.bandwidth import bw_nrd as bw_nrd
from .density.bandwidth import bandwidth_nrd as bandwidth_nrd
from .density.bandwidth import bw_ucv as bw_ucv
from .density.bandwidth import bw_bcv as bw_bcv
from .density.bandwidth import bw_SJ as bw_SJ
from .density.bandwidth_matrix import hns as hns
from .density.bandwidth_matrix import Hns as Hns
from .density.bandwidth_matrix import hpi as hpi
from .density.bandwidth_matrix import dpik as dpik
from .density.bandwidth_matrix import Hpi as Hpi
from .density.bandwidth_matrix import Hpi_diag as Hpi_diag
from .density.bkde2d import bkde2D as bkde2D
from .density.ecdf import stepfun as stepfun
from .density.ecdf import ecdf as ecdf
from .density.ecdf import knots as knots
from .density.ecdf import plot_ecdf as plot_ecdf
from .density.kde import kde as kde
from .density.kde import contourLevels as contourLevels
from .density.kde2d import kde2d as kde2d
from .density.kernel import density as density
from .density.locpoly import locpoly as locpoly
from .density.mclust import Mclust as Mclust
from .density.mclust import densityMclust as densityMclust
from .density.mixture_arguments import emControl as emControl
from .density.mixture_bic import mclustBIC as mclustBIC
from .density.mixture_plots import clPairs as clPairs
from .density.scatterplot_matrix import scatterplotMatrix as scatterplotMatrix
from .graphics.charts.coplot import co_intervals as co_intervals
from .graphics.charts.coplot import coplot as coplot
from .graphics.charts.filled_contour import filled_contour as filled_contour
from .graphics.charts.interaction_plot import interaction_plot as interaction_plot
from .graphics.charts.page_planning import extendrange as extendrange
from .graphics.charts.page_planning import n2mfrow as n2mfrow
from .graphics.charts.page_planning import layout_show as layout_show
from .graphics.charts.page_planning import display_brewer_pal as display_brewer_pal
from .graphics.charts.page_planning import display_brewer_all as display_brewer_all
from .graphics.charts.pie import pie as pie
from .graphics.charts.split_screen import split_screen as split_screen
from .graphics.charts.split_screen import screen as screen
from .graphics.charts.split_screen import close_screen as close_screen
from .graphics.charts.stem import stem as stem
from .graphics.charts.sunflowerplot import sunflowerplot as sunflowerplot
from .graphics.colour.brewer import brewer_pal as brewer_pal
from .graphics.colour.colours import colors as colors
from .graphics.colour.colours import colours as colours
from .graphics.colour.colours import palette as palette
from .graphics.colour.colours import col2rgb as col2rgb
from .graphics.colour.colours import rgb as rgb
from .graphics.colour.colours import gray as gray
from .graphics.colour.colours import grey as grey
from .graphics.colour.colours import hsv as hsv
from .graphics.colour.colours import hcl as hcl
from .graphics.colour.colours import adjustcolor as adjustcolor
from .graphics.colour.palettes import hcl_pals as hcl_pals
from .graphics.colour.palettes import hcl_colors as hcl_colors
from .graphics.colour.palettes import rainbow as rainbow
from .graphics.colour.palettes import heat_colors as heat_colors
from .graphics.colour.palettes import terrain_colors as terrain_colors
from .graphics.colour.palettes import topo_colors as topo_colors
from .graphics.colour.palettes import cm_colors as cm_colors
from .graphics.colour.palettes import gray_colors as gray_colors
from .graphics.colour.palettes import grey_colors as grey_colors
from .graphics.colour.palettes import colorRampPalette as colorRampPalette
from .graphics.colour.palettes import colorRamp as colorRamp
from .graphics.colour.palettes import palette_colors as palette_colors
from .graphics.engine.animation import ani_options as ani_options
from .graphics.engine.animation import saveGIF as saveGIF
from .graphics.engine.coordinates import xy_coords as xy_coords
from .graphics.engine.devices import dev_new as dev_new
from .graphics.engine.devices import png as png
from .graphics.engine.devices import jpeg as jpeg
from .graphics.engine.devices import pdf as pdf
from .graphics.engine.devices import svg as svg
from .graphics.engine.devices import dev_cur as dev_cur
from .graphics.engine.devices import dev_list as dev_list
from .graphics.engine.devices import dev_set as dev_set
from .graphics.engine.devices import dev_off as dev_off
from .graphics.engine.devices import graphics_off as graphics_off
from .graphics.engine.file_devices import tiff as tiff
from .graphics.engine.file_devices import postscript as postscript
from .graphics.engine.file_devices import cairo_pdf as cairo_pdf
from .graphics.engine.file_devices import dev_copy as dev_copy
from .graphics.engine.file_devices import dev_print as dev_print
from .graphics.engine.file_devices import dev_copy2pdf as dev_copy2pdf
from .graphics.engine.file_devices import dev_hold as dev_hold
from .graphics.engine.file_devices import dev_flush as dev_flush
from .graphics.engine.file_devices import dev_interactive as dev_interactive
from .graphics.engine.par import par as par
from .graphics.engine.par import layout as layout
from .graphics.engine.par import lcm as lcm
from .graphics.engine.window import plot_new as plot_new
from .graphics.engine.window import frame as frame
from .graphics.engine.window import plot_window as plot_window
from .graphics.packages.car_ellipses import car_ellipse as car_ellipse
from .graphics.packages.car_ellipses import dataEllipse as dataEllipse
from .graphics.packages.parcoord import parcoord as parcoord
from .graphics.packages.scatterplot3d import scatterplot3d as scatterplot3d
from .graphics.packages.truehist import truehist as truehist
from .graphics.plots.barplot import barplot as barplot
from .graphics.plots.boxplot import boxplot as boxplot
from .graphics.plots.boxplot import boxplot_stats as boxplot_stats
from .graphics.plots.boxplot import bxp as bxp
from .graphics.plots.contour import contour as contour
from .graphics.plots.contour import contourLines as contourLines
from .graphics.plots.curve import curve as curve
from .graphics.plots.dotchart import dotchart as dotchart
from .graphics.plots.eqscplot import eqscplot as eqscplot
from .graphics.plots.hist import hist as hist
from .graphics.plots.hist import pretty as pretty
from .graphics.plots.hist import nclass_Sturges as nclass_Sturges
from .graphics.plots.hist import nclass_scott as nclass_scott
from .graphics.plots.hist import nclass_FD as nclass_FD
from .graphics.plots.image import image as image
from .graphics.plots.matplot import matplot as matplot
from .graphics.plots.matplot import matlines as matlines
from .graphics.plots.matplot import matpoints as matpoints
from .graphics.plots.mosaic import mosaicplot as mosaicplot
from .graphics.plots.mosaic import spineplot as spineplot
from .graphics.plots.pairs import pairs as pairs
from .graphics.plots.persp import persp as persp
from .graphics.plots.persp import trans3d as trans3d
from .graphics.plots.plot import plot as plot
from .graphics.plots.quincunx import quincunx as quincunx
from .graphics.plots.stars import stars as stars
from .graphics.plots.stripchart import stripchart as stripchart
from .graphics.plots.symbols import symbols as symbols
from .graphics.plots.time_series import plot_ts as plot_ts
from .graphics.plots.time_series import ts_plot as ts_plot
from .graphics.primitives.axes import axis as axis
from .graphics.primitives.axes import axTicks as axTicks
from .graphics.primitives.axes import box as box
from .graphics.primitives.axes import grid as grid
from .graphics.primitives.axes import rug as rug
from .graphics.primitives.chull import chull as chull
from .graphics.primitives.legend import legend as legend
from .graphics.primitives.locating import identify as identify
from .graphics.primitives.locating import locator as locator
from .graphics.primitives.locating import devAskNewPage as devAskNewPage
from .graphics.primitives.locating import dev_size as dev_size
from .graphics.primitives.locating import grconvertX as grconvertX
from .graphics.primitives.locating import grconvertY as grconvertY
from .graphics.primitives.points_lines import points as points
from .graphics.primitives.points_lines import lines as lines
from .graphics.primitives.shapes import segments as segments
from .graphics.primitives.shapes import arrows as arrows
from .graphics.primitives.shapes import abline as abline
from .graphics.primitives.shapes import rect as rect
from .graphics.primitives.shapes import polygon as polygon
from .graphics.primitives.text import text as text
from .graphics.primitives.text import strwidth as strwidth
from .graphics.primitives.text import strheight as strheight
from .graphics.primitives.time_axes import axis_Date as axis_Date
from .graphics.primitives.time_axes import axis_POSIXct as axis_POSIXct
from .graphics.primitives.titles import mtext as mtext
from .graphics.primitives.titles import title as title
from .language.generics import render as render
from .language.generics import formatted as formatted
from .language.generics import predict as _predict
from .language.generics import fitted as fitted
from .language.generics import summary as _summary
from .modelling.contrasts import contr_treatment as contr_treatment
from .modelling.contrasts import contr_SAS as contr_SAS
from .modelling.contrasts import contr_sum as contr_sum
from .modelling.contrasts import contr_helmert as contr_helmert
from .modelling.contrasts import contr_sdif as contr_sdif
from .modelling.contrasts import contr_poly as contr_poly
from .modelling.contrasts import contrasts as contrasts
from .modelling.contrasts import C as C
from .modelling.contrasts import set_contrasts as set_contrasts
from .modelling.fits import naresid as naresid
from .modelling.fits import napredict as napredict
from .modelling.fits import fitted_values as fitted_values
from .modelling.fits import coef as coef
from .modelling.fits import coefficients as coefficients
from .modelling.fits import residuals as residuals
from .modelling.fits import resid as resid
from .modelling.fits import weights as weights
from .modelling.fits import deviance as deviance
from .modelling.fits import df_residual as df_residual
from .modelling.fits import nobs as nobs
from .modelling.fits import na_action as na_action
from .modelling.fits import getCall as getCall
from .modelling.fits import update as update
from .modelling.formulas import formula as formula
from .modelling.formulas import as_formula as as_formula
from .modelling.formulas import reformulate as reformulate
from .modelling.formulas import terms as terms
from .modelling.formulas import delete_response as delete_response
from .modelling.formulas import drop_terms as drop_terms
from .modelling.formulas import offset as offset
from .modelling.formulas import model_frame as model_frame
from .modelling.formulas import model_matrix as model_matrix
from .modelling.formulas import model_response as model_response
from .modelling.formulas import model_weights as model_weights
from .modelling.formulas import model_offset as model_offset
from .modelling.formulas import get_all_vars as get_all_vars
from .modelling.ftable import ftable as ftable
from .modelling.grouped import xtabs as xtabs
from .modelling.spline_design import splineDesign as splineDesign
from .modelling.stateful import makepredictcall as makepredictcall
from .modelling.stateful import poly as poly
from .modelling.stateful import bs as bs
from .modelling.stateful import ns as ns
from .port.runner import source as source
from .projection.autoencoder import autoencoder as autoencoder
from .projection.biplot import biplot as biplot
from .projection.cancor import cancor as cancor
from .projection.cmdscale import cmdscale as cmdscale
from .projection.corresp import corresp as corresp
from .projection.factanal import factanal as factanal
from .projection.loadings import loadings as loadings
from .projection.mca import mca as mca
from .projection.nonmetric_scaling import isoMDS as isoMDS
from .projection.nonmetric_scaling import Shepard as Shepard
from .projection.nonmetric_scaling import sammon as sammon
from .projection.prcomp import prcomp as prcomp
from .projection.princomp import princomp as princomp
from .projection.rotations import varimax as varimax
from .projection.rotations import promax as promax
from .projection.screeplot import screeplot as screeplot
from .regression.anova_table import anova as anova
from .regression.coefficient_table import printCoefmat as printCoefmat
from .regression.diagnostics.boxcox import boxcox as boxcox
from .regression.diagnostics.collinearity import vif as vif
from .regression.diagnostics.collinearity import alias as alias
from .regression.diagnostics.influence import hatvalues as hatvalues
from .regression.diagnostics.influence import hat as hat
from .regression.diagnostics.influence import rstandard as rstandard
from .regression.diagnostics.influence import rstudent as rstudent
from .regression.diagnostics.influence import cooks_distance as cooks_distance
from .regression.diagnostics.influence import dffits as dffits
from .regression.diagnostics.influence import dfbeta as dfbeta
from .regression.diagnostics.influence import dfbetas as dfbetas
from .regression.diagnostics.influence import covratio as covratio
from .regression.diagnostics.influence import lm_influence as lm_influence
from .regression.diagnostics.influence import influence as influence
from .regression.diagnostics.influence import stdres as stdres
from .regression.diagnostics.influence import studres as studres
from .regression.diagnostics.influence_measures import influence_measures as influence_measures
from .regression.diagnostics.power_transform import bcPower as bcPower
from .regression.diagnostics.power_transform import powerTransform as powerTransform
from .regression.diagnostics.residual_tests import outlierTest as outlierTest
from .regression.diagnostics.residual_tests import ncvTest as ncvTest
from .regression.diagnostics.residual_tests import bptest as bptest
from .regression.diagnostics.residual_tests import dwtest as dwtest
from .regression.diagnostics.residual_tests import durbinWatsonTest as durbinWatsonTest
from .regression.diagnostics.term_plots import termplot as termplot
from .regression.diagnostics.term_plots import avPlot as avPlot
from .regression.diagnostics.term_plots import avPlots as avPlots
from .regression.diagnostics.term_plots import crPlots as crPlots
from .regression.diagnostics.term_plots import influencePlot as influencePlot
from .regression.fitdistr import fitdistr as fitdistr
from .regression.generalised.families import make_link as make_link
from .regression.generalised.families import power as power
from .regression.generalised.families import gaussian as gaussian
from .regression.generalised.families import binomial as binomial
from .regression.generalised.families import poisson as poisson
from .regression.generalised.families import Gamma as Gamma
from .regression.generalised.families import inverse_gaussian as inverse_gaussian
from .regression.generalised.families import quasibinomial as quasibinomial
from .regression.generalised.families import quasipoisson as quasipoisson
from .regression.generalised.families import quasi as quasi
from .regression.generalised.families import negative_binomial as negative_binomial
from .regression.generalised.families import family as family
from .regression.generalised.glm import glm_control as glm_control
from .regression.generalised.glm import glm as glm
from .regression.generalised.glm import glm_fit as glm_fit
from .regression.generalised.negative_binomial import glm_nb as glm_nb
from .regression.likelihood import logLik as logLik
from .regression.likelihood import AIC as AIC
from .regression.likelihood import BIC as BIC
from .regression.likelihood import extractAIC as extractAIC
from .regression.likelihood import sigma as sigma
from .regression.linear.effects import effects as effects
from .regression.linear.effects import weighted_residuals as weighted_residuals
from .regression.linear.effects import dummy_coef as dummy_coef
from .regression.linear.lm import lm as lm
from .regression.linear.lm import lm_wfit as lm_wfit
from .regression.linear.lm import lm_fit as lm_fit
from .regression.linear.lsfit import lsfit as lsfit
from .regression.linear.lsfit import ls_print as ls_print
from .regression.linear.names import variable_names as variable_names
from .regression.linear.names import case_names as case_names
from .regression.linear.ridge import lm_ridge as lm_ridge
from .regression.linear.ridge import select_ridge as select_ridge
from .regression.linear.robust import psi_huber as psi_huber
from .regression.linear.robust import psi_bisquare as psi_bisquare
from .regression.linear.robust import rlm as rlm
from .regression.nls import nls_control as nls_control
from .regression.nls import nls as nls
from .regression.resampling.boot import boot as boot
from .regression.resampling.boot import boot_array as boot_array
from .regression.resampling.boot_ci import boot_ci as boot_ci
from .regression.resampling.cv_glm import cv_glm as cv_glm
from .regression.selection.single_terms import drop1 as drop1
from .regression.selection.single_terms import add1 as add1
from .regression.selection.single_terms import dropterm as dropterm
from .regression.selection.single_terms import addterm as addterm
from .regression.selection.step import step as step
from .regression.selection.step import stepAIC as stepAIC
from .regression.selection.subsets import regsubsets as regsubsets
from .regression.simulate import simulate as simulate
from .regression.uncertainty import vcov as vcov
from .regression.uncertainty import confint as confint
from .regression.uncertainty import confint_default as confint_default
from .regression.variance.aov import aov as aov
from .regression.variance.aov import summary_aov as summary_aov
from .regression.variance.levene import leveneTest as leveneTest
from .regression.variance.linear_hypothesis import hccm as hccm
from .regression.variance.linear_hypothesis import linearHypothesis as linearHypothesis
from .regression.variance.linear_hypothesis import coeftest as coeftest
from .regression.variance.linear_hypothesis import lrtest as lrtest
from .regression.variance.manova import manova as manova
from .regression.variance.manova import SSD as SSD
from .regression.variance.manova import estVar as estVar
from .regression.variance.mauchly import mauchly_test as mauchly_test
from .regression.variance.model_tables import model_tables as model_tables
from .regression.variance.partial_tests import Anova as Anova
from .regression.variance.partial_tests import car_Manova as car_Manova
from .regression.variance.tukey import TukeyHSD as TukeyHSD
from .stats.autocorrelation import acf as acf
from .stats.autocorrelation import pacf as pacf
from .stats.autocorrelation import ccf as ccf
from .stats.autocorrelation import Box_test as Box_test
from .stats.closed_form_distributions import dlnorm as dlnorm
from .stats.closed_form_distributions import plnorm as plnorm
from .stats.closed_form_distributions import qlnorm as qlnorm
from .stats.closed_form_distributions import rlnorm as rlnorm
from .stats.closed_form_distributions import dcauchy as dcauchy
from .stats.closed_form_distributions import pcauchy as pcauchy
from .stats.closed_form_distributions import qcauchy as qcauchy
from .stats.closed_form_distributions import rcauchy as rcauchy
from .stats.closed_form_distributions import dlogis as dlogis
from .stats.closed_form_distributions import plogis as plogis
from .stats.closed_form_distributions import qlogis as qlogis
from .stats.closed_form_distributions import rlogis as rlogis
from .stats.closed_form_distributions import dweibull as dweibull
from .stats.closed_form_distributions import pweibull as pweibull
from .stats.closed_form_distributions import qweibull as qweibull
from .stats.closed_form_distributions import rweibull as rweibull
from .stats.count_distributions import dgeom as dgeom
from .stats.count_distributions import pgeom as pgeom
from .stats.count_distributions import qgeom as qgeom
from .stats.count_distributions import rgeom as rgeom
from .stats.count_distributions import dnbinom as dnbinom
from .stats.count_distributions import pnbinom as pnbinom
from .stats.count_distributions import qnbinom as qnbinom
from .stats.count_distributions import rnbinom as rnbinom
from .stats.count_distributions import rnegbin as rnegbin
from .stats.count_distributions import dhyper as dhyper
from .stats.count_distributions import phyper as phyper
from .stats.count_distributions import qhyper as qhyper
from .stats.count_distributions import rhyper as rhyper
from .stats.count_distributions import dmultinom as dmultinom
from .stats.count_distributions import rmultinom as rmultinom
from .stats.covariance import var as var
from .stats.covariance import sd as sd
from .stats.covariance import cov as cov
from .stats.covariance import cor as cor
from .stats.covariance import cov2cor as cov2cor
from .stats.distributions import dnorm as dnorm
from .stats.distributions import pnorm as pnorm
from .stats.distributions import qnorm as qnorm
from .stats.distributions import rnorm as rnorm
from .stats.distributions import dunif as dunif
from .stats.distributions import punif as punif
from .stats.distributions import qunif as qunif
from .stats.distributions import runif as runif
from .stats.distributions import dexp as dexp
from .stats.distributions import pexp as pexp
from .stats.distributions import qexp as qexp
from .stats.distributions import rexp as rexp
from .stats.distributions import dgamma as dgamma
from .stats.distributions import pgamma as pgamma
from .stats.distributions import qgamma as qgamma
from .stats.distributions import rgamma as rgamma
from .stats.distributions import dchisq as dchisq
from .stats.distributions import pchisq as pchisq
from .stats.distributions import qchisq as qchisq
from .stats.distributions import rchisq as rchisq
from .stats.distributions import dt as dt
from .stats.distributions import pt as pt
from .stats.distributions import qt as qt
from .stats.distributions import rt as rt
from .stats.distributions import df as df
from .stats.distributions import pf as pf
from .stats.distributions import qf as qf
from .stats.distributions import rf as rf
from .stats.distributions import dbeta as dbeta
from .stats.distributions import pbeta as pbeta
from .stats.distributions import qbeta as qbeta
from .stats.distributions import rbeta as rbeta
from .stats.distributions import dbinom as dbinom
from .stats.distributions import pbinom as pbinom
from .stats.distributions import qbinom as qbinom
from .stats.distributions import rbinom as rbinom
from .stats.distributions import dpois as dpois
from .stats.distributions import ppois as ppois
from .stats.distributions import qpois as qpois
from .stats.distributions import rpois as rpois
from .stats.inference.arguments import Pair as Pair
from .stats.inference.chisq_test import chisq_test as chisq_test
from .stats.inference.chisq_test import mcnemar_test as mcnemar_test
from .stats.inference.chisq_test import r2dtable as r2dtable
from .stats.inference.cor_test import cor_test as cor_test
from .stats.inference.count_tests import poisson_test as poisson_test
from .stats.inference.count_tests import mantelhaen_test as mantelhaen_test
from .stats.inference.fisher_test import fisher_test as fisher_test
from .stats.inference.ks_test import ks_test as ks_test
from .stats.inference.mardia import mardia_test as mardia_test
from .stats.inference.multiple_testing import p_adjust as p_adjust
from .stats.inference.multiple_testing import pairwise_t_test as pairwise_t_test
from .stats.inference.multiple_testing import pairwise_wilcox_test as pairwise_wilcox_test
from .stats.inference.multiple_testing import pairwise_prop_test as pairwise_prop_test
from .stats.inference.multivariate_tests import HotellingsT2 as HotellingsT2
from .stats.inference.multivariate_tests import boxM as boxM
from .stats.inference.multivariate_tests import mshapiro_test as mshapiro_test
from .stats.inference.power import power_t_test as power_t_test
from .stats.inference.power import power_prop_test as power_prop_test
from .stats.inference.power import power_anova_test as power_anova_test
from .stats.inference.proportion_tests import binom_test as binom_test
from .stats.inference.proportion_tests import prop_trend_test as prop_trend_test
from .stats.inference.proportion_tests import prop_test as prop_test
from .stats.inference.rank_tests import kruskal_test as kruskal_test
from .stats.inference.rank_tests import friedman_test as friedman_test
from .stats.inference.shapiro_test import shapiro_test as shapiro_test
from .stats.inference.t_test import t_test as t_test
from .stats.inference.variance_tests import var_test as var_test
from .stats.inference.variance_tests import bartlett_test as bartlett_test
from .stats.inference.variance_tests import oneway_test as oneway_test
from .stats.inference.variance_tests import fligner_test as fligner_test
from .stats.inference.wilcox_test import wilcox_test as wilcox_test
from .stats.multivariate_normal import mahalanobis as mahalanobis
from .stats.multivariate_normal import dmvnorm as dmvnorm
from .stats.multivariate_normal import rmvnorm as rmvnorm
from .stats.multivariate_normal import mvrnorm as mvrnorm
from .stats.multivariate_t import rmvt as rmvt
from .stats.multivariate_t import dmvt as dmvt
from .stats.normal_probability import pmvnorm as pmvnorm
from .stats.null_distributions import dsignrank as dsignrank
from .stats.null_distributions import psignrank as psignrank
from .stats.null_distributions import qsignrank as qsignrank
from .stats.null_distributions import rsignrank as rsignrank
from .stats.null_distributions import dwilcox as dwilcox
from .stats.null_distributions import pwilcox as pwilcox
from .stats.null_distributions import qwilcox as qwilcox
from .stats.null_distributions import rwilcox as rwilcox
from .stats.null_distributions import ptukey as ptukey
from .stats.null_distributions import qtukey as qtukey
from .stats.optimisers.nlm import nlm as nlm
from .stats.optimisers.nlminb import nlminb as nlminb
from .stats.optimisers.one_dimension import optimize as optimize
from .stats.optimisers.one_dimension import optimise as optimise
from .stats.optimisers.one_dimension import uniroot as uniroot
from .stats.optimisers.one_dimension import integrate as integrate
from .stats.optimisers.optim import optim as optim
from .stats.optimisers.optim import optimHess as optimHess
from .stats.optimisers.polyroot import polyroot as polyroot
from .stats.qq import ppoints as ppoints
from .stats.qq import qqnorm as qqnorm
from .stats.qq import qqline as qqline
from .stats.qq import qqplot as qqplot
from .stats.qq_envelope import qqPlot as qqPlot
from .stats.quantile import quantile as quantile
from .stats.quantile import IQR as IQR
from .stats.quantile import median as median
from .stats.quantile import mad as mad
from .stats.quantile import fivenum as fivenum
from .stats.robust_covariance import cov_rob as cov_rob
from .stats.robust_covariance import cov_mve as cov_mve
from .stats.robust_covariance import cov_mcd as cov_mcd
from .stats.robust_covariance import cov_trob as cov_trob
from .stats.sample import set_seed as set_seed
from .stats.sample import random_seed as random_seed
from .stats.sample import restore_random_seed as restore_random_seed
from .stats.sample import RNGkind as RNGkind
from .stats.sample import RNGversion as RNGversion
from .stats.sample import sample as sample
from .stats.sample import sample_int as sample_int
from .stats.shape import skewness as skewness
from .stats.shape import kurtosis as kurtosis
from .stats.shape import moment as moment
from .stats.smoothers.interpolation import approx as approx
from .stats.smoothers.interpolation import approxfun as approxfun
from .stats.smoothers.interpolation import spline as spline
from .stats.smoothers.interpolation import splinefun as splinefun
from .stats.smoothers.loess import loess_control as loess_control
from .stats.smoothers.loess import loess as loess
from .stats.smoothers.lowess import lowess as lowess
from .stats.smoothers.lowess import ksmooth as ksmooth
from .stats.smoothers.scatter_smooth import loess_smooth as loess_smooth
from .stats.smoothers.scatter_smooth import scatter_smooth as scatter_smooth
from .stats.smoothers.scatter_smooth import panel_smooth as panel_smooth
from .stats.smoothers.smooth_spline import smooth_spline as smooth_spline
from .stats.weighted import weighted_mean as weighted_mean
from .stats.weighted import cov_wt as cov_wt
from .stats.wishart import rWishart as rWishart
from .base.datasets.data import USArrests as USArrests
from .base.datasets.data import USJudgeRatings as USJudgeRatings
from .base.datasets.data import airquality as airquality
from .base.datasets.data import cars as cars
from .base.datasets.data import crabs as crabs
from .base.datasets.data import eurodist as eurodist
from .base.datasets.data import faithful as faithful
from .base.datasets.data import fgl as fgl
from .base.datasets.data import galaxies as galaxies
from .base.datasets.data import geyser as geyser
from .base.datasets.data import iris as iris
from .base.datasets.data import iris3 as iris3
from .base.datasets.data import mtcars as mtcars
from .base.datasets.data import precip as precip
from .base.datasets.data import state_abb as state_abb
from .base.datasets.data import state_name as state_name
from .base.datasets.data import state_region as state_region
from .base.datasets.data import state_x77 as state_x77
from .base.datasets.data import swiss as swiss
from .base.datasets.data import trees as trees
from .base.datasets.data import volcano as volcano
from .base.datasets.data import women as women
from .base.programming.system import R_version as R_version
from .base.programming.system import R_version_string as R_version_string
from .base.programming.system import _Platform as _Platform
from .base.vectors.building import letters as letters
from .base.vectors.building import LETTERS as LETTERS
from .base.vectors.building import month_name as month_name
from .base.vectors.building import month_abb as month_abb
from .base.vectors.building import _Machine as _Machine
from .crosscheck.assertions import assert_same as assert_same
from .crosscheck.with_r.bridge import in_r as in_r
from .graphics.colour.brewer import brewer_pal_info as brewer_pal_info
from .language.call_sites import quoted as quoted
from .language.matching import named as named
from .magic import load_ipython_extension as load_ipython_extension
from .stats.inference.multiple_testing import p_adjust_methods as p_adjust_methods
from .values import Array as Array
from .values import DataFrame as DataFrame
from .values import Factor as Factor
from .values import List as List
from .values import Positions as Positions
from .values import Table as Table
from .values import Vector as Vector
from .values.conditions import RError as RError
from .values.conditions import RWarning as RWarning
from .values.types.dist import Dist as Dist
from .values.types.scalars import NA as NA
from .values.types.scalars import NA_integer_ as NA_integer_
from .values.types.scalars import NA_real_ as NA_real_
from .values.types.scalars import NA_character_ as NA_character_
from .values.types.scalars import NaN as NaN
from .values.types.scalars import Inf as Inf
from .values.types.scalars import pi as pi
from .values.types.scalars import Integer as Integer
import typing as _t
import rlike.stored.classes as _c

import builtins as _builtins

__version__: _builtins.str
@_t.overload
def summary(object: _c.NegativeBinomial, *args: _t.Any, **kwargs: _t.Any) -> _c.NegativeBinomialSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Manova, *args: _t.Any, **kwargs: _t.Any) -> _c.ManovaSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Multinom, *args: _t.Any, **kwargs: _t.Any) -> _c.MultinomSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Agnes, *args: _t.Any, **kwargs: _t.Any) -> _c.Twins:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Diana, *args: _t.Any, **kwargs: _t.Any) -> _c.Twins:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.MixtureDensity, *args: _t.Any, **kwargs: _t.Any) -> _c.MixtureSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Prcomp, *args: _t.Any, **kwargs: _t.Any) -> _c.PrcompSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Princomp, *args: _t.Any, **kwargs: _t.Any) -> _c.PrincompSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Glm, *args: _t.Any, **kwargs: _t.Any) -> _c.GlmSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Rlm, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Mlm, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Aov, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Nnet, *args: _t.Any, **kwargs: _t.Any) -> _c.NnetSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Fanny, *args: _t.Any, **kwargs: _t.Any) -> _c.FannySummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Pam, *args: _t.Any, **kwargs: _t.Any) -> _c.PamSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.MixtureFit, *args: _t.Any, **kwargs: _t.Any) -> _c.MixtureSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Autoencoder, *args: _t.Any, **kwargs: _t.Any) -> _c.AutoencoderSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.InfluenceMeasures, *args: _t.Any, **kwargs: _t.Any) -> _c.InfluenceMeasures:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.PowerTransform, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Lm, *args: _t.Any, **kwargs: _t.Any) -> _c.LmSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Nls, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Subsets, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.PartialManova, *args: _t.Any, **kwargs: _t.Any) -> _c.PartialManovaSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _c.Loess, *args: _t.Any, **kwargs: _t.Any) -> _c.LoessSummary:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def summary(object: _t.Any, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Summarise a vector, factor, matrix, data frame or fitted model.'
@_t.overload
def predict(object: _c.GaussianClassifier, *args: _t.Any, **kwargs: _t.Any) -> _c.Prediction:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Lda, *args: _t.Any, **kwargs: _t.Any) -> _c.Prediction:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Multinom, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.NaiveBayes, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Qda, *args: _t.Any, **kwargs: _t.Any) -> _c.Prediction:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.MixtureDensity, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Prcomp, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Princomp, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Glm, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Mlm, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Rlm, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Nnet, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Whitening, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Imputation, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.DenseClusters, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.KernelEstimate, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.MixtureFit, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Autoencoder, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.MultipleCorrespondence, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Lm, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Nls, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.Loess, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _c.SmoothSpline, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
@_t.overload
def predict(object: _t.Any, *args: _t.Any, **kwargs: _t.Any) -> _t.Any:
    'Apply a fitted model to new data. Each model documents its own arguments and result.'
__all__ = ['apply', 'outer', 'lapply', 'sapply', 'vapply', 'mapply', 'Map', 'Reduce', 'Filter', 'do_call', 'replicate', 'Vectorize', 'combn', 'Position', 'Find', 'rapply', 'simplify2array', 'asplit', 'dataset', 'data', 'by', 'reorder', 'unsplit', 'set_split', 'cbind', 'rbind', 'table', 'tabulate', 'margin_table', 'marginSums', 'prop_table', 'proportions', 'addmargins', 'data_frame', 'as_data_frame', 'expand_grid', 'with_', 'within', 'subset', 'transform', 'split', 'split_data_frame', 'tapply', 'ave', 'rowsum', 'aggregate', 'merge', 'stack', 'unstack', 'reshape', 'complete_cases', 'na_omit', 'na_exclude', 'na_fail', 'na_pass', 'cat', 'writeLines', 'write', 'file', 'url', 'gzfile', 'bzfile', 'xzfile', 'unz', 'gzcon', 'textConnection', 'textConnectionValue', 'isOpen', 'close', 'flush', 'show', 'options', 'getOption', 'type_convert', 'list_files', 'list_dirs', 'Sys_glob', 'file_create', 'file_remove', 'file_rename', 'file_copy', 'download_file', 'unzip', 'file_path', 'basename', 'dirname', 'file_exists', 'dir_exists', 'file_size', 'path_expand', 'normalizePath', 'file_ext', 'file_path_sans_ext', 'dir_create', 'tempdir', 'tempfile', 'txtProgressBar', 'setTxtProgressBar', 'getTxtProgressBar', 'readRDS', 'load', 'saveRDS', 'save', 'save_image', 'dget', 'excel_sheets', 'read_excel', 'read_xlsx', 'read_xls', 'read_fwf', 'count_fields', 'read_table', 'read_csv', 'read_csv2', 'read_delim', 'read_delim2', 'readLines', 'scan', 'sink', 'sink_number', 'capture_output', 'write_table', 'write_csv', 'write_csv2', 'as_dist', 'chol', 'eigen', 'svd', 'La_svd', 'fft', 'as_fractions', 'kappa', 'rcond', 'colSums', 'rowSums', 'colMeans', 'rowMeans', 'sweep', 'slice_index', 'matrix', 'array', 't', 'aperm', 'drop', 'diag', 'set_diag', 'row', 'col', 'lower_tri', 'upper_tri', 'toeplitz', 'arrayInd', 'crossprod', 'tcrossprod', 'kronecker', 'norm', 'isSymmetric', 'max_col', 'qr', 'qr_Q', 'qr_R', 'qr_X', 'qr_coef', 'qr_solve', 'qr_qy', 'qr_qty', 'qr_fitted', 'qr_resid', 'Null', 'scale', 'solve', 'backsolve', 'forwardsolve', 'chol2inv', 'ginv', 'det', 'determinant', 'attach', 'detach', 'tryCatch', 'try_', 'geterrmessage', 'withCallingHandlers', 'withRestarts', 'invokeRestart', 'tryInvokeRestart', 'signalCondition', 'withVisible', 'suppressWarnings', 'suppressMessages', 'quote', 'expression', 'bquote', 'substitute', 'eval_parent', 'evalq', 'local', 'parse', 'str2lang', 'str2expression', 'deparse', 'deparse1', 'dput', 'call', 'as_call', 'as_name', 'as_symbol', 'as_expression', 'is_call', 'is_name', 'is_symbol', 'is_expression', 'is_language', 'all_names', 'all_vars', 'simpleCondition', 'simpleError', 'simpleWarning', 'simpleMessage', 'errorCondition', 'warningCondition', 'conditionMessage', 'conditionCall', 'D', 'deriv', 'deriv3', 'body', 'formals', 'formalArgs', 'args', 'set_body', 'set_formals', 'alist', 'as_function', 'identity', 'match_fun', 'Negate', 'match_arg', 'methods', 'getS3method', 'registerS3method', 'is_', 'oldClass', 'I', 'not_', 'operate', 'field', 'sessionInfo', 'object_size', 'seq_int', 'sort_int', 'rep_int', 'sort_by', 'storage_mode', 'hasName', 'mat_or_vec', 'data_class', 'getElement', 'list2DF', 'as_null', 'logb', 'pmax_int', 'pmin_int', 'ngettext', 'stop', 'warning', 'message', 'stopifnot', 'getRversion', 'Sys_info', 'Sys_getenv', 'Sys_setenv', 'Sys_getlocale', 'Sys_setlocale', 'proc_time', 'system_time', 'Sys_sleep', 'as_environment', 'new_env', 'list2env', 'globalenv', 'emptyenv', 'baseenv', 'environment', 'set_environment', 'parent_frame', 'parent_env', 'environmentName', 'is_environment', 'get', 'get0', 'mget', 'exists', 'assign', 'ls', 'rm', 'eapply', 'kable', 'include_graphics', 'ts_union', 'ts_intersect', 'lag', 'convolve', 'ts', 'is_ts', 'as_ts', 'tsp', 'abbreviate', 'strtoi', 'utf8ToInt', 'intToUtf8', 'formatC', 'prettyNum', 'grepl', 'grep', 'sub', 'gsub', 'strsplit', 'trimws', 'make_names', 'make_unique', 'regexpr', 'gregexpr', 'regexec', 'regmatches', 'set_regmatches', 'format_pval', 'symnum', 'pmatch', 'charmatch', 'paste', 'paste0', 'toString', 'strrep', 'sQuote', 'dQuote', 'noquote', 'sprintf', 'gettextf', 'nchar', 'nzchar', 'substr', 'substring', 'set_substring', 'set_substr', 'strtrim', 'toupper', 'tolower', 'casefold', 'chartr', 'startsWith', 'endsWith', 'strwrap', 'difftime', 'as_difftime', 'units', 'set_units', 'as_Date', 'as_POSIXct', 'as_POSIXlt', 'strptime', 'ISOdatetime', 'ISOdate', 'Sys_time', 'Sys_Date', 'Sys_timezone', 'OlsonNames', 'strftime', 'weekdays', 'months', 'quarters', 'julian', 'class_', 'typeof', 'mode', 'inherits', 'unclass', 'set_class', 'set_oldClass', 'attributes', 'attr', 'set_attr', 'structure', 'set_attributes', 'bitwAnd', 'bitwOr', 'bitwXor', 'bitwShiftL', 'bitwShiftR', 'c', 'unlist', 'vector', 'numeric', 'double', 'integer', 'logical', 'character', 'as_numeric', 'as_double', 'as_integer', 'as_logical', 'as_character', 'as_complex', 'as_vector', 'as_list', 'as_matrix', 'data_matrix', 'as_array', 'as_table', 'identical', 'all_equal', 'cumsum', 'cumprod', 'cummax', 'cummin', 'factor', 'as_factor', 'ordered', 'gl', 'levels', 'nlevels', 'set_levels', 'droplevels', 'relevel', 'interaction', 'cut', 'findInterval', 'as_ordered', 'addNA', 'sqrt', 'exp', 'expm1', 'log1p', 'log2', 'log10', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'sinh', 'cosh', 'tanh', 'atanh', 'floor', 'ceiling', 'trunc', 'log', 'atan2', 'sign', 'signif', 'zapsmall', 'gamma', 'lgamma', 'digamma', 'beta', 'factorial', 'choose', 'Re', 'Im', 'Mod', 'asinh', 'acosh', 'trigamma', 'lfactorial', 'lbeta', 'lchoose', 'Arg', 'Conj', 'length', 'lengths', 'dim', 'nrow', 'ncol', 'NROW', 'NCOL', 'names', 'dimnames', 'rownames', 'colnames', 'row_names', 'set_names', 'setNames', 'unname', 'set_dimnames', 'set_rownames', 'set_row_names', 'set_colnames', 'set_dim', 'set_length', 'labels', 'xtfrm', 'order', 'sort_list', 'sort', 'rank', 'which', 'which_max', 'which_min', 'pmax', 'pmin', 'is_na', 'is_nan', 'is_finite', 'is_infinite', 'anyNA', 'is_null', 'is_numeric', 'is_integer', 'is_double', 'is_complex', 'is_logical', 'is_character', 'is_function', 'is_atomic', 'is_recursive', 'is_object', 'is_factor', 'is_ordered', 'is_list', 'is_data_frame', 'is_array', 'is_matrix', 'is_table', 'is_vector', 'isTRUE', 'isFALSE', 'xor', 'ifelse', 'replace', 'set_is_na', 'set_storage_mode', 'set_mode', 'modifyList', 'jitter', 'rle', 'inverse_rle', 'sequence', 'embed', 'is_unsorted', 'seq', 'seq_len', 'seq_along', 'rep', 'rep_len', 'rev', 'append', 'head', 'tail', 'diff', 'match', 'is_element', 'duplicated', 'anyDuplicated', 'unique', 'union', 'intersect', 'setdiff', 'setequal', 'besselI', 'besselK', 'besselJ', 'besselY', 'psigamma', 'cospi', 'sinpi', 'tanpi', 'prod', 'mean', 'compare_covariances', 'compare_shrinkage', 'ldahist', 'ellipse', 'confidenceEllipse', 'gaussian_classifier', 'knn', 'knn_cv', 'lda', 'multinom', 'naiveBayes', 'which_is_max', 'nnet', 'class_ind', 'plot_regions', 'plot_boundaries', 'plot_densities', 'plot_ellipses', 'plot_posteriors', 'whitening', 'imputation', 'qda', 'adjustedRandIndex', 'randIndex', 'classError', 'classAgreement', 'clusplot', 'daisy', 'dbscan', 'kNNdist', 'kNNdistplot', 'dist', 'fanny', 'clusGap', 'maxSE', 'kmeans', 'kmedoids', 'COL1', 'COL2', 'cor_mtest', 'corrplot', 'corrplot_mixed', 'heatmap', 'pam', 'silhouette', 'sortSilhouette', 'agnes', 'diana', 'pltree', 'bannerplot', 'as_dendrogram', 'order_dendrogram', 'is_leaf', 'dendrapply', 'hclust', 'as_hclust', 'cutree', 'cophenetic', 'rect_hclust', 'crosscheck', 'to_r', 'from_r', 'bw_nrd0', 'bw_nrd', 'bandwidth_nrd', 'bw_ucv', 'bw_bcv', 'bw_SJ', 'hns', 'Hns', 'hpi', 'dpik', 'Hpi', 'Hpi_diag', 'bkde2D', 'stepfun', 'ecdf', 'knots', 'plot_ecdf', 'kde', 'contourLevels', 'kde2d', 'density', 'locpoly', 'Mclust', 'densityMclust', 'emControl', 'mclustBIC', 'clPairs', 'scatterplotMatrix', 'co_intervals', 'coplot', 'filled_contour', 'interaction_plot', 'extendrange', 'n2mfrow', 'layout_show', 'display_brewer_pal', 'display_brewer_all', 'pie', 'split_screen', 'screen', 'close_screen', 'stem', 'sunflowerplot', 'brewer_pal', 'colors', 'colours', 'palette', 'col2rgb', 'rgb', 'gray', 'grey', 'hsv', 'hcl', 'adjustcolor', 'hcl_pals', 'hcl_colors', 'rainbow', 'heat_colors', 'terrain_colors', 'topo_colors', 'cm_colors', 'gray_colors', 'grey_colors', 'colorRampPalette', 'colorRamp', 'palette_colors', 'ani_options', 'saveGIF', 'xy_coords', 'dev_new', 'png', 'jpeg', 'pdf', 'svg', 'dev_cur', 'dev_list', 'dev_set', 'dev_off', 'graphics_off', 'tiff', 'postscript', 'cairo_pdf', 'dev_copy', 'dev_print', 'dev_copy2pdf', 'dev_hold', 'dev_flush', 'dev_interactive', 'par', 'layout', 'lcm', 'plot_new', 'frame', 'plot_window', 'car_ellipse', 'dataEllipse', 'parcoord', 'scatterplot3d', 'truehist', 'barplot', 'boxplot', 'boxplot_stats', 'bxp', 'contour', 'contourLines', 'curve', 'dotchart', 'eqscplot', 'hist', 'pretty', 'nclass_Sturges', 'nclass_scott', 'nclass_FD', 'image', 'matplot', 'matlines', 'matpoints', 'mosaicplot', 'spineplot', 'pairs', 'persp', 'trans3d', 'plot', 'quincunx', 'stars', 'stripchart', 'symbols', 'plot_ts', 'ts_plot', 'axis', 'axTicks', 'box', 'grid', 'rug', 'chull', 'legend', 'identify', 'locator', 'devAskNewPage', 'dev_size', 'grconvertX', 'grconvertY', 'points', 'lines', 'segments', 'arrows', 'abline', 'rect', 'polygon', 'text', 'strwidth', 'strheight', 'axis_Date', 'axis_POSIXct', 'mtext', 'title', 'render', 'formatted', 'predict', 'fitted', 'summary', 'contr_treatment', 'contr_SAS', 'contr_sum', 'contr_helmert', 'contr_sdif', 'contr_poly', 'contrasts', 'C', 'set_contrasts', 'naresid', 'napredict', 'fitted_values', 'coef', 'coefficients', 'residuals', 'resid', 'weights', 'deviance', 'df_residual', 'nobs', 'na_action', 'getCall', 'update', 'formula', 'as_formula', 'reformulate', 'terms', 'delete_response', 'drop_terms', 'offset', 'model_frame', 'model_matrix', 'model_response', 'model_weights', 'model_offset', 'get_all_vars', 'ftable', 'xtabs', 'splineDesign', 'makepredictcall', 'poly', 'bs', 'ns', 'source', 'autoencoder', 'biplot', 'cancor', 'cmdscale', 'corresp', 'factanal', 'loadings', 'mca', 'isoMDS', 'Shepard', 'sammon', 'prcomp', 'princomp', 'varimax', 'promax', 'screeplot', 'anova', 'printCoefmat', 'boxcox', 'vif', 'alias', 'hatvalues', 'hat', 'rstandard', 'rstudent', 'cooks_distance', 'dffits', 'dfbeta', 'dfbetas', 'covratio', 'lm_influence', 'influence', 'stdres', 'studres', 'influence_measures', 'bcPower', 'powerTransform', 'outlierTest', 'ncvTest', 'bptest', 'dwtest', 'durbinWatsonTest', 'termplot', 'avPlot', 'avPlots', 'crPlots', 'influencePlot', 'fitdistr', 'make_link', 'power', 'gaussian', 'binomial', 'poisson', 'Gamma', 'inverse_gaussian', 'quasibinomial', 'quasipoisson', 'quasi', 'negative_binomial', 'family', 'glm_control', 'glm', 'glm_fit', 'glm_nb', 'logLik', 'AIC', 'BIC', 'extractAIC', 'sigma', 'effects', 'weighted_residuals', 'dummy_coef', 'lm', 'lm_wfit', 'lm_fit', 'lsfit', 'ls_print', 'variable_names', 'case_names', 'lm_ridge', 'select_ridge', 'psi_huber', 'psi_bisquare', 'rlm', 'nls_control', 'nls', 'boot', 'boot_array', 'boot_ci', 'cv_glm', 'drop1', 'add1', 'dropterm', 'addterm', 'step', 'stepAIC', 'regsubsets', 'simulate', 'vcov', 'confint', 'confint_default', 'aov', 'summary_aov', 'leveneTest', 'hccm', 'linearHypothesis', 'coeftest', 'lrtest', 'manova', 'SSD', 'estVar', 'mauchly_test', 'model_tables', 'Anova', 'car_Manova', 'TukeyHSD', 'acf', 'pacf', 'ccf', 'Box_test', 'dlnorm', 'plnorm', 'qlnorm', 'rlnorm', 'dcauchy', 'pcauchy', 'qcauchy', 'rcauchy', 'dlogis', 'plogis', 'qlogis', 'rlogis', 'dweibull', 'pweibull', 'qweibull', 'rweibull', 'dgeom', 'pgeom', 'qgeom', 'rgeom', 'dnbinom', 'pnbinom', 'qnbinom', 'rnbinom', 'rnegbin', 'dhyper', 'phyper', 'qhyper', 'rhyper', 'dmultinom', 'rmultinom', 'var', 'sd', 'cov', 'cor', 'cov2cor', 'dnorm', 'pnorm', 'qnorm', 'rnorm', 'dunif', 'punif', 'qunif', 'runif', 'dexp', 'pexp', 'qexp', 'rexp', 'dgamma', 'pgamma', 'qgamma', 'rgamma', 'dchisq', 'pchisq', 'qchisq', 'rchisq', 'dt', 'pt', 'qt', 'rt', 'df', 'pf', 'qf', 'rf', 'dbeta', 'pbeta', 'qbeta', 'rbeta', 'dbinom', 'pbinom', 'qbinom', 'rbinom', 'dpois', 'ppois', 'qpois', 'rpois', 'Pair', 'chisq_test', 'mcnemar_test', 'r2dtable', 'cor_test', 'poisson_test', 'mantelhaen_test', 'fisher_test', 'ks_test', 'mardia_test', 'p_adjust', 'pairwise_t_test', 'pairwise_wilcox_test', 'pairwise_prop_test', 'HotellingsT2', 'boxM', 'mshapiro_test', 'power_t_test', 'power_prop_test', 'power_anova_test', 'binom_test', 'prop_trend_test', 'prop_test', 'kruskal_test', 'friedman_test', 'shapiro_test', 't_test', 'var_test', 'bartlett_test', 'oneway_test', 'fligner_test', 'wilcox_test', 'mahalanobis', 'dmvnorm', 'rmvnorm', 'mvrnorm', 'rmvt', 'dmvt', 'pmvnorm', 'dsignrank', 'psignrank', 'qsignrank', 'rsignrank', 'dwilcox', 'pwilcox', 'qwilcox', 'rwilcox', 'ptukey', 'qtukey', 'nlm', 'nlminb', 'optimize', 'optimise', 'uniroot', 'integrate', 'optim', 'optimHess', 'polyroot', 'ppoints', 'qqnorm', 'qqline', 'qqplot', 'qqPlot', 'quantile', 'IQR', 'median', 'mad', 'fivenum', 'cov_rob', 'cov_mve', 'cov_mcd', 'cov_trob', 'set_seed', 'random_seed', 'restore_random_seed', 'RNGkind', 'RNGversion', 'sample', 'sample_int', 'skewness', 'kurtosis', 'moment', 'approx', 'approxfun', 'spline', 'splinefun', 'loess_control', 'loess', 'lowess', 'ksmooth', 'loess_smooth', 'scatter_smooth', 'panel_smooth', 'smooth_spline', 'weighted_mean', 'cov_wt', 'rWishart', 'USArrests', 'USJudgeRatings', 'airquality', 'cars', 'crabs', 'eurodist', 'faithful', 'fgl', 'galaxies', 'geyser', 'iris', 'iris3', 'mtcars', 'precip', 'state_abb', 'state_name', 'state_region', 'state_x77', 'swiss', 'trees', 'volcano', 'women', 'R_version', 'R_version_string', '_Platform', 'letters', 'LETTERS', 'month_name', 'month_abb', '_Machine', 'assert_same', 'in_r', 'brewer_pal_info', 'quoted', 'named', 'p_adjust_methods', 'Array', 'DataFrame', 'Factor', 'List', 'Positions', 'Table', 'Vector', 'RError', 'RWarning', 'Dist', 'NA', 'NA_integer_', 'NA_real_', 'NA_character_', 'NaN', 'Inf', 'pi', 'Integer']

# function split<- - set_split
# function split.data.frame - split_data_frame
# function file_ext - file_ext
# function file_path_sans_ext - file_path_sans_ext
# function excel_sheets - excel_sheets
# function read_excel - read_excel
# function read_xlsx - read_xlsx
# function read_xls - read_xls
# function diag<- - set_diag
# function Null MASS Null
# function body<- - set_body
# function formals<- - set_formals
# function ! - not_
# function $ - field
# function sort_by - sort_by
# function environment<- - set_environment
# function kable knitr kable
# function include_graphics knitr include_graphics
# function regmatches<- - set_regmatches
# function substring<- - set_substring
# function substr<- - set_substr
# function units<- - set_units
# function class<- - set_class
# function oldClass<- - set_oldClass
# function attr<- - set_attr
# function attributes<- - set_attributes
# function levels<- - set_levels
# function names<- - set_names
# function dimnames<- - set_dimnames
# function rownames<- - set_rownames
# function row.names<- - set_row_names
# function colnames<- - set_colnames
# function dim<- - set_dim
# function length<- - set_length
# function is.na<- - set_is_na
# function storage.mode<- - set_storage_mode
# function mode<- - set_mode
# function seq_len - seq_len
# function seq_along - seq_along
# function rep_len - rep_len
# function compare_covariances - compare_covariances
# function compare_shrinkage - compare_shrinkage
# function ellipse ellipse ellipse
# function confidenceEllipse car confidenceEllipse
# function gaussian_classifier - gaussian_classifier
# function plot_regions - plot_regions
# function plot_boundaries - plot_boundaries
# function plot_densities - plot_densities
# function plot_ellipses - plot_ellipses
# function plot_posteriors - plot_posteriors
# function classError mclust classError
# function classAgreement e1071 classAgreement
# function COL1 corrplot COL1
# function COL2 corrplot COL2
# function cor.mtest corrplot cor_mtest
# function corrplot corrplot corrplot
# function corrplot.mixed corrplot corrplot_mixed
# function to_r - to_r
# function from_r - from_r
# function dpik KernSmooth dpik
# function bkde2D KernSmooth bkde2D
# function locpoly KernSmooth locpoly
# function scatterplotMatrix car scatterplotMatrix
# function display.brewer.pal RColorBrewer display_brewer_pal
# function display.brewer.all RColorBrewer display_brewer_all
# function brewer.pal RColorBrewer brewer_pal
# function cairo_pdf - cairo_pdf
# function ellipse car car_ellipse
# function dataEllipse car dataEllipse
# function parcoord MASS parcoord
# function scatterplot3d scatterplot3d scatterplot3d
# function truehist MASS truehist
# function boxplot.stats - boxplot_stats
# function nclass.Sturges - nclass_Sturges
# function contr.sdif MASS contr_sdif
# function contrasts<- - set_contrasts
# function get_all_vars - get_all_vars
# function splineDesign splines splineDesign
# function bs splines bs
# function ns splines ns
# function mca MASS mca
# function boxcox MASS boxcox
# function vif car vif
# function stdres MASS stdres
# function studres MASS studres
# function bcPower car bcPower
# function powerTransform car powerTransform
# function outlierTest car outlierTest
# function ncvTest car ncvTest
# function bptest lmtest bptest
# function dwtest lmtest dwtest
# function durbinWatsonTest car durbinWatsonTest
# function avPlot car avPlot
# function avPlots car avPlots
# function crPlots car crPlots
# function influencePlot car influencePlot
# function fitdistr MASS fitdistr
# function negative.binomial MASS negative_binomial
# function glm.nb MASS glm_nb
# function lm.ridge MASS lm_ridge
# function select MASS select_ridge
# function psi.huber MASS psi_huber
# function psi.bisquare MASS psi_bisquare
# function rlm MASS rlm
# function boot boot boot
# function boot.array boot boot_array
# function boot.ci boot boot_ci
# function cv.glm boot cv_glm
# function dropterm MASS dropterm
# function addterm MASS addterm
# function stepAIC MASS stepAIC
# function regsubsets leaps regsubsets
# function leveneTest car leveneTest
# function hccm car hccm
# function linearHypothesis car linearHypothesis
# function coeftest lmtest coeftest
# function lrtest lmtest lrtest
# function Anova car Anova
# function Manova car car_Manova
# function rnegbin MASS rnegbin
# function rmvt mvtnorm rmvt
# function dmvt mvtnorm dmvt
# function pmvnorm mvtnorm pmvnorm
# function qqPlot car qqPlot
# function cov.rob MASS cov_rob
# function cov.mve MASS cov_mve
# function cov.mcd MASS cov_mcd
# function cov.trob MASS cov_trob
# function skewness e1071 skewness
# function kurtosis e1071 kurtosis
# function moment e1071 moment
# method print by .base.frames.by
# method as.data.frame <Table> .base.frames.data_frame
# class summary.table .base.frames.summary TableSummary
# method summary <Vector> .base.frames.summary
# method summary <NoneType> .base.frames.summary
# method summary <float> .base.frames.summary
# method summary <int> .base.frames.summary
# method summary <complex> .base.frames.summary
# method summary <str> .base.frames.summary
# method summary <Missing> .base.frames.summary
# method summary <generic> .base.frames.summary
# method summary <Date> .base.frames.summary
# method summary <DateTime> .base.frames.summary
# method summary <Duration> .base.frames.summary
# method print summaryDefault .base.frames.summary
# method print <Summary> .base.frames.summary
# method summary <Factor> .base.frames.summary
# method summary <List> .base.frames.summary
# method format <Summary> .base.frames.summary
# method summary data.frame .base.frames.summary
# method summary <Array> .base.frames.summary
# method summary <Table> .base.frames.summary
# method print summary.table .base.frames.summary
# class txtProgressBar .base.io.progress_bar ProgressBar
# method close txtProgressBar .base.io.progress_bar
# method formatted <Raw> .base.io.serialization.kept
# method print <Raw> .base.io.serialization.kept
# class eigen .base.linalg.decompositions Eigen
# method print eigen .base.linalg.decompositions
# method as.character fractions .base.linalg.fractions
# method print fractions .base.linalg.fractions
# method Ops fractions .base.linalg.fractions
# method [ fractions .base.linalg.fractions
# class qr .base.linalg.qr Qr
# class det .base.linalg.solve Determinant
# method print <Language> .base.programming.code
# method print expression .base.programming.code
# method format <Language> .base.programming.code
# method as.character <Language> .base.programming.code
# method as.character expression .base.programming.code
# method all.equal <Language> .base.programming.code
# method as.list <Language> .base.programming.code
# method print condition .base.programming.conditions
# method as.character condition .base.programming.conditions
# method print function .base.programming.function_parts
# class sessionInfo .base.programming.session_info SessionInfo
# method print sessionInfo .base.programming.session_info
# method format object_size .base.programming.session_info
# method print object_size .base.programming.session_info
# method print <Version> .base.programming.system
# method print numeric_version .base.programming.system
# method print proc_time .base.programming.timing
# method print <Environment> .base.programming.variables
# method format <Environment> .base.programming.variables
# method as.list <Environment> .base.programming.variables
# method names <Environment> .base.programming.variables
# method print <Pictures> .base.reports.kable
# method print knitr_kable .base.reports.kable
# method cbind ts .base.series.combining
# method print ts .base.series.printing
# method head ts .base.series.ts
# method tail ts .base.series.ts
# method na.omit ts .base.series.ts
# method aggregate ts .base.series.ts
# method diff ts .base.series.ts
# method [ mts .base.series.ts
# method Ops ts .base.series.ts
# method t ts .base.series.ts
# method format <List> .base.text.formatting
# method format data.frame .base.text.formatting
# class noquote .base.text.pasting Unquoted
# method print noquote .base.text.pasting
# method print <UnquotedArray> .base.text.pasting
# method seq <Date> .base.times.steps
# method seq <DateTime> .base.times.steps
# method trunc <Date> .base.times.steps
# method trunc <DateTime> .base.times.steps
# method round <Date> .base.times.steps
# method round <DateTime> .base.times.steps
# method cut <Date> .base.times.steps
# method cut <DateTime> .base.times.steps
# method format <Date> .base.times.writing
# method format <DateTime> .base.times.writing
# method format <Duration> .base.times.writing
# method all.equal POSIXt .base.vectors.comparing
# class rle .base.vectors.runs RunLengths
# method print rle .base.vectors.runs
# method plot lda .classification.discriminant_plots
# method pairs lda .classification.discriminant_plots
# method ellipse lm .classification.ellipse
# class gaussian_classifier .classification.gaussian GaussianClassifier
# method predict gaussian_classifier .classification.gaussian
# method print gaussian_classifier .classification.gaussian
# class lda .classification.lda Lda
# method predict lda .classification.lda
# method print lda .classification.lda
# method coef lda .classification.lda
# class multinom .classification.multinom Multinom
# class summary.multinom .classification.multinom MultinomSummary
# method vcov multinom .classification.multinom
# method coef multinom .classification.multinom
# method predict multinom .classification.multinom
# method logLik multinom .classification.multinom
# method extractAIC multinom .classification.multinom
# method confint multinom .classification.multinom
# method anova multinom .classification.multinom
# method summary multinom .classification.multinom
# method print multinom .classification.multinom
# method print summary.multinom .classification.multinom
# class naiveBayes .classification.naive_bayes NaiveBayes
# method predict naiveBayes .classification.naive_bayes
# method print naiveBayes .classification.naive_bayes
# class nnet .classification.nnet Nnet
# class summary.nnet .classification.nnet NnetSummary
# method predict nnet .classification.nnet
# method coef nnet .classification.nnet
# method summary nnet .classification.nnet
# method print nnet .classification.nnet
# method print summary.nnet .classification.nnet
# method plot gaussian_classifier .classification.pictures
# method plot naiveBayes .classification.pictures
# method plot qda .classification.pictures
# class whitening .classification.preparation Whitening
# class imputation .classification.preparation Imputation
# method predict whitening .classification.preparation
# method print whitening .classification.preparation
# method predict imputation .classification.preparation
# method print imputation .classification.preparation
# class qda .classification.qda Qda
# method predict qda .classification.qda
# method print qda .classification.qda
# class dbscan_fast .clustering.dbscan DenseClusters
# method print dbscan_fast .clustering.dbscan
# method predict dbscan_fast .clustering.dbscan
# method plot dbscan_fast .clustering.dbscan
# class dissimilarity .clustering.dissimilarity Dissimilarity
# class summary.dissimilarity .clustering.dissimilarity DissimilaritySummary
# method print dissimilarity .clustering.dissimilarity
# method summary dissimilarity .clustering.dissimilarity
# method print summary.dissimilarity .clustering.dissimilarity
# class fanny .clustering.fanny Fanny
# class summary.fanny .clustering.fanny FannySummary
# method summary fanny .clustering.fanny
# method print fanny .clustering.fanny
# method print summary.fanny .clustering.fanny
# class clusGap .clustering.gap ClusGap
# method print clusGap .clustering.gap
# method plot clusGap .clustering.gap
# class kmeans .clustering.kmeans KMeans
# method fitted kmeans .clustering.kmeans
# method print kmeans .clustering.kmeans
# class kmedoids .clustering.kmedoids KMedoids
# method print kmedoids .clustering.kmedoids
# class pam .clustering.pam_result Pam
# class summary.pam .clustering.pam_result PamSummary
# method print pam .clustering.pam_result
# method summary pam .clustering.pam_result
# method print summary.pam .clustering.pam_result
# method plot partition .clustering.pam_result
# class silhouette .clustering.silhouette Silhouette
# class summary.silhouette .clustering.silhouette SilhouetteSummary
# method summary silhouette .clustering.silhouette
# method print summary.silhouette .clustering.silhouette
# method plot silhouette .clustering.silhouette
# class twins .clustering.trees.agnes_diana Twins
# class agnes .clustering.trees.agnes_diana Agnes
# class diana .clustering.trees.agnes_diana Diana
# class summary.agnes .clustering.trees.agnes_diana AgnesSummary
# class summary.diana .clustering.trees.agnes_diana DianaSummary
# method as.hclust twins .clustering.trees.agnes_diana
# method coef twins .clustering.trees.agnes_diana
# method coef hclust .clustering.trees.agnes_diana
# method summary agnes .clustering.trees.agnes_diana
# method summary diana .clustering.trees.agnes_diana
# method print agnes .clustering.trees.agnes_diana
# method print summary.agnes .clustering.trees.agnes_diana
# method print diana .clustering.trees.agnes_diana
# method print summary.diana .clustering.trees.agnes_diana
# method plot twins .clustering.trees.banner
# class dendrogram .clustering.trees.dendrogram Dendrogram
# method cut dendrogram .clustering.trees.dendrogram_methods
# method rev dendrogram .clustering.trees.dendrogram_methods
# method reorder dendrogram .clustering.trees.dendrogram_methods
# method merge dendrogram .clustering.trees.dendrogram_methods
# method labels dendrogram .clustering.trees.dendrogram_methods
# method nobs dendrogram .clustering.trees.dendrogram_methods
# method cophenetic dendrogram .clustering.trees.dendrogram_methods
# method as.hclust dendrogram .clustering.trees.dendrogram_methods
# method print dendrogram .clustering.trees.dendrogram_methods
# method str dendrogram .clustering.trees.dendrogram_methods
# method plot dendrogram .clustering.trees.dendrogram_plot
# class hclust .clustering.trees.hclust ClusterTree
# method print hclust .clustering.trees.hclust
# method plot hclust .clustering.trees.tree_plots
# method quantile <Ecdf> .density.ecdf
# method print <StepFunction> .density.ecdf
# method print ecdf .density.ecdf
# method print stepfun .density.ecdf
# method summary <Ecdf> .density.ecdf
# method print <EcdfSummary> .density.ecdf
# method plot <StepFunction> .density.ecdf
# method plot stepfun .density.ecdf
# method plot <Ecdf> .density.ecdf
# method plot ecdf .density.ecdf
# method lines <StepFunction> .density.ecdf
# class kde .density.kde KernelEstimate
# method predict kde .density.kde
# method plot kde .density.kde_plots
# class density .density.kernel Density
# method print density .density.kernel
# method plot density .density.kernel
# class Mclust .density.mclust MixtureFit
# class densityMclust .density.mclust MixtureDensity
# method print Mclust .density.mclust
# method summary Mclust .density.mclust
# method summary densityMclust .density.mclust
# method predict Mclust .density.mclust
# method predict densityMclust .density.mclust
# method plot Mclust .density.mclust
# method plot densityMclust .density.mclust
# class mclustBIC .density.mixture_bic BICTable
# class summary.mclustBIC .density.mixture_bic BestFit
# method print mclustBIC .density.mixture_bic
# method plot mclustBIC .density.mixture_bic
# method summary mclustBIC .density.mixture_bic
# method print <BestBIC> .density.mixture_bic
# method print summary.mclustBIC .density.mixture_bic
# class summary.Mclust .density.mixture_summary MixtureSummary
# method print summary.Mclust .density.mixture_summary
# method sunflowerplot <str> .graphics.charts.sunflowerplot
# method barplot <str> .graphics.plots.barplot
# method boxplot <str> .graphics.plots.boxplot
# class histogram .graphics.plots.hist Histogram
# method plot histogram .graphics.plots.hist
# method lines histogram .graphics.plots.hist
# method mosaicplot <str> .graphics.plots.mosaic
# method spineplot <str> .graphics.plots.mosaic
# method pairs <str> .graphics.plots.pairs
# method plot <Callable> .graphics.plots.plot
# method plot data.frame .graphics.plots.plot
# method plot <Factor> .graphics.plots.plot
# method plot <Table> .graphics.plots.plot
# method plot <str> .graphics.plots.plot
# method stripchart <str> .graphics.plots.stripchart
# method plot ts .graphics.plots.time_series
# method lines ts .graphics.plots.time_series
# method points ts .graphics.plots.time_series
# method points <str> .graphics.primitives.points_lines
# method lines <str> .graphics.primitives.points_lines
# method points <Table> .graphics.primitives.points_lines
# method lines <Table> .graphics.primitives.points_lines
# method text <str> .graphics.primitives.text
# class expression .language.code Expression
# method print <Design> .modelling.design
# method print terms .modelling.design
# method fitted <List> .modelling.fits
# method labels terms .modelling.formulas
# method ftable <str> .modelling.ftable
# method as.table ftable .modelling.ftable
# method as.data.frame ftable .modelling.ftable
# method as.matrix ftable .modelling.ftable
# method head ftable .modelling.ftable
# method tail ftable .modelling.ftable
# method print ftable .modelling.ftable
# method aggregate <str> .modelling.grouped
# method makepredictcall poly .modelling.stateful
# method makepredictcall bs .modelling.stateful
# method makepredictcall ns .modelling.stateful
# method predict poly .modelling.stateful
# method predict bs .modelling.stateful
# method predict ns .modelling.stateful
# method print <Dist> .printing.dist
# method formatted <Integer64> .printing.integer64
# method print <Integer64> .printing.integer64
# method print <Vector> .printing.methods
# method print <List> .printing.methods
# method print <NoneType> .printing.methods
# method print <float> .printing.methods
# method print <int> .printing.methods
# method print <complex> .printing.methods
# method print <str> .printing.methods
# method print <Missing> .printing.methods
# method print <generic> .printing.methods
# method print <Factor> .printing.methods
# method print <Table> .printing.methods
# method print data.frame .printing.methods
# method formatted <Vector> .printing.methods
# method print tbl_df .printing.tibble
# method formatted <Date> .printing.times
# method formatted <DateTime> .printing.times
# method formatted <Duration> .printing.times
# method print <Date> .printing.times
# method print <DateTime> .printing.times
# method print <Duration> .printing.times
# class autoencoder .projection.autoencoder Autoencoder
# class summary.autoencoder .projection.autoencoder AutoencoderSummary
# method predict autoencoder .projection.autoencoder
# method fitted autoencoder .projection.autoencoder
# method summary autoencoder .projection.autoencoder
# method print autoencoder .projection.autoencoder
# method print summary.autoencoder .projection.autoencoder
# method plot autoencoder .projection.autoencoder_plots
# method biplot prcomp .projection.biplot
# method biplot princomp .projection.biplot
# class correspondence .projection.corresp Correspondence
# method corresp <Factor> .projection.corresp
# method corresp <str> .projection.corresp
# method print correspondence .projection.corresp
# method biplot correspondence .projection.corresp
# method plot correspondence .projection.corresp
# class factanal .projection.factanal FactorAnalysis
# method print factanal .projection.factanal
# class loadings .projection.loadings Loadings
# method print loadings .projection.loadings
# class mca .projection.mca MultipleCorrespondence
# method predict mca .projection.mca
# method print mca .projection.mca
# method plot mca .projection.mca
# class prcomp .projection.prcomp Prcomp
# class summary.prcomp .projection.prcomp PrcompSummary
# method prcomp <str> .projection.prcomp
# method predict prcomp .projection.prcomp
# method print prcomp .projection.prcomp
# method summary prcomp .projection.prcomp
# method print summary.prcomp .projection.prcomp
# class princomp .projection.princomp Princomp
# class summary.princomp .projection.princomp PrincompSummary
# method princomp <str> .projection.princomp
# method predict princomp .projection.princomp
# method print princomp .projection.princomp
# method summary princomp .projection.princomp
# method print summary.princomp .projection.princomp
# method plot prcomp .projection.screeplot
# method plot princomp .projection.screeplot
# method print Anova .regression.anova_table
# method print anova .regression.anova_table
# method print alias .regression.diagnostics.collinearity
# class infl .regression.diagnostics.influence_measures InfluenceMeasures
# method print infl .regression.diagnostics.influence_measures
# method summary infl .regression.diagnostics.influence_measures
# method print summary.infl .regression.diagnostics.influence_measures
# method plot lm .regression.diagnostics.plots
# class powerTransform .regression.diagnostics.power_transform PowerTransform
# method coef powerTransform .regression.diagnostics.power_transform
# method print powerTransform .regression.diagnostics.power_transform
# method summary powerTransform .regression.diagnostics.power_transform
# method print summary.powerTransform .regression.diagnostics.power_transform
# method qqPlot lm .regression.diagnostics.qq_plot
# method print outlierTest .regression.diagnostics.residual_tests
# method print chisqTest .regression.diagnostics.residual_tests
# method print durbinWatsonTest .regression.diagnostics.residual_tests
# class fitdistr .regression.fitdistr FittedDistribution
# method print fitdistr .regression.fitdistr
# method coef fitdistr .regression.fitdistr
# method vcov fitdistr .regression.fitdistr
# method logLik fitdistr .regression.fitdistr
# method anova glm .regression.generalised.anova
# class family .regression.generalised.families GlmFamily
# method print family .regression.generalised.families
# class glm .regression.generalised.glm Glm
# class negbin .regression.generalised.negative_binomial NegativeBinomial
# class summary.negbin .regression.generalised.negative_binomial NegativeBinomialSummary
# method logLik negbin .regression.generalised.negative_binomial
# method extractAIC negbin .regression.generalised.negative_binomial
# method summary negbin .regression.generalised.negative_binomial
# method print summary.negbin .regression.generalised.negative_binomial
# method anova negbin .regression.generalised.negative_binomial
# method confint glm .regression.generalised.profile
# class summary.glm .regression.generalised.summary GlmSummary
# method residuals glm .regression.generalised.summary
# method weights glm .regression.generalised.summary
# method nobs glm .regression.generalised.summary
# method logLik glm .regression.generalised.summary
# method sigma glm .regression.generalised.summary
# method vcov glm .regression.generalised.summary
# method vcov summary.glm .regression.generalised.summary
# method predict glm .regression.generalised.summary
# method summary glm .regression.generalised.summary
# method print glm .regression.generalised.summary
# method print summary.glm .regression.generalised.summary
# method logLik lm .regression.likelihood
# method print logLik .regression.likelihood
# method deviance lm .regression.likelihood
# method anova lm .regression.linear.anova
# method qr lm .regression.linear.effects
# method print dummy_coef .regression.linear.effects
# class lm .regression.linear.lm Lm
# class mlm .regression.linear.lm Mlm
# method print lm .regression.linear.lm
# method labels lm .regression.linear.names
# method predict lm .regression.linear.predict
# method predict mlm .regression.linear.predict
# method residuals lm .regression.linear.predict
# class ridgelm .regression.linear.ridge Ridge
# method coef ridgelm .regression.linear.ridge
# method print ridgelm .regression.linear.ridge
# method plot ridgelm .regression.linear.ridge
# class rlm .regression.linear.robust Rlm
# method vcov rlm .regression.linear.robust
# method predict rlm .regression.linear.robust
# method print rlm .regression.linear.robust
# method summary rlm .regression.linear.robust
# method print summary.rlm .regression.linear.robust
# class summary.lm .regression.linear.summary LmSummary
# method summary lm .regression.linear.summary
# method print summary.lm .regression.linear.summary
# method summary mlm .regression.linear.summary
# method coef listof .regression.linear.summary
# method print listof .regression.linear.summary
# class nls .regression.nls Nls
# method coef nls .regression.nls
# method fitted nls .regression.nls
# method residuals nls .regression.nls
# method predict nls .regression.nls
# method vcov nls .regression.nls
# method logLik nls .regression.nls
# method print nls .regression.nls
# method summary nls .regression.nls
# method print summary.nls .regression.nls
# method anova nls .regression.nls
# method confint nls .regression.nls
# class boot .regression.resampling.boot Boot
# method print boot .regression.resampling.boot
# method plot boot .regression.resampling.boot
# class bootci .regression.resampling.boot_ci BootIntervals
# method print bootci .regression.resampling.boot_ci
# class regsubsets .regression.selection.subsets Subsets
# method coef regsubsets .regression.selection.subsets
# method summary regsubsets .regression.selection.subsets
# method print regsubsets .regression.selection.subsets
# method print summary.regsubsets .regression.selection.subsets
# method plot regsubsets .regression.selection.subsets
# method vcov lm .regression.uncertainty
# method vcov summary.lm .regression.uncertainty
# method vcov mlm .regression.uncertainty
# method confint lm .regression.uncertainty
# class aov .regression.variance.aov Aov
# method coef aov .regression.variance.aov
# method print aov .regression.variance.aov
# method summary aov .regression.variance.aov
# method print summary.aov .regression.variance.aov
# method print aovlist .regression.variance.aov
# method summary aovlist .regression.variance.aov
# method print summary.aovlist .regression.variance.aov
# method coef aovlist .regression.variance.aov
# class linearHypothesis.mlm .regression.variance.linear_hypothesis MultivariateHypothesis
# method print linearHypothesis.mlm .regression.variance.linear_hypothesis
# method print coeftest .regression.variance.linear_hypothesis
# class manova .regression.variance.manova Manova
# class summary.manova .regression.variance.manova ManovaSummary
# method summary manova .regression.variance.manova
# method print summary.manova .regression.variance.manova
# method anova mlm .regression.variance.manova
# method print mtable .regression.variance.model_tables
# method print tables_aov .regression.variance.model_tables
# class Anova.mlm .regression.variance.partial_tests PartialManova
# class summary.Anova.mlm .regression.variance.partial_tests PartialManovaSummary
# method print Anova.mlm .regression.variance.partial_tests
# method summary Anova.mlm .regression.variance.partial_tests
# method print summary.Anova.mlm .regression.variance.partial_tests
# method anova loess .regression.variance.smooths
# method print TukeyHSD .regression.variance.tukey
# method plot TukeyHSD .regression.variance.tukey
# class acf .stats.autocorrelation Autocorrelations
# method print acf .stats.autocorrelation
# method plot acf .stats.autocorrelation
# method cor.test <str> .stats.inference.cor_test
# class htest .stats.inference.htest HypothesisTest
# method print htest .stats.inference.htest
# method ks.test <str> .stats.inference.ks_test
# class mardia.test .stats.inference.mardia MardiaTest
# method print mardia.test .stats.inference.mardia
# class pairwise.htest .stats.inference.multiple_testing PairwiseTests
# method print pairwise.htest .stats.inference.multiple_testing
# method HotellingsT2 <str> .stats.inference.multivariate_tests
# class power.htest .stats.inference.power PowerCalculation
# method print power.htest .stats.inference.power
# method kruskal.test <str> .stats.inference.rank_tests
# method friedman.test <str> .stats.inference.rank_tests
# method t.test <str> .stats.inference.t_test
# method var.test <str> .stats.inference.variance_tests
# method bartlett.test <str> .stats.inference.variance_tests
# method fligner.test <str> .stats.inference.variance_tests
# method wilcox.test <str> .stats.inference.wilcox_test
# class integrate .stats.optimisers.one_dimension Integration
# method print integrate .stats.optimisers.one_dimension
# method quantile <Date> .stats.quantiles_of_times
# method quantile <DateTime> .stats.quantiles_of_times
# method quantile <Duration> .stats.quantiles_of_times
# method median <Date> .stats.quantiles_of_times
# method median <DateTime> .stats.quantiles_of_times
# method median <Duration> .stats.quantiles_of_times
# method weighted.mean <Date> .stats.quantiles_of_times
# method weighted.mean <DateTime> .stats.quantiles_of_times
# method weighted.mean <Duration> .stats.quantiles_of_times
# class loess .stats.smoothers.loess Loess
# class summary.loess .stats.smoothers.loess LoessSummary
# method predict loess .stats.smoothers.loess
# method summary loess .stats.smoothers.loess
# method print loess .stats.smoothers.loess
# method print summary.loess .stats.smoothers.loess
# class smooth.spline .stats.smoothers.smooth_spline SmoothSpline
# method predict smooth.spline .stats.smoothers.smooth_spline
# method fitted smooth.spline .stats.smoothers.smooth_spline
# method hatvalues smooth.spline .stats.smoothers.smooth_spline
# method residuals smooth.spline .stats.smoothers.smooth_spline
# method print smooth.spline .stats.smoothers.smooth_spline
# class data.frame .values.types.frame DataFrame
# class tbl_df .values.types.tibble Tibble
