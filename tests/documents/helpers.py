import csv
import io
from pathlib import Path

import openpyxl
import pypdf
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from paravent.core.refusal import Refusal
from paravent.documents import read_sheet_file, read_sheets, sheet_shape

CASES = Path(__file__).parent.parent / "cases" / "sheets"
LAYOUTS = CASES.parent / "layouts"


def read(content, name="", **options):
    content = content.encode() if isinstance(content, str) else content
    return read_sheets(content, name=name, **options)


def characters(content, name="", **options):
    """Each character by name, with only what its sheet holds."""
    return {
        sheet.name: {key: value for key, value in vars(sheet).items() if value and key != "name"}
        for sheet in read(content, name, **options).sheets.characters
    }


def warnings(content, name="", **options):
    return [str(warning) for warning in read(content, name, **options).warnings]


def refusal(content, name="", **options):
    with pytest.raises(Refusal) as raised:
        read(content, name, **options)
    return raised.value


def scores(reading):
    """What must be the same in every form of a file: all but notes and contexts."""
    shape = sheet_shape(reading.sheets)
    return shape["system"], [sheet | {"notes": ""} for sheet in shape["characters"]]


def reference(campaign):
    return scores(read_sheet_file(CASES / f"{campaign}.yaml"))


def delimited(separator, opening="", **options):
    def save(rows):
        file = io.StringIO()
        csv.writer(file, delimiter=separator, **options).writerows(rows)
        return opening + file.getvalue()

    return save


def markdown(rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---|:-:|", *lines[1:]])


def xlsx(rows, **other_tabs):
    workbook = openpyxl.Workbook()
    for title, tab_rows in {"PJ": rows, **other_tabs}.items():
        tab = workbook.create_sheet(title)
        for row in tab_rows:
            tab.append(row)
    return saved(workbook)


def ods(rows, title="PJ"):
    document, table = OpenDocumentSpreadsheet(), Table(name=title)
    for values in rows:
        row = TableRow()
        for value in values:
            if isinstance(value, int | float):
                cell = TableCell(valuetype="float", value=value)
            else:
                cell = TableCell(valuetype="string") if value else TableCell()
            for line in str(value or "").splitlines():
                cell.addElement(P(text=line))
            row.addElement(cell)
        row.addElement(TableCell(numbercolumnsrepeated=16_000))  # as LibreOffice ends a row
        table.addElement(row)
    rest = TableRow(numberrowsrepeated=1_000_000)
    rest.addElement(TableCell(numbercolumnsrepeated=16_384))
    table.addElement(rest)
    document.spreadsheet.addElement(table)
    return saved(document)


def pdf_of(rows):
    """Each cell is drawn at its place, and nothing says that they make a table."""
    drawn = (
        f"BT /F 10 Tf 1 0 0 1 {50 + 70 * x} {700 - 18 * y} Tm ({cell}) Tj ET"
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell
    )
    name, mapping = pypdf.generic.NameObject, pypdf.generic.DictionaryObject
    kind = {"/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    font = mapping({name(key): name(value) for key, value in kind.items()})
    writer, file, drawing = pypdf.PdfWriter(), io.BytesIO(), pypdf.generic.ContentStream(None, None)
    page = writer.add_blank_page(595, 842)
    page[name("/Resources")] = mapping({name("/Font"): mapping({name("/F"): font})})
    drawing.set_data("\n".join(drawn).encode("cp1252"))
    page.replace_contents(drawing)
    writer.write(file)
    return file.getvalue()


FORMATS = {
    "commas": delimited(","),
    "semicolons": delimited(";"),
    "tabs": delimited("\t"),
    "all quoted": delimited(",", quoting=csv.QUOTE_ALL),
    "announced": delimited("~", "sep=~\r\n"),
    "markdown": markdown,
    "xlsx": xlsx,
    "ods": ods,
}


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
