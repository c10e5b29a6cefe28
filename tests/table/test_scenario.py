"""Pages: loading them, loading them again, editing them, and playing from them."""

import re

import pytest

from paravent.documents.scenario_writing import scenario_markdown
from paravent.systems.ardeur.commands import AddQuickNpc
from paravent.systems.sheet_export import sheets_of
from paravent.table.commands import Adjust, EditNotepad, Redo, StartScene, Undo
from paravent.table.scenario_commands import AddPage, EditCounter, EditPage, MovePage, RemovePage
from tests.table.party import CAMP, RAVINE, SCENARIOS, MemoryParty, pages, scenario

SALT = (SCENARIOS / "le-sel-des-morts.md").read_text(encoding="utf-8")


@pytest.fixture
def salt(camp):
    camp.gm.do(scenario(SALT))
    return camp


def outline(party):
    return [f"{'-' * page.depth}{page.title}" for page in pages(party).values()]


def test_each_heading_is_a_page_and_each_stat_block_a_hidden_npc_of_the_page_above(salt):
    assert outline(salt)[:5] == [
        "Le sel des morts",
        "-La vérité",
        "-Les lieux",
        "--La digue",
        "--L'auberge du Muid",
    ]
    mahaut, benoit = salt.gm.sheet("Mahaut de Brézé"), salt.gm.sheet("Gros Benoît")
    assert pages(salt)["L'auberge du Muid"].cast == (mahaut.id, benoit.id)
    assert (mahaut.alias, mahaut.ardeur, mahaut.shown) == ("La pèlerine", 10, False)
    assert benoit.weaknesses == {"endetté": -2}
    assert pages(salt)["Le grenier à sel"].contexts == {"pénombre": 1, "sacs empilés": 2}
    [anger] = salt.gm.view.counter_items
    assert (anger.name, anger.value, anger.maximum, anger.secret) == (
        "Colère du village",
        0,
        5,
        True,
    )


@pytest.mark.parametrize(
    ("file", "sheets"), [("le-sel-des-morts.md", CAMP), ("la-mine-aux-cloches.md", RAVINE)]
)
def test_every_word_is_kept_and_the_download_reads_back_the_same(file, sheets):
    def loaded(text):
        party = MemoryParty(sheets)
        party.gm.do(scenario(text, sheets.system))
        view = party.gm.view
        cast = dict(zip((c.id for c in view.characters), sheets_of(view).characters, strict=True))
        return scenario_markdown(pages(party).values(), cast), sheets_of(view)

    written = (SCENARIOS / file).read_text(encoding="utf-8")
    markdown, npcs = loaded(written)

    assert re.findall(r"\w+", markdown) == re.findall(r"\w+", written)
    assert loaded(markdown) == (markdown, npcs)


def test_one_undo_takes_a_load_back_but_for_the_pages_edited_since(salt):
    salt.gm.do(EditPage(page=pages(salt)["La digue"].id, text="Il pleut."))

    salt.gm.do(Undo())
    assert outline(salt) == ["La digue"]
    assert (salt.gm.sheet("Perrette"), salt.gm.view.counters) == (None, {})

    salt.gm.do(Redo())
    assert len(pages(salt)) == 11
    assert pages(salt)["La digue"].text == "Il pleut."


def test_loading_again_keeps_edits_what_was_played_and_the_state_of_npcs_and_counters(salt):
    salt.gm.do(EditPage(page=pages(salt)["La digue"].id, text="Ma version."))
    salt.gm.do(StartScene(title="Fin", page=pages(salt)["Pour finir"].id))
    salt.gm.do(Adjust(character="Isambert", by=-4))
    salt.gm.do(EditCounter(counter="Colère du village", by=2))
    changed = SALT.replace("deux miroirs", "trois miroirs").replace("On y parle bas", "On y crie")
    changed = changed.replace("Étrangleur +3", "Étrangleur +4").partition("## Pour finir")[0]

    entry = salt.gm.do(scenario(changed + "## Épilogue\n\nRideau."))

    assert (entry.added, entry.kept) == (("Épilogue",), ("La digue",))
    assert pages(salt)["La digue"].text == "Ma version."
    assert "On y crie" in pages(salt)["L'auberge du Muid"].text
    assert pages(salt)["Pour finir"].played
    isambert = salt.gm.sheet("Isambert")
    assert (isambert.ardeur, isambert.traits["Étrangleur"]) == (11, 4)
    assert salt.gm.view.counters == {"Colère du village": 2}


def test_the_same_file_again_changes_nothing(salt):
    assert salt.gm.is_refused(scenario(SALT)) == "nothing_to_do"


def test_another_adventure_stands_beside_it_and_a_namesake_is_numbered(salt):
    salt.gm.do(scenario("# La foire\n\n## Le guet\n\n### Perrette\n\n- Vive +2\n- Ardeur 3 points"))

    assert outline(salt)[-2:] == ["La foire", "-Le guet"]
    assert pages(salt)["Le guet"].cast == (salt.gm.sheet("Perrette 2").id,)
    assert salt.gm.sheet("Perrette").ardeur == 6


def test_pages_are_added_moved_and_removed_and_only_removing_is_an_act(camp):
    latest = camp.gm.view.undo
    one, two = (camp.gm.do(AddPage(title=title)).id for title in ("Un", "Deux"))
    under = camp.gm.do(AddPage(title="Sous", parent=one)).id
    camp.gm.do(MovePage(page=two, before=one))
    assert (outline(camp), camp.gm.view.undo) == (["Deux", "Un", "-Sous"], latest)
    assert camp.gm.is_refused(MovePage(page=one, parent=under)) == "not_allowed"

    camp.gm.do(RemovePage(page=one))
    assert outline(camp) == ["Deux"]
    camp.gm.do(Undo())
    assert outline(camp) == ["Deux", "Un", "-Sous"]


def test_a_page_is_not_written_over_unseen_nor_cut(camp):
    page = camp.gm.do(AddPage(title="Un", text="Avant")).id

    assert camp.gm.is_refused(EditPage(page=page, text="B", text_was="Autre")) == "out_of_date"
    assert camp.gm.is_refused(EditPage(page=page, text="x" * 100_001)) == "out_of_range"
    assert pages(camp)["Un"].text == "Avant"


def test_the_notepad_is_a_page(camp):
    camp.gm.do(EditNotepad(text="Penser au loup."))

    assert pages(camp)["Notepad"].text == "Penser au loup."


def test_a_scene_from_a_page_shows_only_what_it_names_and_undo_takes_all_of_it_back(salt):
    inn = pages(salt)["L'auberge du Muid"]
    salt.gm.do(StartScene(title="Le soir", page=inn.id))
    assert not any(map(salt.spectator.can_read, ("Muid", "Benoît", "pèlerine", inn.id)))

    staging = {"shown": ("Mahaut de Brézé",), "cast": ("Gros Benoît",), "contexts": {"fumée": 1}}
    salt.gm.do(StartScene(title="La nuit", page=inn.id, **staging))
    assert salt.spectator.sheet("La pèlerine").on_stage
    assert salt.spectator.view.contexts["fumée"] == 1
    assert not any(map(salt.spectator.can_read, ("Benoît", "Mahaut")))

    salt.gm.do(Undo())
    assert not any(map(salt.spectator.can_read, ("La nuit", "pèlerine", "fumée")))


def test_a_scene_can_be_played_twice_with_the_same_contexts(salt):
    for _time in range(2):
        salt.gm.do(StartScene(title="La digue", contexts={"marée montante": 2}))

    assert salt.gm.view.contexts["marée montante"] == 2


def test_the_npcs_of_the_last_scenes_come_first_and_a_second_guard_is_numbered(camp):
    for title in ("Un", "Deux"):
        entry = camp.gm.do(AddQuickNpc(name="Garde", level=3, numbered=True))
        camp.gm.do(StartScene(title=title, cast=(entry.edits[0].character,)))

    assert camp.gm.view.recent == (camp.gm.sheet("Garde 2").id, camp.gm.sheet("Garde").id)
    assert camp.gm.is_refused(AddQuickNpc(name="Garde", level=3)) == "duplicate_name"


NIGHT = (
    "# Nuit\n## Cave\nIl fait noir.\n\nCompteur : Feu 0/4\n### Aude\n- Espionne +4\n- Ardeur 10\n"
)


def cast_of(party, title):
    return [party.gm.view.character(id).name for id in pages(party)[title].cast]


def test_an_alias_or_a_maximum_that_a_later_file_gives_is_applied(camp):
    camp.gm.do(scenario(NIGHT))

    camp.gm.do(scenario(NIGHT.replace("0/4", "0/8") + "- Alias : « La meunière »"))

    assert camp.gm.sheet("Aude").alias == "La meunière"
    assert [each.maximum for each in camp.gm.view.counter_items] == [8]


def test_namesakes_of_one_file_are_numbered_and_stay_so_when_it_comes_again(camp):
    text = NIGHT + "## Cour\n### Aude (alias : La lavandière)\n- Battoir +2\n- Ardeur 4\n"

    camp.gm.do(scenario(text))
    camp.gm.do(scenario(text.replace("Battoir +2", "Battoir +3")))

    assert (cast_of(camp, "Cave"), cast_of(camp, "Cour")) == (["Aude"], ["Aude 2"])
    second = camp.gm.sheet("Aude 2")
    assert (second.traits, second.alias) == ({"Battoir": 3}, "La lavandière")


@pytest.mark.parametrize("edit", [("noir", "noir"), ("noir", "sombre")], ids=["same", "rewritten"])
def test_a_heading_that_is_renamed_keeps_its_npcs(camp, edit):
    camp.gm.do(scenario(NIGHT))

    camp.gm.do(scenario(NIGHT.replace("Cave", "Cellier").replace(*edit)))

    assert (list(pages(camp)), cast_of(camp, "Cellier")) == (["Nuit", "Cellier"], ["Aude"])


def test_an_npc_that_the_file_renames_is_the_same_one(camp):
    camp.gm.do(scenario(NIGHT))

    camp.gm.do(scenario(NIGHT.replace("Aude", "Alix")))

    assert cast_of(camp, "Cave") == ["Alix"]


def test_a_plain_text_is_cut_at_its_numbered_scenes(camp):
    camp.gm.do(scenario("La nuit\n\nScène 1 : le gué\nIl pleut.\nScène 2 : le pont\nIl vente."))

    assert list(pages(camp)) == ["La nuit", "Scène 1 : le gué", "Scène 2 : le pont"]
