"""Fit the constants of rlike/numeric/smooth/loess_freedom.py to what R reports, and print them.

Run `python -m tools.loess_constants` with R installed. R is a black box here: we choose spans that spread the
trace of the hat matrix over its range, and read `trace.hat`, `one.delta` and `two.delta` from each fit.
With z the trace rescaled to (0, 1), the model is

    log(log((n - delta) / trace)) = a + b log(z) + c log(1 - z) + spline(z)

where a, b and c depend on the degree, the number of predictors and which delta it is. The spline is cubic,
with one continuous derivative, and is the same for all. Only its knots enter the model non-linearly.
"""

import subprocess

import numpy as np
from scipy.optimize import least_squares

FIRST_KNOTS = (0.12, 0.2, 0.28, 0.37, 0.45, 0.56, 0.71, 0.88)
OBSERVATIONS = """
set.seed(1)
for (predictors in 1:4) for (degree in 1:2) {
  n <- 300; x <- matrix(runif(n * predictors), n); y <- rnorm(n)
  terms <- choose(predictors + degree, degree); least <- sqrt(terms / n)
  fit <- function(span) suppressWarnings(
    loess(y ~ x, span = span, degree = degree, trace.hat = "approximate", cell = 2 / span))
  global <- 0.25 * fit(0.25)$trace.hat / terms
  for (z in if (terms == 2) seq(0.005, 0.995, 0.005) else seq(0.05, 0.95, 0.1)) try(silent = TRUE, with(
    fit(global * (least + z * (1 - least))^2),
    cat(predictors, degree, n, sprintf("%.17g", c(global, z, trace.hat, one.delta, two.delta)), "\\n")))
}
"""


def observed():
    """A row for each fit: predictors, degree, n, the global span, z, the trace and the two deltas."""
    run = subprocess.run(["Rscript", "-"], input=OBSERVATIONS, capture_output=True, text=True, check=True)
    return np.loadtxt(run.stdout.splitlines())


def fitted(rows):
    """The powers, the knots, the spline's coefficients and the largest error."""
    predictors, degree, n, _, z, trace = np.tile(rows[:, :6], (2, 1)).T
    target = np.log(np.log((n - rows[:, 6:].ravel("F")) / trace))
    group = 8 * (degree - 1) + 2 * (predictors - 1) + np.repeat([0, 1], len(rows))
    own = np.eye(16)[group.astype(int), :, None] * np.c_[np.ones_like(z), np.log(z), np.log(1 - z)][:, None]

    def solve(knots):
        beyond = np.maximum(z[:, None] - knots, 0)
        columns = np.c_[own.reshape(len(z), -1), z, z**2, z**3, beyond**2, beyond**3]
        coefficients = np.linalg.lstsq(columns, target)[0]
        return coefficients, columns @ coefficients - target

    knots = least_squares(lambda knots: 1e6 * solve(knots)[1], FIRST_KNOTS, xtol=1e-14).x
    coefficients, errors = solve(knots)
    return coefficients[:48].reshape(8, 6), knots, coefficients[48:], np.abs(errors).max()


def row_text(numbers):
    return f"({', '.join(f'{number:.9g}' for number in numbers)})"


def main():
    rows = observed()
    powers, knots, spline, error = fitted(rows)
    pieces = [(0, *spline[:3]), *zip(knots, 0 * knots, *spline[3:].reshape(2, -1))]
    print(f"# {len(rows)} fits, with a largest error of {error:.1g}")
    for name, table in (("_POWERS", powers.round(9)), ("_SPLINE", pieces)):
        print(f"{name} = np.array([", *(f"    {row_text(row)}," for row in table), "])", sep="\n")
    print("_GLOBAL_SPAN =", row_text(dict(rows[:, [0, 3]]).values()))


if __name__ == "__main__":
    main()
