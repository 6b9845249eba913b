"""Working calls for fuzzy clusters, robust covariances and other staples of a multivariate course."""

CALLS = {
    "bannerplot": "agnes(M)",
    "locpoly": "V, W, bandwidth=2",
    "confidenceEllipse": "lm('a ~ b', F), draw=False",
    "bkde2D": "cbind(V, V**2), c(1, 3)",
    "dpik": "V",
    "classError": "G, V > 3",
    "cor_mtest cov_rob cov_mve cov_mcd cov_trob": "M",
    "fanny": "M, 2",
    "mauchly_test": "lm('cbind(mpg, hp) ~ wt', mtcars)",
    "mca": "data_frame(a=G, b=factor(V > 3))",
    "pmvnorm": "c(0, 0), c(1, 2)",
}
