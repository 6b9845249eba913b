"""Mclust and densityMclust: the Gaussian mixture with the best BIC."""

from __future__ import annotations

import functools
from typing import Any, ClassVar

import numpy as np

from rlike.density import mixture_arguments as arguments
from rlike.density.mixture_bic import BICTable, search_models
from rlike.density.mixture_fields import count_field, fit_fields, mixture_of, reported_name
from rlike.density.mixture_plots import View, draw_classes
from rlike.density.mixture_summary import MixtureSummary, summarise
from rlike.density.mixture_surfaces import draw_density
from rlike.graphics.plots.plot import plot as draw
from rlike.language import call_site, export, method
from rlike.language.call_sites import recorded_call
from rlike.language.code import Language
from rlike.language.generics import predict, render, summary
from rlike.modelling.new_rows import matching_columns
from rlike.numeric.mixture.em import Mixture
from rlike.values import Array, Double, Integer, List, Record, RError, Vector, Whole, as_atomic
from rlike.values import warn as issue_warning
from rlike.values.inputs import (
    NumericMatrix,
    as_choice,
    as_flag,
    numeric_vector,
    refuse_arguments,
    require_finite,
)
from rlike.values.types import storage
from rlike.values.types.scalars import NA_real_
from rlike.values.types.vector import numbered_labels


class MixtureFit(Record):
    """A Gaussian mixture chosen by BIC."""

    R_CLASS: ClassVar[tuple[str, ...]] = ("Mclust",)

    call: Language
    data: Array
    """The rows and columns that were fitted."""
    modelName: str
    """Whether volume, shape and orientation are Equal, Varying or the Identity."""
    n: int
    d: int
    G: int
    """The number of components."""
    BIC: BICTable
    """The BIC of every fit that was tried."""
    loglik: float
    df: float
    bic: float
    icl: float
    """The BIC less a penalty for overlap between the components."""
    parameters: List
    """`pro`, `mean` with a column for each component, and `variance`, whose `sigma` holds the matrices."""
    z: Array
    """The probability that each row belongs to each component."""
    classification: Vector
    uncertainty: Vector
    """One less the largest probability in each row of `z`."""

    @functools.cached_property
    def _mixture(self) -> Mixture:
        """Fitting sets this. A fit from one of R's files has only its fields."""
        return mixture_of(self.parameters)


class MixtureDensity(MixtureFit):
    """A mixture taken as a density estimate."""

    R_CLASS = ("densityMclust", "Mclust")

    density: Vector
    """The estimate at each row of the data."""


@export(quoting=True, draws=True, rows=("data",))
def Mclust(
    data: Any, G: Any = None, modelNames: Any = None, prior: Any = None, control: Any = None,
    initialization: Any = None, warn: Any = False, x: Any = None, verbose: Any = True,
) -> MixtureFit | None:  # fmt: skip
    """Fit Gaussian mixtures by EM, and return the one with the best BIC.

    EM starts from a model-based hierarchy, or from quantiles for one variable. Above 2000 rows the start uses
    a random subset, so set a seed. The result is None if every fit degenerates.

    Args:
        data: A vector, matrix or data frame of numbers. Rows with NA and constant columns are left out.
        G: The numbers of components to try. By default 1 to 9.
        modelNames: The covariance models to try: "E" and "V" for one variable, else the 14 from "EII" to
            "VVV".
        prior: Not supported.
        control: From `emControl`.
        initialization: A list with the `subset` or the `hcPairs` to start from.
        warn: Warn of the models that could not be fitted.
        x: An earlier `mclustBIC` table to extend.
        verbose: Show the progress of a long search.

    Returns:
        A `MixtureFit`, with `call`, `data`, `modelName`, `n`, `d`, `G`, `BIC`, `loglik`, `df`, `bic`, `icl`,
        `parameters`, `z`, `classification` and `uncertainty`.

    >>> fit = Mclust(faithful, G=c(2, 3))
    >>> fit.modelName, fit.G, round(fit.bic, 2)
    ('EEE', 3, -2314.32)
    """
    refuse_arguments("Mclust", prior=prior is not None)
    return _best_fit("Mclust", data, G, modelNames, control, initialization, warn, x, verbose)


@export(quoting=True, draws=True, rows=("data",))
def densityMclust(
    data: Any, G: Any = None, modelNames: Any = None, prior: Any = None, control: Any = None,
    initialization: Any = None, warn: Any = False, x: Any = None, verbose: Any = True, *, plot: Any = True,
) -> MixtureDensity | None:  # fmt: skip
    """Estimate a density by the mixture that `Mclust` chooses.

    Args:
        data, G, modelNames, prior, control, initialization, warn, x, verbose: As in `Mclust`.
        plot: Draw the estimate.

    Returns:
        A `MixtureDensity`, with `call`, `data`, `modelName`, `n`, `d`, `G`, `BIC`, `loglik`, `df`, `bic`,
        `icl`, `parameters`, `z`, `classification`, `uncertainty` and `density`.

    >>> estimate = densityMclust(faithful.waiting, plot=False)
    >>> round(predict(estimate, c(55, 80)), 4)
    [1] 0.0245 0.0434
    """
    refuse_arguments("densityMclust", prior=prior is not None)
    fit = _best_fit("densityMclust", data, G, modelNames, control, initialization, warn, x, verbose)
    if fit is None:
        return None
    density = np.exp(fit._mixture.posterior(fit.data.data)[1])
    estimate = MixtureDensity(dict(fit.named_elements()) | {"density": Vector(density)})
    estimate._mixture = fit._mixture
    if as_flag(plot, "plot"):
        draw(estimate, what="density")
    return estimate


def _best_fit(function: str, data: Any, *search_arguments: Any) -> MixtureFit | None:
    matrix = arguments.mixture_data(data, call_site().text("data"))
    table, search = search_models(matrix, *search_arguments)
    if not table.ranking():
        issue_warning("every fit degenerated, so there is no model: try fewer components or simpler models")
        return None
    (model, components), bic = table.ranking()[0]
    fit, name = search.final_fit(model, components), reported_name(model, components)
    result = MixtureFit(
        {
            "call": recorded_call(function),
            "data": matrix.to_array(),
            "modelName": name,
            "n": Integer(len(matrix.data)),
            "d": count_field(matrix.data.shape[1]),
            "G": count_field(components),
            "BIC": table,
            "loglik": Double(fit.log_likelihood),
            "df": Whole(search.parameter_count(model, components)),
            "bic": Double(bic),
            "icl": Double(bic + 2 * np.log(fit.memberships.max(axis=0)).sum()),
            "hypvol": NA_real_,
        }
        | fit_fields(name, fit, matrix)
    )
    result._mixture = fit.mixture
    return result


@method(render, MixtureFit)
def _render(x: MixtureFit) -> str:
    names = Vector(storage.strings(name for name, _ in x.named_elements()))
    return f"'{x.r_class[0]}' model object: ({x.modelName},{x.G}) \n\nAvailable components: \n{render(names)}"


@method(summary, MixtureFit)
def _summarise(object: MixtureFit, classification: Any = True, parameters: Any = False) -> MixtureSummary:
    title = "Gaussian finite mixture model fitted by EM algorithm"
    return summarise(
        object, title, as_flag(parameters, "parameters"), as_flag(classification, "classification")
    )


@method(summary, MixtureDensity)
def _summarise_density(object: MixtureDensity, parameters: Any = False) -> MixtureSummary:
    title = "Density estimation via Gaussian finite mixture modeling"
    return summarise(object, title, as_flag(parameters, "parameters"), False)


def _new_rows(fit: MixtureFit, newdata: Any) -> NumericMatrix:
    rows = arguments.with_codes(fit.data if newdata is None else newdata)
    x = matching_columns(rows, fit.data.dimnames[1], int(fit.d), warns=False, r_counts=True)
    require_finite(x, "newdata")
    if max(x.data.max(initial=0), -x.data.min(initial=0)) > 1e150:
        raise RError("'newdata' is so large that its squared distances overflow")
    return x


@method(predict, MixtureFit)
def _predict(object: MixtureFit, newdata: Any = None) -> List:
    z = object._mixture.posterior(_new_rows(object, newdata).data)[0].T
    return List(
        {"classification": Vector(z.argmax(axis=1) + 1), "z": Array(z, (None, numbered_labels(object.G)))}
    )


@method(predict, MixtureDensity)
def _predict_density(
    object: MixtureDensity, newdata: Any = None, what: Any = "dens", logarithm: Any = False
) -> Vector:
    what = as_choice(what, "what", ("dens", "cdens", "z"))
    x, mixture = _new_rows(object, newdata), object._mixture
    scaled = np.asarray if as_flag(logarithm, "logarithm") else np.exp
    if what == "dens":
        return Vector(scaled(mixture.posterior(x.data)[1]))
    logs = mixture.component_log_densities(x.data).T
    if what == "z":
        logs = logs + np.log(mixture.proportions) - mixture.posterior(x.data)[1][:, None]
    return Array(scaled(logs), (x.row_names if what == "cdens" else None, numbered_labels(object.G)))


def _chosen_plots(what: Any, known: tuple[str, ...]) -> list[str]:
    """The plots asked for, in R's order. None asks for all."""
    asked = (
        known
        if what is None
        else [as_choice(each, "what", known) for each in as_atomic(what, "what").texts()]
    )
    return [name for name in known if name in asked]


def _view(fit: MixtureFit, dimens: Any) -> View:
    view = View.of(fit.data, fit._mixture, fit.z.data)
    if dimens is None:
        return view
    chosen = numeric_vector(dimens, "dimens") - 1
    if not 0 < len(set(chosen)) == len(chosen) or not set(chosen).issubset(view.places):
        raise RError(f"'dimens' must hold distinct column numbers from 1 to {fit.d}")
    return view.columns(chosen.astype(int).tolist())


@method(draw, MixtureFit)
def _plot(
    x: MixtureFit, what: Any = None, dimens: Any = None, xlab: Any = None, ylab: Any = None,
    addEllipses: Any = True, main: Any = False, **pars: Any,
) -> None:  # fmt: skip
    pars |= {"xlab": xlab, "ylab": ylab}
    for name in _chosen_plots(what, ("BIC", "classification", "uncertainty", "density")):
        usual_title = {"BIC": None, "density": "Density"}.get(name, name.capitalize())
        titled: dict[str, Any] = pars | {
            "main": (usual_title if main else None) if isinstance(main, bool) else main
        }
        if name == "BIC":
            titled["ylab"] = "BIC" if ylab is None else ylab
            draw(x.BIC, **titled)
        elif name == "density":
            draw_density(_view(x, dimens), None, titled)
        else:
            draw_classes(_view(x, dimens), name == "uncertainty", as_flag(addEllipses, "addEllipses"), titled)


@method(draw, MixtureDensity)
def _plot_density(
    x: MixtureDensity, data: Any = None, what: Any = None, dimens: Any = None, **pars: Any
) -> None:
    for name in _chosen_plots(what, ("BIC", "density")):
        if name == "BIC":
            draw(x.BIC, **pars)
        else:
            view = _view(x, dimens)
            rows = None if data is None else _new_rows(x, data).data
            draw_density(view, rows, pars)
