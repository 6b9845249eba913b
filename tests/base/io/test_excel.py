"""Workbooks, against readxl."""

import io
import zipfile

import numpy as np
import pytest

import rlike
from rlike import RError, read_excel
from rlike.values.types.tibble import Tibble
from tests.spelling import evaluate

# A pair is a day number with the style of a date (1) or of a date and time (2).
SHEETS = {
    "first": [
        ["x y", "s", "s", None, 2020], [1.5, " a ", True, None, 1], [None, None, None, None, 2],
        [-99, "7", False, None, 3], [4, "n/a", True, None, 4],
    ],
    "dates": [["day", "at"], [(45352, 1), (45352.5, 2)], [None, (45353.25, 2)]],
}  # fmt: skip
MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def cell(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{value}</t></is></c>'
    number, style = value if isinstance(value, tuple) else (value, 0)
    return f'<c r="{place}" t="{"b" if isinstance(value, bool) else "n"}" s="{style}"><v>{number + 0}</v></c>'


def sheet(rows):
    cells = (
        "".join(cell(f"{j}{i}", x) for j, x in zip("ABCDE", row) if x is not None)
        for i, row in enumerate(rows, 1)
    )
    body = "".join(f'<row r="{i}">{own}</row>' for i, own in enumerate(cells, 1))
    return f"<worksheet {MAIN}><sheetData>{body}</sheetData></worksheet>"


def links(*targets):
    each = "".join(
        f'<Relationship Id="{name}" Type="{LINKS}/{kind}" Target="{name}.xml"/>' for kind, name in targets
    )
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{each}</Relationships>'


def book():
    """A small .xlsx file, whose bytes are always the same."""
    names = "".join(f'<sheet name="{name}" sheetId="{k}" r:id="{name}"/>' for k, name in enumerate(SHEETS, 1))
    parts = {
        "_rels/.rels": links(("officeDocument", "xl/workbook")),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links(("styles", "styles"), *(("worksheet", name) for name in SHEETS)),
        "xl/styles.xml": f'<styleSheet {MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="22"/></cellXfs></styleSheet>',
    } | {f"xl/{name}.xml": sheet(rows) for name, rows in SHEETS.items()}
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            (member := zipfile.ZipInfo(name)).create_system = 0
            archive.writestr(member, text)
    return io.BytesIO(stream.getvalue())


@pytest.mark.parametrize(
    "options",
    [
        "", 'sheet="dates"', "sheet=2, n_max=1", 'range="B2:C4"', 'range="first!A1:B7"', "skip=1, col_names=FALSE",
        'na=c("-99", "n/a"), trim_ws=FALSE', 'col_types=c("text", "numeric", "skip", "guess", "logical")',
        'col_names=c("a", "b", "c", "d", "e")',
    ],
)  # fmt: skip
@pytest.mark.filterwarnings("ignore:column")
def test_reads_as_readxl_does(r, options):
    ours = evaluate(f"read_excel(f, {options})", {"f": book()})
    r.run(
        'f <- tempfile(fileext = ".xlsx"); writeBin(as.raw(b), f)',
        b=np.frombuffer(book().read(), np.uint8).astype(int),
    )
    r.same(ours, f"readxl::read_excel(f{options and ', '}{options})")


@pytest.mark.parametrize("seed", range(8))
def test_a_tibble_prints_as_in_r(r, seed):
    random = np.random.default_rng(seed)
    n = (4, 25)[seed % 2]
    columns = {
        f"{'a long name ' * random.integers(4) * (seed > 3)}v{j}": (
            random.choice(["yes", "no", "some longer text"], n)
            if j % 4 == 3
            else np.round(random.normal(size=n) * 10.0 ** random.integers(-5, 14), random.integers(9))
        )
        for j in range((3, 9, 40)[seed % 3])
    }
    shown = rlike.c(*repr(Tibble(columns)).splitlines())
    r.same(shown, "capture.output(print(tibble::as_tibble(x)))", x=rlike.DataFrame(columns))


def test_parts_of_a_tibble_are_tibbles_without_row_names():
    x = read_excel(book())
    assert (x[2:3, 1].r_class, x[2:3, 1].row_names) == (x.r_class, None)
    assert rlike.as_data_frame(x)[1, 1] == x[[1, 1]] == 1.5


def test_sheets_and_mistakes():
    assert list(rlike.excel_sheets(book())) == ["first", "dates"]
    for options, complaint in [
        ({"sheet": "x"}, "only first, dates"),
        ({"range": "B"}, "range"),
        ({"sheet": 3}, "sheet"),
    ]:
        with pytest.raises(RError, match=complaint):
            read_excel(book(), **options)
    with pytest.raises(RError, match="read_excel"):
        rlike.read_csv(book())
    with pytest.raises(RError, match="not a workbook"):
        read_excel(io.BytesIO(b"a,b\n"))
