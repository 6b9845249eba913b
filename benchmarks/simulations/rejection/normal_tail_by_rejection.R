# The tail of a normal, from a shifted exponential.
set.seed(205)
draw_tail <- function(n, a) {
  kept <- numeric(n)
  count <- 0
  while (count < n) {
    z <- a + rexp(1, a)
    if (runif(1) <= exp(-(z - a)^2 / 2)) {
      count <- count + 1
      kept[count] <- z
    }
  }
  kept
}
print(sapply(c(1, 2, 4), function(a) mean(draw_tail(40000, a))))
