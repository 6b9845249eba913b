set.seed(13)
kept <- c()
tries <- 0
while (length(kept) < 30000) {
  x <- rcauchy(1)
  tries <- tries + 1
  if (runif(1) * 1.53 * dcauchy(x) <= dnorm(x)) kept[length(kept) + 1] <- x
}
print(c(tries, sd(kept)))
