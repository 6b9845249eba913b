"""`rlike check`."""

from __future__ import annotations

import argparse
import sys

from rlike.cli.refusal import Refusal, reading
from rlike.crosscheck.check import checking, recording
from rlike.crosscheck.session import RMissing
from rlike.port.documents.running import R_STOPS, SUCCESS, UNSUPPORTED
from rlike.port.documents.saving import save
from rlike.port.documents.sources import read_source
from rlike.values import RError

_R_FILES = (".r", ".rmd", ".qmd")


def check(options: argparse.Namespace) -> int:
    is_recorded, mine = options.file.suffix.lower() == ".json", options.python
    _require_sensible_check(options, is_recorded)
    is_port = mine is None or mine.suffix.lower() in _R_FILES
    for path in filter(None, (options.file, mine)):
        with reading(path):
            is_r = path.suffix.lower() in _R_FILES or (path is options.file and not is_recorded)
            text = read_source(path, options.encoding).code if is_r else path.read_text("utf-8-sig")
        try:
            if path is options.file and is_recorded:
                answers = recording.from_json(text)
            elif not is_r:
                compile(text, path, "exec", dont_inherit=True)
        except RError as error:
            raise Refusal(f"rlike: cannot read {path}: {error}") from None
        except SyntaxError as error:
            raise Refusal(f"{path}:{error.lineno}: error: {error.msg}") from None
    try:
        answers = answers if is_recorded else checking.record(options.file, options.encoding)
        if options.record:
            save({options.record: recording.as_json(answers)}, options.record.parent, overwrite=True)
            sys.stdout.write(checking.summary_of(answers, options.record))
            return R_STOPS if any(step.error is not None for step in answers.steps) else SUCCESS
        if is_port:
            report = checking.check_port(answers, mine or options.file, options.rtol, options.encoding)
        else:
            folder = checking.folder_for(options.file)
            report = checking.check_python(answers, mine, folder, options.rtol, options.only)
    except (RMissing, RError, OSError) as error:
        raise Refusal(f"rlike check: {error}") from None
    sys.stdout.write(report.text(answers.script if is_recorded else str(options.file)))
    if report.lines_with("difference"):
        return R_STOPS
    return UNSUPPORTED if report.lines_with("gap") else SUCCESS


def _require_sensible_check(options: argparse.Namespace, is_recorded: bool) -> None:
    mine, record = options.python, options.record
    if options.file.suffix.lower() == ".py":
        raise Refusal(f"rlike check: name the R file or the recording first, and {options.file} after it")
    if is_recorded and mine is None:
        raise Refusal(f"rlike check: name the file to compare with {options.file}")
    if record and (is_recorded or mine or record.suffix.lower() != ".json"):
        raise Refusal("rlike check: to record, name one R file: rlike check lecture.R --record answers.json")
    if record and record.is_file() and b'"rlike answers"' not in record.read_bytes()[:100]:
        raise Refusal(f"rlike check: {record} exists and is not a recording; choose another name")
    if options.only and (mine is None or mine.suffix.lower() in _R_FILES):
        raise Refusal("rlike check: --only is for comparing a Python file")
    if not 0 <= options.rtol < 1:
        raise Refusal("rlike check: --rtol must be at least 0 and below 1")
