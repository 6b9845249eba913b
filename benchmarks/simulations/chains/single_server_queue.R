# The mean wait in a queue with one server.
set.seed(106)
mean_wait <- function(customers, arrival, service) {
  wait <- 0
  total <- 0
  for (i in 1:customers) {
    wait <- max(0, wait + rexp(1, service) - rexp(1, arrival))
    total <- total + wait
  }
  total / customers
}
print(sapply(c(0.5, 0.7, 0.9), function(load) mean_wait(50000, load, 1)))
