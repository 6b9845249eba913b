"""An option that changes R's picture changes ours."""

import pytest

import rlike
from tests.port.running import run

DATA = "library(cluster); library(ks); X <- as.matrix(iris[seq(1, 150, 5), 1:2]); g <- gl(3, 10)"
OPTIONS = {
    "plot(kde(X, Hns(X), gridsize = 15), display = 'persp'": ("lty = 2", "lwd = 3"),
    "plot(lm(dist ~ speed, cars), which = 1": ("lty = 2", "cex = 2"),
    "plot(silhouette(pam(X, 2))": ("lwd = 3", "las = 2"),
    "clusplot(pam(X, 2)": ("lty = 2", "lwd = 3", "border = 2"),
    "(function(...) do.call(pairs, list(X, ...)))(pch = 1": ("cex.axis = 0.5",),
    "hist(X": ("lwd = 3",),
    "barplot(1:3": ("lty = 2", "lwd = 3"),
    "spineplot(g ~ X[, 1]": ("lty = 2", "lwd = 3", "border = 2", "axes = FALSE"),
}


@pytest.mark.parametrize("call", OPTIONS, ids=lambda call: "".join(filter(str.isalnum, call))[:20])
def test_each_option_shows(call, tmp_path):
    def drawn(option):
        assert run(f"{DATA}; png('{tmp_path}/a.png'); {call}{option}); dev.off()")[1] is None
        return (tmp_path / "a.png").read_bytes()

    plain = drawn("")
    assert [option for option in OPTIONS[call] if drawn(f", {option}") == plain] == []


def test_a_symmetric_heatmap_gives_its_row_tree_as_drawn(r):
    code = "order.dendrogram(heatmap(cor(attitude), symm = TRUE, keep.dendro = TRUE)$Rowv)"
    tree = rlike.heatmap(rlike.cor(rlike.attitude), symm=True, keep_dendro=True).Rowv
    r.same(rlike.order_dendrogram(tree), f"{{pdf(NULL); found <- {code}; dev.off(); found}}")
