import matplotlib.pyplot as plt
import pytest

import rlike


@pytest.fixture(autouse=True)
def _no_devices():
    rlike.graphics_off()
    yield
    rlike.graphics_off()
    rlike.palette("default")
    plt.close("all")
