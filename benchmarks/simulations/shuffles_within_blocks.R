# A randomisation test that shuffles within blocks.
set.seed(202)
yield <- matrix(npk$yield, 4)
spread <- function(m) var(rowMeans(m))
null <- replicate(4000, spread(apply(yield, 2, sample)))
print(quantile(null, c(0.5, 0.95)))
