"""Word, LibreOffice, PDF and web pages, and the true cause when a file cannot be read."""

import io
import zipfile

import pytest
from pypdf import PdfWriter

from tests.documents.helpers import CASES, characters, refusal

DOCUMENTS = CASES.parent / "documents"


def rezipped(name, part, change):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(DOCUMENTS / name) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == part else old.read(each))
    return packed.getvalue()


def pdf(password=None):
    writer, file = PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(), "a scan"),
        (b"\xff\xd8\xff\xe0", "a scan"),
        (pdf("sésame"), "password"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (
            rezipped("writer.odt", "META-INF/manifest.xml", lambda x: x + b"encryption-data"),
            "password",
        ),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old format"),
        (b'{"format":"paravent-table","version":3}', "home page"),
        (rezipped("word.docx", "word/document.xml", lambda x: x + b" " * 6_000_000), "over 5 MB"),
        (rezipped("word.docx", "word/document.xml", lambda x: x[:300]), "damaged"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_read_is_given_its_true_cause(content, cause):
    assert cause in str(refusal(content))


def test_a_web_page_gives_its_words_and_none_of_its_markup():
    page = '<html><body><h2><a href="/a">Aude</a> <a>#</a></h2><ul><li><b>Force</b> 4</li></ul>'

    assert characters(page) == {"Aude": {"attributes": {"Force": 4}}}


def test_a_table_of_characters_may_stand_among_the_headings_of_a_document():
    text = "# Le gué\n\n## PNJ\n\n| Nom | Force | Ruse |\n|-|-|-|\n| Morvan | 4 | 2 |\n\nFin."

    assert characters(text) == {"Morvan": {"npc": True, "attributes": {"Force": 4, "Ruse": 2}}}
