"""Reading an Excel workbook: each sheet as a CSV file would be."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook  # it parses with defusedxml, which refuses entities that could expand without limit

from luckless.errors import BadInput
from luckless.files.document import Document, PassedOver
from luckless.files.formats import sheet
from luckless.files.formats.cells import Moment, text_of
from luckless.files.formats.grid import is_a_roster
from luckless.files.formats.read import MOST_BYTES, too_big
from luckless.files.formats.sheet import SheetRow

_MOST_ROWS = 2**20  # Excel's own limit
_NO_VALUE = "the formula in {} has no value yet. Open the workbook in a spreadsheet program, and save it again."
_A_MOMENT = (
    "{} holds a date or a time, which a spreadsheet makes of such as 1-2 or 3:1. "
    "Format the cell as text, and type it again."
)


def sheets_of(binary: IO[bytes]) -> dict[str, list[SheetRow]]:
    """Return a workbook's rows that are not empty, by the title of their sheet."""
    packed = binary.read(MOST_BYTES + 1)
    if len(packed) > MOST_BYTES:
        raise too_big("the file")
    try:
        return _sheets(packed)
    except BadInput:
        raise
    except Exception:  # openpyxl lets all manner of errors out of a damaged file
        raise BadInput("this is not an Excel workbook, or it is damaged. Save it again as .xlsx or CSV.") from None


def documents(binary: IO[bytes], file: str) -> Iterator[Document]:
    sheets = sheets_of(binary)
    rosters = [title for title, rows in sheets.items() if is_a_roster(rows[: sheet.HEADER_WITHIN])]
    if rosters and not any(sheet.likeliest_header(rows) for title, rows in sheets.items() if title not in rosters):
        yield Document({"units": file}, file, 0)  # the side that names this roster
        return
    for title, rows in sheets.items():
        where = f"{file}, sheet {title}" if len(sheets) > 1 else file
        try:
            if title in rosters:
                yield Document(PassedOver("it is a roster"), where, 0)
            elif header := sheet.likeliest_header(rows):
                yield from sheet.documents(iter(rows), -header.height, where)
            else:
                yield Document(PassedOver(sheet.NO_HEADER), where, 0)
        except BadInput as error:  # the other sheets still run
            yield Document(error, where, 0)


def _sheets(packed: bytes) -> dict[str, list[SheetRow]]:
    with ZipFile(BytesIO(packed)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
            raise too_big("the workbook, once unpacked,")
    sheets: dict[str, list[SheetRow]] = {}
    size = 0  # of the cells as CSV, since a small file can stand for very many
    with warnings.catch_warnings(action="ignore"):  # about styles and other things that we do not read
        books = [load_workbook(BytesIO(packed), read_only=True, data_only=values) for values in (True, False)]
        for values, formulas in zip(*(book.worksheets for book in books), strict=True):
            for row in _rows(values, formulas):
                size += 1 + len(row.cells) + sum(map(len, row.cells))
                if size > MOST_BYTES or row.line > _MOST_ROWS:
                    raise too_big("the workbook, once unpacked,")
                if any(row.cells) or row.fault:
                    sheets.setdefault(values.title, []).append(row)
    return sheets


def _rows(values: Any, formulas: Any) -> Iterator[SheetRow]:
    values.reset_dimensions()  # some programs state too few rows
    formulas.reset_dimensions()
    for line, (row, as_typed) in enumerate(zip(values.iter_rows(), formulas.iter_rows(), strict=True), 1):
        fault, doubts = None, {}
        for i, (cell, typed) in enumerate(zip(row, as_typed, strict=True)):
            if cell.value is None and cell.data_type == "n" and typed.data_type == "f":
                fault = fault or BadInput(_NO_VALUE.format(typed.coordinate))
                doubts[i] = _NO_VALUE.format(typed.coordinate)
            elif isinstance(cell.value, Moment):
                doubts[i] = _A_MOMENT.format(cell.coordinate)
        yield SheetRow(line, [text_of(cell.value, cell.number_format or "") for cell in row], fault, doubts)
