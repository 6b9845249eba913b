"""Working calls of the regression models and their methods."""

INGREDIENTS = """
LM = lm("a ~ b + g", F)
AOV = aov("a ~ g", F)
MLM = lm("cbind(a, b) ~ g", F)
BOOT = boot(V, lambda x, rows: mean(x[rows]), 40)
"""

CALLS = {
    "lm aov": "'a ~ b', F",
    "glm": "'g ~ b', binomial, F",
    "lm_fit glm_fit": "M, V",
    "lm_wfit": "M, V, W",
    "anova logLik AIC BIC extractAIC sigma vcov confint confint_default family": "LM",
    "printCoefmat": "coef(summary(LM))",
    "manova": "'cbind(a, b) ~ g', F",
    "hatvalues rstandard rstudent cooks_distance dffits dfbeta dfbetas covratio lm_influence": "LM",
    "variable_names case_names": "LM",
    "simulate influence influence_measures vif alias drop1 step stepAIC summary_aov": "LM",
    "add1": "LM, '~ . + b:g'",
    "TukeyHSD model_tables": "AOV",
    "SSD estVar": "MLM",
    "boot": "V, lambda x, rows: mean(x[rows]), 5",
    "boot_array": "BOOT",
    "boot_ci": "BOOT, 0.8, 'bca'",
    "cv_glm": "F, glm('a ~ b', data=F)",
    "make_link": "'log'",
    "hccm coeftest lrtest outlierTest ncvTest bptest dwtest effects dummy_coef weighted_residuals": "LM",
    "na_action termplot avPlots crPlots influencePlot dropterm": "LM",
    "durbinWatsonTest": "LM, 1, True, 20",
    "linearHypothesis avPlot": "LM, 'b'",
    "addterm": "LM, '~ . + b:g'",
    "drop_terms": "terms(LM), 1",
    "rlm lm_ridge regsubsets powerTransform": "'a ~ b + g', F",
    "select_ridge": "lm_ridge('a ~ b + g', F)",
    "glm_nb": "'round(a^2) ~ b', F",
    "nls": "'a ~ k * b', F, dict(k=1)",
    "negative_binomial": "2",
    "psi_huber psi_bisquare polyroot": "V",
    "bcPower": "V, 0.5",
    "fitdistr": "V, 'gamma'",
    "nlminb": "c(1, 2), lambda p: sum(p * p)",
    "prop_trend_test pairwise_prop_test": "c(3, 5, 8), c(20, 20, 20)",
    "power_anova_test": "3, 5, 1, 2",
}
