"""A Pratt parser that builds the trees R's `parse()` builds."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rlike.syntax import grammar
from rlike.syntax.lexer import Token, tokens
from rlike.syntax.tree import (
    Argument,
    Call,
    Comment,
    Constant,
    Function,
    Name,
    Node,
    Program,
    RSyntaxError,
    Span,
    Unparsed,
    call,
    children,
    is_call,
    walk,
)

MAX_DEPTH = 120
"""How deep a tree may be. Each operator of a chain such as `a + b + c` counts as a level."""

_TOO_DEEP = f"the code nests more than {MAX_DEPTH} levels deep; split it into steps"
_PLACEHOLDER = Name("_")
_REVERSED = {"->": "<-", "->>": "<<-"}


def parse(source: str, recover: bool = False) -> Program:
    """Parse a script. Raises `RSyntaxError`; with `recover`, a faulty statement becomes `Unparsed`."""
    return _Parser(source).program(recover)


def parse_expression(source: str) -> Node:
    """Parse text that holds exactly one expression, such as a formula."""
    statements = parse(source).statements
    if len(statements) != 1:
        raise RSyntaxError(f"expected one expression, found {len(statements)}", 1)
    return statements[0]


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        everything = list(tokens(source))
        self.tokens = [token for token in everything if token.kind != "comment"]
        self.comments = [
            Comment(self.text(token).rstrip(), token.span) for token in everything if token.kind == "comment"
        ]
        self.position = 0
        self.previous = Span()
        self.open_brackets: list[Token] = []
        self.depth = 0
        self.placeholders: list[Span] = []

    def program(self, recover: bool) -> Program:
        statements = []
        self.skip_newlines()
        while self.peek().kind != "end":
            start = self.position
            try:
                statements.append(self.top_level_statement())
            except RSyntaxError as error:
                if not recover:
                    raise
                statements.append(self.skipped(start, error))
            self.skip_newlines()
        return Program(tuple(statements), tuple(self.comments))

    def top_level_statement(self) -> Node:
        node = self.statement("end")
        _check_depth(node)
        if self.placeholders:
            raise RSyntaxError("_ can only be a named argument on the right of |>", self.placeholders[0].line)
        return node

    def skipped(self, start: int, error: RSyntaxError) -> Node:
        """Pass over a faulty statement, up to the next line after the fault that starts at the margin."""
        self.open_brackets, self.placeholders, self.depth = [], [], 0
        self.position, last = start + 1, self.tokens[start].span
        while (token := self.peek()).kind != "end":
            starts_line = self.source[token.span.start - 1] == "\n"
            if starts_line and token.span.line > error.line and token.kind not in ("\n", "}", ")", "else"):
                break
            self.position += 1
            last = last if token.kind == "\n" else token.span
        return Unparsed(error, span=self.tokens[start].span.through(last))

    # Tokens

    def text(self, token: Token) -> str:
        return self.source[token.span.start : token.span.end]

    def peek(self) -> Token:
        """The next token. Newlines count only at top level and directly inside braces."""
        if self.open_brackets and self.open_brackets[-1].kind != "{":
            self.skip_newlines()
        return self.tokens[self.position]

    def skip_newlines(self) -> None:
        while self.tokens[self.position].kind == "\n":
            self.position += 1

    def take(self, kind: str | None = None) -> Token:
        token = self.peek()
        if token.kind == "end" or kind not in (None, token.kind):
            raise self.unexpected(token)
        self.position += 1
        self.previous = token.span
        return token

    def unexpected(self, token: Token) -> RSyntaxError:
        if token.kind != "end":
            return RSyntaxError(token.complaint or f"unexpected {self.text(token)[:40]!r}", token.span.line)
        if self.open_brackets:
            opening = self.open_brackets[-1]
            return RSyntaxError(f"the {opening.kind} that opens here is never closed", opening.span.line)
        return RSyntaxError("the code ends in the middle of an expression", self.previous.last_line)

    @contextmanager
    def inside(self, opening: Token, closing: str) -> Iterator[None]:
        self.open_brackets.append(opening)
        yield
        for bracket in closing:
            self.take(bracket)
        self.open_brackets.pop()

    def since(self, start: Span) -> Span:
        return start.through(self.previous)

    # Expressions

    def statement(self, closing: str) -> Node:
        node = self.expression(0)
        if self.peek().kind not in ("\n", closing):
            self.take(";")
        return node

    def block(self) -> list[Node]:
        found = []
        while (token := self.peek()).kind != "}":
            if token.kind in ("\n", ";"):
                self.position += 1
            else:
                found.append(self.statement("}"))
        return found

    def expression(self, floor: int, in_argument: bool = False) -> Node:
        """Parse for as long as operators bind more tightly than `floor`."""
        self.skip_newlines()
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise RSyntaxError(_TOO_DEEP, self.peek().span.line, is_beyond_limit=True)
        left = self.operand()
        while True:
            kind = self.peek().kind
            power = grammar.infix_power(kind)
            if kind in ("(", "[", "[[", "$", "@"):
                left = self.suffix(left)
            elif power is not None and power > floor and not (in_argument and kind == "="):
                left = self.infix(left, power)
            else:
                self.depth -= 1
                return left

    def operand(self) -> Node:
        token = self.take()
        if token.node is not None:
            return self.qualified(token.node)
        if token.kind in grammar.PREFIX_POWERS:
            value = self.expression(grammar.PREFIX_POWERS[token.kind])
            return call(token.kind, value, span=self.since(token.span))
        if token.kind == "function":
            return Function(self.parameters(), self.expression(grammar.HELP), span=self.since(token.span))
        if token.kind == "_":
            self.placeholders.append(token.span)
            return replace(_PLACEHOLDER, span=token.span)
        return call(token.kind, *self.construct(token), span=self.since(token.span))

    def construct(self, token: Token) -> list[Node]:
        """The operands of a bracket, block, loop or `if`."""
        match token.kind:
            case "(":
                with self.inside(token, ")"):
                    return [self.expression(0)]
            case "{":
                with self.inside(token, "}"):
                    return self.block()
            case "if":
                return [self.condition(), self.expression(grammar.HELP), *self.alternative()]
            case "for":
                return [*self.loop_header(), self.expression(grammar.HELP)]
            case "while":
                return [self.condition(), self.expression(grammar.HELP)]
            case "repeat":
                return [self.expression(grammar.HELP)]
            case "break" | "next":
                return []
        raise self.unexpected(token)

    def condition(self) -> Node:
        self.skip_newlines()
        with self.inside(self.take("("), ")"):
            return self.expression(0, in_argument=True)

    def alternative(self) -> list[Node]:
        before = self.position
        if self.open_brackets:
            self.skip_newlines()
        if self.peek().kind != "else":
            self.position = before
            return []
        self.take()
        return [self.expression(grammar.HELP)]

    def loop_header(self) -> list[Node]:
        self.skip_newlines()
        with self.inside(self.take("("), ")"):
            variable = self.name()
            self.take("in")
            return [variable, self.expression(0, in_argument=True)]

    def name(self) -> Name:
        token = self.take()
        if not isinstance(token.node, Name):
            raise self.unexpected(token)
        return token.node

    def member(self) -> Node:
        """The name or string after `$`, `@` or `::`."""
        self.skip_newlines()
        token = self.take()
        if token.node is None or _label(token.node) is None:
            raise self.unexpected(token)
        return token.node

    def qualified(self, leaf: Node) -> Node:
        if self.peek().kind in ("::", ":::") and _label(leaf) is not None:
            return call(self.take().kind, leaf, self.member(), span=self.since(leaf.span))
        return leaf

    def parameters(self) -> tuple[Argument, ...]:
        self.skip_newlines()
        found: dict[str, Argument] = {}
        with self.inside(self.take("("), ")"):
            while self.peek().kind != ")":
                if found:
                    self.take(",")
                name = self.name().name
                if name in found:
                    raise RSyntaxError(f"the parameter {name} appears twice", self.previous.line)
                default = None
                if self.peek().kind == "=":
                    self.take()
                    default = self.expression(0, in_argument=True)
                found[name] = Argument(name, default)
        return tuple(found.values())

    def infix(self, left: Node, power: int) -> Node:
        operator = self.take()
        right = self.expression(power - 1 if power in grammar.GROUPS_FROM_RIGHT else power)
        span = self.since(left.span)
        if power == grammar.COMPARISON and grammar.infix_power(self.peek().kind) == power:
            raise self.unexpected(self.peek())
        if operator.kind == "|>":
            _check_depth(right)
            return replace(self.piped(left, right), span=span)
        if operator.kind in _REVERSED:
            return call(_REVERSED[operator.kind], right, left, span=span)
        return call(operator.kind, left, right, span=span)

    def piped(self, value: Node, target: Node) -> Node:
        """Put `value` into the call `target`, in the placeholder's place or else first."""
        if not isinstance(target, Call):
            raise RSyntaxError("the right side of |> must be a call", target.span.line)
        arguments = list(target.arguments)
        if is_call(target, "$", "@", "[", "[[") and _PLACEHOLDER in walk(head := target.operands[0]):
            arguments[0] = Argument(
                None, self.fill(head, value) if head == _PLACEHOLDER else self.piped(value, head)
            )
            return replace(target, arguments=tuple(arguments))
        for index, argument in enumerate(arguments):
            if argument.name and argument.value is not None and argument.value == _PLACEHOLDER:
                arguments[index] = Argument(argument.name, self.fill(argument.value, value))
                return replace(target, arguments=tuple(arguments))
        if target.name is not None and _is_syntax(target.name):
            raise RSyntaxError(f"{target.name} cannot be the right side of |>", target.span.line)
        return replace(target, arguments=(Argument(None, value), *arguments))

    def fill(self, placeholder: Node, value: Node) -> Node:
        self.placeholders = [span for span in self.placeholders if span != placeholder.span]
        return value

    def suffix(self, left: Node) -> Node:
        token = self.take()
        if token.kind in ("$", "@"):
            return call(token.kind, left, self.member(), span=self.since(left.span))
        with self.inside(token, {"(": ")", "[": "]", "[[": "]]"}[token.kind]):
            arguments = [self.argument()]
            while self.peek().kind == ",":
                self.take()
                arguments.append(self.argument())
        span = self.since(left.span)
        if token.kind != "(":
            return Call(Name(token.kind, span=token.span), (Argument(None, left), *arguments), span=span)
        if isinstance(left, Call) and left.name in ("break", "next"):
            # In `break()` the jump comes before the call.
            return Call(left.function, (), span=span)
        if isinstance(left, Constant) and isinstance(left.value, str):
            left = Name(left.value, span=left.span)
        return Call(left, () if arguments == [Argument(None, None)] else tuple(arguments), span=span)

    def argument(self) -> Argument:
        name = None
        before, first = self.position, self.peek()
        if first.node is not None:
            self.take()
            label = "NULL" if first.node == grammar.CONSTANTS["NULL"] else _label(first.node)
            if label and self.peek().kind == "=":
                self.take()
                name = label
            else:
                self.position = before
        if self.peek().kind in (",", ")", "]"):
            return Argument(name, None)
        return Argument(name, self.expression(0, in_argument=True))


def _label(node: Node) -> str | None:
    if isinstance(node, Name):
        return node.name
    return node.value if isinstance(node, Constant) and isinstance(node.value, str) else None


def _is_syntax(name: str) -> bool:
    brackets = ("(", "{", "[", "[[", "$", "@", "!", "return", "%%", "%/%", "%*%")
    is_operator = grammar.infix_power(name) not in (None, grammar.SPECIAL)
    return name in grammar.KEYWORDS or name in brackets or is_operator


def _check_depth(statement: Node) -> None:
    level = [statement]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in children(node)]
        if not level:
            return
    raise RSyntaxError(_TOO_DEEP, statement.span.line, is_beyond_limit=True)
