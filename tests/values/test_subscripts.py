"""R's subscripts, for reading and for assignment."""

from tests.spelling import cases, check

VECTORS = 'x = c(10, 20, 30); v = c(a=1, b=2, c=3); f = factor(c("u", "v", "u"))'
MATRICES = 'm = matrix(seq(1, 6), 2); n = matrix(seq(1, 6), 2, dimnames=list(c("a", "b"), c("x", "y", "z")))'
LISTS = 'k = list(a=1, b="two", cc=c(3, 4))'
FRAMES = 'd = data.frame(x=c(1.5, 2, 3), s=c("p", "q", "r"), f=factor(c("u", "v", "u")))'


@cases("""
    x[2]
    x[2.9]
    x[5]
    x[-1]
    x[-5]
    x[2:3]
    x[3:1]
    x[-1:-2]
    x[:] => x[]
    x[c(0, 1, NA, 7)]
    x[c(-1, 2)]
    x[c(-1, NA)]
    x[TRUE]
    x[NA]
    x[NA_real_]
    x[c(TRUE, NA)]
    x[c(TRUE, FALSE, TRUE, TRUE)]
    x[NULL]
    x[f]
    x[1, 2]
    x[list(1)]
    x["a"]
    v[2]
    v[c("c", "zz")]
    v[4]
    v[[2]]
    v[["b"]]
    v[["zz"]]
    v[[4]]
    x[[c(1, 2)]]
    f[2]
    f[[2]]
    f[-2]
    x[2] = 0; x
    x[5] = 1; x
    x[-1] = c(1, 2); x
    x[1:3] = c(1, 2); x
    x[1] = "a"; x
    x[c(TRUE, NA, FALSE)] = 0; x
    x[c(1, NA)] = c(1, 2); x
    x[1] = NULL; x
    e = numeric(0); e[5] = numeric(0); e
    e = numeric(0); e[5] = character(0); e
    x[c(TRUE, FALSE, FALSE, FALSE)] = 5; x
    x[c(0)] = 1; x
    x[:] = True; x => x[] = TRUE; x
    x["k"] = 1; x
    x[[2]] = 7; x
    x[[2]] = c(7, 8); x
    x[c(3, 2, 1)] = x; x
    x[c(1, 1)] = c(5, 6); x
    v[c("b", "z", "z")] = c(7, 8, 9); v
    v[5] = 1L; v
    f[1] = "v"; f
    f[1] = "w"; f
    f[5] = f[2]; f
""")
def test_vectors(r, case):
    check(r, case, VECTORS)


@cases("""
    m[2, 3]
    m[5]
    m[1, :] => m[1, ]
    m[:, -1] => m[, -1]
    m.nodrop[1, :] => m[1, , drop = FALSE]
    m[3, 1]
    m[c(NA, 1), 2]
    m[m > 2]
    m[cbind(c(1, 2, NA), c(3, 1, 1))]
    m[cbind(3, 1)]
    m[1, 2, 3]
    m[[2, 3]]
    m[c(TRUE, TRUE, TRUE), 1]
    n[1, 2]
    n["b", :] => n["b", ]
    n[:, c("z", "x")] => n[, c("z", "x")]
    n["q", 1]
    n[cbind("b", "y")]
    n[c(0), :] => n[0, ]
    cbind(a=1, b=2)[1, 2]
    iris3[1:2, 1, :] => iris3[1:2, 1, ]
    iris3[1, 1, :] => iris3[1, 1, ]
    table(mtcars$cyl)[2]
    table(mtcars$cyl)[2:3]
    table(mtcars$cyl)[["8"]]
    table(a=mtcars$cyl, b=mtcars$am)[1:2, 1:2]
    table(a=mtcars$cyl, b=mtcars$am)[1, 1:2]
    m[1, 2] = 0.5; m
    m[:, 2] = c(7, 8); m => m[, 2] = c(7, 8); m
    m[1, :] = c(7, 8); m => m[1, ] = c(7, 8); m
    m[m > 2] = NA; m
    m[cbind(c(1, 2), c(1, 2))] = 0L; m
    m[3, 1] = 1; m
    m[[1, 1]] = 9L; m
    n["a", "y"] = "s"; n
    k = table(mtcars$am); k["2"] = 1L; names(k)
""")
def test_arrays(r, case):
    check(r, case, MATRICES)


@cases("""
    k[2]
    k[-1]
    k[c("a", "zz")]
    k[5]
    k[[3]]
    k[[4]]
    k[["zz"]]
    k$c
    k[[c(3, 2)]]
    k["cc"] => k$cc
    field(k, "zz") => k$zz
    k$z = 5; k
    k$a = NULL; k
    k$cc[2] = 0; k
    k[[5]] = "far"; k
    k[["b"]] = list(1); k
    k[1:2] = list(7, 8); k
    k[2:3] = c(7, 8); k
    k[1:2] = NULL; k
    k[2] = list(NULL); k
""")
def test_lists(r, case):
    check(r, case, LISTS)


@cases("""
    d[2, 1]
    d[2, "f"]
    d[2, :] => d[2, ]
    d[:, 2] => d[, 2]
    d.nodrop[:, 2] => d[, 2, drop = FALSE]
    d[-1, c("s", "x")]
    d[c(1, 1, NA, 9), :] => d[c(1, 1, NA, 9), ]
    d[d.x > 1.6, :] => d[d$x > 1.6, ]
    d[1]
    d[c(1, 1)]
    d[[2]]
    d[[2, 1]]
    d[:, "zz"] => d[, "zz"]
    d[4]
    d[d == "q"]
    USArrests[c("Ohio", "Tex", "New"), 1:2]
    USArrests[["Ohio", "Rape"]]
    d$y = 1; d
    d$y = c(1, 2); d
    d$s = NULL; d
    d$x[2] = 0; d
    d.m = matrix(seq(1, 6), 3); d[2:3, :] => d$m = matrix(seq(1, 6), 3); d[2:3, ]
    d[2, 1] = 9; d
    d[2, 3] = "zz"; d
    d[:, 1] = c("a", "b", "c"); d => d[, 1] = c("a", "b", "c"); d
    d[:, c("a", "b")] = matrix(seq(1, 6), 3); d => d[, c("a", "b")] = matrix(seq(1, 6), 3); d
    d[5, :] = list(0, "z", "v"); d => d[5, ] = list(0, "z", "v"); d
    d["new", :] = d[1, :]; d => d["new", ] = d[1, ]; d
    d[1:2, "y"] = 7; d
    d[4] = TRUE; d
    d[6] = TRUE; d
    d[1:2] = list(0, 1); d
    d[d == "q"] = "Q"; d
    d[c(NA, 1), 1] = 0; d
    a = head(airquality); a[is.na(a)] = 0; a
""")
def test_data_frames(r, case):
    check(r, case, FRAMES)
