"""CSV and xlsx files as rows of text, within limits."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from adjudicator.documents.nodes import Mistake
from parser.errors import InputError

MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_UNPACKED = 20_000_000
MAX_TEXT = 5_000_000
DELIMITERS = ",;\t|"

# A row's number, as the spreadsheet shows it, and its cells.
Row = tuple[int, list[str]]


def csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True), 1):
            if row := _row(number, cells):
                yield number, row
    except csv.Error:
        raise Mistake(
            number + 1, "a cell's quotation marks do not pair up, or the file is cut short."
        ) from None


def _row(number: int, cells: Iterable[str]) -> list[str]:
    # A leading apostrophe is how spreadsheets keep "+3" from becoming a formula.
    row = [cell[1:] if cell.startswith(("'+", "'-", "'=")) else cell for cell in map(str.strip, cells)]
    while row and not row[-1]:
        row.pop()
    if number > MAX_ROWS:
        raise Mistake(number, f"a sheet may have at most {MAX_ROWS:,} rows.")
    if len(row) > MAX_COLUMNS:
        raise Mistake(number, f"a sheet may have at most {MAX_COLUMNS} columns.")
    return row


def xlsx_sheets(data: bytes, source: str) -> list[tuple[str, list[Row]]]:
    """Each tab's title and rows. A formula gives the value that was last saved with it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise InputError(f"Cannot use {source}: it unpacks to more than {MAX_UNPACKED // 10**6} MB.")
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise InputError(f"Cannot use {source}: it is not an Excel workbook; save it as xlsx or CSV.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return _read_workbook(data, source)
    except (InputError, Mistake):
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise InputError(f"Cannot use {source}: the workbook is damaged or cut short.") from error


def _read_workbook(data: bytes, source: str) -> list[tuple[str, list[Row]]]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets = []
    # Cells share their strings, so a small file can stand for a vast sheet.
    room = MAX_TEXT
    sheet: Any
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        rows = []
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = ["" if value is None else str(value) for value in values]
            room -= len(cells) + sum(map(len, cells))
            if room < 0:
                raise InputError(f"Cannot use {source}: its cells come to more than {MAX_TEXT // 10**6} MB.")
            if row := _row(number, cells):
                rows.append((number, row))
        sheets.append((sheet.title, rows))
    return sheets
