"""Reading a document as knitr does: which code runs, in what order and folder, and with which options."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rlike.port.analysis.reading import string_of, truth_of
from rlike.port.documents import header, markdown, options, weaving
from rlike.port.documents.markdown import Block, Lines, text_of
from rlike.port.documents.options import Constants, Options, Unknown, called
from rlike.port.documents.parts import Chunk, Inline, Passage, Place, Prose, Remark, Source
from rlike.port.documents.shelf import Shelf, as_list
from rlike.port.documents.weaving import Weave, statements_of
from rlike.syntax.deparse import deparse, quote_string
from rlike.syntax.parser import parse_expression
from rlike.syntax.tree import Call, Constant, Name, Node, RSyntaxError, is_call, walk

_INLINE = re.compile(r"(?<!^``)(?<!\n``)`(r[ #]|(?<!``)\{r\} )([^`]+)`")
_DOLLARS = re.compile(r"(?<!\\)\$\$?")
_PROSE_ENGINES = (
    "asis", "block", "block2", "theorem", "lemma", "corollary", "proposition", "conjecture", "definition",
    "example", "exercise", "hypothesis", "proof", "remark", "solution",
)  # fmt: skip
_SETTERS = ("opts_chunk$set", "opts_knit$set", "knit_hooks$set", "opts_hooks$set", "knit_exit")
_PAGE_ENGINES = {"css": "style", "js": "script"}
# Without these, what runs is not what knitr runs.
_DECIDING = ("eval", "child", "ref.label", "opts.label", "file", "code", "error", "R.options", "engine")


def from_document(text: str, path: Path, shelf: Shelf) -> Source:
    return _Knitter(text, path, shelf).source()


class _Knitter:
    def __init__(self, text: str, path: Path, shelf: Shelf) -> None:
        self.text, self.path, self.is_quarto = text, path, path.suffix.lower() == ".qmd"
        lines = text.split("\n")
        length = header.length_of_header(lines)
        start = next((at + 1 for at in range(length) if lines[at].strip()), 0)
        yaml = "\n".join(lines[start : max(length - 1, 0)])
        self.header = header.Header(yaml, header.mapping(header.load(yaml, start) if yaml else None))
        self.shelf, self.weave = shelf, Weave(text)
        self.constants = Constants(self.header.format)
        self.defaults = options.from_yaml(self.header.chunk_options)
        self.templates: dict[str, Options] = {}
        self.parts: list[Prose | Chunk] = []
        self.remarks: dict[str, Remark] = {}
        self.root: str | None = None
        self.has_ended = False

    def source(self) -> Source:
        if parameters := self.header.parameters:
            self.implied(f"params <- {parameters}", Place(1), {"tags": ["parameters"]})
        if re.search(r"\b[sd]Quote\(", self.text):
            self.implied("options(useFancyQuotes = FALSE)", Place(1))
        quarto = self.header.for_quarto(self.text_value, lambda message: self.remark(Place(1), message))
        self.knit(self.shelf.blocks(self.text, None))
        return Source(
            self.weave.code(with_exercises=False), tuple(self.remarks.values()), tuple(self.parts),
            self.weave.code(with_exercises=True), tuple(self.weave.places), quarto, self.header.execute,
            tuple(self.shelf.included),
        )  # fmt: skip

    def remark(self, place: Place, message: str, looks: bool = True) -> None:
        self.remarks.setdefault(message, Remark(place, message, looks))

    def text_value(self, code: str) -> str | None:
        with contextlib.suppress(Unknown, RSyntaxError):
            return ", ".join(map(str, as_list(self.constants.value(parse_expression(code)))))
        return None

    def implied(self, code: str, place: Place, settings: dict[str, Any] | None = None) -> None:
        """A hidden chunk for something that knitr does by itself."""
        self.parts.append(Chunk((self.weave.add_own(code, place),), {"include": False} | (settings or {})))
        for node in statements_of(code) or ():
            self.constants.note(node)

    def knit(self, blocks: list[tuple[Options, Block]]) -> None:
        for own, block in blocks:
            if self.has_ended:
                return
            if block.engine is None:
                self.prose(block.lines)
            else:
                self.chunk(own, block)

    def prose(self, lines: Lines) -> None:
        text, start, line = text_of(lines), 0, 0
        pieces: list[str | Inline] = []
        paragraph = ""
        for found in _INLINE.finditer(text):
            if found[1].startswith("{") and not self.is_quarto:
                continue
            if (nodes := statements_of(found[2])) is None:
                self.remark(lines[line][1], f"the inline code {found[2][:40]!r} is not R, and stays as text")
                continue
            pieces.append(before := text[start : found.start()])
            line += before.count("\n")
            paragraph = (paragraph + before).rpartition("\n\n")[2]
            is_in_maths = len(_DOLLARS.findall(re.sub(r"`[^`]*`", "", paragraph))) % 2 == 1
            pieces.append(
                self.inline(found[2].strip(), nodes, lines[line][1], is_in_maths, found[1].startswith("{"))
            )
            start, line = found.end(), line + found[0].count("\n")
        self.parts.append(Prose((*pieces, text[start:])))

    def inline(
        self, code: str, nodes: tuple[Node, ...], place: Place, is_in_maths: bool, is_escaped: bool
    ) -> Inline:
        is_silent = not nodes or is_call(nodes[-1], "<-", "=", "<<-", "invisible")
        variable = None if is_silent else self.weave.fresh("inline")
        if len(nodes) > 1:
            code = "{" + code + "\n}" if variable else "invisible({" + code + "\n})"
        for node in nodes:
            self.constants.note(node)
        lines = [(text, place) for text in (f"{variable} <- {code}" if variable else code).split("\n")]
        passage = self.weave.add(self.answered(lines), is_shown=False)
        return Inline(passage, variable, is_in_maths, is_escaped)

    def chunk(self, own: Options, block: Block) -> None:
        given = self.defaults | self.inherited(own) | own
        if engine := string_of(given.pop("engine", None)):
            block = block._replace(engine=engine.lower())
        condition = self.condition(given) if "child" not in given else None
        if condition is not None:
            del given["eval"]
        values = self.settled(given, block)
        if block.engine != "r":
            self.other_engine(block, values)
        elif "child" in values:
            self.children(values, own, block.place)
        else:
            self.code(self.shelf.code_of(block, values), values, condition, block.place)

    def inherited(self, own: Options) -> Options:
        """The options of the chunks and templates that `opts.label`, or `ref.label = I(...)`, names."""
        naming = own.get("opts.label")
        if naming == Constant("logical", True) or (naming is None and is_call(own.get("ref.label"), "I")):
            naming = own.get("ref.label")
        found: Options = {}
        with contextlib.suppress(Unknown):
            for label in as_list(self.constants.value(naming)) if naming else ():
                found |= self.templates.get(label, {}) | self.shelf.options.get(label, {})
        return {name: value for name, value in found.items() if name != "label"}

    def condition(self, given: Options) -> Node | None:
        """The chunk's `eval`, if only a run can tell its value."""
        try:
            self.constants.value(given.get("eval", Constant("logical", True)))
        except Unknown:
            return given["eval"]
        return None

    def settled(self, given: Options, block: Block) -> dict[str, Any]:
        values = {}
        deciding = _DECIDING if truth_of(given.get("eval")) is not False else ()
        for name, node in given.items():
            if (
                name == "code"
                and isinstance(node, Call)
                and called(node) in ("readLines", "read_utf8")
                and node.operands
            ):
                name, node = "file", node.operands[0]
            if options.BOOKKEEPING.fullmatch(name):
                continue
            if name not in options.FOLLOWED:
                if block.engine == "r" and deparse(node) not in options.AS_IT_IS.get(name, ()):
                    self.remark(block.place, f"the chunk option {name} is not followed", name not in deciding)
                continue
            try:
                value = self.constants.value(node)
                reason = None if value is None or options.is_valid(name, value) else ""
            except Unknown:
                value, reason = None, ", as only a run could tell its value"
            if reason is not None:
                message = f"the chunk option {name} = {deparse(node)} is not followed{reason}"
                self.remark(block.place, message, name not in deciding)
            elif value is not None:
                values[name] = value
        return values

    def other_engine(self, block: Block, values: dict[str, Any]) -> None:
        is_shown, runs = values.get("echo", True) and values.get("include", True), values.get("eval", True)
        if block.engine in _PROSE_ENGINES:
            title = "" if block.engine in _PROSE_ENGINES[:3] else f"**{block.engine.title()}.** "
            if is_shown and runs:
                self.parts.append(Prose((title + block.text,)))
            return
        if is_shown and block.engine != "comment":
            language = "markdown" if block.engine == "verbatim" else str(block.engine).lower()
            self.parts.append(Prose((markdown.listing(block.text, language),)))
        if runs and (tag := _PAGE_ENGINES.get(str(block.engine))):
            self.parts.append(Prose((f"<{tag}>\n{block.text}\n</{tag}>",)))
        elif runs and block.engine not in ("verbatim", "comment"):
            self.remark(block.place, f"{block.engine} chunks are not run", looks=False)

    def children(self, values: dict[str, Any], own: Options, place: Place) -> None:
        """A child runs in its own folder, with the options of the chunk that names it as defaults."""
        lent = {name: node for name, node in own.items() if name not in ("child", "label", "eval")}
        for name in as_list(values["child"]) if values.get("eval", True) else ():
            before, self.defaults = self.defaults, self.defaults | lent
            folder = None if self.root else os.path.dirname(name)
            with self.shelf.opening(name, place) as blocks, self.coming_back(bool(folder), place):
                if folder:
                    self.implied(f"setwd({quote_string(folder)})", place)
                self.knit(blocks)
            kept = {key: node for key, node in self.defaults.items() if key not in lent}
            self.defaults = kept | {key: before[key] for key in lent if key in before}

    @contextlib.contextmanager
    def coming_back(self, is_needed: bool, place: Place) -> Iterator[None]:
        name = self.weave.fresh("folder") if is_needed else None
        if name:
            self.implied(f"{name} <- getwd()", place)
        yield
        if name:
            self.implied(f"setwd({name})", self.weave.places[-1])

    def code(self, lines: Lines, values: dict[str, Any], condition: Node | None, place: Place) -> None:
        written, choice, echo = text_of(lines), values.get("eval", True), values.get("echo", True)
        if not isinstance(echo, bool | str):
            units = enumerate(weaving.expressions(lines), 1)
            written = "\n".join(text_of(unit) for count, unit in units if weaving.is_chosen(echo, count))
        if choice is False:
            lines = weaving.with_blanks_as_names(lines)
        elif choice is True and isinstance(echo, bool | str):
            lines = self.shelf.with_sourced(lines)
        lines = self.answered(lines)
        nodes = statements_of(text_of(lines))
        if nodes is None and (choice is False or values.get("error")):
            if echo and values.get("include", True):
                self.remark(place, f"the chunk on line {place.line} is not R code, and stays as it is")
                self.parts.append(Prose((markdown.listing(written, "r"),)))
            return
        if nodes is None:
            # Whatever is unfinished must not take in the next chunk.
            lines = [*lines, (";", lines[-1][1])]
        moves = any(called(part) == "setwd" for node in nodes or () for part in walk(node))
        root = self.root
        with self.coming_back(moves and choice is not False, place):
            if condition is None:
                self.parts.append(Chunk(tuple(self.passages(lines, choice, echo)), values, written))
            else:
                for node in nodes or ():
                    self.constants.note(node, is_certain=False)
                opening = f"if ({deparse(condition)}) withAutoprint({{".split("\n")
                whole = [
                    *((text, place) for text in opening),
                    *lines,
                    ("}, echo = FALSE)", (lines or [("", place)])[-1][1]),
                ]
                self.parts.append(Chunk((self.weave.add(whole, is_shown=bool(echo)),), values, written))
        if self.root != root:
            self.implied(f"setwd({self.root})", place)

    def answered(self, lines: Lines) -> Lines:
        """The header says which format is being made, so code that asks need not."""
        text = text_of(lines)
        parts = (part for node in ("_output" in text and statements_of(text)) or () for part in walk(node))
        asking = [(part, self.constants.answer(part)) for part in parts]
        changes = [(part, header.r_code(answer)) for part, answer in asking if answer is not None]
        return weaving.replaced(lines, sorted(changes, key=lambda change: change[0].span.start))

    def passages(self, lines: Lines, choice: Any, echo: Any) -> Iterator[Passage]:
        is_whole = isinstance(choice, bool) and isinstance(echo, bool | str)
        units = enumerate([lines] if is_whole else weaving.expressions(lines), 1)
        for (runs, is_shown), group in itertools.groupby(
            units, lambda unit: (weaving.is_chosen(choice, unit[0]), weaving.is_chosen(echo, unit[0]))
        ):
            own = [line for _, unit in group for line in unit]
            yield self.weave.add(self.obeyed(own) if runs else own, runs, is_shown)

    def obeyed(self, lines: Lines) -> Lines:
        """Follow the statements that speak to knitr, and take them out."""
        changes = []
        for node in statements_of(text_of(lines)) or ():
            if (rest := self.obey(node, lines[node.span.line - 1][1])) is None:
                self.constants.note(node)
            else:
                changes.append((node, rest))
        return weaving.replaced(lines, changes)

    def obey(self, node: Node, place: Place) -> str | None:
        """The code that must run in the place of a statement, or None if the statement is not for knitr."""
        name, given = called(node), options.arguments_of(node)
        if not isinstance(node, Call):
            return None
        if name == "opts_chunk$set":
            return "; ".join(filter(None, [self.set_default(*each) for each in given.items()]))
        if name == "opts_template$set":
            self.templates |= {label: options.arguments_of(each) for label, each in given.items()}
        elif name == "opts_knit$set":
            self.set_package_options(given, place)
        elif name == "knit_exit":
            self.has_ended = True
        elif name in ("knit_hooks$set", "opts_hooks$set"):
            self.remark(place, f"knitr's hooks are not followed: {', '.join(given)}")
        elif (
            name == "read_chunk"
            and len(node.operands) == 1
            and (file := self.text_value(deparse(node.operands[0])))
        ):
            self.shelf.read_chunks(file, place)
        elif name in ("if", "{") and any(called(part) in _SETTERS for part in walk(node)):
            return self.obey_inside(node, place)
        else:
            return None
        return ""

    def obey_inside(self, node: Call, place: Place) -> str | None:
        """Settings under a condition, as in `if (!params$answers) opts_chunk$set(eval = FALSE)`."""
        chosen = node.operands
        if node.name == "if":
            try:
                chosen = chosen[1:2] if self.constants.value(chosen[0]) else chosen[2:]
            except Unknown:
                return None
        if not all(called(each) in (*_SETTERS, "{", "if") for each in chosen):
            return None
        rests = [self.obey(each, place) for each in chosen]
        return None if None in rests else "; ".join(filter(None, rests))

    def set_default(self, name: str, node: Node) -> str | None:
        """A default has the value that its code has now."""
        try:
            node = parse_expression(header.r_code(self.constants.value(node)))
        except Unknown:
            if name == "eval":
                self.defaults[name] = Name(variable := self.weave.fresh("runs"))
                return f"{variable} <- {deparse(node)}"
        self.defaults[name] = node
        return None

    def set_package_options(self, given: Options, place: Place) -> None:
        for name, node in given.items():
            if name == "root.dir":
                self.root = deparse(node)
            elif name in ("global.par", "global.device"):
                self.defaults["global.par"] = node
            elif name not in ("progress", "verbose"):
                self.remark(place, f"knitr's option {name} is not followed")
