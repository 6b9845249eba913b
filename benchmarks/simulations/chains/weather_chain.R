# A Markov chain with named states.
set.seed(102)
states <- c("sun", "cloud", "rain")
P <- matrix(c(.7, .2, .1, .3, .4, .3, .2, .3, .5), 3, byrow = TRUE, dimnames = list(states, states))
n <- 50000
path <- character(n)
path[1] <- "sun"
for (t in 2:n) path[t] <- sample(states, 1, prob = P[path[t - 1], ])
print(round(table(path) / n, 4))
