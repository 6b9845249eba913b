import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

import rlike
from rlike import RError, RWarning, ani_options, par, plot, quincunx, saveGIF, set_seed


@pytest.fixture(autouse=True)
def _own_options():
    before = ani_options()
    yield
    ani_options(before)


@pytest.mark.parametrize("has_colours", [False, True])
def test_each_bounce_is_a_draw_from_r_s_stream(r, has_colours):
    ani_options(nmax=213)
    set_seed(42)
    counts = quincunx(col_balls=rlike.rainbow(200) if has_colours else None)
    r.same(counts, "set.seed(42); c(table(replicate(200, 1.5 + sum(rbinom(13, 1, 0.5)))))")
    r.run("if (!own) sample(colors(), 200, TRUE)", own=has_colours)
    r.same_stream()


def test_the_last_frame_shows_the_pile_and_restores_the_page():
    ani_options(nmax=33)
    counts = quincunx(30, 5)
    board, pile = plt.gcf().axes
    heights = [path.vertices[:, 1].max() for path in pile.collections[0].get_paths()]
    assert [height for height in heights if height] == list(counts)
    assert [len(symbols.get_offsets()) for symbols in board.collections] == [15, 1]
    assert list(par("mfrow")) == [1, 1]


def test_too_few_frames_warn_but_every_ball_counts():
    with pytest.warns(RWarning, match="nmax=213"):
        assert sum(quincunx()) == 200


def test_save_gif(tmp_path):
    counts = saveGIF(lambda: quincunx(6, 5), tmp_path / "board.gif", nmax=9, interval=0.05, ani_width=200)
    with Image.open(tmp_path / "board.gif") as gif:
        assert (sum(counts), gif.n_frames, gif.size, gif.info["duration"]) == (6, 9, (200, 480), 50)
    saveGIF(lambda: [plot(np.arange(k)) for k in (2, 3, 4)], tmp_path / "plots.gif", loop=False)
    with Image.open(tmp_path / "plots.gif") as gif:
        assert (gif.n_frames, "loop" in gif.info) == (3, False)
    assert (ani_options("nmax"), plt.get_fignums()) == (50, [])


def test_bad_arguments(tmp_path):
    for call, message in [
        (lambda: ani_options(convert="magick"), "'convert'"),
        (lambda: ani_options(nmax=0), "'nmax'"),
        (lambda: quincunx(layers=1), "'layers'"),
        (lambda: saveGIF(3), "'expr'"),
        (lambda: saveGIF(lambda: None, tmp_path / "a.gif"), "drew nothing"),
    ]:
        with pytest.raises(RError, match=message):
            call()
    with pytest.raises(MemoryError, match="balls"):
        quincunx(10**12)
