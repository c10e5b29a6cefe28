import pytest

from tests.documents.helpers import CASES, characters, read, reference, refusal, scores, warnings

PASTED = (CASES / "camp-pasted.txt").read_text("utf-8")
RETYPINGS = {
    "no blank lines": lambda text: text.replace("## ", "").replace("\n\n", "\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "indented": lambda text: text.replace("\n", "  \n\t"),
    "quoted": lambda text: "> " + text.replace("\n", "\n> "),
    "french spacing": lambda text: text.replace(" :", "\xa0:").replace(" ;", "\u202f;"),
    "bullets": lambda text: text.replace("\n* ", "\n• ").replace("\n- ", "\n– "),
    "bold labels": lambda text: text.replace("traits :", "**Traits :**").replace(
        "outils", "_Outils_"
    ),
    "no colons": lambda text: text.replace("traits :", "Traits").replace("Ardeur :", "Ardeur"),
    "lists below labels": lambda text: text.replace("traits : ", "traits :\n  - "),
    "forum tags": lambda text: text.replace("**Marcel**", "[b]Marcel[/b]"),
    "rules": lambda text: text.replace("\nRaoul", "\n---\nRaoul\n====="),
    "a title": lambda text: "# Le camp\nUne nuit d'hiver.\n\n" + text,
    "labelled names": lambda text: text.replace("Espion (PNJ)", "Nom : Espion\nPNJ : oui"),
    "a dash before npc": lambda text: text.replace("(PNJ)", "– NPC"),
}


@pytest.mark.parametrize("retyping", RETYPINGS)
def test_a_typed_sheet_reads_the_same_however_it_is_typed(retyping):
    assert scores(read(RETYPINGS[retyping](PASTED))) == reference("camp")


def test_words_in_brackets_and_lines_not_understood_go_to_the_notes_with_a_warning():
    sheets = characters(PASTED)

    assert sheets["Chevalier"]["notes"] == "épée (celle de son père, ébréchée)"
    assert sheets["Marcel"]["notes"] == "devise : on ne part pas sans finir son verre"
    [warning] = warnings(PASTED)
    assert warning.startswith("Line 5") and "Likewise: “devise" in warning


@pytest.mark.parametrize(
    "line",
    ["Âge : 27", "Niveau 3", "Né en 1985", "Il a perdu son frère au chapitre 3", "Esprit 4, Ruse"],
)
def test_a_line_that_holds_a_number_is_not_always_a_score(line):
    assert characters(f"Odon\nForce 6\n{line}") == {
        "Odon": {"attributes": {"Force": 6}, "notes": line}
    }


def test_a_labelled_entry_without_a_value_goes_to_the_notes():
    assert characters("Odon\ntraits : têtu, sage +2") == {
        "Odon": {"traits": {"sage": 2}, "notes": "têtu"}
    }


def test_prose_under_a_heading_starts_no_new_character():
    text = "## Aude\nUne soldate\n\nForgeronne\nGuerre 2\n\nElle boit\ntraits : vive 1\n\nParis"

    assert characters(text) == {
        "Aude": {
            "themes": {"Guerre": 2},
            "traits": {"vive": 1},
            "notes": "Une soldate\nForgeronne\nElle boit\nParis",
        }
    }


def test_headings_may_be_labels_and_groups():
    reading = read(
        "# Le camp\n## Aude\n### Outils\n\n- épée +2\n- arc +1\n### Histoire\nNée au tome 3\n"
        "## PNJ\n### Troll\nBagarre 3\n## Contextes\n- nuit noire +2"
    )
    aude, troll = reading.sheets.characters

    assert (aude.tools, aude.notes, aude.npc) == ({"épée": 2, "arc": 1}, "Née au tome 3", False)
    assert (troll.themes, troll.npc) == ({"Bagarre": 3}, True)
    assert reading.sheets.contexts == {"nuit noire": 2}


@pytest.mark.parametrize(
    "name", ['Zoé; la "Rousse"', "=1+1", "<b>Gui</b>", "no", "Agent 47", "le vieux garde", "J. R."]
)
def test_an_odd_name_is_still_a_name(name):
    assert list(characters(f"{name}\nForce 2\n\nOdon\nForce 6")) == [name, "Odon"]
    assert list(characters(f"Odon\nForce 6\n\n{name}\nForce 2")) == ["Odon", name]


def test_one_line_may_hold_several_labels():
    assert characters("Aude\ntraits : vive +1 ; outils : arc (+2, en if), dague 1") == {
        "Aude": {"traits": {"vive": 1}, "tools": {"arc": 2, "dague": 1}, "notes": "arc (en if)"}
    }


def test_a_text_may_hold_one_character_a_line():
    text = "- **Aude** : Forêt 3 ; traits : vive +1\n- Garde 2 (PNJ): Guet 2, Ardeur 4"

    assert characters(text) == {
        "Aude": {"themes": {"Forêt": 3}, "traits": {"vive": 1}},
        "Garde 2": {"npc": True, "ardeur": 4, "traits": {"Guet": 2}},
    }


def test_below_a_name_an_unknown_label_starts_no_character():
    assert list(characters("Aude\nForce 4\nBlessures : bras 2, jambe 1")) == ["Aude"]


def test_too_many_characters_a_line_each_are_refused_and_not_cut_short():
    refused = refusal("\n".join(f"Garde {n} : Force 4" for n in range(600)))

    assert refused.parameters["line"] == 501


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Odon\n\nForce 44", 3, "not “44”"),
        ("Odon\nForce 4,5", 2, "not “4,5”"),
        ("Odon\nForce 4\nforce 2", 3, "the same name"),
        ("Odon\nArdeur 4\nArdeur : 2", 3, "ardeur twice"),
        ("Odon\nArdeur : beaucoup", 2, "not “beaucoup”"),
        ("Odon\nForce 4\n\nODON\nForce 2", 4, "the same name"),
        ("Force 4, Esprit 2", 1, "nobody’s"),
        ("Ceci n'est pas une fiche.", 1, "no sheet was found"),
    ],
)
def test_what_is_wrong_is_refused_with_its_line(text, line, cause):
    refused = refusal(text)

    assert (refused.code, refused.parameters["line"]) == ("bad_sheet", line)
    assert cause in str(refused)
