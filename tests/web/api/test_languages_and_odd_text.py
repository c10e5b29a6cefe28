"""Users' text and their language, from one end of the API to the other."""

from tests.serving import SHEETS, Seat
from tests.web.api.reading import everything, message, names, refusal

STOOL = {"theme": "Bagarre", "tools": ["tabouret"], "spoken": True}


def copy_of(gm):
    archive = gm.http.get(f"{gm.api}/archive").raise_for_status().content
    name = {"name": f"Copy of {gm.table}"}
    imported = gm.server.host.post("/api/v1/archives", params=name, content=archive)
    return Seat(gm.server, imported.raise_for_status().json())


def test_changing_language_changes_no_code_and_no_result(camp):
    def play(language):
        camp.http.headers["Accept-Language"] = language
        refused = camp.send("bid", character="Marcel", theme="Broderie")
        view, log, _pages = everything(camp)
        results = [entry | {"text": None} for entry in log["entries"]]  # `text` is the wording
        return refusal(refused), view, results, camp.http.get(f"{camp.api}/archive").text

    camp.http.headers["Accept-Language"] = "fr"
    camp.do("act", character="Marcel", bid=STOOL, difficulty=3)

    assert play("fr") == play("en")
    assert camp.get("/log")["entries"][-1]["outcome"] == "success"


def test_a_long_note_and_odd_names_come_through_an_export_and_an_import(ravine):
    odd, note = ['Zoé; la "Rousse"', "=1+1", "<b>Gui</b>"], "Il était…\n" * 499 + "une fois !"
    for name in odd:
        ravine.do("add_character", name=name, notes=note)

    arrived = copy_of(ravine).get()["characters"][3:]

    assert (len(note), names(arrived)) == (5000, odd)
    assert {character["notes"] for character in arrived} == {note}


def test_a_tables_name_stays_text_in_the_header_of_its_archive(server):
    gm = server.table(name='Zoé/"x"; y=1')

    header = gm.http.get(f"{gm.api}/archive").headers["content-disposition"]

    assert header == "attachment; filename*=UTF-8''Zo%C3%A9--x-%3B%20y%3D1.paravent.json"


def test_an_uploaded_sheet_file_tells_what_was_set_aside_in_the_callers_language(ravine):
    def upload(language, content):
        headers = {"Accept-Language": language}
        return ravine.http.post(f"{ravine.api}/sheets", content=content, headers=headers)

    english = upload("en", b"name,Force,age\nAude,3,31\n").json()
    french = upload("fr", b"name,Force,age\nBasile,3,31\n").json()

    assert english["entry"]["edits"][0]["character"] == "Aude"
    assert "column" in english["warnings"][0]
    assert "colonne" in french["warnings"][0]
    bad = upload("en", (SHEETS / "bad" / "score-out-of-range.csv").read_bytes())
    assert refusal(bad) == (422, "bad_sheet")
    assert "line" in message(bad).lower()
