import numpy as np
import pytest

from rlike import RError, pmvnorm


@pytest.mark.parametrize("size", [2, 3, 6, 20])
def test_the_orthant_of_variables_correlated_by_a_half(size):
    found = pmvnorm(upper=np.zeros(size), sigma=np.eye(size) + 1)
    assert abs(found.data[0] - 1 / (size + 1)) <= found.attributes["error"] < 1e-3


@pytest.mark.live
@pytest.mark.parametrize("seed", range(8))
def test_boxes_agree_with_r_within_its_error(r, seed):
    rng = np.random.default_rng(seed)
    sigma, low = np.cov(rng.normal(size=(3 + seed % 3, 9))), -rng.random(3 + seed % 3)
    code = "c(mvtnorm::pmvnorm(low, low + 2, sigma=sigma, abseps=1e-6, maxpts=1e6))"
    r.same(pmvnorm(low, low + 2, sigma=sigma, keepAttr=False), code, low=low, sigma=sigma, atol=5e-5)


def test_an_impossible_covariance_is_refused():
    with pytest.raises(RError, match="semi-definite"):
        pmvnorm(upper=[0, 0], sigma=[[1, 2], [2, 1]])
