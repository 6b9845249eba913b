# Simulate a three-state weather chain and compare visit frequencies with the stationary distribution.
set.seed(365)
states <- c("sun", "cloud", "rain")
P <- matrix(c(0.6, 0.3, 0.1,
              0.3, 0.4, 0.3,
              0.2, 0.4, 0.4), nrow = 3, byrow = TRUE, dimnames = list(states, states))
days <- 90000
weather <- character(days)
weather[1] <- "sun"
for (day in 2:days) {
  weather[day] <- sample(states, 1, prob = P[weather[day - 1], ])
}
weather <- factor(weather, levels = states)
v <- Re(eigen(t(P))$vectors[, 1])
print(round(rbind(simulated = prop.table(table(weather)), exact = v / sum(v)), 3))
print(round(prop.table(table(today = head(weather, -1), tomorrow = tail(weather, -1)), 1), 2))
