import html
import json
import re
import time

import pytest

from tests.cli.test_cases import as_far_as
from tests.documents.helpers import LAYOUTS
from tests.documents.test_layouts import ADVENTURE, EXPECTED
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


@pytest.mark.parametrize("name", EXPECTED)
def test_each_layout_reaches_the_table_as_it_should_be_read(empty, name):
    right, content = EXPECTED[name]["right"], (LAYOUTS / name).read_bytes()
    gm = empty(right["system"])

    assert "Import these sheets" in preview(gm, content, name=name)
    assert gm.get()["characters"] == []
    sheets = imported(gm, content, name=name)

    assert len(sheets) == len(right["characters"])
    assert all(as_far_as(each, sheets[each["name"]]) == each for each in right["characters"])


def test_the_preview_opens_on_who_is_visible_and_what_was_defaulted(empty):
    shown = preview(empty(), f"## Aude\nDuel 3\n{ADVENTURE}")

    assert shown.startswith(
        "Before you import The players will see these sheets, notes included: Aude "
        "Make them all NPCs Les lavandières — 6 ardeur, picked from “6 points pour une seule, "
        "15 points toutes ensemble” No ardeur was given, so 6 by default: Aude"
    )


def test_every_correction_is_stored(empty):
    text = "Aude\nDuel 3, vive 2, âne 1\nFille du Baron.\nSac : arc +2, dague +1\n\nTitre\n\nOdon"

    sheets = imported(
        empty(),
        text,
        names={0: "Aude la Rousse"},
        ardeurs={0: "9"},
        npcs={2: True},
        dropped={1: True},
        kinds={2: "traits", 3: None, 4: "secret_notes", 5: "tools"},
    )

    assert {name: sheet["npc"] for name, sheet in sheets.items()} == {
        "Aude la Rousse": False,
        "Odon": True,
    }
    right = {"ardeur": 9, "themes": {"Duel": 3}, "traits": {"vive": 2}, "notes": ""}
    right |= {"tools": {"arc": 2, "dague": 1}, "secret_notes": "Fille du Baron."}
    assert {key: sheets["Aude la Rousse"][key] for key in right} == right


def test_rows_and_columns_can_be_swapped_where_no_word_tells_them_apart(empty):
    sheets = imported(empty("2d6"), "Nom;Aude;Odon\nCran;4;2\nFlair;3;5", swapped=True)

    assert sheets["Odon"]["attributes"] == {"Cran": 2, "Flair": 5}


def test_a_fault_stops_the_import_until_it_is_corrected(empty):
    gm, text = empty("2d6"), "Odon\nForce 4, PV 12\n\nOdon\nForce 2"

    assert "“PV” counts as an attribute" in preview(gm, text)
    assert "Import these sheets" not in preview(gm, text, kinds={2: "notes"})
    assert send(gm, "import", text).json()["error"]["code"] == "bad_sheet"
    assert imported(gm, text, kinds={2: "notes"}, names={1: "Gui"})["Odon"]["notes"] == "PV 12"


def test_a_file_that_differs_only_by_balances_says_that_they_are_left_alone(empty):
    imported(gm := empty(), "Aude\nDuel 3")

    assert "Only balances differ" in preview(gm, "Aude\nDuel 3\nArdeur 2")


def test_notes_written_in_play_are_shown_as_kept_and_an_import_may_be_sent_twice(empty):
    imported(gm := empty(), text := "Nom;Duel;Joueur\nAude;3;Léa")
    gm.do("edit_character", character="Aude", notes="Doit 3 sous.")

    assert "Doit 3 sous. already there, and kept Joueur: Léa" in preview(gm, text)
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
