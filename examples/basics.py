# %% [markdown]
# # Multivariate basics, on Old Faithful's eruptions
# Clusters, medoids, the variance matrix, the multivariate normal and outliers.
# Run as a script, this saves its figures in `figures/`.

# %%
from rlike import *
from rlike import print, round

set_seed(2027)
print(head(faithful, 3))

# %% tags=["script-only"]
dir_create("figures", showWarnings=False)
png("figures/basics-%02d.png")

# %% [markdown]
# ## k-means
# Waiting times are ten times larger than durations, so standardise before measuring distances.

# %%
z = scale(faithful)
fit = kmeans(z, centers=2, nstart=10)
print(fit.centers)
print(round(100 * fit.betweenss / fit.totss, 1))

plot(z, col=fit.cluster, main="Distances to the cluster centres")
own_centre = fit.centers[fit.cluster, :]
segments(z[:, 1], z[:, 2], own_centre[:, 1], own_centre[:, 2], col=fit.cluster)
points(fit.centers, pch=15, cex=2, col=4)

# %% [markdown]
# How many clusters? Look for the elbow.

# %%
within = sapply(seq(1, 6), lambda k: kmeans(z, k, nstart=10).tot_withinss)
plot(seq(1, 6), within, type="b", xlab="k", ylab="within sum of squares")

# %% [markdown]
# ## k-medoids
# A medoid is an actual eruption that stands for its cluster. These two are the proven optimum.

# %%
medoids = kmedoids(dist(z), k=2)
print(faithful[medoids.medoid_ids, :])

# %% [markdown]
# ## The multivariate normal
# Fit one to the long eruptions. Its variance matrix is valid if every eigenvalue is positive.

# %%
long = faithful[faithful.eruptions > 3, :]
centre, S = colMeans(long), var(long)
print(S)
print(cor(long))
print(eigen(S).values)

duration, wait = seq(3, 5.5, length=41), seq(60, 100, length=41)
heights = matrix(dmvnorm(expand_grid(duration, wait), centre, S), 41)
persp(duration, wait, heights, theta=40, phi=20)
contour(duration, wait, heights, xlab="eruptions", ylab="waiting")
points(long, pch=20)

# %% [markdown]
# ## Outliers and normality
# Squared Mahalanobis distances are chi-squared if the model is right.

# %%
d2 = mahalanobis(long, centre, S)
print(long[which(d2 > qchisq(0.99, df=2)), :])

expected = qchisq(ppoints(nrow(long)), df=2)
simulated = rmvnorm(nrow(long), centre, S)
qqplot(expected, d2, main="Observed and simulated distances")
points(expected, sort(mahalanobis(simulated, centre, S)), col=2, pch=3)
abline(0, 1, col=4)
legend("topleft", legend=c("observed", "simulated"), col=c(1, 2), pch=c(1, 3))

# %% tags=["script-only"]
dev_off()
