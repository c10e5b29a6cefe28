"""Sheet files, read as people save or type them, and written so that they read back the same."""

from paravent.documents.reading import read_sheet_file, read_sheets
from paravent.documents.review import Reading
from paravent.documents.spreadsheet_text import csv_bytes
from paravent.documents.writing import sheet_shape, write_csv, write_yaml

__all__ = [
    "Reading",
    "csv_bytes",
    "read_sheet_file",
    "read_sheets",
    "sheet_shape",
    "write_csv",
    "write_yaml",
]
