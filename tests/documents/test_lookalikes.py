"""Names, scores and headers that look like something else."""

import pytest

from paravent.core.sheets import RollUnderSheet, RollUnderSheets
from paravent.documents import write_csv, write_yaml
from tests.documents.helpers import FORMATS, characters, read, xlsx

PC, NPC = {"attributes": {"Force": 2}}, {"npc": True, "attributes": {"Force": 2}}


@pytest.mark.parametrize("form", ["semicolons", "tabs", "xlsx"])
def test_valeur_is_a_score_unless_usual_scores_stand_under_the_names(form):
    def under_a_title(*rows):
        return characters(FORMATS[form]([["Le camp", ""], ["Nom", "Valeur"], *rows]))

    assert under_a_title(["Tom", "3"]) == {"Tom": {"attributes": {"Valeur": 3}}}
    assert under_a_title(["Flair", "3"], ["Force", "2"]) == {
        "Le camp": {"attributes": {"Flair": 3, "Force": 2}}
    }


@pytest.mark.parametrize("scores", ["Force 2", "- Flair 2, Cran 1", "Flair 2\nCran 1"])
def test_prose_does_not_take_a_numbered_name_for_its_score(scores):
    found = characters(f"Aude\nForce 3\nUn vieux soldat\nDescription : borgne\n\nGarde 2\n{scores}")

    assert list(found) == ["Aude", "Garde 2"]


@pytest.mark.parametrize(
    "group",
    [
        "## Les monstres\nLoup\nForce 2\n\nOurs\nForce 2",
        "## Les monstres\nLoup\nForce 2\nOurs\nForce 2",
        "## Les monstres\n### Loup\nForce 2",
        "## Principaux PNJ\nLoup\nForce 2",
    ],
)
def test_a_heading_over_other_sheets_still_makes_them_npcs(group):
    assert characters(f"{group}\n\n## Aude\nForce 2")["Loup"] == NPC


@pytest.mark.parametrize("score", ["Chasse (monstres) 3", "Chasse 3 (ennemis)"])
def test_a_speciality_against_foes_is_no_npc(score):
    assert characters(f"Aude\n{score}")["Aude"]["attributes"] == {"Chasse": 3}


@pytest.mark.parametrize("role", ["ennemi", "Ennemie", "monstre", "MJ"])
def test_a_foe_in_brackets_is_an_npc(role):
    for sheets in (f"Ida ({role})\nForce 2", f"Nom;Force\nIda ({role});2"):
        assert [sheet["npc"] for sheet in characters(sheets).values()] == [True]


@pytest.mark.parametrize("write", [write_csv, write_yaml])
def test_a_saved_pc_stays_one_whatever_its_brackets(write):
    sheets = RollUnderSheets(characters=(RollUnderSheet(name="Ida (ennemi)", **PC),))

    assert read(write(sheets)).sheets == sheets


@pytest.mark.parametrize("tab", ["Créatures", "MJ"])
def test_a_tab_of_the_game_masters_holds_npcs(tab):
    book = xlsx([["Nom", "Force"], ["Aude", 2]], **{tab: [["Nom", "Force"], ["Loup", 2]]})

    assert characters(book) == {"Aude": PC, "Loup": NPC}
