"""SciPy's routines load without their packages, and the packages still import whole afterwards."""

import subprocess
import sys

from rlike.numeric.execution.scipy_routines import Routines

CODE = """
import sys, rlike
from rlike.numeric.execution.scipy_routines import lapack, special
rlike.qt(0.9, 3), rlike.solve(rlike.diag(2)), rlike.qr(rlike.diag(2)), rlike.choose(5, 2)
print([name for name in sys.modules if name.startswith(("scipy.linalg", "scipy.special"))])
import scipy.linalg.cython_lapack, scipy.special
print(scipy.special.stdtr is special.stdtr, scipy.linalg.lapack.dgesv is lapack.dgesv)
print(scipy.special.ellip_harm_2(5, 8, 2, 1, 10) > 0, scipy.linalg.det([[2.0]]), special.polygamma(0, 2) > 0)
"""


def test_the_packages_are_left_out_and_left_whole():
    run = subprocess.run([sys.executable, "-c", CODE], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["[]", "True True", "True 2.0 True"], run.stderr


def test_the_public_module_serves_if_the_extension_has_moved():
    assert Routines("scipy.special", "scipy.special._elsewhere").ndtr(0.0) == 0.5
