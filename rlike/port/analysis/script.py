"""All that is worked out about a script before any of it is written."""

from __future__ import annotations

import functools
import keyword
import sys
from collections.abc import Sequence
from pathlib import Path

from rlike.port.analysis.effects import Effects
from rlike.port.analysis.files import Folder, sourced_name
from rlike.port.analysis.first_use import FirstUses
from rlike.port.analysis.reading import assigned_names, read_names
from rlike.port.analysis.survey import Survey
from rlike.syntax.tree import Function, Name, Node, Program, is_call, walk


class Analysis:
    """`is_open`: other code may call its functions. `survives_errors`: it goes on after one.

    `earlier` are the statements that made the functions which its workspace already has.
    """

    def __init__(
        self,
        program: Program,
        folder: Path | None,
        is_open: bool,
        survives_errors: bool,
        imports_sourced: bool,
        earlier: Sequence[Node] = (),
    ) -> None:
        self.program, self.is_open, self.survives_errors = program, is_open, survives_errors
        self.imports_sourced = imports_sourced
        self.own = Survey(program.statements)
        self.folder = Folder(None if "setwd" in self.own.called else folder, self.own.strings)
        self.sourced = self.folder.sourced_by(program.statements)
        others = [statement for script in self.sourced.values() for statement in script]
        self.statements = [*others, *program.statements]
        self.survey = Survey([*earlier, *self.statements]) if others or earlier else self.own
        self._own_functions = set(map(id, self.own.functions))

    @functools.cached_property
    def effects(self) -> Effects:
        calls = (part for each in self.statements for part in walk(each) if is_call(part, "source"))
        is_unread = "source" in self.survey.called and any(sourced_name(x) not in self.sourced for x in calls)
        return Effects(self.survey, is_unread)

    @functools.cached_property
    def first_uses(self) -> FirstUses:
        return FirstUses(self.effects)

    @functools.cached_property
    def escaping(self) -> list[Function]:
        """The functions that a call through a variable, or of a generic, may reach."""
        return [each for each in self.survey.functions if self.survey.has_unseen_callers(each)]

    def is_sourced(self, function: Function) -> bool:
        return id(function) not in self._own_functions and self.survey.name_of(function) is not None

    def module_for(self, file: str) -> str | None:
        """The module that can stand for a sourced file: one that shares no variable with the script."""
        script, parts = self.sourced[file], Path(file).with_suffix("").parts
        defined = {name for statement in script for name in assigned_names(statement)}
        used = {part.name for statement in script for part in walk(statement) if isinstance(part, Name)}
        functions = [part for statement in script for part in walk(statement) if isinstance(part, Function)]
        local = {name for each in functions for name in assigned_names(each.body)}
        survey = Survey(script)
        free = ({name for statement in script for name in read_names(statement)} - local) | (
            used & survey.called
        )
        outside = set(self.survey.assignments) - set(survey.assignments) | set(self.own.assignments)
        is_apart = outside.isdisjoint(free | defined) and not (survey.superassigned or survey.runs_code)
        is_named = all(part.isidentifier() and not keyword.iskeyword(part) for part in parts)
        is_free = is_named and parts[0] not in (*sys.stdlib_module_names, "rlike")
        return ".".join(parts) if self.imports_sourced and is_apart and is_free else None
