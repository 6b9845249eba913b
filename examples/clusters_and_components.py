# %% [markdown]
# # Densities, clusters and principal components
# From the shape of one variable to the groups and main directions among many.
# Run as a script, this saves its figures in `figures/`.

# %%
from rlike import *
from rlike import print, round

set_seed(2027)

# %% tags=["script-only"]
dir_create("figures", showWarnings=False)
png("figures/clusters-%02d.png", 640, 560)

# %% [markdown]
# ## Is it normal?
# One species of iris passes for a multivariate normal sample. Old Faithful's waiting times do not.

# %%
print(mardia_test(iris[iris.Species == "setosa", 1:4]))

waiting = faithful.waiting
print(shapiro_test(waiting))
qqnorm(waiting)
qqline(waiting)

# %% [markdown]
# ## Two estimates of a density
# A kernel estimate puts a small bump on every point. A mixture needs only two wide ones.

# %%
estimate = densityMclust(waiting, plot=False)
print(summary(estimate, parameters=True))

plot(estimate, what="density", data=waiting, lwd=2)
lines(density(waiting, bw="SJ"), col=2, lwd=2)
legend("topleft", legend=c("mixture", "kernel"), col=c("grey30", "2"), lwd=2)

# %%
contour(kde2d(faithful.eruptions, waiting, n=60), xlab="eruptions", ylab="waiting", main="Kernel estimate")
points(faithful, pch=20, col="grey50")

# %% [markdown]
# ## Gaussian mixtures
# BIC chooses the number of components and how much their covariances share. It prefers two groups of
# irises to three, but only just, and the three-group fit finds the species.

# %%
flowers = iris[:, 1:4]
scores = mclustBIC(flowers)
print(summary(scores))
plot(scores)

# %%
mixture = Mclust(flowers, G=3, x=scores)
print(table(iris.Species, mixture.classification))
print(round(adjustedRandIndex(iris.Species, mixture.classification), 3))

plot(mixture, what="classification")
plot(mixture, what="uncertainty", dimens=c(3, 4))

# %% [markdown]
# ## Trees
# The arrest rates have different units, so standardise them first. The cophenetic correlation says how
# well a tree keeps the distances.

# %%
arrests = scale(USArrests)
distances = dist(arrests)
for linkage in ("single", "complete", "average", "ward.D2"):
    cat(linkage, round(cor(distances, cophenetic(hclust(distances, linkage))), 3), "\n")

tree = hclust(distances, "ward.D2")
plot(tree, cex=0.7)
rect_hclust(tree, k=4)
groups = cutree(tree, k=4)

# %% [markdown]
# ## Medoids, silhouettes and the gap statistic
# Partitioning around four medoids gives nearly the groups of the tree.

# %%
medoids = pam(arrests, 4)
print(table(groups, medoids.clustering))
plot(silhouette(medoids), col=seq(2, 5))

# %%
gaps = clusGap(arrests, kmeans, K_max=6, B=30, nstart=5)
plot(gaps)

# %% [markdown]
# ## Clusters of any shape
# No centre describes a ring. DBSCAN follows chains of close neighbours instead, within a radius read off
# the knee of the neighbour distances.

# %%
angle = runif(400, 0, 2 * pi)
radius = rep(c(1, 3), c(100, 300)) + rnorm(400, sd=0.12)
rings = rbind(cbind(x=radius * cos(angle), y=radius * sin(angle)), matrix(runif(24, -4, 4), ncol=2))

kNNdistplot(rings, minPts=5)
abline(h=0.45, lty=2)

# %%
regions = dbscan(rings, eps=0.45, minPts=5)
print(regions)
plot(regions, rings, asp=1)

# %% [markdown]
# ## Principal components
# Two components hold most of the variance of the arrest rates, and they keep the tree's groups apart.

# %%
components = prcomp(USArrests, scale_=True)
print(summary(components))
screeplot(components, type="lines")

# %%
biplot(components, cex=0.7)
plot(components.x[:, 1:2], col=groups + 1, pch=19, main="The tree's groups")

# %% [markdown]
# ## A map from distances
# Classical scaling recovers Europe from its road distances, up to rotation and reflection.

# %%
places = cmdscale(eurodist)
north = places[:, 2] * sign(places["Stockholm", 2])
east = places[:, 1] * sign(places["Athens", 1])
plot(east, north, type="n", asp=1)
text(east, north, rownames(places), cex=0.8)

# %% tags=["script-only"]
dev_off()
