set.seed(18)
play <- function(stake, goal, p) {
  rounds <- 0
  while (stake > 0 && stake < goal) {
    stake <- stake + ifelse(runif(1) < p, 1, -1)
    rounds <- rounds + 1
  }
  c(stake == goal, rounds)
}
print(rowMeans(replicate(3000, play(10, 20, 0.49))))
