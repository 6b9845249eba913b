"""What running some code does, besides giving a value. Only these make the order of evaluation show."""

from __future__ import annotations

from enum import Flag, auto

from rlike.language.operators import FUNCTIONS
from rlike.port.analysis import library
from rlike.port.analysis.reading import ARROWS, callee_name, own_parts, root_of, text_of
from rlike.port.analysis.survey import Survey
from rlike.syntax.tree import Call, Function, Name, Node, children

# Syntax, and functions that only run or look at the code written in them.
_TRANSPARENT = frozenset((
    *FUNCTIONS, *ARROWS, "{", "(", "if", "for", "while", "repeat", "switch", "&&", "||", "return",
    "break", "next", "invisible", "force", "missing", "with", "within", "local", "on.exit", "::",
    "substitute", "nargs", "match.call", "sys.call", "Recall", "%||%", "%>%", "~",
))  # fmt: skip
_STOPPING = ("stop", "stopifnot")


class Effect(Flag):
    NONE = 0
    DRAWS = auto()
    PRINTS = auto()
    WRITES = auto()  # A variable that other code can see.
    READS = auto()  # A variable that other code may write meanwhile.
    FAILS = auto()
    AMBIENT = auto()  # An option, which any call may heed, or the clock, which any call moves on.


ACTIONS = Effect.DRAWS | Effect.PRINTS | Effect.WRITES
_ANYTHING = ACTIONS | Effect.READS


def conflict(first: Effect, second: Effect) -> bool:
    """Whether it shows which of two pieces of code ran first."""
    return bool(first & second & ACTIONS) or _upsets(first, second) or _upsets(second, first)


def _upsets(one: Effect, other: Effect) -> bool:
    return bool((one & Effect.WRITES and other & Effect.READS) or (one & Effect.FAILS and other & ACTIONS))


class Effects:
    """The effects of a script's expressions and functions."""

    def __init__(self, survey: Survey, has_unread_code: bool) -> None:
        self.survey, self._has_unread_code = survey, has_unread_code
        self._of_name = dict.fromkeys(survey.definitions, Effect.NONE)
        # What a function that is called through a variable, or as a method, may do.
        self.unknown = Effect.NONE
        self._settle()

    def _settle(self) -> None:
        survey, before = self.survey, None
        escaping = [each for each in survey.functions if survey.has_unseen_callers(each)]
        passed = survey.passed - set(survey.strings) - survey.parameters - set(survey.assignments)
        while before != (self._of_name, self.unknown):
            before = dict(self._of_name), self.unknown
            for name, definitions in survey.definitions.items():
                for definition in definitions:
                    self._of_name[name] |= self.of_function(definition)
            for effect in (*map(self.of_function, escaping), *map(self._of_library, passed)):
                self.unknown |= effect

    def of_function(self, function: Function) -> Effect:
        """The effects of calling it. What it assigns in its own scope is none."""
        found = Effect.NONE
        for part in children(function):
            found |= self.of(part, is_body=True)
        return found

    def of(self, node: Node, is_body: bool = False) -> Effect:
        found = Effect.NONE
        for part in own_parts(node):
            if isinstance(part, Name) and part.name in self.survey.superassigned:
                found |= Effect.READS
            elif isinstance(part, Call):
                found |= self.of_call(part)
                if not is_body and part.name in ("<-", "=", "for") and root_of(part):
                    found |= Effect.WRITES
        return found

    def of_call(self, node: Call) -> Effect:
        """The effects of the function called, apart from those of its arguments."""
        name = callee_name(node)
        if ".Random.seed" in map(text_of, node.operands):
            return Effect.WRITES | Effect.DRAWS
        if name == "<<-":
            return Effect.WRITES
        if name in _TRANSPARENT and name not in self._of_name:
            return self._of_syntax(node) | (self.unknown if self.survey.overloads else Effect.NONE)
        if isinstance(node.function, Function):
            return self.of_function(node.function)
        found = self.unknown if name is None else self._of_named(name)
        entry = library.find(name or "")
        if entry and entry.is_function and entry.declared.calls:
            for operand in node.operands:
                if isinstance(operand, Function):
                    found |= self.of_function(operand)
                elif (passed := text_of(operand)) and (passed in self._of_name or not self._is_data(passed)):
                    found |= self._of_named(passed)
        return found

    def _of_syntax(self, node: Call) -> Effect:
        """An environment is shared, so a field of one is a variable that others see."""
        if not self.survey.has_environments or not node.operands:
            return Effect.NONE
        if node.name in ARROWS:
            return Effect.WRITES if isinstance(node.operands[0], Call) else Effect.NONE
        return Effect.READS if node.name in ("$", "[[") else Effect.NONE

    def _is_data(self, name: str) -> bool:
        return name in self.survey.assignments and name not in self.survey.parameters

    def _of_named(self, name: str) -> Effect:
        survey = self.survey
        found = self._of_name.get(name, Effect.NONE) | self._of_library(name)
        is_variable = name in survey.parameters or survey.assignments[name] > len(
            survey.definitions.get(name, ())
        )
        dispatches = name in survey.with_methods or name in ("UseMethod", "NextMethod")
        if dispatches or (is_variable and library.find(name) is None):
            found |= self.unknown
        if self._has_unread_code and not (
            name in self._of_name or name in _TRANSPARENT or library.find(name)
        ):
            found |= _ANYTHING
        return found

    def _of_library(self, name: str) -> Effect:
        entry = library.find(name)
        if entry is None or not entry.is_function or name in _STOPPING:
            return Effect.NONE
        declared = entry.declared
        if declared.scoped and declared.calls:
            return _ANYTHING
        found = Effect.DRAWS if declared.draws else Effect.NONE
        found |= Effect.AMBIENT if "ambient" in declared.traits else Effect.NONE
        if declared.scoped:
            return found | (Effect.WRITES if declared.prints else Effect.READS)
        return found | Effect.PRINTS if declared.prints else found
