# A first lecture in multivariate statistics, on Old Faithful's eruptions.
# Run it with `rlike run examples/lecture.R`, or with Rscript: the output is the same.
library(clue)
library(mvtnorm)
set.seed(2027)

head(faithful, 3)

# Waiting times are ten times larger than durations, so standardise before measuring distances.
z <- scale(faithful)
fit <- kmeans(z, centers = 2, nstart = 10)
fit$centers
fit$size
round(100 * fit$betweenss / fit$totss, 1)
plot(z, col = fit$cluster, main = "Two kinds of eruption")
points(fit$centers, pch = 15, cex = 2, col = 4)

# How many clusters? Look for the elbow.
within <- sapply(1:6, function(k) kmeans(z, k, nstart = 10)$tot.withinss)
round(within)
plot(1:6, within, type = "b", xlab = "k", ylab = "within sum of squares")

# A medoid is an actual eruption that stands for its cluster.
first <- z[1:40, ]
medoids <- kmedoids(dist(first), k = 2)
faithful[medoids$medoid_ids, ]

# Fit a normal distribution to the long eruptions.
long <- faithful[faithful$eruptions > 3, ]
centre <- colMeans(long)
S <- var(long)
centre
cor(long)
eigen(S)$values

duration <- seq(3, 5.5, length = 41)
wait <- seq(60, 100, length = 41)
heights <- matrix(dmvnorm(expand.grid(duration, wait), centre, S), 41)
persp(duration, wait, heights, theta = 40, phi = 20)
contour(duration, wait, heights, xlab = "eruptions", ylab = "waiting")
points(long, pch = 20)

# Squared Mahalanobis distances are chi-squared if the model is right.
d2 <- mahalanobis(long, centre, S)
long[d2 > qchisq(0.99, df = 2), ]
simulated <- rmvnorm(nrow(long), centre, S)
expected <- qchisq(ppoints(nrow(long)), df = 2)
qqplot(expected, d2, main = "Observed and simulated distances")
points(expected, sort(mahalanobis(simulated, centre, S)), col = 2, pch = 3)
abline(0, 1, col = 4)
legend("topleft", legend = c("observed", "simulated"), col = c(1, 2), pch = c(1, 3))
