# Simulated annealing for a travelling salesman.
set.seed(109)
D <- as.matrix(eurodist)
n <- nrow(D)
tour_length <- function(tour) sum(D[cbind(tour, c(tour[-1], tour[1]))])
tour <- 1:n
current <- tour_length(tour)
for (step in 1:30000) {
  ends <- sort(sample(n, 2))
  proposal <- tour
  proposal[ends[1]:ends[2]] <- rev(tour[ends[1]:ends[2]])
  proposed <- tour_length(proposal)
  if (runif(1) < exp((current - proposed) / (3000 * 0.9998^step))) {
    tour <- proposal
    current <- proposed
  }
}
print(current)
