import csv
import re
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import pytest

from paravent.documents import read_sheet_file
from paravent.service import Service
from paravent.systems.referee import rules_aid
from tests.table.party import CAMP, RAVINE, SHEETS, Party
from tests.web.pages.evening import played_evening
from tests.web.pages.reading import ask, ids, read, words

SESSION = "story?session=1"
FOR_ANY_SEAT = [
    SESSION,
    "story",
    "story/cast",
    "story/dice",
    "story?q=baron",
    "clues",
    "chronicle.md",
    "ledger.csv",
    "print",
    "rules",
]
HOSTILE = '=1+1"><img src=x>/{n}*'


def test_the_public_chronicle_of_an_evening_tells_it_in_order(server):
    gm = played_evening(server)

    for story in (words(read(gm, SESSION).partition("<article")[2]), read(gm, "chronicle.md")):
        beats = [
            "At the table: Chevalier, Marcel, Raoul, Ysé.",
            "Le camp",
            "Sitting this scene out: Raoul",
            "Ysé succeeds, margin 0",
            "Espion beats Chevalier, margin 1",
            "Chevalier takes the weakness “humilié” −1",
            "A weakness of Espion is found out: cupide −1",
            "L'auberge",
            "Marcel and Raoul tie: both fail",
            "Marcel concedes",
            "L'aube\n" if story.startswith("#") else "L'aube ",
        ]
        assert sorted(beats, key=story.index) == beats
        assert story.count("tie: both fail") == 1  # it was undone and redone


def test_no_secret_changes_what_a_guest_gets_nor_the_game_masters_public_chronicle(camp):
    camp.do("edit_character", character="Espion", shown=True)
    guests = camp.player("Marcel"), camp.spectator()

    def documents():
        public = [read(camp, SESSION), read(camp, "chronicle.md")]
        return public + [read(guest, path) for guest in guests for path in FOR_ANY_SEAT]

    before = documents()
    camp.do("add_character", name="Traître", npc=True)
    camp.do("edit_character", character="Espion", notes="Vendu au baron.")
    camp.do("add_item", character="Espion", kind="weakness", name="vertige", value=2)
    camp.do("adjust", character="Espion", by=3, reason="Une bourse.")
    camp.do("act", character="Ysé", bid={"theme": "Forêt"}, difficulty=9, secret=True)

    assert documents() == before
    for path in (SESSION, "chronicle.md"):
        assert "difficulty 9" in read(camp, path, secrets=True)
    assert "Vendu au baron." in read(camp, "print", npcs=True)
    assert "Vendu au baron." not in read(camp, "print")
    assert "Une bourse." in read(camp, "ledger.csv", secrets=True)
    assert not re.search("Espion|Une bourse", read(camp, "ledger.csv"))


def test_a_private_roll_is_in_its_players_chronicle_alone(ravine):
    sarana, maelle = ravine.player("Sarana"), ravine.player("Maëlle")
    sarana.do("roll", character="Sarana", attribute="Force", visibility="private")

    told = ["Force 4" in read(seat, SESSION) for seat in (sarana, maelle, ravine)]

    assert told == [True, False, False]


def test_a_guest_is_refused_what_is_the_game_masters_and_a_stranger_everything(camp, server):
    marcel = camp.player("Marcel")
    theirs = [SESSION, "chronicle.md", "ledger.csv", "sheets.yaml", "sheets.csv"]

    assert {ask(marcel, path, secrets=True).status_code for path in theirs} == {403}
    for path in [*FOR_ANY_SEAT, *theirs, "chances"]:
        assert server.client().get(f"/t/{camp.table}/{path}").status_code == 401


def test_printing_a_hidden_npc_is_like_printing_nobody(camp):
    marcel = camp.player("Marcel")

    hidden, nobody = (ask(marcel, "print", character=id) for id in (ids(camp)["Espion"], "nobody"))

    assert (hidden.status_code, hidden.text) == (404, nobody.text)


def test_a_printed_sheet_has_its_lines_and_a_full_box_for_each_point_of_ardeur(camp):
    camp.do("adjust", character="Marcel", by=-2)

    page = read(camp, "print", character=ids(camp)["Marcel"])

    assert "Themes Bagarre 2 Traits fort comme un bœuf +2" in words(page)
    assert page.count('<i class="held">') == 4
    assert "Raoul" not in page
    assert "cut out nuit noire +2 pluie battante +1" in words(read(camp, "print"))


def test_the_ledger_ends_on_each_balance_and_belongs_to_ardeur(server, ravine):
    ledger = ask(played_evening(server), "ledger.csv", "fr", secrets=True).content.decode(
        "utf-8-sig"
    )

    balances = {
        row["Personnage"]: int(row["Solde"])
        for row in csv.DictReader(ledger.splitlines(), delimiter=";")
    }

    assert balances == {"Chevalier": 3, "Marcel": 3, "Raoul": 6, "Ysé": 0, "Espion": 2}
    assert ask(ravine, "ledger.csv").status_code == 404


def test_a_guests_ledger_gives_no_balance_for_a_former_npc(server):
    camp = server.table()
    camp.do("edit_character", character="Espion", npc=False)
    camp.do("adjust", character="Espion", by=-1)

    ledgers = [ask(camp, "ledger.csv", "fr", secrets=each).text for each in (True, False)]

    assert [each.splitlines()[-1].split(";")[3:5] for each in ledgers] == [["-1", "5"], ["-1", ""]]


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("file", ["sheets.yaml", "sheets.csv"])
@pytest.mark.parametrize("sample", ["camp.yaml", "ravine.yaml"])
def test_downloaded_sheets_read_back_the_same(server, tmp_path, sample, file, language):
    (tmp_path / file).write_bytes(ask(server.table(sample), file, language).content)

    reading = read_sheet_file(tmp_path / file)

    original = read_sheet_file(SHEETS / sample)
    assert (reading.sheets, list(reading.warnings)) == (original.sheets, [])


@pytest.mark.parametrize(("sample", "kind"), [("camp.yaml", "theme"), ("ravine.yaml", "attribute")])
def test_a_hostile_name_stays_text_in_pages_files_and_headers(server, sample, kind):
    gm = server.table(sample, name=HOSTILE + sample)
    first = gm.get()["characters"][0]["id"]
    gm.do("edit_character", character=first, name=HOSTILE, notes=HOSTILE)
    gm.do("add_item", character=first, kind=kind, name=HOSTILE, value=3)
    gm.do("start_scene", title=HOSTILE)
    if kind == "theme":
        gm.do("add_context", name=HOSTILE, value=2)
        gm.do("act", character=first, bid={"theme": HOSTILE, "description": HOSTILE}, difficulty=1)
    else:
        gm.do("roll", character=first, attribute=HOSTILE, reason=HOSTILE, note=HOSTILE)

    for path in ("chances", SESSION, "print", "rules"):
        page = read(gm, path)
        assert "<img" not in page
        assert HOSTILE in words(page.partition("<main")[2])
    assert "<img" not in read(gm, "chronicle.md").replace("\\<", "")
    for path in ["sheets.csv", *["ledger.csv"] * (kind == "theme")]:
        cells = [c for row in csv.reader(read(gm, path).splitlines(), delimiter=";") for c in row]
        assert [cell for cell in cells if cell.startswith("=")] == []
    header = ask(gm, "sheets.yaml", "fr").headers["content-disposition"]
    assert unquote(header).endswith(f"''=1+1---img src=x--{{n}}-{sample} - fiches.yaml")


def test_the_rules_aid_follows_the_tables_rules_and_credits_the_game(camp, ravine):
    before = words(read(camp, "rules"))
    camp.do("set_rule", rule="open_bids", value=True)
    camp.do("set_rule", rule="starting_ardeur", value=10)
    after = words(read(camp, "rules"))

    assert "stay hidden until the result. ◊" in before
    assert "stay hidden" not in after
    assert "whoever acts goes first. If you fail" in after
    assert "Starting ardeur 10" in after
    assert "Ars Chronica, un jeu d’Imrryran" in read(camp, "rules", "fr")
    assert "Augure" in read(ravine, "rules")


@pytest.mark.parametrize("sheets", [CAMP, RAVINE], ids=["ardeur", "2d6"])
def test_the_rules_aid_gives_each_rule_the_origin_that_the_manual_does(server, sheets):
    manual = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")
    origins = dict(re.findall(r"^\| ([DA]\d+|Bids in a duel) \|(.*)$", manual, re.MULTILINE))
    with closing(Service(server.location)) as service:
        aid = rules_aid(Party(service, sheets).gm.view)

    rules = [rule for section in aid.sections.values() for rule in section]

    assert rules
    for rule in rules:
        assert re.search(rf"[( ]{rule.origin.title()}(\)| \|)", origins[rule.source]), rule
