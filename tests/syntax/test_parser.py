import random

import pytest

from rlike.syntax.deparse import deparse, number_text, quote_name, quote_string
from rlike.syntax.parser import MAX_DEPTH, parse, parse_expression
from rlike.syntax.tree import Call, Function, Name, RSyntaxError, Unparsed, call

# Writes a tree with every call in prefix form, so that its shape shows.
R_OUTLINE = """
outline <- function(e) {
  items <- function(x) paste(vapply(seq_along(x), function(i) paste0(
    if (!is.null(names(x)) && nzchar(names(x)[i])) paste0(names(x)[i], "="), outline(x[[i]])), ""), collapse = " ")
  if (missing(e)) "" else if (is.symbol(e)) as.character(e) else if (!is.call(e)) deparse(e)
  else if (identical(e[[1]], quote(`function`))) paste0("<function ", items(e[[2]]), ": ", outline(e[[3]]), ">")
  else paste0("<", items(as.list(e)), ">")
}
vapply(sources, USE.NAMES = FALSE, FUN.VALUE = "", function(text) tryCatch(
  paste(vapply(parse(text = text, keep.source = FALSE), outline, ""), collapse = "; "), error = function(e) "error"))
"""
SOURCES = [
    "-a^b", "-a:b", "!a == b", "a^-b^c", "a - b - c", "a <- b <- c", "a = b <- c", "a -> b", "a ->> b -> c", "a ** b",
    "~a + b", "a ~ b | c", "a %in% b * c", "a || b && !c", "-a$b[1](2)", "a::b(c)", "a:::'b'", "a@b$'c'", "?a", "a ? b",
    "2^!a + b", "a < b < c", "a[[b[1]]]", "a[b[[1]]]", "a[[1] ]", "a[, ]", "a[]", "f(,)", "f(a = )", "f('a' = 1, NULL = 2)",
    "'f'(1)", "f(a = b = 1)", "f((a = 1))", "if (a) b else c + 1", "if (a) b\nelse c", "{if (a) b\n\nelse c}",
    "{if (a) b\nc}", "if (a = 1) b", "if (a) if (b) c else d", "for (i in a) b = c", "while (a) {}", "repeat break",
    "function(a, b = 1, ...) a + b", "\\(x) x", "function(a, a) 1", "function(a,) 1", "f(a\n+ b)", "a\n+ b", "a +\n b",
    "a; b;", "a;; b", "{;a;;b}", "a b", "a |> f(b)", "a |> f(b = _)", "a |> _$b[1]", "a |> f(_)", "a |> b", "_", "a |> (b)",
    "1L", "1e3L", "1.5L", "0x1F", "0x1p-2", ".5", "5.", "1e-300", "1e999", "100000", "123456.789", "2i", "TRUE", "NA_real_",
    r'"\t\x41\101\""', r'"\u00e9\U{1F600}"', r'"\q"', r'"\0"', "r'---(a)\"b)---'", "'a\nb'", "`a b`", "``", "..1", "caf\u00e9",
    "'open", "a %b", "a # b\n", "(", ")", "a$1", "a$\nb", "a := b",
]  # fmt: skip
WORDS = [
    "a",
    "b",
    "1",
    "2L",
    "'x'",
    "+",
    "-",
    "*",
    "/",
    "^",
    ":",
    "<",
    "==",
    "!",
    "&",
    "||",
    "~",
    "<-",
    "=",
    "->",
    "%%",
    "(",
    ")",
    "(",
    ")",
    "[",
    "]",
    "[[",
    "]]",
    "{",
    "}",
    ",",
    ";",
    "\n",
    "$",
    "if",
    "else",
    "for",
    "in",
    "function",
]


def outline(node):
    def items(arguments):
        return " ".join((f"{each.name}=" if each.name else "") + outline(each.value) for each in arguments)

    if isinstance(node, Function):
        return f"<function {items(node.parameters)}: {outline(node.body)}>"
    if isinstance(node, Call):
        return f"<{outline(node.function)}{' ' if node.arguments else ''}{items(node.arguments)}>"
    return "" if node is None else node.name if isinstance(node, Name) else deparse(node)


def outlined(source):
    try:
        return "; ".join(map(outline, parse(source).statements))
    except RSyntaxError:
        return "error"


def random_expression(pick, depth):
    if depth == 0:
        return pick(["a", "long.name", "1", "2.5", '"text"', "`a b`", "NULL"])
    shapes = [
        f"# {symbol} #" for symbol in ("+", "-", "*", "/", "^", ":", "%%", "%in%", "&", "||", "~", "<-")
    ]
    shapes += [
        "-#",
        "!#",
        "(#)",
        "f(#, n = #, #)",
        "x[#, ]",
        "x[[#]]",
        "(#)$b",
        "{#; #}",
        "(if (#) # else #)",
    ]
    shapes += [
        "{if (#) #}",
        "{if (#) {#} else #}",
        "function(p, q = 1) #",
        "{for (i in #) #}",
        "{while (#) #}",
    ]
    first, *rest = pick(shapes).split("#")
    return first + "".join(random_expression(pick, depth - 1) + part for part in rest)


def test_trees_are_rs(r):
    assert dict(zip(SOURCES, map(outlined, SOURCES))) == dict(zip(SOURCES, r(R_OUTLINE, sources=SOURCES)))


@pytest.mark.parametrize("count", [300, pytest.param(20_000, marks=pytest.mark.live)])
def test_random_tokens_parse_or_fail_as_in_r(r, count):
    generator = random.Random(count)
    sources = [" ".join(generator.choices(WORDS, k=generator.randint(2, 7))) for _ in range(count)]
    assert dict(zip(sources, map(outlined, sources))) == dict(zip(sources, r(R_OUTLINE, sources=sources)))


@pytest.mark.parametrize("count", [40, pytest.param(1000, marks=pytest.mark.live)])
def test_random_expressions_parse_and_deparse_as_in_r(r, count):
    pick = random.Random(count).choice
    sources = [random_expression(pick, 3) for _ in range(count)]
    assert list(map(outlined, sources)) == list(r(R_OUTLINE, sources=sources))
    theirs = r(
        "sapply(sources, function(text) paste(deparse(str2lang(text)), collapse = '\n'))", sources=sources
    )
    assert [deparse(parse_expression(source), width=60) for source in sources] == list(theirs)


def test_any_text_gives_a_tree_or_our_own_error():
    generator = random.Random(0)
    pieces = [*WORDS, *"\"'`\\%#_.0xeL@?\0\r\u201c\u0663\ud800", "|>", "::", 'r"(', "\\u", "\\U", "9" * 400]
    for _ in range(4000):
        source = "".join(generator.choices(pieces, k=generator.randint(1, 12)))
        statements = parse(source, recover=True).statements
        assert any(isinstance(node, Unparsed) for node in statements) == (outlined(source) == "error")


@pytest.mark.parametrize("shape", ["(#)", "{#}", "-#", "# + 1", "f(#)", "#[1]", "# |> f()", "function() #"])
def test_nesting_past_the_limit_is_refused(shape):
    before, after = shape.split("#")
    assert deparse(parse_expression(before * 100 + "x" + after * 100))
    with pytest.raises(RSyntaxError, match=f"more than {MAX_DEPTH} levels"):
        parse(before * 5000 + "x" + after * 5000)


def test_positions_and_comments():
    source = "a  # one\n\nf('x\ny',\n  b) # two\n"
    program = parse(source)
    assert [node.span[:2] for node in program.statements] == [(1, 1), (3, 5)]
    assert source[slice(*program.statements[1].operands[1].span[2:])] == "b"
    assert [(comment.text, comment.span.line) for comment in program.comments] == [("# one", 1), ("# two", 5)]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1\nf(a,\n b", "line 2: the ( that opens here is never closed"),
        ("1\n'a", "line 2: the ' that opens here is never closed"),
        ("a +\n", "line 1: the code ends in the middle of an expression"),
        ("a \u2190 1", "line 1: the character '\u2190' cannot appear in R code"),
        ("1; 2", "line 1: expected one expression, found 2"),
    ],
)
def test_errors_say_where_and_why(source, message):
    with pytest.raises(RSyntaxError) as raised:
        parse_expression(source)
    assert str(raised.value) == message


def test_recovery_resumes_at_the_margin():
    statements = parse("a\nf <- function() {\n  b c\n  d\n}\ne", recover=True).statements
    assert [(type(node), node.span.line) for node in statements] == [(Name, 1), (Unparsed, 2), (Name, 6)]


def test_curly_quotes_open_strings_but_stay_text_inside_them():
    assert parse_expression("c(\u201ca\u201d, \u2018b\u2019)") == parse_expression('c("a", "b")')
    assert parse_expression('"\u201ca\u201d"').value == "\u201ca\u201d"


def test_built_trees_gain_the_brackets_they_need(r):
    a, total = Name("a"), parse_expression("a + b")
    trees = [call("*", total, a), call("-", a, total), call("-", total), call("[", total, a)]
    built = 'call("*", s, a), call("-", a, s), call("-", s), call("[", s, a)'
    assert list(map(deparse, trees)) == list(
        r(f"a <- quote(a); s <- quote(a + b); sapply(c({built}), deparse)")
    )


def test_literals_are_written_as_in_r(r):
    numbers = [0.1 + 0.2, 1e5, 123456.0, 1e-4, 0.00012, 1e15, 1 / 3, -2.5e-300]
    assert list(map(number_text, numbers)) == list(r("sapply(x, deparse)", x=numbers))
    assert quote_string('a"\n\x01\\') == r("deparse(x)", x='a"\n\x01\\')[[1]]
    assert list(map(quote_name, ["a.b", "if", "2a", ".1"])) == ["a.b", "`if`", "`2a`", "`.1`"]
