# A perceptron, one case at a time.
set.seed(208)
X <- cbind(1, as.matrix(iris[51:150, 1:4]))
y <- ifelse(iris$Species[51:150] == "virginica", 1, -1)
w <- numeric(5)
mistakes <- 0
for (epoch in 1:800) {
  for (i in 1:nrow(X)) {
    if (y[i] * sum(w * X[i, ]) <= 0) {
      w <- w + y[i] * X[i, ]
      mistakes <- mistakes + 1
    }
  }
}
print(c(w, mistakes = mistakes))
