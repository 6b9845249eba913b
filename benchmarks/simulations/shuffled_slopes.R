# A permutation test of a slope.
set.seed(201)
x <- trees$Height - mean(trees$Height)
y <- trees$Volume
slope <- function(y) sum(x * (y - mean(y))) / sum(x^2)
null <- numeric(30000)
for (b in seq_along(null)) null[b] <- slope(sample(y))
print(mean(abs(null) >= abs(slope(y))))
