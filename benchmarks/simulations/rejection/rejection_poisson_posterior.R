# Sample the posterior of a Poisson rate by proposing from a lognormal prior and rejecting.
set.seed(2718)
counts <- c(4, 2, 5, 3, 6, 3, 4, 7)
loglik <- function(lambda) sum(dpois(counts, lambda, log = TRUE))
bound <- loglik(mean(counts))

one_draw <- function() {
  repeat {
    lambda <- rlnorm(1, meanlog = 1, sdlog = 0.7)
    if (log(runif(1)) < loglik(lambda) - bound) return(lambda)
  }
}

posterior <- vapply(seq_len(20000), function(i) one_draw(), numeric(1))
print(round(c(mean = mean(posterior), sd = sd(posterior), prob_above_5 = mean(posterior > 5)), 3))
print(round(quantile(posterior, c(0.025, 0.975)), 2))
