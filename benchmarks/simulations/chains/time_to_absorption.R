# How long a chain takes to be absorbed.
set.seed(204)
P <- rbind(c(0.6, 0.3, 0.1, 0), c(0.2, 0.5, 0.2, 0.1), c(0, 0.3, 0.5, 0.2), c(0, 0, 0, 1))
steps_from <- function(state) {
  path <- state
  while (state != 4) {
    state <- sample(1:4, size = 1, prob = P[state, ])
    path <- c(path, state)
  }
  length(path) - 1
}
print(sapply(1:3, function(start) mean(replicate(2500, steps_from(start)))))
