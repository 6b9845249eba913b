# Stochastic gradient descent fits a line to the Old Faithful data, one eruption at a time
set.seed(272)
x = faithful$eruptions - mean(faithful$eruptions)
y = faithful$waiting
gradient = function(theta, xi, yi) -2 * (yi - theta[1] - theta[2] * xi) * c(1, xi)
theta = c(intercept = 0, slope = 0)
for (epoch in seq_len(600)) {
  eta = 0.02 / epoch
  for (i in sample(length(y))) {
    theta = theta - eta * gradient(theta, x[i], y[i])
  }
}
print(round(theta, 3))
print(round(coef(lm(y ~ x)), 3))
