# Absorbing Markov chain for machine wear: simulated months to failure against the fundamental matrix.
set.seed(404)
states <- c("new", "worn", "faulty", "failed")
P <- matrix(c(0.70, 0.25, 0.05, 0.00,
              0.00, 0.60, 0.30, 0.10,
              0.10, 0.10, 0.40, 0.40,
              0.00, 0.00, 0.00, 1.00), nrow = 4, byrow = TRUE, dimnames = list(states, states))
lifetime <- function(state) {
  months <- 0
  while (state != "failed") {
    state <- sample(states, 1, prob = P[state, ])
    months <- months + 1
  }
  months
}
lives <- sapply(states[1:3], function(s) replicate(4000, lifetime(s)))
exact <- rowSums(solve(diag(3) - P[1:3, 1:3]))
print(round(rbind(simulated = colMeans(lives), exact, sd = apply(lives, 2, sd)), 2))
