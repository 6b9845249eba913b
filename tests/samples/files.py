"""Working calls of the functions on files and connections."""

INGREDIENTS = """
import zipfile

BOOK = tempfile(fileext=".ods")
with zipfile.ZipFile(BOOK, "w") as book:
    book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
    book.writestr(
        "content.xml",
        '<table:table table:name="a">'
        + '<table:table-row><table:table-cell office:value-type="float" office:value="1"/></table:table-row>' * 2
        + "</table:table>",
    )
del zipfile, book
"""

# Makes the file anew, and gives its name.
FRESH = "writeLines('1', 'spare.txt') or 'spare.txt'"

CALLS = {
    "file gzfile bzfile xzfile": "'connected.txt'",
    "url": "'file:///absent'",
    "unz": "'absent.zip', 'a'",
    "close flush gzcon isOpen open": f"file({FRESH})",
    "list_files dir list_dirs": "'.'",
    "Sys_glob dir_exists file_size file_ext file_path_sans_ext path_expand normalizePath": "'numbers.txt'",
    "count_fields": "'numbers.txt'",
    "read_fwf": "'numbers.txt', 1",
    "file_create file_remove unlink": FRESH,
    "file_copy": "'numbers.txt', 'copy.txt', True",
    "file_rename": f"{FRESH}, 'moved.txt'",
    "download_file": "__import__('pathlib').Path('numbers.txt').absolute().as_uri(), 'copy.txt'",
    "write saveRDS": "V, 'written'",
    "save": "file='written'",
    "dataset": "'ruspini'",
    "data": "'ruspini', envir={}",
    "read_excel read_xls read_xlsx excel_sheets": "BOOK",
    "ts_plot": "ts(V), ts(W)",
    "ts": "V",
    "ts_union": "ts(V), ts(V, 2)",
    "ts_intersect": "ts(V), ts(V, 2)",
    "unzip": "BOOK, exdir='unpacked'",
    "capture_output": "'1 + 1'",
    "dget": FRESH,
    "textConnection": "T",
    "textConnectionValue": "textConnection(None, 'w')",
}
