"""Three sessions on three dates, with a player away, a late joiner and forty NPCs."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from paravent.table import transaction

SESSIONS = [(3, "Le moulin"), (2, "La foire"), (1, "Le presbytère")]


@pytest.fixture
def days_ago(monkeypatch):
    def go_back(days):
        class Then(datetime):
            @classmethod
            def now(cls, _zone=None):
                return datetime.now(UTC) - timedelta(days=days)

        monkeypatch.setattr(transaction, "datetime", Then)

    return go_back


def end_the_session(gm):
    gm.follow("Terminer la séance")
    gm.press("Terminer la séance", "#ending")
    gm.is_back()


@pytest.mark.parametrize(
    ("sheets", "first", "second", "late"),
    [("camp.yaml", "Marcel", "Raoul", "Ysé"), ("ravine.yaml", "Sarana", "Maëlle", "Odon")],
)
def test_a_late_joiner_finds_the_clue_of_the_first_session(
    server, laptop, join, days_ago, sheets, first, second, late
):
    days_ago(14)
    table = server.table(sheets)
    for number in range(39):
        table.do("add_character", name=f"Villageois {number}", npc=True)
    table.do("add_character", name="Éloi le bedeau", npc=True)
    gm, player = laptop(table.path), join(table, first)
    gm.next_scene("Le presbytère", "Éloi")
    gm.type("Récit", "Le mort serre un œillet.\n\nIl est encore frais.")
    gm.press("Raconter", "#narration")
    end_the_session(gm)
    player.sees("Fin de la séance", within=".moment")

    days_ago(7)
    gm.follow(second, ".cast-column")
    gm.press("Son joueur n'est pas là")
    gm.close_panel()
    gm.next_scene("La foire")
    player.sees("La foire")
    expect(player.within(".target").filter(has_text=second)).to_have_count(0)

    days_ago(0)  # nobody ended the second session
    gm.next_scene("Le moulin")
    newcomer = join(table, late)
    with newcomer.tapping(2):
        newcomer.follow("L'histoire")
        newcomer.type("Chercher un mot", "oeillet")
        newcomer.press("Chercher")
    newcomer.sees("Le mort serre un œillet", within="#found-entries")
    newcomer.within("#found-entries a").click()
    newcomer.sees("Séance 1", "Le presbytère", "encore frais", within=".tale")
    newcomer.follow("Séances")
    expect(newcomer.within("#sessions > li")).to_have_text(
        [re.compile(f"Séance {n}.*{title}", re.S) for n, title in SESSIONS]
    )
    assert len(set(newcomer.within("#sessions time").all_inner_texts())) == 3
    newcomer.follow("Personnages")
    newcomer.sees("Éloi le bedeau", "Le presbytère", within=".met")
    newcomer.never_got("Villageois")

    with gm.tapping(2):
        gm.follow("PNJ" if sheets == "camp.yaml" else "Autres PNJ")
        gm.type("Chercher un PNJ", "villageois 27")
        gm.follow("Villageois", ".wings")
    gm.sees("Villageois 27", within=".playing")


def test_what_is_undone_leaves_an_open_page_of_the_story(camp, join):
    camp.do("narrate", text="Le tueur est le bailli.")
    player = join(camp, "Marcel")
    with player.page.expect_response("**/live/*"):
        player.open(f"/t/{camp.table}/story").sees("le bailli")
    player.type("Chercher un mot", "œil")

    camp.do("undo")

    expect(player.within("main")).not_to_contain_text("le bailli")
    expect(player.field("Chercher un mot")).to_have_value("œil")
