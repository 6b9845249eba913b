"""What a check found, and how it is shown."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Kind = Literal["difference", "gap", "deliberate", "note"]

_HEADINGS: dict[Kind, str] = {
    "difference": "R and Python part here",
    "gap": "the port cannot run this",
    "deliberate": "a deliberate difference, which the manual lists",
    "note": "note",
}
_MOST_MESSAGES = 10
SHIFTED = "the random stream is in another place: one side has drawn numbers that the other has not"


class Finding(NamedTuple):
    """Something at a line of the R file. `python_line` is in a file written by hand."""

    kind: Kind
    line: int
    code: str
    message: str
    python_line: int | None = None


@dataclass
class Report:
    """The findings in the script's order, and how much was compared."""

    findings: list[Finding] = field(default_factory=list)
    output_lines: int = 0
    variables: int = 0

    def lines_with(self, kind: Kind) -> list[int]:
        return sorted({each.line for each in self.findings if each.kind == kind})

    def text(self, name: str) -> str:
        groups: dict[tuple[Kind, int, str], list[Finding]] = {}
        for each in self.findings:
            groups.setdefault((each.kind, each.line, each.code), []).append(each)
        shown = [line for group in groups.values() for line in self._described(name, group)]
        return "".join(line + "\n" for line in (*shown, f"{name}: {self._verdict()}"))

    def _described(self, name: str, group: list[Finding]) -> list[str]:
        kind, line, code, *_ = group[0]
        lines = [f"{name}{f':{line}' if line else ''}: {_HEADINGS[kind]}"]
        lines += [f"    {text[:200]}" for text in code.split("\n")[:1] if text]
        for each in group[:_MOST_MESSAGES]:
            lines.append(f"  - {f'Python line {each.python_line}: ' * bool(each.python_line)}{each.message}")
        return lines + [f"  - and {len(group) - _MOST_MESSAGES} more"] * (len(group) > _MOST_MESSAGES)

    def _verdict(self) -> str:
        labels: dict[Kind, str] = {
            "difference": "R and Python part at",
            "gap": "the port cannot run",
            "deliberate": "they differ on purpose at",
        }
        parts = [
            f"{label} line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}"
            for kind, label in labels.items()
            if (lines := self.lines_with(kind))
        ]
        if not self.lines_with("difference") and not self.lines_with("gap"):
            compared = f"lines of output: {self.output_lines}, variables: {self.variables}"
            parts.insert(0, f"R and Python agree ({compared})")
        return "; ".join(parts)
