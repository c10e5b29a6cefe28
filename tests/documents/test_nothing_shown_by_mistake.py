"""NPCs and secrets, marked in words that are no key of ours."""

import pytest

from tests.documents.helpers import FORMATS, characters, read, warnings

SECRET_LABELS = ["Lourd secret", "Secret 1", "Ce que sait le MJ", "Confidentiel", "DM notes"]


def npcs(content, **options):
    return [name for name, sheet in characters(content, **options).items() if sheet.get("npc")]


def public(content):
    return str([sheet | {"secret_notes": ""} for sheet in characters(content).values()])


@pytest.mark.parametrize(
    "secret",
    [
        *(f"{label} : elle ment\net ment encore." for label in SECRET_LABELS),
        "[MJ] Elle ment.",
        "(Secret : elle ment)",
        "Fille du baron. Secret : elle ment.",
        "Secrets :\n- elle ment\n- elle ment depuis ses 12\n- elle ment encore",
        "### Ce que sait le MJ\n\nElle ment.\n\nElle ment encore.",
        "### Son secret\n\nElle ment.",
    ],
)
def test_a_typed_secret_is_kept_whatever_its_label(secret):
    text = f"## Aude\nForce 4\n{secret}\n\n## Odon\nForce 2\nIl boite."

    assert "ment" not in public(text) and "ment" in characters(text)["Aude"]["secret_notes"]
    assert characters(text)["Odon"] == {"attributes": {"Force": 2}, "notes": "Il boite."}


@pytest.mark.parametrize("label", SECRET_LABELS)
def test_a_column_of_secrets_is_kept_whatever_its_title(label):
    assert characters(f"Nom;Force;{label}\nAude;4;elle ment")["Aude"] == {
        "attributes": {"Force": 4},
        "secret_notes": f"{label}: elle ment",
    }


@pytest.mark.parametrize("note", ["Secrète et farouche.", "Métier : agent secret"])
def test_a_word_of_secrecy_that_labels_nothing_stays_in_the_notes(note):
    assert characters(f"Aude\nForce 4\n{note}")["Aude"]["notes"] == note


def test_a_secret_written_in_the_notes_stays_there_with_a_warning():
    (warning,) = warnings("Nom;Force;Notes\nAude;4;Gentille. Secret : elle ment")

    assert "went to the notes" in warning


@pytest.mark.parametrize("form", ["semicolons", "markdown", "xlsx"])
@pytest.mark.parametrize(
    "column",
    [
        ("Type", "Héroïne", "Ennemi"),
        ("Statut", "Joueur", "Non-joueur"),
        ("Joueur", "Léa", "MJ"),
        ("PJ", "oui", "non"),
        ("PJ ?", "x", ""),
        ("Est un PNJ ?", "non", "oui"),
        ("Personnage non joueur", "", "x"),
    ],
)
def test_a_column_says_who_is_an_npc_in_its_own_words(column, form):
    rows = zip(["Nom", "Aude", "Odon"], column, ["Force", "4", "2"], strict=True)

    assert npcs(FORMATS[form](list(rows))) == ["Odon"]


def test_a_typed_role_marks_an_npc_unless_it_only_speaks_of_one():
    text = "Aude\nRôle : amie d'un PNJ\nForce 4\n\nOdon\nType : Ennemi\nForce 2"

    assert npcs(text) == ["Odon"]


@pytest.mark.parametrize("name", ["Odon – PNJ hostile", "Odon, pnj allié", "Odon (un PNJ)"])
def test_a_name_that_says_npc_anywhere_is_one(name):
    for sheets in (f"Aude\nForce 4\n\n{name}\nForce 2", f"Nom;Force\nAude;4\n{name};2"):
        assert [npc[:4] for npc in npcs(sheets)] == ["Odon"]


@pytest.mark.parametrize("heading", ["Principaux PNJ", "Personnages secondaires", "Les méchants"])
def test_a_heading_over_npcs_holds_until_the_heroes(heading):
    assert npcs(f"# {heading}\n## Odon\nForce 2\n# Les héros\n## Aude\nForce 4") == ["Odon"]


@pytest.mark.parametrize(
    "opening",
    [
        "Morvan (Ardeur 10)",
        "## Morvan – Ardeur : 10 points",
        "Morvan, 10 points d’ardeur",
        "Morvan\nRéserve d'ardeur : 10",
    ],
)
def test_an_opposition_may_give_its_ardeur_beside_its_name(opening):
    assert characters(f"{opening}\n- voix +4") == {
        "Morvan": {"npc": True, "ardeur": 10, "traits": {"voix": 4}}
    }


def test_a_line_of_prose_does_not_take_the_scores_of_the_next_name():
    text = "Aude\nForce 4\nForgeronne\nNotes : dort mal\n\nle vieux garde\nForce 2"

    assert list(characters(text)) == ["Aude", "le vieux garde"]


def test_a_file_that_mixes_two_encodings_is_read_with_a_warning():
    content = "Nom;Force\nHélène;3\n".encode() + "Estève;2\n".encode("cp1252")

    assert "check the accents" in warnings(content)[0]


@pytest.mark.parametrize(
    "opening",
    [
        "## Adversaires (réservé au MJ)\n### Renaud",
        "## Pour le MJ\n\n**Renaud**",
        "## Renaud (secret)",
        "### Secret",
        "### À ne pas révéler",
    ],
)
def test_what_follows_a_secret_heading_never_joins_the_sheet_above(opening):
    text = f"## Aude\nThèmes : Duel 2\n{opening}\nTraits : félon +3\nIl est son frère."

    aude, *others = read(text).sheets.characters

    assert (dict(aude.traits), aude.notes) == ({}, "")
    expected = [("Renaud", True, {"félon": 3})] * ("Renaud" in opening)
    assert [(each.name, each.npc, dict(each.traits)) for each in others] == expected
