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
