"""Ways in which people really write, each of which was once misread."""

import pytest

from tests.documents.helpers import ods, read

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
