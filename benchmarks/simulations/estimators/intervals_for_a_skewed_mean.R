set.seed(24)
hits <- replicate(20000, {
  x <- rlnorm(15)
  abs(mean(x) - exp(0.5)) < qt(0.95, 14) * sqrt(var(x) / 15)
})
print(mean(hits))
