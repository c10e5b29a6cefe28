import io
import json
import subprocess
import sys
import zipfile

import pytest

from paravent.core import limits
from paravent.core.refusal import Refusal
from paravent.documents import read_sheet_file
from tests.documents.helpers import ods, read, refusal, warnings, xlsx

ROWS = [["Nom", "Force"], ["Odon", 6]]
TAB = "xl/worksheets/sheet2.xml"
FORMS = {
    "json": lambda names, cell: json.dumps([{"name": name, "themes": cell} for name in names]),
    "csv": lambda names, cell: "Nom;Thèmes\n" + "".join(f"{name};{cell}\n" for name in names),
    "typed": lambda names, cell: "".join(f"## {name}\nThèmes : {cell}\n" for name in names),
}


def altered(workbook, part, old, new):
    packed = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(workbook))
    assert old in source.read(part)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, data.replace(old, new) if name == part else data)
    return packed.getvalue()


@pytest.mark.parametrize("form", FORMS)
def test_a_table_holds_five_hundred_characters_and_no_more(form):
    names = [f"Garde {number}" for number in range(5000)]

    assert len(read(FORMS[form](names[:500], "Guet 1")).sheets.characters) == 500
    for count in (501, 5000):
        assert "500 characters" in str(refusal(FORMS[form](names[:count], "Guet 1")))


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_holds_two_hundred_lines_and_no_more(form):
    themes = [f"t{number} 1" for number in range(1000)]

    assert len(read(FORMS[form]("A", ", ".join(themes[:200]))).sheets.characters[0].themes) == 200
    for count in (201, 1000):
        assert "200 lines" in str(refusal(FORMS[form]("A", ", ".join(themes[:count]))))


def test_a_table_holds_two_hundred_contexts():
    assert "200 contexts" in str(refusal(json.dumps({"contexts": dict.fromkeys(range(201), 1)})))


def test_a_file_past_five_megabytes_is_too_large(tmp_path):
    path = tmp_path / "huge.csv"
    path.write_bytes(b"Nom\nOdon".ljust(limits.SHEET_BYTES, b"\n"))
    assert len(read_sheet_file(path).sheets.characters) == 1

    path.write_bytes(path.read_bytes() + b"\n")
    with pytest.raises(Refusal) as raised:
        read_sheet_file(path)
    assert raised.value.code == "too_large"


@pytest.mark.parametrize(
    "text",
    [
        "[" * 21 + "]" * 21,
        "[" * 100_000,
        "- " * 21 + "a",
        "&a [*a]",
        "- &a0 [x]\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(20)),
        "- &a0 [x]\n" + "".join(f"- &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)),
        f"- &a {'x' * 60_000}\n- [{'*a, ' * 1000}]",
    ],
    ids=["json", "open", "yaml", "cycle", "deep aliases", "many aliases", "long aliases"],
)
def test_deep_nesting_and_swelling_aliases_are_too_large(text):
    assert refusal(text, "a.yaml").code == "too_large"


def test_twenty_levels_are_not_too_deep():
    assert refusal("[" * 20 + "]" * 20).code == "bad_sheet"


@pytest.mark.parametrize(
    ("save", "part", "old", "new"),
    [
        (xlsx, TAB, b"<sheetData>", b"<sheetData>" + b" " * 50_000_000),
        (xlsx, TAB, b'r="B2"', b'r="XFD1048576"'),
        (
            ods,
            "content.xml",
            b"<table:table-row>",
            b'<table:table-row table:number-rows-repeated="999999">',
        ),
        (
            ods,
            "content.xml",
            b'office:value="6"',
            b'office:value="6" table:number-columns-repeated="2000000"',
        ),
        (ods, "content.xml", b"Odon", b'<text:s text:c="2000000000"/>'),
    ],
    ids=["zip bomb", "far corner", "repeated rows", "repeated columns", "repeated spaces"],
)
def test_a_small_workbook_that_unpacks_to_a_huge_one_is_too_large(save, part, old, new):
    assert refusal(altered(save(ROWS), part, old, new)).code == "too_large"


def test_a_long_text_shared_by_many_cells_counts_each_time():
    cells = b'<c t="s"><v>0</v></c>' * 100
    workbook = io.BytesIO(altered(xlsx(ROWS), TAB, b"</row>", cells + b"</row>"))
    with zipfile.ZipFile(workbook, "a") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'a' * 300_000}</t></si></sst>")

    assert refusal(workbook.getvalue()).code == "too_large"


def test_a_workbook_may_not_define_entities():
    declared = b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'

    assert refusal(altered(xlsx(ROWS), TAB, b"<worksheet", declared)).code == "bad_sheet"


def test_warnings_of_one_kind_fold_into_one():
    [shown] = warnings("Odon\nForce 6\n" + "".join(f"Il a {n} chats.\n" for n in range(150)))

    assert shown.startswith("Line 3: “Il a 0 chats.” went to the notes")
    assert shown.endswith("“Il a 5 chats.”. (150 in all.)")


def test_reading_csv_loads_no_heavy_library():
    program = (
        "import sys; from paravent.documents import read_sheets\n"
        "read_sheets(b'Nom;Force')\n"
        "print([n for n in ('yaml', 'markdown_it', 'mammoth', 'pypdf', 'python_calamine')"
        " if n in sys.modules])"
    )

    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
