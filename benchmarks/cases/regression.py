"""Linear and logistic regression on many rows, and many small fits."""

from __future__ import annotations

from typing import Any

import numpy as np

import rlike
from benchmarks.case import Case, Inputs, Peer, Script
from rlike.numeric.arrays import Floats


def _regression(n: int, p: int, is_binary: bool = False) -> Inputs:
    def draw(rng: np.random.Generator) -> dict[str, Any]:
        x = rng.standard_normal((n, p))
        signal = x @ rng.standard_normal(p) / 3
        y = signal + rng.logistic(size=n)
        return {"x": x, "y": 1.0 * (y > 0) if is_binary else y}

    return draw


def _sklearn_linear(x: Floats, y: Floats) -> Any:
    from sklearn.linear_model import LinearRegression

    return LinearRegression().fit(x, y)


def _sklearn_logistic(x: Floats, y: Floats) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression().fit(x, y)


def _statsmodels_linear(x: Floats, y: Floats) -> Any:
    from statsmodels.api import OLS, add_constant

    return OLS(y, add_constant(x)).fit()


def _statsmodels_logistic(x: Floats, y: Floats) -> Any:
    from statsmodels.api import Logit, add_constant

    return Logit(y, add_constant(x)).fit(disp=False)


def _coefficients(fit: Any) -> Any:
    return fit.coefficients


CASES = [
    Case(
        "lm, 500,000 x 20",
        _regression(500_000, 20),
        lambda x, y: rlike.lm("y ~ as.matrix(x)"),
        "lm(y ~ x)[1]",
        _coefficients,
        [
            Peer("scikit-learn", _sklearn_linear),
            Peer("statsmodels", _statsmodels_linear, lambda fit: fit.params),
        ],
    ),
    Case(
        "logistic glm, 500,000 x 20",
        _regression(500_000, 20, is_binary=True),
        lambda x, y: rlike.glm("y ~ as.matrix(x)", rlike.binomial),
        "glm(y ~ x, binomial)[1]",
        _coefficients,
        [Peer("scikit-learn", _sklearn_logistic), Peer("statsmodels", _statsmodels_logistic)],
    ),
    Script(
        "1,000 small lm fits",
        """
set.seed(1)
slopes <- numeric(1000)
for (i in 1:1000) {
  y <- cars$dist + rnorm(50)
  slopes[i] <- coef(lm(y ~ speed, cars))[2]
}
print(round(mean(slopes), 6))
""",
    ),
    Script(
        "1,000 lm fits on subsets, with summary and predict",
        """
set.seed(1)
errors <- numeric(1000)
for (i in 1:1000) {
  train <- sample(32, 24)
  fit <- lm(mpg ~ wt + hp, mtcars[train, ])
  errors[i] <- sd(mtcars$mpg[-train] - predict(fit, mtcars[-train, ])) / summary(fit)$sigma
}
print(round(mean(errors), 6))
""",
    ),
    Script(
        "1,000 small glm fits",
        """
set.seed(1)
slopes <- numeric(1000)
for (i in 1:1000) {
  x <- rnorm(100)
  y <- runif(100) < plogis(x)
  slopes[i] <- coef(glm(y ~ x, binomial))[2]
}
print(round(mean(slopes), 6))
""",
    ),
]
