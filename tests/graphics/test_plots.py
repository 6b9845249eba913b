"""Input from NumPy and pandas, bad input, and the plots that R draws with other primitives."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

import rlike
from rlike import NA, RError, RWarning, c, image, lines, mtcars, par, plot, points, seq
from tests.graphics.drawings import strings


def test_pandas_and_numpy_input_keeps_its_labels_and_is_not_changed():
    frame = pd.DataFrame({"dose": pd.array([1, None, 3], dtype="Int64"), "gain": np.float32([2, 4, 8])})
    plot(frame, col=pd.Categorical(["b", "a", "a"]))
    ax = plt.gca()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("dose", "gain")
    assert ax.collections[0].get_offsets().tolist() == [[1, 2], [3, 8]]
    assert list(map(to_hex, ax.collections[0].get_edgecolor())) == ["#df536b", "#000000"]
    heights = np.arange(12.0)[::2]
    heights.flags.writeable = False
    plot(heights, heights[::-1], type="l")
    assert (plt.gca().get_xlabel(), heights.tolist()) == ("heights", [0, 2, 4, 6, 8, 10])


def test_changing_the_data_later_does_not_change_the_plot():
    y = np.array([1.0, 2, 3])
    plot(y, type="o")
    y[:] = 0
    assert (
        plt.gca().lines[0].get_ydata().tolist()
        == plt.gca().collections[0].get_offsets()[:, 1].tolist()
        == [1, 2, 3]
    )


def test_low_level_calls_never_move_the_limits():
    plot(seq(1, 10))
    before = par("usr").data.tolist()
    points(100, 100)
    lines([-50, 50], [0, 0])
    rlike.rect(-9, -9, 99, 99)
    image(np.eye(2), add=True)
    rlike.text(40, 40, "far")
    plt.gcf().canvas.draw()
    assert par("usr").data.tolist() == before


def test_symbols_that_are_missing_are_skipped_and_characters_are_drawn():
    plot(seq(1, 5), pch=c("a", NA, ".", " ", "Ω"), cex=c(1, 1, 2, 1, NA))
    assert plt.gca().collections[0].codes.tolist() == [ord("a"), ord(".")]


def test_line_types_and_widths():
    plot(c(1, 2), type="l", lty="dotdash", lwd=2)
    lines(c(2, 1), lty=0)
    line, *frame = plt.gca().lines
    assert (line.get_linewidth(), line._unscaled_dash_pattern[1]) == (1.5, (1, 3, 4, 3))
    assert all(each.get_label().startswith(("_axis", "_ticks", "_box")) for each in frame)


def test_each_call_of_segments_makes_one_collection():
    plot(1, type="n")
    rlike.segments(0, 0, [1, 2, 3], 1, col=[1, 2, 3])
    points(1, 1)
    rlike.segments(0, 0, 9, 9)
    batch, _, later = plt.gca().collections
    assert [ends[1, 0] for ends in batch.get_segments()] == [1, 2, 3]
    assert (len(batch.get_edgecolor()), len(later.get_paths())) == (3, 1)


def test_image_cells_and_colours():
    z = np.array([[0, 1, np.nan], [2, 3, 4]])
    image([1, 2], [0, 1, 2, 5], z, col=c("red", "blue"))
    mesh = plt.gca().collections[0]
    assert plt.gca().axis() == (0.5, 2.5, 0, 5)
    red, blue, clear = "#ff0000ff", "#0000ffff", "#ffffff00"
    assert [to_hex(x, keep_alpha=True) for x in mesh.get_facecolor()] == [red, red, red, blue, clear, blue]
    image({"x": [1, 2], "y": [1, 2, 3], "z": z}, col=c("red", "blue"), breaks=c(0, 1, 3))
    assert [to_hex(x, keep_alpha=True) for x in plt.gca().collections[0].get_facecolor()] == [
        red,
        blue,
        red,
        blue,
        clear,
        clear,
    ]
    image([[7.0]])
    assert (
        to_hex(plt.gca().collections[0].get_facecolor()[0]).upper()
        == rlike.hcl_colors(12, "YlOrRd", rev=True)[6]
    )


def test_abline_on_log_axes_and_from_a_model():
    plot(c(1, 100), c(1, 100), log="xy")
    rlike.abline(0, 1)
    rlike.abline(10, 2, untf=True)
    rlike.abline(rlike.list(coefficients=2))
    ax = plt.gca()
    straight, through_origin = (batch.get_segments()[0] for batch in ax.collections[1:])
    x, y = ax.lines[-1].get_data()
    np.testing.assert_allclose(straight[:, 1], straight[:, 0])
    np.testing.assert_allclose(y, 10 + 2 * x)
    np.testing.assert_allclose(through_origin[:, 1], through_origin[:, 0] ** 2)


def test_shading_has_the_density_and_angle_asked_for():
    rlike.plot_new()
    rlike.rect(0, 0, 1, 1, density=10, angle=0, col="red")
    strokes, outline = plt.gca().collections
    levels = np.array(strokes.get_segments())[:, 0, 1]
    np.testing.assert_allclose(np.diff(levels) * par("pin")[2] / 1.08, 0.1)
    assert (to_hex(outline.get_edgecolor()[0]), outline.get_facecolor()[0, 3]) == ("#ff0000", 0)


def test_mosaic_areas_are_in_proportion_to_the_counts():
    counts = rlike.table(cyl=mtcars.cyl, am=mtcars.am)
    plot(counts, color=True)
    areas = np.array(
        [
            [np.ptp(path.vertices, axis=0).prod() for path in column.get_paths()]
            for column in plt.gca().collections
        ]
    )
    np.testing.assert_allclose(areas.reshape(3, 2) / areas.sum(), counts.data / 32)
    assert {"counts", "cyl", "am", "8", "0"} <= set(strings(plt.gcf()))


def test_dotchart_puts_the_first_group_on_top():
    rlike.dotchart(rlike.matrix(c(5, 6, 7, 8), 2, dimnames=[["a", "b"], ["G", "H"]]))
    assert plt.gca().collections[1].get_offsets().tolist() == [[5, 5], [6, 6], [7, 1], [8, 2]]
    assert [(t.get_text(), t.get_position()[1]) for t in plt.gca().texts[3:6]] == [
        ("b", 2),
        ("G", 7),
        ("H", 3),
    ]
    assert list(par("mar")) == [5.1, 4.1, 4.1, 2.1]


def test_stars_have_a_ray_for_each_scaled_column():
    data = pd.DataFrame(
        {"a": [0, 5, 10], "b": [3, 1, 2], "c": [1, 1, 2], "d": [4, 4, 4]}, index=["p", "q", "r"]
    )
    rlike.stars(data, locations=[0, 0], key_loc=[3, 0])
    tips = np.array([path.vertices[:4] for path in plt.gca().collections[0].get_paths()])
    np.testing.assert_allclose(
        np.hypot(*tips.T).T, [[0, 1, 0, 0], [0.5, 0, 0, 0], [1, 0.5, 1, 0]], atol=1e-12
    )
    assert strings(plt.gcf()) == list("pqrabcd")
    rlike.stars(data, draw_segments=True, labels=None)
    assert len(plt.gca().collections[0].get_paths()) == 12


def test_circles_are_round_and_have_their_radius_in_x_units():
    rlike.symbols([0, 10], [0, 1], circles=[1, 2], inches=False)
    ax = plt.gca()
    circle = ax.collections[0].get_paths()[1].vertices
    assert np.ptp(circle[:, 0]) == pytest.approx(4)
    assert np.ptp(np.ptp(ax.transData.transform(circle), axis=0)) < 1e-6


def test_panels_are_called_before_and_after_the_data():
    plot(1, panel_first=rlike.grid, panel_last=lambda: points(1, pch=3))
    assert [type(each).__name__ for each in plt.gca().collections] == ["LineCollection", "Symbols", "Symbols"]


ERRORS = [
    (lambda: plot([]), "'x' has no finite"),
    (lambda: plot([1], [np.inf]), "'y' has no finite"),
    (lambda: plot([1, 2], [1, 2, 3]), "'x' has 2 values but 'y' has 3"),
    (lambda: plot(["a", "b"], [1, 2]), "'x' must hold numbers"),
    (lambda: plot([-1e308, 1e308]), "too far"),
    (lambda: plot({"a": 1}), "'x' and 'y'"),
    (lambda: plot(1, xlim=[0, np.nan]), "'xlim'"),
    (lambda: plot(1, ylim=[-1, 2], log="y"), "'ylim'"),
    (lambda: plot(1, log="z"), "'log'"),
    (lambda: plot(1, type="x"), "'type'"),
    (lambda: plot(1, col="reddish"), "'col' has 'reddish'"),
    (lambda: plot(1, type="l", lty="wavy"), "'lty'"),
    (lambda: plot(1, axes="perhaps"), "'axes'"),
    (lambda: plot(1, las=7), "'las'"),
    (lambda: plot(1, panel_first=3), "'panel_first'"),
    (lambda: (rlike.graphics_off(), points(1)), "no plot to add to"),
    (lambda: (par(mfrow=[30, 30]), plot(1)), "no room"),
    (lambda: par(crt=45), "'crt'"),
    (lambda: par(mar=[1, 2]), "'mar' must have length 4"),
    (lambda: par(mfg=[2, 2]), "'mfg'"),
    (lambda: par(usr=[0, 0, 0, 1]), "'usr'"),
    (lambda: rlike.segments(1, 1), "'x1'"),
    (lambda: rlike.segments([], 1, 1, 1), "'x0' is empty"),
    (lambda: rlike.text(1, 1, "a", pos=5), "'pos'"),
    (lambda: rlike.text(1, 1, "a", font=5), "'font'"),
    (lambda: rlike.axis(1, [1, 2], "a"), "'labels'"),
    (lambda: rlike.legend("nowhere", "a"), "'x' must be one of"),
    (lambda: rlike.legend(1, 1), "'legend'"),
    (lambda: rlike.polygon([1, 2], fillOddEven=True), "'fillOddEven'"),
    (lambda: rlike.pairs([1, 2]), "two columns"),
    (lambda: rlike.pairs(np.eye(2), panel=3), "'panel'"),
    (lambda: rlike.matplot(np.eye(2), np.eye(3)), "does not fit"),
    (lambda: rlike.contour([2, 1], [1, 2], np.eye(2)), "'x' must be finite and increasing"),
    (lambda: rlike.contour([1, 2], [1, 2, 3], np.eye(2)), "'y' has 3 values"),
    (lambda: rlike.persp([[1, 2]]), "two rows"),
    (lambda: image([1, 2, 3]), "'z' must be a matrix"),
    (lambda: image(np.eye(2), col=1, breaks=[0, 1, 2]), "'breaks'"),
    (lambda: rlike.boxplot([1, 2], outwex=2), "'outwex'"),
    (lambda: rlike.symbols(1, 1), "exactly one"),
    (lambda: rlike.png("a%s.png"), "counter"),
    (lambda: rlike.png("no/such/folder/a.png"), "no folder"),
    (lambda: rlike.png(width=1e5, height=1e5), "100000 x 100000"),
    (lambda: rlike.png(units="in"), "'res'"),
]


@pytest.mark.parametrize(("call", "message"), ERRORS, ids=[message for _, message in ERRORS])
def test_errors_name_their_cause(call, message):
    rlike.plot_new()
    with pytest.raises(RError, match=message):
        call()


WARNINGS = [
    (lambda: plot(1, colour=2), "'colour' is not a graphical parameter"),
    (lambda: points(1, mar=1), "only by par"),
    (lambda: plot([0, 1, 2], log="y"), "1 of the y values"),
    (lambda: points(1, pch=27), "'pch' 27"),
    (lambda: lines(1, type="line"), "first letter"),
    (lambda: rlike.arrows(1, 1, 1, 1), "too short"),
    (lambda: rlike.rug(5), "outside"),
    (lambda: par(din=[1, 1]), "cannot be set"),
    (lambda: par(mfrw=[1, 1]), "did you mean 'mfrow'"),
]


@pytest.mark.parametrize(("call", "message"), WARNINGS, ids=[message for _, message in WARNINGS])
def test_warnings_name_their_cause(call, message):
    rlike.plot_new()
    with pytest.warns(RWarning, match=message):
        call()
