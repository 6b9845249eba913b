"""Gaussian mixtures. Fits stop at a relative change of 1e-5, but take R's steps and so agree far closer."""

import pickle

import numpy as np
import pandas as pd
import pytest

import rlike
from rlike import Mclust, RError, RWarning, densityMclust, emControl, mclustBIC, predict, set_seed, summary
from rlike.language.generics import render
from rlike.numeric.cluster.merge_trees import cut, merge_table
from rlike.numeric.mixture import em
from rlike.numeric.mixture.covariances import MODELS
from rlike.numeric.mixture.start import _Groups, merge_sequence, quantile_partition
from rlike.values import Array, List

# mclust finds its own functions by name in the caller's scope.
MCLUST = "for (f in getNamespaceExports('mclust')) assign(f, getExportedValue('mclust', f))"
SCORES = ("modelName", "n", "d", "G", "loglik", "df", "bic", "icl", "hypvol")


@pytest.fixture
def m(r):
    r.run(MCLUST)
    return r


def seeded_mixture(seed):
    """One to four skewed groups in one to five dimensions. Every third set is rounded, and so tied."""
    rng = np.random.default_rng(seed)
    n, d, k = rng.integers(60, 260), rng.integers(1, 6), rng.integers(1, 5)
    groups = rng.integers(k, size=n)
    skews = (np.eye(d) + 0.5 * rng.normal(size=(k, d, d)))[groups]
    x = np.einsum("nij,nj->ni", skews, rng.normal(size=(n, d))) + 3 * rng.normal(size=(k, d))[groups]
    return x.round(seed % 2) if seed % 3 == 0 else x


def plain(table):
    return Array(table.data, table.dimnames)


def assert_same_fit(m, fit, code, **inputs):
    scores = List({name: fit[name] for name in SCORES})
    m.same(scores, f"fit <- {code}; lapply(fit[c{SCORES}], unname)", rtol=1e-7, **inputs)
    m.same(plain(fit.BIC), "unclass(fit$BIC)[, , drop = FALSE]", rtol=1e-7)


@pytest.mark.parametrize(
    "data",
    [lambda: rlike.iris[:, 1:4], lambda: rlike.faithful, lambda: rlike.faithful.waiting],
    ids=["iris", "faithful", "waiting"],
)
def test_the_default_search_is_rs(m, data):
    x = data()
    fit = Mclust(x)
    assert_same_fit(m, fit, "Mclust(x, verbose = FALSE)", x=x)
    m.same(fit.classification, "fit$classification")
    m.prints(fit, "fit")
    m.prints(fit.BIC, "fit$BIC")
    m.prints(summary(fit, parameters=True), "summary(fit, parameters = TRUE)")
    assert repr(fit.call) == "Mclust(data = x)"


@pytest.mark.parametrize(
    ("model", "G"), [*((model, 3) for model in MODELS), ("VII", 1), ("EVI", 1), ("VEV", 1), ("XXI", 1)]
)
def test_each_model_has_rs_parameters(m, model, G):
    x = rlike.iris[:, 2:4]
    fit = Mclust(x, G, model)
    assert_same_fit(m, fit, f"Mclust(iris[, 2:4], {G}L, '{model}', verbose = FALSE)")
    m.same(fit.parameters.mean, "fit$parameters$mean", rtol=1e-6)
    m.same(fit.parameters.pro, "fit$parameters$pro", rtol=1e-6)
    # Axes and Cholesky factors are the same up to sign.
    parts = {
        name: part if name == "modelName" else abs(part)
        for name, part in fit.parameters.variance.named_elements()
    }
    # mclust's VVI sometimes repeats its scale under the name sigmasq.
    m.run("v <- fit$parameters$variance; if (v$modelName == 'VVI') v$sigmasq <- NULL")
    code = "lapply(v, function(part) if (is.numeric(part)) abs(part) else part)"
    m.same(List(parts), code, rtol=1e-6)
    m.same(fit.parameters.variance.sigma, "fit$parameters$variance$sigma", rtol=1e-6)


@pytest.mark.parametrize(("model", "G"), [("E", 2), ("V", 2), ("V", 1)])
def test_one_variable(m, model, G):
    precip = rlike.precip
    fit = Mclust(precip, G, model)
    m.run(f"fit <- Mclust(precip, {G}, '{model}', verbose = FALSE)")
    for field in ("data", "parameters", "z", "classification", "uncertainty"):
        m.same(fit[field], f"fit${field}", rtol=1e-8, atol=1e-12)
    m.prints(summary(fit, parameters=True, classification=False), "summary(fit, FALSE, TRUE)")
    m.same(predict(fit, [10, 50]), "predict(fit, c(10, 50))", rtol=1e-8)


@pytest.mark.live
def test_seeded_sets_choose_rs_model(m):
    """The others are spurious fits through a component with no spread in some direction."""
    agreeing = 0
    for seed in range(100):
        x = seeded_mixture(seed)
        fit, theirs = Mclust(x), m("Mclust(x, verbose = FALSE)[c('modelName', 'G', 'bic')]", x=x)
        model, G, bic = (rlike.values.as_value(field).data.item() for field in theirs)
        agreeing += (fit.modelName, fit.G) == (model, G) and abs(fit.bic / bic - 1) < 1e-4
    assert agreeing >= 95


# Live, because the last bit of an SVD breaks the ties, and a recording cannot carry that to another LAPACK.
@pytest.mark.live
@pytest.mark.parametrize("seed", [12, 54, 60, 84])
def test_tied_data_start_from_rs_hierarchy(m, seed):
    x = seeded_mixture(seed)
    joins = mclustBIC(x, 2, "EII").attributes["initialization"].hcPairs.data.T.astype(int) - 1
    m.same(cut(merge_table(joins), [9])[:, 0] + 0.0, "c(hclass(hc(x, use = 'SVD'), 9))", x=x)


def joins_of(x):
    return merge_sequence(x).T + 1.0


@pytest.mark.parametrize("seed", range(4))
def test_of_exactly_tied_joins_r_makes_the_last_in_a_list_whose_end_fills_each_gap(m, seed):
    """Whole numbers, untransformed: equal differences give equal costs in any arithmetic."""
    x = np.random.default_rng(seed).permutation(
        [[9.0 * i + j, 20.0 * i**2] for i in range(6) for j in (0, 1)]
    )
    m.same(joins_of(x)[:, :6], "unname(hc(x, use = 'VARS')[, 1:6])", x=x)


def test_r_keeps_only_the_first_row_of_an_older_groups_cholesky_factor(m, monkeypatch):
    x = np.random.default_rng(1).normal(size=(60, 3))
    ours = joins_of(x)
    m.same(ours, "unname(hc(x, use = 'VARS')[, ])", x=x)
    monkeypatch.setattr(_Groups, "_as_remembered", lambda self, scatter, size: scatter)
    assert not np.array_equal(joins_of(x), ours)


def test_tied_values_start_from_rs_quantiles(m):
    x = np.random.default_rng(1).exponential(2, 60).round()
    m.same(plain(mclustBIC(x)), "unclass(mclustBIC(x, verbose = FALSE))[, ]", rtol=1e-8, x=x)
    assert set(quantile_partition(x, 3)) == {0, 1, 2}


@pytest.mark.parametrize("dimension", [1, 2])
def test_large_data_start_from_a_random_subset(m, dimension):
    x = np.random.default_rng(0).normal(size=(2100, dimension)) + np.arange(2100)[:, None] % 2 * 3
    set_seed(5)
    fit = Mclust(x, [1, 3], "V" if dimension == 1 else ["VVV", "EVE"])
    models = "'V'" if dimension == 1 else "c('VVV', 'EVE')"
    assert_same_fit(m, fit, f"{{set.seed(5); Mclust(x, c(1, 3), {models}, verbose = FALSE)}}", x=x)
    m.same_stream()


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"control": {"itmax": 2}}, "control = emControl(itmax = 2)"),
        ({"control": emControl(tol=[1e-8, 1e-6])}, "control = emControl(tol = c(1e-8, 1e-6))"),
        ({"control": emControl(equalPro=True)}, "control = emControl(equalPro = TRUE)"),
        ({"initialization": {"subset": range(1, 61)}}, "initialization = list(subset = 1:60)"),
        ({"initialization": {"subset": np.arange(272) < 60}}, "initialization = list(subset = 1:272 <= 60)"),
    ],
)
def test_control_and_initialization(m, arguments, code):
    fit = Mclust(rlike.faithful, [3, 2], ["VEV", "EEE"], **arguments)
    assert_same_fit(m, fit, f"Mclust(faithful, c(3, 2), c('VEV', 'EEE'), {code}, verbose = FALSE)")


def test_em_control(m):
    m.same(emControl(), "emControl()")
    m.same(emControl(1e-10, 1e-3, 5, True), "emControl(1e-10, 1e-3, 5L, TRUE)")


def test_tables_are_summarised_and_extended(m):
    x = rlike.faithful
    table = mclustBIC(x, [2, 3], ["EII", "VVV"])
    m.run("b <- mclustBIC(faithful, 2:3, c('EII', 'VVV'), verbose = FALSE)")
    m.prints(summary(table), "summary(b)")
    m.prints(summary(table, x), "summary(b, faithful)")
    m.prints(summary(table, x, G=3), "summary(b, faithful, G = 3)")
    assert render(table, pick=1) == m.output("print(b, pick = 1)")
    assert_same_fit(m, Mclust(x, x=table), "Mclust(faithful, x = b, verbose = FALSE)")
    assert_same_fit(m, Mclust(x, [3, 4], x=table), "Mclust(faithful, 3:4, x = b, verbose = FALSE)")


@pytest.mark.parametrize(
    "x",
    [[1, 2, 4], [1, 1, 2, 2, 2, 1], [0] * 40 + [1, 2, 2, 5], np.random.default_rng(0).normal(size=(5, 8))],
    ids=["three values", "two distinct values", "mostly zeros", "more columns than rows"],
)
def test_a_degenerate_fit_is_na(m, x):
    m.prints(mclustBIC(x), "mclustBIC(x, verbose = FALSE)", x=x)


def test_values_a_bit_apart_do_not_hang_the_start():
    assert Mclust([1, 1, np.nextafter(1, 2), 1]).G == 1


def test_with_no_fit_there_is_no_model(m):
    x = rlike.faithful[1:5, :]
    with pytest.warns(RWarning, match="VVV,4"):
        m.prints(mclustBIC(x, 4, "VVV", warn=True), "mclustBIC(faithful[1:5, ], 4, 'VVV', verbose = FALSE)")
    for function in (Mclust, densityMclust):
        with pytest.warns(RWarning, match="every fit degenerated"):
            assert function(x, 4, "VVV") is None


def test_missing_rows_and_constant_columns_are_left_out_and_factors_coded(m):
    x = rlike.iris[:, 3:5]
    x[2, 1] = rlike.NA
    x["constant"] = 1
    assert_same_fit(m, Mclust(x, 2, "EII"), "Mclust(x, 2, 'EII', verbose = FALSE)", x=x)


def test_collinear_columns_are_na_and_not_a_huge_likelihood():
    x = np.asarray(rlike.faithful)
    table = mclustBIC(np.column_stack([x, x @ [2, 0.3]]), [1, 2])
    assert np.isnan(table.data[:, 6:]).all()
    assert np.isfinite(table.data[:, :6]).all()


def test_tiny_units_do_not_change_the_clusters():
    x = np.asarray(rlike.iris[:, 1:4])
    assert list(Mclust(x * 1e-12, [1, 2], "VVV").classification) == list(
        Mclust(x, [1, 2], "VVV").classification
    )


def test_predict(m):
    x = rlike.faithful
    fit = Mclust(x, 2, "VEV")
    m.run("fit <- Mclust(faithful, 2, 'VEV', verbose = FALSE)")
    m.same(predict(fit, x[3:6, :]), "predict(fit, faithful[3:6, ])", rtol=1e-6)
    assert list(predict(fit, x[:, [2, 1]]).classification) == list(predict(fit).classification)
    assert list(predict(pickle.loads(pickle.dumps(fit)), [1e4, 1e4]).z) in ([0, 1], [1, 0])


def test_density_estimate(m):
    x = rlike.faithful
    fit = densityMclust(x, 2, "VVV", plot=False)
    m.prints(fit, "fit <- densityMclust(faithful, 2, 'VVV', plot = FALSE, verbose = FALSE); fit")
    assert render(summary(fit, parameters=True), digits=4) == m.output(
        "print(summary(fit, parameters = TRUE), digits = 4)"
    )
    m.same(fit.density, "fit$density", rtol=1e-8)
    for what in ("dens", "cdens", "z"):
        for log in (False, True):
            code = f"predict(fit, faithful[3:4, ], '{what}', {str(log).upper()})"
            m.same(predict(fit, x[3:4, :], what, log), code, rtol=1e-8)


@pytest.mark.parametrize("model", MODELS)
def test_each_em_step_raises_the_likelihood(model):
    x = seeded_mixture(7)
    found = [Mclust(x, 3, model, control=emControl(itmax=steps)).loglik for steps in (1, 2, 3)]
    assert found == sorted(found)


def test_the_paths_for_small_and_large_data_agree(monkeypatch):
    x = seeded_mixture(7)
    monkeypatch.setenv("RLIKE_COMPILE", "never")
    small = mclustBIC(x, 3).data
    monkeypatch.setenv("RLIKE_COMPILE", "always")
    monkeypatch.setattr(em, "_LARGEST_STACK", 0)
    np.testing.assert_allclose(mclustBIC(x, 3).data, small, rtol=1e-9)


def test_foreign_input_gives_the_same_fit_and_is_not_changed():
    x = np.asarray(rlike.faithful).round()
    x.flags.writeable = False
    forms = (x, x.astype(np.float32), x[:, ::-1][:, ::-1], pd.DataFrame(x).astype("Int64"), x.tolist())
    assert len({Mclust(form, 2, "EEE").bic for form in forms}) == 1


ROWS = np.random.default_rng(0).normal(size=(4, 2))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Mclust([]), "no column that varies"),
        (lambda: Mclust([[1, 2]]), "no column that varies"),
        (lambda: Mclust([3, 3, 3]), "no column that varies"),
        (lambda: Mclust(["a", "b"]), "text"),
        (lambda: Mclust([1, np.inf, 2]), "infinite value in row 2"),
        (lambda: Mclust(ROWS * 1e200), "rescale"),
        (lambda: Mclust(ROWS, G=0), "'G'"),
        (lambda: Mclust(ROWS, G=5), "'G'"),
        (lambda: Mclust(ROWS, modelNames="E"), "'modelNames'"),
        (lambda: Mclust(ROWS, prior={}), "'prior'"),
        (lambda: mclustBIC(ROWS, Vinv=1), "'Vinv'"),
        (lambda: Mclust(ROWS, initialization={"noise": 1}), "'noise'"),
        (lambda: Mclust(ROWS, initialization={"subsets": 1}), "'subsets'"),
        (lambda: Mclust(ROWS, initialization={"subset": [0, 1]}), "'subset'"),
        (lambda: Mclust(ROWS, initialization={"subset": [True, False]}), "'subset'"),
        (lambda: Mclust(ROWS, initialization={"hcPairs": [[1], [2]]}), "2 x 3"),
        (lambda: Mclust(ROWS, initialization={"hcPairs": [[1, 2, 1], [2, 3, 4]]}), "lowest row"),
        (lambda: Mclust(ROWS, control=1), "'control'"),
        (lambda: emControl(eps=-1), "'eps'"),
        (lambda: emControl(tol=2), "'tol'"),
        (lambda: emControl(itmax=0), "'itmax'"),
        (lambda: Mclust(ROWS, x=1), "result of mclustBIC"),
        (lambda: Mclust(ROWS[:3], x=mclustBIC(ROWS, 1)), "another size"),
        (lambda: Mclust(ROWS, x=mclustBIC(ROWS, 1), control=emControl()), "taken from 'x'"),
        (lambda: summary(mclustBIC(ROWS, 1), G=2), "'G' must be among"),
        (lambda: predict(Mclust(ROWS, 1), [[1, 2, 3]]), "3 columns"),
        (lambda: predict(Mclust(ROWS, 1), [[1, np.nan]]), "missing"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises(RError, match=message):
        call()
