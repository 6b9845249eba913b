"""`--with-r`: R takes what rlike lacks. `besselJ`, `as.roman`, `supsmu` and `nlme` stand for that here."""

import runpy
from pathlib import Path

import matplotlib.image
import numpy as np
import pytest

import rlike
from rlike import RError, in_r
from rlike.crosscheck import session
from rlike.crosscheck.check.recording import from_json
from rlike.crosscheck.with_r import bridge
from rlike.crosscheck.with_r.division import divided
from rlike.magic import RCellError, run_cell
from rlike.port.analysis import library

SCRIPTS = {
    "stream": "set.seed(1); a <- rnorm(2); b <- besselJ(runif(2), 1); a + b + runif(2); sample(9)",
    "handle": "n <- as.roman(4); n; m <- n + 1L; m; as.integer(m) * 2; length(m)",
    "change": "my.x <- 1:3; as.roman(my.x); my.x[2] <- 9L; as.roman(my.x); y <- my.x; y[1] <- besselJ(0, 0) * 7; my.x; y",
    "text": "s <- c('a\"); stop(\"b', NA, 'é'); t <- s[besselJ(0, 0) > 0]; t; identical(s, t)",
    "function": "k <- 2; f <- function(x) x * k; besselJ(f(1), 0); k <- 3; besselJ(f(1), 0); f(2)",
    "model": "fit <- prcomp(cars); x <- besselJ(predict(fit)[1:2, 1]^2, 0); x",
    "read fit": "fit <- glm(am ~ wt, binomial, mtcars); summary(fit)$df; besselJ(predict(fit)[1:2]^2, 0)",
    "package": "library(nlme); nrow(Orthodont); d <- Orthodont; mean(d$age); coef(gls(distance ~ age, d))",
    "data": "data(Oxboys, package = 'nlme'); sum(Oxboys$age)",
    "masked": "library(nlme); attach(list(cars = fixef)); is.function(cars); detach()",
    "shipped": "data(cats, package = 'MASS'); besselJ(cats$Bwt[1], 0); library(MASS); library(boot); dim(motor); library(lattice); dim(melanoma)",
    "options": "options(digits = 3); besselJ(1, 1); pi",
    "attach": "attach(cars); besselJ(speed[1], 0); mean(dist); detach(cars)",
    "dates": "d <- as.Date('2020-02-28') + 0:2; e <- d[besselJ(0, 0) > 0]; e + 1",
    "shared name": "library(mvtnorm); library(mclust); dmvnorm(0:1, 0, matrix(1)); besselJ(0, 0)",
    "own names": "c <- list <- 2; iris <- as.roman(c); iris + list; rm(iris); nrow(iris)",
    "closures": "add <- function(n) function(x) x + n; f <- add(2); besselJ(f(1), 0); fs <- list(m = mean); besselJ(fs$m(1:3), 0)",
    "state": "up <- local({ i <- 0\n function() i <<- i + 1 }); up(); besselJ(up(), 0); print(up())",
    "sink": "sink('s.txt'); print(1); besselJ(1, 1); sink(); readLines('s.txt')",
    "connection": "con <- file('c.txt', 'w'); writeLines('a', con); writeLines(format(besselJ(0, 0)), con); close(con); readLines('c.txt')",
    "contrasts": "options(contrasts = c('contr.sum', 'contr.poly')); besselJ(0, 0); coef(lm(len ~ supp, ToothGrowth))",
    "class": "print.cost <- function(x, ...) cat('$\\n'); m <- structure(2, class = 'cost'); list(m, besselJ(0, 0))",
    "restored": "n <- utils::as.roman(2); my.x <- 1:2; save(n, my.x, file = 'n.rda'); rm(n, my.x); load('n.rda'); n; my.x * 2",
    "bytes": "s <- 'a\\x99'; validUTF8(s); utf8ToInt(iconv(s, 'latin1', 'UTF-8')) * besselJ(0, 0)",
    "otherwise": "p <- power.t.test(power = 0.9, delta = 1); p; p$n * 2",
    "method": "print.pet <- function(x, ...) cat(format(as.roman(x$age)), '\\n'); structure(list(age = 4), class = 'pet')",
}


@pytest.fixture(autouse=True)
def _closed(monkeypatch):
    # Hidden, so that it goes on standing for a function that rlike lacks.
    monkeypatch.delitem(rlike._MODULE_OF, "besselJ")
    library.find.cache_clear()
    yield
    library.find.cache_clear()
    bridge.close()


@pytest.mark.live
@pytest.mark.parametrize("name", SCRIPTS)
def test_a_run_and_a_port_print_what_r_prints(command, capsys, name):
    source = SCRIPTS[name].replace("; ", "\n") if name != "text" else SCRIPTS[name]
    status, output, complaints = command("run --with-r a.R", {"a.R": source})
    assert status == 0 and complaints.endswith("statements ran in R\n"), complaints
    assert command("port --with-r a.R -o a.py")[0] == 0
    runpy.run_path("a.py")
    ported = capsys.readouterr().out
    bridge.close()
    command("check a.R --record a.json")
    assert output == ported == "".join(step.output for step in from_json(Path("a.json").read_text()).steps)


@pytest.mark.live
def test_a_fit_keeps_the_columns_that_were_attached_when_it_was_made(command):
    made = "a <- cars[1:9, ]\nattach(a)\nfit <- lm(dist ~ speed)\ndetach(a)\nattach(cars)\n"
    # With this option everything runs in R, which nothing foretells.
    used = "options(OutDec = ',')\ncat(summary(fit)$df[2])\noptions(OutDec = '.')\ndetach(cars)"
    assert command("run --with-r a.R", {"a.R": made + used})[:2] == (0, "7")


def test_only_what_is_lacking_is_left_to_r():
    translation, handovers = divided("x <- 1:3\ny <- besselJ(x,\n  0)\nmean(y)\nplot(y)", is_port=True)
    assert [at for at, each in handovers.items() if each.is_certain] == [1]
    assert 'in_r("y <- besselJ(x,", "  0)")' in translation.python


def test_r_is_never_used_unasked(command, no_r):
    status, _, complaints = command("run a.R", {"a.R": "besselJ(1, 1)"})
    assert status == 2 and "--with-r" in complaints
    assert command("run b.R", {"b.R": "in_r('1'); in.r('1')"})[1] == ""
    assert "install R" in command("run --with-r a.R")[2]


@pytest.mark.live
def test_a_statement_that_fails_late_is_run_again_in_r_with_nothing_done_twice(command):
    source = "set.seed(1)\nn <- 0\nfor (f in c('abs', 'as.roman')) { n <- n + 1; cat(n, runif(1), '\\n'); print(do.call(f, list(n))) }\n"
    _, output, complaints = command("run --with-r a.R", {"a.R": source})
    assert output == "1 0.2655087 \n[1] 1\n2 0.3721239 \n[1] II\n"
    assert complaints == "1 of 3 statements ran in R\n"


@pytest.mark.live
@pytest.mark.parametrize(
    "source",
    [
        "d <- read.csv(text = 'a;b\\n1;2\\n3;4'); dim(d)",
        "cat('first\\n'); tryCatch(log('a'), error = conditionMessage); tryCatch(sqrt(-1), warning = print)",
        "k <- 2; fit <- lm(dist ~ poly(speed, k), cars[sample(50, 9), ]); k <- 1; do.call(paste0('dummy', '.coef'), list(fit))[1]; k",
        "f <- ecdf(1:4); fits <- list(); fits$a <- lm(dist ~ 1, cars); for (name in 'case.names') print(do.call(name, unname(fits))[f(2) * 4])",
    ],
)
def test_what_turns_out_to_differ_goes_to_r_with_the_fits_that_it_needs(command, source):
    status, output, complaints = command("run --with-r a.R", {"a.R": f"set.seed(1); {source}"})
    assert status == 0, complaints
    assert output == session.run(f"set.seed(1); {source}", show=True).output


@pytest.mark.live
def test_r_is_not_silently_wrong_for_us(command):
    source = "x <- 1:3; fit <- lm(c(1, 3, 2) ~ x)\nlength(predict(fit, data.frame(z = 1)))\nclue::kmedoids(dist(x), 9)"
    status, output, complaints = command("run --with-r a.R", {"a.R": source})
    assert (status, output) == (2, "[1] 3\n")
    assert "R ran line 2, where rlike stops: 'newdata' has no column 'x'" in complaints


@pytest.mark.live
def test_a_chunk_has_a_device_open_on_either_side(command):
    chunks = "```{r}\npdf(NULL); plot(1); dev.off()\n```\n```{r}\ndev.off()\n```\n"
    in_r = chunks.replace("plot(1)", "plot(besselJ(1, 1))")
    expected = "pdf \n  2 \nnull device \n          1 \n"
    assert command("run a.Rmd", {"a.Rmd": chunks})[1] == expected
    assert command("run --with-r a.Rmd", {"a.Rmd": in_r})[1] == expected


@pytest.mark.live
def test_a_document_prints_no_web_page_and_asks_r_about_packages(command):
    asking = "```{r, eval = requireNamespace('nlme')}\n1\n```\n"
    showing = "```{r}\nhtmltools::tags$b('x')\nknitr::asis_output('a')\n```\n"
    unfinished = "```{r}\ncat(1); cat(2)\ncat(3)\n```\n```{r, echo = FALSE}\ncat(4)\ncat(5)\n```\n"
    assert command("run a.Rmd", {"a.Rmd": unfinished})[1] == "1\n2\n3\n4\n5"
    assert command("run --with-r a.Rmd", {"a.Rmd": asking + showing})[1] == "[1] 1\na\n"


@pytest.mark.live
def test_figures_come_in_order_and_r_can_add_to_ours(command):
    source = "plot(cars)\nlines(supsmu(cars$speed, cars$dist), col = 'red', lwd = 9)\nhist(cars$dist, col = 'blue')\ngrid::grid.newpage(); grid::grid.rect(gp = grid::gpar(fill = 'green'))"
    assert command("run --with-r a.R", {"a.R": source})[0] == 0
    pages = [matplotlib.image.imread(path)[..., :3] for path in sorted(Path("a-figures").iterdir())]
    assert [int(np.argmax(page.mean(axis=(0, 1)))) for page in pages] == [0, 2, 1]


@pytest.mark.live
def test_nothing_is_installed_and_errors_and_quit_end_the_run(command):
    source = "cat(is.null(utils::install.packages('x', lib = besselJ(stop('forced')))))\nbesselJ('a', 1)\n1"
    status, output, complaints = command("run --with-r a.R", {"a.R": source})
    assert (status, output) == (1, "TRUE") and "a.R:2: error: non-numeric" in complaints
    with pytest.raises(SystemExit, match="3"):
        command("run --with-r a.R", {"a.R": "if (besselJ(0, 0)) quit(status = 3)"})
    assert session.run("is.null(formals(utils::install.packages)$pkgs)", show=True).output == "[1] FALSE\n"


@pytest.mark.live
def test_a_handle_serves_python_code():
    namespace = {"in_r": in_r, "weights": np.array([1.0, 2]), "own": lambda x: x}
    exec(
        "in_r('fit <- stats::nls(dist ~ a * speed, cars, list(a = weights[2]))', 'n <- as.roman(1:3)')",
        namespace,
    )
    fit, n = namespace["fit"], namespace["n"]
    assert float(rlike.predict(fit, rlike.data_frame(speed=1))) == pytest.approx(2.909132)
    assert fit.convInfo.isConv and len(n) == 3 and repr(n[2:3] + 1) == "[1] III IV "
    with pytest.raises(RError, match="'own' cannot be given to R"):
        exec("in_r('own(1)')", namespace)


@pytest.mark.live
def test_cells_share_r_and_their_functions(capsys):
    namespace = {"weights": np.array([1.0, 2])}
    run_cell("--with-r", "twice <- function(x) 2 * x\nn <- as.roman(sum(weights))", namespace)
    namespace["weights"][0] = 5
    run_cell("--with-r", "n + 1L\nas.roman(twice(weights))\ntwice(4)", namespace)
    assert capsys.readouterr() == (
        "[1] IV\n[1] X  IV\n[1] 8\n",
        "1 of 2 statements ran in R\n2 of 3 statements ran in R\n",
    )
    run_cell("--with-r", "fit <- lm(dist ~ speed, cars)", namespace)
    run_cell("--with-r", "kappa(fit) > besselJ(0, 0)\nvariable.names(fit)[besselJ(0, 0)]", namespace)
    assert capsys.readouterr().out == '[1] TRUE\n[1] "(Intercept)"\n'
    with pytest.raises(RCellError, match="--with-r"):
        run_cell("", "as.roman(1)", namespace)
