"""Seeded random calls of each hypothesis test, beside live R: the value, the printout and the warnings."""

import warnings

import numpy as np
import pytest

import rlike
from tests.spelling import evaluate

pytestmark = pytest.mark.live
SEEDS = range(40)


class Draw:
    """Random arguments, as R text."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.n = int(self.random.choice([4, 7, 9, 12, 30, 60, 110]))
        self.decimals = self.random.choice([1, 6])
        self.variables = {}

    def variable(self, code):
        """The name of a new variable, since a printout shows how its data were written."""
        name = f"v{len(self.variables)}"
        self.variables[name] = code
        return name

    def vector(self, values, form="{}"):
        return self.variable(form.format(f"c({', '.join(map(str, values.tolist()))})"))

    def one_of(self, *choices):
        return choices[self.random.integers(len(choices))]

    def sample(self, extra=0):
        return self.vector(
            self.random.normal(self.random.normal(0, 0.5), 2, self.n + extra).round(self.decimals)
        )

    def flags(self, *names):
        return ", ".join(f"{name}={self.one_of('TRUE', 'FALSE')}" for name in names)

    def side(self):
        return f'alternative="{self.one_of("two.sided", "two.sided", "less", "greater")}"'

    def side_and_level(self):
        return f"{self.side()}, conf.level={self.one_of(0.95, 0.9, 0.99)}"

    def table(self, rows, columns):
        counts = self.random.poisson(self.one_of(1, 3, 5), rows * columns) + np.eye(
            rows, columns, dtype=int
        ).ravel("F")
        return self.vector(counts, f"matrix({{}}, {rows})")

    def groups(self):
        return self.variable(f"rep_len(c(1, 2, {self.one_of(1, 3)}, 2), {self.n + 6})")

    def trials(self, k):
        trials = self.random.integers(1, 80, k)
        return f"{self.vector(self.random.binomial(trials, self.random.uniform(0.2, 0.8, k)))}, {self.vector(trials)}"


CALLS = {
    "t": lambda d: f"t.test({d.sample()}, {d.sample()}, mu=0.5, {d.flags('paired', 'var.equal')}, {d.side_and_level()})",
    "var": lambda d: f"var.test({d.sample()}, {d.sample(3)}, {d.one_of(1, 2)}, {d.side_and_level()})",
    "cor": lambda d: f'cor.test({d.sample()}, {d.sample()}, method="{d.one_of(*"pks")}", {d.flags("continuity")}, {d.side_and_level()})',
    "chisq": lambda d: f"chisq.test({d.table(2, d.one_of(2, 3))}, B=50, {d.flags('correct', 'simulate.p.value')})",
    "fisher": lambda d: f"fisher.test({d.table(2, 2)}, {d.side_and_level()})",
    "fisher r x c": lambda d: f"fisher.test({d.table(d.one_of(2, 3), d.one_of(3, 4, 5))}, workspace=2e6, B=50, {d.flags('simulate.p.value')})",
    "prop": lambda d: f"prop.test({d.trials(d.one_of(1, 2, 2, 3))}, {d.flags('correct')}, {d.side_and_level()})",
    "binom": lambda d: f"binom.test({d.trials(1)}, {d.one_of(0.5, 0.2, 0.75)}, {d.side_and_level()})",
    "signed rank": lambda d: f"wilcox.test({d.sample()}, mu={d.one_of(0, 0.5)}, {d.flags('correct', 'conf.int')}, {d.side_and_level()})",
    "rank sum": lambda d: f"wilcox.test({d.sample()}, {d.sample(2)}, {d.flags('correct', 'conf.int')}, {d.side_and_level()})",
    "kruskal": lambda d: f"kruskal.test({d.sample(6)}, {d.groups()})",
    "bartlett": lambda d: f"bartlett.test({d.sample(6)}, {d.groups()})",
    "ks": lambda d: f'ks.test({d.sample()}, "pnorm", 0, 2, {d.side()})',
    "smirnov": lambda d: f"ks.test({d.sample()}, {d.sample(d.one_of(0, 3))}, {d.side()})",
    "pairwise": lambda d: f'pairwise.t.test({d.sample(6)}, {d.groups()}, "{d.one_of(*rlike.p_adjust_methods)}", {d.flags("pool.sd")}, {d.side()})',
    "p.adjust": lambda d: f'p.adjust(pnorm({d.sample()}), "{d.one_of(*rlike.p_adjust_methods)}")',
}  # fmt: skip


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", CALLS)
def test_random_calls_agree_with_r(r, name, seed):
    draw = Draw(seed)
    call = CALLS[name](draw)
    r.run(f"set.seed({seed}); " + "; ".join(f"{key} = {text}" for key, text in draw.variables.items()))
    rlike.set_seed(seed)
    variables = {key: rlike.quoted(evaluate(text), key) for key, text in draw.variables.items()}
    if name in ("prop", "smirnov") and r(f"suppressWarnings({call})$statistic < 1e-12"):
        # R shows rounding noise for a statistic of zero.
        with warnings.catch_warnings(action="ignore"):
            assert evaluate(call, variables).statistic < 1e-12
        return
    # R finds a small Kolmogorov tail as 1 - p, which loses digits.
    r.agrees(lambda: evaluate(call, variables), call, rtol=1e-8 if name == "ks" else 1e-10)
    r.same_stream()
