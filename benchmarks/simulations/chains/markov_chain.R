set.seed(12)
P <- matrix(c(0.7, 0.2, 0.1, 0.3, 0.4, 0.3, 0.2, 0.3, 0.5), 3, byrow = TRUE)
walk <- function(P, steps, start = 1) {
  states <- integer(steps)
  states[1] <- start
  for (t in 2:steps) states[t] <- sample(1:3, 1, prob = P[states[t - 1], ])
  states
}
print(table(walk(P, 100000)))
