# %% [markdown]
# # Gaussian Bayes classifiers, from quadratic to nearest mean
#
# Describe each class by a normal distribution, and Bayes' rule gives the best classifier there is. What
# remains to be chosen is how much of the covariance the data can pay for.
# Run as a script, this saves its figures in `figures/`.

# %%
from rlike import *
from rlike.prtools import gendat, gendath, ldc, nmc, plotc, plotm, qdc, scatterd, testc

set_seed(1987)

# %% tags=["script-only"]
dir_create("figures", showWarnings=False)
png("figures/classifiers-%02d.png", 840, 640, pointsize=14)

# %% [markdown]
# ## Distance, in the units of the covariance
#
# Both marked points are 3 from the centre. The one along the cloud is ordinary, and the one across it is not.

# %%
sigma = matrix(c(5, 4, 4, 5), 2)
cloud = rmvnorm(300, c(0, 0), sigma)
marked = rbind(along=c(1, 1), across=c(-1, 1)) * 3 / sqrt(2)
print(sqrt(mahalanobis(marked, c(0, 0), sigma)))

plot(cloud, asp=1, col="gray60", xlab="x1", ylab="x2", main="Mahalanobis distances 1, 2 and 3")
for distance in (1, 2, 3):
    lines(ellipse(sigma, t=distance), col=4, lwd=2)
lines(ellipse(diag(2), t=3), lty=2)
points(marked, pch=19, col=2, cex=1.5)

# %% [markdown]
# ## One variable
#
# With unequal variances the discriminant is quadratic: the wider class wins on both sides of the narrow one.

# %%
line = data_frame(x=c(rnorm(200, 0, 2.5), rnorm(200, 1.5, 0.8)), kind=rep(c("wide", "narrow"), each=200))
plot_posteriors(gaussian_classifier("kind ~ x", line), main="A decision region in two pieces")

# %% [markdown]
# ## Six assumptions about the covariance
#
# Shared covariances give straight boundaries, and separate ones give conics.

# %%
sepals = "Species ~ Sepal.Length + Sepal.Width"
before = par(mfrow=c(2, 3))
for structure in ("separate", "diagonal", "spherical", "shared", "shared_diagonal", "shared_spherical"):
    fit = gaussian_classifier(sepals, iris, covariance=structure)
    plot_regions(fit, asp=1, main=structure)
    plot_ellipses(fit, level=0.68, add=True, lwd=2)
par(before)

print(gaussian_classifier(sepals, iris, covariance="shared"))

# %% [markdown]
# ## Priors
#
# Making a class rarer moves the boundary toward it, without turning the boundary.

# %%
two = droplevels(iris[51:150, :])
by_prior = {
    f"P(virginica) = {rare}": gaussian_classifier(sepals, two, covariance="shared", prior=c(1 - rare, rare))
    for rare in (0.5, 0.25, 0.1)
}
plot_boundaries(by_prior, main="The boundary moves toward the rarer class")

# %% [markdown]
# ## Train on some rows, test on the others
#
# Highleyman's classes differ mostly in shape, which only the quadratic classifier can use.

# %%
train, test = gendat(gendath([50, 50]), [20, 20])
trained = {"quadratic": qdc(train), "linear": ldc(train), "nearest mean": nmc(train)}
for name, fit in trained.items():
    print(f"{name}: {testc(test, fit):.1%} of the test rows wrong")

scatterd(train, xlim=c(-2, 4), main="Highleyman's classes")
plotm(trained["quadratic"])
plotc(trained)

# %% [markdown]
# ## The same in R's words

# %%
linear = lda("Species ~ .", iris)
print(linear)
print(table(truth=iris.Species, left_out=lda("Species ~ .", iris, CV=True).class_))
print(table(truth=iris.Species, naive=predict(naiveBayes("Species ~ .", iris), iris)))

plot(linear, abbrev=2, col=as_integer(iris.Species) + 1)

# %% [markdown]
# ## How much covariance can the data pay for?
#
# With six rows of each species, separate covariances fit the training set perfectly and predict badly.
# Shrinkage offers every step between the structures.

# %%
print(compare_covariances("Species ~ .", iris))
few = iris[c(seq(15, 20), seq(65, 70), seq(115, 120)), :]
print(compare_covariances("Species ~ .", few))
print(compare_shrinkage("Species ~ .", few, folds=None))

# %% [markdown]
# ## Whitening and missing values
#
# Both are learned from the training rows, and then applied to any others. Regression knows that a long
# petal is also wide, and the mean does not.

# %%
measures = iris[:, 1:4]
print(round(var(predict(whitening(measures), measures)), 10))

gappy = iris[c(1, 51, 101), :]
gappy[:, "Petal.Width"] = NA
filled = {way: predict(imputation(iris, way), gappy).Petal_Width for way in ("mean", "regression")}
print(round(data_frame(truth=iris.Petal_Width[c(1, 51, 101)], **filled), 2))

# %% tags=["script-only"]
dev_off()
