"""The calls that the gallery draws, each in R and in Python."""

from typing import NamedTuple


class Example(NamedTuple):
    title: str
    r: str
    python: str


_SURFACE_R = """x <- seq(-3, 3, length = 31)
sigma <- matrix(c(1, 0.6, 0.6, 1.5), 2)
z <- matrix(mvtnorm::dmvnorm(expand.grid(x, x), sigma = sigma), 31)
"""
_SURFACE = """x = seq(-3, 3, length=31)
sigma = matrix(c(1, 0.6, 0.6, 1.5), 2)
z = matrix(dmvnorm(expand_grid(x, x), sigma=sigma), 31)
"""

EXAMPLES = [
    Example(
        "Clusters and their centres",
        """set.seed(1)
fit <- kmeans(faithful, 3)
plot(faithful, col = fit$cluster, main = "k-means")
points(fit$centers, pch = 15, cex = 2, col = 1:3)
legend("bottomright", legend = fit$size, col = 1:3, pch = 1, title = "size")""",
        """set_seed(1)
fit = kmeans(faithful, 3)
plot(faithful, col=fit.cluster, main="k-means")
points(fit.centers, pch=15, cex=2, col=seq(1, 3))
legend("bottomright", legend=fit.size, col=seq(1, 3), pch=1, title="size")""",
    ),
    Example(
        "Symbols, line types and the palette",
        """plot(0:25, pch = 0:25, col = 1:8, bg = "gold", cex = 2, ylab = "pch")
abline(h = 1:6, lty = 1:6)
arrows(5, 20, 11, 12, length = 0.1)
text(5, 20, "pch = 11", pos = 3)""",
        """plot(seq(0, 25), pch=seq(0, 25), col=seq(1, 8), bg="gold", cex=2, ylab="pch")
abline(h=seq(1, 6), lty=seq(1, 6))
arrows(5, 20, 11, 12, length=0.1)
text(5, 20, "pch = 11", pos=3)""",
    ),
    Example(
        "A histogram, a curve and plotmath",
        """set.seed(2)
x <- rnorm(200, 5, 2)
hist(x, freq = FALSE, main = expression(hat(mu) == bar(x)))
curve(dnorm(x, 5, 2), add = TRUE, col = 2, lwd = 2)
rug(x)""",
        """set_seed(2)
x = rnorm(200, 5, 2)
hist(x, freq=False, main=expression("hat(mu) == bar(x)"))
curve(lambda x: dnorm(x, 5, 2), add=True, col=2, lwd=2)
rug(x)""",
    ),
    Example(
        "Panels",
        """par(mfrow = c(2, 2), las = 1)
boxplot(mpg ~ cyl, mtcars, col = 2:4)
barplot(table(mtcars$am, mtcars$gear), beside = TRUE, legend.text = TRUE)
plot(mpg ~ hp, mtcars, log = "x")
matplot(cmdscale(eurodist), type = "l", ylab = "")""",
        """par(mfrow=c(2, 2), las=1)
boxplot("mpg ~ cyl", mtcars, col=seq(2, 4))
barplot(table(mtcars.am, mtcars.gear), beside=True, legend_text=True)
plot("mpg ~ hp", mtcars, log="x")
matplot(cmdscale(eurodist), type="l", ylab="")""",
    ),
    Example(
        "A scatterplot matrix",
        "pairs(iris[, 1:4], col = iris$Species, pch = 20)",
        "pairs(iris[:, 1:4], col=iris.Species, pch=20)",
    ),
    Example(
        "A density as an image with contours",
        _SURFACE_R + "image(x, x, z)\ncontour(x, x, z, add = TRUE)",
        _SURFACE + "image(x, x, z)\ncontour(x, x, z, add=True)",
    ),
    Example(
        "The same density in perspective",
        _SURFACE_R + 'persp(x, x, z, theta = 40, phi = 20, col = "lightblue", shade = 0.5)',
        _SURFACE + 'persp(x, x, z, theta=40, phi=20, col="lightblue", shade=0.5)',
    ),
    Example(
        "A normal Q-Q plot",
        "qqnorm(faithful$waiting)\nqqline(faithful$waiting, col = 2)",
        "qqnorm(faithful.waiting)\nqqline(faithful.waiting, col=2)",
    ),
    Example(
        "A dendrogram",
        "tree <- hclust(dist(scale(mtcars)))\nplot(tree, cex = 0.7)\nrect.hclust(tree, k = 4)",
        "tree = hclust(dist(scale(mtcars)))\nplot(tree, cex=0.7)\nrect_hclust(tree, k=4)",
    ),
    Example(
        "A Gaussian mixture",
        'library(mclust)\nplot(Mclust(faithful, verbose = FALSE), what = "classification")',
        'plot(Mclust(faithful), what="classification")',
    ),
    Example(
        "A biplot",
        "biplot(prcomp(USArrests, scale = TRUE), cex = 0.6)",
        "biplot(prcomp(USArrests, scale=True), cex=0.6)",
    ),
    Example(
        "Linear discriminants",
        "plot(MASS::lda(Species ~ ., iris), col = as.integer(iris$Species))",
        'plot(lda("Species ~ .", iris), col=as_integer(iris.Species))',
    ),
    Example(
        "Silhouettes",
        'plot(cluster::silhouette(cluster::pam(USArrests[1:20, ], 3)), col = 2:4, main = "pam")',
        'plot(silhouette(pam(USArrests[1:20, :], 3)), col=seq(2, 4), main="pam")',
    ),
    Example(
        "Stars",
        "stars(mtcars[1:9, 1:6], draw.segments = TRUE)",
        "stars(mtcars[1:9, 1:6], draw_segments=True)",
    ),
]
