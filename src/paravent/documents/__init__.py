"""Sheet files, read as people save or type them, and written so that they read back the same."""

from paravent.documents.drafts import Reading
from paravent.documents.sheet_reading import read_sheet_file, read_sheets
from paravent.documents.sheet_writing import sheet_shape, write_csv, write_yaml
from paravent.documents.spreadsheet_text import csv_bytes

__all__ = [
    "Reading",
    "csv_bytes",
    "read_sheet_file",
    "read_sheets",
    "sheet_shape",
    "write_csv",
    "write_yaml",
]
