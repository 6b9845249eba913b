"""Seeded random R programs that mix subscripts, assignment, arithmetic, NA and aliasing."""

import random

VARIABLES = ("a", "b", "x", "y")
SCALARS = ("0", "1", "2", "3", "-1", "2.5", "0.5", "1L", "4L", "TRUE", "FALSE", "NA", "NA_real_", "Inf")
VECTORS = ("1:3", "c(2, NA, 4)", "c(p = 1, q = 2)", "c(TRUE, NA, FALSE)", "c(0.5, -2)", "numeric(0)", "4:1")
ARITHMETIC = ("+", "-", "*", "/", "^", "%%", "%/%")
LOGIC = ("<", ">=", "==", "!=", "&", "|", "%in%")
FUNCTIONS = ("sum", "length", "rev", "abs", "is.na", "c", "f", "g", "any", "unname")
START = """a <- 2
b <- 0
x <- c(1, 5, 3)
y <- 1:4
m <- matrix(1:6, 2)
l <- list(p = 1, q = c(2, 3))
d <- data.frame(p = 1:3, q = c(0.5, NA, 2))
f <- function(x, k = 2) { x[k] <- 9; x }
"""


class Programs:
    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def program(self, length=14):
        own = f"g <- function(x, y = {self.pick(SCALARS)}) {{ {self.simple(1)}; {self.value(2, calls_g=False)} }}"
        steps = [self.statement(2) for _ in range(length)]
        return "\n".join([START, own.replace("g(", "c("), *steps, *VARIABLES, "m", "l", "d"])

    def value(self, depth, calls_g=True):
        if depth == 0:
            return self.pick(
                (*VARIABLES, *VARIABLES, self.pick(SCALARS), self.pick(SCALARS), self.pick(VECTORS))
            )

        def part():
            return self.value(self.pick((0, depth - 1)), calls_g)

        return self.pick(
            (
                lambda: f"{part()} {self.pick(ARITHMETIC)} {part()}",
                lambda: f"({part()}) {self.pick(ARITHMETIC)} ({part()})",
                lambda: f"(({part()}) {self.pick(LOGIC)} ({part()}))",
                lambda: f"({self.pick('-!')}{part()})",
                lambda: f"{self.pick(FUNCTIONS)}({part()})",
                lambda: f"c({part()}, {part()})",
                lambda: f"({part()})[{self.index()}]",
                lambda: f"(({part()})[1] {self.pick(('&&', '||'))} ({part()})[1])",
                lambda: f"(if ({self.test()}) {part()} else {part()})",
                self.place,
                self.place,
            )
        )()

    def index(self):
        return self.pick(
            (
                "1",
                "2",
                "5",
                "-1",
                "0",
                "1:2",
                "3:2",
                "-(1:2)",
                "c(1, 1)",
                "TRUE",
                "c(TRUE, FALSE)",
                "NA",
                '"p"',
                "",
                "NULL",
                "1.9",
            )
        )

    def place(self):
        variable, margin = self.pick(VARIABLES), ("1", "2", "", "-1", "1:2", "c(TRUE, FALSE)")
        return self.pick(
            (
                f"{variable}[{self.index()}]",
                f"{variable}[{self.index()}]",
                f"{variable}[[{self.pick('123')}]]",
                f"{variable}[{variable} > 1]",
                f"m[{self.pick(margin)}, {self.pick(margin)}]",
                f"l${self.pick('pq')}",
                f"l${self.pick('pq')}[{self.index()}]",
                f"l[[{self.pick('12')}]][{self.pick('123')}]",
                f"d${self.pick('pq')}[{self.pick(margin)}]",
                f"d[{self.pick(margin)}, {self.pick('12')}]",
            )
        )

    def test(self):
        return self.pick(
            (f"length({self.value(0)}) > 1", f"({self.value(0)})[1] > 1", f"!is.na(({self.value(0)})[1])")
        )

    def simple(self, depth):
        return self.pick(
            (
                f"{self.pick(VARIABLES)} <- {self.value(depth)}",
                f"{self.pick(VARIABLES)} <- {self.pick((*VARIABLES, 'l$p', 'l$q', 'd$q', 'NULL', 'l[[2]]'))}",
                f"{self.place()} <- {self.value(depth - 1)}",
                f"{self.place()} <- {self.pick(SCALARS)}",
                f"print({self.value(depth)})",
            )
        )

    def statement(self, depth):
        return self.pick(
            (
                self.simple(depth),
                self.simple(depth),
                self.value(depth + 1),
                f"if ({self.test()}) {{ {self.simple(1)} }} else {{ {self.simple(1)} }}",
                f"for ({self.pick(('i', 'a'))} in {self.pick(('1:2', 'c(0, 2)', 'x'))}) {{ {self.simple(1)}; {self.simple(1)} }}",
            )
        )


LANGUAGE = """set.seed(1)
n <- 0
bump <- function() { n <<- n + 1; n }
poke <- function() { x[1] <<- n; 0 }
say <- function(v) { cat("say\\n"); v }
make <- function(k) function(v) v + k
counter <- function() { i <- 0; function(by = 1) { i <<- i + by; i } }
tick <- counter(); h <- make(1); fs <- list(h, h)
safe <- function(e) tryCatch(e, error = function(err) -1, warning = function(w) -2)
measure <- function(v) structure(list(v = v), class = c("cm", "measure"))
size <- function(o, ...) UseMethod("size")
size.default <- function(o, ...) length(o)
size.measure <- function(o, by = 1, ...) o$v * by
size.cm <- function(o, ...) c(NextMethod(), 0)
print.measure <- function(x, ...) { cat("<", x$v, ">\\n"); invisible(x) }
u <- measure(2); e <- new.env(); e$p <- 1; z <- NULL; opt <- list()
"""
OPERATORS = """Ops.measure <- function(e1, e2) measure(get(.Generic)(size(e1)[1], size(e2)[1]))
"[.measure" <- function(x, i) x$v[i] + 100
"""
ACTIONS = ("bump()", "poke()", "tick()", "round(runif(1), 2)", "say(2)", "n", "x", 'stop("no")', "sqrt(-1)")


class LanguagePrograms(Programs):
    """Programs with closures, side effects in arguments, S3 classes, formulas, NULLs, lists and `<<-`."""

    def program(self, length=14):
        start = START + LANGUAGE + self.pick(("", "", OPERATORS))
        own = [f"{name} <- function(p, q = {self.default()}) {self.body(name)}" for name in ("g1", "g2", "g")]
        steps = [self.statement(2) for _ in range(length)]
        ending = [*VARIABLES, "l", "d", "n", "z", "opt", "e$p", "runif(1)"]
        return "\n".join([start, *own, *steps, *ending])

    def default(self):
        return self.pick(("2", "NULL", "p", "bump()", "c(p, 1)", "round(runif(1), 2)"))

    def body(self, name):
        other = "c" if name == "g1" else "g1"
        steps = (
            "p", "q", "print(q)", "bump()", 'cat("in\\n")', "runif(1)", "poke()", "p <- 5", "p[2] <- 7", "x <- p",
            "if (n > 1) p", "if (n %% 2 == 0) return(q)", "for (i in seq_len(n %% 2)) q", "a <<- p", "force(q)",
            'on.exit(cat("out\\n"), add = TRUE)', "l$p <<- q", "if (missing(q)) bump()", "z <<- c(z, p)",
        )  # fmt: skip
        results = (
            "c(p, q)", "c(q, p)", "p", "1", "if (is.null(q)) p else q", f"{other}(q, p)", f"{other}(p)", "safe(p)",
            "sapply(1:2, function(i) sum(p, i))", "invisible(q)", "list(p = p, q = q)$q", "make(p)(1)", "x",
            "model.frame(~ I(p[1] + 1))[[1]][[1]]", "deparse(substitute(p))", "nargs()", "do.call(c, list(p, 1))",
        )  # fmt: skip
        return (
            "{ "
            + "; ".join([*(self.pick(steps) for _ in range(self.pick((0, 1, 2, 3)))), self.pick(results)])
            + " }"
        )

    def value(self, depth, calls_g=True):
        def part():
            return self.pick((self.pick(ACTIONS), self.value(self.pick((0, depth - 1)))))

        if depth == 0:
            return self.pick((*[super().value(0)] * 5, "z", "opt$k", "l$r", "e$p", "NULL"))
        called = self.pick(("g", "g1", "g2"))
        return self.pick(
            (
                lambda: super(LanguagePrograms, self).value(depth),
                lambda: f"{called}({part()}, {part()})",
                lambda: f"{called}(q = {part()}, {part()})",
                lambda: f"{called}({part()})",
                lambda: (
                    f"{self.pick(('safe', 'h', 'fs[[2]]', 'size', 'say', 'is.null', 'unlist'))}({part()})"
                ),
                lambda: f"({part()}) {self.pick(('+', '*', '==', '>'))} ({part()})",
                lambda: f"size({self.pick(('u', 'u + u', 'u[1]'))}, by = {part()})",
                lambda: f"unlist(lapply(list({part()}, 1), {called}))",
                lambda: self.pick(
                    ("with(d, sum(p) + a)", "with(l, q * 2)", "subset(d, p > b)$q", "local({ a <- 3; a })")
                ),
                lambda: f"eval(quote({part()}))" if self.pick(range(9)) == 0 else part(),
            )
        )()

    def simple(self, depth):
        value = self.value(depth)
        return self.pick(
            (
                super().simple(depth),
                super().simple(depth),
                f"{self.pick(('h', 'fs[[2]]'))} <- make({self.pick((*VARIABLES, *ACTIONS[:5], 'a + 1'))})",
                f"{self.pick(('z', 'opt$k', 'opt$j[2]', 'z[2]', 'l$r', 'e$p', 'u$v', 'opt$s$t'))} <- {value}",
                f"print({self.pick((value, value, 'list(u, 1)', 'u'))})",
            )
        )
