# The chance of a shared birthday.
set.seed(107)
shared <- function(n) any(duplicated(sample(365, n, replace = TRUE)))
sizes <- c(10, 23, 40, 60)
print(setNames(sapply(sizes, function(n) mean(replicate(8000, shared(n)))), sizes))
