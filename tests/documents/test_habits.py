"""Ways in which people really write, each of which was once misread."""

import pytest

from paravent.documents.drafts import Corrections
from paravent.documents.sheet_reading import review_sheets
from tests.documents.habits import ARDEUR, ARDEUR_CELLS, SUPPLIED, THREE_SCORES
from tests.documents.helpers import ods, pdf_of, read, xlsx

TWO = {"Ingrid Holm": {"Force": 3, "Survie": 5}, "Nanouk": {"Force": 4, "Survie": 6}}


def cast(content, name="", system="2d6"):
    return {each.name: each for each in read(content, name, system=system).sheets.characters}


@pytest.mark.parametrize(
    "text",
    [
        "Le Grand Nord\nNom Force Survie\nIngrid Holm 3 5\nNanouk 4 6\nIl fait froid.",
        "Force Survie\nIngrid Holm 3 5\nNanouk 4 6",
        "**Ingrid Holm**\nForce ●●●○○○\nSurvie ●●●●●○\n\n**Nanouk**\nForce ●●●●\nSurvie ●●●●●●",
        "=== Ingrid Holm ===\nForce . 3\nSurvie .. 5\n--- Nanouk ---\nForce ... 4\nSurvie .... 6",
        "Ingrid Holm:\n  attributs: {Force: 3, Survie: 5}\nNanouk:\n  Force: 4\n  Survie: 6",
        "#\xa0Ingrid Holm\n-\xa0Force 3\n-\xa0Survie 5\n#\xa0Nanouk\nForce 4, Survie 6",
    ],
    ids=["spaced table", "no corner", "pips", "frames and dots", "named keys", "hard spaces"],
)
def test_scores_read_the_same(text):
    name = "a.yml" if "{" in text else ""

    assert {who: dict(each.attributes) for who, each in cast(text, name).items()} == TWO


def test_supplies_are_counters_however_they_are_written_and_are_nobody():
    form = [["Nom", "Ida", "", "Âge", 34], ["Scores", "", "", "Provisions", ""]]
    form += [["Force", 2, "", "Rations", 4], ["Adresse", 3, "", "Gourdes", 2]]
    typed = "Ida\nForce 2, Adresse 3\n- 4 rations\nEau : 2 gourdes"

    for content in (ods(form), typed):
        [ida] = cast(content).values()
        assert dict(ida.counters) == {"Rations": 4, "Gourdes": 2}


def test_a_bestiary_is_hidden():
    text = "# Bestiaire de la tourbière\n## Noyé\nForce 4, Esprit 1\n## Follet\nForce 1, Esprit 3"

    assert [each.npc for each in cast(text).values()] == [True, True]


def test_an_npc_with_a_level_has_traits_and_the_ardeur_of_that_level():
    [guard] = cast("PNJ\n\nGarde (niveau 4) : hallebarde 4, méfiant 3", system="ardeur").values()

    assert (dict(guard.traits), guard.ardeur) == ({"hallebarde": 4, "méfiant": 3}, 10)


def test_a_line_keeps_its_score_when_a_description_follows():
    text = "Blanche\nDuel 2\nTraits\n- Mémoire +2 : elle n'oublie rien\n- Altière +1"

    [blanche] = cast(text, system="ardeur").values()

    assert dict(blanche.traits) == {"Mémoire": 2, "Altière": 1}
    assert "elle n'oublie rien" in blanche.notes


@pytest.mark.parametrize("habit", THREE_SCORES)
def test_a_name_and_its_scores_are_found_in_any_turn_of_phrase(habit):
    assert {who: dict(each.attributes) for who, each in cast(THREE_SCORES[habit]).items()} == {
        "Anouk": {"Force": 4, "Adresse": 3, "Esprit": 2}
    }


@pytest.mark.parametrize("habit", SUPPLIED)
def test_supplies_stay_with_their_character(habit):
    [anouk] = cast(SUPPLIED[habit]).values()

    assert (anouk.name, dict(anouk.counters)) == ("Anouk", {"Rations": 3, "Torches": 2})


@pytest.mark.parametrize(
    "content",
    [*ARDEUR.values(), *(save(r) for r in ARDEUR_CELLS.values() for save in (xlsx, pdf_of))],
    ids=[*ARDEUR, *(f"{habit}, {form}" for habit in ARDEUR_CELLS for form in ("xlsx", "PDF"))],
)
def test_each_line_of_ardeur_keeps_its_kind(content):
    [isaure] = cast(content, system="ardeur").values()

    lists = (isaure.themes, isaure.traits, isaure.tools, isaure.weaknesses)
    assert (isaure.name, isaure.ardeur) == ("Isaure", 4)
    assert list(map(dict, lists)) == [{"Duel": 3}, {"Patiente": 2}, {"Arc long": 1}, {"Avare": -2}]


def test_a_table_in_a_pdf_keeps_its_columns():
    rows = [["Nom", "Classe", "Force", "Survie"], ["Ingrid Holm", "Guide", 3, 5]]
    sheets = cast(pdf_of([*rows, ["Nanouk", "", 4, 6]]))

    assert {who: dict(each.attributes) for who, each in sheets.items()} == TWO


def test_a_note_with_no_title_is_named_after_its_file_with_a_warning():
    reading = read("## Stats\nForce 4", "Fiche Anouk.md")

    assert [each.name for each in reading.sheets.characters] == ["Anouk"]
    assert "the file’s was taken" in str(reading.warnings[0])


@pytest.mark.parametrize("tags", ["#pnj", "#augure #secret"])
def test_a_tag_hides(tags):
    assert cast(f"# Odon\n{tags}\nForce 4")["Odon"].npc


def test_one_answer_gives_a_heading_back_to_the_sheet_above():
    text = b"## Anouk\nForce 4\n## Musette\nRations 3"
    [question] = review_sheets(text, "", "2d6", Corrections()).questions

    review = review_sheets(text, "", "2d6", Corrections(**question.answers[-1].correction))

    assert [dict(each.counters) for each in review.reading.sheets.characters] == [{"Rations": 3}]


@pytest.mark.parametrize("spoiler", ["[spoiler]Elle ment.[/spoiler]", "||Elle ment.||"])
def test_a_spoiler_is_a_secret(spoiler):
    [anouk] = cast(f"Anouk\nForce 4\n{spoiler}").values()

    assert (anouk.notes, anouk.secret_notes) == ("", "Elle ment.")


def test_a_line_that_is_made_a_character_under_a_heading_of_npcs_is_hidden():
    text = b"Anouk\nForce 4\n\nPNJ\n\nune ombre qui passe."

    review = review_sheets(text, "", "2d6", Corrections(starts={"une ombre qui passe.": True}))

    assert [each.npc for each in review.reading.sheets.characters] == [False, True]


def test_characters_in_columns_keep_the_labels_that_stand_alone_on_a_row():
    rows = [["Nom", "Aude", "Odon"], ["Thèmes"], ["Duel", 3, 1], ["Traits"], ["Patience", 2, 1]]

    assert dict(cast(xlsx(rows), system="ardeur")["Aude"].traits) == {"Patience": 2}


def test_a_supply_among_attributes_makes_no_counter_of_them():
    [margot] = cast("Margot\nFOR 2 / AGI 3 - 6 PV").values()

    assert (dict(margot.attributes), dict(margot.counters)) == ({"FOR": 2, "AGI": 3}, {"PV": 6})
