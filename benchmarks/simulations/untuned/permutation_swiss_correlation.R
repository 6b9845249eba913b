# Permutation test for the correlation between farming and fertility in Swiss provinces
set.seed(1888)
r_obs <- with(swiss, cor(Agriculture, Fertility))
r_null <- replicate(n = 15000, expr = cor(swiss$Agriculture, sample(swiss$Fertility)))
print(round(quantile(r_null, probs = c(0.025, 0.975)), 3))
print(round(c(r = r_obs, p.value = mean(abs(r_null) >= abs(r_obs))), digits = 4))
