"""`rlike check` with R at hand."""

from pathlib import Path

import pytest

import rlike
from rlike.crosscheck.check import scratch

pytestmark = pytest.mark.live


def check(command, source, name="lecture.R", **files):
    return command(f"check {name}", {name: source, **files})[:2]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "place",
    [
        '"n.txt"',
        '"../beside/n.txt"',
        '"{top}/course/n.txt"',
        'file.path("{top}/beside", "n.txt")',
        '"link/n.txt"',
    ],
)
def test_each_side_updates_its_own_copy(command, tmp_path, place):
    place = place.format(top=tmp_path)
    source = f"n <- as.numeric(readLines({place})) * 10\nwriteLines(format(n), {place})\nn\n"
    (tmp_path / "beside").mkdir()
    Path("link").symlink_to(tmp_path / "beside")
    for name, text in {"n.txt": "1\n", "../beside/n.txt": "1\n", "lecture.R": source}.items():
        Path(name).write_text(text)
    before = contents(tmp_path)
    assert check(command, source) == (0, "lecture.R: R and Python agree (lines of output: 1, variables: 1)\n")
    assert contents(tmp_path) == before


def test_setwd_to_the_users_own_folder_stays_in_the_copy(command, tmp_path):
    assert (
        check(
            command, f'setwd("{tmp_path}/course"); source("save.R")', **{"save.R": 'write.csv(cars, "x.csv")'}
        )[0]
        == 0
    )
    assert not Path("x.csv").exists()


def test_a_folder_too_large_to_copy_gives_the_files_that_are_named(command, monkeypatch):
    monkeypatch.setattr(scratch, "MOST_FILES", 2)
    status, report = check(
        command, 'readLines("a.txt"); file.exists(paste0("b", ".txt"))', **{"a.txt": "a\n", "b.txt": ""}
    )
    assert status == 0
    assert "too large to copy" in report and "both stop" not in report


def test_saved_fits_and_functions_are_compared_by_their_data(command, monkeypatch):
    source = "f <- function(x) x; g <- glm(am ~ wt, binomial, mtcars); saveRDS(g, 'g.rds'); save.image('all.RData')"
    assert check(command, source)[0] == 0
    monkeypatch.setitem(vars(rlike), "mad", lambda x: 0.5)
    status, report = check(command, "saveRDS(list(y ~ x, mad(1:3)), 'm.rds')")
    assert status == 1 and "m.rds" in report


def test_a_sink_outlasts_its_statement_but_not_the_check(command):
    source = "sink('a.txt')\nprint(1)\nsink()\nreadLines('a.txt')\nsink('b.txt')\nprint(2)"
    status, report = check(command, source)
    assert status == 0 and "agree" in report


def test_every_difference_is_listed_once(command, monkeypatch):
    source = 'setwd("nowhere"); install.packages("x")\nx <- runif(1)\nv <- mad(cars$dist)\nv + runif(1)\nwriteLines(format(mad(1:3)), "out.txt")\nstop("both")'
    assert check(command, source)[0] == 0
    monkeypatch.setitem(vars(rlike), "mad", lambda x: rlike.runif(1))
    status, report = check(command, source)
    assert status == 1
    assert "v is 23.72" in report and "random stream" in report and "the file out.txt differs" in report
    assert report.endswith("lecture.R: R and Python part at lines 3, 5\n")


def test_a_gap_is_no_difference_and_the_check_goes_on(command):
    status, report = check(
        command,
        "n <- utils::as.roman(3)\nk <- nchar(tools::Rd_db) * 0\nm <- bitwAnd(1L, 3L) + length(R_system_version('1.2.3'))\nm + 1",
    )
    assert status == 2
    assert "part" not in report and ":4:" not in report
    assert check(command, "library(no.such.package)")[0] in (0, 1)


def test_what_needs_an_object_that_the_port_lacks_is_only_noted(command):
    status, report = check(command, "n <- as.roman(3)\nn\ntree <- as.dendrogram(hclust(dist(1:4)))")
    assert status == 2
    assert "could not make n" in report and "part" not in report


def test_the_stream_outlives_a_cleared_workspace_and_quit_ends_both_sides(command):
    assert check(command, "rm(list = ls(all = TRUE))\nrnorm(2)\nt <- system.time(1)\nf <- tempfile()\nquit()\nstop('no')") == (
        0, "lecture.R: R and Python agree (lines of output: 1, variables: 1)\n"
    )  # fmt: skip


@pytest.mark.parametrize(
    "source",
    [
        "mvtnorm::dmvnorm(c(0, 0), sigma = diag(c(1, -1)))",
        "fit <- clue::kmedoids(dist(c(0, 1, 3)), 4)\nfit$criterion",
        "predict(MASS::lda(iris[, 1:4], iris$Species), iris[c(1, 51), 4:1])$class",
        'd <- read.csv(text = "a,b\\n1,2\\n1,2\\n1,2\\n1,2\\n1,2\\n7,8,9")\nnrow(d)',
        "g <- gl(2, 3); predict(e1071::naiveBayes(data.frame(v = c(-3:-1, 1:3)), g), data.frame(v = 38))",
        "fit <- power.t.test(power = 0.9, delta = 1)\nfit$n",
        "x <- 1:3; fit <- lm(c(1, 3, 2) ~ x)\npredict(fit, data.frame(z = 1))",
        "tryCatch(cutree(hclust(dist(1:3)), 9), error = conditionMessage)",
        "chol(matrix(1, 3, 3), pivot = TRUE)",
        "MASS::lda(iris[, 1], iris$Species)$svd",
    ],
)
def test_a_deliberate_difference_is_named_and_passes(command, source):
    status, report = check(command, source)
    assert status == 0
    assert "a deliberate difference" in report


@pytest.mark.parametrize(
    ("name", "source"),
    [("qtukey", "qtukey(0.9, 3, 10)"), ("chol", "chol(diag(2))"), ("log", "tryCatch(log(2), error = print)")],
)
def test_a_listed_difference_excuses_no_fault_beside_it(command, monkeypatch, name, source):
    right = getattr(rlike, name)
    monkeypatch.setitem(vars(rlike), name, lambda *args: right(*args) * 1.001)
    assert check(command, source)[0] == 1


def test_python_of_ones_own_may_differ_on_purpose_too(command):
    source = "n <- power.t.test(power = 0.9, delta = 1)$n\ntotal <- 2 * n\ncutree(hclust(dist(1:3)), h = Inf)\nsqrt(2)"
    command("port a.R -o a.py", {"a.R": source})
    command("check a.R --record a.json")
    status, report, _ = command("check a.json a.py")
    assert status == 0 and report.endswith("they differ on purpose at lines 1, 2, 3\n")
    port = Path("a.py").read_text()
    for wrong, line in ((port.replace("2 * n", "2.001 * n"), 2), (port.replace("sqrt(2)", "sqrt(3)"), 4)):
        status, report, _ = command("check a.json b.py", {"b.py": wrong})
        assert status == 1 and f"part at line {line};" in report


def test_python_needs_what_r_takes_from_a_fit_and_not_the_fit(command):
    files = {"a.R": "fit <- lm(c(1, 3, 5) ~ c(0, 1, 2))\nslope <- coef(fit)[2]", "a.py": "slope = 2.0"}
    assert command("check a.R a.py", files)[0] == 0
    assert command("check a.R a.py --only fit")[0] == command("check a.R b.py", {"b.py": "fit = 2"})[0] == 1
    assert command("check b.R a.py", {"b.R": "fit <- lm(dist ~ speed, cars)"})[0] == 1
    assert "name the R file or the recording first" in command("check a.py a.R")[2]


def test_signs_are_forgiven_only_in_what_a_decomposition_gives(command, monkeypatch):
    source = "e <- eigen(cov(cars))\ne$vectors\nscores <- as.matrix(cars) %*% e$vectors\nsummary(scores)"
    eigen = rlike.eigen

    def negating(field):
        def planted(x):
            result = eigen(x)
            result[field] = -result[field]
            return result

        monkeypatch.setitem(vars(rlike), "eigen", planted)

    negating("vectors")
    assert check(command, source)[0] == 0
    negating("values")
    assert check(command, source)[1].endswith("part at line 1\n")


def test_a_document_goes_through_knitr(command):
    text = "---\nparams:\n  k: 3\n---\n```{r}\nx <- params$k\n```\n\n`r y <- 1`\n\n```{r, eval = x > 5}\nx <- 0\n```\n```{r}\nx + y\n```\n"
    command("check week/notes.Rmd --record answers.json", {"week/notes.Rmd": text})
    assert '"line": 15, "code": "x + y", "output": "[1] 4\\n"' in Path("answers.json").read_text()
    assert check(command, "```{r}\nx <- runif(1)\n```\ntext\n```{r}\nx\n```\n", "plain.Rmd")[0] == 0
    assert sorted(path.name for path in Path().rglob("*.*")) == ["answers.json", "notes.Rmd", "plain.Rmd"]
