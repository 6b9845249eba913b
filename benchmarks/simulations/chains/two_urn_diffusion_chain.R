# Markov chain of balls moving between two urns: long-run occupancy against the binomial law.
set.seed(3)
n_balls <- 8
n_steps <- 120000
in_left <- rep(TRUE, n_balls)
path <- integer(n_steps)
for (step in 1:n_steps) {
  ball <- sample(n_balls, 1)
  in_left[ball] <- !in_left[ball]
  path[step] <- sum(in_left)
}
occupancy <- prop.table(table(factor(path, levels = 0:n_balls)))
print(round(rbind(simulated = occupancy, exact = dbinom(0:n_balls, n_balls, 0.5)), 3))
returns <- diff(which(path == n_balls))
cat("Mean time to refill the left urn:", round(mean(returns), 1), " theory:", 2^n_balls, "\n")
