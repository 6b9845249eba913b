# Is study time related to exam score? Shuffle the scores and recompute the rank correlation.
set.seed(27)
hours <- round(rgamma(22, shape = 4, rate = 0.5), 1)
score <- round(50 + 1.3 * hours + rnorm(22, sd = 9))

rho <- function(x, y) cor(rank(x), rank(y))
rho_obs <- rho(hours, score)
rho_null <- replicate(7000, rho(hours, sample(score)))

print(round(c(rho = rho_obs, p_value = mean(abs(c(rho_obs, rho_null)) >= abs(rho_obs))), 4))
print(round(quantile(rho_null, c(0.025, 0.5, 0.975)), 3))
