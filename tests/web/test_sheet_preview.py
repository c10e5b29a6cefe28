import html
import json
import re
import time

import pytest

from tests.cli.test_cases import as_far_as
from tests.documents.helpers import LAYOUTS
from tests.documents.test_adventures import ADVENTURE
from tests.documents.test_layouts import EXPECTED
from tests.serving import Seat


@pytest.fixture
def empty(server):
    def new_table(system="ardeur"):
        new = {"name": f"Gué {time.monotonic_ns()}", "system": system}
        return Seat(server, server.host.post("/api/v1/tables", json=new).json())

    return new_table


def send(seat, step, content, name="", **corrections):
    head = json.dumps(corrections).encode()
    return seat.http.post(
        f"/t/{seat.table}/sheets/{step}",
        params={"name": name, "start": len(head)},
        content=head + (content.encode() if isinstance(content, str) else content),
        headers={"Accept-Language": "en"},
    )


def preview(seat, content, **corrections):
    page = send(seat, "preview", content, **corrections).raise_for_status().text
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def imported(seat, content, **corrections):
    send(seat, "import", content, **corrections).raise_for_status()
    return {sheet["name"]: sheet for sheet in seat.get()["characters"]}


@pytest.mark.parametrize("name", ["npc-heading.md", "long-format.csv", "opposition-block.md"])
def test_a_file_reaches_the_table_as_it_should_be_read(empty, name):
    right, content = EXPECTED[LAYOUTS / name]["right"], (LAYOUTS / name).read_bytes()
    gm = empty(right["system"])

    assert "Import these sheets" in preview(gm, content, name=name)
    assert gm.get()["characters"] == []
    sheets = imported(gm, content, name=name)

    assert len(sheets) == len(right["characters"])
    assert all(as_far_as(each, sheets[each["name"]]) == each for each in right["characters"])


def test_the_preview_opens_on_who_is_visible_and_what_was_defaulted(empty):
    shown = preview(empty(), f"## Aude\nDuel 3\n{ADVENTURE}")

    assert shown.startswith(
        "Before you import The players will see these sheets: Aude "
        "Make them all NPCs No ardeur was given, so 6 by default: Aude"
    )


def test_every_correction_is_stored(empty):
    text = "Aude\nDuel 3, vive 2, âne 1\nFille du Baron.\nSac : arc +2, dague +1\n\nOdon\nFoi 1"
    kinds = {
        "scores / vive": "traits",
        "scores / ane": None,
        "notes / fille du baron.": "secret_notes",
    }

    sheets = imported(
        empty(),
        text,
        names={"aude": "Aude la Rousse"},
        ardeurs={"aude": "9"},
        npcs={"odon": True},
        values={"aude / scores / duel": "4"},
        kinds={f"aude / {line}": kind for line, kind in kinds.items()},
        answers={"under sac": "tools"},
    )

    assert {name: each["npc"] for name, each in sheets.items()} == {
        "Aude la Rousse": False,
        "Odon": True,
    }
    right = {"ardeur": 9, "themes": {"Duel": 4}, "traits": {"vive": 2}, "notes": ""}
    right |= {"tools": {"arc": 2, "dague": 1}, "secret_notes": "Fille du Baron."}
    assert {key: sheets["Aude la Rousse"][key] for key in right} == right


def test_rows_and_columns_can_be_swapped_where_no_word_tells_them_apart(empty):
    sheets = imported(empty("2d6"), "Nom;Aude;Odon\nCran;4;2\nFlair;3;5", swapped=True)

    assert sheets["Odon"]["attributes"] == {"Cran": 2, "Flair": 5}


def test_a_fault_stops_the_import_until_it_is_corrected(empty):
    gm, text = empty("2d6"), "Odon\nForce 44\n\nOdon\nForce 2"
    value = {"odon / scores / force": "4"}

    assert "“Force” counts as an attribute" in preview(gm, text)
    assert "Import these sheets" not in preview(gm, text, values=value)
    assert send(gm, "import", text).json()["error"]["code"] == "bad_sheet"
    assert list(imported(gm, text, values=value, names={"odon #2": "Gui"})) == ["Odon", "Gui"]


def test_a_file_that_differs_only_by_balances_says_that_they_are_left_alone(empty):
    imported(gm := empty(), "Aude\nDuel 3")

    assert "Only balances differ" in preview(gm, "Aude\nDuel 3\nArdeur 2")


def test_notes_written_in_play_are_kept_and_an_import_may_be_sent_twice(empty):
    imported(gm := empty(), text := "Nom;Duel;Joueur\nAude;3;Léa")
    gm.do("edit_character", character="Aude", notes="Doit 3 sous.")

    assert imported(gm, text) == imported(gm, text)
    assert imported(gm, text)["Aude"]["notes"] == "Doit 3 sous.\nJoueur: Léa"


def test_an_npc_of_the_table_is_not_announced_as_visible(empty):
    imported(gm := empty(), "Aude (PNJ)\nDuel 3")

    assert "will see none" in preview(gm, "Aude\nDuel 4")


def test_a_files_text_stays_text(empty):
    page = send(empty(), "preview", 'Nom;Notes;Traits\n"<i>""A";<i>b;<i>c 999').text

    assert "<i>" not in page and "&lt;i&gt;" in page


@pytest.mark.parametrize("step", ["preview", "import"])
def test_only_the_game_master_imports_and_only_with_sound_corrections(empty, step):
    gm = empty()

    assert send(gm.spectator(), step, "Aude\nDuel 3").status_code == 403
    assert send(gm, step, "Aude\nDuel 3", kinds={"x": "y"}).status_code in (400, 422)
