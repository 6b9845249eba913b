"""A script that only fits does not wait for the graphics, or for SciPy's slow packages."""

import subprocess
import sys

FITS = """
import sys
from rlike import bs, cars, cutree, dist, hclust, iris, lda, ns, prcomp, predict, qda, smooth_spline, spline
x, y = iris["Sepal.Length"], iris["Petal.Length"]
predict(lda("Species ~ .", iris)), predict(qda("Species ~ .", iris)), prcomp(cars)
cutree(hclust(dist(cars)), 2), bs(x, 5), ns(x, 4), predict(smooth_spline(x, y)), spline(x, method="natural")
print([name for name in ("rlike.graphics.plots", "scipy.interpolate", "scipy.linalg") if name in sys.modules])
"""


def test_fits_import_only_what_they_need():
    done = subprocess.run([sys.executable, "-c", FITS], capture_output=True, text=True, check=True)
    assert done.stdout == "[]\n"
