"""Neural networks with one hidden layer, as in the nnet package."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

from rlike.classification.nnet_training import (
    formula_fields,
    response_of,
    trained_fields,
    unit_sources,
    winning_classes,
)
from rlike.language import export, method
from rlike.language.code import Language, is_formula
from rlike.language.generics import predict, render, summary
from rlike.modelling.fits import coef, model_call, napredict
from rlike.modelling.formulas import field_of
from rlike.modelling.model_frame import read_formula
from rlike.modelling.new_rows import matching_columns
from rlike.modelling.saved_fits import design_of
from rlike.modelling.terms import label_of
from rlike.numeric.network.criterion import network_of, outputs
from rlike.numeric.network.layers import Network
from rlike.printing.cells import number_cell, number_cells, padded
from rlike.stats.sample import sample_int
from rlike.syntax.tree import Argument, Call
from rlike.values import Array, Record, RError, RStops, Vector, as_atomic
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_count,
    numeric_matrix,
    numeric_vector,
)
from rlike.values.types import storage
from rlike.values.types.vector import Labels, positions_from


class Nnet(Record):
    """A network with `n` inputs, hidden units and outputs.

    `wts` are its weights, `value` the criterion with any decay, and `convergence` 1 if `maxit` ended the
    search. `lev` has the classes of a factor response.
    """

    R_CLASS: ClassVar[tuple[str, ...]] = ("nnet",)
    n: Vector
    nunits: int
    nconn: Vector
    conn: Vector
    nsunits: int
    decay: Any
    entropy: bool
    softmax: bool
    censored: bool
    value: float
    wts: Vector
    convergence: int
    fitted_values: Array
    residuals: Array
    lev: Vector
    call: Language
    _input_names: Labels = None

    def output_kind(self) -> str:
        flags = {"softmax": self.softmax, "entropy": self.entropy, "linout": self.nsunits < self.nunits}
        return next((kind for kind, holds in flags.items() if holds), "logistic")

    def has_skips(self) -> bool:
        return bool(np.diff(self.nconn.data)[-1] > self.n.data[1] + 1)

    def network(self) -> Network:
        inputs, hidden, last = map(int, self.n.data)
        return network_of((inputs, hidden, last), self.has_skips(), self.output_kind())

    def outputs_for(self, new: NumericMatrix) -> Array:
        found = outputs(self.network(), self.output_kind(), self.wts.doubles(), new.data)
        found[np.isnan(new.data).any(axis=1)] = storage.NA_DOUBLE
        return Array(found, (new.row_names, self.fitted_values.dimnames[1]))


class NnetSummary(Nnet):
    R_CLASS = ("summary.nnet",)


@export(draws=True)
def which_is_max(x: Any) -> Vector:
    """The position of the maximum, with ties broken at random."""
    values = numeric_vector(x)
    if not len(values) or np.isnan(values).any():
        raise RError("'x' must have values, and none missing")
    tied = np.flatnonzero(values == values.max())
    return positions_from(tied[sample_int(len(tied), 1).data - 1] if len(tied) > 1 else tied, None)


@export(quoting=True, scoped=True, draws=True, prints=True, masks=("subset", "weights"), rows=("x", "data"))
def nnet(
    x: Any = None, y: Any = None, weights: Any = None, size: Any = None, *, formula: Any = None,
    data: Any = None, subset: Any = None, na_action: Any = None, contrasts: Any = None, Wts: Any = None,
    mask: Any = None, linout: bool = False, entropy: bool = False, softmax: bool = False,
    censored: bool = False, skip: bool = False, rang: Any = 0.7, decay: Any = 0, maxit: Any = 100,
    Hess: bool = False, trace: bool = True, MaxNWts: Any = 1000, abstol: Any = 1e-4, reltol: Any = 1e-8,
) -> Nnet:  # fmt: skip
    """A network with one hidden layer: `nnet(x, y, size=2)` or `nnet("class ~ .", data, size=2)`.

    `predict(fit, newdata, type)` gives the "raw" outputs, or the "class".

    Args:
        x: The inputs, or a formula. A factor response sets `entropy` or `softmax`.
        y: The targets, or the data of a formula.
        weights: A weight for each row.
        size: The number of hidden units, which may be 0 with `skip`.
        formula: The same as a formula in `x`.
        data: Where its variables are.
        subset: The rows to use.
        na_action: What to do about rows with NA.
        contrasts: A list of codings for factors.
        Wts: The starting weights, by default uniform within `rang` of 0.
        mask: Which weights may change.
        linout: Linear outputs, in place of logistic ones.
        entropy: Fit logistic outputs by likelihood, in place of least squares.
        softmax: Outputs that sum to 1, fitted by likelihood.
        censored: Softmax, where the targets mark the classes that are possible.
        skip: Also join the inputs straight to the outputs.
        rang: See `Wts`.
        decay: The penalty on the sum of the squared weights.
        maxit: The most iterations of BFGS.
        Hess: Whether to keep the `Hessian` of the criterion.
        trace: Whether to print progress.
        MaxNWts: The most weights allowed.
        abstol: A criterion below this ends the search.
        reltol: A relative gain below this ends the search.

    Returns:
        `wts`, `value`, `convergence`, `fitted_values` and `residuals`: see `Nnet`.

    >>> set_seed(1)
    >>> fit = nnet("Species ~ .", iris, size=2, decay=0.1, trace=False)
    >>> predict(fit, iris[c(1, 150), :], type="class")
    [1] "setosa"    "virginica"
    """
    flags = {"linout": linout, "entropy": entropy, "softmax": softmax and not censored, "censored": censored}
    written, model, levels = x if formula is None else formula, None, None
    if formula is not None or is_formula(x):
        source = next(
            (given for given in (data, y, None if formula is None else x) if given is not None), None
        )
        model = read_formula(written, source, subset, na_action, weights=weights, contrasts=contrasts)
        inputs, weights = model.matrix(), model.weights
        targets, levels = response_of(model)
        if levels is not None:
            flags["entropy" if len(levels) == 2 else "softmax"] = not censored
    elif any(given is not None for given in (data, subset, na_action, contrasts)):
        raise RError("'data', 'subset', 'na_action' and 'contrasts' need a formula")
    else:
        inputs, targets = numeric_matrix(x), numeric_matrix(y, "y")
        levels = storage.strings("01") if entropy else targets.column_names if softmax or censored else None
    if len(kinds := [kind for kind, holds in flags.items() if holds] or ["logistic"]) > 1:
        raise RError(f"'{kinds[0]}' and '{kinds[1]}' exclude each other, and a factor response sets its own")
    if size is None:
        raise RStops("give 'size', the number of hidden units")
    fields, criterion = trained_fields(
        inputs, targets, weights, kinds[0], as_count(size, "size"), skip, mask, Wts=Wts, rang=rang,
        decay=decay, maxit=maxit, trace=trace, MaxNWts=MaxNWts, abstol=abstol, reltol=reltol,
    )  # fmt: skip
    fields |= {} if levels is None else {"lev": Vector(levels)}
    fields["call"] = _formula_call(formula) if model else model_call("nnet.default")
    if Hess:
        with np.errstate(all="ignore"):
            fields["Hessian"] = Array(criterion.hessian(fields["wts"].data))
    if model is None:
        fit = Nnet(fields)
        fit._input_names = inputs.column_names
        return fit
    fields |= {"terms": model.design, "coefnames": Vector(as_atomic(inputs.column_names).data)}
    return Nnet(fields | formula_fields(model), attributes={"class": ("nnet.formula", "nnet")})


def _formula_call(formula: Any) -> Language:
    """In R a formula goes to another method, whose first arguments have other names."""
    made, renamed = model_call("nnet.formula", formula), {"x": "formula", "y": "data"}
    assert isinstance(made.node, Call)
    arguments = [Argument(renamed.get(str(x.name), x.name), x.value) for x in made.node.arguments]
    arguments.sort(key=lambda x: (x.name != "formula", x.name != "data"))
    made.node = Call(made.node.function, tuple(arguments))
    made.given = {renamed.get(name, name): value for name, value in made.given.items()}
    return made


@method(predict, Nnet)
def _predict(object: Nnet, newdata: Any = None, type: Any = "raw") -> Any:
    kind, design = as_choice(type, "type", ("raw", "class")), design_of(object)
    if newdata is None:
        found = napredict(field_of(object, "na.action"), object.fitted_values)
    elif design is None:
        found = object.outputs_for(matching_columns(newdata, object._input_names, int(object.n.data[0])))
    else:
        found = object.outputs_for(design.new_matrix(newdata, r_checks=True))
    if kind == "raw":
        return found
    if field_of(object, "lev") is None:
        raise RError('type "class" needs a factor response, `entropy`, or `softmax` with named targets')
    return Vector(storage.take(as_atomic(object.lev).data, winning_classes(found)))


@method(coef, Nnet)
def _coef(object: Nnet) -> Vector:
    sizes = tuple(map(int, object.n.data))
    units = ["b", *(f"{letter}{i + 1}" for letter, count in zip("iho", sizes) for i in range(count))]
    units[-1] = "o" if sizes[2] == 1 else units[-1]
    fed = zip(units[sizes[0] + 1 :], unit_sources(sizes, object.has_skips()))
    return Vector(
        object.wts.data, [f"{units[source]}->{unit}" for unit, sources in fed for source in sources]
    )


@method(summary, Nnet)
def _summary(object: Nnet) -> NnetSummary:
    return NnetSummary(dict(object.named_elements()))


def _heading(x: Nnet, variables: str = "") -> str:
    kinds = {"linout": "linear output units", "entropy": "entropy fitting", "softmax": "softmax modelling"}
    options = ["skip-layer connections" if x.has_skips() else None, kinds.get(x.output_kind())]
    decay = numeric_vector(x.decay)[0]
    return (
        f"a {'-'.join(f'{each:.0f}' for each in x.n.data)} network with {len(x.wts)} weights\n{variables}"
        f"options were -{''.join(f' {each} ' for each in options if each)}"
        f"{f' decay={number_cell(decay)}' if decay else ''}\n"
    )


@method(render, Nnet)
def _render(x: Nnet) -> str:
    if (design := design_of(x)) is None:
        return _heading(x)
    inputs = " ".join(as_atomic(x["coefnames"]).texts())
    return _heading(x, f"inputs: {inputs} \noutput(s): {label_of(design.terms.response)} \n")


@method(render, NnetSummary)
def _render_summary(x: NnetSummary) -> str:
    weights, ends = _coef(x), np.unique(x.nconn.data).astype(int)
    cells = Vector(storage.strings(padded(number_cells(round(weights, 2).data))), weights.r_names)
    units = (cells.take(np.arange(start, end)) for start, end in zip(ends, ends[1:]))
    return _heading(x) + "".join(render(unit, quote=False) for unit in units)
