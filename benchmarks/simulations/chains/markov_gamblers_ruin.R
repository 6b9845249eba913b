# Gambler's ruin as an absorbing Markov chain: chance of reaching the goal and length of play.
set.seed(7)
play <- function(fortune, goal, p) {
  bets <- 0
  while (fortune > 0 && fortune < goal) {
    fortune <- fortune + ifelse(runif(1) < p, 1, -1)
    bets <- bets + 1
  }
  c(won = fortune == goal, bets = bets)
}
p <- 18 / 38
starts <- c(2, 5, 8)
result <- sapply(starts, function(s) rowMeans(replicate(3500, play(s, goal = 10, p = p))))
odds <- (1 - p) / p
print(round(data.frame(start = starts, t(result), exact_won = (1 - odds^starts) / (1 - odds^10)), 3))
