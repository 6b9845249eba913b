import numpy as np
import pytest

import rlike
from rlike import (
    NA,
    RError,
    adjustcolor,
    c,
    col2rgb,
    colorRampPalette,
    colors,
    gray,
    hcl,
    hcl_colors,
    hsv,
    palette,
    rgb,
    seq,
)


def test_every_name_has_the_colour_it_has_in_r(r):
    r.same(colors(), "colors()")
    r.same(col2rgb(colors()), "col2rgb(colors())")
    assert len(rlike.colours(distinct=True)) == r("length(colors(TRUE))")[1]


CALLS = {
    "col2rgb(c(a = 'Light Blue', b = NA, c = '2', d = '#abc', e = '#11223344'), TRUE)": lambda: col2rgb(
        c(a="Light Blue", b=NA, c="2", d="#abc", e="#11223344"), True),
    "col2rgb(1:10)": lambda: col2rgb(seq(1, 10)),
    "col2rgb(factor(c('red', 'blue')))": lambda: col2rgb(rlike.factor(c("red", "blue"))),
    "col2rgb(0)": lambda: col2rgb(0),
    "col2rgb(-1)": lambda: col2rgb(-1),
    "col2rgb('reddish')": lambda: col2rgb("reddish"),
    "rgb(0:3 / 3, 0.5, 1, 0.3, names = letters[1:4])": lambda: rgb(seq(0, 3) / 3, 0.5, 1, 0.3, names=list("abcd")),
    "rgb(cbind(10.7, 200, 255), maxColorValue = 255)": lambda: rgb([[10.7, 200, 255]], maxColorValue=255),
    "rgb(2, 0, 0)": lambda: rgb(2, 0, 0),
    "rgb(1, 0, 0, 1)": lambda: rgb(1, 0, 0, 1),
    "gray(0:8 / 8, 0.5)": lambda: rlike.grey(seq(0, 8) / 8, 0.5),
    "gray(NA)": lambda: gray(NA),
    "hsv(0:12 / 12, 0.7, 0.9)": lambda: hsv(seq(0, 12) / 12, 0.7, 0.9),
    "hsv(0.5, alpha = c(1, 0.5))": lambda: hsv(0.5, alpha=c(1, 0.5)),
    "hcl(0:5 * 60, 90, c(0, 5, 70), fixup = FALSE)": lambda: hcl(seq(0, 5) * 60, 90, c(0, 5, 70), fixup=False),
    "hcl(10, 10, 200)": lambda: hcl(10, 10, 200),
    "adjustcolor(1:8, 0.4, red.f = 0.5)": lambda: adjustcolor(seq(1, 8), 0.4, red_f=0.5),
    "colorRampPalette(c('blue', 'white', 'tomato'))(8)": lambda: colorRampPalette(c("blue", "white", "tomato"))(8),
    "colorRampPalette(c('blue', 'white', 'red'), bias = 2)(6)": lambda: colorRampPalette(c("blue", "white", "red"), bias=2)(6),
    "rainbow(5, 0.5, start = 0.7, end = 0.1, alpha = 0.5, rev = TRUE)": lambda: rlike.rainbow(5, 0.5, start=0.7, end=0.1, alpha=0.5, rev=True),
    "rainbow(3, start = 0.5, end = 0.5)": lambda: rlike.rainbow(3, start=0.5, end=0.5),
    "hcl.colors(4, 'blue-red 3', 0.5, TRUE)": lambda: hcl_colors(4, "blue-red 3", 0.5, True),
    "hcl.colors(4, 'none')": lambda: hcl_colors(4, "none"),
    "c(palette())": lambda: palette(),
}  # fmt: skip


@pytest.mark.parametrize("code", CALLS)
def test_agrees_with_r(r, code):
    r.agrees(CALLS[code], code)


@pytest.mark.parametrize(
    "name",
    ["rainbow", "heat.colors", "terrain.colors", "topo.colors", "cm.colors", "grey.colors", "hcl.colors"],
)
def test_sequences_of_every_short_length(r, name):
    make = getattr(rlike, name.replace(".", "_"))
    r.same(
        [" ".join(make(n)) for n in range(14)], f"sapply(0:13, function(n) paste({name}(n), collapse = ' '))"
    )


def test_every_hcl_palette(r):
    names = rlike.hcl_pals()
    ours = [" ".join(hcl_colors(8, name)) for name in names]
    r.same(ours, "unname(sapply(x, function(p) paste(hcl.colors(8, p), collapse = ' ')))", x=names)


def test_the_palette_decides_what_colour_numbers_mean(r):
    before = palette(c("#FF0000", "#12345678"))
    r.same(palette(), "palette(c('#FF0000', '#12345678')); p <- palette(); palette('default'); p")
    assert np.asarray(col2rgb(3)).ravel().tolist() == [255, 0, 0]
    for name in ("R3", "Okabe-Ito"):
        palette(name)
        r.same(palette(), f"palette('{name}'); p <- palette(); palette('default'); p")
    palette(before)
    assert palette()[2] == "#DF536B"
    with pytest.raises(RError, match="'value'"):
        palette([1, 2])
