"""daisy, agnes, diana and what can be done with their trees, from R scripts."""

import numpy as np
import pytest

import rlike
from rlike import RError, agnes, daisy, diana
from tests.port.running import run

METHODS = ["average", "single", "complete", "ward", "weighted", "gaverage"]


def points(seed):
    """Every other set lies on a grid, so that many distances are tied."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rng.integers(2, 30), rng.integers(1, 4)))
    return np.round(2 * x) if seed % 2 else x


@pytest.mark.parametrize("method", [*METHODS, "diana"])
@pytest.mark.parametrize(
    "seeds", [range(4), pytest.param(range(4, 60), marks=pytest.mark.live)], ids=["few", "many"]
)
def test_trees_are_rs(r, method, seeds):
    for seed in seeds:
        x, metric = points(seed), ("euclidean", "manhattan")[seed % 3 == 0]
        fit = diana(x, metric=metric) if method == "diana" else agnes(x, metric=metric, method=method)
        call = (
            f"diana(x, metric = '{metric}')"
            if method == "diana"
            else f"agnes(x, metric = '{metric}', method = '{method}')"
        )
        r.same(fit[1:4], f"unclass(cluster::{call})[1:4]", x=x, atol=1e-12)


SCRIPTS = """
a <- agnes(USArrests[1:8, ], stand = TRUE); a; summary(a); as.hclust(a); cutree(as.hclust(a), 3); coef(a)
d <- diana(dist(swiss[1:7, ])); d; summary(diana(cars[1:5, ])); as.hclust(d); labels(as.dendrogram(d))
agnes(cars[1:6, ], method = "flexible", par.method = 0.6)$height; agnes(airquality[1:9, ])$height
m <- daisy(flower[1:6, ]); m; summary(m); agnes(m)$ac; pam(m, 2)$clustering; summary(daisy(trees, stand = TRUE))
daisy(flower[1:5, ], type = list(asymm = c("V1", "V3"), symm = 2, logratio = 7, ordratio = 8), weights = 1:8)
daisy(airquality[3:7, ], "gower"); daisy(airquality[3:7, ], "manhattan"); c(daisy(iris[c(1, 60, 120), ]))
t <- as.dendrogram(hclust(dist(USArrests[1:9, ]))); str(t); str(t, max.level = 1); nobs(t); is.leaf(t[[1]])
t <- as.dendrogram(hclust(dist(swiss[1:9, ]))); p <- cut(t, h = 40); p; str(p$upper); lapply(p$lower, labels)
t <- as.dendrogram(hclust(dist(cars[1:7, ])), hang = 0.1); str(rev(t)); str(reorder(t, 7:1, mean)); unlist(t)
t <- as.dendrogram(hclust(dist(swiss[1:6, ]))); h <- as.hclust(t); h$merge; h$labels; h; merge(t, t); order.dendrogram(merge(t, t))
t <- as.dendrogram(hclust(dist(c(a = 1, b = 2, c = 5)))); f <- function(n) { if (is.leaf(n)) attr(n, "label") <- toupper(attr(n, "label")); n }; u <- dendrapply(t, f); labels(u); labels(t); x <- dendrapply(t, function(n) print(attr(n, "height")))
t <- as.dendrogram(hclust(dist(c(a = 1, b = 2, c = 5)))); u <- t; attr(u[[2]][[1]], "label") <- "z"; labels(u); labels(t); attr(rev(t), "midpoint")
""".strip().splitlines()


@pytest.mark.parametrize("script", SCRIPTS, ids=range(len(SCRIPTS)))
def test_scripts_print_what_r_prints(r, script):
    expected = r.output(f"library(cluster); {script}; detach(package:cluster)")
    assert run(f"library(cluster); {script}") == (expected, None)


def test_a_nodes_own_style_comes_first():
    import matplotlib.pyplot as plt

    def paint(node):
        is_a = rlike.is_leaf(node) and rlike.attr(node, "label") == "a"
        return rlike.set_attr(node, "nodePar", {"lab.col": "red", "pch": rlike.NA}) if is_a else node

    rlike.plot(rlike.dendrapply(rlike.as_dendrogram(agnes(rlike.cbind(rlike.c(a=1, b=2, c=5)))), paint))
    red = [each.get_text() for each in plt.gca().texts if tuple(each.get_color())[:3] == (1, 0, 0)]
    assert red == ["a"]


def test_rand_indices_agree_with_scikit_learn():
    from sklearn.metrics import adjusted_rand_score, rand_score

    x, y = np.random.default_rng(1).integers(0, 4, (2, 50))
    for given in ((x, y), (rlike.table(x, y),)):
        ours = rlike.randIndex(*given, original=True)
        np.testing.assert_allclose(ours, [adjusted_rand_score(x, y), rand_score(x, y)])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: daisy(rlike.data_frame(a=["u", "v"])), "column 'a'"),
        (lambda: daisy(rlike.iris, type={"asymm": 5}), "3 values"),
        (lambda: daisy(rlike.cars, type={"logratio": 3}), "'type'"),
        (lambda: daisy(rlike.cars, weights=[1, 2]), "gower"),
        (lambda: agnes(rlike.cars, method="flexible"), "par_method"),
        (lambda: agnes(np.array([[1, np.nan], [np.nan, 2]])), "must be known"),
        (lambda: diana([[1, 2]]), "at least 2"),
        (lambda: rlike.as_hclust(rlike.as_dendrogram(agnes(rlike.cars))[[2]]), "objects 1 to"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(RError, match=message):
        call()


def test_a_banner_takes_its_graphical_parameters():
    import matplotlib.pyplot as plt

    from tests.graphics.drawings import colours, strings

    fit = diana(rlike.c(a=1, b=2, c=5))
    rlike.plot(fit, which_plots=1, col=["blue", "green"], xlab="Diameter", col_axis="red")
    assert {"#0000FF", "#00FF00", "#FF0000"} <= colours(plt.gcf())
    assert {"Diameter", "a"} <= set(strings(plt.gcf()))
