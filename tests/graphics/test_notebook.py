import base64
import io

import nbclient
import nbformat
import numpy as np
from PIL import Image

CELLS = [
    "from rlike import *",
    "plot(c(1, 2, 3))",
    "points(2, 2.5, pch=15, cex=5, col='red')",
    "1 + 1",
    "for k in range(25): plot(k, axes=False)",
    "par(mfrow=c(1, 2)); plot(1); plot(2); par(mfrow=c(1, 1));",
    "png('file.png'); plot(1); dev_off();",
    "ani_options(nmax=7, interval=0.1); counts = quincunx(4, 5)",
    "import matplotlib.pyplot as plt; _, ax = plt.subplots(); plot(1, ax=ax)",
]


def images(cell, kind="image/png"):
    found = [output["data"][kind] for output in cell.outputs if kind in output.get("data", {})]
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]


def has_red(image):
    return (np.asarray(image.convert("RGB")) == (255, 0, 0)).all(axis=2).any()


def test_a_real_kernel_shows_each_figure_once(tmp_path, monkeypatch, request):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    cells = notebook.cells
    assert [len(images(cell)) for cell in cells] == [0, 1, 1, 0, 25, 1, 0, 0, 1]
    assert [has_red(images(cell)[0]) for cell in cells[1:3]] == [False, True]
    assert [gif.n_frames for gif in images(cells[7], "image/gif")] == [7]
    assert (tmp_path / "file.png").exists()
    assert not [output for cell in cells for output in cell.outputs if output.get("name") == "stderr"]
