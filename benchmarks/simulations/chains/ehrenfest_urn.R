# The Ehrenfest urn, beside its stationary law.
set.seed(203)
balls <- 20
left <- 0
visits <- rep(0, balls + 1)
for (step in 1:400000) {
  left <- left + ifelse(runif(1) < left / balls, -1, 1)
  visits[left + 1] <- visits[left + 1] + 1
}
print(max(abs(visits / sum(visits) - dbinom(0:balls, balls, 0.5))))
