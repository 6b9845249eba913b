# Two regressions compared on random halves of the data.
set.seed(209)
formulas <- list(small = mpg ~ wt, large = mpg ~ wt + hp + qsec)
errors <- replicate(400, {
  train <- sample(nrow(mtcars), 20)
  sapply(formulas, function(f) {
    fit <- lm(f, data = mtcars[train, ])
    mean((mtcars$mpg[-train] - predict(fit, mtcars[-train, ]))^2)
  })
})
print(rowMeans(errors))
