import numpy as np

import rlike


def test_the_table_of_a_tall_fit_is_that_of_its_effects():
    rng = np.random.default_rng(1)
    g, x = rlike.factor(rng.integers(0, 4, 60_000)), 50 + rng.normal(size=60_000)
    data = rlike.data_frame(g=g, x=x, twice=2 * x, u=x + rng.normal(size=60_000), v=rng.normal(size=60_000))
    fit = rlike.manova("cbind(u, v) ~ x + twice + g", data)
    quick = rlike.summary(fit).stats
    assert fit.effects.shape == (60_000, 2)
    np.testing.assert_allclose(quick.data, rlike.summary(fit).stats.data, rtol=1e-9)
