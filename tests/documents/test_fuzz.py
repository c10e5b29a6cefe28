"""Whatever a file holds, the answer is valid sheets or a refusal that can be worded."""

import io
import json
import pickle
import random
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravent.ardeur import Character
from paravent.core import limits
from paravent.core.i18n import speaking
from paravent.core.scores import Scores
from paravent.documents import sheet_shape, write_yaml
from paravent.documents.drafts import Corrections
from paravent.documents.sheet_reading import review_sheets
from paravent.documents.vocabulary import Key
from tests.documents.habits import ARDEUR, SUPPLIED, THREE_SCORES
from tests.documents.helpers import CASES, LAYOUTS, ods, read, xlsx

NAMES = ["", "a.yaml", "a.csv"]
SPLINTERS = [
    *(mark.encode() for mark in "\n\n\r\t ,;:\"'()[]{}<>#*&!|-+_=\\0129\xa0−«»é²\0\ufeff"),
    *(
        word.encode()
        for word in ["Nom", "PNJ", "Ardeur", "traits", "## ", "**", "---", "<<: ", "\n\n"]
    ),
    *(word.encode() for word in ["Secret", "patron : ", "Valeur", "(PNJ)", " points", "Type", "|"]),
    b"\xff",
]
TEXTS = {
    path.name: path.read_bytes()
    for path in sorted([*CASES.glob("*.*"), *LAYOUTS.iterdir()])
    if path.suffix not in (".xlsx", ".json") and path.name != "abbaye.yaml"
}
TEXTS["camp.json"] = json.dumps(sheet_shape(read(TEXTS["camp.yaml"]).sheets), indent=1).encode()


def assert_sheets_or_refusal(content, name="", corrections=Corrections()):  # noqa: B008
    review = pickle.loads(pickle.dumps(review_sheets(content, name, None, corrections)))
    reading = review.reading
    for refusal in review.faults:
        assert refusal.code in ("bad_sheet", "too_large")
        assert refusal.message("fr").replace("\xa0", "").replace("\u202f", "").isprintable()
    if review.faults:
        return
    with speaking("fr"):
        assert all(map(str, reading.warnings))
    for sheet in sheet_shape(reading.sheets)["characters"]:
        assert limits.check_text(sheet["notes"]) == sheet.pop("notes")
        assert limits.check_text(sheet["secret_notes"]) == sheet.pop("secret_notes")
        assert len(sheet.pop("patron", {})) <= 1
        attributes, counters = sheet.pop("attributes", {}), sheet.pop("counters", {})
        assert Scores("counters", counters, limits.COUNTER) == counters
        sheet.pop("counter_maximums", None)
        assert Scores("attributes", attributes, limits.ATTRIBUTE) == attributes
        assert Character(**sheet).name == sheet["name"]
    assert read(write_yaml(reading.sheets)).sheets == reading.sheets


def damaged(content, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(content) + 1)
        splinters = b"".join(chance.choices(SPLINTERS, k=chance.randint(0, 3)))
        content = content[:start] + splinters + content[start + chance.choice([0, 0, 1, 2, 12]) :]
    return content


@given(st.binary() | st.lists(st.sampled_from(SPLINTERS)).map(b"".join), st.sampled_from(NAMES))
def test_any_bytes_give_sheets_or_a_refusal(content, name):
    assert_sheets_or_refusal(content, name)


def test_any_lines_in_any_order_give_sheets_or_a_refusal(seed=0, rounds=400):
    chance = random.Random(seed)
    lines = "\n".join((THREE_SCORES | SUPPLIED | ARDEUR).values()).encode().split(b"\n")
    for _ in range(rounds):
        text = b"\n".join(chance.choices(lines, k=chance.randint(1, 8)))
        assert_sheets_or_refusal(chance.choice([text, damaged(text, chance)]))


@pytest.mark.parametrize("name", TEXTS)
def test_a_damaged_text_gives_sheets_or_a_refusal(name, seed=0, rounds=15):
    chance = random.Random(seed)
    for _ in range(rounds):
        assert_sheets_or_refusal(damaged(TEXTS[name], chance), chance.choice(["", name]))


@pytest.mark.parametrize("name", TEXTS)
def test_any_corrections_give_sheets_or_a_refusal(name, seed=0, rounds=4):
    chance = random.Random(seed)

    def some(choices):
        return {chance.randrange(8): chance.choice(choices) for _ in range(chance.randrange(4))}

    for _ in range(rounds):
        corrections = Corrections(
            swapped=chance.random() < 0.3,
            npcs=some([True, False]),
            names=some(["", "A", "\0"]),
            ardeurs=some(["", "4", "x"]),
            dropped=some([True, False]),
            kinds=some([*Key, None]),
        )
        assert_sheets_or_refusal(TEXTS[name], name, corrections)


def test_a_header_too_long_to_be_looked_at_whole_gives_sheets_or_a_refusal():
    assert_sheets_or_refusal(b"Nom;" + b"a" * 300_000 + b"\nA;1")


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_damaged_workbook_gives_sheets_or_a_refusal(save, seed=0, rounds=40):
    chance = random.Random(seed)
    workbook = save([["Nom", "Force"], ["Odon", 6]])
    source = zipfile.ZipFile(io.BytesIO(workbook))
    parts = [name for name in source.namelist() if "sheet2" in name or "content" in name.lower()]
    for _ in range(rounds):
        packed, victim = io.BytesIO(), chance.choice(parts)
        with zipfile.ZipFile(packed, "w") as target:
            for name in source.namelist():
                data = source.read(name)
                target.writestr(name, damaged(data, chance) if name == victim else data)
        assert_sheets_or_refusal(packed.getvalue())
        assert_sheets_or_refusal(damaged(workbook, chance))
