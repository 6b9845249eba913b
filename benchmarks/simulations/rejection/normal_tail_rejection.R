# Rejection sampling from the normal tail beyond a cutoff, using a shifted exponential proposal.
set.seed(55)
draw_tail <- function(a) {
  rate <- (a + sqrt(a^2 + 4)) / 2
  tries <- 0
  repeat {
    tries <- tries + 1
    z <- a + rexp(1, rate)
    if (runif(1) < exp(-(z - rate)^2 / 2)) return(c(value = z, tries = tries))
  }
}
for (a in c(0.5, 2, 4)) {
  out <- replicate(30000, draw_tail(a))
  cat(sprintf("cutoff %.1f: mean %.3f (exact %.3f), acceptance %.3f\n",
              a, mean(out["value", ]), dnorm(a) / pnorm(-a), 1 / mean(out["tries", ])))
}
