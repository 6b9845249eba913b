# Permutation test: do treated plants weigh more than the controls?
set.seed(101)
ctrl <- PlantGrowth$weight[PlantGrowth$group == "ctrl"]
trt <- PlantGrowth$weight[PlantGrowth$group == "trt2"]
observed <- mean(trt) - mean(ctrl)
pooled <- c(trt, ctrl)
B <- 25000
diffs <- numeric(B)
for (b in 1:B) {
  shuffled <- sample(pooled)
  diffs[b] <- mean(shuffled[1:10]) - mean(shuffled[11:20])
}
cat("Observed difference:", round(observed, 3), "\n")
cat("One-sided p-value:", round((sum(diffs >= observed) + 1) / (B + 1), 4), "\n")
